//! Speakers, and what one of them said over the years.

use itertools::Itertools;
use serde::Serialize;
use shingi_archive::{Activity, Loaded, MeetingEntry, MeetingId};
use shingi_core::Date;
use shingi_findings::Record;
use shingi_findings::rows::{AmountRow, QuestionRow, StanceRow};
use shingi_report::html::{AmountRows, AmountTable, ExchangeCard, View};

use super::{bill, meeting_cell, name_part};
use crate::failure::Result;
use crate::links::PageLinks;
use crate::page::{Cell, Field, Filters, Page, Table};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::Request;
use crate::urls;

/// A page takes meetings until it has this many findings, or [`Paging::MEETINGS`] allows no more.
const FULL_PAGE: u32 = 40;

pub(crate) fn all(request: &Request) -> Result<Reply> {
    let (lang, archive) = (request.lang, request.archive()?);
    let (members, more) = request.fetch(Paging::ROWS, |wanted| archive.members(&name_part(request), wanted))?;
    request.reply(&members, more, || {
        let lines = members.iter().map(|member| {
            let Activity { speeches, exchanges, amounts, .. } = member.activity;
            let [meetings, speeches, exchanges, amounts] =
                [member.meetings, speeches, exchanges, amounts].map(Cell::number);
            let name = Cell::text(&member.name).link(urls::member(&member.name, member.assembly.as_deref(), ""));
            [name, Cell::maybe(member.assembly.as_ref()), meetings, speeches, exchanges, amounts]
        });
        let headings = [
            ("氏名", "Name"),
            ("議会", "Assembly"),
            ("会議", "Meetings"),
            ("発言", "Speeches"),
            ("質疑", "Exchanges"),
            ("金額", "Amounts"),
        ];
        Page::new(lang.pick("発言者", "Speakers"))
            .with([Filters::new(request, vec![Field::words(lang.pick("氏名・議会", "Name or assembly"), "")])])?
            .with([Table::new(lang, headings, lines)])
    })
}

/// The speaker that the address names.
struct Speaker<'a> {
    request: &'a Request,
    name: &'a str,
    assembly: Option<&'a str>,
    meetings: Vec<(MeetingEntry, Activity)>,
}

impl<'a> Speaker<'a> {
    fn at(request: &'a Request) -> Result<Self> {
        let (name, assembly) = (request.segment("name"), request.text("assembly"));
        let meetings = request.archive()?.activity(name, assembly)?;
        if meetings.is_empty() { Err(request.not_found()) } else { Ok(Self { request, name, assembly, meetings }) }
    }

    /// This page's meetings, of those in which `count` is not zero, and whether more follow.
    fn load(&self, count: fn(&Activity) -> u32) -> Result<(Vec<MeetingId>, Loaded, bool)> {
        let Paging { page: most, batch } = Paging::MEETINGS;
        let (mut pages, mut filled) = (Vec::<Vec<MeetingId>>::new(), 0);
        for (meeting, activity) in self.meetings.iter().filter(|(_, activity)| count(activity) > 0) {
            match pages.last_mut() {
                Some(page) if page.len() < most && filled < FULL_PAGE => page.push(meeting.id),
                _ => {
                    pages.push(vec![meeting.id]);
                    filled = 0;
                }
            }
            filled += count(activity);
        }
        let (shown, more) = self.request.part(&pages, Paging { page: 1, batch: batch / most });
        Ok((shown.concat(), self.request.load(&shown.concat())?, more))
    }

    fn spoke(&self, record: &Record, speech: usize) -> bool {
        record.meeting.speeches[speech].speaker.as_deref() == Some(self.name)
    }

    fn search_url(&self, day: Option<Date>) -> String {
        let day = day.map(|day| day.to_string()).unwrap_or_default();
        let fields =
            [("speaker", self.name), ("assembly", self.assembly.unwrap_or_default()), ("from", &day), ("until", &day)];
        urls::with_query("/search", &fields)
    }

    fn page(&self, is_empty: bool) -> Page {
        let lang = self.request.lang;
        let tab = |tab: &str, words: &str, count: fn(&Activity) -> u32| {
            let total: u32 = self.meetings.iter().map(|(_, activity)| count(activity)).sum();
            (format!("{words} {total}"), urls::member(self.name, self.assembly, tab))
        };
        let assemblies =
            self.meetings.iter().filter_map(|(meeting, _)| meeting.assembly.as_deref()).unique().join("・");
        Page::new(if assemblies.is_empty() { self.name.to_owned() } else { format!("{}（{assemblies}）", self.name) })
            .link(lang.pick("この人の発言を検索", "Search their speeches"), self.search_url(None))
            .tabs([
                tab("", lang.pick("会議", "Meetings"), |_| 1),
                tab("/questions", lang.pick("質疑", "Exchanges"), |activity| activity.exchanges),
                tab("/amounts", lang.pick("金額", "Amounts"), |activity| activity.amounts),
                tab("/stances", lang.pick("賛否", "Stances"), |activity| activity.stances),
            ])
            .note_if(is_empty, lang.pick("該当するものはありません。", "There are none."))
    }
}

#[derive(Serialize)]
struct AttendanceRow<'a> {
    meeting_id: MeetingId,
    date: Option<Date>,
    assembly: Option<&'a str>,
    meeting: Option<&'a str>,
    #[serde(flatten)]
    activity: Activity,
}

pub(crate) fn meetings(request: &Request) -> Result<Reply> {
    let (lang, speaker) = (request.lang, Speaker::at(request)?);
    let (shown, more) = request.part(&speaker.meetings, Paging::ROWS);
    let rows = shown.iter().map(|(meeting, activity)| AttendanceRow {
        meeting_id: meeting.id,
        date: meeting.date,
        assembly: meeting.assembly.as_deref(),
        meeting: meeting.name.as_deref(),
        activity: *activity,
    });
    request.reply(&rows.collect_vec(), more, || {
        let lines = shown.iter().map(|(meeting, activity)| {
            let tab = |count: u32, tab: &str| {
                let url = urls::with_query(&(urls::meeting(meeting.id) + tab), &[("q", speaker.name)]);
                Cell::number(count).link((count > 0).then_some(url))
            };
            [
                meeting_cell(lang, meeting),
                Cell::number(activity.speeches).link(speaker.search_url(meeting.date)),
                tab(activity.exchanges, "/questions"),
                tab(activity.amounts, "/amounts"),
            ]
        });
        let headings = [("会議", "Meeting"), ("発言", "Speeches"), ("質疑", "Exchanges"), ("金額", "Amounts")];
        speaker.page(false).with([Table::new(lang, headings, lines)])
    })
}

pub(crate) fn questions(request: &Request) -> Result<Reply> {
    let speaker = &Speaker::at(request)?;
    let (_, Loaded { records, budget, .. }, more) = speaker.load(|activity| activity.exchanges)?;
    let has_answer = super::answer_filter(request)?;
    let own = |record: &Record| {
        let discussions = record.findings.discussions.iter();
        discussions
            .positions(|it| has_answer(it) && it.digests().any(|digest| speaker.spoke(record, digest.passage.speech)))
            .collect_vec()
    };
    let rows =
        records.iter().flat_map(|record| own(record).into_iter().flat_map(|index| QuestionRow::marked(record, index)));
    request.reply(&rows.collect_vec(), more, || {
        let links = PageLinks::new(request, None);
        let assembly = Field { kind: "hidden", ..Field::text("assembly", "") };
        let form = Filters::new(request, super::answer_fields(request.lang).into_iter().chain([assembly]).collect());
        records.iter().try_fold(speaker.page(records.is_empty()).with([form])?, |page, record| {
            let view = View { record, style: links.style(&budget) };
            let exchanges = own(record)
                .into_iter()
                .map(|index| ExchangeCard { view, discussion: &record.findings.discussions[index] });
            page.heading(&view.heading()).with(exchanges)
        })
    })
}

pub(crate) fn amounts(request: &Request) -> Result<Reply> {
    let speaker = Speaker::at(request)?;
    let (_, Loaded { mut records, budget, .. }, more) = speaker.load(|activity| activity.amounts)?;
    for record in &mut records {
        record.findings.mentions =
            record.findings.mentions.iter().filter(|it| speaker.spoke(record, it.speech)).cloned().collect();
    }
    let rows = records.iter().flat_map(|record| AmountRow::marked(record, &record.findings.mentions, &budget));
    request.reply(&rows.collect_vec(), more, || {
        let links = PageLinks::new(request, None);
        let lines = |record| AmountRows {
            view: View { record, style: links.style(&budget) },
            mentions: &record.findings.mentions,
        };
        let table = AmountTable {
            lang: request.lang,
            has_links: !budget.items.is_empty(),
            rows: records.iter().map(lines).collect(),
        };
        speaker.page(records.is_empty()).with((!records.is_empty()).then_some(table))
    })
}

pub(crate) fn stances(request: &Request) -> Result<Reply> {
    let (lang, speaker) = (request.lang, Speaker::at(request)?);
    let (ids, Loaded { records, .. }, more) = speaker.load(|activity| activity.stances)?;
    let own = records.iter().zip(ids).flat_map(|(record, id)| {
        let rows = StanceRow::all(&record.meeting, &record.findings.positions).into_iter();
        rows.filter(|row| row.speaker == Some(speaker.name)).map(move |row| (id, row))
    });
    let (ids, rows): (Vec<_>, Vec<_>) = own.unzip();
    request.reply(&rows, more, || {
        let lines = rows.iter().zip(ids).map(|(row, id)| {
            let [side, evidence] = bill::stance_cells(lang, row);
            [
                Cell::text(row.bill).link(urls::bill(id, row.bill)).note(row.title).class("name"),
                Cell::maybe(row.evidence.date).class("short"),
                side,
                evidence,
            ]
        });
        let headings = [("議案", "Bill"), ("日付", "Date"), ("賛否", "Side"), ("根拠の発言", "Evidence")];
        speaker
            .page(false)
            .note(lang.stance_note(!rows.is_empty()))
            .with((!rows.is_empty()).then(|| Table::new(lang, headings, lines)))
    })
}

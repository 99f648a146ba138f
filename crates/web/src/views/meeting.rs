//! One meeting, in five tabs.

use std::cmp::Reverse;
use std::path::Path;
use std::slice;

use itertools::Itertools;
use shingi_archive::{ItemId, Loaded, MeetingId};
use shingi_core::text::fold;
use shingi_core::{Budget, Notice};
use shingi_findings::Record;
use shingi_findings::rows::{AmountRow, QuestionRow, SpeechRow, StanceRow};
use shingi_money::{Mention, Role};
use shingi_report::html::{
    AmountRows, AmountTable, Exchange, Notices, Overview, RowSection, Speeches, StanceTable, View,
};
use shingi_report::{Format, Report};

use super::item;
use super::row::BudgetRow;
use crate::failure::{Failure, Result};
use crate::page::{Field, Filters, Page};
use crate::urls::{self, Site};
use crate::visit::{Paging, Reply, Visit, download};

/// An amount is found by the words this near it, in its sentence.
const SEARCHED_CHARS: usize = 200;

/// One meeting, loaded for a page.
pub(super) struct Opened {
    pub id: MeetingId,
    pub record: Record,
    pub budget: Budget,
    pub row_numbers: Vec<i64>,
    pub notices: Vec<Notice>,
    pub site: Site,
}

impl Opened {
    pub fn new(visit: &Visit, id: MeetingId) -> Result<Self> {
        let Loaded { mut records, budget, row_numbers, notices } = visit.load(&[id])?;
        Ok(Self { id, record: records.remove(0), budget, row_numbers, notices, site: Site::new(visit, Some(id)) })
    }

    /// The meeting that the path names.
    pub fn at(visit: &Visit) -> Result<Self> {
        Self::new(visit, MeetingId(visit.id()?))
    }

    pub fn view(&self) -> View<'_> {
        View { record: &self.record, style: self.site.style(&self.budget) }
    }

    fn report(&self) -> Report<'_> {
        Report {
            records: slice::from_ref(&self.record),
            budget: &self.budget,
            notices: &self.notices,
            lang: self.view().style.lang,
        }
    }

    fn page(&self) -> Result<Page> {
        let (view, url) = (self.view(), urls::meeting(self.id));
        let lang = view.style.lang;
        let tabs = [
            ("", "概要", "Overview"),
            ("/amounts", "金額", "Amounts"),
            ("/questions", "質疑", "Questions"),
            ("/stances", "賛否", "Stances"),
            ("/transcript", "会議録", "Transcript"),
        ];
        let page = Page::new(view.heading())
            .link(lang.pick("レポートを保存（HTML）", "Save the report (HTML)"), format!("{url}/export/report.html"))
            .link("Excel", format!("{url}/export/report.xlsx"))
            .tabs(
                tabs.map(|(tab, japanese, english)| (lang.pick(japanese, english).to_owned(), format!("{url}{tab}"))),
            );
        view.publisher()
            .into_iter()
            .fold(page, |page, url| page.link(lang.pick("公開元", "Publisher"), url))
            .with([Notices::new(&self.notices, lang)])
    }
}

/// The test that the `q` field sets: each of its words is in one of the texts.
fn matcher(visit: &Visit) -> impl Fn(&[&str]) -> bool {
    let plain = |text: &str| fold(text).to_lowercase().replace(',', "");
    let words = visit.text("q").unwrap_or_default().split_whitespace().map(plain).collect_vec();
    move |texts| {
        words.is_empty() || {
            let text = plain(&texts.join("。"));
            words.iter().all(|word| text.contains(word))
        }
    }
}

pub(crate) fn overview(visit: &Visit) -> Result<Reply> {
    let (lang, opened) = (visit.lang, Opened::at(visit)?);
    let (report, style) = (opened.report(), opened.view().style);
    let discussed = report.discussed_rows();
    let (shown, more) = visit.part(&discussed, Paging::LONG_ROWS);
    let rows = shown.iter().map(|row| BudgetRow::new(row.item, row.mentions.len()));
    visit.reply(&rows.collect_vec(), more, || {
        let unlinked = lang.pick(
            "予算項目に対応づけられた金額はありません。対応づけには、この自治体のこの年度の予算書が必要です。予算書があっても、確かな対応がなければ表示しません。",
            "No amount is linked to a budget row. Links need this government's budget for the year, and doubtful ones are left out.",
        );
        let id = ItemId::Meeting(opened.id);
        let page = item::offer_replacing(visit, opened.page()?, id)?
            .with([Overview::new(report.records, &discussed, style)])?
            .heading(lang.pick("予算項目ごとの発言", "What was said about each budget row"))
            .note(if discussed.is_empty() { unlinked } else { lang.other_figure_note() })
            .with(shown.iter().map(|row| RowSection::new(row, style)))?;
        item::forms(visit, page, id)
    })
}

pub(crate) fn amounts(visit: &Visit) -> Result<Reply> {
    let (lang, opened, matches) = (visit.lang, Opened::at(visit)?, matcher(visit));
    let (view, role) = (
        opened.view(),
        visit.parsed("role", |name| {
            Role::parse(name).ok_or(lang.pick("そのような役割はありません。", "no such role"))
        })?,
    );
    let is_wanted = |mention: &&Mention| {
        let text = &view.speech(mention.speech).text;
        let row = mention.link.map_or("", |link| &opened.budget.items[link.item].name);
        role.is_none_or(|role| role == mention.role)
            && matches(&[
                mention.amount.span.widened(text, SEARCHED_CHARS, mention.sentence).slice(text),
                view.speaker(mention.speech),
                row,
            ])
    };
    let mut all = opened.record.findings.mentions.iter().filter(is_wanted).cloned().collect_vec();
    if visit.text("order") == Some("size") {
        all.sort_by_key(|mention| Reverse(mention.amount.yen.map(|yen| yen.0.unsigned_abs())));
    }
    let (mentions, more) = visit.part(&all, Paging::ROWS);
    visit.reply(&AmountRow::marked(&opened.record, mentions, &opened.budget), more, || {
        let roles = Role::ALL.map(|role| (role.name(), lang.role(role).to_owned()));
        let orders = [("", lang.pick("発言順", "As spoken")), ("size", lang.pick("金額の大きい順", "Largest first"))];
        let fields = vec![
            Field::words(lang.pick("語句・氏名", "Words or name"), ""),
            Field::menu(
                "role",
                lang.pick("役割", "Role"),
                [("", lang.pick("すべて", "All").into())].into_iter().chain(roles),
            ),
            Field::menu("order", lang.pick("並び順", "Order"), orders.map(|(value, label)| (value, label.into()))),
        ];
        let rows = vec![AmountRows { view, mentions }];
        let table = AmountTable { lang, has_links: !opened.budget.items.is_empty(), rows };
        opened
            .page()?
            .with([Filters::new(visit, fields)])?
            .note(&count(visit, all.len()))
            .with((!all.is_empty()).then_some(table))
    })
}

fn count(visit: &Visit, found: usize) -> String {
    visit.lang.pick(format!("{found}件"), format!("{found} found"))
}

pub(crate) fn questions(visit: &Visit) -> Result<Reply> {
    let (opened, matches) = (Opened::at(visit)?, matcher(visit));
    let (view, Record { meeting, findings }) = (opened.view(), &opened.record);
    let (lang, answered) = (visit.lang, visit.parsed("answered", str::parse::<bool>)?);
    let wanted = findings.discussions.iter().positions(|discussion| {
        let turns = discussion.digests().flat_map(|it| [it.passage.text(meeting), view.speaker(it.passage.speech)]);
        answered.is_none_or(|answered| answered != discussion.answers.is_empty()) && matches(&turns.collect_vec())
    });
    let all = wanted.collect_vec();
    let (shown, more) = visit.part(&all, Paging::LONG_ROWS);
    let rows = shown.iter().flat_map(|&index| QuestionRow::marked(&opened.record, index));
    visit.reply(&rows.collect_vec(), more, || {
        let answers = [("", "すべて", "All"), ("true", "あり", "Found"), ("false", "見つからない", "Not found")];
        let answers = answers.map(|(value, japanese, english)| (value, lang.pick(japanese, english).to_owned()));
        let words = Field::words(lang.pick("語句・氏名", "Words or name"), "");
        let form = Filters::new(visit, vec![words, Field::menu("answered", lang.pick("答弁", "Answer"), answers)]);
        let exchanges = shown.iter().map(|&index| Exchange { view, discussion: &findings.discussions[index] });
        opened.page()?.with([form])?.note(&count(visit, all.len())).with(exchanges)
    })
}

pub(crate) fn stances(visit: &Visit) -> Result<Reply> {
    let opened = Opened::at(visit)?;
    let rows = StanceRow::all(&opened.record.meeting, &opened.record.findings.positions);
    visit.reply(&rows, false, || {
        opened.page()?.note(visit.lang.stance_note(!rows.is_empty())).with(StanceTable::new(opened.view()))
    })
}

pub(crate) fn transcript(visit: &Visit) -> Result<Reply> {
    let opened = Opened::at(visit)?;
    let (all, indexes) =
        (SpeechRow::all(&opened.record.meeting), (0..opened.record.meeting.speeches.len()).collect_vec());
    let ((rows, more), (shown, _)) = (visit.part(&all, Paging::ROWS), visit.part(&indexes, Paging::ROWS));
    visit.reply(rows, more, || {
        let speeches = shown.first().map(|&first| Speeches::new(opened.view(), first..first + shown.len(), None));
        opened.page()?.note(&opened.record.meeting.source).with(speeches)
    })
}

/// The address of the speech at `index` in its meeting's transcript.
pub(super) fn transcript_url(opened: &Opened, index: usize) -> String {
    let (page, speech) = (index / Paging::ROWS.page + 1, &opened.record.meeting.speeches[index].id);
    format!("{}/transcript?page={page}#s{speech}", urls::meeting(opened.id))
}

pub(crate) fn export(visit: &Visit) -> Result<Reply> {
    let opened = Opened::at(visit)?;
    let format = Format::of(Path::new(visit.segment("file"))).ok_or_else(|| visit.not_found())?;
    let (extension, kind) = match format {
        Format::Html => ("html", "text/html; charset=utf-8"),
        Format::Xlsx => ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
        Format::Json => ("json", "application/json"),
        Format::Csv => ("csv", "text/csv; charset=utf-8"),
    };
    let mut file = Vec::new();
    opened.report().write(format, &mut file).map_err(Failure::internal)?;
    let day = opened.record.meeting.date.map_or(opened.id.0.to_string(), |date| date.to_string());
    Ok(Reply::Whole(download(&format!("shingi-{day}.{extension}"), kind, file)))
}

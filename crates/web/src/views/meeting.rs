//! One meeting, in tabs.

use std::cmp::Reverse;
use std::path::Path;
use std::slice;

use itertools::Itertools;
use shingi_archive::{ItemId, Loaded, MeetingId};
use shingi_core::{Budget, Notice};
use shingi_findings::rows::{AmountRow, QuestionRow, SpeechRow, StanceRow};
use shingi_findings::{Record, has_words};
use shingi_money::{Mention, Role};
use shingi_report::html::{
    AmountRows, AmountTable, Brief, ExchangeCard, Notices, Overview, RowSection, Speeches, StanceTable, View,
};
use shingi_report::{Format, Report};

use super::row::BudgetRow;
use super::{answer_fields, answer_filter, item};
use crate::failure::{Failure, Result};
use crate::links::PageLinks;
use crate::page::{Field, Filters, Page};
use crate::paging::Paging;
use crate::reply::{Reply, download};
use crate::request::Request;
use crate::urls;

/// An amount is found by the words this near it, in its sentence.
const SEARCHED_CHARS: usize = 200;

/// One meeting, loaded for a page.
pub(super) struct Opened {
    pub id: MeetingId,
    pub record: Record,
    pub budget: Budget,
    pub row_numbers: Vec<i64>,
    pub notices: Vec<Notice>,
    pub links: PageLinks,
}

impl Opened {
    pub fn new(request: &Request, id: MeetingId) -> Result<Self> {
        let Loaded { mut records, budget, row_numbers, notices } = request.load(&[id])?;
        Ok(Self {
            id,
            record: records.remove(0),
            budget,
            row_numbers,
            notices,
            links: PageLinks::new(request, Some(id)),
        })
    }

    /// The meeting that the path names.
    pub fn at(request: &Request) -> Result<Self> {
        Self::new(request, MeetingId(request.id()?))
    }

    pub fn view(&self) -> View<'_> {
        View { record: &self.record, style: self.links.style(&self.budget) }
    }

    fn report(&self) -> Report<'_> {
        Report {
            records: slice::from_ref(&self.record),
            budget: &self.budget,
            notices: &self.notices,
            lang: self.view().style.lang,
        }
    }

    pub fn page(&self) -> Result<Page> {
        let (view, url) = (self.view(), urls::meeting(self.id));
        let lang = view.style.lang;
        let tabs = [
            ("", "概要", "Overview"),
            ("/amounts", "金額", "Amounts"),
            ("/questions", "質疑", "Questions"),
            ("/newsletter", "議会だより", "Newsletter"),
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
fn matcher(request: &Request) -> impl Fn(&[&str]) -> bool {
    move |texts| has_words(request.text("q").unwrap_or_default(), texts)
}

pub(crate) fn overview(request: &Request) -> Result<Reply> {
    let (lang, opened) = (request.lang, Opened::at(request)?);
    let (report, style) = (opened.report(), opened.view().style);
    let discussed = report.discussed_rows();
    let (shown, more) = request.part(&discussed, Paging::LONG_ROWS);
    let rows = shown.iter().map(|row| BudgetRow::new(row.item, row.mentions.len()));
    request.reply(&rows.collect_vec(), more, || {
        let unlinked = lang.pick(
            "予算項目に対応づけられた金額はありません。対応づけには、この自治体のこの年度の予算書が必要です。予算書があっても、確かな対応がなければ表示しません。",
            "No amount is linked to a budget row. Links need this government's budget for the year, and doubtful ones are left out.",
        );
        let id = ItemId::Meeting(opened.id);
        let page = item::offer_replacing(request, opened.page()?, id)?
            .with([Brief::new(report.records, style)])?
            .with([Overview::new(report.records, &discussed, style)])?
            .heading(lang.pick("予算項目ごとの発言", "What was said about each budget row"))
            .note(if discussed.is_empty() { unlinked } else { lang.other_figure_note() })
            .with(shown.iter().map(|row| RowSection::new(row, style)))?;
        item::forms(request, page, id)
    })
}

pub(crate) fn amounts(request: &Request) -> Result<Reply> {
    let (lang, opened, matches) = (request.lang, Opened::at(request)?, matcher(request));
    let (view, role) = (
        opened.view(),
        request.parsed("role", |name| {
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
    if request.text("order") == Some("size") {
        all.sort_by_key(|mention| Reverse(mention.amount.yen.map(|yen| yen.0.unsigned_abs())));
    }
    let (mentions, more) = request.part(&all, Paging::ROWS);
    request.reply(&AmountRow::marked(&opened.record, mentions, &opened.budget), more, || {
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
            .with([Filters::new(request, fields)])?
            .note(&count(request, all.len()))
            .with((!all.is_empty()).then_some(table))
    })
}

fn count(request: &Request, found: usize) -> String {
    request.lang.pick(format!("{found}件"), format!("{found} found"))
}

pub(crate) fn questions(request: &Request) -> Result<Reply> {
    let (opened, matches) = (Opened::at(request)?, matcher(request));
    let (view, Record { meeting, findings }) = (opened.view(), &opened.record);
    let (lang, answered) = (request.lang, request.parsed("answered", str::parse::<bool>)?);
    let has_answer = answer_filter(request)?;
    let wanted = findings.discussions.iter().positions(|discussion| {
        let turns = discussion.digests().flat_map(|it| [it.passage.text(meeting), view.speaker(it.passage.speech)]);
        let summaries = discussion.digests().flat_map(|it| &it.summary.parts).map(|part| part.text.as_str());
        let texts = turns.chain(summaries).chain([&*discussion.exchange.topic, &discussion.exchange.heading]);
        answered.is_none_or(|answered| answered != discussion.answers.is_empty())
            && has_answer(discussion)
            && matches(&texts.collect_vec())
    });
    let all = wanted.collect_vec();
    let (shown, more) = request.part(&all, Paging::LONG_ROWS);
    let rows = shown.iter().flat_map(|&index| QuestionRow::marked(&opened.record, index));
    request.reply(&rows.collect_vec(), more, || {
        let answers = [("", "すべて", "All"), ("true", "あり", "Found"), ("false", "見つからない", "Not found")];
        let answers = answers.map(|(value, japanese, english)| (value, lang.pick(japanese, english).to_owned()));
        let words = Field::words(lang.pick("語句・氏名", "Words or name"), "");
        let fields = [words, Field::menu("answered", lang.pick("答弁", "Answer"), answers)];
        let form = Filters::new(request, fields.into_iter().chain(answer_fields(lang)).collect());
        let exchanges = shown.iter().map(|&index| ExchangeCard { view, discussion: &findings.discussions[index] });
        opened.page()?.with([form])?.note(&count(request, all.len())).with(exchanges)
    })
}

pub(crate) fn stances(request: &Request) -> Result<Reply> {
    let opened = Opened::at(request)?;
    let rows = StanceRow::all(&opened.record.meeting, &opened.record.findings.positions);
    request.reply(&rows, false, || {
        opened.page()?.note(request.lang.stance_note(!rows.is_empty())).with(StanceTable::new(opened.view()))
    })
}

pub(crate) fn transcript(request: &Request) -> Result<Reply> {
    let opened = Opened::at(request)?;
    let (all, indexes) =
        (SpeechRow::all(&opened.record.meeting), (0..opened.record.meeting.speeches.len()).collect_vec());
    let ((rows, more), (shown, _)) = (request.part(&all, Paging::ROWS), request.part(&indexes, Paging::ROWS));
    request.reply(rows, more, || {
        let speeches = shown.first().map(|&first| Speeches::new(opened.view(), first..first + shown.len(), None));
        opened.page()?.note(&opened.record.meeting.source).with(speeches)
    })
}

/// The address of the speech at `index` in its meeting's transcript.
pub(super) fn transcript_url(opened: &Opened, index: usize) -> String {
    let (page, speech) = (index / Paging::ROWS.page + 1, &opened.record.meeting.speeches[index].id);
    format!("{}/transcript?page={page}#s{speech}", urls::meeting(opened.id))
}

pub(crate) fn export(request: &Request) -> Result<Reply> {
    let opened = Opened::at(request)?;
    let format = Format::of(Path::new(request.segment("file"))).ok_or_else(|| request.not_found())?;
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

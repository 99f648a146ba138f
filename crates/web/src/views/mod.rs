//! One file for each kind of page.

pub(crate) mod ask;
pub(crate) mod bill;
pub(crate) mod bin;
pub(crate) mod budget;
pub(crate) mod correct;
pub(crate) mod corrections;
pub(crate) mod home;
pub(crate) mod item;
pub(crate) mod meeting;
pub(crate) mod member;
pub(crate) mod newsletter;
pub(crate) mod promises;
pub(crate) mod row;
pub(crate) mod search;
pub(crate) mod speech;
pub(crate) mod upload;

use shingi_archive::{Filter, MeetingEntry};
use shingi_core::{Date, FiscalYear};
use shingi_findings::{AnswerKind, Discussion};
use shingi_report::Lang;

use crate::failure::Result;
use crate::page::{Cell, Field};
use crate::request::Request;
use crate::urls;

/// How much of a passage a list shows.
const QUOTED_CHARS: usize = 160;

pub(crate) fn heading(lang: Lang, meeting: &MeetingEntry) -> String {
    lang.meeting(meeting.date, meeting.assembly.as_deref(), meeting.title().as_deref(), &meeting.file)
}

fn meeting_cell(lang: Lang, meeting: &MeetingEntry) -> Cell {
    Cell::text(heading(lang, meeting)).link(urls::meeting(meeting.id))
}

pub(crate) fn date(request: &Request, name: &str) -> Result<Option<Date>> {
    let advice = request.lang.pick(
        "日付は 2025-02-14 か 令和7年2月14日 のように書いてください。",
        "write the date as 2025-02-14 or 令和7年2月14日",
    );
    request.parsed(name, |text| shingi_core::date::parse_date(text).ok_or(advice))
}

pub(crate) fn year(request: &Request, name: &str) -> Result<Option<FiscalYear>> {
    let advice = request
        .lang
        .pick("年度は 2025 か 令和7年度 のように書いてください。", "write the year as 2025, R7 or 令和7年度");
    request.parsed(name, |text| FiscalYear::parse(text).ok_or(advice))
}

/// The filters of `shingi search`, under the names of its flags.
fn filter(request: &Request) -> Result<Filter> {
    let text = |name: &str| request.text(name).map(str::to_owned);
    let advice =
        request.lang.pick("金額は 5000000 か 500万円 のように書いてください。", "write the sum as 5000000 or 500万円");
    let yen = |name: &str| request.parsed(name, |text| text.parse().map_err(|_| advice));
    let day = date(request, "date")?;
    Ok(Filter {
        assembly: text("assembly"),
        from: day.or(date(request, "from")?),
        until: day.or(date(request, "until")?),
        speaker: text("speaker"),
        party: text("party"),
        role: request.parsed("role", str::parse)?,
        budget_row: text("budget_row"),
        min_yen: yen("min_yen")?,
        max_yen: yen("max_yen")?,
    })
}

/// The fields that choose among meetings.
fn meeting_fields(lang: Lang) -> Vec<Field> {
    let day = |name, label| Field { kind: "date", ..Field::text(name, label) };
    vec![
        Field::text("assembly", lang.pick("議会", "Assembly")),
        day("from", lang.pick("この日から", "From")),
        day("until", lang.pick("この日まで", "Until")),
    ]
}

fn kind_field(lang: Lang, kinds: &[AnswerKind]) -> Field {
    let kinds = kinds.iter().map(|&kind| (kind.name(), lang.answer_kind(kind).to_owned()));
    Field::menu(
        "kind",
        lang.pick("答弁の種類", "Kind"),
        [("", lang.pick("すべて", "All").into())].into_iter().chain(kinds),
    )
}

/// The fields that choose exchanges by their answers.
fn answer_fields(lang: Lang) -> [Field; 2] {
    let dues = [("", lang.pick("すべて", "All")), ("true", lang.pick("時期を示したもの", "With a time"))];
    let due = Field::menu("due", lang.pick("期限", "Due"), dues.map(|(value, label)| (value, label.to_owned())));
    [kind_field(lang, &AnswerKind::ALL), due]
}

/// The test that [`answer_fields`] set.
fn answer_filter(request: &Request) -> Result<impl Fn(&Discussion) -> bool> {
    let (kind, due) = (request.parsed("kind", str::parse)?, request.parsed("due", str::parse)?);
    Ok(move |discussion: &Discussion| discussion.has_answer(kind, due.unwrap_or(false)))
}

/// The `q` field as names are stored: without spaces.
fn name_part(request: &Request) -> String {
    request.text("q").unwrap_or_default().split_whitespace().collect()
}

/// The start of a long passage.
fn clipped(words: &str) -> String {
    shingi_report::clipped(words, QUOTED_CHARS).into_owned()
}

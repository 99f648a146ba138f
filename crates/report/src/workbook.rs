//! The report for spreadsheets. Text is always written as text, never as a formula.

use std::borrow::Cow;
use std::ops::Deref;

use itertools::Itertools;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError};
use shingi_core::{Date, Meeting, Yen};
use shingi_findings::Record;
use shingi_findings::rows::{AmountRow, PromiseRow, QuestionRow, StanceRow};

use crate::{DiscussedRow, Lang, Report, clipped, file_name};

/// Excel holds 32,767 UTF-16 units in a cell, and a character may take two.
const LONGEST_TEXT: usize = 16_000;
/// Compressing is most of the work, and runs on one core.
const COMPRESSION: u8 = 2;

pub(crate) enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    Whole(i64),
    Share(f32),
    Day(Date),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Yen> for Cell<'_> {
    fn from(yen: Yen) -> Self {
        Self::Whole(yen.0)
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Whole(count as i64)
    }
}

impl From<f32> for Cell<'_> {
    fn from(share: f32) -> Self {
        Self::Share(share)
    }
}

impl From<Date> for Cell<'_> {
    fn from(day: Date) -> Self {
        Self::Day(day)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// The Japanese and English headings, the width, and the cell of a row.
pub(crate) type Column<Row> = (&'static str, &'static str, u8, for<'r> fn(&'r Row, Lang) -> Cell<'r>);

/// A row with its meeting, by which a sheet of many meetings is filtered.
struct InMeeting<'a, Row>(&'a Meeting, Row);

impl<Row> Deref for InMeeting<'_, Row> {
    type Target = Row;

    fn deref(&self) -> &Row {
        &self.1
    }
}

fn in_meetings<'a, Row: Send>(
    report: &Report<'a>,
    rows: impl Fn(&'a Record) -> Vec<Row> + Sync + Send,
) -> Vec<InMeeting<'a, Row>> {
    report.all(|record| rows(record).into_iter().map(|row| InMeeting(&record.meeting, row)).collect())
}

fn meeting_column<'a, Row>() -> Column<InMeeting<'a, Row>> {
    ("会議", "Meeting", 36, |InMeeting(meeting, _), lang| {
        lang.meeting(None, meeting.assembly.as_deref(), meeting.name.as_deref(), &meeting.source).into()
    })
}

/// Columns this wide wrap their text.
pub(crate) const WRAPPED: u8 = 44;
/// Whole passages are kept to one line, or their rows would fill the screen.
const PASSAGE: u8 = 40;

/// The whole file. It is small once compressed, and the zip writer prints a complaint of its own if a write fails.
pub(crate) fn file(report: &Report) -> Result<Vec<u8>, XlsxError> {
    let lang = report.lang;
    let amounts = || {
        sheet(
            lang.pick("金額", "Amounts"),
            &amount_columns(),
            in_meetings(report, |record| report.amounts(record)),
            lang,
        )
    };
    let rows = || sheet(lang.pick("予算項目", "Budget rows"), &budget_columns(), report.discussed_rows(), lang);
    let questions = || {
        sheet(lang.pick("質問と答弁", "Questions"), &question_columns(), in_meetings(report, QuestionRow::all), lang)
    };
    let stances = || {
        let rows = in_meetings(report, |record| StanceRow::all(&record.meeting, &record.findings.positions));
        sheet(lang.pick("賛否", "Stances"), &stance_columns(), rows, lang)
    };
    let promises = || {
        let rows = in_meetings(report, |record| PromiseRow::all(&record.meeting, &record.findings.promises));
        sheet(lang.pick("約束", "Promises"), &promise_columns(), rows, lang)
    };
    let (questions, (amounts, rows, stances, promises)) =
        rayon::join(questions, || (amounts(), rows(), stances(), promises()));
    let mut workbook = blank()?;
    for sheet in [amounts, rows, questions, stances, promises] {
        workbook.push_worksheet(sheet?);
    }
    if !report.notices.is_empty() {
        let columns: [Column<&str>; 1] = [("注意", "Notice", 100, |&notice, _| notice.into())];
        let notices: Vec<String> = report.notices.iter().map(|notice| lang.notice(notice)).collect();
        workbook.push_worksheet(sheet(
            lang.pick("注意", "Notices"),
            &columns,
            notices.iter().map(String::as_str),
            lang,
        )?);
    }
    workbook.save_to_buffer()
}

pub(crate) fn blank() -> Result<Workbook, XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed time keeps the file the same from run to run.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    workbook.set_zip_compression_level(COMPRESSION);
    Ok(workbook)
}

fn amount_columns<'a>() -> Vec<Column<InMeeting<'a, AmountRow<'a>>>> {
    vec![
        ("日付", "Date", 11, |row, _| row.date.into()),
        ("発言者", "Speaker", 13, |row, _| row.speaker.into()),
        ("役職", "Title", 12, |row, _| row.title.into()),
        ("発言された金額", "As spoken", 22, |row, _| row.text.into()),
        ("円", "Yen", 19, |row, _| row.yen.into()),
        ("後の訂正", "Corrected to", 14, |row, _| row.corrected_to.into()),
        ("役割", "Role", 18, |row, lang| lang.role(row.role).into()),
        ("役割の確度", "Role confidence", 12, |row, _| row.role_confidence.into()),
        ("予算項目", "Budget row", 28, |row, _| row.budget_name.into()),
        ("予算額（円）", "Budget (yen)", 17, |row, _| row.budget_yen.into()),
        ("照合", "Agreement", 16, |row, lang| row.agreement.map(|agreement| lang.agreement(agreement)).into()),
        ("対応の確度", "Link confidence", 12, |row, _| row.link_confidence.into()),
        ("利用者による修正", "Corrected by the user", 18, |row, lang| edits(&row.edited, lang)),
        ("文", "Sentence", 80, |row, _| row.sentence.into()),
        ("ファイル", "File", 20, |row, _| file_name(row.source).into()),
        ("発言ID", "Speech", 18, |row, _| row.speech.into()),
        ("開始位置", "Start", 10, |row, _| row.start.into()),
        ("予算項目ID", "Budget row id", 18, |row, _| row.budget_item.into()),
        meeting_column(),
    ]
}

fn budget_columns<'a>() -> Vec<Column<DiscussedRow<'a>>> {
    vec![
        ("予算項目", "Budget row", 32, |row, _| row.item.name.as_str().into()),
        ("区分", "Path", 36, |row, _| row.item.path.join(" / ").into()),
        ("年度", "Budget", 18, |row, lang| lang.edition(row.item.year, row.item.stage, row.item.side).into()),
        ("予算額（円）", "Budget (yen)", 17, |row, _| row.item.yen.into()),
        ("前年度（円）", "Last year (yen)", 17, |row, _| row.item.last_year.into()),
        ("金額への言及", "Mentions", 14, |row, _| row.mentions.len().into()),
        ("発言者", "Speakers", WRAPPED, |row, _| {
            let speakers = row
                .mentions
                .iter()
                .filter_map(|(record, mention)| record.meeting.speeches[mention.speech].speaker.as_ref());
            speakers.unique().join("、").into()
        }),
        ("出典", "Source", 30, |row, lang| lang.source(&row.item.source).into()),
        ("予算項目ID", "Budget row id", 18, |row, _| row.item.id.as_str().into()),
    ]
}

fn question_columns<'a>() -> Vec<Column<InMeeting<'a, QuestionRow<'a>>>> {
    vec![
        ("日付", "Date", 11, |row, _| row.date.into()),
        ("質問者", "Member", 13, |row, _| row.asker.into()),
        ("会派", "Party", 12, |row, _| row.party.into()),
        ("件名", "Topic", 24, |row, _| row.topic.into()),
        ("質問（要約）", "Question", WRAPPED, |row, _| row.question.as_str().into()),
        ("答弁者", "Answered by", 14, |row, _| row.answerer_title.or(row.answerer).into()),
        ("答弁（要約）", "Answer", WRAPPED + 12, |row, lang| {
            row.answer.as_deref().unwrap_or(lang.pick("（答弁は見つかりません）", "(no answer found)")).into()
        }),
        ("原文との照合", "Check", 14, |row, lang| {
            if row.checked { lang.pick("問題なし", "Supported") } else { lang.pick("要確認", "Look again") }.into()
        }),
        ("対応の確度", "Pairing confidence", 12, |row, _| row.confidence.into()),
        ("利用者による修正", "Corrected by the user", 18, |row, lang| edits(&row.edited, lang)),
        ("質問の原文", "Question in full", PASSAGE, |row, _| row.question_text.into()),
        ("答弁の原文", "Answer in full", PASSAGE, |row, _| row.answer_text.into()),
        ("質問の発言ID", "Question speech", 18, |row, _| row.question_speech.into()),
        ("答弁の発言ID", "Answer speech", 18, |row, _| row.answer_speech.into()),
        meeting_column(),
        ("答弁の種類", "Kind of answer", 14, |row, lang| {
            row.answer_kind.map(|kind| lang.answer_kind(kind)).into()
        }),
        ("期限", "Due", 14, |row, _| row.due.into()),
        ("期限の日付", "Due date", 11, |row, _| row.due_date.into()),
    ]
}

fn promise_columns<'a>() -> Vec<Column<InMeeting<'a, PromiseRow>>> {
    vec![
        ("日付", "Date", 11, |row, _| row.date.into()),
        ("発言者", "Speaker", 13, |row, _| row.speaker.as_deref().into()),
        ("役職", "Title", 14, |row, _| row.title.as_deref().into()),
        ("種類", "Kind", 12, |row, lang| lang.answer_kind(row.kind.into()).into()),
        ("件名", "Topic", 24, |row, _| row.topic.as_str().into()),
        ("期限", "Due", 14, |row, _| row.due.as_deref().into()),
        ("期限の日付", "Due date", 11, |row, _| row.due_date.into()),
        ("発言", "Words", 80, |row, _| row.text.as_str().into()),
        ("発言ID", "Speech", 18, |row, _| row.speech.as_str().into()),
        meeting_column(),
    ]
}

fn stance_columns<'a>() -> Vec<Column<InMeeting<'a, StanceRow<'a>>>> {
    vec![
        ("日付", "Date", 11, |row, _| row.evidence.date.into()),
        ("議案", "Bill", 18, |row, _| row.bill.into()),
        ("件名", "Title", 36, |row, _| row.title.into()),
        ("会派", "Party", 18, |row, _| row.party.into()),
        ("発言者", "Speaker", 13, |row, _| row.speaker.into()),
        ("賛否", "Stance", 9, |row, lang| lang.side(row.stance).into()),
        ("根拠", "Basis", 9, |row, lang| lang.basis(row.basis).into()),
        ("発言", "Evidence", 80, |row, _| row.evidence.text.into()),
        ("発言ID", "Speech", 18, |row, _| row.evidence.speech.into()),
        meeting_column(),
    ]
}

pub(crate) fn sheet<Row>(
    name: &str,
    columns: &[Column<Row>],
    rows: impl IntoIterator<Item = Row>,
    lang: Lang,
) -> Result<Worksheet, XlsxError> {
    let plain = Format::new().set_align(FormatAlign::Top);
    let [text, whole, share, day] =
        ["@", "#,##0", "0%", "yyyy-mm-dd"].map(|pattern| plain.clone().set_num_format(pattern));
    let wrapped = plain.set_text_wrap();
    let heading = Format::new().set_bold().set_background_color(0xE8ECF0);
    let mut sheet = Worksheet::new();
    sheet.set_name(name)?.set_freeze_panes(1, 0)?;
    for (column, &(japanese, english, width, _)) in (0..).zip(columns) {
        sheet.set_column_width(column, width)?.write_string_with_format(
            0,
            column,
            lang.pick(japanese, english),
            &heading,
        )?;
    }
    let mut line = 0;
    for row in rows {
        line += 1;
        for (column, &(_, _, width, cell)) in (0..).zip(columns) {
            match cell(&row, lang) {
                Cell::Empty => continue,
                Cell::Text(words) => sheet.write_string_with_format(
                    line,
                    column,
                    clipped(&words, LONGEST_TEXT),
                    if width >= WRAPPED { &wrapped } else { &text },
                ),
                Cell::Whole(number) => sheet.write_number_with_format(line, column, number as f64, &whole),
                Cell::Share(number) => {
                    sheet.write_number_with_format(line, column, (f64::from(number) * 100.0).round() / 100.0, &share)
                }
                Cell::Day(date) => {
                    match ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8) {
                        Ok(date) => sheet.write_datetime_with_format(line, column, date, &day),
                        // Excel's calendar starts in 1900, ten years after the Diet.
                        Err(_) => sheet.write_string_with_format(line, column, date.to_string(), &text),
                    }
                }
            }?;
        }
    }
    sheet.autofilter(0, 0, line, columns.len() as u16 - 1)?;
    Ok(sheet)
}

fn edits(names: &[&str], lang: Lang) -> Cell<'static> {
    (!names.is_empty()).then(|| names.iter().map(|name| lang.edit(name)).join(" / ")).into()
}

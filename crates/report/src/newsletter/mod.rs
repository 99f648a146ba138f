//! The question pages of a 議会だより, as Word, plain text or a workbook.

mod word;

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use shingi_findings::newsletter::{Article, MemberPage};

use crate::workbook::{self, Column, WRAPPED};
use crate::{Lang, ReportError};

/// Readers of minutes know a newsletter by these words, and pass over it.
const TITLE: &str = "議会だより原稿（shingi）";

/// The kinds of newsletter file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewsletterFormat {
    /// A page for each member.
    Docx,
    /// For pasting into a layout program.
    Text,
    /// A row for each answer.
    Xlsx,
}

/// One answer with its question.
struct Row<'a> {
    page: &'a MemberPage<'a>,
    article: Article<'a>,
    answer: usize,
}

/// What a paragraph is.
#[derive(Clone, Copy)]
enum Paragraph {
    Headline,
    Byline,
    Subheading,
    /// A 問 or a 答, which opens with its label.
    Turn,
}

impl NewsletterFormat {
    /// The format that the extension of `path` names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "docx" => Some(Self::Docx),
            "txt" => Some(Self::Text),
            "xlsx" => Some(Self::Xlsx),
            _ => None,
        }
    }

    /// Writes those of `pages` that print anything.
    pub fn write(self, pages: &[MemberPage], out: &mut dyn Write) -> Result<(), ReportError> {
        let pages = pages.iter().filter(|page| !page.articles().is_empty()).collect_vec();
        let file = match self {
            Self::Docx => word::file(pages.into_iter().flat_map(paragraphs).collect())?,
            Self::Text => text(&pages).into_bytes(),
            Self::Xlsx => sheet(&pages)?,
        };
        Ok(out.write_all(&file)?)
    }
}

fn meeting(page: &MemberPage) -> String {
    let meeting = &page.record.meeting;
    Lang::Japanese.meeting(meeting.date, None, meeting.name.as_deref(), "")
}

/// Each with its label, which may be empty, and its text.
fn paragraphs(page: &MemberPage) -> Vec<(Paragraph, String, String)> {
    let party = page.party.map(|party| format!("（{party}）")).unwrap_or_default();
    let byline = format!("{}{party}　{}", page.member, meeting(page));
    let mut all = vec![
        (Paragraph::Headline, String::new(), page.headline.clone()),
        (Paragraph::Byline, String::new(), byline.trim_end().to_owned()),
    ];
    for Article { subheading, question, answers } in page.articles() {
        all.push((Paragraph::Subheading, String::new(), subheading.to_owned()));
        all.push((Paragraph::Turn, "問　".to_owned(), question));
        let label = |who: &str| if who.is_empty() { "答　".to_owned() } else { format!("答（{who}）　") };
        all.extend(answers.into_iter().map(|(who, text)| (Paragraph::Turn, label(who), text)));
    }
    all.retain(|(.., text)| !text.is_empty());
    all
}

fn text(pages: &[&MemberPage]) -> String {
    let line = |(paragraph, label, text): (Paragraph, String, String)| match paragraph {
        Paragraph::Headline => format!("\n\n■ {text}\n"),
        Paragraph::Subheading => format!("\n【{text}】\n"),
        Paragraph::Byline | Paragraph::Turn => format!("{label}{text}\n"),
    };
    [format!("{TITLE}\n")].into_iter().chain(pages.iter().flat_map(|page| paragraphs(page)).map(line)).collect()
}

fn sheet<'a>(pages: &[&'a MemberPage<'a>]) -> Result<Vec<u8>, ReportError> {
    let rows = pages.iter().flat_map(|&page| {
        let rows = move |it: Article<'a>| {
            (0..it.answers.len().max(1)).map(move |answer| Row { page, article: it.clone(), answer })
        };
        page.articles().into_iter().flat_map(rows)
    });
    let columns: [Column<Row>; 9] = [
        ("議員", "", 13, |row, _| row.page.member.into()),
        ("会派", "", 14, |row, _| row.page.party.into()),
        ("見出し", "", 28, |row, _| row.page.headline.as_str().into()),
        ("小見出し", "", 24, |row, _| row.article.subheading.into()),
        ("問", "", WRAPPED, |row, _| row.article.question.as_str().into()),
        ("答弁者", "", 14, |row, _| row.article.answers.get(row.answer).map(|it| it.0).into()),
        ("答", "", WRAPPED + 12, |row, _| row.article.answers.get(row.answer).map(|it| it.1.as_str()).into()),
        ("議員ごとの字数", "", 16, |row, _| row.page.length().into()),
        ("会議", "", 36, |row, _| meeting(row.page).into()),
    ];
    let mut book = workbook::blank()?;
    book.push_worksheet(workbook::sheet(TITLE, &columns, rows, Lang::Japanese)?);
    Ok(book.save_to_buffer()?)
}

//! What shingi itself writes, which users keep beside their minutes. Read again, it would count each amount twice.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use shingi_core::Message;

/// Every kind but a workbook shows itself within this many bytes.
const HEAD_BYTES: usize = 4096;
const DATABASE: &str = "archive.sqlite";
/// SQLite's signature, and shingi's application id with its offset.
const SQLITE: (&[u8], usize, &[u8]) = (b"SQLite format 3\0", 68, b"SNGI");
/// Fields that together mark a listing that is no input. A long text may push those after it out of the head.
const LISTINGS: [&str; 14] = [
    "kind topic text due due_date",
    "speech start end yen",
    "bill orientation basis",
    "relevant fact_checkable orientation confidence",
    "text speech speaker start end source",
    "question_speech answer_speech",
    "claim verdict quotation",
    "meeting_id snippet",
    "source date speech speaker title type text",
    "id speeches amounts questions",
    "id governments years rows",
    "id meeting_id status quotation",
    "id was opening reason",
    "task method summary settings",
];
/// The headers of the listings that are printed as tables, which cut their text.
const TABLES: [&str; 16] = [
    "KIND DUE TOPIC TEXT",
    "AMOUNT YEN AGREEMENT",
    "BILL STANCE BASIS",
    "SPEAKER SUMMARY",
    "DATE SPEAKER TITLE ROLE TEXT",
    "DATE SPEAKER TYPE TEXT",
    "PARTY STANCE CONFIDENCE",
    "VERDICT CLAIM",
    "SPEAKER SNIPPET",
    "TEXT SOURCE",
    "YEAR STAGE PATH NAME YEN",
    "SPEECHES AMOUNTS QUESTIONS",
    "GOVERNMENTS YEARS ROWS",
    "QUOTATION KIND VALUE STATUS",
    "REASON SINCE WAS",
    "TASK METHOD SUMMARY",
];
/// The fields of the listings that read back, as minutes and as a budget.
const SPEECHES: &str = "id date assembly meeting speaker title party role text";
const BUDGET_ROWS: &str = "id name path yen year side stage government last_year";
/// The sheets of a report, in each language.
const SHEETS: [[&str; 3]; 2] = [["金額", "予算項目", "質問と答弁"], ["Amounts", "Budget rows", "Questions"]];
/// The first line of a newsletter, the name of its sheet, and the title of its Word file.
const NEWSLETTER: &str = "議会だより原稿（shingi）";

/// A file or folder that shingi wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OwnOutput {
    /// A report, a listing, or a saved page of the web app.
    #[error("it is a report or listing that shingi wrote, so it is not read")]
    Report,
    /// An archive.
    #[error("it is an archive of shingi's, so it is not read as a file; name its folder with --archive")]
    Archive,
}

impl Message for OwnOutput {
    fn english(&self) -> String {
        match self {
            Self::Report => self.to_string(),
            Self::Archive => "it is an archive of shingi's, so it is not read as a file".to_owned(),
        }
    }

    fn japanese(&self) -> String {
        let kind = if *self == Self::Report { "レポートや一覧" } else { "アーカイブ" };
        format!("shingiが作った{kind}のため、会議録や予算書としては読みません。")
    }

    fn is_warning(&self) -> bool {
        false
    }
}

impl OwnOutput {
    /// What `bytes` are, if shingi wrote them.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Option<Self> {
        Self::of(Cursor::new(bytes))
    }

    /// What the file or folder is, if shingi wrote it. One that does not open is left for its reader to tell of.
    pub fn of_path(path: &Path) -> Option<Self> {
        if path.ends_with(DATABASE) || path.join(DATABASE).is_file() {
            return Some(Self::Archive);
        }
        Self::of(open(path)?)
    }

    fn of(mut file: impl Read + Seek) -> Option<Self> {
        let head = head(&mut file)?;
        let (signature, offset, id) = SQLITE;
        if head.starts_with(signature) {
            return head.get(offset..)?.starts_with(id).then_some(Self::Archive);
        }
        let is_report = if head.starts_with(b"PK") { is_report_workbook(&mut file)? } else { is_report_text(&head) };
        let fields = field_names(&head, file).unwrap_or_default();
        (is_report || LISTINGS.iter().any(|names| has_all(&fields, names))).then_some(Self::Report)
    }
}

/// A listing that reads back as what it lists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Listing {
    Speeches,
    BudgetRows,
}

impl Listing {
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let mut file = open(path)?;
        let fields = field_names(&head(&mut file)?, file)?;
        let kinds = [(SPEECHES, Self::Speeches), (BUDGET_ROWS, Self::BudgetRows)];
        kinds.into_iter().find(|(names, _)| has_all(&fields, names)).map(|(_, kind)| kind)
    }
}

/// Whether `path` is the journal or the lock of an archive beside it.
pub(crate) fn is_side_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let database = ["-wal", "-shm", "-journal"].iter().find_map(|suffix| name.strip_suffix(suffix));
    database.or((name == "create.lock").then_some(DATABASE)).is_some_and(|database| {
        let database = path.with_file_name(database);
        database.is_file() && OwnOutput::of_path(&database) == Some(OwnOutput::Archive)
    })
}

/// A pipe can be read only once, so it is not opened.
fn open(path: &Path) -> Option<File> {
    File::open(Some(path).filter(|path| path.is_file())?).ok()
}

fn head(file: impl Read) -> Option<Vec<u8>> {
    let mut head = Vec::with_capacity(HEAD_BYTES);
    file.take(HEAD_BYTES as u64).read_to_end(&mut head).ok()?;
    Some(head)
}

/// The marks are ASCII, which survives saving again in Shift_JIS. PowerShell's `>` saves in UTF-16.
fn text_of(head: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(head).0
}

fn has_all(fields: &[String], names: &str) -> bool {
    names.split(' ').all(|name| fields.iter().any(|field| field == name))
}

/// The keys of the first JSON objects, the first row of a CSV file, or the first texts of a workbook.
fn field_names(head: &[u8], mut file: impl Read + Seek) -> Option<Vec<String>> {
    if head.starts_with(b"PK") {
        let texts = part(&mut file, "xl/sharedStrings.xml")?;
        return Some(texts.split("</t>").filter_map(|text| Some(text.rsplit_once('>')?.1.to_owned())).collect());
    }
    let text = text_of(head);
    let text = text.trim_start();
    if text.starts_with('{') {
        return Some(text.split("\":").filter_map(|key| Some(key.rsplit_once('"')?.1.to_owned())).collect());
    }
    Some(text.lines().next()?.split([',', '\t', ';']).map(|cell| cell.trim_matches('"').to_owned()).collect())
}

fn is_report_text(head: &[u8]) -> bool {
    let text = text_of(head);
    match text.trim_start().chars().next() {
        // A report with no amounts, as CSV.
        None => head == "\u{feff}".as_bytes(),
        Some('<') => text.contains(" | shingi</title>"),
        Some('{') => text.contains("\"format_version\":") && text.contains("\"notices\":"),
        _ => {
            let first = text.trim_start().lines().next().unwrap_or_default();
            let header: Vec<String> = first.split(' ').map(str::to_owned).collect();
            first == NEWSLETTER || TABLES.iter().any(|names| has_all(&header, names))
        }
    }
}

fn is_report_workbook(mut file: impl Read + Seek) -> Option<bool> {
    let list = part(&mut file, "xl/workbook.xml").or_else(|| part(file, "docProps/core.xml"))?;
    Some(
        list.contains(NEWSLETTER)
            || SHEETS.iter().any(|sheets| sheets.iter().all(|sheet| list.contains(&format!("name=\"{sheet}\"")))),
    )
}

/// The start of one part of a workbook.
fn part(file: impl Read + Seek, name: &str) -> Option<String> {
    let mut start = Vec::new();
    zip::ZipArchive::new(file).ok()?.by_name(name).ok()?.take(1 << 16).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).into_owned())
}

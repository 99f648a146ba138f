//! What shingi itself writes, which users keep beside their minutes. Read again, it would count each amount twice.

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use memchr::memmem;
use shingi_core::Message;

/// Every kind but a workbook shows itself within this many bytes.
const HEAD_BYTES: usize = 4096;
const DATABASE: &str = "archive.sqlite";
/// SQLite's signature, and shingi's application id with its offset.
const SQLITE: (&[u8], usize, &[u8]) = (b"SQLite format 3\0", 68, b"SNGI");
/// Fields that together mark a listing. That of `shingi read` is not among them, since it is minutes.
const LISTINGS: [&[&str]; 8] = [
    &["speech", "start", "end", "yen"],
    &["question_speech", "answer_speech"],
    &["bill", "stance", "basis"],
    &["claim", "verdict", "quotation"],
    &["meeting_id", "snippet"],
    &["AMOUNT", "YEN", "AGREEMENT"],
    &["BILL", "STANCE", "BASIS"],
    &["SPEAKER", "SUMMARY"],
];
/// The sheets of a report, in each language.
const SHEETS: [[&str; 3]; 2] = [["金額", "予算項目", "質問と答弁"], ["Amounts", "Budget rows", "Questions"]];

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
        // A pipe can be read only once.
        Self::of(std::fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?)
    }

    fn of(mut file: impl Read + Seek) -> Option<Self> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        file.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).ok()?;
        let (signature, offset, id) = SQLITE;
        if head.starts_with(signature) {
            return head.get(offset..)?.starts_with(id).then_some(Self::Archive);
        }
        let is_report = if head.starts_with(b"PK") { is_report_workbook(file)? } else { is_report_text(&head) };
        is_report.then_some(Self::Report)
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

fn is_report_text(head: &[u8]) -> bool {
    // The marks are ASCII, which survives saving again in Shift_JIS. PowerShell's `>` saves in UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(head);
    let first = text.trim_start().lines().next().unwrap_or_default();
    match text.trim_start().chars().next() {
        // A report with no amounts, as CSV.
        None => head == "\u{feff}".as_bytes(),
        Some('<') => text.contains(" | shingi</title>"),
        Some('{') => {
            let has = |key: &str| text.contains(&format!("\"{key}\":"));
            has("format_version") && has("notices") || LISTINGS.iter().any(|keys| keys.iter().all(|key| has(key)))
        }
        _ => {
            let cells: Vec<&str> = first.split([',', '\t', ';', ' ']).map(|cell| cell.trim_matches('"')).collect();
            LISTINGS.iter().any(|names| names.iter().all(|name| cells.contains(name)))
        }
    }
}

fn is_report_workbook(file: impl Read + Seek) -> Option<bool> {
    let mut list = Vec::new();
    zip::ZipArchive::new(file).ok()?.by_name("xl/workbook.xml").ok()?.take(1 << 16).read_to_end(&mut list).ok()?;
    let has = |sheet: &&str| memmem::find(&list, format!("name=\"{sheet}\"").as_bytes()).is_some();
    Some(SHEETS.iter().any(|sheets| sheets.iter().all(has)))
}

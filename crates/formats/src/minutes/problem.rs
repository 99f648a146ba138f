//! Why a file is refused as minutes.

/// Why a file cannot be read as minutes.
#[derive(Debug, thiserror::Error)]
pub enum MinutesProblem {
    /// It is text, but not of a meeting.
    #[error("not minutes: it has no speaker labels and no Japanese text")]
    Unrecognised,
    /// It is not text.
    #[error("not minutes: it is {0}")]
    Binary(&'static str),
    /// It is a zip archive or an Office file that does not open.
    #[error(
        "it is not a .docx or a workbook that can be opened ({0}): it may be cut short or locked with a password; unpack a zip archive, and save a .doc as .docx or text"
    )]
    Office(String),
    /// It is a budget or its like.
    #[error("not minutes: it looks like a budget or another table of figures (give a budget with --budget)")]
    Budget,
    /// It lists the questions that members mean to ask.
    #[error("not minutes: it is a notice of questions (質問通告書), which records no speech")]
    QuestionNotice,
    /// It lists meetings without what was said.
    #[error("it is a list of meetings without the text of speeches (ask the API for `meeting`, not `meeting_list`)")]
    ListWithoutText,
    /// It is a Diet API reply to a search that found nothing.
    #[error("it is a Diet API reply with no hits")]
    NoHits,
    /// It is a Diet API error.
    #[error("it is an error reply from the Diet API: {0}")]
    DietError(String),
    /// It has the form of minutes, with nobody speaking.
    #[error("it holds no speeches")]
    NoSpeeches,
    /// It is a web page that fetches its text when shown.
    #[error(
        "the page holds no minutes, only links, or frames or scripts that load them; save the frame with the text, or copy the text to a file"
    )]
    EmptyPage,
    /// It is JSON of another kind.
    #[error("not minutes: it is JSON with no known layout and no `text` field")]
    UnknownJson,
    /// It is XML of another kind.
    #[error("not minutes: it is XML, but not a reply of the Diet API")]
    UnknownXml,
    /// It is the marker that `fetch` keeps in a folder until all is downloaded.
    #[error("the download into this folder is unfinished; run the same `shingi fetch` command again")]
    UnfinishedDownload,
    /// It is a table of another kind.
    #[error(
        "it is a table without a speaker and a text column (`speaker` and `text`, or 発言者 and 発言内容); its first row is: {0}"
    )]
    UnknownTable(String),
    /// One record, counted from 1, lacks what the others have.
    #[error("record {0} has no text field")]
    RecordWithoutText(usize),
    /// The row on this line is longer than the header.
    #[error("line {0} has more cells than the header; put text that holds the separator in quotes")]
    RaggedRow(u64),
    /// A quoted cell that opens on this line runs to the end of the file.
    #[error("the quote that opens in the row on line {0} is never closed")]
    OpenQuote(u64),
    /// It is JSON below this many lines of something else.
    #[error("it is JSON below {0} line(s) of other text; remove them")]
    JsonBelowText(usize),
    /// It is broken JSON.
    #[error("broken JSON{}: {}", if .0.is_eof() { ", which is cut short" } else { "" }, .0)]
    Json(#[from] serde_json::Error),
    /// It is broken XML.
    #[error("broken XML, which may be cut short: {0}")]
    Xml(#[from] quick_xml::DeError),
    /// It is a broken table.
    #[error("broken CSV: {0}")]
    Csv(#[from] csv::Error),
}

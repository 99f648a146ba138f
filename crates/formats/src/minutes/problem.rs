//! Why a file is refused as minutes.

use shingi_core::Message;

/// A kind of file that holds no text to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OtherFile {
    /// A page saved as one file.
    #[error("a web archive (MHTML); save the page as HTML only")]
    WebArchive,
    /// A compressed file.
    #[error("a gzip archive; unpack it first")]
    Gzip,
    /// A picture.
    #[error("an image; run it through OCR first")]
    Image,
    /// RTF.
    #[error("rich text; save it as plain text")]
    RichText,
    /// Anything else.
    #[error(
        "binary data, not text in UTF-8, Shift_JIS, or UTF-16 with a byte-order mark; or broken characters hide its encoding"
    )]
    Unknown,
}

/// Why a file cannot be read as minutes.
#[derive(Debug, thiserror::Error)]
pub enum MinutesProblem {
    /// It is text, but not of a meeting.
    #[error("not minutes: it has no speaker labels and no Japanese text")]
    Unrecognised,
    /// It is not text.
    #[error("not minutes: it is {0}")]
    Binary(OtherFile),
    /// It is a zip archive or an Office file that does not open.
    #[error(
        "it is not a .docx or a workbook that can be opened ({0}): it may be cut short or locked with a password; unpack a zip archive, and save a .doc or .odt as .docx or text"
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
    /// It is a record of the Diet in which nobody speaks.
    #[error("it is a Diet record without speeches, such as 目次, 索引 or 附録, so it is not read")]
    Speechless,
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

impl Message for MinutesProblem {
    fn english(&self) -> String {
        match self {
            Self::Budget => "not minutes: it looks like a budget or another table of figures".to_owned(),
            Self::UnfinishedDownload => "it marks a download that is unfinished; download the rest first".to_owned(),
            _ => self.to_string(),
        }
    }

    fn japanese(&self) -> String {
        const SAVE_AGAIN: &str = "保存し直すか、ダウンロードし直してください。";
        const FORMATS: &str = "テキスト、HTML、PDF、Word、CSVの会議録を選んでください。";
        match self {
            Self::Unrecognised => format!("発言者の表示も日本語の文章もないため、会議録として読めません。{FORMATS}"),
            Self::Binary(OtherFile::WebArchive) => {
                "MHTML形式のページは読めません。ファイルの種類を「HTMLのみ」にして保存し直してください。".into()
            }
            Self::Binary(OtherFile::Gzip) => "圧縮されたファイルです。先に展開してください。".into(),
            Self::Binary(OtherFile::Image) => "画像からは文字を取り出せません。先にOCRをかけてください。".into(),
            Self::Binary(OtherFile::RichText) => {
                "リッチテキスト形式は読めません。Wordで .docx かテキストとして保存し直してください。".into()
            }
            Self::Binary(OtherFile::Unknown) => format!("文字のファイルではないか、文字が壊れているため、読めません。{FORMATS}"),
            Self::Office(_) => "WordやExcelのファイルとして開けません。途中で切れているか、パスワードがかかっているか、古い .doc 形式のようです。パスワードを外し、.docx か .xlsx として保存し直してください。zipは展開してください。".into(),
            Self::Budget => "会議録ではなく、予算書などの数表のようです。予算書なら、予算書として指定してください。".into(),
            Self::QuestionNotice => "質問通告書には発言が載っていません。会議録を選んでください。".into(),
            Self::ListWithoutText => {
                "会議の一覧だけで、発言の本文が入っていません。本文のある会議録をダウンロードしてください。".into()
            }
            Self::NoHits => "国会会議録の検索結果が0件のファイルです。条件を変えて検索し直してください。".into(),
            Self::DietError(message) => {
                format!("国会会議録検索システムが返したエラー（{message}）が入っています。ダウンロードし直してください。")
            }
            Self::NoSpeeches => "発言が一つも入っていません。本文のある会議録を選んでください。".into(),
            Self::Speechless => "目次・索引・附録など、発言のない国会の記録のため、読みません。".into(),
            Self::EmptyPage => "このページには本文がありません。本文のあるフレームを保存するか、本文をテキストファイルに貼り付けてください。".into(),
            Self::UnknownJson => format!("発言の本文（text）がないJSONのため、会議録として読めません。{FORMATS}"),
            Self::UnknownXml => format!("国会会議録検索システム以外のXMLは読めません。{FORMATS}"),
            Self::UnfinishedDownload => "ダウンロードが途中であることを示すファイルです。先に残りをダウンロードしてください。".into(),
            Self::UnknownTable(row) => format!(
                "表に発言者と本文の列が見つかりません（1行目は「{row}」）。見出しを「発言者」と「発言内容」にしてください。"
            ),
            Self::RecordWithoutText(number) => format!("{number}件目のデータに発言の本文がありません。本文を入れるか、その1件を除いてください。"),
            Self::RaggedRow(line) => {
                format!("{line}行目の列が見出しより多くなっています。カンマを含む本文は \" で囲んでください。")
            }
            Self::OpenQuote(line) => format!("{line}行目で始まる引用符（\"）が閉じていません。閉じてから保存し直してください。"),
            Self::JsonBelowText(lines) => format!("JSONの前に別の文字が{lines}行あります。その行を消してください。"),
            Self::Json(cause) if cause.is_eof() => format!("JSONが途中で切れています。{SAVE_AGAIN}"),
            Self::Json(cause) => format!("JSONの{}行目が壊れています。{SAVE_AGAIN}", cause.line()),
            Self::Xml(_) => format!("XMLが途中で切れているか、壊れています。{SAVE_AGAIN}"),
            Self::Csv(_) => "CSVが壊れています。Excelなどで開き、保存し直してください。".into(),
        }
    }

    fn is_warning(&self) -> bool {
        true
    }
}

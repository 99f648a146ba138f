//! Why a PDF is refused, and what is said of one that is read.

use std::fmt;

use shingi_core::Message;

use super::{MAX_GLYPHS, MAX_PAGE_GLYPHS, MAX_PAGES, MAX_STREAM_BYTES};

/// Why a PDF cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum PdfProblem {
    /// Its structure is broken.
    #[error("the PDF is damaged or cut short; download it again")]
    Damaged,
    /// It needs a password.
    #[error("the PDF is locked with a password")]
    Locked,
    /// Its pages are pictures.
    #[error("the PDF has no text layer, as happens when it is scanned; run it through OCR first")]
    Scanned,
    /// Its fonts do not say which characters they draw.
    #[error("the PDF's fonts do not say which characters they draw; run it through OCR first")]
    Unmapped,
    /// It has more than [`MAX_PAGES`].
    #[error("the PDF is past the limit of {MAX_PAGES} pages")]
    TooManyPages,
    /// It inflates past [`MAX_STREAM_BYTES`].
    #[error("a part of the PDF decompresses past the limit of {} MiB", MAX_STREAM_BYTES >> 20)]
    TooLarge,
    /// It has more than [`MAX_GLYPHS`], or one page has more than [`MAX_PAGE_GLYPHS`].
    #[error("{} is past the limit of {} characters", place(*page), most_glyphs(*page))]
    TooMuchText {
        /// The page, unless it is the file as a whole.
        page: Option<usize>,
    },
    /// Drawing it would take too long, or too much memory.
    #[error("{} is past the limit on text and drawing ({})", place(*page), super::limits::of_drawing(page.is_some()))]
    TooMuchDrawing {
        /// The page, unless it is the file as a whole.
        page: Option<usize>,
    },
}

fn place(page: Option<usize>) -> String {
    page.map_or("the PDF".into(), |page| format!("page {page} of the PDF"))
}

fn most_glyphs(page: Option<usize>) -> usize {
    if page.is_some() { MAX_PAGE_GLYPHS } else { MAX_GLYPHS }
}

impl Message for PdfProblem {
    fn japanese(&self) -> String {
        match self {
            Self::Damaged => "PDFが壊れているか、途中で切れています。ダウンロードし直してください。".into(),
            Self::Locked => "PDFにパスワードがかかっています。パスワードなしで保存し直してください。".into(),
            Self::Scanned => {
                "紙をスキャンしたPDFなどで、文字の情報がありません。先にOCR（文字認識）をかけてください。".into()
            }
            Self::Unmapped => {
                "PDFのフォントに文字コードの情報がなく、文字を取り出せません。先にOCR（文字認識）をかけてください。"
                    .into()
            }
            Self::TooManyPages => format!("PDFが上限の{MAX_PAGES}ページを超えています。ファイルを分けてください。"),
            Self::TooLarge => format!(
                "PDFの一部が、展開すると上限の{}MiBを超えます。元の文書からPDFを作り直してください。",
                MAX_STREAM_BYTES >> 20
            ),
            Self::TooMuchText { page: None } => {
                format!("PDFの文字数が上限の{}万字を超えています。ファイルを分けてください。", MAX_GLYPHS / 10_000)
            }
            Self::TooMuchText { page: Some(page) } => format!(
                "PDFの{page}ページ目の文字数が、上限の{}万字を超えています。そのページを除いて保存し直してください。",
                MAX_PAGE_GLYPHS / 10_000
            ),
            Self::TooMuchDrawing { page: None } => {
                "PDFの文字や図形の量が上限を超えています。ファイルを分けてください。".into()
            }
            Self::TooMuchDrawing { page: Some(page) } => {
                format!(
                    "PDFの{page}ページ目の文字や図形の量が上限を超えています。そのページを除いて保存し直してください。"
                )
            }
        }
    }

    fn is_warning(&self) -> bool {
        true
    }
}

/// What a user should know of a PDF that was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PdfNotice {
    /// Some pages are pictures.
    UnreadPages {
        /// How many.
        count: usize,
        /// How many pages there are in all.
        of: usize,
        /// The number of the first.
        first: usize,
    },
    /// Some pages may have been misread.
    DoubtfulPages {
        /// Why.
        doubt: Doubt,
        /// How many.
        count: usize,
        /// The number of the first.
        first: usize,
    },
}

/// Why a page may have been misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Doubt {
    /// Sentences stand side by side, but not in plain columns.
    Order,
    /// Characters are drawn over each other.
    Overprint,
    /// Sentences or amounts run in another direction than the text, and were left out.
    Crosswise,
    /// The font does not say which characters some glyphs are.
    Unnamed,
}

impl Doubt {
    fn english(self) -> &'static str {
        match self {
            Self::Order => "passages stand side by side and may have been read in the wrong order",
            Self::Overprint => "characters are printed over each other and may have been mixed up",
            Self::Crosswise => "text that runs in another direction than the rest was left out",
            Self::Unnamed => "the font does not name some characters, which are shown as \u{fffd}",
        }
    }

    fn japanese(self) -> &'static str {
        match self {
            Self::Order => "文章が並んで組まれており、読む順序を誤っているおそれがあります",
            Self::Overprint => "文字が重なって印刷されており、混ざって読み取られたおそれがあります",
            Self::Crosswise => "本文と向きの異なる文章があり、その部分は読み取っていません",
            Self::Unnamed => "文字コードの分からない文字があり、「\u{fffd}」で示しています",
        }
    }
}

impl fmt::Display for PdfNotice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnreadPages { count, of, first } => {
                write!(out, "{count} of {of} pages have no text layer and were not read; the first is page {first}")
            }
            Self::DoubtfulPages { doubt, count, first } => write!(
                out,
                "on {count} page(s), first on page {first}, {}; check speakers and amounts there against the PDF",
                doubt.english()
            ),
        }
    }
}

impl Message for PdfNotice {
    fn japanese(&self) -> String {
        match self {
            Self::UnreadPages { count, of, first } => format!(
                "全{of}ページのうち{count}ページ（最初は{first}ページ目）は画像だけで、読み取っていません。\
                 必要なら、先にOCR（文字認識）をかけてください。"
            ),
            Self::DoubtfulPages { doubt, count, first } => format!(
                "{first}ページ目{}に、{}。発言者と金額を元のPDFで確かめてください。",
                if *count > 1 { format!("など{count}ページ") } else { String::new() },
                doubt.japanese()
            ),
        }
    }

    fn is_warning(&self) -> bool {
        true
    }
}

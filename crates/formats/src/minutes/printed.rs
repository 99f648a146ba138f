//! The lines of a PDF, without running heads and page numbers.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shingi_core::Notice;

use super::{Label, notes};
use crate::pdf::{self, Line, MARGIN, PdfProblem};

/// A running head keeps its distance from the edge to within this many points.
const DRIFT: f32 = 8.0;
/// A line is a running head if it stands on this many pages, or on both of two.
const FEWEST_REPEATS: usize = 3;
/// What a page that is set vertically is numbered with.
const KANJI_DIGITS: &str = "〇一二三四五六七八九十";

/// The text of a PDF.
#[derive(Default)]
pub(super) struct Text {
    pub lines: Vec<String>,
    /// Each running head, once.
    pub heads: Vec<String>,
}

pub(super) fn text(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Text, PdfProblem> {
    let pages = pdf::pages(bytes)?;
    notices.extend(pdf::unread_pages_notice(&pages).map(Notice::general));
    let pages: Vec<Vec<(Option<Head>, String)>> = pages
        .par_iter()
        .map(|page| page.lines().into_iter().map(|line| (Head::of(&line, page), line.text)).collect())
        .collect();
    Ok(without_heads(pages))
}

/// A line in a margin, as it would recur on other pages.
struct Head {
    /// Its text without digits.
    pattern: String,
    /// How far it is from the nearer edge, since facing pages that are set vertically mirror each other.
    inset: f32,
}

impl Head {
    fn of(line: &Line, page: &pdf::Page) -> Option<Self> {
        let in_margin = line.area.bottom < page.height * MARGIN || line.area.top > page.height * (1.0 - MARGIN);
        let may_be_head = in_margin && !notes::ends_sentence(&line.text) && Label::opening(&line.text).is_none();
        let is_kept = |&c: &char| !c.is_numeric() && !c.is_whitespace() && !KANJI_DIGITS.contains(c);
        let inset = line.area.top.min(page.height - line.area.bottom);
        may_be_head.then(|| Self { pattern: line.text.chars().filter(is_kept).collect(), inset })
    }

    fn is_page_number(&self) -> bool {
        self.pattern.chars().all(|c| "-－―—‐−/／()（）頁ページ".contains(c))
    }
}

fn without_heads(pages: Vec<Vec<(Option<Head>, String)>>) -> Text {
    let mut insets: FxHashMap<String, Vec<f32>> = FxHashMap::default();
    for head in pages.iter().flatten().filter_map(|(head, _)| head.as_ref()) {
        insets.entry(head.pattern.clone()).or_default().push(head.inset);
    }
    let repeats = pages.len().clamp(2, FEWEST_REPEATS);
    let recurs = |head: &Head| {
        insets[&head.pattern].iter().filter(|&inset| (inset - head.inset).abs() < DRIFT).nth(repeats - 1).is_some()
    };
    let (mut text, mut seen) = (Text::default(), FxHashSet::default());
    for (head, line) in pages.into_iter().flatten() {
        match head.filter(|head| head.is_page_number() || recurs(head)) {
            Some(head) => text.heads.extend(seen.insert(head.pattern).then_some(line)),
            None => text.lines.push(line),
        }
    }
    text
}

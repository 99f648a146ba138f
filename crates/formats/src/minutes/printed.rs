//! The lines of a PDF, without running heads and page numbers.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Label, notes};
use crate::pdf::{self, Line, PdfProblem};

/// The share of a page's height, at top and bottom, in which running heads are looked for.
const MARGIN: f32 = 0.12;

/// The text of a PDF.
#[derive(Default)]
pub(super) struct Text {
    pub lines: Vec<String>,
    /// Each running head, once.
    pub heads: Vec<String>,
}

pub(super) fn text(bytes: &[u8], notices: &mut Vec<String>) -> Result<Text, PdfProblem> {
    let pages = pdf::pages(bytes)?;
    notices.extend(pdf::unread_pages_notice(&pages));
    let pages: Vec<Vec<(Option<Head>, String)>> = pages
        .par_iter()
        .map(|page| page.lines().into_iter().map(|line| (Head::of(&line, page), line.text)).collect())
        .collect();
    Ok(without_heads(pages))
}

/// A line in a margin, as it would recur on other pages.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Head {
    /// Its text without digits.
    pattern: String,
    top: i32,
}

impl Head {
    fn of(line: &Line, page: &pdf::Page) -> Option<Self> {
        let in_margin = line.area.bottom < page.height * MARGIN || line.area.top > page.height * (1.0 - MARGIN);
        let may_be_head = in_margin && !notes::ends_sentence(&line.text) && Label::opening(&line.text).is_none();
        let pattern = || line.text.chars().filter(|&c| !c.is_numeric() && !c.is_whitespace()).collect();
        may_be_head.then(|| Self { pattern: pattern(), top: (line.area.top / 8.0) as i32 })
    }

    fn is_page_number(&self) -> bool {
        self.pattern.chars().all(|c| "-－―—‐−/／()（）頁ページ".contains(c))
    }
}

fn without_heads(pages: Vec<Vec<(Option<Head>, String)>>) -> Text {
    let mut counts: FxHashMap<Head, usize> = FxHashMap::default();
    for head in pages.iter().flatten().filter_map(|(head, _)| head.clone()) {
        *counts.entry(head).or_default() += 1;
    }
    let repeats = pages.len().clamp(2, 3);
    let (mut text, mut seen) = (Text::default(), FxHashSet::default());
    for (head, line) in pages.into_iter().flatten() {
        match head.filter(|head| head.is_page_number() || counts[head] >= repeats) {
            Some(head) => text.heads.extend(seen.insert(head.pattern).then_some(line)),
            None => text.lines.push(line),
        }
    }
    text
}

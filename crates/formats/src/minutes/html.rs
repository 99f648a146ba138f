//! The text of a web page, without its furniture.

use std::cell::RefCell;
use std::ops::Range;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::{LocalName, tendril::StrTendril};
use rustc_hash::FxHashMap;

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::memo::Memo;
use super::{Label, label, notes};

const BLOCKS: &Phrases = phrases!(
    "br p div li tr td th dt dd pre hr h1 h2 h3 h4 h5 h6 title table ul ol dl section article blockquote header"
    "footer nav aside main form center caption textarea body"
);
const FURNITURE: &Phrases = phrases!("nav aside footer button select label rt rp template");
/// Parts of the classes and ids that vendors give to furniture.
const FURNITURE_CLASSES: &Phrases = phrases!(
    "sidebar side-bar side_bar sidemenu menu navi footer breadcrumb pankuzu copyright toolbar top-of-page pagetop"
    "page-top __number voiceanchor speaker-list speakerlist voicelist"
);

/// A page's text, a line for each block.
#[derive(Debug, Default)]
pub(super) struct Page {
    pub body: String,
    /// Its title and headings, which say what meeting it is.
    pub headings: String,
}

/// An element whose text may not belong to the body.
struct Aside {
    name: LocalName,
    /// How many elements of that name were open around it.
    depth: usize,
    bytes: Range<usize>,
    is_heading: bool,
}

/// What is known of the elements of one name.
struct Element {
    is_block: bool,
    is_code: bool,
    is_preformatted: bool,
    is_heading: bool,
    is_furniture: bool,
    /// Whether it has no end tag.
    is_unclosed: bool,
    /// How many are open.
    depth: usize,
}

impl Element {
    fn new(name: &str) -> Self {
        Self {
            is_block: BLOCKS.has(name),
            is_code: phrases!("script style noscript noframes iframe").has(name),
            is_preformatted: phrases!("pre textarea").has(name),
            is_heading: phrases!("title header h1 h2 h3 h4 h5 h6").has(name),
            is_furniture: FURNITURE.has(name),
            is_unclosed: phrases!("br hr img input meta link").has(name),
            depth: 0,
        }
    }
}

#[derive(Default)]
struct Collector {
    text: String,
    elements: FxHashMap<LocalName, Element>,
    open: Vec<Aside>,
    closed: Vec<Aside>,
    in_code: bool,
    in_pre: bool,
    /// Whether the source broke its line since the last text.
    source_broke: bool,
}

/// Whether `start`, the first part of a text, is HTML.
pub(super) fn is_html(start: &str) -> bool {
    let lower = start.to_ascii_lowercase();
    let has_tags = phrases!("<!doctype <html <body <div <p> <br <pre <table <frame").is_in(&lower);
    has_tags && (start.starts_with('<') || lower.matches("<br").count() > 2 && !start.contains(','))
}

/// Reads `html` as a stream of tags, so no depth of nesting costs more than its length.
pub(super) fn page(html: &str) -> Page {
    let input = BufferQueue::default();
    input.push_back(StrTendril::from(html));
    let tokenizer = Tokenizer::new(Sink::default(), Default::default());
    let _ = tokenizer.feed(&input);
    tokenizer.end();
    tokenizer.sink.0.take().finish()
}

#[derive(Default)]
struct Sink(RefCell<Collector>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let mut collector = self.0.borrow_mut();
        match token {
            Token::CharacterTokens(text) if !collector.in_code => collector.push(&text),
            Token::TagToken(tag) => {
                collector.tag(&tag);
                if collector.in_code {
                    return TokenSinkResult::RawData(RawKind::Rawtext);
                }
            }
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

impl Collector {
    fn push(&mut self, text: &str) {
        if self.in_pre {
            return self.text.push_str(text);
        }
        for (index, piece) in text.split('\n').enumerate() {
            self.source_broke |= index > 0;
            let piece = if self.source_broke { piece.trim_ascii_start() } else { piece };
            if !piece.is_empty() && std::mem::take(&mut self.source_broke) {
                self.text.truncate(self.trimmed_length());
                // A style sheet may make the source's line breaks show.
                if notes::ends_sentence(&self.text) || piece.starts_with(['　', '〔']) || label::is_marked(piece) {
                    self.text.push('\n');
                }
            }
            self.text.push_str(piece);
        }
    }

    /// The length of the text without its last spaces, unless a range already reaches past them.
    fn trimmed_length(&self) -> usize {
        let spaces = self.text.len() - self.text.trim_end_matches([' ', '\t']).len();
        let edges =
            self.open.last().map(|aside| aside.bytes.start).max(self.closed.last().map(|aside| aside.bytes.end));
        (self.text.len() - spaces).max(edges.unwrap_or(0))
    }

    fn tag(&mut self, tag: &Tag) {
        let (name, opens) = (&*tag.name, tag.kind == TagKind::StartTag);
        let element = self.elements.entry(tag.name.clone()).or_insert_with(|| Element::new(name));
        self.in_code = opens && !tag.self_closing && element.is_code;
        if element.is_preformatted {
            self.in_pre = opens;
        }
        if element.is_block {
            self.text.push_str(if name == "hr" { "\n───\n" } else { "\n" });
        }
        if element.is_unclosed {
            return;
        }
        let Element { depth, is_heading, is_furniture, .. } = element;
        if opens {
            if *is_heading || *is_furniture || is_classed_as_furniture(tag) {
                let bytes = self.text.len()..self.text.len();
                self.open.push(Aside { name: tag.name.clone(), depth: *depth, bytes, is_heading: *is_heading });
            }
            *depth += 1;
        } else {
            *depth = depth.saturating_sub(1);
            // Elements left open inside it end with it.
            let recent =
                self.open.iter().rev().take(8).position(|aside| aside.name == tag.name && aside.depth == *depth);
            if let Some(aside) = recent.and_then(|back| self.open.drain(self.open.len() - 1 - back..).next()) {
                self.closed.push(Aside { bytes: aside.bytes.start..self.text.len(), ..aside });
            }
        }
    }

    fn finish(mut self) -> Page {
        let stops: Vec<usize> = memchr::memmem::find_iter(self.text.as_bytes(), "。").collect();
        let stops_before = |at: usize| stops.partition_point(|&stop| stop < at);
        let mut page = Page::default();
        let mut from = 0;
        self.closed.sort_by_key(|aside| (aside.bytes.start, std::cmp::Reverse(aside.bytes.end)));
        for Aside { bytes, is_heading, .. } in self.closed {
            let inside = &self.text[bytes.clone()];
            // A class such as `with-sidebar` may sit on the element that holds everything.
            if (stops_before(bytes.end) - stops_before(bytes.start)) * 2 > stops.len() {
                continue;
            }
            if is_heading && inside.len() < 2000 {
                if Label::opening(inside.trim()).is_some() || Label::bare(inside.trim()).is_some() {
                    continue;
                }
                page.headings.extend([inside, "\n"]);
            }
            if bytes.start >= from {
                page.body.extend([&self.text[from..bytes.start], if inside.contains('\n') { "\n" } else { "" }]);
                from = bytes.end;
            }
        }
        page.body.push_str(&self.text[from..]);
        page
    }
}

fn is_classed_as_furniture(tag: &Tag) -> bool {
    thread_local!(static CLASSES: Memo<bool> = Memo::new());
    let is_furniture = |value: &str| FURNITURE_CLASSES.is_in(&value.to_ascii_lowercase());
    let mut classes = tag.attrs.iter().filter(|attribute| matches!(&*attribute.name.local, "class" | "id"));
    classes.any(|class| CLASSES.with(|known| known.get(&class.value, is_furniture)))
}

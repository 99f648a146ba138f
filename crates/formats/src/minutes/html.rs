//! The text of a web page, without its furniture.

use std::cell::RefCell;
use std::ops::Range;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::{LocalName, tendril::StrTendril};
use rustc_hash::FxHashMap;

use shingi_core::phrases;
use shingi_core::text::{self, Phrases, Script};

use super::cells::{self, CELL, ROW};
use super::memo::Memo;
use super::{SpeakerLabel, label, notes};
use crate::decoding;

const BLOCKS: &Phrases = phrases!(
    "br p div li tr td th dt dd pre hr h1 h2 h3 h4 h5 h6 title table ul ol dl section article blockquote header"
    "footer nav aside main form center caption textarea body details summary figcaption address legend"
);
const FURNITURE: &Phrases = phrases!("nav aside footer button select label template");
/// Parts of the classes and ids that vendors give to furniture.
const FURNITURE_CLASSES: &Phrases = phrases!(
    "sidebar side-bar side_bar sidemenu menu navi footer breadcrumb pankuzu copyright toolbar top-of-page pagetop"
    "page-top __number voiceanchor speaker-list speakerlist voicelist"
);

const BREAKS: [char; 3] = ['\n', ROW, CELL];
/// A heading has no more bytes.
const LONGEST_HEADING: usize = 2000;
/// The printers' mark for a kanji that they lack.
const MISSING_KANJI: char = '〓';

/// A page's text, a line for each block.
#[derive(Debug, Default)]
pub(crate) struct Page {
    pub body: String,
    /// Its title and headings, which say what meeting it is.
    pub headings: String,
}

impl Page {
    /// With the letters whole that the markup wrote as references, or parted with a tag.
    pub(super) fn composed(self) -> Self {
        let [body, headings] = [self.body, self.headings].map(|text| decoding::composed(text.into()).into_owned());
        Self { body, headings }
    }
}

/// Why an element's text may not belong to the body.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Heading,
    Furniture,
    /// It is not shown, at least until the reader clicks.
    Hidden,
    Struck,
    /// It is a link within the page, or one that runs a script.
    Link,
    /// It is raised, as the number of a footnote is.
    Raised,
}

/// An element whose text may not belong to the body.
struct Aside {
    name: LocalName,
    /// How many elements of that name were open around it.
    depth: usize,
    bytes: Range<usize>,
    reason: Reason,
}

/// What is known of the elements of one name.
struct Element {
    is_block: bool,
    is_code: bool,
    is_preformatted: bool,
    reason: Option<Reason>,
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
            reason: match name {
                "title" | "header" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Some(Reason::Heading),
                "del" | "s" | "strike" => Some(Reason::Struck),
                "sup" => Some(Reason::Raised),
                _ => FURNITURE.has(name).then_some(Reason::Furniture),
            },
            is_unclosed: phrases!("br hr img input meta link wbr rt rp rb rtc").has(name),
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
    /// Whether the text is furigana, whose end tags are often left out.
    in_reading: bool,
    /// Whether an image that names no character came since the last text.
    after_image: bool,
    /// Whether the source broke its line since the last text.
    source_broke: bool,
    /// Whether the page has a script or a control, which could show what is hidden.
    is_interactive: bool,
}

/// Whether `start`, the first part of a text, is HTML.
pub(crate) fn is_html(start: &str) -> bool {
    let lower = start.to_ascii_lowercase();
    let has_tags = phrases!("<!doctype <html <body <div <p> <br <pre <table <frame").is_in(&lower);
    has_tags && (start.starts_with('<') || lower.matches("<br").count() > 2 && !start.contains(','))
}

/// Reads `html` as a stream of tags, so no depth of nesting costs more than its length.
pub(crate) fn page(html: &str) -> Page {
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
            Token::CharacterTokens(text) if !collector.in_code && !collector.in_reading => collector.push(&text),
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
        // Inside a name, an image stands for a kanji that fonts lack.
        let is_kanji = |c| Script::of(c) == Script::Kanji;
        if std::mem::take(&mut self.after_image)
            && self.text.ends_with(|c| is_kanji(c) || c == '（')
            && text.starts_with(|c| is_kanji(c) || c == '）')
        {
            self.text.push(MISSING_KANJI);
        }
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
        self.is_interactive |= matches!(name, "script" | "button" | "input")
            || attribute(tag, "onclick").is_some()
            || attribute(tag, "href").is_some_and(is_local);
        self.in_code = opens && !tag.self_closing && element.is_code;
        if element.is_preformatted {
            self.in_pre = opens;
        }
        if element.is_block {
            self.text.push_str(if name == "hr" { "\n───\n" } else { "\n" });
        }
        match name {
            "tr" | "table" => self.text.push(ROW),
            "td" | "th" if opens => self.text.push(CELL),
            "rt" | "rp" | "rtc" => self.in_reading = opens,
            _ => self.in_reading &= !element.is_block && !matches!(name, "ruby" | "rb"),
        }
        if element.is_unclosed {
            if name == "img" && !self.in_reading {
                self.image(tag);
            }
            return;
        }
        let Element { depth, reason, .. } = element;
        if opens {
            if let Some(reason) = reason.or_else(|| reason_in_attributes(tag)) {
                let bytes = self.text.len()..self.text.len();
                self.open.push(Aside { name: tag.name.clone(), depth: *depth, bytes, reason });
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

    fn image(&mut self, tag: &Tag) {
        let is_gaiji =
            || ["src", "class"].iter().any(|name| attribute(tag, name).is_some_and(|value| value.contains("gaiji")));
        match ["alt", "title"].iter().find_map(|name| gaiji(attribute(tag, name)?)) {
            Some(character) => self.push(character),
            None if is_gaiji() => self.push(&MISSING_KANJI.to_string()),
            None => self.after_image = true,
        }
    }

    fn finish(mut self) -> Page {
        let stops: Vec<usize> = memchr::memmem::find_iter(self.text.as_bytes(), "。").collect();
        let stops_before = |at: usize| stops.partition_point(|&stop| stop < at);
        let mut page = Page::default();
        let mut from = 0;
        self.closed.sort_by_key(|aside| (aside.bytes.start, std::cmp::Reverse(aside.bytes.end)));
        let stops_in = |bytes: &Range<usize>| stops_before(bytes.end) - stops_before(bytes.start);
        let hidden = self.closed.iter().filter(|aside| aside.reason == Reason::Hidden);
        // Saving a page may strip the scripts that unfold its speeches.
        let unfolds =
            self.is_interactive || hidden.map(|aside| stops_in(&aside.bytes)).sum::<usize>() * 2 > stops.len();
        for Aside { bytes, reason, .. } in self.closed {
            let inside = &self.text[bytes.clone()];
            // A class such as `with-sidebar` may sit on the element that holds everything.
            let holds_most = stops_in(&bytes) * 2 > stops.len();
            let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
            let is_short = inside.len() < LONGEST_HEADING;
            let is_label = || {
                is_short
                    && (SpeakerLabel::opening(inside.trim()).is_some() || SpeakerLabel::bare(inside.trim()).is_some())
            };
            let belongs = match reason {
                Reason::Heading => holds_most || is_label(),
                _ if bytes.start < from => continue,
                Reason::Furniture => holds_most,
                Reason::Hidden => holds_most || is_folded_turn(before, inside, unfolds),
                Reason::Struck => false,
                Reason::Link => {
                    !is_short || !stands_alone(before, after) || notes::holds_sentence(inside) || is_label()
                }
                Reason::Raised => !notes::is_footnote_mark(before, inside),
            };
            if belongs {
                continue;
            }
            if reason == Reason::Heading && is_short {
                page.headings.extend([inside, "\n"]);
            }
            if bytes.start >= from {
                page.body.extend([&self.text[from..bytes.start], if inside.contains('\n') { "\n" } else { "" }]);
                from = bytes.end;
            }
        }
        page.body.push_str(&self.text[from..]);
        Page { body: cells::as_lines(page.body), headings: cells::as_lines(page.headings) }.composed()
    }
}

/// The character that an image stands for, going by its description: `吉`, `外字：吉`, `吉（つちよし）`.
pub(super) fn gaiji(description: &str) -> Option<&str> {
    let described = description.trim().trim_start_matches("外字").trim_start_matches([':', '：', ' ']);
    let character =
        described.trim_start_matches(['「', '[', '（', '(']).split(['（', '(', '」', ']', '）', ')']).next()?;
    let letter = character.trim_end_matches(text::is_variation_selector);
    let is_letter =
        letter.starts_with(|c| Script::of(c) == Script::Kanji || c == MISSING_KANJI) || label::is_marked(letter);
    (is_letter && letter.chars().count() == 1).then_some(character)
}

fn stands_alone(before: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
    (before.ends_with(BREAKS) || notes::ends_sentence(before)) && (after.is_empty() || after.starts_with(BREAKS))
}

/// Whether hidden text is a speech that a click unfolds: a label stands above it with no words, or it has a label
/// on a page that `unfolds`.
fn is_folded_turn(before: &str, inside: &str, unfolds: bool) -> bool {
    let lines = |text| str::split(text, BREAKS).filter(|line: &&str| !line.trim().is_empty());
    let above = || lines(text::tail(before, 200)).next_back().and_then(SpeakerLabel::opening);
    // A page may hold each speech twice, for screens of two sizes.
    let is_copy = || before.trim_end().ends_with(inside.trim());
    let inside = text::head(inside, 2000);
    notes::holds_sentence(inside)
        && !is_copy()
        && (unfolds && lines(inside).any(|line| SpeakerLabel::opening(line).is_some())
            || inside.contains('\n') && above().is_some_and(|(_, words)| words.is_empty()))
}

fn attribute<'a>(tag: &'a Tag, name: &str) -> Option<&'a str> {
    tag.attrs.iter().find(|attribute| &*attribute.name.local == name).map(|attribute| &*attribute.value)
}

fn reason_in_attributes(tag: &Tag) -> Option<Reason> {
    thread_local!(static CLASSES: Memo<bool> = Memo::new());
    let is_furniture = |value: &str| FURNITURE_CLASSES.is_in(&value.to_ascii_lowercase());
    let mut classes = ["class", "id"].into_iter().filter_map(|name| attribute(tag, name));
    let style = attribute(tag, "style").unwrap_or_default().to_ascii_lowercase().replace(char::is_whitespace, "");
    if classes.any(|class| CLASSES.with(|known| known.get(class, is_furniture))) {
        Some(Reason::Furniture)
    } else if style.contains("line-through") {
        Some(Reason::Struck)
    } else if attribute(tag, "hidden").is_some() || phrases!("display:none visibility:hidden").is_in(&style) {
        Some(Reason::Hidden)
    } else {
        attribute(tag, "href").is_some_and(is_local).then_some(Reason::Link)
    }
}

/// Whether a link to `target` stays on the page.
fn is_local(target: &str) -> bool {
    phrases!("# javascript:").starts(target)
}

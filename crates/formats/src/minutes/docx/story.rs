//! The paragraphs, tables and text boxes of one part of a Word file.

use quick_xml::events::{BytesStart, Event};
use shingi_core::{Notice, phrases};

use super::field;
use super::styles::{Hiding, Styles};
use super::xml::{Xml, attribute};
use crate::minutes::cells::{self, CELL, ROW};
use crate::minutes::{MinutesNotice, SpeakerLabel, html, notes, words};

/// The text of a part.
#[derive(Default)]
pub(super) struct Story {
    text: String,
    /// The text of each box, with the edge of the paragraph at which it stands in `text`.
    boxes: Vec<(usize, String)>,
}

impl Story {
    /// All of the text, in no particular order.
    pub(super) fn whole(self) -> String {
        cells::as_lines(self.boxes.into_iter().fold(self.text, |text, (_, boxed)| text + &boxed))
    }

    /// The text with its boxes. Those that float beside a speech as captions were not spoken, and are left out.
    pub(super) fn spoken(self, notices: &mut Vec<Notice>) -> String {
        let Self { text, boxes } = self;
        let has_label = |text: &str| text.split(['\n', ROW, CELL]).any(|line| SpeakerLabel::opening(line).is_some());
        let is_mostly_boxed = boxes.iter().map(|(_, boxed)| boxed.len()).sum::<usize>() > text.len();
        let (mut all, mut from, mut has_begun, mut captions) = (String::new(), 0, false, Vec::new());
        for (at, boxed) in &boxes {
            all.push_str(&text[from..*at]);
            has_begun = has_begun || has_label(&text[from..*at]);
            from = *at;
            if !has_begun || is_mostly_boxed || notes::holds_sentence(boxed) || has_label(boxed) {
                all.push_str(boxed);
            } else if !boxed.trim().is_empty() {
                captions.push(boxed);
            }
        }
        notices.extend(captions.first().map(|first| {
            Notice::general(MinutesNotice::TextBoxes { count: captions.len(), first: words::excerpt(first) })
        }));
        cells::as_lines(all + &text[from..])
    }
}

/// A flow of paragraphs: the part's own, or that of a text box.
#[derive(Default)]
struct Flow {
    story: Story,
    /// Where the paragraph began in the text.
    start: usize,
    /// The boxes anchored amid the paragraph, which wait for its end.
    floating: Vec<String>,
    paragraph_style: Hiding,
    run_style: Hiding,
    run: Hiding,
    is_raised: bool,
    in_paragraph_properties: bool,
    in_row_properties: bool,
    /// Whether the paragraph's mark is deleted or hidden, so that it runs into the next.
    runs_on: bool,
    is_row_deleted: bool,
    /// The instruction of each open field, until its result begins.
    fields: Vec<Option<String>>,
}

pub(super) fn read(mut xml: Xml, styles: &Styles) -> quick_xml::Result<Story> {
    let (mut flow, mut outer) = (Flow::default(), Vec::new());
    let (mut event, mut inner) = (Vec::new(), Vec::new());
    loop {
        event.clear();
        inner.clear();
        match xml.read_event_into(&mut event)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                name @ ("t" | "instrText") => {
                    let run = xml.read_text_into(tag.name(), &mut inner)?;
                    let run = quick_xml::escape::unescape(&run)?;
                    if name == "t" || matches!(flow.fields.last(), Some(Some(_))) {
                        flow.push(&run.replace('\n', ""));
                    }
                }
                "txbxContent" => outer.push(std::mem::take(&mut flow)),
                name if is_passed_over(name) => {
                    let is_removal = matches!(name, "del" | "moveFrom");
                    flow.runs_on |= is_removal && flow.in_paragraph_properties;
                    flow.is_row_deleted |= is_removal && flow.in_row_properties;
                    xml.read_to_end_into(tag.name(), &mut inner)?;
                }
                _ => flow.open(&tag, styles),
            },
            Event::End(tag) if tag.local_name().as_ref() == "txbxContent" => {
                let boxed = std::mem::replace(&mut flow, outer.pop().unwrap_or_default());
                flow.anchor(boxed.story.whole());
            }
            Event::End(tag) => flow.close(tag.local_name().as_ref()),
            Event::Eof => return Ok(flow.story),
            _ => {}
        }
    }
}

/// Removed text, earlier formatting, furigana, tab stops, and the second copy of a text box.
fn is_passed_over(element: &str) -> bool {
    phrases!("del moveFrom rPrChange pPrChange trPrChange rt tabs Fallback").has(element)
}

impl Flow {
    fn is_seen(&self) -> bool {
        !self.is_row_deleted && !self.run.or(self.run_style).or(self.paragraph_style).is_on()
    }

    fn push(&mut self, text: &str) {
        if self.is_seen() && !(self.is_raised && notes::is_footnote_mark(&self.story.text, text)) {
            let instruction = self.fields.last_mut().and_then(Option::as_mut);
            instruction.unwrap_or(&mut self.story.text).push_str(text);
        }
    }

    fn anchor(&mut self, boxed: String) {
        if !self.is_seen() {
            return;
        }
        if self.story.text.len() == self.start {
            self.story.boxes.push((self.start, boxed));
        } else {
            self.floating.push(boxed);
        }
    }

    fn open(&mut self, tag: &BytesStart, styles: &Styles) {
        let style = || attribute(tag, "val").and_then(|id| styles.get(&id).copied()).unwrap_or_default();
        match tag.local_name().as_ref() {
            "p" => self.paragraph_style = Hiding::default(),
            "r" => (self.run, self.run_style, self.is_raised) = Default::default(),
            "vertAlign" => self.is_raised = attribute(tag, "val").as_deref() == Some("superscript"),
            "pPr" => {
                (self.in_paragraph_properties, self.run, self.run_style) = (true, Hiding::default(), Hiding::default())
            }
            "trPr" => self.in_row_properties = true,
            "pStyle" => self.paragraph_style = style(),
            "rStyle" => self.run_style = style(),
            "tab" | "ptab" => self.push("\t"),
            "br" | "cr" => self.push("\n"),
            "noBreakHyphen" => self.push("-"),
            "sym" => {
                let code = attribute(tag, "char").and_then(|hex| u32::from_str_radix(&hex, 16).ok());
                // From F000 on, it is a place in a font of symbols.
                let symbol = code.filter(|&code| code < 0xf000).and_then(char::from_u32);
                self.push(&symbol.filter(|c| !c.is_control()).map(String::from).unwrap_or_default());
            }
            "docPr" => self.push(attribute(tag, "descr").as_deref().and_then(html::gaiji).unwrap_or_default()),
            "tr" => self.story.text.push(ROW),
            "tc" => self.story.text.push(CELL),
            "fldSimple" => self.push(&attribute(tag, "instr").and_then(|text| field::shown(&text)).unwrap_or_default()),
            "fldChar" => match attribute(tag, "fldCharType").as_deref() {
                Some("begin") => self.fields.push(Some(String::new())),
                kind => self.end_instruction(kind == Some("separate")),
            },
            "vanish" if self.in_paragraph_properties => {
                self.run.note(tag);
                self.runs_on |= self.run.is_on();
            }
            _ => self.run.note(tag),
        }
    }

    /// An EQ field shows its instruction, and any other its result.
    fn end_instruction(&mut self, result_follows: bool) {
        let shown = self.fields.pop().flatten().and_then(|instruction| field::shown(&instruction));
        self.push(shown.as_deref().unwrap_or_default());
        if result_follows {
            let is_unseen = shown.is_some() || matches!(self.fields.last(), Some(Some(_)));
            self.fields.push(is_unseen.then(String::new));
        }
    }

    fn close(&mut self, element: &str) {
        match element {
            "pPr" => self.in_paragraph_properties = false,
            "trPr" => self.in_row_properties = false,
            "tr" => {
                self.is_row_deleted = false;
                self.story.text.push(ROW);
            }
            "p" => {
                // The mark is gone, but a label after a finished sentence must still open a line.
                if !std::mem::take(&mut self.runs_on) || notes::ends_sentence(&self.story.text) {
                    self.story.text.push('\n');
                }
                self.start = self.story.text.len();
                self.story.boxes.extend(self.floating.drain(..).map(|boxed| (self.start, boxed)));
            }
            _ => {}
        }
    }
}

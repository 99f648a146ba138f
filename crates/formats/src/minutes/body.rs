//! From the lines of one turn to the words spoken in it.

use super::notes::{self, Kind};

/// The lines of `text` that hold anything, whatever ends them.
pub(super) fn lines(text: &str) -> Vec<&str> {
    let mut start = 0;
    let line = |end: usize| text[std::mem::replace(&mut start, end + 1)..end].trim_end();
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes())
        .chain([text.len()])
        .map(line)
        .filter(|line| !line.is_empty())
        .collect()
}

/// How a document breaks its lines.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wrapping {
    /// The bytes from which a line counts as full, if lines are cut at a fixed width.
    full: Option<usize>,
}

impl Wrapping {
    /// Lines are hard-wrapped when most of the longest ones stop in the middle of a sentence.
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let prose = lines.map(str::trim_start).filter(|line| line.len() >= 30 && notes::kind(line) == Kind::Words);
        let mut lengths: Vec<(usize, bool)> = prose.map(|line| (line.len(), notes::ends_sentence(line))).collect();
        lengths.sort_unstable();
        let full = lengths.get(lengths.len() * 9 / 10).map_or(0, |&(width, _)| width * 3 / 4);
        let long = &lengths[lengths.partition_point(|&(length, _)| length < full)..];
        let cut = long.iter().filter(|&&(_, ends)| !ends).count();
        Self { full: (cut * 2 > long.len() && full < 400).then_some(full) }
    }

    /// Whether `next` goes on where `line` was cut. `lead` is the bytes of a label before `line`.
    fn continues(self, line: &str, lead: usize, next: &str) -> bool {
        let is_full = self.full.is_some_and(|full| lead + line.len() >= full);
        let next = next.trim_start();
        let stands_apart = || match notes::kind(next) {
            Kind::Words => false,
            Kind::Heading => next.starts_with(['◎', '△']) || line.ends_with(['）', '〕']),
            Kind::Note if next.starts_with(['（', '(']) => line.ends_with(['）', '〕']),
            _ => true,
        };
        is_full && !notes::ends_sentence(line) && !stands_apart()
    }
}

/// How the lines after a rule or a closing time are taken.
#[derive(Clone, Copy, PartialEq)]
enum Passage {
    Speech,
    AfterRule,
    /// A paper printed in the record.
    Document,
    Closed,
}

/// The words of a turn. `lead` is the bytes of the label that stood before the first line. Papers
/// are printed after the words of whoever presides, so only there can sentences be left out.
pub(super) fn spoken(lines: &[&str], lead: usize, wrapping: Wrapping, presiding: bool) -> String {
    let mut text = String::with_capacity(lines.iter().map(|line| line.len() + 1).sum());
    let mut passage = Passage::Speech;
    let mut at = 0;
    while at < lines.len() {
        let (first, start) = (at, text.len());
        let mut line = lines[at].trim_start();
        let stands_alone = matches!(notes::kind(line), Kind::Rule | Kind::Close)
            || (notes::kind(line) == Kind::Note && line.starts_with(['〔', '［']));
        let note_end = notes::opens_note(line)
            .then(|| lines[at..].iter().take(5).position(|line| line.contains(['〕', '］'])))
            .flatten();
        text.push_str(line);
        at += 1;
        while let Some(next) = lines.get(at) {
            let lead = if at == 1 { lead } else { 0 };
            let goes_on = match note_end {
                Some(length) => at <= first + length,
                None => !stands_alone && wrapping.continues(line, lead, next),
            };
            if !goes_on {
                break;
            }
            line = next.trim_start();
            text.push_str(line);
            at += 1;
        }
        let paragraph = &text[start..];
        let kind = match notes::kind(paragraph) {
            Kind::Heading if first == 0 && lead > 0 => Kind::Words,
            kind => kind,
        };
        let is_sentence = paragraph.contains('。') || notes::ends_sentence(paragraph);
        passage = match (passage, kind) {
            (Passage::Closed, _) => Passage::Closed,
            (_, Kind::Close) if presiding => Passage::Closed,
            (_, Kind::Rule) => Passage::AfterRule,
            (Passage::Speech, Kind::Heading) if presiding => Passage::AfterRule,
            (Passage::AfterRule, Kind::Words) if is_sentence => Passage::Speech,
            (Passage::AfterRule, Kind::Words) if presiding => Passage::Document,
            (passage, _) => passage,
        };
        if kind == Kind::Words && passage == Passage::Speech && !paragraph.is_empty() {
            text.push('\n');
        } else {
            text.truncate(start);
        }
    }
    text.pop();
    notes::without_asides(text)
}

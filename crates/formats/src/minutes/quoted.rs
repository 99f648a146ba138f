//! Dialogue written as a script: `甲野町長「はい。」`.

use shingi_core::text::head;

use super::body::{self, Wrapping};
use super::draft::Draft;
use super::turn::Turn;
use super::{SpeakerLabel, header, notes, title};

/// The quotation opens within this many characters.
const LONGEST_LABEL: usize = 30;
/// It closes within this many lines.
const LONGEST_QUOTATION: usize = 300;

/// A label and the lines of its quotation, without the brackets.
struct Quotation<'a> {
    line: usize,
    label: SpeakerLabel,
    words: Vec<&'a str>,
}

/// The meeting in `lines`, if most of their text is in quotations that follow a name.
pub(super) fn read(lines: &[&str], headings: &[&str]) -> Option<Draft> {
    if lines.iter().all(|line| before_closer(line).is_none()) {
        return None;
    }
    let (mut quotations, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let found = Quotation::at(lines, at);
        at += found.as_ref().map_or(1, |quotation| quotation.words.len());
        quotations.extend(found);
    }
    let bytes = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let quoted: usize = quotations.iter().map(|quotation| bytes(&lines[quotation.line..quotation.end()])).sum();
    if quoted * 2 <= bytes(lines) {
        return None;
    }
    let (mut draft, mut from) = (Draft::default(), quotations[0].line);
    header::describe(&mut draft.meeting, &[headings, &lines[..from]].concat());
    let wrapping = Wrapping::of(quotations.iter().flat_map(|quotation| quotation.words.iter().copied()));
    let turn = |label, lines: &[&str]| {
        let text = body::spoken(lines, 1, wrapping, false);
        (!text.is_empty()).then(|| Turn::new(label, text))
    };
    // Sentences outside the quotations are nobody's words.
    let narration = |lines: &[&str]| turn(None, lines).filter(|turn| notes::holds_sentence(&turn.text));
    for quotation in quotations {
        draft.turns.extend(narration(&lines[from..quotation.line]));
        from = quotation.end();
        draft.turns.extend(turn(Some(quotation.label), &quotation.words));
    }
    draft.turns.extend(narration(&lines[from..]));
    Some(draft)
}

impl<'a> Quotation<'a> {
    /// The one that opens in `line` and closes at the end of that or a later line.
    fn at(lines: &[&'a str], line: usize) -> Option<Self> {
        let (written, _) = head(lines[line], LONGEST_LABEL).split_once('「')?;
        let label = speaker(written)?;
        let mut depth = 0;
        let last = lines[line..].iter().take(LONGEST_QUOTATION).position(|line| {
            depth += line.matches('「').count() as isize - line.matches('」').count() as isize;
            depth <= 0
        })?;
        let mut words = lines[line..=line + last].to_vec();
        words[0] = &words[0][written.len() + '「'.len_utf8()..];
        words[last] = before_closer(words[last])?;
        Some(Self { line, label, words })
    }

    fn end(&self) -> usize {
        self.line + self.words.len()
    }
}

fn before_closer(line: &str) -> Option<&str> {
    line.trim_end_matches('。').strip_suffix('」')
}

/// The one whom `written` names. A particle at its end makes it the start of a sentence.
fn speaker(written: &str) -> Option<SpeakerLabel> {
    let written = written.trim_end().trim_end_matches(['：', ':']);
    let label = SpeakerLabel::parse(written).filter(|_| !written.ends_with(['は', 'が', 'を', 'に', 'で', 'の']))?;
    (label.title.is_some() || label.name.as_deref().is_some_and(title::is_name)).then_some(label)
}

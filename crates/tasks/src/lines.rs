//! Minutes whose sentences are numbered.

use std::path::PathBuf;

use shingi_core::text::sentences;
use shingi_core::{Date, Meeting};
use shingi_dialogue::Passage;
use shingi_formats::files;
use shingi_formats::minutes::{self, Hints, Line};
use shingi_learn::metrics::Overlap;

use crate::TaskError;

/// A range of lines, both ends included. `0..=0`, the default, says that none was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lines {
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl Lines {
    /// From the first of `lines` to the last.
    pub(crate) fn of(lines: &[Line]) -> Self {
        lines
            .first()
            .zip(lines.last())
            .map_or_else(Self::default, |(first, last)| Self { first: first.number, last: last.number })
    }

    pub(crate) fn count(self) -> usize {
        // No minutes are longer, and a sum over a file of such ranges cannot overflow.
        let count = self.last.saturating_add(1).saturating_sub(self.first.max(1));
        count.min(u32::MAX.into()) as usize
    }

    pub(crate) fn overlap(self, gold: Self) -> Overlap {
        let shared = Self { first: self.first.max(gold.first), last: self.last.min(gold.last) };
        Overlap { hits: shared.count(), predicted: self.count(), gold: gold.count() }
    }
}

/// The meetings of `--minutes`, and their lines in order.
#[derive(Default)]
pub(crate) struct Minutes {
    pub(crate) meetings: Vec<Meeting>,
    lines: Vec<Line>,
}

impl Minutes {
    /// A line format keeps its own numbers. In any other, each sentence is a line, counted from 1.
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, TaskError> {
        let mut all = Self::default();
        for path in files::expand(paths)? {
            let (file, bytes) = (path.display().to_string(), files::load(&path)?);
            let before = all.meetings.len();
            if let Ok((meetings, lines)) = minutes::read_lines(&file, &files::decode(&bytes))
                && !lines.is_empty()
            {
                all.lines.extend(lines.into_iter().map(|line| Line { meeting: before + line.meeting, ..line }));
                all.meetings.extend(meetings);
                continue;
            }
            all.meetings.extend(minutes::read(&file, &bytes, &Hints::default())?.meetings);
            for (meeting, held) in all.meetings.iter().enumerate().skip(before) {
                for (speech, said) in held.speeches.iter().enumerate() {
                    for span in sentences(&said.text) {
                        all.lines.push(Line { number: all.lines.len() as u64 + 1, meeting, speech, span });
                    }
                }
            }
        }
        Ok(all)
    }

    /// The meetings that may have sat on `date`.
    pub(crate) fn held_on(&self, date: Option<Date>) -> impl Iterator<Item = usize> {
        (0..self.meetings.len())
            .filter(move |&meeting| self.meetings[meeting].date.zip(date).is_none_or(|(held, date)| held == date))
    }

    /// The lines of one speech.
    pub(crate) fn of_speech(&self, meeting: usize, speech: usize) -> &[Line] {
        let until = |speech: usize| self.lines.partition_point(|line| (line.meeting, line.speech) < (meeting, speech));
        &self.lines[until(speech)..until(speech + 1)]
    }

    /// The lines that `passage` touches.
    pub(crate) fn of_passage(&self, meeting: usize, passage: Passage) -> &[Line] {
        let lines = self.of_speech(meeting, passage.speech);
        let lines = &lines[lines.partition_point(|line| line.span.end <= passage.span.start)..];
        &lines[..lines.partition_point(|line| line.span.start < passage.span.end)]
    }

    pub(crate) fn text(&self, line: &Line) -> &str {
        line.span.slice(&self.meetings[line.meeting].speeches[line.speech].text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reversed_and_zero_ranges_hold_no_lines() {
        let lines = |first, last| Lines { first, last };
        assert_eq!(lines(3, 8).overlap(lines(7, 10)), Overlap { hits: 2, predicted: 6, gold: 4 });
        assert_eq!(lines(0, 0).overlap(lines(9, 2)), Overlap::default());
    }
}

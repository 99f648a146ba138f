//! Minutes whose sentences are numbered.

use std::path::PathBuf;

use itertools::Itertools;
use shingi_core::text::sentences;
use shingi_core::{Date, Meeting};
use shingi_dialogue::Passage;
use shingi_formats::files;
use shingi_formats::minutes::{self, Hints, LinePlace};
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
    pub(crate) fn of(lines: &[LinePlace]) -> Self {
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

/// Whether `meeting` sat on `date`, or either day is unknown.
pub(crate) fn may_have_sat(meeting: &Meeting, date: Option<Date>) -> bool {
    meeting.date.zip(date).is_none_or(|(held, date)| held == date)
}

/// The meetings of `--minutes`, and their lines in order.
#[derive(Default)]
pub(crate) struct Minutes {
    pub(crate) meetings: Vec<Meeting>,
    lines: Vec<LinePlace>,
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
                all.lines.extend(lines.into_iter().map(|line| LinePlace { meeting: before + line.meeting, ..line }));
                all.meetings.extend(meetings);
                continue;
            }
            all.meetings.extend(minutes::read(&file, &bytes, &Hints::default())?.meetings);
            for (meeting, held) in all.meetings.iter().enumerate().skip(before) {
                for (speech, said) in held.speeches.iter().enumerate() {
                    for span in sentences(&said.text) {
                        all.lines.push(LinePlace { number: all.lines.len() as u64 + 1, meeting, speech, span });
                    }
                }
            }
        }
        Ok(all)
    }

    /// The meetings that may have sat on `date`.
    pub(crate) fn held_on(&self, date: Option<Date>) -> impl Iterator<Item = usize> {
        self.meetings.iter().positions(move |meeting| may_have_sat(meeting, date))
    }

    /// The part that items of these `dates` can lie in. The official minutes span years, and a task file a few days.
    pub(crate) fn on_days(&self, dates: impl Iterator<Item = Option<Date>>) -> Self {
        let mut part = Self::default();
        for meeting in dates.unique().flat_map(|date| self.held_on(date)).sorted().dedup() {
            let until = |meeting: usize| self.lines.partition_point(|line| line.meeting < meeting);
            let lines = &self.lines[until(meeting)..until(meeting + 1)];
            part.lines.extend(lines.iter().map(|&line| LinePlace { meeting: part.meetings.len(), ..line }));
            part.meetings.push(self.meetings[meeting].clone());
        }
        part
    }

    /// The lines of one speech.
    pub(crate) fn of_speech(&self, meeting: usize, speech: usize) -> &[LinePlace] {
        let until = |speech: usize| self.lines.partition_point(|line| (line.meeting, line.speech) < (meeting, speech));
        &self.lines[until(speech)..until(speech + 1)]
    }

    /// The lines that `passage` touches.
    pub(crate) fn of_passage(&self, meeting: usize, passage: Passage) -> &[LinePlace] {
        let lines = self.of_speech(meeting, passage.speech);
        let lines = &lines[lines.partition_point(|line| line.span.end <= passage.span.start)..];
        &lines[..lines.partition_point(|line| line.span.start < passage.span.end)]
    }

    pub(crate) fn text(&self, line: &LinePlace) -> &str {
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

    #[test]
    fn one_day_of_the_minutes_keeps_its_line_numbers() {
        let record = |day: u8, line: u8| {
            format!(
                r#"{{"Line": {line}, "Year": 24, "Month": 6, "Day": {day}, "Speaker": "知事", "Utterance": "{day}日です。"}}"#
            )
        };
        let (meetings, lines) = minutes::read_lines("", &[record(1, 7), record(2, 8), record(3, 9)].concat()).unwrap();
        let second = meetings[1].date;
        let part = Minutes { meetings, lines }.on_days([second, second].into_iter());
        let [line] = part.of_speech(0, 0) else { panic!("the day has one line") };
        assert_eq!((part.meetings.len(), line.number, part.text(line)), (1, 8, "2日です。"));
    }
}

//! A meeting as a reader finds it, and the steps that finish it whatever its format.

use std::fmt::Display;

use shingi_core::{Government, Meeting};

use super::roles;
use super::turn::Turn;
use super::{Fact, Hints, MinutesNotice, header, mentions};

/// What a reader found of one meeting.
#[derive(Debug, Default)]
pub(super) struct Draft {
    /// What the file says of the meeting. It has no speeches yet.
    pub meeting: Meeting,
    pub turns: Vec<Turn>,
}

impl Draft {
    /// What the user should know: what the file lacks, and which hints it overrules.
    pub(super) fn notices(&self, hints: &Hints) -> impl Iterator<Item = MinutesNotice> {
        let meeting = &self.meeting;
        let is_labelled = self.turns.iter().any(|turn| turn.label.is_some());
        let lack = (is_labelled && meeting.date.or(hints.date).is_none()).then_some(MinutesNotice::NoDate);
        let stated = meeting.assembly.as_deref().map(header::government_of).unwrap_or_default();
        let is_completed = !stated.is_unknown() && stated.clone().completed_by(&told_government(hints)) != stated;
        [
            lack,
            overruled(Fact::Date, &meeting.date, &hints.date),
            overruled(Fact::Assembly, &meeting.assembly, &hints.assembly).filter(|_| !is_completed),
            overruled(Fact::Name, &meeting.name, &hints.name),
        ]
        .into_iter()
        .flatten()
    }

    /// Fills in the assembly where the front matter lacks it, and tells if that rests on little or fails.
    pub(super) fn find_assembly(&mut self, hints: &Hints) -> Option<MinutesNotice> {
        let Self { meeting, turns } = self;
        let declared = || declarations(turns).find_map(header::assembly_in);
        meeting.assembly = meeting.assembly.take().or_else(|| hints.assembly.clone()).or_else(declared);
        if meeting.assembly.is_some()
            || !meeting.government.is_unknown()
            || turns.iter().all(|turn| turn.label.is_none())
        {
            return None;
        }
        let Some(government) = mentions::government(turns) else {
            return Some(MinutesNotice::NoAssembly);
        };
        meeting.assembly = Some(format!("{government}議会"));
        Some(MinutesNotice::AssemblyInferred(government))
    }

    /// A meeting for each unbroken run of speeches, so that nothing is taken for a reply to what came before a gap.
    pub(super) fn finish_in_runs(self, file: &str, hints: &Hints) -> Vec<Meeting> {
        let lengths: Vec<usize> = self.turns.chunk_by(|_, next| !next.follows_gap).map(<[Turn]>::len).collect();
        let mut whole = self.finish(file, hints);
        if lengths.len() < 2 {
            return vec![whole];
        }
        let mut speeches = std::mem::take(&mut whole.speeches).into_iter();
        let run = |length| Meeting { speeches: speeches.by_ref().take(length).collect(), ..whole.clone() };
        lengths.into_iter().map(run).collect()
    }

    /// The meeting, with one speech for each turn.
    pub(super) fn finish(self, file: &str, hints: &Hints) -> Meeting {
        let Self { mut meeting, turns } = self;
        meeting.source = file.to_owned();
        meeting.name =
            meeting.name.or_else(|| hints.name.clone()).or_else(|| declarations(&turns).next().map(header::tidy_name));
        meeting.date = meeting.date.or(hints.date);
        if meeting.government.is_unknown() {
            meeting.government = meeting.assembly.as_deref().map(header::government_of).unwrap_or_default();
        }
        if !meeting.government.is_unknown() {
            meeting.government = meeting.government.completed_by(&told_government(hints));
        }
        meeting.speeches = roles::speeches(turns, meeting.government.is_national());
        meeting.assign_ids();
        meeting
    }
}

/// It may give the prefecture that the file leaves out, as 広島県府中市議会 does.
fn told_government(hints: &Hints) -> Government {
    hints.assembly.as_deref().map(header::government_of).unwrap_or_default()
}

/// The first and last words name the meeting: 第1回みどり野町議会定例会を開会します.
fn declarations(turns: &[Turn]) -> impl Iterator<Item = &str> {
    let ends = [turns.first(), turns.last()].into_iter().flatten();
    ends.filter(|turn| turn.label.is_some()).filter_map(|turn| header::declared(&turn.text))
}

fn overruled<T: PartialEq + Display>(fact: Fact, stated: &Option<T>, hint: &Option<T>) -> Option<MinutesNotice> {
    let (stated, hint) = stated.as_ref().zip(hint.as_ref())?;
    (stated != hint).then(|| MinutesNotice::Overruled { fact, given: hint.to_string(), stated: stated.to_string() })
}

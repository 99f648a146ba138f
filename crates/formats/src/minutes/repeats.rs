//! The output of `shingi read` is minutes too, and users save it beside its source.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shingi_core::{Date, Meeting, Notice, Speech};

use super::MinutesNotice;
use crate::OwnOutput;
use crate::files::FoundFiles;
use crate::own_output::Listing;

/// For each listing that holds meetings of other files beside its own, whether each meeting is such a repeat.
#[derive(Debug, Default)]
pub struct Repeats(Vec<(String, Vec<bool>)>);

impl Repeats {
    /// Takes out of `found` the listings that add nothing to the other files, going by the meetings that `read` gives.
    pub(super) fn take_from(found: &mut FoundFiles, read: impl Fn(&Path) -> Vec<Meeting> + Sync) -> Self {
        let mut repeats = Self::default();
        let kinds: Vec<_> = found.files.par_iter().map(|path| Listing::of_path(path)).collect();
        let of_kind = |kind: Option<Listing>| -> Vec<PathBuf> {
            found.files.iter().zip(&kinds).filter(|&(_, &own)| own == kind).map(|(path, _)| path.clone()).collect()
        };
        let [sources, listings, budgets] = [None, Some(Listing::Speeches), Some(Listing::BudgetRows)].map(of_kind);
        if sources.len() + listings.len() > 0 {
            budgets.iter().for_each(|path| pass_over(found, path, OwnOutput::Report));
        }
        if listings.is_empty() || found.files.len() == 1 {
            return repeats;
        }
        // A pipe can be read only once.
        let files = sources.par_iter().filter(|path| path.is_file());
        let mut known: FxHashSet<_> = files.flat_map_iter(|path| keys(&read(path))).collect();
        for path in &listings {
            let meetings = read(path);
            let repeated: Vec<bool> = meetings.iter().map(|meeting| is_known(meeting, &known)).collect();
            known.extend(keys(&meetings));
            match repeated.iter().filter(|&&is_repeat| is_repeat).count() {
                0 => {}
                count if count == meetings.len() => pass_over(found, path, MinutesNotice::AlsoInOtherFile(count)),
                _ => repeats.0.push((path.display().to_string(), repeated)),
            }
        }
        repeats
    }

    /// Takes the repeats out of the `meetings` of `file`, and tells of them.
    pub fn remove(&self, file: &str, meetings: &mut Vec<Meeting>) -> Option<Notice> {
        let (_, repeated) = self.0.iter().find(|(listing, _)| listing == file)?;
        let (all, mut repeated) = (meetings.len(), repeated.iter());
        meetings.retain(|_| repeated.next() != Some(&true));
        Some(Notice::about(file, MinutesNotice::AlsoInOtherFile(all - meetings.len())))
    }
}

fn pass_over(found: &mut FoundFiles, path: &Path, cause: impl shingi_core::Message) {
    found.files.retain(|file| file != path);
    found.notices.push(Notice::about(&path.display().to_string(), cause));
}

fn key(date: Option<Date>, speech: &Speech) -> (Option<Date>, u64) {
    (date, xxhash_rust::xxh3::xxh3_64(speech.text.as_bytes()))
}

fn keys(meetings: &[Meeting]) -> Vec<(Option<Date>, u64)> {
    meetings.iter().flat_map(|meeting| meeting.speeches.iter().map(|speech| key(meeting.date, speech))).collect()
}

/// Whether most of the words are known, since a user may have corrected some. A date may have come from a flag.
fn is_known(meeting: &Meeting, known: &FxHashSet<(Option<Date>, u64)>) -> bool {
    let is_known = |speech: &&Speech| [meeting.date, None].iter().any(|&date| known.contains(&key(date, speech)));
    let length = |speech: &Speech| speech.text.len();
    meeting.speeches.iter().filter(is_known).map(length).sum::<usize>() * 2 > meeting.speeches.iter().map(length).sum()
}

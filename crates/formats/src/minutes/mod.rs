//! Minutes, in any supported format.

mod body;
mod cells;
mod checks;
mod day;
mod diet;
mod discussnet;
mod document;
pub(crate) mod docx;
mod draft;
mod format;
mod front;
mod glued;
mod header;
mod hints;
pub(crate) mod html;
mod label;
mod memo;
mod mentions;
mod notes;
mod notice;
mod office;
mod openings;
mod organisers;
mod other_files;
mod people;
mod printed;
mod problem;
mod quoted;
mod records;
mod repeats;
mod roles;
mod style_sheet;
pub(crate) mod table;
mod text;
mod title;
mod turn;
mod words;
mod workbook;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::{Meeting, Notice};

pub use self::header::government_of;
pub use self::hints::Hints;
pub use self::label::SpeakerLabel;
pub use self::notice::{Fact, MinutesNotice};
pub use self::problem::{MinutesProblem, OtherFile};
pub use self::records::LinePlace;
pub use self::repeats::Repeats;
use crate::{ReadError, files};

/// The meetings of one file.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The meetings, with speech ids assigned.
    pub meetings: Vec<Meeting>,
    /// What the user should know about how the file was read.
    pub notices: Vec<Notice>,
}

/// Reads the bytes of the file called `file`.
pub fn read(file: &str, bytes: &[u8], hints: &Hints) -> Result<Reading, ReadError> {
    let mut notices = Vec::new();
    let mut drafts = format::drafts(bytes, &mut notices).map_err(|problem| ReadError::new(file, problem))?;
    notices.extend(drafts.iter().flat_map(|draft| draft.notices(hints)).unique().map(Notice::general));
    notices.extend(drafts.iter_mut().filter_map(|draft| draft.find_assembly(hints)).unique().map(Notice::general));
    let meetings: Vec<_> = drafts.into_par_iter().flat_map_iter(|draft| draft.finish_in_runs(file, hints)).collect();
    notices.splice(..0, checks::warnings(&meetings).map(Notice::general));
    notices.iter_mut().for_each(|notice| notice.file = Some(file.to_owned()));
    Ok(Reading { meetings, notices })
}

/// Reads the minutes of the budget-argument task: the `local` meetings, then the `diet` ones.
/// Record `j` of meeting `i` is `meetings[i].speeches[j]`, even if it is front matter or empty.
pub fn read_budget_argument(file: &str, json: &str) -> Result<Vec<Meeting>, ReadError> {
    let drafts = organisers::budget_argument(json).map_err(|problem| ReadError::new(file, problem))?;
    Ok(finish(drafts, file))
}

/// Reads a PoliInfo line format, with the place of each spoken sentence in the order of the file.
/// A line that is only a stage note, a rule or a heading has no place.
pub fn read_lines(file: &str, json: &str) -> Result<(Vec<Meeting>, Vec<LinePlace>), ReadError> {
    let (drafts, lines) =
        records::json::read(json.trim_start(), &mut Vec::new()).map_err(|problem| ReadError::new(file, problem))?;
    Ok((finish(drafts, file), lines))
}

fn finish(drafts: Vec<draft::Draft>, file: &str) -> Vec<Meeting> {
    drafts.into_iter().map(|draft| draft.finish(file, &Hints::default())).collect()
}

/// The files that [`files::find`] finds, without the listings that repeat other files. The [`Repeats`] are for those
/// that do so only in part.
pub fn find(paths: &[PathBuf], hints: &Hints) -> Result<(files::FoundFiles, Repeats), ReadError> {
    let mut found = files::find(paths)?;
    // A file that cannot be read is told of when its turn comes.
    let meetings =
        |path: &Path| files::load(path).and_then(|bytes| read("", &bytes, hints)).unwrap_or_default().meetings;
    let repeats = Repeats::take_from(&mut found, meetings);
    Ok((found, repeats))
}

/// Reads files and folders, stopping at the first that cannot be read.
pub fn read_paths(paths: &[PathBuf], hints: &Hints) -> Result<Reading, ReadError> {
    let (files::FoundFiles { files, notices }, repeats) = find(paths, hints)?;
    let mut all = Reading { meetings: Vec::new(), notices };
    for path in &files {
        match read(&path.display().to_string(), &files::load(path)?, hints) {
            Ok(mut reading) => {
                all.notices.extend(repeats.remove(&path.display().to_string(), &mut reading.meetings));
                all.meetings.extend(reading.meetings);
                all.notices.extend(reading.notices);
            }
            Err(ReadError { file, problem }) if problem.loses_nothing() && files.len() > 1 => {
                all.notices.push(Notice::about(&file, problem));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(all)
}

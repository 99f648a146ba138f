//! Making corrections, undoing them, and undoing that.

use rusqlite::Connection;
use serde::Deserialize;
use shingi_dialogue::Passage;
use shingi_findings::{Change, Edit, Record, is_same_passage};

use super::{Anchor, Place, RowKey, Stored, Text, insert, make, row_named};
use crate::budgets::RowSet;
use crate::database::execute;
use crate::error::{ArchiveError, Result};
use crate::{Archive, CorrectionId, MeetingId, RowName, derived, dictionary, records};

/// A correction as a form sends it.
pub type NewCorrection = Edit<Place, RowChoice>;

/// The budget row that a user chose.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum RowChoice {
    /// By its [number](crate::RowEntry::number).
    Number(i64),
    /// By name.
    Name(RowName),
}

impl Archive {
    /// Stores all of `corrections` for `meeting`, or none if one fits no finding. Each undoes any of its kind at its
    /// place, and those in `superseded` are undone too.
    pub fn correct(
        &self,
        meeting: MeetingId,
        corrections: &[NewCorrection],
        superseded: &[CorrectionId],
    ) -> Result<()> {
        self.write(|db| {
            let (dictionary, mut rows) = (dictionary::load(db)?, RowSet::default());
            let mut record = records::record(db, meeting, &mut rows)?;
            for correction in corrections {
                let edit = resolve(db, correction, &record)?;
                let at = make(db, &edit, &mut record, &mut rows, &dictionary)?.map_err(|_| unfit(correction))?;
                let text = Text::new(&record.meeting);
                let anchored = Edit { at, ..edit }.rename(|&at| Some(Anchor::new(&text, at)), |row| Some(row.clone()));
                let id = insert(db, Some(meeting), &anchored.ok_or_else(|| unfit(correction))?)?;
                undo_rivals(db, id, &record)?;
            }
            for id in superseded {
                execute(db, "UPDATE corrections SET is_undone = 1 WHERE id = ? AND meeting = ?", [id.0, meeting.0])?;
            }
            derived::retabulate(db, meeting)
        })
    }

    /// Takes a correction back, and keeps it for [`Self::redo`]. Doing so twice is the same as once.
    pub fn undo(&self, id: CorrectionId) -> Result<()> {
        self.set_undone(id, true)
    }

    /// Puts an undone correction back, in place of any that has been made there since.
    pub fn redo(&self, id: CorrectionId) -> Result<()> {
        self.set_undone(id, false)
    }

    fn set_undone(&self, id: CorrectionId, is_undone: bool) -> Result<()> {
        self.write(|db| {
            let meeting = Stored::get(db, id)?.meeting;
            execute(db, "UPDATE corrections SET is_undone = ? WHERE id = ?", rusqlite::params![is_undone, id.0])?;
            let is_in_use =
                db.prepare_cached("SELECT 1 FROM meetings WHERE id = ?")?.exists([meeting.map(|id| id.0)])?;
            let Some(meeting) = meeting.filter(|_| is_in_use) else { return Ok(()) };
            if !is_undone {
                undo_rivals(db, id, &records::record(db, meeting, &mut RowSet::default())?)?;
            }
            derived::retabulate(db, meeting)
        })
    }
}

impl Stored {
    pub(super) fn get(db: &Connection, id: CorrectionId) -> Result<Self> {
        Self::matching(db, "id = ?", [id.0])?.pop().ok_or_else(|| ArchiveError::NotFound(format!("correction {id}")))
    }
}

fn unfit(correction: &NewCorrection) -> ArchiveError {
    ArchiveError::NotFound(format!("such {} to correct in speech {}", correction.change.name(), correction.at.speech))
}

/// The questions under which `passage` stands, as their own words or as an answer.
fn questions_of(record: &Record, passage: Passage) -> Vec<Passage> {
    let holders =
        record.findings.discussions.iter().filter(|it| it.digests().any(|it| is_same_passage(it.passage, passage)));
    holders.map(|discussion| discussion.question.passage).collect()
}

fn resolve(db: &Connection, correction: &NewCorrection, record: &Record) -> Result<Edit<Passage, RowKey>> {
    let number = match &correction.change {
        Change::Link(Some(RowChoice::Number(number))) => Some(*number),
        Change::Link(Some(RowChoice::Name(name))) => row_named(db, name)?,
        _ => None,
    };
    let key = number.map(|number| RowKey::of(db, number)).transpose()?.flatten();
    let mut edit =
        correction.rename(|place| place.passage(&record.meeting), |_| key).ok_or_else(|| unfit(correction))?;
    if let Change::Summary { question: question @ None, .. } = &mut edit.change {
        match questions_of(record, edit.at)[..] {
            [_, _, ..] => return Err(ArchiveError::SeveralQuestions),
            ref only => *question = only.first().copied(),
        }
    }
    Ok(edit)
}

/// Undoes the other corrections of the same thing as `id`.
fn undo_rivals(db: &Connection, id: CorrectionId, record: &Record) -> Result<()> {
    let (ours, text) = (Stored::get(db, id)?, Text::new(&record.meeting));
    // What is corrected: a passage and, for a summary, the questions under which.
    let subject = |stored: &Stored| {
        let at = stored.edit.at.passage(&text)?;
        Some(match &stored.edit.change {
            Change::Summary { question: Some(question), .. } => (at, vec![question.passage(&text)?]),
            Change::Summary { question: None, .. } => (at, questions_of(record, at)),
            _ => (at, Vec::new()),
        })
    };
    let Some(((at, questions), meeting)) = subject(&ours).zip(ours.meeting) else { return Ok(()) };
    for other in Stored::in_force(db, meeting)? {
        let is_covered = |theirs: &Passage| questions.iter().any(|&ours| is_same_passage(ours, *theirs));
        if other.id != id
            && other.edit.change.name() == ours.edit.change.name()
            && subject(&other)
                .is_some_and(|(theirs, under)| is_same_passage(at, theirs) && under.iter().all(is_covered))
        {
            execute(db, "UPDATE corrections SET is_undone = 1 WHERE id = ?", [other.id.0])?;
        }
    }
    Ok(())
}

//! The archive, through its public interface.

mod edits;
mod following;
mod search;
mod storing;
mod version_1;

use shingi_archive::{Added, Adder, Archive, Filter};
use shingi_core::{Date, Meeting, SpeakerRole, Speech};
use shingi_findings::Models;

/// A meeting in March 2025 in which a member and the mayor speak by turns.
fn meeting(file: &str, day: i8, texts: &[&str]) -> Meeting {
    let speakers = [("丙田桜", "3番", SpeakerRole::Member), ("甲野一郎", "町長", SpeakerRole::Official)];
    let speeches = texts.iter().zip(speakers.iter().cycle()).map(|(&text, &(name, title, role))| Speech {
        speaker: Some(name.into()),
        title: Some(title.into()),
        party: (role == SpeakerRole::Member).then(|| "町民の会".into()),
        role,
        text: text.into(),
        ..Speech::default()
    });
    let mut meeting = Meeting {
        source: file.into(),
        assembly: Some("みどり野町議会".into()),
        date: Date::new(2025, 3, day).ok(),
        speeches: speeches.collect(),
        ..Meeting::default()
    };
    meeting.assign_ids();
    meeting
}

fn add(archive: &mut Archive, meetings: impl IntoIterator<Item = Meeting>) -> Added {
    let (budget, models) = (archive.budget().unwrap(), Models::builtin());
    let mut adder = Adder::new(archive, &budget, &models);
    meetings.into_iter().for_each(|meeting| adder.push(meeting).unwrap());
    adder.finish().unwrap()
}

fn new_archive() -> (tempfile::TempDir, Archive) {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::create(folder.path()).unwrap();
    (folder, archive)
}

fn found(archive: &Archive, query: &str, filter: &Filter) -> Vec<String> {
    archive.search(query, filter, shingi_archive::EVERY).unwrap().into_iter().map(|hit| hit.speech.text).collect()
}

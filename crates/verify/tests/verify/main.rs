//! The checker, on the minutes of a fictional town.

mod claims;
mod corrections;
mod evidence;
mod joining;
mod losses;
mod summaries;

use shingi_core::{Date, Government, Meeting, SpeakerRole, Speech};

/// A meeting of みどり野町 on 4 March 2025, from each speaker's name, title and words.
fn meeting(speeches: &[(&str, &str, &str)]) -> Meeting {
    let speech = |&(name, title, text): &(&str, &str, &str)| Speech {
        speaker: (!name.is_empty()).then(|| name.to_owned()),
        title: (!title.is_empty()).then(|| title.to_owned()),
        role: if title.ends_with('番') { SpeakerRole::Member } else { SpeakerRole::Official },
        text: text.to_owned(),
        ..Speech::default()
    };
    Meeting {
        government: Government { code: None, name: Some("みどり野町".to_owned()) },
        date: Date::new(2025, 3, 4).ok(),
        speeches: speeches.iter().map(speech).collect(),
        ..Meeting::default()
    }
}

//! Minutes of a fictional town, in every layout that is read.

mod checks;
mod data;
mod folders;
mod headers;
mod labels;
mod office;
mod pages;
mod refusals;
mod text;
mod word;

use shingi_core::{Meeting, SpeakerRole};
use shingi_formats::minutes::{self, Hints, Reading};

fn reading(content: impl AsRef<[u8]>) -> Reading {
    minutes::read("m", content.as_ref(), &Hints::default()).unwrap()
}

fn meeting(content: impl AsRef<[u8]>) -> Meeting {
    let [meeting] = reading(content).meetings.try_into().unwrap();
    meeting
}

/// The warnings about `content`, as the command line words them.
fn warnings(content: impl AsRef<[u8]>) -> Vec<String> {
    let notices = reading(content).notices;
    notices.iter().filter(|notice| notice.message.is_warning()).map(|notice| notice.message.to_string()).collect()
}

/// Each speech as `speaker/title/role: text`.
fn turns(meeting: &Meeting) -> Vec<String> {
    let turn = |speech: &shingi_core::Speech| {
        let role = match speech.role {
            SpeakerRole::Chair => "chairs",
            SpeakerRole::Member => "asks",
            SpeakerRole::Official => "answers",
            SpeakerRole::Unknown => "",
        };
        let [speaker, title] = [&speech.speaker, &speech.title].map(|field| field.as_deref().unwrap_or_default());
        format!("{speaker}/{title}/{role}: {}", speech.text)
    };
    meeting.speeches.iter().map(turn).collect()
}

/// `government assembly name date`, with a dash for what is unknown.
fn facts(meeting: &Meeting) -> String {
    let date = meeting.date.map(|date| date.to_string());
    [&meeting.government.name, &meeting.assembly, &meeting.name, &date]
        .map(|field| field.as_deref().unwrap_or("-"))
        .join(" ")
}

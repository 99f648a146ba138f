//! Meetings and the speeches made in them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Date, FiscalYear, Government, Span};

/// One sitting of an assembly or committee.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    /// The file it was read from.
    pub source: String,
    /// Where it is published.
    pub url: Option<String>,
    /// The government whose affairs it debates.
    pub government: Government,
    /// `小樽市議会`, `衆議院`.
    pub assembly: Option<String>,
    /// `令和7年第1回定例会`.
    pub name: Option<String>,
    /// The day it sat.
    pub date: Option<Date>,
    /// What was said, in order.
    pub speeches: Vec<Speech>,
    /// Its number in the archive that it came from. Two sittings of a day can share the id of a speech.
    #[serde(skip)]
    pub number: Option<i64>,
}

/// What one person said in one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    /// Set by [`Meeting::assign_ids`].
    pub id: String,
    /// The person; `None` for front matter and unlabelled text.
    pub speaker: Option<String>,
    /// `市長`, `議長`, `4番`.
    pub title: Option<String>,
    /// The party or caucus, where the minutes give it.
    pub party: Option<String>,
    /// Whether the speaker chairs, asks or answers.
    pub role: SpeakerRole,
    /// The words as written, without the speaker label. Lines end in `\n`.
    pub text: String,
}

/// A speaker's part in the meeting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpeakerRole {
    /// Presides.
    Chair,
    /// A member, who asks and debates.
    Member,
    /// A head of government, official or witness, who answers.
    Official,
    /// The minutes do not say.
    #[default]
    Unknown,
}

/// A stretch of one speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Passage {
    /// The position of the speech in its meeting.
    pub speech: usize,
    /// The bytes of that speech.
    pub span: Span,
}

impl Passage {
    /// The words. `meeting` must be the one it was found in.
    pub fn text(self, meeting: &Meeting) -> &str {
        self.span.slice(&meeting.speeches[self.speech].text)
    }

    /// Whether `span` of speech `speech` shares a byte with it.
    pub fn overlaps(self, speech: usize, span: Span) -> bool {
        self.speech == speech && self.span.overlaps(span)
    }
}

impl Meeting {
    /// The fiscal year in which it sat: the speakers' 今年度.
    pub fn fiscal_year(&self) -> Option<FiscalYear> {
        self.date.map(FiscalYear::of)
    }

    /// The fiscal year whose budget it debates. From January to March that is the coming year's.
    pub fn budget_year(&self) -> Option<FiscalYear> {
        self.date.map(|date| FiscalYear(date.year()))
    }

    /// The size of all that was said, in bytes.
    pub fn text_bytes(&self) -> usize {
        self.speeches.iter().map(|speech| speech.text.len()).sum()
    }

    /// Gives each speech an id made from the meeting's identity, the speaker and the words, so
    /// that it survives renaming or re-saving the file and edits to other speeches.
    pub fn assign_ids(&mut self) {
        let field = |value: &Option<String>| value.clone().unwrap_or_default();
        let day = self.date.map(|date| date.to_string());
        let mut seed = xxh3_64([field(&self.assembly), field(&self.name), field(&day)].join("\n").as_bytes());
        if day.is_none() {
            // Undated meetings are told apart by their content alone.
            seed = self.speeches.iter().fold(seed, |seed, speech| xxh3_64_with_seed(speech.text.as_bytes(), seed));
        }
        let mut repeats: HashMap<u64, u64> = HashMap::new();
        for speech in &mut self.speeches {
            let speaker = xxh3_64_with_seed(speech.speaker.as_deref().unwrap_or_default().as_bytes(), seed);
            let content = xxh3_64_with_seed(speech.text.as_bytes(), speaker);
            let repeat = repeats.entry(content).or_default();
            speech.id = format!("{:016x}", xxh3_64_with_seed(&repeat.to_le_bytes(), content));
            *repeat += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(source: &str, texts: &[&str]) -> Vec<String> {
        let speeches = texts.iter().map(|&text| Speech { text: text.into(), ..Speech::default() }).collect();
        let mut meeting =
            Meeting { source: source.into(), date: Date::new(2020, 2, 20).ok(), speeches, ..Meeting::default() };
        meeting.assign_ids();
        meeting.speeches.into_iter().map(|speech| speech.id).collect()
    }

    #[test]
    fn ids_are_distinct_and_survive_renaming_and_other_edits() {
        let before = ids("a.txt", &["はい。", "はい。", "質問します。"]);
        let after = ids("b.txt", &["開会します。", "はい。", "はい。", "質問します。"]);
        assert_ne!(before[0], before[1]);
        assert_eq!(before, after[1..]);
    }

    #[test]
    fn a_february_debate_concerns_the_coming_year() {
        let meeting = Meeting { date: Date::new(2020, 2, 20).ok(), ..Meeting::default() };
        assert_eq!(meeting.budget_year(), Some(FiscalYear(2020)));
        assert_eq!(meeting.fiscal_year(), Some(FiscalYear(2019)));
    }
}

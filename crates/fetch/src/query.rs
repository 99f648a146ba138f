//! What to search for.

use std::ops::RangeInclusive;
use std::str::FromStr;

use shingi_core::Date;

use crate::FetchError;

/// A house of the Diet. It is a type because the API ignores a misspelt one and returns both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House(&'static str);

impl FromStr for House {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().as_str() {
            "衆議院" | "representatives" => Ok(Self("衆議院")),
            "参議院" | "councillors" => Ok(Self("参議院")),
            "両院" | "both" => Ok(Self("両院")),
            "両院協議会" | "conference" => Ok(Self("両院協議会")),
            _ => Err("write 衆議院 (representatives), 参議院 (councillors), 両院 (both) or 両院協議会 (conference)"),
        }
    }
}

/// The conditions that a meeting must meet, all of them.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// The first day.
    pub from: Option<Date>,
    /// The last day.
    pub until: Option<Date>,
    /// The house.
    pub house: Option<House>,
    /// Names of meetings, of which one must match.
    pub meetings: Vec<String>,
    /// Words, all of which must be spoken.
    pub words: Vec<String>,
    /// People, of whom one must speak.
    pub speakers: Vec<String>,
    /// The numbers of Diet sessions.
    pub sessions: Option<RangeInclusive<u32>>,
}

impl Query {
    /// The conditions as the query of a URL.
    pub(crate) fn encode(&self) -> Result<String, FetchError> {
        if let Some((from, until)) = self.from.zip(self.until).filter(|(from, until)| from > until) {
            return Err(FetchError::Invalid(format!("the first day, {from}, is after the last, {until}")));
        }
        let list =
            |items: &[String]| items.iter().flat_map(|item| item.split_whitespace()).collect::<Vec<_>>().join(" ");
        // To the API a space means "or", so a name must lose the space inside it.
        let speakers: Vec<String> = self.speakers.iter().map(|name| name.split_whitespace().collect()).collect();
        let conditions = [
            ("from", self.from.map(|day| day.to_string())),
            ("until", self.until.map(|day| day.to_string())),
            ("nameOfHouse", self.house.map(|house| house.0.to_owned())),
            ("nameOfMeeting", Some(list(&self.meetings))),
            ("any", Some(list(&self.words))),
            ("speaker", Some(list(&speakers))),
            ("sessionFrom", self.sessions.as_ref().map(|sessions| sessions.start().to_string())),
            ("sessionTo", self.sessions.as_ref().map(|sessions| sessions.end().to_string())),
        ];
        let given: Vec<_> =
            conditions.iter().filter(|(_, value)| value.as_ref().is_some_and(|value| !value.is_empty())).collect();
        if given.is_empty() {
            return Err(FetchError::Invalid(
                "give at least one condition: a date, house, meeting, words, speaker or session".to_owned(),
            ));
        }
        Ok(serde_urlencoded::to_string(given).expect("pairs of strings encode"))
    }
}

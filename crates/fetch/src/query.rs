//! What to search for.

use std::ops::RangeInclusive;
use std::str::FromStr;

use shingi_core::Date;

use crate::FetchError;

/// Whose meetings to take. It is a type because the API ignores a misspelt house and returns both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum House {
    /// 衆議院.
    Representatives,
    /// 参議院.
    Councillors,
    /// Either house, and the two together.
    #[default]
    Both,
    /// Only meetings of the two together, which the API calls 両院.
    Joint,
    /// 両院協議会.
    Conference,
}

impl House {
    /// The API's `nameOfHouse`. To ask for both houses is to name none.
    fn name(self) -> Option<&'static str> {
        match self {
            Self::Representatives => Some("衆議院"),
            Self::Councillors => Some("参議院"),
            Self::Both => None,
            Self::Joint => Some("両院"),
            Self::Conference => Some("両院協議会"),
        }
    }
}

impl FromStr for House {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().as_str() {
            "衆議院" | "representatives" => Ok(Self::Representatives),
            "参議院" | "councillors" => Ok(Self::Councillors),
            "衆参" | "衆参両院" | "both" => Ok(Self::Both),
            "両院" | "joint" => Ok(Self::Joint),
            "両院協議会" | "conference" => Ok(Self::Conference),
            _ => Err(
                "write 衆議院 (representatives), 参議院 (councillors), 衆参 (both), 両院 (joint) or 両院協議会 (conference)",
            ),
        }
    }
}

/// The conditions that a meeting must meet, all of them.
#[derive(Clone, Debug, Default)]
pub struct DietQuery {
    /// The first day.
    pub from: Option<Date>,
    /// The last day.
    pub until: Option<Date>,
    /// The house.
    pub house: House,
    /// Names of meetings, of which one must match.
    pub meetings: Vec<String>,
    /// Words, all of which must be spoken.
    pub words: Vec<String>,
    /// People, of whom one must speak.
    pub speakers: Vec<String>,
    /// The numbers of Diet sessions.
    pub sessions: Option<RangeInclusive<u32>>,
}

impl DietQuery {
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
            ("nameOfHouse", self.house.name().map(str::to_owned)),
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
                "give at least one condition: a date, one house, a meeting, words, a speaker or a session".to_owned(),
            ));
        }
        Ok(serde_urlencoded::to_string(given).expect("pairs of strings encode"))
    }
}

//! The numbers by which users name what an archive holds.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::{Serialize, Serializer};

use crate::ArchiveError;

/// A meeting's number. It stays the same when the meeting is revised, removed or restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct MeetingId(pub i64);

/// A number that is always written after a letter, so that it is never taken for a meeting's.
macro_rules! lettered {
    ($(#[$doc:meta])* $name:ident, $letter:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub i64);

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(out, "{}{}", $letter, self.0)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.trim_start_matches([$letter, $letter.to_ascii_uppercase()]).parse().map(Self)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }
    };
}

lettered!(
    /// A budget's number, as `b2`. It stays the same as a meeting's does.
    BudgetId, 'b'
);
lettered!(
    /// The number of one version of a meeting or budget, as `v5`.
    VersionId, 'v'
);
lettered!(
    /// A correction's number, as `c9`.
    CorrectionId, 'c'
);

/// A meeting or a budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum ItemId {
    /// `7`.
    Meeting(MeetingId),
    /// `b2`.
    Budget(BudgetId),
}

impl ItemId {
    /// `meeting` or `budget`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Meeting(_) => "meeting",
            Self::Budget(_) => "budget",
        }
    }

    pub(crate) fn not_found(self) -> ArchiveError {
        ArchiveError::NotFound(format!("{} {self}", self.kind()))
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Meeting(id) => id.0.fmt(out),
            Self::Budget(id) => id.fmt(out),
        }
    }
}

impl FromStr for ItemId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|number| Self::Meeting(MeetingId(number))).or_else(|_| text.parse().map(Self::Budget))
    }
}

impl ToSql for ItemId {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.to_string().to_sql(slot)
    }
}

impl FromSql for ItemId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}

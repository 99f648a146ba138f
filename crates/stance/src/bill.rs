//! The things that an assembly votes on.

use serde::{Deserialize, Serialize};

use crate::lists::bills::{APPROVALS, BY_MEMBERS, PETITIONS, RESOLUTIONS};

/// What sort of business a bill is, in the order that tables list them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BillKind {
    /// A budget, ordinance or law from the executive: 議案.
    Executive,
    /// Accounts, reports and appointments laid before the assembly: 認定, 承認, 同意, 諮問, 報告.
    Approval,
    /// A bill or motion from members or a committee: 議員提出議案, 発議.
    Member,
    /// 意見書 and 決議.
    Resolution,
    /// 請願 and 陳情.
    Petition,
    /// Several bills that the minutes do not list one by one: その他の議案.
    Group,
}

impl BillKind {
    /// The kind that a series, a name or a phrase such as 議員提出の全議案 points to.
    pub fn of(words: &str) -> Self {
        // A series may be cut to its initials: 請第1号, 議発第2号.
        let abbreviates = |initials: &[char]| words.chars().count() <= 2 && words.contains(initials);
        if PETITIONS.is_in(words) || abbreviates(&['請', '陳']) {
            Self::Petition
        } else if RESOLUTIONS.is_in(words) || ["意", "決"].contains(&words) {
            Self::Resolution
        } else if BY_MEMBERS.is_in(words) || abbreviates(&['発']) {
            Self::Member
        } else if APPROVALS.starts(words) {
            Self::Approval
        } else {
            Self::Executive
        }
    }
}

/// A bill, petition or resolution. Bills sort by kind, series and number, and within one meeting
/// two with the same label are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Bill {
    /// What sort of business it is.
    pub kind: BillKind,
    /// The series it is numbered in: `議案`, `請願`. Empty for a bill known only by name.
    pub series: String,
    /// Its number in the series.
    pub number: Option<u32>,
    /// One spelling for all: `議案第3号` (also for 第三号議案), `議案第3号修正案`, or the name of a bill without a number.
    pub label: String,
    /// The title of a numbered bill, where the minutes give one.
    pub title: Option<String>,
}

const AMENDMENT: &str = "修正案";

impl Bill {
    pub(crate) fn numbered(series: &str, number: u32) -> Self {
        let label = format!("{series}第{number}号");
        Self { kind: BillKind::of(series), series: series.to_owned(), number: Some(number), label, title: None }
    }

    pub(crate) fn named(name: &str) -> Self {
        Self { kind: BillKind::of(name), series: String::new(), number: None, label: name.to_owned(), title: None }
    }

    pub(crate) fn group(words: &str) -> Self {
        Self { kind: BillKind::Group, ..Self::named(words) }
    }

    /// Whether this is an amendment moved to a bill, rather than the bill.
    pub fn is_amendment(&self) -> bool {
        self.label.ends_with(AMENDMENT)
    }

    pub(crate) fn amendment(&self) -> Self {
        let original = self.original();
        Self { label: original.label + AMENDMENT, ..original }
    }

    /// The bill itself, or the one that this amends.
    pub fn original(&self) -> Self {
        Self { label: self.label.trim_end_matches(AMENDMENT).to_owned(), ..self.clone() }
    }

    /// The title, or the name of a bill without a number.
    pub(crate) fn name(&self) -> Option<&str> {
        self.title.as_deref().or(self.number.is_none().then_some(&self.label))
    }
}

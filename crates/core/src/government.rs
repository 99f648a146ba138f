//! Whose meeting or budget something is.

use serde::{Deserialize, Serialize};

/// A national or local government, as far as a file names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Government {
    /// The six-digit 全国地方公共団体コード.
    pub code: Option<String>,
    /// `小樽市`, `東京都`, or `国` for the state.
    pub name: Option<String>,
}

impl Government {
    /// The state, whose assembly is the Diet.
    pub fn national() -> Self {
        Self { code: Some("000000".to_owned()), name: Some("国".to_owned()) }
    }

    /// Whether this is the state.
    pub fn is_national(&self) -> bool {
        self.name.as_deref() == Some("国")
    }

    /// Whether the file named no government at all.
    pub fn is_unknown(&self) -> bool {
        self.code.is_none() && self.name.is_none()
    }

    /// Whether the two are the same, or `None` when they have no code or name to compare.
    pub fn same_as(&self, other: &Self) -> Option<bool> {
        let equal = |ours: &Option<String>, theirs: &Option<String>| Some(ours.as_ref()? == theirs.as_ref()?);
        equal(&self.code, &other.code).or_else(|| equal(&self.name, &other.name))
    }
}

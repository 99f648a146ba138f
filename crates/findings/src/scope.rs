//! The check that a budget without a government is not spread over several.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use shingi_core::{Budget, Government, Meeting};

/// Holds a budget that names no government to minutes of one, as they are read.
pub struct ScopeCheck<'a> {
    /// The first file with such rows.
    file: Option<&'a str>,
    governments: Mutex<HashSet<Government>>,
}

impl<'a> ScopeCheck<'a> {
    /// The check for `budget`, before any minutes.
    pub fn new(budget: &'a Budget) -> Self {
        let unnamed = budget.items.iter().find(|item| item.government.is_unknown());
        Self { file: unnamed.map(|item| &*item.source.file), governments: Mutex::default() }
    }

    /// Takes note of whose `meeting` is.
    pub fn add(&self, meeting: &Meeting) {
        if self.file.is_some() && !meeting.government.is_unknown() {
            self.governments.lock().unwrap_or_else(PoisonError::into_inner).insert(meeting.government.clone());
        }
    }

    /// Fails once the minutes so far are of several governments.
    pub fn check(&self) -> Result<(), UntoldGovernment> {
        let governments = self.governments.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(file) = self.file.filter(|_| !Government::are_one(governments.iter())) else { return Ok(()) };
        let governments = governments.iter().map(Government::to_string).sorted().collect();
        Err(UntoldGovernment { file: file.to_owned(), governments })
    }
}

/// A budget names no government, and the minutes given with it are of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UntoldGovernment {
    /// The budget.
    pub file: String,
    /// Those of the minutes.
    pub governments: Vec<String>,
}

impl std::error::Error for UntoldGovernment {}

impl fmt::Display for UntoldGovernment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, governments) = (&self.file, self.governments.join(", "));
        write!(
            out,
            "{file}: the budget names no government, and the minutes are of several ({governments}); say whose it is \
             with --government, and give --year if it names none"
        )
    }
}

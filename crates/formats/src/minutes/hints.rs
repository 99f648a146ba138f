//! What the user says of a meeting.

use shingi_core::Date;

/// What the user knows of a meeting, for files that do not say.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The assembly.
    pub assembly: Option<String>,
    /// The meeting's name.
    pub name: Option<String>,
    /// The day it sat.
    pub date: Option<Date>,
}

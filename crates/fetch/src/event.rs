//! What a download tells its caller.

use std::time::Duration;

/// What a download is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DownloadEvent {
    /// An earlier run had saved this many meetings.
    Resuming(usize),
    /// A page has been saved.
    Saved {
        /// The meetings saved so far.
        saved: usize,
        /// The meetings that match.
        total: usize,
    },
    /// The file of this name was replaced, since the meeting's record has changed.
    Revised(String),
    /// A request failed, and will be repeated.
    Retrying {
        /// What the server said.
        cause: String,
        /// How long until then.
        wait: Duration,
    },
}

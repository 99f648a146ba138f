//! What a long job says on standard error.

use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes a line to standard error, which may be closed.
pub fn tell(message: impl std::fmt::Display) {
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// A bar that shows on a terminal only, and goes when dropped.
pub(crate) fn bar(label: impl Into<String>, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}").expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style).with_message(label.into()).with_finish(ProgressFinish::AndClear)
}

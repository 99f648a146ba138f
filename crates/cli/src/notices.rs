//! What the user should know about the input: told at once, and kept for the report.

use std::sync::{Mutex, PoisonError};

static GIVEN: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn give(notice: String) {
    crate::tell(format_args!("notice: {notice}"));
    GIVEN.lock().unwrap_or_else(PoisonError::into_inner).push(notice);
}

pub fn given() -> Vec<String> {
    GIVEN.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

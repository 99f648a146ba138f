//! What the user should know about the input: told at once, and kept for the report.

use std::sync::{Mutex, PoisonError};

use shingi_core::Notice;

static GIVEN: Mutex<Vec<Notice>> = Mutex::new(Vec::new());

pub fn give(notice: Notice) {
    crate::tell(format_args!("notice: {notice}"));
    GIVEN.lock().unwrap_or_else(PoisonError::into_inner).push(notice);
}

pub fn give_once(notice: Notice) {
    if !GIVEN.lock().unwrap_or_else(PoisonError::into_inner).contains(&notice) {
        give(notice);
    }
}

pub fn given() -> Vec<Notice> {
    GIVEN.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

//! Notices on the input.

use askama::Template;
use shingi_core::Notice;

use crate::Lang;

/// More remarks than this start folded.
const OPEN_REMARKS: usize = 3;

/// Warnings, which are always in view, and then the other notices.
#[derive(Template)]
#[template(path = "notices.html")]
pub struct Notices {
    lang: Lang,
    warnings: Vec<String>,
    remarks: Vec<String>,
}

impl Notices {
    /// Words `notices` in `lang`.
    pub fn new(notices: &[Notice], lang: Lang) -> Self {
        let worded = |are_warnings: bool| {
            let chosen = notices.iter().filter(|notice| notice.message.is_warning() == are_warnings);
            chosen.map(|notice| lang.notice(notice)).collect()
        };
        Self { lang, warnings: worded(true), remarks: worded(false) }
    }
}

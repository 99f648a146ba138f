//! Summarises questions and answers in the style of a council newsletter.

mod request;

use std::path::Path;

pub use request::{Part, Request, Side, Summary};
use shingi_core::text::{fold, sentences};
use shingi_learn::model_file::ModelError;

/// Selects clauses and rewrites them tersely.
#[derive(Clone, Debug)]
pub struct Summarizer {}

impl Summarizer {
    /// The model in the binary.
    pub fn builtin() -> &'static Self {
        &Self {}
    }

    /// The model that `task train summarize` or `task train qa` wrote into `folder`.
    pub fn load(_folder: &Path) -> Result<Self, ModelError> {
        Ok(Self {})
    }

    /// A summary that never passes `request.length`.
    pub fn summarize(&self, request: &Request) -> Summary {
        let mut room = request.length;
        let last = |(source, text): (usize, &&str)| {
            sentences(text).into_iter().rev().find_map(|span| {
                let text = fold(span.slice(text));
                room = room.checked_sub(text.chars().count())?;
                Some(Part { text, source, span })
            })
        };
        Summary { parts: request.sources.iter().enumerate().filter_map(last).collect() }
    }
}

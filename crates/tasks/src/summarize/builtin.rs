//! The default method: the summariser of `shingi summarize`.

use std::path::Path;

use rayon::prelude::*;
use shingi_summary::Summarizer;

use super::lessons::{self, Brief, Lesson};
use super::{Input, Summarize};
use crate::{About, Method, Options, TaskError, Training};

/// The summary of each brief, by the summariser in `folder` or else the built-in one.
pub(crate) fn summaries(briefs: &[Brief], folder: Option<&Path>) -> Result<Vec<String>, TaskError> {
    let loaded = folder.map(Summarizer::load).transpose()?;
    let summarizer = loaded.as_ref().unwrap_or_else(|| Summarizer::builtin());
    Ok(briefs.par_iter().map(|brief| summarizer.summarize(&brief.request(&[&brief.source])).to_string()).collect())
}

pub(super) struct Builtin;

impl Method<Summarize> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Keeps the phrases likeliest to be in the newsletter, and rewrites them",
            settings: &[lessons::ALSO],
        }
    }

    fn train(&self, training: &Training<Summarize>, folder: &Path) -> Result<(), TaskError> {
        let lessons = training.examples.iter().map(|&(item, summary)| Lesson {
            day: item.group.clone(),
            brief: item.input.brief(),
            summary: summary.clone(),
        });
        lessons::train(lessons.collect(), training.left_out, training.options, folder)
    }

    fn predict(&self, inputs: &[&Input], _: &(), folder: Option<&Path>, _: &Options) -> Result<Vec<String>, TaskError> {
        summaries(&inputs.iter().map(|input| input.brief()).collect::<Vec<_>>(), folder)
    }
}

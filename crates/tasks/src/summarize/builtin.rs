//! The default method: the summariser of `shingi summarize --terse`.

use std::path::Path;

use rayon::prelude::*;
use shingi_summary::{Source, Summarizer};

use super::request::OwnedRequest;
use super::training::{self, Written};
use super::{Input, Summarize};
use crate::{About, Method, Options, TaskError, Training};

/// The summary of each request, by the summariser in `folder` or else the built-in one of the terse style.
pub(crate) fn summaries(requests: &[OwnedRequest], folder: Option<&Path>) -> Result<Vec<String>, TaskError> {
    let loaded = folder.map(Summarizer::load).transpose()?;
    let summarizer = loaded.as_ref().unwrap_or_else(|| Summarizer::terse());
    let summary = |request: &OwnedRequest| {
        let meeting = request.meeting();
        summarizer.summarize(&request.borrowed(&[Source::speech(&(&meeting).into(), 0)])).to_string()
    };
    Ok(requests.par_iter().map(summary).collect())
}

pub(super) struct Builtin;

impl Method<Summarize> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Keeps the phrases likeliest to be in the newsletter, and rewrites them",
            settings: &[training::ALSO],
        }
    }

    fn train(&self, training: &Training<Summarize>, folder: &Path) -> Result<(), TaskError> {
        let written = training.examples.iter().map(|&(item, summary)| Written {
            day: item.group.clone(),
            request: item.input.request(),
            summary: summary.clone(),
        });
        training::train(written.collect(), training.left_out, training.options, folder)
    }

    fn predict(&self, inputs: &[&Input], _: &(), folder: Option<&Path>, _: &Options) -> Result<Vec<String>, TaskError> {
        summaries(&inputs.iter().map(|input| input.request()).collect::<Vec<_>>(), folder)
    }
}

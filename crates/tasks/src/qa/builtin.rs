//! The default method: the look-up of `shingi ask`, then the summariser.

use std::path::Path;

use shingi_core::Meeting;

use super::passage::on_their_days;
use super::{Input, Label, Qa, passages};
use crate::summarize::builtin::summaries;
use crate::summarize::request::OwnedRequest;
use crate::summarize::training::{self, Written};
use crate::{About, Item, Method, Options, TaskError, Training};

pub(super) struct Builtin;

impl Method<Qa> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Finds the answer as `ask` does, and summarises it",
            settings: &[training::ALSO],
        }
    }

    fn train(&self, training: &Training<Qa>, folder: &Path) -> Result<(), TaskError> {
        let inputs: Vec<&Input> = training.examples.iter().map(|(item, _)| &item.input).collect();
        // The official training file has no passages, so those are looked up in any minutes given.
        let has_minutes = on_their_days(inputs.iter().copied(), training.context).next().is_some();
        let found = if has_minutes { passages(&inputs, training.context)? } else { Vec::new() };
        let one = |(index, &(item, label)): (usize, &(&Item<Qa>, &Label))| {
            let passage = found.get(index).filter(|_| label.passage.is_empty()).unwrap_or(&label.passage);
            Written {
                day: item.group.clone(),
                request: item.input.request(passage.clone()),
                summary: label.summary.clone(),
            }
        };
        let written = training.examples.iter().enumerate().map(one).collect();
        training::train(written, training.left_out, training.options, folder)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        meetings: &Vec<Meeting>,
        folder: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let found = inputs.iter().zip(passages(inputs, meetings)?);
        let requests: Vec<OwnedRequest> = found.map(|(input, passage)| input.request(passage)).collect();
        let summarized = summaries(&requests, folder)?.into_iter().zip(requests);
        Ok(summarized.map(|(summary, request)| Label { summary, passage: request.source }).collect())
    }
}

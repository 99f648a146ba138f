//! The default method: the look-up of `shingi ask`, then the summariser.

use std::path::Path;

use shingi_core::Meeting;

use super::passage::on_their_days;
use super::{Input, Label, Qa, passages};
use crate::summarize::builtin::summaries;
use crate::summarize::lessons::{self, Brief, Lesson};
use crate::{About, Item, Method, Options, TaskError, Training};

pub(super) struct Builtin;

impl Method<Qa> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Finds the answer as `ask` does, and summarises it",
            settings: &[lessons::ALSO],
        }
    }

    fn train(&self, training: &Training<Qa>, folder: &Path) -> Result<(), TaskError> {
        let inputs: Vec<&Input> = training.examples.iter().map(|(item, _)| &item.input).collect();
        // The official training file has no passages, so those are looked up in any minutes given.
        let has_minutes = on_their_days(inputs.iter().copied(), training.context).next().is_some();
        let found = if has_minutes { passages(&inputs, training.context)? } else { Vec::new() };
        let lesson = |(index, &(item, label)): (usize, &(&Item<Qa>, &Label))| {
            let passage = found.get(index).filter(|_| label.passage.is_empty()).unwrap_or(&label.passage);
            Lesson { day: item.group.clone(), brief: item.input.brief(passage.clone()), summary: label.summary.clone() }
        };
        let lessons = training.examples.iter().enumerate().map(lesson).collect();
        lessons::train(lessons, training.left_out, training.options, folder)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        meetings: &Vec<Meeting>,
        folder: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let found = inputs.iter().zip(passages(inputs, meetings)?);
        let briefs: Vec<Brief> = found.map(|(input, passage)| input.brief(passage)).collect();
        let summarized = summaries(&briefs, folder)?.into_iter().zip(briefs);
        Ok(summarized.map(|(summary, brief)| Label { summary, passage: brief.source }).collect())
    }
}

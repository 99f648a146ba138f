//! The default method: the engine of `money`, with its best link always written.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::Budget;
use shingi_learn::model_file::{Provenance, fingerprint};
use shingi_money::{Analyzer, Ingredient, Lesson, Models, Passage, Verdict};

use super::{Bam, Input, Label};
use crate::{About, Method, Options, Setting, TaskError, Training};

pub(crate) const START: Setting = Setting {
    name: "start",
    default: "model-labels",
    help: "what training builds on: model-labels (the built-in model before any official label), builtin, nothing, \
           or a model folder",
};
const WITHOUT: Setting = Setting {
    name: "without",
    default: "",
    help: "features to leave out of training, joined by commas: clause, cues, year, speaker, size, neighbours, \
           figure, description, topic",
};

pub(super) struct Builtin;

impl Method<Bam> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Log-linear role model and linker, trained on model labels and then on the given ones",
            settings: &[START, WITHOUT],
        }
    }

    fn train(&self, training: &Training<Bam>, folder: &Path) -> Result<(), TaskError> {
        let without = training.options.settings.given(&WITHOUT).into_iter().flat_map(|names| names.split(','));
        let without: Vec<Ingredient> = without.map(str::parse).try_collect().map_err(TaskError::Usage)?;
        let positions = training.context.items.iter().zip(0..).map(|(item, at)| (&item.id, at)).into_group_map();
        let rows = |ids: &Vec<String>| ids.iter().filter_map(|id| positions.get(id)).flatten().copied().collect();
        let lessons = training.examples.iter().map(|(item, label)| Lesson {
            meeting: &item.input.meeting,
            place: item.input.place(),
            role: label.role,
            related: rows(&label.links),
            // Without its budget, a link would be taken for the absence of one.
            strict: label.strict.as_ref().filter(|ids| ids.iter().all(|id| positions.contains_key(id))).map(rows),
        });
        let mut models = start(training.options, training.left_out)?;
        models.refine(&lessons.collect_vec(), training.context, &without);
        let data = fingerprint(training.examples.iter().map(|(item, label)| format!("{}{label:?}", item.id)));
        let settings = format!("without={without:?}");
        Ok(models.save(folder, Provenance { settings, data, ..Provenance::default() })?)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        budget: &Budget,
        folder: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        if budget.items.is_empty() {
            return Err(TaskError::Usage("`bam` links amounts to a budget: give it with --budget".to_owned()));
        }
        let models = Models::load_or_builtin(folder)?;
        let analyzer = Analyzer::new(budget, &models);
        let ids = |item: Option<usize>| item.map(|item| budget.items[item].id.clone()).into_iter().collect();
        let label = |Verdict { role, best_row, link }| Label {
            role: Some(role),
            links: ids(best_row),
            strict: Some(ids(link.map(|link| link.item))),
        };
        let judge = |inputs: &[&Input]| {
            let listed = inputs.iter().map(|input| input.place()).collect_vec();
            analyzer.judge(&inputs[0].meeting, &listed).into_iter().map(label)
        };
        Ok(inputs.par_chunk_by(|a, b| Arc::ptr_eq(&a.meeting, &b.meeting)).flat_map_iter(judge).collect())
    }
}

/// The models that training builds on.
pub(crate) fn start(options: &Options, left_out: &[&str]) -> Result<Models, TaskError> {
    match options.settings.get::<String>(&START)?.as_str() {
        "model-labels" => Ok(Models::builtin().first_stage()),
        "nothing" => Ok(Models::default()),
        "builtin" if left_out.is_empty() => Ok(Models::builtin()),
        "builtin" => Err(TaskError::Usage(
            "start=builtin cannot be cross-validated: that model has seen the official 2019 labels".to_owned(),
        )),
        folder => Ok(Models::load(Path::new(folder))?),
    }
}

impl Input {
    fn place(&self) -> Passage {
        Passage { speech: self.speech, span: self.span }
    }
}

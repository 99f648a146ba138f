//! The default method: the engine of `money`, with its best link always written.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::{Budget, Passage};
use shingi_learn::model_file::{Provenance, fingerprint};
use shingi_money::steps::FeatureGroup;
use shingi_money::{Analyzer, MoneyModels, Role};

use super::listed::with_listed;
use super::training::{LabelledAmount, first_stage, refine};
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
           figure, description, topic, measured",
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
        let without: Vec<_> = without.map(feature_group).try_collect()?;
        let positions = training.context.items.iter().zip(0..).map(|(item, at)| (&item.id, at)).into_group_map();
        let rows = |ids: &Vec<String>| ids.iter().filter_map(|id| positions.get(id)).flatten().copied().collect();
        let labels = training.examples.iter().map(|(item, label)| LabelledAmount {
            meeting: &item.input.meeting,
            place: item.input.place(),
            role: label.role,
            related: rows(&label.links),
            // Without its budget, a link would be taken for the absence of one.
            strict: label.strict.as_ref().filter(|ids| ids.iter().all(|id| positions.contains_key(id))).map(rows),
        });
        let mut models = start(training.options, training.left_out)?;
        refine(&mut models, &labels.collect_vec(), training.context, &without);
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
        let models = MoneyModels::load_or_builtin(folder)?;
        let analyzer = Analyzer::new(budget, &models);
        let ids = |item: Option<usize>| item.map(|item| budget.items[item].id.clone()).into_iter().collect();
        let judge = |inputs: &[&Input]| {
            let (transcript, listed) = ((&*inputs[0].meeting).into(), inputs.iter().map(|it| it.place()).collect_vec());
            let (spoken, positions) = with_listed(&transcript, &listed);
            let scores = analyzer.scores(&transcript, &spoken);
            let label = |(place, position): (Passage, Option<usize>)| {
                let mention = position.map(|at| analyzer.mention(&spoken[at], &scores[at]));
                let rows = position.map_or_else(|| analyzer.rank(&transcript, place), |at| scores[at].rows.clone());
                Label {
                    role: Some(mention.map_or(Role::NotMoney, |mention| mention.role)),
                    links: ids(rows.first().map(|row| row.item)),
                    strict: Some(ids(mention.and_then(|mention| mention.link).map(|link| link.item))),
                }
            };
            listed.into_iter().zip(positions).map(label).collect_vec()
        };
        Ok(inputs.par_chunk_by(|a, b| Arc::ptr_eq(&a.meeting, &b.meeting)).flat_map_iter(judge).collect())
    }
}

fn feature_group(name: &str) -> Result<FeatureGroup, TaskError> {
    use FeatureGroup::*;
    let all = [Clause, Cues, Year, Speaker, Size, Neighbours, Figure, Description, Topic, Measured];
    let known = all.into_iter().find(|known| format!("{known:?}").eq_ignore_ascii_case(name.trim()));
    known.ok_or_else(|| TaskError::Usage(format!("there is no group of features `{name}`")))
}

/// The models that training builds on.
pub(crate) fn start(options: &Options, left_out: &[&str]) -> Result<MoneyModels, TaskError> {
    match options.settings.get::<String>(&START)?.as_str() {
        "model-labels" => Ok(first_stage(MoneyModels::builtin())),
        "nothing" => Ok(MoneyModels::default()),
        "builtin" if left_out.is_empty() => Ok(MoneyModels::builtin()),
        "builtin" => Err(TaskError::Usage(
            "start=builtin cannot be cross-validated: that model has seen the official 2019 labels".to_owned(),
        )),
        folder => Ok(MoneyModels::load(Path::new(folder))?),
    }
}

impl Input {
    fn place(&self) -> Passage {
        Passage { speech: self.speech, span: self.span }
    }
}

//! The default method: the checker of `shingi verify`, with the task's two further judgements.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shingi_dialogue::Lookup;
use shingi_learn::model_file;

use super::fakes::Manipulation;
use super::judge::AnswerJudge;
use super::{AKBL_MANIPULATIONS, Input, Label, Verify, facts};
use crate::lines::Minutes;
use crate::{About, Method, Options, Setting, Task, TaskError, Training};

const FAKES: Setting = Setting {
    name: "fakes",
    default: "none",
    help: "pseudo-fakes to train on: none, akbl (negation, exchange, antonym) or all (also numbers and names)",
};
const EXTRA: Setting =
    Setting { name: "extra", default: "", help: "a further file to train on, which cross-validation does not score" };
const THRESHOLD: Setting =
    Setting { name: "threshold", default: "0.5", help: "the least probability at which a summary counts as true" };
const COVERAGE: Setting = Setting {
    name: "coverage",
    default: "0.75",
    help: "in fact verification, the least share of a true summary that its passage has",
};

const MANIPULATIONS: [(&str, &[Manipulation]); 3] =
    [("none", &[]), ("akbl", AKBL_MANIPULATIONS), ("all", &Manipulation::ALL)];

pub(super) struct Builtin;

impl Method<Verify> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "The claim checker, with a classifier that also rejects fragments and answers beside the point",
            settings: &[FAKES, EXTRA, THRESHOLD, COVERAGE],
        }
    }

    fn train(&self, training: &Training<Verify>, folder: &Path) -> Result<(), TaskError> {
        let options = training.options;
        let manipulations = options.settings.choose(&FAKES, &MANIPULATIONS)?;
        let (_, extra) = Verify::read(options.settings.given(&EXTRA).map(PathBuf::from).as_slice(), options)?;
        let extra = extra.iter().filter(|item| !training.left_out.contains(&item.group.as_str()));
        let labelled =
            training.examples.iter().copied().chain(extra.filter_map(|item| Some((item, item.label.as_ref()?))));
        let examples: Vec<_> =
            labelled.filter_map(|(item, label)| Some((item.input.answer()?, label.is_true))).collect();
        if examples.is_empty() {
            return Err(TaskError::Usage(
                "fact verification learns nothing: train on items with an `AnswerOriginal`".to_owned(),
            ));
        }
        Ok(AnswerJudge::train(&examples, manipulations, options.seed, folder)?)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        minutes: &Minutes,
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        if minutes.meetings.is_empty() && inputs.iter().any(|input| input.answer().is_none()) {
            return Err(TaskError::Usage(
                "fact verification needs the numbered minutes: --minutes Pref13_tokyo.json".to_owned(),
            ));
        }
        let loaded = folder.map(model_file::load::<AnswerJudge>).transpose()?;
        let judge = loaded.as_ref().unwrap_or_else(|| AnswerJudge::builtin());
        let threshold: f32 = options.settings.get(&THRESHOLD)?;
        let coverage = options.settings.get(&COVERAGE)?;
        let mut days = inputs.iter().filter(|input| input.answer().is_none()).map(|input| input.date);
        let minutes = &minutes.on_days(days.clone());
        if let Some(day) = days.next().flatten().filter(|_| minutes.meetings.is_empty()) {
            return Err(TaskError::other_days(day));
        }
        let lookup = Lookup::new(&minutes.meetings);
        let label = |input: &&Input| match input.answer() {
            Some(answer) => (judge.probability(&answer) >= threshold).into(),
            None => facts::judge(input, minutes, &lookup, coverage),
        };
        Ok(inputs.par_iter().map(label).collect())
    }
}

//! The default method: the engine of `shingi stance --topic`.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use shingi_japanese::{Document, Sentence};
use shingi_learn::Features;
use shingi_learn::model_file::{self, Provenance, fingerprint};
use shingi_learn::ridge::{Fitting, Ridge};
use shingi_stance::topic::{Judgement, SHARES, Topic, TopicFeatures, TopicModel};

use super::{Classify, Input};
use crate::{About, Method, Options, TaskError, Training};

const FAMILIAR: Fitting = Fitting { l2: 3.0, commonest: usize::MAX, size: 150_000 };
const GENERAL: Fitting = Fitting { l2: 3.0, commonest: 40_000, size: 40_000 };

pub(super) struct Builtin;

/// The share of `judgements` that give each label of [`SHARES`].
fn shares(judgements: &[Judgement]) -> [f32; 6] {
    [(0, 1), (1, 1), (2, 1), (2, 2), (3, 1), (3, 2)].map(|(question, code)| {
        judgements.iter().filter(|it| it.codes()[question] == code).count() as f32 / judgements.len() as f32
    })
}

/// What `read` makes of the topic and the sentence of `input`.
fn with_sentence<T>(input: &Input, topics: &HashMap<&str, Topic>, read: impl Fn(&Topic, Sentence) -> T) -> T {
    let document = Document::of_one_sentence(&input.utterance);
    read(&topics[input.topic.as_str()], document.sentence(0).expect("it has one sentence"))
}

fn topics<'a>(inputs: impl Iterator<Item = &'a Input>) -> Result<HashMap<&'a str, Topic>, TaskError> {
    let parse = |text: &'a str| Ok((text, Topic::new(text).map_err(|cause| TaskError::Method(cause.into()))?));
    inputs.map(|input| input.topic.as_str()).unique().map(parse).collect()
}

impl Method<Classify> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Ridge regression from words and characters, with the topic masked, onto the share of annotators \
                      who give each label",
            settings: &[],
        }
    }

    fn train(&self, training: &Training<Classify>, folder: &Path) -> Result<(), TaskError> {
        let topics = topics(training.examples.iter().map(|(item, _)| &item.input))?;
        let examples = &training.examples;
        let seen: Vec<_> =
            examples.par_iter().map(|(item, _)| with_sentence(&item.input, &topics, TopicFeatures::new)).collect();
        let targets = examples.iter().zip(&seen).map(|((_, labels), seen)| seen.orient(shares(labels))).collect_vec();
        let fit = |features: fn(&TopicFeatures) -> Features, fitting: Fitting| {
            Ridge::fit(&seen.iter().map(features).collect_vec(), &targets, fitting)
        };
        let (familiar, general) =
            rayon::join(|| fit(TopicFeatures::all, FAMILIAR), || fit(|seen| seen.shared.clone(), GENERAL));
        let data = examples.iter().zip(&targets).map(|((item, _), it)| format!("{}{it:?}", item.input.utterance));
        let provenance = Provenance {
            labels: SHARES.map(String::from).into(),
            settings: format!("familiar {FAMILIAR:?}, general {GENERAL:?}"),
            seed: 0,
            data: fingerprint(data),
        };
        let topics = topics.values().map(Topic::key).sorted().dedup().collect();
        Ok(model_file::save(folder, &TopicModel { topics, familiar, general }, provenance)?)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        _: &(),
        folder: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<Vec<Judgement>>, TaskError> {
        let trained: Option<TopicModel> = folder.map(model_file::load).transpose()?;
        let model = trained.as_ref().unwrap_or_else(|| TopicModel::builtin());
        let topics = topics(inputs.iter().copied())?;
        let judge = |topic: &Topic, sentence: Sentence| vec![model.estimate(topic, sentence).judgement()];
        Ok(inputs.par_iter().map(|input| with_sentence(input, &topics, judge)).collect())
    }
}

//! The default method: the engine of `shingi stance --topic`.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use shingi_learn::model_file;
use shingi_stance::topic::{Judgement, Labelled, Topic, TopicModel};

use super::{Classify, Input};
use crate::{About, Method, Options, TaskError, Training};

pub(super) struct Builtin;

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
        let examples = training.examples.iter().map(|(item, judgements)| Labelled {
            topic: &topics[item.input.topic.as_str()],
            sentence: &item.input.utterance,
            judgements,
        });
        Ok(TopicModel::train(&examples.collect_vec(), folder)?)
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
        Ok(inputs
            .par_iter()
            .map(|input| vec![model.estimate(&topics[input.topic.as_str()], &input.utterance).judgement()])
            .collect())
    }
}

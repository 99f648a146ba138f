//! KSU's relevance, fact-checkability and stance classifiers.

use std::path::Path;

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};
use shingi_core::text::{fold, tokenize};
use shingi_learn::model_file::Model;
use shingi_neural::models::{Body, Shallow};
use shingi_neural::{NeuralExample, Schedule};
use shingi_stance::topic::Judgement;

use super::{Flags, WIDEST, is_yes};
use crate::classify::ngram::train_two_stage;
use crate::classify::two_stage::TwoStage;
use crate::classify::{Classify, Input};
use crate::neural::catalogue::{KSU_CLASSIFY, RELEVANCE, WIDTH};
use crate::{About, Item, Method, Options, TaskError, Training};

/// One layer over a bag of words takes far larger steps than an LSTM can.
const BAG_RATE: f64 = 20.0;

pub(super) struct Ksu;

#[derive(Serialize, Deserialize)]
struct Recipe {
    relevance: Relevance,
    stance: TwoStage,
}

impl Model for Recipe {
    const KIND: &'static str = "classify-ksu";
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Relevance {
    /// Re1: the topic and the sentence as one text.
    Joined,
    /// Re2, which the paper does not define: one layer cannot relate the two halves of a joined text,
    /// so this gives it each word paired with the topic, and the words that the two share.
    Paired,
}

impl Relevance {
    fn words(self, input: &Input) -> Vec<String> {
        let (topic, sentence) = (words(&input.topic), words(&input.utterance));
        match self {
            Self::Joined => [topic, sentence].concat(),
            Self::Paired => {
                let name = topic.concat();
                let shared = sentence.iter().filter(|word| word.chars().count() > 1 && topic.contains(word));
                let shared = shared.map(|_| "<shared>".to_owned());
                shared.chain(sentence.iter().map(|word| format!("{name} {word}"))).collect()
            }
        }
    }
}

fn words(text: &str) -> Vec<String> {
    tokenize(&fold(text)).iter().map(|token| token.surface.to_owned()).collect()
}

/// Examples whose targets are the shares of annotators who answered no and yes.
fn examples(
    training: &Training<Classify>,
    words: impl Fn(&Input) -> Vec<String>,
    answer: fn(&Judgement) -> bool,
) -> Vec<NeuralExample<Vec<String>, Vec<f32>>> {
    let example = |&(item, labels): &(&Item<Classify>, &Vec<Judgement>)| {
        let yes = labels.iter().filter(|label| answer(label)).count() as f32 / labels.len() as f32;
        NeuralExample { group: item.input.utterance.clone(), input: words(&item.input), target: vec![1.0 - yes, yes] }
    };
    training.examples.iter().map(example).collect()
}

impl Method<Classify> for Ksu {
    fn about(&self) -> About {
        KSU_CLASSIFY
    }

    fn train(&self, training: &Training<Classify>, folder: &Path) -> Result<(), TaskError> {
        let flags = Flags::new(KSU_CLASSIFY, training.options);
        let relevance = flags.choose(&RELEVANCE, &[("Re1", Relevance::Joined), ("Re2", Relevance::Paired)])?;
        let (schedule, lstm) = (flags.schedule()?, Body::Lstm(flags.size(&WIDTH, WIDEST)?));
        let stance = train_two_stage(training)?;
        let relevant = examples(training, |input| relevance.words(input), |label| label.relevant);
        let faster = Schedule { rate: schedule.rate * BAG_RATE, ..schedule.clone() };
        Shallow::train(Body::Bag, &relevant, &faster, &folder.join("relevance"))?;
        let checkable = examples(training, |input| words(&input.utterance), |label| label.checkable);
        Shallow::train(lstm, &checkable, &schedule, &folder.join("checkability"))?;
        flags.save(folder, &Recipe { relevance, stance })
    }

    fn predict(
        &self,
        inputs: &[&Input],
        _: &(),
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Vec<Judgement>>, TaskError> {
        let flags = Flags::new(KSU_CLASSIFY, options);
        let (folder, Recipe { relevance, stance }) = flags.load(folder)?;
        let device = flags.device()?;
        let ask = |part: &str, words: &dyn Fn(&Input) -> Vec<String>| {
            Shallow::load(&folder.join(part), device)?.predict(&inputs.iter().copied().map(words).collect_vec())
        };
        let relevant = ask("relevance", &|input| relevance.words(input))?;
        let checkable = ask("checkability", &|input| words(&input.utterance))?;
        let judgements = izip!(inputs, relevant, checkable).map(|(input, relevant, checkable)| {
            let side = stance.predict(&input.utterance);
            vec![Judgement { relevant: is_yes(&relevant), checkable: is_yes(&checkable), side }]
        });
        Ok(judgements.collect())
    }
}

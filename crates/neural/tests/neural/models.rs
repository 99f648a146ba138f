//! Each network has a gradient for every tensor, overfits a toy set, and predicts the same once loaded.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use shingi_neural::models::*;
use shingi_neural::{Device, NeuralExample, Result, Schedule, Text, Units};

use crate::checkpoints::{bert, marian};

const SOURCES: [&str; 4] =
    ["図書館の本を増やす。", "公園の木を減らす。", "図書館の木を減らすべきだ。", "公園の本を増やす。"];
const TARGETS: [&str; 4] = ["本を増やす。", "公園の木。", "木を減らす。", "公園の本。"];
const CLASSES: [usize; 4] = [0, 1, 2, 0];

pub fn schedule(epochs: usize, rate: f64) -> Schedule {
    let checkpoint_every = Duration::MAX;
    Schedule { epochs, batch: 4, rate, dropout: 0.01, patience: 0, seed: 1, device: Device::Cpu, checkpoint_every }
}

pub fn examples<I, T, const N: usize>(inputs: [I; N], targets: [T; N]) -> Vec<NeuralExample<I, T>> {
    inputs
        .into_iter()
        .zip(targets)
        .map(|(input, target)| NeuralExample { group: String::new(), input, target })
        .collect()
}

fn class_weights() -> [Vec<f32>; 4] {
    CLASSES.map(|class| (0..3).map(|other| f32::from(other == class)).collect())
}

fn likeliest(rows: Vec<Vec<f32>>) -> Vec<usize> {
    rows.into_iter().map(|row| row.into_iter().position_max_by(f32::total_cmp).unwrap()).collect()
}

fn words(text: &str) -> Vec<String> {
    shingi_core::text::tokenize(text).iter().map(|token| token.surface.to_owned()).collect()
}

/// Runs the three checks. Only tensors whose names hold one of `fixed` may go without a gradient.
fn check<M, Answer: PartialEq + Debug>(
    train: impl Fn(&Schedule, &Path) -> Result<M>,
    load: fn(&Path, Device) -> Result<M>,
    predict: impl Fn(&M) -> Result<Vec<Answer>>,
    expected: &[Answer],
    fixed: &[&str],
    rate: f64,
) {
    let folder = tempfile::tempdir().unwrap();
    let weights_after_one_step = |rate| {
        train(&schedule(1, rate), folder.path()).unwrap();
        let mut files = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let file = files.find(|path| path.extension().unwrap() == "safetensors").unwrap();
        candle_core::safetensors::load(file, &candle_core::Device::Cpu).unwrap()
    };
    // Adam's first step moves a weight by about the rate if it has a gradient, and decay by far less.
    let (before, after) = (weights_after_one_step(1e-12), weights_after_one_step(1.0));
    for (name, before) in before.iter().filter(|(name, _)| !fixed.iter().any(|part| name.contains(part))) {
        let moved: f32 = (before - &after[name]).unwrap().abs().unwrap().max_all().unwrap().to_scalar().unwrap();
        assert!(moved > 0.3, "{name} moved by {moved}");
    }
    let trained = train(&schedule(150, rate), folder.path()).unwrap();
    assert_eq!(predict(&trained).unwrap(), expected);
    assert_eq!(predict(&load(folder.path(), Device::Cpu).unwrap()).unwrap(), expected);
}

#[test]
fn the_encoder_classifier_learns() {
    let folder = tempfile::tempdir().unwrap();
    let tuning = FineTuning { encoder: bert(folder.path(), &SOURCES.concat()), tokens: 32, frozen: 0 };
    let texts = SOURCES.map(|source| Text::pair("本", source));
    let examples = examples(texts.clone(), class_weights());
    let train = |schedule: &Schedule, folder: &Path| EncoderClassifier::train(&tuning, &examples, schedule, folder);
    // A bias of the keys shifts all scores of a query alike, so its gradient is zero.
    check(
        train,
        EncoderClassifier::load,
        |model| model.predict(&texts).map(likeliest),
        &CLASSES,
        &["embeddings", "key.bias"],
        0.005,
    );
}

#[test]
fn the_shallow_classifiers_learn() {
    let inputs = SOURCES.map(words);
    let examples = examples(inputs.clone(), class_weights());
    for body in [Body::Bag, Body::Lstm(8)] {
        let train = |schedule: &Schedule, folder: &Path| Shallow::train(body, &examples, schedule, folder);
        check(train, Shallow::load, |model| model.predict(&inputs).map(likeliest), &CLASSES, &[], 0.02);
    }
}

#[test]
fn the_tagger_learns() {
    let inputs = SOURCES.map(|source| Words { words: words(source), stretches: vec![0..2, 4..5] });
    let targets = CLASSES.map(|class| vec![class, 2 - class]);
    let examples = examples(inputs.clone(), targets.clone());
    let vectors = BTreeMap::from([("本", &[1.0, 0.0, 2.0, 0.0][..]), ("公園", &[0.0, 1.0, 0.0, 3.0][..])]);
    let train = |schedule: &Schedule, folder: &Path| Tagger::train(&examples, 3, &vectors, 8, schedule, folder);
    check(train, Tagger::load, |model| model.predict(&inputs), &targets, &["vectors"], 0.02);
}

#[test]
fn the_summarizer_learns_with_and_without_each_mechanism() {
    let articles =
        SOURCES.map(|source| Article { topic: "木の本の話".to_owned(), source: source.to_owned(), length: 6 });
    let mut articles = articles.to_vec();
    articles.iter_mut().zip(TARGETS).for_each(|(article, target)| article.length = target.chars().count());
    let examples = examples(articles.clone().try_into().unwrap(), TARGETS.map(String::from));
    for (units, all) in [(Units::Morphemes, false), (Units::Subwords, true)] {
        let shape =
            SummarizerShape { units, vocabulary: 30, width: 24, tokens: 20, diversity: all, length_embedding: all };
        let train =
            |schedule: &Schedule, folder: &Path| AbstractiveSummarizer::train(shape, &examples, schedule, folder);
        check(
            train,
            AbstractiveSummarizer::load,
            |model| model.summarize(&articles),
            &TARGETS.map(String::from),
            &[],
            0.02,
        );
    }
}

fn check_generator(origin: Origin, fixed: &[&str]) {
    let (inputs, targets) = (SOURCES.map(String::from), TARGETS.map(String::from));
    let examples = examples(inputs.clone(), targets.clone());
    let train = |schedule: &Schedule, folder: &Path| Generator::train(&origin, 32, &examples, schedule, folder);
    check(train, Generator::load, |model| model.generate(&inputs, 20), &targets, fixed, 0.005);
}

#[test]
fn a_new_t5_learns() {
    check_generator(Origin::Scratch { width: 32, layers: 1, vocabulary: 30 }, &[]);
}

#[test]
fn marian_learns() {
    let folder = tempfile::tempdir().unwrap();
    check_generator(Origin::Pretrained(marian(folder.path(), &SOURCES.concat())), &["shared", "k_proj.bias"]);
}

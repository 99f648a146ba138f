//! KitAi-PI (NTCIR-14): extracts the sentences that a regression finds important.

mod similarity;
mod svr;

use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_core::text::{Morpheme, Pos, head, sentences, tokenize};
use shingi_learn::Features;
use shingi_learn::model_file::{self, Model, ModelError, Provenance, fingerprint};
use shingi_learn::probe;

use super::{Input, Summarize};
use crate::{About, Method, Options, Setting, TaskError, Training, word_vectors};
use similarity::Similarity;
use svr::Regression;

const SIMILARITY: Setting = Setting {
    name: "similarity",
    default: "average",
    help: "what labels the training sentences: bow, edit, rouge, word2vec, doc2vec or average",
};
const VECTORS: Setting =
    Setting { name: "vectors", default: "", help: "a word2vec file, in place of vectors trained on the input" };
const COMPRESSION: Setting = Setting {
    name: "compression",
    default: "false",
    help: "true cuts each sentence from its first content word to its last verbal noun",
};

pub(super) struct Kitai;

#[derive(Serialize, Deserialize)]
struct Importance {
    similarity: Similarity,
    regression: Regression,
}

impl Model for Importance {
    const KIND: &'static str = "kitai";
    const TRAINED_BY: &'static str = "summarize --method kitai";

    fn probe(&self) -> Vec<f32> {
        let input = Input {
            speaker: "町長".to_owned(),
            main_topic: String::new(),
            sub_topic: String::new(),
            source: probe::ANSWER.to_owned(),
            length: 0,
        };
        self.scores(&input, &utterances(&input.source)).collect()
    }
}

fn utterances(text: &str) -> Vec<&str> {
    text.lines().flat_map(|line| sentences(line).into_iter().map(|span| span.slice(line))).collect()
}

/// The paper's three kinds of feature: words, position and speaker.
fn features(input: &Input, utterances: &[&str], at: usize) -> Features {
    let mut features = Features::new();
    let words = tokenize(utterances[at]).iter().map(Morpheme::lemma).unique().collect_vec();
    words.iter().for_each(|word| features.add_weighted("word", word, (words.len() as f32).sqrt().recip()));
    features.number("position", (at + 1) as f32 / utterances.len() as f32);
    features.add("speaker", &input.speaker);
    features
}

fn compressed(utterance: &str) -> String {
    let tokens = tokenize(utterance);
    let first = tokens.iter().position(|token| token.is_content() || token.pos == Pos::Prefix).unwrap_or(0);
    match tokens[first..].iter().rfind(|token| token.detail() == "サ変接続" && token.is_content()) {
        Some(last) => format!("{}。", tokens[first].span.cover(last.span).slice(utterance)),
        None => utterance[tokens.get(first).map_or(0, |token| token.span.start)..].to_owned(),
    }
}

impl Importance {
    fn scores(&self, input: &Input, utterances: &[&str]) -> impl Iterator<Item = f32> {
        (0..utterances.len()).map(move |at| self.regression.predict(&features(input, utterances, at)))
    }

    /// Takes sentences from the most important down, and cuts the one that meets the limit.
    fn summarize(&self, input: &Input, compresses: bool) -> String {
        let utterances = utterances(&input.source);
        let scores = self.scores(input, &utterances);
        let mut room = input.length;
        let take = |(at, _): (usize, f32)| {
            let text = if compresses { compressed(utterances[at]) } else { utterances[at].to_owned() };
            let text = head(&text, room).to_owned();
            room -= text.chars().count();
            (at, text)
        };
        scores.enumerate().sorted_by(|a, b| b.1.total_cmp(&a.1)).map(take).sorted().map(|(_, text)| text).collect()
    }
}

impl Method<Summarize> for Kitai {
    fn about(&self) -> About {
        About {
            name: "kitai",
            summary: "Extracts sentences by support vector regression on their likeness to the summary",
            settings: &[SIMILARITY, VECTORS, COMPRESSION],
        }
    }

    fn train(&self, training: &Training<Summarize>, folder: &Path) -> Result<(), TaskError> {
        let Options { settings, seed, .. } = training.options;
        let similarity: Similarity = settings.get(&SIMILARITY)?;
        let vectors = word_vectors::given(settings, &VECTORS)?;
        let pairs =
            training.examples.iter().map(|(item, summary)| (utterances(&item.input.source), utterances(summary)));
        let pairs = pairs.collect_vec();
        let rows = (training.examples.iter().zip(&pairs))
            .flat_map(|((item, _), (said, _))| (0..said.len()).map(|at| features(&item.input, said, at)));
        let regression = Regression::fit(&rows.collect_vec(), &similarity.importances(&pairs, vectors, *seed), *seed);
        let data = fingerprint(pairs.iter().flat_map(|(said, summary)| said.iter().chain(summary)));
        let provenance = Provenance { labels: Vec::new(), settings: format!("{similarity:?}"), seed: *seed, data };
        Ok(model_file::save(folder, &Importance { similarity, regression }, provenance)?)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        _: &(),
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<String>, TaskError> {
        let model: Importance = match folder {
            Some(folder) => model_file::load(folder)?,
            None => model_file::embedded(include_bytes!("../../../models/kitai.model"))
                .map_err(|cause| ModelError { file: "the built-in model".to_owned(), cause })?,
        };
        let settings = &options.settings;
        if settings.given(&SIMILARITY).is_some() && settings.get::<Similarity>(&SIMILARITY)? != model.similarity {
            let advice =
                "the model was trained with another `similarity`; train one with `task train`, and give --model";
            return Err(TaskError::Usage(advice.to_owned()));
        }
        let compresses = settings.get(&COMPRESSION)?;
        Ok(inputs.par_iter().map(|input| model.summarize(input, compresses)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compression_runs_from_the_first_content_word_to_the_last_verbal_noun() {
        assert_eq!(compressed("そのため、町内会と協力し、街灯を整備してまいります。"), "町内会と協力し、街灯を整備。");
    }

    #[test]
    fn the_built_in_model_fits_these_features() {
        let model: Importance = model_file::load("models".as_ref()).unwrap();
        assert!(model.probe().iter().any(|&score| score != 0.0));
    }
}

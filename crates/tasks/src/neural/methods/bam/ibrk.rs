//! Ibrk: roles by sequence labelling, and links by the cosine of `[CLS]` vectors.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::Budget;
use shingi_core::text::{fold, sentences};
use shingi_formats::minutes;
use shingi_learn::embedding::{Skipgram, WordVectors, cosine};
use shingi_learn::model_file::Model;
use shingi_money::Role;
use shingi_neural::models::{Embedder, Tagger};
use shingi_neural::{NeuralExample, Text};

use super::ibrk_data::Condition;
use super::{located, rows_for, surroundings};
use crate::bam::{Bam, Input, Label};
use crate::neural::catalogue::{CONDITION, IBRK, LINKS, TOKENS, VECTORS, WIDTH};
use crate::neural::methods::{Flags, JAPANESE_BERT, WIDEST};
use crate::{About, Method, Options, TaskError, Training, word_vectors};

/// The paper's signs that a sentence speaks of a budget item.
const KEYWORDS: [&str; 22] = [
    "計上",
    "追加",
    "施策",
    "見込",
    "実施",
    "支払",
    "手取り",
    "値上げ",
    "料",
    "負担",
    "手当",
    "価格",
    "概算",
    "増額",
    "費",
    "高く",
    "経費",
    "積算",
    "予算",
    "想定",
    "出資金",
    "貸付金",
];
const CONDITIONS: usize = 9;
/// The most that `tokens` may be.
const LONGEST_SEQUENCE: usize = 20_000;
/// Of a word2vec file, which lists the commonest first, this many words are kept besides those of the training data.
const MOST_VECTORS: usize = 100_000;
/// word2vec passes over a small text more often, to read about this many words.
const VECTOR_STEPS: usize = 4_000_000;

pub(in crate::neural) struct Ibrk;

#[derive(Serialize, Deserialize)]
struct Recipe {
    condition: Condition,
    longest: usize,
    /// What links are made with, if they are.
    encoder: Option<String>,
}

impl Model for Recipe {
    const KIND: &'static str = "bam-ibrk";
}

impl Method<Bam> for Ibrk {
    fn about(&self) -> About {
        IBRK
    }

    fn train(&self, training: &Training<Bam>, folder: &Path) -> Result<(), TaskError> {
        let flags = Flags::new(IBRK, training.options);
        let (condition, longest) =
            (Condition(flags.size(&CONDITION, CONDITIONS)?), flags.size(&TOKENS, LONGEST_SEQUENCE)?);
        let (width, schedule, links) = (flags.size(&WIDTH, WIDEST)?, flags.schedule()?, flags.get::<bool>(&LINKS)?);
        let (inputs, roles): (Vec<&Input>, Vec<Role>) = training.roles().into_iter().unzip();
        let sequences = condition.sequences(&inputs, longest);
        let examples = sequences.words.into_iter().zip(sequences.labelled_as).map(|(words, amounts)| NeuralExample {
            group: words.words.concat(),
            input: words,
            target: amounts.iter().map(|&amount| roles[amount] as usize).collect(),
        });
        let examples = examples.collect_vec();
        let vectors = given_or_trained_vectors(&inputs, condition, flags)?;
        let words = examples.iter().flat_map(|example| &example.input.words).map(String::as_str);
        let words = vectors.words().iter().map(String::as_str).take(MOST_VECTORS).chain(words);
        let table: BTreeMap<&str, &[f32]> = words.filter_map(|word| Some((word, vectors.get(word)?))).collect();
        Tagger::train(&examples, Role::ALL.len(), &table, width, &schedule, folder)?;
        // A folder is remembered in full, so that the model works from anywhere.
        let encoder = flags.encoder(JAPANESE_BERT);
        let encoder = shingi_core::disk::full_name(encoder.as_ref()).unwrap_or(encoder);
        flags.save(folder, &Recipe { condition, longest, encoder: links.then_some(encoder) })
    }

    fn predict(
        &self,
        inputs: &[&Input],
        budget: &Budget,
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let flags = Flags::new(IBRK, options);
        let (folder, Recipe { condition, longest, encoder }) = flags.load(folder)?;
        let sequences = condition.sequences(inputs, longest);
        let classes = Tagger::load(folder, flags.device()?)?.predict(&sequences.words)?;
        let links = match options.encoder.as_ref().or(encoder.as_ref()) {
            Some(encoder) if flags.get(&LINKS)? && !budget.items.is_empty() => {
                let embedder = Embedder::open(encoder, flags.device()?).map_err(|error| {
                    TaskError::Usage(format!("{}; or give --set links=false, for roles only", TaskError::from(error)))
                })?;
                link(inputs, budget, &embedder)?
            }
            _ => vec![None; inputs.len()],
        };
        let roles = sequences.places.iter().map(|&(sequence, stretch)| Role::ALL[classes[sequence][stretch]]);
        Ok(roles.zip(links).map(|(role, link)| Label::new(role, Vec::from_iter(link))).collect())
    }
}

fn given_or_trained_vectors(inputs: &[&Input], condition: Condition, flags: Flags) -> Result<WordVectors, TaskError> {
    if let Some(vectors) = word_vectors::given(&flags.options.settings, &VECTORS)? {
        return Ok(vectors);
    }
    let more = minutes::read_paths(&flags.options.minutes, &minutes::Hints::default())?.meetings;
    let meetings = inputs.iter().map(|input| &input.meeting).unique_by(|meeting| Arc::as_ptr(meeting)).map(Arc::as_ref);
    let texts = meetings.chain(&more).flat_map(|meeting| &meeting.speeches).map(|speech| speech.text.as_str());
    let words = texts.flat_map(|text| sentences(text).into_iter().map(|span| condition.words(span.slice(text))));
    let corpus = words.collect_vec();
    let epochs = (VECTOR_STEPS / corpus.iter().map(Vec::len).sum::<usize>().max(1)).clamp(3, 20);
    Ok(Skipgram { seed: flags.options.seed, epochs, ..Skipgram::default() }.train(&corpus))
}

/// The row whose name is most like each amount's topic.
fn link(inputs: &[&Input], budget: &Budget, embedder: &Embedder) -> Result<Vec<Option<String>>, TaskError> {
    let topic_and_rows = |input: &&Input| {
        let (text, span) = located(input);
        let sentence = surroundings(text, span, 0);
        Some((fold(topic(sentence.slice(text), span.start - sentence.start)?), rows_for(input, budget)))
    };
    let asked = inputs.iter().map(topic_and_rows).collect_vec();
    let names = asked.iter().flatten().flat_map(|(topic, rows)| rows.iter().map(|row| &row.name).chain([topic]));
    let names = names.unique().collect_vec();
    let states = embedder.states(&names.iter().map(|&name| Text::single(name)).collect_vec())?;
    let vectors: HashMap<&String, &Vec<f32>> = names.into_iter().zip(states.iter().map(|states| &states[0])).collect();
    let links = asked.iter().map(|asked| {
        let (topic, rows) = asked.as_ref()?;
        let cosines = rows.iter().map(|row| (cosine(vectors[topic], vectors[&row.name]), &row.id));
        cosines.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, id)| id.clone())
    });
    Ok(links.collect())
}

/// What a `sentence` with a keyword is about: the words from a comma up to the last は or について before the
/// amount at byte `amount`. Where there is no such phrase, the words before the amount.
fn topic(sentence: &str, amount: usize) -> Option<&str> {
    KEYWORDS.iter().find(|keyword| sentence.contains(*keyword))?;
    let before = &sentence[..amount];
    let marker = ["について", "につきまして", "は"].iter().filter_map(|marker| before.rfind(marker)).max();
    let phrase = before[..marker.unwrap_or(amount)].trim_end_matches("について").trim_end_matches("につきまして");
    phrase.rsplit(['、', '，']).find(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_topic_is_the_phrase_before_the_amount_in_a_sentence_with_a_keyword() {
        let of = |sentence: &'static str| topic(sentence, sentence.find("5万円").unwrap());
        assert_eq!(of("次に、図書館の改修については、5万円を計上しました。"), Some("図書館の改修"));
        assert_eq!(of("また、給食は5万円の負担です。"), Some("給食"));
        assert_eq!(of("また、給食に、5万円を追加。"), Some("給食に"));
        assert_eq!(of("給食は5万円です。"), None);
    }
}

//! An LSTM encoder-decoder whose attention is conditioned on a topic.

use std::path::Path;

use candle_core::Tensor;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::head;
use shingi_learn::model_file::Model;

use super::greedy::{Greedy, shifted_right};
use crate::layers::{BiLstm, Embedding, Linear, Lstm, Mode, Padded, State, last_steps, sequence_loss, softmax};
use crate::parameters::{Init, Parameters};
use crate::training::{Network, fit, in_batches};
use crate::vocabulary::{END, START, Segmenter, UNKNOWN};
use crate::{Device, NeuralExample, Result, Schedule, Units, store};

/// The longest summary, in characters.
const LONGEST_SUMMARY: usize = 400;
const LENGTH_WIDTH: usize = 16;
/// More than tokens have on average, so text cut by it still fills an input.
const CHARACTERS_A_TOKEN: usize = 4;

/// Something to summarise.
#[derive(Clone, Debug, Serialize)]
pub struct Article {
    /// What the summary is to be about.
    pub topic: String,
    /// The text.
    pub source: String,
    /// The most characters in the summary.
    pub length: usize,
}

/// The size and the mechanisms of a [`AbstractiveSummarizer`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SummarizerShape {
    /// What text is cut into.
    pub units: Units,
    /// The most tokens in the vocabulary.
    pub vocabulary: usize,
    /// The width of embeddings and states.
    pub width: usize,
    /// Tokens of the source past this many are not read.
    pub tokens: usize,
    /// Whether attended vectors pass a diversity cell, which makes each unlike the last.
    pub diversity: bool,
    /// Whether the decoder is told how many characters are left.
    pub length_embedding: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Design {
    shape: SummarizerShape,
    segmenter: Segmenter,
}

impl Model for Design {
    const KIND: &'static str = "summarizer";
}

/// A query-focused abstractive summariser.
pub struct AbstractiveSummarizer {
    design: Design,
    words: Embedding,
    lengths: Option<Embedding>,
    source: BiLstm,
    topic: Lstm,
    decoder: Lstm,
    query: Linear,
    diversity: Option<Lstm>,
    merge: Linear,
    head: Linear,
}

/// A batch of articles as read, and how far their summaries are.
struct Decoding {
    source: Tensor,
    mask: Tensor,
    /// (batch, 1, width).
    topic: Tensor,
    decoder: Option<State>,
    diversity: Option<State>,
}

impl AbstractiveSummarizer {
    /// Trains into `folder`. A target is the summary.
    pub fn train(
        shape: SummarizerShape,
        examples: &[NeuralExample<Article, String>],
        schedule: &Schedule,
        folder: &Path,
    ) -> Result<Self> {
        let texts = examples.iter().flat_map(|it| [&it.input.topic, &it.input.source, &it.target]).map(String::as_str);
        let design = Design { shape, segmenter: Segmenter::learn(texts, shape.units, shape.vocabulary)? };
        let mut parameters = Parameters::fresh(schedule.seed, schedule.device)?;
        let model = Self::new(design, &mut parameters)?;
        // Text is cut into tokens at each step, since subwords are drawn anew.
        let encode = |article: &Article, summary: &String| Ok((article.clone(), head(summary, LONGEST_SUMMARY).into()));
        fit(&model, &parameters, examples, encode, schedule, folder)?;
        Ok(model)
    }

    /// Reads what [`Self::train`] wrote.
    pub fn load(folder: &Path, device: Device) -> Result<Self> {
        let (design, mut parameters) = store::load(folder, device)?;
        Self::new(design, &mut parameters)
    }

    fn new(design: Design, parameters: &mut Parameters) -> Result<Self> {
        let (shape, tokens) = (design.shape, design.segmenter.vocabulary.len());
        let width = shape.width.next_multiple_of(2);
        let words = Embedding::new(parameters, "words", tokens, width, 0.3)?;
        let lengths = || Embedding::new(parameters, "lengths", LONGEST_SUMMARY + 1, LENGTH_WIDTH, 0.1);
        let lengths = shape.length_embedding.then(lengths).transpose()?;
        let diversity = shape.diversity.then(|| Lstm::new(parameters, "diversity", width, width)).transpose()?;
        let given = width + if shape.length_embedding { LENGTH_WIDTH } else { 0 };
        let bias = Some(parameters.get("head.bias", &[tokens], Init::Constant(0.0))?);
        Ok(Self {
            source: BiLstm::new(parameters, "source", width, width / 2)?,
            topic: Lstm::new(parameters, "topic", width, width)?,
            decoder: Lstm::new(parameters, "decoder", given, width)?,
            query: Linear::new(parameters, "query", 2 * width, width)?,
            diversity: diversity.map(Lstm::diverse),
            merge: Linear::new(parameters, "merge", 2 * width, width)?,
            head: Linear { weight: words.0.clone(), bias },
            design,
            words,
            lengths,
        })
    }

    /// The greedy summary of each article, within its length.
    pub fn summarize(&self, articles: &[Article]) -> Result<Vec<String>> {
        in_batches(
            "summarising",
            articles,
            |article| article.length,
            |batch| {
                let mode = &mut Mode::predicting();
                let limits = batch.iter().map(|article| article.length.min(LONGEST_SUMMARY)).collect_vec();
                let longest = limits.iter().copied().max().unwrap_or(0);
                let greedy = Greedy { end: END, banned: vec![START, UNKNOWN], longest };
                let mut decoding = self.read(batch, mode)?;
                let outputs = greedy.decode(batch.len(), |written| {
                    let last = written.iter().map(|ids| vec![*ids.last().unwrap_or(&START)]);
                    let left =
                        written.iter().zip(&limits).map(|(ids, &limit)| self.left(ids, limit).split_off(ids.len()));
                    self.head.apply(&self.decode(last, left, &mut decoding, mode)?.squeeze(1)?)
                })?;
                let text = |ids: &[u32]| ids.iter().map(|&id| self.design.segmenter.vocabulary.token(id)).join("");
                Ok(outputs.iter().zip(limits).map(|(ids, limit)| head(&text(ids), limit).to_owned()).collect())
            },
        )
    }

    /// The characters left of `length` before each of `ids`, and after the last.
    fn left(&self, ids: &[u32], length: usize) -> Vec<u32> {
        let mut left = vec![length as u32];
        for &id in ids {
            left.push(left[left.len() - 1].saturating_sub(self.characters(id) as u32));
        }
        left
    }

    fn characters(&self, id: u32) -> usize {
        self.design.segmenter.vocabulary.token(id).chars().count()
    }

    fn read(&self, batch: &[&Article], mode: &mut Mode) -> Result<Decoding> {
        let Design { shape, segmenter } = &self.design;
        let mut embed = |text: fn(&Article) -> &str| -> Result<(Tensor, Padded)> {
            let ids = |article: &&Article| {
                let ids = segmenter
                    .ids(head(text(article), shape.tokens.saturating_mul(CHARACTERS_A_TOKEN)), mode.rng.as_mut());
                ids.into_iter().take(shape.tokens).collect_vec()
            };
            let ids = Padded::new(batch.iter().map(ids), self.words.0.device())?;
            Ok((mode.dropout(self.words.apply(&ids.ids)?)?, ids))
        };
        let ((source, source_ids), (topic, topic_ids)) = (embed(|it| &it.source)?, embed(|it| &it.topic)?);
        let topic = last_steps(&self.topic.run(&topic, &mut None)?, &topic_ids.lengths)?;
        Ok(Decoding {
            // With the words' own vectors added and the head tied to them, attending to a word favours writing it.
            source: (self.source.run(&source, &source_ids.lengths)? + source)?,
            mask: source_ids.mask()?,
            topic: topic.unsqueeze(1)?,
            decoder: Some(State { output: topic.clone(), cell: topic }),
            diversity: None,
        })
    }

    /// The states after the next `given` tokens, at each of which `left` characters are to come.
    fn decode(
        &self,
        given: impl Iterator<Item = Vec<u32>>,
        left: impl Iterator<Item = Vec<u32>>,
        decoding: &mut Decoding,
        mode: &mut Mode,
    ) -> Result<Tensor> {
        let device = self.words.0.device();
        let mut inputs = mode.dropout(self.words.apply(&Padded::new(given, device)?.ids)?)?;
        if let Some(lengths) = &self.lengths {
            inputs = Tensor::cat(&[inputs, lengths.apply(&Padded::new(left, device)?.ids)?], 2)?;
        }
        let states = self.decoder.run(&inputs, &mut decoding.decoder)?;
        let topic = decoding.topic.broadcast_as(states.shape())?.contiguous()?;
        let queries = self.query.apply(&Tensor::cat(&[&states, &topic], 2)?)?;
        let weights = softmax(&queries.matmul(&decoding.source.t()?)?.broadcast_add(&decoding.mask)?)?;
        let mut attended = weights.matmul(&decoding.source)?;
        if let Some(diversity) = &self.diversity {
            attended = diversity.run(&attended, &mut decoding.diversity)?;
        }
        let merged = self.merge.apply(&Tensor::cat(&[&states, &attended], 2)?)?.tanh()?;
        mode.dropout((merged + attended)?)
    }
}

impl Network for AbstractiveSummarizer {
    type Design = Design;
    type Encoded = (Article, String);

    fn design(&self) -> &Design {
        &self.design
    }

    fn length((article, _): &Self::Encoded) -> usize {
        article.source.len()
    }

    fn loss(&self, batch: &[&Self::Encoded], mode: &mut Mode) -> Result<Tensor> {
        let mut decoding = self.read(&batch.iter().map(|it| &it.0).collect_vec(), mode)?;
        let target = |it: &&Self::Encoded| [self.design.segmenter.ids(&it.1, mode.rng.as_mut()), vec![END]].concat();
        let targets = batch.iter().map(target).collect_vec();
        let left = |ids: &Vec<u32>| self.left(&ids[..ids.len() - 1], ids.iter().map(|&id| self.characters(id)).sum());
        let given = targets.iter().map(|ids| shifted_right(START, ids));
        sequence_loss(&self.decode(given, targets.iter().map(left), &mut decoding, mode)?, &self.head, &targets)
    }
}

//! Sequence labelling with a character CNN, a BiLSTM and a CRF.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use candle_core::Tensor;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_learn::model_file::Model;

use crate::layers::{BiLstm, Crf, Embedding, IMPOSSIBLE, Linear, Mode, Padded};
use crate::parameters::Parameters;
use crate::training::{Network, fit, in_batches};
use crate::vocabulary::{START, UNKNOWN, Vocabulary};
use crate::{Device, NeuralError, NeuralExample, Result, Schedule, store};

const CHARACTER_WIDTH: usize = 30;
const FILTERS: usize = 30;
const WINDOW: usize = 3;
/// Characters past this many in a word are not read.
const LONGEST_WORD: usize = 8;
/// The tag of a word in no stretch. Class `c` has the tags `2c + 1` to begin and `2c + 2` to go on.
const OUTSIDE: usize = 0;
/// An emission that no path takes, yet small enough that a sum keeps the other scores apart.
const RULED_OUT: f32 = -1e4;
/// The weight of the loss beside the count of wrong classes, in early stopping.
const TIE_BREAK: f32 = 0.01;

/// The words at which something stands that has a class.
pub type Stretch = Range<usize>;

/// A sequence to label.
#[derive(Clone, Debug, Serialize)]
pub struct Words {
    /// The words, at least one.
    pub words: Vec<String>,
    /// The stretches whose classes are wanted; none is empty.
    pub stretches: Vec<Stretch>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Design {
    /// The words with a given vector.
    known: Vocabulary,
    /// The words that training saw more than once.
    seen: Vocabulary,
    characters: Vocabulary,
    word_width: usize,
    width: usize,
    classes: usize,
}

impl Model for Design {
    const KIND: &'static str = "tagger";
}

/// The BiLSTM-CNN-CRF of Ma and Hovy.
pub struct Tagger {
    design: Design,
    vectors: Embedding,
    /// What training adds to the given vectors, which keeps the large table out of the optimiser.
    corrections: Embedding,
    characters: Embedding,
    filters: Linear,
    lstm: BiLstm,
    emissions: Linear,
    crf: Crf,
}

impl Tagger {
    /// Trains into `folder`, with an LSTM of `width` each way. A target is the class of each stretch,
    /// under `classes`; `vectors` are word vectors of one length.
    pub fn train(
        examples: &[NeuralExample<Words, Vec<usize>>],
        classes: usize,
        vectors: &BTreeMap<&str, &[f32]>,
        width: usize,
        schedule: &Schedule,
        folder: &Path,
    ) -> Result<Self> {
        let Ok(word_width @ 1..) = vectors.values().map(|vector| vector.len()).all_equal_value() else {
            return Err(NeuralError::Usage("the tagger needs word vectors, all of one length".into()));
        };
        let words = || examples.iter().flat_map(|example| &example.input.words).map(String::as_str);
        let design = Design {
            known: Vocabulary::count(vectors.keys().copied(), 1, usize::MAX),
            seen: Vocabulary::count(words(), 2, usize::MAX),
            characters: Vocabulary::count(words().flat_map(characters), 2, usize::MAX),
            word_width,
            width,
            classes,
        };
        let mut parameters = Parameters::fresh(schedule.seed, schedule.device)?;
        parameters
            .supply("vectors.weight", standardized(vectors)?.pad_with_zeros(0, design.known.len() - vectors.len(), 0)?);
        let model = Self::new(design, &mut parameters)?;
        fit(&model, &parameters, examples, |words, classes| Ok((words.clone(), classes.clone())), schedule, folder)?;
        Ok(model)
    }

    /// Reads what [`Self::train`] wrote.
    pub fn load(folder: &Path, device: Device) -> Result<Self> {
        let (design, mut parameters) = store::load(folder, device)?;
        Self::new(design, &mut parameters)
    }

    fn new(design: Design, parameters: &mut Parameters) -> Result<Self> {
        let (Design { word_width, width, .. }, tags) = (design.clone(), 2 * design.classes + 1);
        Ok(Self {
            vectors: parameters.frozen(|it| Embedding::new(it, "vectors", design.known.len(), word_width, 0.0))?,
            corrections: Embedding::new(parameters, "corrections", design.seen.len(), word_width, 0.3)?,
            characters: Embedding::new(parameters, "characters", design.characters.len(), CHARACTER_WIDTH, 0.5)?,
            filters: Linear::new(parameters, "filters", WINDOW * CHARACTER_WIDTH, FILTERS)?,
            lstm: BiLstm::new(parameters, "lstm", word_width + FILTERS, width)?,
            emissions: Linear::new(parameters, "emissions", 2 * width, tags)?,
            crf: Crf::new(parameters, "crf", tags)?,
            design,
        })
    }

    /// The class of each stretch of each sequence: that of its first word on the best path that gives it one.
    pub fn predict(&self, sequences: &[Words]) -> Result<Vec<Vec<usize>>> {
        in_batches("tagging", sequences, |sequence| sequence.words.len(), |batch| self.classes(batch))
    }

    fn classes(&self, batch: &[&Words]) -> Result<Vec<Vec<usize>>> {
        let emissions = self.emit(batch, &mut Mode::predicting())?.to_vec3::<f32>()?;
        let classes = |(sequence, mut emissions): (&&Words, Vec<Vec<f32>>)| {
            sequence.stretches.iter().cloned().flatten().for_each(|at| emissions[at][OUTSIDE] = RULED_OUT);
            let path = self.crf.decode(&emissions[..sequence.words.len()])?;
            Ok(sequence.stretches.iter().map(|stretch| path[stretch.start].saturating_sub(1) / 2).collect())
        };
        batch.iter().zip(emissions).map(classes).collect()
    }

    fn emit(&self, batch: &[&Words], mode: &mut Mode) -> Result<Tensor> {
        let ids = |id: &dyn Fn(&str) -> u32| {
            let rows = batch.iter().map(|sequence| sequence.words.iter().map(|word| id(word)).collect_vec());
            Padded::new(rows, self.vectors.0.device())
        };
        let (known, seen) = (ids(&|word| self.design.known.id(word))?, ids(&|word| self.design.seen.id(word))?);
        let words = (self.vectors.apply(&known.ids)? + self.corrections.apply(&seen.ids)?)?;
        let distinct =
            batch.iter().flat_map(|sequence| &sequence.words).map(String::as_str).sorted().dedup().collect_vec();
        let places = ids(&|word| distinct.partition_point(|&other| other < word) as u32)?;
        let spellings = Embedding(self.spell(&distinct)?).apply(&places.ids)?;
        let states = self.lstm.run(&mode.dropout(Tensor::cat(&[words, spellings], 2)?)?, &known.lengths)?;
        self.emissions.apply(&mode.dropout(states)?)
    }

    /// The character CNN: for each word, each filter's highest response over its characters.
    fn spell(&self, words: &[&str]) -> Result<Tensor> {
        let (mut windows, mut mask) = (Vec::new(), Vec::new());
        for word in words {
            let ids = characters(word).map(|character| self.design.characters.id(character)).pad_using(1, |_| UNKNOWN);
            let mut ids = std::iter::once(START).chain(ids.take(LONGEST_WORD)).collect_vec();
            mask.extend((1..=LONGEST_WORD).map(|place| if place < ids.len() { 0.0 } else { IMPOSSIBLE }));
            ids.resize(LONGEST_WORD + WINDOW - 1, START);
            windows.extend(ids.windows(WINDOW).flatten().copied());
        }
        let device = self.vectors.0.device();
        let windows = Tensor::from_vec(windows, (words.len(), LONGEST_WORD, WINDOW), device)?;
        let responses = self.filters.apply(&self.characters.apply(&windows)?.flatten_from(2)?)?;
        let mask = Tensor::from_vec(mask, (words.len(), LONGEST_WORD, 1), device)?;
        Ok(responses.broadcast_add(&mask)?.max(1)?.tanh()?)
    }
}

/// The vectors, centred and each with a mean square of one. They come at any scale, and mostly share a direction.
fn standardized(vectors: &BTreeMap<&str, &[f32]>) -> Result<Tensor> {
    let values = vectors.values().flat_map(|vector| vector.iter().copied());
    let table = Tensor::from_iter(values, &candle_core::Device::Cpu)?.reshape((vectors.len(), ()))?;
    let table = table.broadcast_sub(&table.mean_keepdim(0)?)?;
    Ok(table.broadcast_div(&(table.sqr()?.mean_keepdim(1)? + 1e-12)?.sqrt()?)?)
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

impl Network for Tagger {
    type Design = Design;
    type Encoded = (Words, Vec<usize>);

    fn design(&self) -> &Design {
        &self.design
    }

    fn length((sequence, _): &Self::Encoded) -> usize {
        sequence.words.len()
    }

    fn loss(&self, batch: &[&Self::Encoded], mode: &mut Mode) -> Result<Tensor> {
        let path = |(sequence, classes): &&Self::Encoded| {
            let mut path = vec![OUTSIDE; sequence.words.len()];
            for (stretch, class) in sequence.stretches.iter().zip(classes) {
                path[stretch.clone()].fill(2 * class + 2);
                path[stretch.start] = 2 * class + 1;
            }
            path
        };
        let emissions = self.emit(&batch.iter().map(|it| &it.0).collect_vec(), mode)?;
        self.crf.loss(&emissions, &batch.iter().map(path).collect_vec().iter().map(Vec::as_slice).collect_vec())
    }

    /// Wrong classes in a sequence, with the loss to break ties.
    fn error(&self, batch: &[&Self::Encoded]) -> Result<f32> {
        let predicted = self.classes(&batch.iter().map(|it| &it.0).collect_vec())?.concat();
        let wrong =
            predicted.iter().zip(batch.iter().flat_map(|it| &it.1)).filter(|(given, gold)| given != gold).count();
        Ok(wrong as f32 / batch.len() as f32
            + TIE_BREAK * self.loss(batch, &mut Mode::predicting())?.to_scalar::<f32>()?)
    }
}

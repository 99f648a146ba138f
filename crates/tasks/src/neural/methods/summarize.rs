//! KSU's abstractive summariser.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::fold;
use shingi_learn::model_file::Model;
use shingi_neural::NeuralExample;
use shingi_neural::Units::{self, Morphemes, Subwords};
use shingi_neural::models::{AbstractiveSummarizer, Article, SummarizerShape};

use super::{Flags, WIDEST};
use crate::neural::catalogue::{CONFIGURATION, KSU_SUMMARIZE, TOKENS, VOCABULARY, WIDTH};
use crate::summarize::{Input, Summarize};
use crate::{About, Item, Method, Options, TaskError, Training};

/// Each run's tokens, and whether it has the diversity cell and the length embedding.
const CONFIGURATIONS: [(&str, (Units, bool, bool)); 6] = [
    ("KSU-01", (Morphemes, true, false)),
    ("KSU-02", (Morphemes, false, false)),
    ("KSU-03", (Subwords, true, false)),
    ("KSU-04", (Subwords, false, false)),
    ("KSU-05", (Morphemes, true, true)),
    ("KSU-06", (Subwords, true, true)),
];

#[derive(Serialize, Deserialize)]
pub(super) struct Ksu;

impl Model for Ksu {
    const KIND: &'static str = "summarize-ksu";
}

fn article(input: &Input) -> Article {
    Article { topic: fold(&input.sub_topic), source: fold(&input.source), length: input.length }
}

impl Method<Summarize> for Ksu {
    fn about(&self) -> About {
        KSU_SUMMARIZE
    }

    fn train(&self, training: &Training<Summarize>, folder: &Path) -> Result<(), TaskError> {
        let flags = Flags::new(KSU_SUMMARIZE, training.options);
        let (units, diversity, length_embedding) = flags.choose(&CONFIGURATION, &CONFIGURATIONS)?;
        let (width, vocabulary, tokens) = (flags.size(&WIDTH, WIDEST)?, flags.get(&VOCABULARY)?, flags.get(&TOKENS)?);
        let shape = SummarizerShape { units, vocabulary, width, tokens, diversity, length_embedding };
        let example = |&(item, summary): &(&Item<Summarize>, &String)| NeuralExample {
            group: item.input.sub_topic.clone(),
            input: article(&item.input),
            target: fold(summary),
        };
        let examples = training.examples.iter().map(example).filter(|it| !it.input.source.is_empty()).collect_vec();
        AbstractiveSummarizer::train(shape, &examples, &flags.schedule()?, folder)?;
        flags.save(folder, self)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        _: &(),
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<String>, TaskError> {
        let flags = Flags::new(KSU_SUMMARIZE, options);
        let (folder, Self) = flags.load(folder)?;
        let articles = inputs.iter().copied().map(article).collect_vec();
        Ok(AbstractiveSummarizer::load(folder, flags.device()?)?.summarize(&articles)?)
    }
}

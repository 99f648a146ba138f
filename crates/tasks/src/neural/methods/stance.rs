//! AKBL's stance classifier.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_learn::model_file::Model;
use shingi_neural::models::EncoderClassifier;
use shingi_neural::{MASK, NeuralExample, Text};
use shingi_stance::Side;

use super::{Flags, is_yes, yes_or_no};
use crate::neural::catalogue::AKBL_STANCE;
use crate::stance::{Input, Stance};
use crate::{About, Item, Method, Options, TaskError, Training};

const JAPANESE_ROBERTA: &str = "rinna/japanese-roberta-base";

#[derive(Serialize, Deserialize)]
pub(super) struct Akbl;

impl Model for Akbl {
    const KIND: &'static str = "stance-akbl";
}

fn text(input: &Input) -> Text {
    Text::pair(&input.target, input.utterance.replace("[STANCE]", MASK))
}

impl Method<Stance> for Akbl {
    fn about(&self) -> About {
        AKBL_STANCE
    }

    fn train(&self, training: &Training<Stance>, folder: &Path) -> Result<(), TaskError> {
        let flags = Flags::new(AKBL_STANCE, training.options);
        let example = |&(item, side): &(&Item<Stance>, &Side)| NeuralExample {
            group: item.input.utterance.clone(),
            input: text(&item.input),
            target: yes_or_no(*side == Side::For),
        };
        let examples = training.examples.iter().map(example).collect_vec();
        EncoderClassifier::train(&flags.fine_tuning(JAPANESE_ROBERTA)?, &examples, &flags.schedule()?, folder)?;
        flags.save(folder, self)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        _: &(),
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Side>, TaskError> {
        let flags = Flags::new(AKBL_STANCE, options);
        let (folder, Self) = flags.load(folder)?;
        let texts = inputs.iter().copied().map(text).collect_vec();
        let answers = EncoderClassifier::load(folder, flags.device()?)?.predict(&texts)?;
        Ok(answers.iter().map(|answer| if is_yes(answer) { Side::For } else { Side::Against }).collect())
    }
}

//! The default method: the engine that infers unstated sides in `shingi stance`.

use std::path::Path;

use rayon::prelude::*;
use shingi_core::text::fold;
use shingi_learn::linear::{Example, Trainer};
use shingi_learn::model_file::{self, Provenance, fingerprint};
use shingi_stance::Side;
use shingi_stance::masked::{Focus, WordingModel, features};

use super::context::{Masked, revise};
use super::contrast::contrast;
use super::{Input, Stance};
use crate::{About, Method, Options, TaskError, Training};

/// What stands for 賛成 and 反対 in the task's files.
const MASK: &str = "[STANCE]";
const TRAINER: Trainer = Trainer { l2: 0.3, min_count: 4, iterations: 100 };
/// A training text of this many characters counts as one example, and a longer one as up to `HEAVIEST`.
const USUAL_LENGTH: f32 = 100.0;
const HEAVIEST: f32 = 4.0;
/// The part that wording plays beside a contrast.
const BESIDE_CONTRAST: f32 = 0.5;

pub(super) struct Builtin;

/// With one word for both sides, the reader of stated sides finds what each mask is said of.
fn one_sided(input: &Input) -> String {
    fold(&input.utterance).replace(MASK, Side::For.word()).replace(Side::Against.word(), Side::For.word())
}

fn read(input: &Input) -> Masked {
    let speech = one_sided(input);
    let focus = Focus::new(&speech, &input.target);
    let bill = focus.bill.as_ref().map_or_else(|| fold(&input.target), |bill| bill.label.clone());
    Masked { contrast: focus.bill.as_ref().and_then(|bill| contrast(&speech, bill)), bill, focus }
}

fn odds(model: &WordingModel, Masked { focus, contrast, .. }: &Masked) -> f32 {
    let section = || model.odds_of(focus.section.as_ref().unwrap_or(&focus.whole), focus.proposer);
    contrast.map_or_else(|| model.odds(focus), |contrast| contrast + BESIDE_CONTRAST * section())
}

impl Method<Stance> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Weighted phrases and character n-grams on the bill's part of the speech, with the order of debate \
                      and the speaker's other speeches in the file",
            settings: &[],
        }
    }

    fn train(&self, training: &Training<Stance>, folder: &Path) -> Result<(), TaskError> {
        let examples: Vec<_> = training.examples.iter().map(|&(item, &side)| (&item.input, side)).collect();
        let weight = |input: &Input| (input.utterance.chars().count() as f32 / USUAL_LENGTH).clamp(1.0, HEAVIEST);
        let total = |side: Side| examples.iter().filter(|it| it.1 == side).map(|it| weight(it.0)).sum::<f32>();
        let totals = [Side::For, Side::Against].map(total);
        let example = |&(input, side): &(&Input, Side)| {
            let focus = Focus::new(&one_sided(input), &input.target);
            let balance = f32::midpoint(totals[0], totals[1]) / totals[side as usize];
            let features = features(focus.section.as_ref().unwrap_or(&focus.whole), focus.proposer);
            Example { features, votes: vec![(side as usize, weight(input) * balance)] }
        };
        let ngrams = TRAINER.classifier(&examples.par_iter().map(example).collect::<Vec<_>>(), 2);
        let provenance = Provenance {
            labels: [Side::For, Side::Against].map(|side| side.word().to_owned()).into(),
            settings: format!("{TRAINER:?}"),
            seed: 0,
            data: fingerprint(examples.iter().flat_map(|(input, side)| [&input.utterance, &input.target, side.word()])),
        };
        Ok(model_file::save(folder, &WordingModel { ngrams }, provenance)?)
    }

    fn predict(&self, inputs: &[&Input], _: &(), folder: Option<&Path>, _: &Options) -> Result<Vec<Side>, TaskError> {
        let trained: Option<WordingModel> = folder.map(model_file::load).transpose()?;
        let model = trained.as_ref().unwrap_or_else(|| WordingModel::builtin());
        let masked: Vec<Masked> = inputs.par_iter().map(|input| read(input)).collect();
        let wording: Vec<f32> = masked.par_iter().map(|masked| odds(model, masked)).collect();
        let side = |odds: f32| if odds >= 0.0 { Side::For } else { Side::Against };
        Ok(revise(inputs, &masked, &wording).into_iter().map(side).collect())
    }
}

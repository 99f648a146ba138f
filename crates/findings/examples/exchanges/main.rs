//! Trains and cross-validates the models that learn from labels/exchanges. Run it from the repository root.

mod intents;
mod labels;
mod pairs;
mod summaries;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use labels::Labelled;
use shingi_dialogue::PairingModel;
use shingi_discourse::{IntentModel, Transcript};
use shingi_learn::model_file::{Provenance, fingerprint, save};

const FOLDS: u64 = 4;

#[derive(Parser)]
struct Args {
    /// The summariser rests on the built-in models of the other two
    model: Model,
    /// The data folder, with its corpus unpacked
    data: PathBuf,
    /// Write the built-in model, and do not cross-validate
    #[arg(long)]
    train: bool,
    /// Cross-validate by file, learning from this share of the other files
    #[arg(long, default_value_t = 100)]
    percent: u64,
    /// Test the summariser on only this many of the four folds
    #[arg(long, default_value_t = 4)]
    folds: usize,
    /// Print each summarised exchange to standard error
    #[arg(long)]
    list: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Model {
    Intents,
    Pairing,
    Summaries,
}

/// A labelled meeting, ready to be read.
struct Sitting<'a> {
    position: usize,
    labels: &'a Labelled,
    transcript: Transcript<'a>,
    /// Decides its fold, and whether a part of the files holds it.
    hash: u64,
}

impl Sitting<'_> {
    fn fold(&self) -> usize {
        (self.hash % FOLDS) as usize
    }
}

/// For each fold, `percent` of the sittings outside it.
fn training_sets<'a>(sittings: &'a [Sitting<'a>], percent: u64) -> Vec<Vec<&'a Sitting<'a>>> {
    let outside = |fold| sittings.iter().filter(move |it| it.fold() != fold && it.hash / FOLDS % 100 < percent);
    (0..FOLDS as usize).map(|fold| outside(fold).collect()).collect()
}

fn print_share(name: &str, outcomes: impl IntoIterator<Item = bool>) {
    let (right, all) = outcomes.into_iter().fold((0, 0), |(right, all), it| (right + u32::from(it), all + 1));
    println!("{name:58} {:.3}  {right} of {all}", f64::from(right) / f64::from(all.max(1)));
}

fn main() -> Result<()> {
    let Args { model, data, train, percent, folds, list } = Args::parse();
    let (labelled, data) = labels::read(&data)?;
    let sittings: Vec<Sitting> = (labelled.iter().enumerate())
        .map(|(position, labels)| Sitting {
            position,
            labels,
            transcript: (&labels.meeting).into(),
            hash: fingerprint([&labels.file]),
        })
        .collect();
    let made = |settings: String| Provenance { labels: Vec::new(), settings, seed: 1, data };
    match (model, train) {
        (Model::Intents, false) => intents::cross_validate(&sittings, percent),
        (Model::Pairing, false) => pairs::cross_validate(&sittings, percent),
        (Model::Summaries, false) => summaries::cross_validate(&sittings, percent, folds, list),
        (Model::Intents, true) => {
            save("crates/discourse/models".as_ref(), &intents::train(&sittings), made(IntentModel::settings()))?;
        }
        (Model::Pairing, true) => {
            save("crates/dialogue/models".as_ref(), &pairs::train(&sittings), made(PairingModel::settings()))?;
        }
        (Model::Summaries, true) => {
            let settings = format!("{} exchanges", labelled.iter().map(|it| it.exchanges.len()).sum::<usize>());
            let model = summaries::Readers::new(&sittings, 100).train(&sittings);
            save("crates/summary/models".as_ref(), &model, made(settings))?;
        }
    }
    Ok(())
}

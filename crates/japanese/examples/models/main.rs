//! Trains and scores the models. Run it from the repository root, as `scripts/models/japanese.sh` does.

mod data;
mod score;

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use shingi_japanese::training::{Data, Labelled};
use shingi_japanese::{Document, Sentence, SyntaxModels};

const USAGE: &str = "usage, where DATA holds the unpacked corpus and treebanks:
  models train DATA                 trains the built-in models on all training data
  models score DATA [PARSES…]       scores the built-in models, and other parsers' output, on the test sets
  models develop DATA FOLDS [COUNT] [PARSES…]
                                    trains on COUNT labelled sentences and any PARSES, scores each of the first FOLDS
                                    fifths of the labels when it is left out, and lists the errors
  models sentences DATA LABELS      prints the sentences of a label file
  models run STEP FILE              analyses each line of FILE as far as STEP: tokens, heads or predicates";
/// Read when the command runs, so that scoring what was just trained needs no build.
const MODELS: &str = "crates/japanese/models";
const TRAINING: &str = "labels/japanese/train.jsonl";
const SEALED: &str = "labels/japanese/sealed.jsonl";
const FOLDS: usize = 5;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["train", data] => train(data.as_ref()),
        ["score", data, parses @ ..] => score(data.as_ref(), parses),
        ["develop", data, folds] => develop(data.as_ref(), folds.parse()?, usize::MAX, &[]),
        ["develop", data, folds, count, parses @ ..] => develop(data.as_ref(), folds.parse()?, count.parse()?, parses),
        ["sentences", data, labels] => {
            Ok(sentences(labels, data.as_ref())?.iter().try_for_each(|it| writeln!(stdout(), "{}", it.text))?)
        }
        ["run", step, file] => run(step, file.as_ref()),
        _ => bail!(USAGE),
    }
}

fn sentences(labels: &str, data: &Path) -> Result<Vec<Labelled>> {
    Ok(data::labels(labels.as_ref(), data)?.into_iter().map(|(_, sentence)| sentence).collect())
}

fn train(data: &Path) -> Result<()> {
    let (speech, treebank) = (sentences(TRAINING, data)?, data::wikipedia(data, "train")?);
    let data = Data { speech: &speech, treebank: &treebank, heads_only: &data::gsd(data)? };
    Ok(data.save(&data.train(), MODELS.as_ref())?)
}

fn score(data: &Path, parses: &[&str]) -> Result<()> {
    let (models, sealed) = (&SyntaxModels::load(MODELS.as_ref())?, data::labels(SEALED.as_ref(), data)?);
    score::given_bunsetsu(data::wikipedia(data, "test")?.iter().map(|it| (it, models)))
        .print("treebank, given bunsetsu");
    let mut systems = vec![("shingi", sealed.iter().map(|(_, gold)| Labelled::by(models, &gold.text)).collect())];
    for path in parses {
        let analyses = sentences(path, data)?;
        let is_same = analyses.iter().map(|it| &it.text).eq(sealed.iter().map(|(_, gold)| &gold.text));
        ensure!(is_same, "{path} has other sentences than {SEALED}");
        systems.push((Path::new(path).file_stem().and_then(|name| name.to_str()).unwrap_or(path), analyses));
    }
    for style in ["scripted", "unscripted", "all"] {
        let chosen: Vec<_> = (0..sealed.len()).filter(|&at| style == "all" || sealed[at].0 == style).collect();
        let gold: Vec<_> = chosen.iter().map(|&at| &sealed[at].1).collect();
        let systems: Vec<(_, Vec<_>)> =
            systems.iter().map(|(name, all)| (*name, chosen.iter().map(|&at| &all[at]).collect())).collect();
        println!("== Sealed: {style}, {} sentences", gold.len());
        score::given_bunsetsu(gold.iter().map(|&it| (it, models))).print("shingi: attachment, given bunsetsu");
        score::attachment(&gold, &systems);
        score::predicates(&gold.iter().map(|&it| (it, models)).collect::<Vec<_>>());
    }
    Ok(())
}

fn develop(data: &Path, folds: usize, count: usize, parses: &[&str]) -> Result<()> {
    ensure!((1..=FOLDS).contains(&folds), "FOLDS is from 1 to {FOLDS}");
    let (labels, treebank) = (sentences(TRAINING, data)?, data::wikipedia(data, "train")?);
    let mut heads_only = data::gsd(data)?;
    let dev = data::wikipedia(data, "dev")?;
    for path in parses {
        heads_only.extend(sentences(path, data)?);
    }
    let train = |fold: usize| {
        let others = labels.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
        let speech: Vec<_> = others.map(|(_, sentence)| sentence.clone()).take(count).collect();
        Data { speech: &speech, treebank: &treebank, heads_only: &heads_only }.train()
    };
    let models: Vec<_> = (0..folds).map(train).collect();
    let left_out: Vec<_> =
        labels.iter().enumerate().filter_map(|(at, it)| Some((it, models.get(at % FOLDS)?))).collect();
    let found: Vec<_> = left_out.iter().map(|(gold, models)| Labelled::by(models, &gold.text)).collect();
    let (gold, found): (Vec<_>, Vec<_>) = left_out.iter().map(|pair| pair.0).zip(&found).unzip();
    gold.iter().zip(&found).for_each(|(gold, found)| score::print_errors(gold, found));
    score::given_bunsetsu(dev.iter().map(|it| (it, &models[0]))).print("treebank's dev split, given bunsetsu");
    score::given_bunsetsu(left_out.iter().copied()).print("shingi: attachment, given bunsetsu");
    score::attachment(&gold, &[("shingi", found)]);
    score::predicates(&left_out);
    Ok(())
}

fn run(step: &str, file: &Path) -> Result<()> {
    let count: fn(Sentence) -> usize = match step {
        "tokens" => |sentence| sentence.tokens().len(),
        "heads" => |sentence| sentence.heads().len(),
        "predicates" => |sentence| sentence.predicates().len(),
        _ => bail!(USAGE),
    };
    let models = SyntaxModels::load(MODELS.as_ref())?;
    let in_line = |line: &str| Document::new(line).with_models(&models).sentences().map(count).sum::<usize>();
    println!("{} {step}", data::read(file)?.lines().map(in_line).sum::<usize>());
    Ok(())
}

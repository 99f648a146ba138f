//! Runs, trains, scores and cross-validates any task with any of its methods.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use shingi_formats::files;

use crate::{About, Answered, Item, Method, Options, Score, Setting, Task, TaskError, Training};

/// A task with one of its methods. Labelled inputs may be files or folders.
pub trait System {
    /// The task's name.
    fn task(&self) -> &'static str;
    /// The settings of the task's reader and scorer.
    fn task_settings(&self) -> &'static [Setting];
    /// The method.
    fn about(&self) -> About;
    /// The task file at `input`, filled in.
    fn run(&self, input: &Path, model: Option<&Path>, options: &Options) -> Result<Vec<u8>, TaskError>;
    /// Trains on `inputs` into the folder `model`, and says on how many items; `None` if the method learns nothing.
    fn train(&self, inputs: &[PathBuf], model: &Path, options: &Options) -> Result<Option<usize>, TaskError>;
    /// Scores the run at `input`, a file or a folder of them, which must answer each gold item once.
    fn score(&self, input: &Path, gold: &[PathBuf], options: &Options) -> Result<Score, TaskError>;
    /// Scores each group of `inputs` with a model trained without it, in at most `folds` trainings.
    fn cross_validate(&self, inputs: &[PathBuf], folds: usize, options: &Options) -> Result<Score, TaskError>;
}

/// Task `T` with one method.
pub(crate) struct Pair<T: Task>(pub Box<dyn Method<T>>);

impl<T: Task> Pair<T> {
    fn check_settings(&self, options: &Options) -> Result<(), TaskError> {
        options.settings.check(&[T::SETTINGS, self.about().settings])
    }

    fn items(&self, paths: &[PathBuf], options: &Options) -> Result<Vec<Item<T>>, TaskError> {
        self.check_settings(options)?;
        Ok(T::read(&files::expand(paths)?, options)?.1)
    }

    /// Trains, and says whether that wrote a model.
    fn fit(&self, training: &Training<T>, folder: &Path) -> Result<bool, TaskError> {
        match self.0.train(training, folder) {
            Err(TaskError::LearnsNothing) => Ok(false),
            trained => trained.map(|()| true),
        }
    }
}

impl<T: Task> System for Pair<T> {
    fn task(&self) -> &'static str {
        T::NAME
    }

    fn task_settings(&self) -> &'static [Setting] {
        T::SETTINGS
    }

    fn about(&self) -> About {
        self.0.about()
    }

    fn run(&self, input: &Path, model: Option<&Path>, options: &Options) -> Result<Vec<u8>, TaskError> {
        self.check_settings(options)?;
        let (document, items) = T::read(&[input.to_owned()], options)?;
        let inputs = items.iter().map(|item| &item.input).collect_vec();
        T::write(document, self.0.predict(&inputs, &T::context(options)?, model, options)?)
    }

    fn train(&self, inputs: &[PathBuf], model: &Path, options: &Options) -> Result<Option<usize>, TaskError> {
        let items = self.items(inputs, options)?;
        let examples = labelled(&items, inputs)?;
        let training = Training { examples, left_out: &[], context: &T::context(options)?, options };
        Ok(self.fit(&training, model)?.then_some(training.examples.len()))
    }

    fn score(&self, input: &Path, gold: &[PathBuf], options: &Options) -> Result<Score, TaskError> {
        let run = self.items(&[input.to_owned()], options)?;
        let items = self.items(gold, options)?;
        labelled(&items, gold)?;
        T::score(&answered(&items, &run).map_err(|fault| TaskError::file(input, fault))?, options)
    }

    fn cross_validate(&self, inputs: &[PathBuf], folds: usize, options: &Options) -> Result<Score, TaskError> {
        let items = self.items(inputs, options)?;
        let (examples, context) = (labelled(&items, inputs)?, T::context(options)?);
        let groups = examples.iter().map(|(item, _)| item.group.as_str()).sorted().dedup().collect_vec();
        let folds = folds.min(groups.len());
        if folds < 2 {
            let advice = "cross-validation needs at least two folds, and two meetings to put in them";
            return Err(TaskError::Usage(advice.to_owned()));
        }
        let mut predictions = Vec::new();
        for fold in 0..folds {
            let left_out = groups.iter().copied().skip(fold).step_by(folds).collect_vec();
            let (tested, examples): (Vec<_>, Vec<_>) =
                examples.iter().copied().partition(|(item, _)| left_out.contains(&item.group.as_str()));
            let folder = tempfile::tempdir().map_err(|cause| TaskError::file(&std::env::temp_dir(), cause))?;
            self.fit(&Training { examples, left_out: &left_out, context: &context, options }, folder.path())?;
            let inputs = tested.iter().map(|(item, _)| &item.input).collect_vec();
            let predicted = self.0.predict(&inputs, &context, Some(folder.path()), options)?;
            predictions.extend(tested.into_iter().zip(predicted));
        }
        let answers = predictions.iter().map(|((item, gold), predicted)| (*item, *gold, predicted)).collect_vec();
        let mut score = T::score(&answers, options)?;
        score.notes.push(format!("cross-validated in {folds} folds over {} groups", groups.len()));
        Ok(score)
    }
}

type Example<'a, T> = (&'a Item<T>, &'a <T as Task>::Label);

fn labelled<'a, T: Task>(items: &'a [Item<T>], paths: &[PathBuf]) -> Result<Vec<Example<'a, T>>, TaskError> {
    let examples = items.iter().filter_map(|item| Some((item, item.label.as_ref()?))).collect_vec();
    if examples.iter().all(|(_, label)| T::is_blank(label)) {
        let file = paths.iter().map(|path| path.display()).join(", ");
        return Err(TaskError::File { file, cause: "no item has a label".to_owned() });
    }
    Ok(examples)
}

/// Each labelled `gold` item with its answer in `run`. Some official files repeat an id, so an id must be answered
/// as often as the gold has it.
fn answered<'a, T: Task>(gold: &'a [Item<T>], run: &'a [Item<T>]) -> Result<Vec<Answered<'a, T>>, String> {
    let mut unpaired = run.iter().rev().into_group_map_by(|item| item.id.as_str());
    let mut answers = Vec::new();
    for item in gold {
        let id = item.id.as_str();
        let answer = unpaired.get_mut(id).and_then(Vec::pop).ok_or_else(|| format!("the run omits item {id}"))?;
        if let Some(label) = &item.label {
            let predicted = answer.label.as_ref().ok_or_else(|| format!("the run has no answer for item {id}"))?;
            answers.push((item, label, predicted));
        }
    }
    match run.iter().map(|item| item.id.as_str()).find(|id| !unpaired[id].is_empty()) {
        Some(id) if gold.iter().any(|item| item.id == id) => Err(format!("the run repeats item {id}")),
        Some(id) => Err(format!("the run adds item {id}")),
        None => Ok(answers),
    }
}

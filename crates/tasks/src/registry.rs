//! Joins tasks with methods, and drives any pair of them.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::{About, Item, Method, Options, Score, Setting, Task, TaskError, Training};

/// Every pair of a task and a method.
#[derive(Default)]
pub struct Registry(Vec<Box<dyn System>>);

impl Registry {
    /// Adds a method of task `T`.
    pub fn add<T: Task>(&mut self, method: impl Method<T>) {
        self.0.push(Box::new(Pair { method: Box::new(method), task: PhantomData }));
    }

    /// All pairs, in the order added.
    pub fn systems(&self) -> impl Iterator<Item = &dyn System> {
        self.0.iter().map(AsRef::as_ref)
    }

    /// The named method of `task`, or its default.
    pub fn find(&self, task: &str, method: Option<&str>) -> Result<&dyn System, TaskError> {
        let of_task = || self.systems().filter(|system| system.task().eq_ignore_ascii_case(task));
        of_task().find(|system| method.is_none_or(|name| system.about().name.eq_ignore_ascii_case(name))).ok_or_else(
            || {
                TaskError::Usage(match (of_task().next(), method) {
                    (Some(_), Some(method)) => format!(
                        "`{task}` has no method `{method}`; it has {}",
                        of_task().map(|system| system.about().name).join(", ")
                    ),
                    _ => format!(
                        "there is no task `{task}`; there are {}",
                        self.systems().map(System::task).unique().join(", ")
                    ),
                })
            },
        )
    }
}

/// A task with one of its methods.
pub trait System {
    /// The task's name.
    fn task(&self) -> &'static str;
    /// The settings of the task's reader and scorer.
    fn task_settings(&self) -> &'static [Setting];
    /// The method.
    fn about(&self) -> About;
    /// The task file at `input`, filled in.
    fn run(&self, input: &Path, model: Option<&Path>, options: &Options) -> Result<Vec<u8>, TaskError>;
    /// Trains on `inputs` into the folder `model`, and says on how many items.
    fn train(&self, inputs: &[PathBuf], model: &Path, options: &Options) -> Result<usize, TaskError>;
    /// Scores the run at `input`, which must answer each gold item once.
    fn score(&self, input: &Path, gold: &[PathBuf], options: &Options) -> Result<Score, TaskError>;
    /// Scores each group of `inputs` with a model trained without it, in at most `folds` trainings.
    fn cross_validate(&self, inputs: &[PathBuf], folds: usize, options: &Options) -> Result<Score, TaskError>;
}

struct Pair<T: Task> {
    method: Box<dyn Method<T>>,
    task: PhantomData<T>,
}

impl<T: Task> Pair<T> {
    fn read(&self, paths: &[PathBuf], options: &Options) -> Result<(T::Document, Vec<Item<T>>), TaskError> {
        options.settings.check(&[T::SETTINGS, self.method.about().settings])?;
        T::read(paths, options)
    }
}

type Example<'a, T> = (&'a Item<T>, &'a <T as Task>::Label);

fn labelled<'a, T: Task>(items: &'a [Item<T>], paths: &[PathBuf]) -> Result<Vec<Example<'a, T>>, TaskError> {
    let examples: Vec<_> = items.iter().filter_map(|item| Some((item, item.label.as_ref()?))).collect();
    if examples.is_empty() {
        let file = paths.iter().map(|path| path.display()).join(", ");
        return Err(TaskError::File { file, cause: "no item has a label".to_owned() });
    }
    Ok(examples)
}

impl<T: Task> System for Pair<T> {
    fn task(&self) -> &'static str {
        T::NAME
    }

    fn task_settings(&self) -> &'static [Setting] {
        T::SETTINGS
    }

    fn about(&self) -> About {
        self.method.about()
    }

    fn run(&self, input: &Path, model: Option<&Path>, options: &Options) -> Result<Vec<u8>, TaskError> {
        let (document, items) = self.read(&[input.to_owned()], options)?;
        let inputs: Vec<&T::Input> = items.iter().map(|item| &item.input).collect();
        T::write(document, self.method.predict(&inputs, &T::context(options)?, model, options)?)
    }

    fn train(&self, inputs: &[PathBuf], model: &Path, options: &Options) -> Result<usize, TaskError> {
        let (_, items) = self.read(inputs, options)?;
        let training =
            Training { examples: labelled(&items, inputs)?, left_out: &[], context: &T::context(options)?, options };
        self.method.train(&training, model)?;
        Ok(training.examples.len())
    }

    fn score(&self, input: &Path, gold: &[PathBuf], options: &Options) -> Result<Score, TaskError> {
        let (_, run) = self.read(&[input.to_owned()], options)?;
        let (_, items) = self.read(gold, options)?;
        let refuse = |fault: &str, id: &str| TaskError::file(input, format!("the run {fault} item {id}"));
        // Some official files repeat an id, so an id is answered as often as the gold file has it.
        let mut unpaired: HashMap<&str, Vec<&Item<T>>> = run.iter().rev().into_group_map_by(|item| item.id.as_str());
        let mut answers = Vec::new();
        for item in &items {
            let predicted =
                unpaired.get_mut(item.id.as_str()).and_then(Vec::pop).ok_or_else(|| refuse("omits", &item.id))?;
            if let Some(gold) = &item.label {
                answers.push((
                    item,
                    gold,
                    predicted.label.as_ref().ok_or_else(|| refuse("has no answer for", &item.id))?,
                ));
            }
        }
        if let Some(extra) = run.iter().find(|item| !unpaired[item.id.as_str()].is_empty()) {
            return Err(refuse(
                if items.iter().any(|item| item.id == extra.id) { "repeats" } else { "adds" },
                &extra.id,
            ));
        }
        labelled(&items, gold)?;
        T::score(&answers, options)
    }

    fn cross_validate(&self, inputs: &[PathBuf], folds: usize, options: &Options) -> Result<Score, TaskError> {
        let (_, items) = self.read(inputs, options)?;
        let (examples, context) = (labelled(&items, inputs)?, T::context(options)?);
        let groups: Vec<&str> = examples.iter().map(|(item, _)| item.group.as_str()).sorted().dedup().collect();
        let folds = folds.min(groups.len());
        if folds < 2 {
            return Err(TaskError::Usage(
                "cross-validation needs at least two folds, and two meetings to put in them".to_owned(),
            ));
        }
        let mut predictions = Vec::new();
        for fold in 0..folds {
            let left_out: Vec<&str> = groups.iter().copied().skip(fold).step_by(folds).collect();
            let (tested, examples): (Vec<_>, Vec<_>) =
                examples.iter().copied().partition(|(item, _)| left_out.contains(&item.group.as_str()));
            let folder = tempfile::tempdir().map_err(|cause| TaskError::file(&std::env::temp_dir(), cause))?;
            self.method
                .train(&Training { examples, left_out: &left_out, context: &context, options }, folder.path())?;
            let inputs: Vec<&T::Input> = tested.iter().map(|(item, _)| &item.input).collect();
            predictions.extend(tested.iter().copied().zip(self.method.predict(
                &inputs,
                &context,
                Some(folder.path()),
                options,
            )?));
        }
        let answers: Vec<_> =
            predictions.iter().map(|&((item, gold), ref predicted)| (item, gold, predicted)).collect();
        let mut score = T::score(&answers, options)?;
        score.notes.push(format!("cross-validated in {folds} folds over {} groups", groups.len()));
        Ok(score)
    }
}

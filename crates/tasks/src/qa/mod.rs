//! The `qa` task: the answer to a summarised question, found in the minutes and summarised.

mod passage;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use shingi_core::Meeting;
use shingi_formats::minutes::{self, Hints};
use shingi_summary::Side;
use unicode_normalization::UnicodeNormalization;

use crate::json::{self, Row};
use crate::summarize::lessons::{self, Brief, Lesson};
use crate::summarize::{day, summaries};
use crate::{About, Item, Method, Options, Registry, Score, Setting, Task, TaskError, Training, rouge};
pub(crate) use passage::passages;

/// The task sets no limit. This is the room that the newsletter gives most answers.
pub(crate) const LENGTH: usize = 60;

pub(crate) fn register(registry: &mut Registry) {
    registry.add::<Qa>(Builtin);
}

/// The task.
pub(crate) struct Qa;

/// One question.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct Input {
    /// The day it was asked, as written.
    #[serde(default)]
    pub(crate) date: String,
    /// The newsletter's headlines for this member.
    #[serde(default)]
    pub(crate) headlines: Vec<String>,
    /// Its subject.
    #[serde(default)]
    pub(crate) sub_topic: String,
    /// `甲野一郎（みどり党）`.
    #[serde(default)]
    pub(crate) question_speaker: String,
    /// The question as the newsletter put it.
    pub(crate) question_summary: String,
    /// The title of whoever answered.
    #[serde(default)]
    pub(crate) answer_speaker: String,
}

/// One answer.
#[derive(Clone)]
pub(crate) struct Label {
    /// `AnswerSummary`.
    pub(crate) summary: String,
    /// `AnswerOriginal`, the passage that was summarised; empty when there is none.
    pub(crate) passage: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Fields {
    #[serde(rename = "ID")]
    id: String,
    #[serde(flatten)]
    input: Input,
    answer_summary: Option<String>,
    answer_original: Option<String>,
}

impl Input {
    /// The request to summarise `passage` as this question's answer.
    pub(crate) fn brief(&self, passage: String) -> Brief {
        Brief {
            source: passage,
            side: Some(Side::Answer),
            topic: self.sub_topic.clone(),
            headline: self.headlines.join("\n"),
            question: self.question_summary.clone(),
            length: LENGTH,
        }
    }
}

impl Task for Qa {
    const NAME: &'static str = "qa";
    const SETTINGS: &'static [Setting] = rouge::SETTINGS;
    type Document = Vec<Row>;
    /// The meetings of `--minutes`.
    type Context = Vec<Meeting>;
    type Input = Input;
    type Label = Label;

    fn read(paths: &[PathBuf], _: &Options) -> Result<(Vec<Row>, Vec<Item<Self>>), TaskError> {
        let (rows, fields) = json::read_rows::<Fields>(paths)?;
        let item = |row: Fields| {
            let passage = row.answer_original.unwrap_or_default();
            let label = row.answer_summary.map(|summary| Label { summary, passage });
            Item { id: row.id, group: day(&row.input.date), input: row.input, label }
        };
        Ok((rows, fields.into_iter().map(item).collect()))
    }

    fn context(options: &Options) -> Result<Vec<Meeting>, TaskError> {
        Ok(minutes::read_paths(&options.minutes, &Hints::default())?.meetings)
    }

    fn write(mut rows: Vec<Row>, labels: Vec<Label>) -> Result<Vec<u8>, TaskError> {
        for (row, Label { summary, passage }) in rows.iter_mut().zip(labels) {
            row.insert("AnswerSummary".to_owned(), summary.into());
            row.insert("AnswerOriginal".to_owned(), passage.into());
        }
        json::write(&rows)
    }

    fn score(answers: &[(&Item<Self>, &Label, &Label)], options: &Options) -> Result<Score, TaskError> {
        if answers.iter().all(|(_, gold, _)| gold.summary.is_empty()) {
            return Err(TaskError::Usage("every `AnswerSummary` in the gold file is empty".to_owned()));
        }
        let pairs: Vec<_> = answers
            .iter()
            .map(|(_, gold, ours)| (ours.summary.nfkc().collect(), gold.summary.nfkc().collect()))
            .collect();
        let mut score = rouge::score(&pairs, usize::MAX, options)?;
        score.figures.extend(passage::figures(answers, &Self::context(options)?));
        Ok(score)
    }
}

struct Builtin;

impl Method<Qa> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Finds the answer as `ask` does, and summarises it",
            settings: &[lessons::ALSO],
        }
    }

    fn train(&self, training: &Training<Qa>, folder: &Path) -> Result<(), TaskError> {
        let inputs: Vec<&Input> = training.examples.iter().map(|(item, _)| &item.input).collect();
        // The official training file has no passages, so those are looked up in any minutes given.
        let found = if training.context.is_empty() { Vec::new() } else { passages(&inputs, training.context)? };
        let lesson = |(index, &(item, label)): (usize, &(&Item<Qa>, &Label))| {
            let passage = found.get(index).filter(|_| label.passage.is_empty()).unwrap_or(&label.passage);
            Lesson { day: item.group.clone(), brief: item.input.brief(passage.clone()), summary: label.summary.clone() }
        };
        let lessons = training.examples.iter().enumerate().map(lesson).collect();
        lessons::train(lessons, training.left_out, training.options, folder)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        meetings: &Vec<Meeting>,
        folder: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let found = inputs.iter().zip(passages(inputs, meetings)?);
        let briefs: Vec<Brief> = found.map(|(input, passage)| input.brief(passage)).collect();
        let summarized = summaries(&briefs, folder)?.into_iter().zip(briefs);
        Ok(summarized.map(|(summary, brief)| Label { summary, passage: brief.source }).collect())
    }
}

//! The `qa` task: the answer to a summarised question, found in the minutes and summarised.

mod builtin;
mod passage;

use std::path::PathBuf;

use serde::Deserialize;
use shingi_core::date::parse_heisei_date;
use shingi_core::{Date, Meeting};
use shingi_formats::minutes::{self, Hints};
use shingi_summary::Turn;
use unicode_normalization::UnicodeNormalization;

use crate::json::{self, Row};
use crate::summarize::day;
use crate::summarize::request::OwnedRequest;
use crate::{Answered, Item, Options, Registry, Score, Setting, Task, TaskError, rouge};
pub(crate) use passage::passages;

/// The task sets no limit. This is the room that the newsletter gives most answers.
const LENGTH: usize = 60;

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
}

/// NTCIR-16 and -17 question answering.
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
    id: serde_json::Value,
    #[serde(flatten)]
    input: Input,
    answer_summary: Option<String>,
    answer_original: Option<String>,
}

impl Input {
    fn date(&self) -> Option<Date> {
        parse_heisei_date(&self.date)
    }

    /// The request to summarise `passage` as this question's answer.
    pub(crate) fn request(&self, passage: String) -> OwnedRequest {
        OwnedRequest {
            source: passage,
            turn: Some(Turn::Answer),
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
        json::read_rows(paths, |_, row: Fields| {
            let passage = row.answer_original.unwrap_or_default();
            let label = row.answer_summary.map(|summary| Label { summary, passage });
            Ok(Item { id: json::plain(&row.id), group: day(&row.input.date), input: row.input, label })
        })
    }

    fn is_blank(label: &Label) -> bool {
        label.summary.is_empty()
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

    fn score(answers: &[Answered<Self>], options: &Options) -> Result<Score, TaskError> {
        let pairs: Vec<_> = answers
            .iter()
            .map(|(_, gold, ours)| (ours.summary.nfkc().collect(), gold.summary.nfkc().collect()))
            .collect();
        let mut score = rouge::score(&pairs, usize::MAX, options)?;
        score.figures.extend(passage::figures(answers, &Self::context(options)?));
        Ok(score)
    }
}

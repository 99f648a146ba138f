//! The `verify` task: answer verification (PoliInfo-4) and fact verification (PoliInfo-3).

mod builtin;
mod facts;
pub(crate) mod fakes;
pub(crate) mod judge;

use std::path::PathBuf;

use serde::Deserialize;
use shingi_core::{Date, date};
use shingi_learn::metrics::{Confusion, Overlap};
use shingi_learn::model_file::fingerprint;

use self::fakes::Manipulation;
use self::judge::SummarisedAnswer;
use crate::json::{self, Row, plain};
use crate::lines::{Lines, Minutes};
use crate::{Answered, Figure, Item, Options, Registry, Score, Table, Task, TaskError};

/// The ways in which AKBL make pseudo-fakes.
pub(crate) const AKBL_MANIPULATIONS: &[Manipulation] =
    &[Manipulation::Negation, Manipulation::Exchange, Manipulation::Antonym];
/// The official line number of a false summary.
const NO_LINE: i64 = -1;

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
}

pub(crate) struct Verify;

/// One summary to judge.
pub(crate) struct Input {
    /// `QuestionSummary`; in fact verification, the summary of the other side of the exchange.
    pub(crate) question: String,
    /// `AnswerSummary` or `UtteranceSummary`.
    pub(crate) summary: String,
    pub(crate) date: Option<Date>,
    pub(crate) source: Source,
}

/// What a summary is judged by.
pub(crate) enum Source {
    /// `AnswerOriginal`.
    Passage(String),
    /// Whatever `speaker` said that day in `--minutes`.
    Minutes { speaker: String, topic: String, is_answer: bool },
}

#[derive(Clone, Copy)]
pub(crate) struct Label {
    /// `PredictedClass` or `DocumentEntailment`.
    pub(crate) is_true: bool,
    /// `StartingLine` and `EndingLine` of a true summary in fact verification.
    pub(crate) lines: Option<Lines>,
}

impl From<bool> for Label {
    fn from(is_true: bool) -> Self {
        Self { is_true, lines: None }
    }
}

impl Input {
    /// The item of answer verification; `None` in fact verification, which gives no passage.
    pub(crate) fn answer(&self) -> Option<SummarisedAnswer<'_>> {
        let Source::Passage(passage) = &self.source else { return None };
        Some(SummarisedAnswer { question: &self.question, summary: &self.summary, passage, said_on: self.date })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Fields {
    #[serde(rename = "ID")]
    id: serde_json::Value,
    date: Option<String>,
    #[serde(alias = "RelatedUtteranceSummary")]
    question_summary: Option<String>,
    #[serde(alias = "UtteranceSummary")]
    answer_summary: String,
    answer_original: Option<String>,
    speaker: Option<String>,
    context_word: Option<String>,
    utterance_type: Option<String>,
    #[serde(alias = "DocumentEntailment")]
    predicted_class: Option<serde_json::Value>,
    starting_line: Option<serde_json::Value>,
    ending_line: Option<serde_json::Value>,
}

impl Fields {
    fn into_item(self) -> Result<Item<Verify>, String> {
        let day = self.date.unwrap_or_default();
        let (source, date, group) = match (self.answer_original, self.speaker) {
            (Some(passage), _) => {
                let group = format!("{:016x}", fingerprint([&passage]));
                (Source::Passage(passage), date::parse_date(&day), group)
            }
            (None, Some(speaker)) => {
                let is_answer = self.utterance_type.is_some_and(|kind| kind.eq_ignore_ascii_case("answer"));
                let date = date::parse_heisei_date(&day);
                (Source::Minutes { speaker, topic: self.context_word.unwrap_or_default(), is_answer }, date, day)
            }
            (None, None) => return Err("it has neither `AnswerOriginal` nor `Speaker`".to_owned()),
        };
        let is_true = match self.predicted_class.as_ref().map(plain).unwrap_or_default().to_lowercase().as_str() {
            "" => None,
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            other => return Err(format!("its label is `{other}`, not true or false")),
        };
        let line = |value: Option<serde_json::Value>| plain(&value?).parse().ok().filter(|&line: &u64| line > 0);
        let lines = line(self.starting_line).zip(line(self.ending_line)).map(|(first, last)| Lines { first, last });
        let input =
            Input { question: self.question_summary.unwrap_or_default(), summary: self.answer_summary, date, source };
        // One answer has several summaries under the same id.
        let id = format!("{} 「{}」", plain(&self.id), input.summary);
        Ok(Item { id, group, input, label: is_true.map(|is_true| Label { is_true, lines }) })
    }
}

impl Task for Verify {
    const NAME: &'static str = "verify";
    type Document = Vec<Row>;
    type Context = Minutes;
    type Input = Input;
    type Label = Label;

    fn read(paths: &[PathBuf], _: &Options) -> Result<(Vec<Row>, Vec<Item<Self>>), TaskError> {
        json::read_rows(paths, |_, fields: Fields| fields.into_item())
    }

    fn context(options: &Options) -> Result<Minutes, TaskError> {
        Minutes::read(&options.minutes)
    }

    fn write(mut rows: Vec<Row>, labels: Vec<Label>) -> Result<Vec<u8>, TaskError> {
        for (row, label) in rows.iter_mut().zip(labels) {
            if row.contains_key("UtteranceSummary") {
                row.insert("StartingLine".to_owned(), label.lines.map_or(NO_LINE.into(), |lines| lines.first.into()));
                row.insert("EndingLine".to_owned(), label.lines.map_or(NO_LINE.into(), |lines| lines.last.into()));
                row.insert("DocumentEntailment".to_owned(), label.is_true.into());
            } else {
                row.insert("PredictedClass".to_owned(), label.is_true.into());
            }
        }
        json::write(&rows)
    }

    fn score(answers: &[Answered<Self>], _: &Options) -> Result<Score, TaskError> {
        let pairs: Vec<(usize, usize)> =
            answers.iter().map(|(_, gold, ours)| (gold.is_true.into(), ours.is_true.into())).collect();
        let confusion = |pairs: &[(usize, usize)]| Confusion::new(2, pairs.iter().copied());
        let of_fakes = |name: &str, statistic: fn(Overlap) -> f64| {
            Figure::of(name, &pairs, |pairs| statistic(confusion(pairs).class(0)))
        };
        let mut figures = vec![
            Figure::mean("accuracy", pairs.iter().map(|(gold, ours)| gold == ours)),
            of_fakes("F (fake)", Overlap::f1),
            of_fakes("precision (fake)", Overlap::precision),
            of_fakes("recall (fake)", Overlap::recall),
        ];
        let lines: Vec<f64> = answers
            .iter()
            .filter_map(|(_, gold, ours)| Some(ours.lines.unwrap_or_default().overlap(gold.lines?).f1()))
            .collect();
        figures.extend((!lines.is_empty()).then(|| Figure::mean("line F of true summaries", lines)));
        Ok(Score {
            figures,
            tables: vec![Table::confusion("Labels", &["fake", "true"], &confusion(&pairs))],
            notes: Vec::new(),
        })
    }
}

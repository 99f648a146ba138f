//! The `segment` task: the lines of the minutes that a newsletter entry summarises.

mod builtin;
mod ksu;
mod points;
mod topics;

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use shingi_core::Date;
use shingi_core::date::parse_heisei_date;
use shingi_learn::metrics::Overlap;

use crate::json::{self, Row};
use crate::lines::{Lines, Minutes};
use crate::{Answered, Figure, Item, Options, Registry, Score, Table, Task, TaskError};

const FIELDS: [[&str; 2]; 2] =
    [["QuestionStartingLine", "QuestionEndingLine"], ["AnswerStartingLine", "AnswerEndingLine"]];

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
    registry.add(ksu::Ksu);
}

/// NTCIR-14 segmentation.
pub(crate) struct Segment;

/// One newsletter entry.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct Input {
    #[serde(default)]
    date: String,
    #[serde(default)]
    main_topic: String,
    #[serde(default)]
    sub_topic: String,
    question_speaker: String,
    question_summary: String,
    answer_speaker: String,
    answer_summary: String,
}

impl Input {
    fn date(&self) -> Option<Date> {
        parse_heisei_date(&self.date)
    }
}

/// The lines of the question, then those of the answer.
pub(crate) type Label = [Lines; 2];

impl Task for Segment {
    const NAME: &'static str = "segment";
    type Document = Vec<Row>;
    type Context = Minutes;
    type Input = Input;
    type Label = Label;

    fn read(paths: &[PathBuf], _: &Options) -> Result<(Vec<Row>, Vec<Item<Self>>), TaskError> {
        #[derive(Deserialize)]
        struct Fields {
            #[serde(rename = "ID")]
            id: Value,
            #[serde(flatten)]
            input: Input,
        }
        json::read_rows(paths, |row, Fields { id, input }| {
            let number = |field: &str| json::plain(row.get(field)?).parse().ok();
            let [question, answer] =
                FIELDS.map(|[first, last]| Some(Lines { first: number(first)?, last: number(last)? }));
            let label = question.zip(answer).map(Label::from);
            Ok(Item { id: json::plain(&id), group: input.date.clone(), input, label })
        })
    }

    fn is_blank(label: &Label) -> bool {
        *label == Label::default()
    }

    fn context(options: &Options) -> Result<Minutes, TaskError> {
        Minutes::read(&options.minutes)
    }

    fn write(mut rows: Vec<Row>, labels: Vec<Label>) -> Result<Vec<u8>, TaskError> {
        for (row, label) in rows.iter_mut().zip(labels) {
            for ([first, last], lines) in FIELDS.into_iter().zip(label) {
                row.insert(first.to_owned(), lines.first.into());
                row.insert(last.to_owned(), lines.last.into());
            }
        }
        json::write(&rows)
    }

    fn score(answers: &[Answered<Self>], _: &Options) -> Result<Score, TaskError> {
        let overlaps: Vec<[Overlap; 2]> =
            answers.iter().map(|(_, gold, ours)| [0, 1].map(|side| ours[side].overlap(gold[side]))).collect();
        let pooled = |items: &[[Overlap; 2]]| items.iter().flatten().copied().sum::<Overlap>();
        let figures = vec![
            Figure::of("line F", &overlaps, |items| pooled(items).f1()),
            Figure::of("line precision", &overlaps, |items| pooled(items).precision()),
            Figure::of("line recall", &overlaps, |items| pooled(items).recall()),
        ];
        let row = |(side, name): (usize, &str)| {
            let sum: Overlap = overlaps.iter().map(|item| item[side]).sum();
            let shares = [sum.precision(), sum.recall(), sum.f1()].map(|share| format!("{share:.4}"));
            Table::row(name, [sum.gold.to_string()].into_iter().chain(shares))
        };
        let header = ["side", "gold lines", "precision", "recall", "F"];
        let by_side = Table::new("By side", &header, ["question", "answer"].into_iter().enumerate().map(row));
        let empty = answers.iter().flat_map(|(_, gold, _)| gold.iter()).filter(|lines| lines.count() == 0).count();
        let notes = (empty > 0).then(|| format!("{empty} gold ranges are reversed or zero, and hold no lines"));
        Ok(Score { figures, tables: vec![by_side], notes: notes.into_iter().collect() })
    }
}

/// The days of `minutes` that the entries are of.
fn on_their_days(inputs: &[&Input], minutes: &Minutes) -> Result<Minutes, TaskError> {
    if minutes.meetings.is_empty() {
        return Err(TaskError::Usage("`segment` needs --minutes, to find the lines in".to_owned()));
    }
    let part = minutes.on_days(inputs.iter().map(|input| input.date()));
    match inputs.first() {
        Some(first) if part.meetings.is_empty() => Err(TaskError::other_days(&first.date)),
        _ => Ok(part),
    }
}

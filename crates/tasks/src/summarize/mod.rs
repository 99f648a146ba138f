//! The `summarize` task: a passage of the minutes, condensed to a length.

pub(crate) mod builtin;
mod kitai;
pub(crate) mod request;
pub(crate) mod training;

use std::path::PathBuf;

use serde::Deserialize;
use shingi_core::date::parse_heisei_date;
use shingi_core::numeral::number_after;
use shingi_summary::Turn;

use crate::json::{self, Row};
use crate::{Answered, Item, Options, Registry, Score, Setting, Task, TaskError, rouge};
use request::OwnedRequest;

/// The official scorer reads no further into either text.
const MOST_TOKENS: usize = 100;

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
    registry.add(kitai::Kitai);
}

/// NTCIR-14 summarisation.
pub(crate) struct Summarize;

/// What is to be summarised.
pub(crate) struct Input {
    /// `知事`, `甲野一郎（みどり党）`.
    pub(crate) speaker: String,
    /// The newsletter's headlines for this member, one to a line.
    pub(crate) main_topic: String,
    /// The subject of this question.
    pub(crate) sub_topic: String,
    /// The passage, one sentence to a line. A few official rows have none.
    pub(crate) source: String,
    /// The most characters allowed.
    pub(crate) length: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Fields {
    #[serde(rename = "ID")]
    id: serde_json::Value,
    date: Option<String>,
    speaker: Option<String>,
    main_topic: Option<String>,
    sub_topic: Option<String>,
    summary: Option<String>,
    length: serde_json::Value,
    source: String,
}

/// The day in a task file as `2012-02-28`, by which items are left out together.
pub(crate) fn day(date: &str) -> String {
    parse_heisei_date(date).map_or_else(|| date.to_owned(), |date| date.to_string())
}

impl Input {
    /// The task files name a member with the party in brackets, and an official by title alone.
    fn turn(&self) -> Option<Turn> {
        let turn = if self.speaker.contains(['（', '(']) { Turn::Question } else { Turn::Answer };
        (!self.speaker.is_empty()).then_some(turn)
    }

    fn request(&self) -> OwnedRequest {
        OwnedRequest {
            source: self.source.clone(),
            turn: self.turn(),
            topic: self.sub_topic.clone(),
            headline: self.main_topic.clone(),
            question: String::new(),
            length: self.length,
        }
    }
}

impl Task for Summarize {
    const NAME: &'static str = "summarize";
    const SETTINGS: &'static [Setting] = rouge::SETTINGS;
    type Document = Vec<Row>;
    type Context = ();
    type Input = Input;
    type Label = String;

    fn read(paths: &[PathBuf], _: &Options) -> Result<(Vec<Row>, Vec<Item<Self>>), TaskError> {
        json::read_rows(paths, |_, row: Fields| {
            let length = number_after(&json::plain(&row.length))
                .and_then(|number| usize::try_from(number.value.integer()?).ok())
                .ok_or("`Length` is not like 50字以内")?;
            let input = Input {
                speaker: row.speaker.unwrap_or_default(),
                main_topic: row.main_topic.unwrap_or_default().replace("<br>", "\n"),
                sub_topic: row.sub_topic.unwrap_or_default(),
                source: row.source.replace("\\n", "\n"),
                length,
            };
            // The official test and gold files differ in the first parts of their ids.
            let id = json::plain(&row.id).rsplit('-').next().unwrap_or_default().to_owned();
            Ok(Item { id, group: day(&row.date.unwrap_or_default()), input, label: row.summary })
        })
    }

    fn is_blank(summary: &String) -> bool {
        summary.is_empty()
    }

    fn context(_: &Options) -> Result<(), TaskError> {
        Ok(())
    }

    fn write(mut rows: Vec<Row>, summaries: Vec<String>) -> Result<Vec<u8>, TaskError> {
        for (row, summary) in rows.iter_mut().zip(summaries) {
            row.insert("Summary".to_owned(), summary.into());
        }
        json::write(&rows)
    }

    fn score(answers: &[Answered<Self>], options: &Options) -> Result<Score, TaskError> {
        let fits = |item: &Item<Self>, summary: &str| summary.chars().count() <= item.input.length;
        let pairs: Vec<_> = answers
            .iter()
            .map(|&(item, gold, ours)| (if fits(item, ours) { ours.clone() } else { String::new() }, gold.clone()))
            .collect();
        let mut score = rouge::score(&pairs, MOST_TOKENS, options)?;
        let too_long = answers.iter().filter(|(item, _, ours)| !fits(item, ours)).count();
        score.notes.extend((too_long > 0).then(|| format!("{too_long} summaries pass their length and score 0")));
        Ok(score)
    }
}

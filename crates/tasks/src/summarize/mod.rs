//! The `summarize` task: a passage of the minutes, condensed to a length.

mod kitai;
pub(crate) mod lessons;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use shingi_core::date::{parse_date, parse_heisei_date};
use shingi_core::numeral::number_after;
use shingi_summary::{Side, Summarizer};

use crate::json::{self, Row};
use crate::{About, Item, Method, Options, Registry, Score, Setting, Task, TaskError, Training, rouge};
use lessons::{Brief, Lesson};

/// The official scorer reads no further into either text.
const MOST_TOKENS: usize = 100;

pub(crate) fn register(registry: &mut Registry) {
    registry.add::<Summarize>(Builtin);
    registry.add::<Summarize>(kitai::Kitai);
}

/// The task.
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
    id: String,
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
    parse_heisei_date(date).or_else(|| parse_date(date)).map_or_else(|| date.to_owned(), |date| date.to_string())
}

impl Input {
    /// The task files name a member with the party in brackets, and an official by title alone.
    fn side(&self) -> Option<Side> {
        let side = if self.speaker.contains(['（', '(']) { Side::Question } else { Side::Answer };
        (!self.speaker.is_empty()).then_some(side)
    }

    fn brief(&self) -> Brief {
        Brief {
            source: self.source.clone(),
            side: self.side(),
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
        let (rows, fields) = json::read_rows::<Fields>(paths)?;
        let item = |row: Fields| {
            let length = number_after(row.length.to_string().trim_matches('"'))
                .and_then(|number| usize::try_from(number.value.integer()?).ok())
                .ok_or_else(|| TaskError::Usage(format!("item {}: `Length` is not like 50字以内", row.id)))?;
            let input = Input {
                speaker: row.speaker.unwrap_or_default(),
                main_topic: row.main_topic.unwrap_or_default().replace("<br>", "\n"),
                sub_topic: row.sub_topic.unwrap_or_default(),
                source: row.source.replace("\\n", "\n"),
                length,
            };
            // The official test and gold files differ in the first parts of their ids.
            let id = row.id.rsplit('-').next().unwrap_or_default().to_owned();
            Ok(Item { id, group: day(&row.date.unwrap_or_default()), input, label: row.summary })
        };
        Ok((rows, fields.into_iter().map(item).collect::<Result<_, TaskError>>()?))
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

    fn score(answers: &[(&Item<Self>, &String, &String)], options: &Options) -> Result<Score, TaskError> {
        if answers.iter().all(|(_, gold, _)| gold.is_empty()) {
            return Err(TaskError::Usage("every `Summary` in the gold file is empty".to_owned()));
        }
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

/// The summary of each brief, by the summariser in `folder` or else the built-in one.
pub(crate) fn summaries(briefs: &[Brief], folder: Option<&Path>) -> Result<Vec<String>, TaskError> {
    let loaded = folder.map(Summarizer::load).transpose()?;
    let summarizer = loaded.as_ref().unwrap_or_else(|| Summarizer::builtin());
    Ok(briefs.par_iter().map(|brief| summarizer.summarize(&brief.request(&[&brief.source])).to_string()).collect())
}

struct Builtin;

impl Method<Summarize> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Keeps the phrases likeliest to be in the newsletter, and rewrites them",
            settings: &[lessons::ALSO],
        }
    }

    fn train(&self, training: &Training<Summarize>, folder: &Path) -> Result<(), TaskError> {
        let lessons = training.examples.iter().map(|&(item, summary)| Lesson {
            day: item.group.clone(),
            brief: item.input.brief(),
            summary: summary.clone(),
        });
        lessons::train(lessons.collect(), training.left_out, training.options, folder)
    }

    fn predict(&self, inputs: &[&Input], _: &(), folder: Option<&Path>, _: &Options) -> Result<Vec<String>, TaskError> {
        summaries(&inputs.iter().map(|input| input.brief()).collect::<Vec<_>>(), folder)
    }
}

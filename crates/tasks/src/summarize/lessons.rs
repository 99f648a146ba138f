//! Gathers what the summariser learns from. `summarize` and `qa` train the same model, so each
//! takes the other's files as well.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;
use shingi_summary::{Corpus, Pair, Request, Side};

use super::Summarize;
use crate::json::{self, Row};
use crate::qa::Qa;
use crate::{Options, Setting, Task, TaskError};

/// Further training files.
pub(crate) const ALSO: Setting = Setting {
    name: "also",
    default: "",
    help: "more summarize, qa or verify files to train on, between commas; rows without a passage teach the style",
};

/// A request that owns its texts.
#[derive(Clone)]
pub(crate) struct Brief {
    pub source: String,
    pub side: Option<Side>,
    pub topic: String,
    pub headline: String,
    pub question: String,
    pub length: usize,
}

impl Brief {
    /// The request, for `sources` that are just [`Self::source`].
    pub fn request<'a>(&'a self, sources: &'a [&'a str]) -> Request<'a> {
        let Self { side, topic, headline, question, length, .. } = self;
        Request { sources, side: *side, topic, headline, question, length: *length }
    }
}

/// A summary that a clerk wrote on `day`.
pub(crate) struct Lesson {
    pub day: String,
    pub brief: Brief,
    pub summary: String,
}

/// The rows of a file of either task, without those that a verification file marks as false.
fn read(path: PathBuf, options: &Options) -> Result<Vec<Lesson>, TaskError> {
    let paths = [path];
    if json::read::<Vec<Row>>(&paths[0])?.first().is_some_and(|row| row.contains_key("Source")) {
        let (_, items) = Summarize::read(&paths, options)?;
        let lessons = items
            .into_iter()
            .filter_map(|item| Some(Lesson { brief: item.input.brief(), summary: item.label?, day: item.group }));
        return Ok(lessons.collect());
    }
    let (rows, items) = Qa::read(&paths, options)?;
    let true_items = rows
        .iter()
        .zip(items)
        .filter(|(row, _)| row.get("PredictedClass").is_none_or(|class| *class == Value::Bool(true)));
    let lessons = true_items.filter_map(|(_, item)| {
        let label = item.label?;
        Some(Lesson { brief: item.input.brief(label.passage), summary: label.summary, day: item.group })
    });
    Ok(lessons.collect())
}

/// Trains on `lessons` and the files of [`ALSO`], without the days `left_out`.
pub(crate) fn train(
    mut lessons: Vec<Lesson>,
    left_out: &[&str],
    options: &Options,
    folder: &Path,
) -> Result<(), TaskError> {
    for path in options.settings.given(&ALSO).into_iter().flat_map(|paths| paths.split(',')) {
        lessons.extend(read(path.into(), options)?);
    }
    lessons.retain(|lesson| !left_out.contains(&lesson.day.as_str()) && !lesson.summary.is_empty());
    let (unpaired, paired): (Vec<_>, Vec<_>) = lessons.iter().partition(|lesson| lesson.brief.source.trim().is_empty());
    let paired = paired.into_iter().unique_by(|lesson| (&lesson.day, &lesson.summary)).collect_vec();
    if paired.is_empty() {
        return Err(TaskError::Usage(
            "no item has both a passage and its summary to learn from; `qa` looks passages up in --minutes".to_owned(),
        ));
    }
    // A word's count in the summaries must not give away that a pair's own summary has it.
    let paired_days = paired.iter().map(|lesson| &lesson.day).counts();
    let others = unpaired.into_iter().filter(|lesson| !paired_days.contains_key(&lesson.day));
    let sources = paired.iter().map(|lesson| [lesson.brief.source.as_str()]).collect_vec();
    let pairs = paired.iter().zip(&sources);
    let corpus = Corpus {
        pairs: pairs
            .map(|(lesson, sources)| Pair {
                request: lesson.brief.request(sources),
                summary: &lesson.summary,
                meeting: &lesson.day,
            })
            .collect(),
        summaries: others
            .flat_map(|lesson| {
                [
                    (Side::Question, lesson.brief.question.as_str()),
                    (lesson.brief.side.unwrap_or(Side::Answer), &lesson.summary),
                ]
            })
            .collect(),
    };
    Ok(corpus.train_into(folder, options.seed)?)
}

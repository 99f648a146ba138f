//! Gathers what the summariser learns from. `summarize` and `qa` train the same model, so each
//! takes the other's files as well.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;
use shingi_discourse::Transcript;
use shingi_summary::{Corpus, Pair, Source, Turn};

use super::Summarize;
use super::request::OwnedRequest;
use crate::json::{self, Row};
use crate::qa::Qa;
use crate::{Options, Setting, Task, TaskError};

/// Further training files.
pub(crate) const ALSO: Setting = Setting {
    name: "also",
    default: "",
    help: "more summarize, qa or verify files to train on, between commas; rows without a passage teach the style",
};

/// A summary that a clerk wrote on `day`.
pub(crate) struct Written {
    pub day: String,
    pub request: OwnedRequest,
    pub summary: String,
}

/// The rows of a file of either task, without those that a verification file marks as false.
fn read(path: PathBuf, options: &Options) -> Result<Vec<Written>, TaskError> {
    let paths = [path];
    if json::read::<Vec<Row>>(&paths[0])?.first().is_some_and(|row| row.contains_key("Source")) {
        let (_, items) = Summarize::read(&paths, options)?;
        let written = items
            .into_iter()
            .filter_map(|item| Some(Written { request: item.input.request(), summary: item.label?, day: item.group }));
        return Ok(written.collect());
    }
    let (rows, items) = Qa::read(&paths, options)?;
    let true_items = rows
        .iter()
        .zip(items)
        .filter(|(row, _)| row.get("PredictedClass").is_none_or(|class| *class == Value::Bool(true)));
    let written = true_items.filter_map(|(_, item)| {
        let label = item.label?;
        Some(Written { request: item.input.request(label.passage), summary: label.summary, day: item.group })
    });
    Ok(written.collect())
}

/// Trains on `written` and the files of [`ALSO`], without the days `left_out`.
pub(crate) fn train(
    mut written: Vec<Written>,
    left_out: &[&str],
    options: &Options,
    folder: &Path,
) -> Result<(), TaskError> {
    for path in options.settings.given(&ALSO).into_iter().flat_map(|paths| paths.split(',')) {
        written.extend(read(path.into(), options)?);
    }
    written.retain(|one| !left_out.contains(&one.day.as_str()) && !one.summary.is_empty());
    let (unpaired, paired): (Vec<_>, Vec<_>) = written.iter().partition(|one| one.request.source.trim().is_empty());
    let paired = paired.into_iter().unique_by(|one| (&one.day, &one.summary)).collect_vec();
    if paired.is_empty() {
        return Err(TaskError::Usage(
            "no item has both a passage and its summary to learn from; `qa` looks passages up in --minutes".to_owned(),
        ));
    }
    // A word's count in the summaries must not give away that a pair's own summary has it.
    let paired_days = paired.iter().map(|one| &one.day).counts();
    let others = unpaired.into_iter().filter(|one| !paired_days.contains_key(&one.day));
    let meetings = paired.iter().map(|one| one.request.meeting()).collect_vec();
    let transcripts = meetings.iter().map(Transcript::from).collect_vec();
    let sources = transcripts.iter().map(|transcript| [Source::speech(transcript, 0)]).collect_vec();
    let pairs = paired.iter().zip(&sources);
    let corpus = Corpus {
        pairs: pairs
            .map(|(one, sources)| Pair {
                request: one.request.borrowed(sources),
                summary: &one.summary,
                meeting: &one.day,
            })
            .collect(),
        summaries: others
            .flat_map(|one| {
                [
                    (Turn::Question, one.request.question.as_str()),
                    (one.request.turn.unwrap_or(Turn::Answer), &one.summary),
                ]
            })
            .collect(),
    };
    Ok(corpus.train_into(folder, options.seed)?)
}

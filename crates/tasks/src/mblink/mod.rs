//! The `mblink` task: the budget tables that each marked paragraph of a speech is about.

mod akbl;
mod builtin;
mod speech;
mod tables;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use shingi_core::Meeting;
use shingi_core::Passage;
use shingi_formats::files;
use shingi_learn::metrics::Overlap;

use crate::json::{self, Row};
use crate::{Answered, Figure, Item, Options, Registry, Score, Task, TaskError};
use tables::{Edition, Tables};

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
    registry.add(akbl::Akbl);
}

/// NTCIR-17 minutes-to-budget linking.
pub(crate) struct Mblink;

#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) id: String,
    /// The speech and the paragraph's place in it; `None` when only its id was given.
    pub(crate) paragraph: Option<(Arc<Meeting>, Passage)>,
}

/// An entry of the answer format.
#[derive(Deserialize)]
struct Answer {
    #[serde(rename = "sentenceID")]
    id: String,
    #[serde(rename = "tableIds")]
    tables: Option<Vec<String>>,
}

impl Input {
    fn paragraph(&self) -> Result<(&Meeting, Passage), TaskError> {
        let missing = || TaskError::Usage(format!("sentence {} has no text: give its speech with --minutes", self.id));
        self.paragraph.as_ref().map(|(meeting, place)| (&**meeting, *place)).ok_or_else(missing)
    }
}

impl Task for Mblink {
    const NAME: &'static str = "mblink";
    type Document = Vec<Row>;
    type Context = Tables;
    type Input = Input;
    /// Table ids.
    type Label = Vec<String>;

    /// Takes the speeches as HTML, or the answer format with the speeches as `--minutes`.
    fn read(paths: &[PathBuf], options: &Options) -> Result<(Vec<Row>, Vec<Item<Self>>), TaskError> {
        let speeches = files::expand(&options.minutes)?.into_iter().map(|path| files::load_text(&path));
        let known: Vec<_> = speeches.map_ok(|html| speech::read(&html)).flatten_ok().try_collect()?;
        let known = known.into_iter().rev().map(|(input, _)| (input.id.clone(), input)).collect::<HashMap<_, _>>();
        let (mut rows, mut items) = (Vec::new(), Vec::new());
        for path in files::expand(paths)? {
            let text = files::load_text(&path)?;
            let sentences = if text.trim_start().starts_with('[') {
                let (whole, answers) = json::read_rows(std::slice::from_ref(&path), |_, answer: Answer| Ok(answer))?;
                rows.extend(whole);
                let input = |id: String| known.get(&id).cloned().unwrap_or(Input { id, paragraph: None });
                answers.into_iter().map(|answer| (input(answer.id), answer.tables)).collect()
            } else {
                let sentences = speech::read(&text);
                let row = |id: &str| Row::from_iter([("sentenceID".to_owned(), id.into())]);
                rows.extend(sentences.iter().map(|(input, _)| row(&input.id)));
                sentences
            };
            if sentences.is_empty() {
                return Err(TaskError::file(&path, "it has no <p data-mblink-sentence-id> and no sentenceID"));
            }
            items.extend(sentences.into_iter().map(|(input, label)| Item {
                id: input.id.clone(),
                group: Edition::of(&input.id).to_string(),
                input,
                label,
            }));
        }
        Ok((rows, items))
    }

    fn context(options: &Options) -> Result<Tables, TaskError> {
        Tables::read(&options.budget)
    }

    fn write(mut rows: Vec<Row>, labels: Vec<Vec<String>>) -> Result<Vec<u8>, TaskError> {
        for (row, tables) in rows.iter_mut().zip(labels) {
            row.insert("tableIds".to_owned(), tables.into());
        }
        json::write(&rows)
    }

    fn score(answers: &[Answered<Self>], _: &Options) -> Result<Score, TaskError> {
        let overlap = |(_, gold, predicted): &Answered<Self>| Overlap {
            hits: predicted.iter().unique().filter(|id| gold.contains(id)).count(),
            predicted: predicted.iter().unique().count(),
            gold: gold.iter().unique().count(),
        };
        let mean = |name, measure: fn(Overlap) -> f64| Figure::mean(name, answers.iter().map(overlap).map(measure));
        let figures =
            vec![mean("F1", Overlap::f1), mean("precision", Overlap::precision), mean("recall", Overlap::recall)];
        Ok(Score { figures, ..Score::default() })
    }
}

//! The `classify` task: the relevance, fact-checkability, stance and class of a sentence on a topic.

mod builtin;
pub(crate) mod ngram;
mod score;
pub(crate) mod two_stage;

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use shingi_core::text::fold;
use shingi_learn::model_file::fingerprint;
use shingi_stance::Side;
use shingi_stance::topic::Judgement;

use crate::json::{self, Row};
use crate::{Answered, Item, Options, Registry, Score, Setting, Task, TaskError};

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
    registry.add(ngram::Ngram);
}

const SPLIT: Setting = Setting {
    name: "split",
    default: "sentence",
    help: "what cross-validation leaves out: `sentence`, as the official test does, or `topic`",
};
/// Sentences are dealt into this many groups, which most numbers of folds divide.
const SENTENCE_GROUPS: u64 = 60;
const FIELDS: [&str; 4] = ["Relevance", "Fact-checkability", "Stance", "Class"];

/// NTCIR-14 classification.
pub(crate) struct Classify;

/// One sentence with its topic.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct Input {
    pub(crate) topic: String,
    pub(crate) utterance: String,
}

impl Task for Classify {
    const NAME: &'static str = "classify";
    const SETTINGS: &'static [Setting] = &[SPLIT, score::RULE];
    type Document = Vec<Row>;
    type Context = ();
    type Input = Input;
    /// Every annotator's judgement. A prediction holds one.
    type Label = Vec<Judgement>;

    /// Each file is one annotator's, so the rows that files share become one item with several judgements.
    fn read(paths: &[PathBuf], options: &Options) -> Result<(Vec<Row>, Vec<Item<Self>>), TaskError> {
        let by_topic = options.settings.choose(&SPLIT, &[("sentence", false), ("topic", true)])?;
        let group = |input: &Input| {
            if by_topic {
                fold(&input.topic)
            } else {
                (fingerprint([fold(&input.utterance)]) % SENTENCE_GROUPS).to_string()
            }
        };
        let (mut document, mut items) = (Vec::new(), Vec::<Item<Self>>::new());
        let mut places: HashMap<(String, usize), usize> = HashMap::new();
        for path in paths {
            let mut repeats: HashMap<String, usize> = HashMap::new();
            (document, _) = json::read_rows(std::slice::from_ref(path), |row, input: Input| {
                let number = row.get("ID").ok_or("missing field `ID`")?;
                let id = format!("{} of {}", json::plain(number), fold(&input.topic));
                let repeat = *repeats.entry(id.clone()).and_modify(|count| *count += 1).or_default();
                let place = *places.entry((id.clone(), repeat)).or_insert(items.len());
                if place == items.len() {
                    items.push(Item { id, group: group(&input), input, label: None });
                }
                if let Some(judgement) = judgement(row)? {
                    items[place].label.get_or_insert_default().push(judgement);
                }
                Ok(())
            })?;
        }
        Ok((document, items))
    }

    fn context(_: &Options) -> Result<(), TaskError> {
        Ok(())
    }

    fn write(mut rows: Vec<Row>, labels: Vec<Vec<Judgement>>) -> Result<Vec<u8>, TaskError> {
        for (row, judgement) in rows.iter_mut().zip(labels.iter().flatten()) {
            row.extend(FIELDS.map(String::from).into_iter().zip(judgement.codes().map(Value::from)));
        }
        json::write(&rows)
    }

    fn score(answers: &[Answered<Self>], options: &Options) -> Result<Score, TaskError> {
        let answers: Vec<_> = answers.iter().map(|&(_, gold, predicted)| (&gold[..], predicted[0])).collect();
        score::score(&answers, options)
    }
}

/// The labels of a row, unless one is left blank. `Class` follows from the other three.
fn judgement(row: &Row) -> Result<Option<Judgement>, String> {
    let code = |field: &str, codes: &[&str]| match row.get(field).map(json::plain).as_deref() {
        None | Some("" | "null" | "-1") => Ok(None),
        Some(given) => match codes.iter().position(|&code| code == given) {
            None => Err(format!("`{field}` is {given}, where it must be one of {}", codes.join(", "))),
            found => Ok(found),
        },
    };
    let labels = (code(FIELDS[0], &["0", "1"])?, code(FIELDS[1], &["0", "1"])?, code(FIELDS[2], &["0", "1", "2"])?);
    let (Some(relevant), Some(checkable), Some(stance)) = labels else { return Ok(None) };
    let side = [None, Some(Side::For), Some(Side::Against)][stance];
    Ok(Some(Judgement { relevant: relevant == 1, checkable: checkable == 1, side }))
}

//! The official file: local and Diet meetings, whose speeches list their amounts.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use shingi_core::{Government, Meeting, Span, SpeakerRole, Speech, date};
use shingi_money::Role;

use super::{Bam, Input, Label};
use crate::{Item, TaskError, json};

/// Each list of meetings with the name of its speeches, in the order that amounts are paired.
const LISTS: [(&str, &str); 2] = [("local", "proceeding"), ("diet", "speechRecord")];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sitting {
    date: Option<String>,
    local_government_code: Option<String>,
    local_government_name: Option<String>,
    #[serde(alias = "nameOfMeeting")]
    proceeding_title: Option<String>,
    #[serde(alias = "speechRecord")]
    proceeding: Vec<Turn>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    speaker: Option<String>,
    speaker_position: Option<String>,
    #[serde(alias = "speech")]
    utterance: Option<String>,
    money_expressions: Option<Vec<Expression>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Expression {
    money_expression: String,
    #[serde(rename = "relatedID")]
    related_id: Option<Vec<String>>,
    argument_class: Option<String>,
}

pub(super) fn read(paths: &[PathBuf]) -> Result<(Value, Vec<Item<Bam>>), TaskError> {
    let (mut document, mut items) = (Value::Null, Vec::new());
    for path in paths {
        document = json::read(path)?;
        if !LISTS.iter().any(|(list, _)| document[list].is_array()) {
            return Err(TaskError::file(path, "not this task's JSON: it has no `local` or `diet` list of meetings"));
        }
        for (list, _) in LISTS {
            for (index, sitting) in document[list].as_array().into_iter().flatten().enumerate() {
                let fault = |cause: String| TaskError::file(path, format!("{list}[{index}]: {cause}"));
                let sitting = Sitting::deserialize(sitting).map_err(|cause| fault(cause.to_string()))?;
                add_items(sitting, list == "diet", &path.display().to_string(), &mut items).map_err(fault)?;
            }
        }
    }
    Ok((document, items))
}

fn add_items(sitting: Sitting, is_diet: bool, source: &str, items: &mut Vec<Item<Bam>>) -> Result<(), String> {
    let local = Government { code: sitting.local_government_code, name: sitting.local_government_name };
    let (speeches, lists): (Vec<_>, Vec<_>) = sitting.proceeding.into_iter().map(speech).unzip();
    let meeting = Arc::new(Meeting {
        source: source.to_owned(),
        government: if is_diet { Government::national() } else { local },
        name: sitting.proceeding_title,
        date: sitting.date.as_deref().and_then(date::parse_date),
        speeches,
        ..Meeting::default()
    });
    let group = format!("{} {}", meeting.government.name.as_deref().unwrap_or("?"), sitting.date.unwrap_or_default());
    for (speech, list) in lists.into_iter().enumerate() {
        let mut last = Span::default();
        for Expression { money_expression: expression, related_id, argument_class } in list {
            let span = locate(&meeting.speeches[speech].text, &expression, last);
            last = if span.is_empty() { last } else { span };
            let role = argument_class.filter(|class| !class.trim().is_empty()).map(|class| {
                Role::parse(&class).ok_or_else(|| format!("{expression}: `{class}` is not an argumentClass"))
            });
            items.push(Item {
                id: format!("{} ({expression})", items.len() + 1),
                group: group.clone(),
                label: role.transpose()?.map(|role| Label { role, links: related_id.unwrap_or_default() }),
                input: Input { meeting: Arc::clone(&meeting), speech, expression, span },
            });
        }
    }
    Ok(())
}

fn speech(turn: Turn) -> (Speech, Vec<Expression>) {
    let role = match turn.speaker_position.as_deref() {
        Some("議員") => SpeakerRole::Member,
        _ => SpeakerRole::Official,
    };
    let text = turn.utterance.unwrap_or_default();
    let speech = Speech { speaker: turn.speaker, title: turn.speaker_position, role, text, ..Speech::default() };
    (speech, turn.money_expressions.unwrap_or_default())
}

/// Where `expression` stands: after the last one found or, in a list that is out of order, anywhere.
fn locate(text: &str, expression: &str, last: Span) -> Span {
    let onward = text[last.end..].find(expression).map(|at| last.end + at);
    let start = onward.or_else(|| text.rfind(expression));
    start.map_or(Span::new(last.end, last.end), |start| Span::new(start, start + expression.len()))
}

pub(super) fn write(mut document: Value, labels: Vec<Label>) -> Result<Vec<u8>, TaskError> {
    fn entries<'a>(object: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        object.get_mut(field).and_then(Value::as_array_mut).into_iter().flatten()
    }
    let mut labels = labels.into_iter();
    for (list, _) in LISTS {
        for sitting in entries(&mut document, list) {
            let (_, speeches) = LISTS[usize::from(sitting.get(LISTS[0].1).is_none())];
            let expressions = entries(sitting, speeches).flat_map(|turn| entries(turn, "moneyExpressions"));
            for (expression, Label { role, links }) in expressions.zip(&mut labels) {
                if let Some(fields) = expression.as_object_mut() {
                    fields.insert("relatedID".to_owned(), (!links.is_empty()).then_some(links).into());
                    fields.insert("argumentClass".to_owned(), role.official().into());
                }
            }
        }
    }
    json::write(&document)
}

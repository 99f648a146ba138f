//! The official file: local and Diet meetings, whose speeches list their amounts.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use shingi_core::{Meeting, Span};
use shingi_formats::{files, minutes};
use shingi_money::Role;

use super::{Bam, Input, Label};
use crate::{Item, TaskError, json};

/// The lists of meetings, in the order that amounts are paired.
const LISTS: [&str; 2] = ["local", "diet"];

#[derive(Deserialize)]
struct Sitting {
    #[serde(alias = "speechRecord")]
    proceeding: Vec<Turn>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    money_expressions: Option<Vec<Expression>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Expression {
    money_expression: String,
    #[serde(rename = "relatedID")]
    related_id: Option<Vec<String>>,
    #[serde(rename = "strictID")]
    strict_id: Option<Vec<String>>,
    argument_class: Option<String>,
}

pub(super) fn read(paths: &[PathBuf]) -> Result<(Value, Vec<Item<Bam>>), TaskError> {
    let (mut document, mut items) = (Value::Null, Vec::new());
    for path in paths {
        let text = files::load_text(path)?;
        let foreign = |cause: &dyn Display| TaskError::file(path, format!("not this task's JSON: {cause}"));
        document = serde_json::from_str(&text).map_err(|cause| foreign(&cause))?;
        if !LISTS.iter().any(|list| document[list].is_array()) {
            return Err(foreign(&"it has no `local` or `diet` list of meetings"));
        }
        let mut meetings = minutes::read_budget_argument(&path.display().to_string(), &text)?.into_iter();
        for list in LISTS {
            let sittings = document[list].as_array().into_iter().flatten();
            for (index, (sitting, meeting)) in sittings.zip(&mut meetings).enumerate() {
                let fault = |cause: String| TaskError::file(path, format!("{list}[{index}]: {cause}"));
                let sitting = Sitting::deserialize(sitting).map_err(|cause| fault(cause.to_string()))?;
                add_items(sitting, Arc::new(meeting), &mut items).map_err(fault)?;
            }
        }
    }
    Ok((document, items))
}

fn add_items(sitting: Sitting, meeting: Arc<Meeting>, items: &mut Vec<Item<Bam>>) -> Result<(), String> {
    let group = meeting.government.name.iter().cloned().chain(meeting.date.map(|date| date.to_string())).join(" ");
    for (speech, (turn, said)) in sitting.proceeding.into_iter().zip(&meeting.speeches).enumerate() {
        let mut last = Span::default();
        for listed in turn.money_expressions.into_iter().flatten() {
            let Expression { money_expression: expression, related_id, strict_id, argument_class } = listed;
            let span = locate(&said.text, &expression, last);
            last = if span.is_empty() { last } else { span };
            let role = argument_class.filter(|class| !class.trim().is_empty()).map(|class| {
                Role::parse(&class).ok_or_else(|| format!("{expression}: `{class}` is not an argumentClass"))
            });
            let label = Label { role: role.transpose()?, links: related_id.unwrap_or_default(), strict: strict_id };
            items.push(Item {
                id: format!("{} ({expression})", items.len() + 1),
                group: group.clone(),
                label: (label.role.is_some() || label.strict.is_some()).then_some(label),
                input: Input { meeting: Arc::clone(&meeting), speech, expression, span },
            });
        }
    }
    Ok(())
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
    for list in LISTS {
        for sitting in entries(&mut document, list) {
            let speeches = if sitting.get("proceeding").is_some() { "proceeding" } else { "speechRecord" };
            let expressions = entries(sitting, speeches).flat_map(|turn| entries(turn, "moneyExpressions"));
            for (expression, Label { role, links, strict }) in expressions.zip(&mut labels) {
                if let Some(fields) = expression.as_object_mut() {
                    fields.insert("relatedID".to_owned(), (!links.is_empty()).then_some(links).into());
                    fields.insert("argumentClass".to_owned(), role.map(Role::official).into());
                    fields.entry("strictID").and_modify(|ids| *ids = strict.into());
                }
            }
        }
    }
    json::write(&document)
}

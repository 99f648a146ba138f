//! The JSON that DiscussNet's viewer loads: one record for each turn, its body in HTML.

use serde::Deserialize;

use super::body::{self, Wrapping};
use super::draft::Draft;
use super::turn::Turn;
use super::{MinutesProblem, SpeakerLabel, header, html, label};

#[derive(Deserialize)]
struct Reply {
    tenant_minutes: Vec<Record>,
}

#[derive(Deserialize)]
struct Record {
    title: Option<String>,
    /// `○議長`, `◆質問`, `◎答弁`, `△議題` or `名簿`.
    minute_type: Option<String>,
    body: Option<String>,
}

pub(super) fn read(json: &str) -> Result<Draft, MinutesProblem> {
    let records = serde_json::from_str::<Reply>(json)?.tenant_minutes;
    if !records.is_empty() && records.iter().all(|record| record.body.is_none()) {
        return Err(MinutesProblem::ListWithoutText);
    }
    let text = |record: &Record| html::page(&format!("<pre>{}", record.body.as_deref().unwrap_or_default())).body;
    let texts: Vec<String> = records.iter().map(text).collect();
    let bodies: Vec<Vec<&str>> = texts.iter().map(|text| body::lines(text)).collect();
    let wrapping = Wrapping::of(bodies.iter().flatten().copied());
    let (mut draft, mut front) = (Draft::default(), Vec::new());
    for (record, lines) in records.iter().zip(&bodies) {
        let mark =
            record.minute_type.as_deref().filter(|kind| label::is_marked(kind)).and_then(|kind| kind.chars().next());
        let printed = lines.iter().take(if mark.is_some() { 3 } else { 1 }).enumerate().find_map(|(at, line)| {
            SpeakerLabel::opening(line)
                .filter(|(label, _)| label.mark.is_some())
                .map(|(label, words)| (at, label, words))
        });
        let listed = || Some(SpeakerLabel { mark: Some(mark?), ..SpeakerLabel::parse(record.title.as_deref()?)? });
        if let Some((at, label, words)) = printed {
            draft.turns.extend(Turn::opened(label, words, &lines[at..], wrapping));
        } else if let Some(label) = listed() {
            let first = lines.first().copied().unwrap_or_default();
            let words = label::after_unknown(first).unwrap_or(first);
            draft.turns.extend(Turn::opened(label, words, lines, wrapping));
        } else if draft.turns.is_empty() {
            front.extend(lines);
        }
    }
    header::describe(&mut draft.meeting, &front);
    Ok(draft)
}

//! Sides that a speech does not state.

use shingi_core::Span;
use shingi_core::text::{fits, fold};
use shingi_japanese::Document;
use shingi_learn::boosting::chance;

use super::agenda::Agenda;
use super::speech::SpeechSides;
use crate::bill::{Bill, BillKind};
use crate::lists::debate::NOT_AN_ARGUMENT;
use crate::lists::procedure::OBJECTION;
use crate::masked::{Focus, WordingModel, tone};
use crate::position::{Position, Side};
use crate::reference::list::bill_lists;

/// A side on the bill last spoken of, or an objection to passing it.
pub(super) const LIKELY: f32 = 0.85;
/// The chair called for a speaker on that side.
const CALLED: f32 = 0.9;
/// Wording alone counts only when the model is this sure, and is shown as less sure, since the model is overconfident.
const WORDING: f32 = 0.95;
const SHOWN_WORDING: f32 = 0.8;
/// The log-odds that the weighted phrases must give that side.
const PLAIN_TONE: f32 = 2.0;
/// A turn in a debate of no more characters than this is procedure.
const LONGEST_PROCEDURE: usize = 99;
/// A closing sentence of no more characters than this shows nothing.
const LONGEST_COURTESY: usize = 20;

/// The side of a debate speech that states none, where it can only be about one bill.
pub(super) fn from_argument(
    speech: &Document,
    said: &SpeechSides,
    agenda: &Agenda,
    called: Option<Side>,
    model: Option<&WordingModel>,
) -> Option<Position> {
    let bill = match &said.topics[..] {
        [bill] => bill,
        [] => agenda.only_bill()?,
        _ => return None,
    };
    let text = &fold(speech.text());
    if fits(text, LONGEST_PROCEDURE) || !said.sides.is_empty() || NOT_AN_ARGUMENT.is_in(text) {
        return None;
    }
    let target = format!("{}{}", bill.label, agenda.title(bill).unwrap_or_default());
    let odds = model.unwrap_or_else(|| WordingModel::builtin()).odds(&Focus::new(text, &target));
    let (side, sure) = (Side::For.opposite_if(odds < 0.0), chance(odds.abs()));
    // The n-grams alone take any calm text for approval, so the speech must also evaluate the bill.
    let is_plain =
        bill.kind <= BillKind::Approval && PLAIN_TONE < if side == Side::For { tone(text) } else { -tone(text) };
    // Where the committee rejected the bill, the chair's 賛成 may mean either side.
    let (side, confidence) = match called.filter(|_| agenda.recommendation(bill) == Some(Side::For)) {
        Some(called) if called == side || sure < WORDING => (called, CALLED),
        None if sure >= WORDING && is_plain => (side, SHOWN_WORDING),
        _ => return None,
    };
    let sentence = speech.sentences().rfind(|sentence| !fits(sentence.text(), LONGEST_COURTESY));
    let sentence = sentence.map_or(Span::new(0, speech.text().len()), |sentence| sentence.span());
    Some(Position::new(bill.clone(), side, Some(confidence), sentence))
}

/// 「議案第3号に異議があります」, said when the chair would pass bills without a vote.
pub(super) fn from_objection(text: &str, agenda: &Agenda) -> Vec<Position> {
    if !text.contains("異議") {
        return Vec::new();
    }
    let Some(list) = bill_lists(text, &agenda.bills).pop() else { return Vec::new() };
    let rest = fold(&text[list.span.end..]);
    let Some(parts) = OBJECTION.captures(&rest) else { return Vec::new() };
    let finding = |bill: &Bill| {
        let proposed = match (parts.name("adopting"), parts.name("rejecting")) {
            (Some(_), Some(_)) => Side::Against,
            (Some(_), None) => Side::For,
            _ => agenda.recommendation(bill)?,
        };
        Some(Position::new(bill.clone(), proposed.opposite(), Some(LIKELY), Span::new(list.span.start, text.len())))
    };
    list.bills().filter_map(finding).collect()
}

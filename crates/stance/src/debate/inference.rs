//! Sides that a speech does not state.

use shingi_core::text::Phrases;
use shingi_core::text::sentences;
use shingi_core::{Span, phrases};

use super::floor::Floor;
use super::speech::Reading;
use crate::masked::{Question, WordingModel, tone};
use crate::reference::lists;
use crate::{Bill, BillKind, Pattern, Side, pattern};

/// A side on the bill last spoken of, or an objection to passing it.
pub(super) const LIKELY: f32 = 0.85;
/// The chair called for a speaker on that side.
const CALLED: f32 = 0.9;
/// Wording alone counts only when the model is this sure, and is shown as less sure, since the model is overconfident.
const WORDING: f32 = 0.95;
const SHOWN_WORDING: f32 = 0.8;
/// The log-odds that the weighted phrases must give that side.
const PLAIN_TONE: f32 = 2.0;
/// A shorter turn in a debate is procedure.
const SHORTEST_ARGUMENT: usize = 300;
/// A closing sentence of no more bytes than this shows nothing.
const LONGEST_COURTESY: usize = 60;

/// Words of reports and procedure, and of amendments, which leave open what is argued for.
const NOT_AN_ARGUMENT: &Phrases = phrases!("修正 採決 起立 休憩 議事進行 との意見 との討論 と決定 と決し それぞれ反対");

/// A side on a bill, with the sentence of folded text that shows it.
pub(super) struct Finding {
    pub bill: Bill,
    pub side: Side,
    pub confidence: f32,
    pub sentence: Span,
}

/// The side of a debate speech that states none, where it can only be about one bill.
pub(super) fn from_argument(
    text: &str,
    reading: &Reading,
    floor: &Floor,
    called: Option<Side>,
    model: Option<&WordingModel>,
) -> Option<Finding> {
    let bill = match &reading.topics[..] {
        [bill] => bill,
        [] => floor.only_bill()?,
        _ => return None,
    };
    if text.len() < SHORTEST_ARGUMENT || !reading.claims.is_empty() || NOT_AN_ARGUMENT.is_in(text) {
        return None;
    }
    let target = format!("{}{}", bill.label, floor.title(bill).unwrap_or_default());
    let (side, sure) = model.unwrap_or_else(|| WordingModel::builtin()).infer(&[Question {
        speech: text,
        bill: &target,
        ..Question::default()
    }])[0];
    // The n-grams alone take any calm text for approval, so the speech must also evaluate the bill.
    let is_plain =
        bill.kind <= BillKind::Approval && PLAIN_TONE < if side == Side::For { tone(text) } else { -tone(text) };
    // Where the committee rejected the bill, the chair's 賛成 may mean either side.
    let (side, confidence) = match called.filter(|_| floor.recommendation(bill) == Some(Side::For)) {
        Some(called) if called == side || sure < WORDING => (called, CALLED),
        None if sure >= WORDING && is_plain => (side, SHOWN_WORDING),
        _ => return None,
    };
    let sentence = sentences(text)
        .into_iter()
        .rfind(|sentence| sentence.len() > LONGEST_COURTESY)
        .unwrap_or(Span::new(0, text.len()));
    Some(Finding { bill: bill.clone(), side, confidence, sentence })
}

/// 「議案第3号に異議があります」, said when the chair would pass bills without a vote.
pub(super) fn from_objection(text: &str, floor: &Floor) -> Vec<Finding> {
    static OBJECTION: Pattern =
        pattern!("^(?:を(?<rejecting>不)?(?<adopting>採択)と?すること)?(?:に|について)は?、?異議(?:が|)あります。?$");
    if !text.contains("異議") {
        return Vec::new();
    }
    let lists = lists(text, &floor.bills);
    let Some((list, parts)) = lists.last().and_then(|list| Some((list, OBJECTION.captures(&text[list.span.end..])?)))
    else {
        return Vec::new();
    };
    let finding = |bill: &Bill| {
        let proposed = match (parts.name("adopting"), parts.name("rejecting")) {
            (Some(_), Some(_)) => Side::Against,
            (Some(_), None) => Side::For,
            _ => floor.recommendation(bill)?,
        };
        Some(Finding {
            bill: bill.clone(),
            side: proposed.opposite(),
            confidence: LIKELY,
            sentence: Span::new(list.span.start, text.len()),
        })
    };
    list.bills().filter_map(finding).collect()
}

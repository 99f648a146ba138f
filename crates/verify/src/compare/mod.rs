//! Sets a claim beside one passage and names what differs.

mod align;
mod content;
mod excerpt;
mod figures;
mod likeness;
mod predicates;
mod roles;

pub(crate) use align::Alignment;
pub(crate) use excerpt::Excerpt;
use itertools::Itertools;

use crate::verdict::{Difference, Reason, Verdict};

/// A passage with less of a claim's wording than this is about something else.
const SAME_SUBJECT: f32 = 0.55;

/// How a claim stands against one passage.
pub(crate) struct Comparison {
    /// The gravest first.
    pub reasons: Vec<Reason>,
    /// The share of the claim's content that the passage has.
    pub coverage: f32,
    /// How surely this is the passage that the claim is about, whether or not they agree.
    pub fit: f32,
    /// The sentences that hold the claim's content, in order.
    pub sentences: Vec<usize>,
    /// The one that holds the most.
    pub main_sentence: usize,
}

impl Comparison {
    pub fn new(alignment: &Alignment) -> Self {
        let stands_alone = alignment.claim.stands_alone;
        let mut reasons = figures::differences(alignment);
        // A quotation that runs to the end of its sentence has lost no negation.
        let is_verbatim = is_verbatim(alignment);
        if !is_verbatim {
            reasons.extend(predicates::differences(alignment));
            reasons.extend(content::differences(alignment));
            // A passage that was searched for may have the claim's words by chance, so there any doubt counts.
            let is_doubted = stands_alone && reasons.is_empty();
            reasons.extend(roles::difference(alignment).filter(|it| it.kind.contradicts() || is_doubted));
            reasons.extend((is_doubted && reasons.is_empty()).then(|| figures::doubt(alignment)).flatten());
            // Tense and roles can be compared only where the two speak of the same act.
            if alignment.gaps().iter().any(|gap| gap.weight >= content::ADDED_STRETCH) {
                reasons.retain(|reason| !matches!(reason.kind, Difference::PlanAsDone | Difference::Swapped));
            }
        }
        reasons.sort_by_key(|reason| reason.kind);
        Self {
            reasons: reasons.into_iter().unique_by(|reason| (reason.kind, reason.claimed.clone())).collect(),
            coverage: alignment.coverage(),
            fit: if is_verbatim { alignment.fit().max(SAME_SUBJECT) } else { alignment.fit() },
            sentences: alignment.sentences(),
            main_sentence: alignment.main_sentence(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        // What is not asserted is no evidence either way.
        if self.fit < SAME_SUBJECT || self.reasons.iter().any(|reason| reason.kind == Difference::Unasserted) {
            Verdict::NotFound
        } else if self.reasons.is_empty() {
            Verdict::Supported
        } else if self.reasons.iter().any(|reason| reason.kind.contradicts()) {
            Verdict::Contradicted
        } else {
            Verdict::NotFound
        }
    }

    /// The reasons to give with the verdict: a passage on another subject contradicts nothing.
    pub fn into_reasons(mut self) -> Vec<Reason> {
        if self.verdict() == Verdict::NotFound {
            self.reasons.retain(|reason| !reason.kind.contradicts());
        }
        self.reasons
    }
}

/// Whether the claim is the end of a sentence as it was spoken, or several, with no condition left out.
fn is_verbatim(alignment: &Alignment) -> bool {
    let spoken: String = alignment.excerpt.sentences.iter().map(|(statement, _)| statement.text.as_str()).collect();
    let quoted = format!("{}。", alignment.claim.text().trim_matches(['「', '」', '"', '。']));
    let last = alignment.counterpart(alignment.ours.len().saturating_sub(1));
    let keeps_stage = last.is_none_or(|it| {
        it.word.stage.is_asserted() || alignment.ours.last().is_some_and(|own| !own.stage.is_asserted())
    });
    alignment.ours.len() > 1 && spoken.contains(&quoted) && keeps_stage
}

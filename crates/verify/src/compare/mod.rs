//! Sets a claim beside one passage and names what differs.

mod align;
mod bonds;
mod content;
mod figures;
mod grammar;
mod likeness;
mod slots;

use itertools::Itertools;
use shingi_core::Span;

use crate::claim::Claim;
use crate::statement::{Figure, Statement, Word};
use crate::{Difference, Reason, Verdict};
pub(crate) use align::Alignment;
pub(crate) use likeness::abbreviates;

/// A passage with less of a claim's wording than this is about something else.
const SAME_SUBJECT: f32 = 0.55;

/// Neighbouring sentences of one speech.
pub(crate) struct Passage<'a> {
    pub sentences: Vec<Sentence<'a>>,
    /// Folded text from around them, which may name their subject.
    pub context: &'a str,
    /// The years that go without saying, and those named in the context.
    pub years: Vec<f64>,
}

pub(crate) struct Sentence<'a> {
    pub statement: &'a Statement,
    /// How much a match here counts, from 0 to 1.
    pub nearness: f32,
    /// Its figures that were later corrected.
    pub slips: Vec<Slip<'a>>,
}

/// A figure that the speaker later corrected.
pub(crate) struct Slip<'a> {
    /// Where it stands in the sentence as it was given.
    pub span: Span,
    pub right_value: f64,
    pub right_text: &'a str,
}

/// A word of a passage.
#[derive(Clone, Copy)]
pub(crate) struct Recorded<'a> {
    pub word: &'a Word,
    pub sentence: usize,
    /// Counts the clauses of the passage.
    clause: usize,
    text: &'a str,
    nearness: f32,
    slip: Option<&'a Slip<'a>>,
}

impl<'a> Recorded<'a> {
    fn quote(&self, span: Span) -> &'a str {
        span.slice(self.text)
    }

    /// Its figure, as the speaker meant it.
    fn figure(&self) -> Option<Figure> {
        let spoken = *self.word.figure()?;
        Some(self.slip.map_or(spoken, |slip| Figure { value: Some(slip.right_value), ..spoken }))
    }
}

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
        let mut reasons = figures::differences(alignment);
        // A quotation that runs to the end of its sentence has lost no negation.
        let is_verbatim = is_verbatim(alignment);
        if !is_verbatim {
            reasons.extend(grammar::differences(alignment));
            reasons.extend(slots::difference(alignment));
            reasons.extend(content::differences(alignment));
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

    pub fn of(claim: &Claim, passage: &Passage) -> Self {
        Self::new(&Alignment::new(claim, passage))
    }

    /// For a passage that was searched for, and so may have the claim's words by chance: they must
    /// also be joined as the claim joins them.
    pub fn strict(claim: &Claim, passage: &Passage) -> Self {
        let alignment = Alignment::new(claim, passage);
        let mut comparison = Self::new(&alignment);
        if comparison.reasons.is_empty() && !is_verbatim(&alignment) {
            comparison.reasons.extend(bonds::doubt(&alignment));
        }
        comparison
    }

    pub fn verdict(&self) -> Verdict {
        if self.fit < SAME_SUBJECT {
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

fn is_verbatim(alignment: &Alignment) -> bool {
    let spoken: String = alignment.passage.sentences.iter().map(|sentence| sentence.statement.text()).collect();
    let quoted = format!("{}。", alignment.claim.text().trim_matches(['「', '」', '"', '。']));
    alignment.claim.words().len() > 1 && spoken.contains(&quoted)
}

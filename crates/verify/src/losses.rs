//! What a summary has left out and should not have. [`check_summary`](crate::check_summary) finds what it adds.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{Script, fold, tail};
use shingi_core::{Passage, Span, numeral};
use shingi_discourse::{OwnGovernment, Transcript, is_institution, is_person, may_deny};
use shingi_japanese::{BunsetsuKind, Case, Grammar, Sentence, Tree};
use shingi_learn::retrieval::terms;

use crate::lists::abridging::{BOUNDS, NEGATIVES};
use crate::lists::acts::{REFUSING, VIEWING};
use crate::verdict::{Difference, Reason};

/// In characters: the end of a refusing clause, by whose words it is known in a summary.
const REFUSING_END: usize = 30;

/// What a summary of one passage has to keep, besides what its grammar ties together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Essentials {
    /// The clauses that refuse, as bytes of the speech. One of them is enough.
    pub refusals: Vec<Span>,
    /// The sentence with the figure that was asked for.
    pub figure: Option<Span>,
}

/// The refusal, figure, conditions, bounds and subjects that `summary` has lost of `passage`. It was made from the
/// sentences that `sources` overlap.
pub fn losses(
    summary: &str,
    transcript: &Transcript,
    passage: Passage,
    sources: &[Span],
    essentials: &Essentials,
) -> Vec<Reason> {
    let (summary, document) = (fold(summary), transcript.document(passage.speech));
    let lost = |kind: Difference, span: Span| Reason::new(kind, &fold(span.slice(document.text())), None);
    let sentences = sources.iter().flat_map(|&span| document.sentences_in(span)).unique_by(|it| it.index());
    let speech = &transcript.meeting().speeches[passage.speech];
    let is_own = |noun: &str| OwnGovernment::of(transcript.meeting()).is_we(noun, speech);
    let mut found: Vec<_> = sentences.flat_map(|it| within(it, &summary, is_own)).map(|it| lost(it.0, it.1)).collect();
    let ending = |clause: &Span| tail(clause.slice(document.text()), REFUSING_END);
    if let Some(clause) = essentials.refusals.first()
        && !essentials.refusals.iter().any(|clause| refuses(&summary, ending(clause)))
    {
        found.push(lost(Difference::LostRefusal, Span::new(clause.end - ending(clause).len(), clause.end)));
    }
    let figures = essentials.figure.iter().flat_map(|&span| document.sentences_in(span)).flat_map(Sentence::quantities);
    let figures = figures.map(|it| it.span).collect_vec();
    if !figures.is_empty() && !figures.iter().any(|it| has_figure(&summary, it.slice(document.text()))) {
        found.push(lost(Difference::LostFigure, figures[0]));
    }
    found.sort_by_key(|reason| reason.kind);
    found
}

/// Whether a sentence of `summary` denies, in some of the words of `refusal`.
fn refuses(summary: &str, refusal: &str) -> bool {
    let wanted = terms(refusal);
    summary.split('。').any(|sentence| {
        let denies = may_deny(sentence) || NEGATIVES.is_in(sentence) || REFUSING.is_in(sentence);
        denies && (wanted.is_empty() || terms(sentence).iter().any(|term| wanted.contains(term)))
    })
}

fn has_figure(summary: &str, figure: &str) -> bool {
    let value = numeral::numbers(figure).first().map(|number| number.value);
    summary.contains(&fold(figure)) || numeral::numbers(summary).iter().any(|number| Some(number.value) == value)
}

/// Whether `summary` has the word of the bunsetsu at `at`; `None` for a word in kana, which rewriting may change.
fn has_word(summary: &str, tree: &Tree, at: usize) -> Option<bool> {
    let stem = tree.word(at).surface().trim_end_matches(|c| Script::of(c) == Script::Hiragana);
    (!stem.is_empty() && tree.word(at).detail != "数").then(|| summary.contains(stem))
}

/// What is gone from `sentence` though the word that it bears on is kept.
fn within(sentence: Sentence, summary: &str, is_own: impl Fn(&str) -> bool) -> Vec<(Difference, Span)> {
    let (tree, text) = (sentence.tree(), sentence.document().text());
    let (grammar, has) = (Grammar::new(&tree), |at: usize| has_word(summary, &tree, at));
    let of_bunsetsu = |at: usize| {
        let head = tree.head(at).filter(|&head| has(at) == Some(false) && has(head) == Some(true))?;
        // The word alone may stand in the summary for another reason.
        tree.dependents(head).iter().find(|&&other| other != at && has(other) == Some(true))?;
        let noun = &text[tree.span(at).start..tree.word(at).span.end];
        let is_actor = grammar.case(at) == Some(Case::Nominative)
            || grammar.case(at) == Some(Case::Topic) && (is_person(noun) || is_institution(noun));
        let is_condition =
            grammar.ends_condition(at) && !tree.ends_in(at, &["と"]) && !VIEWING.has(tree.word(at).lemma());
        let is_subject = is_actor && tree.kind(at) == BunsetsuKind::Noun && !is_own(noun);
        let kind =
            if is_condition { Some(Difference::LostCondition) } else { is_subject.then_some(Difference::LostSubject) };
        Some((kind?, tree.span(at)))
    };
    let bounded = || sentence.quantities().iter().filter(|it| it.bound.is_some());
    let unbounded = BOUNDS.is_in(sentence.text()).then(bounded).into_iter().flatten().filter(|it| {
        let written = it.span.slice(text);
        has_figure(summary, written)
            && BOUNDS.find(written).is_some_and(|bound| !summary.contains(bound.slice(written)))
    });
    (0..tree.len()).filter_map(of_bunsetsu).chain(unbounded.map(|it| (Difference::LostBound, it.span))).collect()
}

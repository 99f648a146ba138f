//! Finds the passage that a claim is about, and judges the claim by it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shingi_core::text::{self, Script, fold};
use shingi_core::{Meeting, Span, Speech, date, numeral};
use shingi_discourse::{OwnGovernment, SpokenCorrection, Transcript, corrections, is_speaker, speaker_label};
use shingi_japanese::spelling::respell;
use shingi_learn::retrieval::{self, Index, Term, Weighting};

use crate::claim::Claim;
use crate::compare::{Alignment, Comparison, Excerpt};
use crate::lists::reporting::ACTOR_MARKS;
use crate::statement::{self, Statement};
use crate::verdict::{Check, Difference, Evidence, Reason, Verdict};

/// The most characters in a claim.
pub const LONGEST_CLAIM: usize = 1000;
/// How many sentences are tried as the centre of the passage.
const CANDIDATES: usize = 12;
/// How much of its best neighbour's score a sentence gets, since a claim may join the two.
const FROM_NEIGHBOUR: f32 = 0.4;
/// How much a match counts in that sentence, and in each further one on either side.
const NEARNESS: [f32; 5] = [1.0, 0.85, 0.8, 0.7, 0.65];
/// How many characters before a passage may name its subject.
const CONTEXT: usize = 1200;
/// A passage that supports a claim stands unless one that does not fits this much better.
const BENEFIT_OF_DOUBT: f32 = 0.025;
/// How much better a passage must fit to stand against one by the speaker whom the claim names.
const BY_ANOTHER: f32 = 0.1;
/// The lead of a passage that has the claim's very figure, which its speaker then withdrew.
const WITHDRAWN: f32 = 0.1;
/// A passage that fits less than this is not worth showing.
const WORTH_SHOWING: f32 = 0.4;

/// Why a claim cannot be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClaimError {
    /// It has no text.
    #[error("the claim is empty")]
    Empty,
    /// It has more than [`LONGEST_CLAIM`] characters.
    #[error("the claim is longer than {LONGEST_CLAIM} characters; check it a sentence at a time")]
    TooLong,
}

/// Checks claims against some meetings. Building one indexes them; only the few sentences that a
/// claim leads to are parsed.
pub struct Checker<'a> {
    transcripts: Vec<Transcript<'a>>,
    lines: Vec<Line>,
    index: Index,
    /// For each meeting.
    corrections: Vec<OnceLock<Vec<SpokenCorrection>>>,
}

/// A sentence of the record.
struct Line {
    place: Evidence,
    statement: OnceLock<Box<Statement>>,
}

/// A passage that was tried.
struct Attempt {
    centre: usize,
    lines: Range<usize>,
    comparison: Comparison,
}

impl<'a> Checker<'a> {
    /// Indexes `meetings`.
    pub fn new(meetings: impl IntoIterator<Item: Into<Transcript<'a>>>) -> Self {
        let transcripts: Vec<Transcript> = meetings.into_iter().map(Into::into).collect();
        let mut lines = Vec::new();
        for (meeting, transcript) in transcripts.iter().enumerate() {
            for (speech, Speech { text, .. }) in transcript.meeting().speeches.iter().enumerate() {
                let line = |span| Line { place: Evidence { meeting, speech, span }, statement: OnceLock::new() };
                lines.extend(statement::places(transcript.document(speech), Span::new(0, text.len())).map(line));
            }
        }
        let terms_of = |Line { place, .. }: &Line| {
            let speech = transcripts[place.meeting].document(place.speech);
            terms(&speech.dictionary().unify(place.span.slice(speech.text())))
        };
        let index = Index::new(lines.par_iter().map(terms_of).collect::<Vec<_>>(), Weighting::Bm25);
        Self { corrections: vec![OnceLock::new(); transcripts.len()], transcripts, lines, index }
    }

    /// Judges `claim` by the passage that fits it best.
    pub fn check(&self, claim: &str) -> Result<Check, ClaimError> {
        if claim.trim().is_empty() {
            return Err(ClaimError::Empty);
        } else if claim.chars().count() > LONGEST_CLAIM {
            return Err(ClaimError::TooLong);
        }
        // 来年度 and 町長 mean something else in each meeting.
        let (mut readings, mut attempts) = (FxHashMap::default(), Vec::new());
        let read = |meeting: usize| Claim::attributed(claim, &self.transcripts[meeting]);
        let (mut waiting, mut tried) = (VecDeque::new(), FxHashSet::default());
        if let Some(&first) = retrieval::top(&self.scores(claim), 1).first() {
            let meeting = self.lines[first].place.meeting;
            waiting.extend(self.candidates(readings.entry(meeting).or_insert_with(|| read(meeting))).chain([first]));
        }
        while let Some(line) = waiting.pop_front() {
            if !tried.insert(line) {
                continue;
            }
            let meeting = self.lines[line].place.meeting;
            let attempt = self.attempt(readings.entry(meeting).or_insert_with(|| read(meeting)), line);
            // A passage is judged from its main sentence, where the differences are plainest.
            let main = attempt.lines.start + attempt.comparison.main_sentence;
            if main == line || !attempts.iter().any(|it: &Attempt| it.centre == main) && tried.contains(&main) {
                attempts.push(attempt);
            } else {
                waiting.push_front(main);
            }
        }
        let merit = |Attempt { comparison, .. }: &Attempt| {
            let has = |kind: Difference| f32::from(comparison.reasons.iter().any(|reason| reason.kind == kind));
            comparison.fit + BENEFIT_OF_DOUBT * f32::from(comparison.verdict() == Verdict::Supported)
                - BY_ANOTHER * has(Difference::Speaker)
                + WITHDRAWN * has(Difference::Corrected)
        };
        let best = attempts.into_iter().min_by(|a, b| merit(b).total_cmp(&merit(a)));
        Ok(match best.filter(|best| best.comparison.fit >= WORTH_SHOWING) {
            Some(best) => self.conclude(best),
            None => Check {
                verdict: Verdict::NotFound,
                reasons: Vec::new(),
                evidence: None,
                corrections: Vec::new(),
                coverage: 0.0,
            },
        })
    }

    fn meeting(&self, line: usize) -> &'a Meeting {
        self.transcripts[self.lines[line].place.meeting].meeting()
    }

    fn speech(&self, line: usize) -> &'a Speech {
        &self.meeting(line).speeches[self.lines[line].place.speech]
    }

    fn is_said_by(&self, line: usize, person: &str) -> bool {
        is_speaker(person, self.speech(line), self.meeting(line).government.name.as_deref().unwrap_or_default())
    }

    fn corrections(&self, meeting: usize) -> &[SpokenCorrection] {
        self.corrections[meeting].get_or_init(|| corrections(&self.transcripts[meeting]))
    }

    /// How much each sentence shares with `claim`.
    fn scores(&self, claim: &str) -> Vec<f32> {
        let unified = self.transcripts.first().map_or(claim.into(), |transcript| transcript.dictionary().unify(claim));
        self.index.scores(&query(&unified))
    }

    /// The sentences that share the most with the claim, and the best of those by the speaker it names.
    fn candidates(&self, claim: &Claim) -> impl Iterator<Item = usize> + use<> {
        let own = self.scores(claim.text());
        let with_neighbours = |line: usize| {
            let beside =
                self.around(line, 2).filter(|&other| other != line).map(|other| own[other]).fold(0.0, f32::max);
            if own[line] > 0.0 { own[line] + FROM_NEIGHBOUR * beside } else { 0.0 }
        };
        let ranked = retrieval::top(&(0..own.len()).map(with_neighbours).collect::<Vec<_>>(), CANDIDATES * 8);
        let is_theirs = |&line: &usize| claim.person.as_ref().is_some_and(|person| self.is_said_by(line, person));
        let theirs = ranked.iter().copied().filter(is_theirs).take(CANDIDATES / 2).collect_vec();
        ranked.into_iter().take(CANDIDATES).chain(theirs)
    }

    /// The sentences of the same speech within `reach` of `line`.
    fn around(&self, line: usize, reach: usize) -> Range<usize> {
        let same = |other: &usize| std::ptr::eq(self.speech(*other), self.speech(line));
        let before = (line.saturating_sub(reach)..line).filter(same).count();
        let after = (line + 1..self.lines.len()).take(reach).filter(same).count();
        line - before..line + after + 1
    }

    fn attempt(&self, claim: &Claim, centre: usize) -> Attempt {
        let place = self.lines[centre].place;
        let (meeting, document) = (self.meeting(centre), self.transcripts[place.meeting].document(place.speech));
        let lines = self.around(centre, NEARNESS.len() - 1);
        let sentence = |line: usize| {
            let Line { place, statement } = &self.lines[line];
            let statement = statement.get_or_init(|| Box::new(Statement::at(document, place.span, meeting.date)));
            (&**statement, NEARNESS[line.abs_diff(centre)])
        };
        let corrected = self.corrections(place.meeting).iter().flat_map(|correction| {
            correction.wrong_places().filter(|it| it.speech == place.speech).map(|it| (it.span, &correction.right))
        });
        let context = context(meeting, place);
        let understood = [meeting.fiscal_year(), meeting.budget_year()].into_iter().flatten().map(|year| year.0);
        let years = understood
            .chain(date::years(&context, meeting.date).iter().map(|named| named.year))
            .map(f64::from)
            .collect();
        let (sentences, government) = (lines.clone().map(sentence).collect(), OwnGovernment::of(meeting));
        let excerpt = Excerpt { sentences, context: &context, years, government, corrected: corrected.collect() };
        let mut comparison = Comparison::new(&Alignment::new(claim, &excerpt));
        if let Some(person) = claim.person.as_ref().filter(|person| !self.is_said_by(centre, person)) {
            // The passage may itself tell what that person said or did.
            if !comparison.sentences.iter().any(|&sentence| tells_of(&excerpt.sentences[sentence].0.text, person)) {
                let label = speaker_label(self.speech(centre));
                let kind = if label.is_some() { Difference::Speaker } else { Difference::SpeakerUnknown };
                comparison.reasons.push(Reason::new(kind, person, label.as_deref()));
                comparison.reasons.sort_by_key(|reason| reason.kind);
            }
        }
        Attempt { centre, lines, comparison }
    }

    fn conclude(&self, Attempt { lines, mut comparison, .. }: Attempt) -> Check {
        let places = comparison.sentences.iter().map(|sentence| self.lines[lines.start + sentence].place);
        let evidence = places.reduce(|first, next| Evidence { span: first.span.cover(next.span), ..first });
        let mut corrections = Vec::new();
        for (evidence, correction) in
            evidence.iter().flat_map(|it| self.corrections(it.meeting).iter().map(move |correction| (it, correction)))
        {
            // The passage may be another speaker's, who had the figure right.
            let repeated = comparison.reasons.iter_mut().find(|reason| {
                reason.recorded.as_ref().is_some_and(|right| correction.replaces(&reason.claimed, right))
            });
            let is_repeated = repeated.map(|reason| reason.kind = Difference::Corrected).is_some();
            if is_repeated
                || correction
                    .wrong_places()
                    .any(|place| place.speech == evidence.speech && place.span.overlaps(evidence.span))
            {
                corrections.push(correction.clone());
            }
        }
        Check {
            verdict: comparison.verdict(),
            corrections,
            evidence,
            coverage: comparison.coverage,
            reasons: comparison.into_reasons(),
        }
    }
}

/// Character pairs, and numbers by their value, alone, rounded, and with their unit.
fn terms(text: &str) -> Vec<Term> {
    let mut terms = retrieval::terms(&respell(text));
    for number in numeral::numbers(text) {
        if let numeral::Value::Exact(value) = number.value {
            terms.push(Term::word(&value.to_string()));
            terms.extend((value.to_f64() >= 1000.0).then(|| Term::word(&format!("{:.1e}", value.to_f64()))));
            terms.push(Term::word(&format!("{value}{}", fold(text::head(&text[number.span.end..], 1)))));
        }
    }
    terms
}

/// The terms of a claim, with those of kanji and numbers thrice: a word in katakana has many more pairs.
fn query(claim: &str) -> Vec<Term> {
    let dense = terms(&claim.replace(|c| Script::of(c) == Script::Katakana, "、"));
    [terms(claim), dense.repeat(2)].concat()
}

/// What was said just before and after `place`, back into the question that it may answer.
fn context(meeting: &Meeting, place: Evidence) -> String {
    let (before, after) = meeting.speeches[place.speech].text.split_at(place.span.start);
    let mut parts = vec![text::head(after, CONTEXT / 2)];
    let mut room = CONTEXT;
    for earlier in
        [before].into_iter().chain(meeting.speeches[..place.speech].iter().rev().take(3).map(|it| it.text.as_str()))
    {
        let part = text::tail(earlier, room);
        room -= part.chars().count();
        parts.push(part);
    }
    fold(&parts.into_iter().rev().join("。"))
}

/// Whether `sentence` has `person` as one who speaks or acts, rather than as the one addressed.
fn tells_of(sentence: &str, person: &str) -> bool {
    sentence.match_indices(person).any(|(at, _)| ACTOR_MARKS.starts(&sentence[at + person.len()..]))
}

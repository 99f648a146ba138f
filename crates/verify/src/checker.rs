//! Finds the passage that a claim is about, and judges the claim by it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shingi_core::text::{self, Script, fold};
use shingi_core::{Meeting, Span, Speech, date, numeral};
use shingi_learn::retrieval::{self, Index, Term, Weighting};

use crate::claim::Claim;
use crate::compare::{Comparison, Passage, Sentence, Slip};
use crate::statement::{self, Statement};
use crate::{Check, Correction, Difference, Evidence, Reason, Verdict, corrections, speaker};

/// The most characters in a claim.
pub const LONGEST_CLAIM: usize = 1000;
/// How many sentences are tried as the heart of the passage.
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
/// claim leads to are tokenised.
pub struct Checker<'a> {
    meetings: &'a [Meeting],
    lines: Vec<Line>,
    index: Index,
    /// For each meeting.
    corrections: Vec<OnceLock<Vec<Correction>>>,
}

/// A sentence of the record.
struct Line {
    place: Evidence,
    statement: OnceLock<Box<Statement>>,
}

/// A passage that was tried.
struct Attempt {
    heart: usize,
    lines: Range<usize>,
    comparison: Comparison,
}

impl<'a> Checker<'a> {
    /// Indexes `meetings`.
    pub fn new(meetings: &'a [Meeting]) -> Self {
        let mut lines = Vec::new();
        for (meeting, held) in meetings.iter().enumerate() {
            for (speech, Speech { text, .. }) in held.speeches.iter().enumerate() {
                let line = |span| Line { place: Evidence { meeting, speech, span }, statement: OnceLock::new() };
                lines.extend(statement::pieces(text).into_iter().map(line));
            }
        }
        let terms_of =
            |Line { place, .. }: &Line| terms(place.span.slice(&meetings[place.meeting].speeches[place.speech].text));
        let index = Index::new(lines.par_iter().map(terms_of).collect::<Vec<_>>(), Weighting::Bm25);
        Self { meetings, lines, index, corrections: vec![OnceLock::new(); meetings.len()] }
    }

    /// Judges `claim` by the passage that fits it best.
    pub fn check(&self, claim: &str) -> Result<Check, ClaimError> {
        if claim.trim().is_empty() {
            return Err(ClaimError::Empty);
        } else if claim.chars().count() > LONGEST_CLAIM {
            return Err(ClaimError::TooLong);
        }
        // 来年度 and 町長 mean something else in each meeting.
        let mut readings = FxHashMap::default();
        let mut attempts = Vec::new();
        let (mut waiting, mut tried) = (VecDeque::from(self.candidates(claim)), FxHashSet::default());
        while let Some(line) = waiting.pop_front() {
            if !tried.insert(line) {
                continue;
            }
            let meeting = self.lines[line].place.meeting;
            let attempt = self.attempt(readings.entry(meeting).or_insert_with(|| self.read(claim, meeting)), line);
            // A passage is judged from its main sentence, where the differences are plainest.
            let main = attempt.lines.start + attempt.comparison.main_sentence;
            if main == line || !attempts.iter().any(|it: &Attempt| it.heart == main) && tried.contains(&main) {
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

    fn speech(&self, line: usize) -> &'a Speech {
        let place = self.lines[line].place;
        &self.meetings[place.meeting].speeches[place.speech]
    }

    fn corrections(&self, meeting: usize) -> &[Correction] {
        self.corrections[meeting].get_or_init(|| corrections(&self.meetings[meeting]))
    }

    fn read(&self, claim: &str, meeting: usize) -> Claim {
        let meeting = &self.meetings[meeting];
        let speakers: Vec<&Speech> =
            meeting.speeches.iter().unique_by(|speech| (&speech.speaker, &speech.title)).collect();
        let government = government(meeting);
        let spoke = |person: &str| speakers.iter().any(|speech| speaker::is_speaker(person, speech, government));
        Claim::attributed(claim, meeting.date, government, spoke)
    }

    /// The sentences that share the most with the claim, and the best of those by the speaker it names.
    fn candidates(&self, claim: &str) -> Vec<usize> {
        let Some(&first) = retrieval::top(&self.index.scores(&query(claim)), 1).first() else { return Vec::new() };
        let reading = self.read(claim, self.lines[first].place.meeting);
        let content = reading.words()[..reading.reported].last().map_or("", |last| &reading.text()[..last.phrase.end]);
        let person = reading.person();
        let own =
            self.index.scores(&query(&person.map_or(content.to_owned(), |person| content.replacen(person, "、", 1))));
        let with_neighbours = |line: usize| {
            let beside =
                self.around(line, 2).filter(|&other| other != line).map(|other| own[other]).fold(0.0, f32::max);
            if own[line] > 0.0 { own[line] + FROM_NEIGHBOUR * beside } else { 0.0 }
        };
        let ranked = retrieval::top(&(0..own.len()).map(with_neighbours).collect::<Vec<_>>(), CANDIDATES * 8);
        let is_theirs = |&line: &usize| {
            let government = government(&self.meetings[self.lines[line].place.meeting]);
            person.is_some_and(|person| speaker::is_speaker(person, self.speech(line), government))
        };
        let theirs = ranked.iter().copied().filter(is_theirs).take(CANDIDATES / 2);
        ranked.iter().copied().take(CANDIDATES).chain(theirs).chain([first]).collect()
    }

    /// The sentences of the same speech within `reach` of `line`.
    fn around(&self, line: usize, reach: usize) -> Range<usize> {
        let same = |other: &usize| std::ptr::eq(self.speech(*other), self.speech(line));
        let before = (line.saturating_sub(reach)..line).filter(same).count();
        let after = (line + 1..self.lines.len()).take(reach).filter(same).count();
        line - before..line + after + 1
    }

    fn attempt(&self, claim: &Claim, heart: usize) -> Attempt {
        let place = self.lines[heart].place;
        let (meeting, speech) = (&self.meetings[place.meeting], self.speech(heart));
        let lines = self.around(heart, NEARNESS.len() - 1);
        let sentence = |line: usize| {
            let Line { place, statement } = &self.lines[line];
            Sentence {
                statement: statement
                    .get_or_init(|| Box::new(Statement::new(place.span.slice(&speech.text), meeting.date))),
                nearness: NEARNESS[line.abs_diff(heart)],
                slips: self.slips(*place),
            }
        };
        let context = context(meeting, place);
        let understood = [meeting.fiscal_year(), meeting.budget_year()].into_iter().flatten().map(|year| year.0);
        let years = understood
            .chain(date::years(&context, meeting.date).iter().map(|named| named.year))
            .map(f64::from)
            .collect();
        let passage = Passage { sentences: lines.clone().map(sentence).collect(), context: &context, years };
        let mut comparison = Comparison::strict(claim, &passage);
        if let Some(person) = claim.person().filter(|person| !speaker::is_speaker(person, speech, government(meeting)))
        {
            // The passage may itself tell what that person said or did.
            let tells = |sentence: &usize| tells_of(passage.sentences[*sentence].statement.text(), person);
            if !comparison.sentences.iter().any(tells) {
                let label = speaker::label(speech);
                let kind = if label.is_some() { Difference::Speaker } else { Difference::SpeakerUnknown };
                comparison.reasons.push(Reason::new(kind, person, label.as_deref()));
                comparison.reasons.sort_by_key(|reason| reason.kind);
            }
        }
        Attempt { heart, lines, comparison }
    }

    /// The corrected figures of the sentence at `place`.
    fn slips(&self, place: Evidence) -> Vec<Slip<'_>> {
        let mut slips = Vec::new();
        for correction in self.corrections(place.meeting) {
            for wrong in
                correction.wrong_places().filter(|it| it.speech == place.speech && place.span.contains(it.span))
            {
                let span = Span::new(wrong.span.start - place.span.start, wrong.span.end - place.span.start);
                slips.push(Slip { span, right_value: correction.right.value, right_text: &correction.right.text });
            }
        }
        slips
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
    let mut terms = retrieval::terms(text);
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

fn government(meeting: &Meeting) -> &str {
    meeting.government.name.as_deref().filter(|_| !meeting.government.is_national()).unwrap_or_default()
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
    let marks = ["は", "が", "も", "から", "によ"];
    sentence
        .match_indices(person)
        .any(|(at, _)| marks.iter().any(|mark| sentence[at + person.len()..].starts_with(mark)))
}

//! Gives each clause of a request the chance that its summary draws on it. Nothing is tokenised.

use itertools::Itertools;
use shingi_core::text::{Script, fits, tail};
use shingi_discourse::Intent;
use shingi_learn::Features;

use crate::lists::choosing::{CUES, QUESTION_WORDS};
use crate::outline::{Clause, Outline, share};
use crate::request::{Request, Turn};
use crate::stacked::{ADDED, Item, Stacked};

/// In characters. A question no longer than this, such as 「知事の見解を伺います」, leaves its matter to those before.
const LONGEST_BARE_QUESTION: usize = 19;
/// In characters: how much of the end of a clause is read closely.
const ENDING: usize = 22;

/// The sentences of a request, with the chance of each of their clauses.
pub struct Ranking<'a> {
    pub request: Request<'a>,
    pub outline: Outline<'a>,
    pub chances: Vec<f32>,
}

impl<'a> Ranking<'a> {
    pub fn new(request: Request<'a>, model: &Stacked) -> Self {
        let outline = Outline::new(&request);
        let chances = model.chances([features(&outline, &request, |named| model.scores(named))]);
        Self { request, outline, chances }
    }

    /// The clauses with their chances, the likeliest first.
    pub fn best(&self) -> impl Iterator<Item = (&Clause<'a>, f32)> {
        self.outline.clauses.iter().zip(self.chances.iter().copied()).sorted_by(|a, b| b.1.total_cmp(&a.1))
    }
}

/// The features of each clause, with what `keep` makes of the named ones.
pub fn features<T>(outline: &Outline, request: &Request, keep: impl Fn(&Features) -> T) -> Vec<Item<T>> {
    let Outline { statements, clauses, .. } = outline;
    let asked = QUESTION_WORDS.occurrences(request.question).map(|it| it.index as u8).unique().collect_vec();
    let (mut all, mut named) = (Vec::with_capacity(clauses.len()), Features::new());
    for point in statements.chunk_by(|a, b| a.point == b.point) {
        let (subject, last) = (outline.subject_terms(point[0].point), &point[point.len() - 1]);
        let ends_in_bare_question = last.asks && fits(&last.text, LONGEST_BARE_QUESTION);
        let own = point.iter().enumerate().flat_map(|(at, it)| it.clauses.clone().map(move |clause| (at, clause)));
        for (at, index) in own {
            let (sentence, Clause { text, terms, intents, denies, .. }) = (&point[at], &clauses[index]);
            let (to_end, is_question) = (point.len() - 1 - at, sentence.turn == Turn::Question);
            let (before, after) = (index - sentence.clauses.start, sentence.clauses.end - 1 - index);
            let (length, figures) = (text.chars().count(), figures(text));
            let in_turn = |value: usize| (2 * value as u64 + u64::from(is_question)).to_le_bytes();
            named.clear();
            named.add("asks", in_turn(2 * usize::from(sentence.asks) + after.min(1)));
            named.add("from start", in_turn(at.min(3)));
            named.add("to end", in_turn(2 * to_end.min(5) + usize::from(ends_in_bare_question)));
            named.add("place", in_turn(3 * at.min(2) + to_end.min(2)));
            named.add("length", in_turn((length / 15).min(8)));
            named.add("clauses", in_turn((clauses.len() + 1).ilog2() as usize));
            let [opening, ending, close] = if is_question {
                ["asking opens", "asking ends", "asking closes"]
            } else {
                ["opens", "ends", "closes"]
            };
            named.prefixes(opening, if before == 0 { sentence.sentence.text() } else { text }, 5, 0.5);
            named.suffixes(close, text, 12, 0.35);
            named.grams(ending, tail(text, ENDING), 2..=2, 0.35);
            let weight = 1.5 / (terms.len() as f32 + 8.0).sqrt();
            terms.iter().for_each(|term| named.add_weighted("term", in_turn(term.0 as usize), weight));
            CUES.occurrences(text).for_each(|cue| named.add("cue", in_turn(cue.index)));
            for &word in &asked {
                named.add_weighted("denial asked", [word, u8::from(*denies)], 0.5);
                named.add("figure asked", [word, figures.min(2) as u8]);
                named.add_weighted("place asked", [word, at.min(2) as u8, to_end.min(1) as u8], 0.5);
            }
            let sets = || outline.steering.iter().map(Vec::as_slice).chain([subject]);
            let mut numbers = Vec::with_capacity(48 + ADDED);
            for (part, set) in (0..).zip(sets()) {
                let shared = share(terms, set) * terms.len() as f32;
                let covered = shared / set.len().max(1) as f32;
                named.add_weighted("covered", in_turn(part), covered);
                named.add_weighted("shared", in_turn(part), shared.ln_1p() / 2.0);
                numbers.extend([covered, shared / terms.len().max(1) as f32]);
            }
            let centrality = outline.centrality(terms);
            named.add_weighted("terms", in_turn(0), (terms.len() as f32).ln_1p() / 2.0);
            named.flag("denies", *denies);
            named.number("centrality", centrality.max(1.0).ln());
            named.number("point topic", share(&outline.steering[0], subject));
            Intent::ALL.iter().for_each(|&intent| named.add_weighted("intent", [intent as u8], 2.0 * intents[intent]));
            let places = [at, to_end, before, after, point.len(), clauses.len(), sentence.point, outline.points()];
            let later_questions = point[at + 1..].iter().take(3).filter(|it| it.asks).count();
            let sizes = [length, terms.len(), figures, later_questions, request.length / outline.points()];
            numbers.extend(places.into_iter().chain(sizes).map(|it| it as f32).chain(intents.0).chain([centrality]));
            numbers.extend(
                [is_question, *denies, sentence.asks, request.asks_figure(), ends_in_bare_question].map(f32::from),
            );
            all.push(Item { named: keep(&named), numbers, group: sentence.point });
        }
    }
    all
}

/// About how many figures `text` has: runs of digits, or of two numerals in kanji.
pub fn figures(text: &str) -> usize {
    let is_numeral =
        |c: char| matches!(c, '〇' | '一' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九' | '十' | '百' | '千');
    let weight = |c: char| if Script::of(c) == Script::Digit { 2 } else { usize::from(is_numeral(c)) };
    let step = |(count, run): (usize, usize), weight: usize| match weight {
        0 => (count, 0),
        _ => (count + usize::from(run < 2 && run + weight >= 2), run + weight),
    };
    text.chars().map(weight).fold((0, 0), step).0
}

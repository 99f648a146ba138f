//! Forbids the cuts that are harmless only if the phrases were attached rightly.
//!
//! A phrase goes with all that hangs on it, so a cut removes one stretch. These checks read that stretch
//! and its neighbours, and do not trust the heads inside it.

use std::iter::successors;

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::bond::{Bond, is_self};
use super::phrase::{Link, Phrase};

/// Nouns that date a statement without a numeral.
const YEARS: &Phrases = phrases!("年度 昨年 去年 今年 本年 来年 当時 当初");

/// Makes each optional phrase required if its cut is doubtful.
pub fn secure(phrases: &[Phrase], heads: &[usize], bonds: &mut [Bond]) {
    let mut starts: Vec<usize> = (0..phrases.len()).collect();
    for at in 0..phrases.len().saturating_sub(1) {
        let start = starts[at];
        starts[heads[at]] = starts[heads[at]].min(start);
        if bonds[at] != Bond::Optional {
            continue;
        }
        let stretch = &phrases[start..=at];
        let before = (0..start).rfind(|&before| bonds[before] != Bond::Never).map(|before| &phrases[before]);
        let head_is_modified = (at + 1..heads[at]).any(|other| heads[other] == heads[at]);
        if before.is_some_and(|before| strands(before, stretch))
            || takes_subject(stretch, &phrases[at + 1..])
            || restricts(stretch, &phrases[heads[at]], head_is_modified)
            || scopes_subject(phrases, heads, at)
        {
            bonds[at] = Bond::Required;
        }
    }
}

/// Whether a cut of this phrase is as sure as a cut can be: an adverb, or a clause up to its comma.
pub fn is_detached(phrase: &Phrase) -> bool {
    phrase.link == Link::Adverb
        || phrase.comma && matches!(phrase.link, Link::Sequence | Link::Addition | Link::Subordinate | Link::Adjunct)
}

/// Whether `before` may really hang on a phrase of `stretch`, as 空調が does on 未整備の.
fn strands(before: &Phrase, stretch: &[Phrase]) -> bool {
    let has_predicate = stretch.iter().any(|phrase| phrase.is_predicate && phrase.link != Link::Attribute);
    match before.link {
        _ if before.text.ends_with("かつ") => true,
        _ if matches!(stretch, [only] if matches!(only.link, Link::Adverb | Link::Attribute)) => false,
        Link::Conjunction | Link::Adverb => false,
        Link::Topic => has_predicate && !is_self(before) && !before.text.ends_with("については"),
        Link::Sequence | Link::Addition | Link::Subordinate | Link::Adjunct if before.comma => false,
        Link::Argument if !before.comma && matches!(before.particle, "が" | "を" | "と") => true,
        Link::Argument if !before.comma && before.has_number => true,
        Link::Parallel if before.particle == "と" => true,
        Link::Genitive | Link::Relative => true,
        _ => has_predicate,
    }
}

/// Whether `stretch` names who acts in `later` too.
fn takes_subject(stretch: &[Phrase], later: &[Phrase]) -> bool {
    // Only a clause that runs on, as 「国が補助することで、」 does, hands its が to the next.
    let runs_on = stretch.last().is_some_and(|last| matches!(last.link, Link::Sequence | Link::Addition));
    let is_subject = |(at, phrase): (usize, &Phrase)| match phrase.link {
        Link::Topic => phrase.comma && !is_self(phrase) && !phrase.is_time && at + 1 < stretch.len(),
        _ => runs_on && phrase.particle == "が" && stretch[at..].iter().any(|it| it.particle == "を"),
    };
    stretch.iter().enumerate().any(is_subject) && later.iter().all(|phrase| phrase.link != Link::Topic)
}

fn is_subject(phrase: &Phrase) -> bool {
    phrase.link == Link::Topic || (phrase.particle == "が" && !phrase.is_predicate)
}

/// Whether phrase `at` bounds what the sentence is about, as in 「価格に関する業者間の相談は」.
fn scopes_subject(phrases: &[Phrase], heads: &[usize], at: usize) -> bool {
    let mut above = successors(Some(heads[at]), |&below| (heads[below] != below).then(|| heads[below]));
    phrases!("に関する に係る に対する における").ends(phrases[at].text)
        && above.find(|&noun| phrases[noun].link != Link::Genitive).is_some_and(|noun| is_subject(&phrases[noun]))
}

/// Whether `stretch` says which, whose or when, so that `head` alone would claim more.
fn restricts(stretch: &[Phrase], head: &Phrase, head_is_modified: bool) -> bool {
    let Some(phrase) = stretch.last() else { return false };
    let is_date = (phrase.is_time && phrase.has_number) || YEARS.ends(phrase.noun());
    // In 「Aは5万円、Bは3万円、Cは2万円」 a cut figure hands its name to the next.
    let ends_item = |phrase: &Phrase| phrase.has_number && phrase.comma && !phrase.is_time && !phrase.is_predicate;
    match phrase.link {
        _ if !is_detached(phrase) && stretch.iter().any(ends_item) => true,
        _ if is_date && !phrase.is_predicate => true,
        Link::Genitive | Link::Relative => {
            head.has_number || head.noun().starts_with('一') || head.is_time || (is_subject(head) && !head_is_modified)
        }
        // The modifier of a list's first item may be that of them all.
        Link::Parallel => stretch.len() > 1 && !head_is_modified,
        // The こう of こういった, when the dictionary splits it.
        Link::Adverb => {
            matches!(phrase.text, "こう" | "そう" | "ああ" | "まだ" | "より" | "ほとんど" | "少し")
        }
        _ => false,
    }
}

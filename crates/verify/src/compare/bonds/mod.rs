//! A passage may have every word of a claim and join them differently. These checks ask for evidence
//! that the words belong together as the claim has them.

mod deeds;
mod exchange;
mod numbers;
mod parties;
mod relations;

use std::ops::Range;

use super::likeness::Likeness;
use super::{Alignment, Recorded};
use crate::statement::{Role, Word};
use crate::{Difference, Reason};

/// What follows the two sides of a comparison.
const GREATER: [&str; 2] = ["の方が", "のほうが"];
const COMPARED: [&str; 4] = ["に比べ", "と比べ", "と比較", "に比較"];

/// The first bond of the claim that the passage does not bear out.
pub(super) fn doubt(alignment: &Alignment) -> Option<Reason> {
    let (claim, record) = (alignment.claim, &alignment.record);
    let bonds = Bonds {
        alignment,
        ours: claim.words()[..claim.reported].iter().map(|word| Placed { word, text: claim.text() }).collect(),
        theirs: record.iter().map(|recorded| Placed { word: recorded.word, text: recorded.text }).collect(),
        main: alignment.words_of(alignment.main_sentence()),
    };
    [numbers::doubt, deeds::doubt, parties::doubt, relations::doubt, exchange::doubt]
        .into_iter()
        .find_map(|doubt| doubt(&bonds))
}

struct Bonds<'a> {
    alignment: &'a Alignment<'a>,
    /// The words of the claim, without "…と述べた".
    ours: Vec<Placed<'a>>,
    /// The words of the passage.
    theirs: Vec<Placed<'a>>,
    /// Those of its main sentence.
    main: Range<usize>,
}

/// A word, with the text that it stands in.
#[derive(Clone, Copy)]
struct Placed<'a> {
    word: &'a Word,
    text: &'a str,
}

impl<'a> Placed<'a> {
    fn after(self) -> &'a str {
        &self.text[self.word.span.end..]
    }

    fn is_followed_by(self, forms: &[&str]) -> bool {
        forms.iter().any(|form| self.after().starts_with(form))
    }

    fn compound(self) -> &'a str {
        self.word.compound.slice(self.text)
    }

    fn is_topic(self) -> bool {
        let ending = self.after().split(['、', ',']).next().unwrap_or_default();
        self.word.particle == Some(Role::Topic)
            || self.word.particle.is_some() && self.word.pauses && ending.ends_with('は')
            || self.is_followed_by(&["について", "につきまして"])
    }

    /// Whether a comma after it parts what comes before from what follows. One after a topic does not.
    fn parts(self) -> bool {
        self.word.ends_sentence || self.word.pauses && !self.is_topic() && self.word.particle != Some(Role::Subject)
    }
}

impl Bonds<'_> {
    fn weight(&self, claimed: usize) -> f32 {
        self.alignment.claim.weights[claimed]
    }

    fn sentence(&self, recorded: usize) -> usize {
        self.alignment.record[recorded].sentence
    }

    /// Where the passage has a word that is at least this like the claimed one.
    fn echoes(&self, claimed: usize, least: f32) -> impl Iterator<Item = usize> + Clone {
        let is_alike = move |it: &Recorded| Likeness::of(self.ours[claimed].word, it).support() >= least;
        (0..self.theirs.len()).filter(move |&at| is_alike(&self.alignment.record[at]))
    }

    /// The passage does not say the claimed words `first..=last`, and has `recorded` where they would be.
    fn unproven(&self, first: usize, last: usize, recorded: Option<usize>) -> Reason {
        let claimed = self.ours[first].word.compound.cover(self.ours[last].word.phrase);
        let recorded =
            recorded.map(|at| self.theirs[at]).map(|it| it.word.compound.cover(it.word.phrase).slice(it.text));
        Reason::new(Difference::Added, claimed.slice(self.alignment.claim.text()), recorded)
    }
}

/// The part played by the whole phrase that the word at `at` is in: 国 in 国の予算が is in the subject.
fn role(words: &[Placed], at: usize) -> Option<Role> {
    let is_year = |placed: &Placed| placed.word.key.contains('年');
    if is_year(&words[at]) {
        return None;
    }
    words[at..].iter().find_map(|placed| match placed.word.particle {
        _ if placed.is_followed_by(&GREATER) => Some(Some(Role::Subject)),
        // 前年度の予算と比べ sets the budget against itself, so neither word has a side.
        _ if placed.is_followed_by(&COMPARED) && words[at.saturating_sub(2)..=at].iter().any(is_year) => Some(None),
        _ if placed.is_followed_by(&COMPARED) => Some(Some(Role::Standard)),
        _ if placed.word.is_predicate => Some(None),
        None | Some(Role::Of) => None,
        Some(Role::Topic) => Some(Some(Role::Subject)),
        Some(Role::Other) => Some(None),
        role => Some(role),
    })?
}

fn is_passive(words: &[Placed], at: usize) -> bool {
    words[at..].iter().find(|it| it.word.is_verbal).is_some_and(|it| it.word.is_passive)
}

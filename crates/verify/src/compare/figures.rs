//! Every figure of a claim must be the passage's figure for the same thing.

use super::Alignment;
use super::align::Link;
use super::likeness::Likeness;
use crate::statement::{Unit, Word};
use crate::{Difference, Reason};

pub(super) fn differences(alignment: &Alignment) -> Vec<Reason> {
    alignment.claimed().filter_map(|(_, word, link)| difference(alignment, word, link)).collect()
}

fn difference(alignment: &Alignment, word: &Word, link: Option<Link>) -> Option<Reason> {
    let figure = word.figure()?;
    let is_understood = match figure.unit {
        Unit::Year => figure.value.is_some_and(|year| alignment.passage.years.contains(&year)),
        Unit::Label => alignment.passage.context.contains(&word.key),
        _ => false,
    };
    let Some(link) = link else {
        return (!is_understood).then(|| Reason::new(Difference::Added, &word.key, None));
    };
    let recorded = &alignment.record[link.to];
    if link.likeness != Likeness::Opposed {
        return None;
    }
    match recorded.slip {
        Some(slip) if recorded.word.figure().is_some_and(|spoken| figure.restates(spoken)) => {
            Some(Reason::new(Difference::Corrected, &word.key, Some(slip.right_text)))
        }
        Some(slip) => Some(Reason::new(figure.unit.difference(), &word.key, Some(slip.right_text))),
        // A year that goes without saying is not denied by another year somewhere near.
        None if is_understood && (link.anchoring < 0.6 || recorded.nearness < 1.0) => None,
        None => Some(Reason::new(figure.unit.difference(), &word.key, Some(&recorded.word.key))),
    }
}

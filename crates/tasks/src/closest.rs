//! The look-up as the tasks use it. They know that what they seek is in the minutes, and so take a fit however weak.

use shingi_dialogue::{Found, Lookup, Query};

/// The fits, best first. A name that fits no speaker is disregarded; a date is not.
pub(crate) fn closest(lookup: &Lookup, query: &Query) -> Vec<Found> {
    let without_answerer = Query { answerer: None, ..*query };
    [*query, without_answerer, Query { asker: None, ..*query }, Query { asker: None, ..without_answerer }]
        .iter()
        .map(|query| lookup.ranked(query))
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

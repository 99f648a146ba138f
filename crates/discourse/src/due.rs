//! The time by which an undertaking is to be met.

use serde::{Deserialize, Serialize};
use shingi_core::{Date, Span};
use shingi_japanese::{BunsetsuKind, Period, Sentence, periods};

/// Stands for the day of a meeting that has none, so that 来年度 is still found. No date is taken from it.
const ANY_DAY: Date = Date::constant(2000, 6, 15);

/// The time by which an undertaking is to be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Due {
    /// The speaker's words, as bytes of the speech: 来年度中.
    pub span: Span,
    /// The last day that they can mean. `None` if they or the meeting give no date.
    pub date: Option<Date>,
}

impl Due {
    /// The time still to come that a `sentence` of undertaking names, when said on `today`.
    pub fn of(sentence: Sentence, today: Option<Date>) -> Option<Self> {
        let day = today.unwrap_or(ANY_DAY);
        let found = periods(sentence.text(), day).into_iter();
        let coming = found.filter(|period| period.last_day.is_none_or(|last| last >= day));
        let placed = coming.map(|period| Period { span: period.span.shifted(sentence.span().start), ..period });
        // Of several, the one that is furthest off is the safest to hold anyone to.
        let period = placed.filter(|period| !dates_a_fact(sentence, period.span)).max_by_key(|it| it.last_day)?;
        Some(Self { span: period.span, date: today.and(period.last_day) })
    }
}

/// Whether the time at `span` belongs to something done or under way: 今年度に行った調査.
fn dates_a_fact(sentence: Sentence, span: Span) -> bool {
    let tree = sentence.tree();
    let ancestors = sentence.bunsetsu_at(span.end - 1).into_iter().flat_map(|at| tree.ancestors(at));
    let verb = ancestors.into_iter().find(|&at| tree.kind(at) == BunsetsuKind::Verb && tree.word(at).lemma() != "おく");
    verb.is_some_and(|at| tree.ending(at).iter().any(|token| matches!(token.lemma(), "た" | "いる" | "おる")))
}

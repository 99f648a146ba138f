//! What a claim reports as done or decided, the passage must report so too.

use itertools::Itertools;
use shingi_core::phrases;
use shingi_core::text::{Phrases, Script};

use super::{Bonds, Placed};
use crate::Reason;
use crate::compare::grammar::looks_back;
use crate::compare::likeness::SAME;
use crate::lexicon::Class;
use crate::statement::{Aspect, Kind, Polarity, Word};

/// What is made ready for an act that is still to come.
const PREPARATIONS: &Phrases = phrases!("経費 費用 予算 計上 準備 予定 目標 方針");
/// What follows an act that is taken to have happened.
const PRESUPPOSING: &Phrases = phrases!("以来 以降 後 から により に伴 を受け");
/// How an act is asked of somebody else.
const REQUESTS: &Phrases = phrases!("べき ほしい 欲しい いただきたい ください いかが どうか どうでしょう ませんか");
const DECIDING: &Phrases = phrases!("決める 決まる 決定");

pub(super) fn doubt(bonds: &Bonds) -> Option<Reason> {
    let end = bonds.ours.len().checked_sub(1)?;
    let last = bonds.ours[end];
    let is_decided = DECIDING.has(last.word.key.as_str()) && last.word.aspect == Aspect::Done;
    let is_question = last.word.phrase.slice(last.text).trim_end_matches(['と', 'を']).ends_with('か');
    if is_question
        || !last.word.is_verbal
        || last.word.polarity != Polarity::Affirmed
        || last.word.is_tentative() && !is_decided
    {
        return None;
    }
    let is_act = |&at: &usize| {
        let word = bonds.ours[at].word;
        let only_completes = word.entry.is(Class::Light) || word.kind == Kind::Modifier || is_decided && at == end;
        !only_completes
    };
    let act = (0..=end).rev().take(3).find(is_act)?;
    let named = bonds.ours[act];
    if bonds.weight(act) < 0.2 || !matches!(named.word.kind, Kind::Act | Kind::Verb) && !named.is_followed_by(&["化"])
    {
        return None;
    }
    let used = bonds.alignment.sentences();
    let alike = |least| bonds.echoes(act, least).filter(|&to| used.contains(&bonds.sentence(to)));
    let echoes = [1.0, SAME].into_iter().map(|least| alike(least).collect_vec()).find(|echoes| !echoes.is_empty())?;
    let is_left_open = echoes.iter().any(|&to| is_quoted_future(bonds.theirs[to]));
    let is_reported_as_wish = bonds.alignment.claim.words()[end..].iter().any(|word| word.entry.is(Class::Intent));
    let falls_short = |&to: &usize| match last.word.aspect {
        _ if is_decided => is_requested(bonds, to) || bonds.theirs[to].word.aspect == Aspect::Studied,
        Aspect::Done if !is_quoted_future(last) => {
            !is_stated_fact(bonds, to) && (is_left_open || is_to_come(bonds, to))
        }
        Aspect::Ongoing if !is_quoted_future(last) => is_requested(bonds, to),
        Aspect::Coming => !is_reported_as_wish && bonds.alignment.claim.person().is_none() && is_requested(bonds, to),
        _ => false,
    };
    echoes.iter().all(falls_short).then(|| bonds.unproven(act, end, echoes.first().copied()))
}

/// In 導入すると伺っています the tense is that of the hearing, and the act is still to come.
fn is_quoted_future(placed: Placed) -> bool {
    let after = placed.after();
    let is_plain_verb = placed.word.kind == Kind::Verb && placed.word.span.slice(placed.text) == placed.word.key;
    let rest = phrases!("する される").strip_prefix(after).or(is_plain_verb.then_some(after));
    let quotes = |rest: &str| {
        phrases!("と こと か べき").starts(rest) && !phrases!("とともに と同時 ことができ ことで ことによ").starts(rest)
    };
    after.starts_with("すべき") || rest.is_some_and(quotes)
}

fn is_requested(bonds: &Bonds, to: usize) -> bool {
    let placed = bonds.theirs[to];
    let phrase = &placed.text[placed.word.span.end..placed.word.phrase.end];
    let kana = placed.after().split(|c| Script::of(c) != Script::Hiragana).next().unwrap_or_default();
    let ending = if kana.len() > phrase.len() { kana } else { phrase };
    let is_real = phrases!("した された してい してお してき").starts(ending);
    !is_real && REQUESTS.is_in(ending)
}

/// Whether the passage tells of the act at `to` in the past, or takes it for granted.
fn is_stated_fact(bonds: &Bonds, to: usize) -> bool {
    let placed = bonds.theirs[to];
    let word = placed.word;
    let is_told = word.is_verbal && matches!(word.aspect, Aspect::Done | Aspect::Ongoing);
    (is_told || placed.is_followed_by(PRESUPPOSING.list())) && !is_quoted_future(placed) && !is_requested(bonds, to)
}

/// Whether the act at `to`, which has no tense of its own, stands among plans or preparations.
fn is_to_come(bonds: &Bonds, to: usize) -> bool {
    let placed = bonds.theirs[to];
    let rest = bonds.theirs[to..].iter().take_while_inclusive(|it| !it.word.ends_sentence).collect_vec();
    let (word, ending) = (placed.word, rest[rest.len() - 1].word);
    if !word.ends_sentence && looks_back(&placed.text[..word.span.start]) {
        return false;
    }
    // A plain verb may only describe, as in 九兆円を超える額を計上した.
    let is_verb = word.kind == Kind::Verb;
    let prepares = |word: &Word| PREPARATIONS.has(word.key.as_str());
    let mut clause =
        rest[1..].iter().take_while_inclusive(|it| !it.word.is_predicate).take(if is_verb { 1 } else { 4 });
    let is_prepared = !word.pauses && clause.any(|it| prepares(it.word));
    let is_ahead = |aspect| matches!(aspect, Aspect::Planned | Aspect::Studied | Aspect::Coming);
    let is_declared = ending.entry.is(Class::Declared) && ending.aspect == Aspect::Coming;
    let looks_ahead = !matches!(word.aspect, Aspect::Done | Aspect::Ongoing)
        && !is_declared
        && (is_ahead(word.aspect)
            || is_ahead(ending.aspect)
            || ending.entry.is(Class::Intent) && ending.aspect != Aspect::Done
            || !is_verb && prepares(ending));
    is_prepared || looks_ahead || is_requested(bonds, to)
}

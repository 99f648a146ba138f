//! Whether a quantity is how much there is, or by how much that changed.

use shingi_core::text::{Pos, tail};

use super::value::{Direction, Quantity};
use crate::lists::quantity::{AND, COMPARING, DIFFERENCES, EXTENTS, FALLS, NOT_CHANGES, RISES};
use crate::spelling::meaning;
use crate::token::Token;
use crate::tree::Tree;

/// How many characters before a signed quantity may say what it is compared with.
const COMPARISON_REACH: usize = 12;
/// Bounds the work on a sentence that never ends.
const MOST_BETWEEN: usize = 20;

/// Which way `quantity` is a change. `later` follow it in its sentence, and `text` is the document's.
pub(super) fn direction(text: &str, tree: &Tree, quantity: &Quantity, later: &[Quantity]) -> Option<Direction> {
    let stated = by_what_follows(tree, quantity, later).or_else(|| by_what_it_measures(tree, quantity));
    let stated = stated.or_else(|| by_the_next(text, quantity, later.first()?));
    let before = tail(&text[tree.span(0).start.min(quantity.span.start)..quantity.span.start], COMPARISON_REACH);
    match quantity.value {
        Some(..0.0) => (stated.is_some() || COMPARING.is_in(before)).then_some(Direction::Down),
        _ => stated.or(before.ends_with("プラス").then_some(Direction::Up)),
    }
}

pub(super) fn of_word(token: &Token) -> Option<Direction> {
    let word = Some(token.lemma()).filter(|word| !NOT_CHANGES.has(word))?;
    let lists = [(RISES, "増加", Direction::Up), (FALLS, "減少", Direction::Down)];
    let found = lists.iter().find(|(words, usual, _)| words.has(word) || meaning(word).sides_with(meaning(usual)));
    found.map(|&(.., direction)| direction).or(DIFFERENCES.has(word).then_some(Direction::Unstated))
}

/// That of a noun such as 負担増 or 削減額. 追加工事 is no change.
fn of_noun(tokens: &[Token]) -> Option<Direction> {
    tokens.iter().rfind(|token| !EXTENTS.has(token.surface())).and_then(of_word)
}

/// That of the noun or predicate that starts `tokens`.
fn of_phrase(tokens: &[Token]) -> Option<Direction> {
    let nouns = tokens.iter().take_while(|token| matches!(token.pos, Pos::Noun | Pos::Prefix)).count();
    of_noun(&tokens[..nouns]).or_else(|| of_word(tokens.get(nouns).filter(|token| token.inflects())?))
}

/// 3億円増, 3億円の増, 3億円を追加し, 3億円ほど前年より高い.
fn by_what_follows(tree: &Tree, quantity: &Quantity, later: &[Quantity]) -> Option<Direction> {
    let at = quantity.bunsetsu;
    let rest = following(tree, quantity);
    if let Some(direction) = of_phrase(rest) {
        return Some(direction);
    }
    let head = tree.head(at)?;
    // The parser may pass over the next word, which a speaker seldom does.
    let next = Some(at + 1).filter(|_| tree.marks(at).is_empty());
    let mut governors = next.into_iter().chain([head]);
    let change = |it: usize| Some((it, of_phrase(tree.tokens(it))?));
    let mut particles = rest.iter().filter(|token| token.pos != Pos::Noun).map(Token::surface);
    match particles.rfind(|particle| !["も", "ほど", "ずつ", "くらい", "ぐらい", "など"].contains(particle))
    {
        // 3億円の大幅な増, 3億円の町税の減.
        Some("の") => {
            let further =
                tree.head(head).filter(|&it| tree.ends_in(head, &["の"]) && tree.ends_in(it, &["と", "です"]));
            governors.chain(further).find_map(change).map(|(_, direction)| direction)
        }
        None if !tree.marks(at).is_empty() && head > at + 1 => None,
        particle @ (None | Some("を" | "が" | "は")) => {
            let (verb, direction) = governors.find_map(change)?;
            // 100円を150円に上げる, 100円を上回る and 100円は高い give levels.
            let between = later.iter().take_while(|other| other.bunsetsu < verb);
            let has_goal = between.take(MOST_BETWEEN).any(|other| other.bunsetsu > at && other.unit == quantity.unit);
            let compares = tree.word(verb).pos == Pos::Adjective || tree.word(verb).lemma().ends_with("回る");
            (!(has_goal || particle.is_some() && compares)).then_some(direction)
        }
        Some(_) => None,
    }
}

/// 20円から30円上がる, 20円及び送料30円を追加する.
fn by_the_next(text: &str, quantity: &Quantity, next: &Quantity) -> Option<Direction> {
    let between = text.get(quantity.span.end..next.span.start)?;
    let is_range = between == "から" && quantity.value < next.value;
    next.change.filter(|_| next.unit == quantity.unit && (is_range || AND.starts(between)))
}

/// 増加額は3億円.
fn by_what_it_measures(tree: &Tree, quantity: &Quantity) -> Option<Direction> {
    let noun = quantity.measures.filter(|noun| noun.end <= quantity.span.start)?;
    let tokens = tree.tokens(tree.before(noun.end)?);
    let is_goal =
        following(tree, quantity).first().is_some_and(|next| ["から", "へ", "まで"].contains(&next.surface()));
    of_noun(&tokens[..tokens.partition_point(|token| token.span.end <= noun.end)]).filter(|_| !is_goal)
}

/// The tokens of its bunsetsu that follow `quantity`.
pub(super) fn following<'s>(tree: &Tree<'s>, quantity: &Quantity) -> &'s [Token] {
    let tokens = tree.tokens(quantity.bunsetsu);
    &tokens[tokens.partition_point(|token| token.span.end <= quantity.span.end)..]
}

//! The noun that a quantity gives the size, price or number of.

use shingi_core::Span;
use shingi_core::text::{Phrases, Pos};

use super::change::{self, following};
use super::value::{Quantity, Unit};
use crate::lists::quantity::{ASPECTS, COUNTS, EMPTY, EXTENTS, MANNERS, PARTIES, SHARES, SUMS};
use crate::token::Token;
use crate::tree::Tree;

/// No noun further back is looked at, in bunsetsu.
const REACH: usize = 40;
/// What speaks for a noun before the quantity, beside its particle.
const FITS_UNIT: f32 = 2.5;
const GOVERNS: f32 = 1.5;
const PER_BUNSETSU: f32 = -0.2;
/// What speaks for the noun of the last quantity in the same unit.
const PARALLEL: f32 = 4.0;
/// With less for it, a noun is not what is measured.
const LEAST_SCORE: f32 = 2.0;

/// A compound noun.
#[derive(Clone, Copy)]
struct Noun<'s> {
    tokens: &'s [Token],
    bunsetsu: usize,
}

/// The nouns of one sentence.
pub(super) struct Nouns<'s> {
    tree: &'s Tree<'s>,
    /// Where its quantities stand, in order.
    numbers: Vec<Span>,
    /// For each bunsetsu, the noun that its particles follow.
    last: Vec<Option<Noun<'s>>>,
}

impl<'s> Nouns<'s> {
    pub fn new(tree: &'s Tree<'s>, quantities: &[Quantity]) -> Self {
        let mut nouns = Self { tree, numbers: quantities.iter().map(|it| it.span).collect(), last: Vec::new() };
        let last = |at: usize| {
            let tokens = tree.tokens(at);
            let end = tokens.iter().rposition(|token| token.pos == Pos::Noun)? + 1;
            tokens[end..].iter().all(|token| token.pos != Pos::Verb).then(|| nouns.ending(at, &tokens[..end]))?
        };
        nouns.last = (0..tree.len()).map(last).collect();
        nouns
    }

    /// What `quantity` measures. `earlier` are those before it in the sentence.
    pub fn measured(&self, quantity: &Quantity, earlier: &[Quantity]) -> Option<Span> {
        let fits = |noun: &Noun| noun.fits(quantity.unit);
        let (before, after) = (self.just_before(quantity), self.just_after(quantity));
        let beside = before.filter(fits).or(after.filter(fits)).or(before);
        if let Some(noun) = beside {
            return Some(self.phrase(noun));
        }
        let argument = self.argument(quantity, earlier);
        // In 「事業費は3億円の工事」 the first noun says more.
        let is_sure = argument.is_some_and(|(score, _)| score > FITS_UNIT + GOVERNS + 2.0);
        after.filter(|_| !is_sure).map(|noun| self.phrase(noun)).or(argument.map(|(_, span)| span))
    }

    /// 年収500万円, 繰越金の65億円.
    fn just_before(&self, quantity: &Quantity) -> Option<Noun<'s>> {
        let at = (0..=quantity.bunsetsu).rfind(|&at| self.tree.span(at).start < quantity.span.start)?;
        let tokens = self.tree.tokens(at);
        let mut tokens = &tokens[..tokens.partition_point(|token| token.span.end <= quantity.span.start)];
        let is_linked = tokens.last()?.surface() == "の";
        while let [rest @ .., last] = tokens
            && (last.bracket() != 0 || self.is_number(last) || is_manner(last) || is_linked && last.surface() == "の")
        {
            tokens = rest;
        }
        let is_apart = at < quantity.bunsetsu && self.tree.marks(at).iter().any(Token::is_comma);
        self.ending(at, tokens).filter(|noun| !is_apart && (!is_linked || noun.fits(quantity.unit)))
    }

    /// 500円券, 20万円の罰金.
    fn just_after(&self, quantity: &Quantity) -> Option<Noun<'s>> {
        let (at, rest) = (quantity.bunsetsu, following(self.tree, quantity));
        let length = rest.iter().take_while(|token| token.pos == Pos::Noun).count();
        let is_verb = rest.get(length).is_some_and(|token| token.pos == Pos::Verb);
        let joined = self.ending(at, &rest[..length]).filter(|noun| !is_verb && noun.tokens[0].detail != "接尾");
        let modifies = self.tree.ends_in(at, &["の", "という"]) || self.tree.last(at).surface() == "もの";
        let modified = || {
            // In 3億円の市の負担 the parser may take either noun.
            let heads = [at + 1, self.tree.head(at)?].map(|it| self.last.get(it).copied().flatten());
            heads.into_iter().flatten().min_by_key(|noun| !noun.fits(quantity.unit))
        };
        joined.or_else(|| modified().filter(|_| modifies && rest.iter().all(|it| change::of_word(it).is_none())))
    }

    /// The best of the nouns before `quantity`, with its score.
    fn argument(&self, quantity: &Quantity, earlier: &[Quantity]) -> Option<(f32, Span)> {
        let at = quantity.bunsetsu;
        let distance = |from: usize| PER_BUNSETSU * (at - from) as f32;
        let scored = |noun: Noun| {
            let (weight, end) = self.particle(noun.bunsetsu);
            let governs = self.tree.head(end).is_some_and(|head| head >= at);
            let score = weight + FITS_UNIT * f32::from(noun.fits(quantity.unit)) + GOVERNS * f32::from(governs);
            (score + distance(noun.bunsetsu), self.phrase(noun))
        };
        let parallel = earlier.iter().rev().take(REACH).find(|it| it.unit == quantity.unit).and_then(|last| {
            let noun = last.measures?;
            let fits = self.last.iter().flatten().any(|it| it.span().end == noun.end && it.fits(quantity.unit));
            Some((PARALLEL + FITS_UNIT / 2.0 * f32::from(fits) + distance(last.bunsetsu), noun))
        });
        let nouns = self.last[at.saturating_sub(REACH)..at].iter().flatten().copied().map(scored);
        parallel.into_iter().chain(nouns).filter(|it| it.0 >= LEAST_SCORE).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// How far the particle after the noun `at` marks it as what is measured, and the bunsetsu in which that ends.
    fn particle(&self, at: usize) -> (f32, usize) {
        let tree = self.tree;
        if at + 1 < tree.len() && tree.tokens(at + 1)[0].subdetail == "連語" {
            let is_topic = ["つ", "関", "し", "いたし"].iter().any(|it| tree.text(at + 1).starts_with(it));
            return (if is_topic { 2.5 } else { 0.0 }, at + 1);
        }
        let weight = match tree.last(at).surface() {
            _ if tree.ends_in(at, &["では", "には", "でも"]) => 1.0,
            // 給食費ですが.
            _ if tree.kind(at).is_predicate() => 1.5,
            "は" | "が" | "も" => 3.0,
            "を" => 2.5,
            "に" | "で" => 1.0,
            _ if tree.last(at).pos == Pos::Noun => 2.0,
            _ => -0.5,
        };
        (weight, at)
    }

    /// The noun that ends `tokens`, which are in the bunsetsu `at`, if it names something that has a size.
    fn ending(&self, at: usize, tokens: &'s [Token]) -> Option<Noun<'s>> {
        let tokens = &tokens[..tokens.iter().rposition(|token| token.surface() != "等")? + 1];
        let is_part = |token: &&Token| {
            let is_word = matches!(token.pos, Pos::Noun | Pos::Prefix) && !matches!(token.detail, "非自立" | "代名詞");
            (is_word || token.surface() == "・") && !self.is_number(token)
        };
        let mut tokens = &tokens[tokens.len() - tokens.iter().rev().take_while(is_part).count()..];
        while let [first, rest @ ..] = tokens
            && (first.surface() == "・" || first.detail == "接尾" || first.detail == "副詞可能" && !rest.is_empty())
        {
            tokens = rest;
        }
        let (last, noun) = (tokens.last()?, Noun { tokens, bunsetsu: at });
        let is_party = PARTIES.has(last.surface()) || matches!(last.subdetail, "地域" | "人名");
        let is_time = last.detail == "副詞可能" || last.surface().ends_with("年度");
        // 差額は names what is measured, but 増額の only tells which way it went.
        let is_change = tokens.iter().all(|it| change::of_word(it).is_some() || it.detail == "形容動詞語幹")
            && (!self.tree.ends_in(at, &["は", "が"]) || self.tree.tokens(at).iter().any(|it| self.is_number(it)));
        let is_empty = EMPTY.has(last.surface()) && tokens.len() == 1 || is_manner(last) && !noun.is_aspect();
        let is_extent = tokens.len() > 1 && EXTENTS.has(last.surface());
        (is_extent || !(is_party || is_time || is_change || is_empty || last.pos == Pos::Prefix)).then_some(noun)
    }

    /// `noun`, with the noun before it if it says little alone.
    fn phrase(&self, noun: Noun) -> Span {
        let owner = noun.bunsetsu.checked_sub(1).filter(|&it| noun.is_aspect() && self.tree.ends_in(it, &["の"]));
        let starts_bunsetsu = self.tree.span(noun.bunsetsu).start == noun.span().start;
        owner
            .and_then(|it| self.last[it])
            .filter(|_| starts_bunsetsu)
            .map_or(noun.span(), |it| it.span().cover(noun.span()))
    }

    fn is_number(&self, token: &Token) -> bool {
        let next = self.numbers.partition_point(|number| number.end <= token.span.start);
        self.numbers.get(next).is_some_and(|number| number.overlaps(token.span))
    }
}

impl Noun<'_> {
    fn span(self) -> Span {
        self.tokens[0].span.cover(self.tokens[self.tokens.len() - 1].span)
    }

    /// Whether it ends as the names of things in `unit` do.
    fn fits(self, unit: Unit) -> bool {
        let endings: &Phrases = match unit {
            Unit::Yen => SUMS,
            Unit::Percent => SHARES,
            _ => COUNTS,
        };
        self.tokens.last().is_some_and(|last| endings.ends(last.surface()))
    }

    fn is_aspect(self) -> bool {
        self.tokens.len() <= 2 && ASPECTS.has(&self.tokens.iter().map(Token::surface).collect::<String>())
    }
}

fn is_manner(token: &Token) -> bool {
    MANNERS.has(token.surface())
}

//! The noun that a quantity gives the size, price or number of.

use shingi_core::Span;
use shingi_core::text::Pos;

use super::change::{self, following};
use super::value::{Quantity, Unit};
use crate::lists::quantity::{ASPECTS, COUNTS, EMPTY, MANNERS, PARTIES, PEOPLE, PER, SHARES, SUMS};
use crate::predicate::{Case, argument};
use crate::token::Token;
use crate::tree::Tree;

/// No noun further back is looked at, in bunsetsu.
const REACH: usize = 40;
/// What speaks for a noun before the quantity, beside its particle: that it ends as names in the unit do, that it
/// depends on the quantity or on what follows it, and that it is the subject just before it.
const FITS_UNIT: f32 = 2.5;
const GOVERNS: f32 = 1.5;
const ADJACENT: f32 = 1.5;
/// What speaks against it: distance, and that it is counted in another unit.
const PER_BUNSETSU: f32 = -0.2;
const OTHER_UNIT: f32 = -2.5;
/// What speaks for the noun of the last quantity in the same unit.
const PARALLEL: f32 = 4.0;
/// With less for it, a noun is not what is measured.
const LEAST_SCORE: f32 = 1.8;
/// With more for it, it beats a noun after the quantity: 事業費は3億円の工事.
const SURE_SCORE: f32 = 6.0;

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
            tokens.get(end).is_none_or(|token| token.pos != Pos::Verb).then(|| nouns.ending(at, &tokens[..end]))?
        };
        nouns.last = (0..tree.len()).map(last).collect();
        nouns
    }

    /// What `quantity` measures. `earlier` are those before it in the sentence.
    pub fn measured(&self, quantity: &Quantity, earlier: &[Quantity]) -> Option<Span> {
        if following(self.tree, quantity).first().is_some_and(|next| PER.has(next.surface())) {
            return None;
        }
        let fits = |noun: &Noun| noun.fits(quantity.unit);
        let (before, after) = (self.just_before(quantity), self.just_after(quantity));
        if let Some(noun) = before.filter(fits).or(after.filter(fits)).or(before) {
            return Some(self.phrase(noun));
        }
        let argument = self.best_before(quantity, earlier);
        let after = after.filter(|_| argument.is_none_or(|(score, _)| score < SURE_SCORE));
        after.map(|noun| self.phrase(noun)).or(argument.map(|(_, span)| span))
    }

    /// 年収500万円, 繰越金の65億円, 職員の2割.
    fn just_before(&self, quantity: &Quantity) -> Option<Noun<'s>> {
        let at = self.tree.before(quantity.span.start)?;
        let tokens = self.tree.tokens(at);
        let mut tokens = &tokens[..tokens.partition_point(|token| token.span.end <= quantity.span.start)];
        let is_linked = tokens.last()?.surface() == "の";
        while let [rest @ .., last] = tokens
            && (last.bracket() != 0 || self.is_number(last) || is_manner(last) || is_linked && last.surface() == "の")
        {
            tokens = rest;
        }
        let is_apart = at < quantity.bunsetsu && self.tree.marks(at).iter().any(Token::is_comma);
        let is_whole = |noun: &Noun| noun.fits(quantity.unit) || quantity.unit == Unit::Percent;
        self.ending(at, tokens)
            .filter(|noun| !is_apart && !noun.misfits(quantity.unit) && (!is_linked || is_whole(noun)))
    }

    /// 500円券, 20万円の罰金, 2億円を超える効果, 5件ほど相談がある, 9万円を旅費として.
    fn just_after(&self, quantity: &Quantity) -> Option<Noun<'s>> {
        let (tree, at, rest) = (self.tree, quantity.bunsetsu, following(self.tree, quantity));
        let length = rest.iter().take_while(|token| token.pos == Pos::Noun).count();
        let is_verb = rest.get(length).is_some_and(|token| token.pos == Pos::Verb);
        let joined = self.ending(at, &rest[..length]).filter(|noun| !is_verb && noun.tokens[0].detail != "接尾");
        if joined.is_some() || rest.iter().any(|it| change::of_word(it).is_some()) {
            return joined;
        }
        let next = Some(at + 1).filter(|&next| next < tree.len())?;
        let is_bound = quantity.bound.is_some() && tree.ends_in(at, &["を"]) && tree.last(next).form == "基本形";
        if is_bound || tree.ends_in(at, &["の"]) {
            // In 3億円の市の負担 the parser may take either noun.
            let modifier = if is_bound { next } else { at };
            let nouns = [modifier + 1, tree.head(modifier)?].into_iter().filter_map(|it| self.last[it]);
            return nouns.rev().min_by_key(|noun| !noun.fits(quantity.unit));
        }
        let is_adverb = tree.marks(at).is_empty() && rest.iter().all(|it| it.detail != "格助詞" && !it.inflects());
        self.last[next].filter(|_| match self.case(next) {
            Some((Case::Nominative | Case::Accusative, _)) => is_adverb && !tree.ends_in(at, &["は"]),
            Some((Case::As, _)) => tree.ends_in(at, &["を"]),
            _ => false,
        })
    }

    /// The best of the nouns before `quantity`, with its score.
    fn best_before(&self, quantity: &Quantity, earlier: &[Quantity]) -> Option<(f32, Span)> {
        let (tree, at, is_sum) = (self.tree, quantity.bunsetsu, quantity.unit == Unit::Yen);
        let distance = |from: usize| PER_BUNSETSU * (at - from) as f32;
        let scored = |noun: Noun| {
            let (case, end) = self.case(noun.bunsetsu).map_or((None, noun.bunsetsu), |(case, end)| (Some(case), end));
            let is_subject = matches!(case, Some(Case::Nominative | Case::Topic | Case::Accusative));
            let particle = match case {
                Some(Case::Accusative | Case::About | Case::As) => 2.5,
                _ if is_subject => 3.0,
                Some(Case::Dative) if is_sum => 1.5,
                Some(Case::Dative | Case::Locative | Case::Toward) => 0.5,
                // 給食費ですが.
                None if tree.kind(end).is_predicate() => 1.0,
                None if tree.last(end).pos == Pos::Noun => 2.0,
                _ => -0.5,
            };
            let signs = [
                (noun.fits(quantity.unit) && (is_subject || !noun.tokens.iter().all(is_manner)), FITS_UNIT),
                (tree.head(end).is_some_and(|head| head >= at), GOVERNS),
                (is_subject && end + 1 == at, ADJACENT),
                (noun.misfits(quantity.unit), OTHER_UNIT),
            ];
            let signs: f32 = signs.iter().filter(|it| it.0).map(|it| it.1).sum();
            (particle + signs + distance(end.min(at)), self.phrase(noun))
        };
        let parallel = earlier.iter().rev().take(REACH).find(|it| it.unit == quantity.unit).and_then(|last| {
            let noun = last.measures?;
            let fits = self.last[tree.before(noun.end)?].is_some_and(|it| it.fits(quantity.unit));
            Some((PARALLEL + FITS_UNIT / 2.0 * f32::from(fits) + distance(last.bunsetsu), noun))
        });
        let nouns = self.last[at.saturating_sub(REACH)..at].iter().flatten().copied().map(scored);
        parallel.into_iter().chain(nouns).filter(|it| it.0 >= LEAST_SCORE).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The case of the noun `at`, and the bunsetsu in which its particle ends.
    fn case(&self, at: usize) -> Option<(Case, usize)> {
        let mut ends = [at + 1, at].into_iter().filter(|&end| end < self.tree.len());
        ends.find_map(|end| argument(self.tree, end).filter(|it| it.bunsetsu == at).map(|it| (it.case, end)))
    }

    /// The noun that ends `tokens`, which are in the bunsetsu `at`, if it names something that has a size.
    fn ending(&self, at: usize, tokens: &'s [Token]) -> Option<Noun<'s>> {
        let is_part = |token: &&Token| {
            let is_word = matches!(token.pos, Pos::Noun | Pos::Prefix) && !matches!(token.detail, "非自立" | "代名詞");
            (is_word || token.surface() == "・") && !self.is_number(token)
        };
        let mut tokens = &tokens[tokens.len() - tokens.iter().rev().take_while(is_part).count()..];
        while let [first, rest @ ..] = tokens
            && (first.surface() == "・" || first.detail == "接尾" || first.detail == "副詞可能" && is_manner(first))
        {
            tokens = rest;
        }
        while let [rest @ .., last] = tokens
            && is_manner(last)
            && !ASPECTS.has(last.surface())
        {
            tokens = rest;
        }
        let last = tokens.last()?;
        let is_party = PARTIES.has(last.surface()) || matches!(last.subdetail, "地域" | "人名");
        let is_time = last.detail == "副詞可能" && !ASPECTS.has(last.surface()) || last.surface().ends_with("年度");
        // 差額は names what is measured, but 増額の only tells which way it went.
        let is_change = tokens.iter().all(|it| change::of_word(it).is_some() || it.detail == "形容動詞語幹")
            && (!self.tree.ends_in(at, &["は", "が"]) || self.tree.tokens(at).iter().any(|it| self.is_number(it)));
        let is_empty = EMPTY.has(last.surface()) && tokens.len() == 1 || last.pos != Pos::Noun;
        (!(is_party || is_time || is_change || is_empty)).then_some(Noun { tokens, bunsetsu: at })
    }

    /// `noun`, with the noun before it if it says little alone.
    fn phrase(&self, noun: Noun) -> Span {
        let is_alone = noun.is_aspect() && self.tree.span(noun.bunsetsu).start == noun.span().start;
        let owner = noun.bunsetsu.checked_sub(1).filter(|&it| is_alone && self.tree.ends_in(it, &["の"]));
        owner.and_then(|it| self.last[it]).map_or(noun.span(), |it| it.span().cover(noun.span()))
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
        let last = self.tokens[self.tokens.len() - 1].surface();
        match unit {
            Unit::Yen => SUMS.ends(last),
            Unit::Percent => SHARES.ends(last),
            _ => COUNTS.ends(last) || unit == Unit::Measure("人") && PEOPLE.ends(last),
        }
    }

    /// Whether it names people, a count or a share where a sum is sought, or a sum where people are.
    fn misfits(self, unit: Unit) -> bool {
        let others: &[Unit] = match unit {
            Unit::Yen => &[Unit::Measure("人"), Unit::Percent],
            Unit::Measure("人") => &[Unit::Yen],
            _ => &[],
        };
        !self.fits(unit) && others.iter().any(|&other| self.fits(other))
    }

    fn is_aspect(self) -> bool {
        self.tokens.len() <= 2 && ASPECTS.has(&self.tokens.iter().map(Token::surface).collect::<String>())
    }
}

fn is_manner(token: &Token) -> bool {
    MANNERS.has(token.surface())
}

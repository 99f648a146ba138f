//! The rows that one meeting may link to, indexed by wording and by figure.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::{self, Script};
use shingi_core::{Amount, Budget, BudgetItem, FiscalYear, Stage, Yen, phrases};
use shingi_japanese::{Document, Token};
use shingi_learn::retrieval::{Index, Term, Weighting, counted, terms};

use super::context::{Context, REACHES};
use super::row_match::{Focus, Profile, RowMatch};
use super::wording::{Commonness, Respeller, is_generic};
use crate::figure::{Figures, significant_digits};
use crate::lists::budget::FORMAL_ENDINGS;
use crate::mention::Agreement;

/// The most index entries read for one amount, rarest terms first. It bounds the time on any budget.
const MOST_POSTINGS: usize = 3000;
/// How many times over the wording counts for a row whose figure agrees.
const FIGURE_BOOST: f32 = 3.0;
/// A figure shared by more rows than this singles out none.
const MOST_WITH_ONE_FIGURE: usize = 4;
/// In characters.
const LONGEST_DESCRIPTION: usize = 3000;

pub(crate) struct RowIndex<'a> {
    budget: &'a Budget,
    commonness: &'a Commonness,
    pub(super) words: Respeller<'a>,
    /// Each row's position in the budget.
    items: Vec<usize>,
    figures: Vec<Figures>,
    by_figure: Vec<(Yen, u32)>,
    names: Index,
    details: Index,
    /// Made only for rows that become candidates.
    profiles: Vec<OnceLock<Box<Profile>>>,
}

impl<'a> RowIndex<'a> {
    pub(crate) fn new(budget: &'a Budget, items: Vec<usize>, commonness: &'a Commonness, words: Respeller<'a>) -> Self {
        let rows = || items.iter().map(|&item| &budget.items[item]);
        let year_before = year_before(budget, rows());
        let figures = rows().map(|row| {
            let last_year = row.last_year.or_else(|| *year_before.get(&(&row.name[..], row.year?))?);
            Figures { yen: row.yen, last_year, change: row.change }
        });
        let details = |row: &BudgetItem| words.terms(&row.description.iter().chain(row.path.last()).join("。"));
        Self {
            budget,
            commonness,
            words,
            figures: figures.collect(),
            by_figure: rows().zip(0..).filter_map(|(row, index)| Some((row.yen?, index))).sorted_unstable().collect(),
            names: Index::new(rows().map(|row| words.terms(&row.name)), Weighting::Cosine),
            details: Index::new(rows().map(details), Weighting::Bm25),
            profiles: rows().map(|_| OnceLock::new()).collect(),
            items,
        }
    }

    /// What speaks for the `count` or so rows that fit `context` best, by position in the budget.
    pub(super) fn candidates(&self, context: &Context, count: usize) -> Vec<(usize, RowMatch)> {
        let weigh = |(&term, presence): (&Term, &[f32; REACHES])| {
            (term, presence.iter().sum::<f32>() * self.commonness.weight(term))
        };
        let said = context.terms.iter().map(weigh).collect_vec();
        let mut rows = self.by_wording(&self.names, &said, &context.amounts, count);
        rows.extend(self.by_wording(&self.details, &said, &context.amounts, count / 2));
        let telling = context.amounts.iter().filter_map(|amount| amount.yen).filter(|&yen| significant_digits(yen) > 1);
        for yen in telling {
            let from = &self.by_figure[self.by_figure.partition_point(|&(figure, _)| figure < yen)..];
            let equal = &from[..from.partition_point(|&(figure, _)| figure == yen)];
            rows.extend(equal.iter().filter(|_| equal.len() <= MOST_WITH_ONE_FIGURE).map(|&(_, row)| row as usize));
        }
        let focus = context
            .focus
            .each_ref()
            .map(|terms| terms.iter().map(|&term| (term, self.commonness.weight(term))).collect_vec());
        let found = |row: usize| {
            let profile =
                self.profiles[row].get_or_init(|| Box::new(self.profile(&self.budget.items[self.items[row]])));
            let explained = focus.each_ref().map(|terms| self.explained(row, terms));
            (self.items[row], RowMatch::gather(profile, self.figures[row], explained, context, self.items.len()))
        };
        rows.into_iter().sorted_unstable().dedup().map(found).collect()
    }

    /// How much of the weighted `terms` is anywhere in `row`.
    fn explained(&self, row: usize, terms: &[(Term, f32)]) -> Focus {
        let holds =
            |index: &Index, term| index.postings(term).binary_search_by_key(&row, |held| held.0 as usize).is_ok();
        let mut focus = Focus::default();
        for &(term, weight) in terms {
            let is_held = holds(&self.names, term) || holds(&self.details, term);
            *(if is_held { &mut focus.explained } else { &mut focus.unexplained }) += weight;
        }
        focus
    }

    /// The `count` rows of `index` that have most of the weighted terms `said`.
    fn by_wording(&self, index: &Index, said: &[(Term, f32)], amounts: &[Amount], count: usize) -> Vec<usize> {
        let mut best: Vec<(usize, f32)> = Vec::with_capacity(count + 1);
        let mut least = 0.0;
        for (row, score) in index.scores_by_rarest(said, MOST_POSTINGS) {
            if FIGURE_BOOST * score < least {
                continue;
            }
            let agrees = amounts.iter().any(|&amount| self.figures[row].agreement(amount) != Agreement::OtherFigure);
            let score = if agrees { FIGURE_BOOST * score } else { score };
            if score >= least {
                let place = best.partition_point(|&(other, rival)| rival > score || rival == score && other < row);
                best.insert(place, (row, score));
                best.truncate(count);
                least = best.get(count - 1).map_or(0.0, |&(_, score)| score);
            }
        }
        best.into_iter().map(|(row, _)| row).collect()
    }

    fn profile(&self, item: &BudgetItem) -> Profile {
        let full_name = self.words.respell(&item.name);
        let (name, aside) = split_name(&full_name);
        let mut stems = FORMAL_ENDINGS.list().iter().filter_map(|ending| name.strip_suffix(ending));
        let name = stems.find(|stem| !text::fits(stem, 1)).unwrap_or(name);
        let document = Document::of_one_sentence(name);
        let words = document.sentence(0).map_or(&[][..], |sentence| sentence.tokens());
        let is_kana = |c: char| Script::of(c) == Script::Hiragana;
        let mut shares = FxHashMap::default();
        for word in words.iter().map(Token::surface).filter(|word| !text::fits(word, 1) && !word.contains(is_kana)) {
            // A long word has many pairs of letters, yet is one word.
            let pairs = terms(word);
            shares.extend(pairs.iter().map(|&pair| (pair, (1.5 / pairs.len() as f32).min(1.0))));
        }
        // A pair that straddles two words is lost when they are put another way, and a lone kanji means many things.
        let mut name_terms = self.weighted(&self.names, &terms(name), &[]);
        name_terms.iter_mut().for_each(|(term, weight)| *weight *= shares.get(term).unwrap_or(&0.3));
        let content = words.iter().filter(|word| word.is_content()).map(Token::surface);
        let kana = content.filter(|word| !text::fits(word, 2) && word.chars().all(is_kana));
        let described = text::head(item.description.as_deref().unwrap_or_default(), LONGEST_DESCRIPTION);
        let (mut description, mut sentence_ends) = (Vec::new(), Vec::new());
        for sentence in Document::new(&[aside, "、", described].concat()).sentences() {
            description.extend(self.weighted(&self.details, &self.words.terms(sentence.text()), &name_terms));
            sentence_ends.push(description.len());
        }
        let headings = self.words.terms(&item.path.iter().chain(&item.department).join("。"));
        let is_telling = |c: &char| Script::of(*c) == Script::Kanji && !"事業費経等推進".contains(*c);
        Profile {
            description,
            sentence_ends,
            headings: self.weighted(&self.details, &headings, &name_terms),
            name: name_terms,
            kanji: name.chars().filter(is_telling).unique().collect(),
            kana: kana.map(str::to_owned).collect(),
            side: item.side,
            is_generic: is_generic(name),
        }
    }

    /// The distinct `terms` that are not in `known`, weighted by how rare they are in speech and in this budget.
    fn weighted(&self, index: &Index, terms: &[Term], known: &[(Term, f32)]) -> Vec<(Term, f32)> {
        let weigh = |(term, _): (Term, f32)| {
            let holders = index.postings(term).len().max(1) as f32;
            (term, self.commonness.weight(term) * (1.0 - holders.ln() / (self.items.len() as f32 + 30.0).ln()))
        };
        counted(terms).into_iter().filter(|(term, _)| known.iter().all(|known| known.0 != *term)).map(weigh).collect()
    }
}

/// The name that people would use and the rest: `助成費(単独分)` is known by what is outside its
/// brackets, and `関係経費(無線整備事業費)` by what is inside.
fn split_name(name: &str) -> (&str, &str) {
    let name = name.strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(name, |(_, rest)| rest);
    match name.strip_suffix(')').and_then(|name| name.split_once('(')) {
        Some((outer, inner)) if phrases!("事業 費 金").ends(inner) => (inner, outer),
        Some(parts) => parts,
        None => (name, ""),
    }
}

/// Figures of the initial budget one year before `rows`, by name and the year that follows theirs.
/// A name that two rows share has none.
fn year_before<'a>(
    budget: &'a Budget,
    rows: impl Iterator<Item = &'a BudgetItem>,
) -> FxHashMap<(&'a str, FiscalYear), Option<Yen>> {
    let wanted = rows.map(|row| (&row.government, row.year)).dedup().unique().collect_vec();
    let mut figures = FxHashMap::default();
    for item in budget.items.iter().filter(|item| item.linkable && item.stage == Stage::Initial) {
        let next = item.year.map(|year| FiscalYear(year.0 + 1));
        if let Some(next) = next.filter(|_| wanted.contains(&(&item.government, next))) {
            figures.entry((&item.name[..], next)).and_modify(|yen| *yen = None).or_insert(item.yen);
        }
    }
    figures
}

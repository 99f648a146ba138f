//! What speaks for linking an amount to one row.

use shingi_core::BudgetSide;
use shingi_learn::Features;
use shingi_learn::retrieval::Term;

use super::context::{Context, REACHES, Reach};
use crate::figure::{Figures, significant_digits};
use crate::groups::FeatureGroup;
use crate::mention::Agreement;

const KANA_WEIGHT: f32 = 0.8;
/// A row is recognised when more than this share of its name was said.
const RECOGNISED: f32 = 0.4;
/// In powers of ten. An amount within this of a row's figure is near it.
const NEAR_RATIO: f32 = 0.1;

/// A row that an amount or a passage may be about.
#[derive(Clone, Copy)]
pub struct RankedRow {
    /// Its position in `Budget::items`.
    pub item: usize,
    /// Its log-odds against the other rows.
    pub score: f32,
    pub(crate) found: RowMatch,
}

/// A row's wording. Each term has the weight of what it tells.
pub(super) struct Profile {
    pub name: Vec<(Term, f32)>,
    pub description: Vec<(Term, f32)>,
    /// Where each sentence of the description ends in `description`.
    pub sentence_ends: Vec<usize>,
    /// Its categories and department.
    pub headings: Vec<(Term, f32)>,
    pub kanji: Vec<char>,
    /// The words of the name that are in hiragana.
    pub kana: Vec<String>,
    pub side: BudgetSide,
    /// Whether the name could stand under any heading of any budget.
    pub is_generic: bool,
}

/// How much of one field of a row was said.
#[derive(Clone, Copy, Default)]
struct Overlap {
    /// The weight found at each reach.
    found: [f32; REACHES],
    total: f32,
}

/// How much of what the speaker calls the thing a row accounts for: コミュニティバス is not コミュニティ.
#[derive(Clone, Copy, Default)]
pub(super) struct Focus {
    pub explained: f32,
    pub unexplained: f32,
}

impl Focus {
    fn share(self) -> f32 {
        self.explained / (self.explained + self.unexplained + 0.5)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RowMatch {
    name: Overlap,
    description: Overlap,
    headings: Overlap,
    /// For each of [`Context::focus`].
    focus: [Focus; 2],
    /// The share of the name's kanji that are in the sentence.
    kanji: f32,
    pub agreement: Agreement,
    /// How unlikely it is, as a power of ten, that the figure agrees with some row by chance.
    pub(super) surprise: f32,
    /// The spoken figure over the row's, as a power of ten.
    pub(super) ratio: Option<f32>,
    pub(super) side: BudgetSide,
    is_generic: bool,
}

impl Overlap {
    fn of(field: &[(Term, f32)], context: &Context) -> Self {
        let mut matched = Self::default();
        for (term, weight) in field {
            matched.total += weight;
            if let Some(presence) = context.terms.get(term) {
                matched.found.iter_mut().zip(presence).for_each(|(found, presence)| *found += weight * presence);
            }
        }
        matched
    }

    fn of_name(profile: &Profile, context: &Context) -> Self {
        let mut matched = Self::of(&profile.name, context);
        for word in &profile.kana {
            matched.total += KANA_WEIGHT;
            let texts = [(Reach::Sentence, &context.sentence), (Reach::Section, &context.section)];
            if let Some(&(reach, _)) = texts.iter().find(|(_, text)| text.contains(word)) {
                matched.found[reach as usize..=Reach::Wide as usize].iter_mut().for_each(|found| *found += KANA_WEIGHT);
            }
        }
        matched
    }

    /// A long description lists many measures, of which an amount concerns one.
    fn of_best_sentence(profile: &Profile, context: &Context) -> Self {
        let starts = [0].into_iter().chain(profile.sentence_ends.iter().copied());
        let sentences = starts.zip(&profile.sentence_ends).map(|(start, &end)| &profile.description[start..end]);
        let found = |matched: &Self| matched.found.iter().sum::<f32>() / (matched.total + 6.0).sqrt();
        let best = sentences.map(|terms| Self::of(terms, context)).max_by(|a, b| found(a).total_cmp(&found(b)));
        best.unwrap_or_default()
    }

    /// The share found. A name made only of everyday words can never be wholly found.
    fn share(self, reach: usize) -> f32 {
        self.found[reach] / (self.total + 0.2)
    }
}

impl RowMatch {
    pub(super) fn gather(
        profile: &Profile,
        figures: Figures,
        focus: [Focus; 2],
        context: &Context,
        rows: usize,
    ) -> Self {
        let closest = context.amounts.iter().map(|&amount| (figures.agreement(amount), amount.yen)).min();
        let (agreement, spoken) = closest.unwrap_or((Agreement::OtherFigure, None));
        let size = |yen: shingi_core::Yen| (yen.0.unsigned_abs() as f32 + 1.0).log10();
        let said = profile.kanji.iter().filter(|c| context.kanji.binary_search(c).is_ok()).count();
        Self {
            name: Overlap::of_name(profile, context),
            focus,
            description: Overlap::of_best_sentence(profile, context),
            headings: Overlap::of(&profile.headings, context),
            kanji: said as f32 / (profile.kanji.len() + 1) as f32,
            agreement,
            surprise: (spoken.map_or(0, significant_digits) as f32 + 0.5 - (rows as f32).log10()).clamp(0.0, 2.5),
            ratio: spoken.zip(figures.yen).map(|(spoken, row)| size(spoken) - size(row)),
            side: profile.side,
            is_generic: profile.is_generic,
        }
    }

    /// Whether the row's name was said near enough for its figures to mean something.
    pub fn is_recognised(&self) -> bool {
        self.name.share(Reach::Section as usize) > RECOGNISED
    }

    /// How much the amount's phrase and the latest subject name that is not this row.
    pub(super) fn rival(&self) -> f32 {
        self.focus.iter().map(|focus| focus.unexplained.ln_1p()).sum()
    }

    /// How far the row is the standing topic, and the amount's phrase names nothing else: 執行額は….
    pub(super) fn carried(&self) -> f32 {
        let named = [Reach::Section, Reach::Subject, Reach::Elsewhere].map(|reach| self.name.share(reach as usize));
        named.into_iter().fold(0.0, f32::max) / (1.0 + self.focus[0].unexplained)
    }

    /// Whether nothing but a generic name speaks for the row: not every 利子 is the row 利子.
    pub(super) fn is_anonymous(&self) -> bool {
        let is_placed = |field: Overlap| field.found[Reach::Section as usize] >= 1.0;
        self.is_generic
            && self.agreement == Agreement::OtherFigure
            && !is_placed(self.headings)
            && !is_placed(self.description)
    }

    fn add_figure(&self, features: &mut Features) {
        if self.agreement == Agreement::OtherFigure {
            let ratio = self.ratio.unwrap_or(0.0);
            features.number("larger", 2.0 * ratio.clamp(0.0, 2.0));
            return features.flag("near", self.ratio.is_some_and(|ratio| ratio.abs() < NEAR_RATIO));
        }
        let surprise = self.surprise;
        let related = |reach: Reach| {
            let reach = reach as usize;
            (1.5 * self.name.share(reach) + self.description.found[reach] / 5.0).min(1.0)
        };

        features.number("agrees", surprise);
        features.number("equal", if self.agreement == Agreement::Equal { surprise } else { 0.0 });
        features.number("agrees in sentence", 2.0 * related(Reach::Sentence));
        features.number("agrees in section", 2.0 * related(Reach::Section).max(related(Reach::Elsewhere)));
    }
}

impl RankedRow {
    /// What the ranker sees of it, less the groups `without`.
    pub fn features(&self, without: &[FeatureGroup]) -> Features {
        let (found, mut features) = (&self.found, Features::new());
        let uses = |group| !without.contains(&group);
        let is_used = |&reach: &usize| match reach {
            _ if reach == Reach::Measured as usize => uses(FeatureGroup::Measured),
            _ => reach < Reach::Section as usize || uses(FeatureGroup::Topic),
        };
        for reach in (0..REACHES).filter(is_used) {
            let mut add = |group: &str, value: f32| {
                if value != 0.0 {
                    features.add_weighted(group, [reach as u8], value);
                }
            };
            add("name share", 2.0 * found.name.share(reach));
            add("whole name", 2.0 * found.name.share(reach).powi(2));
            add("name weight", found.name.found[reach].ln_1p());
            if uses(FeatureGroup::Description) {
                add("description", 2.0 * found.description.found[reach] / (found.description.total + 6.0).sqrt());
                add("headings", found.headings.found[reach] / (found.headings.total + 2.0).sqrt());
            }
        }
        features.number("kanji", found.kanji);
        features.number("explains phrase", 3.0 * found.focus[0].share());
        features.number("explains subject", if uses(FeatureGroup::Topic) { 3.0 * found.focus[1].share() } else { 0.0 });
        if uses(FeatureGroup::Figure) {
            found.add_figure(&mut features);
        }
        features
    }
}

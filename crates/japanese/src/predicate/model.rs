//! The trained part: which bunsetsu end a clause, and in what modality.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use shingi_core::text::Pos;
use shingi_learn::linear::{Choice, Classifier, Example, Ranker, Trainer, argmax, softmax};
use shingi_learn::model_file::Model;
use shingi_learn::probe;

use super::clause::Clauses;
use super::features::ModalityFeatures;
use super::polarity::polarity;
use super::{Modality, Polarity, Predicate, features};
use crate::tree::{Parsed, Tree};
use crate::user_dictionary::UserDictionary;
use crate::{Bunsetsu, token};

const TRAINER: Trainer = Trainer { l2: 1.5, min_count: 2, iterations: 80 };
/// The probability from which a bunsetsu is taken for a predicate.
const LEAST_CHANCE: f32 = 0.35;

/// The bunsetsu of a predicate, with its polarity and modality.
pub type PredicateLabel = (usize, Polarity, Modality);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PredicateModel {
    places: Classifier,
    votes: Ranker,
    /// Corrects the votes.
    modalities: Classifier,
}

impl PredicateModel {
    pub fn predicates(&self, tree: &Tree) -> Vec<Predicate> {
        let clauses = Clauses::new(tree);
        let ends_clause = |&at: &usize| {
            clauses.surely_ends_clause(at)
                || self.places.probabilities(&features::of_place(&clauses, at))[1] >= LEAST_CHANCE
        };
        let places: Vec<_> = candidates(tree).filter(ends_clause).collect();
        let frames: FxHashSet<_> = places.iter().flat_map(|&at| clauses.frames(at)).map(|(frame, _)| frame).collect();
        self.read(&clauses, places.into_iter().filter(|at| !frames.contains(at)))
    }

    /// Takes the bunsetsu at `places`, which are in order, for the predicates.
    pub fn predicates_at(&self, tree: &Tree, places: &[usize]) -> Vec<Predicate> {
        self.read(&Clauses::new(tree), places.iter().rev().copied())
    }

    /// `places` go from the last to the first, since a clause in て takes the modality of a later one.
    fn read(&self, clauses: &Clauses, places: impl Iterator<Item = usize>) -> Vec<Predicate> {
        let mut later = vec![None; clauses.tree.len()];
        let predicate = |at: usize| {
            let chances = softmax(&self.scores(&features::of_modality(clauses, at, &later)), 1.0);
            let best = argmax(&chances);
            note(clauses, at, Modality::ALL[best], &mut later);
            Predicate {
                bunsetsu: at,
                frames: clauses.frames(at).map(|(frame, _)| frame).collect(),
                arguments: clauses.arguments(at),
                polarity: polarity(clauses, at),
                tense: clauses.tense(at),
                modality: Modality::ALL[best],
                confidence: chances[best],
                conditions: clauses.conditions(at),
                quoted_by: clauses.quoted_by(at),
            }
        };
        let mut predicates: Vec<_> = places.map(predicate).collect();
        predicates.reverse();
        predicates
    }

    fn scores(&self, features: &ModalityFeatures) -> Vec<f32> {
        let corrections = self.modalities.scores(&features.words);
        features.votes.iter().zip(corrections).map(|(votes, correction)| self.votes.score(votes) + correction).collect()
    }

    pub fn settings() -> String {
        format!("{TRAINER:?}")
    }

    pub fn train(sentences: &[(Parsed, &[PredicateLabel])]) -> Self {
        let (mut places, mut choices, mut modalities) = (Vec::new(), Vec::new(), Vec::new());
        for (parsed, labels) in sentences {
            let tree = parsed.tree();
            let clauses = Clauses::new(&tree);
            let mut later = vec![None; tree.len()];
            for at in candidates(&tree) {
                let modality = labels.iter().find(|label| label.0 == at).map(|label| label.2);
                places.push(Example::new(features::of_place(&clauses, at), usize::from(modality.is_some())));
                if let Some(modality) = modality {
                    let ModalityFeatures { votes, words } = features::of_modality(&clauses, at, &later);
                    choices.push(Choice { candidates: votes, right: vec![modality as usize], weight: 1.0 });
                    modalities.push(Example::new(words, modality as usize));
                    note(&clauses, at, modality, &mut later);
                }
            }
        }
        let votes = TRAINER.ranker(&choices);
        let earlier: Vec<_> =
            choices.iter().map(|it| it.candidates.iter().map(|it| votes.score(it)).collect()).collect();
        let modalities = TRAINER.classifier_over(&modalities, Modality::ALL.len(), &earlier);
        Self { places: TRAINER.classifier(&places, 2), votes, modalities }
    }
}

/// The bunsetsu that might be predicates, from the last. A noun is one only bare, or before で, と or か.
fn candidates(tree: &Tree) -> impl Iterator<Item = usize> {
    (0..tree.len()).rev().filter(|&at| {
        let last = tree.last(at);
        let is_marked =
            last.pos == Pos::Particle && matches!(last.surface(), "の" | "を" | "に" | "が" | "は" | "も" | "や");
        tree.kind(at).is_predicate() || !is_marked && last.pos != Pos::Conjunction && last.pos != Pos::Adnominal
    })
}

/// Records the modality of `at` for earlier clauses, which may depend on it or on its frames.
fn note(clauses: &Clauses, at: usize, modality: Modality, later: &mut [Option<Modality>]) {
    clauses.with_frames(at).for_each(|part| later[part] = Some(modality));
}

impl Model for PredicateModel {
    const KIND: &'static str = "predicates";

    /// The parse is a crude one, so that it does not depend on the other model.
    fn probe(&self) -> Vec<f32> {
        let tokens = token::tokens(&[probe::QUESTION, probe::ANSWER].concat(), 0, UserDictionary::empty());
        let follows_particle = |at: usize| matches!(tokens[at - 1].pos, Pos::Particle | Pos::Symbol);
        let is_start =
            |&at: &usize| at == 0 || follows_particle(at) && matches!(tokens[at].detail, "自立" | "一般" | "サ変接続");
        let bunsetsu = Bunsetsu::group(&tokens, &(0..tokens.len()).filter(is_start).collect::<Vec<_>>());
        let parsed = Parsed { heads: (1..bunsetsu.len()).collect(), tokens, bunsetsu };
        let tree = parsed.tree();
        let (clauses, later) = (Clauses::new(&tree), vec![Some(Modality::Will); tree.len()]);
        let scores = |at: usize| {
            let place = self.places.scores(&features::of_place(&clauses, at));
            [place, self.scores(&features::of_modality(&clauses, at, &later))].concat()
        };
        candidates(&tree).flat_map(scores).collect()
    }
}

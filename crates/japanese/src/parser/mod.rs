//! The trained chunker and dependency parser.
//!
//! The chunker decides each gap between tokens alone. The parser goes from the last bunsetsu to the first, and gives
//! each the best of the heads that cross no arc. A small network scores them all. Where that leaves doubt, a linear
//! model, which is dearer and errs in other places, adds its score.

mod arcs;
mod chunks;
mod network;
mod node;

use serde::{Deserialize, Serialize};
use shingi_learn::model_file::Model;
use shingi_learn::probe;

use crate::tree::Parsed;
use crate::user_dictionary::UserDictionary;
use crate::weights::{Choice, Weights};
use crate::{Bunsetsu, Token, token};
use arcs::{Arc, MOST_CANDIDATES, PartialTree};
use network::Network;

/// How far, in logits, a head may be behind the network's best and still be weighed by the linear model.
const MARGIN: f32 = 3.0;

/// Finds bunsetsu and their heads.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parser {
    chunks: Weights<17>,
    arcs: Weights<20>,
    network: Network,
}

impl Parser {
    pub fn bunsetsu(&self, tokens: &[Token]) -> Vec<Bunsetsu> {
        let mut starts = Vec::with_capacity(tokens.len());
        starts
            .extend((0..tokens.len()).filter(|&at| at == 0 || self.chunks.score(&chunks::features(tokens, at)) > 0.0));
        Bunsetsu::group(tokens, &starts)
    }

    pub fn heads(&self, tokens: &[Token], bunsetsu: &[Bunsetsu]) -> Vec<usize> {
        let mut tree = PartialTree::new(tokens, bunsetsu);
        let mut scored = Vec::with_capacity(MOST_CANDIDATES);
        for dependent in (0..tree.heads.len()).rev() {
            if dependent + 1 == tree.heads.len() {
                tree.attach(dependent, dependent + 1);
                continue;
            }
            scored.clear();
            scored.extend(tree.arcs(dependent).map(|arc| (arc, self.network.score(&tree.single_features(&arc)))));
            let highest = scored.iter().fold(f32::MIN, |highest, &(_, score)| highest.max(score));
            scored.retain(|&(_, score)| score >= highest - MARGIN);
            if scored.len() > 1 {
                scored.iter_mut().for_each(|(arc, score)| *score += self.arcs.score(&tree.combined_features(arc)));
            }
            let best = scored.iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
            tree.attach(dependent, best.map_or(dependent + 1, |(arc, _)| arc.head));
        }
        tree.heads
    }

    pub fn settings() -> String {
        format!("{}; {}", Weights::<20>::settings(), Network::settings())
    }

    /// Learns bunsetsu from `chunked` and heads from `parsed`.
    pub fn train(chunked: &[&Parsed], parsed: &[&Parsed], seed: u64) -> Self {
        let gaps: Vec<_> = chunked.iter().flat_map(|sentence| gaps(sentence)).collect();
        let single: Vec<_> = parsed.iter().flat_map(|it| attachments(it, PartialTree::single_features)).collect();
        let combined: Vec<_> = parsed.iter().flat_map(|it| attachments(it, PartialTree::combined_features)).collect();
        Self {
            chunks: Weights::fit(&gaps, seed),
            arcs: Weights::fit(&combined, seed),
            network: Network::fit(&single, seed),
        }
    }
}

fn gaps(Parsed { tokens, bunsetsu, .. }: &Parsed) -> impl Iterator<Item = Choice> {
    let gap = |at: usize, start: usize| Choice {
        candidates: vec![Vec::new(), chunks::features(tokens, at).into()],
        right: usize::from(at == start),
    };
    bunsetsu
        .iter()
        .flat_map(move |one| one.tokens.clone().filter(|&at| at > 0).map(move |at| gap(at, one.tokens.start)))
}

/// An arc that crosses another teaches nothing, since the parser cannot make it.
fn attachments<const N: usize>(sentence: &Parsed, features: fn(&PartialTree, &Arc) -> [u32; N]) -> Vec<Choice> {
    let mut tree = PartialTree::new(&sentence.tokens, &sentence.bunsetsu);
    let mut choices = Vec::new();
    for (dependent, &head) in sentence.heads.iter().enumerate().rev() {
        let candidates: Vec<_> = tree.arcs(dependent).map(|arc| features(&tree, &arc).into()).collect();
        let right = tree.arcs(dependent).position(|arc| arc.head == head);
        choices.extend(right.filter(|_| candidates.len() > 1).map(|right| Choice { candidates, right }));
        tree.attach(dependent, head);
    }
    choices
}

impl Model for Parser {
    const KIND: &'static str = "parser";

    fn probe(&self) -> Vec<f32> {
        let tokens = token::tokens(probe::QUESTION, 0, UserDictionary::empty());
        let mut scores: Vec<_> =
            (1..tokens.len()).map(|at| self.chunks.score(&chunks::features(&tokens, at))).collect();
        let bunsetsu = self.bunsetsu(&tokens);
        let heads = self.heads(&tokens, &bunsetsu);
        let parsed = Parsed { tokens, bunsetsu, heads };
        let single = attachments(&parsed, PartialTree::single_features).into_iter().flat_map(|it| it.candidates);
        let combined = attachments(&parsed, PartialTree::combined_features).into_iter().flat_map(|it| it.candidates);
        scores.extend(single.map(|it| self.network.score(&it)).chain(combined.map(|it| self.arcs.score(&it))));
        scores
    }
}

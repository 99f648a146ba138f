//! The terms by which speech and budget rows are compared, and how much each tells.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shingi_japanese::UserDictionary;
use shingi_learn::model_file::in_order;
use shingi_learn::retrieval::{Term, terms};

use crate::lists::budget::{ASPECTS, GENERIC};

/// Puts speech and rows in the same words, the user's among them.
#[derive(Clone, Copy)]
pub struct Respeller<'a>(pub &'a UserDictionary);

impl Default for Respeller<'_> {
    fn default() -> Self {
        Self(UserDictionary::empty())
    }
}

impl Respeller<'_> {
    /// `text` with one name and spelling for each thing, and without の, so that 道路の維持 matches 道路維持.
    pub(super) fn respell(self, text: &str) -> String {
        self.0.reword(text).replace(['の', '・'], "")
    }

    /// The terms by which `text` is compared with a row, in order.
    pub fn terms(self, text: &str) -> Vec<Term> {
        terms(&self.respell(text))
    }

    /// The terms of `text` that may name a project.
    pub(super) fn naming(self, text: &str) -> Vec<Term> {
        let (respelt, mut rest, mut copied) = (self.respell(text), String::new(), 0);
        for aspect in ASPECTS.disjoint_occurrences(&respelt) {
            rest.extend([&respelt[copied..aspect.span.start], "、"]);
            copied = aspect.span.end;
        }
        terms(&(rest + &respelt[copied..]))
    }
}

/// Whether the respelt `name` says nothing of what the money is for.
pub(super) fn is_generic(name: &str) -> bool {
    GENERIC.disjoint_occurrences(name).map(|word| word.span.len()).sum::<usize>() == name.len()
}

/// How much each common term tells, from 0 to 1. A budget's own rows cannot show that 検討 or
/// 年度 is said everywhere, and a short list cannot show it of 整備.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Commonness(#[serde(serialize_with = "in_order")] pub FxHashMap<Term, f32>);

impl Commonness {
    pub(crate) fn weight(&self, term: Term) -> f32 {
        self.0.get(&term).copied().unwrap_or(1.0)
    }
}

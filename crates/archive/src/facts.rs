//! Whose meeting or budget something is, and of when.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::{Date, FiscalYear, Government};
use shingi_formats::minutes::government_of;

use crate::fold::compact;

/// The date, assembly and name of a meeting, or the government and year of a budget. Any may be unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// The day a meeting sat.
    pub date: Option<Date>,
    /// Its assembly.
    pub assembly: Option<String>,
    /// Its name.
    pub name: Option<String>,
    /// Whose budget it is, if all its rows are one government's.
    pub government: Option<Government>,
    /// Its fiscal year, if all its rows are of one.
    pub year: Option<FiscalYear>,
}

impl Facts {
    /// These, with what they lack taken from `other`.
    pub(crate) fn or(self, other: &Self) -> Self {
        Self {
            date: self.date.or(other.date),
            assembly: self.assembly.or_else(|| other.assembly.clone()),
            name: self.name.or_else(|| other.name.clone()),
            government: self.government.or_else(|| other.government.clone()),
            year: self.year.or(other.year),
        }
    }

    /// Those of these for which `keep` holds, given whether `other` has the fact and whether it has the same.
    fn filter(&self, other: &Self, keep: fn(bool, bool) -> bool) -> Self {
        fn kept<T: PartialEq + Clone>(ours: &Option<T>, theirs: &Option<T>, keep: fn(bool, bool) -> bool) -> Option<T> {
            ours.clone().filter(|_| keep(theirs.is_some(), ours == theirs))
        }
        Self {
            date: kept(&self.date, &other.date, keep),
            assembly: kept(&self.assembly, &other.assembly, keep),
            name: kept(&self.name, &other.name, keep),
            government: kept(&self.government, &other.government, keep),
            year: kept(&self.year, &other.year, keep),
        }
    }

    /// Those of these that `other` has too.
    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        self.filter(other, |_, is_same| is_same)
    }

    /// Those of these that `other` does not have.
    pub fn differing_from(&self, other: &Self) -> Self {
        self.filter(other, |_, is_same| !is_same)
    }

    /// Those of these on which `other` is silent.
    pub(crate) fn lacking_in(&self, other: &Self) -> Self {
        self.filter(other, |is_known, _| !is_known)
    }

    /// Those of these that `other` contradicts. Two spellings of one assembly or government agree.
    pub(crate) fn contradicted_by(&self, other: &Self) -> Self {
        let mut differing = self.filter(other, |is_known, is_same| is_known && !is_same);
        differing.assembly.take_if(|ours| other.assembly.as_ref().is_some_and(|theirs| is_same_assembly(ours, theirs)));
        differing.name.take_if(|ours| other.name.as_ref().is_some_and(|theirs| compact(ours) == compact(theirs)));
        differing.government.take_if(|ours| other.government.as_ref().and_then(|it| it.same_as(ours)) == Some(true));
        differing
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// All that is known, in a line: `2025-03-04 みどり野町議会 第1回定例会`.
    pub fn words(&self) -> String {
        let is_in_name = |assembly: &&str| self.name.as_ref().is_some_and(|name| name.contains(assembly));
        let (date, year) = (self.date.map(|date| date.to_string()), self.year.map(|year| year.to_string()));
        let government = self.government.as_ref().map(Government::to_string);
        let words = [
            date.as_deref(),
            self.assembly.as_deref().filter(|assembly| !is_in_name(assembly)),
            self.name.as_deref(),
            government.as_deref(),
            year.as_deref(),
        ];
        words.into_iter().flatten().join(" ")
    }
}

/// The two houses of the Diet are of one government, and are two assemblies.
fn is_same_assembly(ours: &str, theirs: &str) -> bool {
    let government = government_of(ours);
    compact(ours) == compact(theirs)
        || (!government.is_national() && government.same_as(&government_of(theirs)) == Some(true))
}

//! The engine behind `money`, the report and the tasks.

use shingi_core::{Budget, Meeting, Notice};
use shingi_dialogue::Passage;
use shingi_learn::linear::argmax;

use crate::link::{Candidate, Shelf};
use crate::role::{self, CLASSES};
use crate::survey::{Site, survey, survey_listed};
use crate::{Link, Mention, Models, Role};

/// Analyses meetings against one budget, which may be empty.
pub struct Analyzer<'a> {
    pub(crate) models: &'a Models,
    shelf: Shelf<'a>,
}

/// What is made of a string that a task file lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// Its role.
    pub role: Role,
    /// The row that fits best, however weakly, as a position in `Budget::items`.
    pub best_row: Option<usize>,
    /// The link that users would be shown.
    pub link: Option<Link>,
}

/// All that the models make of one amount.
pub(crate) struct Reading {
    /// Best first.
    pub rows: Vec<Candidate>,
    /// The probability of each of [`CLASSES`].
    pub roles: Vec<f32>,
}

impl<'a> Analyzer<'a> {
    /// Prepares `budget` for linking. Its rows are indexed when a meeting first needs them.
    pub fn new(budget: &'a Budget, models: &'a Models) -> Self {
        Self { models, shelf: Shelf::new(budget, &models.links.commonness) }
    }

    /// Every amount of `meeting`, in order.
    pub fn analyze(&self, meeting: &Meeting) -> Vec<Mention> {
        let sites = survey(meeting);
        let mention = |(site, Reading { rows, roles }): (&Site, Reading)| Mention {
            speech: site.speech,
            amount: site.amount,
            sentence: site.sentence,
            role: CLASSES[argmax(&roles)],
            role_confidence: roles[argmax(&roles)],
            link: self.models.links.decide(site, &rows, &roles),
        };
        sites.iter().zip(self.read(meeting, &sites)).map(mention).collect()
    }

    /// Judges strings that a task file lists, each as the amount that it overlaps.
    pub fn judge(&self, meeting: &Meeting, listed: &[Passage]) -> Vec<Verdict> {
        let (sites, positions) = survey_listed(meeting, listed);
        let readings = self.read(meeting, &sites);
        let verdict = |(&place, position): (&Passage, Option<usize>)| match position {
            Some(position) => {
                let Reading { rows, roles } = &readings[position];
                let link = self.models.links.decide(&sites[position], rows, roles);
                Verdict { role: CLASSES[argmax(roles)], best_row: rows.first().map(|row| row.item), link }
            }
            None => {
                let best_row = self.rank(meeting, place).first().map(|&(item, _)| item);
                Verdict { role: Role::NotMoney, best_row, link: None }
            }
        };
        listed.iter().zip(positions).map(verdict).collect()
    }

    /// The rows that a whole passage may be about, best first, with their log-odds against each other.
    pub fn rank(&self, meeting: &Meeting, passage: Passage) -> Vec<(usize, f32)> {
        self.passage_rows(meeting, passage).iter().map(|row| (row.item, row.score)).collect()
    }

    /// A warning for each budget file that applies to none of the meetings analysed so far.
    pub fn unused_budgets(&self) -> Vec<Notice> {
        self.shelf.unused()
    }

    pub(crate) fn passage_rows(&self, meeting: &Meeting, passage: Passage) -> Vec<Candidate> {
        let text = &meeting.speeches[passage.speech].text;
        self.shelf.book(meeting).map_or_else(Vec::new, |book| self.models.links.rank_passage(&book, text, passage.span))
    }

    pub(crate) fn rows(&self, meeting: &Meeting, sites: &[Site]) -> Vec<Vec<Candidate>> {
        let book = self.shelf.book(meeting);
        book.map_or_else(|| vec![Vec::new(); sites.len()], |book| self.models.links.rank(&book, sites))
    }

    pub(crate) fn read(&self, meeting: &Meeting, sites: &[Site]) -> Vec<Reading> {
        let rows = self.rows(meeting, sites);
        let features = sites.iter().zip(&rows).map(|(site, rows)| role::features(site, rows.first(), &[]));
        let roles = self.models.roles.probabilities(sites, features);
        rows.into_iter().zip(roles).map(|(rows, roles)| Reading { rows, roles }).collect()
    }
}

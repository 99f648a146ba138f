//! The main disputes of a sitting.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;
use shingi_core::text::fold;
use shingi_discourse::speaker_key;
use shingi_learn::retrieval::{Term, terms};
use shingi_money::{Mention, Role};
use shingi_summary::AnswerKind;

use crate::{Discussion, Record};

/// The most disputes in a brief, and the most figures in one.
pub const MOST_DISPUTES: usize = 5;
const MOST_FIGURES: usize = 3;
/// Two topics are one subject when they share this much of the terms of both.
const SAME_SUBJECT: f32 = 0.5;
/// What each member who raised a subject adds to its weight, beside the weights of its exchanges.
const PER_MEMBER: f32 = 4.0;
/// An exchange is set beside only the subjects that were opened last, which bounds the work.
const MOST_OPEN_SUBJECTS: usize = 400;

/// A subject of a sitting, with all the exchanges on it.
#[derive(Clone, Debug)]
pub struct Dispute<'a> {
    /// The sitting.
    pub record: &'a Record,
    /// Its exchanges, the weightiest first. The first names it.
    pub discussions: Vec<&'a Discussion>,
    /// How much it stands out.
    weight: f32,
}

/// A [`Dispute`] as a flat record.
#[derive(Clone, Debug, Serialize)]
pub struct DisputeRow<'a> {
    /// The subject.
    pub topic: &'a str,
    /// Who raised it.
    pub askers: Vec<&'a str>,
    /// How many exchanges were on it.
    pub exchanges: usize,
    /// The main sums of money, as spoken.
    pub figures: Vec<String>,
    /// The kinds of its answers, the commonest first.
    pub answer_kinds: Vec<AnswerKind>,
}

fn is_same_subject(ours: &[Term], theirs: &[Term]) -> bool {
    let shared = ours.iter().filter(|term| theirs.contains(term)).count();
    shared > 1 && 2.0 * shared as f32 >= SAME_SUBJECT * (ours.len() + theirs.len()) as f32
}

impl<'a> Dispute<'a> {
    /// The few that stand out among `records`: raised by several members, pressed, or met with a refusal or a promise.
    pub fn main(records: &'a [Record]) -> Vec<Self> {
        records.iter().flat_map(Self::all).sorted_by(|a, b| b.weight.total_cmp(&a.weight)).take(MOST_DISPUTES).collect()
    }

    fn all(record: &'a Record) -> Vec<Self> {
        let mut subjects: Vec<(Vec<Term>, Vec<&Discussion>)> = Vec::new();
        for discussion in record.findings.discussions.iter().filter(|it| it.is_surely_answered()) {
            let own = terms(&discussion.exchange.topic);
            let mut open = subjects.iter_mut().rev().take(MOST_OPEN_SUBJECTS);
            match open.find(|(terms, _)| is_same_subject(&own, terms)) {
                Some((_, discussions)) => discussions.push(discussion),
                None if own.is_empty() => {}
                None => subjects.push((own, vec![discussion])),
            }
        }
        let dispute = |(_, mut discussions): (_, Vec<&'a Discussion>)| {
            discussions.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
            // The tenth exchange on a subject tells less than the second.
            let pressed: f32 = discussions.iter().zip(1_u16..).map(|(it, place)| it.weight() / f32::from(place)).sum();
            let dispute = Self { record, discussions, weight: pressed };
            Self { weight: pressed + PER_MEMBER * dispute.askers().len() as f32, ..dispute }
        };
        subjects.into_iter().map(dispute).collect()
    }

    /// The first speech of each member who raised it.
    pub fn askers(&self) -> Vec<usize> {
        let speeches = self.discussions.iter().map(|it| it.question.passage.speech).sorted();
        speeches.unique_by(|&speech| speaker_key(&self.record.meeting.speeches[speech])).collect()
    }

    /// The sums of money that were named most often, and of those the largest.
    pub fn figures(&self) -> Vec<&'a Mention> {
        let passages = self.discussions.iter().flat_map(|it| it.digests()).map(|it| it.passage).unique();
        let mentions = passages.flat_map(|passage| self.record.findings.mentions_in(passage));
        let sums = mentions.filter(|it| it.role != Role::NotMoney && it.amount.yen.is_some_and(|yen| yen.0 != 0));
        let groups = sums.into_group_map_by(|it| it.amount.yen).into_iter();
        groups.sorted_by_key(|(yen, all)| Reverse((all.len(), *yen))).take(MOST_FIGURES).map(|it| it.1[0]).collect()
    }

    /// The kinds of its answers with their counts, the commonest first.
    pub fn kinds(&self) -> Vec<(AnswerKind, usize)> {
        let kinds = self.discussions.iter().flat_map(|it| &it.answers).filter_map(|it| it.kind);
        kinds.counts().into_iter().sorted_by_key(|&(kind, count)| (Reverse(count), kind)).collect()
    }

    /// The flat form.
    pub fn row(&self) -> DisputeRow<'a> {
        let meeting = &self.record.meeting;
        DisputeRow {
            topic: &self.discussions[0].exchange.topic,
            askers: self.askers().into_iter().filter_map(|speech| speaker_key(&meeting.speeches[speech])).collect(),
            exchanges: self.discussions.len(),
            figures: self.figures().into_iter().map(|it| fold(crate::place_of(it).text(meeting))).collect(),
            answer_kinds: self.kinds().into_iter().map(|(kind, _)| kind).collect(),
        }
    }
}

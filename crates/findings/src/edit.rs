//! A user's corrections to what the machine found.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::Budget;
use shingi_dialogue::{Answer, Exchange, Passage, is_same_passage, shared_bytes};
use shingi_discourse::Transcript;
use shingi_japanese::UserDictionary;
use shingi_money::{Agreement, Link, Mention, Role};
use shingi_summary::Summarizer;

use crate::newsletter::Placement;
use crate::{Digest, Discussion, Findings, Lengths, Record};

/// One correction by a user. `Place` and `Row` say how passages and budget rows are named, which
/// differs between memory and storage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit<Place = Passage, Row = usize> {
    /// The amount, question or answer that is corrected.
    pub at: Place,
    /// What it should be.
    pub change: Change<Place, Row>,
}

/// What a user says a finding should be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change<Place = Passage, Row = usize> {
    /// The role of an amount.
    Role(Role),
    /// The budget row of an amount, or none.
    Link(Option<Row>),
    /// All the answers to a question.
    Pairing(Vec<Place>),
    /// The summary of a question or answer.
    Summary {
        /// The question under which it stands, since one passage may answer several. `None` is all of those.
        question: Option<Place>,
        /// The user's words.
        text: String,
    },
    /// The subheading of an exchange.
    Topic(String),
    /// The newsletter's headline for the member who asked.
    Headline(String),
    /// Whether the newsletter prints an exchange.
    Placement(Placement),
}

impl<Place, Row> Change<Place, Row> {
    /// `role`, `link`, `pairing`, `summary`, `topic`, `headline` or `placement`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Role(_) => "role",
            Self::Link(_) => "link",
            Self::Pairing(_) => "pairing",
            Self::Summary { .. } => "summary",
            Self::Topic(_) => "topic",
            Self::Headline(_) => "headline",
            Self::Placement(_) => "placement",
        }
    }
}

impl<Place, Row> Edit<Place, Row> {
    /// Every place that it names.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let others = match &mut self.change {
            Change::Pairing(answers) => &mut answers[..],
            Change::Summary { question, .. } => question.as_mut_slice(),
            _ => &mut [],
        };
        [&mut self.at].into_iter().chain(others)
    }

    /// The same edit under other names, unless one of them has none.
    pub fn rename<P, R>(
        &self,
        place: impl Fn(&Place) -> Option<P>,
        row: impl FnOnce(&Row) -> Option<R>,
    ) -> Option<Edit<P, R>> {
        let change = match &self.change {
            Change::Role(role) => Change::Role(*role),
            Change::Topic(text) => Change::Topic(text.clone()),
            Change::Headline(text) => Change::Headline(text.clone()),
            Change::Placement(placement) => Change::Placement(*placement),
            Change::Link(None) => Change::Link(None),
            Change::Link(Some(linked)) => Change::Link(Some(row(linked)?)),
            Change::Pairing(answers) => Change::Pairing(answers.iter().map(&place).collect::<Option<_>>()?),
            Change::Summary { question: None, text } => Change::Summary { question: None, text: text.clone() },
            Change::Summary { question: Some(question), text } => {
                Change::Summary { question: Some(place(question)?), text: text.clone() }
            }
        };
        Some(Edit { at: place(&self.at)?, change })
    }
}

impl Findings {
    /// The position of the exchange whose question shares most with `passage`.
    pub fn discussion_at(&self, passage: Passage) -> Option<usize> {
        nearest(self.discussions.iter().map(|discussion| discussion.question.passage), passage)
    }

    /// The [`Change::name`] of each edit made to the amount, question or answer at `passage`.
    pub fn edited(&self, passage: Passage) -> impl Iterator<Item = &'static str> {
        self.edits.iter().filter(move |edit| edit.at == passage).map(|edit| edit.change.name()).unique()
    }

    /// Whether a user wrote the summary in `digest`, which is one of `discussion`'s.
    pub fn is_rewritten(&self, discussion: &Discussion, digest: &Digest) -> bool {
        let asked = Some(discussion.question.passage);
        let is_ours = |edit: &Edit| matches!(edit.change, Change::Summary { question, .. } if question == asked);
        self.edits.iter().any(|edit| edit.at == digest.passage && is_ours(edit))
    }

    /// What was edited of a question with its `answer`th answer: the `pairing`, the `topic`, and the summaries
    /// of the `question` and the `answer`.
    pub fn edited_turns(&self, discussion: &Discussion, answer: usize) -> Vec<&'static str> {
        let parts = [
            (self.edited(discussion.question.passage).any(|name| name == "pairing"), "pairing"),
            (self.edited(discussion.question.passage).any(|name| name == "topic"), "topic"),
            (self.is_rewritten(discussion, &discussion.question), "question"),
            (discussion.answers.get(answer).is_some_and(|answer| self.is_rewritten(discussion, answer)), "answer"),
        ];
        parts.into_iter().filter_map(|(is_edited, part)| is_edited.then_some(part)).collect()
    }
}

/// Where the words of an amount stand.
pub fn place_of(mention: &Mention) -> Passage {
    Passage { speech: mention.speech, span: mention.amount.span }
}

/// The position of the one of `passages` that shares most with `target`.
fn nearest(passages: impl Iterator<Item = Passage>, target: Passage) -> Option<usize> {
    let shares = passages.map(|passage| shared_bytes(passage, target)).enumerate();
    Some(shares.filter(|&(_, bytes)| bytes > 0).max_by_key(|&(_, bytes)| bytes)?.0)
}

impl Record {
    /// Makes `edit` and lists it in the findings, at the finding it changed. Gives the place of that finding, if
    /// there is one. Make pairings before summaries, since `summarizer` summarises a new pairing afresh.
    pub fn edit<'a>(
        &mut self,
        edit: Edit,
        budget: &Budget,
        dictionary: &UserDictionary,
        summarizer: impl FnOnce() -> &'a Summarizer,
    ) -> Option<Passage> {
        let at = match &edit.change {
            Change::Role(role) => {
                self.edit_mention(edit.at, |mention| (mention.role, mention.role_confidence) = (*role, 1.0))?
            }
            Change::Link(row) => self.edit_mention(edit.at, |mention| {
                mention.link = row.map(|item| Link {
                    item,
                    confidence: 1.0,
                    agreement: Agreement::of(mention.amount, &budget.items[item]),
                });
            })?,
            Change::Pairing(answers) => self.pair(edit.at, answers, dictionary, summarizer()),
            Change::Summary { question, text } => return self.rewrite(edit.at, *question, text, dictionary),
            Change::Topic(topic) => self.edit_exchange(edit.at, Some(topic))?,
            Change::Headline(_) | Change::Placement(_) => self.edit_exchange(edit.at, None)?,
        };
        self.findings.edits.push(Edit { at, ..edit });
        Some(at)
    }

    fn edit_mention(&mut self, at: Passage, change: impl FnOnce(&mut Mention)) -> Option<Passage> {
        let index = nearest(self.findings.mentions.iter().map(place_of), at)?;
        change(&mut self.findings.mentions[index]);
        Some(place_of(&self.findings.mentions[index]))
    }

    /// Finds the exchange whose question is at `at`. It and the promises made in it get any new `topic`.
    fn edit_exchange(&mut self, at: Passage, topic: Option<&String>) -> Option<Passage> {
        let Findings { discussions, promises, .. } = &mut self.findings;
        let exchange = &mut discussions.iter_mut().find(|it| is_same_passage(it.question.passage, at))?.exchange;
        if let Some(topic) = topic {
            let is_inside = |it: Passage| exchange.passages().any(|own| own.overlaps(it.speech, it.span));
            promises.iter_mut().filter(|it| is_inside(it.passage)).for_each(|it| it.topic.clone_from(topic));
            exchange.topic.clone_from(topic);
        }
        Some(exchange.question)
    }

    fn pair(
        &mut self,
        question: Passage,
        answers: &[Passage],
        dictionary: &UserDictionary,
        summarizer: &Summarizer,
    ) -> Passage {
        let discussions = &mut self.findings.discussions;
        let found = discussions.iter().position(|discussion| is_same_passage(discussion.question.passage, question));
        let unfound = || Exchange {
            topic: String::new(),
            heading: String::new(),
            question,
            asks: Vec::new(),
            answers: Vec::new(),
            round: 1,
        };
        let old = found.map(|index| discussions.remove(index));
        let exchange = old.as_ref().map_or_else(unfound, |old| old.exchange.clone());
        let exchange = Exchange {
            answers: answers.iter().map(|&passage| Answer { passage, confidence: 1.0 }).collect(),
            ..exchange
        };
        let mut new =
            Discussion::new(Transcript::new(&self.meeting, dictionary), exchange, summarizer, Lengths::default());
        if let Some(old) = old {
            (new.question, new.exchange.topic) = (old.question, old.exchange.topic);
            self.findings.unpaired.extend(old.answers.iter().map(|answer| answer.passage));
        }
        self.findings.unpaired.retain(|passage| !answers.contains(passage));
        self.findings.unpaired.sort_unstable();
        self.findings.unpaired.dedup();
        let question = new.question.passage;
        discussions.insert(discussions.partition_point(|other| other.question.passage < question), new);
        question
    }

    fn rewrite(
        &mut self,
        at: Passage,
        question: Option<Passage>,
        text: &str,
        dictionary: &UserDictionary,
    ) -> Option<Passage> {
        let Findings { discussions, edits, .. } = &mut self.findings;
        let mut rewritten = None;
        for discussion in discussions {
            let asked = discussion.question.passage;
            let mut digests = [&mut discussion.question].into_iter().chain(&mut discussion.answers);
            let digest = digests.find(|digest| is_same_passage(digest.passage, at));
            if let Some(digest) = digest.filter(|_| question.is_none_or(|question| is_same_passage(asked, question))) {
                let passage = digest.passage;
                digest.rewrite(text, &Transcript::new(&self.meeting, dictionary));
                let change = Change::Summary { question: Some(asked), text: text.to_owned() };
                edits.push(Edit { at: passage, change });
                rewritten = Some(passage);
            }
        }
        rewritten
    }
}

//! A user's corrections to what the machine found.

use serde::{Deserialize, Serialize};
use shingi_core::Budget;
use shingi_dialogue::{Answer, Exchange, Passage};
use shingi_money::{Agreement, Link, Mention, Role};
use shingi_summary::{Part, Summarizer, Summary};
use shingi_verify::check_summary;

use crate::{Discussion, Findings, Lengths, Record};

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
    Summary(String),
}

impl<Place, Row> Change<Place, Row> {
    /// `role`, `link`, `pairing` or `summary`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Role(_) => "role",
            Self::Link(_) => "link",
            Self::Pairing(_) => "pairing",
            Self::Summary(_) => "summary",
        }
    }
}

impl<Place, Row> Edit<Place, Row> {
    /// The same edit under other names, unless one of them has none.
    pub fn rename<P, R>(
        &self,
        place: impl Fn(&Place) -> Option<P>,
        row: impl FnOnce(&Row) -> Option<R>,
    ) -> Option<Edit<P, R>> {
        let change = match &self.change {
            Change::Role(role) => Change::Role(*role),
            Change::Link(None) => Change::Link(None),
            Change::Link(Some(linked)) => Change::Link(Some(row(linked)?)),
            Change::Pairing(answers) => Change::Pairing(answers.iter().map(&place).collect::<Option<_>>()?),
            Change::Summary(text) => Change::Summary(text.clone()),
        };
        Some(Edit { at: place(&self.at)?, change })
    }
}

impl Findings {
    /// The position of the exchange whose question shares most with `passage`.
    pub fn discussion_at(&self, passage: Passage) -> Option<usize> {
        Some(nearest(self.discussions.iter().map(|discussion| discussion.question.passage), passage)?.0)
    }

    /// The [`Change::name`] of each edit made to the amount, question or answer at `passage`.
    pub fn edited(&self, passage: Passage) -> impl Iterator<Item = &'static str> {
        self.edits.iter().filter(move |edit| edit.at == passage).map(|edit| edit.change.name())
    }

    /// What was edited of a question with its `answer`th answer: the `pairing`, and the summaries
    /// of the `question` and the `answer`.
    pub fn edited_turns(&self, discussion: &Discussion, answer: usize) -> Vec<&'static str> {
        let question = Some(&discussion.question);
        let parts = [
            (question, "pairing", "pairing"),
            (question, "summary", "question"),
            (discussion.answers.get(answer), "summary", "answer"),
        ];
        let edited = parts.into_iter().filter_map(|(digest, change, part)| {
            self.edited(digest?.passage).any(|name| name == change).then_some(part)
        });
        edited.collect()
    }
}

/// Where the words of an amount stand.
pub fn place_of(mention: &Mention) -> Passage {
    Passage { speech: mention.speech, span: mention.amount.span }
}

/// How many bytes two passages share.
fn shared(ours: Passage, theirs: Passage) -> usize {
    usize::from(ours.speech == theirs.speech)
        * ours.span.end.min(theirs.span.end).saturating_sub(ours.span.start.max(theirs.span.start))
}

/// The one of `passages` that shares most with `target`. A newer model may cut passages elsewhere.
fn nearest(passages: impl Iterator<Item = Passage>, target: Passage) -> Option<(usize, Passage)> {
    passages
        .enumerate()
        .filter(|&(_, passage)| shared(passage, target) > 0)
        .max_by_key(|&(_, passage)| shared(passage, target))
}

impl Record {
    /// Makes `edit` and lists it in the findings, at the finding it changed. Says whether there was
    /// such a finding. Make pairings before summaries, since a new pairing is summarised afresh.
    pub fn edit(&mut self, edit: Edit, budget: &Budget) -> bool {
        let at = match &edit.change {
            Change::Role(role) => {
                self.edit_mention(edit.at, |mention| (mention.role, mention.role_confidence) = (*role, 1.0))
            }
            Change::Link(row) => self.edit_mention(edit.at, |mention| {
                mention.link = row.map(|item| Link {
                    item,
                    confidence: 1.0,
                    agreement: Agreement::of(mention.amount, &budget.items[item]),
                });
            }),
            Change::Pairing(answers) => Some(self.pair(edit.at, answers)),
            Change::Summary(text) => self.rewrite(edit.at, text),
        };
        self.findings.edits.extend(at.map(|at| Edit { at, ..edit }));
        at.is_some()
    }

    fn edit_mention(&mut self, at: Passage, change: impl FnOnce(&mut Mention)) -> Option<Passage> {
        let (index, place) = nearest(self.findings.mentions.iter().map(place_of), at)?;
        change(&mut self.findings.mentions[index]);
        Some(place)
    }

    fn pair(&mut self, question: Passage, answers: &[Passage]) -> Passage {
        let found = self.findings.discussion_at(question);
        let discussions = &mut self.findings.discussions;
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
        let mut new = Discussion::new(&self.meeting, exchange, Summarizer::builtin(), Lengths::default());
        if let Some(old) = old {
            new.question = old.question;
            // An answer that is let go stays on offer for other questions.
            self.findings.unpaired.extend(old.answers.iter().map(|answer| answer.passage));
        }
        self.findings.unpaired.retain(|passage| !answers.contains(passage));
        self.findings.unpaired.sort_unstable();
        self.findings.unpaired.dedup();
        let question = new.question.passage;
        discussions.insert(discussions.partition_point(|other| other.question.passage < question), new);
        question
    }

    fn rewrite(&mut self, at: Passage, text: &str) -> Option<Passage> {
        let discussions = &mut self.findings.discussions;
        let (_, passage) = nearest(discussions.iter().flat_map(Discussion::digests).map(|digest| digest.passage), at)?;
        let digests = discussions
            .iter_mut()
            .flat_map(|discussion| [&mut discussion.question].into_iter().chain(&mut discussion.answers));
        for digest in digests.filter(|digest| digest.passage == passage) {
            digest.summary = Summary { parts: vec![Part { text: text.to_owned(), source: 0, span: passage.span }] };
            digest.check = check_summary(text, passage.text(&self.meeting), self.meeting.date);
        }
        Some(passage)
    }
}

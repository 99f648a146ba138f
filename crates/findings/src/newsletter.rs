//! The question pages of a 議会だより: for each member a headline and the main exchanges.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::fits;
use shingi_core::{NoticeSubject, QuestionNotice, Speech};
use shingi_dialogue::SURE;
use shingi_discourse::{ABOUT, speaker_key};
use shingi_learn::linear::argmax;
use shingi_learn::retrieval::{Index, Weighting, terms};

use crate::{Change, Discussion, Lengths, Record};

/// In characters: a headline, and what a subheading usually takes.
const LONGEST_HEADLINE: usize = 26;
const USUAL_SUBHEADING: usize = 12;
/// An exchange belongs to the subject of a notice from this cosine.
const LEAST_LIKENESS: f32 = 0.06;
/// What is left of the weight of an exchange for each one on its subject that is printed already.
const SAME_SUBJECT: f32 = 0.4;

/// How much room each member has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// The most characters in the headline, the subheadings and the summaries together.
    pub length: usize,
    /// The most exchanges.
    pub exchanges: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self { length: 600, exchanges: 3 }
    }
}

impl Room {
    /// `lengths`, cut so that two exchanges fit.
    pub fn fit(self, lengths: Lengths) -> Lengths {
        let each = (self.length.saturating_sub(LONGEST_HEADLINE) / self.exchanges.clamp(1, 2))
            .saturating_sub(USUAL_SUBHEADING);
        let whole = (lengths.question + lengths.answer).max(1);
        let share = |length: usize| length.min(length * each / whole);
        Lengths { question: share(lengths.question), answer: share(lengths.answer) }
    }
}

/// What becomes of an exchange on its member's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    /// It is printed under its own subheading.
    Printed,
    /// It is added to the one printed before it.
    Merged,
    /// It is left out.
    Dropped,
}

impl Placement {
    /// In order.
    pub const ALL: [Self; 3] = [Self::Printed, Self::Merged, Self::Dropped];

    /// As in forms and listings.
    pub fn name(self) -> &'static str {
        ["printed", "merged", "dropped"][self as usize]
    }
}

/// One member's page.
#[derive(Clone, Debug)]
pub struct MemberPage<'a> {
    /// The sitting.
    pub record: &'a Record,
    /// The member's name, or else title.
    pub member: &'a str,
    /// The member's party.
    pub party: Option<&'a str>,
    /// What stands above the page.
    pub headline: String,
    /// All the member's exchanges, in the order of the notice or else as asked.
    pub entries: Vec<Entry<'a>>,
}

/// An exchange that a page may print.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// The exchange.
    pub discussion: &'a Discussion,
    /// The user's title for it, the notice's, or its own.
    pub subheading: String,
    /// Whether it is printed.
    pub placement: Placement,
    /// Whether the user said so.
    pub is_chosen: bool,
    /// Its subject's position in the notice.
    subject: Option<usize>,
}

/// One 問 with its 答, as printed.
#[derive(Clone, Debug, Serialize)]
pub struct Article<'a> {
    /// What stands above it.
    pub subheading: &'a str,
    /// The 問.
    pub question: String,
    /// Each 答, after the title or name of who gave it.
    pub answers: Vec<(&'a str, String)>,
}

impl Entry<'_> {
    /// The positions of the answers that are printed: those that are surely to this question.
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        self.discussion.exchange.answers.iter().positions(|answer| answer.confidence >= SURE)
    }

    fn length(&self) -> usize {
        let summaries = self.answers().map(|at| &self.discussion.answers[at]).chain([&self.discussion.question]);
        let summaries = summaries.flat_map(|digest| &digest.summary.parts).map(|part| part.text.chars().count());
        summaries.sum::<usize>() + if self.placement == Placement::Merged { 0 } else { self.subheading.chars().count() }
    }
}

impl<'a> MemberPage<'a> {
    /// A page for each member who asked in `record`, in the order of `notices` and then of speaking.
    pub fn all(record: &'a Record, notices: &[QuestionNotice], room: Room) -> Vec<Self> {
        let asker = |it: &Discussion| speaker_key(&record.meeting.speeches[it.question.passage.speech]);
        let mut asked = record.findings.discussions.iter().into_group_map_by(|it| asker(it));
        let members = record.findings.discussions.iter().filter_map(asker).unique();
        let notice = |member: &str| notices.iter().position(|notice| notice.member == member);
        let page = |member: &'a str| {
            let subjects = notice(member).map_or(&[][..], |at| &notices[at].subjects);
            Some(Self::new(record, member, &asked.remove(&Some(member))?, subjects, room))
        };
        members.sorted_by_key(|member| notice(member).unwrap_or(usize::MAX)).filter_map(page).collect()
    }

    fn new(
        record: &'a Record,
        member: &'a str,
        asked: &[&'a Discussion],
        subjects: &[NoticeSubject],
        room: Room,
    ) -> Self {
        let changes = |it: &'a Discussion| {
            record.findings.edits.iter().rev().filter(|edit| edit.at == it.question.passage).map(|edit| &edit.change)
        };
        let index = Index::new(
            subjects.iter().map(|it| terms(&[&*it.title, &it.title, &it.details].join("。"))),
            Weighting::Cosine,
        );
        let entry = |&discussion: &&'a Discussion| {
            let Discussion { exchange, question, .. } = discussion;
            let scores = index.scores(&terms(
                &[&*exchange.heading, &exchange.topic, question.passage.text(&record.meeting)].join("。"),
            ));
            let subject =
                Some(argmax(&scores)).filter(|&best| scores.get(best).is_some_and(|&it| it >= LEAST_LIKENESS));
            let placement =
                changes(discussion).find_map(|it| if let Change::Placement(it) = it { Some(*it) } else { None });
            let (subheading, is_chosen) = (exchange.topic.clone(), placement.is_some());
            Entry { discussion, subheading, placement: placement.unwrap_or(Placement::Dropped), is_chosen, subject }
        };
        let entries = asked.iter().map(entry).sorted_by_key(|it| it.subject.unwrap_or(usize::MAX)).collect();
        let party = asked.iter().find_map(|it| record.meeting.speeches[it.question.passage.speech].party.as_deref());
        let mut page = Self { record, member, party, headline: String::new(), entries };
        if !page.entries.iter().any(|entry| entry.is_chosen) {
            page.choose(subjects, room);
        }
        let title = |entry: &Entry| entry.subject.map(|at| without_about(&subjects[at].title));
        for on_subject in page.entries.chunk_by_mut(|a, b| a.subject == b.subject) {
            let mut printed = on_subject.iter_mut().filter(|it| it.placement == Placement::Printed);
            let first = printed.next().filter(|it| !changes(it.discussion).any(|it| matches!(it, Change::Topic(_))));
            first.into_iter().for_each(|first| first.subheading = title(first).unwrap_or(&first.subheading).to_owned());
        }
        let headlines = asked.iter().flat_map(|it| changes(it));
        let written =
            headlines.filter_map(|it| if let Change::Headline(text) = it { Some(text.clone()) } else { None }).next();
        page.headline = written.or_else(|| page.lead().map(headline)).unwrap_or_default();
        page
    }

    /// Prints the weightiest exchanges that fit, on different subjects where there are several.
    fn choose(&mut self, subjects: &[NoticeSubject], room: Room) {
        let mut left = room.length.saturating_sub(LONGEST_HEADLINE);
        let length = |entry: &Entry| {
            let title = entry.subject.map_or(0, |at| without_about(&subjects[at].title).chars().count());
            entry.length() + title.saturating_sub(entry.subheading.chars().count())
        };
        for _ in 0..room.exchanges {
            let weight = |entry: &Entry| {
                let (ours, printed) = (&entry.discussion.exchange, self.printed());
                let is_alike = |other: &&Entry| match (entry.subject, &other.discussion.exchange) {
                    (Some(_), _) => entry.subject == other.subject,
                    (None, theirs) => {
                        ours.topic == theirs.topic || !ours.heading.is_empty() && ours.heading == theirs.heading
                    }
                };
                entry.discussion.weight() * SAME_SUBJECT.powi(printed.filter(is_alike).count() as i32)
            };
            let open = self.entries.iter().enumerate().filter(|(_, it)| {
                it.placement == Placement::Dropped && it.discussion.is_surely_answered() && length(it) <= left
            });
            let Some((best, _)) = open.rev().max_by(|a, b| weight(a.1).total_cmp(&weight(b.1))) else { return };
            left -= length(&self.entries[best]);
            self.entries[best].placement = Placement::Printed;
        }
    }

    fn printed(&self) -> impl DoubleEndedIterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| entry.placement != Placement::Dropped)
    }

    fn lead(&self) -> Option<&Entry<'a>> {
        self.printed().rev().max_by(|a, b| a.discussion.weight().total_cmp(&b.discussion.weight()))
    }

    /// What is printed under the headline.
    pub fn articles(&self) -> Vec<Article<'_>> {
        let mut articles: Vec<Article> = Vec::new();
        for entry in self.printed() {
            if entry.placement == Placement::Printed || articles.is_empty() {
                articles.push(Article { subheading: &entry.subheading, question: String::new(), answers: Vec::new() });
            }
            let last = articles.len() - 1;
            let Article { question, answers, .. } = &mut articles[last];
            *question += &entry.discussion.question.summary.to_string();
            for answer in entry.answers().map(|at| &entry.discussion.answers[at]) {
                let Speech { title, speaker, .. } = &self.record.meeting.speeches[answer.passage.speech];
                let (who, text) =
                    (title.as_deref().or(speaker.as_deref()).unwrap_or_default(), answer.summary.to_string());
                match answers.last_mut() {
                    Some((last, said)) if *last == who => *said += &text,
                    _ => answers.push((who, text)),
                }
            }
        }
        articles
    }

    /// The characters of the headline, the subheadings and the summaries.
    pub fn length(&self) -> usize {
        self.headline.chars().count() + self.printed().map(Entry::length).sum::<usize>()
    }
}

fn without_about(title: &str) -> &str {
    ABOUT.strip_suffix(title).filter(|rest| !rest.is_empty()).unwrap_or(title)
}

/// The question of `entry` where that is short and names its subject, and else the subject.
fn headline(entry: &Entry) -> String {
    let Discussion { exchange, question, .. } = entry.discussion;
    let subject = terms(&exchange.topic);
    let sentences = question.summary.parts.iter().map(|part| part.text.trim_end_matches('。'));
    let is_apt = |text: &&str| {
        let named = terms(text).iter().filter(|term| subject.contains(term)).count();
        fits(text, LONGEST_HEADLINE) && 2 * named > subject.len() && !text.contains(['「', '、'])
    };
    let subjects = [&entry.subheading, &exchange.topic].map(String::as_str);
    let text = sentences.rev().find(is_apt).or(subjects.into_iter().find(|it| fits(it, LONGEST_HEADLINE)));
    text.unwrap_or_default().to_owned()
}

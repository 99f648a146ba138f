//! Whether a question surely went unanswered. Saying so is an accusation, and such questions are too rare for a model
//! to learn, so these are the few cases that leave no doubt.

use shingi_core::{SpeakerRole, Speech};
use shingi_discourse::{Force, closes_questions, is_interjection, speaker_key};

use super::features::Proposal;
use super::grouping::Reply;
use crate::affinity::content_terms;
use crate::reply::Break;

/// An answer may come this many speeches after its question.
const SPEECHES_HEARD: usize = 60;
/// A speech takes a subject up when it has one in this many of its terms.
const TAKEN_UP: usize = 5;

impl Proposal<'_> {
    pub fn meets_silence(self) -> bool {
        !self.has_reply()
            && self.question().point.force >= Force::Direct
            && (self.is_cut_off() || self.is_passed_over())
    }

    fn later(&self) -> &[Speech] {
        &self.meeting.speeches[self.question().point.passage.speech + 1..]
    }

    fn is_asker(self, speech: &Speech) -> bool {
        speaker_key(speech) == speaker_key(&self.meeting.speeches[self.question().point.passage.speech])
    }

    /// It is the member's last word, and the record ends or the chair closes the questioning.
    fn is_cut_off(self) -> bool {
        let closes = |next: &Speech| next.role == SpeakerRole::Chair && closes_questions(&next.text);
        let said_after = &self.speech()[self.asking().end..];
        self.alignment.replies.is_empty() && is_interjection(said_after) && self.later().first().is_none_or(closes)
    }

    fn names_other_heading(self, reply: &Reply) -> bool {
        let (subject, own) = (reply.subject.text(self.meeting), &self.question().point);
        let mut others = self.alignment.questions.iter().map(|it| &it.point).filter(|it| !it.is_with(own));
        others.any(|other| !other.heading.is_empty() && subject.contains(&other.heading))
    }

    /// Each reply names another of the member's headings, and nobody speaks of this one's subject afterwards.
    fn is_passed_over(self) -> bool {
        let (point, replies) = (&self.question().point, &self.alignment.replies);
        let is_alone = self.alignment.questions.iter().filter(|other| other.point.is_with(point)).count() == 1;
        let subjects = [&point.heading, self.asking().slice(self.speech())].map(content_terms);
        let takes_up = |speech: &Speech| {
            let said = content_terms(&speech.text);
            let shared = subjects.each_ref().map(|terms| terms.iter().filter(|term| said.contains(term)).count());
            shared[0] * TAKEN_UP >= subjects[0].len() || shared[1] * 2 >= subjects[1].len()
        };
        let mut others =
            self.later().iter().take(SPEECHES_HEARD).filter(|it| it.role != SpeakerRole::Chair && !self.is_asker(it));
        is_alone
            && !point.is_vague
            && !replies.is_empty()
            && replies.iter().all(|reply| reply.start == Break::Plain && self.names_other_heading(reply))
            && !others.any(takes_up)
    }
}

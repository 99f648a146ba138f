//! What a sentence does, part by part.

use shingi_core::text::{fits, is_alphanumeric};
use shingi_core::{Span, SpeakerRole, phrases};
use shingi_japanese::Sentence;

use crate::asking::{Force, asks_freely, force, is_interrogative, is_plan};
use crate::courtesy::{
    defers, greets, hopes_for_answers, introduces_self, is_vague, looks_ahead, only_moves_on, says_answers_follow,
    says_questions_follow,
};
use crate::lists::subjects::{ABOUT, JOINTS, POLITE};
use crate::marker::{Marker, refers_back};
use crate::subject::{Mention, announced, label, mention, taken_up};
use crate::wording::Wording;

/// In characters. A member's sentence that is longer says more than a heading does.
const LONGEST_HEADING: usize = 80;

/// What a part of a sentence does. A span is in the sentence's document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Says something in the speaker's own name: an answer, a fact or a view.
    States,
    /// Asks or demands.
    Asks(Force),
    /// Repeats these words of the other side, and does not assert them: `…べきとの御質問ですが、`.
    RepeatsQuestion(Span),
    /// Names this subject, and asserts nothing of it: `次に、…についてお尋ねがありました`.
    AnnouncesTopic(Span),
    /// Greets, thanks, acknowledges or closes.
    Greets,
    /// Says that questions or answers follow, on no subject: `以下、3点伺います`.
    LeadsIn,
    /// Leaves the answer to a colleague.
    Defers,
    /// Is no speech: a stage note or a rule.
    Note,
}

impl Act {
    /// The subject that it announces, or the words that it repeats.
    pub fn subject(self) -> Option<Span> {
        match self {
            Self::RepeatsQuestion(subject) | Self::AnnouncesTopic(subject) => Some(subject),
            _ => None,
        }
    }

    /// How plainly it asks.
    pub fn force(self) -> Option<Force> {
        if let Self::Asks(force) = self { Some(force) } else { None }
    }

    /// Whether it is only talk about the talk, with no subject.
    pub fn is_formality(self) -> bool {
        matches!(self, Self::Greets | Self::LeadsIn | Self::Defers | Self::Note)
    }
}

/// The parts of `sentence` in order, each with what it does. Together they cover it.
///
/// `次に、防災について伺います` announces a topic and then asks. Prefer [`acts_by`] where the speaker is known.
pub fn acts(sentence: Sentence) -> Vec<(Span, Act)> {
    acts_by(sentence, SpeakerRole::Unknown)
}

/// As [`acts`], by a speaker in `role`: an official's `御意見を伺います` is a plan, and no question.
pub fn acts_by(sentence: Sentence, role: SpeakerRole) -> Vec<(Span, Act)> {
    Wording::new(sentence).acts(role)
}

impl Wording<'_> {
    /// As [`acts_by`].
    pub fn acts(&self, role: SpeakerRole) -> Vec<(Span, Act)> {
        let whole = self.sentence.span();
        let reader = Reader { wording: self, words: self.words(), role };
        if let Some(act) = reader.formality() {
            return vec![(whole, act)];
        }
        let mut parts: Vec<(Span, Act)> = Vec::new();
        for (start, act) in reader.starts() {
            let start = self.place(Span::new(start, start)).start;
            match parts.last_mut() {
                None => parts.push((whole, act)),
                Some((_, last)) if *last == act => {}
                Some((last, _)) => {
                    last.end = start;
                    parts.push((Span::new(start, whole.end), act));
                }
            }
        }
        parts
    }

    /// Whether it says 質問します of nothing in particular, and so of questions that are still to come.
    pub fn looks_ahead(&self) -> bool {
        looks_ahead(self.words()) && is_vague(self.words())
    }
}

/// Reads one sentence. Its spans are bytes of `words`.
struct Reader<'a> {
    wording: &'a Wording<'a>,
    words: &'a str,
    role: SpeakerRole,
}

impl Reader<'_> {
    /// The act of a sentence that is all talk about the talk.
    fn formality(&self) -> Option<Act> {
        let words = self.words;
        if self.wording.is_note() || !self.wording.sentence.text().contains(is_alphanumeric) {
            Some(Act::Note)
        } else if self.role != SpeakerRole::Member && defers(words) {
            Some(Act::Defers)
        } else if self.only_greets(words) || introduces_self(self.wording) {
            Some(Act::Greets)
        } else {
            let leads_in = only_moves_on(words)
                || self.role != SpeakerRole::Member && says_answers_follow(words)
                || self.role != SpeakerRole::Official && hopes_for_answers(words) && self.goes_on();
            leads_in.then_some(Act::LeadsIn)
        }
    }

    /// Where each act starts.
    fn starts(&self) -> Vec<(usize, Act)> {
        let mut found: Vec<(usize, Act)> = Vec::new();
        for clause in clauses(self.words) {
            let text = clause.slice(self.words);
            let is_last = clause.end == self.words.len();
            let place = |subject: &str| self.wording.place(Span::new(clause.start, clause.start + subject.len()));
            // A member's …という質問です asks.
            let is_own = self.role != SpeakerRole::Official && is_last && text.ends_with("いう質問です");
            match mention(text).filter(|_| !is_own) {
                Some(Mention::Quotation(quoted)) => {
                    let mut start = clause.start;
                    while let Some((earlier, _)) = found.pop_if(|&mut (_, act)| self.is_quoted(act, start)) {
                        start = earlier;
                    }
                    let quoted = self.wording.place(Span::new(start, clause.start + quoted.len()));
                    found.push((start, Act::RepeatsQuestion(quoted)));
                }
                Some(Mention::Subject(subject)) => found.push((clause.start, Act::AnnouncesTopic(place(subject)))),
                None if clause.start > 0 && self.only_greets(text) => found.push((clause.start, Act::Greets)),
                None => {
                    let force = self.force(text);
                    let is_vague = force == Some(Force::Formal) && is_vague(text);
                    let is_heading = is_vague || force.is_none() || force == Some(Force::Wish) && self.moves_on();
                    let may_head = is_heading && self.role != SpeakerRole::Official && fits(text, LONGEST_HEADING);
                    let label = || label(self.wording, text, is_last).filter(|_| clause.start == 0 && force.is_none());
                    if is_vague && says_questions_follow(text) && clause.start == 0 && (!is_last || self.goes_on()) {
                        found.push((clause.start, Act::LeadsIn));
                    } else if let Some((subject, rest)) = taken_up(text).filter(|_| may_head && !refers_back(text)) {
                        found.push((clause.start, Act::AnnouncesTopic(place(subject))));
                        found.extend(force.map(|force| (clause.end - rest.len(), Act::Asks(force))));
                    } else if let Some(subject) = announced(text).or_else(|| (clause.start == 0).then(label)?) {
                        found.push((clause.start, Act::AnnouncesTopic(place(subject))));
                    } else {
                        found.push((
                            clause.start,
                            force.or_else(|| self.free_force(clause)).map_or(Act::States, Act::Asks),
                        ));
                    }
                }
            }
        }
        found
    }

    fn only_greets(&self, clause: &str) -> bool {
        greets(clause) && self.force(clause).is_none()
    }

    fn force(&self, clause: &str) -> Option<Force> {
        match self.role {
            SpeakerRole::Member => force(clause),
            SpeakerRole::Official => is_interrogative(clause).then(|| force(clause))?,
            _ => force(clause).filter(|_| !is_plan(clause)),
        }
    }

    fn free_force(&self, clause: Span) -> Option<Force> {
        let asks = || asks_freely(clause.slice(self.words), self.wording.sentence, self.wording.place(clause));
        (self.role != SpeakerRole::Official && asks()).then_some(Force::Direct)
    }

    /// Whether the clause before `end`, which does `act`, is inside the question that the next clause repeats.
    fn is_quoted(&self, act: Act, end: usize) -> bool {
        let sentence = self.wording.sentence;
        let end = self.wording.place(Span::new(0, end)).end;
        let is_inside = || {
            let last = sentence.predicates().iter().rfind(|it| sentence.bunsetsu()[it.bunsetsu].span.start < end);
            last.is_some_and(|predicate| predicate.quoted_by.is_some())
        };
        act.force().is_some() || act == Act::States && is_inside()
    }

    fn moves_on(&self) -> bool {
        self.wording.marker >= Marker::Then
    }

    /// Whether more than a courtesy follows the sentence.
    fn goes_on(&self) -> bool {
        let sentence = self.wording.sentence;
        sentence.document().sentence(sentence.index() + 1).is_some_and(|next| !greets(Wording::new(next).words()))
    }
}

/// The clauses of `words` that may each do something else, without what joins them. One ends at `ですが、` and its
/// like, or at `御質問については、`, outside quotation marks.
fn clauses(words: &str) -> Vec<Span> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, mark) in words.match_indices(['、', '，', '「', '」']) {
        let (clause, next) = (&words[start..at], at + mark.len());
        let is_mention = || {
            (ABOUT.ends(clause.strip_suffix('は').unwrap_or(clause)) || phrases!("質問で 尋ねで").ends(clause))
                && mention(clause).is_some()
                && !phrases!("お答え 御答弁 ご答弁").starts(&words[next..])
        };
        match mark {
            "「" => depth += 1,
            "」" => depth = depth.saturating_sub(1),
            _ if depth > 0 || next == words.len() => {}
            _ => {
                let polite = JOINTS.strip_suffix(clause).filter(|it| POLITE.ends(it));
                if let Some(clause) = polite.or_else(|| is_mention().then_some(clause)) {
                    found.push(Span::new(start, start + clause.len()));
                    start = next;
                }
            }
        }
    }
    found.push(Span::new(start, words.len()));
    found
}

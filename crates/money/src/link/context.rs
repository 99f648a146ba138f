//! What was being talked about where an amount was said.

use rustc_hash::FxHashMap;
use shingi_core::text::{Phrases, STOP, Script, head, tail};
use shingi_core::{Amount, Meeting, Span, SpeakerRole, phrases};
use shingi_dialogue::{Passage, exchange_at, opens_topic};
use shingi_learn::retrieval::{Term, terms};

use super::wording::{naming, respell, wording};
use crate::survey::Site;

/// How far from the amount a term may stand. Up to `Wide`, each reach takes in the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Since the last amount, and up to the next comma.
    Phrase,
    Sentence,
    /// Since the speaker last turned to a new subject.
    Section,
    /// The last few paragraphs.
    Wide,
    /// The subjects that the speaker announced, as in 除雪について.
    Subject,
    /// The question being answered, and where the same figure was first said.
    Elsewhere,
}

pub(super) const REACHES: usize = 6;
/// A subject announced more bytes ago is forgotten.
const SUBJECT_REACH: usize = 4500;
/// How many bytes of earlier sentences carry the topic.
const TOPIC_REACH: usize = 2100;
const SUBJECT_MARKS: &Phrases = phrases!("について につきまして に関して");
/// An answer that has run for fewer bytes may not have named its subject yet.
const SHORT_ANSWER: usize = 450;

/// The terms around an amount, each with how strongly it is present at each reach.
#[derive(Default)]
pub(super) struct Context {
    pub terms: FxHashMap<Term, [f32; REACHES]>,
    /// The kanji of the sentence, by which a shortened name is recognised.
    pub kanji: Vec<char>,
    /// The sentence and the section respelt, for words in hiragana, which make no terms.
    pub sentence: String,
    pub section: String,
    /// The last terms before the amount, and those of the latest subject: what the speaker calls the thing.
    pub focus: [Vec<Term>; 2],
    pub amounts: Vec<Amount>,
}

impl Context {
    pub fn of_site<'a>(site: &Site<'a>, memory: &mut Memory<'a>) -> Self {
        let mut context = Self { amounts: vec![site.amount], ..Self::default() };
        context.terms.reserve(400);
        let (text, span) = (site.text(), site.amount.span);
        let start = site.previous_in_sentence().map_or(site.sentence.start, |previous| previous.span.end);
        let end = site.next_in_sentence().map_or(site.sentence.end, |next| next.span.start);
        let after = head(&text[span.end..end], 40).split(['、', '，']).next().unwrap_or_default();
        let phrase = tail(&text[start..span.start], 80);
        context.add_fading(Reach::Phrase, &wording(phrase), 1.0, 40.0);
        let named = naming(phrase);
        context.focus[0] = named[named.len().saturating_sub(12)..].to_vec();
        context.add(Reach::Phrase, &wording(after), 0.8);
        let (before, after) = (respell(site.before(200)), respell(site.after(80)));
        context.add_fading(Reach::Sentence, &terms(&before), 1.0, 50.0);
        context.add(Reach::Sentence, &terms(&after), 0.5);
        context.note_sentence([tail(&before, 60), head(&after, 20)].concat());
        context.add_earlier(&text[..site.sentence.start], !changes_subject(site.sentence.slice(text)), memory);
        context.add_subjects(&text[..span.start], memory);
        let next = site.next_sentence(80);
        if !opens_topic(next) {
            context.add(Reach::Section, &wording(next), 0.4);
        }
        if let Some(echo) = site.echo {
            let earlier = &site.meeting.speeches[echo.speech].text[..echo.span.start];
            context.add_fading(Reach::Elsewhere, &wording(tail(earlier, 120)), 1.0, 50.0);
        }
        if let Some(question) = memory.answered_at(site) {
            context.add_fading(Reach::Elsewhere, &wording(tail(question.text(site.meeting), 300)), 1.0, 150.0);
        }
        context
    }

    /// The context of a whole passage of `text`, which holds `amounts`.
    pub fn of_passage(text: &str, span: Span, amounts: Vec<Amount>) -> Self {
        let mut context = Self { amounts, ..Self::default() };
        let mut memory = Memory::default();
        let passage = respell(span.slice(text));
        context.add(Reach::Section, &terms(&passage), 1.0);
        context.note_sentence(passage);
        context.add_earlier(&text[..span.start], false, &mut memory);
        context.add_subjects(span.slice(text), &mut memory);
        context
    }

    /// Answers nest their subjects and name the outer one only once, so the last few all count.
    fn add_subjects<'a>(&mut self, earlier: &'a str, memory: &mut Memory<'a>) {
        let earlier = last_bytes(earlier, SUBJECT_REACH);
        let mut presence = 1.0;
        for mark in SUBJECT_MARKS.occurrences(earlier).rev().take(6) {
            let subject = subject_ending(&earlier[..mark.span.start]);
            let (terms, named) = memory.subjects.entry(subject).or_insert_with(|| (wording(subject), naming(subject)));
            self.add(Reach::Subject, terms, presence);
            if self.focus[1].is_empty() {
                self.focus[1].clone_from(named);
            }
            presence *= if named.is_empty() { 1.0 } else { 0.8 };
        }
    }

    /// Carries the topic over from the sentences in `earlier`, whose last is `in_section` or not.
    fn add_earlier<'a>(&mut self, earlier: &'a str, mut in_section: bool, memory: &mut Memory<'a>) {
        let mut strength = 0.9;
        for sentence in last_bytes(earlier, TOPIC_REACH).rsplit_terminator(STOP) {
            let Earlier { respelt, terms, changes_subject: changes } =
                memory.sentences.entry(sentence).or_insert_with(|| Earlier::new(sentence));
            if in_section {
                self.section += respelt;
            }
            let opens = in_section && *changes.get_or_insert_with(|| changes_subject(sentence));
            // The sentence that announces a subject holds for all that follows it.
            let presence = if opens { 0.9 } else { strength };
            self.add(if in_section { Reach::Section } else { Reach::Wide }, terms, presence);
            in_section &= !opens;
            strength *= (-(terms.len() as f32) / 150.0).exp();
        }
    }

    fn add(&mut self, reach: Reach, terms: &[Term], presence: f32) {
        self.add_fading(reach, terms, presence, f32::INFINITY);
    }

    /// Adds `terms`, whose presence falls by a factor of e for each `scale` terms from their end.
    fn add_fading(&mut self, reach: Reach, terms: &[Term], mut presence: f32, scale: f32) {
        let last = reach.max(Reach::Wide);
        let step = (-1.0 / scale).exp();
        for &term in terms.iter().rev() {
            let held = &mut self.terms.entry(term).or_default()[reach as usize..=last as usize];
            held.iter_mut().for_each(|held| *held = held.max(presence));
            presence *= step;
        }
    }

    fn note_sentence(&mut self, text: String) {
        self.kanji = text.chars().filter(|&c| Script::of(c) == Script::Kanji).collect();
        self.kanji.sort_unstable();
        self.sentence = text;
    }
}

/// The subject that `text` ends in.
fn subject_ending(text: &str) -> &str {
    tail(text, 30).rsplit(['、', '，', '。']).next().unwrap_or_default()
}

/// Whether `sentence` turns to another matter, and not just to another side of it: 次に、予算の内訳について.
fn changes_subject(sentence: &str) -> bool {
    let names_another = |mark: Span| !naming(tail(&sentence[..mark.start], 60)).is_empty();
    opens_topic(sentence) && SUBJECT_MARKS.find(sentence).is_none_or(names_another)
}

fn last_bytes(text: &str, count: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(count))..]
}

/// A sentence that came before an amount.
struct Earlier {
    respelt: String,
    terms: Vec<Term>,
    /// Once it has been asked.
    changes_subject: Option<bool>,
}

impl Earlier {
    fn new(sentence: &str) -> Self {
        let respelt = respell(sentence);
        Self { terms: terms(&respelt), respelt, changes_subject: None }
    }
}

/// What has been worked out for earlier amounts of a meeting. Amounts come in clusters, and share it.
#[derive(Default)]
pub(super) struct Memory<'a> {
    sentences: FxHashMap<&'a str, Earlier>,
    /// The terms of each subject, and those of them that name something.
    subjects: FxHashMap<&'a str, (Vec<Term>, Vec<Term>)>,
    /// The last speech asked about, with the question that its opening answers.
    last: Option<(usize, Option<Passage>)>,
}

impl Memory<'_> {
    /// The question that an answer replies to. Pairing is dear, so it is done only for an answer
    /// too short to have named its subject, and only within that one round of speeches.
    fn answered_at(&mut self, site: &Site) -> Option<Passage> {
        let lead = site.text().get(..site.amount.span.start).filter(|lead| lead.len() < SHORT_ANSWER)?;
        if site.said().role != SpeakerRole::Official || SUBJECT_MARKS.is_in(lead) {
            return None;
        }
        if self.last.is_none_or(|(speech, _)| speech != site.speech) {
            self.last = Some((site.speech, pair(site)));
        }
        self.last?.1
    }
}

fn pair(site: &Site) -> Option<Passage> {
    let speeches = &site.meeting.speeches;
    let asker = (0..site.speech).rev().take(8).find(|&speech| speeches[speech].role == SpeakerRole::Member)?;
    let whole = Passage { speech: asker, span: Span::new(0, speeches[asker].text.len()) };
    if whole.span.len() < 4 * SHORT_ANSWER {
        return Some(whole);
    }
    let round = Meeting { speeches: speeches[asker..=site.speech].to_vec(), ..Meeting::default() };
    let place = Passage { speech: site.speech - asker, span: site.amount.span };
    let question = exchange_at(&shingi_dialogue::analyze(&round).exchanges, place)?.question;
    Some(Passage { speech: asker + question.speech, ..question })
}

//! What was being talked about where an amount was said.

use rustc_hash::FxHashMap;
use shingi_core::amount::amounts;
use shingi_core::text::{Script, fits, head, tail};
use shingi_core::{Amount, Meeting, Passage, Span, SpeakerRole};
use shingi_dialogue::exchange_at;
use shingi_discourse::{ABOUT, opens_topic};
use shingi_japanese::Document;
use shingi_learn::retrieval::{Term, terms};

use super::wording::Respeller;
use crate::spoken::SpokenAmount;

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
    /// The noun that the amount measures.
    Measured,
}

pub(super) const REACHES: usize = 7;
/// In characters, as all lengths here. A subject announced longer ago is forgotten.
const SUBJECT_REACH: usize = 1500;
/// How much of the earlier sentences carries the topic.
const TOPIC_REACH: usize = 700;
/// An answer that is no longer may not have named its subject yet.
const SHORT_ANSWER: usize = 150;
/// A member's speech that is no longer asks one question.
const SHORT_QUESTION: usize = 600;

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
    pub fn of_amount<'a>(spoken: &SpokenAmount<'a>, cache: &mut Cache<'a>) -> Self {
        let (words, mut context) = (cache.words, Self { amounts: vec![spoken.amount], ..Self::default() });
        context.terms.reserve(400);
        let (text, span) = (spoken.text(), spoken.amount.span);
        let start = spoken.previous.map_or(spoken.bounds().start, |previous| previous.span.end);
        let end = spoken.next.map_or(spoken.bounds().end, |next| next.span.start);
        let after = head(&text[span.end..end], 40).split(['、', '，']).next().unwrap_or_default();
        let phrase = tail(&text[start..span.start], 80);
        context.add_fading(Reach::Phrase, &words.terms(phrase), 1.0, 40.0);
        let named = words.naming(phrase);
        context.focus[0] = named[named.len().saturating_sub(12)..].to_vec();
        context.add(Reach::Phrase, &words.terms(after), 0.8);
        let (before, after) = (words.respell(spoken.before(200)), words.respell(spoken.after(80)));
        context.add_fading(Reach::Sentence, &terms(&before), 1.0, 50.0);
        context.add(Reach::Sentence, &terms(&after), 0.5);
        context.note_sentence([tail(&before, 60), head(&after, 20)].concat());
        context.add(Reach::Measured, &words.terms(spoken.measured()), 1.0);
        let in_section = !changes_subject(spoken.sentence.text(), words);
        context.add_earlier(spoken.sentence.document(), spoken.bounds().start, in_section, cache);
        context.add_subjects(&text[..span.start], cache);
        let next = head(spoken.neighbour(1), 80);
        if !opens_topic(next) {
            context.add(Reach::Section, &words.terms(next), 0.4);
        }
        if let Some(first) = spoken.first_said {
            let earlier = &spoken.meeting.speeches[first.speech].text[..first.span.start];
            context.add_fading(Reach::Elsewhere, &words.terms(tail(earlier, 120)), 1.0, 50.0);
        }
        if let Some(question) = cache.answered_at(spoken) {
            context.add_fading(Reach::Elsewhere, &words.terms(tail(question.text(spoken.meeting), 300)), 1.0, 150.0);
        }
        context
    }

    /// The context of a whole passage of a `speech`.
    pub fn of_passage(speech: &Document, span: Span, words: Respeller) -> Self {
        let (text, mut cache) = (speech.text(), Cache::new(words));
        let mut context = Self { amounts: amounts(span.slice(text)), ..Self::default() };
        let passage = words.respell(span.slice(text));
        context.add(Reach::Section, &terms(&passage), 1.0);
        context.note_sentence(passage);
        context.add_earlier(speech, span.start, false, &mut cache);
        context.add_subjects(span.slice(text), &mut cache);
        context
    }

    /// Answers nest their subjects and name the outer one only once, so the last few all count.
    fn add_subjects<'a>(&mut self, earlier: &'a str, cache: &mut Cache<'a>) {
        let (words, earlier) = (cache.words, tail(earlier, SUBJECT_REACH));
        let mut presence = 1.0;
        for mark in ABOUT.occurrences(earlier).rev().take(6) {
            let subject = subject_ending(&earlier[..mark.span.start]);
            let (terms, named) =
                cache.subjects.entry(subject).or_insert_with(|| (words.terms(subject), words.naming(subject)));
            self.add(Reach::Subject, terms, presence);
            if self.focus[1].is_empty() {
                self.focus[1].clone_from(named);
            }
            presence *= if named.is_empty() { 1.0 } else { 0.8 };
        }
    }

    /// Carries the topic over from the sentences of `speech` before `end`, whose last is `in_section` or not.
    fn add_earlier<'a>(&mut self, speech: &'a Document, end: usize, mut in_section: bool, cache: &mut Cache<'a>) {
        let words = cache.words;
        let (mut strength, start) = (0.9, end - tail(&speech.text()[..end], TOPIC_REACH).len());
        for whole in speech.sentences_in(Span::new(start, end)).rev().map(|sentence| sentence.span()) {
            let sentence = &speech.text()[whole.start.max(start)..whole.end.min(end)];
            let Earlier { respelt, terms, changes_subject: changes } =
                cache.sentences.entry(sentence).or_insert_with(|| Earlier::new(words.respell(sentence)));
            if in_section {
                self.section += respelt;
            }
            let opens = in_section && *changes.get_or_insert_with(|| changes_subject(sentence, words));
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
fn changes_subject(sentence: &str, words: Respeller) -> bool {
    let names_another = |mark: Span| !words.naming(tail(&sentence[..mark.start], 60)).is_empty();
    opens_topic(sentence) && ABOUT.find(sentence).is_none_or(names_another)
}

/// A sentence that came before an amount.
struct Earlier {
    respelt: String,
    terms: Vec<Term>,
    /// Once it has been asked.
    changes_subject: Option<bool>,
}

impl Earlier {
    fn new(respelt: String) -> Self {
        Self { terms: terms(&respelt), respelt, changes_subject: None }
    }
}

/// What has been worked out for earlier amounts of a meeting. Amounts come in clusters, and share it.
#[derive(Default)]
pub(super) struct Cache<'a> {
    words: Respeller<'a>,
    sentences: FxHashMap<&'a str, Earlier>,
    /// The terms of each subject, and those of them that name something.
    subjects: FxHashMap<&'a str, (Vec<Term>, Vec<Term>)>,
    /// The last speech asked about, with the question that its opening answers.
    last: Option<(usize, Option<Passage>)>,
}

impl<'a> Cache<'a> {
    pub fn new(words: Respeller<'a>) -> Self {
        Self { words, ..Self::default() }
    }

    /// The question that an answer replies to. Pairing is dear, so it is done only for an answer
    /// too short to have named its subject, and only within that one round of speeches.
    fn answered_at(&mut self, spoken: &SpokenAmount) -> Option<Passage> {
        let lead = spoken.text().get(..spoken.amount.span.start).filter(|lead| fits(lead, SHORT_ANSWER))?;
        if spoken.said().role != SpeakerRole::Official || ABOUT.is_in(lead) {
            return None;
        }
        if self.last.is_none_or(|(speech, _)| speech != spoken.speech) {
            self.last = Some((spoken.speech, pair(spoken)));
        }
        self.last?.1
    }
}

fn pair(spoken: &SpokenAmount) -> Option<Passage> {
    let speeches = &spoken.meeting.speeches;
    let asker = (0..spoken.speech).rev().take(8).find(|&speech| speeches[speech].role == SpeakerRole::Member)?;
    let whole = Passage { speech: asker, span: Span::new(0, speeches[asker].text.len()) };
    if fits(&speeches[asker].text, SHORT_QUESTION) {
        return Some(whole);
    }
    let round = Meeting { speeches: speeches[asker..=spoken.speech].to_vec(), ..Meeting::default() };
    let place = Passage { speech: spoken.speech - asker, span: spoken.amount.span };
    let question = exchange_at(&shingi_dialogue::analyze(&round).exchanges, place)?.question;
    Some(Passage { speech: asker + question.speech, ..question })
}

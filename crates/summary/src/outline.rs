//! The sentences of a request, grouped into points without tokenising them.

use std::borrow::Cow;

use itertools::Itertools;
use shingi_core::Span;
use shingi_core::text::sentences;
use shingi_learn::retrieval::{Term, terms};

use crate::census::{Spreads, TermSet};
use crate::{Request, Side, formula};

/// In bytes. A question shorter than this, such as 「見解を伺います」, belongs to the point before it.
const LONGEST_TAG: usize = 45;
/// In bytes.
const LONGEST_SUBJECT: usize = 90;
/// Beyond this, a text mostly repeats its terms.
const MOST_TERMS_EXPECTED: usize = 1 << 14;

/// A sentence that says something.
pub struct Sentence<'a> {
    pub source: usize,
    pub span: Span,
    /// Without its stop, and without any opening that only names the subject.
    pub text: Cow<'a, str>,
    /// Which point of the request it belongs to, from 0.
    pub point: usize,
    pub side: Side,
    pub asks: bool,
    /// Its distinct terms.
    pub terms: Vec<Term>,
}

/// A subject that the speaker announced.
pub struct Subject {
    pub source: usize,
    pub span: Span,
    pub side: Side,
    pub text: String,
    pub point: usize,
}

/// The shape of a request's texts.
pub struct Outline<'a> {
    pub sentences: Vec<Sentence<'a>>,
    pub subjects: Vec<Subject>,
    pub spreads: Spreads,
}

impl<'a> Outline<'a> {
    pub fn new(request: &Request<'a>) -> Self {
        let (mut sentences, mut subjects) = read(request);
        // Beside a headline or a question, a topic only labels the texts; alone, it picks from them.
        if request.headline.is_empty() && request.question.is_empty() {
            narrow(&mut sentences, &mut subjects, request.topic);
        }
        let terms = sentences.iter().map(|sentence| sentence.terms.len()).sum::<usize>().min(MOST_TERMS_EXPECTED);
        let spreads = Spreads::new(request, sentences.iter_mut().map(|sentence| &mut sentence.terms), terms);
        Self { sentences, subjects, spreads }
    }

    pub fn points(&self) -> usize {
        self.sentences.last().map_or(0, |last| last.point + 1)
    }

    /// The terms of the subject announced for `point`, if one was.
    pub fn subject_terms(&self, point: usize) -> TermSet {
        let after = self.subjects.partition_point(|subject| subject.point <= point);
        let subject = self.subjects[..after].last().filter(|subject| subject.point == point);
        subject.map(|subject| TermSet::new(&subject.text)).unwrap_or_default()
    }
}

/// The sentences that say something, and the subjects announced among them.
fn read<'a>(request: &Request<'a>) -> (Vec<Sentence<'a>>, Vec<Subject>) {
    let (mut sentences, mut subjects): (Vec<Sentence>, Vec<Subject>) = Default::default();
    for (source, &text) in request.sources.iter().enumerate() {
        let said = whole_sentences(text).map(|span| (span, unwrapped(span.slice(text)))).collect_vec();
        let side = request.side.unwrap_or_else(|| detect_side(said.iter().map(|(_, text)| &**text)));
        let last = said.iter().rposition(|(_, text)| !formula::is_pleasantry(text)).unwrap_or(0);
        let mut turned = true;
        for (index, (span, text)) in said.into_iter().enumerate() {
            let previous = sentences.last();
            let announced = announcement(&text, side, index < last && previous.is_none_or(|it| it.asks));
            let asks = side == Side::Question && formula::asks(&text);
            turned |= announced.is_some()
                || (side == Side::Answer && formula::turns(&text))
                || (previous.is_some_and(|it| it.asks) && !(asks && text.len() < LONGEST_TAG));
            let point = previous.map_or(0, |it| it.point + usize::from(turned));
            let subject = announced.map(|(subject, _)| Subject { source, span, side, text: subject.to_owned(), point });
            subjects.extend(subject);
            let start = announced.map_or(0, |(_, rest)| text.len() - rest.len());
            if start < text.len()
                && (!formula::is_pleasantry(&text) || (asks && formula::announced_question(&text).is_some()))
            {
                let text = match text {
                    Cow::Borrowed(text) => Cow::Borrowed(&text[start..]),
                    Cow::Owned(text) => Cow::Owned(text[start..].to_owned()),
                };
                sentences.push(Sentence { source, span, terms: terms(&text), text, point, side, asks });
                turned = false;
            }
        }
    }
    (sentences, subjects)
}

/// The subject that `text` announces, and what it says after that. 「Xについて伺います」 only announces
/// where it `may_open` a point; elsewhere it is the question itself.
fn announcement(text: &str, side: Side, may_open: bool) -> Option<(&str, &str)> {
    if side == Side::Answer {
        return formula::announcement(text);
    }
    let asked = may_open.then(|| formula::announced_question(text)).flatten();
    (asked.filter(|subject| subject.len() < LONGEST_SUBJECT).map(|subject| (subject, "")))
        .or_else(|| formula::announcement(text).filter(|(_, rest)| rest.is_empty() || formula::turns(text)))
}

/// Drops the points that are not about `topic`, if any is.
fn narrow(sentences: &mut Vec<Sentence>, subjects: &mut Vec<Subject>, topic: &str) {
    let wanted = terms(topic).into_iter().unique().collect_vec();
    let is_about = |said: &[Term]| {
        !wanted.is_empty() && 3 * wanted.iter().filter(|term| said.contains(term)).count() >= 2 * wanted.len()
    };
    let mut kept = vec![false; sentences.last().map_or(0, |last| last.point) + 2];
    sentences.iter().for_each(|sentence| kept[sentence.point] |= is_about(&sentence.terms));
    subjects.iter().for_each(|subject| kept[subject.point] |= is_about(&terms(&subject.text)));
    if sentences.iter().any(|sentence| kept[sentence.point]) {
        sentences.retain(|sentence| kept[sentence.point]);
        subjects.retain(|subject| kept[subject.point]);
    }
}

/// The mark in a name such as 「はばたけ！留学事業」 ends no sentence.
fn whole_sentences(text: &str) -> impl Iterator<Item = Span> {
    sentences(text).into_iter().coalesce(|first, second| {
        let in_name = first
            .slice(text)
            .strip_suffix(['！', '!'])
            .is_some_and(|name| !name.ends_with(['す', 'た', 'い', 'か', 'ん', 'う', 'よ', 'だ']));
        if in_name && first.end == second.start { Ok(first.cover(second)) } else { Err((first, second)) }
    })
}

/// One sentence on one line, without its stop.
fn unwrapped(sentence: &str) -> Cow<'_, str> {
    let sentence = formula::unpunctuated(sentence);
    let line: Cow<str> =
        if sentence.contains('\n') { sentence.lines().map(str::trim).collect() } else { sentence.into() };
    formula::without_farewell(&line).map_or(line, Cow::Owned)
}

fn detect_side<'a>(sentences: impl Iterator<Item = &'a str>) -> Side {
    let answers = |text: &str| text.contains("まいります") || text.contains("お答え") && !formula::asks(text);
    let balance: i32 = sentences.map(|text| 2 * i32::from(formula::asks(text)) - i32::from(answers(text))).sum();
    if balance > 0 { Side::Question } else { Side::Answer }
}

//! The sentences of a request, grouped into points and described without tokenising them.

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::Span;
use shingi_core::text::{head, sentences, tail};
use shingi_learn::Features;
use shingi_learn::retrieval::{Term, terms};

use crate::formula;
use crate::{Request, Side};

/// Words that tell news from background.
#[rustfmt::skip]
const CUES: &[&str] = &[
    "来年度", "今年度", "年度", "新た", "今後", "引き続き", "これまで", "既に", "現在", "べき", "必要", "重要", "検討", "予定", "開始", "策定",
    "こうした", "これら", "さらに", "そこで", "このため", "具体的", "どのよう", "どう", "見解", "所見", "我が党", "私", "国は", "など", "昨年",
    "とともに", "ほか", "認識", "初めて", "拡充", "お話", "指摘", "提案",
];
static CUE: LazyLock<AhoCorasick> = LazyLock::new(|| AhoCorasick::new(CUES).expect("the patterns are few"));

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

/// Where a term occurs.
#[derive(Clone, Copy)]
pub struct Spread {
    /// In how many sentences.
    pub count: usize,
    pub first: usize,
    pub last: usize,
}

/// The shape of a request's texts.
pub struct Outline<'a> {
    pub sentences: Vec<Sentence<'a>>,
    pub subjects: Vec<Subject>,

    spread: FxHashMap<Term, Spread>,
}

impl<'a> Outline<'a> {
    pub fn new(request: &Request<'a>) -> Self {
        let said: Vec<(usize, Span, Cow<str>)> = (request.sources.iter().enumerate())
            .flat_map(|(source, &text)| {
                whole_sentences(text).map(move |span| (source, span, unwrapped(span.slice(text))))
            })
            .collect();

        let mut outline = Self { sentences: Vec::new(), subjects: Vec::new(), spread: FxHashMap::default() };
        let mut turned = false;
        let sides = said.chunk_by(|a, b| a.0 == b.0).flat_map(|said| {
            let side = request.side.unwrap_or_else(|| detect_side(said.iter().map(|(_, _, text)| &**text)));
            let last = said.iter().rposition(|(_, _, text)| !formula::is_pleasantry(text)).unwrap_or(0);
            (0..said.len()).map(move |index| (side, index < last))
        });
        for ((source, span, text), (side, is_followed)) in said.iter().zip(sides) {
            let announced = match side {
                Side::Question => (formula::announced_question(text).map(|subject| (subject, "")))
                    .filter(|(subject, _)| is_followed && outline.is_between_points() && subject.len() < 90)
                    .or_else(|| {
                        formula::announcement(text).filter(|(_, rest)| rest.is_empty() || formula::turns(text))
                    }),
                Side::Answer => formula::announcement(text),
            };
            let previous = outline.sentences.last();
            turned |= announced.is_some()
                || (side == Side::Answer && formula::turns(text))
                || previous.is_some_and(|it| it.source != *source);
            let asks = side == Side::Question && formula::asks(text);
            turned |= previous.is_some_and(|it| it.asks) && !(asks && text.len() < 45);
            let point = previous.map_or(0, |it| it.point + usize::from(turned));
            let (source, span) = (*source, *span);
            outline.subjects.extend(announced.map(|(subject, _)| Subject {
                source,
                span,
                side,
                text: subject.to_owned(),
                point,
            }));
            let start = announced.map_or(0, |(_, rest)| text.len() - rest.len());
            if start < text.len()
                && (!formula::is_pleasantry(text) || (asks && formula::announced_question(text).is_some()))
            {
                let text = match text {
                    Cow::Borrowed(text) => Cow::Borrowed(&text[start..]),
                    Cow::Owned(text) => Cow::Owned(text[start..].to_owned()),
                };
                let mut terms = terms(&text);
                terms.sort_unstable();
                terms.dedup();

                outline.sentences.push(Sentence { source, span, text, point, side, asks, terms });
                turned = false;
            }
        }
        // Beside a headline or a question, a topic only labels the texts; alone, it picks from them.
        if request.headline.is_empty() && request.question.is_empty() {
            outline.narrow(request.topic);
        }
        for (at, sentence) in outline.sentences.iter().enumerate() {
            for &term in &sentence.terms {
                let spread = outline.spread.entry(term).or_insert(Spread { count: 0, first: at, last: at });
                (spread.count, spread.last) = (spread.count + 1, at);
            }
        }
        outline
    }

    fn is_between_points(&self) -> bool {
        self.sentences.last().is_none_or(|last| last.asks)
    }

    pub fn points(&self) -> usize {
        self.sentences.last().map_or(0, |last| last.point + 1)
    }

    /// The subject announced for `point`; empty when there was none.
    pub fn subject(&self, point: usize) -> &str {
        let after = self.subjects.partition_point(|subject| subject.point <= point);
        self.subjects[..after].last().filter(|subject| subject.point == point).map_or("", |subject| &subject.text)
    }

    /// Drops the points that are not about `topic`, if any is.
    fn narrow(&mut self, topic: &str) {
        let wanted = TermSet::new(topic);
        let is_about = |terms: &[Term]| !wanted.0.is_empty() && 3 * wanted.count(terms) >= 2 * wanted.0.len();
        let mut kept = vec![false; self.points() + 1];
        self.sentences.iter().for_each(|sentence| kept[sentence.point] |= is_about(&sentence.terms));
        self.subjects.iter().for_each(|subject| kept[subject.point] |= is_about(&TermSet::new(&subject.text).0));
        if self.sentences.iter().any(|sentence| kept[sentence.point]) {
            self.sentences.retain(|sentence| kept[sentence.point]);
            self.subjects.retain(|subject| kept[subject.point]);
        }
    }

    /// Where each of `terms` occurs.
    pub fn spreads(&self, terms: &[Term]) -> impl Iterator<Item = Spread> {
        terms.iter().filter_map(|term| self.spread.get(term).copied())
    }

    /// The mean number of sentences in which `terms` occur.
    pub fn spread(&self, terms: &[Term]) -> f32 {
        self.spreads(terms).map(|spread| spread.count).sum::<usize>() as f32 / terms.len().max(1) as f32
    }

    /// What tells whether each sentence is one that the newsletter would draw on.
    pub fn features(&self, steering: &Steering) -> Vec<Features> {
        let mut all = Vec::with_capacity(self.sentences.len());
        for point in self.sentences.chunk_by(|a, b| a.point == b.point) {
            let subject = TermSet::new(self.subject(point[0].point));
            let last = &point[point.len() - 1];
            let on_topic = steering.topic.count(&subject.0) as f32 / steering.topic.0.len().max(1) as f32;
            for (at, sentence) in point.iter().enumerate() {
                let mut features = Features::new();
                let side = side_name(sentence.side).as_bytes();
                let mut add = |group: &str, value: &[u8]| features.add(group, [side, value].concat());
                let (text, to_end) = (&*sentence.text, point.len() - 1 - at);
                let bare_ask = u8::from(last.asks && last.text.len() < 60);
                add("asks", &[u8::from(sentence.asks)]);
                add("from start", &[at.min(3) as u8]);
                add("to end", &[to_end.min(5) as u8, bare_ask]);
                add("place", &[at.min(2) as u8, to_end.min(2) as u8]);
                add("length", &[(text.len() / 60).min(8) as u8]);
                add("opening", head(text, 3).as_bytes());
                add("ending", tail(text, 4).as_bytes());
                add("long ending", tail(text, 8).as_bytes());
                CUE.find_overlapping_iter(text).for_each(|cue| add("cue", CUES[cue.pattern()].as_bytes()));
                features.number("point length", (point.len() as f32).ln() / 2.0);
                features.number("points", (self.points() as f32).ln() / 2.0);
                features.flag("first point", sentence.point == 0);
                features.flag("last point", sentence.point + 1 == self.points());
                features.flag("inner point", sentence.point > 0 && sentence.point + 1 < self.points());
                features.number("point topic", on_topic);
                features.number("centrality", self.spread(&sentence.terms).max(1.0).ln());
                for (name, set) in steering.sets().into_iter().chain([("subject", &subject)]) {
                    let shared = set.count(&sentence.terms) as f32;
                    features.add_weighted(name, "covered", shared / set.0.len().max(1) as f32);
                    features.add_weighted(name, "shared", shared.ln_1p() / 2.0);
                }
                all.push(features);
            }
        }
        all
    }
}

pub fn side_name(side: Side) -> &'static str {
    if side == Side::Question { "q" } else { "a" }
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
        if sentence.contains(['\n', '\r']) { sentence.lines().map(str::trim).collect() } else { sentence.into() };
    formula::without_farewell(&line).map_or(line, Cow::Owned)
}

fn detect_side<'a>(sentences: impl Iterator<Item = &'a str>) -> Side {
    let answers = |text: &str| text.contains("まいります") || text.contains("お答え") && !formula::asks(text);
    let balance: i32 = sentences.map(|text| 2 * i32::from(formula::asks(text)) - i32::from(answers(text))).sum();
    if balance > 0 { Side::Question } else { Side::Answer }
}

/// The distinct terms of a text.
pub struct TermSet(Vec<Term>);

impl TermSet {
    pub fn new(text: &str) -> Self {
        let mut terms = terms(text);
        terms.sort_unstable();
        terms.dedup();
        Self(terms)
    }

    /// How many of `terms` it holds.
    pub fn count(&self, terms: &[Term]) -> usize {
        terms.iter().filter(|term| self.0.binary_search(term).is_ok()).count()
    }
}

/// The terms of all that steers a summary.
pub struct Steering {
    pub topic: TermSet,
    pub headline: TermSet,
    pub question: TermSet,
}

impl Steering {
    pub fn new(request: &Request) -> Self {
        let [topic, headline, question] = [request.topic, request.headline, request.question].map(TermSet::new);
        Self { topic, headline, question }
    }

    pub fn sets(&self) -> [(&'static str, &TermSet); 3] {
        [("topic", &self.topic), ("headline", &self.headline), ("question", &self.question)]
    }
}

//! The sentences of a request, grouped into points without parsing them.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::{fits, fold};
use shingi_core::{Span, SpeakerRole};
use shingi_discourse::{ABOUT, Act, Force, Marker, Wording};
use shingi_japanese::Sentence;
use shingi_learn::retrieval::{Term, terms};

use crate::request::{Request, Turn};

/// In characters. A question no longer than this, such as 「見解を伺います」, belongs to the point before it.
const LONGEST_TAG: usize = 14;
/// In characters. 「Xについて伺います」 with a longer X is a question, and no heading.
const LONGEST_SUBJECT: usize = 29;
/// A sentence with this share of the topic's terms is about it.
const LEAST_TOPIC_SHARE: f32 = 0.66;

/// What a sentence says or asks.
pub struct Statement<'a> {
    pub source: usize,
    pub sentence: Sentence<'a>,
    /// The sentence without its markers, its stop, and any opening that only names the subject.
    pub span: Span,
    /// That on one line, with the markers.
    pub text: Cow<'a, str>,
    /// Which point of the request it belongs to, from 0.
    pub point: usize,
    pub turn: Turn,
    pub asks: bool,
    /// Its distinct terms.
    pub terms: Vec<Term>,
}

/// The shape of a request's texts.
#[derive(Default)]
pub struct Outline<'a> {
    pub statements: Vec<Statement<'a>>,
    /// What the speaker announced, with the span of the subject alone.
    pub subjects: Vec<Statement<'a>>,
    /// In how many statements each term is.
    frequencies: FxHashMap<Term, u32>,
    /// The terms of the topic, the headline and the question.
    pub steering: [Vec<Term>; 3],
}

impl<'a> Outline<'a> {
    pub fn new(request: &Request<'a>) -> Self {
        let steering = [request.topic, request.headline, request.question].map(term_set);
        let mut outline = Self { steering, ..Self::default() };
        (0..request.sources.len()).for_each(|source| outline.read(request, source));
        // Beside a headline or a question, a topic only labels the texts; alone, it picks from them.
        if request.headline.is_empty() && request.question.is_empty() {
            outline.narrow();
        }
        for &term in outline.statements.iter().flat_map(|it| &it.terms) {
            *outline.frequencies.entry(term).or_default() += 1;
        }
        outline
    }

    pub fn points(&self) -> usize {
        self.statements.last().map_or(0, |last| last.point + 1)
    }

    /// The terms of the subject announced for `point`, if one was.
    pub fn subject_terms(&self, point: usize) -> &[Term] {
        let after = self.subjects.partition_point(|subject| subject.point <= point);
        self.subjects[..after].last().filter(|subject| subject.point == point).map_or(&[], |subject| &subject.terms)
    }

    /// In how many statements one of `terms` is, on average.
    pub fn centrality(&self, terms: &[Term]) -> f32 {
        terms.iter().filter_map(|term| self.frequencies.get(term)).sum::<u32>() as f32 / terms.len().max(1) as f32
    }

    /// Adds the statements of one source, and the subjects announced among them.
    fn read(&mut self, request: &Request<'a>, source: usize) {
        let (document, limits) = (request.sources[source].document, request.sources[source].span);
        let all = document.text();
        let wordings = document.sentences_in(limits).map(Wording::new).collect_vec();
        let turn = request.turn.unwrap_or_else(|| detect_turn(&wordings));
        let role = if turn == Turn::Question { SpeakerRole::Member } else { SpeakerRole::Official };
        let acts = wordings.iter().map(|wording| wording.acts(role)).collect_vec();
        let last = acts.iter().rposition(|acts| acts.iter().any(|(_, act)| !act.is_formality())).unwrap_or(0);
        let mut moves_on = true;
        for (index, (wording, acts)) in wordings.iter().zip(&acts).enumerate() {
            let (sentence, previous) = (wording.sentence, self.statements.last());
            let may_open = index < last && previous.is_none_or(|it| it.asks);
            let (announced, said) = split_opening(wording, acts, turn, may_open);
            let words = wording.place(Span::new(0, wording.words().len()));
            let end = words.end.min(limits.end);
            let start = said.first().map_or(end, |(part, _)| part.start).max(limits.start).min(end);
            let text = all[start..end].trim_end_matches(['?', '？', '、']);
            // 「…べきです」 is a step in the argument.
            let force = said.last().and_then(|(_, act)| act.force()).filter(|_| turn == Turn::Question);
            let asks = force.is_some_and(|force| force > Force::Rhetorical || text.ends_with('か'));
            moves_on |= announced.is_some()
                || (turn == Turn::Answer && wording.marker == Marker::Next)
                || (previous.is_some_and(|it| it.asks) && !text.is_empty() && !(asks && fits(text, LONGEST_TAG)));
            let point = previous.map_or(0, |it| it.point + usize::from(moves_on));
            let statement = |span: Span, text: &'a str| {
                let text = if text.contains('\n') { fold(text).into() } else { Cow::from(text) };
                Statement { source, sentence, span, terms: term_set(&text), text, point, turn, asks }
            };
            self.subjects.extend(announced.map(|span| statement(span, span.slice(all))));
            if words.start < start + text.len() && !text.is_empty() {
                // The そのため of そのためにも cannot go alone.
                let is_apart = all[..words.start].ends_with(|c| !matches!(c, 'ぁ'..='ん' | '一'..='龠'));
                let span = Span::new(if is_apart { start.max(words.start) } else { start }, start + text.len());
                self.statements.push(statement(span, text));
                moves_on = false;
            }
        }
    }

    /// Drops the points that are not about the topic, if any is.
    fn narrow(&mut self) {
        let mut kept = vec![false; self.points() + 1];
        for it in self.statements.iter().chain(&self.subjects) {
            kept[it.point] |= share(&self.steering[0], &it.terms) >= LEAST_TOPIC_SHARE;
        }
        if self.statements.iter().any(|it| kept[it.point]) {
            self.statements.retain(|it| kept[it.point]);
            self.subjects.retain(|it| kept[it.point]);
        }
    }
}

/// The distinct terms of `text`, in order.
pub fn term_set(text: &str) -> Vec<Term> {
    terms(text).into_iter().sorted_unstable().dedup().collect()
}

/// The share of `terms` that a [`term_set`] holds.
pub fn share(terms: &[Term], set: &[Term]) -> f32 {
    terms.iter().filter(|term| set.binary_search(term).is_ok()).count() as f32 / terms.len().max(1) as f32
}

type Acts<'p> = &'p [(Span, Act)];

/// The subject that a sentence announces, and its parts that say something. A member's 「Xについて伺います」 only
/// announces where it `may_open` a point; elsewhere it is the question itself.
fn split_opening<'p>(wording: &Wording, acts: Acts<'p>, turn: Turn, may_open: bool) -> (Option<Span>, Acts<'p>) {
    let skipped = |is_idle: fn(Act) -> bool| acts.iter().take_while(|(_, act)| is_idle(*act)).count();
    if turn == Turn::Answer {
        let (opening, said) = acts.split_at(skipped(|act| act.is_formality() || act.subject().is_some()));
        return (opening.iter().find_map(|(_, act)| act.subject()), said);
    }
    let (text, said) = (wording.sentence.document().text(), &acts[skipped(Act::is_formality)..]);
    match *said {
        [(part, Act::AnnouncesTopic(subject)), (_, Act::Asks(_)), ..]
            if ABOUT.strip_prefix(&text[subject.end..part.end]).is_some_and(|rest| fits(rest, 2)) =>
        {
            let opens = (may_open || said.len() > 2) && fits(subject.slice(text), LONGEST_SUBJECT);
            if opens { (Some(subject), &said[2..]) } else { (None, said) }
        }
        [(_, Act::AnnouncesTopic(subject)), ..] if said.len() == 1 || wording.marker == Marker::Next => {
            (Some(subject), &said[1..])
        }
        _ => (None, said),
    }
}

fn detect_turn(wordings: &[Wording]) -> Turn {
    let lean = |wording: &Wording| match wording.acts(SpeakerRole::Unknown).last() {
        Some((_, Act::Asks(_))) => 2,
        _ => -i32::from(wording.words().contains("まいります") || wording.words().contains("お答え")),
    };
    if wordings.iter().map(lean).sum::<i32>() > 0 { Turn::Question } else { Turn::Answer }
}

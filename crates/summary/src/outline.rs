//! The sentences of a request, grouped into points without parsing them.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::{fits, fold};
use shingi_core::{Span, SpeakerRole};
use shingi_discourse::{ABOUT, Act, Force, Intent, Intents, Marker, Wording, free_clauses, may_deny};
use shingi_japanese::Sentence;
use shingi_learn::retrieval::{Term, terms};

use crate::request::{Request, Turn};

/// In characters. A question no longer than this, such as 「見解を伺います」, belongs to the point before it.
const LONGEST_TAG: usize = 14;
/// In characters. 「Xについて伺います」 with a longer X is a question, and no heading.
const LONGEST_SUBJECT: usize = 29;
/// A sentence with this share of the topic's terms is about it.
const LEAST_TOPIC_SHARE: f32 = 0.66;

/// How likely a denial is to refuse when the model sees no refusal in it.
const DENIAL: f32 = 0.35;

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
    /// Its positions among the outline's clauses. A subject has none.
    pub clauses: Range<usize>,
}

/// A part of a statement that could be a sentence of its own.
pub struct Clause<'a> {
    pub statement: usize,
    pub span: Span,
    pub text: &'a str,
    /// Its distinct terms.
    pub terms: Vec<Term>,
    /// A question's clauses have none.
    pub intents: Intents,
    /// Whether it is an answer's, and ends in words of denial.
    pub denies: bool,
}

impl Clause<'_> {
    /// How likely it is to refuse. The model has seen few refusals, so a denial counts for more than it says.
    pub fn refusal(&self) -> f32 {
        let chance = self.intents[Intent::Decline];
        if self.denies { chance + DENIAL * (1.0 - chance) } else { chance }
    }
}

/// The shape of a request's texts.
#[derive(Default)]
pub struct Outline<'a> {
    pub statements: Vec<Statement<'a>>,
    pub clauses: Vec<Clause<'a>>,
    /// What the speaker announced, with the span of the subject alone, and its terms.
    pub subjects: Vec<(Statement<'a>, Vec<Term>)>,
    /// In how many clauses each term is.
    frequencies: FxHashMap<Term, u32>,
    /// The terms of the topic, the headline, the question and the other side.
    pub steering: [Vec<Term>; 4],
}

impl<'a> Outline<'a> {
    pub fn new(request: &Request<'a>) -> Self {
        let steering = [request.topic, request.headline, request.question, request.other].map(term_set);
        let mut outline = Self { steering, ..Self::default() };
        (0..request.sources.len()).for_each(|source| outline.read(request, source));
        // Beside a headline or a question, a topic only labels the texts; alone, it picks from them.
        if [request.headline, request.question, request.other].iter().all(|it| it.is_empty()) {
            outline.narrow();
        }
        (0..outline.statements.len()).for_each(|statement| outline.add_clauses(request, statement));
        for &term in outline.clauses.iter().flat_map(|it| &it.terms) {
            *outline.frequencies.entry(term).or_default() += 1;
        }
        outline
    }

    pub fn points(&self) -> usize {
        self.statements.last().map_or(0, |last| last.point + 1)
    }

    /// The terms of the subject announced for `point`, if one was.
    pub fn subject_terms(&self, point: usize) -> &[Term] {
        let after = self.subjects.partition_point(|(subject, _)| subject.point <= point);
        self.subjects[..after].last().filter(|(subject, _)| subject.point == point).map_or(&[], |(_, terms)| terms)
    }

    /// In how many clauses one of `terms` is, on average.
    pub fn centrality(&self, terms: &[Term]) -> f32 {
        terms.iter().filter_map(|term| self.frequencies.get(term)).sum::<u32>() as f32 / terms.len().max(1) as f32
    }

    /// The position of the clause of `statement` that holds the byte at `offset`, or is nearest to it.
    pub fn clause_at(&self, statement: &Statement, offset: usize) -> usize {
        let Range { start, end } = statement.clauses;
        start + self.clauses[start..end - 1].partition_point(|clause| clause.span.end <= offset)
    }

    fn add_clauses(&mut self, request: &Request, statement: usize) {
        let (first, Statement { sentence, span, turn, .. }) = (self.clauses.len(), &self.statements[statement]);
        let said = span.slice(sentence.document().text());
        self.clauses.extend(free_clauses(said).into_iter().map(|part| {
            let text = part.slice(said);
            let intents = if *turn == Turn::Answer { request.intents.intents(text) } else { Intents::default() };
            let denies = *turn == Turn::Answer && may_deny(text);
            Clause { statement, span: part.shifted(span.start), text, terms: term_set(text), intents, denies }
        }));
        self.statements[statement].clauses = first..self.clauses.len();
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
                Statement { source, sentence, span, text, point, turn, asks, clauses: 0..0 }
            };
            self.subjects.extend(announced.map(|span| (statement(span, span.slice(all)), term_set(span.slice(all)))));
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
        for it in self.statements.iter().chain(self.subjects.iter().map(|(subject, _)| subject)) {
            kept[it.point] |= share(&self.steering[0], &term_set(&it.text)) >= LEAST_TOPIC_SHARE;
        }
        if self.statements.iter().any(|it| kept[it.point]) {
            self.statements.retain(|it| kept[it.point]);
            self.subjects.retain(|(it, _)| kept[it.point]);
        }
    }
}

/// The distinct terms of `text`, in order.
pub fn term_set(text: &str) -> Vec<Term> {
    let mut terms = terms(text);
    terms.sort_unstable();
    terms.dedup();
    terms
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

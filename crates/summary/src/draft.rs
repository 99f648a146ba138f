//! A shortlisted sentence, rewritten and ready to be cut.

use std::ops::Range;

use itertools::Itertools;
use shingi_core::text::{COMMA, tail};
use shingi_discourse::{Wording, before_asking};
use shingi_japanese::{Case, Grammar, Span, Tree, numerals};

use crate::cut::phrase::{Function, Phrase, phrases};
use crate::cut::rules::{Cutter, Rule};
use crate::lists::cutting::SUBJECT_PARTICLES;
use crate::lists::rewriting::BEFORE_NOUNS;
use crate::outline::{Outline, Statement};
use crate::request::Request;
use crate::rewrite::morph::{Morph, joined};
use crate::rewrite::{ending, plain, question, terse};
use crate::shortlist::Standing;
use crate::style::Style;
use crate::words::{self, Word};

/// In characters. Of a longer sentence only the last clauses are read, which bounds the work on unpunctuated text.
const LONGEST_SENTENCE: usize = 500;
/// With this many marks of unprepared speech, the parse of a sentence is not trusted.
const LEAST_LOOSE_MARKS: usize = 2;

/// All that is known of a request while its sentences are drafted and judged.
pub struct Setting<'a> {
    pub request: &'a Request<'a>,
    pub outline: &'a Outline<'a>,
    pub style: &'a Style,
}

/// One sentence of the newsletter before it is cut. A spoken question may give several: a view, and 「見解は」.
pub struct Draft<'a> {
    pub standing: Standing,
    pub asks: bool,
    /// Whether it ends as a sentence should.
    pub is_whole: bool,
    pub morphs: Vec<Morph<'a>>,
    pub nodes: Vec<Node>,
    pub words: Vec<Word>,
}

/// One phrase of a [`Draft`].
pub struct Node {
    pub phrase: Phrase,
    pub rule: Rule,
    pub morphs: Range<usize>,
    /// How it reads when more follows, and in how many characters.
    pub text: String,
    pub chars: usize,
    /// How it reads as the end of a summary's sentence, if it can be that.
    pub closing: Option<String>,
    /// How many marks of unprepared speech it has.
    pub looseness: usize,
}

impl<'a> Setting<'a> {
    /// Parses and rewrites `shortlist`, in the order spoken.
    pub fn drafts(&self, shortlist: &[Standing]) -> Vec<Draft<'a>> {
        let mut drafts = Vec::new();
        for &standing in shortlist.iter().sorted_by_key(|standing| standing.sentence) {
            let statement = &self.outline.statements[standing.sentence];
            let Some(span) = readable(statement) else { continue };
            let verb = statement.asks.then(|| verb_of_asking(statement)).flatten().filter(|&verb| verb > span.start);
            let mut morphs = plain::morphs(
                statement.sentence,
                Span::new(span.start, verb.unwrap_or(span.end)),
                &self.style.spellings,
            );
            if verb.is_some() {
                question::close_without_verb(&mut morphs);
            }
            let written = if statement.asks { question::sentences(morphs, self.request.length) } else { vec![morphs] };
            let (tree, last) = (statement.sentence.tree(), written.len() - 1);
            let grammar = Grammar::new(&tree);
            drafts.extend(written.into_iter().enumerate().filter_map(|(at, morphs)| {
                let asks = statement.asks && (at == last || morphs.last()?.is("か"));
                self.draft(standing, asks, morphs, &tree, &grammar)
            }));
        }
        drafts
    }

    fn draft(
        &self,
        standing: Standing,
        asks: bool,
        mut morphs: Vec<Morph<'a>>,
        tree: &Tree,
        grammar: &Grammar,
    ) -> Option<Draft<'a>> {
        let statement = &self.outline.statements[standing.sentence];
        // A word that rewriting added stands in the bunsetsu of the word before.
        (1..morphs.len()).for_each(|at| morphs[at].bunsetsu = morphs[at].bunsetsu.max(morphs[at - 1].bunsetsu));
        let ending = ending::settle(&mut morphs, statement.turn);
        let body = &morphs[..ending.tail_start];
        let bunsetsu = body.first()?.bunsetsu..body[..].iter().map(|morph| morph.bunsetsu).max()? + 1;
        let phrases = phrases(tree, grammar, numerals::quantities(statement.sentence), bunsetsu);
        let starts = phrases.iter().map(|it| body.partition_point(|morph| morph.bunsetsu < it.bunsetsu.start));
        let places = starts.chain([morphs.len()]).tuple_windows().map(|(start, end)| start..end).collect_vec();
        let looseness =
            places.iter().map(|it| morphs[it.clone()].iter().filter(|it| it.is_loose()).count()).collect_vec();
        let source = &self.request.sources[statement.source];
        let is_own_side = |phrase: &Phrase| {
            let particles = &phrase.text[phrase.noun().len()..];
            let is_marked = phrase.case == Some(Case::As) || SUBJECT_PARTICLES.has(particles);
            is_marked && source.leaves_unsaid(phrase.noun(), statement.turn, ending.reports())
        };
        let is_loose = looseness.iter().sum::<usize>() >= LEAST_LOOSE_MARKS;
        let rules =
            Cutter { phrases: &phrases, topic: self.request.topic, is_own_side: &is_own_side, is_loose }.rules();
        let closings = (0..).zip(&places).map(|(at, it)| ending.closing(&phrases, &rules, at, &morphs[it.clone()]));
        let closings = closings.collect_vec();
        for (at, place) in places.iter().enumerate().dropping_back(1) {
            terse::shorten(&mut morphs[place.clone()], &phrases, at);
        }
        // Of 「道路の整備ですね」 only a noun is left, which states nothing.
        let states =
            !morphs.last()?.is_nominal() || phrases.iter().any(|it| it.is_subject() || it.is_verb || it.case.is_some());
        let node = |(phrase, rule, place, closing, looseness): (Phrase, _, Range<usize>, _, usize)| {
            let text = joined(&morphs[place.clone()]);
            let looseness = looseness + usize::from(phrase.function == Function::Relative && phrase.comma);
            Node { phrase, rule, morphs: place, chars: text.chars().count(), text, closing, looseness }
        };
        let nodes = itertools::izip!(phrases, rules, places, closings, looseness).map(node).collect();
        Some(Draft { standing, asks, is_whole: ending.is_whole && states, words: words::of(&morphs), morphs, nodes })
    }
}

/// The part of `statement` that is drafted.
fn readable(statement: &Statement) -> Option<Span> {
    let said = statement.span.slice(statement.sentence.document().text());
    let end = tail(said, LONGEST_SENTENCE);
    let read = if end.len() == said.len() { said } else { end.split_once("が、")?.1 };
    Some(Span::new(statement.span.end - read.len(), statement.span.end))
}

/// Where the verb by which `statement` asks starts in its document. 「、質問を終わります」 may follow it.
fn verb_of_asking(statement: &Statement) -> Option<usize> {
    let wording = Wording::new(statement.sentence);
    let words = wording.words();
    let earlier = words.rmatch_indices(COMMA).map(|(comma, _)| &words[..comma]).filter(|_| words.ends_with("ます"));
    let asked = [words].into_iter().chain(earlier.take(2)).find_map(before_asking)?;
    // In 「〜という質問です」 the word is a noun.
    (!BEFORE_NOUNS.ends(asked)).then(|| wording.place(Span::new(0, asked.len())).end)
}

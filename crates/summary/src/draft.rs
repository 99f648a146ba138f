//! A shortlisted sentence, rewritten and ready to be cut.

use std::ops::Range;

use itertools::Itertools;
use shingi_core::text::{COMMA, tail};
use shingi_discourse::{Wording, before_asking};
use shingi_japanese::{Case, Grammar, Span, Tree, numerals};

use crate::cut::phrase::{Function, Phrase, phrases};
use crate::cut::rules::{Cutter, Keep, Rule};
use crate::lists::cutting::SUBJECT_PARTICLES;
use crate::lists::rewriting::{BEFORE_NOUNS, COURTESIES};
use crate::outline::Statement;
use crate::ranking::Ranking;
use crate::request::Turn;
use crate::rewrite::ending::Ending;
use crate::rewrite::morph::{Morph, joined};
use crate::rewrite::{ending, plain, question, terse};
use crate::shortlist::{REFUSES, Standing};
use crate::style::Style;
use crate::words::{self, Word};

/// In characters. Of a longer sentence only the last clauses are read, which bounds the work on unpunctuated text.
const LONGEST_SENTENCE: usize = 500;
/// With this many marks of unprepared speech, the parse of a sentence is not trusted.
const LEAST_LOOSE_MARKS: usize = 2;

/// What follows が is the point of a sentence if it has this share of the chance of what goes before.
const MAIN_SHARE: f32 = 0.5;

/// All that is known of a request while its sentences are drafted and judged.
pub struct Setting<'a> {
    pub ranking: &'a Ranking<'a>,
    pub style: &'a Style,
}

/// One sentence of the newsletter before it is cut. A spoken question may give several: a view, and 「見解は」.
pub struct Draft<'a> {
    pub standing: Standing,
    pub asks: bool,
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
    /// The clause of the outline that it stands in.
    pub clause: usize,
}

impl<'a> Setting<'a> {
    /// Parses and rewrites `shortlist`, in the order spoken.
    pub fn drafts(&self, shortlist: &[Standing]) -> Vec<Draft<'a>> {
        let mut drafts = Vec::new();
        for &standing in shortlist.iter().sorted_by_key(|standing| standing.sentence) {
            let statement = &self.ranking.outline.statements[standing.sentence];
            let Some(span) = readable(statement) else { continue };
            let verb = statement.asks.then(|| verb_of_asking(statement)).flatten().filter(|&verb| verb > span.start);
            let mut morphs =
                plain::morphs(statement.sentence, Span::new(span.start, verb.unwrap_or(span.end)), self.style);
            if verb.is_some() {
                question::close_without_verb(&mut morphs);
            }
            let written =
                if statement.asks { question::sentences(morphs, self.ranking.request.length) } else { vec![morphs] };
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
        let statement = &self.ranking.outline.statements[standing.sentence];
        // A word that rewriting added stands in the bunsetsu of the word before.
        (1..morphs.len()).for_each(|at| morphs[at].bunsetsu = morphs[at].bunsetsu.max(morphs[at - 1].bunsetsu));
        let ending = ending::settle(&mut morphs, statement.turn, self.style.is_terse);
        let body = &morphs[..ending.tail_start];
        let bunsetsu = body.first()?.bunsetsu..body[..].iter().map(|morph| morph.bunsetsu).max()? + 1;
        let phrases = phrases(tree, grammar, numerals::quantities(statement.sentence), bunsetsu);
        let starts = phrases.iter().map(|it| body.partition_point(|morph| morph.bunsetsu < it.bunsetsu.start));
        let places = starts.chain([morphs.len()]).tuple_windows().map(|(start, end)| start..end).collect_vec();
        let looseness =
            places.iter().map(|it| morphs[it.clone()].iter().filter(|it| it.is_loose()).count()).collect_vec();
        let source = &self.ranking.request.sources[statement.source];
        let is_own_side = |phrase: &Phrase| {
            let particles = &phrase.text[phrase.noun().len()..];
            let is_marked = phrase.case == Some(Case::As) || SUBJECT_PARTICLES.has(particles);
            is_marked && source.leaves_unsaid(phrase.noun(), statement.turn, ending.reports())
        };
        let is_loose = looseness.iter().sum::<usize>() >= LEAST_LOOSE_MARKS;
        let rules =
            Cutter { phrases: &phrases, topic: self.ranking.request.topic, is_own_side: &is_own_side, is_loose }
                .rules();
        let closings = self.closings(statement.turn, &ending, &phrases, &rules, |at| &morphs[places[at].clone()]);
        for (at, place) in places.iter().enumerate().dropping_back(1) {
            terse::shorten(&mut morphs[place.clone()], &phrases, at);
        }
        // Of 「道路の整備ですね」 only a noun is left, which states nothing.
        let states =
            !morphs.last()?.is_nominal() || phrases.iter().any(|it| it.is_subject() || it.is_verb || it.case.is_some());
        let node = |(phrase, rule, place, closing, looseness): (Phrase, _, Range<usize>, _, usize)| {
            let text = joined(&morphs[place.clone()]);
            let looseness = looseness + usize::from(phrase.function == Function::Relative && phrase.comma);
            let clause = self.ranking.outline.clause_at(statement, tree.span(phrase.bunsetsu.start).start);
            Node { phrase, rule, morphs: place, chars: text.chars().count(), text, closing, looseness, clause }
        };
        let mut nodes = itertools::izip!(phrases, rules, places, closings, looseness).map(node).collect_vec();
        for node in nodes.iter_mut().filter(|node| node.phrase.is_free && self.is_concession(node)) {
            node.closing = None;
        }
        let is_courtesy = statement.turn == Turn::Answer && COURTESIES.starts(&nodes.last()?.text);
        if !(ending.is_whole && states) || is_courtesy {
            nodes.last_mut()?.closing = None;
        }
        Some(Draft { standing, asks, words: words::of(&morphs), morphs, nodes })
    }

    /// Whether `node` ends a clause in が that the rest of an answer may take back: 有効ですが、.
    fn is_concession(&self, node: &Node) -> bool {
        let Ranking { outline, chances, .. } = self.ranking;
        let statement = &outline.statements[outline.clauses[node.clause].statement];
        let rest = chances[node.clause + 1..statement.clauses.end].iter().copied().fold(0.0, f32::max);
        let refuses = outline.clauses[node.clause].refusal() > REFUSES;
        statement.turn == Turn::Answer
            && node.text.ends_with("が、")
            && !refuses
            && rest > MAIN_SHARE * chances[node.clause]
    }

    /// How each of `phrases` reads as the end of a sentence, if it can be that. A free clause has an ending of its own.
    fn closings<'m>(
        &self,
        turn: Turn,
        ending: &Ending,
        phrases: &[Phrase],
        rules: &[Rule],
        morphs: impl Fn(usize) -> &'m [Morph<'m>],
    ) -> Vec<Option<String>> {
        let mut closings = Vec::with_capacity(phrases.len());
        for end in phrases.iter().positions(|phrase| phrase.is_free) {
            // 「給食の件ですが、」 names a subject and states nothing.
            let has_subject = phrases[closings.len()..end].iter().any(Phrase::is_subject);
            let states =
                phrases[end].noun().is_empty() || phrases[end].is_verb || phrases[end].has_number || has_subject;
            let last = ending::unjoined(morphs(end)).filter(|_| states && rules[end].keep == Keep::Clause);
            if let Some(mut last) = last
                && let own = ending::settle(&mut last, turn, self.style.is_terse)
                && own.is_whole
            {
                let closing = |at| own.closing(&phrases[..=end], rules, at, if at == end { &last } else { morphs(at) });
                closings.extend((closings.len()..=end).map(closing));
            }
            closings.resize(end + 1, None);
        }
        closings.extend((closings.len()..phrases.len()).map(|at| ending.closing(phrases, rules, at, morphs(at))));
        closings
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

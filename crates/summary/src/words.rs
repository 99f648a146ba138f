//! The content words of a sentence, and what tells whether the newsletter would keep each.

use std::ops::Range;

use shingi_core::text::{Pos, Script, head, tail};
use shingi_learn::Features;
use shingi_learn::linear::Ranker;
use shingi_learn::retrieval::{Term, terms};

use crate::Request;
use crate::grammar::{Bond, Link, Morph, Node, Tree};
use crate::outline::{Outline, Steering, TermSet, side_name};
use crate::style::Style;

/// Words of which a sentence can be made and still say nothing.
#[rustfmt::skip]
const EMPTY_WORDS: &[&str] = &[
    "見解", "所見", "知事", "市長", "区長", "町長", "大臣", "総理", "考え", "認識", "質問", "答弁", "今後", "取組", "取り組み", "都", "区", "市", "県",
    "点", "委員", "議員", "指摘", "御指摘", "ご指摘", "以上", "以下", "次", "今", "今回", "お願い", "形", "話", "意味", "部分", "辺", "辺り", "先ほど",
];

/// A content word. A run of nouns is one word.
pub struct Word {
    /// The same for every spelling and form.
    pub key: u32,
    pub text: String,
    pub morphs: Range<usize>,
    /// Whether it is a noun that names something.
    pub has_substance: bool,
    /// Whether it holds a number.
    pub is_figure: bool,
}

impl Word {
    /// The keys of the word, of its last morpheme, and of that with the particle after it.
    pub fn keys(&self, morphs: &[Morph]) -> [u32; 3] {
        let last = Term::word(morphs[self.morphs.end - 1].lemma).0;
        let next = Term::word(
            morphs.get(self.morphs.end).filter(|next| next.pos == Pos::Particle).map_or("", |next| next.lemma),
        )
        .0;
        [self.key, last.rotate_left(7), last.rotate_left(13) ^ next]
    }
}

/// Hashes a word without the kana between its kanji, which spellings differ in.
pub fn key(word: &str) -> u32 {
    let bare: String = word.chars().filter(|&c| Script::of(c) != Script::Hiragana).collect();
    Term::word(if bare.chars().count() > 1 { &bare } else { word }).0
}

/// The content words of `morphs`.
pub fn of(morphs: &[Morph]) -> Vec<Word> {
    let joins = |morph: &Morph| {
        (morph.is_nominal() && !matches!(morph.detail, "形容動詞語幹" | "代名詞") && !morph.is("的")) || morph.is("等")
    };
    let mut start = 0;
    let word = |run: &[Morph]| {
        let morphs = start..start + run.len();
        start = morphs.end;
        let text: String = match run[0].pos {
            _ if joins(&run[0]) => run.iter().map(|morph| &*morph.text).collect(),
            // The official scorer finds a verb in について and its like.
            Pos::Particle if run[0].text.len() > 6 => run[0].text.to_string(),
            Pos::Particle | Pos::Auxiliary | Pos::Symbol | Pos::Other => return None,
            Pos::Verb
                if run[0].detail == "接尾" || matches!(run[0].lemma, "する" | "いる" | "なる" | "ある" | "おる") =>
            {
                return None;
            }
            Pos::Noun if run[0].is("の") => return None,
            _ => run[0].lemma.to_owned(),
        };
        let has_substance = joins(&run[0]) && !EMPTY_WORDS.contains(&text.as_str());
        let is_figure = text.contains(|c: char| c.is_ascii_digit());
        let key = if run[0].pos == Pos::Verb { Term::word(&text).0 } else { key(&text) };
        Some(Word { key, text, morphs, has_substance, is_figure })
    };
    morphs.chunk_by(|a, b| joins(a) && joins(b)).filter_map(word).collect()
}

/// All that is known of a request while its words are judged.
pub struct Setting<'a> {
    pub request: &'a Request<'a>,
    pub outline: &'a Outline<'a>,
    pub steering: &'a Steering,
    pub style: &'a Style,
}

/// How a shortlisted sentence stands among the others.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Its position in the outline.
    pub sentence: usize,
    pub logit: f32,
    /// How far its logit is below the best of its point.
    pub gap: f32,
    /// 0 for the likeliest sentence.
    pub rank: usize,
    /// Its share of the odds of all sentences.
    pub share: f32,
}

/// One word's evidence: named features for the linear model, and numbers for the trees.
pub struct Evidence {
    pub named: Features,
    pub numbers: Vec<f32>,
    /// Its phrase, that phrase's head, and its clause.
    places: [usize; 3],
}

impl Setting<'_> {
    /// The evidence for each of `words`, which are those of `tree`. `repeats` counts a key in the shortlist.
    pub fn evidence(
        &self,
        tree: &Tree,
        words: &[Word],
        standing: Standing,
        repeats: impl Fn(u32) -> usize,
    ) -> Vec<Evidence> {
        let Self { request, outline, steering, style } = self;
        let sentence = &outline.sentences[standing.sentence];
        let subject_text = outline.subject(sentence.point);
        let subject = TermSet::new(subject_text);
        let side = side_name(sentence.side);
        let nodes = &tree.nodes;
        // Steps from each phrase to its clause: all of them, and those that could be cut.
        let mut depths = vec![(0.0, 0.0, 0); nodes.len()];
        for (at, node) in nodes.iter().enumerate().rev() {
            let (all, loose, clause) = depths[node.head];
            depths[at] = match node.bond {
                Bond::Clause => (0.0, 0.0, at),
                bond => (all + 1.0, loose + f32::from(bond != Bond::Required), clause),
            };
        }
        let room = request.length as f32 / outline.points() as f32;
        let point = outline.sentences.partition_point(|it| it.point < sentence.point)
            ..outline.sentences.partition_point(|it| it.point <= sentence.point);
        let overlap = |set: &TermSet| set.count(&sentence.terms) as f32;
        let of_sentence = [
            (standing.sentence - point.start) as f32,
            (point.end - 1 - standing.sentence) as f32,
            f32::from(sentence.point > 0 && sentence.point + 1 < outline.points()),
            outline.points() as f32,
            overlap(&steering.question),
            overlap(&steering.headline),
            standing.share,
            nodes.iter().filter(|node| node.bond == Bond::Clause).count() as f32,
        ];
        let evidence = |(index, word): (usize, &Word)| {
            let at = nodes.partition_point(|node| node.morphs.end <= word.morphs.start).min(nodes.len() - 1);
            let (node, (depth, loose, clause)) = (&nodes[at], depths[at]);
            let last = &tree.morphs[word.morphs.end - 1];
            let after = |node: &Node| tail(&node.text, 2).to_owned();
            let mut named = Features::new();
            named.add(side, word.key.to_le_bytes());
            named.add("word", word.key.to_le_bytes());
            named.number("bias", 3.0);
            named.number("sentence", standing.logit);
            named.add("last", last.lemma);
            named.add("first", tree.morphs[word.morphs.start].lemma);
            named.add(last.detail, [last.pos as u8]);
            named.add("next", tree.morphs.get(word.morphs.end).map_or("", |next| next.lemma));
            named.add("previous", word.morphs.start.checked_sub(1).map_or("", |before| tree.morphs[before].lemma));
            named.add("phrase end", after(node));
            named.add("head", head(&nodes[node.head].text, 2));
            named.add("head end", after(&nodes[node.head]));
            named.add("clause", head(&nodes[clause].text, 2));
            named.add("links", [node.link as u8, nodes[node.head].link as u8, node.bond as u8]);
            let word_terms = terms(&word.text);
            let share = |set: &TermSet| set.count(&word_terms) as f32 / word_terms.len().max(1) as f32;

            let rarest = outline.spreads(&word_terms).min_by_key(|spread| spread.count);
            let mut numbers = vec![
                standing.logit,
                standing.gap,
                standing.rank as f32,
                f32::from(side == "q"),
                f32::from(sentence.asks),
                room.ln(),
                (outline.sentences.len() as f32).ln(),
                (words.len() as f32).ln(),
                index as f32 / words.len() as f32,
                ((words.len() - index) as f32).ln(),
                depth,
                loose,
                f32::from(clause + 1 == nodes.len()),
                f32::from(node.bond == Bond::Never),
                f32::from(node.link == Link::Argument),
                f32::from(last.pos == Pos::Noun),
                (word.text.chars().count() as f32).ln(),
                word.morphs.len() as f32,
                f32::from(word.is_figure),
                (repeats(word.key) as f32).ln(),
                outline.spread(&word_terms).ln_1p(),
                share(&steering.topic),
                share(&steering.headline),
                share(&steering.question),
                share(&subject),
                f32::from(request.headline.contains(&word.text)),
                f32::from(request.question.contains(&word.text)),
                f32::from(!request.question.is_empty()),
                rarest.map_or(0, |spread| spread.count) as f32,
                rarest.map_or(0, |spread| standing.sentence.saturating_sub(spread.first)) as f32,
                rarest.map_or(0, |spread| spread.last.saturating_sub(standing.sentence)) as f32,
                f32::from(subject_text.contains(&word.text)),
                f32::from(request.topic.contains(&word.text)),
                (clause - at.min(clause)) as f32,
            ];
            numbers.extend(of_sentence);
            numbers.extend(word.keys(&tree.morphs).into_iter().flat_map(|key| style.usage(key, sentence.side)));
            Evidence { named, numbers, places: [at, node.head, clause] }
        };
        if nodes.is_empty() { Vec::new() } else { words.iter().enumerate().map(evidence).collect() }
    }
}

/// What the trees see of each word of one sentence: its numbers, and the linear model's view of it
/// and of the words around it.
pub fn rows(evidence: Vec<Evidence>, linear: &Ranker) -> Vec<Vec<f32>> {
    let scores: Vec<f32> = evidence.iter().map(|word| linear.score(&word.named)).collect();
    let size = evidence.iter().flat_map(|word| word.places).max().map_or(0, |last| last + 1);
    let (mut phrases, mut clauses) = (vec![(0.0, 0.0); size], vec![(0.0, 0.0); size]);
    for (word, score) in evidence.iter().zip(&scores) {
        for (sum, count) in [&mut phrases[word.places[0]], &mut clauses[word.places[2]]] {
            (*sum, *count) = (*sum + score, *count + 1.0_f32);
        }
    }
    let mean = |(sum, count): (f32, f32)| (sum - 1.0) / (count + 1.0);
    let of_sentence = mean((scores.iter().sum(), scores.len() as f32));
    let row = |(at, Evidence { mut numbers, places: [_, head, clause], .. }): (usize, Evidence)| {
        let near = |at: Option<usize>| at.and_then(|at| scores.get(at)).copied().unwrap_or(-1.0);
        numbers.extend([scores[at], near(at.checked_sub(1)), near(Some(at + 1)), mean(phrases[head])]);
        numbers.extend([mean(clauses[clause]), mean(clauses[clause]) - of_sentence, clauses[clause].1, of_sentence]);
        numbers
    };
    evidence.into_iter().enumerate().map(row).collect()
}

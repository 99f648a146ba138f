//! The content words of a sentence, and what tells whether the newsletter would keep each.

use std::ops::Range;

use shingi_core::text::{Pos, Script, head, tail};
use shingi_learn::Features;
use shingi_learn::linear::Ranker;
use shingi_learn::retrieval::{Term, terms};

use crate::Request;
use crate::grammar::{Bond, Link, Morph, Tree};
use crate::outline::{Outline, Steering, TermSet, side_name};
use crate::style::Style;

/// Words of which a sentence can be made and still say nothing.
#[rustfmt::skip]
const EMPTY_WORDS: &[&str] = &[
    "見解", "所見", "知事", "市長", "区長", "町長", "大臣", "総理", "考え", "認識", "質問", "答弁", "今後", "取組", "取り組み", "都", "区", "市", "県",
    "点", "委員", "議員", "指摘", "御指摘", "ご指摘", "以上", "以下", "次", "今", "今回", "お願い", "形", "話", "意味", "部分", "辺", "先ほど",
];

/// A content word. A run of nouns is one word.
pub struct Word {
    /// The same for every spelling and form.
    pub key: u32,
    pub text: String,
    pub morphs: Range<usize>,
    /// Whether it is a noun that names something.
    pub has_substance: bool,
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
        let key = if run[0].pos == Pos::Verb { Term::word(&text).0 } else { key(&text) };
        Some(Word { key, text, morphs, has_substance })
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
}

/// One word's evidence: named features for the linear model, and numbers for the trees.
pub struct Evidence {
    pub named: Features,
    pub numbers: Vec<f32>,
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
        let evidence = |(index, word): (usize, &Word)| {
            let at = nodes.partition_point(|node| node.morphs.end <= word.morphs.start).min(nodes.len() - 1);
            let (node, (depth, loose, clause)) = (&nodes[at], depths[at]);
            let last = &tree.morphs[word.morphs.end - 1];
            let after = |node: &crate::grammar::Node| tail(&node.text, 2).to_owned();
            let mut named = Features::new();
            named.add(side, word.key.to_le_bytes());
            named.add("word", word.key.to_le_bytes());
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
            let (written, spoken) = style.counts(word.key);
            let numbers = vec![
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
                f32::from(tree.morphs[word.morphs.clone()].iter().any(|morph| morph.detail == "数")),
                (repeats(word.key) as f32).ln(),
                outline.spread(&word_terms).ln_1p(),
                share(&steering.topic),
                share(&steering.headline),
                share(&steering.question),
                share(&subject),
                f32::from(request.headline.contains(&word.text)),
                f32::from(request.question.contains(&word.text)),
                f32::from(!request.question.is_empty()),
                written.ln_1p(),
                spoken.ln_1p(),
                ((written + 1.0) / (spoken + 1.0)).ln(),
            ];
            Evidence { named, numbers }
        };
        if nodes.is_empty() { Vec::new() } else { words.iter().enumerate().map(evidence).collect() }
    }
}

impl Evidence {
    /// What the linear model sees: the names, with the sentence's logit to explain what they need not.
    pub fn linear(&self) -> Features {
        let mut features = self.named.clone();
        features.extend([(0, 3.0), (1, self.numbers[0])]);
        features
    }

    /// What the trees see: the numbers, and the linear model's score.
    pub fn row(mut self, linear: &Ranker) -> Vec<f32> {
        self.named.extend([(0, 3.0), (1, self.numbers[0])]);
        self.numbers.push(linear.score(&self.named));
        self.numbers
    }
}

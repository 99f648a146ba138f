//! The shortlisted sentences of a request, analysed for both training and summarising.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::{fold, tail};
use shingi_learn::Features;

use crate::evidence::{Evidence, Setting};
use crate::grammar::{Tree, colloquial};
use crate::outline::Outline;
use crate::shortlist::Standing;
use crate::words::{self, Word};
use crate::{Side, formula};

/// Of a longer sentence only the last clauses are read, which bounds the work on unpunctuated text.
const LONGEST_SENTENCE: usize = 500;

/// A sentence of the newsletter in the making. A spoken question may give two: a view, and 「見解は」.
pub struct Draft<'a> {
    pub standing: Standing,
    pub tree: Tree<'a>,
    pub words: Vec<Word>,
}

/// The texts to analyse for `shortlist`, in the order spoken.
pub fn texts(outline: &Outline, shortlist: &[Standing]) -> Vec<(Standing, String)> {
    let mut texts = Vec::new();
    for &standing in shortlist.iter().sorted_by_key(|standing| standing.sentence) {
        let said = &*outline.sentences[standing.sentence].text;
        let end = tail(said, LONGEST_SENTENCE);
        let said = if end.len() == said.len() { said } else { end.split_once("が、").map_or("", |(_, rest)| rest) };
        let tidied = colloquial::tidy(&fold(said));
        let (text, tag) = if outline.sentences[standing.sentence].side == Side::Question {
            formula::question(&tidied)
        } else {
            (tidied, None)
        };
        texts.extend([text].into_iter().chain(tag).map(|text| (standing, text)));
    }
    texts
}

/// Analyses `texts`.
pub fn drafts<'a>(texts: &'a [(Standing, String)], setting: &Setting<'a>) -> Vec<Draft<'a>> {
    let analyse = |(standing, text): &'a (Standing, String)| {
        let tree =
            Tree::new(text, setting.outline.sentences[standing.sentence].side, setting.request.topic, setting.style);
        Draft { standing: *standing, words: words::of(&tree.morphs, &tree.line), tree }
    };
    texts.iter().map(analyse).filter(|draft| !draft.tree.nodes.is_empty()).collect()
}

/// The evidence for the words of each of `drafts`, with what `keep` makes of their named features.
pub fn evidence<Named>(
    drafts: &[Draft],
    setting: &Setting,
    keep: impl Fn(&Features) -> Named,
) -> Vec<Vec<Evidence<Named>>> {
    let mut repeats: FxHashMap<u32, usize> = FxHashMap::default();
    repeats.reserve(drafts.iter().map(|draft| draft.words.len()).sum());
    drafts.iter().flat_map(|draft| &draft.words).for_each(|word| *repeats.entry(word.key()).or_default() += 1);
    let gather =
        |draft: &Draft| setting.evidence(&draft.tree, &draft.words, draft.standing, |key| repeats[&key], &keep);
    drafts.iter().map(gather).collect()
}

//! The shortlisted sentences of a request, analysed for both training and summarising.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::{fits, fold, tail};
use shingi_learn::Features;

use crate::evidence::{Evidence, Setting};
use crate::grammar::{Tree, colloquial};
use crate::outline::Sentence;
use crate::shortlist::Standing;
use crate::words::{self, Word};
use crate::{Side, formula};

/// Of a longer sentence only the last clauses are read, which bounds the work on unpunctuated text.
const LONGEST_SENTENCE: usize = 500;

/// The words for one sentence of the newsletter. A spoken question may give several: a view, and 「見解は」.
pub struct Wording {
    pub standing: Standing,
    pub asks: bool,
    text: String,
}

/// A [`Wording`], analysed.
pub struct Draft<'a> {
    pub standing: Standing,
    pub asks: bool,
    pub tree: Tree<'a>,
    pub words: Vec<Word>,
}

/// The wordings to analyse for `shortlist`, in the order spoken.
pub fn wordings(setting: &Setting, shortlist: &[Standing]) -> Vec<Wording> {
    let mut found = Vec::new();
    for &standing in shortlist.iter().sorted_by_key(|standing| standing.sentence) {
        let Sentence { text: said, side, asks, .. } = &setting.outline.sentences[standing.sentence];
        let mut add = |text: String, asks: bool| found.push(Wording { standing, asks, text });
        let end = tail(said, LONGEST_SENTENCE);
        let said = if end.len() == said.len() { said } else { end.split_once("が、").map_or("", |(_, rest)| rest) };
        let tidied = colloquial::tidy(&fold(said));
        if *side == Side::Answer {
            add(tidied, false);
            continue;
        }
        let (question, tag) = formula::question(&tidied);
        // A long lead-in can seldom be cut from inside its sentence, and would keep the question out with it.
        match formula::lead_in(&question).filter(|_| *asks && !fits(&question, setting.request.length)) {
            Some((lead_in, rest)) => {
                add(lead_in.to_owned(), lead_in.ends_with('か'));
                add(rest.to_owned(), true);
            }
            None => add(question, *asks),
        }
        tag.into_iter().for_each(|tag| add(tag, *asks));
    }
    found
}

/// Analyses `wordings`.
pub fn drafts<'a>(wordings: &'a [Wording], setting: &Setting<'a>) -> Vec<Draft<'a>> {
    let analyse = |&Wording { standing, asks, ref text }: &'a Wording| {
        let side = setting.outline.sentences[standing.sentence].side;
        let tree = Tree::new(text, side, setting.request.topic, setting.style);
        Draft { standing, asks, words: words::of(&tree.morphs, &tree.line), tree }
    };
    wordings.iter().map(analyse).filter(|draft| !draft.tree.nodes.is_empty()).collect()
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

//! Whether the speaker holds what a part of a sentence says.

use std::iter::once;

use shingi_japanese::{BunsetsuKind, Case, Grammar, Modality, Polarity, Pos, Predicate, Sentence, Tense, Tree, words};

use crate::lists::views::{DOCUMENTS, LASTING, OTHERS, OWN_SAYING, REPORTING, RETELLING, RHETORICAL};

/// A sentence of more characters than this is no speech, and gives no side. It bounds the work on one.
pub(crate) const LONGEST_SENTENCE: usize = 5000;
/// The cases of what a side cannot be on.
pub(crate) const CIRCUMSTANCES: [Case; 5] = [Case::Locative, Case::Ablative, Case::As, Case::By, Case::Comitative];

/// A sentence with its parse. Bunsetsu are named by their position.
pub(crate) struct Parse<'s> {
    pub sentence: Sentence<'s>,
    pub tree: &'s Tree<'s>,
    pub grammar: Grammar<'s>,
}

impl<'s> Parse<'s> {
    pub fn new(sentence: Sentence<'s>, tree: &'s Tree<'s>) -> Self {
        Self { sentence, tree, grammar: Grammar::new(tree) }
    }

    /// The predicate that `at` is, or frames.
    pub fn predicate(&self, at: usize) -> Option<&'s Predicate> {
        self.sentence.predicates().iter().find(|it| it.bunsetsu == at || it.frames.contains(&at))
    }

    /// The words of `predicate` with its frames.
    pub fn text(&self, predicate: &Predicate) -> String {
        once(&predicate.bunsetsu).chain(&predicate.frames).map(|&at| self.tree.text(at)).collect()
    }

    /// Whether `predicate` with its frames could end a sentence, and does not run on into another clause.
    pub fn is_complete(&self, predicate: &Predicate) -> bool {
        let end = *predicate.frames.last().unwrap_or(&predicate.bunsetsu);
        self.tree.is_polite(end) || self.tree.head(end).is_none()
    }

    /// Whether the speaker says `at` now, and does not quote it or tell of the past.
    pub fn is_own(&self, at: usize) -> bool {
        let tree = self.tree;
        let is_own_saying = |word: usize| {
            let lemma = tree.word(word).lemma();
            let is_noun_of_others = self.grammar.argument(word).is_some_and(|it| it.case == Case::Nominative);
            let is_saying = OWN_SAYING.starts(lemma) || words::class(lemma) == Some("thinking");
            let is_of_others = is_noun_of_others
                || self.modifies_noun(word)
                || self.predicate(word).is_some_and(|it| {
                    it.bunsetsu == word && (self.has_other_subject(it) || RETELLING.is_in(&self.text(it)))
                });
            is_saying && !is_of_others && !self.is_honorific(word) && self.is_own(word)
        };
        // A polite clause is complete, and the tense of later ones says nothing of it.
        let main = once(at).chain(tree.ancestors(at)).find(|&it| tree.is_polite(it)).unwrap_or(tree.len() - 1);
        let is_present = |it: &Predicate| it.tense == Tense::NonPast || LASTING.is_in(&self.text(it));
        let is_report = self
            .sentence
            .predicates()
            .last()
            .is_some_and(|last| last.tense == Tense::Past && REPORTING.has(tree.word(last.bunsetsu).lemma()));
        !is_report
            && !self.sentence.is_in_quotation_marks(tree.word(at).span.start)
            && self.grammar.quoted_by(at).is_none_or(is_own_saying)
            && !self.is_honorific(main)
            && self.predicate(main).is_none_or(|it| is_present(it) && it.modality != Modality::Hearsay)
    }

    /// Whether `predicate` is put as true or right. すべきではないか is, and すべきかどうか is not.
    pub fn is_asserted(&self, predicate: &Predicate) -> bool {
        match predicate.modality {
            Modality::Hearsay | Modality::Hypothetical => false,
            Modality::Ask if self.text(predicate).contains('か') => {
                predicate.polarity == Polarity::Positive && RHETORICAL.is_in(&self.text(predicate))
            }
            _ => true,
        }
    }

    /// Whether `at` only modifies a noun other than the speaker's own words: 採択を主張した委員.
    pub fn modifies_noun(&self, at: usize) -> bool {
        let is_other = |head: usize| {
            let word = self.tree.word(head);
            word.pos == Pos::Noun && word.is_content() && !OWN_SAYING.starts(word.lemma())
        };
        self.tree.last(at).form == "基本形" && !self.grammar.is_framed(at) && self.tree.head(at).is_some_and(is_other)
    }

    /// Whether `at` says only how something is done: 強く, 速やかに, 残念ながら.
    pub fn is_adverbial(&self, at: usize) -> bool {
        let (word, last) = (self.tree.word(at), self.tree.last(at));
        matches!(self.tree.kind(at), BunsetsuKind::Adverb | BunsetsuKind::Other)
            || last.detail == "副詞化"
            || word.detail == "形容動詞語幹" && matches!(last.surface(), "に" | "ながら")
            || word.pos == Pos::Adjective && last.form == "連用テ接続" && self.tree.marks(at).is_empty()
    }

    /// Whether the subject of `predicate` is somebody else: 請願は, 住民が.
    pub fn has_other_subject(&self, predicate: &Predicate) -> bool {
        let mut subjects = predicate.arguments.iter().filter(|it| matches!(it.case, Case::Nominative | Case::Topic));
        let is_document = |at: usize| self.tree.subtree(at).any(|it| DOCUMENTS.is_in(self.tree.text(it)));
        subjects.any(|it| OTHERS.ends(self.tree.word(it.bunsetsu).lemma()) || is_document(it.bunsetsu))
    }

    /// Whether `at` has the れる that is said only of others: 討論されました.
    fn is_honorific(&self, at: usize) -> bool {
        let is_thought = words::class(self.tree.word(at).lemma()) == Some("thinking");
        !is_thought
            && self.grammar.polarity(at) == Polarity::Positive
            && self.tree.ending(at).iter().any(|token| matches!(token.lemma(), "れる" | "られる"))
    }
}

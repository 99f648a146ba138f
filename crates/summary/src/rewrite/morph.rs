//! Morphemes that can be rewritten.

use std::borrow::Cow;

use shingi_core::text::Phrases;
use shingi_japanese::{Form, Pos, Token, Verb};

use crate::lists::rewriting::{DASHES, LOOSE};

/// A morpheme as it will be written.
#[derive(Clone, Debug)]
pub struct Morph<'a> {
    pub text: Cow<'a, str>,
    pub pos: Pos,
    pub detail: &'static str,
    pub lemma: &'a str,
    pub conjugation: &'static str,
    pub form: &'static str,
    /// The bunsetsu of the spoken sentence that it stands in.
    pub bunsetsu: usize,
    /// Whether it is between quotation marks, where nothing is rewritten.
    pub is_verbatim: bool,
}

impl<'a> Morph<'a> {
    pub fn new(token: &'a Token, bunsetsu: usize, is_verbatim: bool) -> Self {
        // Folding made the tilde of a range an ASCII one.
        let text = if token.surface() == "~" { "～" } else { token.surface() }.into();
        let &Token { pos, detail, conjugation, form, .. } = token;
        Self { text, pos, detail, lemma: token.lemma(), conjugation, form, bunsetsu, is_verbatim }
    }

    /// A word that was not spoken, in its dictionary form.
    pub fn word(lemma: &'a str, pos: Pos) -> Self {
        let form = if matches!(pos, Pos::Verb | Pos::Auxiliary) { "基本形" } else { "*" };
        Self { text: lemma.into(), pos, detail: "*", lemma, conjugation: "*", form, bunsetsu: 0, is_verbatim: false }
    }

    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_comma(&self) -> bool {
        self.is("、")
    }

    pub fn inflects(&self) -> bool {
        matches!(self.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary)
    }

    /// Whether it is a mark of unprepared speech.
    pub fn is_loose(&self) -> bool {
        let breaks_off = self.pos == Pos::Symbol && DASHES.is_in(&self.text);
        self.pos == Pos::Other || breaks_off || LOOSE.has(self.lemma)
    }

    /// Whether it is the て or で that joins verbs.
    pub fn is_te(&self) -> bool {
        self.detail == "接続助詞" && matches!(self.lemma, "て" | "で")
    }

    /// Whether it is a noun with a meaning of its own, or a part of one.
    pub fn is_nominal(&self) -> bool {
        self.pos == Pos::Prefix || (self.pos == Pos::Noun && self.detail != "非自立")
    }

    /// The verb that it is a form of.
    pub fn verb(&self) -> Verb<'a> {
        Verb { lemma: self.lemma, conjugation: self.conjugation }
    }

    /// Puts this verb in `form`.
    pub fn conjugate(&mut self, form: Form) {
        (self.text, self.form) = (self.verb().in_form(form).into(), form.name());
    }
}

/// The text of `morphs`.
pub fn joined(morphs: &[Morph]) -> String {
    let mut text = String::with_capacity(morphs.iter().map(|morph| morph.text.len()).sum());
    text.extend(morphs.iter().map(|morph| &*morph.text));
    text
}

/// How many morphemes stand before `suffix`, if `morphs` end in it.
#[inline]
pub fn before_suffix(morphs: &[Morph], mut suffix: &str) -> Option<usize> {
    // Nearly every call ends here.
    if morphs.last()?.text.bytes().next_back().is_some_and(|last| Some(last) != suffix.bytes().next_back()) {
        return None;
    }
    let mut count = morphs.len();
    while !suffix.is_empty() {
        count = count.checked_sub(1)?;
        suffix = suffix.strip_suffix(&*morphs[count].text)?;
    }
    Some(count)
}

/// As [`before_suffix`], for the longest of `suffixes` that leaves something.
pub fn before_any(morphs: &[Morph], suffixes: &Phrases) -> Option<usize> {
    suffixes.list().iter().filter_map(|suffix| before_suffix(morphs, suffix)).min().filter(|&count| count > 0)
}

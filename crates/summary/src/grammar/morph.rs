//! Morphemes that can be rewritten, and the conjugation of verbs.

use std::borrow::Cow;
use std::ops::Range;

use shingi_core::text::{Morpheme, Pos, is_alphanumeric};

/// A morpheme as it will be written.
#[derive(Clone, Debug)]
pub struct Morph<'a> {
    pub text: Cow<'a, str>,
    pub pos: Pos,
    pub detail: &'static str,
    pub lemma: &'a str,
    pub conjugation: &'static str,
    pub form: &'static str,
}

/// A form of a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// 進む.
    Plain,
    /// 進み.
    Stem,
    /// 進ま, before ない.
    Negative,
    /// 進ん, before た or て.
    Euphonic,
}

/// The last kana of a five-row verb in each [`Form`].
const FIVE_ROWS: [[char; 4]; 9] = [
    ['う', 'い', 'わ', 'っ'],
    ['く', 'き', 'か', 'い'],
    ['ぐ', 'ぎ', 'が', 'い'],
    ['す', 'し', 'さ', 'し'],
    ['つ', 'ち', 'た', 'っ'],
    ['ぬ', 'に', 'な', 'ん'],
    ['ぶ', 'び', 'ば', 'ん'],
    ['む', 'み', 'ま', 'ん'],
    ['る', 'り', 'ら', 'っ'],
];

impl<'a> Morph<'a> {
    pub fn new(token: &Morpheme<'a>) -> Self {
        let inflects = matches!(token.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary);
        let (lemma, conjugation, form) =
            if inflects { (token.lemma(), token.conjugation(), token.form()) } else { (token.surface, "*", "*") };
        let is_word = token.pos != Pos::Noun || token.surface.starts_with(|c: char| is_alphanumeric(c) || c == '%');
        let pos = if is_word { token.pos } else { Pos::Symbol };
        // Folding made the tilde of a range an ASCII one.
        let text = if token.surface == "~" { "～" } else { token.surface };
        Self { text: text.into(), pos, detail: token.detail(), lemma, conjugation, form }
    }

    /// An auxiliary in its plain form.
    pub fn auxiliary(text: &'static str, lemma: &'static str) -> Self {
        Self { text: text.into(), pos: Pos::Auxiliary, detail: "*", lemma, conjugation: "*", form: "基本形" }
    }

    /// A case particle.
    pub fn particle(text: &'static str) -> Self {
        Self { pos: Pos::Particle, form: "*", ..Self::auxiliary(text, text) }
    }

    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_comma(&self) -> bool {
        self.pos == Pos::Symbol && matches!(&*self.text, "、" | ",")
    }

    pub fn inflects(&self) -> bool {
        matches!(self.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary)
    }

    pub fn is_negative(&self) -> bool {
        self.inflects() && matches!(self.lemma, "ない" | "無い" | "ぬ" | "ん" | "まい" | "かねる")
    }

    /// Whether it is the て or で that joins verbs.
    pub fn is_te(&self) -> bool {
        self.detail == "接続助詞" && matches!(self.lemma, "て" | "で")
    }

    /// Whether it is a noun with a meaning of its own, or a part of one.
    pub fn is_nominal(&self) -> bool {
        self.pos == Pos::Prefix || (self.pos == Pos::Noun && self.detail != "非自立")
    }

    /// This verb in `form`.
    pub fn conjugated(&self, form: Form) -> String {
        let Some((at, last)) = self.lemma.char_indices().next_back().filter(|_| form != Form::Plain) else {
            return self.lemma.to_owned();
        };
        let root = &self.lemma[..at];
        let row = FIVE_ROWS.iter().find(|row| row[0] == last).filter(|_| !self.conjugation.starts_with("一段"));
        if self.conjugation.starts_with("サ変") {
            let (root, kana) =
                root.strip_suffix('ず').map_or((root.trim_end_matches('す'), 'し'), |root| (root, 'じ'));
            format!("{root}{kana}")
        } else if self.conjugation.starts_with("カ変") {
            root.replace('く', if form == Form::Negative { "こ" } else { "き" })
        } else if form == Form::Euphonic && self.conjugation.contains("促音便") && last == 'く' {
            format!("{root}っ")
        } else if form == Form::Euphonic && self.conjugation.contains("ウ音便") {
            self.lemma.to_owned()
        } else {
            row.map_or_else(|| root.to_owned(), |row| format!("{root}{}", row[form as usize]))
        }
    }

    /// Puts this verb in `form`.
    pub fn conjugate(&mut self, form: Form) {
        self.text = self.conjugated(form).into();
        self.form = ["基本形", "連用形", "未然形", "連用タ接続"][form as usize];
    }

    /// `suffix`, which starts with た or て, as it sounds after this verb.
    pub fn voiced(&self, suffix: &str) -> String {
        let is_voiced = self.conjugation.starts_with("五段") && self.lemma.ends_with(['ぐ', 'ぬ', 'ぶ', 'む']);
        match (suffix.strip_prefix('た'), suffix.strip_prefix('て')) {
            (Some(rest), _) if is_voiced => format!("だ{rest}"),
            (_, Some(rest)) if is_voiced => format!("で{rest}"),
            _ => suffix.to_owned(),
        }
    }
}

/// The text of `morphs`.
pub fn joined(morphs: &[Morph]) -> String {
    let mut text = String::with_capacity(morphs.iter().map(|morph| morph.text.len()).sum());
    text.extend(morphs.iter().map(|morph| &*morph.text));
    text
}

/// Morphemes written out once, so that the text of any run of them is at hand.
pub struct Line {
    text: String,
    bounds: Vec<usize>,
}

impl Line {
    pub fn new(morphs: &[Morph]) -> Self {
        let mut text = String::with_capacity(8 * morphs.len());
        let mut bounds = vec![0; morphs.len() + 1];
        for (morph, end) in morphs.iter().zip(&mut bounds[1..]) {
            text += &morph.text;
            *end = text.len();
        }
        Self { text, bounds }
    }

    /// The text of these morphemes.
    #[inline]
    pub fn slice(&self, morphs: &Range<usize>) -> &str {
        &self.text[self.bounds[morphs.start]..self.bounds[morphs.end]]
    }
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

#[cfg(test)]
mod tests {
    use shingi_core::text::tokenize;

    use super::*;

    #[test]
    fn every_kind_of_verb_conjugates() {
        for (verb, expected) in [
            ("取り組む", "取り組み 取り組ま 取り組んだ"),
            ("行う", "行い 行わ 行った"),
            ("行く", "行き 行か 行った"),
            ("防ぐ", "防ぎ 防が 防いだ"),
            ("示す", "示し 示さ 示した"),
            ("図る", "図り 図ら 図った"),
            ("進める", "進め 進め 進めた"),
            ("講ずる", "講じ 講じ 講じた"),
            ("来る", "来 来 来た"),
        ] {
            let text = format!("{verb}。");
            let verb = Morph::new(&tokenize(&text)[0]);
            let forms = [Form::Stem, Form::Negative, Form::Euphonic].map(|form| verb.conjugated(form));
            assert_eq!(forms.join(" ") + &verb.voiced("た"), expected);
        }
    }
}

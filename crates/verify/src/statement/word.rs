//! The content words of a sentence, each in its place in the parse.

use std::borrow::Borrow;
use std::iter::successors;

use shingi_core::text::{Phrases, Script};
use shingi_japanese::spelling::{self, Meaning};
use shingi_japanese::{Pos, Quantity, Span, Token, words};

use crate::lists::{acts, content};

/// The most tokens that one listed word spans.
const LONGEST_ENTRY: usize = 3;
pub(crate) const NEGATIVE_PREFIXES: [char; 4] = ['不', '非', '未', '無'];

/// The weights of words, as shares of a noun's. Retelling changes verbs far more often than nouns.
pub(crate) mod weight {
    pub const FILLER: f32 = 0.15;
    pub const MODIFIER: f32 = 0.25;
    /// Of a light verb, or any word in hiragana.
    pub const LIGHT: f32 = 0.3;
    /// Of one character. From here up, a word tells one passage from another.
    pub const SHORT: f32 = 0.4;
    pub const VERB: f32 = 0.45;
    pub const QUALITY: f32 = 0.6;
    /// Of a noun that is the predicate: 整備する.
    pub const ACT: f32 = 0.8;
    pub const NOUN: f32 = 1.0;
    pub const NAME: f32 = 1.2;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A person, place or organisation.
    Name,
    Noun,
    /// A noun that takes する.
    Act,
    Verb,
    /// An adjective of either kind.
    Quality,
    /// An adverb, a prefix or a suffix.
    Modifier,
    /// A predicate with no content of its own: ある, ない, なる.
    Function,
    Figure(Quantity),
}

/// How far an act has come, or in what other way a sentence brings it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// In the past.
    Done,
    /// Going on, or a state.
    Holding,
    /// Begun and not finished: 策定を進めている.
    Unfinished,
    /// Said to come.
    Coming,
    /// Intended, needed or prepared for.
    Planned,
    /// Only being looked into.
    Studied,
    /// Asked of somebody else.
    Demanded,
    /// Put forward in the form of a question: 足りないのではないか.
    Suggested,
    Asked,
    /// A condition, a purpose, or what would follow from a condition.
    Supposed,
    /// Named as a topic, or as what somebody else asked.
    Mentioned,
    /// The sentence does not say.
    Unmarked,
}

impl Stage {
    /// Whether the speaker takes a position on the act at all.
    pub fn is_asserted(self) -> bool {
        !matches!(self, Self::Asked | Self::Supposed | Self::Mentioned)
    }
}

/// What a noun is to the word that it depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Subject,
    /// The subject of a passive.
    Patient,
    /// Marked by は, so the subject or the object.
    Topic,
    /// Marked by について.
    About,
    Object,
    Goal,
    Source,
    /// What something is compared with.
    Standard,
    /// Marked by の.
    Of,
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// The dictionary form in its usual spelling.
    pub key: String,
    lemma: String,
    pub meaning: &'static Meaning,
    pub kind: Kind,
    /// Its place in the statement's text.
    pub span: Span,
    /// Its place in the document.
    pub source: Span,
    /// The run of nouns that it is part of.
    pub compound: Span,
    /// It, with its ending and its frames.
    pub phrase: Span,
    /// How many words ahead its head stands; 0 for the last of a sentence.
    pub to_head: usize,
    /// Only the last word of a bunsetsu has one.
    pub role: Option<Role>,
    pub is_predicate: bool,
    /// Whether it is a verb, or a noun made one by する.
    pub is_verbal: bool,
    /// Whether it only frames an earlier predicate: the 予定 of 直す予定です.
    pub is_frame: bool,
    pub is_passive: bool,
    /// Whether a comma or a stop follows it.
    pub pauses: bool,
    pub is_denied: bool,
    pub stage: Stage,
    /// Whether the model of modality left little doubt about `stage`.
    pub is_sure: bool,
}

impl Word {
    pub(super) fn new(lemma: &str, kind: Kind, span: Span, source: Span) -> Self {
        Self {
            key: spelling::usual(lemma).to_owned(),
            lemma: lemma.to_owned(),
            meaning: spelling::meaning(lemma),
            kind,
            span,
            source,
            compound: span,
            phrase: span,
            to_head: 0,
            role: None,
            is_predicate: false,
            is_verbal: false,
            is_frame: false,
            is_passive: false,
            pauses: false,
            is_denied: false,
            stage: Stage::Unmarked,
            is_sure: false,
        }
    }

    pub fn figure(&self) -> Option<&Quantity> {
        match &self.kind {
            Kind::Figure(figure) => Some(figure),
            _ => None,
        }
    }

    /// Whether `list` has it, in any spelling.
    pub fn is(&self, list: &Phrases) -> bool {
        list.has(&self.lemma) || spelling::variants(&self.lemma).iter().any(|variant| list.has(variant))
    }

    /// Its class among those of the shared reading, or an empty string.
    pub fn class(&self) -> &'static str {
        words::class(&self.lemma).unwrap_or_default()
    }

    pub fn is_nominal(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Noun | Kind::Act)
    }

    pub fn ends_sentence(&self) -> bool {
        self.to_head == 0
    }

    pub fn ends_clause(&self) -> bool {
        self.ends_sentence() || self.is_predicate && self.pauses
    }

    pub fn ends_compound(&self) -> bool {
        self.span.end == self.compound.end
    }

    /// Whether it leaves the meaning to the word that depends on it.
    pub fn is_light(&self) -> bool {
        self.kind == Kind::Function || self.is_frame || self.is(acts::LIGHT)
    }

    /// Whether it makes the word that depends on it a plan or a need.
    pub fn intends(&self) -> bool {
        matches!(self.class(), "planning" | "needing" | "requesting") || self.is(acts::INTENDING)
    }

    /// Whether it only completes the word that depends on it.
    pub fn is_auxiliary(&self) -> bool {
        self.is_light() || self.intends() || self.class() == "considering" || self.is(acts::DECIDING)
    }

    /// How much of a claim's meaning it carries.
    pub fn weight(&self) -> f32 {
        let is_short = self.key.chars().nth(1).is_none();
        match self.kind {
            Kind::Function => 0.0,
            Kind::Figure(_) => weight::NOUN,
            _ if self.is(content::QUANTITIES) => weight::NOUN,
            _ if self.is(content::FILLERS) => weight::FILLER,
            Kind::Modifier => weight::MODIFIER,
            _ if is_kana(&self.lemma) || self.is(acts::LIGHT) => weight::LIGHT,
            Kind::Verb => weight::VERB,
            _ if is_short => weight::SHORT,
            Kind::Quality => weight::QUALITY,
            Kind::Act if self.is_predicate => weight::ACT,
            Kind::Act | Kind::Noun => weight::NOUN,
            Kind::Name => weight::NAME,
        }
    }
}

fn is_kana(text: &str) -> bool {
    text.chars().all(|c| Script::of(c) == Script::Hiragana)
}

/// The content word that starts `tokens`, with how many of them it takes.
pub(super) fn first_word(tokens: &[Token]) -> Option<(String, Kind, usize)> {
    let first = &tokens[0];
    let kind = kind_of(first)?;
    for length in (2..=tokens.len().min(LONGEST_ENTRY)).rev() {
        let last = &tokens[length - 1];
        let joined: String = tokens[..length].iter().map(Token::surface).collect();
        let is_negated = length == 2 && first.surface().trim_matches(NEGATIVE_PREFIXES).is_empty();
        if is_negated && last.pos == Pos::Noun || last.pos != Pos::Particle && spelling::meaning(&joined).is_listed() {
            return Some((joined, kind_of(last).filter(|&kind| kind != Kind::Modifier).unwrap_or(Kind::Noun), length));
        }
    }
    // The dictionary takes 行った for 行く, which minutes seldom mean.
    Some((if first.surface() == "行っ" { "行う" } else { first.lemma() }.to_owned(), kind, 1))
}

fn kind_of(token: &Token) -> Option<Kind> {
    let surface = token.surface();
    Some(match (token.pos, token.detail) {
        _ if content::GRAMMATICAL.has(token.lemma()) => return None,
        (Pos::Prefix, "名詞接続") if !is_kana(surface) && surface != "御" => Kind::Modifier,
        (Pos::Prefix, _) if content::TOTALS.has(surface) => Kind::Modifier,
        (Pos::Adverb, _) if !is_kana(surface) => Kind::Modifier,
        (Pos::Noun, "非自立") if content::LIMITS.has(surface) || content::OUT_OF.has(surface) => Kind::Modifier,
        (Pos::Symbol, _) => return None,
        _ if !token.is_content() => return None,
        (Pos::Verb, _) => Kind::Verb,
        (Pos::Adjective, _) | (_, "形容動詞語幹" | "ナイ形容詞語幹") => Kind::Quality,
        (_, "固有名詞") => Kind::Name,
        (_, "サ変接続") => Kind::Act,
        (_, "接尾") if is_kana(surface) && !spelling::meaning(surface).is_listed() => return None,
        (_, "接尾" | "副詞可能" | "数") => Kind::Modifier,
        _ => Kind::Noun,
    })
}

/// The word at `at`, its head, the head of that, and so on to the end of the sentence.
pub(crate) fn path(words: &[impl Borrow<Word>], at: usize) -> impl Iterator<Item = usize> + Clone {
    successors(Some(at), |&it| Some(it + words[it].borrow().to_head).filter(|&head| head > it))
}

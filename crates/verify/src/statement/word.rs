//! The content words of a text, each with what the grammar around it says.

use std::ops::Range;

use shingi_core::text::{Morpheme, Phrases, Pos, Script};
use shingi_core::{Span, phrases};

use super::{Aspect, Figure, Polarity, Role};
use crate::lexicon::{self, Class, Entry, NEGATIVE_PREFIXES};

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
    Figure(Figure),
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// The dictionary form.
    pub key: String,
    pub entry: &'static Entry,
    pub kind: Kind,
    pub span: Span,
    /// The run of nouns that it is part of.
    pub compound: Span,
    /// It, with its ending and any light verbs that complete it.
    pub phrase: Span,
    pub is_predicate: bool,
    /// Whether it is a verb, or a noun made one by する.
    pub is_verbal: bool,
    pub is_passive: bool,
    pub ends_sentence: bool,
    /// Whether a comma or a stop follows it.
    pub pauses: bool,
    /// What the particle right after it marks.
    pub particle: Option<Role>,
    pub polarity: Polarity,
    /// The polarity of the predicate that it belongs to.
    pub clause_polarity: Polarity,
    pub aspect: Aspect,
    /// The aspect of the predicate that ends its clause.
    clause_aspect: Aspect,
}

/// Words that the dictionary calls content, and that only carry grammar.
const GRAMMATICAL: &Phrases = phrases!(
    "ない 無い できる 出来る おる ござる いただく 頂く いう まいる 参る いく くる 致す 得る いける しれる"
    "くださる つく おく なし ところ"
);
/// The most tokens that one listed word spans.
const LONGEST_ENTRY: usize = 3;

impl Word {
    pub fn figure(&self) -> Option<&Figure> {
        match &self.kind {
            Kind::Figure(figure) => Some(figure),
            _ => None,
        }
    }

    pub fn is_nominal(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Noun | Kind::Act)
    }

    pub fn ends_clause(&self) -> bool {
        self.ends_sentence || self.is_predicate && self.pauses
    }

    pub fn ends_compound(&self) -> bool {
        self.span.end == self.compound.end
    }

    /// Whether, as a predicate, it tells of a wish or of words and not of a deed.
    pub fn is_tentative(&self) -> bool {
        [Class::Intent, Class::Declared, Class::Report].iter().any(|&class| self.entry.is(class))
    }

    /// Whether it only completes the word before it.
    pub fn is_auxiliary(&self) -> bool {
        [Class::Light, Class::Intent, Class::Study].iter().any(|&class| self.entry.is(class))
    }

    /// How much of a claim's meaning it carries. Retelling changes verbs far more often than nouns.
    pub fn weight(&self) -> f32 {
        let is_short = self.key.chars().nth(1).is_none();
        let is_kana = self.key.chars().all(|c| Script::of(c) == Script::Hiragana);
        match self.kind {
            Kind::Figure(_) => 1.0,
            _ if self.entry.is(Class::Quantity) => 1.0,
            _ if self.entry.is(Class::Filler) => 0.15,
            Kind::Modifier => 0.25,
            _ if is_kana || self.entry.is(Class::Light) => 0.3,
            Kind::Verb => 0.45,
            _ if is_short => 0.4,
            Kind::Quality => 0.6,
            Kind::Act if self.is_predicate => 0.8,
            Kind::Act | Kind::Noun => 1.0,
            Kind::Name => 1.2,
        }
    }
}

pub(super) fn read(text: &str, tokens: &[Morpheme], figures: Vec<(Span, Figure)>) -> Vec<Word> {
    let (mut words, places) = content(text, tokens, figures);
    for index in (0..words.len()).rev() {
        let until = places.get(index + 1).map_or(tokens.len(), |next| next.start);
        let between = &tokens[places[index].end.min(until)..until];
        let (word, later) = words[index..].split_first_mut().expect("the index is in range");
        inflect(text, word, between, later.first());
    }
    for run in words.chunk_by_mut(|a, b| a.span.end == b.span.start && !a.is_predicate && b.kind != Kind::Verb) {
        let compound = run[0].span.cover(run[run.len() - 1].span);
        run.iter_mut().for_each(|word| word.compound = compound);
    }
    words
}

/// The words, as yet without their grammar, and the tokens of each.
fn content(text: &str, tokens: &[Morpheme], figures: Vec<(Span, Figure)>) -> (Vec<Word>, Vec<Range<usize>>) {
    let (mut words, mut places) = (Vec::new(), Vec::new());
    let mut figures = figures.into_iter().peekable();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let found = if let Some((span, figure)) = figures.next_if(|(span, _)| span.start < token.span.end) {
            let length = tokens[at..].iter().take_while(|token| token.span.start < span.end).count();
            Some((span.slice(text).to_owned(), Kind::Figure(figure), span, length.max(1)))
        } else {
            let limit = figures.peek().map_or(text.len(), |(span, _)| span.start);
            let free = tokens[at..].iter().take(LONGEST_ENTRY).take_while(|token| token.span.end <= limit).count();
            word_at(text, &tokens[at..at + free.max(1)])
        };
        let Some((mut key, kind, span, length)) = found else {
            at += 1;
            continue;
        };
        // 行った is 行う, except where somebody goes somewhere.
        if token.surface == "行っ" && !text[..span.start].ends_with(['に', 'へ']) {
            key = "行う".to_owned();
        }
        words.push(Word {
            entry: lexicon::entry(&key),
            key,
            kind,
            span,
            compound: span,
            phrase: span,
            is_predicate: false,
            is_verbal: false,
            is_passive: false,
            ends_sentence: false,
            pauses: false,
            particle: None,
            polarity: Polarity::Affirmed,
            clause_polarity: Polarity::Affirmed,
            aspect: Aspect::Unmarked,
            clause_aspect: Aspect::Unmarked,
        });
        places.push(at..at + length);
        at += length;
    }
    (words, places)
}

/// The word that starts `tokens`, with how many of them it takes.
fn word_at(text: &str, tokens: &[Morpheme]) -> Option<(String, Kind, Span, usize)> {
    let first = &tokens[0];
    let kind = kind_of(first)?;
    for length in (2..=tokens.len()).rev() {
        let last = &tokens[length - 1];
        let span = first.span.cover(last.span);
        let is_negated = length == 2 && NEGATIVE_PREFIXES.has(first.surface) && last.pos == Pos::Noun;
        if is_negated || last.pos != Pos::Particle && lexicon::entry(span.slice(text)).is_listed() {
            let kind = kind_of(last).filter(|&kind| kind != Kind::Modifier).unwrap_or(Kind::Noun);
            return Some((span.slice(text).to_owned(), kind, span, length));
        }
    }
    Some((first.lemma().to_owned(), kind, first.span, 1))
}

fn kind_of(token: &Morpheme) -> Option<Kind> {
    let is_kana = || token.surface.chars().all(|c| Script::of(c) == Script::Hiragana);
    Some(match (token.pos, token.detail()) {
        _ if GRAMMATICAL.has(token.lemma()) => return None,
        (Pos::Prefix, "名詞接続") if !is_kana() && token.surface != "御" => Kind::Modifier,
        (Pos::Adverb, _) if !is_kana() => Kind::Modifier,
        (Pos::Noun, "非自立") if matches!(token.surface, "以上" | "以下" | "以内" | "場合") => {
            Kind::Modifier
        }
        _ if !token.is_content() => return None,
        (Pos::Verb, _) => Kind::Verb,
        (Pos::Adjective, _) | (_, "形容動詞語幹" | "ナイ形容詞語幹") => Kind::Quality,
        (_, "固有名詞") => Kind::Name,
        (_, "サ変接続") => Kind::Act,
        (_, "接尾") if is_kana() && !lexicon::entry(token.surface).is_listed() => return None,
        (_, "接尾" | "副詞可能" | "数") => Kind::Modifier,
        _ => Kind::Noun,
    })
}

/// Reads the tokens `between` a word and the `next`, which has been read already.
fn inflect(text: &str, word: &mut Word, between: &[Morpheme], next: Option<&Word>) {
    let is_stop = |token: &Morpheme| matches!(token.surface, "。" | "?" | "!");
    let pause = between.iter().position(|token| is_stop(token) || matches!(token.surface, "、" | ","));
    let tokens = &between[..pause.map_or(between.len(), |pause| pause + 1)];
    let ending = tokens.last().map_or("", |last| &text[word.span.end.min(last.span.end)..last.span.end]);
    // The dictionary makes one token of % and the comma or stop after it.
    let after = &text[word.span.end..];
    let next = next.filter(|_| !between.iter().any(is_stop) && !after.starts_with('。'));
    let inflects = |token: &Morpheme| matches!(token.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary);
    let is_verbal = word.kind == Kind::Verb || tokens.iter().any(|token| matches!(token.lemma(), "する" | "いたす"));
    word.phrase.end += ending.trim_end_matches(['、', '。', ',']).len();
    word.is_verbal = is_verbal;
    word.pauses = pause.is_some() || after.starts_with(['、', '。']);
    word.ends_sentence = next.is_none();
    word.is_predicate = is_verbal
        || word.ends_sentence
        || tokens.iter().any(inflects)
        || word.key.ends_with('い') && word.kind == Kind::Quality;
    word.is_passive = tokens.iter().any(|token| matches!(token.lemma(), "れる" | "られる" | "いただく"));
    word.polarity = if word.entry.is(Class::Idiom) { Polarity::Affirmed } else { Polarity::of(ending) };
    word.particle = Role::of(ending).filter(|_| !is_verbal);
    let own_aspect = word.is_predicate.then(|| Aspect::of(ending, tokens, is_verbal, word.ends_sentence)).flatten();
    let is_bare_stem = ending.is_empty() && word.span.slice(text) != word.key;
    word.aspect = match own_aspect {
        _ if matches!(word.key.as_str(), "済み" | "済") => Aspect::Done,
        _ if next.is_some_and(|next| next.key == "場合") => Aspect::Planned,
        // In 通知した上で the past is only earlier than what follows.
        Some(Aspect::Done) if ending.contains("た上で") => next.map_or(Aspect::Done, |next| next.clause_aspect),
        Some(aspect) => aspect,
        None => next.map_or(Aspect::Unmarked, |next| {
            // The two halves of 使い切った are one verb.
            let is_first_half = is_bare_stem && next.kind == Kind::Verb && next.span.len() <= "切っ".len();
            if word.is_predicate && !is_first_half { next.clause_aspect } else { next.aspect }
        }),
    };
    word.clause_aspect = word.aspect;
    word.clause_polarity = word.polarity;
    let Some(next) = next else { return };
    let is_conjoined = word.is_predicate && (word.pauses || ending.ends_with(['て', 'し', 'ず']) || is_bare_stem);
    if next.is_auxiliary() && !is_conjoined && (next.is_predicate || next.phrase != next.span) {
        word.polarity = word.polarity.under(next.polarity);
        word.clause_polarity =
            word.polarity.under(if next.is_predicate { Polarity::Affirmed } else { next.clause_polarity });
        word.phrase.end = next.phrase.end;
        if !matches!(own_aspect, Some(Aspect::Done | Aspect::Ongoing)) {
            word.aspect = match next.aspect {
                _ if next.entry.is(Class::Study) => Aspect::Studied,
                Aspect::Studied => Aspect::Studied,
                _ if next.entry.is(Class::Intent) => Aspect::Planned,
                Aspect::Done | Aspect::Ongoing if next.entry.is(Class::Progress) => Aspect::Unfinished,
                aspect => aspect,
            };
        }
    } else if !word.is_predicate {
        word.clause_polarity = next.clause_polarity;
    } else if own_aspect.is_none() && !is_conjoined && !matches!(word.aspect, Aspect::Planned | Aspect::Studied) {
        // It qualifies a noun, and is still to come only if the whole clause is.
        word.aspect = if word.aspect == Aspect::Coming { word.aspect } else { Aspect::Unmarked };
    }
    if word.kind == Kind::Act && ending.is_empty() && next.key == "中" {
        word.aspect = Aspect::Unfinished;
    }
    // In 設置し、開放したいと考えております both acts are wished, and only the thinking goes on.
    let is_wish = own_aspect == Some(Aspect::Planned) && next.is_auxiliary() && ending.ends_with("たいと");
    let ends_clause = word.is_predicate && word.pauses && word.aspect != Aspect::Unmarked
        || own_aspect == Some(Aspect::Coming)
        || is_wish;
    word.clause_aspect = if ends_clause { word.aspect } else { next.clause_aspect };
}

//! Groups morphemes into phrases (bunsetsu), and reads how each links to what follows.

use std::ops::Range;

use shingi_core::phrases;
use shingi_core::text::{Phrases, Pos, Script};

use super::morph::{Line, Morph};

/// How a phrase links to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// また, しかし.
    Conjunction,
    /// 積極的に, 今後.
    Adverb,
    /// 公園を, 区に: a noun with a case.
    Argument,
    /// 区は.
    Topic,
    /// 開設に向け, 公園について: a noun with a compound particle.
    Adjunct,
    /// 公園の, 開設に向けた.
    Genitive,
    /// 新たな, この.
    Attribute,
    /// 整備する, before a noun.
    Relative,
    /// 公園や.
    Parallel,
    /// 整備し、, 整備するなど、.
    Sequence,
    /// 整備するとともに、.
    Addition,
    /// 整備するため、, 整備したが、.
    Subordinate,
}

/// Verbs that act as particles after に.
const PARTICLE_VERBS_AFTER_NI: &Phrases =
    phrases!("向ける 応じる 基づく 伴う 加える 係る 比べる 先立つ よる 沿う 当たる あわせる 合わせる おく つく 対す");
/// And after を.
const PARTICLE_VERBS_AFTER_WO: &Phrases = phrases!("踏まえる 通じる 含める 含む はじめる");
/// After を these make a compound particle: 〜を契機に, 〜を目的として.
const PARTICLE_NOUNS: &Phrases =
    phrases!("はじめ 初め 始め きっかけ 契機 機 対象 目的 もと 基 中心 前提 柱 念頭 目途 めど テーマ 皮切り 参考 理由");
/// A clause that ends in one of these gives an example or a means, and is itself asserted.
pub const MEANS: &Phrases = phrases!("ことにより ことによって ことで など 等");
/// Marks of unprepared speech.
const LOOSE_WORDS: &Phrases = phrases!(
    "って なんか なんて とか ね よ かな じゃ ちゃう てる これ それ それら そこ ここ あれ こちら そういう こういう そんな"
    "こんな ちょっと おっしゃる さっき やっぱり みたい けど あと 申し上げる 先ほど 先ほども 先程 辺り いらっしゃる"
    "わけ"
);
const PARTICLES: &Phrases = phrases!("を が に へ と で から まで より も か は や の");

/// A content word with its particles and auxiliaries.
pub struct Phrase<'a> {
    pub morphs: Range<usize>,
    /// Without any comma at its end.
    pub text: &'a str,
    /// The bytes of `text` that are its leading noun.
    noun_length: usize,
    pub comma: bool,
    pub link: Link,
    /// Its last particle.
    pub particle: &'static str,
    /// Whether nouns with cases may hang on it.
    pub is_predicate: bool,
    /// Whether it has a verb.
    pub is_verb: bool,
    pub is_negative: bool,
    pub has_number: bool,
    /// Whether it is like そういうもの.
    is_pointer: bool,
    /// Whether its noun names an action, as 整備 does.
    pub is_action: bool,
    /// Whether its noun is a time, or otherwise stands as an adverb.
    pub is_time: bool,
    /// Whether it turns a clause into a thing that is then thought, asked or aimed at.
    pub opens_scope: bool,
    /// How many marks of unprepared speech it has.
    pub looseness: usize,
}

/// The phrases of `morphs`. A bracketed stretch is never split.
pub fn group<'a>(morphs: &[Morph], line: &'a Line) -> Vec<Phrase<'a>> {
    let mut phrases = Vec::with_capacity(morphs.len() / 2);
    let (mut start, mut depth) = (0, 0_usize);
    for at in 0..morphs.len() {
        if at > start && depth == 0 && starts_phrase(&morphs[start..at], &morphs[at..]) {
            phrases.push(Phrase::new(morphs, line, start..at));
            start = at;
        }
        if morphs[at].pos == Pos::Symbol && !morphs[at].is_comma() {
            depth += morphs[at].text.matches(['「', '『', '(', '〔', '【']).count();
            depth = depth.saturating_sub(morphs[at].text.matches(['」', '』', ')', '〕', '】']).count());
        }
    }
    phrases.extend((start < morphs.len()).then(|| Phrase::new(morphs, line, start..morphs.len())));
    for at in 1..phrases.len() {
        // In 「計画を策定、」 and 「利用者は2倍、」 the noun is a predicate.
        let is_governed = matches!(phrases[at - 1].particle, "を" | "が") && !phrases[at - 1].comma;
        let follows_topic = matches!(phrases[at - 1].particle, "は" | "が");
        let phrase = &mut phrases[at];
        let is_stated = follows_topic && phrase.has_number && !phrase.is_time;
        if (is_governed && phrase.is_action || is_stated) && phrase.comma && phrase.noun_length == phrase.text.len() {
            (phrase.is_predicate, phrase.is_verb, phrase.link) = (true, true, Link::Subordinate);
        }
    }
    phrases
}

fn starts_phrase(before: &[Morph], rest: &[Morph]) -> bool {
    let (previous, next) = (&before[before.len() - 1], &rest[0]);
    let continues_noun = previous.is_nominal() || (previous.pos == Pos::Symbol && !previous.is_comma());
    if previous.is_comma() {
        // The comma of 二、三 or 1,200 is inside a number.
        let in_number = before.len() > 1 && before[before.len() - 2].detail == "数" && next.detail == "数";
        return !in_number && !matches!(next.pos, Pos::Particle | Pos::Auxiliary);
    }
    match next.pos {
        Pos::Particle | Pos::Auxiliary => false,
        Pos::Symbol => next.text.starts_with(['「', '『']) && !continues_noun,
        // A lone kana, or an adverb inside a name, is a word that the dictionary has split wrongly.
        Pos::Noun | Pos::Other
            if next.text.len() == 3 && next.text.starts_with(|c| Script::of(c) == Script::Hiragana) =>
        {
            false
        }
        Pos::Adverb if previous.detail == "固有名詞" => false,
        Pos::Noun if previous.pos == Pos::Adverb && before.len() > 1 => false,
        _ if previous.pos == Pos::Prefix || next.detail == "接尾" || next.is("どおり") => false,
        Pos::Noun if next.detail == "非自立" => false,
        Pos::Noun
            if previous.is("を")
                && PARTICLE_NOUNS.has(next.lemma)
                && rest.get(1).is_some_and(|after| !after.is_nominal()) =>
        {
            false
        }
        Pos::Noun | Pos::Prefix if continues_noun => before.len() == 1 && is_adverbial(previous.lemma),
        // A verb's stem before a noun is part of a compound that the dictionary lacks.
        Pos::Noun => !(before.len() == 1 && previous.form.starts_with("連用") && previous.pos == Pos::Verb),
        Pos::Verb => {
            let acts_as_particle = is_compound_particle(previous, next)
                && next.form != "未然形"
                && rest.get(1).is_some_and(|after| after.pos != Pos::Verb && !after.is("たい"))
                && rest.get(2).is_none_or(|after| after.detail != "非自立" || after.pos == Pos::Noun);
            let is_light = matches!(next.lemma, "する" | "できる") && previous.pos != Pos::Particle;
            !(next.detail == "非自立" || is_light || acts_as_particle || continues_noun || previous.pos == Pos::Verb)
        }
        Pos::Adjective => {
            next.detail != "非自立"
                && !continues_noun
                && !(next.is_negative() && (previous.inflects() || previous.is("は") || previous.is("も")))
        }
        Pos::Conjunction => !continues_noun,
        Pos::Adverb => !(previous.is("は") && matches!(next.lemma, "もとより" | "もちろん")),
        _ => true,
    }
}

fn is_compound_particle(case: &Morph, verb: &Morph) -> bool {
    case.is("に") && PARTICLE_VERBS_AFTER_NI.has(verb.lemma) || case.is("を") && PARTICLE_VERBS_AFTER_WO.has(verb.lemma)
}

fn is_loose(morph: &Morph) -> bool {
    let breaks_off = morph.pos == Pos::Symbol && phrases!(".. -- ― ─ —").is_in(&morph.text);
    morph.pos == Pos::Other || breaks_off || LOOSE_WORDS.has(morph.lemma)
}

fn is_adverbial(word: &str) -> bool {
    matches!(word, "今後" | "現在" | "今回" | "今" | "これ" | "私" | "今般" | "引き続き" | "先般" | "先ほど" | "一層")
}

impl<'a> Phrase<'a> {
    fn new(all: &[Morph], line: &'a Line, range: Range<usize>) -> Self {
        let comma = range.len() > 1 && all[range.end - 1].is_comma();
        let morphs = &all[range.start..range.end - usize::from(comma)];
        let text = line.slice(&(range.start..range.start + morphs.len()));
        let nouns = morphs.iter().take_while(|morph| morph.is_nominal() || morph.pos == Pos::Symbol).count();
        let (noun, after) = morphs.split_at(nouns);
        let as_particle = matches!(after, [case, verb, ..] if is_compound_particle(case, verb));
        let is_verb = !as_particle && after.iter().any(|morph| morph.pos == Pos::Verb);
        let is_predicate = !as_particle && after.iter().any(Morph::inflects);
        let last = &morphs[morphs.len() - 1];
        let particle = (last.pos == Pos::Particle).then(|| PARTICLES.get(&last.text)).flatten();
        let is_time =
            noun.last().is_some_and(|last| last.detail == "副詞可能" || last.text.ends_with(['年', '度', '月']));
        let is_scope = |pair: &[Morph]| {
            pair[0].inflects()
                && matches!(&*pair[1].text, "こと" | "よう" | "と" | "か" | "の" | "という" | "と考える" | "と思う")
        };
        let mut phrase = Self {
            morphs: range,
            noun_length: noun.iter().map(|morph| morph.text.len()).sum(),
            comma,
            link: Link::Argument,
            particle: particle.unwrap_or(""),
            is_predicate,
            is_verb,
            is_negative: morphs.iter().any(Morph::is_negative),
            has_number: noun.iter().any(|morph| morph.detail == "数"),
            is_action: noun.last().is_some_and(|last| last.detail == "サ変接続" || last.is("化")),
            is_time,
            is_pointer: matches!(morphs, [first, second, ..] if first.pos == Pos::Adnominal && second.pos == Pos::Noun),
            opens_scope: morphs.windows(2).any(is_scope),
            looseness: morphs.iter().filter(|morph| is_loose(morph)).count(),
            text,
        };
        phrase.link = phrase.read_link(morphs, as_particle);
        phrase.is_verb &= phrase.link != Link::Adverb;
        phrase
    }

    fn read_link(&self, morphs: &[Morph], as_particle: bool) -> Link {
        let (first, last) = (&morphs[0], &morphs[morphs.len() - 1]);
        let previous = &morphs[morphs.len().saturating_sub(2)];
        let ends = |endings: &Phrases| endings.ends(self.text);
        let is_quality = |morph: &Morph| morph.detail == "形容動詞語幹" || morph.is("的");
        match last.pos {
            _ if matches!(first.pos, Pos::Conjunction | Pos::Other) && morphs.len() == 1 => Link::Conjunction,
            Pos::Adnominal => Link::Attribute,
            Pos::Conjunction => Link::Parallel,
            _ if self.particle == "の" => Link::Genitive,
            _ if ends(phrases!("はもとより はもちろん")) => Link::Adjunct,
            _ if first.pos == Pos::Adverb && !self.is_predicate => Link::Adverb,
            _ if self.particle == "は" => Link::Topic,
            _ if self.is_verb && ends(phrases!("とともに と共に ほか")) => Link::Addition,
            _ if self.is_verb
                && self.comma
                && ends(MEANS)
                && morphs.iter().rev().take(3).any(|morph| morph.pos == Pos::Verb) =>
            {
                Link::Sequence
            }
            _ if self.is_predicate && ends(phrases!("ており でおり")) && self.comma => Link::Addition,
            Pos::Auxiliary if last.is("な") => Link::Attribute,
            _ if last.inflects() && matches!(last.form, "基本形" | "体言接続") => match self.is_predicate {
                false => Link::Genitive,
                true if !self.is_verb && morphs.len() == 1 => Link::Attribute,
                true => Link::Relative,
            },
            _ if as_particle => Link::Adjunct,
            _ if self.particle == "に" && PARTICLE_NOUNS.has(previous.lemma) && self.text.contains('を') => {
                Link::Adjunct
            }
            Pos::Adjective if !self.comma => Link::Adverb,
            _ if last.form.starts_with("仮定") => Link::Subordinate,
            _ if last.inflects() || last.is_te() => Link::Sequence,
            Pos::Particle if last.detail == "接続助詞" => Link::Subordinate,
            Pos::Particle if ends(phrases!("に対する に関する における という といった")) => {
                Link::Genitive
            }
            Pos::Particle if last.detail == "並立助詞" => Link::Parallel,
            Pos::Particle if self.particle == "に" && is_quality(previous) => Link::Adverb,
            _ if self.is_predicate && !matches!(self.particle, "を" | "が" | "と" | "も" | "か") && self.comma => {
                Link::Subordinate
            }
            Pos::Particle if last.lemma == "など" && !self.comma && !self.is_predicate => Link::Parallel,
            Pos::Particle if self.particle.is_empty() => Link::Adjunct,
            Pos::Particle => Link::Argument,
            _ if self.is_predicate => Link::Subordinate,
            _ if self.noun_length < self.text.len() => Link::Adjunct,
            _ if self.is_time || is_adverbial(last.lemma) || last.detail == "代名詞" => Link::Adverb,
            _ if self.comma => Link::Parallel,
            _ => Link::Argument,
        }
    }

    /// Its leading noun; empty when it has none.
    pub fn noun(&self) -> &str {
        &self.text[..self.noun_length]
    }

    /// Whether words that modify a noun may hang on it.
    pub fn is_noun(&self) -> bool {
        let makes_verb = self.is_verb && self.is_action;
        let is_quality = self.link == Link::Attribute || (self.link == Link::Adverb && self.particle == "に");
        (self.noun_length > 0 || self.is_pointer)
            && !makes_verb
            && !is_quality
            && !(self.link == Link::Adverb && is_adverbial(self.text))
    }

    /// Leaves the comma that ends its `morphs` only where a reader needs one.
    pub fn punctuate(&self, morphs: &mut [Morph]) {
        let Some((comma, words)) = morphs.split_last_mut().filter(|_| self.comma) else { return };
        let last = words.iter().rev().find_map(|word| word.text.chars().next_back());
        let ends_in_particle = last.is_some_and(|c| Script::of(c) == Script::Hiragana && !"しえけめきじ".contains(c));
        let joins_closely = matches!(self.link, Link::Argument | Link::Topic | Link::Adverb | Link::Adjunct);
        comma.text = if joins_closely && ends_in_particle && self.particle != "か" { "" } else { "、" }.into();
    }
}

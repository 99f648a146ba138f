//! The parts of a parsed sentence that are kept or cut whole.

use std::ops::Range;

use shingi_discourse::ends_free_clause;
use shingi_japanese::words::{class, plain};
use shingi_japanese::{BunsetsuKind, Case, Grammar, Polarity, Pos, Quantity, Token, Tree};

use crate::lists::cutting::{ADDITIONS, ADNOMINAL_PARTICLES, LINKING_NOUNS, MEANS, RESTRICTIONS};
use crate::lists::cutting::{ARGUMENT_PARTICLES, COMPLEMENT_ENDS, VERBS_AFTER_NI, WORDS_AFTER_WO};

/// What a phrase is to its head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// また, しかし.
    Conjunction,
    /// 積極的に, 今後.
    Adverb,
    /// 公園を, 区に.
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

/// A bunsetsu with those that cannot be parted from it: its compound particle or frames, or the rest of its
/// quantity or of its brackets.
pub struct Phrase {
    pub bunsetsu: Range<usize>,
    /// The phrase that it depends on; itself for the last.
    pub head: usize,
    pub function: Function,
    pub case: Option<Case>,
    /// As spoken, without the punctuation at its end.
    pub text: String,
    /// The bytes of `text` that are its noun.
    noun_length: usize,
    pub comma: bool,
    /// Whether it ends a polite clause that could be a sentence of its own: 困難ですが、.
    pub is_free: bool,
    pub is_predicate: bool,
    pub is_verb: bool,
    pub is_negative: bool,
    pub is_condition: bool,
    pub is_quoted: bool,
    /// Whether it is a clause that is then thought, asked or aimed at.
    pub is_complement: bool,
    /// Whether it has a question word, or a quantity with a bound.
    pub qualifies: bool,
    pub has_number: bool,
    /// Whether its noun names an action, as 整備 does.
    pub is_action: bool,
    /// Whether its noun is a time, or otherwise stands as an adverb.
    pub is_time: bool,
}

/// The phrases of the bunsetsu `range` of `tree`. What depends on anything later depends on the last.
pub fn phrases(tree: &Tree, grammar: &Grammar, quantities: &[Quantity], range: Range<usize>) -> Vec<Phrase> {
    // Each group of bunsetsu, with the one that carries its meaning.
    let mut groups: Vec<(Range<usize>, usize)> = Vec::with_capacity(range.len());
    let mut brackets = 0;
    for at in range.clone() {
        let start = tree.span(at).start;
        let is_inside = brackets > 0 || quantities.iter().any(|it| it.span.start < start && start < it.span.end);
        match groups.last_mut() {
            Some((group, _)) if is_particle(tree, grammar, at) || is_formal(tree, grammar, at) => group.end += 1,
            Some((group, word)) if is_inside || splits_word(tree, at) => (group.end, *word) = (at + 1, at),
            _ => groups.push((at..at + 1, at)),
        }
        brackets = (brackets + tree.tokens(at).iter().chain(tree.marks(at)).map(Token::bracket).sum::<i32>()).max(0);
    }
    let phrase = |(group, word): &(Range<usize>, usize)| {
        let head = tree.head(group.end - 1).unwrap_or(range.end);
        let head = groups.partition_point(|(group, _)| group.end <= head).min(groups.len() - 1);
        let mut phrase = Phrase::new(tree, grammar, group.clone(), *word, head, range.end);
        phrase.qualifies |= quantities.iter().any(|it| it.bound.is_some() && group.contains(&it.bunsetsu));
        phrase
    };
    let mut phrases: Vec<Phrase> = groups.iter().map(phrase).collect();
    // Only a topic, a condition or a connective reaches over a free clause, wherever the parser hangs the rest.
    let mut free = phrases.len() - 1;
    for (at, phrase) in phrases.iter_mut().enumerate().rev() {
        if phrase.is_free {
            phrase.head = std::mem::replace(&mut free, at);
        } else if !matches!(phrase.function, Function::Topic | Function::Conjunction) && !phrase.is_condition {
            phrase.head = phrase.head.min(free);
        }
    }
    phrases
}

/// Whether `at`, which is not the first, is the second part of a compound particle.
fn is_particle(tree: &Tree, grammar: &Grammar, at: usize) -> bool {
    let (word, before) = (&tree.tokens(at)[0], tree.last(at - 1).surface());
    let is_listed = before == "に" && VERBS_AFTER_NI.has(word.lemma())
        || before == "を" && WORDS_AFTER_WO.has(word.lemma()) && tree.word(at).span == word.span;
    let is_verb = word.form == "未然形" || tree.ending(at).iter().any(|it| it.pos == Pos::Verb || it.lemma() == "たい");
    matches!(word.pos, Pos::Particle | Pos::Conjunction) && !has_comma(tree, at - 1)
        || is_listed && !is_verb && tree.head(at).is_some() && !has_comma(tree, at - 1)
        || grammar.argument(at).is_some_and(|argument| argument.bunsetsu < at)
        || plain(word.lemma()) == "いう" && tree.ends_in(at - 1, &["と", "って"])
}

/// Whether `at` only frames the bunsetsu before, or is a formal noun that needs it.
fn is_formal(tree: &Tree, grammar: &Grammar, at: usize) -> bool {
    let word = &tree.tokens(at)[0];
    let is_noun = word.pos == Pos::Noun && word.detail == "非自立"
        || matches!(class(word.lemma()), Some("formal" | "addition" | "purpose"))
        || LINKING_NOUNS.has(tree.word(at).lemma()) && word.span == tree.word(at).span && tree.last(at - 1).inflects();
    // 周知を|する.
    let is_light =
        plain(word.lemma()) == "する" && tree.word(at - 1).detail == "サ変接続" && tree.ends_in(at - 1, &["を"]);
    let serves = is_noun || grammar.is_framed(at - 1) || is_light && tree.dependents(at - 1).is_empty();
    tree.head(at - 1) == Some(at) && !has_comma(tree, at - 1) && serves
}

/// Whether `at` is a suffix or follows a bare noun, and so is likely the rest of a word that the dictionary lacks: はん|この.
fn splits_word(tree: &Tree, at: usize) -> bool {
    let before = tree.last(at - 1);
    let is_bare = before.pos == Pos::Noun && matches!(before.detail, "一般" | "固有名詞" | "サ変接続");
    let is_suffix = tree.tokens(at)[0].detail == "接尾" || tree.tokens(at)[0].surface() == "どおり";
    // 現在|時点, 四月|二十五日.
    let is_time = before.detail == "副詞可能" && matches!(tree.tokens(at)[0].detail, "数" | "副詞可能")
        || tree.tokens(at)[0].surface() == "時点";
    (is_bare || is_time && before.pos == Pos::Noun || is_suffix || before.surface() == "ひとり")
        && tree.marks(at - 1).is_empty()
}

fn has_comma(tree: &Tree, at: usize) -> bool {
    tree.marks(at).iter().any(Token::is_comma)
}

impl Phrase {
    fn new(tree: &Tree, grammar: &Grammar, bunsetsu: Range<usize>, word: usize, head: usize, limit: usize) -> Self {
        let (end, token) = (bunsetsu.end - 1, tree.word(word));
        let own = (word..=end).filter(|&at| at == word || !is_particle(tree, grammar, at));
        let has_object = |at: usize| tree.dependents(at).iter().any(|&it| tree.ends_in(it, &["を"]));
        let is_action = token.detail == "サ変接続" || token.surface() == "化";
        // In 「計画を策定、」 the noun is a verb.
        let is_verb = own.clone().any(|at| tree.kind(at) == BunsetsuKind::Verb)
            || is_action && word == end && tree.ending(word).is_empty() && has_object(word);
        let is_predicate = is_verb || own.clone().any(|at| tree.kind(at).is_predicate());
        let text: String = bunsetsu.clone().map(|at| tree.text(at)).collect();
        let after_noun = tree.ending(word).iter().map(Token::surface).chain((word + 1..=end).map(|at| tree.text(at)));
        let tokens = || bunsetsu.clone().flat_map(|at| tree.tokens(at));
        let mut phrase = Self {
            head,
            function: Function::Argument,
            case: grammar.argument(end).map(|argument| argument.case),
            noun_length: if token.pos == Pos::Noun { text.len() - after_noun.map(str::len).sum::<usize>() } else { 0 },
            comma: has_comma(tree, end),
            is_free: has_comma(tree, end) && end + 1 < limit && ends_free_clause(&text),
            is_predicate,
            is_verb,
            is_negative: is_predicate && own.clone().any(|at| grammar.polarity(at) == Polarity::Negative),
            is_condition: grammar.ends_condition(end) || is_predicate && RESTRICTIONS.ends(&text),
            is_quoted: grammar.quoted_by(end).is_some_and(|word| word < limit),
            is_complement: false,
            qualifies: tokens().any(|token| class(token.lemma()) == Some("interrogative")),
            has_number: tokens().any(|token| token.detail == "数"),
            is_action,
            is_time: token.detail == "副詞可能"
                || token.pos == Pos::Noun && token.surface().ends_with(['年', '度', '月']),
            bunsetsu,
            text,
        };
        phrase.is_free &= !phrase.is_quoted;
        phrase.function = phrase.read_function(tree, word);
        phrase.is_verb &= phrase.function != Function::Adverb;
        let is_framed = phrase.text.contains("こと") || is_predicate && (word..end).any(|at| grammar.is_framed(at));
        let is_marked = end + 1 < limit && (phrase.case.is_some() || COMPLEMENT_ENDS.ends(&phrase.text));
        phrase.is_complement = (is_framed || is_predicate && is_marked)
            && (phrase.case.is_some() || !matches!(phrase.function, Function::Sequence | Function::Addition));
        phrase
    }

    fn read_function(&self, tree: &Tree, word: usize) -> Function {
        let end = self.bunsetsu.end - 1;
        let (last, kind, text) = (tree.last(end), tree.kind(word), self.text.as_str());
        let particle = if last.pos == Pos::Particle { last.surface() } else { "" };
        let is_final = last.inflects() && matches!(last.form, "基本形" | "体言接続");
        let is_quality = tree.word(word).detail == "形容動詞語幹" || tree.word(word).surface() == "的";
        match last.pos {
            Pos::Conjunction | Pos::Other if text == last.surface() => Function::Conjunction,
            Pos::Conjunction => Function::Parallel,
            Pos::Adnominal => Function::Attribute,
            _ if particle == "の" || ADNOMINAL_PARTICLES.ends(text) => Function::Genitive,
            _ if kind == BunsetsuKind::Adverb && !self.is_predicate => Function::Adverb,
            _ if particle == "は" => Function::Topic,
            _ if self.is_predicate && ADDITIONS.ends(text) => Function::Addition,
            _ if self.is_verb && self.comma && MEANS.ends(text) => Function::Sequence,
            _ if is_final && !self.is_predicate => Function::Genitive,
            _ if is_final && (last.surface() == "な" || last.pos == Pos::Adjective && last.lemma() == text) => {
                Function::Attribute
            }
            _ if is_final => Function::Relative,
            _ if word < end && !self.is_predicate && (self.case.is_none() || is_compound(tree, end)) => {
                Function::Adjunct
            }
            Pos::Adjective if !self.comma => Function::Adverb,
            _ if self.is_condition && self.is_predicate => Function::Subordinate,
            _ if last.inflects() || last.detail == "接続助詞" && matches!(particle, "て" | "で") => {
                Function::Sequence
            }
            _ if last.detail == "並立助詞" || particle == "など" && !self.comma && !self.is_predicate => {
                Function::Parallel
            }
            _ if particle == "に" && is_quality => Function::Adverb,
            _ if last.detail == "接続助詞" || self.is_predicate && particle.is_empty() => Function::Subordinate,
            _ if self.is_predicate && self.comma && !ARGUMENT_PARTICLES.has(particle) => Function::Subordinate,
            Pos::Particle if self.case.is_none() && !self.is_predicate && particle != "か" => Function::Adjunct,
            Pos::Particle => Function::Argument,
            _ if self.is_time || last.detail == "代名詞" => Function::Adverb,
            _ if self.comma => Function::Parallel,
            _ => Function::Argument,
        }
    }

    /// Its noun; empty when it has none.
    pub fn noun(&self) -> &str {
        &self.text[..self.noun_length]
    }

    /// Whether it reads as a noun to the words that modify it.
    pub fn is_noun(&self) -> bool {
        let is_quality = self.function == Function::Attribute || self.function == Function::Adverb && !self.is_time;
        self.noun_length > 0 && !(self.is_verb && self.is_action) && !is_quality
    }

    /// Whether it may say who acts.
    pub fn is_subject(&self) -> bool {
        self.function == Function::Topic && !self.is_time && self.case != Some(Case::Ablative)
            || self.case == Some(Case::Nominative) && !self.is_predicate
    }

    /// Whether it is a clause up to its comma.
    pub fn ends_clause(&self) -> bool {
        self.comma && matches!(self.function, Function::Sequence | Function::Addition | Function::Subordinate)
    }

    /// Whether a cut of it leaves the rest as it was: that of an adverb, or of all up to a comma.
    pub fn is_detached(&self) -> bool {
        self.ends_clause() || self.function == Function::Adverb || self.comma && self.function == Function::Adjunct
    }
}

/// Whether the case at `end` is that of a compound particle or of 〜を契機に, and not that of a formal noun.
fn is_compound(tree: &Tree, end: usize) -> bool {
    tree.kind(end) != BunsetsuKind::Noun || tree.ends_in(end - 1, &["を"])
}

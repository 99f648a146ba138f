//! A topic, taken apart into its subject and what should be done.

use shingi_core::LongTopic;
use shingi_core::text::{Phrases, fold};
use shingi_japanese::{Case, Document, Grammar, Polarity, Pos, Token, UserDictionary};
use shingi_learn::model_file::fingerprint;

use super::subject::TopicSubject;
use crate::lists::views::{EMPTY, FURTHERING, REDUCING};
use crate::position::Side;

/// An object of fewer characters names too little by itself.
const SHORTEST_OBJECT: usize = 3;

/// A proposition such as 「給食費を無償化すべきである」, or a bare subject such as 「給食費の無償化」.
#[derive(Clone, Debug)]
pub struct Topic {
    /// The nouns of the subject: 給食, 費.
    pub(super) keywords: Vec<String>,
    pub(super) subject: TopicSubject,
    /// The stem of the predicate: 無償.
    action: Option<String>,
    is_negated: bool,
}

/// Why a text cannot serve as a topic.
#[derive(Debug, thiserror::Error)]
pub enum TopicError {
    /// It has no word to look for.
    #[error("the topic `{0}` names no subject; write it like 給食費を無償化すべきである")]
    Empty(String),
    /// It is past the limit.
    #[error(transparent)]
    Long(#[from] LongTopic),
}

impl Topic {
    /// Takes `text` apart.
    pub fn new(text: &str) -> Result<Self, TopicError> {
        Self::with_dictionary(text, UserDictionary::empty())
    }

    /// The same, for minutes that are read with `dictionary`.
    pub fn with_dictionary(text: &str, dictionary: &UserDictionary) -> Result<Self, TopicError> {
        LongTopic::check(text)?;
        let unified = dictionary.unify(text);
        let topic = Document::of_one_sentence(&unified).with_dictionary(dictionary);
        let empty = || TopicError::Empty(text.to_owned());
        let (folded, sentence) = (fold(&unified), topic.sentence(0).ok_or_else(empty)?);
        let tree = sentence.tree();
        let (grammar, last) = (Grammar::new(&tree), sentence.predicates().last());
        let is_denied = last.is_some_and(|predicate| predicate.polarity == Polarity::Negative);
        // In 「…に反対である」 the last bunsetsu only denies the rest.
        let opposing =
            tree.len().checked_sub(1).filter(|&at| at > 0 && tree.text(at).starts_with(Side::Against.word()));
        let end = opposing.or(last.and_then(|it| it.frames.first().copied())).unwrap_or(tree.len());
        let tokens: Vec<&Token> = (0..end).flat_map(|at| tree.tokens(at)).collect();
        let is_word = |token: &&Token| token.is_content() && !EMPTY.has(token.lemma());
        let mut words: Vec<&Token> = tokens.iter().copied().filter(is_word).collect();
        let follows_particle =
            |last: &Token| tokens.iter().any(|token| token.pos == Pos::Particle && token.span.end <= last.span.start);
        let is_action = |last: &mut &Token| follows_particle(last) || REDUCING.is_in(last.surface());
        let action = if words.len() > 1 { words.pop_if(is_action).map(stem) } else { None };
        let nouns = words.iter().filter(|word| word.pos == Pos::Noun);
        let keywords: Vec<String> = nouns.map(|word| word.surface().to_owned()).collect();
        if keywords.is_empty() {
            return Err(empty());
        }
        let is_object = |&at: &usize| grammar.argument(at).is_some_and(|it| it.case == Case::Accusative);
        let objects = (0..tree.len()).filter(is_object).map(|at| tree.text(at).trim_end_matches('を'));
        let objects: Vec<&str> = objects.filter(|it| it.chars().count() >= SHORTEST_OBJECT).collect();
        // Who is for a dam is for building it, but who is for school lunches need not want them free.
        let is_plain = |action: &str| is_among(action, FURTHERING) || is_among(action, REDUCING);
        let measure = action.as_deref().and_then(|action| {
            let repeated = format!("再{action}");
            if folded.contains(&repeated) { Some(repeated) } else { (!is_plain(action)).then(|| action.to_owned()) }
        });
        // The dictionary has 暑さ as an adjective and a suffix.
        let qualities = words
            .iter()
            .filter(|word| word.pos == Pos::Adjective)
            .map(|word| format!("{}さ", word.surface()))
            .filter(|noun| folded.contains(noun));
        let nouns: Vec<String> = qualities.chain(keywords.iter().cloned()).collect();
        let subject = TopicSubject::new(&folded, &nouns, measure.as_deref(), &objects);
        Ok(Self { keywords, subject, action, is_negated: is_denied != opposing.is_some() })
    }

    /// The same for wordings that differ only in particles, endings or negation.
    pub fn key(&self) -> u64 {
        fingerprint(self.keywords.iter().chain(&self.action))
    }

    fn reduces(&self) -> bool {
        self.action.as_deref().is_some_and(|action| is_among(action, REDUCING))
    }

    /// The side on this topic of one who takes `side` on its subject.
    pub(super) fn side_of(&self, side: Side) -> Side {
        side.opposite_if(self.is_negated != self.reduces())
    }

    /// The same topic, with "abolish it" put as "do not have it".
    pub(super) fn without_reduction(&self) -> Self {
        let action = self.action.clone().filter(|_| !self.reduces());
        Self { action, is_negated: self.is_negated != self.reduces(), ..self.clone() }
    }

    /// Folded `sentence` with ◆ for the subject and ▲ for the action, so that what is learnt carries over to other topics.
    pub(super) fn mask(&self, sentence: &str) -> String {
        let synonyms = if self.reduces() { REDUCING.list() } else { &[] };
        let actions = synonyms.iter().copied().chain(self.action.as_deref());
        let masked = actions.fold(sentence.to_owned(), |text, action| text.replace(action, "▲"));
        self.keywords.iter().fold(masked, |text, keyword| text.replace(keyword, "◆"))
    }

    /// Whether approval in the `masked` sentence counts against the topic.
    pub(super) fn is_reversed(&self, masked: &str) -> bool {
        self.is_negated != (self.reduces() && !masked.contains('▲'))
    }
}

fn is_among(stem: &str, acts: &Phrases) -> bool {
    acts.list().iter().any(|act| act.starts_with(stem) || stem.starts_with(act))
}

fn stem(word: &Token) -> String {
    let lemma = word.lemma();
    let stem = lemma
        .strip_suffix(['る', 'す', 'う', 'く', 'ぐ', 'む', 'い'])
        .filter(|stem| word.pos != Pos::Noun && !stem.is_empty());
    stem.unwrap_or(word.surface()).to_owned()
}

//! A topic, taken apart into its subject and what should be done.

use shingi_core::text::{Morpheme, Phrases, Pos, fold, tokenize};
use shingi_core::{LongTopic, phrases};
use shingi_learn::model_file::fingerprint;

use super::subject::Subject;
use super::voice::FURTHERING;
use crate::{Pattern, Side, pattern};

/// Actions that take something away. Speakers use them for one another, and who praises the thing opposes the action.
pub(super) const REDUCING: &Phrases = phrases!(
    "廃止 中止 撤回 撤廃 撤去 撤退 廃案 廃炉 凍結 停止 禁止 削減 縮小 減額 引き下げ 引下げ 切り下げ 減ら やめ なくす"
);
/// Nouns that say nothing of the subject.
const EMPTY: &Phrases = phrases!("的 型 者 化 制 等 性 よう こと");

static OBJECT: Pattern = pattern!("[^ぁ-ん、]{3,}を");
static NEGATION: Pattern = pattern!(
    "(?:べき(?:で[はも]?(?:ない|ありません)|じゃない)|てはならない|に(?:は)?反対(?:である|です|する)?)[。.]?$"
);

/// A proposition such as 「給食費を無償化すべきである」, or a bare subject such as 「給食費の無償化」.
#[derive(Clone, Debug)]
pub struct Topic {
    /// The nouns of the subject: 給食, 費.
    pub(super) keywords: Vec<String>,
    pub(super) subject: Subject,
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
        LongTopic::check(text)?;
        let folded = fold(text);
        let negation = NEGATION.find(&folded);
        let tokens = tokenize(&folded[..negation.map_or(folded.len(), |negation| negation.start())]);
        let is_word = |token: &&Morpheme| token.is_content() && !EMPTY.has(token.surface) && token.lemma() != "できる";
        let mut words: Vec<&Morpheme> = tokens.iter().filter(is_word).collect();
        let follows_particle = |last: &Morpheme| {
            tokens.iter().any(|token| token.pos == Pos::Particle && token.span.end <= last.span.start)
        };
        let is_action = |last: &mut &Morpheme| follows_particle(last) || REDUCING.is_in(last.surface);
        let action = if words.len() > 1 { words.pop_if(is_action).map(stem) } else { None };
        let nouns = words.iter().filter(|word| word.pos == Pos::Noun);
        let keywords: Vec<String> = nouns.map(|word| word.surface.to_owned()).collect();
        if keywords.is_empty() {
            return Err(TopicError::Empty(text.to_owned()));
        }
        let objects: Vec<&str> = OBJECT.find_iter(&folded).map(|it| it.as_str().trim_end_matches('を')).collect();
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
            .map(|word| format!("{}さ", word.surface))
            .filter(|noun| folded.contains(noun));
        let nouns: Vec<String> = qualities.chain(keywords.iter().cloned()).collect();
        let subject = Subject::new(&folded, &nouns, measure.as_deref(), &objects);
        Ok(Self { keywords, subject, action, is_negated: negation.is_some() })
    }

    /// The same for wordings that differ only in particles, endings or negation.
    pub(super) fn key(&self) -> u64 {
        fingerprint(self.keywords.iter().chain(&self.action))
    }

    fn reduces(&self) -> bool {
        self.action.as_deref().is_some_and(|action| is_among(action, REDUCING))
    }

    /// The side on this topic of one who takes `side` on its subject.
    pub(super) fn side_of(&self, side: Side) -> Side {
        if self.is_negated != self.reduces() { side.opposite() } else { side }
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

fn stem(word: &Morpheme) -> String {
    let lemma = word.lemma();
    let stem = lemma
        .strip_suffix(['る', 'す', 'う', 'く', 'ぐ', 'む', 'い'])
        .filter(|stem| word.pos != Pos::Noun && !stem.is_empty());
    stem.unwrap_or(word.surface).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn topic(text: &str) -> Topic {
        Topic::new(text).unwrap()
    }

    #[test]
    fn wordings_of_one_topic_are_alike() {
        let key = topic("図書館を建設すべきである").key();
        assert!(
            ["図書館を建設するべきだ。", "図書館の建設", "図書館は建設すべきではない"]
                .iter()
                .all(|text| topic(text).key() == key)
        );
        assert_eq!(topic("バスを増やすべきである").mask("バスを増やしてほしい"), "◆を▲してほしい");
        assert!(Topic::new("すべきである").is_err());
        assert!(Topic::new(&"給食".repeat(100)).is_ok());
        assert!(matches!(Topic::new(&("給食".repeat(100) + "費")), Err(TopicError::Long(_))));
    }

    #[test]
    fn praise_of_a_thing_opposes_its_abolition() {
        let is_reversed = |text: &str, sentence: &str| topic(text).is_reversed(&topic(text).mask(sentence));
        assert!(is_reversed("バスを廃止すべきである", "バスは大切です"));
        assert!(!is_reversed("バスを廃止すべきである", "バスはやめるべきです"));
        assert!(!is_reversed("バスを廃止すべきではない", "バスは大切です"));
    }
}

//! Whether a sentence names what a topic is about.

use shingi_core::text::Script;
use shingi_japanese::spelling::reword;

/// The most characters that one word counts for.
const LONGEST_WORD: usize = 4;

/// The words by which speakers name a topic's subject.
#[derive(Clone, Debug)]
pub(super) struct TopicSubject {
    /// A side on the topic is said of one of these: the 無償 of 給食費を無償化, or the ダム of ダムを建設.
    pub heads: Vec<String>,
    /// The words that narrow it: 給食, 費.
    qualifiers: Vec<String>,
    /// Whether the head is itself what should be done.
    pub is_measure: bool,
    /// The topic's words, all together.
    wording: String,
}

fn length(word: &str) -> usize {
    word.chars().count().min(LONGEST_WORD)
}

impl TopicSubject {
    /// The subject of folded `topic`. Its `nouns` come before its `measure`, if it has a particular one.
    /// Several `objects`, as in カジノを含むリゾートを, are names of one thing.
    pub fn new(topic: &str, nouns: &[String], measure: Option<&str>, objects: &[&str]) -> Self {
        let wording = reword(topic).into_owned();
        // Alone, 老人 is reworded; in 特別養護老人ホーム it is not.
        let in_topic =
            |noun: &String| Some(reword(noun)).filter(|it| wording.contains(&**it)).map_or(noun.clone(), String::from);
        let mut qualifiers: Vec<String> = nouns.iter().map(in_topic).collect();
        let heads = match measure {
            Some(measure) => vec![reword(measure).into()],
            None if objects.len() > 1 => {
                qualifiers.clear();
                objects.iter().map(|&object| reword(object).into()).collect()
            }
            None => {
                let last = qualifiers.iter().rposition(|noun| length(noun) > 1).unwrap_or(0);
                // 防衛費 is not named by 防衛.
                let whole = qualifiers[last..].concat();
                let end = if wording.contains(&whole) { qualifiers.len() } else { last + 1 };
                vec![qualifiers.drain(last..end).collect()]
            }
        };
        Self { heads, qualifiers, is_measure: measure.is_some(), wording }
    }

    /// Whether `word` is a part of it.
    pub fn has_word(&self, word: &str) -> bool {
        let word = reword(word);
        self.heads
            .iter()
            .chain(&self.qualifiers)
            .any(|own| own.contains(&*word) || length(own) > 1 && word.contains(own))
    }

    /// Whether reworded `sentence` names it. What was said just `before` may supply up to half of its words.
    pub fn is_named(&self, sentence: &str, before: impl FnOnce() -> String) -> bool {
        let Some(head) = self.heads.iter().find(|head| sentence.contains(*head)) else { return false };
        let telling = self.qualifiers.iter().filter(|word| length(word) > 1);
        let (named, missing): (Vec<&String>, Vec<&String>) = telling.partition(|word| sentence.contains(*word));
        let weight = |words: &[&String]| words.iter().map(|word| length(word)).sum::<usize>();
        let is_qualified = |word: &str, links: &[char]| {
            let is_noun = |c| matches!(Script::of(c), Script::Kanji | Script::Katakana);
            sentence.match_indices(word).all(|(at, _)| sentence[..at].trim_end_matches(links).ends_with(is_noun))
        };
        // 都立高校 is not 私立高校, nor 保育料の無償化 that of 給食費, whatever was said before.
        // Only a measure may stand for all of its subject.
        let is_replaced = |lacking: &str| {
            named.is_empty() && (!self.is_measure || is_qualified(head, &['の', 'を', 'へ']))
                || named
                    .iter()
                    .chain([&head])
                    .any(|word| self.wording.contains(&format!("{lacking}{word}")) && is_qualified(word, &[]))
        };
        let before = before();
        length(head) + weight(&named) >= weight(&missing)
            && missing.iter().all(|word| before.contains(*word) && !is_replaced(word))
    }
}

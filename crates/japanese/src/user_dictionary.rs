//! The user's own words: local names that IPADIC would cut up, and their other spellings.

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use shingi_core::Span;
use shingi_core::text::{Script, fits, fold, is_alphanumeric};

use crate::spelling;

/// The most spellings in a dictionary.
pub const MOST_USER_WORDS: usize = 100_000;
/// The most characters in one spelling.
pub const LONGEST_USER_WORD: usize = 100;

/// Words that are read as one noun each. A line has one word: its usual spelling, and then any other spellings and
/// synonyms, parted by commas, tabs or `、`. A line that starts with `#` is a comment.
///
/// ```
/// use shingi_japanese::{Document, UserDictionary};
///
/// let dictionary = UserDictionary::parse("みどりのバス, コミュニティバス")?;
/// let document = Document::new("コミュニティバスを増やします。").with_dictionary(&dictionary);
/// assert_eq!(document.sentence(0).unwrap().tokens()[0].spelling(), "みどりのバス");
/// # Ok::<(), shingi_japanese::UserDictionaryError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct UserDictionary {
    /// `None` if it has no word.
    spellings: Option<AhoCorasick>,
    /// For each spelling, the first of its line.
    usual: Vec<String>,
}

/// Why a text is no [`UserDictionary`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UserDictionaryError {
    /// One spelling stands for two words.
    #[error("line {line}: {spelling} is already a spelling of {earlier}; put the two words on one line, or drop one")]
    Ambiguous {
        /// Counted from 1.
        line: usize,
        /// Folded.
        spelling: String,
        /// The word of the earlier line.
        earlier: String,
    },
    /// A spelling is too short to be told from parts of other words, or has more than [`LONGEST_USER_WORD`] characters.
    #[error(
        "line {0}: a word needs a kanji, two kana or three letters, and may have at most {LONGEST_USER_WORD} characters"
    )]
    NotAWord(usize),
    /// It has more than [`MOST_USER_WORDS`] spellings.
    #[error("it has more than {MOST_USER_WORDS} words")]
    TooLarge,
}

impl UserDictionary {
    /// The one without a word.
    pub fn empty() -> &'static Self {
        static EMPTY: LazyLock<UserDictionary> = LazyLock::new(UserDictionary::default);
        &EMPTY
    }

    /// Reads the lines of `text`.
    pub fn parse(text: &str) -> Result<Self, UserDictionaryError> {
        let mut words = std::collections::BTreeMap::new();
        for (line, written) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            // Folding drops tabs.
            let folded = fold(&written.replace('\t', ","));
            let fields = folded.split([',', '、', ';']).map(|field| field.trim_matches(['"', ' ']));
            let spellings: Vec<_> = fields.filter(|it| !it.is_empty() && !folded.starts_with('#')).collect();
            for &spelling in &spellings {
                if !is_word(spelling) {
                    return Err(UserDictionaryError::NotAWord(line));
                }
                let earlier = words.entry(spelling.to_owned()).or_insert_with(|| spellings[0].to_owned());
                if earlier != spellings[0] {
                    let (spelling, earlier) = (spelling.to_owned(), earlier.clone());
                    return Err(UserDictionaryError::Ambiguous { line, spelling, earlier });
                } else if words.len() > MOST_USER_WORDS {
                    return Err(UserDictionaryError::TooLarge);
                }
            }
        }
        let matcher = || AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(words.keys());
        let spellings = (!words.is_empty()).then(matcher).transpose().map_err(|_| UserDictionaryError::TooLarge)?;
        Ok(Self { spellings, usual: words.into_values().collect() })
    }

    /// Whether it has no word.
    pub fn is_empty(&self) -> bool {
        self.usual.is_empty()
    }

    /// `text` with each of its words in the usual spelling, for comparing texts that are not tokenised. It is folded
    /// too, unless there is no word.
    pub fn unify<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.is_empty() {
            return text.into();
        }
        let (folded, mut unified, mut copied) = (fold(text), String::new(), 0);
        for (span, usual) in self.find(&folded) {
            unified.extend([&folded[copied..span.start], usual]);
            copied = span.end;
        }
        (unified + &folded[copied..]).into()
    }

    /// `text` folded, with one name for each thing: the user's, and then that of [`spelling::reword`].
    pub fn reword(&self, text: &str) -> String {
        spelling::reword(&fold(&self.unify(text))).into_owned()
    }

    /// Its words in `folded` text, each with its usual spelling. バス is not a word of バスケット.
    pub fn find<'d>(&'d self, folded: &str) -> impl Iterator<Item = (Span, &'d str)> {
        let runs_on = |inner: Option<char>, outer: Option<char>| {
            let script = inner.map(Script::of);
            script == outer.map(Script::of) && matches!(script, Some(Script::Katakana | Script::Latin | Script::Digit))
        };
        let found = self.spellings.iter().flat_map(move |spellings| spellings.find_iter(folded));
        found.filter_map(move |found| {
            let (before, word, after) = (&folded[..found.start()], &folded[found.range()], &folded[found.end()..]);
            let is_part = runs_on(word.chars().next(), before.chars().next_back())
                || runs_on(word.chars().next_back(), after.chars().next());
            (!is_part).then(|| (Span::new(found.start(), found.end()), self.usual[found.pattern()].as_str()))
        })
    }
}

fn is_word(spelling: &str) -> bool {
    let is_one_kana = fits(spelling, 1) && spelling.starts_with(|c| Script::of(c) == Script::Hiragana);
    spelling.contains(is_alphanumeric) && spelling.len() > 2 && !is_one_kana && fits(spelling, LONGEST_USER_WORD)
}

//! The compound nouns of a sentence, and what ties each to the next.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use shingi_core::text::Script;
use shingi_japanese::words::rows;
use shingi_japanese::{Pos, Token};

use crate::lists::choosing::{HONORIFICS, IDLE_SUFFIXES};

/// In tokens. No longer stretch ties two nouns, or is a name between quotation marks.
const LONGEST_LINK: usize = 4;
const LONGEST_NAME: usize = 8;

/// What may stand between two nouns of a subheading, as said and as written.
static LINKS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let row = |[said, written]: [Vec<&'static str>; 2]| said.into_iter().map(move |said| (said, written[0]));
    rows(include_str!("../../words/links.txt")).flat_map(row).collect()
});

pub struct Noun<'a> {
    pub text: String,
    pub tokens: &'a [Token],
    /// The tokens before it, and after.
    pub before: &'a [Token],
    pub after: &'a [Token],
    /// What ties it to the next noun in a subheading, if anything may.
    pub link: Option<&'static str>,
}

/// Whether the token at `at` is part of a compound noun.
fn is_part(tokens: &[Token], at: usize, opens: bool) -> bool {
    let (token, next) = (&tokens[at], tokens.get(at + 1));
    let before_noun = next.is_some_and(|next| next.pos == Pos::Noun && next.detail != "非自立");
    // IPADIC cuts 障がい into 障, が and a verb.
    let splits_word = |start: usize| tokens.get(start).is_some_and(|it| it.surface() == "障");
    match token.pos {
        _ if splits_word(at) || !opens && (splits_word(at.wrapping_sub(1)) || splits_word(at.wrapping_sub(2))) => true,
        Pos::Noun if opens => {
            token.is_content() && !matches!(token.detail, "副詞可能" | "接尾") || token.detail == "数"
        }
        Pos::Noun => !matches!(token.detail, "非自立" | "代名詞"),
        Pos::Prefix => before_noun && !HONORIFICS.has(token.surface()),
        // 置き雪, 見守り活動.
        Pos::Verb => {
            let is_word = token.surface().starts_with(|c| Script::of(c) == Script::Kanji);
            token.form == "連用形" && token.detail == "自立" && is_word && before_noun
        }
        Pos::Symbol => !opens && before_noun && matches!(token.surface(), "・" | "." | "-"),
        _ => false,
    }
}

/// How many tokens the noun that starts at `at` has.
fn length(tokens: &[Token], at: usize) -> usize {
    if tokens[at].surface() == "「" {
        return tokens[at..].iter().take(LONGEST_NAME).position(|it| it.surface() == "」").map_or(0, |last| last + 1);
    }
    (at..tokens.len()).take_while(|&it| is_part(tokens, it, it == at)).count()
}

/// The nouns of `tokens`, in order.
pub fn nouns(tokens: &[Token]) -> Vec<Noun<'_>> {
    let (mut found, mut at, mut end) = (Vec::<Noun>::new(), 0, 0);
    while at < tokens.len() {
        let whole = &tokens[at..at + length(tokens, at)];
        let own = &whole[..whole.len() - whole.iter().rev().take_while(|it| IDLE_SUFFIXES.has(it.surface())).count()];
        if let Some(last) = own.last() {
            if let Some(previous) = found.last_mut().filter(|_| at - end <= LONGEST_LINK) {
                let said: String = tokens[end..at].iter().map(Token::surface).collect();
                // 給食費を無償化する gives 給食費の無償化.
                let acts = tokens.get(at + whole.len()).is_some_and(|it| it.pos == Pos::Verb) && last.detail != "一般";
                previous.link = LINKS.get(said.as_str()).copied().or((acts && said == "を").then_some("の"));
            }
            end = at + whole.len();
            let text = own.iter().map(Token::surface).collect();
            found.push(Noun { text, tokens: own, before: &tokens[..at], after: &tokens[end..], link: None });
        }
        at += whole.len().max(1);
    }
    found
}

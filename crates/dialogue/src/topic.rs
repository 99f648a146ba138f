//! Names a subject in a short noun phrase, as a newsletter heading does.

use rustc_hash::FxHashMap;
use shingi_core::Span;
use shingi_core::text::{Script, fits, fold, head};
use shingi_discourse::{ABOUT, KINDS_OF_GOVERNMENT, OPINIONS, Opening, is_person};
use shingi_japanese::{BunsetsuKind, Document, Pos, Token, Tree};

use crate::lists::topics::*;
use crate::utterance::Utterance;

/// In characters, as all lengths here.
const LONGEST: usize = 36;
/// A keyword no longer than this takes the noun before its の too.
const LONGEST_VAGUE: usize = 4;
/// How many places are tried for one topic, since each is tokenised.
const MOST_TRIES: usize = 6;

/// The subject of a heading such as `防災対策について伺います`.
pub(crate) fn announced(heading: &Utterance) -> Option<String> {
    let speech = heading.wording.sentence.document();
    heading.subject().map_or_else(|| marked(speech, heading.span), |subject| named(speech, subject))
}

/// The subject that a sentence takes up in its first words: `給食の件ですけれども、…`.
pub(crate) fn introduced(sentence: &Utterance) -> Option<String> {
    let (wording, speech) = (&sentence.wording, sentence.wording.sentence.document());
    let start = || wording.place(Span::new(0, head(wording.words(), LONGEST).len()));
    sentence.acts[0].1.subject().map_or_else(|| marked(speech, start()), |subject| named(speech, subject))
}

/// The first subject that is marked with `について` in `part` of `speech`.
pub(crate) fn marked(speech: &Document, part: Span) -> Option<String> {
    let marks = ABOUT.occurrences(part.slice(speech.text()));
    marks.take(MOST_TRIES).find_map(|about| named(speech, Span::new(part.start, part.start + about.span.start)))
}

/// The noun phrase that ends `part` of `speech`, unless it names nothing: its last noun, and as much of what depends
/// on that as fits and is no remark.
pub(crate) fn named(speech: &Document, part: Span) -> Option<String> {
    let text = speech.text();
    let words = part.slice(text).trim_end_matches(['、', '，', ',']);
    let end = part.start + FILLERS.strip_suffix(words).unwrap_or(words).len();
    let sentence = speech.sentence_at(end.checked_sub(1).filter(|&last| last >= part.start)?)?;
    let words = Opening::of(&text[part.start.max(sentence.span().start)..end]).rest;
    let from = end - LEAD_INS.strip_prefix(words).unwrap_or(words).len();
    sentence.tokens().iter().find(|token| token.span.end == end).filter(|last| can_end(last))?;
    let (tree, last) = (sentence.tree(), sentence.bunsetsu_at(end - 1)?);
    let span = |first: usize| Span::new(tree.span(first).start.max(from).min(end), end);
    // What modifies a noun belongs to the subject, wherever the parser hangs it.
    let is_outside = |at: usize| {
        tree.head(at) > Some(last) && !tree.ends_in(at, &["の", "と", "や"]) && !names_something(tree.last(at))
    };
    let earliest = sentence.bunsetsu_at(from)?;
    let earliest = (earliest..last)
        .rfind(|&at| is_outside(at) && !splits_word(&tree, at) || is_remark(&tree, at))
        .map_or(earliest, |cut| cut + 1);
    let first = (earliest..=last).find(|&at| {
        // A clause that modifies the noun is kept whole or not at all.
        let splits_clause =
            at > earliest && tree.head(at - 1).is_some_and(|it| it < last && tree.kind(it) != BunsetsuKind::Noun);
        let (phrase, tokens) = (span(at).slice(text), tokens_in(sentence.tokens(), span(at)));
        let is_balanced = tokens.iter().map(Token::bracket).sum::<i32>() == 0;
        fits(phrase, LONGEST) && !splits_clause && is_balanced && can_start(tokens)
    })?;
    let phrase = fold(span(first).slice(text)).replace(',', "、");
    let is_name = tokens_in(sentence.tokens(), span(first)).iter().any(names_something);
    (is_name && !fits(&phrase, 1) && !CHATTER.is_in(&phrase)).then_some(phrase)
}

/// The compound noun that a `question` in `speech` and its `answer` dwell on most, for want of a stated subject.
pub(crate) fn keyword(speech: &Document, asking: Span, question: Span, answer: &str) -> Option<String> {
    let asked = question.slice(speech.text());
    let mut mentions: FxHashMap<&str, [u32; 3]> = FxHashMap::default();
    for (side, text) in [asked, asking.slice(speech.text()), answer].into_iter().enumerate() {
        text.split(ends_compound)
            .filter(|word| !fits(word, 1))
            .for_each(|word| mentions.entry(word).or_default()[side] += 1);
    }
    let weight = |word: &str, [asked, pressed, answered]: [u32; 3]| {
        let length = 2 * word.chars().count().min(6) as u32 - 3;
        length * (asked.min(3) + 2 * pressed.min(1)) * (1 + 2 * answered.min(1))
    };
    let mut ranked: Vec<(u32, &str)> = (mentions.into_iter())
        .filter(|(word, [asked, ..])| *asked > 0 && !BODIES.ends(word) && !is_person(word))
        .map(|(word, counts)| (weight(word, counts), word))
        .collect();
    ranked.sort_unstable_by(|a, b| b.cmp(a));
    let noun_at = |at: usize, word: &str| noun(speech, Span::new(at, at + word.len()).shifted(question.start));
    let word = ranked.into_iter().take(MOST_TRIES).find_map(|(_, word)| noun_at(asked.find(word)?, word))?;
    // 奨励金の廃止 says more than 廃止.
    let owner = |(at, _): (usize, &str)| {
        let before = asked[..at].strip_suffix('の').filter(|_| asked[at + word.len()..].starts_with(ends_compound))?;
        let owner = before.rsplit(ends_compound).next()?;
        noun_at(before.len() - owner.len(), owner)
    };
    let places = asked.match_indices(word).take(if fits(word, LONGEST_VAGUE) { MOST_TRIES } else { 0 });
    let owner = places.filter_map(owner).max_by_key(|owner| owner.len());
    Some(fold(&owner.map_or(word.to_owned(), |owner| format!("{owner}の{word}"))))
}

fn ends_compound(c: char) -> bool {
    !matches!(Script::of(c), Script::Kanji | Script::Katakana | Script::Latin)
}

/// The noun in a `run` of kanji and katakana, which may start with an adverb and end in the stem of a verb.
fn noun<'a>(speech: &Document<'a>, run: Span) -> Option<&'a str> {
    let tokens = tokens_in(speech.sentence_at(run.start)?.tokens(), run);
    let start = tokens.iter().position(|token| token.detail != "副詞可能" && token.surface() != "御")?;
    let own = tokens[start..].split(|token| !matches!(token.pos, Pos::Noun | Pos::Prefix)).next()?;
    let last = own.last().filter(|last| can_end(last) && last.surface() != "的" && last.detail != "形容動詞語幹")?;
    let word = own[0].span.cover(last.span).slice(speech.text());
    let is_name =
        can_start(own) && own.iter().any(names_something) && own.iter().all(|token| token.subdetail != "人名");
    (is_name && !fits(word, 1) && fits(word, LONGEST) && !CHATTER.is_in(word)).then_some(word)
}

fn tokens_in(tokens: &[Token], span: Span) -> &[Token] {
    let rest = &tokens[tokens.partition_point(|token| token.span.start < span.start)..];
    &rest[..rest.partition_point(|token| token.span.end <= span.end)]
}

/// Whether `token` is a noun that tells one subject from another.
pub(crate) fn names_something(token: &Token) -> bool {
    let word = token.surface();
    let is_stray_kana = fits(word, 1) && word.starts_with(|c| Script::of(c) == Script::Hiragana);
    let is_empty = [EMPTY, OPINIONS, KINDS_OF_GOVERNMENT].iter().any(|list| list.has(word));
    token.pos == Pos::Noun
        && token.is_content()
        && !matches!(token.detail, "数" | "接尾")
        && !is_stray_kana
        && !is_empty
}

/// Whether the bunsetsu at `at` ends another clause, or only remarks on the question.
fn is_remark(tree: &Tree, at: usize) -> bool {
    let (text, last) = (tree.text(at), tree.last(at));
    let is_set_off =
        tree.marks(at).iter().any(Token::is_comma) && !names_something(last) && !matches!(last.surface(), "や" | "等");
    is_set_off
        || tree.is_polite(at)
        || last.surface() == "は"
        || CHATTER.is_in(text)
        || ASIDES.has(text)
        || SOURCES.ends(text)
}

/// Whether the が that ends the bunsetsu at `at` is inside a word that IPADIC lacks: 障がい, 緑が丘.
fn splits_word(tree: &Tree, at: usize) -> bool {
    tree.text(at).ends_with("障が") || tree.text(at).ends_with('が') && tree.text(at + 1).starts_with(['丘', '岡'])
}

fn can_start(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|token| match token.pos {
        _ if token.surface().starts_with('障') => true,
        Pos::Noun => !RELATIONAL.has(token.surface()) && !matches!(token.detail, "非自立" | "代名詞" | "接尾"),
        Pos::Prefix | Pos::Adjective => true,
        // 置き雪, ひきこもり.
        Pos::Verb => token.form == "連用形" && tokens.get(1).is_some_and(|next| next.pos == Pos::Noun),
        _ => token.bracket() > 0,
    })
}

fn can_end(token: &Token) -> bool {
    token.pos == Pos::Noun && token.detail != "非自立"
        || token.pos == Pos::Verb && token.form == "連用形"
        || token.bracket() < 0
}

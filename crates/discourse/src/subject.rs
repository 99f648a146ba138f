//! Clauses that only name a subject or repeat a question. Each function gives the words before the set phrase.

use shingi_core::text::{Script, fits, tail};
use shingi_core::{Span, phrases};
use shingi_japanese::{Pos, Token};

use crate::asking::requests;
use crate::lists::people::MEMBER_TITLES;
use crate::lists::subjects::*;
use crate::marker::{Marker, Opening};
use crate::wording::Wording;

const COMMAS: [char; 3] = ['、', '，', ','];
/// In characters, as all lengths here. A set phrase lies this near the end of its clause.
const ENDING: usize = 30;
/// Of a subject that only a copula marks.
const LONGEST_LABEL: usize = 40;
/// Of the words between について and a member's verb: `何点か`.
const LONGEST_GAP: usize = 14;

/// The words before the noun of a question.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mention<'a> {
    /// `…についてのお尋ね`.
    Subject(&'a str),
    /// `…べきとの御質問`.
    Quotation(&'a str),
}

/// Reads a `clause` that ends by mentioning the question: `…についてお尋ねがありました`, `…との御質問です`.
pub(crate) fn mention(clause: &str) -> Option<Mention<'_>> {
    let offset = clause.len() - tail(clause, ENDING).len();
    [QUESTIONS, REMARKS, VIEWS].into_iter().find_map(|nouns| {
        nouns.occurrences(&clause[offset..]).find_map(|noun| {
            let noun = noun.span.shifted(offset);
            let (before, after) = (clause[..noun.start].trim_end_matches(COMMAS), &clause[noun.end..]);
            let is_question = QUESTIONS.has(noun.slice(clause));
            let is_topic =
                ABOUT.strip_prefix(after).is_some_and(|rest| matches!(rest, "" | "は") || is_answering(rest));
            let is_present = COPULAS.has(after)
                || GUESSES.has(after)
                || is_question && (is_topic || after.strip_prefix('に').is_some_and(is_answering));
            let is_received = RECEIVED.has(after.trim_start_matches(['が', 'を', 'も']));
            let is_members = || is_question || REMARKS.has(noun.slice(clause)) && !names_third_party(before);
            (is_present || is_topic && is_members() || is_received && is_members())
                .then(|| link(before, is_question))?
        })
    })
}

/// Whether `words` say that something came from others than a member: `住民から`.
fn names_third_party(words: &str) -> bool {
    phrases!("から より").occurrences(words).any(|from| {
        let source = &words[..from.span.start];
        !MEMBER_TITLES.ends(source) && !source.ends_with("先生")
    })
}

fn link(before: &str, is_question: bool) -> Option<Mention<'_>> {
    let before = without_count(before);
    let about = ABOUT.strip_suffix(before.strip_suffix('の').unwrap_or(before));
    if let Some(subject) = about.or_else(|| CONCERNING.strip_suffix(before)) {
        Some(Mention::Subject(subject))
    } else if let Some(quoted) = QUOTING.strip_suffix(before) {
        Some(Mention::Quotation(quoted))
    } else if phrases!("か かの").ends(before) {
        Some(Mention::Quotation(before.trim_end_matches('の')))
    } else {
        OF.strip_suffix(before).filter(|_| is_question).map(Mention::Subject)
    }
}

/// `words` without the `2点` or `何点かの` at their end.
fn without_count(words: &str) -> &str {
    let count = words.trim_end_matches(['の', 'か']).strip_suffix(['点', '問']);
    let before = count.map(|it| it.trim_end_matches(|c: char| c.is_numeric() || "一二三四五六七八九数何".contains(c)));
    before.filter(|&before| Some(before) != count).map_or(words, |before| before.trim_end_matches(COMMAS))
}

/// `お答えいたします`, and no more.
fn is_answering(words: &str) -> bool {
    ANSWERING
        .strip_prefix(Opening::of(words.trim_start_matches(COMMAS)).rest)
        .is_some_and(|rest| is_polite_ending(rest) && !requests(rest))
}

fn is_polite_ending(words: &str) -> bool {
    words.chars().all(|c| Script::of(c) == Script::Hiragana || "思申上".contains(c))
        && !phrases!("ました ません かね").is_in(words)
}

/// Reads `…についてです`, `…についてお答えします`, and `…について` alone.
pub(crate) fn announced(clause: &str) -> Option<&str> {
    let (subject, rest) = split_at_about(clause)?;
    let rest = rest.trim_start_matches(COMMAS);
    let rest = phrases!("ということ というところ").strip_prefix(rest).unwrap_or(rest);
    (matches!(rest, "" | "になります") || COPULAS.has(rest) || is_answering(rest)).then_some(subject)
}

/// Reads a member's `…について何点か伺います` or `…について取り上げます`, as the subject and the rest.
pub(crate) fn taken_up(clause: &str) -> Option<(&str, &str)> {
    let (subject, rest) = split_at_about(clause)?;
    let said = rest.trim_start_matches(['は', 'も']).trim_start_matches(COMMAS);
    let verb = TAKING_UP.occurrences(said).next_back()?.span;
    let gap = &said[..verb.start];
    (fits(gap, LONGEST_GAP) && !gap.contains(COMMAS) && is_polite_ending(&said[verb.end..])).then_some((subject, said))
}

fn split_at_about(clause: &str) -> Option<(&str, &str)> {
    let offset = clause.len() - tail(clause, ENDING + LONGEST_GAP).len();
    let about = ABOUT.occurrences(&clause[offset..]).next_back()?.span.shifted(offset);
    Some((&clause[..about.start], &clause[about.end..]))
}

/// Whether `words` are worth tokenising as a name. Most that are a clause show it in their kana.
pub(crate) fn may_be_name(words: &str) -> bool {
    let has_topic = words.match_indices('は').any(|(at, _)| at > 0 && !words[at..].starts_with("はじ"));
    !has_topic && !words.ends_with(['の', 'ん', 'な', 'た', 'る', 'う', 'て', 'で', 'ら']) && !PREDICATIVE.ends(words)
}

/// Reads the first clause of a sentence as a name with a copula: `次に、橋の点検でございますが、`.
/// Only its tokens tell that from `大変危険ですが、`.
pub(crate) fn label<'a>(wording: &Wording, clause: &'a str, is_last: bool) -> Option<&'a str> {
    let moves_on = wording.marker >= Marker::Then;
    let name = COPULAS.strip_suffix(clause).or(Some(clause).filter(|it| is_last && !POLITE.ends(it)))?;
    if is_last && !moves_on || !fits(name, LONGEST_LABEL) || !may_be_name(name) {
        return None;
    }
    let place = wording.place(Span::new(0, name.len()));
    let mut tokens = wording.sentence.tokens().iter().filter(|token| place.overlaps(token.span));
    let last = tokens.clone().next_back()?;
    let is_name = match last.pos {
        Pos::Noun => {
            !matches!(last.detail, "非自立" | "代名詞" | "数")
                && last.subdetail != "助数詞"
                && (moves_on || last.detail != "形容動詞語幹")
        }
        // 取り組み.
        Pos::Verb => last.form == "連用形",
        _ => last.bracket() < 0,
    };
    // 厳しい状況ですが.
    let is_described =
        !moves_on && tokens.clone().rev().skip(1).find(|token| token.pos != Pos::Noun).is_some_and(Token::inflects);
    let has_subject = tokens.any(|token| token.pos == Pos::Particle && matches!(token.surface(), "は" | "が"));
    (is_name && !is_described && !has_subject).then_some(name)
}

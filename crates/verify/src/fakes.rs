//! Pseudo-fakes for training, after AKBL: a true sentence with one thing changed.
//!
//! AKBL change an English translation and translate it back. These change the Japanese itself.

use fastrand::Rng;
use itertools::Itertools;
use shingi_core::text::{Morpheme, Pos, tokenize};
use shingi_core::{Span, numeral};

use crate::statement::{Kind, Polarity, Statement};
use crate::{lexicon, summary};

/// One way of making a true sentence false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Manipulation {
    /// Denies the last predicate, or affirms it (AKBL's NEG).
    Negation,
    /// Exchanges the subject and the object, or two other arguments (AKBL's SOE).
    Exchange,
    /// Puts in an opposite word (AKBL's ANT).
    Antonym,
    /// Changes one figure.
    Number,
    /// Changes one name.
    Name,
}

const DIGITS: [&str; 2] = ["0123456789", "〇一二三四五六七八九"];
const PLACES: [&str; 8] = ["大阪", "京都", "横浜", "札幌", "福岡", "仙台", "沖縄", "長野"];
const PEOPLE: [&str; 4] = ["佐藤", "高橋", "渡辺", "中村"];
/// Endings in the affirmative and the negative, the longer first.
const ENDINGS: [(&str, &str); 12] = [
    ("ました", "ませんでした"),
    ("ます", "ません"),
    ("ている", "ていない"),
    ("ていく", "ていかない"),
    ("である", "ではない"),
    ("です", "ではありません"),
    ("べき", "べきではない"),
    ("たい", "たくない"),
    ("できる", "できない"),
    ("した", "しなかった"),
    ("する", "しない"),
    ("がある", "がない"),
];

impl Manipulation {
    /// All five; the first three are AKBL's.
    pub const ALL: [Self; 5] = [Self::Negation, Self::Exchange, Self::Antonym, Self::Number, Self::Name];

    /// `text`, folded and changed in this way, unless it has nothing to change.
    pub fn apply(self, text: &str, rng: &mut Rng) -> Option<String> {
        let text = summary::normalized(text);
        let fake = match self {
            Self::Negation => negate(&text),
            Self::Exchange => exchange(&text, rng),
            Self::Antonym => antonym(&text, rng),
            Self::Number => number(&text, rng),
            Self::Name => name(&text, rng),
        };
        fake.filter(|fake| *fake != text)
    }
}

/// One fake of `text` for each of `manipulations` that applies. The same seed gives the same fakes.
pub fn pseudo_fakes(text: &str, manipulations: &[Manipulation], seed: u64) -> Vec<(Manipulation, String)> {
    let mut rng = Rng::with_seed(seed ^ shingi_learn::model_file::fingerprint([text]));
    manipulations.iter().filter_map(|&manipulation| Some((manipulation, manipulation.apply(text, &mut rng)?))).collect()
}

fn replaced(text: &str, span: Span, with: &str) -> String {
    [&text[..span.start], with, &text[span.end..]].concat()
}

fn negate(text: &str) -> Option<String> {
    let body = text.trim_end_matches('。');
    let tokens = tokenize(body);
    let last = tokens.last()?;
    let turned = ENDINGS.iter().find_map(|&(yes, no)| {
        let affirmed = body.strip_suffix(no).map(|stem| [stem, yes].concat());
        affirmed.or_else(|| body.strip_suffix(yes).map(|stem| [stem, no].concat()))
    });
    let turned = turned.or_else(|| match last.pos {
        _ if Polarity::of(last.surface) == Polarity::Denied => {
            let verb = tokens.iter().rev().nth(1).filter(|token| token.pos == Pos::Verb)?;
            Some([&body[..verb.span.start], verb.lemma()].concat())
        }
        Pos::Verb => Some(replaced(body, last.span, &denied(last)?)),
        Pos::Adjective => Some([body.strip_suffix('い')?, "くない"].concat()),
        Pos::Noun if last.detail() == "サ変接続" => Some([body, "しない"].concat()),
        Pos::Noun => Some([body, "ではない"].concat()),
        _ => None,
    })?;
    Some(turned + &text[body.len()..])
}

fn denied(verb: &Morpheme) -> Option<String> {
    let mut stem = verb.lemma().to_owned();
    let ending = stem.pop()?;
    if verb.conjugation().starts_with("五段") {
        stem.push("わかがさたなばまら".chars().zip("うくぐすつぬぶむる".chars()).find(|it| it.1 == ending)?.0);
    }
    Some(if verb.lemma() == "ある" { "ない".to_owned() } else { stem + "ない" })
}

fn exchange(text: &str, rng: &mut Rng) -> Option<String> {
    let statement = Statement::new(text, None);
    let particle =
        |span: Span| ["は", "が", "を", "に", "へ", "から"].iter().position(|it| text[span.end..].starts_with(it));
    let sentences = statement.words.split_inclusive(|word| word.ends_sentence);
    let pairs = sentences.flat_map(|words| {
        let nouns =
            words.iter().filter(|word| word.is_nominal() && word.weight() >= 1.0).map(|word| word.compound).dedup();
        nouns.filter_map(|span| Some((span, particle(span)?))).collect_vec().into_iter().tuple_combinations()
    });
    let pairs = pairs.filter(|((_, a), (_, b))| a != b).collect_vec();
    let with_subject = pairs.iter().copied().filter(|&((_, a), (_, b))| a < 2 && b == 2).collect_vec();
    let ((first, _), (second, _)) = rng.choice(if with_subject.is_empty() { pairs } else { with_subject })?;
    Some(replaced(&replaced(text, second, first.slice(text)), first, second.slice(text)))
}

fn antonym(text: &str, rng: &mut Rng) -> Option<String> {
    let mut options = Vec::new();
    for word in Statement::new(text, None).words.iter().filter(|word| word.span.slice(text) == word.key) {
        // Only a word of the same kind fits the same grammar.
        let fits = |other: &&str| matches!(&Statement::new(other, None).words[..], [other] if other.kind == word.kind);
        options.extend(lexicon::opposites(&word.key).find(fits).map(|other| (word.span, other)));
    }
    rng.choice(options).map(|(span, other)| replaced(text, span, other))
}

fn number(text: &str, rng: &mut Rng) -> Option<String> {
    let statement = Statement::new(text, None);
    let figures = statement.words.iter().filter(|word| matches!(word.kind, Kind::Figure(_)));
    let numbers = figures.filter_map(|word| {
        let span = numeral::numbers(word.span.slice(text)).first()?.span.shifted(word.span.start);
        // The last digits of a year, and the first of anything else, so that no rounding explains it.
        let mut digits = span.slice(text).char_indices().filter(|(_, c)| DIGITS.iter().any(|set| set.contains(*c)));
        let (at, digit) = if word.key.contains('年') { digits.next_back() } else { digits.next() }?;
        Some((Span::new(at, at + digit.len_utf8()).shifted(span.start), digit))
    });
    let (span, digit) = rng.choice(numbers.collect_vec())?;
    let others = DIGITS.iter().find(|set| set.contains(digit))?.chars().skip(1).filter(|&other| other != digit);
    Some(replaced(text, span, &rng.choice(others.collect_vec())?.to_string()))
}

fn name(text: &str, rng: &mut Rng) -> Option<String> {
    let names = tokenize(text)
        .into_iter()
        .filter(|token| matches!(token.subdetail(), "地域" | "人名") && token.detail() == "固有名詞");
    let token = rng.choice(names.collect_vec())?;
    let pool: &[&str] = if token.subdetail() == "人名" { &PEOPLE } else { &PLACES };
    let other = rng.choice(pool.iter().filter(|other| !text.contains(*other)).collect_vec())?;
    Some(replaced(text, token.span, other))
}

//! Pseudo-fakes for training, after AKBL: a true sentence with one thing changed.
//!
//! AKBL change an English translation and translate it back. These change the Japanese itself.

use fastrand::Rng;
use itertools::Itertools;
use shingi_core::{Span, numeral};
use shingi_japanese::{Case, Document, Grammar, Polarity, Pos, Sentence, Token, Unit, spelling};
use shingi_verify::without_numbering;

/// One way of making a true sentence false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Manipulation {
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
        let text = without_numbering(text);
        let document = Document::new(&text);
        let fake = match self {
            Self::Negation => negate(document.sentences().next_back()?),
            Self::Exchange => exchange(&document, rng),
            Self::Antonym => antonym(&document, rng),
            Self::Number => number(&document, rng),
            Self::Name => name(&document, rng),
        };
        fake.filter(|fake| *fake != text)
    }
}

/// One fake of `text` for each of `manipulations` that applies. The same seed gives the same fakes.
pub(crate) fn pseudo_fakes(text: &str, manipulations: &[Manipulation], seed: u64) -> Vec<(Manipulation, String)> {
    let mut rng = Rng::with_seed(seed ^ shingi_learn::model_file::fingerprint([text]));
    manipulations.iter().filter_map(|&manipulation| Some((manipulation, manipulation.apply(text, &mut rng)?))).collect()
}

fn replaced(text: &str, span: Span, with: &str) -> String {
    [&text[..span.start], with, &text[span.end..]].concat()
}

fn negate(sentence: Sentence) -> Option<String> {
    let text = sentence.document().text();
    let body = text.trim_end_matches('。');
    let tokens = &sentence.tokens()[..sentence.tokens().partition_point(|token| token.span.end <= body.len())];
    let last = tokens.last()?;
    let turned = ENDINGS.iter().find_map(|&(yes, no)| {
        let affirmed = body.strip_suffix(no).map(|stem| [stem, yes].concat());
        affirmed.or_else(|| body.strip_suffix(yes).map(|stem| [stem, no].concat()))
    });
    let turned = turned.or_else(|| match last.pos {
        Pos::Auxiliary if sentence.predicates().last()?.polarity == Polarity::Negative => {
            let verb = tokens.iter().rev().nth(1).filter(|token| token.pos == Pos::Verb)?;
            Some([&body[..verb.span.start], verb.lemma()].concat())
        }
        Pos::Verb => Some(replaced(body, last.span, &denied(last)?)),
        Pos::Adjective => Some([body.strip_suffix('い')?, "くない"].concat()),
        Pos::Noun if last.detail == "サ変接続" => Some([body, "しない"].concat()),
        Pos::Noun => Some([body, "ではない"].concat()),
        _ => None,
    })?;
    Some(turned + &text[body.len()..])
}

fn denied(verb: &Token) -> Option<String> {
    let mut stem = verb.lemma().to_owned();
    let ending = stem.pop()?;
    if verb.conjugation.starts_with("五段") {
        stem.push("わかがさたなばまら".chars().zip("うくぐすつぬぶむる".chars()).find(|it| it.1 == ending)?.0);
    }
    Some(if verb.lemma() == "ある" { "ない".to_owned() } else { stem + "ない" })
}

/// The nouns of `sentence` that are arguments, with their cases.
fn arguments(sentence: Sentence) -> Vec<(Span, Case)> {
    let tree = sentence.tree();
    let grammar = Grammar::new(&tree);
    let argument = |at: usize| {
        let noun = tree.tokens(at)[0].span.cover(tree.word(at).span);
        let is_name = tree.word(at).is_content() && !sentence.quantities().iter().any(|it| it.span.overlaps(noun));
        Some((noun, grammar.case(at).filter(|_| is_name && !tree.kind(at).is_predicate())?))
    };
    (0..tree.len()).filter_map(argument).collect()
}

fn exchange(document: &Document, rng: &mut Rng) -> Option<String> {
    let text = document.text();
    let pairs = document.sentences().flat_map(|sentence| arguments(sentence).into_iter().tuple_combinations());
    let pairs = pairs.filter(|((_, a), (_, b))| a != b).collect_vec();
    let has_subject = |&((_, a), (_, b)): &_| matches!((a, b), (Case::Topic | Case::Nominative, Case::Accusative));
    let with_subject = pairs.iter().copied().filter(has_subject).collect_vec();
    let ((first, _), (second, _)) = rng.choice(if with_subject.is_empty() { pairs } else { with_subject })?;
    Some(replaced(&replaced(text, second, first.slice(text)), first, second.slice(text)))
}

fn antonym(document: &Document, rng: &mut Rng) -> Option<String> {
    let mut options = Vec::new();
    for token in
        document.sentences().flat_map(Sentence::tokens).filter(|it| it.is_content() && it.surface() == it.lemma())
    {
        // Only a word of the same kind fits the same grammar.
        let fits = |other: &&str| {
            let is_alike = |it: &Token| (it.pos, it.detail) == (token.pos, token.detail);
            Document::new(other).sentences().all(|it| matches!(it.tokens(), [other] if is_alike(other)))
        };
        options.extend(spelling::opposites(token.lemma()).find(fits).map(|other| (token.span, other)));
    }
    rng.choice(options).map(|(span, other)| replaced(document.text(), span, other))
}

fn number(document: &Document, rng: &mut Rng) -> Option<String> {
    let text = document.text();
    let numbers = document.sentences().flat_map(Sentence::quantities).filter_map(|quantity| {
        let span = numeral::numbers(quantity.number.slice(text)).first()?.span.shifted(quantity.number.start);
        // The last digits of a year, and the first of anything else, so that no rounding explains it.
        let mut digits = span.slice(text).char_indices().filter(|(_, c)| DIGITS.iter().any(|set| set.contains(*c)));
        let (at, digit) = if quantity.unit == Unit::Year { digits.next_back() } else { digits.next() }?;
        Some((Span::new(at, at + digit.len_utf8()).shifted(span.start), digit))
    });
    let (span, digit) = rng.choice(numbers.collect_vec())?;
    let others = DIGITS.iter().find(|set| set.contains(digit))?.chars().skip(1).filter(|&other| other != digit);
    Some(replaced(text, span, &rng.choice(others.collect_vec())?.to_string()))
}

fn name(document: &Document, rng: &mut Rng) -> Option<String> {
    let (text, tokens) = (document.text(), document.sentences().flat_map(Sentence::tokens));
    let names = tokens.filter(|token| matches!(token.subdetail, "地域" | "人名") && token.detail == "固有名詞");
    let token = rng.choice(names.collect_vec())?;
    let pool: &[&str] = if token.subdetail == "人名" { &PEOPLE } else { &PLACES };
    let other = rng.choice(pool.iter().filter(|other| !text.contains(*other)).collect_vec())?;
    Some(replaced(text, token.span, other))
}

#[cfg(test)]
mod tests {
    use shingi_verify::Retelling;

    use super::*;

    #[test]
    fn each_manipulation_changes_one_thing() {
        for (manipulation, text, fake) in [
            (Manipulation::Negation, "町は対策を打ち出していない。", "町は対策を打ち出している。"),
            (Manipulation::Negation, "除雪に取り組む。", "除雪に取り組まない。"),
            (Manipulation::Negation, "窓口を設置。", "窓口を設置しない。"),
            (Manipulation::Exchange, "農協が商工会を支援する。", "商工会が農協を支援する。"),
            (Manipulation::Antonym, "補助を拡大する。", "補助を縮小する。"),
        ] {
            assert_eq!(pseudo_fakes(text, &[manipulation], 1), [(manipulation, fake.to_owned())]);
        }
        assert_eq!(pseudo_fakes("窓口を設置。", &[Manipulation::Number, Manipulation::Name], 1), []);
        assert_eq!(pseudo_fakes("", &Manipulation::ALL, 1), []);
    }

    #[test]
    fn the_checker_objects_to_every_fake_of_a_plain_sentence() {
        let text = "青森の農協が商工会を支援し、補助を120万円に拡大する。";
        for seed in 0..10 {
            let fakes = pseudo_fakes(text, &Manipulation::ALL, seed);
            assert_eq!(fakes.len(), Manipulation::ALL.len());
            for (_, fake) in fakes {
                assert_ne!(Retelling::new(&fake, &Document::new(text), 1, None).reasons, [], "{fake}");
            }
        }
    }
}

//! Which phrases may be cut. This is where a summary is kept grammatical and faithful.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::ending::Ending;
use super::phrase::{Link, Phrase};
use super::{ends_with_any, starts_with_any};

/// What becomes of a phrase when its head is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// It stays.
    Required,
    /// It may stay or go.
    Optional,
    /// It goes.
    Never,
    /// It heads a main clause, which stays or goes whatever becomes of the others.
    Clause,
}

/// Conditions, limits, hedges and question words: without them the rest would say something else.
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "場合", "限り", "限って", "のみ", "だけ", "要件", "条件", "前提", "原則", "一部", "一定", "未満", "以下", "以上の", "以内", "除",
    "必要に応じ", "状況に応じ", "場合によ", "仮に", "もし", "おおむね", "概ね", "ほぼ", "基本的に", "必ずしも", "あまり", "余り", "当面",
    "現時点", "現段階", "試行", "試験的", "モデル的", "暫定", "可能性", "おそれ", "恐れ", "によれば", "によると", "慎重", "なるべく",
    "どう", "どの", "どこ", "どれ", "どんな", "いつ", "なぜ", "いかに", "いかが", "いかなる", "何", "誰が", "幾", "いくら", "最大で",
];
/// Words that fill speech, or that point at sentences which the summary may not have.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "やはり", "やっぱり", "まさに", "本当に", "ぜひ", "是非", "ぜひとも", "ちょっと", "いわゆる", "実は", "もちろん", "とにかく", "まあ", "これ",
    "このため", "そのため", "そこで", "まず", "次に", "最後に", "初めに", "さらに", "あわせて", "併せて", "加えて", "一方", "一方で", "また",
    "こうした", "そうした", "こういった", "そういった", "このような", "そのような", "このように", "これにより", "これらにより", "その上で",
    "具体的には", "例えば", "特に", "なお", "いずれにしても", "そのためには", "そのためにも", "このほか", "その際", "同時に", "あと", "まずは",
    "お話の", "ご指摘の", "御指摘の", "お尋ねの", "ご質問の", "御質問の", "議員御指摘の", "議員ご指摘の", "こうしたことから", "このことから",
    "これに加え", "これに加えて", "これを受け", "これを踏まえ", "それから", "続いて", "そのうえで", "更に", "とりわけ", "これも", "改めて", "一つは",
];
/// The speaker's own side, which the newsletter leaves unsaid.
#[rustfmt::skip]
const SELVES: &[&str] = &[
    "都", "東京都", "区", "本区", "市", "本市", "県", "本県", "町", "本町", "村", "府", "道", "私", "我々", "私たち", "当局", "当庁", "都教育委員会",
];
/// Nouns that say little without the words before them.
#[rustfmt::skip]
const VAGUE_NOUNS: &[&str] = &[
    "取り組み", "仕組み", "考え方", "あり方", "在り方", "見直し", "見通し", "方向性", "必要性", "重要性", "きっかけ", "方たち", "一つ", "考え",
];

static QUALIFIER: LazyLock<AhoCorasick> = LazyLock::new(|| AhoCorasick::new(QUALIFIERS).expect("the patterns are few"));

fn is_self(phrase: &Phrase) -> bool {
    SELVES.contains(&phrase.noun())
        && ["は", "では", "としては", "としても", "として", "においては"].contains(&&phrase.text[phrase.noun().len()..])
}

fn is_condition(phrase: &Phrase) -> bool {
    phrase.is_predicate
        && ends_with_any(
            &phrase.text,
            &["ば", "なら", "たら", "だら", "ても", "ると", "ときは", "際は", "際には", "上で"],
        )
}

/// The bond of each phrase to its head. What `topic` names need not be said again.
pub fn bonds(phrases: &[Phrase], heads: &[usize], ending: &Ending, topic: &str) -> Vec<Bond> {
    let last = phrases.len().saturating_sub(1);
    let mut bonds = vec![Bond::Clause; phrases.len()];
    // Under a negation, a condition or a question of degree, saying less is claiming more.
    let mut is_exact: Vec<bool> = phrases.iter().map(|phrase| phrase.is_negative && !ending.has_mood()).collect();
    for at in (0..last).rev() {
        let (phrase, head) = (&phrases[at], heads[at]);
        let is_clause = matches!(phrase.link, Link::Sequence | Link::Addition) && phrase.comma;
        let has_children = at > 0 && heads[at - 1] == at;
        let is_filler = FILLERS.contains(&phrase.text.as_str()) || (phrase.link == Link::Conjunction && at == 0);
        bonds[at] = if is_clause && bonds[head] == Bond::Clause && !phrase.is_negative && phrase.is_verb {
            Bond::Clause
        } else if (is_filler || is_self(phrase)) && !has_children {
            Bond::Never
        } else if is_exact[head] && !(bonds[head] == Bond::Clause && phrase.is_predicate && phrase.comma) {
            is_exact[at] = true;
            Bond::Required
        } else if is_needed(phrases, heads, at, topic) {
            Bond::Required
        } else {
            Bond::Optional
        };
        is_exact[at] |= phrase.is_negative || is_condition(phrase);
    }
    for at in 0..last {
        let phrase = &phrases[at];
        if bonds[at] == Bond::Never || !(is_condition(phrase) || QUALIFIER.is_match(&phrase.text)) {
            continue;
        }
        // A qualifier stays with its clause, but a clause that only gives background may go whole.
        let mut holder = at;
        while bonds[holder] != Bond::Clause {
            let is_background =
                phrases[holder].is_predicate && phrases[holder].comma && !is_condition(&phrases[holder]);
            if is_background && holder != at {
                break;
            }
            bonds[holder] = Bond::Required;
            holder = heads[holder];
        }
    }
    bonds
}

fn is_needed(phrases: &[Phrase], heads: &[usize], at: usize, topic: &str) -> bool {
    let (phrase, head) = (&phrases[at], &phrases[heads[at]]);
    let is_next = heads[at] == at + 1;
    let siblings =
        || (0..heads[at]).filter(|&other| other != at && heads[other] == heads[at]).map(|other| &phrases[other]);
    let has_object = || siblings().any(|other| other.particle == "を");
    let head_is_vague = head.noun().chars().count() <= 2 || VAGUE_NOUNS.contains(&head.noun()) || head.has_number;
    let head_is_light =
        starts_with_any(&head.text, &["する", "し", "す", "なる", "なっ", "なり", "ある", "あり", "させ", "でき"]);
    let is_known = phrase.noun().len() > 3 && topic.contains(phrase.noun());
    match phrase.link {
        Link::Conjunction => false,
        Link::Adverb => is_next && head_is_light,
        Link::Attribute => !head.is_noun() || head.noun().chars().count() == 1 || phrase.text.ends_with('の'),
        Link::Topic => !phrase.is_time && !(is_known && has_object()),
        Link::Argument => match phrase.particle {
            "で" | "から" | "まで" if phrase.has_number => !phrase.is_time,
            "で" | "から" | "まで" => is_next && !has_object(),
            "に" | "も" if phrase.is_time => false,
            "に" if phrase.comma => !has_object(),
            _ => true,
        },
        Link::Adjunct if ends_with_any(&phrase.text, &["について", "に対して", "に対し", "に関して", "に関し"]) => {
            !has_object()
        }
        Link::Adjunct => is_next && !phrase.comma && !has_object(),
        Link::Genitive | Link::Relative => {
            let is_nearest =
                (at + 1..heads[at]).all(|other| heads[other] != heads[at] || phrases[other].link == Link::Attribute);
            let hides_subject = phrase.link == Link::Relative
                && (0..at.saturating_sub(1)).any(|child| heads[child] == at && phrases[child].particle == "が");
            let is_tag =
                matches!(head.noun(), "見解" | "所見") && phrase.text.len() == phrase.noun().len() + 'の'.len_utf8();
            !head.is_noun() || phrase.is_negative || hides_subject || (head_is_vague && is_nearest && !is_tag)
        }
        Link::Parallel => {
            let shares_modifier = at > 0 && heads[at - 1] == at && head.is_action;
            let is_counted = phrases[at..].iter().take(5).any(|near| near.has_number);
            !head.is_noun() || phrase.particle == "と" || shares_modifier || is_counted || phrase.text.ends_with("たり")
        }
        Link::Sequence | Link::Addition | Link::Subordinate => {
            phrase.is_negative && !phrase.comma
                || !phrase.comma && is_next
                || phrase.text.ends_with("よう") && !has_object()
        }
    }
}

/// For each main clause with no subject of its own, the one that it takes from an earlier clause.
pub fn shared_subjects(phrases: &[Phrase], heads: &[usize], bonds: &[Bond]) -> Vec<Option<usize>> {
    let mut current = None;
    let subject_of = |at: usize| {
        if bonds[at] != Bond::Clause {
            return None;
        }
        let children = || (0..at).filter(|&child| heads[child] == at);
        let acts = children().any(|child| phrases[child].particle == "を");
        let own = children().find(|&child| {
            let phrase = &phrases[child];
            (phrase.link == Link::Topic && !phrase.is_time) || (acts && phrase.particle == "が" && !phrase.is_predicate)
        });
        match own {
            Some(own) => {
                current = Some(own).filter(|&own| bonds[own] == Bond::Required);
                None
            }
            None => current,
        }
    };
    (0..phrases.len()).map(subject_of).collect()
}

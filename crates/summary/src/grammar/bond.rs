//! Which phrases may be cut. This is where a summary is kept grammatical and faithful.

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::ending::Ending;
use super::phrase::{Link, Phrase};
use super::seam;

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
const QUALIFIERS: &Phrases = phrases!(
    "場合 限り 限って のみ だけ 要件 条件 前提 原則 一部 一定 未満 以下 以上の 以内 除 必要に応じ 状況に応じ 場合によ"
    "仮に もし おおむね およそ 概ね ほぼ 基本的に 必ずしも あまり 余り 当面 現時点 現段階 試行 試験的 モデル的 暫定"
    "可能性 おそれ 恐れ によれば によると 慎重 多分 恐らく おそらく なるべく どう どの どこ どれ どんな いつ なぜ"
    "いかに いかが いかなる 何 誰 幾 いくら 最大で どおり"
);
/// Words that fill speech, or that point at sentences which the summary may not have.
const FILLERS: &Phrases = phrases!(
    "やはり やっぱり まさに 本当に ぜひ 是非 ぜひとも ちょっと いわゆる 実は もちろん とにかく まあ これ このため"
    "そのため そこで まず 次に 最後に 初めに さらに あわせて 併せて 加えて 一方 一方で また こうした そうした"
    "こういった そういった このような そのような このように これにより これらにより その上で 具体的には 例えば 特に"
    "なお いずれにしても そのためには そのためにも このほか その際 同時に あと まずは お話の ご指摘の 御指摘の"
    "お尋ねの ご質問の 御質問の 議員御指摘の 議員ご指摘の こうしたことから このことから これに加え これに加えて"
    "これを受け これを踏まえ それから 続いて そのうえで 更に とりわけ これも これは それは なので ですので ですから"
    "だから それで じゃ では あえて もう一度 当然 もう 私も 改めて 一つは"
);
/// Verbs of a clause that only leads in, as 「お伺いしますが、」 does.
const PREFACES: &Phrases =
    phrases!("伺 お伺 聞く お聞き お尋ね 質問 申し上げ 申す 繰り返 お答え 答弁 確認だ 確認する 恐縮");
/// The speaker's own side, which the newsletter leaves unsaid.
const SELVES: &Phrases =
    phrases!("都 東京都 区 本区 市 本市 県 本県 町 本町 村 府 道 私 我々 私たち 当局 当庁 都教育委員会");
/// Nouns that say little without the words before them.
const VAGUE_NOUNS: &Phrases =
    phrases!("取り組み 仕組み 考え方 あり方 在り方 見直し 見通し 方向性 必要性 重要性 きっかけ 方たち 一つ 考え");

pub fn is_self(phrase: &Phrase) -> bool {
    SELVES.has(phrase.noun())
        && phrases!("は では としては としても として においては").has(&phrase.text[phrase.noun().len()..])
}

fn is_vague(phrase: &Phrase) -> bool {
    let noun = phrase.noun().trim_end_matches('等');
    noun.chars().count() <= 2 + usize::from(phrase.is_action)
        || VAGUE_NOUNS.has(noun)
        || phrases!("数 率 額 量 たち").ends(noun)
        || phrase.has_number
}

fn is_condition(phrase: &Phrase) -> bool {
    phrase.is_predicate && phrases!("ば なら たら だら ても ると ときは 際は 際には 上で").ends(phrase.text)
}

/// The bond of each phrase to its head. What `topic` names need not be said again.
pub fn bonds(phrases: &[Phrase], heads: &[usize], ending: &Ending, topic: &str) -> Vec<Bond> {
    let last = phrases.len().saturating_sub(1);
    let mut bonds = vec![Bond::Clause; phrases.len()];
    // Unprepared speech is often misparsed, so there only whole stretches between commas are cut.
    let is_loose = phrases.iter().map(|phrase| phrase.looseness).sum::<usize>() >= 2;
    // Under a negation, a condition or a question of degree, saying less is claiming more.
    let mut is_exact: Vec<bool> = phrases.iter().map(|phrase| phrase.is_negative && !ending.has_mood()).collect();
    if phrases.iter().any(|phrase| phrases!("それぞれ 内訳").starts(phrase.text))
        && phrases.iter().any(|phrase| phrase.has_number)
    {
        // Figures pair with the items of a list by position, and a breakdown claims to be whole.
        is_exact.fill(true);
    }
    for at in (0..last).rev() {
        let (phrase, head) = (&phrases[at], heads[at]);
        let is_clause = matches!(phrase.link, Link::Sequence | Link::Addition) && phrase.comma;
        let has_children = at > 0 && heads[at - 1] == at;
        let is_filler = FILLERS.has(phrase.text)
            || phrase.link == Link::Conjunction
            || (phrase.text == "この" && head == at + 1 && !is_vague(&phrases[head]));
        let points_back = is_filler
            && phrase.text.starts_with(['こ', 'そ'])
            && matches!(phrase.link, Link::Attribute | Link::Relative)
            && is_vague(&phrases[head]);
        // Who did something may be another government: in a town, 県は is not the speaker.
        let is_unsaid = is_self(phrase)
            && (!ending.reports()
                || phrase.text.starts_with(['本', '私', '我', '当'])
                || phrase.text.contains("として"));
        let is_preface = phrase.link == Link::Subordinate
            && matches!(phrase.particle, "が" | "と")
            && !phrase.is_negative
            && (PREFACES.starts(phrase.text) || (has_children && phrases[at - 1].text == "繰り返しに"));
        bonds[at] = if is_clause && bonds[head] == Bond::Clause && !phrase.is_negative && phrase.is_verb {
            Bond::Clause
        } else if points_back || only_seems_filler(phrases, at) {
            Bond::Required
        } else if is_preface || ((is_filler || (is_unsaid && (phrases[head].is_verb || head == last))) && !has_children)
        {
            Bond::Never
        } else if is_exact[head] && !(bonds[head] == Bond::Clause && phrase.is_predicate && phrase.comma) {
            is_exact[at] = true;
            Bond::Required
        } else if phrase.is_negative
            || is_needed(phrases, heads, at, topic)
            || (is_loose && !phrase.comma && phrase.link != Link::Adverb)
        {
            Bond::Required
        } else {
            Bond::Optional
        };
        is_exact[at] |= phrase.is_negative || is_condition(phrase);
    }
    seam::secure(phrases, heads, &mut bonds);
    keep_a_noun(phrases, heads, &mut bonds);
    keep_qualifiers(phrases, heads, &mut bonds);
    bonds
}

/// Whether phrase `at`, which is not the last, has a filler's words but is needed by its neighbours.
fn only_seems_filler(phrases: &[Phrase], at: usize) -> bool {
    let (previous, phrase, next) = (phrases[..at].last(), &phrases[at], &phrases[at + 1]);
    // In 「〜したい、こういう思い」 the pointer holds the sentence together.
    let resumes = phrase.link == Link::Attribute
        && previous.is_some_and(|it| it.comma && matches!(it.link, Link::Relative | Link::Parallel | Link::Genitive));
    resumes
        || match phrase.text {
            // これも踏まえ, 求めると同時に, 3人同時に, もう一遍.
            "これも" | "これ" => !phrase.comma && next.is_verb,
            "同時に" => previous.is_some_and(|it| it.text.ends_with('と') || !it.comma),
            "もう" => next.text.starts_with(['一', '1', '少']),
            _ => false,
        }
}

/// A verb keeps at least one of the nouns that it had.
fn keep_a_noun(phrases: &[Phrase], heads: &[usize], bonds: &mut [Bond]) {
    for verb in (1..phrases.len()).filter(|&at| phrases[at].is_verb) {
        let is_noun = |&at: &usize| {
            heads[at] == verb
                && bonds[at] != Bond::Never
                && matches!(phrases[at].link, Link::Argument | Link::Adjunct | Link::Topic)
        };
        let nouns = || (0..verb).rev().filter(is_noun);
        if let Some(nearest) = nouns().next().filter(|_| nouns().all(|at| bonds[at] == Bond::Optional)) {
            bonds[nearest] = Bond::Required;
        }
    }
}

/// A qualifier stays with its clause, but a clause that only gives background may go whole.
fn keep_qualifiers(phrases: &[Phrase], heads: &[usize], bonds: &mut [Bond]) {
    for (at, phrase) in phrases.iter().enumerate() {
        if bonds[at] == Bond::Never || !(is_condition(phrase) || QUALIFIERS.is_in(phrase.text)) {
            continue;
        }
        let mut holder = at;
        while bonds[holder] != Bond::Clause {
            let is_background = bonds[holder] == Bond::Never
                || phrases[holder].is_predicate && phrases[holder].comma && !is_condition(&phrases[holder]);
            if is_background && holder != at {
                break;
            }
            bonds[holder] = Bond::Required;
            holder = heads[holder];
        }
    }
}

fn is_needed(phrases: &[Phrase], heads: &[usize], at: usize, topic: &str) -> bool {
    let (phrase, head) = (&phrases[at], &phrases[heads[at]]);
    let is_next = heads[at] == at + 1;
    let siblings =
        || (0..heads[at]).filter(|&other| other != at && heads[other] == heads[at]).map(|other| &phrases[other]);
    let has_object = || siblings().any(|other| other.particle == "を");
    let head_is_light = phrases!("する し す なる なっ なり ある あり させ でき").starts(head.text);
    let is_known = || phrase.noun().len() > 3 && topic.contains(phrase.noun());
    match phrase.link {
        Link::Conjunction => false,
        Link::Attribute
            if is_vague(head) && (head.is_predicate || head.link == Link::Topic || head.text.contains('と')) =>
        {
            true
        }
        Link::Genitive if phrases!("という との").ends(phrase.text) => true,
        Link::Adverb => is_next && head_is_light,
        Link::Attribute => {
            !head.is_noun() || phrase.comma || head.noun().chars().count() == 1 || phrase.text.ends_with('の')
        }
        Link::Topic => !(phrase.is_time || (has_object() && is_known())),
        Link::Argument => match phrase.particle {
            _ if head.has_number => true,
            "で" | "から" | "まで" if phrase.has_number => !phrase.is_time,
            "で" | "から" | "まで" => is_next && !has_object(),
            "に" | "も" if phrase.is_time => false,
            "に" if phrase.comma => !has_object(),
            _ => true,
        },
        Link::Adjunct if phrases!("について に対して に対し に関して に関し").ends(phrase.text) => {
            !has_object()
        }
        Link::Adjunct if phrase.text.ends_with("として") => {
            !phrase.comma || (at > 0 && phrases[at - 1].particle == "を")
        }
        Link::Adjunct => is_next && !phrase.comma && !has_object(),
        Link::Genitive | Link::Relative => {
            let is_nearest =
                (at + 1..heads[at]).all(|other| heads[other] != heads[at] || phrases[other].link == Link::Attribute);
            let hides_subject = phrase.link == Link::Relative
                && (0..at.saturating_sub(1)).any(|child| heads[child] == at && phrases[child].particle == "が");
            let is_tag =
                matches!(head.noun(), "見解" | "所見") && phrase.text.len() == phrase.noun().len() + 'の'.len_utf8();
            !head.is_noun()
                || (phrase.link == Link::Relative && phrase.comma)
                || hides_subject
                || (is_vague(head) && is_nearest && !is_tag)
        }
        Link::Parallel => {
            let shares_modifier = at > 0 && heads[at - 1] == at && head.is_action;
            let is_counted = phrases[at..].iter().take(5).any(|near| near.has_number);
            !head.is_noun() || phrase.particle == "と" || shares_modifier || is_counted || phrase.text.ends_with("たり")
        }
        Link::Sequence | Link::Addition | Link::Subordinate => {
            let has_topic = (0..at).any(|child| {
                heads[child] == at && phrases[child].link == Link::Topic && child + 1 < at && !is_self(&phrases[child])
            });
            has_topic && phrase.particle != "が"
                || is_next && (!phrase.comma || phrase.noun() == phrase.text)
                || phrase.text.ends_with("よう") && !has_object()
        }
    }
}

/// For each main clause, the earlier subject that it shares, and the earlier clause whose object it shares.
pub fn shared_arguments(phrases: &[Phrase], heads: &[usize], bonds: &[Bond]) -> Vec<[Option<usize>; 2]> {
    let object_of = |at: usize| {
        let is_noun = |child: usize| {
            matches!(phrases[child].link, Link::Argument | Link::Topic) || phrases[child].text.ends_with("について")
        };
        let is_bare = bonds[at] == Bond::Clause
            && !(0..at).any(|child| heads[child] == at && bonds[child] == Bond::Required && is_noun(child));
        is_bare.then(|| bonds[..at].iter().rposition(|&bond| bond == Bond::Clause))?
    };
    let mut current = None;
    let mut subject_of = |at: usize| {
        if bonds[at] != Bond::Clause {
            return None;
        }
        let children = || (0..at).filter(|&child| heads[child] == at);
        let acts_after = |subject: usize| children().any(|child| child > subject && phrases[child].particle == "を");
        let own = children().find(|&child| {
            let phrase = &phrases[child];
            (phrase.link == Link::Topic && !phrase.is_time)
                || (acts_after(child) && phrase.particle == "が" && !phrase.is_predicate)
        });
        match own {
            Some(own) => {
                current = Some(own).filter(|&own| bonds[own] == Bond::Required);
                None
            }
            None => current,
        }
    };
    (0..phrases.len()).map(|at| [subject_of(at), object_of(at)]).collect()
}

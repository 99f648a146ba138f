//! Names a subject in a short noun phrase, as a newsletter heading does.

use rustc_hash::FxHashMap;
use shingi_core::phrases;
use shingi_core::text::{Phrases, Pos, STOP, Script, Token, fold, head, tail, tokenize};

use crate::phrase::{has_subject, strip_markers};

/// The most characters in a topic.
const LONGEST: usize = 36;
const ABOUT: &Phrases = phrases!("について につきまして に関して に関しまして に関連して の観点から");
/// Those who ask and answer, who are named in every exchange.
const BODIES: &Phrases = phrases!(
    "局長 部長 課長 室長 次長 市長 区長 町長 村長 場長 員長 育長 議長 大臣 政務官 省 庁 局 委員 委員会 議員 先生 知事"
    "政府 参考人 答弁 質問 指摘"
);
/// Beginnings that add nothing to a subject.
const LEAD_INS: &Phrases = phrases!("今回の 今回 今の 今般の 当該 いわゆる 基本、");
/// Words of free speech, which show that a phrase is a remark and no name.
const CHATTER: &Phrases = phrases!(
    "やっぱり やはり ちょっと しっかり とか という風 というふう というよう というの ますか いただ そういう こういう"
    "いろんな その この どの ここ 何"
);
/// Endings that add nothing to a subject.
const FILLERS: &Phrases = phrases!(
    "の関係 の件 の部分 のところ のこと のほう の方 の点 の話 のお話 の質問 、これ 、この点 に係る部分 の辺り など"
);
/// Nouns that any question may use, and that name nothing by themselves.
const EMPTY: &Phrases = phrases!(
    "見解 所見 所信 認識 考え お考え 決意 答弁 質問 質疑 お尋ね 指摘 提案 点 辺 件 今後 現在 今 取組 取り組み 対応"
    "状況 内容 理由 知事 市長 区長 町長 村長 大臣 総理 議員 委員 先生 都 県 市 区 町 本市 本県 本区 私 具体 的 必要"
    "お願い お伺い お答え 説明 確認 今回 先ほど 話 お話 部分 形 関係 問題 最後 次 再 目 方 中 等 性 意見 報告 教育長"
    "皆さん 風 いかが 本件 是非 重要 非常 検討 実施 推進 一つ 事例 予定 場合 課題 今年度 来年度 今日 本日 資料 理解"
    "辺り 自身 それぞれ 十分 実際 段階 最初 観点 進捗 現状 成果 見通し 目的 意義 方針 方策 展開 方向 恐縮 あたり 思い"
    "コメント 二つ 三つ 四つ 五つ 通告 発言 大変 程度 事態 事実 意味 関連 自分 疑問 本案 オーケー"
);

/// The subject of a heading such as `防災対策について伺います`.
pub(crate) fn announced(words: &str) -> Option<String> {
    let about = ABOUT.occurrences(words).next_back().map(|about| about.span.start);
    let copula = || phrases!("であります でございます です").strip_suffix(words);
    tidy(about.map(|end| &words[..end]).or_else(copula).unwrap_or(words))
}

/// The first subject that `text` marks with `について`.
pub(crate) fn marked(text: &str) -> Option<String> {
    ABOUT.occurrences(text).take(3).find_map(|about| tidy(text[..about.span.start].rsplit(STOP).next()?))
}

/// The noun phrase that ends `words`, unless it names nothing.
pub(crate) fn tidy(words: &str) -> Option<String> {
    let folded = fold(tail(words, 2 * LONGEST));
    let words = strip_markers(&folded).2.trim_end_matches(['、', ',']);
    let words = FILLERS.strip_suffix(words).unwrap_or(words);
    let words = LEAD_INS.strip_prefix(words).unwrap_or(words);
    // The particle makes the dictionary read a last word such as 取り組み as a noun.
    let marked = format!("{words}について");
    let mut tokens = tokenize(&marked);
    tokens.retain(|token| token.span.end <= words.len());
    let last = tokens.last().filter(|last| {
        is_noun(last) && last.detail() != "非自立"
            || last.form() == "連用形" && last.pos == Pos::Verb
            || matches!(last.surface, "」" | ")")
    })?;
    let fits = |index: &usize| words[tokens[*index].span.start..].chars().count() <= LONGEST;
    let earliest = (1..tokens.len()).rfind(|&index| is_cut(&tokens, index)).unwrap_or(0);
    let start = (earliest..tokens.len()).filter(fits).find(|&index| {
        let is_whole = index == earliest || starts_phrase(&tokens[index - 1]) || !is_naming(&tokens[earliest..index]);
        let rest = &words[tokens[index].span.start..];
        is_whole && can_start(&tokens[index..]) && rest.matches('「').count() == rest.matches('」').count()
    })?;
    let phrase = &words[tokens[start].span.start..last.span.end];
    (is_naming(&tokens[start..]) && phrase.chars().count() > 1 && !CHATTER.is_in(phrase))
        .then(|| phrase.replace(',', "、"))
}

/// The subject that a sentence takes up in its first words: `給食の件ですけれども、…`.
pub(crate) fn introduced(words: &str) -> Option<String> {
    let start = head(words, LONGEST);
    let ends = [ABOUT, phrases!("なんですけ なのですけ ですけ ですが でありますが でございますが")];
    let subject = &start[..ends.iter().filter_map(|ends| ends.find(start)).min()?.start];
    tidy(subject).filter(|_| !has_subject(subject))
}

/// The compound noun that a `question` and its `answer` dwell on most, for want of a stated subject.
pub(crate) fn keyword(asking: &str, question: &str, answer: &str) -> Option<String> {
    fn compounds(text: &str) -> impl Iterator<Item = &str> {
        text.split(ends_compound).filter(|word| word.len() >= 6)
    }
    let mut mentions: FxHashMap<&str, [u32; 3]> = FxHashMap::default();
    mentions.reserve((question.len() + answer.len()).min(1 << 16) / 24);
    for (side, text) in [question, asking, answer].into_iter().enumerate() {
        compounds(text).for_each(|word| mentions.entry(word).or_default()[side] += 1);
    }
    let weight = |word: &str, [asked, pressed, answered]: [u32; 3]| {
        let length = 2 * word.chars().count().min(6) as u32 - 3;
        length * (asked.min(3) + 2 * pressed.min(1)) * (1 + 2 * answered.min(1))
    };
    let mut ranked: Vec<(u32, &str)> = (mentions.into_iter())
        .filter(|(word, [asked, ..])| *asked > 0 && !BODIES.ends(word))
        .map(|(word, counts)| (weight(word, counts), word))
        .collect();
    ranked.sort_unstable_by(|a, b| b.cmp(a));
    ranked.into_iter().take(6).find_map(|(_, word)| {
        // The word may end in the stem of a verb, which only its sentence shows.
        let at = question.find(word)?;
        let context = head(&question[at..], word.chars().count() + 3);
        let tokens = tokenize(context);
        let own = tokens
            .iter()
            .take_while(|token| token.span.end <= word.len() && (is_noun(token) || token.pos == Pos::Prefix));
        let own: Vec<&Token> = own.skip_while(|token| token.detail() == "副詞可能" || token.surface == "御").collect();
        let is_person = own.iter().any(|token| token.subdetail() == "人名");
        let last = own
            .last()
            .filter(|last| !is_person && is_noun(last) && last.surface != "的" && last.detail() != "形容動詞語幹")?;
        let topic = tidy(own[0].span.cover(last.span).slice(context))?;
        Some(qualified(&topic, question).filter(|_| topic.chars().count() < 5).unwrap_or(topic))
    })
}

fn ends_compound(c: char) -> bool {
    !matches!(Script::of(c), Script::Kanji | Script::Katakana | Script::Latin)
}

/// `word` with the compound that `question` puts before it: `奨励金の廃止` for `廃止`.
fn qualified(word: &str, question: &str) -> Option<String> {
    let owners = question.match_indices(word).filter(|&(at, _)| question[at + word.len()..].starts_with(ends_compound));
    let owners =
        owners.filter_map(|(at, _)| tail(question[..at].strip_suffix('の')?, LONGEST).rsplit(ends_compound).next());
    let owner = owners.take(5).filter(|owner| owner.len() >= 6).filter_map(tidy).max_by_key(String::len)?;
    Some(format!("{owner}の{word}"))
}

fn is_noun(token: &Token) -> bool {
    token.pos == Pos::Noun
}

fn is_naming(tokens: &[Token]) -> bool {
    tokens.iter().any(names_something)
}

/// Whether `token` is a noun that tells one subject from another.
pub(crate) fn names_something(token: &Token) -> bool {
    let is_stray_kana = token.surface.len() <= 3 && token.surface.starts_with(|c| Script::of(c) == Script::Hiragana);
    is_noun(token)
        && token.is_content()
        && !is_stray_kana
        && !matches!(token.detail(), "数" | "接尾")
        && !EMPTY.has(token.surface)
}

/// Whether what comes before `index` is another clause, or a remark on the question.
fn is_cut(tokens: &[Token], index: usize) -> bool {
    let previous = &tokens[index - 1];
    let before = index.checked_sub(2).map(|before| &tokens[before]);
    match previous.surface {
        "、" | "," => before.is_none_or(|before| {
            !is_noun(before) && before.surface != "や"
                || matches!(before.detail(), "副詞可能" | "非自立")
                || EMPTY.has(before.surface)
        }),
        "は" | "ます" | "ました" => true,
        "た" => {
            before.is_some_and(|before| matches!(before.surface, "まし" | "いただい" | "あっ" | "申し上げ" | "述べ"))
        }
        "の" => before.is_some_and(|before| {
            matches!(before.surface, "指摘" | "お尋ね" | "質問" | "提案" | "お話" | "議員" | "目")
        }),
        _ => false,
    }
}

/// Whether a phrase that follows `token` stands by itself.
fn starts_phrase(token: &Token) -> bool {
    matches!(token.surface, "の" | "、" | "," | "における" | "に対する" | "に関する" | "による")
        || matches!(token.pos, Pos::Verb | Pos::Auxiliary) && token.form() == "基本形"
}

fn can_start(tokens: &[Token]) -> bool {
    let (token, next) = (&tokens[0], tokens.get(1));
    match token.pos {
        // IPADIC does not know 障がい.
        _ if token.surface.starts_with('障') => true,
        Pos::Noun => {
            let is_aside = matches!(token.surface, "先ほど" | "先程" | "今" | "議員" | "委員" | "先生" | "私")
                && next.is_some_and(|next| !is_noun(next) || next.surface == "指摘");
            let is_partitive = token.surface == "部分" && next.is_some_and(|next| next.surface == "の");
            !is_aside
                && !matches!(token.surface, "場合" | "際" | "中" | "上")
                && !is_partitive
                && !matches!(token.detail(), "非自立" | "代名詞" | "接尾")
        }
        Pos::Prefix | Pos::Adjective => true,
        // 置き雪, ひきこもり.
        Pos::Verb => token.detail() == "自立" && token.form() == "連用形" && next.is_some_and(is_noun),
        _ => token.surface == "「",
    }
}

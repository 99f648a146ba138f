//! Names a subject in a short noun phrase, as a newsletter heading does.

use shingi_core::text::{Pos, Token, fold, tail, tokenize};

use crate::phrase::strip_markers;

/// The most characters in a topic.
const LONGEST: usize = 32;
const ABOUT: [&str; 6] = ["について", "につきまして", "に関して", "に関しまして", "に関連して", "の観点から"];
/// Nouns that any question may use, and that name nothing by themselves.
const EMPTY: &[&str] = &[
    "見解",
    "所見",
    "所信",
    "認識",
    "考え",
    "お考え",
    "決意",
    "答弁",
    "質問",
    "質疑",
    "お尋ね",
    "指摘",
    "提案",
    "点",
    "辺",
    "件",
    "今後",
    "現在",
    "今",
    "取組",
    "取り組み",
    "対応",
    "状況",
    "内容",
    "理由",
    "知事",
    "市長",
    "区長",
    "町長",
    "村長",
    "大臣",
    "総理",
    "議員",
    "委員",
    "先生",
    "都",
    "県",
    "市",
    "区",
    "町",
    "本市",
    "本県",
    "本区",
    "私",
    "具体",
    "的",
    "必要",
    "お願い",
    "お伺い",
    "お答え",
    "説明",
    "確認",
    "今回",
    "先ほど",
    "話",
    "お話",
    "部分",
    "形",
    "関係",
    "問題",
    "最後",
    "次",
    "再",
    "目",
    "方",
    "中",
    "等",
    "性",
    "意見",
    "報告",
    "教育長",
    "皆さん",
    "風",
];

/// The subject of a heading such as `防災対策について伺います`.
pub(crate) fn announced(words: &str) -> Option<String> {
    let about = ABOUT.iter().filter_map(|about| words.rfind(about)).max();
    let copula = || ["であります", "でございます", "です"].iter().find_map(|end| words.strip_suffix(end));
    tidy(about.map(|end| &words[..end]).or_else(copula).unwrap_or(words))
}

/// The first subject that `text` marks with `について`.
pub(crate) fn marked(text: &str) -> Option<String> {
    let mut ends: Vec<usize> = ABOUT.iter().flat_map(|about| text.match_indices(about)).map(|(at, _)| at).collect();
    ends.sort_unstable();
    ends.into_iter().take(3).find_map(|end| tidy(text[..end].rsplit('。').next()?))
}

/// The noun phrase that ends `words`, unless it names nothing.
pub(crate) fn tidy(words: &str) -> Option<String> {
    let folded = fold(tail(words, 2 * LONGEST));
    let words = strip_markers(&folded).2.trim_end_matches(['、', ',']);
    let tokens = tokenize(words);
    let last = tokens
        .last()
        .filter(|last| is_noun(last) && last.detail() != "非自立" || matches!(last.surface, "」" | ")" | "づくり"))?;
    let fits = |index: &usize| words[tokens[*index].span.start..].chars().count() <= LONGEST;
    let earliest = (1..tokens.len()).rfind(|&index| is_cut(&tokens, index)).unwrap_or(0);
    let start = (earliest..tokens.len()).filter(fits).find(|&index| {
        let is_whole = index == earliest || starts_phrase(&tokens[index - 1]) || !is_naming(&tokens[earliest..index]);
        let rest = &words[tokens[index].span.start..];
        is_whole && can_start(&tokens[index]) && rest.matches('「').count() == rest.matches('」').count()
    })?;
    is_naming(&tokens[start..]).then(|| words[tokens[start].span.start..last.span.end].replace(',', "、"))
}

/// The compound noun of `asking` that `context` dwells on most.
pub(crate) fn keyword(asking: &str, context: &[&str]) -> Option<(String, usize)> {
    let folded = fold(tail(asking, 120));
    let tokens = tokenize(&folded);
    let in_compound =
        |token: &Token| is_noun(token) && token.is_content() && !matches!(token.detail(), "数" | "副詞可能");
    let compounds = tokens.chunk_by(|a, b| in_compound(a) && in_compound(b)).filter(|run| in_compound(&run[0]));
    compounds
        .filter(|run| can_start(&run[0]) && is_naming(run) && run.iter().all(|token| token.subdetail() != "人名"))
        .map(|run| run[0].span.cover(run[run.len() - 1].span).slice(&folded))
        .filter(|word| (2..=LONGEST).contains(&word.chars().count()))
        .map(|word| {
            let mentions: usize = context.iter().map(|text| text.matches(word).take(3).count()).sum();
            (word, (word.chars().count().min(8) - 1) * mentions.max(1))
        })
        .max_by_key(|&(_, weight)| weight)
        .map(|(word, weight)| (word.to_owned(), weight))
}

fn is_noun(token: &Token) -> bool {
    token.pos == Pos::Noun
}

/// Whether `tokens` hold a noun that tells one subject from another.
fn is_naming(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        is_noun(token)
            && token.is_content()
            && !matches!(token.detail(), "数" | "接尾")
            && !EMPTY.contains(&token.surface)
    })
}

/// Whether what comes before `index` is another clause, or a remark on the question.
fn is_cut(tokens: &[Token], index: usize) -> bool {
    let previous = &tokens[index - 1];
    let before = index.checked_sub(2).map(|before| &tokens[before]);
    match previous.surface {
        "、" | "," => before.is_none_or(|before| {
            !is_noun(before) && before.surface != "や"
                || matches!(before.detail(), "副詞可能" | "非自立")
                || EMPTY.contains(&before.surface)
        }),
        "は" | "ます" | "ました" => true,
        "た" => before.is_some_and(|before| before.surface == "まし"),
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

fn can_start(token: &Token) -> bool {
    match token.pos {
        Pos::Noun => !matches!(token.detail(), "非自立" | "代名詞" | "接尾"),
        Pos::Prefix | Pos::Adjective => true,
        _ => token.surface == "「",
    }
}

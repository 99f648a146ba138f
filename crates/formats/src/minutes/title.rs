//! Titles of office: recognising them, and parting them from a name.

use shingi_core::phrases;
use shingi_core::text::{self, Morpheme, Phrases, Pos, Script};

use super::words::is_digit;

/// Titles that follow a name with nothing between. A title stands before any that it ends in.
const WHOLE_TITLES: &Phrases = phrases!(
    "臨時議長 副議長 仮議長 議長 臨時委員長 副委員長 仮委員長 委員長代理 委員長 副座長 座長 副会長 会長 委員外議員"
    "議員 分科員 委員 政府参考人 参考人 証人 公述人 陳述人 陳述者 説明員 副知事 知事 副市長 市長 副区長 区長 副町長"
    "町長 副村長 村長 助役 収入役 教育長 書記 主査代理 主査 理事 副大臣 大臣政務官 大臣"
    "グループリーダー チームリーダー サブリーダー リーダー"
);

/// How the names of departments and offices begin.
const OFFICE_OPENINGS: &Phrases = phrases!(
    "総務 総合 企画 政策 財務 財政 経営 行政 行財政 税務 主税 市民 区民 町民 村民 県民 都民 府民 住民 生活 環境 福祉"
    "保健 健康 医療 病院 介護 高齢 障害 障がい 子ども こども 子育て 児童 保育 教育 学校 学務 生涯 社会 文化 産業 経済"
    "商工 観光 農林 農業 農政 水産 建設 建築 土木 都市 住宅 道路 交通 港湾 水道 上下水道 下水道 まちづくり 街づくり"
    "地域 危機 防災 消防 警察 警視 公安 会計 監査 代表監査 選挙 人事 議会 議事 事務 秘書 広報 情報 企業 公営 中央卸売"
    "新市場 管理 金融 営業 戦略 東京都 知事 市長公室 市長室 区長室 副知事 副市長 副区長 副町長 副村長 内閣 国務 國務"
    "政府 外務 法務 文部 厚生 国土 防衛 復興 予算 決算 文教 民生 常任 特別 長寿 国民 資産 収納 納税 スポーツ 図書"
    "国保 保険 年金 人権 男女 デジタル 公園 下水 清掃 契約 管財 出納 区議会 県議会 新庁舎 新型"
    "区長職務 市長職務 町長職務"
);

const ENDINGS: &Phrases = phrases!(
    "長 員 官 監 大臣 知事 理事 参事 主事 主査 主幹 主任 副査 書記 参与 技師 補佐 代理 代行 兼務 事務取扱 心得 総裁"
    "助役 収入役 調整役 管理者 代理者 陳述者 提出者 請願者 陳情者 説明者 参考人 証人 公述人 陳述人 補佐人 監査人"
    "事務局 リーダー マネージャー"
);

const FALSE_ENDINGS: &Phrases = phrases!(
    "延長 成長 特長 伸長 助長 増員 定員 人員 全員 欠員 動員 減員 幅員 職員 応招議員 紹介議員 署名議員 署名委員"
);

/// `４番`, `百十三番`, `4番議員`.
pub(super) fn is_seat(text: &str) -> bool {
    let number = text.trim_start_matches("議席").trim_start_matches('第').trim_end_matches("議員").strip_suffix('番');
    number.is_some_and(|number| !number.is_empty() && number.chars().all(is_digit))
}

/// Whether `title` is one that nothing is put before: 議員, 副町長.
pub(super) fn is_whole(title: &str) -> bool {
    WHOLE_TITLES.has(title)
}

/// Whether `text` ends as a title does.
pub(super) fn is_title(text: &str) -> bool {
    is_seat(text) || (text.chars().nth(1).is_some() && ENDINGS.ends(text) && !FALSE_ENDINGS.ends(text))
}

/// Whether `text` could be a person's name, with or without an initial as in `甲野（一）`.
pub(super) fn is_name(text: &str) -> bool {
    let letter = |c: char| {
        !matches!(Script::of(c), Script::Digit | Script::Other)
            || matches!(c, '・' | '（' | '）' | '＝' | '〓' | '?' | 'ゝ' | 'ゞ' | '\u{e000}'..='\u{f8ff}' | '\u{fffd}')
            || text::is_variation_selector(c)
    };
    (1..=16).contains(&text.chars().count())
        && text.chars().all(letter)
        && !text.starts_with('（')
        && !phrases!("出席 欠席 日程 議長 委員 議員 説明 職務 会議 報告 拍手 登壇 ます です につい").is_in(text)
        && !text.chars().skip(1).any(|c| c == 'を')
}

/// Parts `甲野総務部長` into name and title. The name is empty when `glued` is a title alone.
pub(super) fn split(glued: &str) -> Option<(&str, &str)> {
    // The dictionary knows 高橋 and 辻, but not their other forms.
    let letters = || glued.char_indices().filter(|&(_, c)| !text::is_variation_selector(c));
    let usual: String = letters().map(|(_, c)| text::usual_form(c)).collect();
    let count = usual[..title_start(&usual)?].chars().count();
    let (name, title) = glued.split_at(letters().nth(count)?.0);
    (!is_phrase(title) && (name.is_empty() || is_name(name))).then_some((name, title))
}

fn title_start(glued: &str) -> Option<usize> {
    let opens_office = |at: usize| OFFICE_OPENINGS.starts(&glued[at..]);
    let office = glued.char_indices().map(|(at, _)| at).take(12).find(|&at| opens_office(at));
    // Sources cut long titles short, so a department alone will do.
    let is_cut_title = office.is_some()
        && glued.rsplit_once('長').is_some_and(|(post, rest)| {
            phrases!("部 局 課").ends(post)
                && rest.chars().all(|c| matches!(Script::of(c), Script::Kanji | Script::Katakana) || "（・".contains(c))
        });
    if !is_title(glued) && !is_cut_title {
        return None;
    }
    let whole = WHOLE_TITLES.strip_suffix(glued).map(str::len);
    let at = match (office, whole) {
        _ if is_seat(glued) => 0,
        (Some(office), Some(whole)) if office >= whole => whole,
        (Some(office), _) if office == 0 || office == "甲野".len() => office,
        // The dictionary finds words across a surname that it lacks and the given name, as 野花 in 甲野花子.
        (Some(office), _) if is_full_name(&glued[..office]) => office,
        (None, Some(whole)) if !names_a_body(&glued[..whole]) => whole,
        _ => name_length(glued, office)?,
    };
    // 副 opens the title, unless it ends one of a few surnames.
    let surname = phrases!("川副 江副 野副 山副 田副 池副 谷副").find(glued).filter(|surname| surname.start == 0);
    Some(match surname {
        Some(surname) if at <= surname.end => surname.end,
        _ => glued[..at].strip_suffix('副').map_or(at, str::len),
    })
}

/// Whether `text` is two or three characters and then a given name that the dictionary knows.
fn is_full_name(text: &str) -> bool {
    let given = |surname| &text[text::head(text, surname).len()..];
    [2, 3].into_iter().map(given).any(|given| given.chars().count() <= 3 && is_given_name(given))
}

/// Parts `総務部長甲野一郎` into title and name.
pub(super) fn split_leading(glued: &str) -> Option<(&str, &str)> {
    let is_post = |post: &str| {
        // 渡部長一郎 is a name.
        let is_head = post.chars().count() > 3 && phrases!("部長 課長 局長 室長 次長 所長 管理者 管理監").ends(post);
        (is_head || post.ends_with(['長', '事']) && WHOLE_TITLES.has(post))
            && split(post).is_some_and(|(name, _)| name.is_empty())
    };
    let mut parts = glued.char_indices().rev().skip(1).map(|(at, _)| glued.split_at(at));
    parts.find(|(post, name)| is_post(post) && is_name(name))
}

/// Whether `text` is a phrase such as 職員の増員, which merely ends as a title does.
fn is_phrase(text: &str) -> bool {
    !phrases!("部長 課長 局長 室長 大臣").is_in(text)
        && phrases!("の を と は").is_in(text)
        && !text.starts_with("委員以外")
}

/// Whether what stands before a title holds more than a name.
fn names_a_body(text: &str) -> bool {
    text.chars().count() > 12 || phrases!("担当 課 局 室 会 対策 運営 審査 調査").ends(text)
}

/// The bytes of `glued` that are a name: up to a known department, or the first common word.
fn name_length(glued: &str, department: Option<usize>) -> Option<usize> {
    let tokens = text::tokenize(glued);
    let is_word = |token: &Morpheme| {
        let scripts = || token.surface.chars().map(Script::of);
        scripts().count() > 1
            && token.subdetail() != "人名"
            && scripts().all(|script| !matches!(script, Script::Hiragana | Script::Other))
    };
    let (first, rest) = tokens.split_first()?;
    if let Some(kana) = kana_title(glued, &tokens, department) {
        return Some(kana);
    }
    if tokens.last()?.subdetail() == "人名"
        || rest.iter().any(|token| token.pos == Pos::Particle && department.is_none())
    {
        return None;
    }
    let word = rest.iter().find(|token| is_word(token)).map(|token| token.span.start);
    let on_boundary = department.filter(|&at| tokens.iter().any(|token| token.span.start == at));
    let mut start = [word, on_boundary].into_iter().flatten().min().or(department).unwrap_or(0);
    // The dictionary finds words inside the surnames that it lacks.
    if let Some(department) = department.filter(|&at| at <= "甲野田".len()) {
        start = department;
    }
    // It also finds words across their end, as 梨木 in 高梨木密整備課長.
    let pair = text::head(glued, 2);
    if start == "甲".len() && department != Some(start) && glued.len() > "甲野課長".len() && is_personal(pair) {
        start = pair.len();
    }
    // 資産税課長 is a title alone, and 平野課長 is not.
    let is_common = is_word(first) && first.detail() != "固有名詞" && start >= first.span.end;
    let is_compound = start > first.span.end && glued[start..].chars().count() <= 2;
    Some(if is_common && (first.detail() == "サ変接続" || is_compound) { 0 } else { start })
}

/// Where a title that opens in hiragana begins: `丁村あおば給付金担当課長`. Hiragana may also be a given name.
fn kana_title(glued: &str, tokens: &[Morpheme], department: Option<usize>) -> Option<usize> {
    let is_kana = |c| Script::of(c) == Script::Hiragana;
    let at = glued.find(is_kana).filter(|&at| department.is_none_or(|department| at < department))?;
    let end = glued.len() - glued[at..].trim_start_matches(is_kana).len();
    let is_given_name =
        tokens.iter().any(|token| token.span.start == at && token.span.end >= end && token.subdetail() == "人名");
    // ふるさと and いきいき are words, while a given name is short or unknown to the dictionary.
    let is_word = end - at >= "ふるさと".len()
        && tokens.iter().any(|token| (token.span.start, token.span.end) == (at, end) && token.detail() != "固有名詞");
    let is_before_office = !is_word && department.is_some_and(|department| department - at <= "さくらこ".len());
    // A word such as 暮らし begins with its kanji.
    let word = tokens.iter().find(|token| token.span.end > at).filter(|token| token.span.start >= "甲野".len());
    let start = word.map_or(at, |word| word.span.start);
    let name = &glued[..start];
    let is_named = (1..=5).contains(&name.chars().count()) && (is_personal(name) || !ends_in_common_word(name));
    let is_head = phrases!("課長 部長 局長 室長 所長 次長 係長 館長 センター長 参事 主幹 主査 補佐").ends(glued);
    (is_head && !is_given_name && !is_before_office && (is_named || at == 0 && (is_word || end > "こうのだ".len())))
        .then_some(start)
}

/// Whether the dictionary has `text` as one word that names a person or a place.
fn is_personal(text: &str) -> bool {
    matches!(&text::tokenize(text)[..], [word] if matches!(word.subdetail(), "人名" | "地域"))
}

/// The surname that opens `name`, where minutes give surnames only and what follows must belong to `title`.
pub(super) fn surname_in<'a>(name: &'a str, title: &str) -> &'a str {
    let count = name.chars().count();
    // Few surnames of three kanji begin with one of these, which are common alone.
    let is_short = count == 3 && phrases!("森 林 泉 辻 原 堀 菅 星").starts(name) && !name.contains('（');
    if is_short && !is_whole(title) && !OFFICE_OPENINGS.starts(title) && !name.ends_with(['新', '区']) {
        return text::head(name, 1);
    }
    let is_known = |start: &&str| is_personal(&text::fold_name(start));
    if count <= 2 || name.contains('（') || name.starts_with(|c| Script::of(c) != Script::Kanji) || is_known(&name) {
        return name;
    }
    let kanji =
        name.find(|c| Script::of(c) != Script::Kanji && !text::is_variation_selector(c) && !"ヶケッツノ".contains(c));
    let known = [3, 2].into_iter().map(|length| text::head(name, length)).find(is_known);
    let surname = known.or_else(|| kanji.map(|end| &name[..end]).filter(|start| start.chars().count() <= 3));
    let lone =
        || Some(text::head(name, 1)).filter(|first| count == 3 && is_known(first) && is_known(&&name[first.len()..]));
    let surname = surname.or_else(lone).unwrap_or(if count > 3 { text::head(name, 2) } else { name });
    // One more kanji is mostly the end of a surname that the dictionary lacks.
    let rest = &name[surname.len()..];
    if rest.chars().count() > 1 || phrases!("新 区 市 町 県").has(rest) { surname } else { name }
}

/// Whether `text` holds a given name that the dictionary knows.
pub(super) fn is_given_name(text: &str) -> bool {
    text.chars().count() > 1
        && !text.starts_with(|c| Script::of(c) == Script::Hiragana)
        && matches!(&text::tokenize(text)[..], [word] if word.is_given_name())
}

/// Whether `title` opens in hiragana and holds a particle, as the rest of a sentence would.
pub(super) fn opens_as_phrase(title: &str) -> bool {
    title.starts_with(|c| Script::of(c) == Script::Hiragana)
        && !OFFICE_OPENINGS.starts(title)
        && text::tokenize(title).iter().any(|token| matches!(token.pos, Pos::Particle | Pos::Auxiliary))
}

/// Whether `text` ends in an everyday word, as a heading does and a name does not.
pub(super) fn ends_in_common_word(text: &str) -> bool {
    text::tokenize(text).last().is_some_and(|last| {
        last.detail() != "固有名詞" && last.surface.chars().filter(|&c| Script::of(c) == Script::Kanji).count() > 1
    })
}

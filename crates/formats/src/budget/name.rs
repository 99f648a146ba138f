//! The names of rows: their numbers, and the words that the law fixes for every budget.

use shingi_core::text::{self, Phrases, Script};
use shingi_core::{BudgetSide, phrases};

use super::figure::Figure;

/// The 節 of 地方自治法施行規則 and their usual parts, which say how money is paid and not what for.
const OBJECTS: &Phrases = phrases!(
    "報酬 給料 職員手当 職員手当等 共済費 災害補償費 恩給及び退職年金 賃金 報償費 旅費 交際費 需用費 役務費 委託料"
    "使用料及び賃借料 工事請負費 原材料費 公有財産購入費 備品購入費 負担金補助及び交付金 扶助費 貸付金"
    "補償補填及び賠償金 償還金利子及び割引料 投資及び出資金 積立金 寄附金 公課費 繰出金 消耗品費 燃料費 食糧費"
    "印刷製本費 光熱水費 修繕料 通信運搬費 手数料 保険料 普通旅費 費用弁償 負担金 補助金"
);
const REVENUES: &Phrases =
    phrases!("税 譲与税 支出金 収入 寄附金 寄付金 繰入金 繰越金 債 及び手数料 及び負担金 保険料 特例交付金");
/// What a number counts, and so no name opens with: the 歳児 of ３歳児健診.
const COUNTED: &Phrases = phrases!(
    "歳児 才児 歳未満 歳以上 歳以下 歳から 歳まで 歳の 歳健 歳検 歳到達 か月 ヶ月 カ月 ケ月 ヵ月 箇月 か年 カ年 ヶ年 年生 周年 分の 人乗 次産業"
);
/// Indents nest no deeper.
pub(super) const DEEPEST_INDENT: usize = 80;
const MARKS: [char; 10] = ['○', '◯', '〇', '◎', '●', '・', '◆', '◇', '■', '□'];

/// `text` folded, in lower case and without spaces, for comparing.
pub(super) fn compact(text: &str) -> String {
    let mut folded = text::fold(text);
    folded.retain(|c| c != ' ');
    // `to_lowercase` would look up each kana and kanji in its table.
    if folded.chars().all(|c| c.is_ascii() || ('、'..='\u{9fff}').contains(&c)) {
        folded.make_ascii_lowercase();
        return folded;
    }
    folded.to_lowercase()
}

/// A cell on one line. Spacing that only spreads or wraps Japanese is dropped.
pub(super) fn tidy(cell: &str) -> String {
    let mut tidy = String::with_capacity(cell.len());
    let is_spaced = |c: char| {
        !matches!(Script::of(c), Script::Kanji | Script::Hiragana | Script::Katakana)
            && !matches!(c, '、'..='〜' | '・' | '！'..='／' | 'ｦ'..='ﾟ')
    };
    for word in cell.split(|c: char| c.is_whitespace() || c.is_control()) {
        if tidy.ends_with(is_spaced) && word.starts_with(is_spaced) {
            tidy.push(' ');
        }
        tidy.push_str(word);
    }
    tidy
}

/// Whether a cell says nothing: empty, a dash or a ditto mark.
pub(super) fn is_blank(cell: &str) -> bool {
    let cell = cell.trim();
    // Markdown rules off a header with `---:`.
    cell.chars().all(|c| matches!(c, '-' | '－' | '―' | '—' | '‐' | 'ー' | '−' | '…' | ':'))
        || matches!(cell, "〃" | "″" | "々" | "同" | "同上")
}

/// Splits `2 総務費`, `第2款 総務費`, `02.総務費` or `○総務費` into its number or mark and its name.
/// The 3 of `3歳児健診` is taken for a number only where rows are `always_numbered`.
pub(super) fn split_number(cell: &str, always_numbered: bool) -> (Option<&str>, &str) {
    let cell = cell.trim();
    if let Some(name) = cell.strip_prefix(MARKS).filter(|name| !name.starts_with(MARKS)) {
        return (Some(""), split_number(name, false).1);
    }
    let opened = cell.trim_start_matches(['第', '(', '（']).trim_start();
    let in_kanji = || after_kanji_number(opened).filter(|_| always_numbered || cell.starts_with('第'));
    let rest = opened.trim_start_matches(|c| Script::of(c) == Script::Digit);
    let rest = if rest.len() < opened.len() { rest } else { in_kanji().unwrap_or(rest) };
    let number = &opened[..opened.len() - rest.len()];
    let is_space = |c: char| c.is_whitespace();
    let counted =
        rest.strip_prefix(['款', '項', '目', '節']).filter(|name| cell.starts_with('第') || name.starts_with(is_space));
    let closed =
        || rest.strip_prefix(['.', '．', ')', '）', ':', '：', '_']).filter(|name| !name.starts_with(char::is_numeric));
    let counts_something =
        || COUNTED.starts(rest.trim_start()) || number.chars().count() == 4 && rest.trim_start().starts_with('年');
    let apart = || {
        (!cell.starts_with('第') && (always_numbered || rest.starts_with(is_space)) && !counts_something())
            .then_some(rest)
    };
    match counted.or_else(closed).or_else(apart).map(str::trim_start) {
        Some(name) if !number.is_empty() && !name.is_empty() => (Some(number), name),
        _ => (None, cell),
    }
}

/// What follows the number of `二　総務費` or `二款　総務費`. The 一 of `一般管理費` or `一　般　管　理　費` is none.
fn after_kanji_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| "〇一二三四五六七八九十".contains(c));
    let name = rest.trim_start_matches(['款', '項', '目', '節']).strip_prefix([' ', '　'])?.trim_start();
    (!name.contains(char::is_whitespace) && name.chars().count() > 1).then_some(rest)
}

/// Splits `議会運営費　1,200` into its words and the figure that ends it.
pub(super) fn split_figure(cell: &str) -> (&str, Option<Figure>) {
    // A long name may run up to its figure.
    let after_bracket = cell
        .rfind('）')
        .map(|at| cell.split_at(at + '）'.len_utf8()))
        .filter(|(_, last)| last.starts_with(char::is_numeric) && last.contains(','));
    let split = after_bracket
        .filter(|(_, last)| Figure::parse(last).is_some())
        .or_else(|| cell.trim_end().rsplit_once(char::is_whitespace));
    match split.and_then(|(words, last)| Some((words.trim_end(), Figure::parse(last)?))) {
        Some((words, figure)) => match words.strip_suffix(['△', '▲']) {
            Some(words) => (words, Some(figure.negated())),
            None => (words, Some(figure)),
        },
        None => (cell, None),
    }
}

/// How far a total reaches.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// 計, 小計, 総務費計.
    Group,
    /// 合計, 歳出総額.
    All,
}

/// Whether `name` is that of a total. 設計 and 体温計 are not; `is_open` knows the 総務費 of 総務費計.
pub(super) fn total(name: &str, is_open: impl Fn(&str) -> bool) -> Option<Reach> {
    if !name.contains(['計', '総']) && !name.is_ascii() {
        return None;
    }
    // Excel's subtotals are called `総務費 集計`.
    if name.trim_end().strip_suffix("集計").is_some_and(|of| of.ends_with(' ') && !of.trim().is_empty()) {
        return Some(Reach::Group);
    }
    let name = compact(name);
    let name = name.trim_start_matches(['(', '【', '<', '[']).split(['(', ')', '】', '>', ']']).next()?;
    let grand = phrases!("合計 総計 総額 合計額 total").strip_suffix(name);
    match (grand, name.strip_suffix('計')) {
        (Some(of), _) => Some(if of == "sub" || is_open(of) { Reach::Group } else { Reach::All }),
        (_, Some("歳出" | "歳入" | "支出" | "収入")) => Some(Reach::All),
        (_, Some(of))
            if matches!(of, "" | "款" | "項" | "目" | "節" | "事業")
                || of.ends_with(['小', '費', '課', '部', '局', '室'])
                || is_open(of) =>
        {
            Some(Reach::Group)
        }
        _ => None,
    }
}

/// Whether `name` is that of a total, whatever rows stand above it.
pub(super) fn is_total(name: &str) -> bool {
    total(name, |_| false).is_some()
}

/// Whether the row repeats money that another row counts: `うち人件費`, `（再掲）`.
pub(super) fn is_restatement(cell: &str) -> bool {
    const KINDS_OF_PROJECT: &Phrases = phrases!(
        "補助 単独 直轄 受託 新規 継続 拡充 重点 国庫 国 県 都 府 市単 町単 村単 区単 交付金 起債 普通建設 災害 投資 その他"
    );
    let is_project = |rest: &str| phrases!("事業 事業費").ends(rest) && !KINDS_OF_PROJECT.starts(rest);
    says_again(cell) || after_uchi(cell).is_some_and(|rest| is_set_off(cell) || !is_project(&rest))
}

/// Whether the うち that opens `cell` could be either a part of its name, as in うちエコ診断事業, or "of which".
pub(super) fn has_unclear_uchi(cell: &str) -> bool {
    after_uchi(cell).is_some() && !is_set_off(cell) && !says_again(cell)
}

fn says_again(cell: &str) -> bool {
    cell.contains("再掲") && !phrases!("再掲示 再掲載").is_in(cell)
}

fn after_uchi(cell: &str) -> Option<String> {
    let name = cell.contains('ち').then(|| tidy(cell))?;
    let rest = name.trim_start_matches(['(', '（']).strip_prefix("うち")?;
    (is_set_off(cell) || !rest.starts_with(|c| Script::of(c) == Script::Hiragana)).then(|| rest.to_owned())
}

fn is_set_off(cell: &str) -> bool {
    let cell = cell.trim_start();
    cell.starts_with(['(', '（'])
        || cell.strip_prefix("うち").is_some_and(|rest| rest.starts_with([' ', '　', '、', '，']))
}

/// Whether `name` is a 節 such as 旅費.
pub(super) fn is_object(name: &str) -> bool {
    let name = name.replace(['、', '，', '・'], "");
    OBJECTS.has(&name)
}

/// The side on which a 款 called `name` stands, if the name tells.
pub(super) fn side_of(name: &str) -> Option<BudgetSide> {
    if name.ends_with('費') || name == "諸支出金" {
        return Some(BudgetSide::Expenditure);
    }
    REVENUES.ends(name).then_some(BudgetSide::Revenue)
}

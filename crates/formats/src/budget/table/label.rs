//! What a column holds, going by its header.

use shingi_core::phrases;
use shingi_core::text::Phrases;

use crate::budget::TableUnit;
use crate::budget::caption;
use crate::budget::name::compact;
use crate::budget::tree::Rank;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// The names, or the numbers, of one level of the tree.
    Level(Rank),
    /// Figures.
    Money(Money),
    /// 説明: prose, or a list of projects.
    Explanation,
    /// How deep each line of the explanation is nested.
    Depth,
    Description,
    Department,
    Id,
    Year,
    Government,
    Account,
    Side,
    Stage,
    /// Whether the figure is a balance or a flow.
    Measure,
    Unit,
    /// A known word for something that is not read: a serial number, a ratio, a source of funds.
    Unused,
    Unknown,
}

/// What a column's figures are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Money {
    Amount,
    LastYear,
    Change,
    /// 補正前の額.
    Before,
    /// 計, 補正後.
    After,
}

/// Headers that are known whole, without any 名 or コード after them.
const STEMS: [(Role, &str); 16] = [
    (Role::Level(Rank::Kan), "款 款別 kan"),
    (Role::Level(Rank::Kou), "項 kou ko"),
    (Role::Level(Rank::Moku), "目 moku"),
    (Role::Level(Rank::Setsu), "節 節区分 setsu"),
    (Role::Level(Rank::Detail), "細節 細々節 小区分 小節"),
    (Role::Level(Rank::Outline), "款項 款項目 款項目節 款項別 科目 予算科目 歳出科目 歳入科目 区分 項目 費目"),
    (Role::Level(Rank::Project), "件 事項 細目 細々目 取組 取り組み project item program programme title budgetitem"),
    (Role::Level(Rank::Group), "目的 目的別 性質 性質別 柱 category categories subcategory group section purpose"),
    (Role::Explanation, "説明 説明欄 事業説明 説明事業 説明事項 説明内容 附記 付記"),
    (Role::Id, "id 事業id 予算id budgetid itemid projectid"),
    (Role::Year, "年度 年 会計年度 予算年度 対象年度 事業年度 西暦 和暦 year fiscalyear fy"),
    (
        Role::Government,
        "団体 自治体 地方公共団体 全国地方公共団体 市区町村 市町村 都道府県 都道府県又は市区町村 government municipality city",
    ),
    (Role::Account, "会計 会計区分 会計別 account"),
    (Role::Department, "部 課 局 部課 部局 部署 局部 department dept division bureau"),
    (Role::Unit, "単位 金額単位 unit"),
    (Role::Unused, "その他 国 県 都 頁 ページ page 新規 備考 摘要 note notes remarks url"),
];

/// Headers that are known by a word in them. The first match decides.
const WORDS: [(Role, &str); 11] = [
    (Role::Depth, "説明レベル 説明階層"),
    (
        Role::Unused,
        "率 構成比 割合 % 人数 件数 職員数 ratio percent share 財源 充当 支出金 地方債 市債 町債 県債 うち 不用 繰越 限度 一人 1人 累計",
    ),
    (Role::Description, "概要 内容 目的 趣旨 description summary detail overview"),
    (Role::Department, "担当 所属 所管 主管 部局"),
    (Role::Money(Money::Change), "比較 増減 差引 差額 年度比 前年比 対前年 change diff"),
    (Role::Money(Money::LastYear), "前年 昨年 last prev prior"),
    (Role::Money(Money::Before), "補正前 既定 既決 現計"),
    (Role::Money(Money::After), "補正後"),
    (Role::Money(Money::Amount), "額 経費"),
    (Role::Level(Rank::Group), "区分 分類 分野 政策 施策"),
    (
        Role::Money(Money::Amount),
        "予算 事業費 費用 本年度 今年度 当年度 新年度 当初 補正 決算 amount budget cost yen jpy",
    ),
];

const NAME_ENDINGS: &Phrases = phrases!("名称 名前 名 name");
const CODE_ENDINGS: &Phrases = phrases!("コード 番号 code cd no");

/// A column's header.
#[derive(Clone, Debug)]
pub(super) struct SpeakerLabel {
    /// The header on one line, as the user is shown it.
    pub text: String,
    /// The header without brackets and a last 名 or コード, which a name shares with its code.
    pub stem: String,
    pub role: Role,
}

impl SpeakerLabel {
    pub fn new(text: String) -> Self {
        let whole = compact(&text);
        let bare = outside_brackets(&whole);
        let bare = if bare.is_empty() { whole.trim_matches(['(', ')']) } else { bare.trim_end_matches('等') };
        let (of_name, of_code) = (NAME_ENDINGS.strip_suffix(bare), CODE_ENDINGS.strip_suffix(bare));
        let stem = of_name.or(of_code).unwrap_or(bare);
        // Under a merged 科目, the column of 款 is headed 科目款.
        let tiers = ["予算科目", "歳出科目", "歳入科目", "科目", "区分", "歳出", "歳入"];
        let stem = tiers
            .iter()
            .find_map(|upper| stem.strip_prefix(upper).filter(|lower| matches!(known(lower), Some(Role::Level(_)))))
            .unwrap_or(stem);
        let role = match of_code {
            _ if whole.is_empty() => Role::Unknown,
            Some("") => Role::Unused,
            _ => role(&whole, stem, of_name.is_some()),
        };
        Self { stem: stem.to_owned(), text, role }
    }

    /// Whether the column holds 款, 項 or 目, one of them or several.
    pub fn is_statutory(&self) -> bool {
        self.rank().is_some_and(|rank| {
            rank.is_statutory() || rank == Rank::Outline && (self.stem.starts_with('款') || self.stem.ends_with("科目"))
        })
    }

    /// Whether it is a word that heads a level and could not name a row, as 除雪事業 or 政策推進費 could.
    pub fn is_plain_level(&self) -> bool {
        let endings = phrases!("区分 分類 分野");
        self.rank().is_some()
            && (known(&self.stem).is_some()
                || NAME_ENDINGS.ends(&outside_brackets(&compact(&self.text)))
                || endings.ends(&self.stem)
                || phrases!("事業 大事業 中事業 小事業 細事業 事務事業 予算事業 主要事業 主な事業 重点事業 政策 施策")
                    .has(&self.stem))
    }

    pub fn is_money(&self) -> bool {
        matches!(self.role, Role::Money(_))
    }

    pub fn rank(&self) -> Option<Rank> {
        if let Role::Level(rank) = self.role { Some(rank) } else { None }
    }
}

/// A folded header without its punctuation and whatever stands in brackets.
fn outside_brackets(header: &str) -> String {
    let mut depth = 0;
    let is_outside = |&c: &char| {
        let was_outside = depth == 0;
        depth = (depth + i32::from("([【〔".contains(c)) - i32::from(")]】〕".contains(c))).max(0);
        was_outside && depth == 0 && !"・_-./:※*".contains(c)
    };
    header.chars().filter(is_outside).collect()
}

fn known(stem: &str) -> Option<Role> {
    STEMS.iter().find(|(_, stems)| stems.split_whitespace().any(|known| known == stem)).map(|&(role, _)| role)
}

fn role(whole: &str, stem: &str, is_name: bool) -> Role {
    let worded = || {
        WORDS.iter().find(|(_, words)| words.split_whitespace().any(|word| stem.contains(word))).map(|&(role, _)| role)
    };
    let is_short = stem.chars().count() <= 6;
    match known(stem)
        .or_else(|| (is_short && stem.ends_with("事業")).then_some(Role::Level(Rank::Project)))
        .or_else(worded)
    {
        Some(Role::Money(_)) if whole.contains('%') && TableUnit::stated_in(whole).is_none() => Role::Unused,
        Some(Role::Money(_)) | None if is_name => Role::Level(Rank::Project),
        Some(Role::Money(Money::Amount)) if whole.contains("前年度") => Role::Money(Money::LastYear),
        Some(role) => role,
        None if matches!(stem, "計" | "合計" | "total") => Role::Money(Money::After),
        None if matches!(stem, "歳出" | "歳入" | "value" | "値") => Role::Money(Money::Amount),
        None if TableUnit::stated_in(whole).is_some() || (is_short && caption::year(stem).is_some()) => {
            Role::Money(Money::Amount)
        }
        None => Role::Unknown,
    }
}

/// See [`SpeakerLabel::is_plain_level`].
pub(in crate::budget) fn is_plain_level(header: &str) -> bool {
    SpeakerLabel::new(header.to_owned()).is_plain_level()
}

/// Whether `cell` labels a fact about a whole table, as 年度 does in a row `年度,2025` above it.
pub(in crate::budget) fn is_about_table(cell: &str) -> bool {
    let stem = SpeakerLabel::new(cell.trim_end_matches([':', '：']).to_owned()).stem;
    matches!(known(&stem), Some(Role::Year | Role::Government | Role::Account | Role::Unit | Role::Id))
        || phrases!("日 日付 頁 ページ page 件数").ends(&stem)
        || stem.is_empty()
}

/// As much of a column's role as is needed to lay out the rows of a PDF.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::budget) enum ColumnKind {
    /// 款, 項 or 目.
    Statutory,
    /// Another level.
    Names,
    Figures,
    /// 説明.
    Explanation,
    Other,
}

pub(in crate::budget) fn column_kind(header: &str) -> ColumnKind {
    let label = SpeakerLabel::new(header.to_owned());
    match label.role {
        _ if label.is_statutory() => ColumnKind::Statutory,
        _ if label.stem.starts_with("説明") => ColumnKind::Explanation,
        Role::Level(_) => ColumnKind::Names,
        Role::Money(_) => ColumnKind::Figures,
        Role::Explanation => ColumnKind::Explanation,
        _ => ColumnKind::Other,
    }
}

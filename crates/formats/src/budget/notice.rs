//! What the user is told about how a budget was read.

use std::fmt;

use itertools::Itertools;
use shingi_core::{Message, RowSource, Yen};

use super::TableUnit;

/// Of many places with one fault, this many are named.
const PLACES_SHOWN: usize = 8;

/// Something to know about how a budget was read.
#[derive(Clone, Debug, PartialEq)]
pub enum BudgetNotice {
    /// The rows do not add up to the total that the file states for all of them.
    TotalDisagrees {
        /// What it is the total of: `小樽市 令和6年度 歳出`.
        of: String,
        /// What the file states.
        stated: Stated,
        /// The sum of the rows that were read; `None` if none was.
        found: Option<Yen>,
    },
    /// Parents and totals that differ from the rows under them, which are what counts.
    Mismatches(Vec<Mismatch>),
    /// Rows that differ from their 節 or details, and count whole.
    Undivided(Vec<Mismatch>),
    /// Rows or cells that were all treated in one way.
    Rows(Treatment, Vec<Cited>),
    /// A table divides the same money another way, and is not counted.
    OtherDivision {
        /// What it divides by.
        division: String,
        /// Its first row.
        place: String,
    },
    /// Of the figures before, of and after a supplement, this column was taken.
    SupplementColumn(String),
    /// No table has the column that was asked for.
    ColumnUnused(String),
    /// The file states another unit than the one given.
    UnitUnused {
        /// The file's.
        stated: TableUnit,
        /// The user's.
        given: TableUnit,
    },
    /// Every figure has a yen sign, under a header or title that states this larger unit.
    YenSignUnused(TableUnit),
    /// A PDF's text layer holds these characters, which Japanese does not use.
    DoubtfulCharacters(String),
    /// Nothing shows which rows the merged cells of the table at this place span.
    MergedCellsUnclear(String),
    /// One of several files names no fiscal year.
    NoYear,
    /// Rows were read from an earlier file too.
    AlsoInEarlierFile {
        /// How many.
        count: usize,
        /// The name of the first.
        example: String,
    },
}

/// What was done with the rows of a [`BudgetNotice::Rows`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Treatment {
    /// The amount is not a figure, or the figure has no name or stands in no column.
    Unread,
    /// A project has no amount.
    Blank,
    /// The figure is in brackets or ends in a dash, and nothing shows that it is a minus.
    Bracketed,
    /// They hold a name and a figure, but stand in no table that was read.
    OutsideTables,
    /// Brackets or a closing dash were read as a minus.
    Negated,
    /// A point that might part thousands was read as a decimal point.
    Pointed,
    /// Another table lists them too.
    Repeated,
    /// They are うち or 再掲 rows.
    Restated,
    /// They open with うち, but were counted as rows of their own.
    NotRestated,
    /// They are in a schedule, such as 繰越明許費.
    InSchedule,
}

/// A place in a file, and what stands there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cited {
    /// As in [`RowSource::place`](shingi_core::RowSource::place).
    pub place: String,
    /// The cell or row.
    pub text: String,
}

/// A stated figure that differs from the rows under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The name of the row, with those above it; empty for the total of a whole table.
    pub of: String,
    /// Whether the figure is in a 計 or 合計 row.
    pub is_total: bool,
    /// The figure.
    pub stated: Stated,
    /// The sum of the rows.
    pub found: Yen,
}

impl BudgetNotice {
    /// A notice for each treatment among `rows`.
    pub(super) fn of_rows(rows: Vec<(Treatment, Cited)>) -> impl Iterator<Item = Self> {
        let groups = rows.into_iter().into_group_map().into_iter().sorted_by_key(|&(treatment, _)| treatment);
        groups.map(|(treatment, rows)| Self::Rows(treatment, rows))
    }
}

impl Treatment {
    /// In English and in Japanese.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Unread => (
                "amounts that are not figures, or have no name, are not counted",
                "数値として読めない金額や、名称のない金額は集計していません",
            ),
            Self::Blank => ("rows with no amount are left out", "金額が空欄の行は載せていません"),
            Self::Bracketed => (
                "figures in brackets or with a closing dash are not counted; if one is a minus, write it with △",
                "かっこ付きや末尾が「-」の数値は集計していません。マイナスなら△を付けてください",
            ),
            Self::OutsideTables => (
                "rows with a name and a figure stand under no header of a budget table, and are not counted",
                "名称と数値がありますが、予算の表の見出しの下にないため、集計していない行があります",
            ),
            Self::Negated => {
                ("brackets or a closing dash are read as a minus", "かっこや末尾の「-」は、マイナスとして読みました")
            }
            Self::Pointed => (
                "a point is read as a decimal point, not a thousands separator",
                "「.」は桁区切りではなく、小数点として読みました",
            ),
            Self::Repeated => {
                ("rows that another table also lists are counted once", "別の表にも載っている行は、1回だけ集計しました")
            }
            Self::Restated => (
                "うち and 再掲 rows repeat the money of other rows, and are not counted",
                "「うち」や「再掲」の行は、ほかの行と重なるため合計に入れていません",
            ),
            Self::NotRestated => (
                "these rows open with うち but are counted as projects; if one is a part of the row above, put a space \
                 after うち",
                "「うち」で始まりますが、独立した事業として集計しました。上の行の内数なら、「うち」の後に空白を入れてください",
            ),
            Self::InSchedule => (
                "rows of 継続費, 繰越明許費, 債務負担行為, 地方債 and other schedules are not counted",
                "継続費、繰越明許費、債務負担行為、地方債などの表の行は集計していません",
            ),
        }
    }
}

impl Mismatch {
    fn english(&self) -> String {
        let what = match (self.is_total, &*self.of) {
            (true, "") => "the total".to_owned(),
            (true, of) => format!("the total of {of}"),
            (false, of) => of.to_owned(),
        };
        let (place, stated, found) = (&self.stated.place, self.stated.yen.grouped(), self.found.grouped());
        format!("{place}: {what} is stated as {stated} yen, but its rows add up to {found}")
    }

    fn japanese(&self) -> String {
        let what =
            [&*self.of, if self.is_total { "合計" } else { "" }].into_iter().filter(|word| !word.is_empty()).join("の");
        let (place, stated, found) = (RowSource::japanese_place(&self.stated.place), self.stated.yen, self.found);
        format!("{place}：{what}は{stated}とありますが、内訳の合計は{found}です")
    }
}

fn english_list<T>(what: &str, all: &[T], line: impl Fn(&T) -> String) -> String {
    let more =
        if all.len() > PLACES_SHOWN { format!("\n  and {} more", all.len() - PLACES_SHOWN) } else { String::new() };
    format!("{what} ({}):\n  {}{more}", all.len(), all.iter().take(PLACES_SHOWN).map(line).format("\n  "))
}

fn japanese_list<T>(what: &str, all: &[T], line: impl Fn(&T) -> String) -> String {
    let more =
        if all.len() > PLACES_SHOWN { format!("\n  ほか{}件", all.len() - PLACES_SHOWN) } else { String::new() };
    format!("{what}（{}件）。\n  {}{more}", all.len(), all.iter().take(PLACES_SHOWN).map(line).format("\n  "))
}

impl Message for BudgetNotice {
    fn english(&self) -> String {
        match self {
            Self::TotalDisagrees { of, stated: Stated { yen, place }, found } => {
                let found = found.map_or("none of its rows was read".to_owned(), |found| {
                    format!("the rows that were read add up to {}, so some are missing or wrong", found.grouped())
                });
                format!("the total of {of} is stated as {} yen ({place}), but {found}", yen.grouped())
            }
            Self::Mismatches(all) => {
                english_list("mismatch with a stated total; the rows under it are counted", all, Mismatch::english)
            }
            Self::Undivided(all) => english_list(
                "mismatch between a row and its 節 or details; the row is counted whole",
                all,
                Mismatch::english,
            ),
            Self::Rows(treatment, rows) => {
                english_list(treatment.wording().0, rows, |Cited { place, text }| format!("{place}: {text}"))
            }
            Self::OtherDivision { division, place } => format!(
                "the table by {division} ({place}) has other levels than the main one, so its rows are not counted again"
            ),
            Self::SupplementColumn(column) => {
                format!("the amounts are the column {column}, not the figures before or after it")
            }
            Self::ColumnUnused(asked) => format!("{asked} names no single column of amounts here, so it is not used"),
            Self::UnitUnused { stated, given } => {
                format!("the file states its unit as {stated}, so {given} is not used")
            }
            Self::YenSignUnused(unit) => {
                format!("every amount has a yen sign, but the table's unit is {unit}, so they are read as {unit}")
            }
            Self::DoubtfulCharacters(characters) => format!(
                "the PDF's text layer looks wrong (it has {characters}), so names may be misspelt; compare them with the page"
            ),
            Self::MergedCellsUnclear(place) => format!(
                "the table on {place} has no rules to show which rows each 款, 項 or 目 spans, so paths may be wrong; compare them with the page"
            ),
            Self::NoYear => {
                "it names no fiscal year, so its rows apply to meetings of every year, beside those of the \
                other files; put the year in a title above its header"
                    .to_owned()
            }
            Self::AlsoInEarlierFile { count, example } => {
                format!("{count} rows, such as {example}, are also in an earlier file")
            }
        }
    }

    fn japanese(&self) -> String {
        match self {
            Self::TotalDisagrees { of, stated: Stated { yen, place }, found } => {
                let found = found.map_or("その行を1つも読み取れませんでした".to_owned(), |found| {
                    format!("読み取った行の合計は{found}です。行の抜けか誤りがあります")
                });
                format!(
                    "{of}の総額は{yen}と書かれていますが（{}）、{found}。元のファイルと見比べてください。",
                    RowSource::japanese_place(place)
                )
            }
            Self::Mismatches(all) => {
                japanese_list("書かれた金額と内訳の合計が合いません。内訳のほうを集計しました", all, Mismatch::japanese)
            }
            Self::Undivided(all) => japanese_list(
                "行の金額と節などの合計が合いません。行の金額のほうを集計しました",
                all,
                Mismatch::japanese,
            ),
            Self::Rows(treatment, rows) => japanese_list(treatment.wording().1, rows, |Cited { place, text }| {
                format!("{}：{text}", RowSource::japanese_place(place))
            }),
            Self::OtherDivision { division, place } => {
                format!(
                    "「{division}」の表（{}）は主な表と区分が違うため、合計には入れていません。",
                    RowSource::japanese_place(place)
                )
            }
            Self::SupplementColumn(column) => {
                format!("補正前や補正後の額ではなく、「{column}」の列を金額として読みました。")
            }
            Self::ColumnUnused(asked) => {
                format!("「{asked}」に当たる金額の列が1つに決まらないため、この指定は使っていません。")
            }
            Self::UnitUnused { stated, given } => {
                format!("ファイルに単位が「{stated}」と書かれているため、指定された「{given}」は使っていません。")
            }
            Self::YenSignUnused(unit) => {
                format!("金額に「¥」が付いていますが、表の単位に従って{unit}として読みました。")
            }
            Self::DoubtfulCharacters(characters) => {
                format!("PDFの文字情報に誤りがあるようです（{characters}）。名称を紙面と見比べてください。")
            }
            Self::MergedCellsUnclear(place) => format!(
                "{}の表は罫線がなく、款・項・目がどの行までかかるか確定できません。紙面と見比べてください。",
                RowSource::japanese_place(place)
            ),
            Self::NoYear => {
                "年度が書かれていないため、どの年度の会議にも使われます。表の上の表題に年度を入れてください。"
                    .to_owned()
            }
            Self::AlsoInEarlierFile { count, example } => {
                format!("「{example}」など{count}行は、先のファイルにもあります。")
            }
        }
    }

    fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::Rows(Treatment::Blank | Treatment::Repeated | Treatment::Restated | Treatment::InSchedule, _)
                | Self::SupplementColumn(_)
        )
    }
}

impl fmt::Display for BudgetNotice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let english = self.english();
        match self {
            Self::OtherDivision { .. } => write!(out, "{english}; --sheet reads it alone"),
            Self::SupplementColumn(_) => write!(out, "{english}; --column takes another"),
            Self::ColumnUnused(_) => write!(out, "--column {english}"),
            Self::UnitUnused { stated, given } => {
                write!(out, "the file states its unit as {stated}, so --unit {given} is not used")
            }
            Self::NoYear => write!(out, "{english}, or give --year if all share one"),
            _ => out.write_str(&english),
        }
    }
}

/// A sum that a file states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stated {
    /// The sum.
    pub yen: Yen,
    /// Where it stands, as in [`RowSource::place`](shingi_core::RowSource::place).
    pub place: String,
}

//! Why a file cannot be read as a budget.

use shingi_core::{Message, RowSource};

use super::limits::{MAX_ROWS, WIDEST_TABLE};

/// Why a file cannot be read as a budget.
#[derive(Debug, thiserror::Error)]
pub enum BudgetProblem {
    /// No unit is stated. [`Hints::unit`](super::Hints::unit) answers it.
    #[error(
        "no unit is stated for the column {column}, whose figures start {}; give it with --unit (円, 千円, 万円, 百万円 or 億円)",
        examples.join(" / ")
    )]
    UnitUnstated {
        /// The amount column's header.
        column: String,
        /// Its first figures, as written.
        examples: Vec<String>,
    },
    /// Several columns could be the amount. [`Hints::column`](super::Hints::column) answers it.
    #[error("several columns hold amounts: {}; choose one with --column{}", columns.join(", "), if *unit_unstated { ", and give its unit with --unit" } else { "" })]
    AmountColumnUnclear {
        /// Their headers; each is an answer.
        columns: Vec<String>,
        /// Whether the unit will be asked for next.
        unit_unstated: bool,
    },
    /// The sheet asked for is not there.
    #[error("--sheet {asked} names no sheet; the file has {}", sheets.join(", "))]
    NoSuchSheet {
        /// What was asked for.
        asked: String,
        /// The sheets there are.
        sheets: Vec<String>,
    },
    /// Every row is of another year, government, side or stage than was asked for.
    #[error("no row is of the --year, --government, --side or --stage asked for; the file has {}", found.join("; "))]
    NothingSelected {
        /// What the file has.
        found: Vec<String>,
    },
    /// It has no header that a budget would have.
    #[error(
        "no budget table was found: it needs a header row with a name column (事業名, 款・項・目, 区分, name…) and an \
         amount column (予算額, 金額, amount…, or the one named with --column)"
    )]
    Unrecognised,
    /// It is binary data.
    #[error("it is binary data, not text in UTF-8, Shift_JIS, or UTF-16 with a byte-order mark")]
    NotText,
    /// It is a PDF without a budget's tables.
    #[error("the PDF has no 歳出 table (款・項・目 or 事業名 with an amount), so it is not a budget book")]
    NoExpenditureTable,
    /// It has a header and no figures.
    #[error("the table has a header but no row with a name and a figure")]
    NoRows,
    /// It is a 決算カード.
    #[error("this is a settlement card (決算カード), a form of statistics on a past year, not a budget")]
    SettlementCard,
    /// A row of a text table does not split into the header's columns.
    #[error("{place}: {cause}")]
    BrokenRow {
        /// The row.
        place: String,
        /// What is wrong with it.
        cause: RowFault,
    },
    /// A header has more columns than any budget needs.
    #[error(
        "{place}: the header reaches past the limit of {WIDEST_TABLE} columns; delete the columns that are not needed"
    )]
    TooWide {
        /// The header.
        place: String,
    },
    /// It has more than [`MAX_ROWS`].
    #[error("the file is past the limit of {MAX_ROWS} rows; split it by year or account")]
    TooManyRows,
    /// A figure is typed as text in a cell whose number format scales numbers, so either unit could be meant.
    #[error(
        "{place}: the figure is stored as text, so the cell's number format, which shows numbers in a larger unit, does \
         not apply to it and its unit is unclear; convert it to a number"
    )]
    TextInScaledCell {
        /// The cell.
        place: String,
    },
    /// It is an xlsb file, whose number formats are not read, and it has one that scales figures.
    #[error("a number format in this binary workbook changes the unit of its figures; save it as .xlsx")]
    ScaledBinaryWorkbook,
    /// A figure or a sum is past what 64 bits hold.
    #[error("{place}: the figure is too large; is the unit right?")]
    TooLarge {
        /// The row.
        place: String,
    },
    /// It is JSON, but not the organisers' budget format.
    #[error("not a budget in the PoliInfo JSON format: {0}")]
    Json(serde_json::Error),
    /// It is a ZIP or Office file that cannot be opened as a workbook.
    #[error(
        "not a workbook that can be opened (cut short, damaged, locked with a password, or another kind of document): {0}"
    )]
    Workbook(String),
}

/// Why a row does not split into the header's columns.
#[derive(Debug, thiserror::Error)]
pub enum RowFault {
    /// A quoted cell runs on over later rows.
    #[error("a quotation mark is not closed")]
    OpenQuote,
    /// The comma of this figure was taken for a delimiter.
    #[error("it has more cells than the header; if {0} is one figure, put it in quotation marks")]
    SplitFigure(String),
    /// Its cells do not stand under those of the header.
    #[error(
        "spaces part it into {cells} cells, which do not line up with the {header} of the header; part the cells with \
         tabs or commas"
    )]
    OutOfLine {
        /// The cells of the row.
        cells: usize,
        /// The cells of the header.
        header: usize,
    },
}

impl Message for BudgetProblem {
    fn japanese(&self) -> String {
        let at = |place: &str, what: &str| format!("{}：{what}", RowSource::japanese_place(place));
        match self {
            Self::UnitUnstated { column, examples } => {
                format!("「{column}」の列（{}）の単位が書かれていません。円、千円などの単位を指定してください。", examples.join(" / "))
            }
            Self::AmountColumnUnclear { columns, .. } => {
                format!("金額の列が複数あります（{}）。どの列を使うか選んでください。", columns.join("、"))
            }
            Self::NoSuchSheet { asked, sheets } => {
                format!("「{asked}」というシートはありません。{}から選んでください。", sheets.join("、"))
            }
            Self::NothingSelected { found } => {
                format!("指定した年度や自治体の行がありません。このファイルにあるのは{}です。", found.join("、"))
            }
            Self::Unrecognised => {
                "予算の表が見つかりません。「事業名」（または款・項・目）と「予算額」の見出しがある表を選んでください。".into()
            }
            Self::NotText => "文字として読めないファイルです。CSV、Excel、PDF、HTMLの予算書を選んでください。".into(),
            Self::NoExpenditureTable => "このPDFには歳出の表がありません。款・項・目の表がある予算書を選んでください。".into(),
            Self::NoRows => "表に見出しはありますが、名称と金額のそろった行がありません。金額の列を確かめてください。".into(),
            Self::SettlementCard => "決算カードは予算書として使えません。予算書か、事業ごとの予算の表を選んでください。".into(),
            Self::BrokenRow { place, cause: RowFault::OpenQuote } => at(place, "引用符（\"）が閉じていません。直して保存し直してください。"),
            Self::BrokenRow { place, cause: RowFault::SplitFigure(figure) } => {
                at(place, &format!("見出しよりセルが多くなっています。{figure}が1つの金額なら、引用符（\"）で囲んでください。"))
            }
            Self::BrokenRow { place, cause: RowFault::OutOfLine { cells, header } } => {
                at(place, &format!("空白で区切ると{cells}個になり、見出しの{header}個と合いません。タブかカンマで区切ってください。"))
            }
            Self::TooWide { place } => at(place, &format!("見出しが上限の{WIDEST_TABLE}列を超えています。不要な列を削除してください。")),
            Self::TooManyRows => format!("行数が上限の{MAX_ROWS}行を超えています。年度や会計ごとにファイルを分けてください。"),
            Self::TextInScaledCell { place } => at(place, "単位を変えて表示する表示形式のセルに、金額が文字列で入っているため、単位が分かりません。数値に変換してください。"),
            Self::ScaledBinaryWorkbook => "表示形式で単位を変えた .xlsb は読めません。Excelで .xlsx として保存し直してください。".into(),
            Self::TooLarge { place } => at(place, "金額が大きすぎます。単位を確かめてください。"),
            Self::Json(cause) => format!("PoliInfo形式の予算のJSONとして読めません（{cause}）。CSV、Excel、PDFの予算書を選んでください。"),
            Self::Workbook(_) => {
                "表計算のファイルとして開けません。パスワードを外すか、Excelで .xlsx として保存し直してください。zipは展開してください。".into()
            }
        }
    }

    fn english(&self) -> String {
        match self {
            Self::UnitUnstated { column, examples } => {
                format!(
                    "no unit is stated for the column {column}, whose figures start {}; give it",
                    examples.join(" / ")
                )
            }
            Self::AmountColumnUnclear { columns, .. } => {
                format!("several columns hold amounts: {}; choose one", columns.join(", "))
            }
            Self::NoSuchSheet { asked, sheets } => {
                format!("there is no sheet {asked}; the file has {}", sheets.join(", "))
            }
            Self::NothingSelected { found } => {
                format!("no row is of the year or government asked for; the file has {}", found.join("; "))
            }
            Self::Unrecognised => {
                "no budget table was found: it needs a header row with a name column (事業名, 款・項・目…) \
                and an amount column (予算額, 金額…)"
                    .into()
            }
            _ => self.to_string(),
        }
    }

    fn is_warning(&self) -> bool {
        !matches!(self, Self::NothingSelected { .. })
    }
}

//! `--budget FILE` and the flags that say how to read it.

use std::path::PathBuf;

use shingi_core::{Budget, BudgetSide, FiscalYear, Government, Stage};
use shingi_formats::ReadError;
use shingi_formats::budget::{self, Hints, Reading, TableUnit};

#[derive(clap::Args)]
pub struct BudgetArgs {
    /// A budget to link amounts to; may be repeated
    #[arg(long, value_name = "FILE")]
    pub budget: Vec<PathBuf>,
    #[command(flatten)]
    pub hints: BudgetHintArgs,
}

#[derive(clap::Args)]
pub struct BudgetHintArgs {
    /// The unit of a budget that states none: 円, 千円, 万円, 百万円 or 億円
    #[arg(long)]
    unit: Option<TableUnit>,
    /// The budget's amount column, by its header or letter, where there are several
    #[arg(long, value_name = "HEADER")]
    column: Option<String>,
    /// The one sheet of a workbook to read, or the number of a web page's table
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The budget's fiscal year if it states none, or the year to take from one that does
    #[arg(long, value_parser = parse_year)]
    year: Option<FiscalYear>,
    /// Whose budget it is if it does not say, or whose rows to take: a name, a code, or 国
    #[arg(long, value_name = "NAME")]
    government: Option<String>,
    /// The budget's side if it states none, or the side to take
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<SideArg>,
    /// The budget's stage if it states none, or the stage to take
    #[arg(long, value_enum, ignore_case = true)]
    stage: Option<StageArg>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SideArg {
    #[value(alias = "歳出")]
    Expenditure,
    #[value(alias = "歳入")]
    Revenue,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StageArg {
    #[value(alias = "当初")]
    Initial,
    #[value(alias = "補正")]
    Supplementary,
    #[value(alias = "決算")]
    Settled,
}

pub fn parse_year(text: &str) -> Result<FiscalYear, &'static str> {
    FiscalYear::parse(text).ok_or("write the year as 2025, R7 or 令和7年度")
}

impl BudgetArgs {
    /// The rows of every budget given; none if none was.
    pub fn read(&self) -> anyhow::Result<Budget> {
        Ok(self.hints.read(&self.budget)?.budget)
    }
}

impl BudgetHintArgs {
    pub fn hints(&self) -> Hints {
        Hints {
            unit: self.unit,
            column: self.column.clone(),
            sheet: self.sheet.clone(),
            year: self.year,
            government: self.government.as_deref().map(Government::named),
            side: self.side.map(|side| match side {
                SideArg::Expenditure => BudgetSide::Expenditure,
                SideArg::Revenue => BudgetSide::Revenue,
            }),
            stage: self.stage.map(|stage| match stage {
                StageArg::Initial => Stage::Initial,
                StageArg::Supplementary => Stage::Supplementary,
                StageArg::Settled => Stage::Settled,
            }),
        }
    }

    /// Reads `paths` as the flags say, and tells the notices.
    pub fn read(&self, paths: &[PathBuf]) -> Result<Reading, ReadError> {
        let reading = budget::read_paths(paths, &self.hints())?;
        reading.notices.iter().cloned().for_each(crate::notices::give);
        Ok(reading)
    }
}

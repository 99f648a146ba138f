//! `--budget FILE` and the flags that say how to read it.

use std::path::PathBuf;

use shingi_core::Budget;
use shingi_formats::budget::{self, Hints};

#[derive(clap::Args)]
pub struct BudgetArgs {
    /// A budget to link amounts to; may be repeated
    #[arg(long, value_name = "FILE")]
    budget: Vec<PathBuf>,
}

impl BudgetArgs {
    /// The rows of every budget given; none if none was.
    pub fn read(&self) -> anyhow::Result<Budget> {
        let reading = budget::read_paths(&self.budget, &Hints::default())?;
        super::tell_notices(&reading.notices);
        Ok(reading.budget)
    }
}

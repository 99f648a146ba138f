//! Lists the amounts of some minutes with their budget rows.
//!
//! `cargo run --example amounts -- examples/minutes.txt examples/budget.csv`

use std::path::PathBuf;

use shingi::rows::AmountRow;
use shingi::{Engine, Models, Record};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (minutes, budgets) = paths.split_at_checked(1).ok_or("usage: amounts MINUTES [BUDGET]...")?;
    let budget = shingi::budget::read_paths(budgets, &Default::default())?.budget;
    let models = Models::builtin();
    let engine = Engine::new(&budget, &models);
    for meeting in shingi::minutes::read_paths(minutes, &Default::default())?.meetings {
        let Record { meeting, findings } = engine.analyze(meeting);
        for row in AmountRow::all(&meeting, &findings.mentions, &findings.corrections, &budget) {
            println!("{}\t{}\t{}", row.text, row.role.name(), row.budget_name.unwrap_or("-"));
        }
    }
    Ok(())
}

//! Flags that several commands share, and the reading they lead to.

mod budget;
mod minutes;

pub use budget::{BudgetArgs, BudgetHintArgs};
pub use minutes::{MinutesArgs, parse_date};

fn tell_notices(notices: &[String]) {
    notices.iter().cloned().for_each(crate::notices::give);
}

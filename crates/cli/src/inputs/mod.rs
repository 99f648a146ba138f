//! Flags that several commands share, and the reading they lead to.

mod archive;
mod budget;
mod minutes;
mod source;

pub use archive::{ArchiveArgs, FilterArgs};
pub use budget::{BudgetArgs, BudgetHintArgs};
pub use minutes::{FileArgs, parse_date};
pub use source::MinutesArgs;

fn tell_notices(notices: &[String]) {
    notices.iter().cloned().for_each(crate::notices::give);
}

//! Flags that several commands share, and the reading they lead to.

mod archive;
mod budget;
mod claims;
mod dictionary;
mod minutes;
mod source;
mod summaries;

pub(crate) use archive::{ArchiveArgs, FilterArgs};
pub use budget::{BudgetArgs, BudgetHintArgs, parse_year};
pub use claims::read_claims;
pub use dictionary::{DictionaryArgs, read_dictionary};
pub use minutes::{FileArgs, parse_date};
pub use source::MinutesArgs;
pub use summaries::SummaryArgs;

//! Stores and searches years of minutes with their findings.
//!
//! An archive is a folder with one SQLite database. Every change is one transaction, the search
//! index included, so a kill or a full disk loses only the change under way.

mod adding;
mod budgets;
mod catalogue;
mod database;
mod derived;
mod edits;
mod error;
mod filter;
mod meetings;
mod members;
mod rows;
mod search;
mod training;

pub use adding::{Added, Adder};
pub use budgets::{BudgetEntry, BudgetId, StoredBudget, fill_in_scope};
pub use catalogue::{BillEntry, MeetingEntry};
pub use database::{Archive, EVERY, UPLOADED, file_key};
pub use edits::{EditRow, Place, RowName, StoredEdit};
pub use error::ArchiveError;
pub use filter::{Filter, RoleFilter};
pub use meetings::{Loaded, MeetingId};
pub use members::{Activity, MemberEntry};
pub use rows::{RowEntry, RowHistory};
pub use search::{Hit, HitRow, Snippet};
pub use training::TrainingFile;

//! Stores and searches years of minutes with their findings.
//!
//! An archive is a folder with one SQLite database. What a user gave it (files, facts, corrections, a model and a
//! dictionary) goes only when the bin is emptied. All else is a cache, stamped with the code that made it and made
//! again when stale.
//! Every change is one transaction, so a kill or a full disk loses only the change under way.

mod adding;
mod analysis;
mod bin;
mod budgets;
mod catalogue;
mod compare;
mod content;
mod corrections;
mod database;
mod derived;
mod dictionary;
mod error;
mod facts;
mod files;
mod filter;
mod fold;
mod format_1;
mod id;
mod incoming;
mod limits;
mod meetings;
mod members;
mod model;
mod notice;
mod opening;
mod origin;
mod promises;
mod purged;
mod records;
mod refusal;
mod rereading;
mod rows;
mod runs;
mod search;
mod source;
mod training;
mod versions;

pub use adding::{FileOutcome, ItemOutcome, State};
pub use bin::{BinEntry, Emptied, Restored};
pub use budgets::{BudgetEntry, BudgetTotal};
pub use catalogue::{BillEntry, MeetingEntry};
pub use corrections::listing::{Correction, CorrectionRow};
pub use corrections::saving::{NewCorrection, RowChoice};
pub use corrections::{Misfit, Place};
pub use database::{Archive, EVERY, Event};
pub use error::ArchiveError;
pub use facts::Facts;
pub use filter::{Filter, RoleFilter};
pub use id::{BudgetId, CorrectionId, ItemId, MeetingId, VersionId};
pub use incoming::Incoming;
pub use members::{Activity, MemberEntry};
pub use notice::ArchiveNotice;
pub use opening::OpenOptions;
pub use origin::StoredFiles;
pub use records::Loaded;
pub use refusal::Refusal;
pub use rows::{RowEntry, RowHistory, RowName, RowScope};
pub use search::{Hit, HitRow, Snippet};
pub use source::UPLOADED;
pub use training::TrainingFile;
pub use versions::{BinReason, Item};

//! The ways in which speakers refer to bills.

pub(crate) mod list;
pub(crate) mod numbered;

pub use list::{BillList, Referent, bill_lists};

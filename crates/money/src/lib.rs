//! Gives each spoken amount its role and its budget row.
//!
//! An [`Analyzer`] finds the amounts of a meeting, ranks the rows that apply to it, classifies each
//! amount's role, and then decides whether the best row is sure enough to show. [`MoneyModels`] are
//! trained in stages, each of which corrects those before it.

mod analyzer;
mod cues;
mod figure;
mod groups;
mod link;
mod mention;
mod models;
mod role;
mod spoken;

pub use analyzer::Analyzer;
pub use link::scope::UnusedBudget;
pub use mention::{Agreement, Link, Mention, Role};
pub use models::MoneyModels;

/// The steps inside an [`Analyzer`], from which a trainer makes its examples.
pub mod steps {
    pub use crate::analyzer::Scores;
    pub use crate::groups::FeatureGroup;
    pub use crate::link::gate::{on_topic, own_money};
    pub use crate::link::model::{LinkModel, summed_score};
    pub use crate::link::row_match::RankedRow;
    pub use crate::link::wording::{Commonness, Respeller};
    pub use crate::role::features::role_features;
    pub use crate::role::model::{RoleModel, RoleStage};
    pub use crate::spoken::SpokenAmount;
}

shingi_core::word_lists!();

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");

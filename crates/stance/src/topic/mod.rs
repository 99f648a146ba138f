//! Sentences on a topic such as 「給食費を無償化すべきである」.

mod judgement;

pub use judgement::Judgement;

//! Which words are the same word, which mean the same, and which the opposite. Words are folded dictionary forms.
//!
//! ```
//! use shingi_japanese::spelling::{are_opposites, are_synonyms, respell, reword, usual};
//!
//! assert_eq!(usual("こども"), usual("子ども"));
//! assert_eq!(respell("子どもの国保"), "子供の国保");
//! assert_eq!(reword("子どもの国保"), "子供の国民健康保険");
//! assert!(are_synonyms("無料", "無償") && are_opposites("ふやす", "削減"));
//! ```

mod meanings;
mod variants;

pub use meanings::{Meaning, are_opposites, are_synonyms, meaning, opposites, synonyms};
pub use variants::{respell, reword, usual, variants};

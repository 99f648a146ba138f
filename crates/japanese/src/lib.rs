//! Reads Japanese sentences: tokens, bunsetsu, dependencies and predicates. It knows nothing of assemblies.
//!
//! ```
//! use shingi_japanese::{Document, Modality, Polarity};
//!
//! let document = Document::new("町は給食費を値上げすることは考えておりません。");
//! let sentence = document.sentence(0).unwrap();
//! let predicate = &sentence.predicates()[0];
//! assert_eq!(sentence.bunsetsu()[predicate.bunsetsu].span.slice(document.text()), "値上げする");
//! assert_eq!((predicate.polarity, predicate.modality), (Polarity::Negative, Modality::Will));
//! ```

mod bunsetsu;
mod conjugation;
mod document;
mod models;
pub mod numerals;
mod parser;
mod period;
mod predicate;
mod quantity;
pub mod spelling;
mod token;
pub mod training;
mod tree;
mod user_dictionary;
mod weights;
pub mod words;

pub use bunsetsu::{Bunsetsu, BunsetsuKind};
pub use conjugation::{Form, Verb};
pub use document::{Document, Sentence};
pub use models::SyntaxModels;
pub use period::{Period, periods};
pub use predicate::{Argument, Case, Grammar, Modality, Polarity, Predicate, Tense};
pub use quantity::{Direction, Quantity, Unit};
pub use shingi_core::Span;
pub use shingi_core::amount::Qualifier;
pub use shingi_core::text::Pos;
pub use shingi_learn::model_file::ModelError;
pub use token::Token;
pub use tree::Tree;
pub use user_dictionary::{LONGEST_USER_WORD, MOST_USER_WORDS, UserDictionary, UserDictionaryError};

shingi_core::word_lists!();

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");

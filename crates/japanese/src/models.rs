//! The two trained models.

use std::path::Path;
use std::sync::LazyLock;

use shingi_learn::model_file::{self, ModelError};

use crate::parser::Parser;
use crate::predicate::PredicateModel;

static BUILT_IN: LazyLock<SyntaxModels> = LazyLock::new(|| SyntaxModels {
    parser: model_file::embedded(include_bytes!("../models/parser.model")).expect("a test loads it"),
    predicates: model_file::embedded(include_bytes!("../models/predicates.model")).expect("a test loads it"),
});

/// The parser, and the model of predicates.
#[derive(Clone, Debug)]
pub struct SyntaxModels {
    pub(crate) parser: Parser,
    pub(crate) predicates: PredicateModel,
}

impl SyntaxModels {
    /// Those in the binary.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Reads what [`Data::save`](crate::training::Data::save) wrote into `folder`.
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        Ok(Self { parser: model_file::load(folder)?, predicates: model_file::load(folder)? })
    }
}

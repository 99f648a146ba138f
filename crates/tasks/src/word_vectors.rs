//! The `vectors=FILE` of the methods that use word vectors.

use std::path::Path;

use shingi_learn::embedding::WordVectors;

use crate::{Setting, Settings, TaskError};

/// The word2vec file that the user gave as `setting`. Published ones pass the size limit of other inputs.
pub(crate) fn given(settings: &Settings, setting: &Setting) -> Result<Option<WordVectors>, TaskError> {
    let Some(path) = settings.given(setting).map(Path::new) else { return Ok(None) };
    let bytes = std::fs::read(path).map_err(|cause| TaskError::file(path, cause))?;
    WordVectors::read(&bytes).map(Some).map_err(|cause| TaskError::file(path, cause))
}

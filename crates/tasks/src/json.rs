//! The official JSON files, most of which are an array of flat rows.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use shingi_formats::files;

use crate::TaskError;

/// A row with all its fields in their order, kept so that it can be written back.
pub type Row = Map<String, Value>;

/// Reads a whole JSON file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, TaskError> {
    serde_json::from_str(&files::load_text(path)?)
        .map_err(|cause| TaskError::file(path, format!("not this task's JSON: {cause}")))
}

/// Reads the rows of all `paths`, both as they stand and as `T`.
pub fn read_rows<T: DeserializeOwned>(paths: &[PathBuf]) -> Result<(Vec<Row>, Vec<T>), TaskError> {
    let (mut rows, mut typed) = (Vec::new(), Vec::new());
    for path in paths {
        for (index, row) in read::<Vec<Row>>(path)?.into_iter().enumerate() {
            typed.push(
                T::deserialize(&row).map_err(|cause| TaskError::file(path, format!("item {}: {cause}", index + 1)))?,
            );
            rows.push(row);
        }
    }
    Ok((rows, typed))
}

/// The bytes of an output file.
pub fn write(document: &impl Serialize) -> Result<Vec<u8>, TaskError> {
    let mut bytes = serde_json::to_vec_pretty(document).map_err(|cause| TaskError::Method(cause.into()))?;
    bytes.push(b'\n');
    Ok(bytes)
}

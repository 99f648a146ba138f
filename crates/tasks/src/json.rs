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

/// Reads the rows of all `paths`: each as it stands, and as what `convert` makes of it and its `Fields`.
pub fn read_rows<Fields: DeserializeOwned, T>(
    paths: &[PathBuf],
    mut convert: impl FnMut(&Row, Fields) -> Result<T, String>,
) -> Result<(Vec<Row>, Vec<T>), TaskError> {
    let (mut rows, mut converted) = (Vec::new(), Vec::new());
    for path in paths {
        for (index, row) in read::<Vec<Row>>(path)?.into_iter().enumerate() {
            let fields = Fields::deserialize(&row).map_err(|cause| TaskError::item(path, index, cause))?;
            converted.push(convert(&row, fields).map_err(|cause| TaskError::item(path, index, cause))?);
            rows.push(row);
        }
    }
    Ok((rows, converted))
}

/// A value as text, since files write the same id, number or label with and without quotes.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// The bytes of an output file.
pub fn write(document: &impl Serialize) -> Result<Vec<u8>, TaskError> {
    let mut bytes = serde_json::to_vec_pretty(document).map_err(|cause| TaskError::Method(cause.into()))?;
    bytes.push(b'\n');
    Ok(bytes)
}

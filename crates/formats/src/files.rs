//! From paths to what the files hold.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub use crate::decoding::decode;
use crate::{Problem, ReadError};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The files that `paths` name, with each folder replaced by the files under it in order of name.
/// Hidden files are passed over, and so are the `…_files` folders that browsers save beside a page.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, ReadError> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let earlier = files.len();
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path())) {
            let entry = entry.map_err(|cause| ReadError::new(path.display(), std::io::Error::from(cause)))?;
            files.extend(entry.file_type().is_file().then(|| entry.into_path()));
        }
        if files.len() == earlier {
            return Err(ReadError::new(path.display(), Problem::EmptyFolder));
        }
    }
    Ok(files)
}

fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_page_furniture = |page: &str| {
        ["html", "htm"].iter().any(|extension| path.with_file_name(format!("{page}.{extension}")).is_file())
    };
    name.starts_with('.')
        || name.starts_with("~$")
        || matches!(&*name, "Thumbs.db" | "desktop.ini")
        || name.strip_suffix("_files").is_some_and(is_page_furniture)
}

/// The bytes of a file, or of standard input for `-`.
pub fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    let too_large = || Problem::past_size("the file's size", MAX_FILE_BYTES);
    let read = || {
        let (source, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
            (Box::new(std::io::stdin()), 0)
        } else {
            (Box::new(File::open(path)?), path.metadata()?.len())
        };
        if size > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        match source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 {
            0 => Err(Problem::Empty),
            1..=MAX_FILE_BYTES => Ok(bytes),
            _ => Err(too_large()),
        }
    };
    read().map_err(|problem| ReadError::new(path.display(), problem))
}

/// The text of a file.
pub fn load_text(path: &Path) -> Result<String, ReadError> {
    Ok(decode(&load(path)?).into_owned())
}

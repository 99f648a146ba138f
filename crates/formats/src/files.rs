//! From paths to what the files hold.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use shingi_core::Notice;
use walkdir::WalkDir;

pub use crate::decoding::decode;
use crate::{OwnOutput, Problem, ReadError, own_output};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The files to read, and notices of those that were passed over.
#[derive(Debug, Default)]
pub struct FoundFiles {
    /// The files, in order.
    pub files: Vec<PathBuf>,
    /// A notice for each report and archive.
    pub notices: Vec<Notice>,
}

/// The files that `paths` name, with each folder replaced by the files under it in order of name. Passed over are
/// shingi's own reports and archives, hidden files, and the folders that browsers and Word save beside a page.
pub fn find(paths: &[PathBuf]) -> Result<FoundFiles, ReadError> {
    let mut found = FoundFiles::default();
    for path in paths {
        // A wildcard names clutter too, but a path given alone is meant.
        if paths.len() > 1 && is_companion(path) {
            continue;
        }
        if !path.is_dir() {
            if found.admits(path) {
                found.files.push(path.clone());
            }
            continue;
        }
        let earlier = found.files.len() + found.notices.len();
        let mut files = Vec::new();
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path()) && found.admits(entry.path()))
        {
            let entry = entry.map_err(|cause| ReadError::new(path.display(), std::io::Error::from(cause)))?;
            files.extend(entry.file_type().is_file().then(|| entry.into_path()));
        }
        found.files.append(&mut files);
        if found.files.len() + found.notices.len() == earlier {
            return Err(ReadError::new(path.display(), Problem::EmptyFolder));
        }
    }
    match found.notices.first().and_then(|first| first.file.as_ref().zip(first.kind::<OwnOutput>())) {
        Some((file, &kind)) if found.files.is_empty() => Err(ReadError::new(file, kind)),
        _ => Ok(found),
    }
}

/// The files that [`find`] finds.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, ReadError> {
    Ok(find(paths)?.files)
}

impl FoundFiles {
    /// Whether `path` is to be read. If shingi wrote it, that is noted instead.
    fn admits(&mut self, path: &Path) -> bool {
        let own = OwnOutput::of_path(path);
        self.notices.extend(own.map(|kind| Notice::about(&path.display().to_string(), kind)));
        own.is_none()
    }
}

fn is_clutter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) || is_companion(path)
}

/// Whether a program keeps `path` for the sake of another file.
fn is_companion(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_page = |page: &str| {
        ["html", "htm", "HTML", "HTM"]
            .iter()
            .any(|extension| path.with_file_name(format!("{page}.{extension}")).is_file())
    };
    name.starts_with("~$")
        || matches!(&*name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
        || ["_files", ".files"].iter().filter_map(|suffix| name.strip_suffix(suffix)).any(is_page)
        || own_output::is_side_file(path)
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

//! From paths to bytes, and from bytes to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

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

/// Text from UTF-8, Shift_JIS, EUC-JP, or UTF-16 with its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector reads a few megabytes a second, so it sees only what is not plainly UTF-8.
    if let Some(text) = encoding_rs::UTF_8
        .decode_without_bom_handling_and_without_replacement(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
    {
        return text;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let start = encoding_rs::Encoding::ascii_valid_up_to(bytes);
    detector.feed(&bytes[start..bytes.len().min(start + (1 << 14))], false);
    detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes).0
}

/// Whether `text` was decoded from something other than text.
pub(crate) fn is_binary(text: &str) -> bool {
    let is_junk =
        |c: &char| (c.is_control() && !c.is_whitespace() && *c != '\x1a') || *c == char::REPLACEMENT_CHARACTER;
    let sample = shingi_core::text::head(text, 2000);
    sample.chars().filter(is_junk).count() * 50 > sample.chars().count() + 50
}

/// `text` with its kana whole. macOS may save が as か and a combining mark.
pub(crate) fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_marked =
        ["\u{3099}", "\u{309a}"].iter().any(|mark| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some());
    if is_marked { text.nfc().collect::<String>().into() } else { text }
}

/// Tells of a web page that opens its body or a table and never ends.
pub(crate) fn cut_page_notice(html: &str) -> Option<String> {
    let last =
        |tags: &[&str]| tags.iter().filter_map(|tag| memchr::memmem::rfind(html.as_bytes(), tag.as_bytes())).max();
    let is_open = || last(&["<body", "<BODY"]).is_some() || last(&["<table", "<TABLE"]) > last(&["</table", "</TABLE"]);
    (last(&["</html", "</HTML", "</body", "</BODY"]).is_none() && is_open())
        .then(|| "the page has no closing tags, so it may be cut short; save it again".to_owned())
}

/// The text of a file.
pub fn load_text(path: &Path) -> Result<String, ReadError> {
    Ok(decode(&load(path)?).into_owned())
}

//! For the build script of each crate whose results an archive stores.
//!
//! A stamp is a hash of the crate's version, code, word lists and models. Stored results carry the
//! stamps that made them, so nobody has to remember to raise a number.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

const FOLDERS: [&str; 5] = ["src", "data", "lists", "words", "models"];

/// Gives the crate under construction its stamp, as `env!("SHINGI_STAMP")`.
pub fn stamp() -> io::Result<()> {
    let mut hasher = Xxh3::new();
    hasher.update(env!("CARGO_PKG_VERSION").as_bytes());
    for folder in FOLDERS.into_iter().filter(|folder| Path::new(folder).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                let mut content = fs::read(entry.path())?;
                // A checkout on Windows has other line ends, and may share an archive with this one.
                content.retain(|&byte| byte != b'\r');
                hasher.update(&content);
            }
        }
    }
    println!("cargo::rustc-env=SHINGI_STAMP={:016x}", hasher.digest());
    Ok(())
}

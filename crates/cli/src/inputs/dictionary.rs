//! `--dictionary FILE`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use shingi_formats::files;
use shingi_japanese::UserDictionary;

#[derive(clap::Args)]
pub struct DictionaryArgs {
    /// Your own words, one a line, each with its other spellings and synonyms after commas
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
}

impl DictionaryArgs {
    /// Empty if no file is given.
    pub fn read(&self) -> anyhow::Result<UserDictionary> {
        let read = self.dictionary.as_deref().map(read_dictionary).transpose()?;
        Ok(read.map(|(_, dictionary)| dictionary).unwrap_or_default())
    }
}

/// The text of a file, and the dictionary that it is.
pub fn read_dictionary(path: &Path) -> anyhow::Result<(String, UserDictionary)> {
    let text = files::load_text(path)?;
    let dictionary = UserDictionary::parse(&text).with_context(|| path.display().to_string())?;
    Ok((text, dictionary))
}

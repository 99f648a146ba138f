//! IPADIC, compiled and embedded for shingi, and the search for a text's words in it.
//!
//! The words are those that MeCab finds. The search is written here because it is the dearest step of a report,
//! and one made for a single dictionary is over twice as fast as a general analyser.

mod lattice;
mod tables;

use std::ops::Range;
use std::sync::LazyLock;

pub use lattice::{Lattice, LatticeWord};
use tables::{Run, Tables};

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    postcard::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/ipadic.dic"))).expect("every test reads the tables")
});

/// Identifies the dictionary in model files: a model's features depend on its tokens.
pub fn fingerprint() -> u64 {
    TABLES.fingerprint
}

/// The tags of each [`LatticeWord::context`]: four levels of part of speech, conjugation type and form.
pub fn tags() -> &'static [[&'static str; 6]] {
    &TABLES.tags
}

/// An entry of the dictionary.
#[derive(Clone, Copy, Debug)]
pub struct Word(u32);

impl Word {
    /// Its dictionary form, where that is not its spelling.
    #[inline]
    pub fn lemma(self) -> Option<&'static str> {
        let run = Run(u32::from_le_bytes(TABLES.lemma_runs.as_chunks().0[self.0 as usize]));
        Some(&TABLES.lemmas[run.range()]).filter(|lemma| !lemma.is_empty())
    }
}

impl Run {
    fn range(self) -> Range<usize> {
        let start = (self.0 >> 8) as usize;
        start..start + (self.0 & 0xff) as usize
    }
}

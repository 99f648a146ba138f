//! The layout of the compiled dictionary, which `examples/compile.rs` writes.
//!
//! The large tables are little-endian bytes, so that they are read where they lie in the binary.

use serde::{Deserialize, Serialize};

/// How many contexts IPADIC has. A word's context fixes its tags and what it costs beside its neighbours.
pub const CONTEXTS: usize = 1316;

/// The whole dictionary.
#[derive(Serialize, Deserialize)]
pub struct Tables<'a> {
    /// A hash of IPADIC's source files, whatever their layout here.
    pub fingerprint: u64,
    /// The trie from each spelling to its [`Run`] of words.
    pub spellings: &'a [u8],
    /// Each word's context (`u16`) and cost (`i16`).
    pub words: &'a [u8],
    /// Each word's [`Run`] of bytes in `lemmas`; empty where the lemma is the spelling.
    pub lemma_runs: &'a [u8],
    pub lemmas: &'a str,
    /// For each context, the cost (`i16`) of following each context.
    pub connections: &'a [u8],
    /// For each context: four levels of part of speech, conjugation type and form.
    #[serde(borrow)]
    pub tags: Vec<[&'a str; 6]>,
    /// For each character of the Basic Multilingual Plane, its position in `classes`.
    pub class_of: &'a [u8],
    pub classes: Vec<Class>,
}

/// How words that the dictionary lacks are guessed, where they start with a character of this class.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// One bit for each kind of character that it is. Neighbours that share a bit are alike.
    pub kinds: u16,
    pub is_space: bool,
    /// Whether to guess even where a known word starts.
    pub always_guesses: bool,
    /// Whether the whole stretch of like characters is a guess.
    pub groups: bool,
    /// Shorter stretches of up to this many characters are guesses too.
    pub longest_part: u8,
    /// What each guess may be.
    pub guesses: Run,
}

/// A short range: its start times 256, plus its length.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Run(pub u32);

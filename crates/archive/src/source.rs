//! The bytes of a file, known by their hash.

use std::io;

use rusqlite::Connection;
use xxhash_rust::xxh3::xxh3_128;

use crate::database::select;
use crate::error::Result;

/// Stands before the name of a file that did not come from this machine's disk.
pub const UPLOADED: &str = "upload://";

pub(crate) type Hash = [u8; 16];

/// The bytes of a file, ready to store.
pub(crate) struct Source {
    pub hash: Hash,
    pub compressed: Vec<u8>,
}

impl Source {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        Ok(Self { hash: hash(bytes), compressed: compress(bytes)? })
    }

    /// Its number, if the archive has it.
    pub fn find(&self, db: &Connection) -> Result<Option<i64>> {
        find(db, self.hash)
    }
}

pub(crate) fn hash(bytes: &[u8]) -> Hash {
    xxh3_128(bytes).to_le_bytes()
}

pub(crate) fn find(db: &Connection, hash: Hash) -> Result<Option<i64>> {
    Ok(select(db, "SELECT id FROM sources WHERE hash = ?", [hash], |row| row.get(0))?.pop())
}

pub(crate) fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(bytes, zstd::DEFAULT_COMPRESSION_LEVEL)
}

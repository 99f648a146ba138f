//! For each character and pair of characters, the speeches that hold it and how densely.
//!
//! Pairs share slots, so the index only proposes speeches; the search confirms each. It lives in
//! the database, unlike a search library's, so that it changes in the same transaction as the text.

use rayon::prelude::*;
use rusqlite::{Connection, params};

use crate::database::{Archive, execute, next_number, select};
use crate::error::Result;
use crate::fold::each_folded;

/// Characters take the lower half of the slots, and pairs the upper.
const SLOT_BITS: u32 = 17;
/// The last segment is built again with what follows, until it is this large.
const FULL_SEGMENT_BYTES: i64 = 2 << 20;
/// A segment ends at this size, which bounds memory.
const LARGEST_SEGMENT_BYTES: i64 = 20 << 20;
/// The length, in characters, at which BM25 neither favours nor discounts a speech.
const USUAL_LENGTH: f32 = 500.0;
/// BM25's k1: how soon more occurrences of a word stop counting.
pub(super) const SATURATION: f32 = 1.2;
/// The stored weight of a word that fills a speech.
pub(super) const FULL_WEIGHT: f32 = 255.0;

/// A speech number with a BM25 term weight out of [`FULL_WEIGHT`].
pub(super) type Posting = (u32, u8);

fn single(c: char) -> u32 {
    u32::from(c) & 0xffff
}

pub(super) fn pair(first: char, second: char) -> u32 {
    0x1_0000 | ((u64::from(first) << 21 | u64::from(second)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u32
}

/// The slots that every speech holding the folded `word` is in.
pub(super) fn slots(word: &str) -> Vec<u32> {
    let chars: Vec<char> = word.chars().collect();
    let mut slots: Vec<u32> = match chars[..] {
        [only] => vec![single(only)],
        _ => chars.windows(2).map(|two| pair(two[0], two[1])).collect(),
    };
    slots.sort_unstable();
    slots.dedup();
    slots
}

/// The slots of `text` with their weights. `counts` is scratch space, all zero before and after.
fn weights(text: &str, counts: &mut [u32]) -> Vec<(u32, u8)> {
    let (mut met, mut length, mut previous) = (Vec::new(), 0.0, None);
    each_folded(text, |_, c| {
        for slot in [Some(single(c)), previous.map(|previous| pair(previous, c))].into_iter().flatten() {
            met.extend((counts[slot as usize] == 0).then_some(slot));
            counts[slot as usize] += 1;
        }
        (length, previous) = (length + 1.0, Some(c));
    });
    let damping = SATURATION * (0.5 + 0.5 * length / USUAL_LENGTH);
    let weight = |slot: u32| {
        let count = std::mem::take(&mut counts[slot as usize]) as f32;
        (slot, (FULL_WEIGHT * count / (count + damping)).ceil() as u8)
    };
    met.into_iter().map(weight).collect()
}

/// Builds the index afresh, so that it keeps no trace of what was removed.
pub(crate) fn reindex(db: &Connection) -> Result<()> {
    db.execute_batch("DELETE FROM postings; DELETE FROM segments")?;
    index_new_speeches(db)
}

/// Indexes the speeches that were stored since the last call.
fn index_new_speeches(db: &Connection) -> Result<()> {
    while build_last_segment(db)? >= LARGEST_SEGMENT_BYTES {}
    Ok(())
}

/// Gives the bytes of text in it.
fn build_last_segment(db: &Connection) -> Result<i64> {
    // The newest segment is always an open one, which may be empty.
    let first: i64 = db.query_row("SELECT coalesce(max(first_speech), 0) FROM segments", [], |row| row.get(0))?;
    let mut later = db.prepare_cached("SELECT number, text FROM texts WHERE number >= ? ORDER BY number")?;
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for text in later.query_map([first], |row| <(u32, String)>::try_from(row))? {
        let text = text?;
        bytes += text.1.len() as i64;
        texts.push(text);
        if bytes >= LARGEST_SEGMENT_BYTES {
            break;
        }
    }
    let scratch = || vec![0; 1 << SLOT_BITS];
    let weighted: Vec<_> =
        texts.par_iter().with_min_len(64).map_init(scratch, |counts, (_, text)| weights(text, counts)).collect();
    // Each list is of steps from the speech before, which postcard packs into a byte or two.
    let mut lists: Vec<(u32, Vec<u8>)> = vec![(first as u32, Vec::new()); 1 << SLOT_BITS];
    for ((number, _), weights) in texts.iter().zip(weighted) {
        for (slot, weight) in weights {
            let (last, list) = &mut lists[slot as usize];
            list.extend_from_slice(postcard::to_slice(&(number - *last, weight), &mut [0; 6])?);
            *last = *number;
        }
    }
    execute(db, "DELETE FROM postings WHERE key >= ?", [first << SLOT_BITS])?;
    let mut insert = db.prepare_cached("INSERT INTO postings VALUES (?, ?)")?;
    for (key, (_, list)) in (first << SLOT_BITS..).zip(&lists).filter(|(_, (_, list))| !list.is_empty()) {
        insert.execute(params![key, list])?;
    }
    execute(db, "INSERT OR REPLACE INTO segments VALUES (?, ?)", [first, bytes])?;
    if let Some((last, _)) = texts.last().filter(|_| bytes >= FULL_SEGMENT_BYTES) {
        execute(db, "INSERT INTO segments VALUES (?, 0)", [last + 1])?;
    }
    Ok(bytes)
}

/// The speeches in `slot`, in order. Some may have been removed since.
pub(super) fn postings(db: &Connection, slot: u32) -> Result<Vec<Posting>> {
    let sql = "SELECT first_speech, list FROM segments CROSS JOIN postings ON key = (first_speech << ?) + ? ORDER BY first_speech";
    let mut found = Vec::new();
    for (mut number, list) in select(db, sql, [SLOT_BITS, slot], |row| <(u32, Vec<u8>)>::try_from(row))? {
        let mut rest = &list[..];
        while !rest.is_empty() {
            let ((step, weight), after): (Posting, _) = postcard::take_from_bytes(rest)?;
            (number, rest) = (number.wrapping_add(step), after);
            found.push((number, weight));
        }
    }
    Ok(found)
}

impl Archive {
    /// As [`Self::write`], for work that may store speeches.
    pub(crate) fn write_and_index<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.write(|db| {
            let before = next_number(db, "speeches")?;
            let outcome = work(db)?;
            if next_number(db, "speeches")? > before {
                index_new_speeches(db)?;
            }
            Ok(outcome)
        })
    }
}

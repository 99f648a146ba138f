//! Exact, ranked search.

mod index;
mod snippet;

use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use index::reindex;
use itertools::Itertools;
use memchr::memmem;
use rusqlite::{Connection, params};
use serde::Serialize;
use shingi_core::text::Script;
use shingi_core::{Date, Span, Speech};
pub use snippet::Snippet;

use crate::catalogue::ENTRY_COLUMNS;
use crate::database::select;
use crate::error::{ArchiveError, Result};
use crate::fold::fold;
use crate::limits::{LIKELY_MEETINGS, MAX_QUERY_CHARS};
use crate::meetings::{SPEECH_COLUMNS, speech};
use crate::{Archive, Filter, MeetingEntry, MeetingId};

/// How many speeches are read in one transaction.
const HITS_AT_A_TIME: usize = 32;

/// A speech that holds every word.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// The speech.
    pub speech: Speech,
    /// Its meeting.
    pub meeting: MeetingEntry,
    /// Its BM25 score.
    pub score: f32,
    words: Arc<[String]>,
}

/// BM25's inverse document frequency.
fn rarity(holders: usize, all: usize) -> f32 {
    ((all.saturating_sub(holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln_1p()
}

fn folded_query(query: &str) -> Result<String> {
    if query.chars().count() > MAX_QUERY_CHARS { Err(ArchiveError::LongQuery) } else { Ok(fold(query)) }
}

impl Archive {
    /// The `wanted` part of the speeches that pass `filter` and hold every word of `query`, as substrings
    /// after width and case folding. The best come first or, with no words, the latest added.
    pub fn search(&self, query: &str, filter: &Filter, wanted: Range<usize>) -> Result<Vec<Hit>> {
        let (mut hits, mut seen) = (Vec::new(), 0);
        self.search_each(query, filter, |hit| {
            hits.extend(wanted.contains(&seen).then_some(hit));
            seen += 1;
            seen < wanted.end
        })?;
        Ok(hits)
    }

    /// Hands the hits of [`Self::search`] to `take`, best first, for as long as it returns true.
    pub fn search_each(&self, query: &str, filter: &Filter, mut take: impl FnMut(Hit) -> bool) -> Result<()> {
        let words: Arc<[String]> = folded_query(query)?.split_whitespace().unique().map(str::to_owned).collect();
        let sql = format!(
            "SELECT {SPEECH_COLUMNS}, {ENTRY_COLUMNS} FROM speeches JOIN texts USING (number) JOIN meetings ON meetings.id = meeting WHERE number = ?"
        );
        // Scores are not negative, so their bits sort as they do.
        let scored = self.read(|db| candidates(db, &words, filter))?.into_iter();
        let mut queue: BinaryHeap<(u32, u32)> = scored.map(|(number, score)| (score.to_bits(), number)).collect();
        while !queue.is_empty() {
            let best = std::iter::from_fn(|| queue.pop()).take(HITS_AT_A_TIME).collect_vec();
            let hit = |db: &Connection, (score, number): (u32, u32)| {
                select(db, &sql, [number], |row| {
                    let (speech, meeting) = (speech(row)?, MeetingEntry::read(row, 6)?);
                    Ok(Hit { speech, meeting, score: f32::from_bits(score), words: words.clone() })
                })
            };
            // `take` may wait on a pager, and must not keep writers waiting meanwhile.
            let hits: Vec<Hit> = self.read(|db| best.into_iter().map(|it| hit(db, it)).flatten_ok().collect())?;
            for hit in hits {
                let folded = fold(&hit.speech.text);
                if words.iter().all(|word| memmem::find(folded.as_bytes(), word.as_bytes()).is_some()) && !take(hit) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The bytes of the first amount in `hit` that passes `filter`, if that has conditions on amounts.
    pub fn amount_in(&self, hit: &Hit, filter: &Filter) -> Result<Option<Span>> {
        let Some((condition, (role, least, most, row))) = filter.on_amounts() else { return Ok(None) };
        let sql = format!(
            "SELECT start, stop FROM amounts INDEXED BY amounts_by_meeting WHERE {condition}
             AND meeting = ?5 AND speech IN (SELECT number FROM speeches WHERE id = ?6) LIMIT 1"
        );
        let fields = params![role, least, most, row, hit.meeting.id.0, hit.speech.id];
        let found = self.read(|db| select(db, &sql, fields, |row| <(u32, u32)>::try_from(row)))?.pop();
        Ok(found.map(|(start, end)| Span::new(start as usize, end as usize)))
    }

    /// A few meetings, best first, that have a speech with many of the rare words of
    /// `text`: where to look for the answer to a question, or the source of a claim.
    pub fn meetings_about(&self, text: &str, filter: &Filter) -> Result<Vec<MeetingId>> {
        let is_content = |c: char| !matches!(Script::of(c), Script::Hiragana | Script::Other);
        let folded = folded_query(text)?;
        let pairs = folded.chars().tuple_windows().filter(|&(first, second)| is_content(first) && is_content(second));
        let slots = pairs.map(|(first, second)| index::pair(first, second)).sorted().dedup().collect_vec();
        self.read(|db| {
            let selection = filter.select(db)?;
            let mut scores = vec![0.0_f32; selection.passes.len()];
            for &slot in &slots {
                let postings = index::postings(db, slot)?;
                let rarity = rarity(postings.len(), scores.len());
                // Holding a word at all counts most, since one sentence of a long speech is enough.
                for (number, weight) in
                    postings.into_iter().filter(|&(number, _)| selection.passes.get(number as usize) == Some(&true))
                {
                    scores[number as usize] += rarity * (1.0 + f32::from(weight) / 512.0);
                }
            }
            let best = selection.meetings.iter().map(|(id, speeches)| {
                (scores[speeches.clone()].iter().fold(0.0, |best: f32, &score| best.max(score)).to_bits(), *id)
            });
            Ok(best.filter(|&(score, _)| score > 0).k_largest(LIKELY_MEETINGS).map(|(_, id)| id).collect())
        })
    }
}

/// The speeches that pass `filter` and may hold every word, with their scores.
fn candidates(db: &Connection, words: &[String], filter: &Filter) -> Result<Vec<(u32, f32)>> {
    let passes = filter.select(db)?.passes;
    let mut candidates: Vec<(u32, f32)> =
        (0..).zip(&passes).filter(|&(_, &passes)| passes).map(|(number, _)| (number, 0.0)).collect();
    for word in words {
        // A word is no more frequent in a speech than its rarest pair.
        let mut holders: Option<Vec<index::Posting>> = None;
        for slot in index::slots(word) {
            let postings = index::postings(db, slot)?;
            holders = Some(match holders {
                None => postings,
                Some(holders) => intersect(holders, &postings, u8::min),
            });
        }
        let holders = holders.unwrap_or_default();
        let rarity = rarity(holders.len(), passes.len());
        candidates = intersect(candidates, &holders, |score, weight| {
            score + rarity * (index::SATURATION + 1.0) * f32::from(weight) / index::FULL_WEIGHT
        });
    }
    Ok(candidates)
}

/// The entries of `ours` whose speech is also in `theirs`. Both are in order of speech.
fn intersect<T: Copy>(mut ours: Vec<(u32, T)>, theirs: &[index::Posting], merge: impl Fn(T, u8) -> T) -> Vec<(u32, T)> {
    let mut theirs = theirs.iter().peekable();
    ours.retain_mut(|(number, value)| {
        while theirs.next_if(|(other, _)| other < number).is_some() {}
        theirs.next_if(|(other, _)| other == number).map(|&(_, weight)| *value = merge(*value, weight)).is_some()
    });
    ours
}

/// A [`Hit`] as a flat record.
#[derive(Clone, Debug, Serialize)]
pub struct HitRow<'a> {
    /// The id of the speech, as `shingi read` gives it.
    pub id: &'a str,
    /// The day of the meeting.
    pub date: Option<Date>,
    /// The assembly.
    pub assembly: Option<&'a str>,
    /// The meeting's name.
    pub meeting: Option<&'a str>,
    /// The meeting's number in the archive.
    pub meeting_id: MeetingId,
    /// Who spoke.
    pub speaker: Option<&'a str>,
    /// The speaker's title.
    pub title: Option<&'a str>,
    /// The speaker's party.
    pub party: Option<&'a str>,
    /// Its BM25 score.
    pub score: f32,
    /// The words in their context.
    pub snippet: String,
    /// The whole speech.
    pub text: &'a str,
}

impl Hit {
    /// Where the words stand.
    pub fn snippet(&self) -> Snippet {
        Snippet::new(&self.speech.text, &self.words)
    }

    /// The flat form.
    pub fn row(&self) -> HitRow<'_> {
        let Self { speech, meeting, score, .. } = self;
        HitRow {
            id: &speech.id,
            date: meeting.date,
            assembly: meeting.assembly.as_deref(),
            meeting: meeting.name.as_deref(),
            meeting_id: meeting.id,
            speaker: speech.speaker.as_deref(),
            title: speech.title.as_deref(),
            party: speech.party.as_deref(),
            score: *score,
            snippet: self.snippet().to_string(),
            text: &speech.text,
        }
    }
}

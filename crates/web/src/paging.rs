//! The part of a list that one request gets.

use std::ops::Range;

use crate::failure::{Failure, Result};
use crate::request::{Format, Request};

/// How a list is divided.
#[derive(Clone, Copy)]
pub(crate) struct Paging {
    /// How many things make a page.
    pub page: usize,
    /// How many a download takes at a time.
    pub batch: usize,
}

impl Paging {
    pub const ROWS: Self = Self { page: 50, batch: 10_000 };
    pub const LONG_ROWS: Self = Self { page: 20, batch: 5_000 };
    /// For views that load each meeting whole.
    pub const MEETINGS: Self = Self { page: 4, batch: 32 };
}

impl Request {
    fn window(&self, paging: Paging) -> Range<usize> {
        let size = if self.format() == Format::Csv { paging.batch } else { paging.page };
        (self.page() - 1) * size..self.page() * size
    }

    /// This page's part of `all`, and whether more follow.
    pub fn part<'a, T>(&self, all: &'a [T], paging: Paging) -> (&'a [T], bool) {
        let Range { start, end } = self.window(paging);
        (&all[start.min(all.len())..end.min(all.len())], end < all.len())
    }

    /// As [`Self::part`], for a list from which `fetch` takes a range.
    pub fn fetch<T, E: Into<Failure>>(
        &self,
        paging: Paging,
        fetch: impl FnOnce(Range<usize>) -> std::result::Result<Vec<T>, E>,
    ) -> Result<(Vec<T>, bool)> {
        let window = self.window(paging);
        let mut found = fetch(window.start..window.end + 1).map_err(Into::into)?;
        let more = found.len() > window.len();
        found.truncate(window.len());
        Ok((found, more))
    }
}

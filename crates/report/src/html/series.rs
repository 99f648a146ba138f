//! Many parts of one kind in a row.

use std::fmt;

use askama::Template;
use itertools::Itertools;

use crate::stream::{BATCH_BYTES, batches, write_in_order};

/// A template of which a page may have thousands.
pub(super) trait Part: Template + Sync {
    /// Roughly how long it comes out.
    fn bytes(&self) -> usize;
}

/// Shows its parts one after another, rendered in parallel if there is much of them.
pub(super) struct Series<'a, T>(pub &'a [T]);

impl<T: Part> Series<'_, T> {
    pub fn bytes(&self) -> usize {
        self.0.iter().map(Part::bytes).sum()
    }
}

impl<T: Part> fmt::Display for Series<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_short = self.bytes() <= BATCH_BYTES / 4;
        // A huge part goes straight out, and the series inside it share the work.
        for (is_direct, batches) in
            &batches(self.0, Part::bytes).chunk_by(|batch| is_short || batch[0].bytes() > BATCH_BYTES)
        {
            if is_direct {
                batches.flatten().try_for_each(|part| part.render_into(out)).map_err(|_| fmt::Error)?;
            } else {
                write_in_order(batches, rendered, |html| out.write_str(&html?))?;
            }
        }
        Ok(())
    }
}

fn rendered(part: &impl Part) -> Result<String, fmt::Error> {
    let mut html = String::with_capacity(part.bytes());
    part.render_into(&mut html).map_err(|_| fmt::Error)?;
    Ok(html)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Template)]
    #[template(source = "{{ number }},", ext = "txt")]
    struct Numbered {
        number: usize,
    }

    impl Part for Numbered {
        fn bytes(&self) -> usize {
            if self.number.is_multiple_of(20) { 2 * BATCH_BYTES } else { BATCH_BYTES / 8 }
        }
    }

    #[test]
    fn huge_and_small_parts_keep_their_order() {
        let parts = (0..50).map(|number| Numbered { number }).collect_vec();
        assert_eq!(Series(&parts).to_string(), (0..50).join(",") + ",");
    }
}

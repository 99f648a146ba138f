//! Making a file on every core while it is written, so that little of it is ever in memory.

use rayon::prelude::*;

/// About this much of a file is made at a time.
pub(crate) const BATCH_BYTES: usize = 1 << 20;

/// `items` in runs of at most [`BATCH_BYTES`]. A larger item is a run of its own.
pub(crate) fn batches<T>(items: &[T], bytes: impl Fn(&T) -> usize) -> impl Iterator<Item = &[T]> {
    let mut rest = items;
    std::iter::from_fn(move || {
        let mut filled = 0;
        let fitting = rest.iter().take_while(|item| {
            filled += bytes(item);
            filled <= BATCH_BYTES
        });
        let count = fitting.count().max(1);
        rest.split_off(..count)
    })
}

/// Hands `write` what `make` makes of each item, in order. One batch is made while the one before is written.
pub(crate) fn write_in_order<'a, T: Sync + 'a, Made: Send, E>(
    batches: impl IntoIterator<Item = &'a [T]>,
    make: impl Fn(&'a T) -> Made + Sync,
    mut write: impl FnMut(Made) -> Result<(), E>,
) -> Result<(), E> {
    let mut made = Vec::new();
    for batch in batches {
        let earlier = std::mem::take(&mut made);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| made = batch.par_iter().map(&make).collect());
            earlier.into_iter().try_for_each(&mut write)
        })?;
    }
    made.into_iter().try_for_each(write)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_are_filled_and_a_large_item_stands_alone() {
        let (half, large) = (BATCH_BYTES / 2, BATCH_BYTES + 1);
        let sizes = [half, half, 1, large, 2, 3];
        let expected: [&[usize]; 4] = [&[half, half], &[1], &[large], &[2, 3]];
        assert_eq!(batches(&sizes, |&size| size).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn items_are_written_in_order_until_a_write_fails() {
        let (items, mut written) = (Vec::from_iter(0..100), Vec::new());
        let write = |item| (item < 180).then(|| written.push(item)).ok_or("disk full");
        assert_eq!(write_in_order(items.chunks(7), |item| 2 * item, write), Err("disk full"));
        assert_eq!(written, Vec::from_iter((0..180).step_by(2)));
    }
}

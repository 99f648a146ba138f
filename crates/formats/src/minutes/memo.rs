//! Remembers a costly reading of short strings that a file repeats thousands of times.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

const CAPACITY: usize = 4096;

pub(super) struct Memo<T>(RefCell<FxHashMap<Box<str>, T>>);

impl<T: Clone> Memo<T> {
    pub(super) fn new() -> Self {
        Self(RefCell::default())
    }

    /// What `read` gives for `key`. It may use this memo itself.
    pub(super) fn get(&self, key: &str, read: impl FnOnce(&str) -> T) -> T {
        let known = self.0.borrow().get(key).cloned();
        known.unwrap_or_else(|| {
            let value = read(key);
            let mut all = self.0.borrow_mut();
            if all.len() == CAPACITY {
                all.clear();
            }
            all.insert(key.into(), value.clone());
            value
        })
    }
}

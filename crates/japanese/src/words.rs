//! The word lists in `words/`. A line has columns between `|`, and a column has words between spaces.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The words of one column.
pub type Column = Vec<&'static str>;

static PLAIN_FORMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| by_word(include_str!("../words/plain.txt")));
/// By every form of a word, so that one look-up does.
static CLASSES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let classes = by_word(include_str!("../words/classes.txt"));
    let forms = classes.keys().chain(PLAIN_FORMS.keys());
    forms.filter_map(|&form| Some((form, *classes.get(plain(form))?))).collect()
});

/// The lines of a list, without comments.
pub(crate) fn lines(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The columns of each line of a list.
///
/// # Panics
/// If a line does not have `N` columns.
pub fn rows<const N: usize>(list: &'static str) -> impl Iterator<Item = [Column; N]> {
    lines(list).map(|line| {
        let columns: Vec<Column> = line.split('|').map(|column| column.split_whitespace().collect()).collect();
        columns.try_into().unwrap_or_else(|_| panic!("{N} columns: {line}"))
    })
}

/// For each word of the second column, the name in the first.
fn by_word(list: &'static str) -> FxHashMap<&'static str, &'static str> {
    rows(list).flat_map(|[name, words]| words.into_iter().map(move |word| (word, name[0]))).collect()
}

/// The plain word for a polite one or another spelling: いる for おる.
pub fn plain(lemma: &str) -> &str {
    PLAIN_FORMS.get(lemma).copied().unwrap_or(lemma)
}

/// The name of the word's line in `classes.txt`.
pub fn class(lemma: &str) -> Option<&'static str> {
    CLASSES.get(lemma).copied()
}

/// Whether the verb or adjective adds no meaning to a noun before it.
pub fn is_light(lemma: &str) -> bool {
    class(lemma) == Some("light")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_is_listed_twice() {
        for list in [include_str!("../words/plain.txt"), include_str!("../words/classes.txt")] {
            let by_word = by_word(list);
            let mut words: Vec<_> = rows(list).flat_map(|[_, words]| words).collect();
            words.sort_unstable();
            assert_eq!(words.len(), by_word.len(), "{:?}", words.windows(2).find(|pair| pair[0] == pair[1]));
        }
    }
}

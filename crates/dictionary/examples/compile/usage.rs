//! What a sample of minutes shows of the dictionary's entries.

use std::collections::HashMap;

use crate::tables::CONTEXTS;
use crate::{Entry, Lexicon, Outcome};

/// Longer spellings are met too seldom to cost anything.
const LONGEST_COUNTED: usize = 3;
/// A spelling must be met this often for its unchosen entries to count as unused.
const ENOUGH: usize = 200;

pub struct Usage<'a> {
    /// How often MeCab chose each spelling in each context.
    chosen: HashMap<(&'a str, u16), usize>,
    /// How often each short string occurs, as a word or not.
    met: HashMap<String, usize>,
}

impl<'a> Usage<'a> {
    /// Reads MeCab's tokens: on each line a spelling, a tab and its context.
    pub fn read(tokens: &'a str) -> Outcome<Self> {
        let (mut chosen, mut met, mut text) = (HashMap::new(), HashMap::new(), Vec::new());
        for line in tokens.lines() {
            let (spelling, context) = line.rsplit_once('\t').ok_or(line)?;
            *chosen.entry((spelling, context.parse()?)).or_default() += 1;
            text.extend(spelling.chars());
        }
        for string in (1..=LONGEST_COUNTED).flat_map(|length| text.windows(length)) {
            *met.entry(string.iter().collect()).or_default() += 1;
        }
        Ok(Self { chosen, met })
    }

    fn met(&self, spelling: &str) -> usize {
        self.met.get(spelling).copied().unwrap_or(0)
    }

    /// Drops the hiragana entries that are often weighed and never chosen. They are mostly forms of rare verbs,
    /// and a third of all that a search weighs.
    pub fn prune(&self, lexicon: &mut Lexicon) {
        lexicon.retain(|&spelling, entries| {
            let is_chosen = |entry: &Entry| self.chosen.contains_key(&(spelling, entry.context));
            // Every character keeps an entry, so that any text has a way through.
            let may_go = spelling.chars().count() > 1 || entries.iter().any(is_chosen);
            if may_go && self.met(spelling) >= ENOUGH && spelling.chars().all(|c| ('ぁ'..='ん').contains(&c)) {
                entries.retain(is_chosen);
            }
            !entries.is_empty()
        });
    }

    /// A new number for each context. The most weighed come first, so that their costs share the processor's cache.
    pub fn numbering(&self, lexicon: &Lexicon) -> Vec<u16> {
        let mut weighed = vec![0; CONTEXTS];
        for (spelling, entries) in lexicon {
            entries.iter().for_each(|entry| weighed[usize::from(entry.context)] += self.met(spelling));
        }
        // The edge of a text stays 0.
        let mut order: Vec<usize> = (1..CONTEXTS).collect();
        order.sort_by_key(|&context| std::cmp::Reverse(weighed[context]));
        let mut numbers = vec![0; CONTEXTS];
        order.into_iter().zip(1..).for_each(|(context, number)| numbers[context] = number);
        numbers
    }
}

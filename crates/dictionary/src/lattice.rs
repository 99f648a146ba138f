//! The cheapest way through all the words that a text may hold (the Viterbi algorithm).

use std::ops::Range;
use std::sync::LazyLock;

use crawdad::Trie;

use crate::tables::{CONTEXTS, Class, Run};
use crate::{TABLES, Word};

/// The most characters that MeCab groups into a word that it does not know.
const LONGEST_GUESS: usize = 25;
/// More characters than any word has.
const WINDOW: usize = 32;
/// The context of a text's start and end.
const EDGE: u16 = 0;

static SPELLINGS: LazyLock<Trie> = LazyLock::new(|| Trie::deserialize_from_slice(TABLES.spellings).0);

/// One word of a text.
#[derive(Clone, Debug)]
pub struct LatticeWord {
    /// Where it stands.
    pub bytes: Range<usize>,
    /// Its position in [`tags`](crate::tags).
    pub context: usize,
    /// Its entry.
    pub word: Word,
}

/// A word at one place, on the cheapest way to it.
#[derive(Clone, Copy, Default)]
struct Node {
    word: u32,
    previous: u32,
    /// In characters.
    start: u16,
    end: u16,
}

/// A way through the text so far.
#[derive(Clone, Copy)]
struct Path {
    /// Its cost above the inverted number of its last node. The least rank is then the cheapest path and,
    /// as in MeCab, the later of equals.
    rank: i64,
    context: u16,
}

/// Finds words, and keeps its buffers from one text to the next.
#[derive(Default)]
pub struct Lattice {
    chars: Vec<char>,
    offsets: Vec<usize>,
    nodes: Vec<Node>,
    /// The paths that end at each of the coming characters.
    ahead: [Vec<Path>; WINDOW],
    /// The paths that end where words are being added.
    here: Vec<Path>,
}

impl Lattice {
    /// The most bytes of one text, within which places and costs cannot overflow.
    pub const LONGEST_TEXT: usize = 1 << 13;

    /// The words of `text` without ASCII white space, from the last to the first.
    ///
    /// # Panics
    /// If `text` is longer than [`Self::LONGEST_TEXT`].
    pub fn words_backwards(&mut self, text: &str) -> impl Iterator<Item = LatticeWord> {
        assert!(text.len() <= Self::LONGEST_TEXT);
        let last = self.search(text);
        let words = TABLES.words.as_chunks().0;
        let node = |number: u32| (number != 0).then(|| self.nodes[number as usize]);
        std::iter::successors(node(last), move |later| node(later.previous)).map(|node| LatticeWord {
            bytes: self.offsets[usize::from(node.start)]..self.offsets[usize::from(node.end)],
            context: usize::from(context_and_cost(words[node.word as usize]).0),
            word: Word(node.word),
        })
    }

    /// The last node of the cheapest path through `text`. Node 0 stands for its start.
    fn search(&mut self, text: &str) -> u32 {
        let Self { chars, offsets, nodes, ahead, here } = self;
        let (tables, spellings) = (&*TABLES, &*SPELLINGS);
        let (words, connections) = (tables.words.as_chunks().0, tables.connections.as_chunks().0.as_chunks().0);
        let class_of = |c: char| &tables.classes[usize::from(tables.class_of.get(c as usize).copied().unwrap_or(0))];
        chars.clear();
        offsets.clear();
        for (offset, c) in text.char_indices() {
            chars.push(c);
            offsets.push(offset);
        }
        offsets.push(text.len());
        nodes.clear();
        nodes.push(Node::default());
        ahead[0].push(Path { rank: i64::from(u32::MAX), context: EDGE });
        for start in 0..chars.len() {
            here.clear();
            std::mem::swap(here, &mut ahead[start % WINDOW]);
            let class = class_of(chars[start]);
            if here.is_empty() || class.is_space {
                ahead[(start + 1) % WINDOW].append(here);
                continue;
            }
            let mut add = |run: Run, length: usize| {
                let (end, numbers) = (start + length, run.range());
                let arrivals = &mut ahead[end % WINDOW];
                for (&entry, word) in words[numbers.clone()].iter().zip(numbers.start as u32..) {
                    let (context, cost) = context_and_cost(entry);
                    let best = cheapest(here, &connections[usize::from(context)]);
                    let rank = ((best >> 32) + i64::from(cost)) << 32 | i64::from(!(nodes.len() as u32));
                    arrivals.push(Path { rank, context });
                    nodes.push(Node { word, previous: !(best as u32), start: start as u16, end: end as u16 });
                }
            };
            let mut is_known = false;
            for (run, length) in spellings.common_prefix_search(chars[start..].iter().copied()) {
                add(Run(run), length);
                is_known = true;
            }
            if class.always_guesses || !is_known {
                let pairs = chars[start..].windows(2).take(LONGEST_GUESS);
                let alike = pairs.take_while(|pair| class_of(pair[0]).kinds & class_of(pair[1]).kinds != 0).count();
                class.guess(1 + alike, is_known, |length| add(class.guesses, length));
            }
        }
        let finished = &mut ahead[chars.len() % WINDOW];
        let best = cheapest(finished, &connections[usize::from(EDGE)]);
        finished.clear();
        !(best as u32)
    }
}

impl Class {
    /// Calls `add` with each length of an unknown word, at the start of `stretch` like characters.
    fn guess(&self, stretch: usize, is_known: bool, mut add: impl FnMut(usize)) {
        let whole = (self.groups && stretch <= LONGEST_GUESS).then_some(stretch);
        let parts = 1..=usize::from(self.longest_part).min(stretch - usize::from(self.groups));
        let last_resort = (!is_known && whole.is_none() && parts.is_empty()).then_some(1);
        whole.into_iter().chain(parts).chain(last_resort).for_each(&mut add);
    }
}

fn context_and_cost([a, b, c, d]: [u8; 4]) -> (u16, i16) {
    (u16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]))
}

/// The least rank of `paths`, each with the cost of going on from its context.
fn cheapest(paths: &[Path], costs: &[[u8; 2]; CONTEXTS]) -> i64 {
    let rank = |path: &Path| path.rank + (i64::from(i16::from_le_bytes(costs[usize::from(path.context)])) << 32);
    paths.iter().map(rank).fold(i64::MAX, i64::min)
}

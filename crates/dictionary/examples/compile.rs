//! Compiles the EUC-JP sources of `mecab-ipadic` into `data/ipadic.dic.zst`.
//!
//! `cargo run --release -p shingi-dictionary --example compile -- SOURCE_DIR SAMPLE OUTPUT`
//!
//! SAMPLE is some megabytes of minutes as plain text. It decides only the layout, and so the speed.

#[path = "../src/tables.rs"]
mod tables;

use std::collections::{BTreeMap, HashMap};
use std::{env, error::Error, fs, io, path::Path};

use tables::{CONTEXTS, Class, Run, Tables};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The entries of each spelling.
type Lexicon<'a> = BTreeMap<&'a str, Vec<Entry<'a>>>;

/// A line of a lexicon, without its readings.
struct Entry<'a> {
    context: u16,
    cost: i16,
    tags: [&'a str; 6],
    /// Empty where it is the spelling.
    lemma: &'a str,
}

fn read(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::EUC_JP.decode(&fs::read(path)?).0.into_owned())
}

fn run(start: usize, length: usize) -> Outcome<Run> {
    Ok(Run(u32::try_from(start << 8)? | u32::from(u8::try_from(length)?)))
}

/// Of entries that share a spelling and a context, only the cheapest can ever be chosen.
fn lexicon(lines: &str) -> Outcome<Lexicon<'_>> {
    let mut found = Lexicon::new();
    for line in lines.lines() {
        let columns: Vec<&str> = line.split(',').collect();
        let [spelling, left, right, cost, a, b, c, d, e, f, lemma, ..] = columns[..] else {
            return Err(format!("too few columns: {line}").into());
        };
        if left != right {
            return Err(format!("two contexts for one word: {line}").into());
        }
        let lemma = if lemma == spelling || lemma == "*" { "" } else { lemma };
        let entry = Entry { context: left.parse()?, cost: cost.parse()?, tags: [a, b, c, d, e, f], lemma };
        let rivals = found.entry(spelling).or_default();
        if rivals.iter().all(|rival| rival.context != entry.context || rival.cost >= entry.cost) {
            rivals.retain(|rival| rival.context != entry.context);
            rivals.push(entry);
        }
    }
    Ok(found)
}

/// A new number for each context. Those that `sample` makes a search weigh most come first, so that their costs
/// share the processor's cache.
fn numbering(lexicon: &Lexicon, sample: &str) -> Vec<u16> {
    let bounds: Vec<usize> = sample.char_indices().map(|(at, _)| at).collect();
    let short_strings = (2..=4).flat_map(|size| bounds.windows(size)).map(|run| &sample[run[0]..run[run.len() - 1]]);
    let mut weighed = vec![0; CONTEXTS];
    short_strings
        .filter_map(|string| lexicon.get(string))
        .flatten()
        .for_each(|it| weighed[usize::from(it.context)] += 1);
    // The edge of a text stays 0.
    let mut order: Vec<usize> = (1..CONTEXTS).collect();
    order.sort_by_key(|&context| std::cmp::Reverse(weighed[context]));
    let mut numbers = vec![0; CONTEXTS];
    order.into_iter().zip(1..).for_each(|(context, number)| numbers[context] = number);
    numbers
}

/// The tables that have a row for each word or context.
#[derive(Default)]
struct Words<'a> {
    words: Vec<[u8; 4]>,
    lemma_runs: Vec<[u8; 4]>,
    lemmas: String,
    known_lemmas: HashMap<&'a str, Run>,
    tags: HashMap<u16, [&'a str; 6]>,
}

impl<'a> Words<'a> {
    /// Adds the entries of each spelling, and says where they went.
    fn add(&mut self, lexicon: Lexicon<'a>, numbering: &[u16]) -> Outcome<BTreeMap<&'a str, Run>> {
        let mut runs = BTreeMap::new();
        for (spelling, entries) in lexicon {
            runs.insert(spelling, run(self.words.len(), entries.len())?);
            for Entry { context, cost, tags, lemma } in entries {
                let context = numbering[usize::from(context)];
                if !self.known_lemmas.contains_key(lemma) {
                    self.known_lemmas.insert(lemma, run(self.lemmas.len(), lemma.len())?);
                    self.lemmas += lemma;
                }
                self.lemma_runs.push(self.known_lemmas[lemma].0.to_le_bytes());
                self.words.push((u32::from(cost.cast_unsigned()) << 16 | u32::from(context)).to_le_bytes());
                self.tags.entry(context).or_insert(tags);
            }
        }
        Ok(runs)
    }
}

fn connections(matrix: &str, numbering: &[u16]) -> Outcome<Vec<[u8; 2]>> {
    let mut costs = vec![[0; 2]; CONTEXTS * CONTEXTS];
    for line in matrix.lines().skip(1) {
        let [earlier, later, cost] = line.split(' ').collect::<Vec<_>>()[..] else { return Err(line.into()) };
        let number = |context: &str| context.parse().map(|context: usize| usize::from(numbering[context]));
        costs[number(later)? * CONTEXTS + number(earlier)?] = cost.parse::<i16>()?.to_le_bytes();
    }
    Ok(costs)
}

/// The class of each character, and the classes. `char.def` lists the kinds, DEFAULT first, and then ranges.
fn classes(definitions: &str, guesses: &BTreeMap<&str, Run>) -> Outcome<(Vec<u8>, Vec<Class>)> {
    let (mut class_of, mut classes) = (vec![0; 1 << 16], Vec::new());
    let mut kinds: HashMap<&str, usize> = HashMap::new();
    for line in definitions.lines() {
        match line.split_whitespace().take_while(|word| !word.starts_with('#')).collect::<Vec<_>>()[..] {
            [] => {}
            [range, main, ref others @ ..] if range.starts_with("0x") => {
                let add_kind = |class: Class, other: &&str| Class { kinds: class.kinds | 1 << kinds[other], ..class };
                let class = others.iter().fold(classes[kinds[main]], add_kind);
                let position = classes.iter().position(|known| *known == class).unwrap_or_else(|| {
                    classes.push(class);
                    classes.len() - 1
                });
                let (first, last) = range.split_once("..").unwrap_or((range, range));
                let code = |hex: &str| usize::from_str_radix(&hex[2..], 16);
                class_of[code(first)?..=code(last)?].fill(u8::try_from(position)?);
            }
            [kind, always_guesses, groups, longest_part] => {
                kinds.insert(kind, classes.len());
                classes.push(Class {
                    kinds: 1 << classes.len(),
                    is_space: kind == "SPACE",
                    always_guesses: always_guesses == "1",
                    groups: groups == "1",
                    longest_part: longest_part.parse()?,
                    guesses: guesses[kind],
                });
            }
            _ => return Err(line.into()),
        }
    }
    Ok((class_of, classes))
}

fn main() -> Outcome<()> {
    let [_, source, sample, output] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: compile SOURCE_DIR SAMPLE OUTPUT".into());
    };
    let source = Path::new(source);
    let mut paths = fs::read_dir(source)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "csv"));
    paths.sort();
    let lines = paths.iter().map(|path| read(path)).collect::<io::Result<String>>()?;
    let [matrix, characters, unknown] = ["matrix.def", "char.def", "unk.def"].map(|name| read(&source.join(name)));
    let (matrix, characters, unknown) = (matrix?, characters?, unknown?);

    let known = lexicon(&lines)?;
    let numbering = numbering(&known, &fs::read_to_string(sample)?);

    let mut words = Words::default();
    let spellings = words.add(known, &numbering)?.into_iter().map(|(spelling, run)| (spelling, run.0));
    let spellings = crawdad::Trie::from_records(spellings).map_err(|error| error.to_string())?.serialize_to_vec();
    let (class_of, classes) = classes(&characters, &words.add(lexicon(&unknown)?, &numbering)?)?;
    let connections = connections(&matrix, &numbering)?;
    let tables = Tables {
        fingerprint: xxhash_rust::xxh3::xxh3_64([&*lines, &matrix, &characters, &unknown].concat().as_bytes()),
        spellings: &spellings,
        words: words.words.as_flattened(),
        lemma_runs: words.lemma_runs.as_flattened(),
        lemmas: &words.lemmas,
        connections: connections.as_flattened(),
        tags: (0..CONTEXTS as u16).map(|context| words.tags.get(&context).copied().unwrap_or(["*"; 6])).collect(),
        class_of: &class_of,
        classes,
    };
    Ok(fs::write(output, zstd::encode_all(&postcard::to_stdvec(&tables)?[..], 19)?)?)
}

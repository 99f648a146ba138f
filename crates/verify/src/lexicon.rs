//! Which words mean the same, the opposite, or next to nothing. The lists are in `words/`.

use shingi_core::phrases;
use shingi_core::text::Phrases;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What a word does besides naming something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Hands its tense and negation to the word before: 検討を「行う」.
    Light,
    /// Leaves the word before unfinished: 策定を「進める」.
    Progress,
    /// Makes the word before a plan, wish or need: 導入する「予定」.
    Intent,
    /// Leaves the word before undecided: 導入を「検討」.
    Study,
    /// Denies the word before without a negative ending: 導入は「困難」.
    Refusal,
    /// Affirms with a negative ending: 欠かせない.
    Idiom,
    /// A figure in words: 半数.
    Quantity,
    /// Comes and goes freely in a paraphrase.
    Filler,
    /// Reports speech.
    Report,
    /// Names what is reported: との「考え」を示した.
    Frame,
    /// An act that is done by being announced: 計上します.
    Declared,
}

/// All that the lists say of one word.
#[derive(Debug, Default)]
pub(crate) struct Entry {
    classes: Vec<Class>,
    /// Lines of `synonyms.txt`.
    senses: Vec<usize>,
    /// Lines of `opposites.txt`, each with the word's side.
    sides: Vec<(usize, usize)>,
}

const SYNONYMS: &str = include_str!("../words/synonyms.txt");
const OPPOSITES: &str = include_str!("../words/opposites.txt");
const CLASSES: &str = include_str!("../words/classes.txt");
/// Two words that differ in nothing but one of these pairs are opposites.
const OPPOSED_KANJI: &Phrases = phrases!(
    "増減 上下 高低 入出 内外 前後 男女 大小 長短 公私 有無 新旧 東西 南北 黒赤 多少 強弱 開閉 好悪 朝夕 昼夜 夏冬"
);
pub(crate) const NEGATIVE_PREFIXES: &Phrases = phrases!("不 非 未 無");

static UNLISTED: Entry = Entry { classes: Vec::new(), senses: Vec::new(), sides: Vec::new() };

static ENTRIES: LazyLock<FxHashMap<&str, Entry>> = LazyLock::new(|| {
    let mut entries: FxHashMap<&str, Entry> = FxHashMap::default();
    for (sense, line) in lines(SYNONYMS).enumerate() {
        line.split_whitespace().for_each(|word| entries.entry(word).or_default().senses.push(sense));
    }
    for (scale, line) in lines(OPPOSITES).enumerate() {
        for (side, words) in line.split('|').enumerate() {
            words.split_whitespace().for_each(|word| entries.entry(word).or_default().sides.push((scale, side)));
        }
    }
    for (name, words) in lines(CLASSES).filter_map(|line| line.split_once(':')) {
        let class = match name {
            "light" => Class::Light,
            "progress" => Class::Progress,
            "intent" => Class::Intent,
            "study" => Class::Study,
            "refusal" => Class::Refusal,
            "idiom" => Class::Idiom,
            "quantity" => Class::Quantity,
            "filler" => Class::Filler,
            "report" => Class::Report,
            "frame" => Class::Frame,
            "declared" => Class::Declared,
            _ => unreachable!("classes.txt names the class {name}"),
        };
        words.split_whitespace().for_each(|word| entries.entry(word).or_default().classes.push(class));
    }
    entries
});

fn lines(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The entry for a dictionary form, which is empty for most words.
pub(crate) fn entry(word: &str) -> &'static Entry {
    ENTRIES.get(word).unwrap_or(&UNLISTED)
}

impl Entry {
    pub fn is_listed(&self) -> bool {
        !std::ptr::eq(self, &UNLISTED)
    }

    pub fn is(&self, class: Class) -> bool {
        self.classes.contains(&class)
    }

    pub fn means(&self, other: &Self) -> bool {
        self.senses.iter().any(|sense| other.senses.contains(sense))
    }

    /// Whether both point the same way, as 増える and 上昇 do.
    pub fn sides_with(&self, other: &Self) -> bool {
        self.sides.iter().any(|side| other.sides.contains(side))
    }

    pub fn has_opposite(&self) -> bool {
        !self.sides.is_empty()
    }

    pub fn opposes(&self, other: &Self) -> bool {
        let faces = |&(scale, side): &(usize, usize)| other.sides.iter().any(|it| it.0 == scale && it.1 != side);
        self.sides.iter().any(faces) && !self.sides_with(other)
    }
}

/// Whether the spelling alone makes two words opposites: 増額 and 減額, 健全 and 不健全.
pub(crate) fn spelled_as_opposites(a: &str, b: &str) -> bool {
    let negates = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|it| NEGATIVE_PREFIXES.has(it));
    if a.len() != b.len() {
        return negates(a, b) || negates(b, a);
    }
    let mut differing = a.chars().zip(b.chars()).filter(|(a, b)| a != b);
    match (differing.next(), differing.next()) {
        (Some((x, y)), None) => OPPOSED_KANJI.list().iter().any(|pair| pair.contains(x) && pair.contains(y)),
        _ => false,
    }
}

/// The listed opposites of `word`, starting with the one that stands in its position.
pub(crate) fn opposites(word: &str) -> impl Iterator<Item = &'static str> {
    entry(word).sides.iter().flat_map(move |&(scale, side)| {
        let sides: Vec<&str> = lines(OPPOSITES).nth(scale).unwrap_or_default().split('|').collect();
        let position = sides[side].split_whitespace().position(|listed| listed == word).unwrap_or(0);
        let facing = sides[(side + 1) % sides.len()].split_whitespace();
        facing.clone().nth(position).into_iter().chain(facing)
    })
}

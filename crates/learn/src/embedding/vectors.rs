//! Word vectors, and the two file formats of the word2vec tool.

use rustc_hash::FxHashMap;

/// A vector for each word of a vocabulary.
#[derive(Clone, Debug, PartialEq)]
pub struct WordVectors {
    words: Vec<String>,
    rows: FxHashMap<String, usize>,
    values: Vec<f32>,
    dimensions: usize,
}

/// Why a file is not word vectors.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum VectorsError {
    /// The first line is wrong.
    #[error("not a word2vec file: its first line must be the numbers of words and of dimensions")]
    Header,
    /// The entry at this position, from 1, is wrong or missing.
    #[error("word {0} of the word2vec file is cut short or malformed")]
    Entry(usize),
}

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums let the compiler use vector instructions.
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let sums =
        a_blocks.iter().zip(b_blocks).fold([0.0; 8], |sums, (a, b)| std::array::from_fn(|at| sums[at] + a[at] * b[at]));
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// The cosine of two vectors of one length; zero if either is zero.
pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f32::MIN_POSITIVE)
}

/// A word, its vector, and the bytes after them.
type Entry<'a> = (&'a str, Vec<f32>, &'a [u8]);

fn text_entry(bytes: &[u8], dimensions: usize) -> Option<Entry<'_>> {
    let (line, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len()));
    let mut fields = str::from_utf8(line).ok()?.split_ascii_whitespace();
    let word = fields.next()?;
    let vector: Vec<f32> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
    (vector.len() == dimensions).then_some((word, vector, rest))
}

fn binary_entry(bytes: &[u8], dimensions: usize) -> Option<Entry<'_>> {
    let (word, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b' ')?);
    let (vector, rest) = rest[1..].split_at_checked(dimensions.checked_mul(4)?)?;
    Some((str::from_utf8(word).ok()?, vector.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(), rest))
}

impl WordVectors {
    pub(super) fn new(words: Vec<String>, values: Vec<f32>, dimensions: usize) -> Self {
        Self { rows: words.iter().cloned().zip(0..).collect(), words, values, dimensions }
    }

    /// Reads a word2vec file, text or binary.
    pub fn read(bytes: &[u8]) -> Result<Self, VectorsError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let (count, sizes, mut rest) = text_entry(bytes, 1).ok_or(VectorsError::Header)?;
        let (count, dimensions): (usize, _) = (count.parse().map_err(|_| VectorsError::Header)?, sizes[0] as usize);
        if dimensions == 0 {
            return Err(VectorsError::Header);
        }
        let entry = if text_entry(rest.trim_ascii_start(), dimensions).is_some() { text_entry } else { binary_entry };
        let (mut words, mut values) = (Vec::new(), Vec::new());
        for position in 1..=count {
            let (word, vector, after) = entry(rest.trim_ascii_start(), dimensions)
                .filter(|(_, vector, _)| vector.iter().all(|value| value.is_finite()))
                .ok_or(VectorsError::Entry(position))?;
            words.push(word.to_owned());
            values.extend(vector);
            rest = after;
        }
        Ok(Self::new(words, values, dimensions))
    }

    /// The length of each vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The vocabulary; when trained here, the most frequent word first.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The vector of `word`.
    pub fn get(&self, word: &str) -> Option<&[f32]> {
        Some(&self.values[self.rows.get(word)? * self.dimensions..][..self.dimensions])
    }

    /// The mean vector of the known `words`; zero when none is known.
    pub fn mean(&self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<f32> {
        let known: Vec<&[f32]> = words.into_iter().filter_map(|word| self.get(word.as_ref())).collect();
        (0..self.dimensions).map(|at| known.iter().map(|vector| vector[at] / known.len() as f32).sum()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_formats_are_read_and_a_short_file_is_refused() {
        let vectors = WordVectors::read("2 3\r\n橋 1 0 0.5\r\n道 0 -2e0 0.5 \r\n".as_bytes()).unwrap();
        assert_eq!(vectors.mean(["橋", "川", "道"]), [0.5, -1.0, 0.5]);
        let entry = |word: &str, vector: [f32; 3]| {
            [word.as_bytes(), b" ", vector.map(f32::to_le_bytes).as_flattened(), b"\n"].concat()
        };
        let bytes = [b"2 3\n".to_vec(), entry("橋", [1.0, 0.0, 0.5]), entry("道", [0.0, -2.0, 0.5])].concat();
        assert_eq!(WordVectors::read(&bytes), Ok(vectors));
        assert_eq!(WordVectors::read(&bytes[..bytes.len() - 3]), Err(VectorsError::Entry(2)));
        assert_eq!(WordVectors::read(b"words"), Err(VectorsError::Header));
    }
}

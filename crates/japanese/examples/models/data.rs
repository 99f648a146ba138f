//! Reads the treebanks, and puts the stand-off labels back on their sentences.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;
use shingi_core::CharSpan;
use shingi_japanese::training::Labelled;
use shingi_japanese::{Modality, Polarity, Span};

/// A line of a label file. Another parser's output has `text` in place of a file.
#[derive(Deserialize)]
struct Record {
    #[serde(default)]
    file: String,
    record: Option<usize>,
    #[serde(default)]
    start: usize,
    text: Option<String>,
    #[serde(default)]
    style: String,
    lengths: Vec<usize>,
    heads: Vec<usize>,
    #[serde(default)]
    predicates: Vec<(usize, char, String)>,
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| path.display().to_string())
}

/// The sentences of a label file, each with its style.
pub fn labels(path: &Path, data: &Path) -> Result<Vec<(String, Labelled)>> {
    let mut records: Vec<(usize, Record)> = Vec::new();
    for (index, line) in read(path)?.lines().enumerate() {
        records.push((index, serde_json::from_str(line).with_context(|| format!("{}:{}", path.display(), index + 1))?));
    }
    // So that each file is read once.
    records.sort_by(|a, b| a.1.file.cmp(&b.1.file));
    let mut sentences = Vec::new();
    for records in records.chunk_by(|a, b| a.1.file == b.1.file) {
        let file = &records[0].1.file;
        let content = if file.is_empty() { String::new() } else { read(&data.join(file))? };
        let json: Value = if file.ends_with(".json") { serde_json::from_str(&content)? } else { Value::Null };
        for (index, record) in records {
            let source = match record.record {
                Some(speech) => json["meetingRecord"][0]["speechRecord"][speech]["speech"].as_str(),
                None => Some(record.text.as_deref().unwrap_or(&content)),
            };
            let sentence = source.and_then(|source| labelled(record, source));
            let sentence = sentence.with_context(|| format!("{}:{} does not fit {file}", path.display(), index + 1))?;
            sentences.push((*index, record.style.clone(), sentence));
        }
    }
    sentences.sort_by_key(|sentence| sentence.0);
    Ok(sentences.into_iter().map(|(_, style, sentence)| (style, sentence)).collect())
}

fn labelled(record: &Record, source: &str) -> Option<Labelled> {
    let mut characters = source.chars();
    record.start.checked_sub(1).map(|last| characters.nth(last));
    let mut rest = characters.as_str();
    let mut sentence = Labelled { heads: record.heads.clone(), ..Labelled::default() };
    for &length in &record.lengths {
        let (text, after) = rest.split_at(CharSpan { start: 0, end: length }.bytes(rest)?.end);
        push_bunsetsu(&mut sentence, text);
        rest = after;
    }
    for (at, sign, name) in &record.predicates {
        let polarity = if *sign == '-' { Polarity::Negative } else { Polarity::Positive };
        sentence.predicates.push((*at, polarity, Modality::named(name)?));
    }
    Some(sentence)
}

fn push_bunsetsu(sentence: &mut Labelled, text: &str) {
    sentence.bunsetsu.push(Span::new(0, text.len()).shifted(sentence.text.len()));
    sentence.text.push_str(text);
}

/// One split of the Wikipedia treebank. What stood in round brackets is a sentence of its own there, and is left out.
pub fn wikipedia(data: &Path, split: &str) -> Result<Vec<Labelled>> {
    let folder = data.join("wikipedia-treebank");
    let mut sentences = Vec::new();
    for id in read(&folder.join(format!("id/{split}.id")))?.lines() {
        let content = read(&folder.join(format!("knp/{}/{id}.knp", id.get(..8).unwrap_or(id))))?;
        for block in content.split_terminator("EOS\n").filter(|block| !block.contains("括弧始:")) {
            sentences.push(parse(block, ' ', 1).with_context(|| id.to_owned())?);
        }
    }
    Ok(sentences)
}

/// Both files of the GSD treebank.
pub fn gsd(data: &Path) -> Result<Vec<Labelled>> {
    let mut sentences = Vec::new();
    for file in ["ud_gsd_dev.cabocha", "ud_gsd_test.cabocha"] {
        let content = read(&data.join("gsd-bunsetsu").join(file))?;
        for block in content.split_terminator("EOS\n") {
            sentences.push(parse(block, '\t', 2).context(file)?);
        }
    }
    Ok(sentences)
}

/// A sentence in KNP's or CaboCha's format. They differ in what ends a word, and in which field the head is.
fn parse(block: &str, separator: char, head_field: usize) -> Result<Labelled> {
    let (mut texts, mut heads) = (Vec::<String>::new(), Vec::new());
    for line in block.lines().filter(|line| !["# ", "#!", "+ "].iter().any(|mark| line.starts_with(mark))) {
        if line.starts_with("* ") {
            let head = line.split(' ').nth(head_field).context("no head")?.trim_end_matches(char::is_alphabetic);
            // The root's is -1.
            heads.push(usize::try_from(head.parse::<isize>()?).unwrap_or(0));
            texts.push(String::new());
        } else if let (Some(text), Some((word, _))) = (texts.last_mut(), line.split_once(separator)) {
            text.push_str(word);
        } else if !line.is_empty() {
            bail!("a word outside any bunsetsu: {line}");
        }
    }
    heads.pop();
    let mut sentence = Labelled { heads, ..Labelled::default() };
    texts.iter().for_each(|text| push_bunsetsu(&mut sentence, text));
    Ok(sentence)
}

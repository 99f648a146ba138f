//! Morphemes with UniDic's parts of speech: from MeCab, or imitated with the embedded IPADIC.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use shingi_core::text::{self, Pos, tokenize};

use crate::TaskError;

/// Where the lemma stands among UniDic's fields.
const LEMMA_FIELD: usize = 7;

pub(super) struct Morpheme {
    pub surface: String,
    pub lemma: String,
    /// The levels of the part of speech, joined by hyphens.
    pub pos: String,
}

/// Runs `mecab` once over all `texts`.
pub(super) fn unidic(texts: &[&str], mecab: &str, folder: &Path) -> Result<Vec<Vec<Morpheme>>, TaskError> {
    if !folder.join("sys.dic").is_file() {
        return Err(TaskError::file(folder, "not a compiled UniDic folder: it has no sys.dic"));
    }
    let failed = |cause: String| TaskError::Usage(format!("`{mecab}` failed: {cause} (--set mecab=PROGRAM names it)"));
    let run = || {
        let mut input = tempfile::tempfile()?;
        texts.iter().try_for_each(|text| writeln!(input, "{}", text.replace(['\n', '\r', '\0'], " ")))?;
        input.rewind()?;
        let buffer = texts.iter().map(|text| text.len() + 2).max().unwrap_or(0).to_string();
        Command::new(mecab)
            .args(["-O", "", "-F", "%m\\t%H\\n", "-U", "%m\\t%H\\n", "-E", "EOS\\n", "-b", &buffer, "-d"])
            .args([folder, "-r".as_ref(), &folder.join("dicrc")])
            .stdin(input)
            .output()
    };
    let output = run().map_err(|cause| failed(cause.to_string()))?;
    let mut analysed = Vec::new();
    let mut text = Vec::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        match line.split_once('\t') {
            Some((surface, fields)) => text.push(parse(surface, fields)),
            None if line == "EOS" => analysed.push(std::mem::take(&mut text)),
            None => return Err(failed(line.to_owned())),
        }
    }
    if analysed.len() != texts.len() {
        return Err(failed(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
    }
    if analysed.iter().flatten().any(|word| word.pos == "記号-句点" || word.pos.starts_with("助詞-格助詞-")) {
        return Err(TaskError::file(folder, "this dictionary is not UniDic"));
    }
    Ok(analysed)
}

fn parse(surface: &str, fields: &str) -> Morpheme {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(fields.as_bytes());
    let fields = reader.records().flatten().next().unwrap_or_default();
    let levels: Vec<&str> = fields.iter().take(4).filter(|level| !matches!(*level, "" | "*")).collect();
    let lemma = fields.get(LEMMA_FIELD).filter(|lemma| !lemma.is_empty()).unwrap_or(surface);
    Morpheme { surface: surface.to_owned(), lemma: lemma.to_owned(), pos: levels.join("-") }
}

pub(super) fn ipadic(text: &str) -> Vec<Morpheme> {
    let morpheme = |token: &text::Morpheme| {
        let pos = match token.pos {
            _ if !token.surface.contains(char::is_alphanumeric) => "補助記号",
            Pos::Noun if token.detail() == "数" => "名詞-数詞",
            Pos::Noun if matches!(token.surface, "の" | "よう") => "助詞",
            Pos::Noun if matches!(token.detail(), "形容動詞語幹" | "非自立" | "代名詞") => "形状詞",
            Pos::Noun | Pos::Prefix => "名詞",
            Pos::Verb if matches!(token.lemma(), "する" | "いる" | "なる" | "ある") => "助動詞",
            Pos::Particle | Pos::Auxiliary | Pos::Symbol | Pos::Other => "助詞",
            _ => "動詞",
        };
        Morpheme { surface: token.surface.to_owned(), lemma: token.lemma().to_owned(), pos: pos.to_owned() }
    };
    tokenize(text).iter().map(morpheme).collect()
}

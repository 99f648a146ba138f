//! Prints the morphemes of each line of standard input with their tags, for comparison with MeCab's.

use std::io::{self, Write};

use shingi_core::text::tokenize;

fn main() -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in io::read_to_string(io::stdin())?.lines() {
        for token in tokenize(line) {
            writeln!(out, "{}\t{},{},{}", token.surface, token.detail(), token.form(), token.lemma())?;
        }
    }
    out.flush()
}

//! Prints the morphemes of each line of standard input as MeCab does, without readings.

use std::io::{self, Write};

use shingi_core::text::tokenize;

fn main() -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let all = io::read_to_string(io::stdin())?;
    for _ in 0..3 {
        let t = std::time::Instant::now();
        let n: usize = all.lines().map(|l| tokenize(l).len()).sum();
        eprintln!("{n} {:?}", t.elapsed());
    } //TMP
    for line in all.lines() {
        for token in tokenize(line) {
            writeln!(out, "{}\t{},{},{}", token.surface, token.detail(), token.form(), token.lemma())?;
        }
    }
    out.flush()
}

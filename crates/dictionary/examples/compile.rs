//! Compiles the EUC-JP sources of `mecab-ipadic` into `data/ipadic.dic.zst`.
//!
//! `cargo run --release -p shingi-dictionary --example compile -- SOURCE_DIR OUTPUT`

use std::{env, error::Error, fs, io, path::Path};

use vibrato_rkyv::SystemDictionaryBuilder;

/// Part of speech (four levels), conjugation type and form, lemma. Readings are left out.
const KEPT_FEATURES: usize = 7;
const ENTRY_COLUMNS: usize = 4;

fn read(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::EUC_JP.decode(&fs::read(path)?).0.into_owned())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, source, output] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: compile SOURCE_DIR OUTPUT".into());
    };
    let source = Path::new(source);
    let mut paths = fs::read_dir(source)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "csv"));
    paths.sort();
    let mut lexicon = String::new();
    for path in paths {
        for entry in read(&path)?.lines() {
            let columns: Vec<&str> = entry.split(',').take(ENTRY_COLUMNS + KEPT_FEATURES).collect();
            lexicon += &(columns.join(",") + "\n");
        }
    }
    let dictionary = SystemDictionaryBuilder::from_readers(
        lexicon.as_bytes(),
        read(&source.join("matrix.def"))?.as_bytes(),
        read(&source.join("char.def"))?.as_bytes(),
        read(&source.join("unk.def"))?.as_bytes(),
    )?;
    let mut packed = zstd::Encoder::new(fs::File::create(output)?, 19)?;
    dictionary.write(&mut packed)?;
    packed.finish()?;
    Ok(())
}

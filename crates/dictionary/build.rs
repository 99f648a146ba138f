//! Unpacks the dictionary, so that the binary maps it without decompressing at start.

use std::{env, error::Error, fs, path::PathBuf};

const PACKED: &str = "data/ipadic.dic.zst";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PACKED}");
    let unpacked = zstd::decode_all(fs::File::open(PACKED)?)?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("ipadic.dic"), unpacked)?)
}

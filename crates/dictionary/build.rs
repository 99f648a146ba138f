//! Unpacks the dictionary, so that the binary maps it without decompressing at start.

use std::{env, error::Error, fs, path::PathBuf};

const PACKED: &str = "data/ipadic.dic.zst";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PACKED}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let unpacked = zstd::decode_all(fs::File::open(PACKED)?)?;
    fs::write(out.join("hash.rs"), xxhash_rust::xxh3::xxh3_64(&unpacked).to_string())?;
    fs::write(out.join("ipadic.dic"), unpacked)?;
    Ok(())
}

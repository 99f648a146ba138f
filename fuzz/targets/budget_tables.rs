//! Any bytes are read as a budget or refused.
#![no_main]

use shingi_formats::budget;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).replace('\u{fffd}', "");
    let hints =
        budget::Hints { unit: "千円".parse().ok().filter(|_| bytes.len().is_multiple_of(2)), ..Default::default() };
    drop(budget::read("fuzz", text.as_bytes(), &hints));
});

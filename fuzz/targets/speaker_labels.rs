//! Any bytes are read as minutes or refused.
#![no_main]

use shingi_formats::minutes::{self, SpeakerLabel};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).replace('\u{fffd}', "");
    text.lines().for_each(|line| drop(SpeakerLabel::parse(line)));
    for bytes in [bytes, text.as_bytes()] {
        drop(minutes::read("fuzz", bytes, &Default::default()));
    }
});

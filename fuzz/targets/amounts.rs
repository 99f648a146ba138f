//! Amounts and numbers come in order and slice their text.
#![no_main]

use shingi_core::{amount, numeral};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).replace('\u{fffd}', "");
    let amounts = amount::amounts(&text).into_iter().map(|amount| amount.span).collect::<Vec<_>>();
    for spans in [amounts, numeral::numbers(&text).into_iter().map(|number| number.span).collect()] {
        assert!(spans.iter().all(|span| !span.slice(&text).is_empty()));
        assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
});

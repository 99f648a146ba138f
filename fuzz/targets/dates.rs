//! Dates and years slice their text, and a date that is read reads back.
#![no_main]

use shingi_core::{Date, FiscalYear, date};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).replace('\u{fffd}', "");
    assert!(date::dates(&text).iter().all(|(span, _)| !span.slice(&text).is_empty()));
    assert!(date::years(&text, Date::new(2020, 2, 20).ok()).iter().all(|year| !year.span.slice(&text).is_empty()));
    if let Some(day) = date::parse_heisei_date(&text) {
        assert_eq!(date::parse_date(&day.to_string()), Some(day));
    }
    if let Some(year) = FiscalYear::parse(&text).filter(|year| year.0 < 2100) {
        assert_eq!(FiscalYear::parse(&year.to_string()), Some(year));
    }
});

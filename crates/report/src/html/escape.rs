//! The templates' escaping, which `askama.toml` names.

use std::fmt;

use askama::filters::{self, Html};
use memchr::{memchr2, memchr3};

/// Askama's own escaping, skipped for text that needs none. Minutes seldom do, and on its own it
/// goes a byte at a time.
#[derive(Clone, Copy)]
pub(crate) struct Escaper;

impl filters::Escaper for Escaper {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        let bytes = text.as_bytes();
        if memchr3(b'<', b'>', b'&', bytes).is_some() || memchr2(b'"', b'\'', bytes).is_some() {
            Html.write_escaped_str(out, text)
        } else {
            out.write_str(text)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_escaped_as_askama_would() {
        for c in (0..128).map(char::from) {
            let text = format!("予算{c}案");
            assert_eq!(
                filters::escape(&text, Escaper).unwrap().to_string(),
                filters::escape(&text, Html).unwrap().to_string()
            );
        }
    }
}

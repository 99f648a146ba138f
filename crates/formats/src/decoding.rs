//! From bytes to text, the same however it was saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, UTF_8};
use memchr::memmem;
use shingi_core::Message;
use shingi_core::text::radical_as_kanji;
use unicode_normalization::char::compose;

/// The detector reads a few megabytes a second, so it sees only this many bytes.
const DETECTED_BYTES: usize = 1 << 14;
/// ISO-2022-JP is ASCII, and so valid UTF-8, with this byte before each stretch of Japanese.
const ESCAPE: u8 = 0x1b;
/// The zero-width space of text copied from a page, and the byte-order mark of files that were joined.
const INVISIBLE: [char; 2] = ['\u{200b}', '\u{feff}'];

/// Text from UTF-8, Shift_JIS, EUC-JP, ISO-2022-JP, or UTF-16 with its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let rest = &bytes[Encoding::iso_2022_jp_ascii_valid_up_to(bytes)..];
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if rest.first() != Some(&ESCAPE)
        && let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(unmarked)
    {
        return text;
    }
    // The detector rules an encoding out at one broken character, which a page cut to a length in bytes has.
    let sample = &rest[..rest.len().min(DETECTED_BYTES)];
    if without_broken_characters(sample, UTF_8).is_some() {
        return UTF_8.decode(bytes).0;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(without_broken_characters(sample, EUC_JP).as_deref().unwrap_or(sample), false);
    detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes).0
}

/// `sample` without what is no character in `encoding`, if that is little of it.
fn without_broken_characters(sample: &[u8], encoding: &'static Encoding) -> Option<Vec<u8>> {
    let (text, _) = encoding.decode_without_bom_handling(sample);
    let broken = text.matches(char::REPLACEMENT_CHARACTER).count();
    let whole = text.chars().filter(|c| !c.is_ascii()).count() - broken;
    (whole > broken * 4).then(|| encoding.encode(&text.replace(char::REPLACEMENT_CHARACTER, "")).0.into_owned())
}

/// `text` with its letters whole, since macOS may save が or é as a letter and a combining mark, with kanji
/// for radicals, and without [`INVISIBLE`] characters. NFC would also rewrite the kanji of names, such as U+FA19 to 神.
pub(crate) fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    // The combining accents, from U+0300, open with these bytes.
    let has_accent = memchr::memchr2(0xcc, 0xcd, bytes).is_some();
    let has = |c: char| memmem::find(bytes, c.encode_utf8(&mut [0; 4]).as_bytes()).is_some();
    // The radicals, from U+2E80, open with E2 and a byte from BA on.
    let has_radical = || memchr::memchr_iter(0xe2, bytes).any(|at| bytes[at + 1] >= 0xba);
    if !has_accent && !has_radical() && !['\u{3099}', '\u{309a}'].into_iter().chain(INVISIBLE).any(has) {
        return text;
    }
    let mut whole = String::with_capacity(text.len());
    for c in text.chars().filter(|c| !INVISIBLE.contains(c)).map(radical_as_kanji) {
        let joined = whole.chars().next_back().and_then(|letter| compose(letter, c));
        if joined.is_some() {
            whole.pop();
        }
        whole.push(joined.unwrap_or(c));
    }
    whole.into()
}

/// Whether `text` was decoded from something other than text.
pub(crate) fn is_binary(text: &str) -> bool {
    let is_junk =
        |c: &char| (c.is_control() && !c.is_whitespace() && *c != '\x1a') || *c == char::REPLACEMENT_CHARACTER;
    let sample = shingi_core::text::head(text, 2000);
    sample.chars().filter(is_junk).count() * 50 > sample.chars().count() + 50
}

/// The notice of a web page that may be cut short.
#[derive(Debug, thiserror::Error)]
#[error("the page has no closing tags, so it may be cut short; save it again")]
pub(crate) struct CutPage;

impl Message for CutPage {
    fn japanese(&self) -> String {
        "ページが途中で切れているようです。最後まで表示してから保存し直してください。".to_owned()
    }

    fn is_warning(&self) -> bool {
        true
    }
}

/// Tells of a web page that opens its body or a table and never ends.
pub(crate) fn cut_page_notice(html: &str) -> Option<CutPage> {
    let last = |tags: &[&str]| tags.iter().filter_map(|tag| memmem::rfind(html.as_bytes(), tag.as_bytes())).max();
    let is_open = || last(&["<body", "<BODY"]).is_some() || last(&["<table", "<TABLE"]) > last(&["</table", "</TABLE"]);
    (last(&["</html", "</HTML", "</body", "</BODY"]).is_none() && is_open()).then_some(CutPage)
}

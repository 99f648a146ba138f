//! Text for a terminal, without the characters by which a file or its name could steer one.

use std::fmt::{Display, Write as _};
use std::io::Write;

use itertools::Itertools;

/// Whether `c` is a control character, breaks a line, or changes the direction of the text around it.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// One line of `text`, for reading.
pub fn without_controls(text: &str) -> String {
    text.replace(is_control, "")
}

/// `text` with each control character spelt as JSON spells it, so that a file can still be told by its name.
fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let _ = if is_control(c) { write!(shown, "\\u{:04x}", c as u32) } else { shown.write_char(c) };
    }
    shown
}

/// As [`escaped`], but lines stay lines.
pub fn escaped_lines(text: &str) -> String {
    text.lines().map(|line| escaped(line) + "\n").collect()
}

/// Writes a message to standard error, which may be closed. Only indented lines may follow its first, so a
/// file's name cannot pass for another message.
pub fn tell(message: impl Display) {
    let shown = message.to_string().split("\n ").map(escaped).join("\n ");
    let _ = std::io::stderr().write_all(format!("{shown}\n").as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaped_json_means_the_same_and_names_keep_their_variation_selectors() {
        let text = "葛\u{e0100}野\u{202e}\u{9b}\u{7f}";
        let shown = escaped_lines(&serde_json::to_string(text).unwrap());
        assert_eq!(shown, "\"葛\u{e0100}野\\u202e\\u009b\\u007f\"\n");
        assert_eq!(serde_json::from_str::<String>(&shown).unwrap(), text);
    }
}

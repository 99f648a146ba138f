//! Turns a crate's `lists/*.txt` into constants, so that word lists are data and still cost nothing at start-up.
//!
//! ```text
//! # What the file is for.
//!
//! # What the list is for.
//! verbs | 伺い お聞き
//!       | お尋ね
//! ```
//!
//! In `lists/asking.txt` this becomes `lists::asking::VERBS`, a `&Phrases`. `\s` in a phrase is a space.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

use walkdir::WalkDir;

/// Writes the module that `shingi_core::word_lists!()` includes.
pub fn word_lists() -> io::Result<()> {
    println!("cargo::rerun-if-changed=lists");
    let mut code = String::new();
    for entry in WalkDir::new("lists").min_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let in_file = |cause: String| io::Error::other(format!("{}: {cause}", path.display()));
        code += &module(&name, &fs::read_to_string(&path)?).map_err(in_file)?;
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("lists.rs"), code)
}

struct List<'a> {
    comment: String,
    name: &'a str,
    phrases: Vec<String>,
}

fn module(name: &str, text: &str) -> Result<String, String> {
    let (mut lists, mut comment, mut head) = (Vec::<List>::new(), String::new(), None);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() {
            head.get_or_insert_with(|| std::mem::take(&mut comment));
        } else if let Some(words) = line.strip_prefix('#') {
            comment += words;
        } else {
            let (name, phrases) = line.split_once('|').ok_or(format!("line {number} has no `|`"))?;
            if !name.is_empty() {
                lists.push(List { comment: std::mem::take(&mut comment), name: name.trim(), phrases: Vec::new() });
            }
            let list = lists.last_mut().ok_or(format!("line {number} continues no list"))?;
            for phrase in phrases.split(' ').filter(|it| !it.is_empty()).map(|it| it.replace("\\s", " ")) {
                if list.phrases.contains(&phrase) {
                    return Err(format!("line {number} repeats {phrase}"));
                }
                list.phrases.push(phrase);
            }
        }
    }
    let doc = |comment: &str| if comment.is_empty() { String::new() } else { format!("#[doc = {comment:?}] ") };
    let mut code = format!("{}pub mod {name} {{\n", doc(&head.unwrap_or_default()));
    for List { comment, name, phrases } in lists {
        let name = name.to_uppercase();
        let list = format!("static LIST: Phrases = Phrases::new(&{phrases:?}); &LIST");
        let _ = writeln!(code, "{}pub const {name}: &Phrases = {{ {list} }};", doc(&comment));
    }
    Ok(code + "use super::Phrases;\n}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_run_over_lines() {
        let code =
            module("asking", "# File.\n\n# Verbs.\nverbs | 伺い  お聞き\n      | a\\sb\nnouns | 見解\n").unwrap();
        assert!(code.starts_with(r#"#[doc = " File."] pub mod asking"#), "{code}");
        assert!(code.contains(r#"#[doc = " Verbs."] pub const VERBS"#) && code.contains("NOUNS"), "{code}");
        assert!(code.contains(r#"["伺い", "お聞き", "a b"]"#), "{code}");
    }

    #[test]
    fn a_faulty_line_is_named() {
        assert_eq!(module("a", "\nverbs | 伺い\n| 伺い").unwrap_err(), "line 3 repeats 伺い");
        assert_eq!(module("a", "| 伺い").unwrap_err(), "line 1 continues no list");
        assert_eq!(module("a", "verbs 伺い").unwrap_err(), "line 1 has no `|`");
    }
}

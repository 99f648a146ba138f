//! Turns a crate's `lists/*.txt` into constants, so that word lists are data and still cost nothing at start-up.
//!
//! ```text
//! # What the file is for.
//!
//! # What the list is for.
//! verbs | 伺い お聞き
//!       | お尋ね
//! {number} = [0-9]+
//! # What the pattern is for.
//! item = {number}点目
//!      = |第{number}
//! ```
//!
//! In `lists/asking.txt` this becomes `lists::asking::VERBS`, a `&Phrases`. `\s` in a phrase is a space.
//!
//! After `=` comes a regular expression, whose lines are joined. `item` becomes a `Regex` that is compiled on first
//! use, for which the crate depends on `regex`. A name in braces is only a part of later patterns in its file.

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
    is_pattern: bool,
    /// Its phrases, or the lines of its pattern.
    items: Vec<String>,
}

fn module(name: &str, text: &str) -> Result<String, String> {
    let (mut lists, mut comment, mut head) = (Vec::<List>::new(), String::new(), None);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() {
            head.get_or_insert_with(|| std::mem::take(&mut comment));
        } else if let Some(words) = line.strip_prefix('#') {
            comment += words;
        } else {
            let (name, rest) = line.split_once(['|', '=']).ok_or(format!("line {number} has no `|`"))?;
            let is_pattern = line[name.len()..].starts_with('=');
            if !name.is_empty() {
                let comment = std::mem::take(&mut comment);
                lists.push(List { comment, name: name.trim(), is_pattern, items: Vec::new() });
            }
            let list = lists.last_mut().filter(|list| list.is_pattern == is_pattern);
            let list = list.ok_or(format!("line {number} continues no list"))?;
            if is_pattern {
                list.items.push(rest.trim().to_owned());
                continue;
            }
            for phrase in rest.split(' ').filter(|it| !it.is_empty()).map(|it| it.replace("\\s", " ")) {
                if list.items.contains(&phrase) {
                    return Err(format!("line {number} repeats {phrase}"));
                }
                list.items.push(phrase);
            }
        }
    }
    let doc = |comment: &str| if comment.is_empty() { String::new() } else { format!("#[doc = {comment:?}] ") };
    let mut code = format!("{}pub mod {name} {{\n", doc(&head.unwrap_or_default()));
    let mut parts: Vec<(&str, String)> = Vec::new();
    for List { comment, name, is_pattern, items } in lists {
        let pattern = || parts.iter().fold(items.concat(), |pattern, (name, part)| pattern.replace(name, part));
        let constant = name.to_uppercase();
        let item = if !is_pattern {
            let list = format!("static LIST: super::Phrases = super::Phrases::new(&{items:?}); &LIST");
            format!("const {constant}: &super::Phrases = {{ {list} }}")
        } else if name.starts_with('{') {
            parts.push((name, pattern()));
            continue;
        } else {
            let regex = format!("regex::Regex::new({:?}).expect(\"the pattern is valid\")", pattern());
            format!("static {constant}: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {regex})")
        };
        let _ = writeln!(code, "{}pub {item};", doc(&comment));
    }
    Ok(code + "}\n")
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
    fn a_pattern_is_joined_from_its_lines_and_parts() {
        let code = module("a", "{number} = [0-9]+\nitem = {number}点目\n = |第{number}{1,2}\n").unwrap();
        assert!(code.contains("static ITEM") && code.contains(r#"new("[0-9]+点目|第[0-9]+{1,2}")"#), "{code}");
        assert!(!code.contains("NUMBER"), "{code}");
    }

    #[test]
    fn a_faulty_line_is_named() {
        assert_eq!(module("a", "\nverbs | 伺い\n| 伺い").unwrap_err(), "line 3 repeats 伺い");
        assert_eq!(module("a", "| 伺い").unwrap_err(), "line 1 continues no list");
        assert_eq!(module("a", "verbs 伺い").unwrap_err(), "line 1 has no `|`");
    }
}

//! Matches a name or title as people write it against the speakers of the minutes.

use shingi_core::text::fold_name;
use shingi_core::{Speech, phrases};

/// A person as a user or a newsletter names them: `甲野一郎（みどりの会）`, `甲野副知事`, `スポ振局長`.
pub struct Person(String);

impl Person {
    /// Reads a name, a title, or both.
    pub fn new(written: &str) -> Self {
        let plain = fold_name(written);
        let name = plain.split('(').next().filter(|name| !name.is_empty()).unwrap_or(&plain);
        Self(name.to_owned())
    }

    /// How well the speaker of `speech` fits: 0 for not at all, and more for a closer fit.
    pub fn likeness(&self, speech: &Speech) -> u8 {
        let field = |value: &Option<String>| fold_name(value.as_deref().unwrap_or_default());
        let (name, title) = (field(&speech.speaker), field(&speech.title));
        let wanted = self.0.as_str();
        let bare = phrases!("議員 委員 さん 君 氏").strip_suffix(wanted).unwrap_or(wanted);
        let is_named =
            |part: &str| !part.is_empty() && !name.is_empty() && (name.starts_with(part) || part.starts_with(&name));
        if bare.is_empty() {
            0
        } else if bare == name || wanted == title {
            4
        } else if is_named(bare) || !title.is_empty() && wanted.strip_suffix(&title).is_some_and(is_named) {
            3
        } else if title.ends_with(wanted) && !title.ends_with(&format!("副{wanted}"))
            || wanted.chars().count() > 2 && (title.contains(wanted) || name.contains(bare))
        {
            2
        } else {
            u8::from(abbreviates(wanted, &title))
        }
    }
}

/// Whether `short` is `title` with characters left out.
fn abbreviates(short: &str, title: &str) -> bool {
    let mut rest = title.chars();
    short.chars().count() > 3 && short.chars().all(|c| rest.any(|other| other == c))
}

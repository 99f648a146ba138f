//! Shortening what is too long, or too private, to show whole.

use std::borrow::Cow;

use shingi_core::text::head;

/// The first `count` characters of `text`, with an ellipsis if more follow.
pub fn clipped(text: &str, count: usize) -> Cow<'_, str> {
    // Counting characters is the slow part, and no character is shorter than a byte.
    let kept = if text.len() > count { head(text, count) } else { text };
    if kept.len() < text.len() { format!("{kept}…").into() } else { text.into() }
}

/// A page gets passed on, so it names files without the folders they were in.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

//! How deep a web page may nest for it to be parsed into a tree.

/// The deepest that a page's elements may nest.
pub(crate) const MAX_NESTING: usize = 10_000;
/// Elements that are empty, or that pages commonly leave open and the next of their kind closes.
const UNCLOSED: &str = "td tr th p br li dd dt a option img input meta link hr col wbr area rt rp source \
    path circle rect line polygon use";

/// The parser takes time that grows with the square of the depth, so the tags are counted first.
pub(crate) fn nests_past_limit(html: &str) -> bool {
    // Old pages leave a `<font>` open in every cell, where the cell's end closes it.
    let (mut depth, mut fonts) = (0_usize, 0_usize);
    html.split('<').skip(1).any(|tag| {
        let name = tag.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let is_any = |names: &str| names.split(' ').any(|listed| listed.eq_ignore_ascii_case(name));
        if is_any("td th") {
            fonts = 0;
        } else if !name.is_empty() && !is_any(UNCLOSED) {
            let open = if is_any("font") { &mut fonts } else { &mut depth };
            *open = if tag.starts_with('/') { open.saturating_sub(1) } else { *open + 1 };
        }
        depth + fonts > MAX_NESTING
    })
}

//! The numbered points of a newsletter summary.

use shingi_core::text::fold;

/// The points of a summary with their numbers; 0 for a summary that has no `〔1〕`.
pub(super) fn points(summary: &str) -> Vec<(u32, String)> {
    let folded = fold(summary);
    let point = |part: &str| {
        let numbered = part.split_once('〕').and_then(|(number, text)| Some((number.parse().ok()?, text.to_owned())));
        numbered.unwrap_or_else(|| (0, part.to_owned()))
    };
    let mut found: Vec<(u32, String)> = folded.split('〔').filter(|part| !part.is_empty()).map(point).collect();
    // `〔1〕〔2〕…` answers two points at once.
    for index in (1..found.len()).rev() {
        if found[index - 1].1.is_empty() {
            found[index - 1].1 = found[index].1.clone();
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_splits_into_its_numbered_points() {
        let found = points("　〔1〕〔２〕橋を直す。〔4〕道を広げる。");
        assert_eq!(found, [(1, "橋を直す。".into()), (2, "橋を直す。".into()), (4, "道を広げる。".into())]);
        assert_eq!(points("所見は。"), [(0, "所見は。".into())]);
    }
}

//! Lines that name the 款 and 項 of the table under them.

use shingi_core::numeral;
use shingi_core::text::Script;

use super::figure::Figure;
use super::name::tidy;
use super::tree::Rank;

/// A 款 or 項 that is named above a table.
pub(super) struct Heading {
    pub rank: Rank,
    pub number: Option<i64>,
    pub name: String,
    pub figure: Option<Figure>,
}

/// The 款 and 項 that a line above a table names, each with any figure: `２款 総務費 9,000千円`,
/// `（款）2 総務費（項）1 総務管理費`.
pub(super) fn headings(line: &str) -> Vec<Heading> {
    let is_digit = |c: char| Script::of(c) == Script::Digit;
    let is_filler = |c: char| c.is_whitespace() || "第()（）[]［］【】〔〕:：.．".contains(c);
    let marker = |(at, word): (usize, &str)| {
        let (before, after) = (line[..at].trim_end(), &line[at + word.len()..]);
        let numbered_after = after.trim_start_matches(is_filler).starts_with(is_digit) && !before.ends_with(is_digit);
        let stands_alone = line[..at].chars().next_back().is_none_or(is_filler);
        let is_marker =
            before.ends_with(is_digit) || (stands_alone && (numbered_after || after.starts_with([')', '）'])));
        let start = if before.ends_with(is_digit) && !after.trim_start().starts_with(is_digit) {
            before.trim_end_matches(is_digit).len()
        } else {
            at
        };
        is_marker.then_some((if word == "款" { Rank::Kan } else { Rank::Kou }, start, at + word.len()))
    };
    let markers: Vec<_> = line.match_indices(['款', '項']).filter_map(marker).collect();
    let opens_line = markers.first().is_some_and(|&(_, start, _)| {
        matches!(line[..start].replace(|c| is_filler(c) || is_digit(c), "").as_str(), "" | "歳出" | "歳入" | "一般会計")
    });
    let heading = |(index, &(rank, start, from)): (usize, &(Rank, usize, usize))| {
        let to = markers.get(index + 1).map_or(line.len(), |next| next.1).max(from);
        let words = line[from..to].split("単位").next()?.trim_start_matches(|c| is_filler(c) || is_digit(c));
        let (name, figure) =
            words.split_at(words.find(|c| is_digit(c) || "△▲-－(（".contains(c)).unwrap_or(words.len()));
        let name = tidy(name.trim_end_matches(is_filler));
        let is_name = !name.is_empty() && !name.contains(['。', 'の']) && name.chars().count() <= 30;
        let figure = Figure::parse(figure.trim_end_matches(is_filler))
            .filter(|_| !figure.trim().trim_end_matches(is_digit).is_empty());
        let number =
            line[start..to].split(|c| !is_digit(c)).find(|digits| !digits.is_empty()).and_then(numeral::parse_integer);
        is_name.then_some(Heading { rank, number, name, figure })
    };
    markers.iter().enumerate().filter(|_| opens_line && !line.contains('。')).filter_map(heading).collect()
}

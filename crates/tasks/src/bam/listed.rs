//! The strings that a task file lists, as amounts of their meeting.

use shingi_core::amount::{Kind, amounts};
use shingi_core::text::{self, Script};
use shingi_core::{Amount, Passage, Span, phrases};
use shingi_discourse::Transcript;
use shingi_money::steps::SpokenAmount;

/// In characters. A longer string is a passage.
const LONGEST_AMOUNT: usize = 29;
/// How many characters around a bare number show whether it is money.
const REACH: usize = 60;

/// Every amount of a meeting and, for each of the `listed` strings that is money, its position
/// among them. A listed string that is money by its wording counts even if the parser passes it over.
pub(super) fn with_listed<'a>(
    transcript: &'a Transcript,
    listed: &[Passage],
) -> (Vec<SpokenAmount<'a>>, Vec<Option<usize>>) {
    let mut sorted = listed.to_vec();
    sorted.sort_unstable();
    let spoken = SpokenAmount::all(transcript, |speech, text| {
        let mut found = amounts(text);
        let places = sorted[sorted.partition_point(|place| place.speech < speech)..].iter();
        for &Passage { span, .. } in places.take_while(|place| place.speech == speech) {
            let at = found.partition_point(|amount| amount.span.end <= span.start);
            if found.get(at).is_none_or(|amount| !amount.span.overlaps(span)) && reads_as_money(text, span) {
                let kind = if span.slice(text).contains('無') { Kind::Free } else { Kind::Vague };
                found.insert(at, Amount { span, yen: None, kind, qualifier: None });
            }
        }
        found
    });
    let position = |place: &Passage| {
        let first = spoken.partition_point(|it| (it.speech, it.amount.span.end) <= (place.speech, place.span.start));
        spoken.get(first).filter(|it| place.overlaps(it.speech, it.amount.span)).map(|_| first)
    };
    let positions = listed.iter().map(position).collect();
    (spoken, positions)
}

/// Whether a listed string names money, or is a large number with no counter in a passage on money.
fn reads_as_money(text: &str, span: Span) -> bool {
    let listed = text::fold(span.slice(text));
    let after = text::fold(text::head(&text[span.end..], REACH));
    let names_money = phrases!("円 ドル 無料 無償").is_in(&listed);
    let is_bare = listed.contains(['万', '億', '兆'])
        && listed.ends_with(|c: char| c.is_ascii_digit() || "十百千万億兆".contains(c))
        && after.starts_with(|c| Script::of(c) == Script::Hiragana || "、,。".contains(c));
    let around = || [text::tail(&text[..span.start], REACH), &after].concat();
    let is_on_money = || around().contains('円') && !around().contains("人口");
    text::fits(&listed, LONGEST_AMOUNT) && ((names_money && !listed.ends_with("一円")) || (is_bare && is_on_money()))
}

#[cfg(test)]
mod tests {
    use shingi_core::{Meeting, Speech};

    use super::*;

    #[test]
    fn a_listed_string_is_money_only_if_it_reads_as_money() {
        let text = "署名は5万3,000筆で、費用は月額2万円です。保育は無償です。";
        let place = |listed: &str| {
            let start = text.find(listed).unwrap();
            Passage { speech: 0, span: Span::new(start, start + listed.len()) }
        };
        let meeting =
            Meeting { speeches: vec![Speech { text: text.into(), ..Speech::default() }], ..Meeting::default() };
        let (_, positions) = with_listed(&(&meeting).into(), &["5万3,000", "月額2万円", "無償"].map(place));
        assert_eq!(positions, [None, Some(0), Some(1)]);
    }
}

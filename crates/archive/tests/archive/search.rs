use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use shingi_archive::{Filter, MeetingId};
use shingi_core::{Date, Yen};
use unicode_normalization::UnicodeNormalization;

use crate::{add, found, id, new_archive, sitting};

#[test]
fn search_equals_a_plain_substring_scan() {
    let fold = |text: &str| text.nfkc().collect::<String>().to_lowercase();
    let mut runner = TestRunner::deterministic();
    let mut draw = |pattern: &'static str| Strategy::new_tree(&pattern, &mut runner).unwrap().current();
    let (_folder, archive) = new_archive();
    let mut days: Vec<Vec<String>> = Vec::new();
    for day in 1..=4 {
        let texts = (0..60).map(|_| draw("[予算案のｶﾞカガaAＡ1１①㍿𠮷%_\"' \n]{0,30}"));
        let rows = texts.map(|text| json!({"date": format!("2025-03-0{day}"), "speaker": "甲野一郎", "text": text}));
        add(&archive, &Value::from_iter(rows).to_string());
        days.push(archive.meeting(MeetingId(day)).unwrap().speeches.into_iter().map(|speech| speech.text).collect());
    }
    archive.remove(&[id("2")]).unwrap();
    archive.empty_bin().unwrap();
    archive.remove(&[id("3")]).unwrap();
    days.drain(1..3);
    let mut hits = 0;
    for _ in 0..400 {
        let query = draw("[予算案のｶカガaＡ1式𠮷%_\"']{1,3}( [予算案ガA１]{1,2})?");
        let mut expected: Vec<_> = days
            .concat()
            .into_iter()
            .filter(|text| fold(&query).split(' ').all(|word| fold(text).contains(word)))
            .collect();
        let mut actual = found(&archive, &query, &Filter::default());
        expected.sort();
        actual.sort();
        assert_eq!(actual, expected, "{query}");
        hits += actual.len();
    }
    assert!(hits > 1000);
}

#[test]
fn speeches_are_found_on_both_sides_of_a_full_segment() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &["給食の話。", &"あ。".repeat(400_000)]));
    add(&archive, &sitting(2, &["給食と給食の話。"]));
    add(&archive, &sitting(3, &["道路の話。"]));
    assert_eq!(found(&archive, "給食", &Filter::default()), ["給食と給食の話。", "給食の話。"]);
    assert_eq!(archive.meetings_about("道路はどうなるか", &Filter::default()).unwrap().len(), 1);
}

#[test]
fn a_snippet_marks_the_words_as_written() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &[&format!("{}ＩＣＴ教育を進める。", "前置き。".repeat(30))]));
    let snippet = &archive.search("ict 進", &Filter::default(), 0..1).unwrap()[0].snippet();
    assert_eq!(
        snippet.pieces.iter().filter(|piece| piece.1).map(|piece| piece.0.as_str()).collect::<Vec<_>>(),
        ["ＩＣＴ", "進"]
    );
    assert!(snippet.to_string().starts_with('…') && snippet.to_string().ends_with("ＩＣＴ教育を進める。"));
}

#[test]
fn each_filter_narrows_the_speeches() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &["橋は50円と3億円。", "橋は200万円。"]));
    add(&archive, &sitting(2, &["橋を見た。"]));
    let none = Filter::default;
    for (filter, expected) in [
        (Filter { speaker: Some("甲野 一郎".into()), ..none() }, vec!["橋は200万円。"]),
        (Filter { role: Some("Official".parse().unwrap()), ..none() }, vec!["橋は200万円。"]),
        (Filter { party: Some("町民".into()), until: Date::new(2025, 3, 1).ok(), ..none() }, vec!["橋は50円と3億円。"]),
        (Filter { from: Date::new(2025, 3, 2).ok(), assembly: Some("みどり野".into()), ..none() }, vec!["橋を見た。"]),
        (Filter { min_yen: Some(Yen(100)), max_yen: Some(Yen(2_000_000)), ..none() }, vec!["橋は200万円。"]),
        (Filter { assembly: Some("隣町".into()), ..none() }, vec![]),
    ] {
        assert_eq!(found(&archive, "橋", &filter), expected, "{filter:?}");
    }
}

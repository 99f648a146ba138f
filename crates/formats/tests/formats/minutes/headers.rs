//! The day and the assembly, from front matter.

use shingi_core::Meeting;

use super::{meeting, reading};

fn under(front: &str) -> Meeting {
    meeting(format!("{front}\n○議長（乙川花子）　はい。"))
}

#[test]
fn the_year_and_the_day_may_stand_apart() {
    for (front, day) in [
        ("令和6年度みどり野町議会総務委員会\n1月21日（火曜日）", Some("2025-01-21")),
        ("令和6年度みどり野町議会総務委員会\n6月10日", Some("2024-06-10")),
        ("令和7年第2回定例会\n令和7年6月2日告示\n開催日　6月10日", Some("2025-06-10")),
        // The day of the week shows that these are named after the budget and the accounts.
        ("令和7年度予算特別委員会\n3月4日（火）", Some("2025-03-04")),
        ("令和5年度決算特別委員会　10月2日㈬", Some("2024-10-02")),
        ("令和6年度総務委員会\n6月10日（金）", None),
        ("総務委員会\n6月10日（月）", None),
        ("㍻30年6月11日", Some("2018-06-11")),
        ("総務委員会\n㋿元年6月10日㈪", Some("2019-06-10")),
        ("総務委員会\nR7.6.10", Some("2025-06-10")),
    ] {
        assert_eq!(under(front).date.map(|date| date.to_string()).as_deref(), day, "{front}");
    }
}

#[test]
fn later_days_of_a_volume_may_lack_the_year() {
    let day = |date| format!("{date}\n○議長（乙川花子）　散会します。\n午後５時散会\n");
    let days = reading(["令和6年12月24日（火）", "1月7日（火）"].map(day).concat()).meetings;
    assert_eq!(days.iter().map(|day| day.date.unwrap().to_string()).collect::<Vec<_>>(), ["2024-12-24", "2025-01-07"]);
}

#[test]
fn the_government_is_named_as_fully_as_the_file_allows() {
    for (front, assembly, name, code) in [
        ("第1回葛\u{e0100}西町議会定例会", "葛\u{e0100}西町議会", "葛西町", None),
        ("第1回葛\u{e0100}飾区議会定例会", "葛\u{e0100}飾区議会", "葛飾区", Some("131229")),
        ("第1回広島県　府中市議会定例会", "広島県府中市議会", "府中市", Some("342084")),
        ("第1回府中市議会定例会\n東京都府中市議会", "東京都府中市議会", "府中市", Some("132063")),
        ("第1回みどり野・青葉衛生組合議会定例会", "みどり野・青葉衛生組合議会", "みどり野・青葉衛生組合", None),
    ] {
        let Meeting { assembly: found, government, .. } = under(front);
        assert_eq!((found.as_deref(), government.name.as_deref()), (Some(assembly), Some(name)));
        assert_eq!(government.code.as_deref(), code, "{front}");
    }
}

#[test]
fn a_date_in_a_speech_does_not_begin_another_day() {
    let words = "祭りを開きます。\n開催日時は、10月30日（木）です。\n予算は520万円です。";
    let meeting = meeting(format!("令和7年6月10日\n○町長（甲野一郎）　{words}\n○議長（乙川花子）　はい。"));
    assert_eq!(meeting.speeches[0].text, words);
}

#[test]
fn a_date_cell_may_be_excels_count_of_days() {
    let meeting = meeting("開催日,発言者,発言内容\n45818,甲野町長,はい。");
    assert_eq!(meeting.date.unwrap().to_string(), "2025-06-10");
}

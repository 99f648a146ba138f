//! Times, and the last day that each can mean.

use shingi_core::Date;
use shingi_japanese::periods;

fn read(text: &str) -> Vec<(&str, String)> {
    let found = periods(text, Date::constant(2025, 6, 11)).into_iter();
    found.map(|it| (it.span.slice(text), it.last_day.map(|day| day.to_string()).unwrap_or_default())).collect()
}

#[test]
fn a_time_ends_on_the_last_day_that_it_can_mean() {
    for (words, last_day) in [
        ("来年度から", "2027-03-31"),
        ("今年度中", "2026-03-31"),
        ("年度内", "2026-03-31"),
        ("年内", "2025-12-31"),
        ("年明け早々", "2026-01-31"),
        ("令和８年度の早い時期", "2026-09-30"),
        ("来年度当初より", "2026-06-30"),
        ("今年度2月末までに", "2026-02-28"),
        ("二〇三〇年までに", "2030-12-31"),
        ("来年４月１日から", "2026-04-01"),
        ("来年の夏頃", "2026-08-31"),
        ("９月中旬をめどに", "2025-09-30"),
        ("3月までに", "2026-03-31"),
        ("4月から", "2025-04-30"),
        ("来月", "2025-07-31"),
        ("来週中", "2025-06-22"),
        ("この秋", "2025-11-30"),
        ("来春", "2026-05-31"),
        ("冬までに", "2026-02-28"),
        ("3年以内", "2028-06-30"),
        ("２か月後", "2025-08-31"),
        ("来年度以降", ""),
        ("任期中", ""),
    ] {
        assert_eq!(read(&format!("町は{words}、橋を直します。")), [(words, last_day.to_owned())]);
    }
}

#[test]
fn a_length_or_a_name_is_no_time() {
    assert_eq!(read("築50年の橋は3か月かかり、秋田の夏祭りは毎月、週2回です。"), []);
}

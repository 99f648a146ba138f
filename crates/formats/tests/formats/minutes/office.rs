//! Excel files.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::refusals::refusal;
use super::{facts, meeting, turns};

fn workbook(rows: &[[&str; 2]]) -> Workbook {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(1, 1, rows.iter().copied()).unwrap();
    workbook
}

#[test]
fn a_workbook_is_read_by_its_columns() {
    let mut workbook = workbook(&[["発言者", "発言内容"], ["甲野町長", "はい。\n\"1,200万円\"て\u{3099}す。"]]);
    let (day, format) = (ExcelDateTime::from_ymd(2025, 3, 5).unwrap(), Format::new().set_num_format("yyyy/m/d"));
    let sheet = workbook.worksheet_from_index(0).unwrap();
    sheet.write(1, 0, "開催日").unwrap().write_with_format(2, 0, &day, &format).unwrap();
    let meeting = meeting(workbook.save_to_buffer().unwrap());
    assert_eq!(turns(&meeting), ["甲野/町長/answers: はい。\n\"1,200万円\"です。"]);
    assert_eq!(facts(&meeting), "- - - 2025-03-05");
}

#[test]
fn other_workbooks_are_refused_as_what_they_are() {
    let refused = |rows| refusal(workbook(rows).save_to_buffer().unwrap());
    assert!(refused(&[["事業名", "事業費"], ["除雪", "1200"]]).contains("looks like a budget"));
    assert!(refused(&[["施設", "住所"], ["役場", "本町"]]).contains("without a speaker and a text column"));
}

#[test]
fn minutes_pasted_into_a_column_are_read_as_text() {
    let rows = [
        ["みどり野町議会 会議録", ""],
        ["令和7年3月4日", ""],
        ["○３番（丙田桜）　除雪について伺います。", ""],
        ["費用は幾らですか。\n時期はいつですか。", ""],
        ["○町長（甲野一郎）", "1,200万円です。"],
    ];
    let text = rows.map(|cells| cells.join("　")).join("\n");
    let pasted = meeting(workbook(&rows).save_to_buffer().unwrap());
    assert_eq!(turns(&pasted)[1], "甲野一郎/町長/answers: 1,200万円です。");
    assert_eq!(pasted, meeting(text));
}

#[test]
fn notes_and_numbers_beside_pasted_minutes_are_not_speech() {
    let lines =
        ["令和7年3月4日", "○３番（丙田桜）　伺います。", "費用は幾らですか。", "○町長（甲野一郎）", "1,200万円です。"];
    let noted = |notes: [&'static str; 5]| -> Vec<[&str; 2]> { lines.into_iter().zip(notes).map(Into::into).collect() };
    let numbered = ["", "1", "2", "3", "4"].into_iter().zip(lines).map(Into::into).collect();
    for rows in [noted(["", "済", "済", "済", "要確認"]), noted(["", "", "", "", "前年は900万円"]), numbered]
    {
        assert_eq!(meeting(workbook(&rows).save_to_buffer().unwrap()), meeting(lines.join("\n")), "{rows:?}");
    }
}

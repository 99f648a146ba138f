//! Workbooks, web pages, encodings and the organisers' JSON.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Formula, Workbook};
use shingi_core::{FiscalYear, Stage, Yen};
use shingi_formats::budget::{BudgetProblem, Hints, html};

use super::{clean_leaves, leaves, read, read_with, refusal, totals};

fn workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let plain = Format::new();
    workbook.add_worksheet().set_name("表紙").unwrap().write(2, 1, "令和7年度 みどり野町 一般会計予算").unwrap();
    for (side, kan, kou) in [("歳入", "町税", ["町民税", "入湯税"]), ("歳出", "総務費", ["徴税費", "選挙費"])]
    {
        let sheet = workbook.add_worksheet().set_name(side).unwrap();
        sheet.write(1, 4, "（単位：千円）").unwrap();
        sheet.merge_range(2, 1, 2, 2, "科　目", &plain).unwrap().write_row(3, 1, ["款", "項"]).unwrap();
        sheet
            .merge_range(2, 3, 3, 3, "本年度\n予算額", &plain)
            .unwrap()
            .merge_range(2, 4, 3, 4, "担当課", &plain)
            .unwrap();
        sheet.merge_range(4, 1, 5, 1, kan, &plain).unwrap().write_column(4, 2, kou).unwrap();
        sheet.write_column(4, 3, [30, 20, 50]).unwrap().merge_range(4, 4, 5, 4, "税務課", &plain).unwrap();
        sheet.merge_range(6, 1, 6, 2, "合計", &plain).unwrap().write(1_000_000, 16_000, "メモ").unwrap();
    }
    workbook
        .add_worksheet()
        .set_hidden(true)
        .write_row(0, 0, ["款", "金額(円)"])
        .unwrap()
        .write_row(1, 0, ["下書き", "9"])
        .unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_is_read_under_its_titles_and_merged_cells() {
    let reading = read(workbook());
    assert_eq!(totals(&reading), ["みどり野町 令和7年度 歳入 50", "みどり野町 令和7年度 歳出 50"]);
    assert_eq!(reading.notices, []);
    let last = reading.budget.items.last().unwrap();
    assert_eq!((&*last.source.place, last.department.as_deref()), ("歳出!D6", Some("税務課")));
}

#[test]
fn one_sheet_can_be_asked_for() {
    let sheet = |name: &str| Hints { sheet: Some(name.to_owned()), ..Hints::default() };
    assert_eq!(leaves(&read_with(workbook(), &sheet("歳出"))), ["総務費/徴税費 30", "総務費/選挙費 20"]);
    assert!(
        matches!(refusal(workbook(), &sheet("支出")), BudgetProblem::NoSuchSheet { sheets, .. } if sheets.len() == 3)
    );
}

/// `workbook` with `markup` taken out of its XML.
fn without(workbook: &[u8], markup: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut changed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let part = archive.by_index(index).unwrap();
        changed.start_file(String::from_utf8_lossy(part.name_raw()), zip::write::SimpleFileOptions::default()).unwrap();
        changed.write_all(std::io::read_to_string(part).unwrap().replace(markup, "").as_bytes()).unwrap();
    }
    changed.finish().unwrap().into_inner()
}

#[test]
fn a_formula_saved_without_its_value_is_told() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_formula_result_default("");
    sheet.write_row_matrix(0, 0, [["事業名", "予算額(千円)"], ["除雪", ""], ["給食", ""]]).unwrap();
    sheet.write(1, 1, Formula::new("=2*3").set_result("6")).unwrap().write(2, 1, Formula::new("=4*5")).unwrap();
    let as_empty_text = workbook.save_to_buffer().unwrap();
    assert_eq!(clean_leaves(&as_empty_text), ["除雪 6"]);
    let reading = read(without(&as_empty_text, r#" t="str""#));
    assert_eq!(leaves(&reading), ["除雪 6", "給食"]);
    assert!(reading.notices[0].to_string().ends_with("Sheet1!B3: =4*5"), "{:?}", reading.notices);
}

const PAGE: &str = "<!DOCTYPE html><title>令和7年度当初予算｜みどり野町</title><script>let a = '歳入'</script>\
    <table><tr><td>メニュー<td><h2>歳出</h2>\
    <TABLE data-id=t1><caption>単位：千円</caption><tr><th rowspan=2>款<th rowspan=2>項<th colspan=2>予算額<tr><th>本年度<th>前年度\
    <tr><td rowspan=2>総務費<td><ruby>徴税<rt>ちょうぜい</ruby>費<td>1,030<td>9<tr><td>選挙<br>費<td>&nbsp;20<td>0\
    <tr><td colspan=2>合計<td>1,050<td>9</TABLE></table>";

#[test]
fn a_web_page_is_read_from_inside_its_layout() {
    assert_eq!(clean_leaves(PAGE), ["総務費/徴税費 1030", "総務費/選挙費 20"]);
    assert_eq!(totals(&read(PAGE)), ["みどり野町 令和7年度 歳出 1050"]);
}

#[test]
fn html_tables_keep_their_attributes_and_spans() {
    let [table] = &html::tables(PAGE).unwrap()[..] else { panic!("one table holds data") };
    assert_eq!((table.attribute("data-id"), table.rows[0][2].colspan), (Some("t1"), 2));
    assert_eq!(table.grid()[3], ["総務費", "選挙\n費", "\u{a0}20", "0"]);
}

#[test]
fn encodings_give_the_same_rows() {
    let text = "事業名,予算額（千円）\r\n除雪対策事業,\"1,200\"\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [shift_jis, jis] =
        [encoding_rs::SHIFT_JIS, encoding_rs::ISO_2022_JP].map(|encoding| encoding.encode(text).0.into());
    for bytes in [shift_jis, jis, utf16] {
        assert_eq!(read(bytes).budget, read(text).budget);
    }
}

#[test]
fn the_organisers_json_keeps_its_ids_and_spellings() {
    let reading = read(
        r#"{"local": {"012033": [{"budgetId": "ID-2019-012033-00-1", "budgetTitle": "平成３１年度当初予算案", "budgetItem": "除雪",
            "budget": "1,200 千円", "budgetLastYear": "900千円", "budgetDifference": "300千円", "categories": ["道路", "くらし"]}]},
            "diet": [{"budgetId": "R2-X-1", "budgetTitle": "令和２年度 補正予算", "budgetItem": "○  橋の点検", "budget": "１兆２，３４５億円"},
            {"budgetId": "R2-X-2", "budgetItem": "川の点検", "budget": "４．３億円"}]}"#,
    );
    assert_eq!(leaves(&reading), ["くらし/道路/除雪 1200", "橋の点検 1234500000", "川の点検 430000"]);
    let [local, diet, untitled] = &reading.budget.items[..] else { panic!("three rows") };
    assert_eq!(
        (&*local.id, local.year, local.change),
        ("ID-2019-012033-00-1", Some(FiscalYear(2019)), Some(Yen(300_000)))
    );
    assert_eq!(
        (diet.government.is_national(), diet.stage, untitled.year),
        (true, Stage::Supplementary, Some(FiscalYear(2020)))
    );
}

#[test]
fn a_page_nested_past_the_limit_is_refused() {
    for tag in ["<div>", "<div/>", "<font size=1>"] {
        assert!(html::tables(&tag.repeat(10_001)).unwrap_err().to_string().contains("past the limit"));
    }
}

#[test]
fn spans_that_fill_past_the_limit_are_refused() {
    let tall = format!("<table><tr><td rowspan=9999>{}{}", "あ".repeat(100_000), "<tr>".repeat(2000));
    let wide = format!("<table><tr>{}", "<td colspan=1000>".repeat(30_000));
    for page in [tall, wide] {
        assert!(html::tables(&page).unwrap_err().to_string().contains("past the limit"));
    }
}

#[test]
fn a_workbook_cut_short_is_refused() {
    let whole = workbook();
    for length in (4..whole.len()).step_by(97) {
        assert!(matches!(refusal(&whole[..length], &Hints::default()), BudgetProblem::Workbook(_)), "{length}");
    }
}

#[test]
fn a_header_past_the_limit_is_refused_but_empty_columns_are_not() {
    let gap = ",".repeat(511);
    let csv = format!("事業名,予算額(千円){gap}款\n除雪,5{gap}土木費");
    let page = "<table><tr><th colspan=600>事業名<th>予算額(千円)<tr><td colspan=600>除雪<td>5</table>";
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 512, [["事業名", "予算額(千円)"], ["除雪", "5"]]).unwrap();
    let files =
        [(csv.into(), "row 1"), (page.into(), "table 1, row 1"), (workbook.save_to_buffer().unwrap(), "Sheet1!SS1")];
    for (file, header) in files {
        assert!(
            matches!(refusal(file, &Hints::default()), BudgetProblem::TooWide { place } if place == header),
            "{header}"
        );
    }
    assert_eq!(clean_leaves(format!("事業名,予算額(千円){gap}{gap}\n除雪,5{gap}{gap}")), ["除雪 5"]);
}

#[test]
fn a_row_is_placed_by_its_line_whatever_ends_the_lines() {
    let file = "\n事業名,予算額(千円),概要\n除雪,5,\"町道と\n歩道\"\n\n給食,3\n";
    for end in ["\n", "\r\n", "\r"] {
        let items = read(file.replace('\n', end)).budget.items;
        let [first, second] = &items[..] else { panic!("two rows") };
        assert_eq!((&*first.source.place, &*second.source.place), ("row 3", "row 6"), "{end:?}");
        assert_eq!(first.description.as_deref(), Some("町道と歩道"));
    }
}

#[test]
fn cells_written_as_text_formulas_are_their_text() {
    let bare = "=\"事業名\",予算額（千円）\r\n=\"除雪\",=\"1,200\"\r\n給食,=\"100\"\r\n";
    let quoted = "事業名,予算額（千円）\n除雪,\"=\"\"1,200\"\"\"\n給食,\"=\"\"100\"\"\"\n";
    for file in [bare, quoted] {
        assert_eq!(clean_leaves(file), ["除雪 1200", "給食 100"]);
    }
}

#[test]
fn a_number_format_gives_its_unit_and_scale() {
    for (header, code, scale) in
        [("予算額", r#"#,##0"千円""#, 1), ("予算額", r#"#,##0,"千円""#, 1000), ("予算額（千円）", "#,##0,", 1000)]
    {
        let (mut workbook, format) = (Workbook::new(), Format::new().set_num_format(code));
        let sheet = workbook.add_worksheet();
        sheet.write_column(0, 0, ["区分", "総務費", "徴税費", "選挙費", "合計"]).unwrap().write(0, 1, header).unwrap();
        sheet.write_column_with_format(1, 1, [1200, 1230, -30, 1200].map(|figure| figure * scale), &format).unwrap();
        assert_eq!(
            clean_leaves(workbook.save_to_buffer().unwrap()),
            ["総務費/徴税費 1230", "総務費/選挙費 -30"],
            "{code}"
        );
    }
}

//! Number formats that change the unit of a figure, in each kind of workbook.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Workbook};
use shingi_formats::budget::{BudgetNotice, BudgetProblem, Hints, MAX_ROWS, TableUnit};

use super::{clean_leaves, leaves, read, refusal};

const STORED: f64 = 7_250_000.0;

fn xlsx(header: &str, code: &str, text: Option<&str>) -> Vec<u8> {
    let (mut workbook, format) = (Workbook::new(), Format::new().set_num_format(code));
    let sheet = workbook.add_worksheet().write_row_matrix(0, 0, [["事業名", header], ["街灯", ""]]).unwrap();
    match text {
        Some(text) => sheet.write_with_format(1, 1, text, &format).unwrap(),
        None => sheet.write_with_format(1, 1, STORED, &format).unwrap(),
    };
    workbook.save_to_buffer().unwrap()
}

fn xls(header: &str, code: &str) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let record = |kind: u16, data: &[u8]| [&words(&[kind, data.len() as u16]), data].concat();
    let string = |text: &str| {
        let units: Vec<u16> = text.encode_utf16().collect();
        [words(&[units.len() as u16]), vec![1], words(&units)].concat()
    };
    let label = |row: u16, column: u16, text: &str| record(0x204, &[words(&[row, column, 0]), string(text)].concat());
    let (start, end) = (|kind: u16| record(0x809, &words(&[0x600, kind, 0, 0, 0, 0, 0, 0])), record(0xa, &[]));
    let style = |format: u16| record(0xe0, &words(&[0, format, 0, 0, 0, 0, 0, 0, 0, 0]));
    let globals = |sheet_at: u32| {
        let sheet = record(0x85, &[&sheet_at.to_le_bytes()[..], &[0, 0, 1, 0, b'S']].concat());
        [start(5), record(0x41e, &[words(&[164]), string(code)].concat()), style(0), style(164), sheet, end.clone()]
            .concat()
    };
    let number = record(0x203, &[&words(&[1, 1, 1])[..], &STORED.to_le_bytes()].concat());
    let sheet = [start(0x10), label(0, 0, "事業名"), label(0, 1, header), label(1, 0, "街灯"), number, end.clone()];
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook")
        .unwrap()
        .write_all(&[globals(globals(0).len() as u32), sheet.concat()].concat())
        .unwrap();
    file.into_inner().into_inner()
}

/// The amount takes its format from its column, by way of the style for positive values.
fn ods(header: &str, positive: &str, rows: usize) -> Vec<u8> {
    let text = |text: &str| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let content = format!(
        r#"<office:document-content><number:number-style style:name="P">{positive}</number:number-style>
        <number:number-style style:name="N"><number:number/><style:map style:apply-style-name="P"/></number:number-style>
        <style:style style:name="C" style:data-style-name="N"/>
        <table:table table:name="S"><table:table-column/><table:table-column table:default-cell-style-name="C"/>
        <table:table-row>{}{}</table:table-row><table:table-row table:number-rows-repeated="{rows}">{}<table:table-cell
        office:value-type="float" office:value="{STORED}"/></table:table-row></table:table></office:document-content>"#,
        text("事業名"),
        text(header),
        text("街灯")
    );
    let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    for (name, part) in
        [("mimetype", kind), ("META-INF/manifest.xml", "<manifest:manifest/>"), ("content.xml", &content)]
    {
        file.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        file.write_all(part.as_bytes()).unwrap();
    }
    file.finish().unwrap().into_inner()
}

#[test]
fn every_kind_of_workbook_is_read_as_it_shows() {
    let thousands = r#"<number:number number:display-factor="1000"/>"#;
    let millions = r#"<number:number number:display-factor="1000000"/><number:text>百万円</number:text>"#;
    let point = r#"<number:number number:display-factor="1000">
        <number:embedded-text number:position="1">.</number:embedded-text></number:number><number:text>万円</number:text>"#;
    for (header, code, elements) in [
        ("予算額（千円）", r##""¥"#,##0,"##, thousands),
        ("予算額（円）", "#,##0,", thousands),
        ("予算額", r##"#,##0.00,,"百万円""##, millions),
        ("予算額", r#"0\.0,"万円""#, point),
    ] {
        for file in [xlsx(header, code, None), xls(header, code), ods(header, elements, 1)] {
            assert_eq!(clean_leaves(file), ["街灯 7250"], "{header} {code}");
        }
    }
}

#[test]
fn text_in_a_scaled_cell_is_refused() {
    let problem = refusal(xlsx("予算額（千円）", "#,##0,", Some("7250000")), &Hints::default());
    assert!(matches!(problem, BudgetProblem::TextInScaledCell { place } if place == "Sheet1!B2"));
}

#[test]
fn a_yen_sign_on_every_figure_yields_to_the_stated_unit() {
    let reading = read("事業名,予算額（千円）\n街灯,¥725\n給食,¥30");
    assert_eq!(leaves(&reading), ["街灯 725", "給食 30"]);
    assert_eq!(reading.notices[0].kind(), Some(&BudgetNotice::YenSignUnused(TableUnit::Thousand)));
}

#[test]
fn a_workbook_past_the_limit_of_rows_is_refused() {
    assert!(matches!(refusal(ods("予算額", "", MAX_ROWS), &Hints::default()), BudgetProblem::TooManyRows));
}

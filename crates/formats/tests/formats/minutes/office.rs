//! Word and Excel files.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::refusals::refusal;
use super::{facts, meeting, turns};

fn workbook(rows: &[[&str; 2]]) -> Workbook {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(1, 1, rows.iter().copied()).unwrap();
    workbook
}

fn word_file(body: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, "<w:document><w:body>{body}</w:body></w:document>").unwrap();
    archive.finish().unwrap().into_inner()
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
fn a_word_file_is_read_without_furigana_or_deleted_text() {
    let file = word_file(
        "<w:p><w:r><w:t>○町長（甲野一郎）</w:t><w:tab/><w:ruby><w:rt><w:t>じょせつ</w:t></w:rt><w:t>除雪</w:t></w:ruby>\
         <w:delText>と給食</w:delText><w:t>のQ&amp;Aです。</w:t></w:r></w:p><w:p><w:t>○３番（丙田桜）　はい。</w:t></w:p>",
    );
    assert_eq!(turns(&meeting(&file)), ["甲野一郎/町長/answers: 除雪のQ&Aです。", "丙田桜/３番/asks: はい。"]);
    assert!((4..file.len()).step_by(13).all(|length| refusal(&file[..length]).contains("cut short")));
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    for part in ["word/document.xml", "xl/worksheets.xml"] {
        let mut file = word_file("");
        let entry = memchr::memmem::find(&file, b"PK\x01\x02").unwrap();
        // The directory gives the unpacked size at 24, and the name at 46.
        file[entry + 24..][..4].copy_from_slice(&(513_u32 << 20).to_le_bytes());
        file[entry + 46..][..part.len()].copy_from_slice(part.as_bytes());
        assert!(refusal(file).contains("decompressed size is past the limit of 512 MiB"), "{part}");
    }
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

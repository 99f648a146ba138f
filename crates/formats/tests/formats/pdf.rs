//! The text layer of a PDF.

use std::io::Write;

use shingi_formats::pdf::{self, PdfProblem};

use crate::pdf_writer::{Page, document, with_streams};

fn lines(page: Page) -> Vec<String> {
    pdf::pages(&document(&[page])).unwrap()[0].lines().into_iter().map(|line| line.text).collect()
}

#[test]
fn lines_come_in_reading_order_whatever_the_drawing_order() {
    let page =
        Page::default().text(50.0, 114.0, "200万円です。").text(90.0, 100.0, "総額は3,").text(50.0, 100.0, "除雪費の");
    assert_eq!(lines(page.clone().text(50.0, 100.2, "除雪費の")), ["除雪費の総額は3,", "200万円です。"]);
    assert_eq!(lines(page.sideways()), ["除雪費の総額は3,", "200万円です。"]);
}

#[test]
fn columns_are_read_one_after_another_in_either_direction_of_writing() {
    let text: Vec<String> = "一二三四五六七八九十百千"
        .chars()
        .map(|count| format!("{count}番目の行は、除雪の予算についての質問です。"))
        .collect();
    let place = |index: usize| (50.0 + 250.0 * (index / 6) as f32, 14.0 * (index % 6) as f32);
    let written = |show: fn(Page, f32, f32, &str) -> Page| {
        text.iter()
            .enumerate()
            .fold(Page::default(), |page, (index, line)| show(page, place(index).0, place(index).1, line))
    };
    assert_eq!(lines(written(|page, along, aside, line| page.text(along, 100.0 + aside, line))), text);
    assert_eq!(lines(written(|page, along, aside, line| page.vertical(500.0 - aside, along, line))), text);
}

#[test]
fn pages_without_text_are_refused_or_told() {
    assert!(matches!(pdf::pages(&document(&[Page::scanned()])), Err(PdfProblem::Scanned)));
    let pages = pdf::pages(&document(&[Page::default().text(50.0, 50.0, "表紙"), Page::scanned()])).unwrap();
    assert!(pdf::unread_pages_notice(&pages).unwrap().ends_with("the first is page 2"));
}

#[test]
fn a_file_cut_short_is_refused() {
    let whole = document(&[Page::default().text(50.0, 50.0, "表紙")]);
    for length in (5..whole.len()).step_by(37) {
        assert!(matches!(pdf::pages(&whole[..length]), Err(PdfProblem::Damaged)), "{length}");
    }
    let in_second_saving = [&whole[..], b"\n9 0 obj\n<< /Type"].concat();
    assert!(matches!(pdf::pages(&in_second_saving), Err(PdfProblem::Damaged)));
}

#[test]
fn too_many_pages_are_refused() {
    assert!(matches!(pdf::pages(&document(&vec![Page::default(); pdf::MAX_PAGES + 1])), Err(PdfProblem::TooManyPages)));
}

#[test]
fn a_locked_file_is_refused() {
    let lock = format!(
        "trailer << /ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{0}> /U <{0}> >>",
        "ab".repeat(32)
    );
    let file = String::from_utf8(document(&[Page::default()])).unwrap().replace("trailer <<", &lock);
    assert!(matches!(pdf::pages(file.as_bytes()), Err(PdfProblem::Locked)));
}

#[test]
fn a_rule_parts_cells_that_stand_close() {
    let page = Page::default().text(50.0, 100.0, "丙田議員").text(92.0, 100.0, "伺います。");
    assert_eq!(lines(page.down(80.0, 120.0, &[91.0])), ["丙田議員 伺います。"]);
}

#[test]
fn the_head_of_a_vertical_page_stays_out_of_its_lines() {
    let text = ["除雪の予算について伺い", "ます。お答えいたします"];
    let page =
        Page::default().text(480.0, 40.0, "定例会").vertical(500.0, 100.0, text[0]).vertical(486.0, 100.0, text[1]);
    assert_eq!(lines(page), text);
}

#[test]
fn a_head_that_runs_down_the_margin_stays_out_of_the_lines() {
    let text = ["除雪の予算について伺い", "ます。お答えいたします"];
    for margin in [30.0, 810.0] {
        let page =
            Page::default().vertical(margin, 90.0, "総務委員会").text(60.0, 100.0, text[0]).text(60.0, 114.0, text[1]);
        assert_eq!(lines(page), text);
    }
    let marks = Page::default().text(50.0, 100.0, "○").text(50.0, 114.0, "○").text(50.0, 128.0, "◎");
    let page = marks.text(60.0, 100.0, "議長です").text(60.0, 114.0, "議員です").text(60.0, 128.0, "町長です");
    assert_eq!(lines(page), ["○議長です", "○議員です", "◎町長です"]);
}

#[test]
fn a_stream_past_the_limit_is_refused() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..=pdf::MAX_STREAM_BYTES >> 20).for_each(|_| packer.write_all(&[b' '; 1 << 20]).unwrap());
    let file = with_streams(vec![("/Filter /FlateDecode", packer.finish().unwrap())]);
    assert!(matches!(pdf::pages(&file), Err(PdfProblem::TooLarge)));
}

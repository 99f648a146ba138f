//! A small PDF writer, and the text layer read back from it.

use std::io::Write;

use shingi_formats::pdf::{self, PdfProblem};

/// One page, in points from the top left, set in a 10-point font that is not embedded and has no
/// ToUnicode map, so that its characters are known only as Adobe-Japan1 CIDs.
#[derive(Clone, Default)]
pub struct Page(String);

impl Page {
    fn show(mut self, font: &str, x: f32, y: f32, text: &str) -> Self {
        let hex: String = text.encode_utf16().map(|unit| format!("{unit:04x}")).collect();
        self.0 += &format!("BT /{font} 10 Tf {x} {} Td <{hex}> Tj ET\n", 842.0 - y);
        self
    }

    pub fn text(self, x: f32, y: f32, text: &str) -> Self {
        self.show("H", x, y, text)
    }

    /// Cells that are parted by `|`, each just right of its edge.
    pub fn row(self, edges: &[f32], y: f32, cells: &str) -> Self {
        edges.iter().zip(cells.split('|')).fold(self, |page, (x, cell)| page.text(x + 3.0, y, cell))
    }

    pub fn across(mut self, left: f32, right: f32, levels: &[f32]) -> Self {
        levels.iter().for_each(|y| self.0 += &format!("{left} {0} m {right} {0} l S\n", 842.0 - y));
        self
    }

    pub fn down(mut self, top: f32, bottom: f32, edges: &[f32]) -> Self {
        edges.iter().for_each(|x| self.0 += &format!("{x} {} 0.5 {} re f\n", 842.0 - bottom, bottom - top));
        self
    }

    /// The same, printed sideways on the paper.
    pub fn sideways(self) -> Self {
        Self(format!("0 1 -1 0 842 0 cm\n{}", self.0))
    }

    fn scanned() -> Self {
        Self("842 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI".to_owned())
    }
}

pub fn document(pages: &[Page]) -> Vec<u8> {
    with_streams(pages.iter().map(|page| ("", page.0.clone().into_bytes())).collect())
}

fn with_streams(streams: Vec<(&str, Vec<u8>)>) -> Vec<u8> {
    let font = |mode: char| {
        format!(
            "/{mode} << /Type /Font /Subtype /Type0 /BaseFont /Mincho /Encoding /UniJIS-UCS2-{mode} /DescendantFonts [<< \
             /Subtype /CIDFontType0 /BaseFont /Mincho /W [1 95 500] \
             /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>] >>"
        )
    };
    let kids: String = (0..streams.len()).map(|index| format!("{} 0 R ", 3 + 2 * index)).collect();
    let tree = format!(
        "<< /Type /Pages /Count {} /Kids [{kids}] /MediaBox [0 0 842 842] /Resources << /Font << {} {} >> >> >>",
        streams.len(),
        font('H'),
        font('V')
    );
    let mut objects = vec![b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(), tree.into_bytes()];
    for (filter, stream) in streams {
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len() + 2).into_bytes());
        objects.push(
            [format!("<< {filter} /Length {} >>\nstream\n", stream.len()).as_bytes(), &stream, b"\nendstream"].concat(),
        );
    }
    let mut file = b"%PDF-1.4\n".to_vec();
    let mut index = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
    for (object, number) in objects.iter().zip(1..) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    file.extend(
        format!("{index}trailer << /Size {} /Root 1 0 R >>\nstartxref\n{}\n%%EOF", objects.len() + 1, file.len())
            .bytes(),
    );
    file
}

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
    assert_eq!(lines(written(|page, along, aside, line| page.show("V", 500.0 - aside, along, line))), text);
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
        Page::default().text(480.0, 40.0, "定例会").show("V", 500.0, 100.0, text[0]).show("V", 486.0, 100.0, text[1]);
    assert_eq!(lines(page), text);
}

#[test]
fn an_outline_of_the_budget_is_read_from_its_list_of_kan() {
    let edges = [50.0, 150.0, 250.0];
    let page = Page::default()
        .text(50.0, 70.0, "歳出（単位：千円）")
        .across(50.0, 250.0, &[80.0, 100.0, 140.0])
        .down(80.0, 140.0, &edges);
    let page = page.row(&edges, 95.0, "区分|予算額").row(&edges, 115.0, "議会費|10").row(&edges, 135.0, "総務費|50");
    assert_eq!(crate::clean_leaves(document(&[page])), ["議会費 10", "総務費 50"]);
}

#[test]
fn a_stream_past_the_limit_is_refused() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..=pdf::MAX_STREAM_BYTES >> 20).for_each(|_| packer.write_all(&[b' '; 1 << 20]).unwrap());
    let file = with_streams(vec![("/Filter /FlateDecode", packer.finish().unwrap())]);
    assert!(matches!(pdf::pages(&file), Err(PdfProblem::TooLarge)));
}

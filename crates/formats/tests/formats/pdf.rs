//! The text layer of a PDF.

use std::io::Write;

use shingi_formats::pdf::{self, Doubt, PdfNotice, PdfProblem};

use crate::pdf_writer::{Page, document, sharing, with_streams};

fn lines(page: Page) -> Vec<String> {
    let prose = pdf::prose(&document(&[page]), |line| line.starts_with('○')).unwrap();
    assert_eq!(prose.notices, []);
    prose.pages.into_iter().flatten().map(|line| line.text).collect()
}

fn doubts(page: Page) -> Vec<Doubt> {
    let notices = pdf::prose(&document(&[page]), |_| false).unwrap().notices.into_iter();
    notices
        .filter_map(|notice| if let PdfNotice::DoubtfulPages { doubt, .. } = notice { Some(doubt) } else { None })
        .collect()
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
    assert!(pdf::unread_pages_notice(&pages).unwrap().to_string().ends_with("the first is page 2"));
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
    let packed = packer.finish().unwrap();
    let ascii85 = packed.as_chunks().0.iter().flat_map(|&word| {
        [4, 3, 2, 1, 0].map(|place| b'!' + (u32::from_be_bytes(word) / 85_u32.pow(place) % 85) as u8)
    });
    let as_text = vec![("", Vec::new()), ("/Filter [/ASCII85Decode /FlateDecode]", ascii85.collect())];
    assert!(matches!(pdf::pages(&sharing(&[0], as_text)), Err(PdfProblem::TooLarge)));
    let streams = vec![("", Vec::new()), ("/Filter /FlateDecode", packed)];
    assert!(matches!(pdf::pages(&sharing(&[1], streams.clone())), Err(PdfProblem::TooMuchDrawing { page: Some(1) })));
    let file = sharing(&[0], streams);
    assert!(matches!(pdf::pages(&file), Err(PdfProblem::TooLarge)));
}

#[test]
fn the_limit_on_a_stream_holds_under_every_filter() {
    use weezl::{BitOrder::Msb, encode::Encoder};
    let lzw = |bytes: &[u8]| Encoder::with_tiff_size_switch(Msb, 8).encode(bytes).unwrap();
    let hex = |bytes: &[u8]| bytes.iter().flat_map(|byte| format!("{byte:02x}").into_bytes()).collect::<Vec<u8>>();
    // Each pair of bytes stands for 128 spaces.
    let runs = [129, b' '].repeat(pdf::MAX_STREAM_BYTES as usize / 128 + 1);
    for (filters, packed) in [
        ("/RunLengthDecode", runs.clone()),
        ("[/ASCIIHexDecode /LZWDecode /RunLengthDecode]", hex(&lzw(&runs))),
        (
            "[/LZWDecode /RunLengthDecode] /DecodeParms [<< /EarlyChange 0 >> null]",
            Encoder::new(Msb, 8).encode(&runs).unwrap(),
        ),
        ("/LZWDecode", lzw(&vec![b' '; pdf::MAX_STREAM_BYTES as usize + 1])),
    ] {
        let file = sharing(&[0], vec![("", Vec::new()), (&format!("/Filter {filters}"), packed)]);
        assert!(matches!(pdf::pages(&file), Err(PdfProblem::TooLarge)), "{filters}");
    }
    let page = with_streams(vec![("/Filter /LZWDecode", lzw(b"BT /H 10 Tf 50 500 Td <3042> Tj ET"))]);
    assert_eq!(pdf::pages(&page).unwrap()[0].glyphs[0].character, 'あ');
}

#[test]
fn text_past_the_limits_is_refused() {
    let letters = |count: usize| ("", format!("BT /H 1 Tf <{}> Tj ET", "3042".repeat(count)).into_bytes());
    assert_eq!(
        pdf::pages(&with_streams(vec![letters(pdf::MAX_PAGE_GLYPHS)])).unwrap()[0].glyphs.len(),
        pdf::MAX_PAGE_GLYPHS
    );
    let one_page = with_streams(vec![letters(1), letters(pdf::MAX_PAGE_GLYPHS + 1)]);
    assert!(matches!(pdf::pages(&one_page), Err(PdfProblem::TooMuchText { page: Some(2) })));
    let one_byte_each = format!("BT /Unknown 1 Tf ({}) Tj ET", "a".repeat(pdf::MAX_PAGE_GLYPHS + 1));
    let one_byte_each = with_streams(vec![("", one_byte_each.into_bytes())]);
    assert!(matches!(pdf::pages(&one_byte_each), Err(PdfProblem::TooMuchText { page: Some(1) })));
    let many_pages = sharing(&[0; pdf::MAX_GLYPHS / 10_000 + 1], vec![letters(10_000)]);
    assert!(matches!(pdf::pages(&many_pages), Err(PdfProblem::TooMuchText { page: None })));
}

#[test]
fn forms_that_draw_forms_count_towards_the_limits() {
    const FORM: &str = "/Subtype /Form /BBox [0 0 842 842]";
    let nested = |depth: usize, innermost: &str| {
        let twice = (1..=depth).map(|next| (FORM, format!("/X{next} Do /X{next} Do").into_bytes()));
        pdf::pages(&sharing(&[0], twice.chain([(FORM, innermost.into())]).collect()))
    };
    let text = format!("BT /H 10 Tf 50 50 Td <{}> Tj ET", "3042".repeat(50));
    assert_eq!(nested(3, &text).unwrap()[0].glyphs.len(), 400);
    assert!(matches!(nested(12, &text), Err(PdfProblem::TooMuchText { page: Some(1) })));
    assert!(matches!(nested(40, ""), Err(PdfProblem::TooMuchDrawing { page: Some(1) })));
    assert!(matches!(nested(1, "/X0 Do"), Err(PdfProblem::TooMuchDrawing { page: Some(1) })));
}

#[test]
fn padding_around_a_file_is_passed_over() {
    let whole = document(&[Page::default().text(50.0, 50.0, "表紙")]);
    let header = b"HTTP/1.1 200 OK\r\n\r\n";
    for (before, after) in [(&b""[..], &[0; 20_000][..]), (header, b"\n<html><p>an object</p></html>")] {
        let padded = [before, &whole, after].concat();
        assert!(pdf::is_pdf(&padded));
        assert_eq!(pdf::pages(&padded).unwrap(), pdf::pages(&whole).unwrap());
    }
    assert!(matches!(pdf::pages(&[&whole[..whole.len() / 2], &[0; 9000]].concat()), Err(PdfProblem::Damaged)));
    assert!(!pdf::is_pdf("○町長　先頭に %PDF-1.4 とあります。".as_bytes()));
}

#[test]
fn short_columns_are_read_one_after_another_in_any_order_of_drawing() {
    let text = ["○議員　橋の点検の費用を", "伺います。町長、どうぞ。", "○町長　点検の費用は、二", "百万円です。"];
    for order in [[0, 1, 2, 3], [0, 2, 1, 3], [2, 3, 0, 1], [3, 2, 1, 0]] {
        let written = |show: fn(Page, f32, f32, &str) -> Page| {
            let line = |page, at: usize| show(page, 200.0 + 135.0 * (at / 2) as f32, 15.0 * (at % 2) as f32, text[at]);
            order.into_iter().fold(Page::default(), line)
        };
        assert_eq!(lines(written(|page, along, aside, line| page.text(along, 300.0 + aside, line))), text);
        assert_eq!(lines(written(|page, along, aside, line| page.vertical(500.0 - aside, along, line))), text);
    }
}

#[test]
fn columns_of_one_line_are_parted() {
    let page = Page::default().text(50.0, 300.0, "二百万円です。").text(200.0, 300.0, "○議長　散会します。");
    assert_eq!(lines(page.clone()), ["二百万円です。", "○議長　散会します。"]);
    assert_eq!(lines(page.text(200.0, 315.0, "以上。")), ["二百万円です。", "○議長　散会します。", "以上。"]);
}

#[test]
fn a_date_above_the_second_column_comes_before_the_first() {
    let page = Page::default().text(200.0, 280.0, "三月四日").text(50.0, 300.0, "お答えします。橋の点検").text(
        50.0,
        315.0,
        "にかかる費用は、合計で",
    );
    let page = page.text(180.0, 300.0, "二百万円です。");
    assert_eq!(lines(page), ["三月四日", "お答えします。橋の点検", "にかかる費用は、合計で", "二百万円です。"]);
}

#[test]
fn labels_that_are_drawn_first_stay_with_their_words() {
    let labels = Page::default().text(50.0, 300.0, "○議長").text(50.0, 315.0, "○町長");
    let page = labels.text(150.0, 300.0, "町長。").text(150.0, 315.0, "お答えします。");
    assert_eq!(lines(page), ["○議長　町長。", "○町長　お答えします。"]);
}

#[test]
fn digits_in_one_square_keep_their_order() {
    let head = || Page::default().vertical(500.0, 100.0, "総額は");
    let tail = |page: Page| page.vertical(500.0, 140.0, "億円です。").vertical(485.0, 100.0, "以上です。");
    for (digits, scale) in [("68", 1.0), ("11", 1.0), ("205", 0.66), ("４７", 0.5)] {
        let square = |page: Page| page.scaled(scale, 495.0, 135.0 + 3.8 * scale, |page| page.text(0.0, 0.0, digits));
        for page in [tail(square(head())), square(tail(head()))] {
            assert_eq!(lines(page), [&format!("総額は{digits}億円です。"), "以上です。"]);
        }
    }
}

#[test]
fn ruby_is_left_out_and_its_word_stays_whole() {
    let ruby = |page: Page, x, text| page.scaled(0.5, x, 290.0, |page| page.text(0.0, 0.0, text));
    let page = ruby(Page::default().text(50.0, 300.0, "浚"), 48.0, "しゅんせつ").text(66.0, 300.0, "渫に三");
    assert_eq!(
        lines(ruby(page.text(96.0, 300.0, "億"), 96.0, "おく").text(106.0, 300.0, "円です。")),
        ["浚渫に三億円です。"]
    );
    let vertical = Page::default().scaled(0.5, 508.0, 100.0, |page| page.vertical(0.0, 0.0, "きょうりょう"));
    assert_eq!(lines(vertical.vertical(500.0, 100.0, "橋梁の点検をします。")), ["橋梁の点検をします。"]);
    let small_print =
        Page::default().text(50.0, 300.0, "橋梁の点検").scaled(0.7, 50.0, 330.0, |page| page.text(0.0, 0.0, "おわり"));
    assert_eq!(lines(small_print), ["橋梁の点検", "おわり"]);
}

#[test]
fn a_page_number_just_below_a_vertical_line_stays_out_of_it() {
    let page = Page::default().vertical(420.0, 680.0, "点検の費用は、総額で二").text(417.5, 804.0, "1");
    assert_eq!(lines(page), ["点検の費用は、総額で二"]);
}

#[test]
fn tracking_puts_no_spaces_in_a_line() {
    assert_eq!(
        lines(Page::default().raw("6 Tc").text(50.0, 300.0, "○町長　総額は1,200万円です。")),
        ["○町長　総額は1,200万円です。"]
    );
}

#[test]
fn what_is_out_of_sight_or_a_watermark_is_left_out() {
    let page = Page::default()
        .text(50.0, 300.0, "点検を進めます。")
        .raw("q 0 0 10 10 re W n")
        .text(50.0, 315.0, "次頁です。")
        .raw("Q");
    assert_eq!(lines(page.raw("0.7 0.7 -0.7 0.7 460 130 cm").text(50.0, 300.0, "速報版")), ["点検を進めます。"]);
}

#[test]
fn actual_text_names_the_glyphs_that_it_marks() {
    let page =
        Page::default().text(50.0, 300.0, "総額は").raw("/Span << /ActualText (68) >> BDC").text(80.0, 300.0, "〓");
    assert_eq!(lines(page.raw("EMC").text(90.0, 300.0, "億円")), ["総額は68億円"]);
}

#[test]
fn pages_that_may_be_misread_are_told() {
    let line = || Page::default().text(50.0, 300.0, "点検の費用は、二百万円です。");
    assert_eq!(doubts(line().text(50.0, 303.0, "除雪を進めます。")), [Doubt::Overprint]);
    let side_by_side =
        line().text(250.0, 300.0, "伺います。").text(50.0, 315.0, "以上です。").text(250.0, 315.0, "終わります。");
    assert_eq!(doubts(side_by_side), [Doubt::Order]);
    let tiers = Page::default().vertical(500.0, 100.0, "点検の費用について伺います。除雪についても伺います。");
    assert_eq!(doubts(tiers.text(200.0, 150.0, "点検費は二百万円")), [Doubt::Crosswise]);
}

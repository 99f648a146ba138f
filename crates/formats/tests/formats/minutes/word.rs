//! Word files.

use std::io::{Cursor, Write};

use super::refusals::refusal;
use super::{facts, meeting, turns, warnings};

const STYLES: &str = r#"<w:styles><w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="Memo"><w:basedOn w:val="Secret"/></w:style></w:styles>"#;
const HEADER: &str = "<w:hdr><w:p><w:r><w:t>みどり野町議会総務委員会</w:t></w:r></w:p></w:hdr>";

/// A package whose main part, which comes first, has the name that Word for the web gives it.
fn word_file(body: &str) -> Vec<u8> {
    let related = |parts: &[(&str, &str)]| {
        let each = parts.iter().map(|(kind, part)| format!(r#"<Relationship Type="urn:x/{kind}" Target="{part}"/>"#));
        format!("<Relationships>{}</Relationships>", each.collect::<String>())
    };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        ("word/document2.xml", format!("<w:document><w:body>{body}</w:body></w:document>")),
        ("_rels/.rels", related(&[("officeDocument", "/word/document2.xml")])),
        ("word/_rels/document2.xml.rels", related(&[("styles", "styles.xml"), ("header", "header1.xml")])),
        ("word/styles.xml", STYLES.to_owned()),
        ("word/header1.xml", HEADER.to_owned()),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn run(text: &str) -> String {
    styled("", text)
}

fn styled(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

fn field(instruction: &[&str], result: Option<&str>) -> String {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let code: String = instruction.iter().map(|part| format!("<w:r><w:instrText>{part}</w:instrText></w:r>")).collect();
    [mark("begin"), code, result.map(|text| mark("separate") + &run(text)).unwrap_or_default(), mark("end")].concat()
}

fn text_box(text: &str) -> String {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", paragraph(text));
    format!("<w:r><mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback></w:r>")
}

#[test]
fn the_text_is_what_word_shows_once_changes_are_accepted() {
    let gone = run("旧9億円の");
    for middle in [
        format!("<w:moveFrom>{gone}</w:moveFrom><w:moveTo>{}</w:moveTo>", run("除雪")),
        format!("<w:del><w:r><w:br/><w:delText>給食</w:delText></w:r></w:del><w:ins>{}</w:ins>", run("除雪")),
        styled("<w:vanish/>", "9億円") + &styled(r#"<w:vanish w:val="0"/>"#, "除雪"),
        styled(r#"<w:rStyle w:val="Memo"/>"#, "9億円") + &styled("<w:dstrike/>", "8億円") + &run("除雪"),
        styled(r#"<w:vertAlign w:val="superscript"/>"#, "1)") + &run("除雪"),
        styled("<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>", "除雪"),
        format!("<w:r><w:ruby><w:rt>{}</w:rt><w:rubyBase>{}</w:rubyBase></w:ruby></w:r>", run("じょせつ"), run("除雪")),
        field(&[r#"EQ \* jc2 \* "Font:明朝" \o\ad(\s\up 9(じょ"#, "せつ),除", "雪)"], None),
        field(&[r"eq \o(\s\up 5(除),\s\do 2(雪))"], None),
        field(&["REF topic"], Some("除雪")),
        r#"<w:fldSimple w:instr="EQ \o\ad(\s\up 9(じょせつ),除雪)"/>"#.to_owned(),
        format!("</w:p><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}</w:p><w:p>", run("除")) + &run("雪"),
    ] {
        let body =
            format!("<w:p>{}<w:r><w:tab/></w:r>{middle}{}</w:p>", run("○町長（甲野一郎）"), run("のQ&amp;Aです。"));
        let found = turns(&meeting(word_file(&body)));
        assert_eq!(found, ["甲野一郎/町長/answers: 除雪のQ&Aです。"], "{middle}");
    }
}

#[test]
fn the_running_head_names_the_meeting() {
    let meeting = meeting(word_file(&paragraph("○町長（甲野一郎）　はい。")));
    assert_eq!(facts(&meeting), "みどり野町 みどり野町議会 みどり野町議会総務委員会 -");
}

#[test]
fn a_text_box_never_cuts_a_sentence_and_a_caption_is_not_spoken() {
    let file = word_file(&format!(
        "<w:p>{}{}</w:p><w:p>{}{}{}</w:p><w:p>{}</w:p>",
        text_box("令和7年6月10日"),
        run("○町長（甲野一郎）　説明します。"),
        run("除雪に必要となる経費は、総額で1,"),
        text_box("図1　前年度 900万円"),
        run("200万円です。"),
        text_box("○３番（丙田桜）　はい。"),
    ));
    let meeting = meeting(&file);
    assert_eq!(
        turns(&meeting),
        [
            "甲野一郎/町長/answers: 説明します。\n除雪に必要となる経費は、総額で1,200万円です。",
            "丙田桜/３番/asks: はい。"
        ]
    );
    assert!(meeting.date.is_some() && warnings(file)[0].contains("図1"));
}

#[test]
fn a_table_gives_a_turn_for_each_row_that_is_not_deleted() {
    let row = |properties: &str, cells: &[&str]| {
        let cells: String = cells.iter().map(|cell| format!("<w:tc>{}</w:tc>", paragraph(cell))).collect();
        format!("<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>")
    };
    let rows = [
        row("", &["役職", "氏名", "発言"]),
        row("", &["３番", "丙田　桜", "伺います。"]),
        row("<w:del/>", &["副町長", "丁村　正", "9億円です。"]),
        row("", &["町長", "甲野　一郎", "520万円です。"]),
        row("", &["", "", "以上です。"]),
    ];
    let found = turns(&meeting(word_file(&format!("<w:tbl>{}</w:tbl>", rows.concat()))));
    assert_eq!(found, ["丙田桜/３番/asks: 伺います。", "甲野一郎/町長/answers: 520万円です。\n以上です。"]);
}

#[test]
fn a_file_cut_short_is_refused() {
    let file = word_file(&paragraph("○町長（甲野一郎）　はい。"));
    assert!((4..file.len()).step_by(13).all(|length| refusal(&file[..length]).contains("cut short")));
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    for part in ["word/document2.xml", "xl/worksheets1.xml"] {
        let mut file = word_file("");
        let entry = memchr::memmem::find(&file, b"PK\x01\x02").unwrap();
        // The directory gives the unpacked size at 24, and the name at 46.
        file[entry + 24..][..4].copy_from_slice(&(513_u32 << 20).to_le_bytes());
        file[entry + 46..][..part.len()].copy_from_slice(part.as_bytes());
        assert!(refusal(file).contains("decompressed size is past the limit of 512 MiB"), "{part}");
    }
}

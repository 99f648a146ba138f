//! A Word file. Its paragraphs have named styles, so that an office can restyle them all at once.

use std::io::{self, Cursor, Write};

use askama::Template;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Paragraph, TITLE};

/// The parts that are the same in every file.
const PARTS: [(&str, &str); 4] = [
    ("[Content_Types].xml", include_str!("../../assets/word/types.xml")),
    ("_rels/.rels", include_str!("../../assets/word/package.rels")),
    ("word/_rels/document.xml.rels", include_str!("../../assets/word/document.rels")),
    ("word/styles.xml", include_str!("../../assets/word/styles.xml")),
];

#[derive(Template)]
#[template(path = "word_document.xml")]
struct Document {
    paragraphs: Vec<(Paragraph, String, String)>,
}

#[derive(Template)]
#[template(path = "word_properties.xml")]
struct Properties;

impl Paragraph {
    fn style(self) -> &'static str {
        ["Heading1", "Byline", "Heading2", "Turn"][self as usize]
    }
}

/// XML cannot hold these, and Word would refuse the file.
fn is_forbidden(c: char) -> bool {
    c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}')
}

pub(super) fn file(mut paragraphs: Vec<(Paragraph, String, String)>) -> io::Result<Vec<u8>> {
    paragraphs.iter_mut().flat_map(|(_, label, text)| [label, text]).for_each(|it| it.retain(|c| !is_forbidden(c)));
    let document = Document { paragraphs }.render().map_err(io::Error::other)?;
    let properties = Properties.render().map_err(io::Error::other)?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in
        PARTS.into_iter().chain([("word/document.xml", &*document), ("docProps/core.xml", &properties)])
    {
        // A fixed time keeps the file the same from run to run.
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(content.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

//! Minutes saved from Word, reduced to text.

use std::io::{BufReader, Cursor, Read};

use quick_xml::events::Event;

use super::MinutesProblem;
use crate::{Problem, files};

const WORD_BODY: &str = "word/document.xml";

/// The text of a `.docx`, a line for each paragraph. It is none for any other file.
pub(super) fn text(bytes: &[u8]) -> Option<Result<String, Problem>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let body = archive.by_name(WORD_BODY).ok()?;
    let size = body.size();
    Some(if size > files::MAX_FILE_BYTES {
        Err(Problem::past_size("the document's decompressed size", files::MAX_FILE_BYTES))
    } else {
        paragraphs(body.take(size + 1)).map_err(|cause| MinutesProblem::Office(cause.to_string()).into())
    })
}

fn paragraphs(xml: impl Read) -> quick_xml::Result<String> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(xml));
    let (mut text, mut event, mut skipped) = (String::new(), Vec::new(), Vec::new());
    loop {
        event.clear();
        match reader.read_event_into(&mut event)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "w:t" => {
                    let run = reader.read_text_into(tag.name(), &mut skipped)?;
                    text.push_str(&quick_xml::escape::unescape(&run)?);
                }
                // Furigana, tab stops, and the second copy of a text box.
                "w:rt" | "w:pPr" | "mc:Fallback" => _ = reader.read_to_end_into(tag.name(), &mut skipped)?,
                _ => {}
            },
            Event::Empty(tag) if tag.name().as_ref() == "w:tab" => text.push('\t'),
            Event::Empty(tag) if tag.name().as_ref() == "w:br" => text.push('\n'),
            Event::End(tag) if tag.name().as_ref() == "w:p" => text.push('\n'),
            Event::Eof => return Ok(text),
            _ => {}
        }
        skipped.clear();
    }
}

//! Minutes saved from Word, reduced to the text that Word shows once every change is accepted.

mod field;
mod story;
mod styles;
mod xml;

use std::io::{BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use shingi_core::Notice;

use super::MinutesProblem;
use super::html::Page;
use crate::{Problem, files};
use xml::{Xml, attribute, each_tag};

/// The text of a `.docx`, with its running heads. It is none for any other file.
pub(crate) fn page(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Option<Page>, Problem> {
    let Ok(zip) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
    let mut package = Package { zip, unpacked: 0 };
    let Some(main) = package.related("", "officeDocument")?.pop() else { return Ok(None) };
    if package.read(&main, is_document)? != Some(true) {
        return Ok(None);
    }
    let unseen = match package.related(&main, "styles")?.pop() {
        Some(part) => package.read(&part, styles::unseen)?.unwrap_or_default(),
        None => Default::default(),
    };
    let mut page = Page::default();
    for part in package.related(&main, "header")? {
        page.headings.extend(package.read(&part, |xml| story::read(xml, &unseen))?.map(story::Story::whole));
    }
    page.body = package.read(&main, |xml| story::read(xml, &unseen))?.unwrap_or_default().spoken(notices);
    Ok(Some(page.composed()))
}

/// The zip archive, whose parts name each other in lists of relationships.
struct Package<'a> {
    zip: zip::ZipArchive<Cursor<&'a [u8]>>,
    /// The size of the parts that were opened.
    unpacked: u64,
}

impl Package<'_> {
    /// What `parse` makes of the part called `name`, if there is one.
    fn read<T>(&mut self, name: &str, parse: impl FnOnce(Xml) -> quick_xml::Result<T>) -> Result<Option<T>, Problem> {
        let Ok(part) = self.zip.by_name(name) else { return Ok(None) };
        let size = part.size();
        self.unpacked = self.unpacked.saturating_add(size);
        if self.unpacked > files::MAX_FILE_BYTES {
            return Err(Problem::past_size("the document's decompressed size", files::MAX_FILE_BYTES));
        }
        let mut xml: Xml = quick_xml::Reader::from_reader(Box::new(BufReader::new(part.take(size + 1))));
        xml.config_mut().expand_empty_elements = true;
        parse(xml).map(Some).map_err(|cause| MinutesProblem::Office(cause.to_string()).into())
    }

    /// The parts of one `kind` that `part` refers to. The package's own name is empty.
    fn related(&mut self, part: &str, kind: &str) -> Result<Vec<String>, Problem> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let mut parts = Vec::new();
        let note = |tag: &BytesStart| {
            if attribute(tag, "Type").is_some_and(|uri| uri.rsplit('/').next() == Some(kind))
                && let Some(target) = attribute(tag, "Target")
            {
                let relative = || format!("{folder}{}", target.trim_start_matches("./"));
                parts.push(target.strip_prefix('/').map_or_else(relative, str::to_owned));
            }
        };
        self.read(&format!("{folder}_rels/{name}.rels"), |xml| each_tag(xml, note))?;
        Ok(parts)
    }
}

/// Whether the part is a text, and not a workbook or slides.
fn is_document(mut xml: Xml) -> quick_xml::Result<bool> {
    let mut buffer = Vec::new();
    loop {
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(root)) => return Ok(root.local_name().as_ref() == "document"),
            // The main part of a binary workbook is not XML.
            Ok(Event::Eof) | Err(_) => return Ok(false),
            Ok(_) => buffer.clear(),
        }
    }
}

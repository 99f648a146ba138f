//! The XML of one part of a Word file.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

pub(super) type Xml<'a> = quick_xml::Reader<Box<dyn BufRead + 'a>>;

pub(super) fn each_tag(mut xml: Xml, mut take: impl FnMut(&BytesStart)) -> quick_xml::Result<()> {
    let mut buffer = Vec::new();
    loop {
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) => take(&tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// The value of an attribute, whatever its prefix.
pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

//! A `*_Minutes.html` file: one speech, some of whose paragraphs are marked for linking.

use std::sync::Arc;

use scraper::Html;
use shingi_core::Passage;
use shingi_core::{Meeting, Span, SpeakerRole, Speech};

use super::Input;

/// The marked paragraphs of `html`, each with its tables if the file gives them.
pub(super) fn read(html: &str) -> Vec<(Input, Option<Vec<String>>)> {
    let document = Html::parse_document(html);
    let (mut text, mut marked) = (String::new(), Vec::new());
    for paragraph in document.root_element().descendent_elements().filter(|element| element.value().name() == "p") {
        let start = text.len();
        text.extend(paragraph.text().flat_map(str::lines).map(str::trim));
        if let Some(id) = paragraph.attr("data-mblink-sentence-id") {
            let tables = paragraph.attr("data-mblink-table-ids");
            let tables = tables.map(|ids| ids.split_whitespace().map(str::to_owned).collect());
            marked.push((id.to_owned(), Passage { speech: 0, span: Span::new(start, text.len()) }, tables));
        }
        text.push('\n');
    }
    let speeches = vec![Speech { text, role: SpeakerRole::Official, ..Speech::default() }];
    let meeting = Arc::new(Meeting { speeches, ..Meeting::default() });
    let input = |(id, place, tables)| (Input { id, paragraph: Some((Arc::clone(&meeting), place)) }, tables);
    marked.into_iter().map(input).collect()
}

//! The summariser, through its public interface. All texts are about a fictional town.

mod faithfulness;
mod limits;
mod style;

use shingi_japanese::Document;
use shingi_summary::{Request, Summarizer, Turn};

fn summary(turn: Turn, text: &str, length: usize) -> String {
    written_by(Summarizer::builtin(), turn, text, length)
}

fn written_by(summarizer: &Summarizer, turn: Turn, text: &str, length: usize) -> String {
    let document = Document::new(text);
    summarizer.summarize(&Request { turn: Some(turn), ..Request::new(&[(&document).into()], length) }).to_string()
}

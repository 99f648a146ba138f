//! The summariser, through its public interface. All texts are about a fictional town.

mod faithfulness;
mod limits;
mod style;

use shingi_summary::{Request, Side, Summarizer};

fn summary(side: Side, text: &str, length: usize) -> String {
    Summarizer::builtin().summarize(&Request { side: Some(side), ..Request::new(&[text], length) }).to_string()
}

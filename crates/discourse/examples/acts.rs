//! Prints the acts of each line of standard input. A line may start with `member` or `official` and a tab.

use std::io;

use shingi_core::SpeakerRole;
use shingi_discourse::{Act, acts_by};
use shingi_japanese::Document;

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let line = line?;
        let (role, text) = match line.split_once('\t') {
            Some(("member", text)) => (SpeakerRole::Member, text),
            Some(("official", text)) => (SpeakerRole::Official, text),
            _ => (SpeakerRole::Unknown, line.as_str()),
        };
        for sentence in Document::new(text).sentences() {
            let part = |(span, act): (shingi_core::Span, Act)| match act {
                Act::AnnouncesTopic(_) => format!("[AnnouncesTopic]{}", span.slice(text)),
                Act::RepeatsQuestion(_) => format!("[RepeatsQuestion]{}", span.slice(text)),
                _ => format!("[{act:?}]{}", span.slice(text)),
            };
            println!("{role:?}\t{}", acts_by(sentence, role).into_iter().map(part).collect::<String>());
        }
    }
    Ok(())
}

//! The limit on a topic that a user gives.

use crate::Message;
use crate::text::fits;

/// The most characters in a topic. Each of its words is sought in every sentence.
pub const LONGEST_TOPIC: usize = 200;

/// A topic has more than [`LONGEST_TOPIC`] characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the topic is past the limit of {LONGEST_TOPIC} characters; give it as one phrase or sentence")]
pub struct LongTopic;

impl LongTopic {
    /// Refuses a topic that is past the limit.
    pub fn check(topic: &str) -> Result<(), Self> {
        if fits(topic, LONGEST_TOPIC) { Ok(()) } else { Err(Self) }
    }
}

impl Message for LongTopic {
    fn japanese(&self) -> String {
        format!("論点が長すぎます。{LONGEST_TOPIC}字以内の語句か一文で書いてください。")
    }

    fn is_warning(&self) -> bool {
        true
    }
}

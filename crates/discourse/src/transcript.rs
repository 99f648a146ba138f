//! A meeting whose sentences are each read at most once, however many analyses ask for them.

use std::sync::Arc;

use shingi_core::{Meeting, Passage};
use shingi_japanese::{Document, Sentence, UserDictionary};

/// A meeting with a lazy [`Document`] for each speech. Clones share what has been read.
///
/// An analysis takes `impl Into<Transcript>`: a `&Meeting` alone, or a `&Transcript` that others read too.
#[derive(Clone, Debug)]
pub struct Transcript<'a> {
    meeting: &'a Meeting,
    dictionary: &'a UserDictionary,
    documents: Arc<[Document<'a>]>,
}

impl<'a> Transcript<'a> {
    /// Reads `meeting` with the user's words. Computes nothing yet.
    pub fn new(meeting: &'a Meeting, dictionary: &'a UserDictionary) -> Self {
        let documents = meeting.speeches.iter().map(|speech| Document::new(&speech.text).with_dictionary(dictionary));
        Self { meeting, dictionary, documents: documents.collect() }
    }

    /// One for each of `meetings`.
    pub fn all(meetings: &'a [Meeting], dictionary: &'a UserDictionary) -> Vec<Self> {
        meetings.iter().map(|meeting| Self::new(meeting, dictionary)).collect()
    }

    /// What was said.
    pub fn meeting(&self) -> &'a Meeting {
        self.meeting
    }

    /// The user's words, for reading another text alike.
    pub fn dictionary(&self) -> &'a UserDictionary {
        self.dictionary
    }

    /// The speech at that position in the meeting.
    pub fn document(&self, speech: usize) -> &Document<'a> {
        &self.documents[speech]
    }

    /// The sentences that `passage` overlaps.
    pub fn sentences_in(&self, passage: Passage) -> impl DoubleEndedIterator<Item = Sentence<'_>> + Clone {
        self.document(passage.speech).sentences_in(passage.span)
    }
}

impl<'a> From<&'a Meeting> for Transcript<'a> {
    fn from(meeting: &'a Meeting) -> Self {
        Self::new(meeting, UserDictionary::empty())
    }
}

impl<'a> From<&Transcript<'a>> for Transcript<'a> {
    fn from(transcript: &Self) -> Self {
        transcript.clone()
    }
}

//! What `summarize` and `qa` ask of the summariser.

use shingi_core::{Government, Meeting, Speech};
use shingi_summary::{Request, Source, Turn};

/// The files of both tasks are from the assembly of this government, so their 都 is the speaker's own.
const GOVERNMENT: &str = "東京都";

/// A request that owns its texts.
#[derive(Clone)]
pub(crate) struct OwnedRequest {
    pub source: String,
    pub turn: Option<Turn>,
    pub topic: String,
    pub headline: String,
    pub question: String,
    pub length: usize,
}

impl OwnedRequest {
    /// A meeting whose one speech is the source.
    pub fn meeting(&self) -> Meeting {
        let speeches = vec![Speech { text: self.source.clone(), ..Speech::default() }];
        Meeting { government: Government::named(GOVERNMENT), speeches, ..Meeting::default() }
    }

    /// The request, for `sources` that are just the speech of [`Self::meeting`].
    pub fn borrowed<'a>(&'a self, sources: &'a [Source<'a>]) -> Request<'a> {
        let Self { turn, topic, headline, question, length, .. } = self;
        Request { turn: *turn, topic, headline, question, ..Request::new(sources, *length) }
    }
}

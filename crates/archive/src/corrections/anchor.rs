//! Finding corrected words again in a changed text, or finding that they are gone.
//!
//! An anchor quotes the words with as much context as set them apart from all others in the meeting. It moves only
//! to a place that has all of that, and only if there is just one.

use std::cell::OnceCell;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{head, tail};
use shingi_core::{Meeting, Span};
use shingi_dialogue::Passage;
use xxhash_rust::xxh3::Xxh3;

use crate::fold::{compact, each_compact, is_figure};

/// Stands between speeches. A stop follows it, so that every sentence comes after one.
const BOUNDARY: char = '\u{1}';
/// The least context, in characters before and after, stopping at the ends of the sentence. What an amount is
/// for stands before it.
const NEAREST: (usize, usize) = (30, 15);
/// The context that is tried next, across sentences and speeches.
const FURTHER: [usize; 3] = [40, 160, 640];
/// How alike a reworded passage must be to what it was, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.7;

/// A stretch of a speech.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The id of the speech.
    pub speech: String,
    /// The bytes of that speech.
    pub span: Span,
}

impl Place {
    /// Where `passage` of `meeting` is.
    pub fn of(meeting: &Meeting, passage: Passage) -> Self {
        Self { speech: meeting.speeches[passage.speech].id.clone(), span: passage.span }
    }

    /// The passage of `meeting` that it names, if there is one.
    pub fn passage(&self, meeting: &Meeting) -> Option<Passage> {
        let speech = meeting.speeches.iter().position(|speech| speech.id == self.speech)?;
        meeting.speeches[speech].text.get(self.span.start..self.span.end).filter(|words| !words.trim().is_empty())?;
        Some(Passage { speech, span: self.span })
    }
}

/// A meeting's words in one folded string.
pub(crate) struct Text<'a> {
    meeting: &'a Meeting,
    /// Of the words exactly as they are, so that positions in them hold.
    hash: u64,
    folded: OnceCell<Folded>,
    without_figures: OnceCell<String>,
}

struct Folded {
    text: String,
    /// For each character: its byte in `text`, its speech, and the byte there that it came from.
    origins: Vec<(usize, usize, usize)>,
}

impl<'a> Text<'a> {
    pub fn new(meeting: &'a Meeting) -> Self {
        let mut hasher = Xxh3::new();
        for speech in &meeting.speeches {
            hasher.update(speech.text.as_bytes());
            hasher.update(&[0]);
        }
        Self { meeting, hash: hasher.digest(), folded: OnceCell::new(), without_figures: OnceCell::new() }
    }

    fn folded(&self) -> &Folded {
        self.folded.get_or_init(|| {
            let (mut text, mut origins) = (String::from_iter([BOUNDARY, '。']), Vec::new());
            for (index, speech) in self.meeting.speeches.iter().enumerate() {
                let mut push = |origin: usize, c: char| {
                    origins.push((text.len(), index, origin));
                    text.push(c);
                };
                each_compact(&speech.text, &mut push);
                [BOUNDARY, '。'].into_iter().for_each(|c| push(speech.text.len(), c));
            }
            Folded { text, origins }
        })
    }

    fn folded_span(&self, Passage { speech, span }: Passage) -> Span {
        let origins = &self.folded().origins;
        let at =
            |byte: usize| origins[origins.partition_point(|&(_, index, origin)| (index, origin) < (speech, byte))].0;
        Span::new(at(span.start), at(span.end))
    }

    /// The passage that a span within one speech came from.
    fn passage(&self, span: Span) -> Option<Passage> {
        let origins = &self.folded().origins;
        let origin = |byte: usize| origins.get(origins.partition_point(|&(at, ..)| at < byte));
        let (&(_, speech, start), &(_, last_speech, end)) = (origin(span.start)?, origin(span.end)?);
        let span = (speech == last_speech).then(|| Span::new(start, end).trimmed(&self.meeting.speeches[speech].text));
        Some(Passage { speech, span: span.filter(|span| !span.is_empty())? })
    }

    /// Each byte at which `words` start, where they overlap too.
    fn starts(&self, words: String) -> impl Iterator<Item = usize> {
        let text = &self.folded().text;
        let from = move |start: usize| Some(start + text[start..].find(&words)?);
        let first = from(0);
        std::iter::successors(first, move |&last| {
            (last < text.len()).then(|| from(text.ceil_char_boundary(last + 1)))?
        })
    }

    /// The one place at which `words` stand in `context`.
    fn find(&self, words: &str, Context { before, after }: &Context) -> Option<Span> {
        let (before, after) = (compact(before), compact(after));
        let start = self.starts([&before, words, &after].concat()).exactly_one().ok()? + before.len();
        Some(Span::new(start, start + words.len()))
    }

    /// Whether no other place has `words` in `context` even with other figures, which a revision could change to these.
    fn is_alone(&self, words: &str, Context { before, after }: &Context) -> bool {
        let pattern = [before, words, after].concat().replace(is_figure, "");
        self.without_figures.get_or_init(|| self.folded().text.replace(is_figure, "")).matches(&pattern).count() <= 1
    }

    /// The one place at which something much like `words` stands in `context`.
    fn find_reworded(&self, words: &str, Context { before, after }: &Context) -> Option<Span> {
        let (text, before, after) = (&self.folded().text, compact(before), compact(after));
        let between = |start: usize| {
            let span = Span::new(start, start + text[start..].find(&after)?);
            let found = span.slice(text);
            let may_be = !found.contains(BOUNDARY) && found.len() <= 2 * words.len();
            (found == words || (may_be && strsim::normalized_levenshtein(found, words) >= LEAST_LIKENESS))
                .then_some(span)
        };
        self.starts(before.clone()).filter_map(|start| between(start + before.len())).exactly_one().ok()
    }
}

/// The folded words before and after a quotation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Context {
    before: String,
    after: String,
}

/// Some words of a meeting. It is stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Anchor {
    /// As written. Empty where format 1 kept only the speech and span of a meeting that had gone.
    pub quotation: String,
    /// The sentences that hold them, to show the user what was corrected.
    pub surroundings: String,
    pub speaker: Option<String>,
    /// The id of the speech, and the bytes of it, where they last stood.
    pub speech: String,
    pub span: Span,
    /// What sets them apart; `None` if nothing near does.
    context: Option<Context>,
    /// What sets them apart even if they are reworded.
    wide_context: Option<Context>,
    /// Where they stand in each text that they have been found in, by its hash.
    known: Vec<(u64, Passage)>,
}

impl Anchor {
    pub fn new(text: &Text, passage: Passage) -> Self {
        let (speech, span) = (&text.meeting.speeches[passage.speech], text.folded_span(passage));
        let folded = &text.folded().text;
        let (before, words, after) = (&folded[..span.start], span.slice(folded), &folded[span.end..]);
        let ends_sentence = ['。', BOUNDARY];
        let (near_before, near_after) = (tail(before, NEAREST.0), head(after, NEAREST.1));
        let nearest = Context {
            before: near_before[near_before.rfind(ends_sentence).unwrap_or(0)..].to_owned(),
            after: near_after
                .split_inclusive(ends_sentence)
                .next()
                .filter(|_| !words.ends_with('。'))
                .unwrap_or_default()
                .to_owned(),
        };
        let further = FURTHER
            .map(|reach| Context { before: tail(before, reach).to_owned(), after: head(after, reach).to_owned() });
        let telling =
            [&nearest].into_iter().chain(&further).filter(|it| text.find(words, it) == Some(span)).collect_vec();
        let (stop, source) = (shingi_core::text::STOP, &speech.text);
        let first = source[..passage.span.start].rsplit(stop).next().unwrap_or_default();
        let last = source[passage.span.end..].split_inclusive(stop).next().filter(|_| !words.ends_with('。'));
        Self {
            quotation: passage.text(text.meeting).to_owned(),
            surroundings: [
                tail(first, NEAREST.0),
                passage.text(text.meeting),
                head(last.unwrap_or_default(), NEAREST.1),
            ]
            .concat(),
            speaker: speech.speaker.clone(),
            speech: speech.id.clone(),
            span: passage.span,
            context: telling.iter().find(|it| text.is_alone(words, it)).or(telling.last()).map(|&it| it.clone()),
            wide_context: further.iter().find(|it| text.find_reworded(words, it) == Some(span)).cloned(),
            known: vec![(text.hash, passage)],
        }
    }

    /// Words of which only the place is known.
    pub fn unquoted(speech: String, span: Span) -> Self {
        Self { speech, span, ..Self::default() }
    }

    /// Forgets what surrounded the words. They are then found only in a text that they have been found in.
    pub fn forget_context(&mut self) {
        (self.context, self.wide_context) = (None, None);
    }

    /// Where the words stand, if they have been found in `text`.
    pub fn passage(&self, text: &Text) -> Option<Passage> {
        self.known.iter().find(|(hash, _)| *hash == text.hash).map(|&(_, passage)| passage)
    }

    /// Looks for the words in `text`, and moves there if they are found. With `may_be_reworded`, they may have
    /// changed a little while what surrounds them has not.
    pub fn follow(&mut self, text: &Text, may_be_reworded: bool) {
        let words = compact(&self.quotation);
        // A name may have been put right, but words do not pass to someone else while their speaker is still there.
        let speeches = &text.meeting.speeches;
        let is_same_speaker = |found: &Passage| {
            speeches[found.speech].speaker == self.speaker
                || speeches.iter().all(|speech| speech.speaker != self.speaker)
        };
        let search = || {
            let reworded = || text.find_reworded(&words, self.wide_context.as_ref().filter(|_| may_be_reworded)?);
            text.passage(self.context.as_ref().and_then(|context| text.find(&words, context)).or_else(reworded)?)
                .filter(is_same_speaker)
        };
        let by_place = || Place { speech: self.speech.clone(), span: self.span }.passage(text.meeting);
        if let Some(passage) = self.passage(text).or_else(|| if words.is_empty() { by_place() } else { search() }) {
            self.move_to(text, passage);
        }
    }

    /// Says that the words stand at `passage` in `text`.
    pub fn move_to(&mut self, text: &Text, passage: Passage) {
        let earlier = std::mem::replace(self, Self::new(text, passage)).known;
        self.known.extend(earlier.into_iter().filter(|(hash, _)| *hash != text.hash));
    }
}

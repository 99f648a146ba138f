//! The boxes for an exchange's summaries, and for the sentences that answer its question.

use itertools::Itertools;
use shingi_archive::Place;
use shingi_core::text::sentences;
use shingi_core::{Span, SpeakerRole};
use shingi_dialogue::Passage;
use shingi_findings::rows::QuestionRow;
use shingi_findings::{Change, Digest, Discussion};
use shingi_report::html::ExchangeCard;

use super::editor::{AnswerSpeech, Choice, Editor, FormBox, Input, state, value};
use crate::failure::Result;
use crate::reply;

/// How many later speeches are offered at first, and how many more each time that the user asks.
const OFFERED_SPEECHES: usize = 15;

impl AnswerSpeech {
    pub fn is_chosen(&self) -> bool {
        self.sentences.iter().any(|sentence| sentence.is_chosen)
    }
}

/// The key of the box for the summary of `passage`.
pub(crate) fn summary_key(passage: Passage) -> String {
    format!("summary-{}-{}", passage.speech, passage.span.start)
}

/// The sentences of `text`, cut also where one of `chosen` starts or ends within one.
fn units(text: &str, chosen: &[Span]) -> Vec<Span> {
    let cut = |sentence: Span| {
        let inner = chosen
            .iter()
            .flat_map(|span| [span.start, span.end])
            .filter(move |&at| sentence.start < at && at < sentence.end);
        let bounds = inner.chain([sentence.start, sentence.end]).sorted();
        bounds.tuple_windows().map(|(start, end)| Span::new(start, end).trimmed(text))
    };
    sentences(text).into_iter().flat_map(cut).filter(|span| !span.is_empty()).collect()
}

impl<'a> Editor<'a> {
    /// Corrects the exchange at `index`, or makes one of the form's passage.
    pub(super) fn exchange(&self, index: Option<usize>) -> Result<reply::Reply> {
        let (request, record, view) = (self.request, &self.opened.record, self.opened.view());
        let (lang, discussion) = (request.lang, index.map(|index| &record.findings.discussions[index]));
        request.reply(&index.map(|index| QuestionRow::marked(record, index)).unwrap_or_default(), false, || {
            let mut boxes =
                discussion.into_iter().flat_map(Discussion::digests).map(|it| self.summary(it)).collect_vec();
            boxes.push(self.pairing(discussion)?);
            self.page(lang.pick("質疑を修正", "Correct an exchange"))
                .note_if(discussion.is_none(), self.passage.text(&record.meeting))
                .with(discussion.map(|discussion| ExchangeCard { view, discussion }))?
                .with([self.form(boxes)])
        })
    }

    fn who(&self, speech: usize) -> String {
        let view = self.opened.view();
        format!("{} {}", view.byline(speech).trim(), view.speaker(speech))
    }

    fn summary(&self, digest: &Digest) -> FormBox<'a> {
        let (lang, meeting, key) = (self.request.lang, &self.opened.record.meeting, summary_key(digest.passage));
        let side = match digest.passage == self.passage {
            true => lang.pick("質問の要約", "The question's summary"),
            false => lang.pick("答弁の要約", "The answer's summary"),
        };
        let stored = digest.summary.to_string();
        let attached = self.attaching("summary").filter(|_| self.request.text("part") == Some(&key));
        let input = Input::Summary {
            question: value(&Place::of(meeting, self.passage)),
            text: attached.map_or(&stored, |correction| &correction.row.value).clone(),
            source: digest.passage.text(meeting),
        };
        self.form_box(
            &key,
            digest.passage,
            &format!("{side}（{}）", self.who(digest.passage.speech)),
            state([&*stored]),
            input,
        )
    }

    fn pairing(&self, discussion: Option<&Discussion>) -> Result<FormBox<'a>> {
        let (lang, meeting) = (self.request.lang, &self.opened.record.meeting);
        let chosen = match self.attaching("pairing").map(|correction| &correction.edit.change) {
            Some(Change::Pairing(answers)) => answers.iter().flatten().copied().collect_vec(),
            _ => discussion.iter().flat_map(|it| &it.answers).map(|answer| answer.passage).collect(),
        };
        let asker = &meeting.speeches[self.passage.speech].speaker;
        let mut later = (self.passage.speech + 1..meeting.speeches.len()).filter(|&index| {
            let speech = &meeting.speeches[index];
            speech.role != SpeakerRole::Chair && speech.speaker != *asker && !speech.text.trim().is_empty()
        });
        let count = self.request.parsed("speeches", str::parse::<usize>)?.unwrap_or(OFFERED_SPEECHES);
        let offered = later.by_ref().take(count).chain(chosen.iter().map(|passage| passage.speech)).sorted().dedup();
        let reply = |speech: usize| {
            let text = &meeting.speeches[speech].text;
            let spans =
                chosen.iter().filter(|passage| passage.speech == speech).map(|passage| passage.span).collect_vec();
            let choice = |span: Span| Choice {
                value: value(&Place::of(meeting, Passage { speech, span })),
                label: span.slice(text).to_owned(),
                note: String::new(),
                is_chosen: spans.iter().any(|chosen| chosen.overlaps(span)),
            };
            let opening = shingi_report::clipped(text.trim(), 40).into_owned();
            AnswerSpeech {
                speaker: self.who(speech),
                opening,
                sentences: units(text, &spans).into_iter().map(choice).collect(),
            }
        };
        let replies = offered.map(reply).collect_vec();
        let was =
            state(replies.iter().flat_map(|reply| &reply.sentences).filter(|it| it.is_chosen).map(|it| &*it.value));
        let more = later.next().map(|_| self.url(&[("speeches", &count.saturating_add(OFFERED_SPEECHES).to_string())]));
        let title =
            lang.pick("この質問に答えている文（すべて選ぶ）", "The sentences that answer this question (choose all)");
        let pairing = self.form_box("pairing", self.passage, title, was, Input::Sentences(replies, more));
        // Where no question was found, saving says that there is one, even if nothing answers it.
        Ok(FormBox { was: pairing.was.filter(|_| discussion.is_some()), ..pairing })
    }
}

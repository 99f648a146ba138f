//! The words that a finding points at, among their neighbours.

use shingi_archive::MeetingId;
use shingi_core::{CharSpan, Span, SpeakerRole};
use shingi_dialogue::Passage;
use shingi_findings::rows::SpeechRow;
use shingi_report::html::{AmountRows, AmountTable, ExchangeCard, Links, Speeches};

use super::meeting::{Opened, transcript_url};
use crate::failure::{Failure, Result};
use crate::page::Page;
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::Request;
use crate::urls;

/// The meeting of the speech in the path, and the words that the fields `start` and `end` choose.
/// Without them, those are the whole speech.
pub(super) fn locate(request: &Request) -> Result<(Opened, Passage)> {
    let id = request.segment("speech");
    let opened = Opened::new(
        request,
        request.archive()?.meeting_of(id, request.parsed("meeting", str::parse)?.map(MeetingId))?,
    )?;
    let speeches = &opened.record.meeting.speeches;
    let speech = speeches.iter().position(|speech| speech.id == id).ok_or_else(|| request.not_found())?;
    let text = &speeches[speech].text;
    let span = match request.parsed("start", str::parse)?.zip(request.parsed("end", str::parse)?) {
        Some((start, end)) => (start <= end).then(|| CharSpan { start, end }.bytes(text)).flatten(),
        None => Some(Span::new(0, text.len())),
    };
    let outside = || {
        Failure::bad(
            request.lang.pick("start と end が発言の範囲にありません。", "start and end are not within the speech"),
        )
    };
    Ok((opened, Passage { speech, span: span.ok_or_else(outside)? }))
}

pub(crate) fn evidence(request: &Request) -> Result<Reply> {
    let (lang, (opened, passage)) = (request.lang, locate(request)?);
    let (view, index) = (opened.view(), passage.speech);
    let (meeting, findings, speech) = (&opened.record.meeting, &opened.record.findings, view.speech(index));
    request.reply(&SpeechRow::all(meeting)[index..=index], false, || {
        let whole = Passage { speech: index, span: Span::new(0, speech.text.len()) };
        let mentions = findings.mentions_in(whole);
        // In a long speech, the amounts from the evidence onward are the ones to show.
        let first = mentions.partition_point(|mention| mention.sentence.end <= passage.span.start);
        let mentions = &mentions[first.min(mentions.len().saturating_sub(Paging::ROWS.page))..];
        let mentions = &mentions[..mentions.len().min(Paging::ROWS.page)];
        let around = findings
            .discussions
            .iter()
            .filter(|discussion| discussion.digests().any(|digest| digest.passage.overlaps(index, passage.span)));
        let exchanges: Vec<_> =
            around.take(Paging::LONG_ROWS.page).map(|discussion| ExchangeCard { view, discussion }).collect();
        let title = lang.pick(format!("{}の発言", view.speaker(index)), format!("Speech: {}", view.speaker(index)));
        let mut page = Page::new(title)
            .link(view.heading(), urls::meeting(opened.id))
            .link(lang.pick("会議録の中で読む", "Read it in the transcript"), transcript_url(&opened, index));
        let may_ask = speech.role != SpeakerRole::Official && findings.discussion_at(whole).is_none();
        if let Some(url) = opened.links.correction(meeting, speech, whole.span).filter(|_| may_ask) {
            page = page.link(lang.pick("質問として答弁と対応づける", "Pair it with answers, as a question"), url);
        }
        let shown = index.saturating_sub(1)..meeting.speeches.len().min(index + 2);
        page = page.with([Speeches::new(view, shown, Some(passage))])?;
        if !exchanges.is_empty() {
            page = page.heading(lang.pick("この発言を含む質疑", "Its questions and answers")).with(exchanges)?;
        }
        if !mentions.is_empty() {
            let rows = vec![AmountRows { view, mentions }];
            let table = AmountTable { lang, has_links: !opened.budget.items.is_empty(), rows };
            page = page.heading(lang.pick("この発言の金額", "Its amounts")).with([table])?;
        }
        Ok(page)
    })
}

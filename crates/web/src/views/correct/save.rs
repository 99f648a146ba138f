//! Saving what a correction form sends.

use askama::Template;
use itertools::Itertools;
use shingi_archive::{MeetingId, NewCorrection, Place};
use shingi_core::Meeting;
use shingi_findings::newsletter::Placement;
use shingi_findings::{Change, Edit};
use shingi_money::Role;
use shingi_report::Lang;

use super::editor::{LONGEST_SUMMARY, LONGEST_TITLE, state};
use crate::failure::{Failure, Result};
use crate::page::Page;
use crate::reply::Reply;
use crate::request::Request;

/// The fields of one box. A program may send one correction, with no key after the names.
struct Sent<'a> {
    request: &'a Request,
    suffix: String,
}

impl Sent<'_> {
    fn name(&self, field: &str) -> String {
        format!("{field}{}", self.suffix)
    }

    fn state(&self) -> String {
        state(self.request.values(&self.name("value")))
    }

    /// What the user left as it was is the machine's word, not theirs.
    fn is_changed(&self) -> bool {
        self.request.values(&self.name("was")).next().is_none_or(|was| state([was]) != self.state())
    }

    fn is_typed(&self) -> bool {
        matches!(self.request.text(&self.name("kind")), Some("summary" | "topic" | "headline"))
    }

    /// What was typed, if it has from one to `longest` characters.
    fn typed(&self, longest: usize) -> Result<String> {
        let (lang, text) = (self.request.lang, self.state());
        let kind = lang.edit(self.request.text(&self.name("kind")).unwrap_or_default());
        let advice = lang.pick(
            format!("{kind}は1〜{longest}字で書いてください。"),
            format!("A {kind} has 1 to {longest} characters."),
        );
        if (1..=longest).contains(&text.chars().count()) { Ok(text) } else { Err(Failure::bad(advice)) }
    }

    fn correction(&self) -> Result<NewCorrection> {
        let (request, value) = (self.request, self.name("value"));
        let place = |json: &str| serde_json::from_str::<Place>(json);
        let change = match request.text(&self.name("kind")) {
            Some("role") => Change::Role(request.required(&value, |name| Role::parse(name).ok_or("no such role"))?),
            Some("link") => Change::Link(request.required(&value, |json| serde_json::from_str(json))?),
            Some("pairing") => {
                Change::Pairing(request.values(&value).unique().map(place).try_collect().map_err(Failure::malformed)?)
            }
            Some("summary") => {
                let question = request.parsed(&self.name("question"), place)?;
                Change::Summary { question, text: self.typed(LONGEST_SUMMARY)? }
            }
            Some("topic") => Change::Topic(self.typed(LONGEST_TITLE)?),
            Some("headline") => Change::Headline(self.typed(LONGEST_TITLE)?),
            Some("placement") => {
                let named =
                    |name: &str| Placement::ALL.into_iter().find(|it| it.name() == name).ok_or("no such placement");
                Change::Placement(request.required(&value, named)?)
            }
            _ => return Err(Failure::malformed("`kind` is missing or not valid")),
        };
        Ok(Edit { at: request.required(&self.name("at"), place)?, change })
    }
}

/// Joins each run of neighbouring sentences into one answer.
fn join(sentences: Vec<Place>, meeting: &Meeting) -> Vec<Place> {
    let join = |one: Place, next: Place| {
        let passages = one.passage(meeting).zip(next.passage(meeting)).filter(|(one, next)| one.speech == next.speech);
        let between =
            passages.and_then(|(one, next)| meeting.speeches[one.speech].text.get(one.span.end..next.span.start));
        match between.is_some_and(|between| between.trim().is_empty()) {
            true => Ok(Place { span: one.span.cover(next.span), ..one }),
            false => Err((one, next)),
        }
    };
    sentences.into_iter().coalesce(join).collect()
}

/// What was typed, when it could not be saved.
#[derive(Template)]
#[template(path = "unsaved.html")]
struct Unsaved {
    lang: Lang,
    texts: Vec<String>,
}

pub(crate) fn save(request: &Request) -> Result<Reply> {
    let mut boxes = request.values("box").map(|key| Sent { request, suffix: format!(".{key}") }).collect_vec();
    if boxes.is_empty() {
        boxes.push(Sent { request, suffix: String::new() });
    }
    boxes.retain(Sent::is_changed);
    match store(request, &boxes) {
        Err(failure) if request.is_page() && boxes.iter().any(Sent::is_typed) => {
            let (lang, texts) = (request.lang, boxes.iter().filter(|sent| sent.is_typed()).map(Sent::state).collect());
            let page = Page::new(failure.title(lang)).with([failure.notice(lang)])?.with([Unsaved { lang, texts }])?;
            request.report(failure.status, &(), page)
        }
        stored => stored.and_then(|()| request.go_on(request.local_url("here").unwrap_or("/corrections"))),
    }
}

fn store(request: &Request, boxes: &[Sent]) -> Result<()> {
    let archive = request.archive()?;
    let mut corrections: Vec<NewCorrection> = boxes.iter().map(Sent::correction).try_collect()?;
    if let Some(first) = corrections.first() {
        let id = archive.meeting_of(&first.at.speech, request.parsed("meeting", str::parse)?.map(MeetingId))?;
        for (sent, correction) in boxes.iter().zip(&mut corrections) {
            if let Change::Pairing(answers) = &mut correction.change
                && !sent.suffix.is_empty()
            {
                *answers = join(std::mem::take(answers), &archive.meeting(id)?);
            }
        }
        let superseded = boxes.iter().map(|sent| request.parsed(&sent.name("supersedes"), str::parse)).flatten_ok();
        archive.correct(id, &corrections, &superseded.collect::<Result<Vec<_>>>()?)?;
    }
    request.parsed("undo", str::parse)?.map(|id| archive.undo(id)).transpose()?;
    request.parsed("redo", str::parse)?.map(|id| archive.redo(id)).transpose()?;
    Ok(())
}

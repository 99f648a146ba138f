//! Reads labels/exchanges, and puts each label back on its meeting.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::Deserialize;
use shingi_core::{CharSpan, Meeting, Passage, Span};
use shingi_dialogue::{QuestionLabel, QuestionStatus};
use shingi_discourse::Intent;
use shingi_formats::minutes;
use shingi_learn::model_file::fingerprint;
use shingi_summary::AnswerKind;

/// The first is a random draw. The others were chosen for being hard.
const FILES: [&str; 2] = ["exchanges", "turns"];

/// A speech's id, a first character, and one past the last.
type Place = (String, usize, usize);

/// A line of any of the files.
#[derive(Deserialize)]
struct Record {
    file: String,
    question_passage: Place,
    answer_passage: Option<Place>,
    #[serde(default)]
    answer_passages: Vec<Place>,
    #[serde(alias = "valid")]
    status: String,
    #[serde(default)]
    marks: Vec<(usize, usize, Intent)>,
    #[serde(flatten)]
    written: Option<Written>,
    #[serde(skip)]
    is_random: bool,
}

/// What a labeller wrote of a real exchange.
#[derive(Clone, Deserialize)]
pub struct Written {
    pub title: String,
    pub question: String,
    pub answer: String,
    pub must: Vec<Vec<String>>,
    pub kind: AnswerKind,
    pub due: Option<String>,
    asks: (usize, usize),
    answers: Vec<(usize, usize)>,
}

/// A real exchange.
pub struct Exchange {
    pub passages: [Passage; 2],
    /// Those that ask, and those that answer.
    pub sentences: [Vec<Span>; 2],
    pub written: Written,
}

pub struct Labelled {
    pub file: String,
    pub meeting: Meeting,
    /// Each with whether it is of the random draw.
    pub questions: Vec<(QuestionLabel, bool)>,
    /// Passages of officials, with those of their sentences that have an intent.
    pub replies: Vec<(Passage, Vec<(Span, Intent)>)>,
    pub exchanges: Vec<Exchange>,
}

/// Every meeting that has a label, and the fingerprint of the labels.
pub fn read(data: &Path) -> Result<(Vec<Labelled>, u64)> {
    let (mut by_file, mut texts) = (BTreeMap::<String, Vec<Record>>::new(), Vec::new());
    for name in FILES {
        let path = format!("labels/exchanges/{name}.jsonl");
        let text = std::fs::read_to_string(&path).context(path.clone())?;
        for (line, json) in (1..).zip(text.lines()) {
            let record: Record = serde_json::from_str(json).with_context(|| format!("{path}:{line}"))?;
            by_file.entry(record.file.clone()).or_default().push(Record { is_random: name == FILES[0], ..record });
        }
        texts.push(text);
    }
    let joined = by_file.par_iter().map(|(file, records)| join(data, file, records).context(file.clone()));
    Ok((joined.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect(), fingerprint(texts)))
}

fn join(data: &Path, file: &str, records: &[Record]) -> Result<Vec<Labelled>> {
    let meetings = minutes::read(file, &std::fs::read(data.join(file))?, &Default::default())?.meetings;
    let unlabelled =
        |meeting| Labelled { file: file.to_owned(), meeting, questions: vec![], replies: vec![], exchanges: vec![] };
    let mut all: Vec<Labelled> = meetings.into_iter().map(unlabelled).collect();
    for record in records {
        let (id, ..) = &record.question_passage;
        let holder = all.iter_mut().find(|it| it.meeting.speeches.iter().any(|speech| speech.id == *id));
        add(holder.with_context(|| format!("no speech has the id {id}"))?, record)?;
    }
    all.retain(|it| !it.questions.is_empty());
    Ok(all)
}

fn add(Labelled { meeting, questions, replies, exchanges, .. }: &mut Labelled, record: &Record) -> Result<()> {
    let bytes = |speech: usize, (start, end): (usize, usize)| {
        CharSpan { start, end }.bytes(&meeting.speeches[speech].text).with_context(|| format!("no {start}-{end}"))
    };
    let find = |(id, start, end): &Place| {
        let speech = meeting.speeches.iter().position(|it| it.id == *id).with_context(|| format!("no speech {id}"))?;
        anyhow::Ok(Passage { speech, span: bytes(speech, (*start, *end))? })
    };
    let (question, answer) = (find(&record.question_passage)?, record.answer_passage.as_ref().map(find).transpose()?);
    let status = match (record.status.as_str(), answer) {
        ("not_question", _) => QuestionStatus::Remark,
        ("unanswered", _) => QuestionStatus::Unanswered,
        (valid, Some(answer)) => QuestionStatus::Checked(answer, valid == "ok"),
        (_, None) => QuestionStatus::Answered(record.answer_passages.iter().map(find).collect::<Result<_>>()?),
    };
    questions.push((QuestionLabel { question, status }, record.is_random));
    let Some(answer) = answer else { return Ok(()) };
    let marks = record.marks.iter().map(|&(start, end, intent)| Ok((bytes(answer.speech, (start, end))?, intent)));
    replies.push((answer, marks.collect::<Result<_>>()?));
    if let Some(written) = record.written.clone() {
        let answers = written.answers.iter().map(|&it| bytes(answer.speech, it)).collect::<Result<_>>()?;
        let sentences = [vec![bytes(question.speech, written.asks)?], answers];
        exchanges.push(Exchange { passages: [question, answer], sentences, written });
    }
    Ok(())
}

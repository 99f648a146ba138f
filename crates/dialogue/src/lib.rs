//! Pairs questions with their answers in assembly minutes.

mod exchange;

pub use exchange::{Answer, Dialogue, Exchange, Passage, SpeechKind};
use shingi_core::text::{head, sentences};
use shingi_core::{Meeting, Span, SpeakerRole};
use shingi_learn::retrieval::{Index, Weighting, terms, top};

/// Types the speeches of `meeting` and pairs its questions with their answers.
pub fn analyze(meeting: &Meeting) -> Dialogue {
    let mut dialogue = Dialogue::default();
    let mut open = 0;
    for (speech, said) in meeting.speeches.iter().enumerate() {
        let text = &said.text;
        let kind = match said.role {
            SpeakerRole::Member => {
                open = dialogue.exchanges.len();
                let asks = |sentence: &Span| {
                    ["伺います。", "か。", "ください。"].iter().any(|end| sentence.slice(text).ends_with(end))
                };
                for part in sentences(text).split_inclusive(asks).filter(|part| part.last().is_some_and(asks)) {
                    let ask = part[part.len() - 1];
                    let topic = head(ask.slice(text).split("について").next().unwrap_or_default(), 20).to_owned();
                    let question = Passage { speech, span: part[0].cover(ask) };
                    dialogue.exchanges.push(Exchange { topic, question, asks: vec![ask], answers: vec![], round: 1 });
                }
                if dialogue.exchanges.len() > open { SpeechKind::Question } else { SpeechKind::Opinion }
            }
            SpeakerRole::Official if dialogue.exchanges.len() > open => {
                let asked = &mut dialogue.exchanges[open..];
                let index = Index::new(asked.iter().map(|it| terms(it.question.text(meeting))), Weighting::Cosine);
                for part in sentences(text).chunk_by(|_, next| !head(next.slice(text), 40).contains("についてで"))
                {
                    let span = part[0].cover(part[part.len() - 1]);
                    let scores = index.scores(&terms(span.slice(text)));
                    if let Some(&best) = top(&scores, 1).first() {
                        asked[best]
                            .answers
                            .push(Answer { passage: Passage { speech, span }, confidence: scores[best] });
                    }
                }
                SpeechKind::Answer
            }
            SpeakerRole::Official => SpeechKind::Report,
            _ => SpeechKind::Progress,
        };
        dialogue.kinds.push(kind);
    }
    dialogue
}

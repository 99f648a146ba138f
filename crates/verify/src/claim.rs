//! A claim, parted into who is said to have spoken and what they are said to have said.

use std::ops::Range;

use shingi_core::{Date, Span};

use crate::lexicon::Class;
use crate::speaker;
use crate::statement::{Aspect, Kind, Polarity, Statement, Word};

/// What follows the person to whom words are attributed.
const SOURCE_MARKS: [&str; 7] = ["は", "が", "も", "によると", "によれば", "の説明", "の答弁"];
/// How speakers' own institutions are named. Those who speak for one seldom name it.
const INSTITUTIONS: [&str; 15] =
    ["都", "道", "府", "県", "市", "区", "町", "村", "国", "省", "庁", "内閣", "教育委員会", "教委", "局"];

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub statement: Statement,
    /// How much each word needs evidence.
    pub weights: Vec<f32>,
    /// The words that name the speaker.
    pub person: Option<Range<usize>>,
    /// How many words come before "…と述べた".
    pub reported: usize,
}

impl Claim {
    /// Takes all of `text` as content, as for a summary.
    pub fn plain(text: &str, said_on: Option<Date>) -> Self {
        let statement = Statement::new(text, said_on);
        let weights = statement.words.iter().map(Word::weight).collect();
        Self { reported: statement.words.len(), statement, weights, person: None }
    }

    /// Reads a claim about the assembly of `government`. `is_speaker` knows who spoke there.
    pub fn attributed(text: &str, said_on: Option<Date>, government: &str, is_speaker: impl Fn(&str) -> bool) -> Self {
        let mut claim = Self::plain(text, said_on);
        let compounds = claim.compounds();
        let text = claim.statement.text();
        let marked = |span: Span| SOURCE_MARKS.iter().any(|mark| text[span.end..].starts_with(mark));
        let first_topic = compounds.iter().find(|(_, span)| marked(*span)).map(|(_, span)| *span);
        let person = compounds.iter().find(|&&(_, span)| {
            let name = span.slice(text);
            marked(span) && (is_speaker(name) || Some(span) == first_topic && speaker::is_person(name))
        });
        claim.person = person.map(|(words, _)| words.clone());
        for (words, span) in &compounds {
            let name = span.slice(text);
            let is_own = INSTITUTIONS.contains(&name.trim_end_matches('内')) || name == "政府";
            let acts = Some(*span) == first_topic && INSTITUTIONS.iter().any(|kind| name.ends_with(kind));
            let is_elsewhere =
                !government.is_empty() && name.ends_with(['都', '道', '府', '県', '市', '区', '町', '村']);
            if is_own || acts && !is_elsewhere {
                claim.weights[words.clone()].iter_mut().for_each(|weight| *weight = weight.min(0.1));
            }
        }
        for (at, _) in text.match_indices(government).filter(|_| !government.is_empty()) {
            let own = Span::new(at, at + government.len());
            let named =
                claim.statement.words.iter().zip(&mut claim.weights).filter(|(word, _)| word.span.overlaps(own));
            named.for_each(|(_, weight)| *weight = 0.0);
        }
        claim.set_aside_reporting();
        claim
    }

    pub fn words(&self) -> &[Word] {
        &self.statement.words
    }

    pub fn text(&self) -> &str {
        self.statement.text()
    }

    /// The speaker, as the claim names them.
    pub fn person(&self) -> Option<&str> {
        let words = &self.words()[self.person.clone()?];
        Some(self.name_span(words).slice(self.text()))
    }

    /// The runs of nouns, with where they stand.
    fn compounds(&self) -> Vec<(Range<usize>, Span)> {
        let words = self.words();
        let mut found: Vec<(Range<usize>, Span)> = Vec::new();
        for (index, word) in words.iter().enumerate() {
            // The dictionary cuts given names in kana into verbs and particles.
            let continues = |last: &Span| {
                let gap = &self.text()[last.end.min(word.span.start)..word.span.start];
                gap.is_empty()
                    || last.start == 0
                        && speaker::is_person(&word.key)
                        && !gap.contains(['の', 'は', 'が', 'を', 'に', '、'])
            };
            match found.last_mut() {
                Some((run, span)) if continues(span) => (run.end, span.end) = (index + 1, word.span.end),
                _ => found.push((index..index + 1, self.name_span(&words[index..=index]))),
            }
        }
        found
    }

    /// Where `words` stand, with any kana that open the claim before them.
    fn name_span(&self, words: &[Word]) -> Span {
        let span = words[0].span.cover(words[words.len() - 1].span);
        let opens = span.start == self.words()[0].span.start && !self.text()[..span.start].contains(['、', '「', 'の']);
        Span::new(if opens { 0 } else { span.start }, span.end)
    }

    /// Takes the weight off "…との考えを示した", which is the claim writer's and not the speaker's.
    fn set_aside_reporting(&mut self) {
        if let Some(person) = self.person.clone() {
            self.weights[person.clone()].fill(0.0);
            if self.words().get(person.end).is_some_and(|word| matches!(word.key.as_str(), "説明" | "答弁" | "よる"))
            {
                self.weights[person.end] = 0.0;
            }
        }
        let Some((last, earlier)) = self.statement.words.split_last() else { return };
        let is_quoted = self.text()[..last.span.start].ends_with(['と', '、']);
        let reports = last.entry.is(Class::Report) && last.polarity == Polarity::Affirmed;
        if !reports || !(is_quoted || self.person.is_some()) {
            return;
        }
        let is_frame = |(word, weight): &(&Word, &f32)| word.entry.is(Class::Frame) || **weight == 0.0;
        self.reported = earlier.len() - earlier.iter().zip(&self.weights).rev().take_while(is_frame).count();
        self.weights[self.reported..].fill(0.0);
        // The past tense of the report is not that of the nouns before it.
        let nouns = self.statement.words[..self.reported].iter_mut().rev();
        for word in nouns.take_while(|word| !word.is_predicate && word.kind != Kind::Verb) {
            word.aspect = Aspect::Unmarked;
        }
    }
}

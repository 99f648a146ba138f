//! A claim, parted into who is said to have spoken and what they are said to have said.

use itertools::Itertools;
use shingi_core::text::Script;
use shingi_core::{Date, Span};
use shingi_discourse::{KINDS_OF_GOVERNMENT, OwnGovernment, Transcript, is_institution, is_person, is_speaker};
use shingi_japanese::{Document, Unit, UserDictionary};

use crate::lists::reporting;
use crate::statement::{Kind, Role, Stage, Statement, Word};

/// The most characters in a name before its title.
const LONGEST_NAME: usize = 8;
/// The most characters in a title that the dictionary has cut off from a name in kana.
const LONGEST_TITLE: usize = 3;
/// The weight of an institution that its own speakers would not name.
const UNSPOKEN: f32 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    /// What is said, without who said it and "…と述べた".
    pub statement: Statement,
    /// How much each word needs evidence.
    pub weights: Vec<f32>,
    /// The speaker, as the claim names them.
    pub person: Option<String>,
    /// The first word of what is said about the subject: the last predicate with its object.
    pub comment: usize,
    /// Whether it is put forward as a fact. A summary only retells, and may ask or demand as its source does.
    pub stands_alone: bool,
}

impl Claim {
    /// Takes all of `text` as content, as for a summary.
    pub fn plain(text: &str, dictionary: &UserDictionary, said_on: Option<Date>) -> Self {
        let statement = Statement::whole(&Document::new(text).with_dictionary(dictionary), said_on);
        let weights = statement.words.iter().map(Word::weight).collect();
        Self { comment: comment(&statement.words), statement, weights, person: None, stands_alone: false }
    }

    /// Reads a claim about the meeting of `transcript`.
    pub fn attributed(text: &str, transcript: &Transcript) -> Self {
        let meeting = transcript.meeting();
        let (dictionary, name) = (transcript.dictionary(), meeting.government.name.as_deref().unwrap_or_default());
        let speakers = meeting.speeches.iter().unique_by(|speech| (&speech.speaker, &speech.title)).collect_vec();
        let whole = Self::plain(text, dictionary, meeting.date);
        let person = whole.speaker(|person| speakers.iter().any(|speech| is_speaker(person, speech, name)));
        let attribution = person.map(|person| whole.attribution(person));
        let report = whole.report(attribution);
        let dateline = report.and_then(|_| whole.dateline(meeting.date));
        let mut content = whole.text()[..report.map_or(whole.text().len(), |(start, _)| start)].to_owned();
        for aside in [attribution, dateline].into_iter().flatten().sorted().rev() {
            content.drain(aside.start.min(content.len())..aside.end.min(content.len()));
        }
        while let Some(shorter) = reporting::JOINTS.strip_suffix(&content).filter(|_| report.is_some()) {
            content.truncate(shorter.len());
        }
        // Read on its own, what is reported has the modality that the speaker gave it, and is no hearsay.
        let content = format!("{}。", content.trim_start_matches('、').trim_end_matches('。'));
        let mut claim = Self { stands_alone: true, ..Self::plain(&content, dictionary, meeting.date) };
        claim.person = person.map(|person| whole.quote(person).to_owned());
        let ends_in_noun = claim.words().last().is_some_and(|last| last.stage == Stage::Unmarked);
        if let Some(stage) = report.and_then(|(_, stage)| stage.or(ends_in_noun.then_some(Stage::Mentioned))) {
            claim
                .statement
                .words
                .iter_mut()
                .filter(|word| word.stage != Stage::Done)
                .for_each(|word| word.stage = stage);
        }
        claim.weigh_down_government(OwnGovernment::of(meeting), name);
        claim
    }

    pub fn words(&self) -> &[Word] {
        &self.statement.words
    }

    pub fn text(&self) -> &str {
        &self.statement.text
    }

    pub fn quote(&self, span: Span) -> &str {
        span.slice(self.text())
    }

    /// Its runs of words that are marked as the source of what follows.
    fn sources(&self) -> impl Iterator<Item = Span> {
        let compounds = self.words().iter().map(|word| word.compound).dedup();
        compounds.filter(|span| reporting::SOURCE_MARKS.starts(&self.text()[span.end..]))
    }

    /// Where it names the one who spoke. `has_spoken` knows who did.
    fn speaker(&self, has_spoken: impl Fn(&str) -> bool) -> Option<Span> {
        self.sources().enumerate().find_map(|(index, span)| {
            // The dictionary cuts a name in kana into verbs and particles.
            let (before, name, whole) = (&self.text()[..span.start], self.quote(span), Span::new(0, span.end));
            let ends_in_kana = before.ends_with(|c| Script::of(c) == Script::Hiragana && !"のたるいてで".contains(c));
            let is_opening = before.chars().count() <= LONGEST_NAME && !before.contains('、') && is_person(name);
            if is_opening && (has_spoken(self.quote(whole)) || ends_in_kana && name.chars().count() <= LONGEST_TITLE) {
                return Some(whole);
            }
            (name.chars().count() > 1 && !is_institution(name) && has_spoken(name) || index == 0 && is_person(name))
                .then_some(span)
        })
    }

    /// `person` with its mark, and with the party or office before it, which a speech seldom names.
    fn attribution(&self, person: Span) -> Span {
        let after = &self.text()[person.end..];
        let rest = reporting::SOURCE_MARKS.strip_prefix(after).unwrap_or(after).trim_start_matches(['で', 'は', '、']);
        let affiliation = self.words().iter().rfind(|it| it.role == Some(Role::Of) && it.phrase.end == person.start);
        Span::new(affiliation.map_or(person.start, |it| it.compound.start), self.text().len() - rest.len())
    }

    /// Where "…との考えを示した" starts, which is the claim writer's and not the speaker's, and whether it reports a
    /// demand or a question.
    fn report(&self, attribution: Option<Span>) -> Option<(usize, Option<Stage>)> {
        let words = self.words();
        let is_quoted =
            |word: &Word| ["と", "と、", "ことを"].iter().any(|it| self.text()[..word.span.start].ends_with(it));
        // The する of 明らかにした only completes the verb.
        let (at, verb) = words.iter().enumerate().rev().take(2).find(|(_, word)| word.kind != Kind::Function)?;
        if !verb.is(reporting::VERBS) || verb.is_denied || !is_quoted(verb) && attribution.is_none() {
            return None;
        }
        // The one who was asked, as in 町長に求めた, is as a rule not named in the speech.
        let is_addressee = |word: &Word| {
            let name = self.quote(word.compound);
            self.text()[word.compound.end..].starts_with('に') && (is_person(name) || is_institution(name))
        };
        let is_frame = |word: &&Word| word.is(reporting::NOUNS) && word.compound == word.span || is_addressee(word);
        let first = words[..at].iter().rev().take_while(is_frame).last().unwrap_or(verb);
        let demands = verb.class() == "requesting" || verb.is(reporting::DEMANDING);
        let asks = verb.class() == "asking" || verb.is(reporting::QUESTIONING);
        Some((first.span.start, demands.then_some(Stage::Demanded).or(asks.then_some(Stage::Asked))))
    }

    /// Where it says at which sitting, as in 4日の町議会で, unless that is on another day than `held_on`.
    fn dateline(&self, held_on: Option<Date>) -> Option<Span> {
        let words = self.words();
        let at = words
            .iter()
            .position(|it| it.role == Some(Role::Other) && reporting::SITTINGS.ends(self.quote(it.compound)))?;
        let before =
            words[..at].iter().rev().take_while(|it| it.compound == words[at].compound || it.figure().is_some());
        let is_that_day = |word: &Word| match (word.figure(), held_on) {
            (Some(it), Some(day)) if it.unit == Unit::Day => it.value == Some(day.day().into()),
            (Some(it), Some(day)) if it.unit == Unit::Month => it.value == Some(day.month().into()),
            (Some(it), Some(day)) if it.unit == Unit::Year => it.value == Some(day.year().into()),
            _ => true,
        };
        before.clone().all(is_that_day).then(|| before.last().unwrap_or(&words[at]).span.cover(words[at].phrase))
    }

    /// Those who speak for a government or one of its offices seldom name it.
    fn weigh_down_government(&mut self, own: OwnGovernment, name: &str) {
        let (Statement { text, words }, topic) = (&self.statement, self.sources().next());
        let names = text.match_indices(name).map(|(at, name)| Span::new(at, at + name.len())).collect_vec();
        for (word, weight) in words.iter().zip(&mut self.weights) {
            let phrase = word.compound.slice(text).trim_end_matches('内');
            let is_office = Some(word.compound) == topic && is_institution(phrase) && !KINDS_OF_GOVERNMENT.ends(phrase);
            if !name.is_empty() && names.iter().any(|span| span.overlaps(word.span)) {
                *weight = 0.0;
            } else if is_office || own.is_called(phrase) || KINDS_OF_GOVERNMENT.has(phrase) {
                *weight = weight.min(UNSPOKEN);
            }
        }
    }
}

/// Where the last clause starts, if there are several, and otherwise the last two runs of words.
fn comment(words: &[Word]) -> usize {
    let earlier = &words[..words.len().saturating_sub(1)];
    let runs = (1..words.len()).rev().filter(|&at| words[at - 1].ends_compound() && words[at].kind != Kind::Function);
    let last_clause = earlier.iter().rposition(|word| word.ends_clause() && word.key != "よる").map(|end| end + 1);
    last_clause.or(runs.take(2).last().filter(|_| words.len() > 2)).unwrap_or(0)
}

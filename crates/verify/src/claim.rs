//! A claim, parted into who is said to have spoken and what they are said to have said.

use shingi_core::text::{Phrases, Script};
use shingi_core::{Date, Span, phrases};

use crate::lexicon::Class;
use crate::speaker;
use crate::statement::{Aspect, Kind, Polarity, Role, Statement, Word};

/// What follows the person to whom words are attributed.
const SOURCE_MARKS: &Phrases = phrases!("は が も によると によれば の説明 の答弁");
/// How speakers' own institutions are named. Those who speak for one seldom name it.
const INSTITUTIONS: &Phrases = phrases!("都 道 府 県 市 区 町 村 国 省 庁 内閣 教育委員会 教委 局");

/// The most characters in a name before its title.
const LONGEST_NAME: usize = 8;
/// The weight of an institution that its own speakers would not name.
const UNSPOKEN: f32 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub statement: Statement,
    /// How much each word needs evidence.
    pub weights: Vec<f32>,
    /// Where it names the speaker.
    person: Option<Span>,
    /// How many words come before "…と述べた".
    pub reported: usize,
    /// The first word of what is said about the subject: the last predicate with its object.
    pub comment: usize,
}

impl Claim {
    /// Takes all of `text` as content, as for a summary.
    pub fn plain(text: &str, said_on: Option<Date>) -> Self {
        let statement = Statement::new(text, said_on);
        let weights = statement.words.iter().map(Word::weight).collect();
        let reported = statement.words.len();
        Self { comment: comment(&statement.words), reported, statement, weights, person: None }
    }

    /// Reads a claim about the assembly of `government`. `is_speaker` knows who spoke there.
    pub fn attributed(text: &str, said_on: Option<Date>, government: &str, is_speaker: impl Fn(&str) -> bool) -> Self {
        let mut claim = Self::plain(text, said_on);
        let compounds = claim.compounds();
        let text = claim.statement.text();
        let marked = |span: Span| SOURCE_MARKS.starts(&text[span.end..]);
        let first_topic = compounds.iter().copied().find(|&span| marked(span));
        claim.person = compounds.iter().filter(|&&span| marked(span)).find_map(|&span| {
            // The dictionary cuts a name in kana into verbs and particles.
            let (before, name) = (&text[..span.start], span.slice(text));
            let ends_in_kana = before.ends_with(|c| Script::of(c) == Script::Hiragana && !"のたるいてで".contains(c));
            let is_opening = before.chars().count() <= LONGEST_NAME && !before.contains('、');
            let whole = Span::new(0, span.end);
            if is_opening
                && speaker::is_person(name)
                && (is_speaker(whole.slice(text)) || ends_in_kana && name.chars().count() <= 3)
            {
                return Some(whole);
            }
            let is_named = !INSTITUTIONS.has(name) && is_speaker(name);
            (is_named || Some(span) == first_topic && speaker::is_person(name)).then_some(span)
        });
        let mut unspoken = Vec::new();
        for &span in &compounds {
            let name = span.slice(text);
            let is_own = INSTITUTIONS.has(name.trim_end_matches('内')) || name == "政府";
            let acts = Some(span) == first_topic && INSTITUTIONS.ends(name);
            let is_elsewhere = !government.is_empty() && name.ends_with(speaker::KINDS_OF_GOVERNMENT);
            unspoken.extend((is_own || acts && !is_elsewhere).then_some((span, UNSPOKEN)));
        }
        let own_names = text.match_indices(government).filter(|_| !government.is_empty());
        unspoken.extend(own_names.map(|(at, name)| (Span::new(at, at + name.len()), 0.0)));
        for (span, most) in unspoken {
            claim.weigh_down(span, most);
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
        Some(self.person?.slice(self.text()))
    }

    /// Where its runs of words stand.
    fn compounds(&self) -> Vec<Span> {
        let runs = self.words().chunk_by(|a, b| a.span.end == b.span.start);
        runs.map(|run| run[0].span.cover(run[run.len() - 1].span)).collect()
    }

    fn weigh_down(&mut self, span: Span, most: f32) {
        let inside = self.statement.words.iter().zip(&mut self.weights).filter(|(word, _)| word.span.overlaps(span));
        inside.for_each(|(_, weight)| *weight = weight.min(most));
    }

    /// Takes the weight off "…との考えを示した", which is the claim writer's and not the speaker's.
    fn set_aside_reporting(&mut self) {
        if let Some(person) = self.person {
            let text = self.statement.text();
            let mark = SOURCE_MARKS.list().iter().find(|mark| text[person.end..].starts_with(*mark));
            let attribution = Span::new(person.start, person.end + mark.map_or(0, |mark| mark.len()));
            // A speech seldom names the party or office that a claim puts before the name.
            let affiliation = self.words().iter().rfind(|word| word.span.end + 'の'.len_utf8() == person.start);
            let affiliation = affiliation.filter(|word| word.particle == Some(Role::Of)).map(|word| word.compound);
            let attribution = affiliation.map_or(attribution, |affiliation| affiliation.cover(attribution));
            self.weigh_down(attribution, 0.0);
        }
        let Some((last, earlier)) = self.statement.words.split_last() else { return };
        let is_quoted = self.text()[..last.span.start].ends_with(['と', '、']);
        let reports = last.entry.is(Class::Report) && last.polarity == Polarity::Affirmed;
        if !reports || !(is_quoted || self.person.is_some()) {
            return;
        }
        // The one who was asked, as in 町長に求めた, is as a rule not named in the speech.
        let is_addressee = |word: &Word| {
            let head = earlier.iter().rfind(|other| other.compound == word.compound).unwrap_or(word);
            let name = word.compound.slice(self.statement.text());
            head.particle == Some(Role::Goal) && (speaker::is_person(name) || INSTITUTIONS.has(name) || name == "政府")
        };
        let is_frame =
            |(word, weight): &(&Word, &f32)| word.entry.is(Class::Frame) || **weight == 0.0 || is_addressee(word);
        self.reported = earlier.len() - earlier.iter().zip(&self.weights).rev().take_while(is_frame).count();
        self.weights[self.reported..].fill(0.0);
        self.comment = comment(&self.statement.words[..self.reported]);
        // The past tense of the report is not that of the nouns before it.
        let nouns = self.statement.words[..self.reported].iter_mut().rev();
        for word in nouns.take_while(|word| !word.is_predicate && word.kind != Kind::Verb) {
            word.aspect = Aspect::Unmarked;
        }
    }
}

/// Where the last clause starts, if there are several, and otherwise the last two runs of words.
fn comment(words: &[Word]) -> usize {
    let earlier = &words[..words.len().saturating_sub(1)];
    let run_ends = || (1..words.len()).rev().filter(|&at| words[at].compound != words[at - 1].compound);
    earlier
        .iter()
        .rposition(|word| word.ends_clause() && word.key != "よる" && !speaker::is_person(&word.key))
        .map(|end| end + 1)
        .or_else(|| run_ends().nth(1))
        .unwrap_or(0)
}

//! Names the subject of an exchange. One model gives each noun the chance of being in a clerk's subheading, and a
//! second chooses among the phrases that the likeliest nouns make.

mod nouns;

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{Script, fits, tail};
use shingi_japanese::{Document, Token};
use shingi_learn::Features;
use shingi_learn::boosting::Booster;
use shingi_learn::linear::argmax;
use shingi_learn::retrieval::{Term, terms};

use self::nouns::{Noun, nouns};
use crate::outline::{share, term_set};
use crate::ranking::Ranking;
use crate::stacked::{ADDED, Item, Labelled, Stacked};

/// The penalty of the linear models.
const L2: f64 = 6.0;
/// In characters.
const LONGEST: usize = 20;
/// About how many characters other than hiragana a clerk's subheading has.
const USUAL_SIZE: f32 = 8.0;
/// The most nouns in a phrase as it was said.
const MOST_NOUNS: usize = 4;
/// How many phrases as said are weighed, and of how many the pairs are.
const MOST_PHRASES: usize = 12;
const MOST_JOINED: usize = 5;
/// What is left of the merit of two nouns that a clerk did not join.
const UNSOUND: f32 = 0.6;
/// In tokens. Of a longer sentence only the end is read.
const LONGEST_SENTENCE: usize = 150;

/// Where words stand.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Topic,
    Heading,
    Announced,
    Question,
    LeadIn,
    Answer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SubheadingModel {
    nouns: Stacked,
    phrases: Stacked,
}

/// An exchange, with its topic and heading ready to be tokenised.
struct Material<'a> {
    question: &'a Ranking<'a>,
    answer: Option<&'a Ranking<'a>>,
    named: [Document<'a>; 2],
}

/// A noun, with where it stands and the chance that a summary draws on that place.
struct Mention<'a> {
    noun: Noun<'a>,
    terms: Vec<Term>,
    origin: Origin,
    chance: f32,
    /// Counts the stretches of text.
    place: usize,
}

/// One run of mentions, or two that are joined by の.
struct Phrase {
    text: String,
    runs: [Range<usize>; 2],
    /// The F that is expected against a clerk's subheading.
    worth: f32,
}

impl Phrase {
    /// Its overlap with a clerk's `title`. Joined nouns may be nonsense, so they count in full only in the clerk's order.
    fn merit(&self, mentions: &[Mention], title: &str) -> f32 {
        let place = |run: &Range<usize>| title.rfind(tail(&mentions[run.end - 1].noun.text, 2));
        let is_sound =
            self.runs[1].is_empty() || place(&self.runs[0]).is_some_and(|first| Some(first) < place(&self.runs[1]));
        overlap(&self.text, title) * if is_sound { 1.0 } else { UNSOUND }
    }
}

impl<'a> Material<'a> {
    fn new(question: &'a Ranking<'a>, answer: Option<&'a Ranking<'a>>) -> Self {
        let dictionary = question.request.sources[0].document.dictionary();
        let named = [question.request.topic, question.request.headline];
        Self { question, answer, named: named.map(|text| Document::of_one_sentence(text).with_dictionary(dictionary)) }
    }

    /// The nouns of the few sentences that may name the subject.
    fn mentions(&self) -> Vec<Mention<'_>> {
        let mut places: Vec<(&[Token], Origin, f32)> = Vec::new();
        for (document, origin) in self.named.iter().zip([Origin::Topic, Origin::Heading]) {
            places.extend(document.sentences().map(|sentence| (sentence.tokens(), origin, 1.0)));
        }
        for (side, origin) in [(Some(self.question), Origin::Question), (self.answer, Origin::Answer)] {
            let Some(side) = side else { continue };
            let (standings, statements) = (side.standings(), &side.outline.statements);
            let announced = side.outline.subjects.iter().take(2).map(|(it, _)| (it, Origin::Announced, 1.0));
            let likely = standings.iter().take(2).map(|it| (&statements[it.sentence], origin, it.chance));
            let opening = standings.iter().skip(2).filter(|it| it.sentence == 0 && origin == Origin::Question);
            let opening = opening.map(|it| (&statements[0], Origin::LeadIn, it.chance));
            places.extend(announced.chain(likely).chain(opening).map(|(it, origin, chance)| {
                let tokens = it.sentence.tokens();
                let [start, end] =
                    [it.span.start, it.span.end].map(|at| tokens.partition_point(|it| it.span.start < at));
                (&tokens[start.max(end.saturating_sub(LONGEST_SENTENCE))..end], origin, chance)
            }));
        }
        let of_place = |(place, (tokens, origin, chance))| {
            nouns(tokens).into_iter().map(move |noun| Mention { terms: terms(&noun.text), noun, origin, chance, place })
        };
        places.into_iter().enumerate().flat_map(of_place).collect()
    }

    fn noun_features<T>(&self, mentions: &[Mention], keep: impl Fn(&Features) -> T) -> Vec<Item<T>> {
        let (question, mut named) = (&self.question.outline, Features::new());
        let counts = mentions.iter().map(|it| it.noun.text.as_str()).counts();
        let said_in = |origin: Origin| {
            let own = mentions.iter().filter(|it| it.origin == origin);
            own.flat_map(|it| it.terms.iter().copied()).sorted_unstable().dedup().collect_vec()
        };
        let sets = [Origin::Topic, Origin::Heading, Origin::Announced, Origin::Question, Origin::Answer].map(said_in);
        let item = |Mention { noun, terms, origin, chance, place }: &Mention| {
            let last = &noun.tokens[noun.tokens.len() - 1];
            named.clear();
            named.add("origin", [*origin as u8]);
            named.add("noun", &noun.text);
            named.add("first", noun.tokens[0].surface());
            named.add("last", last.surface());
            named.add("class", [last.detail, last.subdetail].concat());
            named.add("next", noun.after.first().map_or("", Token::lemma));
            named.add("then", noun.after.get(1).map_or("", Token::lemma));
            named.add("previous", noun.before.last().map_or("", Token::lemma));
            named.add("tokens", [noun.tokens.len().min(5) as u8]);
            let mut numbers = Vec::with_capacity(20 + ADDED);
            let sizes = [size(&noun.text), noun.before.len(), noun.after.len(), counts[noun.text.as_str()]];
            numbers.extend(sizes.into_iter().chain([*origin as usize, mentions.len()]).map(|it| it as f32));
            numbers.extend([*chance, question.centrality(terms), f32::from(noun.link.is_some())]);
            numbers.push(self.answer.map_or(0.0, |answer| answer.outline.centrality(terms)));
            numbers.extend(sets.iter().map(|set| share(terms, set)));
            Item { named: keep(&named), numbers, group: *place }
        };
        mentions.iter().map(item).collect()
    }
}

/// The characters of `text` other than hiragana; at least one.
fn size(text: &str) -> usize {
    text.chars().filter(|&c| Script::of(c) != Script::Hiragana).count().max(1)
}

/// The phrases of `mentions` that are worth weighing, given their `chances`.
fn phrases(mentions: &[Mention], chances: &[f32]) -> Vec<Phrase> {
    let sizes = mentions.iter().map(|it| size(&it.noun.text) as f32).collect_vec();
    let worth = |runs: &[Range<usize>; 2]| {
        let own = || runs.iter().cloned().flatten();
        2.0 * own().map(|at| sizes[at] * chances[at]).sum::<f32>()
            / (own().map(|at| sizes[at]).sum::<f32>() + USUAL_SIZE)
    };
    let phrase = |runs: [Range<usize>; 2]| {
        let link = |at: usize| if at + 1 == runs[0].end { "の" } else { mentions[at].noun.link.unwrap_or_default() };
        let words = runs.iter().cloned().flatten().flat_map(|at| [&mentions[at].noun.text, link(at)]).collect_vec();
        let text = words[..words.len() - 1].concat();
        let last = runs.iter().cloned().flatten().last().and_then(|at| mentions[at].noun.tokens.last())?;
        let is_noun = last.detail != "形容動詞語幹" && last.surface() != "的";
        (is_noun && fits(&text, LONGEST) && !fits(&text, 1)).then(|| Phrase { text, worth: worth(&runs), runs })
    };
    let runs = (0..mentions.len()).flat_map(|start| {
        let tied =
            (start..mentions.len()).take(MOST_NOUNS).take_while_inclusive(|&at| mentions[at].noun.link.is_some());
        tied.map(move |last| [start..last + 1, 0..0])
    });
    let runs = runs.map(|runs| (worth(&runs), runs)).sorted_by(|a, b| b.0.total_cmp(&a.0));
    let mut found = runs.filter_map(|it| phrase(it.1)).unique_by(|it| it.text.clone()).take(MOST_PHRASES).collect_vec();
    let asked = (0..mentions.len()).filter(|&at| mentions[at].origin == Origin::Question).map(|at| at..at + 1);
    let aspects = asked.sorted_by(|a, b| chances[b.start].total_cmp(&chances[a.start])).take(MOST_JOINED + 2);
    let subjects = found.iter().take(MOST_JOINED).map(|it| it.runs[0].clone()).collect_vec();
    let terms = |run: &Range<usize>| mentions[run.clone()].iter().flat_map(|it| &it.terms);
    let pairs = subjects.iter().cloned().cartesian_product(aspects.chain(subjects.clone()).collect_vec());
    let pairs = pairs.filter(|(a, b)| !terms(a).any(|term| terms(b).contains(term)) && a.len() + b.len() <= 3);
    found.extend(pairs.filter_map(|(subject, aspect)| phrase([subject, aspect])));
    found
}

fn phrase_features<T>(
    mentions: &[Mention],
    chances: &[f32],
    phrases: &[Phrase],
    keep: impl Fn(&Features) -> T,
) -> Vec<Item<T>> {
    let (best, mut named) = (phrases.iter().map(|it| it.worth).fold(0.0, f32::max), Features::new());
    let item = |Phrase { text, runs, worth }: &Phrase| {
        let (own, is_joined) = (runs.iter().cloned().flatten().collect_vec(), !runs[1].is_empty());
        let (first, last) = (&mentions[own[0]], &mentions[own[own.len() - 1]]);
        named.clear();
        named.number("worth", 5.0 * worth);
        named.add("shape", [runs[0].len() as u8, runs[1].len() as u8]);
        named.suffixes("end", text, 3, 0.5);
        named.suffixes("end of the first", if own.len() > 1 { &first.noun.text } else { "" }, 2, 0.5);
        named.add("next", last.noun.after.first().map_or("", Token::lemma));
        named.add("origins", [first.origin as u8, last.origin as u8, u8::from(is_joined)]);
        let least = own.iter().map(|&at| chances[at]).fold(1.0, f32::min);
        let mut numbers = Vec::with_capacity(12 + ADDED);
        numbers.extend([*worth, best - worth, least, chances[own[0]], chances[own[own.len() - 1]]]);
        numbers.extend([size(text), own.len(), runs[1].len(), first.origin as usize].map(|it| it as f32));
        numbers
            .extend([last.noun.link.is_some(), own[0] > own[own.len() - 1], first.place == last.place].map(f32::from));
        Item { named: keep(&named), numbers, group: usize::from(is_joined) }
    };
    phrases.iter().map(item).collect()
}

impl SubheadingModel {
    /// The phrases that may head an exchange, with their chances.
    fn weigh(&self, material: &Material) -> (Vec<Phrase>, Vec<f32>) {
        let mentions = material.mentions();
        let chances = self.nouns.chances([material.noun_features(&mentions, |named| self.nouns.scores(named))]);
        let phrases = phrases(&mentions, &chances);
        let features = phrase_features(&mentions, &chances, &phrases, |named| self.phrases.scores(named));
        (phrases, self.phrases.chances([features]))
    }

    pub fn choose(&self, question: &Ranking, answer: Option<&Ranking>) -> String {
        let (phrases, chances) = self.weigh(&Material::new(question, answer));
        phrases.into_iter().nth(argmax(&chances)).map(|it| it.text).unwrap_or_default()
    }

    pub fn probe(&self, question: &Ranking, answer: &Ranking) -> Vec<f32> {
        self.weigh(&Material::new(question, Some(answer))).1
    }

    /// Learns from each question and answer with a clerk's subheading, and its fold.
    pub fn train(labelled: &[(&Ranking, &Ranking, &str, usize)], booster: Booster) -> Self {
        let materials = labelled.iter().map(|it| Material::new(it.0, Some(it.1))).collect_vec();
        let mentions = materials.iter().map(Material::mentions).collect_vec();
        let of_nouns =
            itertools::izip!(&materials, &mentions, labelled).map(|(material, mentions, &(.., title, fold))| {
                let title = term_set(title);
                let targets = mentions.iter().map(|it| share(&it.terms, &title)).collect();
                Labelled { items: material.noun_features(mentions, Features::clone), targets, fold }
            });
        let (nouns, chances) = Stacked::train(of_nouns.collect(), L2, booster, None);
        let of_phrases =
            itertools::izip!(&mentions, &chances, labelled).map(|(mentions, chances, &(.., title, fold))| {
                let phrases = phrases(mentions, chances);
                let targets = phrases.iter().map(|it| it.merit(mentions, title)).collect();
                Labelled { items: phrase_features(mentions, chances, &phrases, Features::clone), targets, fold }
            });
        Self { nouns, phrases: Stacked::train(of_phrases.collect(), L2, booster, None).0 }
    }
}

/// The F of the pairs of neighbouring characters in two texts, once hiragana and punctuation are left out.
pub fn overlap(ours: &str, theirs: &str) -> f32 {
    let pairs = |text: &str| {
        let folded = shingi_core::text::fold(text);
        let kept = folded.chars().filter(|&c| !matches!(Script::of(c), Script::Hiragana | Script::Other));
        kept.tuple_windows::<(_, _)>().counts()
    };
    let (ours, theirs) = (pairs(ours), pairs(theirs));
    let shared: usize = ours.iter().map(|(pair, &count)| count.min(theirs.get(pair).copied().unwrap_or(0))).sum();
    2.0 * shared as f32 / ours.values().chain(theirs.values()).sum::<usize>().max(1) as f32
}

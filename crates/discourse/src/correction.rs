//! Figures that a speaker got wrong and put right later in the meeting.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use shingi_core::numeral::{self, Value};
use shingi_core::{Meeting, Passage, Span, Yen, text};
use shingi_japanese::{Sentence, Unit};
use shingi_learn::retrieval::terms;

use crate::lists::corrections::{APOLOGIES, CUES, MEANT, SAID};
use crate::transcript::Transcript;

/// A figure as the correction gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpokenFigure {
    /// As written, with its unit.
    pub text: String,
    /// Where the correction says it.
    pub place: Passage,
    /// Its value; for a year, the Western one.
    pub value: f64,
    /// Its value, if it is a sum of yen.
    pub yen: Option<Yen>,
}

/// One figure, put right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpokenCorrection {
    /// The wrong figure as first spoken, unless the minutes were tidied and no longer have it.
    pub original: Option<Passage>,
    /// The sentences that make the correction.
    pub place: Passage,
    /// What was said.
    pub wrong: SpokenFigure,
    /// What was meant.
    pub right: SpokenFigure,
}

impl SpokenCorrection {
    /// Where the wrong figure stands: as first spoken, and as repeated in the correction.
    pub fn wrong_places(&self) -> impl Iterator<Item = Passage> {
        self.original.into_iter().chain([self.wrong.place]).dedup()
    }

    /// Whether it replaces the number in `wrong` by the one in `right`.
    pub fn replaces(&self, wrong: &str, right: &str) -> bool {
        number_of(wrong) == number_of(&self.wrong.text) && number_of(right) == number_of(&self.right.text)
    }
}

fn number_of(text: &str) -> Option<Value> {
    numeral::numbers(text).first().map(|number| number.value)
}

/// How many characters on either side of a cue the correction may take.
const REACH: usize = 200;
/// How many characters besides an apology may stand between a wrong figure and its repair.
const LONGEST_ASIDE: usize = 7;
/// Within this many characters of the apology, then, both have their number.
const APOLOGY_REACH: usize = 20;
/// How many figures apart the wrong and the right one may be.
const FURTHEST_PAIR: usize = 8;
/// Of the speaker's earlier uses of a wrong number, this many of the latest are looked at.
const MOST_USES: usize = 50;
/// How many characters around a correction, and before an earlier use, tell what the figure was of.
const TOLD_REACH: usize = 60;
const USE_REACH: usize = 30;

// Only a leftmost search is vectorised.
static CUE_FINDER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(CUES.list()).expect("a few short words")
});

/// Every corrected figure of a meeting, in the order of the corrections.
pub fn corrections<'a>(transcript: impl Into<Transcript<'a>>) -> Vec<SpokenCorrection> {
    let (transcript, mut found) = (transcript.into(), Vec::new());
    for (speech, text) in transcript.meeting().speeches.iter().map(|speech| &speech.text).enumerate() {
        let reach = |cue: aho_corasick::Match| widened(Span::new(cue.start(), cue.start()), text, REACH);
        let joined = |a: Span, b: Span| if a.overlaps(b) { Ok(a.cover(b)) } else { Err((a, b)) };
        let stretches = CUE_FINDER.find_iter(text).map(reach).coalesce(joined);
        for span in stretches.filter(|stretch| may_correct(stretch.slice(text))) {
            found.extend(in_stretch(&transcript, Passage { speech, span }));
        }
    }
    find_originals(transcript.meeting(), &mut found);
    found
}

fn widened(span: Span, text: &str, reach: usize) -> Span {
    span.widened(text, reach, Span::new(0, text.len()))
}

/// Whether `text` has a numeral, or what may be a year such as 来年度.
fn has_figure(text: &str) -> bool {
    text.contains('年') || !numeral::numbers(text).is_empty()
}

/// Whether `stretch` is worth parsing. Most cues are apologies for something other than a figure.
fn may_correct(stretch: &str) -> bool {
    let stretch = text::fold(stretch);
    let is_between_figures = |apology: Span| {
        has_figure(text::tail(&stretch[..apology.start], APOLOGY_REACH))
            && has_figure(text::head(&stretch[apology.end..], APOLOGY_REACH))
    };
    let has_right_figure = |sentence: &str| {
        sentence.split_once("正しくは").is_some_and(|(_, after)| has_figure(after))
            || MEANT.occurrences(sentence).any(|mark| has_figure(&sentence[..mark.span.start]))
    };
    stretch.split('。').any(has_right_figure) || APOLOGIES.occurrences(&stretch).any(|it| is_between_figures(it.span))
}

/// A figure near a cue.
struct Mention {
    unit: Unit,
    stated: SpokenFigure,
    sentence: Span,
    /// Whether the words around it call it right or wrong.
    is_right: Option<bool>,
}

fn mentions(transcript: &Transcript, stretch: Passage) -> Vec<Mention> {
    let (text, said_on) = (transcript.document(stretch.speech).text(), transcript.meeting().date);
    let mut mentions = Vec::new();
    for sentence in transcript.sentences_in(stretch).filter(|sentence: &Sentence| has_figure(sentence.text())) {
        let near = Span::new(sentence.span().start.max(stretch.span.start), sentence.span().end.min(stretch.span.end));
        for quantity in sentence.quantities().iter().filter(|it| near.contains(it.number)) {
            let (Some(value), span) = (quantity.dated(text, said_on).value, quantity.number) else { continue };
            let yen = (quantity.unit == Unit::Yen).then_some(Yen(value as i64));
            let stated =
                SpokenFigure { text: span.slice(text).to_owned(), place: Passage { span, ..stretch }, value, yen };
            let is_right = judged(&text[near.start..span.start], &text[span.end..near.end]);
            mentions.push(Mention { unit: quantity.unit, stated, sentence: near, is_right });
        }
    }
    mentions
}

/// Pairs each figure that is called right with the nearest that is called wrong, and then each figure with its repair on the spot.
fn in_stretch(transcript: &Transcript, stretch: Passage) -> Vec<SpokenCorrection> {
    let (text, mentions) = (transcript.document(stretch.speech).text(), mentions(transcript, stretch));
    let pair = |wrong: &Mention, right: &Mention, original: Option<Passage>| SpokenCorrection {
        original,
        place: Passage { span: wrong.sentence.cover(right.sentence), ..stretch },
        wrong: wrong.stated.clone(),
        right: right.stated.clone(),
    };
    let mut found = Vec::new();
    let mut used = vec![false; mentions.len()];
    for (index, right) in mentions.iter().enumerate().filter(|(_, mention)| mention.is_right == Some(true)) {
        let near = (index.saturating_sub(FURTHEST_PAIR)..mentions.len().min(index + FURTHEST_PAIR)).filter(|&other| {
            let wrong = &mentions[other];
            !used[other] && wrong.is_right == Some(false) && wrong.unit == right.unit
        });
        if let Some(other) =
            near.min_by_key(|other| (mentions[*other].sentence != right.sentence, other.abs_diff(index)))
        {
            used[other] = true;
            found.extend(
                (mentions[other].stated.value != right.stated.value).then(|| pair(&mentions[other], right, None)),
            );
        }
    }
    for (index, (wrong, repair)) in mentions.iter().tuple_windows().enumerate() {
        let between = text[wrong.stated.place.span.end..repair.stated.place.span.start].trim();
        let is_apology = APOLOGIES
            .find(between)
            .is_some_and(|it| text::fits(between, it.slice(between).chars().count() + LONGEST_ASIDE));
        let is_contrast =
            between.contains("なく") && !wrong.sentence.cover(repair.sentence).slice(text).contains("訂正");
        let differs = wrong.unit == repair.unit && wrong.stated.value != repair.stated.value;
        if is_apology && !is_contrast && differs && !used[index] {
            found.push(pair(wrong, repair, (!between.contains("なく")).then_some(wrong.stated.place)));
        }
    }
    found
}

/// Whether the rest of its sentence calls a figure right or wrong.
fn judged(before: &str, after: &str) -> Option<bool> {
    let said = SAID.find(after).map(|it| it.start).filter(|&at| !text::head(&after[at..], 8).contains("べき"));
    let is_replaced = after.trim_start_matches('」').starts_with(['を', 'は']) && after.contains(['訂', '誤']);
    match (said, MEANT.find(after).map(|it| it.start)) {
        _ if before.rfind("正しくは") > SAID.occurrences(before).map(|it| it.span.start).max() => Some(true),
        (Some(said), meant) if meant.is_none_or(|meant| said < meant) => Some(false),
        _ if is_replaced || after.contains("正しくは") => Some(false),
        (_, meant) => meant.map(|_| true),
    }
}

/// Finds where each wrong figure was first spoken: among the speaker's earlier uses of that
/// number, the one whose surroundings the correction repeats most.
fn find_originals(meeting: &Meeting, corrections: &mut [SpokenCorrection]) {
    let speaker = |speech: usize| &meeting.speeches[speech].speaker;
    let mut uses: FxHashMap<(&Option<String>, Option<Value>), Vec<Passage>> =
        corrections.iter().map(|it| ((speaker(it.place.speech), number_of(&it.wrong.text)), Vec::new())).collect();
    let speakers: FxHashSet<_> = uses.keys().map(|key| key.0).collect();
    for (speech, spoken) in meeting.speeches.iter().enumerate().filter(|(_, it)| speakers.contains(&it.speaker)) {
        for number in numeral::numbers(&spoken.text) {
            if let Some(places) = uses.get_mut(&(&spoken.speaker, Some(number.value))) {
                places.push(Passage { speech, span: number.span });
            }
        }
    }
    for correction in corrections.iter_mut().filter(|correction| correction.original.is_none()) {
        let (place, wrong) = (correction.place, &correction.wrong.text);
        let Some(number) = numeral::numbers(wrong).first().map(|number| number.span) else { continue };
        let (lead, unit) = (&wrong[..number.start], &wrong[number.end..]);
        let spoken = &meeting.speeches[place.speech].text;
        let told = terms(widened(place.span, spoken, TOLD_REACH).slice(spoken));
        let places = &uses[&(speaker(place.speech), number_of(wrong))];
        let earlier =
            &places[..places.partition_point(|it| (it.speech, it.span.start) < (place.speech, place.span.start))];
        let whole = earlier.iter().rev().take(MOST_USES).rev().filter_map(|&Passage { speech, span }| {
            let text = &meeting.speeches[speech].text;
            (text[..span.start].ends_with(lead) && text[span.end..].starts_with(unit))
                .then(|| Passage { speech, span: Span::new(span.start - lead.len(), span.end + unit.len()) })
        });
        let shared = |place: &Passage| {
            terms(text::tail(&meeting.speeches[place.speech].text[..place.span.start], USE_REACH))
                .iter()
                .unique()
                .filter(|term| told.contains(term))
                .count()
        };
        correction.original = whole.max_by_key(shared);
    }
}

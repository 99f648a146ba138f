//! Figures that a speaker got wrong and put right later in the meeting.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use shingi_core::numeral::{self, Value};
use shingi_core::{Meeting, Span, Yen, text};
use shingi_learn::retrieval::terms;

use crate::statement::{self, Figure, Statement, Unit};

/// A stretch of one speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The index of the speech in its meeting.
    pub speech: usize,
    /// The bytes in that speech.
    pub span: Span,
}

/// A figure as the correction gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stated {
    /// As written, with its unit.
    pub text: String,
    /// Where the correction says it.
    pub place: Place,
    /// Its value; for a year, the Western one.
    pub value: f64,
    /// Its value, if it is a sum of yen.
    pub yen: Option<Yen>,
}

/// One figure, put right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    /// The wrong figure as first spoken, unless the minutes were tidied and no longer have it.
    pub original: Option<Place>,
    /// The sentences that make the correction.
    pub place: Place,
    /// What was said.
    pub wrong: Stated,
    /// What was meant.
    pub right: Stated,
}

impl Correction {
    /// Where the wrong figure stands: as first spoken, and as repeated in the correction.
    pub fn wrong_places(&self) -> impl Iterator<Item = Place> {
        self.original.into_iter().chain([self.wrong.place]).dedup()
    }

    /// Whether it replaces the number in `wrong` by the one in `right`.
    pub(crate) fn replaces(&self, wrong: &str, right: &str) -> bool {
        number_of(wrong) == number_of(&self.wrong.text) && number_of(right) == number_of(&self.right.text)
    }
}

fn number_of(text: &str) -> Option<Value> {
    numeral::numbers(text).first().map(|number| number.value)
}

/// No correction is made without one of these.
const CUES: [&str; 10] = [
    "訂正",
    "正しくは",
    "の誤り",
    "の間違い",
    "言い間違",
    "べきところ",
    "が正しい",
    "失礼しました",
    "失礼いたしました",
    "もとい",
];
/// What follows the words that were wrong.
const SAID: [&str; 14] = [
    "と申し",
    "と読み",
    "と言",
    "といっ",
    "といい",
    "と答弁",
    "とお答え",
    "と答え",
    "と説明",
    "とご説明",
    "と御説明",
    "と発言",
    "と述べ",
    "とお伝え",
];
/// What follows the words that are right.
const MEANT: [&str; 9] =
    ["の誤り", "の間違い", "の言い間違", "に訂正", "と訂正", "へ訂正", "べきところ", "が正し", "に修正"];
/// What stands between a slip and its repair on the spot.
const APOLOGIES: [&str; 6] = ["失礼しました", "失礼いたしました", "もとい", "ではなく", "じゃなく", "訂正します"];
/// How many characters on either side of a cue the correction may take.
const REACH: usize = 200;
/// How many bytes besides an apology may stand between a slip and its repair.
const LONGEST_ASIDE: usize = 21;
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
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(CUES).expect("a few short words")
});

/// Every corrected figure of `meeting`, in the order of the corrections.
pub fn corrections(meeting: &Meeting) -> Vec<Correction> {
    let mut found = Vec::new();
    for (index, speech) in meeting.speeches.iter().enumerate() {
        let text = &speech.text;
        let reach = |cue: aho_corasick::Match| widened(Span::new(cue.start(), cue.start()), text, REACH);
        let joined = |a: Span, b: Span| if a.overlaps(b) { Ok(a.cover(b)) } else { Err((a, b)) };
        let stretches = CUE_FINDER.find_iter(text).map(reach).coalesce(joined);
        for stretch in stretches.filter(|stretch| may_correct(stretch.slice(text))) {
            found.extend(in_stretch(meeting, Place { speech: index, span: stretch }));
        }
    }
    find_originals(meeting, &mut found);
    found
}

fn widened(span: Span, text: &str, reach: usize) -> Span {
    span.widened(text, reach, Span::new(0, text.len()))
}

/// Whether `text` has a numeral, or what may be a year such as 来年度.
fn has_figure(text: &str) -> bool {
    text.contains('年') || !numeral::numbers(text).is_empty()
}

/// Whether `stretch` is worth tokenising. Most cues are apologies for something other than a figure.
fn may_correct(stretch: &str) -> bool {
    let stretch = text::fold(stretch);
    let is_between_figures = |(at, apology): (usize, &str)| {
        has_figure(text::tail(&stretch[..at], APOLOGY_REACH))
            && has_figure(text::head(&stretch[at + apology.len()..], APOLOGY_REACH))
    };
    let has_right_figure = |sentence: &str| {
        sentence.split_once("正しくは").is_some_and(|(_, after)| has_figure(after))
            || MEANT.iter().filter_map(|mark| sentence.rfind(mark)).any(|at| has_figure(&sentence[..at]))
    };
    statement::pieces(&stretch).iter().any(|sentence| has_right_figure(sentence.slice(&stretch)))
        || APOLOGIES.iter().flat_map(|apology| stretch.match_indices(apology)).any(is_between_figures)
}

/// A figure near a cue.
struct Mention {
    figure: Figure,
    stated: Stated,
    sentence: Span,
    /// Whether the words around it call it right or wrong.
    is_right: Option<bool>,
}

fn mentions(meeting: &Meeting, stretch: Place) -> Vec<Mention> {
    let text = &meeting.speeches[stretch.speech].text;
    let mut mentions = Vec::new();
    for sentence in statement::pieces(stretch.span.slice(text)) {
        let sentence = sentence.shifted(stretch.span.start);
        if !has_figure(sentence.slice(text)) {
            continue;
        }
        let statement = Statement::new(sentence.slice(text), meeting.date);
        for (word, figure) in statement.words.iter().filter_map(|word| Some((word, *word.figure()?))) {
            let (Some(value), span) = (figure.value, statement.source_span(word).shifted(sentence.start)) else {
                continue;
            };
            let yen = (figure.unit == Unit::Yen).then_some(Yen(value as i64));
            let stated = Stated { text: span.slice(text).to_owned(), place: Place { span, ..stretch }, value, yen };
            let is_right = judged(&statement.text()[..word.span.start], &statement.text()[word.span.end..]);
            mentions.push(Mention { figure, stated, sentence, is_right });
        }
    }
    mentions
}

/// Pairs each figure that is called right with the nearest that is called wrong, and then each slip with its repair.
fn in_stretch(meeting: &Meeting, stretch: Place) -> Vec<Correction> {
    let text = &meeting.speeches[stretch.speech].text;
    let mentions = mentions(meeting, stretch);
    let pair = |wrong: &Mention, right: &Mention, original: Option<Place>| Correction {
        original,
        place: Place { span: wrong.sentence.cover(right.sentence), ..stretch },
        wrong: wrong.stated.clone(),
        right: right.stated.clone(),
    };
    let mut found = Vec::new();
    let mut used = vec![false; mentions.len()];
    for (index, right) in mentions.iter().enumerate().filter(|(_, mention)| mention.is_right == Some(true)) {
        let near = (index.saturating_sub(FURTHEST_PAIR)..mentions.len().min(index + FURTHEST_PAIR)).filter(|&other| {
            let wrong = &mentions[other];
            !used[other] && wrong.is_right == Some(false) && wrong.figure.unit == right.figure.unit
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
    for (index, (slip, repair)) in mentions.iter().tuple_windows().enumerate() {
        let between = text[slip.stated.place.span.end..repair.stated.place.span.start].trim();
        let is_apology =
            APOLOGIES.iter().any(|apology| between.contains(apology) && between.len() <= apology.len() + LONGEST_ASIDE);
        let is_contrast =
            between.contains("なく") && !slip.sentence.cover(repair.sentence).slice(text).contains("訂正");
        let differs = slip.figure.unit == repair.figure.unit && slip.stated.value != repair.stated.value;
        if is_apology && !is_contrast && differs && !used[index] {
            found.push(pair(slip, repair, (!between.contains("なく")).then_some(slip.stated.place)));
        }
    }
    found
}

/// Whether the rest of its sentence calls a figure right or wrong.
fn judged(before: &str, after: &str) -> Option<bool> {
    let first = |marks: &[&str]| marks.iter().filter_map(|mark| after.find(mark)).min();
    let said = first(&SAID).filter(|&at| !text::head(&after[at..], 8).contains("べき"));
    let is_replaced = after.trim_start_matches('」').starts_with(['を', 'は']) && after.contains(['訂', '誤']);
    match (said, first(&MEANT)) {
        _ if before.rfind("正しくは") > SAID.iter().filter_map(|mark| before.rfind(mark)).max() => Some(true),
        (Some(said), meant) if meant.is_none_or(|meant| said < meant) => Some(false),
        _ if is_replaced || after.contains("正しくは") => Some(false),
        (_, meant) => meant.map(|_| true),
    }
}

/// Finds where each wrong figure was first spoken: among the speaker's earlier uses of that
/// number, the one whose surroundings the correction repeats most.
fn find_originals(meeting: &Meeting, corrections: &mut [Correction]) {
    let speaker = |speech: usize| &meeting.speeches[speech].speaker;
    let mut uses: FxHashMap<(&Option<String>, Option<Value>), Vec<Place>> =
        corrections.iter().map(|it| ((speaker(it.place.speech), number_of(&it.wrong.text)), Vec::new())).collect();
    let speakers: FxHashSet<_> = uses.keys().map(|key| key.0).collect();
    for (speech, spoken) in meeting.speeches.iter().enumerate().filter(|(_, it)| speakers.contains(&it.speaker)) {
        for number in numeral::numbers(&spoken.text) {
            if let Some(places) = uses.get_mut(&(&spoken.speaker, Some(number.value))) {
                places.push(Place { speech, span: number.span });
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
        let whole = earlier.iter().rev().take(MOST_USES).rev().filter_map(|&Place { speech, span }| {
            let text = &meeting.speeches[speech].text;
            (text[..span.start].ends_with(lead) && text[span.end..].starts_with(unit))
                .then(|| Place { speech, span: Span::new(span.start - lead.len(), span.end + unit.len()) })
        });
        let shared = |place: &Place| {
            terms(text::tail(&meeting.speeches[place.speech].text[..place.span.start], USE_REACH))
                .iter()
                .unique()
                .filter(|term| told.contains(term))
                .count()
        };
        correction.original = whole.max_by_key(shared);
    }
}

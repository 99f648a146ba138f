//! What the role model sees of an amount.

use shingi_core::amount::Kind;
use shingi_core::text::{head, tail};
use shingi_core::{Amount, Span, SpeakerRole, date};
use shingi_discourse::acts_by;
use shingi_japanese::{Modality, Pos, Predicate, Tense, Unit};
use shingi_learn::Features;
use shingi_learn::retrieval::{counted, terms};

use crate::cues::cues;
use crate::figure::significant_digits;
use crate::groups::FeatureGroup;
use crate::link::row_match::RankedRow;
use crate::lists::budget::COMPARING;
use crate::spoken::SpokenAmount;

/// How many characters are read on each side of an amount, and of each sentence beside its own.
const REACH: usize = 110;
/// How many characters before an amount a year may be named.
const YEAR_REACH: usize = 240;
/// A speech of fewer characters is an exchange of views; a longer one is read from a script.
const SHORT_SPEECH: usize = 1000;
/// How many speeches before a reply the member may have spoken.
const REPLY_REACH: usize = 4;
/// How many clauses above an amount are read.
const MOST_CLAUSES: usize = 8;

/// The text around an amount. That of its own sentence is folded, with other figures masked.
struct Surroundings<'a> {
    spoken: &'a SpokenAmount<'a>,
    /// That of its own clause, and then those that govern it.
    predicates: Vec<&'a Predicate>,
    before: String,
    /// From the amount to the end of its clause.
    clause: String,
    /// From there to the end of the clause that governs it. Empty in a main clause.
    governing: String,
    ending: String,
    previous: &'a str,
    next: &'a str,
}

/// The features of an amount and its `best_row`, less the groups `without`.
pub fn role_features(spoken: &SpokenAmount, best_row: Option<&RankedRow>, without: &[FeatureGroup]) -> Features {
    let (around, mut features) = (Surroundings::of(spoken), Features::new());
    words(&around, &mut features);
    let groups = [
        (FeatureGroup::Clause, clause as fn(&Surroundings, &mut Features)),
        (FeatureGroup::Cues, families),
        (FeatureGroup::Year, year),
        (FeatureGroup::Speaker, speaker),
        (FeatureGroup::Size, size),
        (FeatureGroup::Neighbours, neighbours),
        (FeatureGroup::Measured, measured),
    ];
    groups.iter().filter(|(group, _)| !without.contains(group)).for_each(|(_, add)| add(&around, &mut features));
    if let Some(row) = best_row.filter(|row| !without.contains(&FeatureGroup::Figure) && row.found.is_recognised()) {
        features.add("agreement", [row.found.agreement as u8]);
    }
    features
}

impl<'a> Surroundings<'a> {
    fn of(spoken: &'a SpokenAmount<'a>) -> Self {
        let (amount, bounds) = (spoken.amount.span, spoken.bounds());
        let predicates: Vec<_> = spoken.predicates().take(MOST_CLAUSES).collect();
        let near = amount.widened(spoken.text(), REACH, bounds);
        let end = |predicate: &&Predicate| {
            spoken.sentence.bunsetsu()[*predicate.frames.last().unwrap_or(&predicate.bunsetsu)].span.end
        };
        let [own, governing] = [0, 1].map(|it| predicates.get(it).map_or(bounds.end, end).clamp(amount.end, near.end));
        let ending = Span::new(bounds.end, bounds.end).widened(spoken.text(), 24, bounds);
        Self {
            spoken,
            before: masked(spoken, Span::new(near.start, amount.start)),
            clause: masked(spoken, Span::new(amount.end, own)),
            governing: masked(spoken, Span::new(own, governing)),
            ending: masked(spoken, ending),
            previous: tail(spoken.neighbour(-1), REACH),
            next: head(spoken.neighbour(1), REACH),
            predicates,
        }
    }
}

/// The words of `span` of the amount's sentence, with one spelling for every sum, number and comma.
fn masked(spoken: &SpokenAmount, span: Span) -> String {
    let (tokens, quantities, mut masked) = (spoken.sentence.tokens(), spoken.sentence.quantities(), String::new());
    let tokens = &tokens[tokens.partition_point(|token| token.span.start < span.start)..];
    for token in tokens.iter().take_while(|token| token.span.start < span.end) {
        let quantity = quantities.get(quantities.partition_point(|it| it.span.end <= token.span.start));
        masked += match quantity.filter(|it| it.span.overlaps(token.span)) {
            Some(sum) if sum.unit == Unit::Yen => ["円", ""][usize::from(masked.ends_with('円'))],
            Some(_) if token.detail == "数" || token.pos == Pos::Symbol => {
                ["1", ""][usize::from(masked.ends_with('1'))]
            }
            _ if token.is_comma() => "、",
            _ => token.surface(),
        };
    }
    masked
}

/// Adds the content words of `texts` as a vector of length `norm`.
fn bag(features: &mut Features, group: &str, texts: &[&str], norm: f32) {
    let terms = counted(&terms(&texts.join("。")));
    let weight = norm / (terms.len() as f32 + 3.0).sqrt();
    terms.iter().for_each(|(term, _)| features.add_weighted(group, term.0.to_le_bytes(), weight));
}

fn words(around: &Surroundings, features: &mut Features) {
    let (near, grams) = (0.3, 1.3);
    for length in 1..=5 {
        features.add_weighted("ends", tail(&around.before, length), near);
        features.add_weighted("starts", head(&around.clause, length), near);
    }
    features.ngrams("left", tail(&around.before, 16), 3, grams);
    features.ngrams("right", head(&around.clause, 24), 3, grams);
    bag(features, "sentence", &[&around.before, &around.clause, &around.governing], 2.0);
    bag(features, "nearby", &[around.previous, around.next], 1.5);
}

fn clause(around: &Surroundings, features: &mut Features) {
    let (weight, sentence) = (0.25, around.spoken.sentence);
    let is_official = u8::from(around.spoken.said().role == SpeakerRole::Official);
    let predicates =
        [around.predicates.first().copied(), around.predicates.get(1).copied(), sentence.predicates().last()];
    for (level, predicate) in (0..).zip(predicates).filter_map(|(level, it)| Some((level, it?))) {
        let [modality, tense, polarity] = [predicate.modality as u8, predicate.tense as u8, predicate.polarity as u8];
        let weight = weight * if level == 0 { 2.0 } else { 1.0 };
        features.add_weighted("modality", [level, modality, is_official], weight);
        features.add_weighted("tense", [level, tense, modality], weight);
        features.add_weighted("polarity", [level, polarity, is_official], weight / 2.0);
        features.add_weighted("quoted", [level, u8::from(predicate.quoted_by.is_some())], weight / 2.0);
        features.add_weighted("conditional", [level, u8::from(predicate.conditions.is_empty())], weight / 2.0);
        let word = &sentence.tokens()[sentence.bunsetsu()[predicate.bunsetsu].word];
        features.add_weighted(if level == 0 { "predicate" } else { "above" }, word.lemma(), weight);
    }
    features.flag("main clause", around.governing.is_empty());
    for (group, clause) in [("own", &around.clause), ("governing", &around.governing), ("last", &around.ending)] {
        let clause = clause.trim_end_matches(['、', '。']);
        [1, 2, 3, 5, 7].iter().for_each(|&length| features.add_weighted(group, tail(clause, length), weight));
    }
    features.ngrams("clause end", tail(&around.clause, 14), 3, 3.0 * weight);
    features.add_weighted("then", tail(around.next, 5), weight);
}

fn families(around: &Surroundings, features: &mut Features) {
    let regions = [
        ("cue just before", tail(&around.before, 14), 1.0),
        ("cue before", &around.before[..], 1.0),
        ("cue just after", head(&around.clause, 12), 1.0),
        ("cue in clause", &around.clause, 1.0),
        ("cue governing", &around.governing, 0.7),
        ("cue at end", &around.ending, 0.7),
        ("cue previous", around.previous, 0.7),
        ("cue next", around.next, 0.5),
    ];
    for (group, text, share) in regions {
        cues(text).for_each(|cue| features.add_weighted(group, cue, 0.4 * share));
    }
}

/// The year last named, against the year of the budget under debate.
fn year(&Surroundings { spoken, .. }: &Surroundings, features: &mut Features) {
    let weight = 0.7;
    let earlier = tail(&spoken.text()[..spoken.amount.span.start], YEAR_REACH);
    let Some(named) = date::years(earlier, spoken.meeting.date).pop() else {
        return features.add_weighted("year", "none", weight / 2.0);
    };
    let Some(offset) = spoken.meeting.budget_year().map(|year| (named.year - year.0).clamp(-3, 2)) else { return };
    let since = &earlier[named.span.end..];
    let is_yardstick = COMPARING.is_in(head(since.split(['、', '，']).next().unwrap_or_default(), 12));
    let start = spoken.amount.span.start - since.len();
    let nearness = match since.chars().count() {
        _ if start < spoken.bounds().start => 0,
        _ if spoken.previous.is_some_and(|previous| start < previous.span.end) => 1,
        ..=20 => 3,
        _ => 2,
    };
    if nearness > 1 && !is_yardstick {
        features.add_weighted("dated", [offset.clamp(-2, 0) as u8], 1.5);
    }
    let (offset, is_yardstick) = (offset as u8, u8::from(is_yardstick));
    features.add_weighted("year", [offset, u8::from(nearness > 0), is_yardstick], weight);
    features.add_weighted("year", [offset, nearness, is_yardstick, u8::from(named.fiscal)], weight / 2.0);
    features.add_weighted("year word", head(named.span.slice(earlier), 1), weight / 2.0);
}

fn speaker(around @ &Surroundings { spoken, .. }: &Surroundings, features: &mut Features) {
    let (weight, role) = (0.4, spoken.said().role);
    let is_diet = u8::from(spoken.meeting.government.is_national());
    let mut earlier = spoken.meeting.speeches[..spoken.speech].iter().rev().take(REPLY_REACH);
    let replies = role != SpeakerRole::Member && earlier.any(|speech| speech.role == SpeakerRole::Member);
    let is_short = shingi_core::text::fits(spoken.text(), SHORT_SPEECH);
    features.add_weighted("speaker", [role as u8], weight);
    features.add_weighted("speaker", [role as u8, is_diet], weight);
    features.add_weighted("speaker", [role as u8, u8::from(replies), u8::from(is_short)], weight);
    if let Some(is_own) = spoken.is_own_governments {
        features.add_weighted("whose", [u8::from(is_own)], weight);
    }
    if role != SpeakerRole::Official {
        // An amount is often the grounds of the next sentence's question.
        for step in 0..2 {
            let Some(sentence) = spoken.sentence.document().sentence(spoken.sentence.index() + step) else { break };
            let force = acts_by(sentence, role).iter().find_map(|(_, act)| act.force());
            features.add_weighted("asks", [step as u8, force.map_or(0, |force| 1 + force as u8)], weight);
        }
        features.ngrams("member's clause", head(&around.clause, 24), 3, 1.0);
        // How many clauses up the member asks or demands, and whether the past is told on the way there.
        let demand = around.predicates.iter().position(|it| matches!(it.modality, Modality::Wish | Modality::Ask));
        let is_past = around.predicates.iter().take(demand.unwrap_or(1) + 1).any(|it| it.tense == Tense::Past);
        let [level, modality] = demand.map_or([9, 9], |at| [at.min(3) as u8, around.predicates[at].modality as u8]);
        features.add_weighted("demand", [level, modality, u8::from(is_past)], 0.7);
        for (group, text) in
            [("member", &around.clause), ("member then", &around.governing), ("member ends", &around.ending)]
        {
            cues(text).for_each(|cue| features.add_weighted(group, cue, weight));
        }
    }
}

fn size(around: &Surroundings, features: &mut Features) {
    let (weight, amount) = (0.5, around.spoken.amount);
    features.add_weighted("kind", [amount.kind as u8], 2.0 * weight);
    features.add_weighted("qualifier", [amount.qualifier.map_or(9, |qualifier| qualifier as u8)], weight / 2.0);
    if let Some(yen) = amount.yen {
        let magnitude = yen.0.unsigned_abs().max(1).ilog10() as u8;
        features.add_weighted("magnitude", [magnitude], weight / 2.0);
        features.add_weighted("scale", [magnitude.saturating_sub(1) / 3], weight);
        features.add_weighted("digits", [significant_digits(yen).min(4) as u8], weight / 2.0);
        if magnitude < 7 {
            cues(tail(&around.before, 40)).for_each(|cue| features.add_weighted("personal", cue, weight / 2.0));
        }
    } else if amount.kind == Kind::Free {
        features.add_weighted("free", head(&around.clause, 1), weight);
    }
}

fn neighbours(&Surroundings { spoken, .. }: &Surroundings, features: &mut Features) {
    let order = |other: Option<Amount>| other.map_or(0, |other| 2 + other.yen.cmp(&spoken.amount.yen) as i8) as u8;
    let repeats = spoken.first_said.map_or(0, |first| 1 + u8::from(first.speech == spoken.speech));
    features.add_weighted("list", [order(spoken.previous), order(spoken.next)], 0.3);
    features.add_weighted("repeats", [repeats], 0.3);
}

fn measured(&Surroundings { spoken, .. }: &Surroundings, features: &mut Features) {
    let (weight, noun) = (0.3, spoken.quantity.measures.map_or("", |noun| noun.slice(spoken.text())));
    features.add_weighted("change", [u8::from(spoken.quantity.change.is_some())], weight);
    [1, 2].iter().for_each(|&length| features.add_weighted("noun", tail(noun, length), weight));
    cues(spoken.measured()).for_each(|cue| features.add_weighted("cue measured", cue, weight));
}

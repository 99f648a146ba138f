//! What the role model sees of an amount.

use shingi_core::text::{self, Morpheme, Pos, Script, head, tail};
use shingi_core::{Amount, SpeakerRole, amount, date};
use shingi_learn::Features;
use shingi_learn::retrieval::{counted, terms};

use crate::Ingredient;
use crate::cues::cues;
use crate::link::{Candidate, significant_digits};
use crate::survey::Site;

/// The folded text around an amount, with other figures masked.
struct Surroundings {
    before: String,
    /// From the amount to the end of its clause.
    clause: String,
    /// The clause that follows it, and so governs it. Empty in a main clause.
    governing: String,
    ending: String,
    previous: String,
    next: String,
    /// The dictionary form of the first verb or adjective after the amount.
    predicate: String,
}

pub(crate) fn features(site: &Site, best_row: Option<&Candidate>, without: &[Ingredient]) -> Features {
    let around = Surroundings::of(site);
    let mut features = Features::new();
    let uses = |ingredient| !without.contains(&ingredient);
    words(&around, &mut features);
    if uses(Ingredient::Clause) {
        clause(&around, &mut features);
    }
    if uses(Ingredient::Cues) {
        families(&around, &mut features);
    }
    if uses(Ingredient::Year) {
        year(site, &mut features);
    }
    if uses(Ingredient::Speaker) {
        speaker(site, &around, &mut features);
    }
    if uses(Ingredient::Size) {
        size(site.amount, &around, &mut features);
    }
    if uses(Ingredient::Neighbours) {
        neighbours(site, &mut features);
    }
    if let Some(row) = best_row.filter(|row| uses(Ingredient::Figure) && row.evidence.is_recognised()) {
        features.add_weighted("agreement", [row.evidence.agreement as u8], 1.0);
    }
    features
}

impl Surroundings {
    fn of(site: &Site) -> Self {
        // The unit goes first so that the particle after it is read as one.
        let after = format!("円{}", masked(site.after(110)));
        let tokens = text::tokenize(&after);
        let mut clauses = text::clauses(&tokens).into_iter().map(|range| &tokens[range.start.max(1)..range.end]);
        let mut next_clause = || clauses.next().unwrap_or_default().iter().map(|token| token.surface).collect();
        let ending = masked(tail(site.sentence.slice(site.text()), 24));
        Self {
            before: masked(site.before(120)),
            clause: next_clause(),
            governing: next_clause(),
            ending: ending.trim_end_matches('。').to_owned(),
            previous: masked(site.previous_sentence(100)),
            next: masked(site.next_sentence(100)),
            predicate: predicate(&tokens),
        }
    }
}

fn predicate(tokens: &[Morpheme]) -> String {
    let at = tokens.iter().position(|token| matches!(token.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary));
    match at.map(|at| &tokens[..=at]) {
        Some([.., noun, verb]) if noun.detail() == "サ変接続" && verb.pos == Pos::Verb => noun.surface.to_owned(),
        Some([.., word]) => word.lemma().to_owned(),
        _ => String::new(),
    }
}

/// `text` folded, with one spelling for every amount, number and comma.
fn masked(text: &str) -> String {
    let mut folded = text::fold(text);
    for amount in amount::amounts(&folded).iter().rev().filter(|amount| amount.kind != amount::Kind::Free) {
        folded.replace_range(amount.span.start..amount.span.end, "円");
    }
    let mut masked = String::with_capacity(folded.len());
    for c in folded.chars() {
        match c {
            _ if masked.ends_with('1') && (c.is_ascii_digit() || c == '.') => {}
            ',' => masked.push('、'),
            _ => masked.push(if Script::of(c) == Script::Digit { '1' } else { c }),
        }
    }
    masked
}

/// Adds the content words of `text` as a vector of length `norm`.
fn bag(features: &mut Features, group: &str, text: &str, norm: f32) {
    let terms = counted(&terms(text));
    let weight = norm / (terms.len() as f32 + 3.0).sqrt();
    terms.iter().for_each(|(term, _)| features.add_weighted(group, term.0.to_le_bytes(), weight));
}

fn words(around: &Surroundings, features: &mut Features) {
    let near = 0.3;
    for length in 1..=5 {
        features.add_weighted("ends", tail(&around.before, length), near);
        features.add_weighted("starts", head(&around.clause, length), near);
    }
    let grams = 1.3;
    features.ngrams("left", tail(&around.before, 16), 3, grams);
    features.ngrams("right", head(&around.clause, 24), 3, grams);
    bag(features, "sentence", &[&around.before[..], &around.clause, &around.governing].join("。"), 2.0);
    bag(features, "nearby", &[&around.previous[..], &around.next].join("。"), 1.5);
}

/// Tense and modality, which Japanese marks at the end of a clause.
fn clause(around: &Surroundings, features: &mut Features) {
    let weight = 0.25;
    features.add_weighted("predicate", &around.predicate, 2.0 * weight);
    features.flag("main clause", around.governing.is_empty());
    let ends = [("own", &around.clause), ("governing", &around.governing), ("last", &around.ending)];
    for (group, clause) in ends {
        let clause = clause.trim_end_matches(['、', '。']);
        [1, 2, 3, 5, 7].iter().for_each(|&length| features.add_weighted(group, tail(clause, length), weight));
    }
    features.ngrams("modality", tail(&around.clause, 14), 3, 3.0 * weight);
    features.add_weighted("then", tail(&around.next, 4), weight);
}

fn families(around: &Surroundings, features: &mut Features) {
    let weight = 0.4;
    let regions = [
        ("cue just before", tail(&around.before, 14), 1.0),
        ("cue before", &around.before[..], 1.0),
        ("cue just after", head(&around.clause, 12), 1.0),
        ("cue in clause", &around.clause, 1.0),
        ("cue governing", &around.governing, 0.7),
        ("cue at end", &around.ending, 0.7),
        ("cue previous", &around.previous, 0.7),
        ("cue next", &around.next, 0.5),
    ];
    for (group, text, share) in regions {
        cues(text).for_each(|cue| features.add_weighted(group, cue, weight * share));
    }
}

/// The year last named, against the year of the budget under debate.
fn year(site: &Site, features: &mut Features) {
    let weight = 0.7;
    let earlier = tail(&site.text()[..site.amount.span.start], 240);
    let Some(named) = date::years(earlier, site.meeting.date).pop() else {
        return features.add_weighted("year", "none", weight / 2.0);
    };
    let since = &earlier[named.span.end..];
    let is_yardstick = ["比", "より", "から", "に対"]
        .iter()
        .any(|word| head(since.split(['、', '，']).next().unwrap_or_default(), 12).contains(word));
    let reach = match since.chars().count() {
        _ if since.contains('。') => 0,
        _ if since.contains('円') => 1,
        ..=20 => 3,
        _ => 2,
    };
    let offset = match site.meeting.budget_year() {
        Some(year) => (named.year - year.0).clamp(-3, 2) as u8,
        None => return,
    };
    if reach > 1 && !is_yardstick {
        features.add_weighted("dated", [(offset as i8).clamp(-2, 0) as u8], 1.5);
    }
    features.add_weighted("year", [offset, u8::from(reach > 0), u8::from(is_yardstick)], weight);
    features.add_weighted("year", [offset, reach, u8::from(is_yardstick), u8::from(named.fiscal)], weight / 2.0);
    features.add_weighted("year word", masked(named.span.slice(earlier)), weight / 2.0);
}

fn speaker(site: &Site, around: &Surroundings, features: &mut Features) {
    let weight = 0.4;
    let role = site.said().role;
    let is_diet = site.meeting.government.is_national();
    let mut earlier = site.meeting.speeches[..site.speech].iter().rev().take(4);
    let replies = role != SpeakerRole::Member && earlier.any(|speech| speech.role == SpeakerRole::Member);
    // A short turn is an exchange of views; a long one is read from a script.
    let is_short = site.text().len() < 3000;
    features.add_weighted("speaker", [role as u8], weight);
    features.add_weighted("speaker", [role as u8, u8::from(is_diet)], weight);
    features.add_weighted("speaker", [role as u8, u8::from(replies), u8::from(is_short)], weight);
    if role != SpeakerRole::Official {
        for (group, text) in [("member", &around.clause), ("member then", &around.governing)] {
            cues(text).for_each(|cue| features.add_weighted(group, cue, weight));
        }
        cues(&around.ending).for_each(|cue| features.add_weighted("member ends", cue, weight));
    }
}

fn size(amount: Amount, around: &Surroundings, features: &mut Features) {
    let weight = 0.5;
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
    } else if amount.kind == amount::Kind::Free {
        features.add_weighted("free", head(&around.clause, 1), weight);
    }
}

fn neighbours(site: &Site, features: &mut Features) {
    let weight = 0.3;
    let order = |other: Option<Amount>| other.map_or(0, |other| 2 + other.yen.cmp(&site.amount.yen) as i8) as u8;
    features.add_weighted("list", [order(site.previous_in_sentence()), order(site.next_in_sentence())], weight);
    features.add_weighted("echo", [site.echo.map_or(0, |echo| 1 + u8::from(echo.speech == site.speech))], weight);
}

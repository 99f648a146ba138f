//! Compares analyses by their places in the text.

use shingi_japanese::training::{Labelled, PredicateLabel};
use shingi_japanese::{Modality, Polarity, SyntaxModels};
use shingi_learn::metrics::{bootstrap, ratio};

/// How many were right, and of how many, in each sentence.
#[derive(Default)]
pub struct Tally(Vec<(usize, usize)>);

impl Tally {
    fn add(&mut self, outcomes: impl IntoIterator<Item = bool>) {
        self.0.push(outcomes.into_iter().fold((0, 0), |(right, all), it| (right + usize::from(it), all + 1)));
    }

    /// With a 95% interval, from resampling sentences.
    pub fn print(&self, name: &str) {
        let sum = |counts: &[(usize, usize)]| counts.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let share = |counts: &[(usize, usize)]| ratio(sum(counts).0 as f64, sum(counts).1 as f64);
        let ((right, all), (low, high)) = (sum(&self.0), bootstrap(&self.0, share));
        println!("{name:<52} {:.3} ({low:.3}-{high:.3})  {right} of {all}", share(&self.0));
    }
}

/// Attachment when the bunsetsu are given.
pub fn given_bunsetsu<'a>(pairs: impl IntoIterator<Item = (&'a Labelled, &'a SyntaxModels)>) -> Tally {
    let mut tally = Tally::default();
    for (gold, models) in pairs {
        let heads = gold.heads_by(models).unwrap_or_default();
        tally.add(gold.heads.iter().enumerate().map(|(at, head)| heads.get(at) == Some(head)));
    }
    tally
}

/// The bunsetsu of `found` that ends where the gold bunsetsu `at` does.
fn ending_with(gold: &Labelled, at: usize, found: &Labelled) -> Option<usize> {
    found.bunsetsu[..found.heads.len()].iter().position(|span| span.end == gold.bunsetsu[at].end)
}

/// Attachment from raw text. `systems` has each system's analysis of every sentence.
pub fn attachment(gold: &[&Labelled], systems: &[(&str, Vec<&Labelled>)]) {
    for (name, analyses) in systems {
        let (mut bunsetsu, mut exact, mut by_ends, mut shared): (Tally, Tally, Tally, Tally) = Default::default();
        for (index, (gold, found)) in gold.iter().zip(analyses).enumerate() {
            let arc = |at: usize| {
                ending_with(gold, at, found).map(|it| (found.bunsetsu[it], found.bunsetsu[found.heads[it]]))
            };
            let is_exact = |at: usize| arc(at) == Some((gold.bunsetsu[at], gold.bunsetsu[gold.heads[at]]));
            let overlaps = |at: usize| arc(at).is_some_and(|(_, head)| head.overlaps(gold.bunsetsu[gold.heads[at]]));
            let is_shared =
                |&at: &usize| systems.iter().all(|(_, other)| ending_with(gold, at, other[index]).is_some());
            bunsetsu.add(gold.bunsetsu.iter().map(|span| found.bunsetsu.contains(span)));
            exact.add((0..gold.heads.len()).map(is_exact));
            by_ends.add((0..gold.heads.len()).map(overlaps));
            shared.add((0..gold.heads.len()).filter(is_shared).map(overlaps));
        }
        bunsetsu.print(&format!("{name}: bunsetsu found"));
        exact.print(&format!("{name}: attachment, exact spans"));
        by_ends.print(&format!("{name}: attachment, by position"));
        if systems.len() > 1 {
            shared.print(&format!("{name}: attachment, where all cut alike"));
        }
    }
}

/// Each gold predicate, with the one found in a bunsetsu that overlaps its own. None is paired twice.
fn paired(gold: &Labelled, found: &Labelled) -> Vec<(PredicateLabel, Option<PredicateLabel>)> {
    let mut free = found.predicates.clone();
    let pair = |&label: &PredicateLabel| {
        let position = free.iter().position(|other| found.bunsetsu[other.0].overlaps(gold.bunsetsu[label.0]));
        (label, position.map(|position| free.remove(position)))
    };
    gold.predicates.iter().map(pair).collect()
}

/// Each gold sentence comes with the models to try on it.
pub fn predicates(sentences: &[(&Labelled, &SyntaxModels)]) {
    let given: Vec<_> = sentences.iter().map(|(gold, models)| paired(gold, &gold.with_places_given(models))).collect();
    let print_given = |name: &str, is_right: fn(PredicateLabel, PredicateLabel) -> bool| {
        let mut tally = Tally::default();
        given
            .iter()
            .for_each(|pairs| tally.add(pairs.iter().map(|pair| pair.1.is_some_and(|it| is_right(pair.0, it)))));
        tally.print(name);
    };
    print_given("polarity, given the predicates", |gold, found| gold.1 == found.1);
    print_given("modality, given the predicates", |gold, found| gold.2 == found.2);
    let found: Vec<_> = sentences.iter().map(|(gold, models)| Labelled::by(models, &gold.text)).collect();
    let pairs: Vec<_> = sentences.iter().zip(&found).map(|((gold, _), found)| paired(gold, found)).collect();
    // `None` leaves a predicate out of the count.
    let print = |name: &str, judge: &dyn Fn(PredicateLabel, Option<PredicateLabel>) -> Option<bool>| {
        let mut tally = Tally::default();
        pairs.iter().for_each(|pairs| tally.add(pairs.iter().filter_map(|&(gold, found)| judge(gold, found))));
        tally.print(name);
    };
    print("predicates found", &|_, found| Some(found.is_some()));
    let hits = pairs.iter().map(|pairs| pairs.iter().filter(|pair| pair.1.is_some()).count());
    Tally(hits.zip(&found).map(|(hits, found)| (hits, found.predicates.len())).collect())
        .print("found ones that are labelled");
    print("polarity, of those found", &|gold, found| Some(found?.1 == gold.1));
    print("polarity, a missed one being wrong", &|gold, found| Some(found.is_some_and(|it| it.1 == gold.1)));
    print("  negatives read as such", &|gold, found| {
        found.filter(|_| gold.1 == Polarity::Negative).map(|it| it.1 == gold.1)
    });
    print("modality, of those found", &|gold, found| Some(found?.2 == gold.2));
    print("modality, a missed one being wrong", &|gold, found| Some(found.is_some_and(|it| it.2 == gold.2)));
    for modality in Modality::ALL {
        let name = format!("  {} read as such", modality.name());
        print(&name, &|gold, found| found.filter(|_| gold.2 == modality).map(|it| it.2 == modality));
    }
}

/// Lists the predicates on which the two differ, each in its context.
pub fn print_errors(gold: &Labelled, found: &Labelled) {
    let show = |kind: &str, sentence: &Labelled, at: usize, labels: String| {
        let texts: Vec<_> = sentence.bunsetsu.iter().map(|span| span.slice(&sentence.text)).collect();
        let (before, after) = (&texts[at.saturating_sub(2)..at], &texts[at + 1..texts.len().min(at + 6)]);
        println!("{kind}\t{labels}\t{}【{}】{}", before.concat(), texts[at], after.join("|"));
    };
    let pairs = paired(gold, found);
    for &((at, polarity, modality), other) in &pairs {
        let Some((place, other_polarity, other_modality)) = other else {
            show("missed", gold, at, modality.name().to_owned());
            continue;
        };
        if other_polarity != polarity {
            show("polarity", found, place, format!("{polarity:?}"));
        }
        if other_modality != modality {
            show("modality", found, place, format!("{}>{}", modality.name(), other_modality.name()));
        }
    }
    for label in found.predicates.iter().filter(|&&label| pairs.iter().all(|pair| pair.1 != Some(label))) {
        show("spurious", found, label.0, label.2.name().to_owned());
    }
    for (at, &head) in gold.heads.iter().enumerate() {
        let other = ending_with(gold, at, found).map(|it| found.bunsetsu[found.heads[it]]);
        match other {
            None => show("boundary", gold, at, String::new()),
            Some(other) if !other.overlaps(gold.bunsetsu[head]) => {
                show(
                    "head",
                    gold,
                    at,
                    format!("{}>{}", gold.bunsetsu[head].slice(&gold.text), other.slice(&gold.text)),
                );
            }
            Some(_) => {}
        }
    }
}

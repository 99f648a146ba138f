//! The pairing model.

use rayon::prelude::*;
use shingi_dialogue::{Exchange, PairingModel, QuestionLabel, QuestionStatus, analyze_with, is_same_passage};

use crate::{Sitting, print_share, training_sets};

/// The lower ends of the bands of confidence that are scored.
const BANDS: [f32; 6] = [0.0, 0.6, 0.8, 0.9, 0.97, 1.1];

pub fn train<'a>(sittings: impl IntoIterator<Item = &'a Sitting<'a>>) -> PairingModel {
    let labels = |it: &'a Sitting| (&it.transcript, it.labels.questions.iter().map(|it| it.0.clone()).collect());
    PairingModel::train(&sittings.into_iter().map(labels).collect::<Vec<_>>())
}

pub fn cross_validate(sittings: &[Sitting], percent: u64) {
    let models: Vec<_> = training_sets(sittings, percent).into_par_iter().map(train).collect();
    let found = sittings.par_iter().flat_map_iter(|sitting| {
        let exchanges = analyze_with(&sitting.transcript, &models[sitting.fold()]).exchanges;
        sitting.labels.questions.iter().map(move |(QuestionLabel { question, status }, is_random)| {
            (status, *is_random, exchanges.iter().find(|it| is_same_passage(it.question, *question)).cloned())
        })
    });
    let found: Vec<(&QuestionStatus, bool, Option<Exchange>)> = found.collect();
    for (set, is_random) in [("Random pairs", true), ("Hard turns and pairs", false)] {
        println!("== {set}");
        let labelled = || found.iter().filter(|it| it.1 == is_random).map(|(status, _, shown)| (*status, shown));
        let judged = labelled().flat_map(|(status, shown)| {
            shown.iter().flat_map(|shown| &shown.answers).filter_map(move |answer| {
                let is_remark = (*status == QuestionStatus::Remark).then_some(false);
                Some((answer.confidence, is_remark.or(status.is_answered_by(answer.passage))?))
            })
        });
        let judged: Vec<(f32, bool)> = judged.collect();
        print_share("Pairs shown that are right", judged.iter().map(|it| it.1));
        for band in BANDS.windows(2) {
            let inside = judged.iter().filter(|it| (band[0]..band[1]).contains(&it.0));
            print_share(&format!("  of confidence {} and up", band[0]), inside.map(|it| it.1));
        }
        let is_answered = |status: &QuestionStatus| match status {
            QuestionStatus::Answered(answers) => !answers.is_empty(),
            status => matches!(status, QuestionStatus::Checked(_, true)),
        };
        let has_answer = |(status, shown): (&QuestionStatus, &Option<Exchange>)| {
            shown.iter().flat_map(|shown| &shown.answers).any(|it| status.is_answered_by(it.passage) == Some(true))
        };
        print_share(
            "Answered questions shown with an answer",
            labelled().filter(|it| is_answered(it.0)).map(has_answer),
        );
        let turns = || labelled().filter(|it| !is_random && !matches!(it.0, QuestionStatus::Checked(..)));
        let shown_bare = |shown: &Option<Exchange>| shown.as_ref().is_some_and(|shown| shown.answers.is_empty());
        let is_unanswered = |status: &QuestionStatus| *status == QuestionStatus::Unanswered;
        print_share(
            "Shown as unanswered that are",
            turns().filter(|it| shown_bare(it.1)).map(|it| is_unanswered(it.0)),
        );
        print_share(
            "Unanswered that are shown so",
            turns().filter(|it| is_unanswered(it.0)).map(|it| shown_bare(it.1)),
        );
    }
}

//! The model of promises and refusals.

use rayon::prelude::*;
use shingi_dialogue::LEAST_FOR_PROMISE;
use shingi_discourse::{Intent, IntentModel};

use crate::{Sitting, print_share, training_sets};

fn sentences<'a>(sitting: &'a Sitting) -> impl Iterator<Item = (&'a str, Option<Intent>)> {
    sitting.labels.replies.iter().flat_map(|(passage, marks)| {
        let mark = |span| marks.iter().find(|(marked, _)| marked.overlaps(span)).map(|&(_, intent)| intent);
        sitting.transcript.sentences_in(*passage).map(move |it| (it.text(), mark(it.span())))
    })
}

pub fn train<'a>(sittings: impl IntoIterator<Item = &'a Sitting<'a>>) -> IntentModel {
    IntentModel::train(&sittings.into_iter().flat_map(sentences).collect::<Vec<_>>())
}

/// For each fold, a model that has not seen it.
pub fn by_fold(sittings: &[Sitting], percent: u64) -> Vec<IntentModel> {
    training_sets(sittings, percent).into_par_iter().map(train).collect()
}

pub fn cross_validate(sittings: &[Sitting], percent: u64) {
    let models = &by_fold(sittings, percent);
    let scored =
        sittings.iter().flat_map(|it| sentences(it).map(|(text, mark)| (models[it.fold()].intents(text), mark)));
    let scored: Vec<_> = scored.collect();
    for (intent, least) in Intent::ALL.map(|it| (it, 0.5)).into_iter().chain(LEAST_FOR_PROMISE) {
        let (named, marked) =
            (scored.iter().filter(|it| it.0[intent] >= least), scored.iter().filter(|it| it.1 == Some(intent)));
        print_share(&format!("{intent:?} from {least}: right"), named.map(|it| it.1 == Some(intent)));
        print_share(&format!("{intent:?} from {least}: found"), marked.map(|it| it.0[intent] >= least));
    }
}

//! The summariser, with its subheadings and kinds.

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;
use shingi_core::text::fold;
use shingi_dialogue::{Exchange, analyze, is_same_passage};
use shingi_discourse::IntentModel;
use shingi_learn::linear::argmax;
use shingi_summary::{AnswerKind, ExchangeRequest, Gist, LabelledExchange, Lengths, Source, Summarizer, overlap};

use crate::labels::Written;
use crate::{FOLDS, Sitting, intents, print_share, training_sets};

/// What the labelled exchanges are read with: each sitting's pairs, and for each fold a model of intents.
pub struct Readers {
    pairs: Vec<Vec<Exchange>>,
    intents: Vec<IntentModel>,
}

impl Readers {
    pub fn new(sittings: &[Sitting], percent: u64) -> Self {
        let pairs = sittings.par_iter().map(|it| analyze(&it.transcript).exchanges).collect();
        Self { pairs, intents: intents::by_fold(sittings, percent) }
    }

    fn exchanges<'a>(&'a self, sitting: &'a Sitting) -> impl Iterator<Item = (LabelledExchange<'a>, &'a Written)> {
        sitting.labels.exchanges.iter().map(|label| {
            let ([question, answer], written) = (label.passages, &label.written);
            let pair = self.pairs[sitting.position].iter().find(|it| is_same_passage(it.question, question));
            let request = ExchangeRequest {
                question: Source::passage(&sitting.transcript, question),
                answers: vec![Source::passage(&sitting.transcript, answer)],
                topic: pair.map_or("", |it| &it.topic),
                heading: pair.map_or("", |it| &it.heading),
                date: sitting.labels.meeting.date,
                lengths: Lengths::default(),
                intents: &self.intents[sitting.fold()],
            };
            let exchange = LabelledExchange {
                request,
                meeting: &sitting.labels.file,
                title: &written.title,
                summaries: [&written.question, &written.answer],
                sentences: label.sentences.clone(),
                must: written.must.iter().filter_map(|words| words.first()).map(String::as_str).collect(),
                kind: written.kind,
            };
            (exchange, written)
        })
    }

    pub fn train<'a>(&'a self, sittings: impl IntoIterator<Item = &'a Sitting<'a>>) -> Summarizer {
        let exchanges = sittings.into_iter().flat_map(|it| self.exchanges(it)).map(|it| it.0);
        Summarizer::from_exchanges(&exchanges.collect_vec(), 1)
    }
}

/// A labelled exchange, as a model that had not seen its file gave it.
struct Tested<'a> {
    label: LabelledExchange<'a>,
    written: &'a Written,
    gist: Gist,
    due: Option<&'a str>,
}

impl Tested<'_> {
    fn keeps_must(&self) -> bool {
        let plain = |text: &str| fold(text).replace(',', "");
        let summary = plain(&self.gist.answers[0].summary.to_string());
        self.written.must.iter().all(|words| words.iter().any(|word| summary.contains(&plain(word))))
    }
}

/// Tests on the first `folds` folds. With `list`, each exchange is printed to standard error.
pub fn cross_validate(sittings: &[Sitting], percent: u64, folds: usize, list: bool) {
    let (readers, mut tested) = (Readers::new(sittings, percent), Vec::new());
    for (fold, training) in training_sets(sittings, percent).into_iter().enumerate().take(folds.min(FOLDS as usize)) {
        let model = readers.train(training);
        tested.par_extend(sittings.par_iter().filter(|it| it.fold() == fold).flat_map_iter(|sitting| {
            readers.exchanges(sitting).zip(&sitting.labels.exchanges).map(|((label, written), place)| {
                let (gist, speech) =
                    (model.gist(&label.request), sitting.transcript.document(place.passages[1].speech));
                Tested { due: gist.answers[0].due.map(|it| it.span.slice(speech.text())), label, written, gist }
            })
        }));
    }
    print_summaries(&tested);
    print_kinds(&tested);
    for it @ Tested { label, written, gist, due } in tested.iter().filter(|_| list) {
        let answer = &gist.answers[0];
        let ours = [&gist.subheading, &gist.question.summary.to_string(), &answer.summary.to_string()];
        let kinds = json!({"shown": answer.kind, "chances": answer.chances, "label": written.kind});
        let said = [label.request.question.text(), label.request.answers[0].text()];
        let theirs = [label.title, label.summaries[0], label.summaries[1]];
        let must = json!({"words": written.must, "kept": it.keeps_must()});
        let due = json!([due, written.due]);
        eprintln!("{}", json!({"ours": ours, "theirs": theirs, "said": said, "kind": kinds, "must": must, "due": due}));
    }
}

fn print_summaries(tested: &[Tested]) {
    let print_mean = |name: &str, of: &dyn Fn(&Tested) -> f32| {
        println!("{name:58} {:.3}", tested.iter().map(of).sum::<f32>() / tested.len() as f32);
    };
    for (side, name) in ["asks", "answers"].into_iter().enumerate() {
        let is_right = |it: &Tested| {
            let found = [&it.gist.question, &it.gist.answers[0]][side].sentences.first();
            found.is_some_and(|found| it.label.sentences[side].iter().any(|it| it.overlaps(*found)))
        };
        print_share(&format!("The likeliest sentence {name}"), tested.iter().map(is_right));
    }
    print_share("`must` words kept", tested.iter().map(Tested::keeps_must));
    print_share(
        "  of refusals",
        tested.iter().filter(|it| it.label.kind == AnswerKind::Decline).map(Tested::keeps_must),
    );
    print_share(
        "Answers that are quoted",
        tested.iter().map(|it| it.gist.answers[0].summary.to_string().ends_with('」')),
    );
    print_mean("Overlap of the answer", &|it| overlap(&it.gist.answers[0].summary.to_string(), &it.written.answer));
    print_mean("Overlap of the question", &|it| overlap(&it.gist.question.summary.to_string(), &it.written.question));
    print_mean("Overlap of the subheading", &|it| overlap(&it.gist.subheading, &it.written.title));
    let agrees =
        |it: &Tested| it.due.zip(it.written.due.as_ref()).is_some_and(|(ours, theirs)| overlap(ours, theirs) > 0.0);
    print_share("Due times shown that are the label's", tested.iter().filter(|it| it.due.is_some()).map(agrees));
    print_share("Labelled due times that are shown", tested.iter().filter(|it| it.written.due.is_some()).map(agrees));
}

fn print_kinds(tested: &[Tested]) {
    let shown = |it: &Tested| it.gist.answers[0].kind;
    let likeliest = |it: &Tested| Some(AnswerKind::ALL[argmax(&it.gist.answers[0].chances)]);
    for (name, given) in [("shown", &shown as &dyn Fn(&Tested) -> _), ("likeliest", &likeliest)] {
        let f1 = |kind: AnswerKind| {
            let named = tested.iter().filter(|it| given(it) == Some(kind));
            let labelled = tested.iter().filter(|it| it.label.kind == kind).count();
            2.0 * named.clone().filter(|it| it.label.kind == kind).count() as f32 / (named.count() + labelled) as f32
        };
        println!(
            "{:58} {:.3}",
            format!("Macro-F1 of the kind {name}"),
            AnswerKind::ALL.map(f1).iter().sum::<f32>() / 5.0
        );
    }
    for kind in AnswerKind::ALL {
        let named = tested.iter().filter(|it| shown(it) == Some(kind));
        print_share(&format!("`{}` shown that is right", kind.name()), named.map(|it| it.label.kind == kind));
    }
}

//! The task's metrics, for labels from several annotators.

use shingi_learn::metrics::Confusion;
use shingi_stance::topic::Judgement;

use crate::{Figure, Options, Score, Setting, Table, TaskError};

pub(super) const RULE: Setting = Setting {
    name: "rule",
    default: "all",
    help: "how to score: `all` counts each annotator's label; N1, N2 or N3 accepts a label that at least so many gave",
};

const STANCES: &[&str] = &["other", "support", "against"];
const QUESTIONS: [(&str, &[&str]); 4] =
    [("relevance", &["no", "yes"]), ("fact-checkability", &["no", "yes"]), ("stance", STANCES), ("class", STANCES)];

/// One sentence: how often each label counts as gold, and the prediction.
type Tally = ([usize; 3], usize);

pub(super) fn score(answers: &[(&[Judgement], Judgement)], options: &Options) -> Result<Score, TaskError> {
    let least = options.settings.choose(&RULE, &[("all", None), ("N1", Some(1)), ("N2", Some(2)), ("N3", Some(3))])?;
    let mut score = Score::default();
    let mut agreement = Vec::new();
    for (question, (name, classes)) in QUESTIONS.into_iter().enumerate() {
        let tally = |&(gold, predicted): &(&[Judgement], Judgement)| {
            let votes = [0, 1, 2].map(|code| gold.iter().filter(|label| label.codes()[question] == code).count());
            (votes, predicted.codes()[question])
        };
        let all: Vec<Tally> = answers.iter().map(tally).collect();
        let under = |least: usize| all.iter().filter_map(|&tally| accepted(tally, least)).collect::<Vec<Tally>>();
        let tallies = least.map_or_else(|| all.clone(), under);
        let matrix = |tallies: &[Tally]| confusion(tallies, classes.len());
        score.figures.push(Figure::of(format!("{name} macro-F1"), &tallies, |tallies| matrix(tallies).macro_f1()));
        score.figures.push(Figure::of(format!("{name} accuracy"), &tallies, |tallies| matrix(tallies).accuracy()));
        score.tables.push(Table::confusion(name, classes, &matrix(&tallies)));
        let accuracies =
            (1..=3).map(under).map(|tallies| format!("{:.4} of {}", matrix(&tallies).accuracy(), tallies.len()));
        agreement.push(Table::row(name, accuracies));
    }
    score.tables.push(Table::new(
        "Accuracy when a label needs 1, 2 or 3 annotators",
        &["", "N1", "N2", "N3"],
        agreement,
    ));
    let labels: usize = answers.iter().map(|(gold, _)| gold.len()).sum();
    score.notes.push(format!("{labels} annotators' labels on {} sentences", answers.len()));
    Ok(score)
}

/// The sentence with one gold label: the prediction if `least` annotators gave it, or else the commonest label that so
/// many did.
fn accepted((votes, predicted): Tally, least: usize) -> Option<Tally> {
    let gold =
        (0..3).rev().filter(|&code| votes[code] >= least).max_by_key(|&code| (code == predicted, votes[code]))?;
    Some(([0, 1, 2].map(|code| usize::from(code == gold)), predicted))
}

fn confusion(tallies: &[Tally], classes: usize) -> Confusion {
    let mut counts = vec![vec![0; classes]; classes];
    for (votes, predicted) in tallies {
        counts.iter_mut().zip(votes).for_each(|(row, votes)| row[*predicted] += votes);
    }
    Confusion(counts)
}

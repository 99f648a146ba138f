//! The cues to modality of `cues.txt`.

use std::sync::LazyLock;

use super::clause::Clauses;
use super::{Case, Modality, Tense};
use crate::bunsetsu::BunsetsuKind;
use crate::words::{self, Column};

static CUES: LazyLock<Vec<(Modality, [Column; 3])>> = LazyLock::new(|| {
    let cue = |[name, columns @ ..]: [Column; 4]| (Modality::named(name[0]).expect("a modality"), columns);
    words::rows(include_str!("../../words/cues.txt")).map(cue).collect()
});

/// The lines that fit the predicate `at`, with their modalities.
pub(super) fn of(clauses: &Clauses, at: usize) -> Vec<(usize, Modality)> {
    let outline = outline(clauses, at);
    let has = |column: &Column| column.iter().any(|part| outline.contains(part));
    let fits = |[first, second, none]: &[Column; 3]| has(first) && (second.is_empty() || has(second)) && !has(none);
    CUES.iter().enumerate().filter(|(_, (_, columns))| fits(columns)).map(|(line, cue)| (line, cue.0)).collect()
}

/// As the head of `cues.txt` describes it.
fn outline(clauses: &Clauses, at: usize) -> String {
    let (tree, end) = (clauses.tree, clauses.end(at));
    let mut outline = vec!["^"];
    outline.extend(tree.ending(at).iter().map(|token| token.surface()));
    outline.extend(clauses.frames(at).flat_map(|(frame, _)| ["/", tree.text(frame)]));
    outline.push("$");
    outline.extend(clauses.frames(at).flat_map(|(_, frame)| ["<", frame.name(), ">"]));
    // In 検討を行う the object says what is done.
    let object = clauses.arguments(at).into_iter().find(|it| it.case == Case::Accusative && it.bunsetsu + 1 == at);
    let named = [
        ("<word:", Some(at)),
        ("<object:", object.map(|it| it.bunsetsu)),
        ("<head:", tree.head(end)),
        ("<quoted:", clauses.quoted_by(at)),
    ];
    for (tag, bunsetsu) in named {
        let class = bunsetsu.and_then(|it| match (tag, words::class(tree.word(it).lemma())) {
            // What いう quotes, where it does not just join, somebody said.
            ("<quoted:", None) if words::plain(tree.word(it).lemma()) == "いう" => Some("telling"),
            (_, class) => class,
        });
        outline.extend(class.into_iter().flat_map(|class| [tag, class, ">"]));
    }
    let flags = [
        ("<verb>", tree.kind(at) == BunsetsuKind::Verb),
        ("<past>", clauses.tense(at) == Tense::Past),
        ("<conditioned>", !clauses.conditions(at).is_empty()),
        ("<condition>", clauses.condition(end).is_some()),
        ("<future>", clauses.dependents(at).any(|it| words::class(tree.tokens(it)[0].lemma()) == Some("future"))),
        ("<last>", tree.head(end).is_none()),
    ];
    outline.extend(flags.into_iter().filter_map(|(tag, holds)| holds.then_some(tag)));
    outline.concat()
}

//! The cues to modality of `cues.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::clause::Clauses;
use super::{Case, Modality, Tense};
use crate::bunsetsu::BunsetsuKind;
use crate::words::{self, Column};

static CUES: LazyLock<Cues> = LazyLock::new(|| {
    let lines: Vec<[Column; 4]> = words::rows(include_str!("../../words/cues.txt")).collect();
    assert!(lines.len() <= Lines::BITS as usize, "each line has a bit");
    let mut parts = BTreeMap::<_, [Lines; 3]>::new();
    for (line, [_, columns @ ..]) in lines.iter().enumerate() {
        for (column, words) in columns.iter().enumerate() {
            words.iter().for_each(|&part| parts.entry(part).or_default()[column] |= 1 << line);
        }
    }
    Cues {
        modalities: lines.iter().map(|[name, ..]| Modality::named(name[0]).expect("a modality")).collect(),
        without_second: (0..lines.len()).filter(|&line| lines[line][2].is_empty()).map(|line| 1 << line).sum(),
        parts: AhoCorasick::new(parts.keys()).expect("a short list"),
        columns: parts.into_values().collect(),
    }
});

/// A set of lines, a bit for each.
type Lines = u128;

/// All lines, ready to be tried in one pass.
struct Cues {
    modalities: Vec<Modality>,
    without_second: Lines,
    parts: AhoCorasick,
    /// For each of `parts`, the lines that have it in each column.
    columns: Vec<[Lines; 3]>,
}

/// The lines that fit the predicate `at`, with their modalities.
pub(super) fn of(clauses: &Clauses, at: usize) -> Vec<(usize, Modality)> {
    let mut met = [0, CUES.without_second, 0];
    for part in CUES.parts.find_overlapping_iter(&outline(clauses, at)) {
        met.iter_mut().zip(CUES.columns[part.pattern()]).for_each(|(met, lines)| *met |= lines);
    }
    let fitting = met[0] & met[1] & !met[2];
    CUES.modalities.iter().copied().enumerate().filter(|(line, _)| fitting >> line & 1 == 1).collect()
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

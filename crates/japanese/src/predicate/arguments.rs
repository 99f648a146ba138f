//! The nouns that depend on a predicate, by case.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use shingi_core::text::Pos;

use crate::bunsetsu::BunsetsuKind;
use crate::tree::Tree;
use crate::words;

static PARTICLES: LazyLock<FxHashMap<&str, Case>> = LazyLock::new(|| {
    let rows = words::rows(include_str!("../../words/cases.txt"));
    rows.flat_map(|[name, particles]| particles.into_iter().map(move |it| (it, Case::named(name[0])))).collect()
});

/// Each way to cut a particle in two, by its second part: ついて gives に.
static SECOND_PARTS: LazyLock<FxHashMap<&str, Vec<(&str, Case)>>> = LazyLock::new(|| {
    let mut parts: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (&whole, &case) in PARTICLES.iter() {
        for (first, second) in whole.char_indices().skip(1).map(|(at, _)| whole.split_at(at)) {
            parts.entry(second).or_default().push((first, case));
        }
    }
    parts
});

/// A noun that depends on a predicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// The noun's bunsetsu: 給食に, where the text has 給食について.
    pub bunsetsu: usize,
    /// Its particle.
    pub case: Case,
}

/// The particle of an argument, as written. A passive's subject is nominative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// が.
    Nominative,
    /// を.
    Accusative,
    /// に, へ.
    Dative,
    /// で, において: a place or a means.
    Locative,
    /// と.
    Comitative,
    /// から, より.
    Ablative,
    /// まで.
    Terminative,
    /// について.
    About,
    /// として.
    As,
    /// によって.
    By,
    /// に対して, にとって.
    Toward,
    /// は or も alone, which hides the case.
    Topic,
}

impl Case {
    fn named(name: &str) -> Self {
        match name {
            "nominative" => Self::Nominative,
            "accusative" => Self::Accusative,
            "dative" => Self::Dative,
            "locative" => Self::Locative,
            "comitative" => Self::Comitative,
            "ablative" => Self::Ablative,
            "terminative" => Self::Terminative,
            "about" => Self::About,
            "as" => Self::As,
            "by" => Self::By,
            "toward" => Self::Toward,
            "topic" => Self::Topic,
            _ => panic!("no case is called {name}"),
        }
    }
}

/// What the bunsetsu `at` is to its head, if it is an argument.
pub(crate) fn argument(tree: &Tree, at: usize) -> Option<Argument> {
    let (text, last) = (tree.text(at), tree.last(at));
    let bare = text.strip_suffix(['は', 'も']).filter(|_| last.pos == Pos::Particle).unwrap_or(text);
    if let Some(noun) = at.checked_sub(1).filter(|&noun| tree.head(noun) == Some(at) && !bare.is_empty()) {
        let particle = tree.last(noun).surface();
        let compound = SECOND_PARTS.get(bare).and_then(|firsts| firsts.iter().find(|(first, _)| *first == particle));
        if let Some(&(_, case)) = compound {
            return is_nominal(tree, noun).then_some(Argument { bunsetsu: noun, case });
        }
    }
    if last.pos != Pos::Particle || last.detail == "接続助詞" || !is_nominal(tree, at) {
        return None;
    }
    let particles = tree.ending(at).iter().rev().take_while(|token| token.pos == Pos::Particle);
    let case_of = |surface: &str| PARTICLES.get(surface).copied();
    // In には and からも the first particle is the case.
    let case = particles.take(2).map_while(|token| case_of(token.surface())).min_by_key(|&case| case == Case::Topic)?;
    // The に of 積極的に makes an adverb.
    let is_adverb = last.detail == "副詞化" || case == Case::Dative && tree.word(at).detail == "形容動詞語幹";
    (!is_adverb).then_some(Argument { bunsetsu: at, case })
}

/// The case of the noun at `at`, whatever it depends on.
pub(super) fn case(tree: &Tree, at: usize) -> Option<Case> {
    let compound = tree.head(at).filter(|&head| head == at + 1).and_then(|head| argument(tree, head));
    let own = [compound, argument(tree, at)].into_iter().flatten().find(|it| it.bunsetsu == at);
    own.map(|it| it.case).or_else(|| match tree.ending(at) {
        [.., particle, last] if last.surface() == "の" && particle.pos == Pos::Particle => {
            PARTICLES.get(particle.surface()).copied()
        }
        _ => None,
    })
}

/// A noun, or a clause that の makes one.
fn is_nominal(tree: &Tree, at: usize) -> bool {
    let before_particles = tree.tokens(at).iter().rfind(|token| !matches!(token.pos, Pos::Particle | Pos::Symbol));
    tree.kind(at) == BunsetsuKind::Noun
        || before_particles.is_some_and(|it| it.pos == Pos::Noun && it.surface() == "の")
}

//! Shortens the compound particles of speech to the newsletter's, where the sentence allows it.

use shingi_core::phrases;
use shingi_discourse::OPINIONS;
use shingi_japanese::{Case, Form, Pos};

use super::morph::{Morph, before_any, before_suffix};
use crate::cut::phrase::{Function, Phrase};
use crate::lists::rewriting::{BEFORE_IDLE_COMMA, SHORT_STEMS, TRANSITIVE};

/// Rewrites the end of phrase `at`, which is not the last and has the words `morphs`. A word that goes is left empty.
pub fn shorten(morphs: &mut [Morph], phrases: &[Phrase], at: usize) {
    let (phrase, head) = (&phrases[at], &phrases[phrases[at].head]);
    let (words, comma) = morphs.split_at_mut(morphs.len() - usize::from(morphs.last().is_some_and(Morph::is_comma)));
    let others = || phrases[..phrase.head].iter().filter(|it| it.bunsetsu != phrase.bunsetsu);
    let is_free = |case: Case| others().all(|it| it.head != phrase.head || it.case != Some(case));
    let takes_object =
        || phrase.head == at + 1 && head.is_verb && TRANSITIVE.starts(&head.text) && !head.text.contains("され");
    let asks_view = || {
        !head.is_predicate
            && OPINIONS.ends(head.noun())
            && phrases[at + 1..phrase.head].iter().all(|it| it.function == Function::Genitive)
    };
    let shorter: &[(&str, &str)] = match phrase.case {
        Some(Case::By) if phrase.is_verb => &[("ことにより", "ことで"), ("ことによって", "ことで")],
        _ if phrase.is_predicate => &[],
        Some(Case::About) if asks_view() => &[("について", "への")],
        Some(Case::About)
            if others()
                .any(|it| it.function == Function::Topic && matches!(it.case, Some(Case::Topic | Case::About))) =>
        {
            &[]
        }
        Some(Case::About) if takes_object() && is_free(Case::Accusative) => {
            &[("について", "を"), ("については", "は"), ("についても", "も")]
        }
        Some(Case::About) => &[("については", "は")],
        Some(Case::Locative) if is_free(Case::Locative) => {
            &[("において", "で"), ("においては", "では"), ("においても", "でも")]
        }
        Some(Case::Toward) if head.is_verb && is_free(Case::Dative) && !is_free(Case::Accusative) => {
            &[("に対して", "に"), ("に対し", "に")]
        }
        _ => &[("に対する", "への"), ("に対して", "に対し")],
    };
    if let Some((count, written)) =
        shorter.iter().find_map(|&(said, written)| Some((before_suffix(words, said)?, written)))
    {
        words[count..].fill(Morph::word("", Pos::Particle));
        words[count] = Morph::word(written, Pos::Particle);
    } else if phrase.ends_clause() && phrase.function != Function::Subordinate && !phrase.is_negative {
        join_by_stem(words);
    }
    // A comma stays only where a reader needs one.
    let last = words.iter().rfind(|word| !word.text.is_empty());
    let ends_in_particle =
        last.is_some_and(|it| it.pos == Pos::Adverb || it.pos == Pos::Particle && BEFORE_IDLE_COMMA.ends(&it.text));
    if ends_in_particle
        && matches!(phrase.function, Function::Argument | Function::Topic | Function::Adverb | Function::Adjunct)
    {
        comma.fill(Morph::word("", Pos::Symbol));
    }
}

/// 整備するとともに and 整備して become 整備し. A stem of one character, as in 経、, would not read as a verb.
fn join_by_stem(words: &mut [Morph]) {
    let Some(count) = before_any(words, phrases!("とともに と共に て")) else { return };
    let verb = &mut words[count - 1];
    if verb.detail == "自立" && !SHORT_STEMS.has(verb.lemma) && verb.conjugation.starts_with(['五', '一', 'サ']) {
        verb.conjugate(Form::Stem);
        words[count..].fill(Morph::word("", Pos::Particle));
    }
}

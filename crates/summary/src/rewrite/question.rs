//! A spoken question as the newsletter puts it.

use shingi_core::phrases;
use shingi_core::text::fits;
use shingi_discourse::{ASIDES, Marker, OPINIONS, Opening};
use shingi_japanese::Pos;

use super::morph::{Morph, before_any, before_suffix, joined};
use crate::lists::rewriting::{
    ADDRESSEES, AFTER_QUESTIONS, ASKED_ABOUT, BEFORE_ADDRESSEES, EXPLANATIONS, HOW_ABOUT, POINTERS, POINTING_TAGS,
    STATED_VIEWS, VIEW_TAGS,
};

/// In characters. 「知事の見解は」 is no longer, and is written 「見解は」.
const LONGEST_TAG: usize = 12;
/// In characters. After a remark, a noun this short would not read as a question with は alone.
const LONGEST_BARE_NOUN: usize = 4;

/// Ends `morphs`, which stood before a verb of asking, so that they ask without it.
pub fn close_without_verb(morphs: &mut Vec<Morph>) {
    while let Some(count) = before_aside(morphs) {
        morphs.truncate(count);
    }
    // 「…について説明を」 asks as 「…について」 does.
    if let Some(count) = before_any(morphs, EXPLANATIONS).map(|count| count - usize::from(morphs[count - 1].is_comma()))
        && before_any(&morphs[..count], ASKED_ABOUT).is_some()
    {
        morphs.truncate(count);
    }
    if let Some(count) = before_any(morphs, AFTER_QUESTIONS).filter(|&count| morphs[count - 1].is("か")) {
        return morphs.truncate(count);
    }
    let Some(count) = before_any(morphs, ASKED_ABOUT) else {
        if !morphs.last().is_some_and(|last| last.is("か") || last.is("が")) {
            morphs.push(Morph::word("伺う", Pos::Verb));
        }
        return;
    };
    let noun = morphs[..count].iter().rposition(Morph::is_comma).map(|comma| joined(&morphs[comma + 1..count]));
    if morphs[count - 1].is("か") {
        morphs.truncate(count);
    } else if !morphs[count].is("を")
        && noun.is_some_and(|noun| fits(&noun, LONGEST_BARE_NOUN) && !OPINIONS.ends(&noun))
    {
        morphs.push(Morph::word("伺う", Pos::Verb));
    } else {
        morphs.splice(count.., [Morph::word("は", Pos::Particle)]);
    }
}

/// What stands before the comma, 「あわせて」 or 「福祉部長に」 that ends `morphs`.
fn before_aside(morphs: &[Morph]) -> Option<usize> {
    let (last, before) = morphs.split_last().filter(|(_, before)| !before.is_empty())?;
    let named = if last.is("に") { before } else { morphs };
    let addressee = || {
        let start = named.iter().rposition(|morph| !morph.is_nominal())? + 1;
        (ADDRESSEES.ends(&named[named.len() - 1].text) && BEFORE_ADDRESSEES.ends(&named[start - 1].text))
            .then_some(start)
    };
    (last.is_comma() || last.pos == Pos::Prefix)
        .then_some(before.len())
        .or_else(|| before_any(morphs, ASIDES))
        .or_else(|| before_any(morphs, POINTERS).filter(|&count| before_suffix(&morphs[..count], "か、").is_some()))
        .or_else(addressee)
}

/// The sentences that `morphs` are written as within `length`: 「…べきと考えるが、見解は」 gives two.
pub fn sentences(mut morphs: Vec<Morph>, length: usize) -> Vec<Vec<Morph>> {
    if let Some(count) = before_any(&morphs, HOW_ABOUT) {
        let asked = &morphs[..count - usize::from(morphs[count - 1].is_comma())];
        if before_any(asked, phrases!("ては んでは")).is_some() {
            morphs.splice(asked.len().., [Morph::word("どう", Pos::Adverb), Morph::word("か", Pos::Particle)]);
        } else if before_suffix(asked, "は").is_some() {
            morphs.truncate(asked.len());
        } else if asked.last().is_some_and(is_but) {
            let view = Morph { bunsetsu: morphs[count].bunsetsu, ..Morph::word("見解", Pos::Noun) };
            morphs.splice(asked.len().., [Morph::word("、", Pos::Symbol), view, Morph::word("は", Pos::Particle)]);
        }
    }
    // 「…が、この点は」 only asks for a view, and 「…か、これは」 nothing more.
    if let Some(count) = before_any(&morphs, POINTING_TAGS).filter(|&count| morphs[count - 1].is_comma()) {
        let view = Morph { bunsetsu: morphs[count].bunsetsu, ..Morph::word("見解", Pos::Noun) };
        morphs.splice(count.., [view, Morph::word("は", Pos::Particle)]);
    }
    if let Some(count) = before_any(&morphs, VIEW_TAGS).filter(|&count| morphs[count - 1].is("か")) {
        morphs.truncate(count);
    }
    let mut opinion = None;
    if let [.., before, noun, last] = &mut morphs[..]
        && last.is("は")
        && OPINIONS.ends(&noun.text)
    {
        let word =
            if noun.text.ends_with("答弁") { "見解" } else { noun.lemma.trim_start_matches(['お', 'ご', '御']) };
        (noun.text, noun.lemma) = (word.into(), word);
        before.text = if before.pos == Pos::Prefix { "".into() } else { before.text.clone() };
        opinion = Some(morphs.len() - 2);
    }
    let is_long = !fits(&joined(&morphs), length);
    let is_joint = |&comma: &usize| {
        let (last, rest) = (&morphs[comma - 1], || joined(&morphs[comma + 1..]));
        let is_tag = || opinion.is_some() && fits(&rest(), LONGEST_TAG);
        morphs[comma].is_comma()
            && !last.is_verbatim
            && (is_but(last) || last.is("か") && (is_tag() || Opening::of(&rest()).marker > Marker::None))
    };
    let Some(comma) = (2..morphs.len().saturating_sub(1)).rfind(is_joint) else { return vec![morphs] };
    let rest = joined(&morphs[comma + 1..]);
    let tag = opinion.filter(|_| fits(&rest, LONGEST_TAG));
    let states_view = before_any(&morphs[..comma - 1], STATED_VIEWS).is_some() && rest.ends_with(['は', 'か']);
    // A long lead-in can seldom be cut from inside its sentence, and would keep the question out with it.
    if tag.is_none() && !states_view && !is_long {
        return vec![morphs];
    }
    let rest = morphs.split_off(tag.unwrap_or(comma + 1));
    morphs.truncate(comma);
    [if tag.is_some() || states_view { sentences(morphs, length) } else { vec![morphs] }, vec![rest]].concat()
}

fn is_but(morph: &Morph) -> bool {
    morph.is("が") && morph.detail == "接続助詞"
}

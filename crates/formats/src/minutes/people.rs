//! One spelling for each person of a meeting.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::{phrases, text};

use super::office::Office;
use super::{SpeakerLabel, title};

/// Past this many different labels, a file is not one meeting and surnames are left alone.
const LARGEST_CAST: usize = 1000;

/// Gives every label of one person the same name, and the title and party that others of them carry.
pub(super) fn unify(labels: &mut [&mut SpeakerLabel]) {
    let written: Vec<SpeakerLabel> = labels.iter().map(|label| &**label).unique().cloned().collect();
    if written.len() > LARGEST_CAST {
        return;
    }
    let mut spellings: FxHashMap<String, &str> = FxHashMap::default();
    let parted = by_surname(&written);
    let mut respelled = parted.clone();
    for (label, name) in
        respelled.iter_mut().zip(&parted).filter_map(|(label, as_written)| Some((label, as_written.name.as_deref()?)))
    {
        label.name = Some((*spellings.entry(usual_form(name)).or_insert(name)).to_owned());
    }
    let named: Vec<SpeakerLabel> =
        respelled.iter().map(|label| SpeakerLabel { name: full_name(label, &respelled), ..label.clone() }).collect();
    let completed = named.iter().map(|label| {
        let own = || named.iter().filter(|other| label.name.is_some() && other.name == label.name);
        let title = label.title.clone().or_else(|| the_one(own().filter_map(|other| other.title.as_ref())));
        let party = || {
            the_one(
                own().filter(|other| is_official(other) == is_official(label)).filter_map(|other| other.party.as_ref()),
            )
        };
        SpeakerLabel { title, party: label.party.clone().or_else(party), ..label.clone() }
    });
    let changes: FxHashMap<&SpeakerLabel, SpeakerLabel> =
        written.iter().zip(completed).filter(|(before, after)| *before != after).collect();
    for label in labels {
        if let Some(changed) = changes.get(&**label) {
            **label = changed.clone();
        }
    }
}

/// Where most labels give a surname only, a longer name has taken in the start of a rare title.
fn by_surname(labels: &[SpeakerLabel]) -> Vec<SpeakerLabel> {
    let names = || {
        labels.iter().filter(|label| label.is_glued).filter_map(|label| label.name.as_ref().zip(label.title.as_ref()))
    };
    let surnames = || names().filter(|&(name, post)| title::surname_in(name, post) == name).map(|(name, _)| name);
    // 丙田桜 may be a surname or a whole name, so such names alone prove nothing.
    let is_sure = |name: &String| name.chars().filter(|&c| text::Script::of(c) == text::Script::Kanji).count() <= 2;
    let is_usual = surnames().count() * 3 >= names().count() * 2 && surnames().any(is_sure);
    let parted = |label: &SpeakerLabel| {
        let (name, post) = label.name.as_ref().zip(label.title.as_ref()).filter(|_| is_usual && label.is_glued)?;
        let (surname, rest) = name.split_at(title::surname_in(name, post).len());
        (!title::is_whole(post) && !title::is_given_name(rest)).then(|| SpeakerLabel {
            name: Some(surname.to_owned()),
            title: Some(format!("{rest}{post}")),
            ..label.clone()
        })
    };
    labels.iter().map(|label| parted(label).unwrap_or_else(|| label.clone())).collect()
}

fn usual_form(name: &str) -> String {
    // 高田 and 髙田 may be two people; with the same given name they are one.
    if text::fold(name).chars().count() > 2 { text::fold_name(name) } else { name.to_owned() }
}

fn the_one<'a>(values: impl Iterator<Item = &'a String>) -> Option<String> {
    values.dedup().exactly_one().ok().cloned()
}

fn is_official(label: &SpeakerLabel) -> bool {
    label.title.as_deref().is_some_and(|title| Office::of(title, false) == Office::Official)
}

/// The name of the one person whom a surname, or a title alone, can stand for.
fn full_name(label: &SpeakerLabel, speakers: &[SpeakerLabel]) -> Option<String> {
    let holds_post = |other: &SpeakerLabel| {
        label.title == other.title
            && label
                .title
                .as_deref()
                .is_some_and(|title| !phrases!("議員 委員 理事 参考人 証人 公述人 政府参考人").has(title))
    };
    let Some(name) = &label.name else {
        return the_one(speakers.iter().filter(|other| holds_post(other)).filter_map(|other| other.name.as_ref()));
    };
    let start = name.replace(['（', '）'], "");
    let is_longer_form = |other: &&SpeakerLabel| {
        let Some(given) = other.name.as_deref().and_then(|full| full.strip_prefix(&start)) else { return false };
        // 小野 is not short for 小野寺.
        let is_given_name = || {
            let tokens = text::tokenize(other.name.as_deref().unwrap_or_default());
            start != *name || tokens.iter().any(|token| token.span.start == start.len())
        };
        !given.is_empty()
            && !given.contains('（')
            && (holds_post(other) || (!is_official(label) && !is_official(other) && is_given_name()))
    };
    the_one(speakers.iter().filter(is_longer_form).filter_map(|other| other.name.as_ref()))
        .or_else(|| Some(name.clone()))
}

//! Two meetings, sentence by sentence.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use shingi_core::text::Script;
use shingi_core::{Meeting, Speech};

use super::relation::Relation;
use super::speeches::{LONG_DEBATE, is_substance, positions_in};
use crate::fold::{compact, is_figure};

/// The part of a long debate that a revision may reword or strike out.
const MOST_LOST: f32 = 0.1;
/// More changed sentences than this are not paired up one by one.
const MOST_AMENDED: usize = 50;

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(shingi_core::text::STOP)
}

/// `text` without what stands in place of struck words: ○○○, or a note such as 〔発言取消し〕.
fn unmasked(text: &str) -> String {
    let is_note = |piece: &&str| {
        piece.ends_with(['〕', ')']) && ["取消", "取り消", "削除"].iter().any(|word| piece.contains(word))
    };
    let pieces = text.split_inclusive(['〔', '(', '〕', ')']).collect_vec();
    let notes = pieces.iter().skip(1).map(is_note).chain([false]);
    let kept = pieces.iter().zip(notes).filter(|(piece, _)| !is_note(piece));
    let kept = kept.map(|(piece, opens_note)| if opens_note { piece.trim_end_matches(['〔', '(']) } else { piece });
    kept.flat_map(str::chars).filter(|c| !"○◯●■*―─".contains(*c)).collect()
}

struct Sentence {
    /// The position of its speech.
    speech: usize,
    text: String,
    is_substance: bool,
}

struct Text<'a> {
    meeting: &'a Meeting,
    sentences: Vec<Sentence>,
}

impl<'a> Text<'a> {
    fn new(meeting: &'a Meeting) -> Self {
        let of_speech = |(index, speech): (usize, &Speech)| {
            let sentence =
                |text: &str| Sentence { speech: index, text: text.to_owned(), is_substance: is_substance(speech) };
            sentences(&unmasked(&compact(&speech.text))).filter(|text| *text != "。").map(sentence).collect_vec()
        };
        Self { meeting, sentences: meeting.speeches.iter().enumerate().flat_map(of_speech).collect() }
    }

    fn speakers(&self) -> impl Iterator<Item = Option<&str>> {
        self.meeting.speeches.iter().map(|speech| speech.speaker.as_deref())
    }

    /// Its sentences that `other` has too, and those that it has not.
    fn split_by(&self, other: &Self) -> (Vec<&Sentence>, Vec<&Sentence>) {
        let mut left: HashMap<&str, usize> = other.sentences.iter().map(|sentence| &*sentence.text).counts();
        let mut take = |text: &str| left.get_mut(text).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
        self.sentences.iter().partition(|sentence| take(&sentence.text))
    }

    fn joined(&self) -> String {
        self.sentences.iter().map(|sentence| &*sentence.text).collect()
    }

    /// Whether its first speech, and whether its last, is debate of which `other` has next to nothing.
    fn ends_missing_in(&self, other: &Self) -> [bool; 2] {
        let there = other.sentences.iter().collect_vec();
        [self.sentences.first(), self.sentences.last()].map(|end| {
            let speech = self.sentences.iter().filter(|it| Some(it.speech) == end.map(|end| end.speech)).collect_vec();
            let length = substance(speech.iter().copied());
            length > 0 && 2 * vanished(&speech, &there) > length
        })
    }

    /// Whether it is a stretch of `whole`, or a choice of its speeches that is more than procedure.
    fn is_part_of(&self, whole: &Self, unshared: &[&Sentence]) -> bool {
        (unshared.is_empty() && substance(&self.sentences) > 0) || whole.joined().contains(&self.joined())
    }
}

/// How many characters of debate `sentences` hold.
fn substance<'a>(sentences: impl IntoIterator<Item = &'a Sentence>) -> usize {
    sentences.into_iter().filter(|sentence| sentence.is_substance).map(|sentence| sentence.text.chars().count()).sum()
}

pub(super) fn relation(old: &Meeting, new: &Meeting, names_differ: bool) -> Relation {
    let is_run = new.speeches.len() < old.speeches.len() && positions_in(new, old).next().is_some();
    let (old, new) = (Text::new(old), Text::new(new));
    let ((kept, lost), (_, gained)) = (old.split_by(&new), new.split_by(&old));
    let (debate, kept_debate) = (substance(&old.sentences), substance(kept.iter().copied()));
    let is_long = kept_debate >= LONG_DEBATE;
    let is_mostly_kept = 2 * kept_debate > debate;
    let is_long_revision = || is_long && vanished(&lost, &gained) as f32 <= MOST_LOST * debate as f32;
    if names_differ && !is_long {
        return if is_mostly_kept { Relation::Similar } else { Relation::Unrelated };
    }
    if lost.is_empty() && gained.is_empty() {
        // Only the speakers or the order differ.
        return if debate > 0 { Relation::Revision } else { Relation::Unrelated };
    }
    let has_same_turns = old.speakers().eq(new.speakers());
    if new.is_part_of(&old, &gained) {
        // Words struck from the record leave both ends of the sitting standing.
        let ends = |text: &Text| [text.sentences.first(), text.sentences.last()].map(|it| it.map(|it| it.text.clone()));
        let is_struck = (has_same_turns && 2 * kept.len() > old.sentences.len())
            || (ends(&old) == ends(&new) && 3 * kept_debate > debate);
        return if gained.is_empty() && is_struck && !is_run { Relation::Revision } else { Relation::Excerpt };
    }
    if old.is_part_of(&new, &lost) {
        return Relation::Whole;
    }
    let ([lost_first, lost_last], [new_first, new_last]) = (old.ends_missing_in(&new), new.ends_missing_in(&old));
    if is_long && ((lost_first && new_last && !new_first) || (lost_last && new_first && !new_last)) {
        // Two stretches of one sitting, as the hits of two searches are.
        return Relation::Unrelated;
    }
    let speakers: HashSet<_> = new.speakers().collect();
    let is_amended =
        old.speakers().all(|speaker| speakers.contains(&speaker)) && is_amended(&kept, &lost, &gained, has_same_turns);
    let is_long_procedure = kept.iter().map(|sentence| sentence.text.chars().count()).sum::<usize>() >= LONG_DEBATE;
    let loses_an_end = (lost_first && !new_first) || (lost_last && !new_last);
    if (is_long_revision() && !loses_an_end) || (is_amended && (debate > 0 || is_long_procedure)) {
        Relation::Revision
    } else if is_mostly_kept || is_amended {
        Relation::Similar
    } else {
        Relation::Unrelated
    }
}

/// How many characters of the `lost` sentences are not in the `gained` ones even in threes.
fn vanished(lost: &[&Sentence], gained: &[&Sentence]) -> usize {
    fn threes<'a>(sentences: &'a [&Sentence]) -> impl Iterator<Item = (char, char, char)> + 'a {
        sentences.iter().flat_map(|sentence| sentence.text.chars().tuple_windows())
    }
    let there: HashSet<_> = threes(gained).collect();
    threes(lost).filter(|three| !there.contains(three)).count()
}

/// Whether each `lost` sentence is still there with a small mend, and no more are mended than the debate that was
/// `kept` vouches for. With `has_same_turns`, some may be struck instead, if nothing new takes their place.
fn is_amended(kept: &[&Sentence], lost: &[&Sentence], gained: &[&Sentence], has_same_turns: bool) -> bool {
    if lost.len() > MOST_AMENDED.min(kept.iter().filter(|sentence| sentence.is_substance).count() + 1) {
        return false;
    }
    let mut unclaimed = gained.to_vec();
    let mut claim = |was: &&&Sentence| {
        unclaimed.iter().position(|now| is_mend(&was.text, &now.text)).map(|found| unclaimed.remove(found)).is_some()
    };
    lost.iter().filter(&mut claim).count() == lost.len() || (has_same_turns && unclaimed.is_empty())
}

/// The numbers of the bills and budgets that `text` names: 31 for 第31号.
fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let before_marks = text.split_inclusive('号').filter_map(|piece| piece.strip_suffix('号'));
    before_marks.map(|before| &before[before.trim_end_matches(is_figure).len()..])
}

/// Whether `now` is `was` with other figures, with words put in or left out at one place, or with one character or
/// a few kana changed. Other words in place of some, or another bill, may be another subject in the same formula.
fn is_mend(was: &str, now: &str) -> bool {
    if !numbers(was).eq(numbers(now)) {
        return false;
    }
    let [was, now] = [was, now].map(|text| text.chars().filter(|&c| !is_figure(c)).collect_vec());
    let start = was.iter().zip(&now).take_while(|(was, now)| was == now).count();
    let end = was[start..].iter().rev().zip(now[start..].iter().rev()).take_while(|(was, now)| was == now).count();
    let (gone, come) = (&was[start..was.len() - end], &now[start..now.len() - end]);
    let is_slight = |chars: &[char]| {
        chars.len() <= 1 || chars.iter().all(|&c| matches!(Script::of(c), Script::Hiragana | Script::Other))
    };
    2 * (start + end) >= was.len().max(now.len())
        && (gone.is_empty() || come.is_empty() || (is_slight(gone) && is_slight(come)))
}

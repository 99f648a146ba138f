//! The part that each sentence of a member's speech plays, given its neighbours.

use shingi_discourse::{Act, Force, Marker, is_pointed};

use crate::utterance::Utterance;

/// The part that a sentence plays in a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// Background or argument.
    Remark,
    /// Greets, thanks, closes, or says that questions will follow.
    Courtesy,
    /// Announces a subject; `asks` when it is worded as a question too.
    Heading {
        asks: bool,
    },
    Ask(Force),
}

/// The cue of each sentence.
pub(crate) fn cues(sentences: &[Utterance]) -> Vec<Cue> {
    let mut found: Vec<Cue> = Vec::with_capacity(sentences.len());
    for (index, sentence) in sentences.iter().enumerate() {
        let goes_on = sentences.get(index + 1).is_some_and(|next| next.act() != Act::Greets);
        found.push(cue(sentence, found.last() == Some(&Cue::Remark), goes_on));
    }
    found
}

fn cue(sentence: &Utterance, follows_remark: bool, goes_on: bool) -> Cue {
    let Utterance { marker, wording, acts, .. } = sentence;
    let may_head = goes_on && *marker != Marker::So;
    let starts_afresh = *marker >= Marker::Then || *marker == Marker::None && !follows_remark;
    match acts[..] {
        [(_, Act::LeadsIn)] if *marker == Marker::Next => Cue::Heading { asks: false },
        [(_, Act::LeadsIn)] if follows_remark && !wording.looks_ahead() => Cue::Remark,
        [(_, act)] if act.is_formality() => Cue::Courtesy,
        [.., (_, Act::AnnouncesTopic(_))] if may_head => Cue::Heading { asks: false },
        [.., (_, Act::Asks(Force::Formal))] if may_head && wording.looks_ahead() => Cue::Heading { asks: true },
        [.., (_, Act::AnnouncesTopic(_)), (_, Act::Asks(_))]
            if may_head && starts_afresh && !is_pointed(wording.words()) =>
        {
            Cue::Heading { asks: true }
        }
        _ => sentence.act().force().map_or(Cue::Remark, Cue::Ask),
    }
}

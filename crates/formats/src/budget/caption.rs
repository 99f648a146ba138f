//! What a title, a sheet's name or a header says about the figures under it.

use shingi_core::text::{self, Script};
use shingi_core::{FiscalYear, Side, Stage, date};

use super::Unit;

/// The facts that a caption states.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Caption {
    pub year: Option<FiscalYear>,
    pub government: Option<String>,
    pub side: Option<Side>,
    pub stage: Option<Stage>,
    pub unit: Option<Unit>,
}

impl Caption {
    pub fn read(caption: &str) -> Self {
        let folded = text::fold(caption).to_lowercase();
        Self {
            year: date::years(caption, None).iter().find(|year| year.fiscal).map(|year| FiscalYear(year.year)),
            government: government(caption),
            side: side(&folded),
            stage: stage(&folded),
            unit: Unit::stated_in(caption),
        }
    }
}

pub(super) fn side(label: &str) -> Option<Side> {
    match (label.contains("歳出"), label.contains("歳入")) {
        (true, false) => Some(Side::Expenditure),
        (false, true) => Some(Side::Revenue),
        _ => None,
    }
}

pub(super) fn stage(label: &str) -> Option<Stage> {
    let words = [("補正", Stage::Supplementary), ("当初", Stage::Initial), ("決算", Stage::Settled)];
    words.into_iter().find(|(word, _)| label.contains(word)).map(|(_, stage)| stage)
}

fn government(caption: &str) -> Option<String> {
    let mut words = caption.split(|c| Script::of(c) == Script::Other);
    words.find(|word| word.ends_with(['都', '道', '府', '県', '市', '区', '町', '村'])).map(str::to_owned)
}

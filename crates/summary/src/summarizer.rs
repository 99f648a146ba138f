//! The summariser: its model, and the steps from a request to a summary.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{Pos, fold};
use shingi_learn::boosting::Forest;
use shingi_learn::linear::Ranker;
use shingi_learn::model_file::{self, Model, ModelError};
use shingi_learn::probe;

use crate::compress::Version;
use crate::draft::{Draft, Wording};
use crate::evidence::{self, Setting};
use crate::grammar::plain;
use crate::outline::{Outline, Subject};
use crate::select::Offer;
use crate::shortlist;
use crate::style::Style;
use crate::{Part, Request, Side, Summary, compress, draft, select};

/// When nothing on the shortlist fits, this many more sentences are tried.
const RESERVES: usize = 8;

static BUILTIN: LazyLock<Summarizer> = LazyLock::new(|| {
    model_file::embedded(include_bytes!("../models/summary.model")).expect("a test reads the built-in model")
});

/// Selects phrases and rewrites them tersely.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summarizer {
    pub(crate) style: Style,
    pub(crate) sentences: Ranker,
    pub(crate) words: Ranker,
    pub(crate) trees: Forest,
}

impl Model for Summarizer {
    const KIND: &'static str = "summary";
    const TRAINED_BY: &'static str = "summarize";

    fn probe(&self) -> Vec<f32> {
        let mut scores = Vec::new();
        for (source, question) in [(probe::QUESTION, ""), (probe::ANSWER, "給食費はいつ無償化するか。")] {
            let sources = [source];
            let request = Request { topic: "学校給食費", question, ..Request::new(&sources, 100) };
            let outline = Outline::new(&request);
            let setting = Setting { request: &request, outline: &outline, style: &self.style };
            let mut ranked = shortlist::ranked(&outline, request.topic, &self.sentences);
            ranked.sort_by_key(|standing| standing.sentence);
            scores.extend(ranked.iter().map(|standing| standing.logit));
            let wordings = draft::wordings(&setting, &ranked);
            scores.extend(self.chances(&draft::drafts(&wordings, &setting), &setting));
        }
        scores
    }
}

impl Summarizer {
    /// The model in the binary.
    pub fn builtin() -> &'static Self {
        &BUILTIN
    }

    /// The model that `task train summarize` or `task train qa` wrote into `folder`.
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        model_file::load(folder)
    }

    /// A summary that never passes `request.length`.
    pub fn summarize(&self, request: &Request) -> Summary {
        let outline = Outline::new(request);
        let setting = Setting { request, outline: &outline, style: &self.style };
        let ranked = shortlist::ranked(&outline, request.topic, &self.sentences);
        let (shortlist, rest) = shortlist::split(ranked, &outline, request);
        let wordings = draft::wordings(&setting, &shortlist);
        let mut candidates = self.candidates(&wordings, &setting);
        if let Some(parts) = compose(&setting, &candidates, 2) {
            return Summary { parts };
        }
        let reserves = draft::wordings(&setting, &rest[..RESERVES.min(rest.len())]);
        candidates.extend(self.candidates(&reserves, &setting));
        candidates.sort_by_key(|candidate| candidate.draft.standing.sentence);
        let parts = (compose(&setting, &candidates, 1))
            .or_else(|| self.name_subject(&setting))
            .or_else(|| compose(&setting, &candidates, 0));
        Summary { parts: parts.unwrap_or_default() }
    }

    /// Analyses `wordings`, and shortens each in the ways worth weighing.
    fn candidates<'a>(&self, wordings: &'a [Wording], setting: &Setting<'a>) -> Vec<Candidate<'a>> {
        let figure_bonus = if setting.request.asks_figure() { 0.6 } else { 0.1 };
        let drafts = draft::drafts(wordings, setting);
        let mut predicted = self.chances(&drafts, setting).into_iter();
        let candidate = |draft: Draft<'a>| {
            let looseness: usize = draft.tree.nodes.iter().map(|node| node.looseness).sum();
            let trust = 1.0 / (1.0 + 0.25 * looseness as f32);
            let words = draft.words.iter().zip(&mut predicted);
            let chances = words.map(|(word, chance)| trust * chance + f32::from(word.is_figure) * figure_bonus);
            Candidate { versions: compress::versions(&draft.tree, &draft.words, &chances.collect_vec()), draft }
        };
        drafts.into_iter().map(candidate).collect()
    }

    /// For each word of `drafts`, the chance that a summary keeps it.
    fn chances(&self, drafts: &[Draft], setting: &Setting) -> Vec<f32> {
        let mut rows = Vec::with_capacity(drafts.iter().map(|draft| draft.words.len()).sum());
        for words in draft::evidence(drafts, setting, |named| self.words.score(named)) {
            rows.extend(evidence::rows(&words, words.iter().map(|word| word.named).collect()));
        }
        self.trees.predict(&rows)
    }

    /// The least that can truly be said: which subject the speaker took up.
    fn name_subject(&self, setting: &Setting) -> Option<Vec<Part>> {
        let (topic, outline) = (setting.request.topic, setting.outline);
        let on_topic = outline.sentences.iter().find(|sentence| !topic.is_empty() && sentence.text.contains(topic));
        let given = on_topic.map(|it| Subject {
            source: it.source,
            span: it.span,
            side: it.side,
            text: topic.to_owned(),
            point: it.point,
        });
        outline.subjects.iter().chain(&given).find_map(|subject| {
            let verb = if subject.side == Side::Question { "質問" } else { "答弁" };
            let folded = fold(&subject.text);
            let name: String = plain::morphs(&folded, &self.style).iter().map(|morph| &*morph.text).collect();
            let text = format!("{name}について{verb}。");
            let fits = !name.is_empty() && text.chars().count() <= setting.request.length;
            fits.then(|| vec![Part { text, source: subject.source, span: subject.span }])
        })
    }
}

/// An analysed sentence with its shortened forms.
struct Candidate<'a> {
    draft: Draft<'a>,
    versions: Vec<Version>,
}

/// The best summary from `candidates` whose sentences each name `substance` things, if one fits.
fn compose<'a>(setting: &Setting, candidates: &'a [Candidate], substance: usize) -> Option<Vec<Part>> {
    let outline = setting.outline;
    let mut previous = None;
    let offer = |Candidate { draft, versions }: &'a Candidate| {
        let continues = previous.replace(draft.standing.sentence) == Some(draft.standing.sentence);
        let sentence = &outline.sentences[draft.standing.sentence];
        let is_usable = draft.tree.is_whole
            || (substance == 0 && draft.tree.morphs.last().is_some_and(|last| last.pos != Pos::Symbol));
        let versions = if is_usable { versions.as_slice() } else { &[] };
        let named = draft.words.iter().filter(|word| word.has_substance).count();
        let is_tag = draft.asks && (substance > 0 || continues) && named < substance.max(1);
        Offer { point: sentence.point, versions, is_tag, asks: draft.asks, continues: continues && is_tag }
    };
    let offers = candidates.iter().map(offer).collect_vec();
    let chosen = select::choose(&offers, setting.request.length, substance);
    let points = chosen.chunk_by(|a, b| offers[a.0].point == offers[b.0].point).collect_vec();
    let marks = (1..=points.len()).filter(|_| points.len() > 1).map(|number| select::mark(number).chars().count());
    let used: usize = chosen.iter().map(|(_, version)| version.chars).chain(marks).sum();
    let mut spare = setting.request.length.saturating_sub(used);
    let mut parts = Vec::new();
    for (number, point) in (1..).zip(&points) {
        let mut mark = (points.len() > 1).then(|| select::mark(number));
        parts.extend(point.iter().map(|&(index, version)| {
            let sentence = &outline.sentences[candidates[index].draft.standing.sentence];
            let text = mark.take().unwrap_or_default() + &version.text(&candidates[index].draft.tree, &mut spare);
            Part { text, source: sentence.source, span: sentence.span }
        }));
    }
    (!parts.is_empty()).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_model_fits_these_features() {
        let model: Summarizer = model_file::load("models".as_ref()).unwrap();
        assert!(model.probe().iter().any(|&score| score != 0.0));
    }
}

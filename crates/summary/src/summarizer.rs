//! The summariser: its model, and the steps from a request to a summary.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::fits;
use shingi_japanese::{Document, Pos, Span};
use shingi_learn::boosting::Forest;
use shingi_learn::linear::Ranker;
use shingi_learn::model_file::{self, Model, ModelError};
use shingi_learn::probe;

use crate::draft::{Draft, Setting};
use crate::features;
use crate::outline::Outline;
use crate::request::{Part, Request, Summary, Turn};
use crate::rewrite::morph::joined;
use crate::rewrite::plain;
use crate::select::{self, Offer};
use crate::shortlist::{self, Standing};
use crate::style::Style;
use crate::versions::{Version, versions};

/// What is added to the chance of a word with a number, and what when the question asks for one.
const FIGURE_BONUS: f32 = 0.1;
const ASKED_FIGURE_BONUS: f32 = 0.6;
/// How much each mark of unprepared speech in a sentence divides the chances of its words by.
const DISTRUST: f32 = 0.25;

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
            let document = Document::new(source);
            let sources = [(&document).into()];
            let request = Request { topic: "学校給食費", question, ..Request::new(&sources, 100) };
            let outline = Outline::new(&request);
            let setting = Setting { request: &request, outline: &outline, style: &self.style };
            let mut ranked = shortlist::ranked(&outline, &self.sentences);
            ranked.sort_by_key(|standing| standing.sentence);
            scores.extend(ranked.iter().map(|standing| standing.logit));
            scores.extend(self.chances(&setting.drafts(&ranked), &setting));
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
        let ranked = shortlist::ranked(&outline, &self.sentences);
        let (shortlist, rest) = shortlist::split(ranked, &outline, request);
        let mut candidates = self.candidates(&shortlist, &setting);
        // A thin question is better than none.
        let thin = || compose(&setting, &candidates, 1).filter(|&(_, asks)| asks);
        let may_ask = candidates.iter().any(|candidate| candidate.draft.asks);
        if let Some((parts, asks)) = compose(&setting, &candidates, 2) {
            return Summary { parts: (may_ask && !asks).then(thin).flatten().map_or(parts, |(parts, _)| parts) };
        }
        candidates.extend(self.candidates(&rest[..RESERVES.min(rest.len())], &setting));
        candidates.sort_by_key(|candidate| candidate.draft.standing.sentence);
        let with = |substance: usize| compose(&setting, &candidates, substance).map(|(parts, _)| parts);
        let parts = with(1).or_else(|| self.name_subject(&setting)).or_else(|| with(0));
        Summary { parts: parts.unwrap_or_default() }
    }

    /// Drafts `shortlist`, and shortens each draft in the ways worth weighing.
    fn candidates<'a>(&self, shortlist: &[Standing], setting: &Setting<'a>) -> Vec<Candidate<'a>> {
        let figure_bonus = if setting.request.asks_figure() { ASKED_FIGURE_BONUS } else { FIGURE_BONUS };
        let drafts = setting.drafts(shortlist);
        let mut predicted = self.chances(&drafts, setting).into_iter();
        let candidate = |draft: Draft<'a>| {
            let looseness: usize = draft.nodes.iter().map(|node| node.looseness).sum();
            let trust = 1.0 / (1.0 + DISTRUST * looseness as f32);
            let words = draft.words.iter().zip(&mut predicted);
            let chances = words.map(|(word, chance)| trust * chance + f32::from(word.is_figure) * figure_bonus);
            Candidate { versions: versions(&draft, &chances.collect_vec()), draft }
        };
        drafts.into_iter().map(candidate).collect()
    }

    /// For each word of `drafts`, the chance that a summary keeps it.
    fn chances(&self, drafts: &[Draft], setting: &Setting) -> Vec<f32> {
        let words = drafts.iter().map(|draft| setting.features(draft, drafts, |named| self.words.score(named)));
        self.trees.predict(&words.flat_map(|words| features::rows(words, |&score| score)).collect_vec())
    }

    /// The least that can truly be said: which subject the speaker took up.
    fn name_subject(&self, setting: &Setting) -> Option<Vec<Part>> {
        let Setting { request, outline, .. } = setting;
        let given = outline.statements.iter().filter(|_| !request.topic.is_empty()).find_map(|it| {
            let start = it.sentence.span().start + it.sentence.text().find(request.topic)?;
            Some((it, Span::new(start, start + request.topic.len())))
        });
        outline.subjects.iter().map(|it| (it, it.span)).chain(given).find_map(|(it, span)| {
            let name = joined(&plain::morphs(it.sentence, span, &self.style.spellings));
            let text = format!("{name}について{}。", if it.turn == Turn::Question { "質問" } else { "答弁" });
            (!name.is_empty() && fits(&text, request.length)).then(|| vec![request.part(text, it.source, it.sentence)])
        })
    }
}

/// An analysed sentence with its shortened forms.
struct Candidate<'a> {
    draft: Draft<'a>,
    versions: Vec<Version>,
}

/// The best summary from `candidates` whose sentences each name `substance` things, if one fits, and whether it asks.
fn compose<'a>(setting: &Setting, candidates: &'a [Candidate], substance: usize) -> Option<(Vec<Part>, bool)> {
    let outline = setting.outline;
    let mut previous = None;
    let offer = |Candidate { draft, versions }: &'a Candidate| {
        let continues = previous.replace(draft.standing.sentence) == Some(draft.standing.sentence);
        let sentence = &outline.statements[draft.standing.sentence];
        let is_usable =
            draft.is_whole || (substance == 0 && draft.morphs.last().is_some_and(|last| last.pos != Pos::Symbol));
        let versions = if is_usable { versions.as_slice() } else { &[] };
        let named = draft.words.iter().filter(|word| word.has_substance).count();
        let is_tag = draft.asks && (substance > 0 || continues) && named < substance.max(1);
        Offer { point: sentence.point, versions, is_tag, asks: draft.asks, continues: continues && is_tag }
    };
    let offers = candidates.iter().map(offer).collect_vec();
    let (chosen, mut spare) = select::choose(&offers, setting.request.length, substance);
    let points = chosen.chunk_by(|a, b| offers[a.0].point == offers[b.0].point).collect_vec();
    let mut parts = Vec::new();
    for (number, point) in (1..).zip(&points) {
        let mut mark = (points.len() > 1).then(|| format!("〔{number}〕"));
        parts.extend(point.iter().map(|&(index, version)| {
            let sentence = &outline.statements[candidates[index].draft.standing.sentence];
            let text = mark.take().unwrap_or_default() + &version.text(&candidates[index].draft.nodes, &mut spare);
            setting.request.part(text, sentence.source, sentence.sentence)
        }));
    }
    (!parts.is_empty()).then(|| (parts, chosen.iter().any(|&(index, _)| offers[index].asks)))
}

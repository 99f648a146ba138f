//! The summariser: its models, and the steps from a request to a summary.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_discourse::Intent;
use shingi_japanese::Document;
use shingi_learn::model_file::{self, Model, ModelError};
use shingi_learn::probe;

use crate::draft::{Draft, Node, Setting};
use crate::exchange::ExchangeModels;
use crate::ranking::Ranking;
use crate::request::{Part, Request, Summary};
use crate::select::{self, Offer};
use crate::shortlist::{REFUSES, Standing};
use crate::stacked::Stacked;
use crate::style::{Preferences, Style};
use crate::uncut;
use crate::versions::{Version, versions};

/// What is added to the chance of a word with a number, and what when the question asks for one.
const FIGURE_BONUS: f32 = 0.1;
const ASKED_FIGURE_BONUS: f32 = 0.3;
/// How much each mark of unprepared speech in a clause divides the chances of its words by.
const DISTRUST: f32 = 0.12;
/// The likeliest sentence is quoted if it cannot be cut, unless one with this share of its chance can.
const NEARLY_AS_LIKELY: f32 = 0.7;

static PLAIN: LazyLock<Summarizer> =
    LazyLock::new(|| model_file::embedded(include_bytes!("../models/summary.model")).expect("a test loads it"));
static TERSE: LazyLock<Summarizer> =
    LazyLock::new(|| model_file::embedded(include_bytes!("../models/terse/summary.model")).expect("a test loads it"));

/// Selects phrases and rewrites them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summarizer {
    pub(crate) style: Style,
    pub(crate) clauses: Stacked,
    pub(crate) words: Stacked,
    /// Only labelled exchanges teach these.
    pub(crate) exchanges: Option<ExchangeModels>,
}

impl Model for Summarizer {
    const KIND: &'static str = "summary";
    const TRAINED_BY: &'static str = "summarize";

    fn probe(&self) -> Vec<f32> {
        let documents = [probe::QUESTION, probe::ANSWER].map(Document::new);
        let sources = documents.each_ref().map(|document| [document.into()]);
        let rankings = [0, 1].map(|side| {
            let (question, other) = (["", "給食費はいつ無償化するか。"][side], documents[1 - side].text());
            let request = Request { topic: "学校給食費", question, other, ..Request::new(&sources[side], 100) };
            Ranking::new(request, &self.clauses)
        });
        let of_side = |ranking: &Ranking| {
            let setting = Setting { ranking, style: &self.style };
            [ranking.chances.clone(), self.chances(&setting.drafts(&ranking.standings()), &setting)].concat()
        };
        let of_exchange = self.exchanges.iter().flat_map(|models| models.probe(&rankings[0], &rankings[1]));
        rankings.iter().flat_map(of_side).chain(of_exchange).collect()
    }
}

impl Summarizer {
    /// The model in the binary, which writes plain sentences.
    pub fn builtin() -> &'static Self {
        &PLAIN
    }

    /// The other one, which writes in the telegraphic style of Tokyo's newsletter.
    pub fn terse() -> &'static Self {
        &TERSE
    }

    /// The model that `task train summarize` or `task train qa` wrote into `folder`.
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        model_file::load(folder)
    }

    /// A summary that never passes `request.length`.
    pub fn summarize(&self, request: &Request) -> Summary {
        self.write(&Ranking::new(*request, &self.clauses))
    }

    pub(crate) fn write(&self, ranking: &Ranking) -> Summary {
        let setting = Setting { ranking, style: &self.style };
        let candidates = self.candidates(&ranking.shortlist(&self.style), &setting);
        let may_ask = candidates.iter().any(|candidate| candidate.draft.asks);
        let composed = match compose(&setting, &candidates, 2) {
            // A thin question is better than none.
            Some(full) if may_ask && !full.asks => {
                compose(&setting, &candidates, 1).filter(|it| it.asks).or(Some(full))
            }
            full => full.or_else(|| compose(&setting, &candidates, 1)).or_else(|| compose(&setting, &candidates, 0)),
        };
        let best = ranking.chances.iter().copied().fold(0.0, f32::max);
        let is_off_point =
            composed.as_ref().is_none_or(|it| !self.style.is_terse && !it.asks && it.chance < NEARLY_AS_LIKELY * best);
        let quoted = is_off_point.then(|| uncut::quotation(ranking)).flatten().map(|part| vec![part]);
        let parts = quoted.or(composed.map(|it| it.parts)).or_else(|| Some(vec![uncut::subject(&setting)?]));
        Summary { parts: parts.unwrap_or_default() }
    }

    /// Drafts `shortlist`, and shortens each draft in the ways worth weighing.
    fn candidates<'a>(&self, shortlist: &[Standing], setting: &Setting<'a>) -> Vec<Candidate<'a>> {
        let Ranking { request, outline, chances } = setting.ranking;
        let figure_bonus = if request.asks_figure() { ASKED_FIGURE_BONUS } else { FIGURE_BONUS };
        let Preferences { predicate_bonus, refusal_bonus, .. } = self.style.preferences();
        let drafts = setting.drafts(shortlist);
        let mut predicted = self.chances(&drafts, setting).into_iter();
        let candidate = |draft: Draft<'a>| {
            let looseness: usize = draft.nodes.iter().map(|node| node.looseness).sum();
            let clauses = outline.statements[draft.standing.sentence].clauses.len();
            let trust = 1.0 / (1.0 + DISTRUST * looseness as f32 / clauses as f32);
            let words = draft.words.iter().zip(&mut predicted);
            let words = words.map(|(word, chance)| trust * chance + f32::from(word.is_figure) * figure_bonus);
            let bonus = |(at, node): (usize, &Node)| {
                let (chance, clause) = (chances[node.clause], &outline.clauses[node.clause]);
                let refusal = if node.phrase.is_negative { clause.refusal() } else { clause.intents[Intent::Decline] };
                let ends_clause = draft.nodes.get(at + 1).is_none_or(|next| next.clause != node.clause);
                f32::from(ends_clause) * (predicate_bonus * chance + refusal_bonus * (refusal - REFUSES / 2.0).max(0.0))
            };
            let bonuses = draft.nodes.iter().enumerate().map(bonus).collect_vec();
            Candidate { versions: versions(&draft, &words.collect_vec(), &bonuses, setting), draft }
        };
        drafts.into_iter().map(candidate).collect()
    }

    /// For each word of `drafts`, the chance that a summary keeps it.
    fn chances(&self, drafts: &[Draft], setting: &Setting) -> Vec<f32> {
        self.words.chances(drafts.iter().map(|draft| setting.features(draft, drafts, |named| self.words.scores(named))))
    }
}

/// An analysed sentence with its shortened forms.
struct Candidate<'a> {
    draft: Draft<'a>,
    versions: Vec<Version>,
}

struct Composed {
    parts: Vec<Part>,
    asks: bool,
    /// That of its likeliest sentence.
    chance: f32,
}

/// The best summary from `candidates` whose sentences each name `substance` things, if one fits.
fn compose<'a>(setting: &Setting, candidates: &'a [Candidate], substance: usize) -> Option<Composed> {
    let Ranking { request, outline, .. } = setting.ranking;
    let mut previous = None;
    let offer = |Candidate { draft, versions }: &'a Candidate| {
        let before: Option<&Draft> = previous.replace(draft);
        let continues = before.is_some_and(|it| it.standing.sentence == draft.standing.sentence);
        let sentence = &outline.statements[draft.standing.sentence];
        let named = draft.words.iter().filter(|word| word.has_substance).count();
        let is_tag = draft.asks && (substance > 0 || continues) && named < substance.max(1);
        // After a question, 「見解は」 asks nothing more.
        let versions = if is_tag && before.is_some_and(|it| it.asks) { &[] } else { versions.as_slice() };
        // 「その考えはない」 names nothing, and may be the whole answer.
        let may_be_bare = !request.question.is_empty() && draft.standing.share == 1.0
            || sentence.clauses.clone().any(|it| outline.clauses[it].refusal() > REFUSES);
        let substance = if is_tag || may_be_bare { 0 } else { substance };
        Offer { point: sentence.point, versions, substance, is_tag, asks: draft.asks, continues: continues && is_tag }
    };
    let offers = candidates.iter().map(offer).collect_vec();
    let turn = outline.statements[candidates.first()?.draft.standing.sentence].turn;
    let (chosen, mut spare) =
        select::choose(&offers, request, setting.style.preferences().words_per_char[turn as usize]);
    let points = chosen.chunk_by(|a, b| offers[a.0].point == offers[b.0].point).collect_vec();
    let mut parts = Vec::new();
    for (number, point) in (1..).zip(&points) {
        let mut mark = (request.numbers_points && points.len() > 1).then(|| format!("〔{number}〕"));
        parts.extend(point.iter().map(|&(index, version)| {
            let sentence = &outline.statements[candidates[index].draft.standing.sentence];
            let text = mark.take().unwrap_or_default() + &version.text(&candidates[index].draft.nodes, &mut spare);
            request.part(text, sentence.source, sentence.sentence)
        }));
    }
    let chance = chosen.iter().map(|&(index, _)| candidates[index].draft.standing.chance).reduce(f32::max)?;
    Some(Composed { parts, asks: chosen.iter().any(|&(index, _)| offers[index].asks), chance })
}

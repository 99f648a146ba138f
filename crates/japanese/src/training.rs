//! Training the models, and running them on labelled sentences.

use std::path::Path;

use shingi_core::Span;
use shingi_learn::model_file::{self, ModelError, Provenance, fingerprint};

use crate::parser::Parser;
pub use crate::predicate::PredicateLabel;
use crate::predicate::PredicateModel;
use crate::tree::Parsed;
use crate::{Bunsetsu, Document, Modality, Predicate, Sentence, SyntaxModels, Token, UserDictionary, token};

const SEED: u64 = 1;
/// How many times a sentence of speech counts, against one of a treebank.
const SPEECH_WEIGHT_FOR_BUNSETSU: usize = 6;
const SPEECH_WEIGHT_FOR_HEADS: usize = 3;

/// A sentence with its analysis, by a labeller or by a system.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labelled {
    /// The sentence.
    pub text: String,
    /// The place of each bunsetsu in `text`.
    pub bunsetsu: Vec<Span>,
    /// The head of each bunsetsu but the last.
    pub heads: Vec<usize>,
    /// Its predicates, in order.
    pub predicates: Vec<PredicateLabel>,
}

/// What the models learn from.
#[derive(Clone, Copy, Debug)]
pub struct Data<'a> {
    /// Speech with every label.
    pub speech: &'a [Labelled],
    /// Sentences with bunsetsu and heads.
    pub treebank: &'a [Labelled],
    /// Sentences whose bunsetsu follow other conventions, so that only their heads are learnt.
    pub heads_only: &'a [Labelled],
}

impl Labelled {
    /// What `models` find in `text`, taken as one sentence.
    pub fn by(models: &SyntaxModels, text: &str) -> Self {
        let document = Document::of_one_sentence(text).with_models(models);
        let sentence = only_sentence(&document);
        Self::new(sentence, sentence.predicates())
    }

    /// As [`by`](Self::by), but the models are told where the predicates start.
    pub fn with_places_given(&self, models: &SyntaxModels) -> Self {
        let document = Document::of_one_sentence(&self.text).with_models(models);
        let sentence = only_sentence(&document);
        let holder =
            |label: &PredicateLabel| sentence.bunsetsu().iter().position(|it| it.span.overlaps(self.bunsetsu[label.0]));
        let places: Vec<_> = self.predicates.iter().filter_map(holder).collect();
        Self::new(sentence, &models.predicates.predicates_at(&sentence.tree(), &places))
    }

    fn new(sentence: Sentence, predicates: &[Predicate]) -> Self {
        Self {
            text: sentence.text().to_owned(),
            bunsetsu: sentence.bunsetsu().iter().map(|bunsetsu| bunsetsu.span).collect(),
            heads: sentence.heads().to_vec(),
            predicates: predicates.iter().map(|it| (it.bunsetsu, it.polarity, it.modality)).collect(),
        }
    }

    /// The heads that `models` give these bunsetsu. `None` if one of them has no token.
    pub fn heads_by(&self, models: &SyntaxModels) -> Option<Vec<usize>> {
        self.chunked().map(|(tokens, bunsetsu)| models.parser.heads(&tokens, &bunsetsu))
    }

    /// Where a token runs over the start of a bunsetsu, the text is cut there and tokenised again.
    fn chunked(&self) -> Option<(Vec<Token>, Vec<Bunsetsu>)> {
        let starts = || self.bunsetsu.iter().map(|span| span.start);
        let mut cuts = vec![0, self.text.len()];
        let tokens = loop {
            let pieces = cuts
                .windows(2)
                .map(|ends| token::tokens(&self.text[ends[0]..ends[1]], ends[0], UserDictionary::empty()));
            let tokens: Vec<_> = pieces.flatten().collect();
            match starts().find(|&start| tokens.iter().any(|it| it.span.start < start && start < it.span.end)) {
                Some(cut) => cuts.insert(cuts.partition_point(|&earlier| earlier < cut), cut),
                None => break tokens,
            }
        };
        let firsts: Vec<_> = starts().map(|start| tokens.partition_point(|it| it.span.start < start)).collect();
        let is_whole = firsts.first() == Some(&0) && firsts.iter().chain([&tokens.len()]).is_sorted_by(|a, b| a < b);
        let bunsetsu = is_whole.then(|| Bunsetsu::group(&tokens, &firsts))?;
        Some((tokens, bunsetsu))
    }

    /// `None` unless it is a tree whose arcs all point to the right.
    fn parsed(&self) -> Option<Parsed> {
        let count = self.bunsetsu.len();
        let is_tree = self.heads.len() + 1 == count
            && self.heads.iter().enumerate().all(|(dependent, &head)| dependent < head && head < count);
        let (tokens, bunsetsu) = self.chunked().filter(|_| is_tree)?;
        Some(Parsed { tokens, bunsetsu, heads: self.heads.clone() })
    }
}

fn only_sentence<'a>(document: &'a Document) -> Sentence<'a> {
    document.sentence(0).expect("a document of one sentence has one")
}

impl Data<'_> {
    /// Trains both models. A sentence with a head to the left, or a bunsetsu of white space, is left out.
    pub fn train(&self) -> SyntaxModels {
        let [treebank, heads_only] =
            [self.treebank, self.heads_only].map(|set| set.iter().filter_map(Labelled::parsed).collect::<Vec<_>>());
        let speech: Vec<_> = self.speech.iter().filter_map(|it| Some((it.parsed()?, &it.predicates[..]))).collect();
        let repeated = |times| std::iter::repeat_n(&speech, times).flatten().map(|(parsed, _)| parsed);
        let chunked: Vec<_> = treebank.iter().chain(repeated(SPEECH_WEIGHT_FOR_BUNSETSU)).collect();
        let parsed: Vec<_> = treebank.iter().chain(&heads_only).chain(repeated(SPEECH_WEIGHT_FOR_HEADS)).collect();
        SyntaxModels { parser: Parser::train(&chunked, &parsed, SEED), predicates: PredicateModel::train(&speech) }
    }

    /// Writes `models`, which were trained on this, into `folder`.
    pub fn save(&self, models: &SyntaxModels, folder: &Path) -> Result<(), ModelError> {
        let hash = |sets: &[&[Labelled]]| fingerprint(sets.iter().copied().flatten().map(|it| format!("{it:?}")));
        let parser = Provenance {
            labels: Vec::new(),
            settings: format!(
                "{}, speech counted {SPEECH_WEIGHT_FOR_BUNSETSU} and {SPEECH_WEIGHT_FOR_HEADS} times",
                Parser::settings()
            ),
            seed: SEED,
            data: hash(&[self.speech, self.treebank, self.heads_only]),
        };
        let predicates = Provenance {
            labels: Modality::ALL.map(|modality| modality.name().to_owned()).into(),
            settings: PredicateModel::settings(),
            seed: 0,
            data: hash(&[self.speech]),
        };
        model_file::save(folder, &models.parser, parser)?;
        model_file::save(folder, &models.predicates, predicates)
    }
}

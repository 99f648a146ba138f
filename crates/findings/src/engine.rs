//! The analyses, with the models they run on.

use std::path::Path;

use rayon::prelude::*;
use shingi_core::{Budget, Meeting, Notice};
use shingi_discourse::Transcript;
use shingi_japanese::UserDictionary;
use shingi_learn::model_file::{Model, ModelError, ModelFiles};
use shingi_money::Analyzer;
use shingi_summary::Summarizer;

use crate::{Discussion, Findings, Lengths, Record};

/// The trained models that an [`Engine`] uses.
pub struct Models {
    money: shingi_money::MoneyModels,
    summarizer: Option<Summarizer>,
}

impl Models {
    /// The models inside the binary.
    pub fn builtin() -> Self {
        Self { money: shingi_money::MoneyModels::builtin(), summarizer: None }
    }

    /// The built-in models, less those that `task train` wrote into `folder`, if one is given.
    /// That must be at least one.
    pub fn load(folder: Option<&Path>) -> Result<Self, ModelError> {
        folder.map_or_else(|| Ok(Self::builtin()), |folder| Self::decode(&Self::files(folder)?))
    }

    fn files(folder: &Path) -> Result<ModelFiles, ModelError> {
        ModelFiles::read(folder, &[&shingi_money::MoneyModels::KINDS[..], &[Summarizer::KIND]].concat())
    }

    /// The files of `folder` that [`Self::load`] reads, if it can.
    pub fn checked_files(folder: &Path) -> Result<ModelFiles, ModelError> {
        Self::files(folder).and_then(|files| Self::decode(&files).map(|_| files))
    }

    /// As [`Self::load`], from files in memory.
    pub fn decode(files: &ModelFiles) -> Result<Self, ModelError> {
        let summarizer = files.files.contains_key(Summarizer::KIND).then(|| files.model()).transpose()?;
        let money = match summarizer {
            Some(_) if files.files.len() == 1 => shingi_money::MoneyModels::builtin(),
            _ => shingi_money::MoneyModels::decode(files)?,
        };
        Ok(Self { money, summarizer })
    }

    /// What writes summaries.
    pub fn summarizer(&self) -> &Summarizer {
        self.summarizer.as_ref().unwrap_or_else(|| Summarizer::builtin())
    }
}

/// Analyses meetings against one budget, which may be empty.
pub struct Engine<'a> {
    money: Analyzer<'a>,
    summarizer: &'a Summarizer,
    dictionary: &'a UserDictionary,
    lengths: Lengths,
}

impl<'a> Engine<'a> {
    /// Prepares `budget` for linking.
    pub fn new(budget: &'a Budget, models: &'a Models) -> Self {
        Self {
            money: Analyzer::new(budget, &models.money),
            summarizer: models.summarizer(),
            dictionary: UserDictionary::empty(),
            lengths: Lengths::default(),
        }
    }

    /// Sets how long summaries may be.
    pub fn with_lengths(self, lengths: Lengths) -> Self {
        Self { lengths, ..self }
    }

    /// Has every analysis read the user's words as `dictionary` says.
    pub fn with_dictionary(self, dictionary: &'a UserDictionary) -> Self {
        Self { money: self.money.with_dictionary(dictionary), dictionary, ..self }
    }

    /// Runs every analysis.
    pub fn analyze(&self, meeting: Meeting) -> Record {
        let transcript = Transcript::new(&meeting, self.dictionary);
        let ((mentions, positions, corrections), (kinds, discussions, unpaired, promises)) = rayon::join(
            || {
                (
                    self.money.analyze(&transcript),
                    shingi_stance::bills(&transcript),
                    shingi_verify::corrections(&transcript),
                )
            },
            || {
                let dialogue = shingi_dialogue::analyze(&transcript);
                let discuss = |exchange| Discussion::new(&transcript, exchange, self.summarizer, self.lengths);
                let discussions: Vec<Discussion> = dialogue.exchanges.into_par_iter().map(discuss).collect();
                let promises = shingi_dialogue::promises(&transcript, &discussions);
                (dialogue.kinds, discussions, dialogue.unpaired, promises)
            },
        );
        drop(transcript);
        Record {
            findings: Findings {
                kinds,
                mentions,
                discussions,
                unpaired,
                promises,
                positions,
                corrections,
                edits: Vec::new(),
            },
            meeting,
        }
    }

    /// A warning for each budget file that applies to none of the meetings analysed so far.
    pub fn unused_budgets(&self) -> Vec<Notice> {
        self.money.unused_budgets()
    }
}

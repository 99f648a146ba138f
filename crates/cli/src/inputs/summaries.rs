//! The flags that say how questions and answers are summarised.

use std::path::PathBuf;

use shingi_findings::Lengths;
use shingi_summary::Summarizer;

// An archive has its summaries already, so these flags are for files alone.
#[derive(clap::Args)]
#[group(conflicts_with = "archive")]
pub struct SummaryArgs {
    /// The most characters in the summary of a question
    #[arg(long, value_name = "N", default_value_t = Lengths::default().question)]
    question_length: usize,
    /// The most characters in the summary of an answer
    #[arg(long, value_name = "N", default_value_t = Lengths::default().answer)]
    answer_length: usize,
    /// A folder written by `task train`, whose models replace the built-in ones
    #[arg(long, value_name = "DIR")]
    pub model: Option<PathBuf>,
}

impl SummaryArgs {
    pub fn lengths(&self) -> Lengths {
        Lengths { question: self.question_length, answer: self.answer_length }
    }

    /// Runs `work` with the summariser and lengths that the flags choose.
    pub fn with<T>(&self, work: impl FnOnce(&Summarizer, Lengths) -> anyhow::Result<T>) -> anyhow::Result<T> {
        match &self.model {
            Some(folder) => work(&Summarizer::load(folder)?, self.lengths()),
            None => work(Summarizer::builtin(), self.lengths()),
        }
    }
}

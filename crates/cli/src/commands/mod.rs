//! One file for each command.

mod archive;
mod ask;
mod budget;
mod fetch;
mod manual;
mod money;
mod newsletter;
mod promises;
mod questions;
mod read;
mod report;
mod search;
mod serve;
mod stance;
mod summarize;
mod task;
mod verify;

/// Makes Japanese assembly minutes usable: follows the money, pairs questions with answers,
/// checks claims and shows who stood for what.
#[derive(clap::Parser)]
#[command(name = "shingi", version, max_term_width = 110)]
pub enum Cli {
    /// Write every analysis of some minutes as a page, a workbook or JSON
    Report(report::Args),
    /// List the speeches
    Read(read::Args),
    /// List the rows of a budget, counting each yen once
    Budget(budget::Args),
    /// List every amount spoken, with its role and budget row
    Money(money::Args),
    /// List each question with its answers, summarised
    Questions(questions::Args),
    /// List what officials undertook to do or to consider, and by when
    Promises(promises::Args),
    /// Draft the question pages of a 議会だより
    Newsletter(newsletter::Args),
    /// Find what was answered to one question
    Ask(ask::Args),
    /// Summarise a text within a number of characters
    Summarize(summarize::Args),
    /// Check a claim against the record
    Verify(verify::Args),
    /// Show who was for and against each bill, or a topic
    Stance(stance::Args),
    /// Download minutes
    Fetch(fetch::Args),
    /// Keep years of minutes and findings in one folder
    Archive(archive::Args),
    /// Search an archive
    Search(search::Args),
    /// Open an archive in the browser
    Serve(serve::Args),
    /// Run, train and score the NTCIR QA Lab-PoliInfo tasks
    Task(task::Args),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page, or write one for every command into a folder
    Man {
        /// The folder, such as ~/.local/share/man/man1
        folder: Option<std::path::PathBuf>,
    },
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Report(args) => report::run(args),
            Self::Read(args) => read::run(args),
            Self::Budget(args) => budget::run(args),
            Self::Money(args) => money::run(args),
            Self::Questions(args) => questions::run(args),
            Self::Promises(args) => promises::run(args),
            Self::Newsletter(args) => newsletter::run(args),
            Self::Ask(args) => ask::run(args),
            Self::Summarize(args) => summarize::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Stance(args) => stance::run(args),
            Self::Fetch(args) => fetch::run(args),
            Self::Archive(args) => archive::run(args),
            Self::Search(args) => search::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Task(args) => task::run(args),
            Self::Completions { shell } => manual::completions(shell),
            Self::Man { folder } => manual::man(folder.as_deref()),
        }
    }
}

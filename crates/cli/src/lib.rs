//! Makes Japanese assembly minutes usable: ties each spoken amount to its budget row and its role,
//! pairs questions with answers, summarises them, checks claims, and shows who stood for what.
//!
//! ```
//! use shingi::{Engine, Models, Yen, budget, minutes};
//!
//! let said = "○町長（甲野一郎君）　図書館の改修に1,200万円を計上しました。";
//! let rows = "事業名,予算額（千円）\n図書館改修事業,12000\n道路補修事業,5400\n";
//! let meeting = minutes::read("minutes.txt", said.as_bytes(), &Default::default())?.meetings.remove(0);
//! let budget = budget::read("budget.csv", rows.as_bytes(), &Default::default())?.budget;
//!
//! let models = Models::builtin();
//! let record = Engine::new(&budget, &models).analyze(meeting);
//!
//! let mention = record.findings.mentions[0];
//! assert_eq!(mention.amount.yen, Some(Yen(12_000_000)));
//! assert_eq!(mention.link.map(|link| budget.items[link.item].name.as_str()), Some("図書館改修事業"));
//! # Ok::<(), shingi::ReadError>(())
//! ```
//!
//! [`minutes`] and [`budget`] read files, an [`Engine`] runs every analysis, and a [`Report`] writes
//! the result. Findings point at their evidence with a speech's index and a [`Span`] of its bytes;
//! [`rows`] flattens them with positions in characters. Each analysis also stands alone, in
//! [`money`], [`dialogue`], [`summary`], [`verify`] and [`stance`], and reads sentences through [`japanese`] and
//! [`discourse`].
//!
//! With `default-features = false` this is only the library, without the command, the web app, downloads or the
//! research tasks.

pub use shingi_core::{
    Amount, Budget, BudgetItem, Date, FiscalYear, Government, Meeting, Message, Notice, Passage, Span, SpeakerRole,
    Speech, Yen, amount::amounts,
};
pub use shingi_findings::{Change, Engine, Findings, Lengths, ModelError, Models, Record, rows};
pub use shingi_formats::{ReadError, budget, minutes};
pub use shingi_report::{Format, Lang, Report};
// Each layer whole, so that every type in a signature has a path from here.
pub use {
    shingi_archive as archive, shingi_core as model, shingi_dialogue as dialogue, shingi_discourse as discourse,
    shingi_findings as findings, shingi_formats as formats, shingi_japanese as japanese, shingi_learn as learn,
    shingi_money as money, shingi_report as report, shingi_stance as stance, shingi_summary as summary,
    shingi_verify as verify,
};

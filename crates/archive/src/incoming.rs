//! A file that has been read, and is ready to be added.

use serde::{Deserialize, Serialize};
use shingi_core::{BudgetSide, FiscalYear, Government, Notice, Stage};
use shingi_formats::budget::{Total, TotalCheck};
use shingi_formats::minutes::MinutesProblem;
use shingi_formats::{Problem, ReadError, budget, minutes};

use crate::budgets::{BudgetContent, GENERAL_ACCOUNT};
use crate::content::Content;
use crate::source::Source;
use crate::versions::Draft;
use crate::{BudgetTotal, Facts, Refusal, UPLOADED};

/// What the readers were told of a file. It is stored as JSON, so that newer readers can be told the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hints {
    Minutes(Facts),
    Budget {
        unit: Option<String>,
        column: Option<String>,
        sheet: Option<String>,
        year: Option<FiscalYear>,
        government: Option<Government>,
        side: Option<BudgetSide>,
        stage: Option<Stage>,
    },
}

/// What the readers make of one file.
pub(crate) struct Reading {
    pub drafts: Vec<Draft>,
    pub notices: Vec<Notice>,
}

impl Hints {
    pub fn of_minutes(hints: &minutes::Hints) -> Self {
        let minutes::Hints { assembly, name, date } = hints.clone();
        Self::Minutes(Facts { date, assembly, name, ..Facts::default() })
    }

    pub fn sheet(&self) -> Option<String> {
        match self {
            Self::Minutes(_) => None,
            Self::Budget { sheet, .. } => sheet.clone(),
        }
    }

    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Reading, ReadError> {
        let shown = name.strip_prefix(UPLOADED).unwrap_or(name);
        let (contents, notices, told) = match self.clone() {
            Self::Minutes(told) => {
                let hints =
                    minutes::Hints { assembly: told.assembly.clone(), name: told.name.clone(), date: told.date };
                let minutes::Reading { meetings, notices, .. } = minutes::read(shown, bytes, &hints)?;
                (meetings.into_iter().map(Content::Meeting).collect(), notices, told)
            }
            Self::Budget { unit, column, sheet, year, government, side, stage } => {
                let told = Facts { government: government.clone(), year, ..Facts::default() };
                let unit = unit.and_then(|unit| unit.parse().ok());
                let hints = budget::Hints { unit, column, sheet, year, government, side, stage };
                let budget::Reading { budget, totals, notices, .. } = budget::read(shown, bytes, &hints)?;
                let content =
                    BudgetContent { items: budget.items, totals: totals.into_iter().map(stored_total).collect() };
                (vec![Content::Budget(content)], notices, told)
            }
        };
        let draft = |mut content: Content| {
            content.set_source(name);
            Draft::new(content, &told)
        };
        Ok(Reading { drafts: contents.into_iter().map(draft).collect(), notices })
    }
}

fn stored_total(total: Total) -> BudgetTotal {
    let Total { government, year, side, stage, account, title, yen, units, check, .. } = total;
    let (units, is_doubtful) =
        (units.iter().map(ToString::to_string).collect(), matches!(check, TotalCheck::Disagrees(_)));
    let account = account.or_else(|| Some(GENERAL_ACCOUNT.to_owned()));
    BudgetTotal { government, year, side, stage, account, title, yen, units, is_doubtful }
}

/// A file that has been read. Reading is the slow part, and needs no archive, so files can be read in parallel.
pub struct Incoming {
    pub(crate) name: String,
    pub(crate) source: Source,
    pub(crate) hints: Hints,
    pub(crate) reading: Reading,
    is_confirmed: bool,
}

impl Incoming {
    /// Reads the minutes in the file `name`, which may start with [`UPLOADED`].
    pub fn minutes(name: &str, bytes: &[u8], hints: &minutes::Hints) -> Result<Self, ReadError> {
        Self::read(name, bytes, Hints::of_minutes(hints))
    }

    /// Reads the budget in the file `name`, which may start with [`UPLOADED`].
    pub fn budget(name: &str, bytes: &[u8], hints: &budget::Hints) -> Result<Self, ReadError> {
        let budget::Hints { unit, column, sheet, year, government, side, stage } = hints.clone();
        let unit = unit.map(|unit| unit.to_string());
        Self::read(name, bytes, Hints::Budget { unit, column, sheet, year, government, side, stage })
    }

    /// Reads a file that may be either.
    pub fn any(name: &str, bytes: &[u8], minutes: &minutes::Hints, budget: &budget::Hints) -> Result<Self, ReadError> {
        let as_minutes = match Self::minutes(name, bytes, minutes) {
            Err(ReadError { problem: Problem::Minutes(MinutesProblem::Budget), .. }) => {
                return Self::budget(name, bytes, budget);
            }
            Ok(read) if read.refusal().is_some() => read,
            read => return read,
        };
        // A budget of a few small rows passes for a text without speakers.
        Self::budget(name, bytes, budget).or(Ok(as_minutes))
    }

    fn read(name: &str, bytes: &[u8], hints: Hints) -> Result<Self, ReadError> {
        let reading = hints.read(name, bytes)?;
        let source = Source::new(bytes).map_err(|cause| ReadError::new(name, cause))?;
        Ok(Self { name: name.to_owned(), source, hints, reading, is_confirmed: false })
    }

    /// Says whether the user wants it stored even if nobody speaks in it.
    pub fn confirmed(self, is_confirmed: bool) -> Self {
        Self { is_confirmed, ..self }
    }

    /// The name of the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the readers have to say of it.
    pub fn notices(&self) -> &[Notice] {
        &self.reading.notices
    }

    /// The facts of each meeting in it.
    pub fn meetings(&self) -> impl Iterator<Item = &Facts> {
        self.reading
            .drafts
            .iter()
            .filter(|draft| matches!(draft.content, Content::Meeting(_)))
            .map(|draft| &draft.found)
    }

    /// Why it will be refused, unless the archive has it already.
    pub(crate) fn refusal(&self) -> Option<Refusal> {
        let refusal = |draft: &Draft| match &draft.content {
            Content::Meeting(meeting) => {
                let has_speaker = meeting.speeches.iter().any(|speech| speech.speaker.is_some());
                (!has_speaker && !self.is_confirmed).then_some(Refusal::NoSpeakers)
            }
            Content::Budget(budget) => Refusal::of_scope(budget),
        };
        // A volume of many days may open with a part that has no speaker.
        let refusals: Option<Vec<Refusal>> = self.reading.drafts.iter().map(refusal).collect();
        refusals?.pop()
    }
}

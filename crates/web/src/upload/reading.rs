//! Reading uploaded files, and asking for what they leave unsaid.

use itertools::Itertools;
use shingi_archive::{UPLOADED, fill_in_scope};
use shingi_core::{Budget, Government, Meeting};
use shingi_formats::budget::{self, BudgetProblem, Unit};
use shingi_formats::minutes::{self, MinutesProblem};
use shingi_formats::{Problem, ReadError};

use super::File;
use super::outcome::{Outcome, Question, StoredBudget};
use crate::failure::Result;
use crate::visit::Visit;

const ANSWERS: [&str; 6] = ["date", "assembly", "unit", "column", "year", "government"];
/// The most totals shown of one budget.
const TOTALS_SHOWN: usize = 4;

/// What is to be stored.
pub(super) struct Batch {
    pub meetings: Vec<Meeting>,
    pub budget: Budget,
}

/// One file with the answers about it: `unit.2` is for the third file, and `unit` for all.
struct Reader<'a> {
    visit: &'a Visit,
    file: &'a File,
    index: usize,
}

pub(super) fn read(visit: &Visit, files: &[File]) -> Result<(Batch, Outcome)> {
    let (mut outcome, mut meetings, mut budgets) = (Outcome::default(), Vec::new(), Vec::new());
    let readers = files.iter().enumerate().map(|(index, file)| Reader { visit, file, index }).collect_vec();
    for reader in &readers {
        match if reader.file.is_budget { None } else { reader.minutes(&mut outcome)? } {
            Some(read) => meetings.extend(read),
            None => budgets.push(reader),
        }
    }
    let mut all = budget::Reading::default();
    let debated = meetings.iter().map(|meeting| (meeting.government.clone(), meeting.budget_year())).collect_vec();
    // Whose budget it is may follow from minutes that are still being asked about.
    let may_ask_scope = outcome.questions.is_empty();
    for reader in budgets {
        let Some(mut reading) = reader.budget(&mut outcome)? else { continue };
        let notice = fill_in_scope(&mut reading.budget, debated.iter().cloned());
        if may_ask_scope {
            reader.ask_scope(&reading.budget, &mut outcome);
        }
        let totals = reading
            .totals
            .iter()
            .take(TOTALS_SHOWN)
            .map(|total| format!("{total} {}", visit.lang.yen(total.yen)))
            .collect();
        outcome.budgets.push(StoredBudget {
            file: reader.file.name.clone(),
            rows: reading.budget.leaves().count(),
            totals,
        });
        outcome.notices.extend(notice);
        all.append(reading);
    }
    outcome.notices.extend(all.notices.iter().map(|notice| visit.lang.notice(notice)));
    meetings.iter_mut().for_each(|meeting| meeting.source.insert_str(0, UPLOADED));
    all.budget.items.iter_mut().for_each(|item| item.source.file.insert_str(0, UPLOADED));
    for (reader, name) in readers.iter().cartesian_product(ANSWERS) {
        let field = reader.own_field(name);
        if !outcome.questions.iter().any(|question| question.field == field) {
            outcome.answered.extend(visit.values(&field).next().map(|value| (field.clone(), value.to_owned())));
        }
    }
    Ok((Batch { meetings, budget: all.budget }, outcome))
}

impl Reader<'_> {
    fn own_field(&self, name: &str) -> String {
        format!("{name}.{}", self.index)
    }

    /// The field that holds the answer to `name`.
    fn field(&self, name: &str) -> String {
        Some(self.own_field(name)).filter(|own| self.visit.values(own).next().is_some()).unwrap_or(name.to_owned())
    }

    fn text(&self, name: &str) -> Option<String> {
        self.visit.text(&self.field(name)).map(str::to_owned)
    }

    fn question(&self, name: &str, text: impl Into<String>, choices: Vec<String>) -> Question {
        Question { file: self.file.name.clone(), field: self.own_field(name), text: text.into(), choices, example: "" }
    }

    /// A question that a blank answers too, unless it has been answered.
    fn open_question(&self, name: &str, [japanese, english]: [&str; 2], example: &'static str) -> Option<Question> {
        let lang = self.visit.lang;
        let text =
            lang.pick(format!("{japanese}（不明なら空欄のまま）"), format!("{english} Leave it blank if unknown."));
        let is_open = self.visit.values(&self.field(name)).next().is_none();
        is_open.then(|| Question { example, ..self.question(name, text, Vec::new()) })
    }

    /// The meetings of the file; `None` if it is a budget.
    fn minutes(&self, outcome: &mut Outcome) -> Result<Option<Vec<Meeting>>> {
        let date = crate::views::date(self.visit, &self.field("date"))?;
        let hints = minutes::Hints { assembly: self.text("assembly"), date, ..Default::default() };
        let reading = match minutes::read(&self.file.name, &self.file.content, &hints) {
            Ok(reading) => reading,
            Err(ReadError { problem: Problem::Minutes(MinutesProblem::Budget), .. }) => return Ok(None),
            Err(ReadError { problem: Problem::Minutes(MinutesProblem::Binary(_)), .. }) if self.has_budget() => {
                return Ok(None);
            }
            Err(error) => {
                outcome.errors.push(error.into());
                minutes::Reading::default()
            }
        };
        if reading.meetings.iter().any(|meeting| meeting.date.is_none()) {
            let text = ["会議の日付はいつですか。", "On what day was the meeting?"];
            outcome.questions.extend(self.open_question("date", text, "2025-03-04 / 令和7年3月4日"));
        }
        if reading.meetings.iter().any(|meeting| meeting.assembly.is_none()) {
            outcome.questions.extend(self.open_question(
                "assembly",
                ["どの議会ですか。", "Which assembly?"],
                "○○市議会",
            ));
        }
        outcome.notices.extend(reading.notices.iter().map(|notice| self.visit.lang.notice(notice)));
        Ok(Some(reading.meetings))
    }

    /// Tells a budget in Excel from minutes in Word, which look alike from outside.
    fn has_budget(&self) -> bool {
        use BudgetProblem::{AmountColumnUnclear, SettlementCard, UnitUnstated};
        let reading = budget::read(&self.file.name, &self.file.content, &budget::Hints::default());
        matches!(
            reading.map_err(|error| error.problem),
            Ok(_) | Err(Problem::Budget(UnitUnstated { .. } | AmountColumnUnclear { .. } | SettlementCard))
        )
    }

    fn budget(&self, outcome: &mut Outcome) -> Result<Option<budget::Reading>> {
        let (visit, lang) = (self.visit, self.visit.lang);
        let hints = budget::Hints {
            unit: visit.parsed(&self.field("unit"), str::parse)?,
            column: self.text("column"),
            year: crate::views::year(visit, &self.field("year"))?,
            government: self.text("government").as_deref().map(Government::named),
            ..Default::default()
        };
        match budget::read(&self.file.name, &self.file.content, &hints) {
            Ok(reading) => return Ok(Some(reading)),
            Err(ReadError { problem: Problem::Budget(BudgetProblem::UnitUnstated { column, examples }), .. }) => {
                let examples = examples.join(" / ");
                let text = lang.pick(
                    format!("「{column}」の金額の単位は何ですか。最初の数字は {examples} です。"),
                    format!("In what unit is the column {column}? Its figures start {examples}."),
                );
                outcome.questions.push(self.question("unit", text, Unit::ALL.map(|unit| unit.to_string()).into()));
            }
            Err(ReadError { problem: Problem::Budget(BudgetProblem::AmountColumnUnclear { columns, .. }), .. }) => {
                let text = lang.pick(
                    "金額の列がいくつかあります。予算額はどれですか。",
                    "Several columns hold amounts. Which is the budget?",
                );
                outcome.questions.push(self.question("column", text, columns));
            }
            Err(error) => outcome.errors.push(error.into()),
        }
        Ok(None)
    }

    fn ask_scope(&self, budget: &Budget, outcome: &mut Outcome) {
        if budget.items.iter().any(|item| item.year.is_none()) {
            outcome.questions.extend(self.open_question(
                "year",
                ["何年度の予算ですか。", "For which fiscal year?"],
                "2025 / 令和7年度",
            ));
        }
        if budget.items.iter().any(|item| item.government.is_unknown()) {
            outcome.questions.extend(self.open_question(
                "government",
                ["どの自治体の予算ですか。", "Whose budget is it?"],
                "○○市",
            ));
        }
    }
}

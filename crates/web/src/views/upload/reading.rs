//! Reading uploaded files, and asking for what they leave unsaid.

use axum::body::Bytes;
use itertools::Itertools;
use shingi_archive::{Incoming, Refusal, UPLOADED};
use shingi_core::Government;
use shingi_formats::budget::{self, BudgetProblem, TableUnit};
use shingi_formats::{Problem, ReadError, minutes};

use super::outcome::{Fault, Outcome, Question};
use crate::failure::Result;
use crate::request::Request;

pub(super) struct File {
    /// Only ever shown, never opened.
    pub name: String,
    pub is_budget: bool,
    pub content: Bytes,
}

const ANSWERS: [&str; 7] = ["date", "assembly", "unlabelled", "unit", "column", "year", "government"];

/// One file with the answers about it: `unit.2` is for the third file, and `unit` for all.
struct Reader<'a> {
    request: &'a Request,
    file: &'a File,
    index: usize,
}

/// The files that can be read, and what there is to ask or say so far.
pub(super) fn read(request: &Request, files: &[File]) -> Result<(Vec<Incoming>, Outcome)> {
    let (mut outcome, mut read) = (Outcome::default(), Vec::new());
    let readers = files.iter().enumerate().map(|(index, file)| Reader { request, file, index }).collect_vec();
    for reader in &readers {
        match reader.read()? {
            Ok(incoming) => {
                outcome.questions.extend(reader.questions(&incoming)?);
                outcome.notices.extend_from_slice(incoming.notices());
                read.push(incoming);
            }
            Err(error) => match reader.question_on(&error.problem) {
                Some(question) => outcome.questions.push(question),
                None => {
                    outcome.refuse(request.lang, &reader.file.name, &error.problem);
                    if !error.problem.loses_nothing() {
                        outcome.errors.push(Fault { error: error.to_string(), file: error.file });
                    }
                }
            },
        }
    }
    for (reader, name) in readers.iter().cartesian_product(ANSWERS) {
        let field = reader.own_field(name);
        if !outcome.questions.iter().any(|question| question.field == field) {
            outcome.answered.extend(request.values(&field).next().map(|value| (field.clone(), value.to_owned())));
        }
    }
    Ok((read, outcome))
}

impl Reader<'_> {
    fn own_field(&self, name: &str) -> String {
        format!("{name}.{}", self.index)
    }

    /// The field that holds the answer to `name`.
    fn field(&self, name: &str) -> String {
        Some(self.own_field(name)).filter(|own| self.request.values(own).next().is_some()).unwrap_or(name.to_owned())
    }

    fn text(&self, name: &str) -> Option<String> {
        self.request.text(&self.field(name)).map(str::to_owned)
    }

    fn read(&self) -> Result<std::result::Result<Incoming, ReadError>> {
        let (request, name) = (self.request, format!("{UPLOADED}{}", self.file.name));
        let date = crate::views::date(request, &self.field("date"))?;
        let minutes = minutes::Hints { assembly: self.text("assembly"), date, ..Default::default() };
        let budget = budget::Hints {
            unit: request.parsed(&self.field("unit"), str::parse)?,
            column: self.text("column"),
            year: crate::views::year(request, &self.field("year"))?,
            government: self.text("government").as_deref().map(Government::named),
            ..Default::default()
        };
        let incoming = match self.file.is_budget {
            true => Incoming::budget(&name, &self.file.content, &budget),
            false => Incoming::any(&name, &self.file.content, &minutes, &budget),
        };
        Ok(incoming.map(|incoming| incoming.confirmed(self.text("unlabelled").as_deref() == Some("yes"))))
    }

    fn question(&self, name: &str, [japanese, english]: [&str; 2]) -> Question {
        let text = self.request.lang.pick(japanese, english).to_owned();
        Question { file: self.file.name.clone(), field: self.own_field(name), text, ..Question::default() }
    }

    /// A question that a blank answers too, unless it has been answered.
    fn open_question(&self, name: &str, [japanese, english]: [&str; 2], example: &'static str) -> Option<Question> {
        let text = [&*format!("{japanese}（不明なら空欄のまま）"), &*format!("{english} Leave it blank if unknown.")]
            .map(str::to_owned);
        let is_open = self.request.values(&self.field(name)).next().is_none();
        is_open.then(|| Question { example, may_be_blank: true, ..self.question(name, [&text[0], &text[1]]) })
    }

    /// What a file that has been read leaves unsaid.
    fn questions(&self, incoming: &Incoming) -> Result<Vec<Question>> {
        let (lang, refusal) = (self.request.lang, self.request.archive()?.refusal(incoming)?);
        let mut questions = Vec::new();
        if refusal == Some(Refusal::NoSpeakers) {
            if self.text("unlabelled").is_some() {
                return Ok(questions);
            }
            let text = [
                "発言者が見つかりません。会議録ではないかもしれませんが、追加しますか。",
                "Nobody speaks in it, so it may not be minutes. Store it all the same?",
            ];
            let labels = vec![lang.pick("追加しない", "Leave it out"), lang.pick("追加する", "Store it")];
            questions.push(Question {
                choices: vec!["no".into(), "yes".into()],
                labels,
                ..self.question("unlabelled", text)
            });
        }
        if incoming.meetings().any(|facts| facts.date.is_none()) {
            let text = ["会議の日付はいつですか。", "On what day was the meeting?"];
            questions.extend(self.open_question("date", text, "2025-03-04 / 令和7年3月4日"));
        }
        if incoming.meetings().any(|facts| facts.assembly.is_none()) {
            questions.extend(self.open_question("assembly", ["どの議会ですか。", "Which assembly?"], "○○市議会"));
        }
        if matches!(refusal, Some(Refusal::NoYear | Refusal::NoScope)) {
            let question = self.question("year", ["何年度の予算ですか。", "For which fiscal year?"]);
            questions.push(Question { example: "2025 / 令和7年度", ..question });
        }
        if matches!(refusal, Some(Refusal::NoGovernment | Refusal::NoScope)) {
            let question = self.question("government", ["どの自治体の予算ですか。", "Whose budget is it?"]);
            questions.push(Question { example: "○○市", ..question });
        }
        Ok(questions)
    }

    /// The question whose answer would let the file be read.
    fn question_on(&self, problem: &Problem) -> Option<Question> {
        match problem {
            Problem::Budget(BudgetProblem::UnitUnstated { column, examples }) => {
                let examples = examples.join(" / ");
                let japanese = format!("「{column}」の金額の単位は何ですか。最初の数字は {examples} です。");
                let english = format!("In what unit is the column {column}? Its figures start {examples}.");
                let choices = TableUnit::ALL.map(|unit| unit.to_string()).into();
                Some(Question { choices, ..self.question("unit", [&japanese, &english]) })
            }
            Problem::Budget(BudgetProblem::AmountColumnUnclear { columns, .. }) => {
                let text = [
                    "金額の列がいくつかあります。予算額はどれですか。",
                    "Several columns hold amounts. Which is the budget?",
                ];
                Some(Question { choices: columns.clone(), ..self.question("column", text) })
            }
            _ => None,
        }
    }
}

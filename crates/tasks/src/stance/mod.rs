//! The `stance` task: the side of a debate speech on a bill, with 賛成 and 反対 masked as `[STANCE]`.

mod wording;

use std::path::{Path, PathBuf};

use csv::StringRecord;
use itertools::Itertools;
use shingi_formats::files;
use shingi_learn::metrics::Confusion;
use shingi_stance::Side;

use crate::{Figure, Item, Options, Registry, Score, Table, Task, TaskError};

pub(crate) fn register(registry: &mut Registry) {
    registry.add(wording::Wording);
}

pub(crate) struct Stance;

/// One speech and the bill that is asked about.
pub(crate) struct Input {
    pub(crate) assembly: String,
    pub(crate) meeting: String,
    pub(crate) speaker: String,
    /// The masked speech.
    pub(crate) utterance: String,
    /// The bill.
    pub(crate) target: String,
}

/// A task file as it was read.
#[derive(Default)]
pub(crate) struct Sheet {
    header: StringRecord,
    rows: Vec<StringRecord>,
}

impl Sheet {
    fn read(path: &Path) -> Result<Self, TaskError> {
        let text = files::load_text(path)?;
        let names_speech = |line: &str| ["utterance", "masked"].iter().any(|name| line.to_lowercase().contains(name));
        let title: usize = text.split_inclusive('\n').take_while(|line| !names_speech(line)).map(str::len).sum();
        let table = &text[title..];
        let first =
            table.lines().next().ok_or_else(|| TaskError::file(path, "there is no `utterance` or `masked` column"))?;
        let delimiter = [b'\t', b';'].into_iter().find(|&mark| first.as_bytes().contains(&mark)).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(table.as_bytes());
        let header = reader.headers().map_err(|cause| TaskError::file(path, cause))?.clone();
        let mut rows: Vec<StringRecord> =
            reader.records().collect::<Result<_, _>>().map_err(|cause| TaskError::file(path, cause))?;
        rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        Ok(Self { header, rows })
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        self.header.iter().position(|cell| names.iter().any(|name| cell.trim().eq_ignore_ascii_case(name)))
    }

    fn items(&self, path: &Path) -> Result<Vec<Item<Stance>>, TaskError> {
        let required = |names: &[&str]| {
            self.column(names)
                .ok_or_else(|| TaskError::file(path, format!("there is no `{}` column", names.join("` or `"))))
        };
        let (id, utterance, target) = (required(&["id"])?, required(&["utterance", "masked"])?, required(&["target"])?);
        let item = |(index, row): (usize, &StringRecord)| {
            let refuse = |cause: String| TaskError::file(path, format!("item {}: {cause}", index + 1));
            if row.len() <= id.max(utterance).max(target)
                || row.iter().skip(self.header.len()).any(|cell| !cell.is_empty())
            {
                return Err(refuse(format!("it has {} fields, and the header has {}", row.len(), self.header.len())));
            }
            let optional = |name: &str| {
                self.column(&[name]).and_then(|column| row.get(column)).unwrap_or_default().trim().to_owned()
            };
            let label = match optional("stance").as_str() {
                "" => None,
                "賛成" => Some(Side::For),
                "反対" => Some(Side::Against),
                other => return Err(refuse(format!("the stance `{other}` is neither 賛成 nor 反対"))),
            };
            let input = Input {
                assembly: optional("assembly"),
                meeting: optional("meeting"),
                speaker: optional("speaker"),
                utterance: row[utterance].to_owned(),
                target: row[target].to_owned(),
            };
            Ok(Item { id: row[id].trim().to_owned(), group: input.assembly.clone(), input, label })
        };
        self.rows.iter().enumerate().map(item).collect()
    }
}

impl Task for Stance {
    const NAME: &'static str = "stance";
    type Document = Sheet;
    type Context = ();
    type Input = Input;
    type Label = Side;

    fn read(paths: &[PathBuf], _: &Options) -> Result<(Sheet, Vec<Item<Self>>), TaskError> {
        let (mut sheet, mut items) = (Sheet::default(), Vec::new());
        for path in paths {
            sheet = Sheet::read(path)?;
            items.extend(sheet.items(path)?);
        }
        Ok((sheet, items))
    }

    fn context(_: &Options) -> Result<(), TaskError> {
        Ok(())
    }

    fn write(mut sheet: Sheet, labels: Vec<Side>) -> Result<Vec<u8>, TaskError> {
        let column = sheet.column(&["stance"]).unwrap_or(sheet.header.len());
        if column == sheet.header.len() {
            sheet.header.push_field("stance");
        }
        let write = || -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(&sheet.header)?;
            for (row, side) in sheet.rows.iter().zip(labels) {
                let cell =
                    |index: usize| if index == column { side.word() } else { row.get(index).unwrap_or_default() };
                writer.write_record((0..sheet.header.len()).map(cell))?;
            }
            Ok(writer.into_inner()?)
        };
        write().map_err(TaskError::Method)
    }

    fn score(answers: &[(&Item<Self>, &Side, &Side)], _: &Options) -> Result<Score, TaskError> {
        let confusion =
            Confusion::new(2, answers.iter().map(|&(_, &gold, &predicted)| (gold as usize, predicted as usize)));
        let mut rows = vec![["assembly", "right", "items"].map(String::from).to_vec()];
        for (assembly, answers) in
            answers.iter().into_group_map_by(|answer| &answer.0.group).into_iter().sorted_by_key(|group| group.0)
        {
            let right = answers.iter().filter(|(_, gold, predicted)| gold == predicted).count();
            rows.push(vec![assembly.clone(), right.to_string(), answers.len().to_string()]);
        }
        Ok(Score {
            figures: vec![Figure::mean("accuracy", answers.iter().map(|(_, gold, predicted)| gold == predicted))],
            tables: vec![
                Table::confusion("Stance", &[Side::For.word(), Side::Against.word()], &confusion),
                Table { title: "By assembly".to_owned(), rows },
            ],
            notes: Vec::new(),
        })
    }
}

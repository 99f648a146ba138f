//! The official CSV file, in either layout of its columns.

use std::path::Path;

use csv::StringRecord;
use shingi_formats::files;
use shingi_stance::Side;

use crate::{Item, Task, TaskError};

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
    pub(super) fn read(path: &Path) -> Result<Self, TaskError> {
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

    pub(super) fn items<T: Task<Input = Input, Label = Side>>(&self, path: &Path) -> Result<Vec<Item<T>>, TaskError> {
        let required = |names: &[&str]| {
            self.column(names)
                .ok_or_else(|| TaskError::file(path, format!("there is no `{}` column", names.join("` or `"))))
        };
        let (id, utterance, target) = (required(&["id"])?, required(&["utterance", "masked"])?, required(&["target"])?);
        let item = |(index, row): (usize, &StringRecord)| {
            let refuse = |cause: String| TaskError::item(path, index, cause);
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

    /// The file with `sides` in its `stance` column, which is added if it has none.
    pub(super) fn filled_in(mut self, sides: &[Side]) -> csv::Result<Vec<u8>> {
        let column = self.column(&["stance"]).unwrap_or(self.header.len());
        if column == self.header.len() {
            self.header.push_field("stance");
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&self.header)?;
        for (row, side) in self.rows.iter().zip(sides) {
            let cell = |index: usize| if index == column { side.word() } else { row.get(index).unwrap_or_default() };
            writer.write_record((0..self.header.len()).map(cell))?;
        }
        Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

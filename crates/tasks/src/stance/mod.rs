//! The `stance` task: the side of a debate speech on a bill, with 賛成 and 反対 masked as `[STANCE]`.

mod builtin;
mod context;
mod contrast;
mod sheet;

use std::path::PathBuf;

use itertools::Itertools;
use shingi_learn::metrics::Confusion;
use shingi_stance::Side;

use crate::{Answered, Figure, Item, Options, Registry, Score, Table, Task, TaskError};
pub(crate) use sheet::Input;
use sheet::Sheet;

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
}

/// NTCIR-17 stance classification.
pub(crate) struct Stance;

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

    fn write(sheet: Sheet, labels: Vec<Side>) -> Result<Vec<u8>, TaskError> {
        sheet.filled_in(&labels).map_err(|cause| TaskError::Method(cause.into()))
    }

    fn score(answers: &[Answered<Self>], _: &Options) -> Result<Score, TaskError> {
        let confusion =
            Confusion::new(2, answers.iter().map(|&(_, &gold, &predicted)| (gold as usize, predicted as usize)));
        let by_assembly =
            answers.iter().map(|(item, gold, predicted)| (&item.group, gold == predicted)).into_group_map();
        let rows = by_assembly.into_iter().sorted().map(|(assembly, outcomes)| {
            let right = outcomes.iter().filter(|&&right| right).count();
            Table::row(assembly, [right.to_string(), outcomes.len().to_string()])
        });
        Ok(Score {
            figures: vec![Figure::mean("accuracy", answers.iter().map(|(_, gold, predicted)| gold == predicted))],
            tables: vec![
                Table::confusion("Stance", &[Side::For.word(), Side::Against.word()], &confusion),
                Table::new("By assembly", &["assembly", "right", "items"], rows),
            ],
            notes: Vec::new(),
        })
    }
}

//! The default method: the linker of `money`, run over the rows of the tables.

use std::path::Path;

use itertools::Itertools;
use shingi_learn::model_file::{Provenance, fingerprint};
use shingi_money::{Analyzer, MoneyModels, Role};

use super::{Input, Mblink, Tables};
use crate::bam::builtin::{START, start};
use crate::bam::training::{LabelledAmount, refine};
use crate::{About, Method, Options, Setting, TaskError, Training};

const KEEP: Setting = Setting {
    name: "keep",
    default: "0.75",
    help: "a table is returned if its best row has this share of the top score",
};
/// Few paragraphs of the official gold link to more tables.
const MOST_TABLES: usize = 5;

pub(super) struct Builtin;

impl Method<Mblink> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "The budget linker over each table's rows, returning the tables that score near the best",
            settings: &[KEEP, START],
        }
    }

    fn train(&self, training: &Training<Mblink>, folder: &Path) -> Result<(), TaskError> {
        let mut models = start(training.options, training.left_out)?;
        let mut labels = vec![Vec::new(); training.context.0.len()];
        for (item, tables) in &training.examples {
            let (volume, (meeting, place)) = (training.context.position(&item.id)?, item.input.paragraph()?);
            let related = training.context.0[volume].budget.items.iter().positions(|row| tables.contains(&row.id));
            labels[volume].push(LabelledAmount {
                meeting,
                place,
                role: Some(Role::NotMoney),
                related: related.collect(),
                strict: None,
            });
        }
        for (volume, labels) in training.context.0.iter().zip(&labels).filter(|(_, labels)| !labels.is_empty()) {
            refine(&mut models, labels, &volume.budget, &[]);
        }
        let data = fingerprint(training.examples.iter().map(|(item, tables)| format!("{}{tables:?}", item.id)));
        Ok(models.save(folder, Provenance { data, ..Provenance::default() })?)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        tables: &Tables,
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Vec<String>>, TaskError> {
        let (keep, models) = (options.settings.get::<f32>(&KEEP)?, MoneyModels::load_or_builtin(folder)?);
        let analyzers = tables.0.iter().map(|volume| Analyzer::new(&volume.budget, &models)).collect_vec();
        let link = |input: &&Input| {
            let (volume, (meeting, place)) = (tables.position(&input.id)?, input.paragraph()?);
            let ranked = analyzers[volume].rank(meeting, place);
            let near_best = ranked.iter().take_while(|row| row.score >= ranked[0].score.min(keep * ranked[0].score));
            let ids = near_best.map(|row| &tables.0[volume].budget.items[row.item].id);
            Ok(ids.unique().take(MOST_TABLES).cloned().collect())
        };
        inputs.iter().map(link).collect()
    }
}

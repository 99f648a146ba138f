//! AKBL at NTCIR-17: the four tables with the highest BM25 score.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::text::{Pos, fold, tokenize};
use shingi_learn::retrieval::{Index, Term, Weighting, top};

use super::{Input, Mblink, Tables};
use crate::{About, Method, Options, Setting, TaskError};

const TOP: Setting = Setting { name: "top", default: "4", help: "how many tables to return" };

pub(super) struct Akbl;

impl Method<Mblink> for Akbl {
    fn about(&self) -> About {
        About { name: "akbl", summary: "BM25 between the sentence's words and each table's", settings: &[TOP] }
    }

    fn predict(
        &self,
        inputs: &[&Input],
        tables: &Tables,
        _: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Vec<String>>, TaskError> {
        let count = options.settings.get(&TOP)?;
        let volumes: HashSet<usize> = inputs.iter().map(|input| tables.position(&input.id)).try_collect()?;
        let index = |volume: usize| {
            let texts: Vec<_> = tables.0[volume].tables.par_iter().map(|table| words(&table.text)).collect();
            (volume, Index::new(texts, Weighting::Bm25))
        };
        let indexes: HashMap<usize, Index> = volumes.into_iter().map(index).collect();
        let link = |input: &&Input| {
            let (volume, (meeting, place)) = (tables.position(&input.id)?, input.paragraph()?);
            let best = top(&indexes[&volume].scores(&words(place.text(meeting))), count);
            Ok(best.into_iter().map(|table| tables.0[volume].tables[table].id.clone()).collect())
        };
        inputs.iter().map(link).collect()
    }
}

fn words(text: &str) -> Vec<Term> {
    let folded = fold(text);
    tokenize(&folded).iter().filter(|token| token.pos != Pos::Symbol).map(|token| Term::word(token.lemma())).collect()
}

//! A meeting with its findings, stored or fresh, and with the user's corrections.

use itertools::Itertools;
use rusqlite::{Connection, params};
use shingi_core::{Budget, Meeting, Notice};
use shingi_findings::{Engine, Record};
use xxhash_rust::xxh3::xxh3_64;

use crate::budgets::{self, RowSet};
use crate::database::select;
use crate::error::Result;
use crate::{Archive, ItemId, MeetingId, corrections, dictionary, meetings, model, notice};

/// Meetings from the archive, with the user's corrections made.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The meetings, in the order asked for.
    pub records: Vec<Record>,
    /// The budget rows that they link to.
    pub budget: Budget,
    /// The [number](crate::RowEntry::number) of each of those rows.
    pub row_numbers: Vec<i64>,
    /// What a reader should know of those meetings and budgets.
    pub notices: Vec<Notice>,
}

impl Archive {
    /// The meetings `ids` with their findings, which are never stale.
    pub fn load(&self, ids: &[MeetingId]) -> Result<Loaded> {
        self.read(|db| {
            let mut rows = RowSet::default();
            let records = ids.iter().map(|&id| record(db, id, &mut rows)).try_collect()?;
            let mut items = ids.iter().map(|&id| ItemId::Meeting(id)).collect_vec();
            items.extend(budgets::applying_to(db, ids)?.into_iter().map(ItemId::Budget));
            let notices = notice::standing(db, &items)?;
            Ok(Loaded { records, budget: rows.budget, row_numbers: rows.numbers, notices })
        })
    }
}

/// The meeting with its corrections made, and its links pointing into `rows`.
pub(crate) fn record(db: &Connection, id: MeetingId, rows: &mut RowSet) -> Result<Record> {
    let mut record = uncorrected(db, id, rows)?;
    corrections::apply(db, id, &mut record, rows)?;
    Ok(record)
}

/// The meeting with the machine's findings, and its links pointing into `rows`.
pub(crate) fn uncorrected(db: &Connection, id: MeetingId, rows: &mut RowSet) -> Result<Record> {
    let mut record = analysed(db, id)?;
    for mention in &mut record.findings.mentions {
        if let Some(link) = mention.link {
            mention.link = rows.position(db, link.item as i64)?.map(|item| shingi_money::Link { item, ..link });
        }
    }
    Ok(record)
}

/// Changes with the code of the analyses and with the models.
pub(crate) fn stamp(db: &Connection) -> Result<String> {
    Ok(format!("{:016x}", xxh3_64((shingi_findings::STAMPS.concat() + &model::stamp(db)?).as_bytes())))
}

/// The links of the result hold row numbers.
pub(crate) fn analyse(engine: &Engine, rows: &RowSet, meeting: Meeting) -> Record {
    let mut record = engine.analyze(meeting);
    let links = record.findings.mentions.iter_mut().filter_map(|mention| mention.link.as_mut());
    links.for_each(|link| link.item = rows.numbers[link.item] as usize);
    record
}

/// The meeting with its stored findings or, if those are stale, fresh ones. Its links hold row numbers.
fn analysed(db: &Connection, id: MeetingId) -> Result<Record> {
    let meeting = meetings::meeting(db, id)?;
    let sql =
        "SELECT budgets, (SELECT content FROM findings WHERE meeting = id AND analysis = ?) FROM meetings WHERE id = ?";
    let mut found = select(db, sql, params![stamp(db)?, id.0], |row| <(String, Option<Vec<u8>>)>::try_from(row))?;
    match found.pop().ok_or_else(|| ItemId::Meeting(id).not_found())? {
        (_, Some(stored)) => Ok(Record { meeting, findings: postcard::from_bytes(&stored)? }),
        (budgets, None) => {
            let rows = RowSet::of_budgets(db, &budgets)?;
            let (models, dictionary) = (model::load(db)?, dictionary::load(db)?);
            Ok(analyse(&Engine::new(&rows.budget, &models).with_dictionary(&dictionary), &rows, meeting))
        }
    }
}

//! The migration from format 1.
//!
//! Speeches, budget rows and the search index stay where they are. Findings are dropped, and made again.

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::Deserialize;
use shingi_core::disk::plain_name;
use shingi_core::{BudgetItem, Meeting, Yen};
use shingi_findings::{Change, Edit};
use shingi_money::Role;

use crate::budgets::{self, BudgetContent};
use crate::content::Content;
use crate::corrections::{self, Anchor, RowKey, Text};
use crate::database::{execute, json, select};
use crate::error::Result;
use crate::incoming::Hints;
use crate::versions::{self, Draft};
use crate::{BudgetId, BudgetTotal, Facts, ItemId, MeetingId, Place, RowName, files, meetings};

#[derive(Deserialize)]
struct OldEdit {
    at: Place,
    change: OldChange,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldChange {
    Role(Role),
    Link(Option<RowName>),
    Pairing(Vec<Place>),
    Summary(String),
}

/// Runs in one transaction, so an archive is wholly of one format or the other.
pub(crate) fn upgrade(db: &Connection, make_tables: fn(&Connection) -> Result<()>) -> Result<()> {
    let edits: Vec<OldEdit> = select(db, "SELECT json FROM edits ORDER BY rowid", [], |row| json(row, 0))?;
    let budget_files = select(db, "SELECT id, file FROM budgets", [], |row| <(i64, String)>::try_from(row))?;
    db.execute_batch(
        "CREATE TEMP TABLE old_meetings AS SELECT * FROM meetings;
         CREATE TEMP TABLE old_numbers AS SELECT * FROM main.sqlite_sequence WHERE name IN ('meetings', 'budgets');
         DROP TABLE meetings; DROP TABLE budgets; DROP TABLE findings; DROP TABLE edits",
    )?;
    make_tables(db)?;
    db.execute_batch(
        "INSERT INTO main.sqlite_sequence SELECT * FROM old_numbers;
         INSERT INTO meetings (id, file, assembly, name, date, head, first_speech, speeches, amounts, questions)
           SELECT id, file, assembly, name, date, head, first_speech, speeches, amounts, questions FROM old_meetings;
         DROP TABLE old_meetings; DROP TABLE old_numbers",
    )?;
    for (id, path) in select(db, "SELECT id, file FROM meetings", [], |row| <(i64, String)>::try_from(row))? {
        let (meeting, path) = (meetings::meeting(db, MeetingId(id))?, plain_name(path.as_ref()));
        execute(db, "UPDATE meetings SET file = ? WHERE id = ?", params![path, id])?;
        describe(db, ItemId::Meeting(MeetingId(id)), &meeting.source.clone(), path, Content::Meeting(meeting))?;
    }
    for (id, path) in budget_files {
        let (items, path) = (budgets::items(db, BudgetId(id))?, plain_name(path.as_ref()));
        let name = items.first().map_or(&path, |item| &item.source.file).clone();
        let budget = BudgetContent { totals: totals(&items), items };
        let first_row =
            db.query_row("SELECT min(number) FROM budget_rows WHERE budget = ?", params![id], |row| row.get(0))?;
        budgets::store_head(db, BudgetId(id), &budget, &path, first_row)?;
        describe(db, ItemId::Budget(BudgetId(id)), &name, path, Content::Budget(budget))?;
    }
    budgets::reassign(db)?;
    edits.into_iter().try_for_each(|edit| convert(db, edit))
}

fn describe(db: &Connection, item: ItemId, name: &str, path: String, content: Content) -> Result<()> {
    // Without a source, hints are never used.
    let file = files::insert(db, name, path, None, &Hints::Minutes(Facts::default()))?;
    files::mark_read(db, file.id, None)?;
    versions::describe_new(db, item, &file, &Draft::new(content, &Facts::default()))
}

/// Format 1 kept no totals. In a file of several accounts, the account heads each row's path.
fn totals(items: &[BudgetItem]) -> Vec<BudgetTotal> {
    let heading = |item: &BudgetItem| BudgetTotal {
        government: item.government.clone(),
        year: item.year,
        side: item.side,
        stage: item.stage,
        account: item.path.first().filter(|first| first.ends_with("会計")).cloned(),
        ..BudgetTotal::default()
    };
    let leaves = items
        .iter()
        .filter(|item| item.leaf)
        .map(|item| (heading(item), item.yen.map_or(0, |yen| yen.0)))
        .collect_vec();
    let sums = leaves
        .iter()
        .map(|(heading, yen)| (heading, *yen))
        .into_grouping_map()
        .reduce(|sum, _, yen| sum.saturating_add(yen));
    leaves
        .iter()
        .map(|(heading, _)| heading)
        .unique()
        .map(|it| BudgetTotal { yen: Yen(sums[it]), ..it.clone() })
        .collect()
}

/// An edit applied to every meeting that had its speech, and waited for one if none had.
fn convert(db: &Connection, OldEdit { at, change }: OldEdit) -> Result<()> {
    let change = match change {
        OldChange::Role(role) => Change::Role(role),
        OldChange::Link(None) => Change::Link(None),
        OldChange::Link(Some(name)) => {
            let key = corrections::row_named(db, &name)?.map(|number| RowKey::of(db, number)).transpose()?.flatten();
            Change::Link(Some(key.unwrap_or_else(|| RowKey::unplaced(name))))
        }
        OldChange::Pairing(answers) => Change::Pairing(answers),
        OldChange::Summary(text) => Change::Summary { question: None, text },
    };
    let holders = meetings::holders(db, &at.speech)?;
    let edit = Edit { at, change };
    let store = |id: Option<MeetingId>, meeting: &Meeting| {
        let text = Text::new(meeting);
        let anchor = |place: &Place| match place.passage(meeting) {
            Some(passage) => Some(Anchor::new(&text, passage)),
            None => Some(Anchor::unquoted(place.speech.clone(), place.span)),
        };
        edit.rename(anchor, |row| Some(row.clone())).iter().try_for_each(|it| corrections::insert(db, id, it).map(drop))
    };
    if holders.is_empty() {
        return store(None, &Meeting::default());
    }
    holders.into_iter().try_for_each(|id| store(Some(id), &meetings::meeting(db, id)?))
}

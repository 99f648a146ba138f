//! A meeting or a budget, as one kind of thing to store.

use itertools::Itertools;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use shingi_core::Meeting;
use shingi_formats::minutes::government_of;

use crate::budgets::{self, BudgetContent};
use crate::database::next_number;
use crate::error::Result;
use crate::{BudgetId, Facts, ItemId, MeetingId, meetings};

/// The bin keeps this as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Content {
    Meeting(Meeting),
    Budget(BudgetContent),
}

impl Content {
    /// The one that is in use under `id`.
    pub fn load(db: &Connection, id: ItemId) -> Result<Self> {
        Ok(match id {
            ItemId::Meeting(id) => Self::Meeting(Meeting { number: None, ..meetings::meeting(db, id)? }),
            ItemId::Budget(id) => Self::Budget(budgets::content(db, id)?),
        })
    }

    /// An id that nothing of its kind has had.
    pub fn new_id(&self, db: &Connection) -> Result<ItemId> {
        Ok(match self {
            Self::Meeting(_) => ItemId::Meeting(MeetingId(next_number(db, "meetings")?)),
            Self::Budget(_) => ItemId::Budget(BudgetId(next_number(db, "budgets")?)),
        })
    }

    /// Puts it in use under `id`, in place of whatever was.
    pub fn store(&mut self, db: &Connection, id: ItemId, path: &str) -> Result<()> {
        match (self, id) {
            (Self::Meeting(meeting), ItemId::Meeting(id)) => meetings::store(db, id, meeting, path),
            (Self::Budget(budget), ItemId::Budget(id)) => budgets::store(db, id, budget, path),
            _ => Err(crate::ArchiveError::Irreplaceable),
        }
    }

    /// Takes what is under `id` out of use.
    pub fn delete(db: &Connection, id: ItemId) -> Result<()> {
        match id {
            ItemId::Meeting(id) => meetings::delete(db, id),
            ItemId::Budget(id) => budgets::delete(db, id),
        }
    }

    pub fn facts(&self) -> Facts {
        match self {
            Self::Meeting(Meeting { date, assembly, name, .. }) => {
                Facts { date: *date, assembly: assembly.clone(), name: name.clone(), ..Facts::default() }
            }
            Self::Budget(BudgetContent { items, .. }) => {
                let government = items.iter().map(|item| &item.government).all_equal_value().ok();
                Facts {
                    government: government.filter(|government| !government.is_unknown()).cloned(),
                    year: items.iter().map(|item| item.year).all_equal_value().ok().flatten(),
                    ..Facts::default()
                }
            }
        }
    }

    /// Takes on those facts that are `given`.
    pub fn overrule(&mut self, given: &Facts) {
        let changed = given.differing_from(&self.facts());
        match self {
            _ if changed.is_empty() => {}
            Self::Budget(budget) if !budget.can_take(&changed) => {}
            Self::Meeting(meeting) => {
                if let Some(assembly) = &changed.assembly {
                    meeting.government = government_of(assembly);
                }
                meeting.date = changed.date.or(meeting.date);
                meeting.assembly = changed.assembly.or(meeting.assembly.take());
                meeting.name = changed.name.or(meeting.name.take());
                // They are then the ids that `read` gives when it is told the same.
                meeting.assign_ids();
            }
            Self::Budget(BudgetContent { items, totals }) => {
                let of_items = items.iter_mut().map(|item| (&mut item.government, &mut item.year));
                for (government, year) in of_items.chain(totals.iter_mut().map(|it| (&mut it.government, &mut it.year)))
                {
                    *year = changed.year.or(*year);
                    changed.government.iter().for_each(|given| government.clone_from(given));
                }
            }
        }
    }

    /// Says that it came from the file `name`.
    pub fn set_source(&mut self, name: &str) {
        match self {
            Self::Meeting(meeting) => name.clone_into(&mut meeting.source),
            Self::Budget(budget) => budget.items.iter_mut().for_each(|item| name.clone_into(&mut item.source.file)),
        }
    }
}

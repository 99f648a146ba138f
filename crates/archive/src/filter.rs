//! Narrowing the archive to some speeches.

use std::str::FromStr;

use rusqlite::{Connection, Params, params};
use shingi_core::text::fold;
use shingi_core::{Date, SpeakerRole, Yen};
use shingi_money::Role;

use crate::database::select;
use crate::error::{ArchiveError, Result};
use crate::{MeetingId, meetings};

/// What a speech must satisfy. The conditions on amounts must hold of one and the same amount.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Part of the assembly's name.
    pub assembly: Option<String>,
    /// The first day.
    pub from: Option<Date>,
    /// The last day.
    pub until: Option<Date>,
    /// Part of the speaker's name.
    pub speaker: Option<String>,
    /// Part of the party's name.
    pub party: Option<String>,
    /// The role of the speaker, or of an amount.
    pub role: Option<RoleFilter>,
    /// The id or name of the budget row of an amount.
    pub budget_row: Option<String>,
    /// The least value of an amount.
    pub min_yen: Option<Yen>,
    /// The greatest value of an amount.
    pub max_yen: Option<Yen>,
}

/// Either sort of role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoleFilter {
    /// The speaker chairs, asks or answers.
    Speaker(SpeakerRole),
    /// The speech has an amount in this role.
    Amount(Role),
}

impl FromStr for RoleFilter {
    type Err = &'static str;

    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        let role = meetings::role_named(name).map(Self::Speaker).or_else(|| Role::parse(name).map(Self::Amount));
        role.ok_or(
            "a role is chair, member or official, or an amount's: past, future, example, opinion, claim or other",
        )
    }
}

/// The speeches that pass a filter.
pub(crate) struct Selection {
    /// By speech number.
    pub passes: Vec<bool>,
    /// The meetings that pass, each with its speech numbers, in order of those.
    pub meetings: Vec<(MeetingId, std::ops::Range<usize>)>,
}

impl Selection {
    /// Keeps only the speeches whose numbers `sql` selects.
    fn keep(&mut self, db: &Connection, sql: &str, params: impl Params) -> Result<()> {
        let mut kept = vec![false; self.passes.len()];
        for number in select(db, sql, params, |row| row.get::<_, u32>(0))? {
            if let Some(slot) = kept.get_mut(number as usize) {
                *slot = self.passes[number as usize];
            }
        }
        self.passes = kept;
        Ok(())
    }
}

/// The role, least value, greatest value and budget row of an amount.
type AmountFields<'a> = (Option<&'static str>, Option<i64>, Option<i64>, Option<&'a str>);

impl Filter {
    /// Whether what it passes depends on findings, and not on the text alone.
    pub fn needs_findings(&self) -> bool {
        self.on_amounts().is_some()
    }

    /// The conditions on the table `amounts`, if there are any, with their parameters.
    pub(crate) fn on_amounts(&self) -> Option<(String, AmountFields<'_>)> {
        let role = match self.role {
            Some(RoleFilter::Amount(role)) => Some(role.name()),
            _ => None,
        };
        let fields = (role, self.min_yen.map(|yen| yen.0), self.max_yen.map(|yen| yen.0), self.budget_row.as_deref());
        let of_row = if self.budget_row.is_some() {
            "budget_row IN (SELECT number FROM budget_rows WHERE id = ?4 OR name = ?4)"
        } else {
            "?4 IS NULL"
        };
        let condition = format!(
            "(?1 IS NULL OR role = ?1) AND (?2 IS NULL OR yen >= ?2) AND (?3 IS NULL OR yen <= ?3) AND {of_row}"
        );
        (fields != AmountFields::default()).then_some((condition, fields))
    }

    pub(crate) fn select(&self, db: &Connection) -> Result<Selection> {
        if let Some((from, until)) = self.from.zip(self.until).filter(|(from, until)| from > until) {
            return Err(ArchiveError::BackwardPeriod(from, until));
        }
        let day = |date: Option<Date>| date.map(|date| date.to_string());
        let sql = "SELECT id, first_speech, speeches FROM meetings
                   WHERE (?1 IS NULL OR instr(assembly, ?1)) AND (?2 IS NULL OR date >= ?2) AND (?3 IS NULL OR date <= ?3) ORDER BY first_speech";
        let meetings = select(db, sql, params![self.assembly, day(self.from), day(self.until)], |row| {
            let (id, first, count) = <(i64, u32, u32)>::try_from(row)?;
            Ok((MeetingId(id), first as usize..first as usize + count as usize))
        })?;
        let mut passes = vec![false; meetings.iter().map(|(_, speeches)| speeches.end).max().unwrap_or(0)];
        meetings.iter().for_each(|(_, speeches)| passes[speeches.clone()].fill(true));
        let mut selection = Selection { passes, meetings };
        for (kind, part) in [("speaker", &self.speaker), ("party", &self.party)] {
            if let Some(part) = part {
                let names = select(db, "SELECT name FROM names WHERE kind = ?", [kind], |row| row.get::<_, String>(0))?;
                let wanted = fold(part);
                let names: Vec<String> = names.into_iter().filter(|name| fold(name).contains(&wanted)).collect();
                let sql = format!(
                    "SELECT number FROM speeches WHERE {kind} IS NOT NULL AND {kind} IN (SELECT value FROM json_each(?))"
                );
                selection.keep(db, &sql, [serde_json::to_string(&names)?])?;
            }
        }
        if let Some(RoleFilter::Speaker(role)) = self.role {
            selection.keep(db, "SELECT number FROM speeches WHERE role = ?", [meetings::role_name(role)])?;
        }
        if let Some((condition, fields)) = self.on_amounts() {
            selection.keep(db, &format!("SELECT speech FROM amounts WHERE {condition}"), fields)?;
        }
        let Selection { passes, meetings } = &mut selection;
        meetings.retain(|(_, speeches)| speeches.is_empty() || passes[speeches.clone()].contains(&true));
        Ok(selection)
    }
}

//! Two budgets, row by row.

use std::collections::HashMap;

use itertools::Itertools;
use shingi_core::{BudgetItem, Yen};

use super::Relation;
use crate::budgets::{BudgetContent, accounts, government_name};
use crate::fold::compact;

/// A revision keeps more than this part of the rows, and they make up more than this part of it.
const KEPT_ROWS: f32 = 0.6;

/// All that a row says, without whose it is and of which year.
pub(super) fn row_text(item: &BudgetItem) -> String {
    let BudgetItem { name, path, yen, last_year, change, side, stage, department, description, leaf, .. } = item;
    let figures = [yen, last_year, change].map(|figure| figure.map(|yen| yen.0.to_string()).unwrap_or_default());
    let notes = [department, description].map(|note| note.as_deref().unwrap_or_default());
    let kind = [side.japanese(), stage.japanese(), if *leaf { "leaf" } else { "" }];
    compact(&path.iter().chain([name]).chain(&figures).map(String::as_str).chain(notes).chain(kind).join("|"))
}

/// The figures of each row, by its government, year, path and name, and its side and stage if `by_edition`.
fn figures(budget: &BudgetContent, by_edition: bool) -> HashMap<impl Eq + std::hash::Hash + use<>, Vec<Option<Yen>>> {
    let key = |item: &BudgetItem| {
        let place = compact(&item.path.iter().chain([&item.name]).join("|"));
        let government = government_name(&item.government).map(str::to_owned);
        (government, item.year, by_edition.then_some((item.side, item.stage)), place)
    };
    budget.items.iter().map(|item| (key(item), item.yen)).into_group_map()
}

pub(super) fn are_of_other_accounts(old: &BudgetContent, new: &BudgetContent) -> bool {
    let (old, new) = (accounts(&old.totals), accounts(&new.totals));
    !old.is_empty() && !old.iter().any(|account| new.contains(account))
}

pub(super) fn relation(old: &BudgetContent, new: &BudgetContent, is_same_source: bool) -> Relation {
    // The same file with its side or stage put right.
    if is_same_source && figures(old, false) == figures(new, false) {
        return Relation::Revision;
    }
    if are_of_other_accounts(old, new) {
        return Relation::Unrelated;
    }
    let (was, now) = (figures(old, true), figures(new, true));
    let kept = was.keys().filter(|row| now.contains_key(row)).count();
    let unchanged = was.iter().filter(|(row, figures)| now.get(row) == Some(figures)).count();
    let is_mostly_kept = kept as f32 > KEPT_ROWS * was.len().max(now.len()) as f32;
    if is_mostly_kept && (2 * unchanged >= kept || is_same_source) {
        Relation::Revision
    } else if unchanged == now.len() {
        Relation::Excerpt
    } else if unchanged == was.len() {
        Relation::Whole
    } else if is_mostly_kept {
        Relation::Similar
    } else {
        Relation::Unrelated
    }
}

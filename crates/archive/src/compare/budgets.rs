//! Two budgets, row by row.

use std::collections::HashMap;

use itertools::Itertools;
use shingi_core::{BudgetItem, Stage, Yen};

use super::relation::Relation;
use crate::budgets::{BudgetContent, accounts, government_name};
use crate::fold::compact;

/// A revision keeps more than this part of the rows, and they make up more than this part of it.
const KEPT_ROWS: f32 = 0.6;
/// Two budgets do not share this many rows by chance.
const TELLING_ROWS: usize = 10;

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

/// Whether they are two budgets, however alike their rows: of other accounts, or short ones with other titles.
pub(super) fn are_distinct(old: &BudgetContent, new: &BudgetContent) -> bool {
    let (old_accounts, new_accounts) = (accounts(&old.totals), accounts(&new.totals));
    let title = |budget: &BudgetContent| Some(compact(budget.totals.first()?.title.as_ref()?));
    let titles_differ = title(old).zip(title(new)).is_some_and(|(old, new)| old != new);
    (!old_accounts.is_empty() && !old_accounts.iter().any(|account| new_accounts.contains(account)))
        || (titles_differ && old.items.len().min(new.items.len()) < TELLING_ROWS)
}

/// Whether their rows stand in other places, as those of two years in one file do.
pub(super) fn are_of_other_places(old: &BudgetContent, new: &BudgetContent) -> bool {
    !old.items.iter().map(|item| &item.source.place).eq(new.items.iter().map(|item| &item.source.place))
}

/// `is_same_table` says that both were read from one table of one file, with other flags.
pub(super) fn relation(old: &BudgetContent, new: &BudgetContent, is_same_table: bool) -> Relation {
    // Its side or stage has been put right.
    if is_same_table && figures(old, false) == figures(new, false) {
        return Relation::Revision;
    }
    let (was, now) = (figures(old, true), figures(new, true));
    let kept = was.keys().filter(|row| now.contains_key(row)).count();
    let unchanged = was.iter().filter(|(row, figures)| now.get(row) == Some(figures)).count();
    let is_mostly_kept = kept as f32 > KEPT_ROWS * was.len().max(now.len()) as f32;
    // Supplementary budgets of one year return to the same rows.
    let is_supplementary = new.items.iter().any(|item| item.stage == Stage::Supplementary);
    let is_untitled = [old, new].iter().any(|budget| budget.totals.iter().any(|total| total.title.is_none()));
    if are_distinct(old, new) || (is_supplementary && is_untitled && !is_same_table && kept < TELLING_ROWS) {
        let is_same_account = accounts(&old.totals) == accounts(&new.totals);
        return if is_mostly_kept && is_same_account { Relation::Similar } else { Relation::Unrelated };
    }
    let [old_rows, new_rows] = [old, new].map(|budget| budget.items.iter().map(row_text).collect_vec());
    let is_cut_short = old_rows.starts_with(&new_rows) && old_rows.len() > new_rows.len() + 1;
    if is_mostly_kept && !is_cut_short && (2 * unchanged >= kept || is_same_table) {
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

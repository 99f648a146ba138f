//! Adds up the tree, and checks it against the figures that the file states.

use std::ops::Index;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::Yen;

use super::reading::summary;
use super::tree::{Entry, NodeId, Rank, Tree};

/// What a node comes to.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    /// The sum of the leaves under it, or its own figure if it is one.
    pub counted: Option<i128>,
    /// Its stated figure, or else the sum of those of its children.
    pub stated: Option<i128>,
    /// Its children count, rather than itself.
    pub is_divided: bool,
}

/// The [`Sum`] of every node.
pub(super) struct Sums {
    sums: Vec<Sum>,
    mismatches: Vec<String>,
    /// The mismatches of rows that count whole.
    undivided: Vec<String>,
}

impl Index<NodeId> for Sums {
    type Output = Sum;

    fn index(&self, id: NodeId) -> &Sum {
        &self.sums[id]
    }
}

impl Sums {
    pub fn of(tree: &Tree) -> Self {
        let mut sums =
            Self { sums: vec![Sum::default(); tree.nodes.len()], mismatches: Vec::new(), undivided: Vec::new() };
        for root in &tree.roots {
            sums.add_up(tree, root.node, &mut Vec::new());
        }
        sums.check_totals(tree);
        sums
    }

    pub fn notices(&self) -> impl Iterator<Item = String> {
        let divided = summary("mismatch with a stated total; the rows under it are counted", &self.mismatches);
        let whole = summary("mismatch between a row and its 節 or details; the row is counted whole", &self.undivided);
        divided.into_iter().chain(whole)
    }

    fn add_up(&mut self, tree: &Tree, id: NodeId, path: &mut Vec<NodeId>) {
        let node = &tree.nodes[id];
        for &child in &node.children {
            path.push(child);
            self.add_up(tree, child, path);
            path.pop();
        }
        let children = || node.children.iter().map(|&child| self.sums[child]);
        let own = sum(distinct(&node.entries).0.into_iter().map(|at| figure(&node.entries[at])));
        let Some(parts) = sum(children().map(|child| child.stated)) else {
            self.sums[id] = Sum { counted: own, stated: own, is_divided: false };
            return;
        };
        let counted = sum(children().map(|child| child.counted));
        let agrees =
            own.is_none_or(|own| own == parts) || node.entries.iter().any(|entry| figure(entry) == Some(parts));
        self.sums[id] = match node.entries.iter().find_map(|entry| Some((entry, figure(entry)?))).filter(|_| !agrees) {
            None => Sum { counted, stated: Some(parts), is_divided: true },
            Some((entry, stated)) => {
                let what = path.iter().map(|&step| &tree.nodes[step].name).join(" > ");
                // 節 only break a figure down, so when they fail to, the figure stands.
                let is_divided = node.children.iter().any(|&child| tree.nodes[child].rank < Rank::Setsu);
                let found = if is_divided { &mut self.mismatches } else { &mut self.undivided };
                found.push(mismatch(&entry.place, &what, stated, parts));
                Sum { counted: if is_divided { counted } else { own }, stated: Some(stated), is_divided }
            }
        };
    }

    fn check_totals(&mut self, tree: &Tree) {
        for total in tree.totals.iter().filter(|total| !total.sums_rows_above) {
            let stated = i128::from(total.yen.0);
            let is_sum = |&scope: &NodeId| [self.sums[scope].stated, self.sums[scope].counted].contains(&Some(stated));
            let likeliest = total.scopes[0];
            if let Some(found) = self.sums[likeliest].counted.filter(|_| !total.scopes.iter().any(is_sum)) {
                let name = &tree.nodes[likeliest].name;
                let what = if name.is_empty() { "the total".to_owned() } else { format!("the total of {name}") };
                self.mismatches.push(mismatch(&total.place, &what, stated, found));
            }
        }
    }
}

fn sum(figures: impl Iterator<Item = Option<i128>>) -> Option<i128> {
    figures.flatten().reduce(|sum, figure| sum + figure)
}

pub(super) fn figure(entry: &Entry) -> Option<i128> {
    entry.yen.map(|yen| yen.0.into())
}

pub(super) fn to_yen(sum: i128) -> Option<Yen> {
    i64::try_from(sum).ok().map(Yen)
}

fn mismatch(place: &str, what: &str, stated: i128, found: i128) -> String {
    let [stated, found] = [stated, found].map(|sum| to_yen(sum).unwrap_or(Yen(i64::MAX)).grouped());
    format!("{place}: {what} is stated as {stated} yen, but its rows add up to {found}")
}

/// The indexes of a leaf's entries that count. A row that a second table lists with the same figure
/// is the same row again; those come second.
pub(super) fn distinct(entries: &[Entry]) -> (Vec<usize>, Vec<usize>) {
    let has_figure = entries.iter().any(|entry| entry.yen.is_some());
    let mut first_table = FxHashMap::default();
    entries.iter().positions(|entry| entry.yen.is_some() || !has_figure).partition(|&at| {
        let Entry { yen, department, table, .. } = &entries[at];
        *first_table.entry((yen, department)).or_insert(table) == table
    })
}

//! Adds up the tree, and checks it against the figures that the file states.

use std::ops::Index;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::Yen;

use super::rounding::Rounding;
use super::tree::{Entry, NodeId, Rank, Root, StatedTotal, Tree};
use super::{BudgetNotice, Mismatch, Stated, TotalCheck};

/// What a node comes to.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    /// The sum of the leaves under it, or its own figure if it is one.
    pub counted: Option<i128>,
    /// Its stated figure, or else the sum of those of its children.
    pub stated: Option<i128>,
    /// Its children count, rather than itself.
    pub is_divided: bool,
    /// The number of figures in `counted`.
    rows: usize,
}

/// The [`Sum`] of every node.
#[derive(Default)]
pub(super) struct Sums {
    sums: Vec<Sum>,
    rounding: Rounding,
    mismatches: Vec<Mismatch>,
    /// The mismatches of rows that count whole.
    undivided: Vec<Mismatch>,
    /// The 計 and 合計 rows that are the total of a whole root, by that root.
    grand_totals: FxHashMap<NodeId, Vec<usize>>,
}

impl Index<NodeId> for Sums {
    type Output = Sum;

    fn index(&self, id: NodeId) -> &Sum {
        &self.sums[id]
    }
}

impl Sums {
    pub fn of(tree: &Tree) -> Self {
        let is_enacted = !tree.enacted.is_empty() || tree.nodes.iter().any(|node| node.rank == Rank::Setsu);
        let rounding = if is_enacted { tree.rounding.when_enacted() } else { tree.rounding };
        let mut sums = Self { sums: vec![Sum::default(); tree.nodes.len()], rounding, ..Self::default() };
        for root in &tree.roots {
            sums.add_up(tree, root.node, &mut Vec::new());
        }
        sums.check_totals(tree);
        sums
    }

    pub fn notices(self) -> impl Iterator<Item = BudgetNotice> {
        let divided = (!self.mismatches.is_empty()).then_some(BudgetNotice::Mismatches(self.mismatches));
        divided.into_iter().chain((!self.undivided.is_empty()).then_some(BudgetNotice::Undivided(self.undivided)))
    }

    /// Compares the leaves of `root` with each figure that the file states for all of them: in 第1条, in a
    /// 合計 row, and as the sum of its top rows.
    pub fn check(&self, tree: &Tree, root: &Root) -> TotalCheck {
        let Sum { counted, stated: of_tops, rows: leaves, .. } = self.sums[root.node];
        let enacted = tree.enacted.iter().filter(|(section, _)| section.covers(&root.section)).map(|(_, total)| total);
        let rows = self.grand_totals.get(&root.node).into_iter().flatten().map(|&at| &tree.totals[at]).collect_vec();
        // A workbook may give each department a table, with a 歳出合計 of its own.
        let is_near = |stated: i128| counted.is_some_and(|counted| self.rounding.explains(stated, counted, leaves));
        let of_parts = sum(rows.iter().map(|row| Some(row.stated.yen.0.into())).unique());
        let are_parts = !tree.is_book
            && rows.iter().all(|row| self.sums_rows_above(row))
            && (of_parts == counted || rows.len() > 1 && of_parts.is_some_and(is_near));
        let stated = enacted.chain(rows.iter().filter(|_| !are_parts).map(|row| &row.stated)).collect_vec();
        let tops = || {
            let is_off = |&&top: &&NodeId| self.sums[top].stated != self.sums[top].counted;
            let mut node = &tree.nodes[*tree.nodes[root.node].children.iter().find(is_off)?];
            while node.entries.is_empty() {
                node = &tree.nodes[*node.children.iter().find(is_off)?];
            }
            Some(stated_at(of_tops?, &node.entries[0].place))
        };
        let differing = stated.iter().filter(|total| Some(total.yen.0.into()) != counted);
        let furthest = differing.min_by_key(|total| is_near(total.yen.0.into()));
        let compared = |other: Stated| {
            if is_near(other.yen.0.into()) { TotalCheck::Rounded(other) } else { TotalCheck::Disagrees(other) }
        };
        match furthest {
            Some(&other) => compared(other.clone()),
            None if are_parts && of_parts != counted => {
                compared(stated_at(of_parts.unwrap_or(0), &rows[0].stated.place))
            }
            None if are_parts || !stated.is_empty() => TotalCheck::Agrees,
            None => tops().filter(|_| of_tops != counted).map_or(TotalCheck::Unstated, compared),
        }
    }

    fn sums_rows_above(&self, total: &StatedTotal) -> bool {
        total.above.iter().any(|&(sum, rows)| self.rounding.explains(total.stated.yen.0.into(), sum, rows))
    }

    fn add_up(&mut self, tree: &Tree, id: NodeId, path: &mut Vec<NodeId>) {
        let node = &tree.nodes[id];
        for &child in &node.children {
            path.push(child);
            self.add_up(tree, child, path);
            path.pop();
        }
        let children = || node.children.iter().map(|&child| self.sums[child]);
        let figures = distinct(&node.entries).0.into_iter().filter_map(|at| figure(&node.entries[at])).collect_vec();
        let own = sum(figures.iter().copied().map(Some));
        let Some(parts) = sum(children().map(|child| child.stated)) else {
            self.sums[id] = Sum { counted: own, stated: own, is_divided: false, rows: figures.len() };
            return;
        };
        let counted = sum(children().map(|child| child.counted));
        let rows = children().map(|child| child.rows).sum();
        let agrees =
            own.is_none_or(|own| own == parts) || node.entries.iter().any(|entry| figure(entry) == Some(parts));
        self.sums[id] = match node.entries.iter().find_map(|entry| Some((entry, figure(entry)?))).filter(|_| !agrees) {
            None => Sum { counted, stated: Some(parts), is_divided: true, rows },
            Some((_, stated)) if self.rounding.explains(stated, parts, node.children.len()) => {
                Sum { counted, stated: Some(stated), is_divided: true, rows }
            }
            Some((entry, stated)) => {
                let of = path.iter().map(|&step| &tree.nodes[step].name).join(" > ");
                // 節 only break a figure down, so when they fail to, the figure stands.
                let is_divided = node.children.iter().any(|&child| tree.nodes[child].rank < Rank::Setsu);
                let found = if is_divided { &mut self.mismatches } else { &mut self.undivided };
                found.push(Mismatch {
                    of,
                    is_total: false,
                    stated: stated_at(stated, &entry.place),
                    found: shown(parts),
                });
                let (counted, rows) = if is_divided { (counted, rows) } else { (own, figures.len()) };
                Sum { counted, stated: Some(stated), is_divided, rows }
            }
        };
    }

    fn check_totals(&mut self, tree: &Tree) {
        for (at, total) in tree.totals.iter().enumerate() {
            let is_sum = |&scope: &NodeId| {
                let Sum { stated, counted, rows, .. } = self.sums[scope];
                [stated, counted]
                    .into_iter()
                    .flatten()
                    .any(|sum| self.rounding.explains(total.stated.yen.0.into(), sum, rows))
            };
            let (root, likeliest) = (total.root, total.scopes[0]);
            let agrees = self.sums_rows_above(total) || total.scopes.iter().any(is_sum);
            if likeliest == root && (is_sum(&root) || total.names_side || !agrees) {
                self.grand_totals.entry(root).or_default().push(at);
            }
            if let Some(found) = self.sums[likeliest].counted.filter(|_| !agrees) {
                let (of, stated) = (tree.nodes[likeliest].name.clone(), total.stated.clone());
                self.mismatches.push(Mismatch { of, is_total: true, stated, found: shown(found) });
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

fn shown(sum: i128) -> Yen {
    to_yen(sum).unwrap_or(Yen(i64::MAX))
}

fn stated_at(sum: i128, place: &str) -> Stated {
    Stated { yen: shown(sum), place: place.to_owned() }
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

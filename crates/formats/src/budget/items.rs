//! From the tree to its rows: checks the stated totals, and counts each yen once.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::{Budget, BudgetItem, Source, Yen, text};

use super::name::{self, compact};
use super::reading::summary;
use super::tree::{Entry, Node, NodeId, Rank, Root, Tree};
use super::{BudgetProblem, Reading, Total};

/// A description gathered from lines of explanation is cut to this many characters.
const LONGEST_NOTES: usize = 400;

/// What a node comes to.
#[derive(Clone, Copy, Default)]
struct Sum {
    /// The sum of the leaves under it, or its own figure if it is one.
    counted: Option<i128>,
    /// Its stated figure, or else the sum of those of its children.
    stated: Option<i128>,
    /// Its children count, rather than itself.
    is_divided: bool,
}

struct Collector<'a> {
    file: &'a str,
    tree: &'a Tree,
    sums: Vec<Sum>,
    mismatches: Vec<String>,
    /// The mismatches of rows that count whole.
    undivided: Vec<String>,
    repeats: Vec<String>,
    items: Vec<BudgetItem>,
}

pub(super) fn collect(file: &str, tree: Tree, mut notices: Vec<String>) -> Result<Reading, BudgetProblem> {
    let mut collector = Collector {
        file,
        tree: &tree,
        sums: vec![Sum::default(); tree.nodes.len()],
        mismatches: Vec::new(),
        undivided: Vec::new(),
        repeats: Vec::new(),
        items: Vec::new(),
    };
    tree.roots.iter().for_each(|root| collector.add_up(root.node, &mut Vec::new()));
    collector.check_totals();
    let roots = tree.roots.iter().filter(|root| collector.sums[root.node].counted.is_some()).collect_vec();
    let has_parts = !roots.iter().map(|root| &root.section.part).all_equal();
    // Two divisions of one section are the same money, so only one counts.
    let mut counted: FxHashMap<_, &Root> = FxHashMap::default();
    for &root in roots.iter().sorted_by_key(|root| {
        (!root.division.is_empty(), root.division.contains("性質"), Reverse(collector.sums[root.node].counted))
    }) {
        counted.entry(&root.section).or_insert(root);
    }
    let mut totals = Vec::new();
    for root in roots {
        let (section, first) = (&root.section, collector.items.len());
        let part = has_parts.then(|| section.part.clone().unwrap_or_else(|| "一般会計".to_owned()));
        let counts = counted[section].node == root.node;
        tree.nodes[root.node]
            .children
            .iter()
            .for_each(|&top| collector.emit(top, root, &mut part.iter().cloned().collect(), counts));
        collector.emit_asides(root.node, root, &mut part.iter().cloned().collect());
        let Some(place) = collector.items.get(first).map(|item| item.source.place.clone()) else { continue };
        if !counts {
            notices.push(format!("the table by {} ({place}) has other levels than the main one, so its rows are not counted again; --sheet reads it alone", root.division));
            continue;
        }
        let leaves = collector.items[first..].iter().filter(|item| item.leaf);
        let yen = leaves.clone().filter_map(|item| item.yen).try_fold(0_i64, |sum, yen| sum.checked_add(yen.0));
        let yen = Yen(yen.ok_or(BudgetProblem::TooLarge { place })?);
        totals.push(Total {
            government: section.government.clone(),
            year: section.year,
            side: section.side,
            stage: section.stage,
            part,
            rows: leaves.count(),
            yen,
        });
    }
    if totals.is_empty() {
        return Err(BudgetProblem::NoRows);
    }
    notices.extend(summary("mismatch with a stated total; the rows under it are counted", &collector.mismatches));
    notices.extend(summary(
        "mismatch between a row and its 節 or details; the row is counted whole",
        &collector.undivided,
    ));
    notices.extend(summary("rows that another table also lists are counted once", &collector.repeats));
    Ok(Reading { budget: Budget { items: collector.items }, totals, notices })
}

fn sum(figures: impl Iterator<Item = Option<i128>>) -> Option<i128> {
    figures.flatten().reduce(|sum, figure| sum + figure)
}

fn figure(entry: &Entry) -> Option<i128> {
    entry.yen.map(|yen| yen.0.into())
}

fn to_yen(sum: i128) -> Option<Yen> {
    i64::try_from(sum).ok().map(Yen)
}

fn mismatch(place: &str, what: &str, stated: i128, found: i128) -> String {
    let [stated, found] = [stated, found].map(|sum| to_yen(sum).unwrap_or(Yen(i64::MAX)).grouped());
    format!("{place}: {what} is stated as {stated} yen, but its rows add up to {found}")
}

/// The entries of a leaf that count. A row that a second table lists with the same figure is
/// the same row again; those come second.
fn distinct(node: &Node) -> (Vec<&Entry>, Vec<&Entry>) {
    let has_figure = node.entries.iter().any(|entry| entry.yen.is_some());
    let mut first_table = FxHashMap::default();
    node.entries
        .iter()
        .filter(|entry| entry.yen.is_some() || !has_figure)
        .partition(|entry| *first_table.entry((entry.yen, &entry.department)).or_insert(entry.table) == entry.table)
}

impl Collector<'_> {
    fn add_up(&mut self, id: NodeId, path: &mut Vec<NodeId>) {
        let node = &self.tree.nodes[id];
        for &child in &node.children {
            path.push(child);
            self.add_up(child, path);
            path.pop();
        }
        let children = || node.children.iter().map(|&child| self.sums[child]);
        let own = sum(distinct(node).0.into_iter().map(figure));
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
                let what = path.iter().map(|&step| &self.tree.nodes[step].name).join(" > ");
                // 節 only break a figure down, so when they fail to, the figure stands.
                let is_divided = node.children.iter().any(|&child| self.tree.nodes[child].rank < Rank::Setsu);
                let found = if is_divided { &mut self.mismatches } else { &mut self.undivided };
                found.push(mismatch(&entry.place, &what, stated, parts));
                Sum { counted: if is_divided { counted } else { own }, stated: Some(stated), is_divided }
            }
        };
    }

    fn check_totals(&mut self) {
        for total in self.tree.totals.iter().filter(|total| !total.sums_rows_above) {
            let stated = i128::from(total.yen.0);
            let is_sum = |&scope: &NodeId| [self.sums[scope].stated, self.sums[scope].counted].contains(&Some(stated));
            let likeliest = total.scopes[0];
            if let Some(found) = self.sums[likeliest].counted.filter(|_| !total.scopes.iter().any(is_sum)) {
                let name = &self.tree.nodes[likeliest].name;
                let what = if name.is_empty() { "the total".to_owned() } else { format!("the total of {name}") };
                self.mismatches.push(mismatch(&total.place, &what, stated, found));
            }
        }
    }

    /// Writes the rows at and under `id`.
    fn emit(&mut self, id: NodeId, root: &Root, path: &mut Vec<String>, counts: bool) {
        let (tree, Sum { stated, is_divided, .. }) = (self.tree, self.sums[id]);
        let node = &tree.nodes[id];
        let is_object =
            node.rank >= Rank::Setsu || (node.rank == Rank::Outline && path.len() > 1 && name::is_object(&node.name));
        let has_only_objects = || {
            node.children
                .iter()
                .all(|&child| tree.nodes[child].rank >= Rank::Setsu || name::is_object(&tree.nodes[child].name))
        };
        let is_whole = !node.entries.is_empty() || node.children.iter().any(|&child| self.has_setsu(child));
        // A 目 that only gathers a selection of projects has no figure of its own to speak of.
        let is_spoken_of =
            !is_divided || has_only_objects() || node.rank == Rank::Project || (node.rank == Rank::Moku && is_whole);
        let linkable = is_spoken_of && !node.is_unnamed && (!is_object || path.is_empty());
        let start = self.items.len();
        if !is_divided {
            let (entries, repeated) = distinct(node);
            let is_summary = node.rank.is_statutory();
            self.repeats.extend(
                repeated.first().filter(|_| !is_summary).map(|entry| format!("{}: {}", entry.place, node.name)),
            );
            for entry in entries.into_iter().filter(|_| linkable || counts) {
                self.items.push(BudgetItem { leaf: counts, linkable, ..self.item(node, entry, root, path) });
            }
        }
        path.push(node.name.clone());
        for &child in node.children.iter().filter(|&&child| is_divided || tree.nodes[child].rank < Rank::Setsu) {
            self.emit(child, root, path, counts && is_divided);
        }
        let under = start..self.items.len();
        self.emit_asides(id, root, path);
        path.pop();
        if is_divided && linkable {
            let entry = self.parent_entry(node, stated, &self.items[under]);
            self.items.insert(start, BudgetItem { linkable, ..self.item(node, &entry, root, path) });
        }
    }

    fn has_setsu(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        node.rank == Rank::Setsu || node.children.first().is_some_and(|&child| self.has_setsu(child))
    }

    /// The row of a node whose children count: its own if it has one, completed from the rows `under` it.
    fn parent_entry(&self, node: &Node, stated: Option<i128>, under: &[BudgetItem]) -> Entry {
        let leaves = || under.iter().filter(|item| item.leaf);
        let own = node
            .entries
            .iter()
            .rev()
            .filter(|entry| figure(entry) == stated)
            .max_by_key(|entry| entry.last_year.is_some());
        let place = under.first().map(|item| item.source.place.clone()).unwrap_or_default();
        let own = own.cloned().unwrap_or_else(|| Entry { yen: stated.and_then(to_yen), place, ..Entry::default() });
        let last_year = || {
            leaves()
                .map(|item| Some(i128::from(item.last_year?.0)))
                .sum::<Option<i128>>()
                .filter(|_| leaves().next().is_some())
                .and_then(to_yen)
        };
        let department = || leaves().map(|item| &item.department).all_equal_value().ok()?.clone();
        Entry {
            last_year: own.last_year.or_else(last_year),
            department: own.department.clone().or_else(department),
            ..own
        }
    }

    fn emit_asides(&mut self, id: NodeId, root: &Root, path: &mut Vec<String>) {
        let tree = self.tree;
        for &aside in &tree.nodes[id].asides {
            let node = &tree.nodes[aside];
            let is_same = |inner: NodeId| {
                tree.nodes[inner].name == node.name && tree.nodes[inner].entries[0].yen == node.entries[0].yen
            };
            if matches!(node.asides[..], [only] if is_same(only)) {
                self.emit_asides(aside, root, path);
                continue;
            }
            self.items.push(BudgetItem { linkable: true, ..self.item(node, &node.entries[0], root, path) });
            path.push(node.name.clone());
            self.emit_asides(aside, root, path);
            path.pop();
        }
    }

    fn item(&self, node: &Node, entry: &Entry, root: &Root, path: &[String]) -> BudgetItem {
        let section = &root.section;
        let notes = node.notes.iter().take(LONGEST_NOTES).join(" ");
        let description =
            entry.description.as_deref().into_iter().chain(Some(text::head(&notes, LONGEST_NOTES))).join(" ");
        let made_id = || {
            let whose = section.government.code.as_ref().or(section.government.name.as_ref());
            let (side, stage) = (section.side.japanese(), section.stage.japanese());
            let names = whose.into_iter().chain(&section.part).chain(path).chain([&node.name]).format("/");
            let hash = xxhash_rust::xxh3::xxh3_64(compact(&format!("{side}/{stage}/{names}")).as_bytes()) >> 16;
            section.year.map_or_else(|| format!("b-{hash:012x}"), |year| format!("{}-{hash:012x}", year.0))
        };
        BudgetItem {
            id: entry.id.clone().unwrap_or_else(made_id),
            name: node.name.clone(),
            path: path.to_vec(),
            yen: entry.yen,
            last_year: entry.last_year,
            change: entry.change,
            year: section.year,
            government: section.government.clone(),
            side: section.side,
            stage: section.stage,
            department: entry.department.clone(),
            description: Some(description.trim().to_owned()).filter(|text| !text.is_empty()),
            source: Source { file: self.file.to_owned(), place: entry.place.clone() },
            leaf: false,
            linkable: false,
        }
    }
}

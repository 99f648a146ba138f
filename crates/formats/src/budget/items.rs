//! From the tree to its rows, so that each yen is counted once.

use std::cmp::Reverse;
use std::mem::take;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use shingi_core::{Budget, BudgetItem, Notice, RowSource, Yen, text};

use super::name::{self, compact};
use super::sums::{Sum, Sums, distinct, figure, to_yen};
use super::tree::{Entry, Node, NodeId, Rank, Root, Section, Tree};
use super::{BudgetNotice, BudgetProblem, Cited, Reading, Total, TotalCheck, Treatment};

/// A description gathered from lines of explanation is cut to this many characters.
const LONGEST_NOTES: usize = 400;

/// Takes the nodes apart as it lists them, so that a large budget's text is never held twice.
struct Lister<'a> {
    file: &'a str,
    nodes: Vec<Node>,
    sums: &'a Sums,
    /// The names above the node at hand.
    path: Vec<String>,
    treated: Vec<(Treatment, Cited)>,
    items: Vec<BudgetItem>,
}

pub(super) fn collect(file: &str, mut tree: Tree, mut notices: Vec<BudgetNotice>) -> Result<Reading, BudgetProblem> {
    let sums = Sums::of(&tree);
    tree.roots.retain(|root| sums[root.node].counted.is_some());
    let checks = tree.roots.iter().map(|root| sums.check(&tree, root)).collect_vec();
    let has_parts = !tree.roots.iter().map(|root| &root.section.part).all_equal();
    notices.extend(unread_accounts(&tree));
    let passed_over = take(&mut tree.passed_over);
    let title = tree.title.take();
    let units = tree.units.iter().copied().unique().collect_vec();
    let (nodes, roots) = tree.into_nodes_and_roots();
    let counted = counted_roots(&roots, &sums);
    let items = Vec::with_capacity(nodes.iter().map(|node| node.entries.len().max(1)).sum());
    let mut lister = Lister { file, nodes, sums: &sums, path: Vec::new(), treated: Vec::new(), items };
    let mut totals = Vec::new();
    for (Root { section, division, node }, check) in roots.into_iter().zip(checks) {
        let part = has_parts.then(|| section.part.clone().unwrap_or_else(|| "一般会計".to_owned()));
        let counts = counted.contains(&node);
        let items = lister.list_root(node, &section, part.clone(), counts);
        let Some(place) = items.first().map(|item| item.source.place.clone()) else { continue };
        if !counts {
            notices.push(BudgetNotice::OtherDivision { division, place });
            continue;
        }
        let leaves = items.iter().filter(|item| item.leaf);
        let yen = leaves.clone().filter_map(|item| item.yen).try_fold(0_i64, |sum, yen| sum.checked_add(yen.0));
        let yen = Yen(yen.ok_or(BudgetProblem::TooLarge { place })?);
        totals.push(Total {
            part,
            rows: leaves.count(),
            yen,
            check,
            units: units.clone(),
            title: title.clone(),
            ..total_of(section)
        });
    }
    if totals.is_empty() {
        return Err(BudgetProblem::NoRows);
    }
    let Lister { items, mut treated, .. } = lister;
    // A book has many other tables, and totals that agree show that no row of the budget is in them.
    if totals.iter().any(|total| total.check != TotalCheck::Agrees) {
        treated.extend(passed_over.into_iter().map(|row| (Treatment::OutsideTables, row)));
    }
    let all = notices.into_iter().chain(sums.notices()).chain(BudgetNotice::of_rows(treated));
    Ok(Reading { budget: Budget { items }, totals, notices: all.map(|notice| Notice::about(file, notice)).collect() })
}

fn total_of(Section { government, year, side, stage, part }: Section) -> Total {
    Total { government, year, side, stage, account: part.clone(), part, ..Total::default() }
}

/// A warning for each account that has a total in 第1条, and no rows.
fn unread_accounts(tree: &Tree) -> Vec<BudgetNotice> {
    let has_rows = |section: &Section| tree.roots.iter().any(|root| section.covers(&root.section));
    let unread = tree.enacted.iter().filter(|(section, stated)| stated.yen.0 != 0 && !has_rows(section)).cloned();
    unread
        .map(|(section, stated)| BudgetNotice::TotalDisagrees {
            of: total_of(section).to_string(),
            stated,
            found: None,
        })
        .collect()
}

/// Two divisions of one section are the same money, so only one counts: 款・項・目 if it is there, and 性質別 last.
fn counted_roots(roots: &[Root], sums: &Sums) -> FxHashSet<NodeId> {
    let preference =
        |root: &&Root| (!root.division.is_empty(), root.division.contains("性質"), Reverse(sums[root.node].counted));
    roots.iter().sorted_by_key(preference).unique_by(|root| &root.section).map(|root| root.node).collect()
}

impl Lister<'_> {
    /// Lists the rows under a root, and returns them.
    fn list_root(&mut self, id: NodeId, section: &Section, part: Option<String>, counts: bool) -> &[BudgetItem] {
        let (root, first) = (take(&mut self.nodes[id]), self.items.len());
        self.path = Vec::from_iter(part);
        for &top in &root.children {
            self.list(top, section, counts);
        }
        self.list_asides(&root, section);
        &self.items[first..]
    }

    /// Lists the rows at and under `id`.
    fn list(&mut self, id: NodeId, section: &Section, counts: bool) {
        let Sum { stated, is_divided, .. } = self.sums[id];
        let mut node = take(&mut self.nodes[id]);
        let linkable = self.is_linkable(&node, is_divided);
        let start = self.items.len();
        if !is_divided {
            let (counted, repeated) = distinct(&node.entries);
            if let Some(&at) = repeated.first().filter(|_| !node.rank.is_statutory()) {
                self.treated.push((
                    Treatment::Repeated,
                    Cited { place: node.entries[at].place.clone(), text: node.name.clone() },
                ));
            }
            for at in counted.into_iter().filter(|_| linkable || counts) {
                let entry = take(&mut node.entries[at]);
                self.items.push(BudgetItem { leaf: counts, linkable, ..self.item(&node, entry, section) });
            }
        }
        self.path.push(node.name.clone());
        for &child in &node.children {
            if is_divided || self.nodes[child].rank < Rank::Setsu {
                self.list(child, section, counts && is_divided);
            }
        }
        let under = start..self.items.len();
        self.list_asides(&node, section);
        self.path.pop();
        if is_divided && linkable {
            let entry = parent_entry(&node, stated, &self.items[under]);
            self.items.insert(start, BudgetItem { linkable, ..self.item(&node, entry, section) });
        }
    }

    /// Whether a speaker would name the node: a project or a 目, and not a 節.
    fn is_linkable(&self, node: &Node, is_divided: bool) -> bool {
        let children = || node.children.iter().map(|&child| &self.nodes[child]);
        let is_object = node.rank >= Rank::Setsu
            || (node.rank == Rank::Outline && self.path.len() > 1 && name::is_object(&node.name));
        let has_only_objects = || children().all(|child| child.rank >= Rank::Setsu || name::is_object(&child.name));
        // A 目 that only gathers a selection of projects has no figure of its own to speak of.
        let is_whole = || !node.entries.is_empty() || children().any(|child| self.has_setsu(child));
        let is_spoken_of =
            !is_divided || has_only_objects() || node.rank == Rank::Project || (node.rank == Rank::Moku && is_whole());
        is_spoken_of && !node.is_unnamed && (!is_object || self.path.is_empty())
    }

    fn has_setsu(&self, node: &Node) -> bool {
        node.rank == Rank::Setsu || node.children.first().is_some_and(|&child| self.has_setsu(&self.nodes[child]))
    }

    fn list_asides(&mut self, parent: &Node, section: &Section) {
        for &id in &parent.asides {
            let mut node = take(&mut self.nodes[id]);
            let entry = take(&mut node.entries[0]);
            let is_same = |inner: &Node| inner.name == node.name && inner.entries[0].yen == entry.yen;
            if matches!(node.asides[..], [only] if is_same(&self.nodes[only])) {
                self.list_asides(&node, section);
                continue;
            }
            self.items.push(BudgetItem { linkable: true, ..self.item(&node, entry, section) });
            self.path.push(node.name.clone());
            self.list_asides(&node, section);
            self.path.pop();
        }
    }

    fn item(&self, node: &Node, entry: Entry, section: &Section) -> BudgetItem {
        let notes = node.notes.iter().take(LONGEST_NOTES).join(" ");
        let notes = Some(text::head(&notes, LONGEST_NOTES).trim().to_owned()).filter(|notes| !notes.is_empty());
        BudgetItem {
            id: entry.id.unwrap_or_else(|| made_id(section, &self.path, &node.name)),
            name: node.name.clone(),
            path: self.path.clone(),
            yen: entry.yen,
            last_year: entry.last_year,
            change: entry.change,
            year: section.year,
            government: section.government.clone(),
            side: section.side,
            stage: section.stage,
            department: entry.department,
            description: entry.description.into_iter().chain(notes).reduce(|own, notes| own + " " + &notes),
            source: RowSource { file: self.file.to_owned(), place: entry.place },
            leaf: false,
            linkable: false,
        }
    }
}

/// An id that does not depend on the other rows of the file, or on the row's figure.
fn made_id(section: &Section, path: &[String], name: &str) -> String {
    let whose = section.government.code.as_ref().or(section.government.name.as_ref());
    let above = whose.into_iter().chain(&section.part).chain(path).map(String::as_str);
    let words =
        [section.side.japanese(), section.stage.japanese()].into_iter().chain(above).chain([name]).collect_vec();
    let hash = xxhash_rust::xxh3::xxh3_64(compact(&words.join("/")).as_bytes()) >> 16;
    section.year.map_or_else(|| format!("b-{hash:012x}"), |year| format!("{}-{hash:012x}", year.0))
}

/// The row of a node whose children count: its own if it has one, completed from the rows `under` it.
fn parent_entry(node: &Node, stated: Option<i128>, under: &[BudgetItem]) -> Entry {
    let leaves = || under.iter().filter(|item| item.leaf);
    let agreeing = node.entries.iter().rev().filter(|entry| figure(entry) == stated);
    let own = agreeing.max_by_key(|entry| entry.last_year.is_some()).cloned().unwrap_or_else(|| {
        let place = under.first().map(|item| item.source.place.clone()).unwrap_or_default();
        Entry { yen: stated.and_then(to_yen), place, ..Entry::default() }
    });
    let last_year = || {
        leaves().next()?;
        to_yen(leaves().map(|item| Some(i128::from(item.last_year?.0))).sum::<Option<i128>>()?)
    };
    let department = || leaves().map(|item| &item.department).all_equal_value().ok()?.clone();
    Entry { last_year: own.last_year.or_else(last_year), department: own.department.or_else(department), ..own }
}

//! The 款・項・目・事業・節 tree, with the figures that the file states for each node.

use rustc_hash::FxHashMap;
use shingi_core::{BudgetSide, FiscalYear, Government, Stage, Yen};

use super::name::compact;
use super::rounding::Rounding;
use super::{BudgetProblem, Cited, MAX_ROWS, Stated};

/// The levels of a budget, outermost first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Rank {
    /// A policy field or other heading.
    #[default]
    Group,
    /// One column that holds several levels, or a level with no particular name.
    Outline,
    /// 款.
    Kan,
    /// 項.
    Kou,
    /// 目.
    Moku,
    /// 事業.
    Project,
    /// 節.
    Setsu,
    /// 細節, or whatever else lies under a 節.
    Detail,
}

impl Rank {
    /// Whether it is 款, 項 or 目.
    pub fn is_statutory(self) -> bool {
        (Self::Kan..=Self::Moku).contains(&self)
    }
}

/// What rows must share to be added up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Section {
    pub government: Government,
    pub year: Option<FiscalYear>,
    pub side: BudgetSide,
    pub stage: Stage,
    /// The account, unless it is the general one, and any measure or number of a supplement.
    pub part: Option<String>,
}

impl Section {
    /// Whether a total that is stated for this section is also that of `rows`. Both sides have the same
    /// total, and a bill may name its government or year before its tables do, or after.
    pub fn covers(&self, rows: &Self) -> bool {
        (self.stage, &self.part) == (rows.stage, &rows.part)
            && self.year.zip(rows.year).is_none_or(|(ours, theirs)| ours == theirs)
            && self.government.same_as(&rows.government) != Some(false)
    }
}

/// One row's figures.
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    pub yen: Option<Yen>,
    pub last_year: Option<Yen>,
    pub change: Option<Yen>,
    pub id: Option<String>,
    pub department: Option<String>,
    pub description: Option<String>,
    pub place: String,
    /// The table it stands in, counting a table that runs over many pages once.
    pub table: usize,
}

/// The index of a [`Node`].
pub(super) type NodeId = usize;

#[derive(Debug, Default)]
pub(super) struct Node {
    pub name: String,
    pub rank: Rank,
    /// The name is only a number: `2款`.
    pub is_unnamed: bool,
    pub entries: Vec<Entry>,
    /// The parts that it is the sum of.
    pub children: Vec<NodeId>,
    /// Rows under it that divide the same money another way, and so do not count.
    pub asides: Vec<NodeId>,
    /// Lines of explanation.
    pub notes: Vec<String>,
}

/// One way of dividing a [`Section`].
pub(super) struct Root {
    pub section: Section,
    /// What its tables divide by; empty for 款・項・目.
    pub division: String,
    pub node: NodeId,
}

/// A 計 or 合計 row.
pub(super) struct StatedTotal {
    pub stated: Stated,
    pub root: NodeId,
    /// It is called 歳出合計 or the like, and so is the total of its whole section.
    pub names_side: bool,
    /// The nodes that it may be the total of, the likeliest first.
    pub scopes: Vec<NodeId>,
    /// The sum and number of the rows since the last total, and of those since the header.
    pub above: [(i128, usize); 2],
}

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub roots: Vec<Root>,
    pub totals: Vec<StatedTotal>,
    /// The totals that 第1条 of a budget bill states.
    pub enacted: Vec<(Section, Stated)>,
    /// The first line above a table that speaks of a budget.
    pub title: Option<String>,
    /// The unit of each table that has one.
    pub units: Vec<super::TableUnit>,
    pub rounding: Rounding,
    /// The rows come from a PDF.
    pub is_book: bool,
    /// A PDF's lines with a name and a figure that are in no table that was read.
    pub passed_over: Vec<Cited>,
    root_ids: FxHashMap<(Section, String), NodeId>,
    child_ids: FxHashMap<(NodeId, String), NodeId>,
    /// Each node with a number, and the table that first named it.
    numbered: FxHashMap<(NodeId, i64), (NodeId, usize)>,
}

impl Tree {
    pub fn root(&mut self, section: &Section, division: &str) -> NodeId {
        let key = (section.clone(), division.to_owned());
        if let Some(&node) = self.root_ids.get(&key) {
            return node;
        }
        let node = self.add(Node::default());
        self.roots.push(Root { section: key.0.clone(), division: key.1.clone(), node });
        self.root_ids.insert(key, node);
        node
    }

    /// The child of `parent` called `name`, which is made if it is new. `number` is the row's number
    /// and its table: a summary and the details may cut or misspell a name, but they number it alike.
    pub fn child(&mut self, parent: NodeId, name: &str, rank: Rank, number: Option<(i64, usize)>) -> NodeId {
        let key = (parent, key(name));
        if let Some(&id) = self.child_ids.get(&key) {
            return id;
        }
        let renamed = number.and_then(|(number, table)| {
            let &(id, first_table) = self.numbered.get(&(parent, number))?;
            let shared = name.chars().filter(|&c| self.nodes[id].name.contains(c)).count();
            (first_table != table && self.nodes[id].rank == rank && shared * 2 > name.chars().count()).then_some(id)
        });
        let id = renamed.unwrap_or_else(|| {
            let id = self.add(Node { name: name.to_owned(), rank, ..Node::default() });
            self.nodes[parent].children.push(id);
            self.numbered.extend(number.map(|(number, table)| ((parent, number), (id, table))));
            id
        });
        self.child_ids.insert(key, id);
        id
    }

    /// A new row under `parent` that does not count towards it.
    pub fn aside(&mut self, parent: NodeId, name: String, entry: Entry) -> NodeId {
        let id = self.add(Node { name, rank: Rank::Project, entries: vec![entry], ..Node::default() });
        self.nodes[parent].asides.push(id);
        id
    }

    /// A row may open several levels, and its 説明 may hold any number of projects.
    pub fn refuse_past_limit(&self) -> Result<(), BudgetProblem> {
        if self.nodes.len() > 3 * MAX_ROWS { Err(BudgetProblem::TooManyRows) } else { Ok(()) }
    }

    /// Frees what only served to build the tree.
    pub fn into_nodes_and_roots(self) -> (Vec<Node>, Vec<Root>) {
        (self.nodes, self.roots)
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}

/// Tables of one book write 負担金、補助 and 負担金補助 for the same row.
fn key(name: &str) -> String {
    let mut key = compact(name);
    key.retain(|c| !matches!(c, '、' | ',' | '・'));
    key
}

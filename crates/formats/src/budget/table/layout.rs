//! Which columns of a table to read, going by its header and what stands under it.

use itertools::Itertools;

use shingi_core::phrases;

use super::header::Block;
use super::label::{Money, Role, SpeakerLabel};
use crate::budget::caption;
use crate::budget::figure::{Figure, TableUnit};
use crate::budget::name::{self, compact, is_blank};
use crate::budget::source::Row;
use crate::budget::tree::Rank;

/// A column is judged on this many of its cells.
const SAMPLE: usize = 200;

/// The columns of one table.
pub(super) struct Layout {
    /// Each column's label, with the role that its cells bear out.
    pub labels: Vec<SpeakerLabel>,
    /// The levels of the tree, outermost first.
    pub levels: Vec<Level>,
    /// The 説明 column, if it lists a 目's projects beside its 節.
    pub projects: Option<usize>,
}

/// One level of the tree.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub column: usize,
    pub rank: Rank,
    /// The column holds numbers and no names.
    pub is_numeric: bool,
    /// So few of its names open with a number that those are parts of the names.
    pub is_unnumbered: bool,
}

impl Layout {
    pub fn of(block: &Block<'_>) -> Self {
        let mut labels = block.labels.clone();
        let sample = |column: usize| {
            let rows = block.body.iter().filter(|row| row.filled().nth(1).is_some());
            let is_value = |cell: &&str| !is_blank(cell) && !name::is_total(cell);
            rows.map(|row| row.cell(column).trim()).filter(is_value).take(SAMPLE).collect_vec()
        };
        let samples = (0..labels.len()).map(sample).collect_vec();
        let is_numeric = samples.iter().map(|cells| mostly(cells, is_number)).collect_vec();
        for column in 0..labels.len() {
            // A header merged over a number and a name stands above the number.
            let has_name_beside =
                labels.get(column + 1).is_some_and(|next| next.text.is_empty() && !samples[column + 1].is_empty());
            if labels[column].rank().is_some() && is_numeric[column] && has_name_beside && !is_numeric[column + 1] {
                labels[column + 1] = labels[column].clone();
            }
            labels[column].role = borne_out(labels[column].role, &samples[column], is_numeric[column]);
        }
        for column in (0..labels.len()).filter(|&column| is_numeric[column]) {
            let SpeakerLabel { role, stem, .. } = &labels[column];
            let is_named_elsewhere = labels
                .iter()
                .enumerate()
                .any(|(other, label)| !is_numeric[other] && label.role == *role && label.stem == *stem);
            let needs_name =
                matches!(role, Role::Department | Role::Level(Rank::Group | Rank::Outline | Rank::Project));
            if needs_name || (is_named_elsewhere && matches!(role, Role::Level(_) | Role::Account)) {
                labels[column].role = Role::Unused;
            }
        }
        let mut layout = Self { labels, levels: Vec::new(), projects: None };
        layout.settle_levels(block.body);
        let level = |(column, label): (usize, &SpeakerLabel)| {
            let names = &samples[column];
            let is_unnumbered =
                names.iter().filter(|cell| name::split_number(cell, true).0.is_some()).count() * 3 <= names.len();
            Some(Level { column, rank: label.rank()?, is_numeric: is_numeric[column], is_unnumbered })
        };
        layout.levels = layout.labels.iter().enumerate().filter_map(level).sorted_by_key(|level| level.rank).collect();
        layout
    }

    /// Decides what the vaguer headers (区分, 説明, 内容) mean beside the others.
    fn settle_levels(&mut self, body: &[Row]) {
        // Where the amounts come before all names, standing to their right means nothing.
        let first_name = self.labels.iter().position(|label| label.rank().is_some());
        let first_amount = self
            .labels
            .iter()
            .position(SpeakerLabel::is_money)
            .filter(|&amount| Some(amount) > first_name)
            .unwrap_or(usize::MAX);
        let first_statutory = self.labels.iter().position(|label| label.rank().is_some_and(Rank::is_statutory));
        let level_count = self.labels.iter().filter(|label| label.rank().is_some()).count();
        let (has_moku, has_setsu) = (
            self.labels.iter().any(|label| label.is_statutory() && label.stem.ends_with('目')) || self.has(Rank::Moku),
            self.has(Rank::Setsu),
        );
        let setsu = self.column(Role::Level(Rank::Setsu));
        let has_project = self.has(Rank::Project);
        for column in 0..self.labels.len() {
            let is_after_statutory = first_statutory.is_some_and(|first| first < column);
            let is_before_amount =
                self.labels.get(column + 1).is_some_and(|next| next.role == Role::Money(Money::Amount));
            let label = &mut self.labels[column];
            label.role = match label.role {
                Role::Level(Rank::Outline) if has_moku && column > first_amount && is_before_amount => {
                    Role::Level(Rank::Setsu)
                }
                Role::Level(Rank::Outline) if level_count == 1 || label.is_statutory() && first_statutory.is_none() => {
                    label.role
                }
                Role::Level(Rank::Outline | Rank::Group) if column > first_amount && level_count > 1 => Role::Unused,
                Role::Level(Rank::Outline | Rank::Group) if is_after_statutory => {
                    if has_project || has_setsu {
                        Role::Unused
                    } else {
                        Role::Level(Rank::Project)
                    }
                }
                Role::Level(Rank::Outline) => Role::Level(Rank::Group),
                // To the right of the 節 and its figure, projects divide the 目 again.
                Role::Level(Rank::Project)
                    if has_moku
                        && column > first_amount
                        && setsu.is_some_and(|setsu| setsu + 1 < column && setsu > first_amount) =>
                {
                    self.projects = Some(column);
                    Role::Unused
                }
                Role::Level(Rank::Project)
                    if column > first_amount
                        && !is_before_amount
                        && label.text.chars().count() > 3
                        && !label.stem.contains("事業")
                        && level_count > 1 =>
                {
                    Role::Unused
                }
                Role::Explanation if has_moku && !has_project && column > first_amount => {
                    self.projects = Some(column);
                    Role::Unused
                }
                Role::Explanation if has_setsu && column < first_amount => Role::Level(Rank::Detail),
                Role::Explanation => Role::Description,
                role => role,
            };
        }
        // With no column of project names, 事業内容 before the amount is that column.
        let names_rows = |&column: &usize| {
            let stands_alone = |row: &Row| row.cells.iter().take(column).all(is_blank) && !is_blank(row.cell(column));
            column < first_amount && (self.labels[column].stem.starts_with("事業") || body.iter().any(stands_alone))
        };
        if let Some(column) = self.column(Role::Description).filter(names_rows).filter(|_| !has_project && !has_setsu) {
            self.labels[column].role = Role::Level(Rank::Project);
        }
    }

    pub fn has(&self, rank: Rank) -> bool {
        self.column(Role::Level(rank)).is_some()
    }

    pub fn columns(&self, role: Role) -> impl DoubleEndedIterator<Item = usize> {
        self.labels.iter().positions(move |label| label.role == role)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns(role).next()
    }

    /// Whether the rows are the 款, 項 or 目 that the law prescribes, and so can meet those of other tables.
    pub fn is_statutory(&self) -> bool {
        self.labels.iter().any(SpeakerLabel::is_statutory)
    }
}

fn mostly(cells: &[&str], test: impl Fn(&str) -> bool) -> bool {
    cells.iter().filter(|cell| test(cell)).count() * 4 > cells.len() * 3
}

fn is_number(cell: &str) -> bool {
    cell.chars().all(|c| c.is_numeric() && !matches!(c, '①'..='⑳') || c.is_whitespace() || "-.,".contains(c))
        || cell.contains("E+") && Figure::parse(cell).is_some()
}

/// A vague header such as 区分 may stand over sides, stages or mere flags, and 予算 over text.
fn borne_out(role: Role, cells: &[&str], is_numeric: bool) -> Role {
    let is_short = |cell: &str| cell.chars().count() <= 16;
    let is_vague = matches!(role, Role::Unknown | Role::Money(_) | Role::Level(Rank::Group | Rank::Outline));
    let has_no_figure = !cells.is_empty() && !is_numeric && !cells.iter().any(|cell| Figure::parse(cell).is_some());
    let is_measure = |cell: &str| phrases!("残高 積立額 取崩 現在高").is_in(cell);
    match role {
        Role::Level(Rank::Project) | Role::Level(Rank::Group | Rank::Outline)
            if mostly(cells, |cell| {
                matches!(cell, "新規" | "継続" | "拡充" | "新" | "拡" | "継" | "臨時" | "経常" | "一部新規")
            }) =>
        {
            Role::Unused
        }
        _ if !is_vague || !has_no_figure => role,
        _ if mostly(cells, |cell| {
            cell.len() <= 12 && !cell.contains('計') && caption::side(&compact(cell)).is_some()
        }) =>
        {
            Role::Side
        }
        Role::Unknown if cells.iter().all(|cell| TableUnit::ALL.iter().any(|unit| unit.to_string() == *cell)) => {
            Role::Unit
        }
        _ if mostly(cells, is_measure) => Role::Measure,
        _ if mostly(cells, |cell| {
            is_short(cell) && !cell.ends_with(['費', '業']) && caption::stage(&compact(cell)).is_some()
        }) =>
        {
            Role::Stage
        }
        _ if mostly(cells, |cell| cell.ends_with("会計")) && role != Role::Level(Rank::Outline) => Role::Account,
        Role::Money(_) if !cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit())) => Role::Unused,
        _ => role,
    }
}

//! How deep each row lies when one column holds several levels.

use itertools::Itertools;

use crate::budget::figure::{Figure, TableUnit};
use crate::budget::name::{self, DEEPEST_INDENT, Reach, is_blank};
use crate::budget::source::Row;

/// No row has more children than this.
const MOST_CHILDREN: usize = 200;

/// The width of the white space that opens a cell, in half-width characters.
pub(super) fn indent(cell: &str) -> usize {
    cell.chars()
        .take_while(|c| c.is_whitespace())
        .map(|c| if c == '　' { 2 } else { 1 })
        .sum::<usize>()
        .min(DEEPEST_INDENT)
}

/// A depth for each row of `body`, from its indent, from a number such as 第1款, or from the sums.
/// `header` tells how many levels there may be.
pub(super) fn depths(body: &[Row], header: &str, names: usize, amounts: usize) -> Vec<usize> {
    // One space before one name is a typing error, unless the sums bear it out.
    let has_stray_space =
        body.iter().map(|row| indent(row.cell(names))).sum::<usize>() == 1 && !indents_add_up(body, names, amounts);
    let shown = |row: &Row| {
        let cell = row.cell(names);
        let counter =
            cell.trim_start_matches(|c: char| c.is_whitespace() || c.is_numeric() || c == '第').chars().next();
        let counted = counter
            .filter(|_| name::split_number(cell, false).0.is_some())
            .and_then(|counter| "款項目節".chars().position(|level| level == counter));
        // A column to the left may name each row's level.
        let named = row
            .cells
            .iter()
            .take(names)
            .find_map(|cell| ["款", "項", "目", "節"].iter().position(|&level| level == cell.trim()));
        named
            .or(counted.filter(|_| cell.trim_start().starts_with('第')))
            .unwrap_or_else(|| if has_stray_space { 0 } else { indent(cell) })
    };
    let is_counted = |&index: &usize| {
        let name = body[index].cell(names);
        !is_blank(name) && !name::is_total(name) && !name::is_restatement(name.trim())
    };
    let figure = |index: usize| match Figure::parse(body[index].cell(amounts))? {
        Figure::Bare(parts) => Some(parts),
        Figure::InYen(yen) => Some(yen.0.into()),
    };
    let mut depths = body.iter().map(shown).collect_vec();
    if !(0..body.len()).filter(is_counted).map(|index| depths[index]).all_equal() {
        return depths;
    }
    let rows = (0..body.len()).filter(is_counted).filter_map(|index| Some((index, figure(index)?))).collect_vec();
    let total = (0..body.len())
        .rfind(|&index| name::total(body[index].cell(names), |_| false) == Some(Reach::All))
        .and_then(figure);
    let named_levels = header.matches(['款', '項', '目', '節']).count();
    if let Some(nested) = by_sums(&rows, total, if named_levels > 1 { named_levels } else { 3 }) {
        rows.iter().zip(nested).for_each(|(&(index, _), depth)| depths[index] = depth);
    }
    depths
}

/// Whether some row is the sum of the indented ones under it, which shows that indents are levels.
pub(super) fn indents_add_up(body: &[Row], names: usize, amounts: usize) -> bool {
    let figure = |row: &Row| Some(i128::from(Figure::parse(row.cell(amounts))?.yen(TableUnit::Yen)?.0));
    body.iter().enumerate().filter(|(_, row)| !is_blank(row.cell(names))).any(|(at, row)| {
        let under = body[at + 1..]
            .iter()
            .take(MOST_CHILDREN)
            .take_while(|next| indent(next.cell(names)) > indent(row.cell(names)));
        let level = body.get(at + 1).map(|first| indent(first.cell(names)));
        let children = under.filter(|next| Some(indent(next.cell(names))) == level);
        let parts = children.filter_map(figure).collect_vec();
        let sum: i128 = parts.iter().sum();
        // Each part may have been rounded by half of its last digit.
        sum != 0 && figure(row).is_some_and(|whole| (whole - sum).unsigned_abs() <= parts.len() as u128 / 2)
    })
}

/// Nests each row over the next ones that add up to it, as a spreadsheet shows by indents that are
/// only a style. Figures can add up by chance, so the nesting must give the stated `total` or,
/// without one, put children under every top row.
fn by_sums(rows: &[(usize, i128)], total: Option<i128>, levels: usize) -> Option<Vec<usize>> {
    struct Subtree {
        figure: i128,
        rows: usize,
        height: usize,
    }
    let mut depths = vec![0; rows.len()];
    // The subtrees after the row at hand, the nearest last.
    let mut later: Vec<Subtree> = Vec::new();
    let mut has_fork = false;
    for (at, &(_, figure)) in rows.iter().enumerate().rev() {
        let candidates = later
            .iter()
            .rev()
            .take(MOST_CHILDREN)
            .take_while(|next| next.height < levels && Some(next.height) == later.last().map(|first| first.height));
        let mut sums = candidates.scan(0_i128, |sum, next| {
            *sum = sum.saturating_add(next.figure);
            Some(*sum)
        });
        let count = sums.position(|sum| sum == figure && figure != 0).map_or(0, |last| last + 1);
        let children = later.split_off(later.len() - count);
        let under: usize = children.iter().map(|child| child.rows).sum();
        depths[at + 1..=at + under].iter_mut().for_each(|depth| *depth += 1);
        has_fork |= count > 1;
        later.push(Subtree { figure, rows: under + 1, height: children.first().map_or(1, |child| child.height + 1) });
    }
    let holds = match total {
        Some(total) => later.iter().fold(0_i128, |sum, top| sum.saturating_add(top.figure)) == total,
        None => has_fork && later.len() > 1 && later.iter().all(|top| top.height > 1),
    };
    holds.then_some(depths)
}

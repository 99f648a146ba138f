//! Figures as a spreadsheet set to a European language writes them: `1.234.567,5`.

use shingi_core::text;

use super::{Row, Sheet};
use crate::budget::table::label::{ColumnKind, column_kind};

/// Swaps the points and commas of the figures, if one of them can only be European. Where another
/// cannot be, `1.234` could be either and stays as it is.
pub(in crate::budget) fn normalise(sheets: &mut [Sheet]) {
    let mut rows = sheets.iter().flat_map(|sheet| &sheet.rows);
    if !rows.any(|row| row.cells.as_slice().contains(['.', '．']) && row.cells.iter().any(is_only_european)) {
        return;
    }
    let (mut has_european, mut has_usual) = (false, false);
    each_figure(sheets, |row, column| {
        has_european |= is_only_european(row.cell(column));
        has_usual |= groups(row.cell(column), ',', '.').is_some_and(|(groups, _)| groups > 0);
    });
    each_figure(sheets, |row, column| {
        let cell = row.cell(column);
        if is_only_european(cell) || has_european && !has_usual && groups(cell, '.', ',').is_some() {
            let usual = text::fold(cell).replace('.', "").replace(',', ".");
            row.cells =
                row.cells.iter().enumerate().map(|(at, cell)| if at == column { &usual } else { cell }).collect();
        }
    });
}

/// Gives `take` each cell under a header of figures, since a code may look like one.
fn each_figure(sheets: &mut [Sheet], mut take: impl FnMut(&mut Row, usize)) {
    let mut columns: Vec<usize> = Vec::new();
    for row in sheets.iter_mut().flat_map(|sheet| &mut sheet.rows) {
        columns.iter().for_each(|&column| take(row, column));
        if row.cells.iter().all(|cell| groups(cell, '.', ',').is_none()) {
            let headers = (0..row.cells.len()).filter(|&at| column_kind(row.cell(at)) == ColumnKind::Figures);
            let new: Vec<usize> = headers.filter(|column| !columns.contains(column)).collect();
            columns.extend(new);
        }
    }
}

fn is_only_european(cell: &str) -> bool {
    groups(cell, '.', ',').is_some_and(|(groups, has_fraction)| groups + usize::from(has_fraction) > 1)
}

/// How many times `separator` parts thousands in `cell` and whether a fraction follows, if it is such a figure.
fn groups(cell: &str, separator: char, point: char) -> Option<(usize, bool)> {
    let folded = text::fold(cell);
    let figure = folded.trim_matches(|c| " △▲-−+¥\\()円千万百億".contains(c));
    let (whole, fraction) = figure.split_once(point).map_or((figure, None), |(whole, rest)| (whole, Some(rest)));
    let parts: Vec<&str> = whole.split(separator).collect();
    let is_digits = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = parts[1..].iter().all(|part| part.len() == 3 && parts[0].len() <= 3 && !whole.starts_with('0'));
    (is_grouped && parts.iter().chain(&fraction).all(is_digits)).then_some((parts.len() - 1, fraction.is_some()))
}

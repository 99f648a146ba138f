//! Text whose columns are parted by spaces.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::{Filled, Origin, Row, Sheet};
use crate::budget::figure::Figure;
use crate::budget::table::label::{ColumnKind, column_kind};
use crate::budget::{BudgetProblem, RowFault, TableUnit};

/// The kind of text is judged on this many lines.
const SAMPLE: usize = 200;
/// The digits in the 2 of `2 総務費`. A longer number is a cell of its own, such as a year.
const LONGEST_NUMBER: usize = 2;
/// The one-letter headers, which are not letters of a spread word.
const LEVELS: [char; 4] = ['款', '項', '目', '節'];

/// Some words of a line that make one cell.
struct Field {
    bytes: Range<usize>,
    /// Where it stands, in half-width characters.
    place: Range<isize>,
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    fields: Vec<Field>,
    /// Whether it has runs of spaces, without which a field's place tells nothing.
    is_padded: bool,
}

/// Whether more lines set a figure apart by spaces than have a delimiter, and they make a table.
pub(in crate::budget) fn is_aligned(text: &str) -> bool {
    let groups_digits = |line: &str, comma: usize| {
        line[..comma].ends_with(|c: char| c.is_ascii_digit())
            && line[comma + 1..].bytes().take_while(u8::is_ascii_digit).count() == 3
    };
    let is_delimited = |line: &&str| {
        line.contains(['\t', ';', '|']) || line.match_indices(',').any(|(comma, _)| !groups_digits(line, comma))
    };
    let (delimited, others): (Vec<&str>, Vec<&str>) = lines(text).take(SAMPLE).partition(is_delimited);
    let others = others.into_iter().filter(|text| !text.is_empty()).map(|text| Line::new(0, text)).collect_vec();
    let figures = others.iter().filter(|line| line.has_figure()).count();
    figures > delimited.len() && (figures * 2 >= others.len() || others.iter().any(Line::is_header))
}

pub(in crate::budget) fn sheet(text: &str) -> Result<Sheet, BudgetProblem> {
    let lines = || (1..).zip(lines(text)).filter(|(_, text)| text.contains(char::is_alphanumeric));
    Filled::default().add_rows(lines().count())?;
    let lines = lines().map(|(number, text)| Line::new(number, text)).collect_vec();
    let mut rows = Vec::with_capacity(lines.len());
    for table in lines.chunk_by(|_, next| !next.is_header()) {
        let header_at = match table.iter().position(Line::has_figure) {
            // A title may hold a word for an amount too.
            None => table.len(),
            Some(_) if table[0].is_header() => 0,
            // With no known word for an amount, the header is the line above the first figure.
            Some(first_figure) => first_figure.saturating_sub(1),
        };
        let (titles, table) = table.split_at(header_at);
        rows.extend(titles.iter().map(Line::whole));
        let Some(header) = table.first() else { continue };
        let is_full = |line: &&Line| line.fields.len() == header.fields.len() && line.has_figure();
        let lines_up = table.iter().filter(is_full).all(|line| line.columns_under(header).is_some());
        let has_labels = header.fields.len() > 1 && !header.has_figure();
        for line in table {
            rows.push(if has_labels { line.row(header, lines_up)? } else { line.whole() });
        }
    }
    Ok(Sheet { origin: Origin::Text, captions: Vec::new(), rows })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end().split('\r'))
}

/// The runs of `text` that hold no space.
fn words(text: &str) -> Vec<Field> {
    let (mut words, mut column) = (Vec::<Field>::new(), 0);
    for (at, c) in text.char_indices() {
        let start = column;
        column += c.width_cjk().unwrap_or(0) as isize;
        match words.last_mut() {
            _ if c.is_whitespace() => {}
            Some(word) if word.bytes.end == at => (word.bytes.end, word.place.end) = (at + c.len_utf8(), column),
            _ => words.push(Field { bytes: at..at + c.len_utf8(), place: start..column }),
        }
    }
    words
}

impl<'a> Line<'a> {
    fn new(number: usize, text: &'a str) -> Self {
        let words = words(text);
        let is_wide = |left: &Field, right: &Field| text[left.bytes.end..right.bytes.start].chars().nth(1).is_some();
        let is_padded = words.iter().tuple_windows().any(|(left, right)| is_wide(left, right));
        let letter = |word: &str| word.chars().exactly_one().ok().filter(|c| c.is_alphabetic());
        let is_one_cell = |left: &Field, right: &Field| {
            let (first, second) = (&text[left.bytes.clone()], &text[right.bytes.clone()]);
            let is_spread =
                letter(first).zip(letter(second)).map(|(a, b)| !(LEVELS.contains(&a) && LEVELS.contains(&b)));
            let is_numbered = left.bytes == words[0].bytes
                && first.chars().count() <= LONGEST_NUMBER
                && first.chars().all(char::is_numeric);
            let is_unit = second.contains('円')
                && TableUnit::ALL.iter().any(|unit| second.trim_matches(['(', ')', '（', '）']) == unit.to_string());
            let is_phrase =
                !is_wide(left, right) && (is_unit || Figure::parse(second).is_none() && (is_padded || is_numbered));
            is_spread.unwrap_or(is_phrase || matches!(first, "△" | "▲"))
        };
        let joined = |cell: &[Field]| {
            let (first, last) = (&cell[0], &cell[cell.len() - 1]);
            Field { bytes: first.bytes.start..last.bytes.end, place: first.place.start..last.place.end }
        };
        let fields = words.chunk_by(is_one_cell).map(joined).collect();
        Self { number, text, fields, is_padded }
    }

    fn cells(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().map(|field| &self.text[field.bytes.clone()])
    }

    fn has_figure(&self) -> bool {
        self.cells().skip(1).any(|cell| Figure::parse(cell).is_some())
    }

    fn is_header(&self) -> bool {
        !self.has_figure()
            && !self.text.contains('。')
            && self.cells().skip(1).any(|cell| matches!(column_kind(cell), ColumnKind::Figures))
    }

    /// The column that each field is most under, if no two share one.
    fn columns_under(&self, header: &Self) -> Option<Vec<usize>> {
        let overlap = |a: &Field, b: &Field| a.place.end.min(b.place.end) - a.place.start.max(b.place.start);
        let column = |field| header.fields.iter().position_max_by_key(|label| overlap(field, label));
        let columns: Vec<usize> = self.fields.iter().map(column).collect::<Option<_>>()?;
        columns.is_sorted_by(|left, right| left < right).then_some(columns)
    }

    fn whole(&self) -> Row {
        Row::new(self.number, [self.text].into_iter())
    }

    /// A line with blank cells is placed by its layout, if the table `lines_up` with its header.
    fn row(&self, header: &Self, lines_up: bool) -> Result<Row, BudgetProblem> {
        let width = header.fields.len();
        let is_note = self.text.trim_start().starts_with(['※', '注', '(', '（']) && !self.is_padded;
        let is_placed = lines_up && (self.is_padded || self.fields.len() == 1);
        let columns = match self.fields.len() {
            count if count == width => Some((0..width).collect()),
            count if count < width && is_placed => self.columns_under(header),
            _ => None,
        };
        let Some(columns) = columns else {
            if is_note || !self.has_figure() || !self.text.contains(char::is_alphabetic) {
                return Ok(self.whole());
            }
            let cause = RowFault::OutOfLine { cells: self.fields.len(), header: width };
            return Err(BudgetProblem::BrokenRow { place: Origin::Text.place(&self.whole(), 0), cause });
        };
        let mut cells = vec![""; width];
        for (column, field) in columns.into_iter().zip(&self.fields) {
            // The indent of the first column may show a level.
            cells[column] = &self.text[if column == 0 { 0 } else { field.bytes.start }..field.bytes.end];
        }
        Ok(Row::new(self.number, cells.into_iter()))
    }
}

//! The party-by-bill table of one meeting.

use askama::Template;
use itertools::Itertools;
use shingi_stance::{Basis, Bill, Position, Side};

use super::series::Part;
use super::view::View;

/// Who took which side on each bill.
#[derive(Template)]
#[template(path = "stances.html")]
pub struct StanceTable<'a> {
    view: View<'a>,
    /// A party, or a speaker whose party is not known, with who spoke for it.
    columns: Vec<(&'a str, String)>,
    lines: Vec<Line<'a>>,
}

/// Neighbouring bills on which everyone took the same sides in the same words share a line.
struct Line<'a> {
    bills: Vec<&'a Bill>,
    cells: Vec<Vec<&'a Position>>,
}

/// So few bills are each given a line.
const UNFOLDED_BILLS: usize = 15;
/// About how much of the page one speaker's side takes.
const POSITION_BYTES: usize = 250;

impl<'a> StanceTable<'a> {
    /// `None` for a meeting without debate.
    pub fn new(view: View<'a>) -> Option<Self> {
        let positions = &view.record.findings.positions;
        let group = |position: &'a Position| position.party.as_deref().unwrap_or(view.speaker(position.speech));
        let speakers = |name: &str| {
            positions
                .iter()
                .filter(|position| position.party.as_deref() == Some(name))
                .map(|position| view.speaker(position.speech))
                .unique()
                .join("、")
        };
        let columns = positions.iter().map(group).unique().map(|name| (name, speakers(name))).collect_vec();
        let by_bill = positions.iter().into_group_map_by(|position| &position.bill);
        let folds = by_bill.len() > UNFOLDED_BILLS;
        let mut lines: Vec<Line> = Vec::new();
        for (bill, held) in by_bill.into_iter().sorted_by_key(|&(bill, _)| bill) {
            let cell =
                |&(name, _): &(&str, _)| held.iter().copied().filter(|position| group(position) == name).collect_vec();
            let cells = columns.iter().map(cell).collect_vec();
            match lines.last_mut() {
                Some(last) if folds && evidence(&last.cells).eq(evidence(&cells)) => last.bills.push(bill),
                _ => lines.push(Line { bills: vec![bill], cells }),
            }
        }
        (!lines.is_empty()).then_some(Self { view, columns, lines })
    }
}

impl Part for StanceTable<'_> {
    fn bytes(&self) -> usize {
        POSITION_BYTES * self.view.record.findings.positions.len()
    }
}

fn evidence<'a>(cells: &'a [Vec<&Position>]) -> impl Iterator<Item = impl PartialEq + 'a> {
    cells.iter().flatten().map(|position| (position.speech, position.evidence, position.side, position.basis))
}

//! From sheets of text to the tree.

mod amounts;
mod header;
pub(super) mod label;
mod layout;
mod outline;
mod position;
mod reader;
mod rows;

use itertools::Itertools;
use shingi_core::BudgetSide;

use super::caption::Caption;
use super::figure::Figure;
use super::name::compact;
use super::source::{Origin, Row, Sheet};
use super::tree::{Rank, Tree};
use super::{BudgetNotice, BudgetProblem, Hints, TableUnit};
use amounts::Chooser;
use header::{Block, Evidence};
use label::{Role, SpeakerLabel};
use layout::Layout;
use position::Position;
use reader::Reader;

/// Of a sheet without a table, this many rows are read as titles.
const COVER_ROWS: usize = 12;

pub(super) fn read(
    sheets: &[Sheet],
    is_book: bool,
    hints: &Hints,
    notices: &mut Vec<BudgetNotice>,
) -> Result<Tree, BudgetProblem> {
    if sheets.iter().any(is_settlement_card) {
        return Err(BudgetProblem::SettlementCard);
    }
    let blocks = find_blocks(sheets, is_book, hints)?;
    let mut reader = Reader::default();
    (reader.tree.is_book, reader.noted_unit) = (is_book, noted_unit(sheets));
    let mut cover = None;
    for (sheet, blocks) in sheets.iter().zip(&blocks) {
        if let Origin::Worksheet(name) = &sheet.origin {
            // A sheet stands alone, but for what the first one says of the whole workbook.
            (reader.caption, reader.position) = (cover.clone().unwrap_or_default(), Position::default());
            reader.caption.replace_with(Caption::read(name));
        }
        reader.side_by_names = reader.side_by_names.filter(|_| is_book);
        sheet.captions.iter().for_each(|line| reader.follow(line));
        let titles = blocks
            .first()
            .map_or(&sheet.rows[..if is_book { 0 } else { sheet.rows.len().min(COVER_ROWS) }], |first| first.titles);
        titles.iter().for_each(|row| reader.follow_row(row));
        let is_asked = sheet.origin.name().is_none_or(|name| is_asked(&name, hints));
        reader.pass_over(
            blocks.first().map_or(if is_asked { &sheet.rows } else { &[] }, |first| first.titles),
            &sheet.origin,
        );
        cover.get_or_insert_with(|| {
            let Caption { year, government, stage, .. } = reader.caption.clone();
            Caption { year, government, stage: stage.filter(|_| blocks.is_empty()), ..Caption::default() }
        });
        for block in blocks {
            reader.read_block(block, &sheet.origin, hints)?;
        }
    }
    if is_book && hints.side.is_none() {
        reader.tree.roots.retain(|root| root.section.side == BudgetSide::Expenditure);
    }
    if reader.found_column {
        // The user may have chosen last year's figures, or those after a supplement.
        reader.tree.enacted.clear();
    }
    if reader.tree.roots.is_empty() {
        return Err(if is_book { BudgetProblem::NoExpenditureTable } else { BudgetProblem::NoRows });
    }
    notices.extend(hints.column.clone().filter(|_| !reader.found_column).map(BudgetNotice::ColumnUnused));
    notices.extend(reader.notices.into_iter().unique_by(BudgetNotice::to_string));
    notices.extend(BudgetNotice::of_rows(reader.treated));
    Ok(reader.tree)
}

fn is_asked(sheet: &str, hints: &Hints) -> bool {
    hints.sheet.as_ref().is_none_or(|asked| compact(asked) == compact(sheet))
}

/// The tables of each sheet that are to be read.
fn find_blocks<'a>(sheets: &'a [Sheet], is_book: bool, hints: &Hints) -> Result<Vec<Vec<Block<'a>>>, BudgetProblem> {
    let names = sheets.iter().filter_map(|sheet| sheet.origin.name()).collect_vec();
    let is_asked = |name: &str| is_asked(name, hints);
    if let Some(asked) = hints.sheet.clone().filter(|_| !names.is_empty() && !names.iter().any(|name| is_asked(name))) {
        return Err(BudgetProblem::NoSuchSheet { asked, sheets: names });
    }
    let find = |evidence: Evidence| -> Result<_, BudgetProblem> {
        let of_sheet = |sheet: &'a Sheet| match sheet.origin.name() {
            Some(name) if !is_asked(&name) => Ok(Vec::new()),
            _ => header::blocks(sheet, evidence, hints),
        };
        let blocks: Vec<Vec<Block>> = sheets.iter().map(of_sheet).try_collect()?;
        Ok(blocks.iter().any(|blocks| !blocks.is_empty()).then_some(blocks))
    };
    if is_book {
        return find(Evidence::Framed)?.map(budget_tables).ok_or(BudgetProblem::NoExpenditureTable);
    }
    match find(Evidence::NameAndAmount)? {
        Some(blocks) => Ok(blocks),
        None => find(Evidence::Amount)?.ok_or(BudgetProblem::Unrecognised),
    }
}

/// A book has many tables besides its 歳出: of salaries, of bonds.
fn budget_tables(mut blocks: Vec<Vec<Block<'_>>>) -> Vec<Vec<Block<'_>>> {
    let has = |block: &Block<'_>, rank: Rank| block.labels.iter().any(|label| label.rank() == Some(rank));
    let lists_projects = |block: &Block<'_>| has(block, Rank::Project);
    // 款, 項 and 事業名 with no 目 head a schedule, such as 繰越明許費.
    let is_statutory = |block: &Block<'_>| {
        block.labels.iter().any(SpeakerLabel::is_statutory) && (has(block, Rank::Moku) || !lists_projects(block))
    };
    // An outline of the budget lists the 款 under a mere 区分.
    let lists_kan = |block: &Block<'_>| {
        let names = |kan: &str| block.body.iter().flat_map(Row::filled).any(|cell| compact(cell).ends_with(kan));
        has(block, Rank::Outline) && names("議会費") && names("総務費")
    };
    let is_list = |block: &Block<'_>| lists_projects(block) || lists_kan(block);
    // Any other 区分 or 項目 is a budget's only in a PDF that has no other table, and whose rows are named as a budget's are.
    let is_only_table =
        blocks.iter().flatten().map(|block| block.labels.iter().map(|label| &label.stem).collect_vec()).all_equal()
            && blocks
                .iter()
                .flatten()
                .flat_map(|block| block.body)
                .flat_map(Row::filled)
                .any(|cell| cell.ends_with('費') || cell.ends_with("事業"));
    let has_statutory = blocks.iter().flatten().any(is_statutory);
    for blocks in &mut blocks {
        blocks.retain(|block| if has_statutory { is_statutory(block) } else { is_only_table || is_list(block) });
    }
    blocks
}

fn noted_unit(sheets: &[Sheet]) -> Option<TableUnit> {
    let lone_cells = sheets.iter().flat_map(|sheet| &sheet.rows).filter_map(|row| row.filled().exactly_one().ok());
    let lines = sheets.iter().flat_map(|sheet| &sheet.captions).map(String::as_str).chain(lone_cells);
    let notes = lines.filter(|line| {
        line.contains("単位") && line.trim_start_matches(['(', '（']).starts_with(['※', '注', '*', '＊'])
    });
    notes.filter_map(TableUnit::stated_in).all_equal_value().ok()
}

fn is_settlement_card(sheet: &Sheet) -> bool {
    let says = |word: &str| {
        sheet.rows.iter().take(100).flat_map(Row::filled).any(|cell| {
            cell.len() < 90 && cell.contains(word.chars().next().unwrap_or_default()) && compact(cell).contains(word)
        })
    };
    ["財政力指数", "実質収支", "決算"].into_iter().all(says)
}

impl Reader {
    fn read_block(&mut self, block: &Block<'_>, origin: &Origin, hints: &Hints) -> Result<(), BudgetProblem> {
        let layout = Layout::of(block);
        let chooser = Chooser { layout: &layout, body: block.body, caption: &self.caption, hints };
        let is_unasked_revenue = matches!(origin, Origin::Page { .. })
            && self.caption.side == Some(BudgetSide::Revenue)
            && hints.side != Some(BudgetSide::Revenue);
        let amounts =
            if self.caption.is_schedule || is_unasked_revenue { None } else { chooser.amounts(&mut self.notices)? };
        let Some(amounts) = amounts else {
            self.position = Position::default();
            self.pass_over(block.body, origin);
            let may_hold_titles = !matches!(origin, Origin::Page { .. });
            block
                .body
                .iter()
                .filter(|row| may_hold_titles && row.filled().all(|cell| Figure::parse(cell).is_none()))
                .for_each(|row| self.follow_row(row));
            return Ok(());
        };
        self.found_column |= amounts.is_asked;
        let is_read = |label: &&SpeakerLabel| matches!(label.role, Role::Level(_) | Role::Money(_));
        let header =
            format!("{:?} {}", origin.name(), block.labels.iter().filter(is_read).map(|label| &label.stem).format(" "));
        if self.header != header {
            self.header = header;
            self.table += 1;
            self.position.start_table();
        }
        rows::read(self, rows::Table { layout: &layout, amounts: &amounts, body: block.body, origin, hints })
    }
}

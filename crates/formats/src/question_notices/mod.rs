//! The 質問通告, as a PDF, Word file, page, text, table or JSON.
//!
//! Layouts differ too much to be read by position. The members are known from the minutes, so the reader finds the
//! lists of subjects, and gives each to the member whose name stands nearest to its start.

mod lines;

use itertools::Itertools;
use shingi_core::text::{Script, fits, fold, fold_name};
use shingi_core::{NoticeSubject, QuestionNotice, phrases};

use self::lines::{Line, lines};
use crate::{Problem, ReadError};

/// In characters: how much may stand beside a member's name in its cell, as a seat or a party does.
const BESIDE_NAME: usize = 16;
/// A name stands no more than this many lines from the first of its subjects.
const FURTHEST_NAME: usize = 4;
const BULLETS: [char; 6] = ['・', '○', '●', '■', '□', '◆'];

/// The notices of those of `members` who gave one, in the file's order.
pub fn read(file: &str, bytes: &[u8], members: &[&str]) -> Result<Vec<QuestionNotice>, ReadError> {
    let mut lines = lines(bytes).map_err(|problem| ReadError::new(file, problem))?;
    let column = take_title_column(&mut lines);
    lines.retain(|line| line.iter().any(|cell| !cell.is_empty()));
    let members = members.iter().map(|&member| (member, fold_name(member))).collect_vec();
    let named = lines.iter_mut().map(|line| take_member(line, &members)).collect_vec();
    let notices = match column {
        Some(column) => of_table(&lines, &named, column),
        None => {
            Some(of_numbered(&lines, &named)).filter(|it| !it.is_empty()).unwrap_or_else(|| of_listed(&lines, &named))
        }
    };
    if notices.is_empty() { Err(ReadError::new(file, Problem::NoQuestionNotice)) } else { Ok(notices) }
}

/// The column that a table's header calls that of the titles, and that of the names. The header goes.
fn take_title_column(lines: &mut Vec<Line>) -> Option<[usize; 2]> {
    let columns = |line: &Line| {
        let title = line
            .iter()
            .position(|cell| phrases!("件名 質問事項 質問項目 項目 表題 標題 大項目 主題").has(&fold_name(cell)));
        let name = line.iter().position(|cell| phrases!("氏名 議員名 質問者 議員 通告者").ends(&fold_name(cell)));
        Some([title?, name?])
    };
    let (header, columns) = lines.iter().enumerate().find_map(|(at, line)| Some((at, columns(line)?)))?;
    // In a PDF or typed text, a line's cells do not keep to the header's columns. A table may have a note below it.
    let has_title = |line: &Line| line.len() > columns[0];
    let end = lines.iter().rposition(has_title)? + 1;
    if !lines[header..end].iter().all(|line| has_title(line) || line.iter().all(String::is_empty)) {
        return None;
    }
    lines.truncate(end);
    lines.drain(..=header);
    Some(columns)
}

/// The member whom `line` names. The cells that name them are emptied.
fn take_member<'a>(line: &mut Line, members: &[(&'a str, String)]) -> Option<&'a str> {
    // A wide space between surname and given name parts two cells.
    let runs = (0..line.len()).flat_map(|at| [at..at + 1, at..line.len().min(at + 2)]);
    let (run, member) = runs.sorted_by_key(|run| run.len()).find_map(|run| {
        let text = fold_name(&line[run.clone()].concat());
        let is_label = |name: &str| fits(&text, name.chars().count() + BESIDE_NAME) && !text.contains("について");
        let named = members.iter().filter(|(_, name)| !name.is_empty() && text.contains(name) && is_label(name));
        Some((run, named.max_by_key(|(_, name)| name.len())?.0))
    })?;
    line[run].fill(String::new());
    Some(member)
}

fn has_words(text: &str) -> bool {
    text.chars().filter(|&c| !matches!(Script::of(c), Script::Digit | Script::Other)).nth(1).is_some()
}

/// The number and the title in `1 給食について`, which may be in one cell or two. `19番` is a seat.
fn numbered(line: &Line) -> Option<(usize, String)> {
    let cells = line.iter().filter(|cell| !cell.is_empty()).map(|cell| fold(cell)).collect_vec();
    (0..cells.len()).take_while(|&at| at == 0 || !has_words(&cells[at - 1])).find_map(|at| {
        let text = cells[at..].join(" ");
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let title = rest.trim_start_matches(['.', ',', '、', ' ']);
        let is_counter = title.starts_with([')', '番']) || rest == title && title.starts_with(['年', '月', '日']);
        let is_list = cells.get(at + 1).is_some_and(|next| {
            rest.starts_with(' ') && !has_words(&cells[at]) && {
                next.starts_with(|c: char| c.is_ascii_digit())
                    && (!has_words(next) || numbered(&vec![next.clone()]).is_some())
            }
        });
        Some((digits.parse().ok()?, title.to_owned())).filter(|_| has_words(title) && !is_counter && !is_list)
    })
}

fn subject(title: &str) -> NoticeSubject {
    NoticeSubject { title: title.trim_start_matches(BULLETS).trim().to_owned(), details: String::new() }
}

/// Lists that count from 1, each with the member named nearest to its first line.
fn of_numbered(lines: &[Line], named: &[Option<&str>]) -> Vec<QuestionNotice> {
    let mut lists: Vec<(usize, Vec<NoticeSubject>)> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        match (numbered(line), lists.last_mut()) {
            (Some((1, title)), _) => lists.push((at, vec![subject(&title)])),
            (Some((number, title)), Some((_, subjects))) if number == subjects.len() + 1 => {
                subjects.push(subject(&title))
            }
            (_, last) => last.and_then(|it| it.1.last_mut()).into_iter().for_each(|it| it.details += &line.concat()),
        }
    }
    let owners = named.iter().enumerate().filter_map(|(at, member)| {
        // Of two lists that are equally near, the name heads the later.
        let (list, (start, _)) = lists.iter().enumerate().rev().min_by_key(|(_, (start, _))| start.abs_diff(at))?;
        Some((list, start.abs_diff(at), (*member)?)).filter(|it| it.1 <= FURTHEST_NAME)
    });
    let notice =
        |(list, _, member): (usize, _, &str)| QuestionNotice { member: member.into(), subjects: lists[list].1.clone() };
    owners.sorted().unique_by(|it| it.0).map(notice).collect()
}

/// Subjects that have a bullet or end in について, under the member named last.
fn of_listed(lines: &[Line], named: &[Option<&str>]) -> Vec<QuestionNotice> {
    let mut notices = Vec::new();
    for (line, member) in lines.iter().zip(named) {
        notices.extend(member.map(|member| QuestionNotice { member: member.into(), subjects: Vec::new() }));
        let title = line.iter().find(|cell| cell.starts_with(BULLETS) || cell.ends_with("について"));
        notices.last_mut().into_iter().for_each(|notice| notice.subjects.extend(title.map(|title| subject(title))));
    }
    notices.retain(|notice| !notice.subjects.is_empty());
    notices
}

/// A row whose name is blank is the last member's, and one whose title is blank or the same adds to the last subject.
fn of_table(lines: &[Line], named: &[Option<&str>], [titles, names]: [usize; 2]) -> Vec<QuestionNotice> {
    let (mut notices, mut member) = (Vec::<QuestionNotice>::new(), None);
    for (line, named) in lines.iter().zip(named) {
        let is_other = line.get(names).is_some_and(|name| !name.is_empty());
        member = named.or(member.filter(|_| !is_other));
        let Some(member) = member else { continue };
        if notices.last().is_none_or(|last| last.member != member) {
            notices.push(QuestionNotice { member: member.into(), subjects: Vec::new() });
        }
        let (last, cell) = (notices.len() - 1, &line[titles]);
        let (subjects, next) =
            (&mut notices[last].subjects, subject(&numbered(&vec![cell.clone()]).map_or(cell.clone(), |it| it.1)));
        if has_words(&next.title) && subjects.last().is_none_or(|last| last.title != next.title) {
            subjects.push(next);
        }
        subjects.last_mut().into_iter().for_each(|last| last.details += &line[titles + 1..].concat());
    }
    notices.retain(|notice| !notice.subjects.is_empty());
    notices
}

//! Tells formats apart by their content.

use shingi_core::Notice;

use super::document::{document, typed};
use super::draft::Draft;
use super::{
    MinutesProblem, diet, discussnet, docx, html, organisers, other_files, printed, records, style_sheet, table,
    workbook,
};
use crate::{OwnOutput, Problem, budget, decoding, pdf};

/// The characters at the start of a file in which its format is looked for.
const SNIFFED: usize = 4096;

/// The meetings in `bytes` that have a speech. There is at least one.
pub(super) fn drafts(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Vec<Draft>, Problem> {
    if let Some(kind) = OwnOutput::of_bytes(bytes) {
        return Err(kind.into());
    }
    let mut drafts = match any_format(bytes, notices) {
        Err(Problem::Minutes(MinutesProblem::UnknownTable(_) | MinutesProblem::Unrecognised))
            if budget::is_budget(bytes) =>
        {
            return Err(MinutesProblem::Budget.into());
        }
        other => other?,
    };
    drafts.retain(|draft| !draft.turns.is_empty());
    if drafts.is_empty() { Err(MinutesProblem::NoSpeeches.into()) } else { Ok(drafts) }
}

fn any_format(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Vec<Draft>, Problem> {
    Ok(if pdf::is_pdf(bytes) {
        let printed::Text { lines, heads } = printed::text(bytes, notices)?;
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        document(&lines, &heads.iter().map(String::as_str).collect::<Vec<_>>(), notices)?
    } else if budget::is_workbook(bytes) {
        match docx::page(bytes, notices)? {
            Some(page) => typed(&page.body, &page.headings, notices)?,
            None => workbook::read(bytes, notices)?,
        }
    } else {
        other_files::check_signature(bytes)?;
        match decoding::composed(decoding::decode(bytes)).trim_start() {
            "" => return Err(Problem::Empty),
            content => decoded(content, notices)?,
        }
    })
}

fn decoded(content: &str, notices: &mut Vec<Notice>) -> Result<Vec<Draft>, MinutesProblem> {
    let start = shingi_core::text::head(content, SNIFFED);
    other_files::check_is_text(start)?;
    let opens_json = |rest: &str| rest.is_empty() || rest.starts_with(['{', '[', '"', '}', ']']);
    if start.strip_prefix(['{', '[']).is_some_and(|rest| opens_json(rest.trim_start())) {
        json(content, start, notices)
    } else if start.starts_with('<') && (start.contains("<numberOfRecords>") || start.contains("<diagnostics>")) {
        diet::xml(content, notices)
    } else if html::is_html(start) {
        notices.extend(decoding::cut_page_notice(content).map(Notice::general));
        let styled = style_sheet::inlined(content).map_err(|notice| notices.push(Notice::general(notice)));
        let page = html::page(styled.as_deref().unwrap_or(content));
        let drafts = typed(&page.body, &page.headings, notices);
        let is_labelled =
            |drafts: &Vec<Draft>| drafts.iter().flat_map(|draft| &draft.turns).any(|turn| turn.label.is_some());
        match drafts {
            Ok(drafts) if is_labelled(&drafts) || page.body.contains(['。', '円']) => Ok(drafts),
            Ok(_) | Err(MinutesProblem::Unrecognised) => Err(MinutesProblem::EmptyPage),
            Err(problem) => Err(problem),
        }
    } else if start.starts_with("<?xml") || start.starts_with("<data>") {
        Err(MinutesProblem::UnknownXml)
    } else {
        table::read(content, notices).unwrap_or_else(|| typed(content, "", notices))
    }
}

fn json(content: &str, start: &str, notices: &mut Vec<Notice>) -> Result<Vec<Draft>, MinutesProblem> {
    let has_key = |key: &str| start.split(&format!("\"{key}\"")).skip(1).any(|rest| rest.trim_start().starts_with(':'));
    if has_key("budgetId") || has_key("budgetItem") {
        Err(MinutesProblem::Budget)
    } else if has_key("unfinishedDownload") {
        Err(MinutesProblem::UnfinishedDownload)
    } else if has_key("local") || has_key("diet") {
        organisers::budget_argument(content)
    } else if has_key("Proceeding") {
        organisers::tokyo(content)
    } else if has_key("tenant_minutes") {
        Ok(vec![discussnet::read(content)?])
    } else if ["numberOfRecords", "meetingRecord", "speechRecord"].into_iter().any(has_key)
        || (has_key("message") && start.contains("(19"))
    {
        diet::json(content, notices)
    } else {
        Ok(records::json::read(content, notices)?.0)
    }
}

//! Which part of a speech is about the bill in question, and what its lists of bills give away.

use itertools::Itertools;
use shingi_core::text::{fold, head, sentences};
use shingi_core::{Span, phrases};

use super::{MASK, Origin};
use crate::reference::{List, Referent, citations, lists};
use crate::statement::{Statement, statements};
use crate::{Bill, BillKind, Side};

/// A speech as it bears on one bill.
pub(super) struct Focus {
    /// The folded speech, with □ for each side.
    pub whole: String,
    /// The sentences on this bill, where the speech also takes up others.
    pub section: Option<String>,
    pub origin: Origin,
    /// The log-odds in favour, where one sentence puts two lists of bills on opposite sides.
    pub contrast: Option<f32>,
    /// The bill's label, or its name.
    pub bill: String,
}

impl Focus {
    pub fn new(speech: &str, target: &str) -> Self {
        // With one word for both sides, the reader of stated sides finds what each mask is said of.
        let text = fold(speech).replace(MASK, Side::For.word()).replace(Side::Against.word(), Side::For.word());
        let hide = |text: &str| text.replace(Side::For.word(), "□");
        let target = fold(target);
        let lists = lists(&text, &[]);
        let asked = citations(&target, &[]).into_iter().flat_map(|citation| citation.bills).next();
        let bill = asked.as_ref().map(|asked| as_spoken(asked, &lists));
        let (mut section, mut contrast, mut others) = (String::new(), None, false);
        let mut is_inside = false;
        for sentence in sentences(&text) {
            let Some(bill) = &bill else { break };
            let lists = List::within(&lists, sentence);
            let cited = lists.iter().flat_map(List::bills).map(|cited| cited.original().label).unique().collect_vec();
            if !cited.is_empty() {
                is_inside = cited.contains(&bill.original().label);
                others |= !is_inside;
            }
            if is_inside {
                section += sentence.slice(&text);
            }
            contrast = contrast.or_else(|| contrast_in(&text, sentence, lists, bill));
        }
        let has_section = (others || contrast.is_some()) && !section.is_empty();
        Self {
            origin: origin(bill.as_ref(), &target, if has_section { "" } else { head(&text, 150) }),
            whole: hide(&text),
            section: has_section.then(|| hide(&section)),
            contrast,
            bill: asked.map_or(target, |bill| bill.label),
        }
    }
}

/// The bill as the speech cites it: a task file may shorten 議員提出議案第3号 to 議案第3号.
fn as_spoken(asked: &Bill, lists: &[List]) -> Bill {
    let spoken = lists.iter().flat_map(List::bills).filter(|bill| bill.original().label.ends_with(&asked.label));
    let closest = spoken.min_by_key(|bill| (bill.original().label.len(), bill.title.is_none()));
    closest.map_or_else(|| asked.clone(), Bill::original)
}

fn origin(bill: Option<&Bill>, target: &str, opening: &str) -> Origin {
    let words =
        [bill.map_or("", |bill| &bill.label), bill.and_then(|bill| bill.title.as_deref()).unwrap_or_default(), target]
            .concat();
    match BillKind::of(&words) {
        BillKind::Petition | BillKind::Resolution => Origin::Appeal,
        BillKind::Member if phrases!("意見書 決議 不信任 辞職勧告 問責").is_in(opening) => Origin::Appeal,
        BillKind::Member => Origin::Members,
        _ if phrases!("修正案 修正動議 組み替え 組替").is_in(target) => Origin::Members,
        _ if phrases!("求める意見書 関する意見書").is_in(opening) => Origin::Appeal,
        _ => Origin::Executive,
    }
}

/// Speakers list what they oppose and then pass the rest, or oppose the executive and back petitions.
fn contrast_in(text: &str, sentence: Span, lists: &[List], bill: &Bill) -> Option<f32> {
    let statements = statements(text, sentence, lists);
    let groups: Vec<(&Statement, &List)> =
        statements.iter().filter_map(|statement| Some((statement, statement.object?))).collect();
    let is_rest = |list: &List| {
        list.referents.iter().any(|referent| matches!(referent, Referent::Rest { .. } | Referent::All(_)))
    };
    let cites = |list: &List| list.bills().any(|cited| cited.label == bill.label);
    if let Some((_, list)) = groups.iter().find(|(_, list)| list.excepted.iter().any(|cited| cited.label == bill.label))
    {
        return is_rest(list).then_some(-3.0);
    }
    let groups = groups
        .into_iter()
        .map(|(_, list)| list)
        .filter(|list| is_rest(list) || list.bills().next().is_some())
        .collect_vec();
    let own = groups.iter().position(|list| cites(list)).or_else(|| groups.iter().position(|list| is_rest(list)))?;
    let (_, other) = groups.iter().enumerate().find(|&(index, list)| index != own && !cites(list))?;
    let is_executive = |list: &List| {
        list.referents.iter().any(|referent| match referent {
            Referent::Bill(bill) => bill.kind <= BillKind::Approval,
            Referent::All(words) | Referent::Rest { words, .. } => BillKind::of(words) == BillKind::Executive,
            _ => false,
        })
    };
    Some(match (bill.kind <= BillKind::Approval, is_executive(other)) {
        (true, _) if !cites(groups[own]) => 5.0,
        (true, true) if is_rest(other) => -5.0,
        (false, _) if is_rest(groups[own]) && is_executive(groups[own]) => 3.0,
        (false, true) if is_rest(other) => -1.0,
        (true, false) => -2.5,
        (false, true) => 2.5,
        _ if own == 0 => -1.5,
        _ => 1.5,
    })
}

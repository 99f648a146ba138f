//! What a masked speech gives away where one sentence puts two lists of bills on opposite sides.

use itertools::Itertools;
use shingi_japanese::Document;
use shingi_stance::reference::{BillList, Referent, bill_lists};
use shingi_stance::{Bill, BillKind, stated_objects};

/// The log-odds that `speech`, which has one word for both sides, is for `bill`.
pub(super) fn contrast(speech: &str, bill: &Bill) -> Option<f32> {
    let lists = bill_lists(speech, &[]);
    let document = Document::new(speech);
    document.sentences().find_map(|it| between(stated_objects(it, BillList::within(&lists, it.span())), bill))
}

/// Speakers list what they oppose and then pass the rest, or oppose the executive and back petitions.
fn between(groups: Vec<&BillList>, bill: &Bill) -> Option<f32> {
    let is_rest = |list: &BillList| {
        list.referents.iter().any(|referent| matches!(referent, Referent::Rest { .. } | Referent::All(_)))
    };
    let cites = |list: &BillList| list.bills().any(|cited| cited.label == bill.label);
    if let Some(list) = groups.iter().find(|list| list.excepted.iter().any(|cited| cited.label == bill.label)) {
        return is_rest(list).then_some(-3.0);
    }
    let groups = groups.into_iter().filter(|list| is_rest(list) || list.bills().next().is_some()).collect_vec();
    let own = groups.iter().position(|list| cites(list)).or_else(|| groups.iter().position(|list| is_rest(list)))?;
    let (_, other) = groups.iter().enumerate().find(|&(index, list)| index != own && !cites(list))?;
    let is_executive = |list: &BillList| {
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

//! Which part of a speech is about the bill in question, and who is behind that bill.

use itertools::Itertools;
use shingi_core::text::{fold, head};
use shingi_japanese::Document;

use crate::bill::{Bill, BillKind};
use crate::lists::bills::{AMENDMENTS, APPEALS, WRITTEN_OPINIONS};
use crate::lists::debate::PARTY;
use crate::reference::list::{BillList, bill_lists};
use crate::reference::numbered::citations;

/// Within this many characters a speech says what kind of bill it is on.
const OPENING: usize = 150;

/// Who is behind a bill. Attacking the executive opposes its budget, but supports a petition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposer {
    /// The mayor, governor or cabinet.
    Executive,
    /// Members, with a bill or an amendment.
    Members,
    /// A petition, or a resolution addressed to the government.
    Appeal,
}

/// A speech as it bears on one bill.
#[derive(Clone, Debug)]
pub struct Focus {
    /// The folded speech, with □ for each side and without parties.
    pub whole: String,
    /// The sentences on this bill, where the speech also takes up others.
    pub section: Option<String>,
    /// Who is behind the bill.
    pub proposer: Proposer,
    /// The bill as the speech cites it, if it has a number.
    pub bill: Option<Bill>,
}

impl Focus {
    /// `target` is the bill's number, name or both.
    pub fn new(speech: &str, target: &str) -> Self {
        let (text, target) = (fold(speech), fold(target));
        let hide = |text: &str| PARTY.replace_all(text, "").replace("賛成", "□").replace("反対", "□");
        let lists = bill_lists(&text, &[]);
        let asked = citations(&target, &[]).into_iter().flat_map(|citation| citation.bills).next();
        let bill = asked.map(|asked| as_spoken(&asked, &lists));
        let (mut section, mut has_others, mut is_inside) = (String::new(), false, false);
        for sentence in Document::new(&text).sentences() {
            let Some(bill) = &bill else { break };
            let lists = BillList::within(&lists, sentence.span());
            let cited = lists.iter().flat_map(BillList::bills).map(|cited| cited.original().label).collect_vec();
            if !cited.is_empty() {
                is_inside = cited.contains(&bill.original().label);
                has_others |= !is_inside;
            }
            if is_inside {
                section += sentence.text();
            }
        }
        let section = (has_others && !section.is_empty()).then(|| hide(&section));
        let proposer = proposer(bill.as_ref(), &target, if section.is_some() { "" } else { head(&text, OPENING) });
        Self { whole: hide(&text), section, proposer, bill }
    }
}

/// The bill as the speech cites it: a task file may shorten 議員提出議案第3号 to 議案第3号.
fn as_spoken(asked: &Bill, lists: &[BillList]) -> Bill {
    let spoken = lists.iter().flat_map(BillList::bills).filter(|bill| bill.original().label.ends_with(&asked.label));
    let closest = spoken.min_by_key(|bill| (bill.original().label.len(), bill.title.is_none()));
    closest.map_or_else(|| asked.clone(), Bill::original)
}

fn proposer(bill: Option<&Bill>, target: &str, opening: &str) -> Proposer {
    let words =
        bill.map(|bill| bill.label.clone() + bill.title.as_deref().unwrap_or_default()).unwrap_or_default() + target;
    match BillKind::of(&words) {
        BillKind::Petition | BillKind::Resolution => Proposer::Appeal,
        BillKind::Member if APPEALS.is_in(opening) => Proposer::Appeal,
        BillKind::Member => Proposer::Members,
        _ if AMENDMENTS.is_in(target) => Proposer::Members,
        _ if WRITTEN_OPINIONS.is_in(opening) => Proposer::Appeal,
        _ => Proposer::Executive,
    }
}

//! The sides that one speech takes, bill by bill.

use std::collections::BTreeMap;

use itertools::Itertools;
use shingi_core::text::sentences;
use shingi_core::{Span, phrases};

use super::floor::Floor;
use crate::reference::{List, Referent, lists};
use crate::statement::{Force, Statement, is_topic, statements};
use crate::{Bill, BillKind, Side};

/// Within this many bytes a speech says what it is about.
const OPENING: usize = 150;
/// A list within this many bytes of the end of its sentence is a heading: 次に、議案第3号です.
const HEADING_END: usize = 12;

/// How a statement picks out a bill, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// The sentence has no object, and the bill is the one last spoken of.
    Nearby,
    /// 全議案, その他の議案.
    Collective,
    /// 本案, or a declaration while one bill is in hand.
    InHand,
    /// By number or name.
    Cited,
}

/// A side on one bill.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub bill: Bill,
    pub side: Side,
    pub link: Link,
    pub sentence: Span,
    force: Force,
}

impl Claim {
    /// Whether the sentence leaves no doubt of either the bill or the side.
    pub fn is_explicit(&self) -> bool {
        self.link > Link::Nearby
    }
}

/// What a speech in folded `text` says.
pub(super) struct Reading {
    /// At most one for each bill.
    pub claims: Vec<Claim>,
    /// The bills that it takes up as topics.
    pub topics: Vec<Bill>,
}

pub(super) fn read(text: &str, floor: &Floor) -> Reading {
    let lists = lists(text, &floor.bills);
    let in_hand = floor.only_bill().into_iter().cloned().collect();
    let mut reader = Reader {
        floor,
        in_hand,
        topics: Vec::new(),
        claims: Vec::new(),
        collectives: Vec::new(),
        unresolved: Vec::new(),
    };

    for sentence in sentences(text) {
        let lists = List::within(&lists, sentence);
        let mut topics = lists
            .iter()
            .filter(|list| is_topic(text, sentence, list) || list.span.end + HEADING_END > sentence.end)
            .peekable();
        for statement in statements(text, sentence, lists) {
            topics.peeking_take_while(|list| list.span.start < statement.at).for_each(|list| reader.take_up(list));
            reader.add(&statement, sentence);
        }
        topics.for_each(|list| reader.take_up(list));
    }
    reader.expand_collectives();
    Reading {
        claims: strongest(reader.claims),
        topics: reader.topics.into_iter().unique_by(|bill| bill.label.clone()).collect(),
    }
}

struct Reader<'a> {
    floor: &'a Floor,
    /// What 本案 means at this point.
    in_hand: Vec<Bill>,
    topics: Vec<Bill>,
    claims: Vec<Claim>,
    /// Expanded last, when the exceptions are known.
    collectives: Vec<(Claim, Referent, Vec<Bill>)>,
    /// The sides taken on bills that cannot be told, with the kind of those bills.
    unresolved: Vec<(Side, BillKind)>,
}

impl Reader<'_> {
    fn take_up(&mut self, list: &List) {
        let is_topic = |referent: &&Referent| matches!(referent, Referent::Bill(_) | Referent::Name(_));
        let bills: Vec<Bill> =
            list.referents.iter().filter(is_topic).flat_map(|referent| self.resolve(referent)).collect();
        let is_off_floor = |only: &Bill| bills.iter().all(|bill| bill.original().label != only.original().label);
        if bills.is_empty() {
            return;
        }
        if list.span.start > OPENING && self.floor.only_bill().is_some_and(is_off_floor) {
            // After a digression to another bill, 本案 could be either.
            self.in_hand.clear();
        } else {
            self.topics.extend(bills.iter().cloned());
            self.in_hand = bills;
        }
    }

    fn on_floor(&self, words: &str) -> Vec<Bill> {
        let kind = BillKind::of(words);
        let fits = |bill: &&Bill| {
            bill.kind == kind
                && (kind != BillKind::Petition || words.contains(&*bill.series.chars().take(2).collect::<String>()))
        };
        self.floor.bills.iter().filter(fits).filter(|bill| !bill.is_amendment()).cloned().collect()
    }

    fn resolve(&self, referent: &Referent) -> Vec<Bill> {
        let one_in_hand =
            self.in_hand.iter().map(Bill::original).dedup_by(|a, b| a.label == b.label).exactly_one().ok();
        match referent {
            Referent::Bill(bill) => vec![bill.clone()],
            Referent::Name(name) => self.floor.named(name),
            Referent::This(words) => {
                let is_petition = BillKind::of(words) == BillKind::Petition;
                let fits = |bill: &Bill| {
                    let name = self.floor.title(bill).or(bill.name());
                    let is_budget = name.is_none_or(|name| name.contains("予算"));
                    (!is_petition || bill.kind == BillKind::Petition) && (is_budget || !words.contains("予算"))
                };
                if self.in_hand.iter().all(fits) { self.in_hand.clone() } else { Vec::new() }
            }
            Referent::Amendment => one_in_hand.iter().map(Bill::amendment).collect(),
            Referent::Original => one_in_hand.into_iter().collect(),
            Referent::Counted { words, count } => {
                [self.in_hand.clone(), self.on_floor(words), self.floor.bills.clone()]
                    .into_iter()
                    .find(|bills| {
                        bills.len() == *count && (!words.contains('提') || bills[0].kind == BillKind::of(words))
                    })
                    .unwrap_or_default()
            }
            Referent::All(_) | Referent::Rest { .. } | Referent::Others(_) => Vec::new(),
        }
    }

    /// Takes in a statement that names no bill.
    fn add_bare(&mut self, statement: &Statement, sentence: Span) {
        if statement.force == Force::Judgement {
            return;
        }
        let is_only_business = self.floor.only_bill().is_some();
        let is_on_business = statement.force >= Force::Declaration || is_only_business;
        // A closing 「反対討論とします」 sums up a speech on many bills, and says nothing of the last one.
        let is_summing_up = self.topics.iter().any(|topic| !self.in_hand.iter().any(|bill| bill.label == topic.label));
        let link = if is_on_business && !is_summing_up { Link::InHand } else { Link::Nearby };
        let is_on_whole_floor = self.in_hand.is_empty()
            && is_on_business
            && !is_only_business
            && !self.floor.is_partial
            && self.floor.bills.iter().all(|bill| bill.number.is_none());
        let bills = if is_on_whole_floor { &self.floor.bills } else { &self.in_hand };
        let claim =
            |bill: &Bill| Claim { bill: bill.clone(), side: statement.side, link, sentence, force: statement.force };
        self.keep(bills.iter().map(claim).collect(), statement);
    }

    fn add(&mut self, statement: &Statement, sentence: Span) {
        let Some(list) = statement.object else { return self.add_bare(statement, sentence) };
        let claim =
            |bill: Bill, link: Link| Claim { bill, side: statement.side, link, sentence, force: statement.force };
        let mut claims = Vec::new();
        for referent in &list.referents {
            let bills = self.resolve(referent);
            let first = list.bills().next();
            match referent {
                Referent::All(words) | Referent::Rest { words, .. } => {
                    self.collectives.push((
                        claim(Bill::group(words), Link::Collective),
                        referent.clone(),
                        list.excepted.clone(),
                    ));
                }
                Referent::Others(Some(count))
                    if !self.floor.is_partial && count + list.bills().count() == self.floor.bills.len() =>
                {
                    claims.extend(self.floor.bills.iter().map(|bill| claim(bill.clone(), Link::Collective)));
                }
                Referent::Others(count) => {
                    self.unresolved.push((statement.side, first.map_or(BillKind::Executive, |bill| bill.kind)));
                    let words = first.zip(*count).map(|(first, count)| format!("{}ほか{count}件", first.label));
                    claims.extend(words.map(|words| claim(Bill::group(&words), Link::Collective)));
                }
                Referent::Name(words) | Referent::Counted { words, .. }
                    if bills.is_empty() && statement.force > Force::Judgement =>
                {
                    // 「こうした条例案には…」 points back, and adds no bill.
                    if !phrases!("こうした このような そうした そのような こういう").is_in(words)
                    {
                        self.unresolved.push((statement.side, BillKind::of(words)));
                    }
                    if statement.force >= Force::Declaration && first.is_none() && words.chars().count() > 4 {
                        let bill =
                            if matches!(referent, Referent::Name(_)) { Bill::named(words) } else { Bill::group(words) };
                        claims.push(claim(bill, Link::Cited));
                    }
                }
                _ => {
                    let link = if matches!(referent, Referent::This(_)) { Link::InHand } else { Link::Cited };
                    claims.extend(bills.into_iter().map(|bill| claim(bill, link)));
                }
            }
        }
        let is_relative =
            list.referents.iter().any(|referent| matches!(referent, Referent::Amendment | Referent::Original));
        let cited: Vec<Bill> =
            claims.iter().filter(|claim| claim.link == Link::Cited).map(|claim| claim.bill.clone()).collect();
        if !cited.is_empty() && !is_relative {
            self.topics.extend(cited.iter().cloned());
            self.in_hand = cited;
        }
        self.keep(claims, statement);
    }

    fn keep(&mut self, claims: Vec<Claim>, statement: &Statement) {
        let has_petition = claims.iter().any(|claim| claim.bill.kind == BillKind::Petition);
        for mut claim in claims {
            let is_adopted = claim.bill.kind == BillKind::Petition
                || !has_petition && !matches!(claim.bill.series.as_str(), "議案" | "議" | "認定");
            if statement.on_adoption && !is_adopted {
                continue;
            }
            let recommendation = self.floor.recommendation(&claim.bill);
            // On a rejected petition, a bare 反対討論 may be against the petition or against its rejection.
            let is_ambiguous =
                statement.object.is_none() && claim.force < Force::Outcome && recommendation == Some(Side::Against);
            match (statement.on_report, recommendation) {
                (true, None) => continue,
                (true, Some(Side::Against)) => (claim.side, claim.force) = (claim.side.opposite(), Force::Outcome),
                (false, _) if is_ambiguous => continue,
                _ => {}
            }
            self.claims.push(claim);
        }
    }

    /// Lists the bills of 全議案 and その他の議案 where the floor and every exception are known.
    fn expand_collectives(&mut self) {
        let collectives = std::mem::take(&mut self.collectives);
        let opposed = self.claims.iter().map(|claim| claim.side.opposite()).unique().collect_vec();
        for (claim, referent, excepted) in
            collectives.into_iter().unique_by(|(claim, ..)| (claim.bill.label.clone(), claim.side))
        {
            let words = &claim.bill.label;
            let has_unknown_exceptions = self.unresolved.contains(&(claim.side.opposite(), BillKind::of(words)))
                || matches!(referent, Referent::Rest { narrowed, .. } if narrowed || excepted.is_empty() && !opposed.contains(&claim.side));
            let mut bills = if has_unknown_exceptions { Vec::new() } else { self.on_floor(words) };
            bills.retain(|bill| !excepted.iter().any(|other| other.label == bill.label));
            if bills.is_empty() || self.floor.is_partial {
                bills.push(claim.bill.clone());
            }
            self.claims.extend(bills.into_iter().map(|bill| Claim { bill, ..claim.clone() }));
        }
    }
}

/// The firmest claim on each bill; none where equally firm claims disagree.
fn strongest(claims: Vec<Claim>) -> Vec<Claim> {
    let mut by_bill: BTreeMap<String, Vec<Claim>> = BTreeMap::new();
    claims.into_iter().for_each(|claim| by_bill.entry(claim.bill.label.clone()).or_default().push(claim));
    let rank = |claim: &Claim| {
        let is_own = claim.link > Link::Collective && claim.force > Force::Judgement;
        (claim.link > Link::Nearby, is_own, claim.force > Force::Judgement, claim.force, claim.link)
    };
    let firmest = |claims: Vec<Claim>| {
        let best = claims.into_iter().max_set_by_key(rank);
        best.iter().map(|claim| claim.side).all_equal().then(|| best.into_iter().next()).flatten()
    };
    by_bill.into_values().filter_map(firmest).collect()
}

//! The sides that one speech takes, bill by bill.

use itertools::Itertools;
use shingi_core::Span;
use shingi_core::text::{fits, head};
use shingi_japanese::Document;

use super::agenda::Agenda;
use crate::bill::{Bill, BillKind};
use crate::lists::bills::POINTING_BACK;
use crate::position::Side;
use crate::reference::list::{BillList, Referent, bill_lists};
use crate::statement::{Firmness, Statement, is_topic, statements};

/// Within this many characters a speech says what it is about.
const OPENING: usize = 50;
/// A list within this many characters of the end of its sentence is a heading: 次に、議案第3号です.
const HEADING_END: usize = 3;
/// A name of no more characters than this is too general to stand for a bill.
const LONGEST_GENERAL_NAME: usize = 4;

/// How a statement picks out a bill, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tie {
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
pub(super) struct BillSide {
    pub bill: Bill,
    pub side: Side,
    pub tie: Tie,
    pub sentence: Span,
    pub firmness: Firmness,
}

impl Statement<'_> {
    fn on(&self, bill: Bill, tie: Tie, sentence: Span) -> BillSide {
        BillSide { bill, side: self.side, tie, sentence, firmness: self.firmness }
    }
}

/// What a speech says.
pub(super) struct SpeechSides {
    /// At most one for each bill.
    pub sides: Vec<BillSide>,
    /// The bills that it takes up as topics.
    pub topics: Vec<Bill>,
}

pub(super) fn read(speech: &Document, agenda: &Agenda) -> SpeechSides {
    let text = speech.text();
    let lists = bill_lists(text, &agenda.bills);
    let in_hand = agenda.only_bill().into_iter().cloned().collect();
    let mut reader = SideReader {
        agenda,
        opening_end: head(text, OPENING).len(),
        in_hand,
        topics: Vec::new(),
        claims: Vec::new(),
        collectives: Vec::new(),
        unresolved: Vec::new(),
    };

    for sentence in speech.sentences() {
        let lists = BillList::within(&lists, sentence.span());
        let is_heading = |list: &BillList| fits(&text[list.span.end..sentence.span().end], HEADING_END);
        let mut topics = lists.iter().filter(|list| is_topic(sentence, list) || is_heading(list)).peekable();
        for statement in statements(sentence, lists) {
            topics.peeking_take_while(|it| it.span.start < statement.span.start).for_each(|it| reader.take_up(it));
            reader.add(&statement, sentence.span());
        }
        topics.for_each(|list| reader.take_up(list));
    }
    reader.expand_collectives();
    SpeechSides {
        sides: strongest(reader.claims),
        topics: reader.topics.into_iter().unique_by(|bill| bill.label.clone()).collect(),
    }
}

struct SideReader<'a> {
    agenda: &'a Agenda,
    opening_end: usize,
    /// What 本案 means at this point.
    in_hand: Vec<Bill>,
    topics: Vec<Bill>,
    claims: Vec<BillSide>,
    /// Expanded last, when the exceptions are known.
    collectives: Vec<(BillSide, Referent, Vec<Bill>)>,
    /// The sides taken on bills that cannot be told, with the kind of those bills.
    unresolved: Vec<(Side, BillKind)>,
}

impl SideReader<'_> {
    fn take_up(&mut self, list: &BillList) {
        let is_topic = |referent: &&Referent| matches!(referent, Referent::Bill(_) | Referent::Name(_));
        let bills: Vec<Bill> =
            list.referents.iter().filter(is_topic).flat_map(|referent| self.resolve(referent)).collect();
        let is_off_agenda = |only: &Bill| bills.iter().all(|bill| bill.original().label != only.original().label);
        if bills.is_empty() {
            return;
        }
        if list.span.start > self.opening_end && self.agenda.only_bill().is_some_and(is_off_agenda) {
            // After a digression to another bill, 本案 could be either.
            self.in_hand.clear();
        } else {
            self.topics.extend(bills.iter().cloned());
            self.in_hand = bills;
        }
    }

    fn on_agenda(&self, words: &str) -> Vec<Bill> {
        let kind = BillKind::of(words);
        let fits = |bill: &&Bill| {
            bill.kind == kind
                && (kind != BillKind::Petition || words.contains(&*bill.series.chars().take(2).collect::<String>()))
        };
        self.agenda.bills.iter().filter(fits).filter(|bill| !bill.is_amendment()).cloned().collect()
    }

    fn resolve(&self, referent: &Referent) -> Vec<Bill> {
        let one_in_hand =
            self.in_hand.iter().map(Bill::original).dedup_by(|a, b| a.label == b.label).exactly_one().ok();
        match referent {
            Referent::Bill(bill) => vec![bill.clone()],
            Referent::Name(name) => self.agenda.named(name),
            Referent::This(words) => {
                let is_petition = BillKind::of(words) == BillKind::Petition;
                let fits = |bill: &Bill| {
                    let name = self.agenda.title(bill).or(bill.name());
                    let is_budget = name.is_none_or(|name| name.contains("予算"));
                    (!is_petition || bill.kind == BillKind::Petition) && (is_budget || !words.contains("予算"))
                };
                if self.in_hand.iter().all(fits) { self.in_hand.clone() } else { Vec::new() }
            }
            Referent::Amendment => one_in_hand.iter().map(Bill::amendment).collect(),
            Referent::Original => one_in_hand.into_iter().collect(),
            Referent::Counted { words, count } => {
                [self.in_hand.clone(), self.on_agenda(words), self.agenda.bills.clone()]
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
        if statement.firmness == Firmness::Judgement {
            return;
        }
        let is_only_business = self.agenda.only_bill().is_some();
        let is_on_business = statement.firmness >= Firmness::Declaration || is_only_business;
        // A closing 「反対討論とします」 sums up a speech on many bills, and says nothing of the last one.
        let is_summing_up = self.topics.iter().any(|topic| !self.in_hand.iter().any(|bill| bill.label == topic.label));
        let tie = if is_on_business && !is_summing_up { Tie::InHand } else { Tie::Nearby };
        let is_on_whole_agenda = self.in_hand.is_empty()
            && is_on_business
            && !is_only_business
            && !self.agenda.is_partial
            && self.agenda.bills.iter().all(|bill| bill.number.is_none());
        let bills = if is_on_whole_agenda { &self.agenda.bills } else { &self.in_hand };
        let claim = |bill: &Bill| statement.on(bill.clone(), tie, sentence);
        self.keep(bills.iter().map(claim).collect(), statement);
    }

    fn add(&mut self, statement: &Statement, sentence: Span) {
        let Some(list) = statement.object else { return self.add_bare(statement, sentence) };
        let claim = |bill: Bill, tie: Tie| statement.on(bill, tie, sentence);
        let mut claims = Vec::new();
        for referent in &list.referents {
            let bills = self.resolve(referent);
            let first = list.bills().next();
            match referent {
                Referent::All(words) | Referent::Rest { words, .. } => {
                    let group = claim(Bill::group(words), Tie::Collective);
                    self.collectives.push((group, referent.clone(), list.excepted.clone()));
                }
                Referent::Others(Some(count))
                    if !self.agenda.is_partial && count + list.bills().count() == self.agenda.bills.len() =>
                {
                    claims.extend(self.agenda.bills.iter().map(|bill| claim(bill.clone(), Tie::Collective)));
                }
                Referent::Others(count) => {
                    self.unresolved.push((statement.side, first.map_or(BillKind::Executive, |bill| bill.kind)));
                    let words = first.zip(*count).map(|(first, count)| format!("{}ほか{count}件", first.label));
                    claims.extend(words.map(|words| claim(Bill::group(&words), Tie::Collective)));
                }
                Referent::Name(words) | Referent::Counted { words, .. }
                    if bills.is_empty() && statement.firmness > Firmness::Judgement =>
                {
                    // 「こうした条例案には…」 points back, and adds no bill.
                    if !POINTING_BACK.is_in(words) {
                        self.unresolved.push((statement.side, BillKind::of(words)));
                    }
                    if statement.firmness >= Firmness::Declaration
                        && !words.starts_with("その")
                        && first.is_none()
                        && !fits(words, LONGEST_GENERAL_NAME)
                    {
                        let bill =
                            if matches!(referent, Referent::Name(_)) { Bill::named(words) } else { Bill::group(words) };
                        claims.push(claim(bill, Tie::Cited));
                    }
                }
                _ => {
                    let tie = if matches!(referent, Referent::This(_)) { Tie::InHand } else { Tie::Cited };
                    claims.extend(bills.into_iter().map(|bill| claim(bill, tie)));
                }
            }
        }
        let is_relative =
            list.referents.iter().any(|referent| matches!(referent, Referent::Amendment | Referent::Original));
        let cited: Vec<Bill> =
            claims.iter().filter(|claim| claim.tie == Tie::Cited).map(|claim| claim.bill.clone()).collect();
        if !cited.is_empty() && !is_relative {
            self.topics.extend(cited.iter().cloned());
            self.in_hand = cited;
        }
        self.keep(claims, statement);
    }

    fn keep(&mut self, claims: Vec<BillSide>, statement: &Statement) {
        let has_petition = claims.iter().any(|claim| claim.bill.kind == BillKind::Petition);
        for mut claim in claims {
            let is_adopted = claim.bill.kind == BillKind::Petition
                || !has_petition && !matches!(claim.bill.series.as_str(), "議案" | "議" | "認定");
            if statement.on_adoption && !is_adopted {
                continue;
            }
            let recommendation = self.agenda.recommendation(&claim.bill);
            // On a rejected petition, a bare 反対討論 may be against the petition or against its rejection.
            let is_ambiguous = statement.object.is_none()
                && claim.firmness < Firmness::Outcome
                && recommendation == Some(Side::Against);
            match (statement.on_report, recommendation) {
                (true, None) => continue,
                (true, Some(Side::Against)) => {
                    (claim.side, claim.firmness) = (claim.side.opposite(), Firmness::Outcome)
                }
                (false, _) if is_ambiguous => continue,
                _ => {}
            }
            self.claims.push(claim);
        }
    }

    /// Lists the bills of 全議案 and その他の議案 where the agenda and every exception are known.
    fn expand_collectives(&mut self) {
        let collectives = std::mem::take(&mut self.collectives);
        let opposed = self.claims.iter().map(|claim| claim.side.opposite()).unique().collect_vec();
        for (claim, referent, excepted) in
            collectives.into_iter().unique_by(|(claim, ..)| (claim.bill.label.clone(), claim.side))
        {
            let words = &claim.bill.label;
            let has_unknown_exceptions = self.unresolved.contains(&(claim.side.opposite(), BillKind::of(words)))
                || matches!(referent, Referent::Rest { narrowed, .. } if narrowed || excepted.is_empty() && !opposed.contains(&claim.side));
            let mut bills = if has_unknown_exceptions { Vec::new() } else { self.on_agenda(words) };
            bills.retain(|bill| !excepted.iter().any(|other| other.label == bill.label));
            if bills.is_empty() || self.agenda.is_partial {
                bills.push(claim.bill.clone());
            }
            self.claims.extend(bills.into_iter().map(|bill| BillSide { bill, ..claim.clone() }));
        }
    }
}

/// The firmest claim on each bill; none where equally firm claims disagree.
fn strongest(claims: Vec<BillSide>) -> Vec<BillSide> {
    let rank = |claim: &BillSide| {
        let is_own = claim.tie > Tie::Collective && claim.firmness > Firmness::Judgement;
        (claim.tie > Tie::Nearby, is_own, claim.firmness > Firmness::Judgement, claim.firmness, claim.tie)
    };
    let firmest = |claims: Vec<BillSide>| {
        let best = claims.into_iter().max_set_by_key(rank);
        best.iter().map(|claim| claim.side).all_equal().then(|| best.into_iter().next()).flatten()
    };
    let by_bill = claims.into_iter().into_group_map_by(|claim| claim.bill.label.clone()).into_values();
    by_bill.filter_map(firmest).sorted_by(|a, b| a.bill.label.cmp(&b.bill.label)).collect()
}

//! What is before the assembly, followed through the chair's words.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::{fits, fold};
use shingi_core::{SpeakerRole, Speech};
use shingi_japanese::Document;
use shingi_learn::retrieval::{Term, terms};

use crate::bill::{Bill, BillKind};
use crate::lists::debate::BUSINESS;
use crate::lists::procedure::{LISTED_NAME, RECOMMENDATION, SETTLED};
use crate::lists::references::FILLER;
use crate::position::Side;
use crate::reference::list::{Referent, bill_lists};
use crate::reference::numbered::citations;

/// More bills than this in one sitting are not a real agenda.
const MOST_BILLS: usize = 1000;
/// A line of more characters than this holds more than a bill's number.
const LONGEST_NUMBER_LINE: usize = 20;
/// A name means a bill whose title has this share of its terms.
const LEAST_SHARE_OF_NAME: f32 = 0.8;

/// The label and title of each bill that folded `text` cites with one.
fn titles(text: &str) -> impl Iterator<Item = (String, String)> + use<> {
    citations(text, &[])
        .into_iter()
        .flat_map(|citation| citation.bills)
        .filter_map(|bill| Some((bill.label, bill.title?)))
}

/// The business in hand, and what the meeting has said of bills so far.
#[derive(Default)]
pub(super) struct Agenda {
    /// The bills under debate.
    pub bills: Vec<Bill>,
    /// The chair called more bills than are listed.
    pub is_partial: bool,
    titles: FxHashMap<String, String>,
    recommendations: FxHashMap<String, Side>,
}

impl Agenda {
    /// The bill in hand, when the chair called just one.
    pub fn only_bill(&self) -> Option<&Bill> {
        self.bills.iter().exactly_one().ok().filter(|_| !self.is_partial)
    }

    /// Takes note of a speech that is not itself debate.
    pub fn follow(&mut self, speech: &Speech, document: &Document) {
        let is_chair = speech.role == SpeakerRole::Chair;
        let is_report = speech.role != SpeakerRole::Official && speech.text.contains("すべきもの");
        if !(is_chair || is_report || speech.speaker.is_none()) || !BUSINESS.is_in(&speech.text) {
            return;
        }
        let text = fold(&speech.text);
        // A heading ends with its line, which folding would hide.
        speech.text.lines().filter(|line| line.contains('号')).for_each(|line| self.note_titles(&fold(line)));
        self.note_titles(&text);
        self.note_listed_titles(&speech.text);
        if is_chair {
            self.call(document, &text);
        }
        self.note_recommendations(&text);
    }

    fn call(&mut self, document: &Document, text: &str) {
        let settled = SETTLED.find_iter(text).last().map(|settled| settled.end());
        if settled.is_some() && self.bills.len() == 1 {
            self.bills.clear();
        }
        let text = &text[settled.unwrap_or(0)..];
        let since = document.sentences().rev().map(|it| fold(it.text())).take_while(|it| !SETTLED.is_match(it));
        let opening = since.into_iter().find(|sentence| sentence.contains("討論"));
        let narrowed = opening.map(|sentence| self.called(&sentence)).filter(|(bills, _)| !bills.is_empty());
        let (mut bills, is_partial) = narrowed.unwrap_or_else(|| self.called(text));
        if bills.is_empty() && text.contains("議題と") {
            let name = |line: &str| Some(Bill::named(&LISTED_NAME.captures(&fold(line))?["name"]));
            bills = document
                .sentences()
                .flat_map(|it| it.text().split_terminator(['\n', '。']))
                .filter_map(|line| name(line.rsplit("この際、").next()?))
                .collect();
        } else if bills.is_empty()
            || bills.iter().all(Bill::is_amendment) && !self.bills.is_empty() && !text.contains("討論")
        {
            return;
        }
        bills.truncate(MOST_BILLS);
        (self.bills, self.is_partial) = (bills, is_partial);
    }

    fn called(&self, text: &str) -> (Vec<Bill>, bool) {
        let lists = bill_lists(text, &self.bills);
        let bills: Vec<Bill> =
            lists.iter().flat_map(|list| list.bills()).unique_by(|bill| &bill.label).cloned().collect();
        let is_partial = lists.iter().flat_map(|list| &list.referents).any(|referent| match referent {
            Referent::Others(count) => count.is_none_or(|count| count >= bills.len()),
            _ => false,
        });
        (bills, is_partial)
    }

    /// Where the chair named nothing, as with a motion, the first speaker's names stand for later ones.
    pub fn adopt<'a>(&mut self, bills: impl Iterator<Item = &'a Bill>) {
        if self.bills.is_empty() {
            self.bills = bills.filter(|bill| bill.number.is_none() && bill.kind != BillKind::Group).cloned().collect();
            self.is_partial = true;
        }
    }

    /// Remembers the titles that `text` gives. The first one heard stays.
    pub fn note_titles(&mut self, text: &str) {
        for (label, title) in titles(text) {
            self.titles.entry(label).or_insert(title);
        }
    }

    /// A printed list may give the number on one line and the title on the next.
    fn note_listed_titles(&mut self, source: &str) {
        for (line, next) in source
            .lines()
            .tuple_windows()
            .filter(|(line, _)| fits(line.trim(), LONGEST_NUMBER_LINE) && line.contains('号'))
        {
            let line = fold(line);
            if citations(&line, &[]).first().is_some_and(|citation| citation.span.len() == line.len()) {
                self.titles.extend(titles(&(line + &fold(next))));
            }
        }
    }

    fn note_recommendations(&mut self, text: &str) {
        if !RECOMMENDATION.is_match(text) {
            return;
        }
        let mut cited = citations(text, &[]).into_iter().peekable();
        for outcome in RECOMMENDATION.captures_iter(text) {
            let at = outcome.get_match().start();
            let mut bills: Vec<Bill> = cited
                .peeking_take_while(|citation| citation.span.start < at)
                .flat_map(|citation| citation.bills)
                .collect();
            if let ([], [only]) = (&bills[..], &self.bills[..]) {
                bills.push(only.clone());
            }
            if outcome.name("neither").is_none() {
                let side = if outcome.name("against").is_some() { Side::Against } else { Side::For };
                self.recommendations.extend(bills.into_iter().map(|bill| (bill.label, side)));
            }
        }
    }

    /// The side that the committee's report takes. The executive's bills are nearly always reported favourably.
    pub fn recommendation(&self, bill: &Bill) -> Option<Side> {
        let usual = matches!(bill.kind, BillKind::Executive | BillKind::Approval) && !bill.is_amendment();
        self.recommendations.get(&bill.label).copied().or(usual.then_some(Side::For))
    }

    /// The title of `bill`, or of the bill that it amends.
    pub fn title(&self, bill: &Bill) -> Option<&str> {
        self.titles.get(&bill.original().label).map(String::as_str)
    }

    /// The bills under debate that `name` can only mean.
    pub fn named(&self, name: &str) -> Vec<Bill> {
        let essence = |name: &str| terms(&FILLER.replace_all(&name.replace("法律", "法"), "、"));
        let title = |bill: &'_ Bill| self.title(bill).or(bill.name()).map(str::to_owned);
        let wanted = essence(name);
        if wanted == terms("予算") && self.bills.iter().all(|bill| bill.label.ends_with("予算")) {
            return self.bills.clone();
        }
        if let [motion] = &self.bills[..]
            && [name, &motion.label].iter().all(|name| name.ends_with("動議"))
        {
            return self.bills.clone();
        }
        let holds = |held: &[Term]| {
            wanted.iter().filter(|term| held.contains(term)).count() as f32 >= LEAST_SHARE_OF_NAME * wanted.len() as f32
        };
        let fits = |title: &str| holds(&essence(title)) && (title.contains("補正") || !name.contains("補正"));
        let mut matches: Vec<(&Bill, String)> =
            self.bills.iter().filter_map(|bill| Some((bill, title(bill).filter(|title| fits(title))?))).collect();
        if matches.len() > 1 {
            let is_general = wanted == terms("予算") || wanted == terms("決算");
            matches.retain(|(_, title)| {
                title.contains("補正") == name.contains("補正") && (!is_general || title.contains("一般会計"))
            });
        }
        match &matches[..] {
            [(bill, _)] if !wanted.is_empty() || self.bills.len() == 1 => vec![(*bill).clone()],
            _ => Vec::new(),
        }
    }
}

//! Lists of bills, by number, by name or in general words.

use shingi_core::Span;
use shingi_core::numeral::parse_integer;
use shingi_core::text::{Normalized, fits, tail};

use super::numbered::{LONGEST_JOINT, citations};
use crate::bill::Bill;
use crate::lists::bills::EXCEPTING;
use crate::lists::references::{AMENDS, JOINT, NAME_END, NAME_START, PHRASE, WHOLE_SCOPE};

/// The most characters in the name of a bill.
const LONGEST_NAME: usize = 90;

/// What a phrase stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Referent {
    /// 議案第3号.
    Bill(Bill),
    /// 一般会計予算.
    Name(String),
    /// 本案, この請願.
    This(String),
    /// 修正案, of the bill in hand.
    Amendment,
    /// 原案.
    Original,
    /// 知事提出の全議案.
    All(String),
    /// その他の議案.
    Rest {
        /// As spoken.
        words: String,
        /// Further words, such as a party's name, pick among the rest.
        narrowed: bool,
    },
    /// 予算三案, 両議案.
    Counted {
        /// As spoken.
        words: String,
        /// How many.
        count: usize,
    },
    /// The unnamed bills of 第1号議案外22件, or of a range with gaps.
    Others(Option<usize>),
}

/// Referents that are joined by commas and "and", and so share what is said of them.
#[derive(Clone, Debug)]
pub struct BillList {
    /// Its place in the text.
    pub span: Span,
    /// What it lists.
    pub referents: Vec<Referent>,
    /// The bills of 「…を除く」.
    pub excepted: Vec<Bill>,
}

impl BillList {
    fn new(span: Span, referents: Vec<Referent>) -> Self {
        Self { span, referents, excepted: Vec::new() }
    }

    /// Those of `lists`, which are in order, that end in `span`.
    pub fn within(lists: &[Self], span: Span) -> &[Self] {
        let rest = &lists[lists.partition_point(|list| list.span.end <= span.start)..];
        &rest[..rest.partition_point(|list| list.span.end <= span.end)]
    }

    /// The bills that it cites by number.
    pub fn bills(&self) -> impl Iterator<Item = &Bill> {
        self.referents.iter().filter_map(|referent| if let Referent::Bill(bill) = referent { Some(bill) } else { None })
    }

    /// Takes in the phrase that follows after `gap`, or hands it back.
    fn absorb(&mut self, gap: &str, next: Self, text: &str) -> Option<Self> {
        let last = self.referents.last_mut();
        match (last, &next.referents[..]) {
            (Some(Referent::Bill(bill)), [Referent::Amendment]) if AMENDS.is_match(gap) => *bill = bill.amendment(),
            (Some(Referent::Bill(_)), [Referent::Original]) if AMENDS.is_match(gap) => {}
            _ if !fits(gap, LONGEST_JOINT) || !JOINT.is_match(gap) => return Some(next),
            (_, [Referent::Rest { .. }]) if next.span.slice(text).starts_with(['を', '以']) => {
                self.excepted = self.bills().cloned().collect();
                self.referents = next.referents;
            }
            // A count after a list sums it up, unless the list only opens it.
            (_, [Referent::Counted { count, words }]) if !words.contains("提") => {
                let unnamed = count.saturating_sub(self.referents.len());
                self.referents.extend((unnamed > 0).then_some(Referent::Others(Some(unnamed))));
            }
            // 「議案第3号について、修正案に…」 names the bill only as the topic.
            (_, [Referent::Amendment | Referent::Original | Referent::This(_) | Referent::Name(_)])
                if gap.contains("について") =>
            {
                return Some(next);
            }
            _ => self.referents.extend(next.referents),
        }
        self.span.end = next.span.end;
        None
    }
}

/// Every reference in `text`, in order. `known` bills are also found by their full names.
pub fn bill_lists(text: &str, known: &[Bill]) -> Vec<BillList> {
    let folded = Normalized::new(text);
    let text = folded.text();
    let mut phrases = Mentions::default();
    for citation in citations(text, known) {
        let gaps = citation.has_gaps.then_some(Referent::Others(None));
        phrases.add(citation.span, citation.bills.into_iter().map(Referent::Bill).chain(gaps).collect());
    }
    for bill in known.iter().filter(|bill| bill.number.is_none()) {
        for (start, name) in text.match_indices(&bill.label) {
            phrases.add(Span::new(start, start + name.len()), vec![Referent::Bill(bill.clone())]);
        }
    }
    for parts in PHRASE.captures_iter(text) {
        phrases.add(Span::new(parts.get_match().start(), parts.get_match().end()), vec![referent(&parts)]);
    }
    for end in NAME_END.captures_iter(text).filter_map(|parts| parts.name("end")) {
        let earliest =
            phrases.end_before(end.start()).max(end.start() - tail(&text[..end.start()], LONGEST_NAME).len());
        let Some(lead) = text.get(earliest..end.start()) else { continue };
        let name = text[earliest + NAME_START.find(lead).map_or(0, |opening| opening.end())..end.end()]
            .trim_start_matches('と')
            .trim_start_matches("及び")
            .trim_start_matches("並びに");
        phrases.add(Span::new(end.end() - name.len(), end.end()), vec![Referent::Name(name.to_owned())]);
    }
    let mut lists: Vec<BillList> = Vec::new();
    for phrase in phrases.0.into_values() {
        let unjoined = match lists.last_mut() {
            Some(list) => list.absorb(&text[list.span.end..phrase.span.start], phrase, text),
            None => Some(phrase),
        };
        lists.extend(unjoined);
    }
    lists.iter_mut().for_each(|list| list.span = folded.source_span(list.span));
    lists
}

/// Phrases by their start. Of two that overlap, the first to be added stays.
#[derive(Default)]
struct Mentions(std::collections::BTreeMap<usize, BillList>);

impl Mentions {
    fn add(&mut self, span: Span, referents: Vec<Referent>) {
        if self.end_before(span.end) <= span.start {
            self.0.insert(span.start, BillList::new(span, referents));
        }
    }

    /// The end of the last phrase that starts before `at`.
    fn end_before(&self, at: usize) -> usize {
        self.0.range(..at).next_back().map_or(0, |(_, phrase)| phrase.span.end)
    }
}

fn referent(parts: &regex::Captures) -> Referent {
    let words = parts[0].to_owned();
    let has = |name: &str| parts.name(name).is_some();
    let count = |name: &str| parts.name(name).and_then(|count| usize::try_from(parse_integer(count.as_str())?).ok());
    if has("rest") {
        let words = EXCEPTING.strip_prefix(&words).map_or(words.clone(), |rest| format!("その他の{rest}"));
        Referent::Rest { words, narrowed: !WHOLE_SCOPE.is_match(&parts["scope"]) }
    } else if has("all") {
        Referent::All(words)
    } else if has("others") {
        Referent::Others(count("more"))
    } else if has("counted") {
        Referent::Counted { words, count: count("count").unwrap_or(2) }
    } else if has("amendment") {
        Referent::Amendment
    } else if has("original") {
        Referent::Original
    } else {
        Referent::This(words)
    }
}

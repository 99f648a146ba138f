//! The ways in which speakers refer to bills. All text here is folded.

mod numbered;

use shingi_core::Span;
use shingi_core::numeral::parse_integer;
use shingi_core::text::tail;

pub(crate) use numbered::citations;

use crate::{Bill, Pattern, pattern, span_of};

const NUMBER: &str = "[0-9〇一二三四五六七八九十百千]+";
const PROPOSER: &str = "(?:(?:知事|[市区町村]長|当局|内閣|議員)(?:より|から)?(?:提出|提案)(?:された|の)?)";
const MATTER: &str = "(?:諸?議案|案件|請願|陳情|意見書案?)";
/// The most characters in the name of a bill.
const LONGEST_NAME: usize = 90;
/// The most bytes between two references of one list.
const LONGEST_JOINT: usize = 60;

static PHRASE: Pattern = pattern!(
    "(?<rest>",
    PROPOSER,
    "?(?:その他|そのほか|その余|それ以外|これ以外|以外|を除く|を除き、|残りの|残る|残余|他の|ほかの)",
    "(?<scope>[^、。にはをが]{0,16}?)(?:",
    MATTER,
    "|",
    NUMBER,
    "件)(?:全て|すべて)?)",
    "|(?<all>",
    PROPOSER,
    "?(?:(?:全ての|すべての|全)(?:",
    NUMBER,
    ")?",
    PROPOSER,
    "?",
    MATTER,
    "|議案の?(?:全て|すべて)))",
    "|(?<others>(?:[外他]|ほか)、?(?:議案|請願|陳情)?(?<more>",
    NUMBER,
    ")(?:議案|件|案))",
    "|(?<counted>",
    PROPOSER,
    "?(?:[0-9一-龠]*予算|請願|陳情|議案)?(?:(?<count>",
    NUMBER,
    ")(?:つの|件の)?|両)(?:議案|法律案|法案|案件|請願|陳情|案|件))",
    "|(?<amendment>(?:本|この)?(?:修正案|修正動議))|(?<original>(?:修正部分を除く)?原案)",
    "|(?<this>(?:本|この|当該?)(?:議案|請願書?|陳情書?|意見書案?|決議案?|条例(?:改正)?案?|改正案|法律案|法案|(?:補正)?予算案?|決算(?:認定)?|動議|案|件))",
);
static NAME_END: Pattern = pattern!(
    r"(?<end>法律案|法案|改正案?|条例案?(?:の制定)?|予算案?(?:\([^()]*\))?|決算(?:の?認定)?|計算書|意見書案?|決議案?|動議|請願|陳情|条約|協定|の件)」?",
    r"(?:\([^()]*\))?(?:について|につき|に対[しす]|に[はも、賛反断強]|は|、|及び|並びに|と[^ぁ-ん]|」|外|を、?(?:議題|一括|採択|不採択)|の(?:不?採択|討論|委員|是認)|への)",
);
static NAME_START: Pattern = pattern!(
    "^.*(?:[。、「]|となりました|なって(?:おります|いる|います)|され(?:ました|た|ております|ている)|代表(?:いた)?し(?:まし)?て?|私は|ただいまの|提出の|",
    "(?:案|予算|条例)(?:及び|並びに)|日程第",
    NUMBER,
    ")",
);
static JOINT: Pattern = pattern!(
    "^(?:[、,・「」案]|\\(案\\)|について|まで|の|と|及び|および|並びに|ならびに|そして|また|さらに|同じく|同|是認|以上|合わせて|計|合計|[外他]|ほか|を(?:初|はじ|始)め(?:とする)?|",
    "を含む|日程第",
    NUMBER,
    ")*$",
);
static AMENDS: Pattern = pattern!("^(?:について)?(?:に対する|への|の|に係る)?、?$");

/// What a phrase stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Referent {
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
    /// その他の議案. It is `narrowed` when further words, such as a party's name, pick among the rest.
    Rest { words: String, narrowed: bool },
    /// 予算三案, 両議案.
    Counted { words: String, count: usize },
    /// The unnamed bills of 第1号議案外22件, or of a range with gaps.
    Others(Option<usize>),
}

/// Referents that are joined by commas and "and", and so share what is said of them.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub span: Span,
    pub referents: Vec<Referent>,
    /// The bills of 「…を除く」.
    pub excepted: Vec<Bill>,
}

impl List {
    fn new(span: Span, referents: Vec<Referent>) -> Self {
        Self { span, referents, excepted: Vec::new() }
    }

    /// Those of `lists`, which are in order, that lie in `span`.
    pub fn within(lists: &[Self], span: Span) -> &[Self] {
        let rest = &lists[lists.partition_point(|list| list.span.start < span.start)..];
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
            _ if gap.len() > LONGEST_JOINT || !JOINT.is_match(gap) => return Some(next),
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
pub(crate) fn lists(text: &str, known: &[Bill]) -> Vec<List> {
    let mut phrases = Phrases::default();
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
        phrases.add(span_of(parts.get_match()), vec![referent(&parts)]);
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
    let mut lists: Vec<List> = Vec::new();
    for phrase in phrases.0.into_values() {
        let unjoined = match lists.last_mut() {
            Some(list) => list.absorb(&text[list.span.end..phrase.span.start], phrase, text),
            None => Some(phrase),
        };
        lists.extend(unjoined);
    }
    lists
}

/// Phrases by their start. Of two that overlap, the first to be added stays.
#[derive(Default)]
struct Phrases(std::collections::BTreeMap<usize, List>);

impl Phrases {
    fn add(&mut self, span: Span, referents: Vec<Referent>) {
        if self.end_before(span.end) <= span.start {
            self.0.insert(span.start, List::new(span, referents));
        }
    }

    /// The end of the last phrase that starts before `at`.
    fn end_before(&self, at: usize) -> usize {
        self.0.range(..at).next_back().map_or(0, |(_, phrase)| phrase.span.end)
    }
}

fn referent(parts: &regex::Captures) -> Referent {
    static WHOLE_SCOPE: Pattern = pattern!("^(?:の|全て|すべて|全|各|", PROPOSER, "|", NUMBER, "件?)*$");
    let words = parts[0].to_owned();
    let has = |name: &str| parts.name(name).is_some();
    let count = |name: &str| parts.name(name).and_then(|count| usize::try_from(parse_integer(count.as_str())?).ok());
    if has("rest") {
        let words = ["を除く", "を除き、", "以外の"]
            .iter()
            .find_map(|lead| words.strip_prefix(lead))
            .map_or(words.clone(), |rest| format!("その他の{rest}"));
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

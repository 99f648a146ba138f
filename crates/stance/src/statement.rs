//! Sentences in which speakers take a side of their own.

use shingi_core::text::{head, tail};
use shingi_core::{Span, phrases};

use crate::reference::{List, Referent};
use crate::{Pattern, Side, pattern, span_of};

/// A list further than this many bytes before a word is not its object.
const LONGEST_GAP: usize = 900;
/// The same for a list after the word.
const LONGEST_GAP_AFTER: usize = 60;
/// A name within this many bytes of the start of its sentence may be its topic.
const SENTENCE_OPENING: usize = 30;
/// How many characters are read before a word for its object, and after it for its force.
const LEAD: usize = 120;
const SEQUEL: usize = 60;

const REGARDING: &str = "(?:に(?:ついて|つきまして|対し(?:まし)?て?|対する)?は?|への)$";

static WORD: Pattern = pattern!(
    "(?<plain>賛成|反対)|(?<adopt>不?採択)(?:と|に|を|が)?(?:(?:す|する|される|されます)(?:べき|よう|ことを)|の立場|(?:強く)?(?:求め|主張|お願い)|妥当)",
    "|(?<refuse>(?:同意|承認|認定|容認|賛同|承服)(?:することは|は)?(?:でき(?:ません|ない)|(?:いた)?しかね|しない|しません)|",
    "認め(?:られ|ることは?でき|るわけには(?:いき|まいり))(?:ません|ない)|(?:否決|不認定|不承認)(?:と?すべき|の立場))",
    "|(?<agree>賛意を表|賛同(?:いた)?します|(?:可決|認定|承認)(?:すべき|の立場|する立場))",
);
static DECLARES: Pattern = pattern!(
    "^(?:(?:の|する|という|との)?立場(?:から|で|より|に立|を(?:表明|明ら|明確|とり|取り))|",
    "(?:の|する)?(?:討論|意見)(?:を(?:行[いわうっ]|いた|し[まてた]|させ|終|一括|述べ[まさ]|申し)|と(?:いた|し|させ)|いた|し[また]|させ|に(?:参加|[代か]え)|です|であり)|する(?:議案|案件|の)は、?(?:議案|第))",
);
static AFFIRMS: Pattern = pattern!(
    "^(?:(?:を|と)?(?:いた|致)?し(?:ます|たい)|(?:を|と)?させていただ[きく]|です|であります|でございます|であることを|せざるを[得え](?:ま|ない)|",
    "を?(?:する|いたす)(?:もの|ところ|次第|こと)(?:です|であります|である|でござ|と(?:いた)?します|を(?:表明|申し))|(?:の(?:意思?|態度))?を表[明しす]|",
    "(?:の|する|をする)?(?:主な|最大の|第.の)?理由)",
);
static CONTINUES: Pattern =
    pattern!("^(?:、|を?(?:いた)?し(?:まして|て)?、|するとともに|であり、|とし、|し[^たてまなか])");
static DENIES: Pattern = pattern!(
    "^(?:(?:すること|と)?[はがも]?、?(?:到底)?でき(?:ません|ない|かね)|(?:いた)?し(?:かね|ません|難|がた)|するわけには)"
);
static NOT_OWN: Pattern = pattern!(
    "^[^、]{0,24}?(?:との(?:意見|討論|発言|声)|旨の|という(?:意見|声|方|人)|討論が|意見が|述べられ|(?:ました|でした)(?:。|が|けれ)|のか|でしょうか|",
    "(?:もの|わけ)では(?:あり|な|ござ)|理由[はがも](?:あり|な|見|ござ))",
);
static REPORTED: Pattern = pattern!(
    "(?:(?:あり|出され|述べられ|なされ|決し|決定(?:を)?(?:いた)?し|決定され)ました|た次第であります|たところであります)。?$"
);
/// What follows 採択すべき when it is the committee's finding, or is denied.
static DISOWNED: Pattern = pattern!(
    "^(?:もの)?(?:と(?:決|され|し[たて]|の[意報討]|の立場から、?「|いう[意報])|では|でない|か[。、どと])|^.{0,8}委員"
);
/// Words that may stand between an object and its verb.
static ASIDE: Pattern = pattern!(
    "(?:[、,]|(?:私|わたくし|我々|われわれ)(?:たち|ども|達)?(?:[^、]{0,20}(?:党|団|会派?|クラブ))?(?:として|といたしまして)?[はも]|",
    "(?:我が|わが|当)(?:党|会派)(?:として)?[はも]|(?:会派|[^、に]{2,24})を代表(?:いた)?し(?:まし)?て?|いずれ(?:について)?に?も|それぞれに?|全て|すべて|",
    "これ(?:ら)?(?:に(?:対して?|ついて)?は?|は)|[^、]{1,15}(?:党|議員団)(?:として)?は|まず|ともに|一括して|断固(?:として)?|強く|明確に|改めて|到底|絶対に?|大いに|基本的に|全面的に|とても|どうしても|あえて|速やかに|ぜひ(?:とも)?)$",
);
static OBJECT_MARK: Pattern = pattern!(
    "^」?(?:案|\\(案\\))?(?:まで)?(?:について)?(?:の(?:議案|件|認定|是認|制定|提出))?(?:に(?:ついて|つき(?:まして)?|対し(?:まし)?て?|対する|関し(?:まし)?て)?の?|への|の|を)?[はも]?$",
);
static TOPIC_MARK: Pattern =
    pattern!("^」?(?:案|\\(案\\))?(?:まで)?(?:は|も|に[は、]|について|につき|に対し|に関し|ですが|でありますが)");
static OWN_OBJECT: Pattern =
    pattern!("(?:に|は|も|が|を|の|について|つきまして|対し(?:まし)?て?|対する|関して|[一-龠ァ-ー])$");
static ADVERBIAL: Pattern = pattern!(
    "(?:ために?も?|理由に|前提に|以上|以下|結果|点で|上|立場|[すたいるん]が|けれども|からも|今回は|としては?)$"
);
static OUTCOME: Pattern = pattern!(
    "(?:(?<rejected>不採択|否決|不認定)|(?<other>趣旨採択|一部採択|継続審[査議])|(?<passed>採択|可決|(?:同意|承認|認定)する))",
    "[ぁ-ん]{0,14}(?:.{0,8}(?:報告|決定|結果))?",
    REGARDING,
    "|(?<report>委員[長会]の?(?:報告|決定)|審査(?:の)?(?:報告|結果))",
    REGARDING,
);

/// How firmly a word commits the speaker, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Force {
    /// 「認められません」, which is also said of a part of a bill.
    Judgement,
    /// 「反対します」.
    Affirmation,
    /// 「反対の立場から討論します」.
    Declaration,
    /// 「採択すべきです」 or 「不採択に反対」, which cannot be about the committee's report.
    Outcome,
}

/// A side that the speaker takes.
#[derive(Clone, Debug)]
pub(crate) struct Statement<'a> {
    pub side: Side,
    pub force: Force,
    /// What it is about, if the sentence says.
    pub object: Option<&'a List>,
    /// The side is on the committee's report, whichever way that went.
    pub on_report: bool,
    /// It speaks of 採択, which is said only of petitions and resolutions.
    pub on_adoption: bool,
    /// The offset of the word.
    pub at: usize,
}

/// The statements in one `sentence` of folded `text`, whose references are `lists`.
pub(crate) fn statements<'a>(text: &str, sentence: Span, lists: &'a [List]) -> Vec<Statement<'a>> {
    let words = words(text, sentence, lists);
    let mut found = Vec::new();
    let mut clause = sentence.start;
    for (index, word) in words.iter().enumerate() {
        let earlier = &lists[..lists.partition_point(|list| list.span.end <= word.span.start)];
        let in_clause = |list: &&List| list.span.start >= clause && word.span.start - list.span.end < LONGEST_GAP;
        let mut candidates = earlier.iter().rev().take_while(in_clause).peekable();
        let lead_start = candidates.peek().map_or(clause, |list| list.span.end);
        let lead = without_asides(tail(&text[lead_start..word.span.start], LEAD));
        let mut statement = Statement {
            side: word.side,
            force: word.force,
            object: None,
            on_report: false,
            on_adoption: word.force == Force::Outcome,
            at: word.span.start,
        };
        if let Some(outcome) = OUTCOME.captures(lead) {
            if outcome.name("other").is_some() {
                continue;
            }
            statement.on_adoption = outcome[0].contains("採択");
            statement.on_report = outcome.name("report").is_some();
            statement.force = if statement.on_report { Force::Declaration } else { Force::Outcome };
            statement.side = if outcome.name("rejected").is_some() { word.side.opposite() } else { word.side };
            statement.object = candidates.next();
        } else if candidates.peek().is_some() && OBJECT_MARK.is_match(lead) {
            statement.object = candidates.next();
        } else if OWN_OBJECT.is_match(lead) && !ADVERBIAL.is_match(lead) {
            continue;
        } else {
            statement.object = candidates.find(|list| is_topic(text, sentence, list));
        }
        // 「反対の立場から、議案第3号について討論します」.
        if statement.object.is_none() && word.force == Force::Declaration && index + 1 == words.len() {
            let next = lists.get(earlier.len());
            statement.object = next
                .filter(|list| list.span.start - word.span.end < LONGEST_GAP_AFTER && list.bills().next().is_some());
        }
        clause = word.span.end;
        found.push(statement);
    }
    found
}

/// Whether the rest of the sentence is about `list`. A name in mid-sentence is mostly some other law or budget.
pub(crate) fn is_topic(text: &str, sentence: Span, list: &List) -> bool {
    let is_cited =
        list.referents.iter().any(|referent| !matches!(referent, Referent::Name(_) | Referent::Counted { .. }));
    (is_cited || list.span.start - sentence.start < SENTENCE_OPENING)
        && TOPIC_MARK.is_match(&text[list.span.end..sentence.end])
}

fn without_asides(mut lead: &str) -> &str {
    while let Some(aside) = ASIDE.find(lead) {
        lead = &lead[..aside.start()];
    }
    lead
}

struct Word {
    span: Span,
    side: Side,
    force: Force,
}

/// The words of `sentence` that commit the speaker now: not quoted, reported, past or part of a title.
fn words(text: &str, sentence: Span, lists: &[List]) -> Vec<Word> {
    let body = sentence.slice(text);
    if REPORTED.is_match(tail(body, 20)) {
        return Vec::new();
    }
    let ends_debate =
        phrases!("討論を 討論と 討論いた 討論し 意見を述べ").is_in(tail(body, 40)) && !body.ends_with("ました。");
    let (mut found, mut pending) = (Vec::new(), Vec::new());
    let (mut depth, mut scanned) = (0, 0);
    for parts in WORD.captures_iter(body) {
        let local = span_of(parts.get_match());
        depth += body[scanned..local.start].matches('「').count() as i32
            - body[scanned..local.start].matches('」').count() as i32;
        scanned = local.start;
        let (span, rest) = (local.shifted(sentence.start), head(&body[local.end..], SEQUEL));
        let holder = lists.get(lists.partition_point(|list| list.span.end <= span.start));
        let in_title = holder.is_some_and(|list| list.span.overlaps(span) && list.bills().next().is_some());
        if depth > 0
            || in_title
            || NOT_OWN.is_match(rest)
            || body[..local.start].ends_with(['正', '御', 'ご'])
            || phrases!("趣旨 一部").is_in(tail(&body[..local.start], 2))
        {
            continue;
        }
        let is_against = parts.name("refuse").is_some() || parts[0].starts_with(['反', '不']);
        let side = if is_against { Side::Against } else { Side::For };
        let (side, force) = if parts.name("plain").is_none() && DISOWNED.is_match(rest) {
            continue;
        } else if parts.name("adopt").is_some() {
            (side, Force::Outcome)
        } else if parts.name("plain").is_none() {
            (side, if parts[0].ends_with("立場") { Force::Declaration } else { Force::Judgement })
        } else if DECLARES.is_match(rest) {
            (side, Force::Declaration)
        } else if side == Side::For && DENIES.is_match(rest) {
            (Side::Against, Force::Affirmation)
        } else if AFFIRMS.is_match(rest) {
            (side, Force::Affirmation)
        } else {
            pending.extend(CONTINUES.is_match(rest).then_some(Word { span, side, force: Force::Affirmation }));
            continue;
        };
        // 「…に反対し、」 takes its force from the verb that ends the sentence.
        found.extend(
            pending.drain(..).map(|word| Word { force: word.force.max(force.min(Force::Declaration)), ..word }),
        );
        found.push(Word { span, side, force });
    }
    if ends_debate {
        found.extend(pending.into_iter().map(|word| Word { force: Force::Declaration, ..word }));
    }
    found
}

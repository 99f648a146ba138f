//! Sentences in which speakers take a side of their own on a bill.

use regex::Captures;
use shingi_core::Span;
use shingi_core::text::{Normalized, fits, fold, head, tail};
use shingi_discourse::FIRST_PERSON;
use shingi_japanese::{BunsetsuKind, Case, Polarity, Pos, Sentence, words};

use crate::lists::debate::{ASIDES, DEBATING, GROUNDS, HEDGES, NOT_A_SIDE, OF_OTHERS, PARTIES};
use crate::lists::sides::{DECLARES, OBJECT_MARK, OUTCOME, PRESUMES, TOPIC_MARK, WORD};
use crate::parse::{CIRCUMSTANCES, LONGEST_SENTENCE, Parse};
use crate::position::Side;
use crate::reference::list::{BillList, Referent};

/// A list further than this many characters before a word is not its object.
const LONGEST_GAP: usize = 300;
/// The same for a list after the word.
const LONGEST_GAP_AFTER: usize = 20;
/// A name within this many characters of the start of its sentence may be its topic.
const SENTENCE_OPENING: usize = 9;
/// A sentence says in this many last characters that it is debate.
const SENTENCE_CLOSE: usize = 40;
/// The particles after a list are within this many characters.
const LONGEST_MARK: usize = 20;

/// How firmly a word commits the speaker, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Firmness {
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
    pub firmness: Firmness,
    /// What it is about, if the sentence says.
    pub object: Option<&'a BillList>,
    /// The side is on the committee's report, whichever way that went.
    pub on_report: bool,
    /// It speaks of 採択, which is said only of petitions and resolutions.
    pub on_adoption: bool,
    /// The word for the side.
    pub span: Span,
}

/// Those of the `lists` in `sentence` on which the speaker takes a side.
pub fn stated_objects<'a>(sentence: Sentence, lists: &'a [BillList]) -> Vec<&'a BillList> {
    statements(sentence, lists).into_iter().filter_map(|statement| statement.object).collect()
}

/// The statements in `sentence`, whose references are `lists`.
pub(crate) fn statements<'a>(sentence: Sentence, lists: &'a [BillList]) -> Vec<Statement<'a>> {
    let folded = Normalized::new(sentence.text());
    if !WORD.is_match(folded.text()) || !fits(folded.text(), LONGEST_SENTENCE) {
        return Vec::new();
    }
    let (text, tree) = (sentence.document().text(), sentence.tree());
    let parse = Parse::new(sentence, &tree);
    let words = own_words(&parse, &folded, lists);
    let (mut found, mut clause, count) = (Vec::new(), 0, words.len());
    for (index, mut statement) in words.into_iter().enumerate() {
        let word = statement.span;
        let earlier = &lists[..lists.partition_point(|list| list.span.end <= word.start)];
        let in_clause =
            |list: &&BillList| list.span.start >= clause && fits(&text[list.span.end..word.start], LONGEST_GAP);
        let mut candidates = earlier.iter().rev().take_while(in_clause).peekable();
        let start = candidates.peek().map_or(clause.max(sentence.span().start), |list| list.span.end);
        let (end, is_object) = lead(&parse, Span::new(start, word.start));
        let lead = fold(&text[start..end]);
        let lead = lead.trim_end_matches(['、', ',']);
        if let Some(outcome) = OUTCOME.captures(lead) {
            if outcome.name("other").is_some() {
                continue;
            }
            statement.on_adoption = outcome[0].contains("採択");
            statement.on_report = outcome.name("report").is_some();
            statement.firmness = if statement.on_report { Firmness::Declaration } else { Firmness::Outcome };
            statement.side = statement.side.opposite_if(outcome.name("rejected").is_some());
            statement.object = candidates.next();
        } else if candidates.peek().is_some() && OBJECT_MARK.is_match(lead) {
            statement.object = candidates.next();
        } else if is_object {
            continue;
        } else {
            statement.object = candidates.find(|list| is_topic(sentence, list));
        }
        // 「反対の立場から、議案第3号について討論します」.
        if statement.object.is_none() && statement.firmness == Firmness::Declaration && index + 1 == count {
            let is_near =
                |list: &BillList| text.get(word.end..list.span.start).is_some_and(|it| fits(it, LONGEST_GAP_AFTER));
            statement.object = lists.get(earlier.len()).filter(|list| is_near(list) && list.bills().next().is_some());
        }
        clause = word.end;
        found.push(statement);
    }
    found
}

/// Whether the rest of the sentence is about `list`. A name in mid-sentence is mostly some other law or budget.
pub(crate) fn is_topic(sentence: Sentence, list: &BillList) -> bool {
    let text = sentence.document().text();
    let is_cited = list.referents.iter().any(|it| !matches!(it, Referent::Name(_) | Referent::Counted { .. }));
    let opens = text.get(sentence.span().start..list.span.start).is_none_or(|it| fits(it, SENTENCE_OPENING));
    (is_cited || opens) && TOPIC_MARK.is_match(&fold(head(&text[list.span.end..], LONGEST_MARK)))
}

/// Where the words in `gap`, which a side follows, end without the adverbs and the speaker that close them; and
/// whether they end in a noun that the side is on.
fn lead(parse: &Parse, gap: Span) -> (usize, bool) {
    let tree = parse.tree;
    let Some(at) = parse.sentence.bunsetsu_at(gap.end) else { return (gap.end, false) };
    // 増税反対.
    let joined = tree.tokens(at).iter().rfind(|token| token.span.end <= gap.end && token.span.start >= gap.start);
    if joined.is_some_and(|token| token.pos == Pos::Noun && token.detail != "副詞可能" && !ASIDES.has(token.lemma()))
    {
        return (gap.end, true);
    }
    let mut asides = Vec::new();
    for before in (0..at).rev().take_while(|&it| tree.span(it).end > gap.start) {
        // The second part of について goes with its noun.
        let noun = if tree.kind(before) == BunsetsuKind::Particle { before.saturating_sub(1) } else { before };
        let (word, last) = (tree.word(noun), tree.last(before));
        let is_speaker = tree.tokens(noun).iter().any(|token| FIRST_PERSON.has(token.lemma()))
            || PARTIES.ends(word.lemma()) && !tree.text(noun).ends_with(['に', 'の']);
        // 通告に従いまして has a compound particle that marks no argument.
        let case = parse.grammar.argument(before).map(|it| it.case);
        let is_adverb =
            parse.is_adverbial(noun) || noun < before && case.is_none() && !tree.text(before).contains(['対', 'つ']);
        let modifies_aside = tree.head(before).is_some_and(|it| asides.contains(&it))
            && (matches!(last.surface(), "の" | "を")
                || last.pos != Pos::Particle && !last.inflects()
                || tree.kind(before + 1) == BunsetsuKind::Particle);
        if word.span.start >= gap.start && (is_speaker || is_adverb || modifies_aside || ASIDES.has(word.lemma())) {
            asides.push(before);
            continue;
        }
        // 一部においては limits the side to that part.
        let is_marked = case.is_none_or(|it| !CIRCUMSTANCES.contains(&it))
            || noun < before && tree.ends_in(before, &["は"]) && case == Some(Case::Locative);
        let is_object = tree.kind(noun) == BunsetsuKind::Noun && is_marked && !GROUNDS.has(word.lemma());
        return (tree.span(before).end, is_object);
    }
    (gap.start, false)
}

/// The words of the sentence that commit the speaker now, as statements with no object yet.
fn own_words<'a>(parse: &Parse, folded: &Normalized, lists: &[BillList]) -> Vec<Statement<'a>> {
    let (text, sentence) = (folded.text(), parse.sentence);
    let (mut found, mut coordinated) = (Vec::new(), Vec::new());
    for parts in WORD.captures_iter(text) {
        let word = parts.get_match();
        let span = folded.source_span(Span::new(word.start(), word.end())).shifted(sentence.span().start);
        let in_title = lists.iter().any(|list| list.span.overlaps(span) && list.bills().next().is_some());
        let Some(at) = sentence.bunsetsu_at(span.start) else { continue };
        let is_told = parts.name("plain").is_none()
            && sentence.bunsetsu_at(span.end - 1).is_some_and(|last| parse.modifies_noun(last));
        if in_title || is_told || NOT_A_SIDE.ends(&text[..word.start()]) || !parse.is_own(at) {
            continue;
        }
        let Some((side, firmness)) = commitment(parse, at, &parts, &text[word.end()..]) else { continue };
        let on_adoption = firmness == Some(Firmness::Outcome);
        let statement = |firmness| Statement { side, firmness, object: None, on_report: false, on_adoption, span };
        let Some(firmness) = firmness else {
            coordinated.push(statement(Firmness::Declaration));
            continue;
        };
        // 「…に反対し、」 is as firm as the verb that ends the sentence.
        let shared = firmness.clamp(Firmness::Affirmation, Firmness::Declaration);
        found.extend(coordinated.drain(..).map(|it| Statement { firmness: shared, ..it }));
        found.push(statement(firmness));
    }
    if DEBATING.is_in(tail(text, SENTENCE_CLOSE)) {
        found.extend(coordinated);
    }
    found
}

/// The side that `word` takes in the bunsetsu `at`, before `rest`. A clause that runs on has no firmness of its own.
fn commitment(parse: &Parse, at: usize, word: &Captures, rest: &str) -> Option<(Side, Option<Firmness>)> {
    let (tree, has) = (parse.tree, |name: &str| word.name(name).is_some());
    let side = Side::For.opposite_if(word[0].starts_with(['反', '不', '否']));
    // In 反対をします and 不採択とすべき the verb is the next bunsetsu.
    let is_light = |&next: &usize| next == at + 1 && words::is_light(tree.word(next).lemma());
    let verb = tree.head(at).filter(|next| tree.kind(at) == BunsetsuKind::Noun && is_light(next)).unwrap_or(at);
    let predicate = parse.predicate(verb);
    let is_denied = parse.grammar.polarity(verb) == Polarity::Negative;
    let is_asserted = predicate.is_none_or(|it| parse.is_asserted(it));
    if HEDGES.starts(rest) {
        None
    } else if has("adopt") {
        (is_asserted || word[0].ends_with("よう")).then_some((side.opposite_if(is_denied), Some(Firmness::Outcome)))
    } else if has("accept") {
        (is_denied && is_asserted && predicate.is_some()).then_some((Side::Against, Some(Firmness::Judgement)))
    } else if !has("plain") {
        let firmness = if word[0].ends_with("立場") { Firmness::Declaration } else { Firmness::Judgement };
        (is_asserted && !is_denied).then_some((side, Some(firmness)))
    } else if DECLARES.is_match(rest) {
        Some((side, Some(Firmness::Declaration)))
    } else if PRESUMES.is_match(rest) {
        // 賛成する理由がありません.
        let is_lacking = tree.ancestors(at).take(2).any(|it| parse.grammar.polarity(it) == Polarity::Negative);
        (!is_lacking).then_some((side, Some(Firmness::Affirmation)))
    } else if !tree.word(at).surface().ends_with(&word[0]) || OF_OTHERS.starts(rest) || !is_asserted {
        None
    } else if is_denied {
        (side == Side::For).then_some((Side::Against, Some(Firmness::Affirmation)))
    } else if predicate.is_some_and(|it| parse.is_complete(it)) {
        (!rest.starts_with("でき")).then_some((side, Some(Firmness::Affirmation)))
    } else {
        let last = tree.last(verb);
        let runs_on = last.form.starts_with("連用")
            || last.surface() == "て"
            || last.surface() == &word[0]
            || rest.starts_with("するととも");
        runs_on.then_some((side, None))
    }
}

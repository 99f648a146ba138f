//! Whether a sentence gives the speaker's own view, and whether that view is put in so many words on the subject.

use std::iter::once;

use itertools::Itertools;
use shingi_core::text::{Phrases, Script, fits};
use shingi_discourse::{FIRST_PERSON, is_person};
use shingi_japanese::spelling::reword;
use shingi_japanese::{Case, Modality, Polarity, Predicate, Sentence, Token, words};

use super::subject::TopicSubject;
use crate::lists::views::{
    ACCEPTING, FURTHERING, HINDERING, JUDGING, NEUTRAL, OTHERS, PLEDGES, PROHIBITIONS, REDUCING, RESERVED, RETELLING,
    WISHES,
};
use crate::parse::{CIRCUMSTANCES, LONGEST_SENTENCE, Parse};
use crate::position::Side;

/// Within this many bunsetsu, from the subject's own, stands what is done with it.
const ACT_REACH: usize = 3;
/// A view more bunsetsu than this after the subject is not put outright on it.
const VIEW_REACH: usize = 7;

/// How a sentence gives a side on a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expression {
    /// It gives the speaker's view of the subject itself: ダムの建設は中止すべきです.
    Outright(Side),
    /// It gives the speaker's view of something, after speaking of doing or stopping the subject.
    Leaning(Side),
}

/// How `sentence` gives a side on `subject`. `None` if it asks, reports, quotes, or only touches on it.
pub(super) fn expression(sentence: Sentence, subject: &TopicSubject) -> Option<Expression> {
    let tree = fits(sentence.text(), LONGEST_SENTENCE).then(|| sentence.tree())?;
    let dictionary = sentence.document().dictionary();
    let reader = ViewReader { parse: Parse::new(sentence, &tree), subject };
    let is_named =
        |&at: &usize| subject.heads.iter().any(|head| reword(&dictionary.unify(tree.text(at))).contains(head));
    let mentions = (0..tree.len()).filter(is_named).collect_vec();
    let first = *mentions.first()?;
    let views = sentence.predicates().iter().filter(|it| it.bunsetsu >= first && reader.is_view(it)).collect_vec();
    let mut sides = mentions.iter().filter_map(|&at| views.iter().find_map(|view| reader.side(at, view)));
    match sides.all_equal_value() {
        Ok(side) => Some(Expression::Outright(side)),
        Err(None) if !views.is_empty() => reader.leaning(&mentions, &views).map(Expression::Leaning),
        Err(_) => None,
    }
}

struct ViewReader<'s> {
    parse: Parse<'s>,
    subject: &'s TopicSubject,
}

impl ViewReader<'_> {
    /// Whether `predicate` wishes, pledges, refuses or judges, as the speaker's own.
    fn is_view(&self, predicate: &Predicate) -> bool {
        let (parse, word) = (&self.parse, self.parse.tree.word(predicate.bunsetsu));
        let (text, is_denied) = (parse.text(predicate), predicate.polarity == Polarity::Negative);
        let is_view = match predicate.modality {
            // Who does not demand or oppose a thing need not want the reverse.
            _ if is_denied && (is_request(word) || word.lemma() == Side::Against.word()) => false,
            // 求める and 反対 are also told of others, where べき is always the speaker's.
            _ if is_among(word, JUDGING) || is_denied && is_among(word, ACCEPTING) => {
                !parse.has_other_subject(predicate)
            }
            _ if is_denied && PROHIBITIONS.is_in(&text) => true,
            Modality::Wish => WISHES.is_in(&text),
            Modality::Will => is_denied || PLEDGES.is_in(&text),
            Modality::Ask => text.contains("べき"),
            _ => false,
        };
        let at = predicate.bunsetsu;
        let is_closed = parse.is_complete(predicate)
            || !parse.tree.marks(at).is_empty()
            || parse.grammar.quoted_by(at).is_some_and(|word| Some(word) == parse.tree.head(at));
        is_view && is_closed && !RETELLING.is_in(&(text + "。")) && parse.is_asserted(predicate) && parse.is_own(at)
    }

    /// The side that `view` takes on the subject in the bunsetsu `mention`, if the way to it brings in nothing else.
    fn side(&self, mention: usize, view: &Predicate) -> Option<Side> {
        if !(mention..=mention + VIEW_REACH).contains(&view.bunsetsu) {
            return None;
        }
        let tree = self.parse.tree;
        let mut path = once(mention).chain(tree.ancestors(mention)).take_while(|&at| at < view.bunsetsu).collect_vec();
        let next = path.last().map_or(Some(mention), |&last| tree.head(last))?;
        if next != view.bunsetsu && !view.frames.contains(&next) {
            return None;
        }
        let case = |at: usize| self.parse.grammar.argument(at).map(|it| it.case);
        // The topic of a clause is that of the next one too: ダムは効果が期待でき、推進すべきです.
        if let [.., topic, clause] = path[..]
            && case(topic) == Some(Case::Topic)
            && tree.last(clause).form.starts_with("連用")
            && self.parse.predicate(clause).is_some()
        {
            path.pop();
        }
        // 保育所で考える and 保育所に求める say nothing of having one.
        let is_addressed =
            |at| matches!(case(at), Some(Case::Dative | Case::Toward)) && is_request(tree.word(view.bunsetsu));
        let leads_away =
            |&at: &usize| self.parse.predicate(at).is_some() || case(at).is_some_and(|it| CIRCUMSTANCES.contains(&it));
        if path.iter().any(leads_away) || path.last().is_some_and(|&at| is_addressed(at)) {
            return None;
        }
        // Only a topic reaches past another clause.
        let is_topic = path.iter().any(|&at| matches!(case(at), Some(Case::Topic | Case::About)));
        let is_listed = path.iter().any(|&at| case(at).is_none() && !tree.ends_in(at, &["の", "に"]));
        let path = path.into_iter().chain([view.bunsetsu]).collect_vec();
        // In 「ダムについて、道路を建設すべきです」 the act has an object of its own.
        let others = path.iter().flat_map(|&at| tree.dependents(at)).filter(|at| **at > mention && !path.contains(at));
        let others = others.filter(|&&at| !self.is_aside(at, is_topic)).flat_map(|&at| tree.subtree(at));
        let words = others.chain(path.iter().copied()).flat_map(|at| self.words(at, mention)).collect_vec();
        let is_denied = |at: usize| self.parse.grammar.polarity(at) == Polarity::Negative;
        let says_nothing = !self.subject.is_measure
            && !words.iter().any(|it| acts(it) || is_among(it, JUDGING) || is_among(it, ACCEPTING));
        // 検討してまいります promises nothing.
        let is_idle = |word: &&Token| {
            words::class(word.lemma()) == Some("considering")
                || is_request(word) && is_denied(view.bunsetsu)
                || word.lemma() == "考える" && !is_denied(view.bunsetsu)
        };
        // 中止、撤回 is one act, where 中止の撤回 is two.
        let stops = words.iter().filter(|it| stops(it)).count();
        let is_unclear =
            says_nothing || is_listed && stops > 1 || words.iter().any(|it| is_idle(it) || !self.is_plain(it));
        let denials = stops + path.iter().filter(|&&at| is_denied(at)).count();
        (!is_unclear).then_some(Side::For.opposite_if(denials % 2 == 1))
    }

    /// Whether `at` says only who, how or why, and so leaves the view on the subject.
    fn is_aside(&self, at: usize, may_be_clause: bool) -> bool {
        let (parse, argument) = (&self.parse, self.parse.grammar.argument(at));
        let word = parse.tree.word(argument.map_or(at, |it| it.bunsetsu)).lemma();
        let is_agent = FIRST_PERSON.has(word) || OTHERS.ends(word) || is_person(word);
        let is_circumstance = argument.is_some_and(|it| CIRCUMSTANCES.contains(&it.case));
        let is_clause = may_be_clause && parse.predicate(at).is_some() && !parse.grammar.ends_condition(at);
        !RESERVED.is_in(word) && (is_agent || is_circumstance || is_clause || parse.is_adverbial(at))
    }

    /// The side that the sentence leans to, if it speaks of doing or stopping the subject: 保育所の整備 does, and
    /// 保育所の防災 does not.
    fn leaning(&self, mentions: &[usize], views: &[&Predicate]) -> Option<Side> {
        let tree = self.parse.tree;
        let sequel = |&mention: &usize| {
            let path = once(mention).chain(tree.ancestors(mention)).take(ACT_REACH);
            path.flat_map(move |at| self.words(at, mention)).take_while(|it| self.is_plain(it))
        };
        let is_acted_on = self.subject.is_measure || mentions.iter().flat_map(sequel).any(acts);
        let is_denied = views.iter().any(|view| view.polarity == Polarity::Negative);
        let near = |&mention: &usize| (mention..tree.len()).take(ACT_REACH).flat_map(move |at| self.words(at, mention));
        let is_stopped =
            views.iter().map(|view| tree.word(view.bunsetsu)).chain(mentions.iter().flat_map(near)).any(stops);
        // Who will not stop a thing need not be for it, and is not against it.
        (is_acted_on && !(is_denied && is_stopped)).then_some(Side::For.opposite_if(is_denied || is_stopped))
    }

    /// The telling words of `at`; in the bunsetsu `mention`, only those after the subject.
    fn words(&self, at: usize, mention: usize) -> impl Iterator<Item = &Token> {
        let tokens = self.parse.tree.tokens(at);
        let is_subject = |token: &Token| token.is_content() && self.is_in_subject(token);
        let start = tokens.iter().rposition(is_subject).filter(|_| at == mention).map_or(0, |last| last + 1);
        // The ため of 実現のためには makes the subject a mere purpose.
        let tells = |token: &&Token| token.is_content() || token.detail == "非自立" && token.subdetail == "副詞可能";
        tokens[start..].iter().filter(tells).filter(|token| !words::is_light(token.lemma()))
    }

    /// Whether `word` names nothing but the subject, what is done with it, or a view of it.
    fn is_plain(&self, word: &Token) -> bool {
        acts(word) || [NEUTRAL, JUDGING, ACCEPTING].iter().any(|list| is_among(word, list)) || self.is_in_subject(word)
    }

    fn is_in_subject(&self, word: &Token) -> bool {
        self.subject.has_word(&self.parse.sentence.document().dictionary().unify(word.surface()))
    }
}

/// Whether `word` is one of `stems`, with any okurigana.
fn is_among(word: &Token, stems: &Phrases) -> bool {
    stems.strip_prefix(word.lemma()).is_some_and(|rest| rest.chars().all(|c| Script::of(c) == Script::Hiragana))
}

fn is_request(word: &Token) -> bool {
    words::class(word.lemma()) == Some("requesting")
}

fn stops(word: &Token) -> bool {
    is_among(word, REDUCING) || is_among(word, HINDERING)
}

fn acts(word: &Token) -> bool {
    stops(word) || is_among(word, FURTHERING)
}

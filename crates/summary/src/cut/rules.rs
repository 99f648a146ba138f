//! Which phrases may be cut. This is where a summary is kept grammatical and faithful.

use std::iter::successors;

use shingi_core::phrases;
use shingi_japanese::Case;

use super::phrase::{Function, Phrase};
use crate::lists::cutting::{BOUNDING_PARTICLES, LIGHT_STARTS};
use crate::lists::cutting::{FILLERS, NEEDED_ADVERBS, PREFACES, QUALIFIERS, VAGUE_ENDINGS, VAGUE_NOUNS, YEARS};

/// In phrases. The end of a list is sought this far from an item.
const LONGEST_LIST: usize = 5;

/// What becomes of a phrase when its head is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Always,
    Optional,
    Never,
    /// It heads a main clause, which stays or goes whatever becomes of the others.
    Clause,
}

/// How one phrase may be cut.
pub struct Rule {
    pub keep: Keep,
    /// It has a place while this phrase is kept, or any main clause from there to `reach`.
    pub head: usize,
    pub reach: usize,
    /// For a main clause, the earlier ones whose nouns it may share.
    pub needs: [Option<usize>; 2],
}

/// A sentence that is to be cut.
pub struct Cutter<'a> {
    pub phrases: &'a [Phrase],
    /// What this names need not be said again.
    pub topic: &'a str,
    /// Whether a phrase only names the speaker's own side, which the newsletter leaves unsaid.
    pub is_own_side: &'a dyn Fn(&Phrase) -> bool,
    /// Unprepared speech is often misparsed, so there only whole stretches between commas are cut.
    pub is_loose: bool,
}

fn is_vague(phrase: &Phrase) -> bool {
    let noun = phrase.noun().trim_end_matches('等');
    noun.chars().count() <= 2 + usize::from(phrase.is_action)
        || VAGUE_NOUNS.has(noun)
        || VAGUE_ENDINGS.ends(noun)
        || phrase.has_number
}

impl Cutter<'_> {
    /// The rule for each phrase.
    pub fn rules(&self) -> Vec<Rule> {
        let phrases = self.phrases;
        let mut keeps = vec![Keep::Clause; phrases.len()];
        // Figures pair with the items of a list by position, and a breakdown claims to be whole.
        let is_breakdown = phrases.iter().any(|it| phrases!("それぞれ 内訳").starts(&it.text))
            && phrases.iter().any(|it| it.has_number);
        // Under a negation or a condition, saying less is claiming more.
        let mut is_exact: Vec<bool> = phrases.iter().map(|it| is_breakdown || it.is_negative).collect();
        for (at, phrase) in phrases.iter().enumerate().rev().skip(1) {
            let is_main = keeps[phrase.head] == Keep::Clause && phrase.is_predicate && phrase.comma;
            let is_asserted = matches!(phrase.function, Function::Sequence | Function::Addition) && !phrase.is_quoted;
            keeps[at] = if is_main && is_asserted && phrase.is_verb && !phrase.is_negative && !FILLERS.has(&phrase.text)
            {
                Keep::Clause
            } else if let Some(keep) = self.of_filler(at) {
                keep
            } else if phrase.is_free {
                Keep::Clause
            } else if is_exact[phrase.head] && !is_main {
                is_exact[at] = true;
                Keep::Always
            } else if phrase.is_negative || self.is_needed(at) || self.is_doubtful(at) {
                Keep::Always
            } else {
                Keep::Optional
            };
            is_exact[at] |= phrase.is_condition;
        }
        self.keep_a_noun(&mut keeps);
        self.keep_qualifiers(&mut keeps);
        (0..phrases.len()).map(|at| self.rule(at, &keeps)).collect()
    }

    fn dependents(&self, head: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..head).filter(move |&at| self.phrases[at].head == head)
    }

    fn has_object(&self, head: usize) -> bool {
        self.dependents(head).any(|at| self.phrases[at].case == Some(Case::Accusative))
    }

    /// What becomes of `at` if it has the words of a filler or a preface, or names the speaker's side.
    fn of_filler(&self, at: usize) -> Option<Keep> {
        let (previous, phrase, next) = (self.phrases[..at].last(), &self.phrases[at], &self.phrases[at + 1]);
        let (text, head) = (phrase.text.as_str(), &self.phrases[phrase.head]);
        let modifies = matches!(phrase.function, Function::Attribute | Function::Relative);
        let is_needed = match text {
            // これも踏まえ, 3人同時に, もう一遍.
            "これも" | "これ" => !phrase.comma && next.is_verb,
            "同時に" => previous.is_some_and(|it| !it.comma),
            "もう" => next.has_number || next.text.starts_with(['一', '少']),
            // ご指摘のあった.
            _ if phrase.function == Function::Genitive => !head.is_noun(),
            // In 「〜したい、こういう思い」 the pointer holds the sentence together.
            _ => {
                modifies && (is_vague(head) || previous.is_some_and(|it| it.comma && it.function == Function::Relative))
            }
        };
        let is_preface = phrase.function == Function::Subordinate
            && text.ends_with(['が', 'と', 'も', 'ど'])
            && !phrase.is_negative
            && (PREFACES.starts(text) || previous.is_some_and(|it| it.text.starts_with("繰り返し")));
        let is_filler = FILLERS.has(text) || text == "この" || phrase.function == Function::Conjunction;
        let is_unsaid = (self.is_own_side)(phrase) && (head.is_verb || head.head == phrase.head);
        let is_alone = previous.is_none_or(|it| it.head != at);
        match is_filler && is_needed {
            true => Some(Keep::Always),
            false => (is_preface || is_alone && (is_filler || is_unsaid)).then_some(Keep::Never),
        }
    }

    /// Whether the head of `at` would be incomplete without it, or would claim more.
    fn is_needed(&self, at: usize) -> bool {
        let (phrase, head) = (&self.phrases[at], &self.phrases[self.phrases[at].head]);
        let (is_next, has_object) = (phrase.head == at + 1, self.has_object(phrase.head));
        let is_nearest =
            self.dependents(phrase.head).all(|it| it <= at || self.phrases[it].function == Function::Attribute);
        let has_dependent = |is: fn(&Phrase) -> bool| self.dependents(at).any(|it| is(&self.phrases[it]));
        let is_adverbial = phrase.is_time || matches!(phrase.function, Function::Adverb | Function::Adjunct);
        match (phrase.function, phrase.case) {
            _ if !phrase.is_predicate && (phrase.has_number && is_adverbial || YEARS.ends(phrase.noun())) => true,
            (Function::Conjunction, _) => false,
            (Function::Adverb, _) => NEEDED_ADVERBS.has(&phrase.text) || is_next && LIGHT_STARTS.starts(&head.text),
            (Function::Attribute, _) => {
                !head.is_noun() || phrase.comma || is_vague(head) && (phrase.text.starts_with('そ') || !head.is_action)
            }
            (Function::Topic, _) => {
                let is_known = phrase.noun().chars().count() > 1 && self.topic.contains(phrase.noun());
                !(phrase.is_time || has_object && is_known)
            }
            (Function::Argument, _) if head.has_number => true,
            (Function::Argument, Some(Case::Locative | Case::Ablative | Case::Terminative)) => {
                phrase.has_number || is_next && !has_object
            }
            (Function::Argument, Some(Case::Dative | Case::Topic)) if phrase.is_time => false,
            (Function::Argument, Some(Case::Dative)) if phrase.comma => !has_object,
            (Function::Argument, _) => true,
            (Function::Adjunct, Some(Case::About | Case::Toward)) => !has_object,
            (Function::Adjunct, Some(Case::As)) => !phrase.comma || self.has_object(at),
            (Function::Adjunct, _) => is_next && !phrase.comma && !has_object,
            (Function::Genitive | Function::Relative, _) => {
                // 「知事の見解は」 says no more than 「見解は」.
                let is_tag =
                    matches!(head.noun(), "見解" | "所見") && phrase.text.strip_suffix('の') == Some(phrase.noun());
                let says_which = head.has_number
                    || head.is_time
                    || is_nearest && (is_vague(head) || head.is_subject() || head.is_predicate);
                let is_clause =
                    phrase.function == Function::Relative && (phrase.comma || has_dependent(Phrase::is_subject));
                !head.is_noun()
                    || is_clause
                    || says_which && !is_tag
                    || phrases!("という との").ends(&phrase.text)
                    || BOUNDING_PARTICLES.ends(&phrase.text) && self.modifies_subject(at)
            }
            (Function::Parallel, _) => {
                // The modifier of a list's first item may be that of them all.
                let shares_modifier =
                    has_dependent(|it| it.function != Function::Parallel) && (is_nearest || head.is_action);
                let list = || self.phrases[at..].iter().take(LONGEST_LIST);
                // Only a list of examples may lose an item.
                let is_open = phrase.text.ends_with('や') || list().any(|it| phrases!("など 等").is_in(&it.text));
                !head.is_noun() || shares_modifier || !is_open || list().any(|it| it.has_number) || phrase.is_predicate
            }
            (Function::Sequence | Function::Addition | Function::Subordinate, _) => {
                is_next && !phrase.comma || phrase.text.ends_with("よう") && !has_object
            }
        }
    }

    /// Whether `at` bounds what the sentence is about, as in 「価格に関する業者間の相談は」.
    fn modifies_subject(&self, at: usize) -> bool {
        let mut above = successors(Some(at), |&it| Some(self.phrases[it].head).filter(|&head| head > it));
        above
            .find(|&it| self.phrases[it].function != Function::Genitive)
            .is_some_and(|it| self.phrases[it].is_subject())
    }

    /// Whether cutting `at` is harmless only if the parse is right. One head in seven is not, so this reads the
    /// stretch that would go and the phrases around it.
    fn is_doubtful(&self, at: usize) -> bool {
        let phrase = &self.phrases[at];
        let start = successors(Some(at), |&it| self.dependents(it).next()).last().unwrap_or(at);
        let (stretch, later) = (&self.phrases[start..=at], &self.phrases[at + 1..]);
        let is_manner = |it: &Phrase| it.function == Function::Adverb && !it.is_time && !it.text.ends_with("かつ");
        let stays = |&it: &usize| self.of_filler(it) != Some(Keep::Never) && !is_manner(&self.phrases[it]);
        let before = (0..start).rfind(stays).map(|it| &self.phrases[it]);
        let has_predicate = stretch.iter().any(|it| it.is_predicate && it.function != Function::Attribute);
        // The phrase before may really depend on the stretch, as 空調が does on 未整備の.
        let strands = |before: &Phrase| match before.function {
            _ if before.text.ends_with("かつ") => true,
            _ if start == at && matches!(phrase.function, Function::Adverb | Function::Attribute) => false,
            Function::Adverb => !before.comma && has_predicate,
            _ if before.is_detached() => false,
            Function::Topic => has_predicate && !(self.is_own_side)(before) && before.case != Some(Case::About),
            Function::Argument if !before.comma && (before.has_number || before.text.ends_with(['が', 'を', 'と'])) => {
                true
            }
            Function::Genitive | Function::Relative | Function::Attribute => true,
            _ => has_predicate || before.text.ends_with('と'),
        };
        // A clause may name who acts in the next one too.
        let runs_on = matches!(phrase.function, Function::Sequence | Function::Addition) && self.has_object(at);
        let names_subject = |it: &Phrase| {
            it.is_subject() && !(self.is_own_side)(it) && (runs_on || it.function == Function::Topic && it.comma)
        };
        // In 「Aは5万円、Bは3万円」 a cut figure hands its name to the next.
        let ends_item = |it: &Phrase| it.has_number && it.comma && !it.is_time && !it.is_predicate;
        self.is_loose && !phrase.comma && phrase.function != Function::Adverb
            || phrase.is_predicate && phrase.comma && later[0].is_verb
            || before.is_some_and(strands)
            || stretch[..at - start].iter().any(names_subject) && later.iter().all(|it| it.function != Function::Topic)
            || !phrase.is_detached() && stretch.iter().any(ends_item)
    }

    /// A verb keeps at least one of the nouns that it had.
    fn keep_a_noun(&self, keeps: &mut [Keep]) {
        for verb in (1..keeps.len()).filter(|&at| self.phrases[at].is_verb) {
            let is_noun = |at: usize| {
                matches!(self.phrases[at].function, Function::Argument | Function::Adjunct | Function::Topic)
            };
            let mut nouns = self.dependents(verb).filter(|&at| is_noun(at) && keeps[at] != Keep::Never);
            if nouns.clone().all(|at| keeps[at] == Keep::Optional)
                && let Some(nearest) = nouns.next_back()
            {
                keeps[nearest] = Keep::Always;
            }
        }
    }

    /// A condition, a hedge or a question word stays with its clause, but a clause of background may go whole.
    fn keep_qualifiers(&self, keeps: &mut [Keep]) {
        for (at, phrase) in self.phrases.iter().enumerate() {
            let qualifies = phrase.is_condition || phrase.qualifies || QUALIFIERS.is_in(&phrase.text);
            let mut holder = at;
            while qualifies && matches!(keeps[holder], Keep::Always | Keep::Optional) {
                let it = &self.phrases[holder];
                if holder != at && it.is_predicate && it.comma && !it.is_condition {
                    break;
                }
                (keeps[holder], holder) = (Keep::Always, it.head);
            }
        }
    }

    /// A phrase bears on every main clause that it reaches over, and a subject on those after until one has its own.
    fn rule(&self, at: usize, keeps: &[Keep]) -> Rule {
        let (phrase, keep) = (&self.phrases[at], keeps[at]);
        let is_clause = |&at: &usize| keeps[at] == Keep::Clause;
        let acts = |at: usize| {
            let it = &self.phrases[at];
            it.is_subject() && (it.function == Function::Topic || self.has_object(it.head))
        };
        let (mut head, mut reach) = (phrase.head, phrase.head);
        if keep != Keep::Clause && is_clause(&phrase.head) {
            let later = (phrase.head + 1..keeps.len()).filter(is_clause);
            let sharing =
                later.take_while(|&clause| acts(at) && !self.dependents(clause).any(|it| it > at && acts(it)));
            (head, reach) = ((at..).find(is_clause).unwrap_or(head), sharing.last().unwrap_or(head));
        }
        let earlier = (0..at).rfind(is_clause).filter(|_| keep == Keep::Clause);
        let nouns = self.dependents(at).filter(|&it| {
            keeps[it] == Keep::Always
                && (self.phrases[it].case.is_some() || self.phrases[it].function == Function::Argument)
        });
        // A noun that reaches over a clause may really be that clause's, unless it is the subject of both.
        let (over, own): (Vec<_>, Vec<_>) = nouns.partition(|&it| Some(it) < earlier);
        let is_first = |it: usize| self.phrases[..it].iter().all(|it| it.function != Function::Topic);
        let doubtful = over.into_iter().find(|&it| !(self.phrases[it].is_time || acts(it) && is_first(it)));
        let is_bare =
            |&earlier: &usize| !self.phrases[earlier].is_free && own.is_empty() || self.phrases[earlier + 1].is_verb;
        let needs = [earlier.filter(is_bare), doubtful.and_then(|it| (it..).find(is_clause))];
        Rule { keep, head, reach, needs }
    }
}

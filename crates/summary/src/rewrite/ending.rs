//! The end of a sentence: what is padding, what is mood, and how the newsletter writes the rest.

use std::sync::LazyLock;

use shingi_core::phrases;
use shingi_japanese::words::rows;
use shingi_japanese::{Case, Form, Pos};

use super::morph::{Morph, before_any, before_suffix, joined};
use crate::cut::phrase::{Function, Phrase};
use crate::cut::rules::{Keep, Rule};
use crate::lists::cutting::MEANS;
use crate::lists::rewriting::{
    CLAUSE_LINKS, DELIBERATE, LONG_THINKING, NOMINAL_MOODS, PADDING, PREPARATORY, REQUESTS, RETOLD, THINKING, VIEWS,
};
use crate::request::Turn;

/// Each mood as said and as written, and the verb form before it.
static MOODS: LazyLock<Vec<(&str, &str, Form)>> = LazyLock::new(|| {
    let row = |[said, written, form]: [Vec<&'static str>; 3]| {
        let form = Form::named(form[0]).expect("moods.txt names forms of verbs");
        said.into_iter().map(move |said| (said, written[0], form))
    };
    rows(include_str!("../../words/moods.txt")).flat_map(row).collect()
});

/// How a free clause may end, and what is written in place of that at the end of a sentence.
static JOINTS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let row =
        |[said, written]: [Vec<&'static str>; 2]| said.into_iter().map(move |it| (it, *written.first().unwrap_or(&"")));
    rows(include_str!("../../words/joints.txt")).flat_map(row).collect()
});

/// How a sentence ends.
pub struct Ending {
    /// Where its mood starts; the morphemes before that form phrases.
    pub tail_start: usize,
    tail_length: usize,
    /// The mood as written, and the verb form that it follows.
    mood: Option<(&'static str, Form)>,
    /// The tense that an earlier clause takes when it ends the sentence, if it may.
    tense: Option<&'static str>,
    /// Whether it ends as a sentence should.
    pub is_whole: bool,
    is_terse: bool,
}

/// Takes the padding off the end of `morphs`, and reads what is left.
pub fn settle(morphs: &mut Vec<Morph>, turn: Turn, is_terse: bool) -> Ending {
    while let Some(count) = before_padding(morphs) {
        morphs.truncate(count);
    }
    if let Some(count) =
        before_any(morphs, THINKING).filter(|&count| turn == Turn::Question && morphs[count - 1].is("だ"))
    {
        // What a member states in a question is known to be that member's view.
        morphs.truncate(count - usize::from(count > 1 && morphs[count - 1].conjugation != "特殊・タ"));
    }
    if let Some(count) = before_any(morphs, LONG_THINKING) {
        let text = if before_suffix(morphs, "思っている").is_some() { "と思う" } else { "と考える" };
        let kept = if morphs[count].is("もの") { count + 1 } else { count };
        morphs.truncate(kept);
        morphs.push(Morph { bunsetsu: morphs[kept - 1].bunsetsu, ..Morph::word(text, Pos::Auxiliary) });
    }
    let request = before_any(morphs, REQUESTS).filter(|&count| {
        turn == Turn::Question && morphs[count - 1].is("を") && before_suffix(&morphs[..count], "ことを").is_none()
    });
    morphs.truncate(request.unwrap_or(morphs.len()));
    let mood = MOODS.iter().find_map(|&(said, written, form)| {
        let count = before_suffix(morphs, said).filter(|&count| count > 0 && morphs[count - 1].pos == Pos::Verb)?;
        Some((count, (written, form)))
    });
    let tail_start = mood.map_or(morphs.len(), |(count, _)| count);
    let tense = match morphs.last() {
        _ if before_any(morphs, phrases!("ている でいる")).is_some() => Some("ている"),
        Some(last) if last.lemma == "た" || (last.lemma == "だ" && last.conjugation == "特殊・タ") => Some("た"),
        Some(last) if last.pos == Pos::Verb => Some(""),
        _ => None,
    };
    let is_whole = morphs.last().is_some_and(|last| match last.pos {
        Pos::Particle => matches!(last.lemma, "か" | "は" | "を" | "など"),
        Pos::Verb | Pos::Adjective => !last.form.starts_with(['連', '未', '仮']),
        Pos::Auxiliary | Pos::Noun => true,
        Pos::Symbol => last.text.ends_with(['」', ')']),
        _ => false,
    });
    let (tail_length, mood) = (morphs.len() - tail_start, mood.map(|(_, mood)| mood));
    Ending { tail_start, tail_length, mood, tense, is_whole, is_terse }
}

/// `morphs`, which end a free clause, as they would end a sentence: without their joint, and in a final form.
pub fn unjoined<'a>(morphs: &[Morph<'a>]) -> Option<Vec<Morph<'a>>> {
    let words = &morphs[..morphs.len() - usize::from(morphs.last()?.is_comma())];
    let (said, written, count) = JOINTS
        .iter()
        .find_map(|&(said, written)| Some((said, written, before_suffix(words, said).filter(|&count| count > 0)?)))?;
    let last = match (said, written) {
        (_, "") => None,
        (_, "だ" | "ない" | "いない") => Some(Morph::word(written, Pos::Auxiliary)),
        _ => Some(Morph { conjugation: "一段", detail: "非自立", ..Morph::word(written, Pos::Verb) }),
    };
    Some(words[..count].iter().cloned().chain(last).collect())
}

fn before_padding(morphs: &[Morph]) -> Option<usize> {
    let [.., previous, last] = morphs else { return None };
    let is_tag = last.pos == Pos::Particle && matches!(last.lemma, "ね" | "よ" | "な") && previous.inflects();
    if is_tag || last.is_comma() || (last.is("ね") && previous.pos == Pos::Particle) {
        return Some(morphs.len() - 1);
    }
    let follows_noun =
        |count: &usize| morphs[count - 1].pos == Pos::Noun || matches!(morphs[count - 1].lemma, "べし" | "など");
    before_any(morphs, PADDING)
        .filter(|&count| morphs[count - 1].inflects() && !morphs[count - 1].is("な") || morphs[count].is("な"))
        .or_else(|| before_any(morphs, THINKING).filter(|&count| before_any(&morphs[..count], VIEWS).is_some()))
        .or_else(|| before_any(morphs, phrases!("だ である")).filter(follows_noun))
}

impl Ending {
    /// Whether the sentence tells what was or is being done.
    pub fn reports(&self) -> bool {
        self.tense.is_some_and(|tense| !tense.is_empty())
    }

    /// How phrase `at`, whose words are `morphs`, reads as the end of a sentence, if it can be that. This is the ending
    /// of the last of `phrases`.
    pub fn closing(&self, phrases: &[Phrase], rules: &[Rule], at: usize, morphs: &[Morph]) -> Option<String> {
        match rules[at].keep {
            _ if at + 1 == phrases.len() => Some(self.close(morphs)),
            Keep::Clause => self.close_early(phrases, at, morphs),
            _ => None,
        }
    }

    fn close(&self, morphs: &[Morph]) -> String {
        let morphs = &morphs[..morphs.len() - self.tail_length];
        match morphs {
            [.., last] if self.mood.is_some() || (last.pos == Pos::Verb && last.form == "基本形") => {
                self.conclude(morphs, "")
            }
            [.., last] if !self.is_terse && (last.pos == Pos::Noun || last.is("べき")) => joined(morphs) + "だ。",
            _ => joined(morphs) + "。",
        }
    }

    /// The clause that phrase `at` heads as a sentence of its own, if it then still says what was said.
    fn close_early(&self, phrases: &[Phrase], at: usize, morphs: &[Morph]) -> Option<String> {
        let (earlier, later) = (&phrases[..at], &phrases[at + 1..]);
        // An object that reaches over this clause belongs to a later verb.
        if earlier.iter().any(|it| it.head > at && it.function == Function::Argument && !it.is_subject() && !it.is_time)
        {
            return None;
        }
        let words = &morphs[..morphs.len() - usize::from(morphs.last()?.is_comma())];
        if let Some(count) = before_any(words, phrases!("ており でおり")) {
            return Some(joined(&words[..=count]) + "いる。");
        }
        let link = before_any(words, CLAUSE_LINKS).or_else(|| before_any(words, MEANS));
        let count = link.unwrap_or(words.len());
        let words = Some(&words[..count]).filter(|words| words.last().is_some_and(|last| last.pos == Pos::Verb))?;
        let has = |case: Case| earlier.iter().any(|it| it.head == at && it.case == Some(case));
        let acts = (has(Case::Accusative) || words.last().is_some_and(|verb| DELIBERATE.has(verb.lemma)))
            && !has(Case::Nominative)
            && words.iter().all(|word| !PREPARATORY.has(word.lemma));
        // In 「Aし、Bすることを検討する」 the hedge may cover A too, wherever the parse puts A.
        let is_hedged = phrases[at].function != Function::Addition || later.iter().any(|it| it.text.contains("検討"));
        let is_covered = is_hedged && later.iter().any(|it| it.is_complement) || later.last()?.is_negative;
        // In 「Aし、Bするとのことです」 both are somebody else's words.
        let is_covered = is_covered || later.iter().any(|it| RETOLD.is_in(&it.text));
        let is_aspect = words.last().is_some_and(|verb| verb.detail == "非自立");
        let tense = if self.mood.is_some() || is_aspect { "" } else { self.tense? };
        (acts && !is_covered && !(is_aspect && self.mood.is_some())).then(|| self.conclude(words, tense))
    }

    /// `morphs`, which end in a verb, with this sentence's mood or else in `tense`.
    fn conclude(&self, morphs: &[Morph], tense: &str) -> String {
        let Some((verb, before)) = morphs.split_last() else { return String::new() };
        let (verb, stem) = (verb.verb(), joined(before));
        let verbal_noun = before.last().filter(|noun| {
            self.is_terse
                && verb.lemma == "する"
                && noun.detail == "サ変接続"
                && !noun.text.starts_with('お')
                && !stem.starts_with(['お', 'ご', '御'])
        });
        let ending = match self.mood {
            Some((mood, _)) if verb.lemma == "する" && mood.starts_with("べき") => format!("す{mood}"),
            Some((mood, Form::Euphonic)) => verb.in_form(Form::Euphonic) + &verb.voiced(mood),
            Some((mood, form)) => verb.in_form(form) + mood,
            None if !tense.is_empty() => verb.in_form(Form::Euphonic) + &verb.voiced(tense),
            None if verbal_noun.is_some_and(|noun| noun.text.chars().count() > 1) => String::new(),
            None => verb.in_form(Form::Plain),
        };
        let is_noun = self.mood.is_some() && NOMINAL_MOODS.ends(&ending);
        format!("{stem}{ending}{}。", if is_noun && !self.is_terse { "だ" } else { "" })
    }
}

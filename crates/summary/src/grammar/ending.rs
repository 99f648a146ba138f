//! The end of a sentence: what is padding, what is mood, and how the newsletter writes the rest.

use shingi_core::phrases;
use shingi_core::text::{Phrases, Pos};

use super::morph::{Form, Morph, before_suffix, joined};
use super::phrase::{Link, MEANS, Phrase};
use crate::Side;
use crate::style::Style;

/// After a predicate, these add nothing.
const PADDING: &Phrases = phrases!(
    "ところだ というところだ とこだ ところである わけだ わけである 次第だ なのだ のだ のである ものだ ものである こととしている"
    "ことにしている こととした 所存だ が"
);
const THINKING: &Phrases =
    phrases!("と考えている と考える と思っている と思う と存じる と存ずる と思っているのだ と考えているのだ");
/// These already say that it is the speaker's view, so "I think" may go.
const VIEWS: &Phrases = phrases!(
    "たい ほしい べき べきだ べきである 必要 必要だ 必要である 必要がある 重要 重要だ 重要である 大切 大切だ 大事だ"
    "不可欠 不可欠だ 不可欠である ならない ないか ないのか"
);
/// Moods that cover every clause of a sentence: as said, as written, and the verb form before them.
#[rustfmt::skip]
const MOODS: &[(&str, &str, Form)] = &[
    ("べきではないか", "べきではないか", Form::Plain), ("べきではないのか", "べきではないか", Form::Plain),
    ("べきなのではないか", "べきではないか", Form::Plain), ("べき", "べき", Form::Plain), ("たい", "たい", Form::Stem),
    ("必要がある", "必要がある", Form::Plain), ("必要があるのではないか", "必要があるのでは", Form::Plain),
    ("ことが必要", "必要がある", Form::Plain), ("ことが重要", "ことが重要", Form::Plain), ("ことが大切", "ことが大切", Form::Plain),
    ("ことが不可欠", "ことが不可欠", Form::Plain), ("なければならない", "なければならない", Form::Negative),
    ("てほしい", "てほしい", Form::Euphonic), ("でほしい", "てほしい", Form::Euphonic), ("予定", "予定", Form::Plain),
];
/// Verbs that take no を and yet tell of something done.
const DELIBERATE: &Phrases = phrases!("取り組む 努める 働きかける 働き掛ける 求める 進める");
/// Verbs that only set the scene for a later one, and so end no sentence.
const PREPARATORY: &Phrases = phrases!(
    "捉える とらえる 見据える 踏まえる 受ける 持つ 用いる 使う 含める 挙げる 通す 経る 得る 迎える 控える 見る 聞く"
    "考える 思う 鑑みる いただく"
);
const REQUESTS: &Phrases = phrases!(
    "求める 強く求める 要望する 強く要望する 求めたい 要望したい 要望しておく 求めるもの お願いする お願いしたい"
);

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
}

fn before_any(morphs: &[Morph], suffixes: &Phrases) -> Option<usize> {
    suffixes.list().iter().filter_map(|suffix| before_suffix(morphs, suffix)).min().filter(|&count| count > 0)
}

/// Takes the padding off the end of `morphs`, and reads what is left.
pub fn settle(morphs: &mut Vec<Morph>, side: Side) -> Ending {
    while let Some(count) = before_padding(morphs) {
        morphs.truncate(count);
    }
    if let Some(count) =
        before_any(morphs, THINKING).filter(|&count| side == Side::Question && morphs[count - 1].is("だ"))
    {
        // What a member states in a question is known to be that member's view.
        morphs.truncate(count - usize::from(count > 1 && morphs[count - 1].conjugation != "特殊・タ"));
    }
    if let Some(count) = before_any(morphs, phrases!("ものと考えている ものと考える と考えている と思っている"))
    {
        let text = if before_suffix(morphs, "思っている").is_some() { "と思う" } else { "と考える" };
        let kept = if morphs[count].is("もの") { count + 1 } else { count };
        morphs.truncate(kept);
        morphs.push(Morph::auxiliary(text, text));
    }
    let request = before_any(morphs, REQUESTS).filter(|&count| {
        side == Side::Question && morphs[count - 1].is("を") && before_suffix(&morphs[..count], "ことを").is_none()
    });
    morphs.truncate(request.unwrap_or(morphs.len()));
    let mood = MOODS.iter().find_map(|&(said, written, form)| {
        let count = before_suffix(morphs, said).filter(|&count| count > 0 && morphs[count - 1].pos == Pos::Verb)?;
        Some((count, (written, form)))
    });
    let tail_start = mood.map_or(morphs.len(), |(count, _)| count);
    let has = |suffixes: &Phrases| before_any(morphs, suffixes).is_some();
    let tense = match morphs.last() {
        _ if has(phrases!("ている でいる")) => Some("ている"),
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
    Ending { tail_start, tail_length: morphs.len() - tail_start, mood: mood.map(|(_, mood)| mood), tense, is_whole }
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
    /// Whether the sentence states a mood, such as べき, after its last verb.
    pub fn has_mood(&self) -> bool {
        self.mood.is_some()
    }

    /// Whether the sentence tells what was or is being done.
    pub fn reports(&self) -> bool {
        self.tense.is_some_and(|tense| !tense.is_empty())
    }

    /// The last phrase, with the tail after it, as the newsletter writes it.
    pub fn close(&self, morphs: &[Morph], style: &Style) -> String {
        let morphs = &morphs[..morphs.len() - self.tail_length];
        match morphs {
            [.., last] if self.mood.is_some() || (last.pos == Pos::Verb && last.form == "基本形") => {
                self.conclude(morphs, "", style)
            }
            [_, .., last] if last.is("いる") && before_suffix(morphs, "認識している").is_some() => {
                joined(&morphs[..morphs.len() - 3]) + "。"
            }
            _ => joined(morphs) + "。",
        }
    }

    /// The clause that phrase `at` heads as a sentence of its own, if it then still says what was said.
    pub fn close_early(
        &self,
        phrases: &[Phrase],
        heads: &[usize],
        at: usize,
        morphs: &[Morph],
        style: &Style,
    ) -> Option<String> {
        let words = &morphs[..morphs.len() - usize::from(phrases[at].comma)];
        if let Some(count) = before_any(words, phrases!("ており でおり")) {
            return Some(joined(&words[..=count]) + "いる。");
        }
        let link = before_any(words, phrases!("とともに と共に ほか て")).or_else(|| before_any(words, MEANS));
        let count = link.unwrap_or(words.len());
        let words = Some(&words[..count]).filter(|words| words.last().is_some_and(|last| last.pos == Pos::Verb))?;
        let children = || (0..at).filter(|&child| heads[child] == at).map(|child| &phrases[child]);
        let acts = (children().any(|child| child.particle == "を")
            || words.last().is_some_and(|verb| DELIBERATE.has(verb.lemma)))
            && children().all(|child| child.particle != "が")
            && words.iter().all(|word| !PREPARATORY.has(word.lemma));
        let later = &phrases[at + 1..];
        // In 「Aし、Bすることを検討する」 the hedge may cover A too.
        let is_covered = later.iter().any(|phrase| phrase.opens_scope) && phrases[at].link != Link::Addition
            || later.last().is_some_and(|last| last.is_negative)
            || later.iter().any(|phrase| phrase.opens_scope) && later.iter().any(|phrase| phrase.text.contains("検討"));
        let is_aspect = words.last().is_some_and(|verb| verb.detail == "非自立");
        let tense = if self.mood.is_some() || is_aspect { "" } else { self.tense? };
        (acts && !is_covered && !(is_aspect && self.mood.is_some())).then(|| self.conclude(words, tense, style))
    }

    /// `morphs`, which end in a verb, with this sentence's mood or else in `tense`.
    fn conclude(&self, morphs: &[Morph], tense: &str, style: &Style) -> String {
        let Some((verb, before)) = morphs.split_last() else { return String::new() };
        let stem = joined(before);
        let verbal_noun = before.last().filter(|noun| {
            verb.lemma == "する"
                && noun.detail == "サ変接続"
                && !noun.text.starts_with('お')
                && !stem.starts_with(['お', 'ご', '御'])
        });
        let ending = match self.mood {
            Some((mood, _)) if verb.lemma == "する" && mood.starts_with("べき") => format!("す{mood}"),
            Some((mood, Form::Euphonic)) => verb.conjugated(Form::Euphonic) + &verb.voiced(mood),
            Some((mood, form)) => verb.conjugated(form) + mood,
            None if !tense.is_empty() => verb.conjugated(Form::Euphonic) + &verb.voiced(tense),
            None if verbal_noun.is_some_and(|noun| style.ends_bare(&noun.text)) => String::new(),
            None => verb.conjugated(Form::Plain),
        };
        format!("{stem}{ending}。")
    }
}

//! Turns polite speech into the plain written style, morpheme by morpheme.

use shingi_core::text::Script;
use shingi_discourse::stage_notes;
use shingi_japanese::{Document, Form, Pos, Sentence, Span, numerals};

use super::morph::Morph;
use super::spoken;
use crate::lists::rewriting::MOVING;
use crate::style::Style;

/// The words that were spoken in `span` of `sentence`, with Arabic numerals and each compound particle in one.
pub fn spoken_words(sentence: Sentence<'_>, span: Span) -> Vec<Morph<'_>> {
    let (tokens, text) = (sentence.tokens(), sentence.document().text());
    let (quantities, bunsetsu) = (numerals::quantities(sentence), sentence.bunsetsu());
    let notes: Vec<_> = stage_notes(sentence.text()).map(|note| note.shifted(sentence.span().start)).collect();
    let (mut morphs, mut quotes, mut next) = (Vec::<Morph>::with_capacity(tokens.len()), 0_usize, 0);
    for (at, token) in tokens.iter().enumerate() {
        if at < next || !span.overlaps(token.span) || notes.iter().any(|note| note.overlaps(token.span)) {
            continue;
        }
        quotes = (quotes + usize::from(token.surface() == "「")).saturating_sub(usize::from(token.surface() == "」"));
        let mut morph = Morph::new(token, bunsetsu.partition_point(|it| it.tokens.end <= at), quotes > 0);
        let is_ascii =
            |at: usize| tokens.get(at).is_some_and(|it| it.surface().starts_with(|c: char| c.is_ascii_alphanumeric()));
        // Digits before a kanji numeral would read as one number with it.
        let stands_alone = |count: usize| tokens.get(at + count).is_none_or(|next| next.detail != "数");
        if let Some((digits, count)) =
            numerals::arabic(tokens, at, quantities).filter(|it| quotes == 0 && stands_alone(it.1))
        {
            (morph.text, next) = (digits.into(), at + count);
        } else if token.is_comma() && !(is_ascii(at.wrapping_sub(1)) && is_ascii(at + 1)) {
            morph.text = "、".into();
        } else if let Some(first) = morphs.pop_if(|_| token.subdetail == "連語" && token.lemma() != token.surface()) {
            morph = Morph { text: token.lemma().into(), bunsetsu: first.bunsetsu, ..morph };
        } else if is_ascii(at) && is_ascii(at.wrapping_sub(1)) && text[..token.span.start].ends_with([' ', '　']) {
            morph.text = format!(" {}", token.surface()).into();
        }
        morphs.push(morph);
    }
    morphs
}

/// All of `document` as [`morphs`] gives it.
pub fn all_morphs<'a>(document: &'a Document, style: &'a Style) -> Vec<Morph<'a>> {
    document.sentences().flat_map(|sentence| morphs(sentence, sentence.span(), style)).collect()
}

/// The morphemes of `span` of `sentence` in the plain style, spelt as the newsletter spells them.
pub fn morphs<'a>(sentence: Sentence<'a>, span: Span, style: &'a Style) -> Vec<Morph<'a>> {
    let said = spoken::ordinary(&spoken_words(sentence, span));
    let mut plain: Vec<Morph> = Vec::with_capacity(said.len());
    let mut at = 0;
    while at < said.len() {
        let rest = &said[at..];
        let rewritten = match (rest[0].pos, rest[0].lemma) {
            _ if rest[0].is_verbatim => None,
            (Pos::Auxiliary, "ます") => drop_masu(&mut plain, rest),
            (Pos::Auxiliary, "です") => drop_desu(&mut plain, rest),
            (Pos::Verb, "いく" | "くる") => drop_direction(&mut plain, rest),
            (Pos::Particle, "を") if is_idle_object(&plain, rest) => Some(1),
            (Pos::Particle, "など") if rest.get(1).is_some_and(|it| it.is_nominal() || it.lemma == "する") => None,
            (Pos::Noun, "ん") => Some(replace(&mut plain, &rest[0], "の")),
            (Pos::Noun, "平成" | "令和") if style.is_terse && names_one_fiscal_era(sentence.text(), rest) => {
                Some(1)
            }
            (Pos::Noun | Pos::Particle | Pos::Adverb | Pos::Adnominal, _)
                if style.is_terse && !keeps_spelling(&rest[0]) =>
            {
                style.spellings.get(&*rest[0].text).map(|spelling| replace(&mut plain, &rest[0], spelling))
            }
            _ => None,
        };
        at += rewritten.unwrap_or_else(|| {
            plain.push(rest[0].clone());
            1
        });
    }
    plain
}

fn replace<'a>(plain: &mut Vec<Morph<'a>>, morph: &Morph<'a>, text: &'a str) -> usize {
    plain.push(Morph { text: text.into(), ..morph.clone() });
    1
}

/// A name keeps its spelling, and so does a noun that was chosen to be in kana: こども園.
fn keeps_spelling(morph: &Morph) -> bool {
    let is_kana = morph.text.chars().all(|c| Script::of(c) == Script::Hiragana);
    morph.detail == "固有名詞"
        || is_kana && matches!(morph.detail, "一般" | "非自立" | "接尾") && morph.pos == Pos::Noun
}

/// The を of 「周知をする」, when nothing modifies the noun.
fn is_idle_object(plain: &[Morph], rest: &[Morph]) -> bool {
    let modifies = |morph: &Morph| {
        let is_attributive = morph.inflects() && matches!(morph.form, "基本形" | "体言接続");
        is_attributive
            || morph.pos == Pos::Adnominal
            || morph.text.ends_with(['の', 'や', 'る', 'う'])
            || morph.is_nominal()
    };
    let is_bare = matches!(plain, [.., before, noun] if noun.detail == "サ変接続" && !modifies(before));
    is_bare && rest.get(1).is_some_and(|verb| verb.lemma == "する")
}

/// The terse style writes 6年度 for 令和6年度, which is clear unless two eras are named.
fn names_one_fiscal_era(text: &str, rest: &[Morph]) -> bool {
    matches!(rest, [_, year, unit, ..] if year.detail == "数" && unit.is("年度"))
        && ["昭和", "平成", "令和"].iter().filter(|era| text.contains(*era)).count() == 1
}

/// Each of these rewrites the start of `rest` onto `plain`, and says how many morphemes it took.
fn drop_masu<'a>(plain: &mut Vec<Morph<'a>>, rest: &[Morph<'a>]) -> Option<usize> {
    let follows_te = matches!(&plain[..], [.., before, _] if before.text.ends_with(['て', 'で']));
    let verb = plain.last_mut().filter(|last| last.pos == Pos::Verb || last.lemma == "ある")?;
    // The dictionary reads the おり of 考えでおります as a form of 降りる.
    if verb.lemma == "おる"
        || (verb.lemma == "おりる" && (follows_te || rest[0].is("ます")))
        || (verb.lemma == "ある" && verb.detail == "非自立")
    {
        (verb.lemma, verb.conjugation) = ("いる", "一段");
    }
    let next = |index: usize| rest.get(index).map_or("", |morph| &*morph.text);
    match (next(0), next(1)) {
        ("まし", "て") if verb.lemma == "いる" && !matches!(next(2), "も" | "は") => {
            (verb.text, verb.lemma, verb.form) = ("おり".into(), "おる", "連用形");
            Some(2)
        }
        ("ます", _) => {
            verb.conjugate(Form::Plain);
            Some(1)
        }
        ("まし", "た" | "て" | "たら" | "たり") => {
            verb.conjugate(Form::Euphonic);
            let text = verb.verb().voiced(next(1)).into();
            plain.push(Morph { text, ..rest[1].clone() });
            Some(2)
        }
        ("ませ", "ん") => {
            let not = Morph { bunsetsu: verb.bunsetsu, ..Morph::word("ない", Pos::Auxiliary) };
            if verb.lemma == "いる" && next(2) == "で" && next(3) == "、" {
                verb.text = "おらず".into();
                return Some(3);
            } else if verb.lemma == "ある" {
                plain.pop();
            } else {
                verb.conjugate(Form::Negative);
            }
            let is_past = next(2) == "でし" && next(3) == "た";
            if next(2) == "で" && next(3) == "、" {
                plain.push(Morph { form: "連用テ接続", text: "なく".into(), ..not });
                return Some(3);
            }
            plain.push(Morph { text: if is_past { "なかっ" } else { "ない" }.into(), ..not });
            Some(if is_past { 3 } else { 2 })
        }
        _ => None,
    }
}

fn drop_desu<'a>(plain: &mut Vec<Morph<'a>>, rest: &[Morph<'a>]) -> Option<usize> {
    let last = plain.last()?;
    let needs_copula = !last.inflects() || last.lemma == "べし";
    let (copula, taken) = match (&*rest[0].text, rest.get(1).map_or("", |next| &*next.text)) {
        ("です", "か") => ("", 1),
        ("です", _) if !needs_copula => ("", 1),
        ("です", "ので" | "のに" | "の") => ("な", 1),
        ("です", _) if rest.get(1).is_some_and(|next| next.pos != Pos::Particle && next.pos != Pos::Symbol) => {
            ("である", 1)
        }
        ("です", _) => ("だ", 1),
        ("でしょ", "う") if rest.get(2).is_some_and(|next| next.is("か")) => ("", 2),
        ("でしょ", "う") => ("だろ", 1),
        ("でし", "た") => ("だっ", 1),
        ("でし", "て") => ("で", 2),
        _ => return None,
    };
    if !copula.is_empty() {
        let form = if copula == "で" { "連用形" } else { "基本形" };
        plain.push(Morph { text: copula.into(), form, ..Morph::word("だ", Pos::Auxiliary) });
    }
    Some(taken)
}

/// 進めていく says no more than 進める, and 進めてきた little more than 進めた.
fn drop_direction<'a>(plain: &mut Vec<Morph<'a>>, rest: &[Morph<'a>]) -> Option<usize> {
    let past = ["まし", "た"].iter().position(|text| rest.get(1).is_some_and(|next| next.is(text)));
    let past = past.map(|plainly| 2 - plainly).filter(|&at| rest.get(at).is_some_and(|next| next.is("た")));
    let form = match &*rest[0].text {
        "き" if past.is_some() => Form::Euphonic,
        "いく" => Form::Plain,
        "いき" => Form::Stem,
        "いか" if rest.get(1).is_some_and(|next| next.lemma == "ない") => Form::Negative,
        _ => return None,
    };
    let [.., verb, te] = &mut plain[..] else { return None };
    if verb.pos != Pos::Verb || !te.is_te() || MOVING.has(verb.lemma) {
        return None;
    }
    // 行っ is 行く to the dictionary, but 行う before ていく.
    if verb.lemma == "行く" {
        (verb.lemma, verb.conjugation) = ("行う", "五段・ワ行促音便");
    }
    verb.conjugate(form);
    if let Some(at) = past.filter(|_| form == Form::Euphonic) {
        *te = Morph { text: verb.verb().voiced("た").into(), ..rest[at].clone() };
        return Some(at + 1);
    }
    plain.pop();
    Some(1)
}

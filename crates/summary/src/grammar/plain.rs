//! Turns polite speech into the plain written style, morpheme by morpheme.

use shingi_core::text::{Morpheme, Pos, tokenize};

use super::morph::{Form, Morph};
use super::numerals;
use crate::style::Style;

/// The morphemes of `text` in the plain style, spelt as the newsletter spells them.
pub fn morphs<'a>(text: &'a str, style: &'a Style) -> Vec<Morph<'a>> {
    let spaced = |token: &Morpheme<'a>| match text[..token.span.start].strip_suffix(' ') {
        Some(before) => Morph { text: text[before.len()..token.span.end].into(), ..Morph::new(token) },
        None => Morph::new(token),
    };
    let mut said = numerals::convert(tokenize(text).iter().map(spaced).collect());
    for at in 1..said.len() {
        // After の a verb's stem is a noun: 工期の遅れ.
        let is_stem = said[at].pos == Pos::Verb && said[at].form == "連用形" && said[at - 1].is("の");
        if is_stem && said.get(at + 1).is_some_and(Morph::is_comma) {
            (said[at].pos, said[at].detail, said[at].form) = (Pos::Noun, "一般", "*");
        }
        // After a predicate these only tie its clause to the next.
        if said[at - 1].inflects()
            && matches!(said[at].lemma, "ほか" | "ため" | "中" | "上" | "際" | "一方" | "以降" | "後" | "以上" | "結果")
        {
            (said[at].pos, said[at].detail) = (Pos::Noun, "非自立");
        }
    }
    let mut plain: Vec<Morph> = Vec::with_capacity(said.len());
    let mut quoted = 0_usize;
    let mut at = 0;
    while at < said.len() {
        let rest = &said[at..];
        quoted = (quoted + usize::from(rest[0].is("「"))).saturating_sub(usize::from(rest[0].is("」")));
        let rewritten = match (rest[0].pos, rest[0].lemma) {
            _ if quoted > 0 => None,
            (Pos::Auxiliary, "ます") => drop_masu(&mut plain, rest),
            (Pos::Auxiliary, "です") => drop_desu(&mut plain, rest),
            (Pos::Verb, "いく" | "くる") => drop_direction(&mut plain, rest),
            (Pos::Particle, "けれども" | "けれど" | "けども" | "けど") => {
                Some(replace(&mut plain, &rest[0], "が"))
            }
            (Pos::Particle, "を") if is_idle_object(&plain, rest) => Some(1),
            (Pos::Particle, "など") if rest.get(1).is_some_and(|next| next.is_nominal() || next.lemma == "する") => {
                None
            }
            (Pos::Noun, "ん") => Some(replace(&mut plain, &rest[0], "の")),
            (Pos::Noun, "平成" | "令和") if names_one_fiscal_era(text, rest) => Some(1),
            (Pos::Noun | Pos::Particle | Pos::Adverb | Pos::Adnominal, word) => {
                style.spelling(word).map(|spelling| replace(&mut plain, &rest[0], spelling))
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

/// The newsletter writes 6年度 for 令和6年度, which is clear unless two eras are named.
fn names_one_fiscal_era(text: &str, rest: &[Morph]) -> bool {
    matches!(rest, [_, year, unit, ..] if year.detail == "数" && unit.is("年度"))
        && ["昭和", "平成", "令和"].iter().filter(|era| text.contains(*era)).count() == 1
}

/// Each of these rewrites the start of `rest` onto `plain`, and says how many morphemes it took.
fn drop_masu<'a>(plain: &mut Vec<Morph<'a>>, rest: &[Morph<'a>]) -> Option<usize> {
    let follows_te = matches!(&plain[..], [.., before, _] if before.is("て") || before.is("で"));
    let verb = plain.last_mut().filter(|last| last.pos == Pos::Verb || last.lemma == "ある")?;
    // The dictionary reads the おり of 考えでおります as a form of 降りる.
    if verb.lemma == "おる"
        || (verb.lemma == "おりる" && follows_te)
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
            let text = verb.voiced(next(1)).into();
            plain.push(Morph { text, ..rest[1].clone() });
            Some(2)
        }
        ("ませ", "ん") => {
            if verb.lemma == "ある" {
                plain.pop();
            } else {
                verb.conjugate(Form::Negative);
            }
            let is_past = next(2) == "でし" && next(3) == "た";
            if next(2) == "で" && next(3) == "、" {
                plain.push(Morph { form: "連用テ接続", ..Morph::auxiliary("なく", "ない") });
                return Some(3);
            }
            plain.push(Morph::auxiliary(if is_past { "なかっ" } else { "ない" }, "ない"));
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
        plain.push(Morph {
            form: if copula == "で" { "連用形" } else { "基本形" }, ..Morph::auxiliary(copula, "だ")
        });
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
        "いか" if rest.get(1).is_some_and(Morph::is_negative) => Form::Negative,
        _ => return None,
    };
    let [.., verb, te] = &mut plain[..] else { return None };
    if verb.pos != Pos::Verb
        || !te.is_te()
        || matches!(verb.lemma, "持つ" | "つく" | "連れる" | "出る" | "やる" | "入る" | "帰る" | "戻る")
    {
        return None;
    }
    // 行っ is 行く to the dictionary, but 行う before ていく.
    if verb.lemma == "行く" {
        (verb.lemma, verb.conjugation) = ("行う", "五段・ワ行促音便");
    }
    verb.conjugate(form);
    if let Some(at) = past.filter(|_| form == Form::Euphonic) {
        *te = Morph { text: verb.voiced("た").into(), ..rest[at].clone() };
        return Some(at + 1);
    }
    plain.pop();
    Some(1)
}

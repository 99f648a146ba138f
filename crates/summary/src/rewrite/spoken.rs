//! Replaces humble and spoken wording with its ordinary equivalent.

use std::sync::LazyLock;

use shingi_core::text::Phrases;
use shingi_japanese::words::{class, plain, rows};
use shingi_japanese::{Form, Pos};

use super::morph::{Morph, before_any, before_suffix};
use crate::lists::rewriting::RESUMING;

/// What is said in `words/spoken.txt`, and for each what is written.
static EQUIVALENTS: LazyLock<(Phrases, Vec<(&str, Pos)>)> = LazyLock::new(|| {
    let row = |[said, written, pos]: [Vec<&'static str>; 3]| {
        let names =
            [("助詞", Pos::Particle), ("助動詞", Pos::Auxiliary), ("副詞", Pos::Adverb), ("連体詞", Pos::Adnominal)];
        let pos = names.iter().find(|it| it.0 == pos[0]).map_or(Pos::Noun, |it| it.1);
        said.into_iter().map(move |said| (said, (written[0], pos)))
    };
    let (said, written): (Vec<_>, _) = rows(include_str!("../../words/spoken.txt")).flat_map(row).unzip();
    (Phrases::new(said.leak()), written)
});

/// `said` in ordinary polite speech. Quotations stay as they are.
pub fn ordinary<'a>(said: &[Morph<'a>]) -> Vec<Morph<'a>> {
    let (mut morphs, mut text) = (Vec::with_capacity(said.len()), String::new());
    for (at, morph) in said.iter().enumerate() {
        morphs.push(morph.clone());
        if morph.is_verbatim {
            continue;
        }
        if morph.inflects() {
            drop_humility(&mut morphs, &said[at + 1..]);
            drop_resumption(&mut morphs);
        }
        text.clear();
        text.extend(morphs[morphs.len().saturating_sub(5)..].iter().map(|morph| &*morph.text));
        // どのようにして is not どうして.
        let is_how = morph.is("に") && said.get(at + 1).is_some_and(|next| next.is("し")) && text.contains('ど');
        if let Some(before) = EQUIVALENTS.0.strip_suffix(&text).filter(|_| !is_how) {
            replace(&mut morphs, &text[before.len()..]);
        }
    }
    morphs
}

/// Replaces `said` at the end of `morphs`. The words that its equivalent ends with stay, as does the て of てほしい.
fn replace(morphs: &mut Vec<Morph>, said: &str) -> Option<()> {
    let (mut written, pos) = EQUIVALENTS.1[EQUIVALENTS.0.list().iter().position(|&it| it == said)?];
    let (mut start, mut end) = (before_suffix(morphs, said)?, morphs.len());
    while let Some(rest) = written.strip_suffix(&*morphs[end - 1].text).filter(|_| start + 1 < end) {
        (written, end) = (rest, end - 1);
    }
    if written.contains("ほしい") {
        (written, start) = ("ほしい", start + 1);
    }
    let detail = if written == "が" { "接続助詞" } else { "*" };
    let new = Morph { detail, bunsetsu: morphs[start].bunsetsu, ..Morph::word(written, pos) };
    morphs.splice(start..end, (!written.is_empty()).then_some(new));
    Some(())
}

/// Makes the verb that ends `morphs` plain if it is humble.
fn drop_humility(morphs: &mut Vec<Morph>, rest: &[Morph]) {
    let Some((verb, before)) = morphs.split_last() else { return };
    let follows_te = before.last().is_some_and(Morph::is_te);
    let is_past = matches!(rest, [past, ..] | [_, past, ..] if past.is("た"));
    let is_denied = rest.first().is_some_and(|next| next.lemma == "ない");
    let after_noun = |link: &str| {
        let is_verbal = |noun: &Morph| noun.detail == "サ変接続" || noun.is("を") && link == "させて";
        before_suffix(before, link).filter(|&count| before[..count].last().is_some_and(is_verbal))
    };
    let (count, lemma, conjugation) = match verb.lemma {
        "いたす" | "致す" => (None, "する", "サ変"),
        "ござる" if follows_te => (None, "いる", "一段"),
        "おる" if (follows_te || before_suffix(before, "ては").is_some()) && (verb.form == "基本形" || is_denied) => {
            (None, "いる", "一段")
        }
        "ござる" => (None, "ある", "五段"),
        "まいる" | "参る" if follows_te && is_past => (None, "くる", "カ変"),
        "まいる" | "参る" if follows_te => (None, "いく", "五段・カ行促音便"),
        "申し上げる" if after_noun("").is_some() => (None, "する", "サ変"),
        "いただく" | "頂く" if after_noun("させて").is_some() => (after_noun("させて"), "する", "サ変"),
        // 考えさせていただく is 考える.
        "いただく" | "頂く" => match before {
            [.., own, causative, te]
                if own.pos == Pos::Verb
                    && causative.detail == "接尾"
                    && causative.lemma.ends_with("せる")
                    && te.is_te() =>
            {
                (Some(before.len() - 3), own.lemma, own.conjugation)
            }
            _ => return,
        },
        "できる" => (after_noun("することが"), "できる", "一段"),
        _ => return,
    };
    let Some(form) = Form::named(verb.form) else { return };
    let detail = if lemma == "する" || lemma == "ある" || count.is_some() && lemma != "できる" {
        "自立"
    } else {
        verb.detail
    };
    let mut verb = Morph { pos: Pos::Verb, detail, lemma, conjugation, ..verb.clone() };
    verb.conjugate(form);
    morphs.truncate(count.unwrap_or(before.len()));
    morphs.push(verb);
}

/// 「…したい、このように考え」 as 「…したいと考え」, and 「…と、そういう状況で」 as 「…という状況で」.
fn drop_resumption(morphs: &mut Vec<Morph>) -> Option<()> {
    let (last, before) = morphs.split_last()?;
    let (start, end, link) = if class(last.lemma) == Some("thinking") {
        (before_any(before, RESUMING)?, before.len(), "と")
    } else {
        let (_, before) = before.split_last().filter(|(noun, _)| noun.pos == Pos::Noun && plain(last.lemma) == "だ")?;
        (
            before_suffix(before, "と、そういう").or_else(|| before_suffix(before, "と、そういった"))?,
            before.len(),
            "という",
        )
    };
    let start = start - usize::from(link == "と" && morphs[start - 1].is("と"));
    morphs[..start].last().filter(|it| it.is("か") || it.inflects() && matches!(it.form, "基本形" | "体言接続"))?;
    morphs.splice(start..end, [Morph { bunsetsu: morphs[start].bunsetsu, ..Morph::word(link, Pos::Particle) }]);
    Some(())
}

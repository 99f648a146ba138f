//! Shortens the compound particles of speech to the newsletter's, where the sentence allows it.

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::morph::{Form, Morph, before_suffix};
use super::phrase::{Link, Phrase};

/// Verbs whose 〜について may become 〜を.
const TRANSITIVE: &Phrases = phrases!("検討 議論 協議 調査 周知 整理 検証 研究 説明 確認 把握 支援 見直");

/// Rewrites the end of each phrase in `morphs`. A morpheme that goes is left empty.
pub fn shorten(morphs: &mut [Morph], phrases: &[Phrase], heads: &[usize]) {
    for (at, phrase) in phrases.iter().enumerate().take(phrases.len().saturating_sub(1)) {
        let runs_on = matches!(phrase.link, Link::Addition | Link::Sequence) && phrase.comma && !phrase.is_negative;
        if !runs_on && !phrases!("について にお に対 ことによ").is_in(phrase.text) {
            continue;
        }
        let head = &phrases[heads[at]];
        let is_free =
            |case: &str| (0..heads[at]).all(|other| heads[other] != heads[at] || phrases[other].particle != case);
        let words = &mut morphs[phrase.morphs.start..phrase.morphs.end - usize::from(phrase.comma)];
        let asks_view = !head.is_predicate && phrases!("見解 所見 認識 考え").starts(head.text);
        let takes_object =
            heads[at] == at + 1 && head.is_verb && TRANSITIVE.starts(head.text) && !head.text.contains("され");
        let mut replace = |said: &str, written: &'static str| {
            let count = before_suffix(words, said).filter(|&count| count > 0)?;
            words[count..].iter_mut().for_each(|morph| *morph = Morph::particle(""));
            words[count] = Morph::particle(written);
            Some(count)
        };
        let follows_case = phrase.text.contains("にお") && !phrase.is_predicate;
        if runs_on && !phrase.text.ends_with("ことにより") {
            join_by_stem(words);
        } else if phrase.text.ends_with("について") && !phrase.is_predicate {
            if asks_view && !phrases[at + 1..heads[at]].iter().any(|between| between.link != Link::Genitive) {
                replace("について", "への");
            } else if takes_object && is_free("を") {
                replace("について", "を");
            }
        } else if phrase.text.contains("について") && !phrase.is_predicate {
            let is_alone = (0..heads[at]).all(|other| other == at || phrases[other].particle != phrase.particle);
            let _ = is_alone
                .then(|| replace("については", "は").or_else(|| takes_object.then(|| replace("についても", "も"))?));
        } else if follows_case && is_free("で") {
            let _ = replace("において", "で")
                .or_else(|| replace("においては", "では"))
                .or_else(|| replace("においても", "でも"));
        } else if phrase.text.contains("に対") {
            let plain = if is_free("に") && head.is_verb && !is_free("を") { "に" } else { "に対し" };
            let _ =
                replace("に対する", "への").or_else(|| replace("に対して", plain)).or_else(|| replace("に対し", plain));
        } else if phrase.is_verb {
            let _ = replace("ことにより", "ことで").or_else(|| replace("ことによって", "ことで"));
        }
    }
}

/// 整備するとともに and 整備して become 整備し. A stem of one character, as in 経、, would not read as a verb.
fn join_by_stem(words: &mut [Morph]) {
    let Some(count) = ["とともに", "と共に", "て"].iter().find_map(|link| before_suffix(words, link)) else {
        return;
    };
    if let Some(verb) = words[..count].last_mut().filter(|verb| {
        verb.detail == "自立"
            && !matches!(verb.lemma, "行く" | "いる" | "経る" | "見る" | "得る" | "出る" | "来る")
            && verb.conjugation.starts_with(['五', '一', 'サ'])
    }) {
        verb.conjugate(Form::Stem);
        words[count..].iter_mut().for_each(|morph| *morph = Morph::particle(""));
    }
}

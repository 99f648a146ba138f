//! What is written when no sentence can be cut safely.

use shingi_core::text::{fits, tail};
use shingi_japanese::{Sentence, Span};

use crate::draft::Setting;
use crate::ranking::Ranking;
use crate::request::{Part, Turn};
use crate::rewrite::morph::joined;
use crate::rewrite::plain;

/// In characters. Nearer to its end than this, a word may well qualify a clause: 一律に廃止はしない.
const SHORTEST_EXCERPT: usize = 30;
/// In characters: how much less is tried when an excerpt turns out too long.
const STEP: usize = 4;
/// The characters of 「…」.
const MARKS: usize = 3;

/// The likeliest clause in the speaker's words and in quotation marks. Dots stand for what goes before or after it.
pub fn quotation(ranking: &Ranking) -> Option<Part> {
    let Ranking { request, outline, .. } = ranking;
    let (source, sentence, span) = match ranking.best().next() {
        Some((clause, _)) => {
            let statement = &outline.statements[clause.statement];
            (statement.source, statement.sentence, clause.span)
        }
        // An answer may be all formality: はい、御指摘のとおりです.
        None => {
            let source = request.sources.first().filter(|_| !request.other.is_empty())?;
            let sentence = source.document.sentences_in(source.span).max_by_key(|it| it.span().len())?;
            (0, sentence, sentence.span())
        }
    };
    let said = span.slice(sentence.document().text());
    let close = if said.ends_with(['、', '，']) { "…」" } else { "」" };
    let span = Span::new(span.start, span.start + said.trim_end_matches(['、', '，', '。']).len());
    let room = request.length.checked_sub(MARKS + usize::from(close.starts_with('…')))?;
    // Arabic numerals may be longer than the kanji that were counted.
    (0..room).rev().step_by(STEP).take(3).find_map(|room| {
        let start = start_within(sentence, span, room + 1)?;
        let open = if start > span.start { "「…" } else { "「" };
        let words = joined(&plain::spoken_words(sentence, Span::new(start, span.end)));
        let text = [open, &words, close].concat();
        fits(&text, request.length).then(|| request.part(text, source, sentence))
    })
}

/// The earliest place from which the rest of `span` has at most `room` characters: after a comma if that leaves enough.
fn start_within(sentence: Sentence, span: Span, room: usize) -> Option<usize> {
    let text = sentence.document().text();
    let earliest = span.end - tail(span.slice(text), room).len();
    if earliest == span.start {
        return Some(earliest);
    }
    let starts = || sentence.bunsetsu().iter().map(|it| it.span.start).filter(|it| (earliest..span.end).contains(it));
    let leaves = |start: usize, least: usize| !fits(&text[start..span.end], least);
    let after_comma =
        starts().find(|&it| text[..it].ends_with(['、', '，']) && leaves(it, SHORTEST_EXCERPT.max(room / 3)));
    after_comma.or_else(|| starts().next()).filter(|&it| leaves(it, SHORTEST_EXCERPT))
}

/// The least that can truly be said: which subject the speaker took up.
pub fn subject(setting: &Setting) -> Option<Part> {
    let Ranking { request, outline, .. } = setting.ranking;
    let given = outline.statements.iter().filter(|_| !request.topic.is_empty()).find_map(|it| {
        let start = it.sentence.span().start + it.sentence.text().find(request.topic)?;
        Some((it, Span::new(start, start + request.topic.len())))
    });
    outline.subjects.iter().map(|(it, _)| (it, it.span)).chain(given).find_map(|(it, span)| {
        let name = joined(&plain::morphs(it.sentence, span, setting.style));
        let text = format!("{name}について{}。", if it.turn == Turn::Question { "質問" } else { "答弁" });
        (!name.is_empty() && fits(&text, request.length)).then(|| request.part(text, it.source, it.sentence))
    })
}

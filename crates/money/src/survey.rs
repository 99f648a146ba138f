//! Finds the amounts of a meeting and what stands around each.

use rustc_hash::FxHashMap;
use shingi_core::amount::{self, Kind};
use shingi_core::text::{self, STOP, Script};
use shingi_core::{Amount, Meeting, Span, Speech, phrases};
use shingi_dialogue::Passage;

use crate::link::significant_digits;

/// An amount in its surroundings.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub meeting: &'a Meeting,
    pub speech: usize,
    pub amount: Amount,
    pub sentence: Span,
    /// The amounts before and after it in its speech.
    pub previous: Option<Amount>,
    pub next: Option<Amount>,
    /// Where the same figure was first said, unless it is too round to be recognised.
    pub echo: Option<Passage>,
}

impl<'a> Site<'a> {
    pub fn said(&self) -> &'a Speech {
        &self.meeting.speeches[self.speech]
    }

    pub fn text(&self) -> &'a str {
        &self.said().text
    }

    /// At most `count` characters of its sentence, up to the amount.
    pub fn before(&self, count: usize) -> &'a str {
        text::tail(&self.text()[self.sentence.start..self.amount.span.start], count)
    }

    /// At most `count` characters of its sentence, from the amount on.
    pub fn after(&self, count: usize) -> &'a str {
        text::head(&self.text()[self.amount.span.end..self.sentence.end], count)
    }

    /// The end of the sentence before.
    pub fn previous_sentence(&self, count: usize) -> &'a str {
        let earlier = text::tail(self.text()[..self.sentence.start].trim_end(), count);
        earlier.rsplit_terminator(STOP).next().unwrap_or_default()
    }

    /// The start of the sentence after.
    pub fn next_sentence(&self, count: usize) -> &'a str {
        text::head(self.text()[self.sentence.end..].trim_start(), count).split(STOP).next().unwrap_or_default()
    }

    /// Whether a fiscal year is named between the last amount of its sentence and this one.
    pub fn is_dated(&self) -> bool {
        self.before(30).rsplit('円').next().is_some_and(|phrase| phrase.contains("年度"))
    }

    /// The amount before it, if that is in the same sentence.
    pub fn previous_in_sentence(&self) -> Option<Amount> {
        self.previous.filter(|previous| previous.span.start >= self.sentence.start)
    }

    /// The amount after it, if that is in the same sentence.
    pub fn next_in_sentence(&self) -> Option<Amount> {
        self.next.filter(|next| next.span.end <= self.sentence.end)
    }
}

/// Every amount of `meeting`, in order.
pub(crate) fn survey(meeting: &Meeting) -> Vec<Site<'_>> {
    survey_with(meeting, &[])
}

/// Every amount of `meeting` and, for each of the `listed` strings that is money, its position
/// among them. A listed string that is money by its wording counts even if the parser passes it over.
pub(crate) fn survey_listed<'a>(meeting: &'a Meeting, listed: &[Passage]) -> (Vec<Site<'a>>, Vec<Option<usize>>) {
    let is_money = |place: &&Passage| reads_as_money(&meeting.speeches[place.speech].text, place.span);
    let mut vouched: Vec<Passage> = listed.iter().filter(is_money).copied().collect();
    vouched.sort_unstable();
    let sites = survey_with(meeting, &vouched);
    let position = |place: &Passage| {
        let first =
            sites.partition_point(|site| (site.speech, site.amount.span.end) <= (place.speech, place.span.start));
        sites.get(first).filter(|site| place.overlaps(site.speech, site.amount.span)).map(|_| first)
    };
    let positions = listed.iter().map(position).collect();
    (sites, positions)
}

fn survey_with<'a>(meeting: &'a Meeting, vouched: &[Passage]) -> Vec<Site<'a>> {
    let mut sites = Vec::new();
    let mut first_said = FxHashMap::default();
    for (speech, said) in meeting.speeches.iter().enumerate() {
        let mut amounts = amount::amounts(&said.text);
        let vouched = &vouched[vouched.partition_point(|place| place.speech < speech)..];
        for &Passage { span, .. } in vouched.iter().take_while(|place| place.speech == speech) {
            let at = amounts.partition_point(|amount| amount.span.end <= span.start);
            if amounts.get(at).is_none_or(|amount| !amount.span.overlaps(span)) {
                let kind = if span.slice(&said.text).contains('無') { Kind::Free } else { Kind::Vague };
                amounts.insert(at, Amount { span, yen: None, kind, qualifier: None });
            }
        }
        let sentences = if amounts.is_empty() { Vec::new() } else { text::sentences(&said.text) };
        for (index, &amount) in amounts.iter().enumerate() {
            let sentence = sentences.get(sentences.partition_point(|sentence| sentence.end <= amount.span.start));
            let here = Passage { speech, span: amount.span };
            let figure = amount.yen.filter(|&yen| significant_digits(yen) > 1);
            sites.push(Site {
                meeting,
                speech,
                amount,
                sentence: sentence.map_or(amount.span, |sentence| sentence.cover(amount.span)),
                previous: index.checked_sub(1).map(|index| amounts[index]),
                next: amounts.get(index + 1).copied(),
                echo: figure.map(|yen| *first_said.entry(yen).or_insert(here)).filter(|&first| first != here),
            });
        }
    }
    sites
}

/// Whether a listed string names money, or is a large number with no counter in a passage on money.
fn reads_as_money(text: &str, span: Span) -> bool {
    let listed = text::fold(span.slice(text));
    let after = text::fold(text::head(&text[span.end..], 60));
    let is_short = listed.chars().count() < 30;
    let names_money = phrases!("円 ドル 無料 無償").is_in(&listed);
    let is_bare = listed.contains(['万', '億', '兆'])
        && listed.ends_with(|c: char| c.is_ascii_digit() || "十百千万億兆".contains(c))
        && after.starts_with(|c| Script::of(c) == Script::Hiragana || "、,。".contains(c));
    let around = || [text::tail(&text[..span.start], 60), &after].concat();
    let is_on_money = || around().contains('円') && !around().contains("人口");
    is_short && ((names_money && !listed.ends_with("一円")) || (is_bare && is_on_money()))
}

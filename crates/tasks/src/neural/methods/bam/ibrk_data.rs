//! Ibrk's nine ways of turning speeches into word sequences.

use itertools::Itertools;
use shingi_core::Span;
use shingi_core::text::{fold, tokenize};
use shingi_neural::models::Words;

use super::{located, occurrences, share_a_text, surroundings};
use crate::bam::Input;

const MONEY: &str = "<MNY>";
const ZERO: &str = "0";

/// One of the paper's data conditions, from 1 to 9.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Condition(pub usize);

/// The sequences that hold some amounts.
#[derive(Default)]
pub(super) struct Sequences {
    pub words: Vec<Words>,
    /// For each stretch of each sequence, the amount whose label it has.
    pub labelled_as: Vec<Vec<usize>>,
    /// For each amount, the sequence and the stretch that answer for it.
    pub places: Vec<(usize, usize)>,
}

impl Condition {
    fn labels_repeats(self) -> bool {
        self.0 != 1
    }

    fn reads_sentences(self) -> bool {
        self.0 >= 6
    }

    fn masks_amounts(self) -> bool {
        matches!(self.0, 3 | 5 | 7 | 9)
    }

    fn zeroes_numbers(self) -> bool {
        matches!(self.0, 4 | 5 | 8 | 9)
    }

    /// The morphemes of `text`, with each number as one zero if the condition says so.
    pub fn words(self, text: &str) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for token in tokenize(&fold(text)) {
            let in_number = words.last().is_some_and(|last| last == ZERO);
            let is_digits = token.detail() == "数" && !matches!(token.surface, "万" | "億" | "兆")
                || in_number && matches!(token.surface, "," | ".");
            if !self.zeroes_numbers() || !is_digits {
                words.push(token.surface.to_owned());
            } else if !in_number {
                words.push(ZERO.to_owned());
            }
        }
        words
    }

    /// The sequences of at most `longest` words in which `inputs` stand.
    pub fn sequences(self, inputs: &[&Input], longest: usize) -> Sequences {
        let mut all = Sequences::default();
        for speech in inputs.chunk_by(|a, b| share_a_text(a, b)) {
            let (text, first) = (located(speech[0]).0, all.places.len());
            let (marks, answering) = self.marks(speech);
            let unit =
                |span| if self.reads_sentences() { surroundings(text, span, 0) } else { Span::new(0, text.len()) };
            let mut places = Vec::new();
            for (unit, marks) in &marks.iter().chunk_by(|(span, _)| unit(*span)) {
                let (mut words, mut stretches, mut at) = (Vec::new(), Vec::new(), unit.start);
                for &(span, amount) in marks {
                    words.extend(self.words(&text[at..span.start]));
                    let start = words.len();
                    words.extend(self.amount_words(span.slice(text)));
                    stretches.push((start..words.len(), first + amount));
                    at = span.end;
                }
                words.extend(self.words(&text[at..unit.end]));
                for (piece, stretches) in &stretches.into_iter().chunk_by(|(stretch, _)| stretch.start / longest) {
                    let offset = piece * longest;
                    let words = words[offset..].iter().take(longest).cloned().collect_vec();
                    let (stretches, amounts): (Vec<_>, Vec<_>) = stretches
                        .map(|(stretch, amount)| {
                            (stretch.start - offset..words.len().min(stretch.end - offset), amount)
                        })
                        .unzip();
                    places.extend((0..stretches.len()).map(|stretch| (all.words.len(), stretch)));
                    all.words.push(Words { words, stretches });
                    all.labelled_as.push(amounts);
                }
            }
            all.places.extend(answering.into_iter().map(|mark| places[mark]));
        }
        all
    }

    fn amount_words(self, amount: &str) -> Vec<String> {
        let words = if self.masks_amounts() {
            Condition(2).words(amount).iter().map(|_| MONEY.into()).collect()
        } else {
            self.words(amount)
        };
        words.into_iter().pad_using(1, |_| MONEY.to_owned()).collect()
    }

    /// The labelled places of one speech in order, each with the amount that gives its label, and for
    /// each amount the place that answers for it.
    fn marks(self, speech: &[&Input]) -> (Vec<(Span, usize)>, Vec<usize>) {
        let own = |input: &Input| {
            let first = speech.iter().find(|other| other.expression == input.expression);
            located(first.filter(|_| !self.labels_repeats()).map_or(input, |first| first)).1
        };
        let listed = speech.iter().enumerate().map(|(amount, input)| (own(input), amount));
        let repeats = speech.iter().enumerate().filter(|_| self.labels_repeats());
        let repeats =
            repeats.flat_map(|(amount, input)| occurrences(input).into_iter().map(move |span| (span, amount)));
        let meet = |a: Span, b: Span| a == b || a.overlaps(b);
        let mut marks: Vec<(Span, usize)> = Vec::new();
        for (span, amount) in listed.chain(repeats) {
            if !marks.iter().any(|mark| meet(mark.0, span)) {
                marks.push((span, amount));
            }
        }
        marks.sort();
        let answering = |input: &&Input| marks.iter().position(|mark| meet(mark.0, own(input)));
        let answering = speech.iter().map(|input| answering(input).expect("every amount meets a mark")).collect();
        (marks, answering)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use shingi_core::{Meeting, Speech};

    use super::*;

    /// The sequences of a speech, with labelled stretches in brackets.
    fn shown(condition: usize, longest: usize) -> Vec<String> {
        let text = "基金は二億円です。十二億円のうち、二億円を3回で使う。";
        let speeches = vec![Speech { text: text.to_owned(), ..Speech::default() }];
        let meeting = Arc::new(Meeting { speeches, ..Meeting::default() });
        let input = Input { meeting, speech: 0, expression: "二億円".to_owned(), span: Span::new(9, 18) };
        let sequences = Condition(condition).sequences(&[&input], longest);
        assert_eq!(sequences.places, [(0, 0)]);
        let show = |Words { mut words, stretches }| {
            for stretch in stretches {
                words[stretch.start].insert(0, '[');
                words[stretch.end - 1].push(']');
            }
            words.concat()
        };
        sequences.words.into_iter().map(show).collect()
    }

    #[test]
    fn each_condition_writes_the_speech_as_the_paper_says() {
        assert_eq!(shown(1, 140), ["基金は[二億円]です。十二億円のうち、二億円を3回で使う。"]);
        assert_eq!(shown(2, 140), ["基金は[二億円]です。十二億円のうち、[二億円]を3回で使う。"]);
        assert_eq!(shown(4, 140), ["基金は[0億円]です。0億円のうち、[0億円]を0回で使う。"]);
        assert_eq!(shown(6, 140), ["基金は[二億円]です。", "十二億円のうち、[二億円]を3回で使う。"]);
        assert_eq!(shown(9, 140), ["基金は[<MNY><MNY><MNY>]です。", "0億円のうち、[<MNY><MNY><MNY>]を0回で使う。"]);
        assert_eq!(shown(1, 4), ["基金は[二億]"]);
    }
}

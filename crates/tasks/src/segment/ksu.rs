//! KSU's method: retrieves one speech by TF-IDF, then keeps the segments that the entry speaks of.

use std::collections::HashMap;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::text::{fold, tokenize};
use shingi_dialogue::{SpeechKind, analyze};
use shingi_discourse::{Person, opens_topic};
use shingi_formats::minutes::LinePlace;
use shingi_learn::retrieval::{Index, Term, Weighting, top};

use super::points::points;
use super::{Input, Label, Lines, Minutes, Segment, on_their_days, topics};
use crate::{About, Method, Options, Setting, TaskError};

const CONDITION: Setting =
    Setting { name: "condition", default: "C7", help: "the paper's combination of switches, C1 to C8" };
const SPEAKER_FILTER: Setting =
    Setting { name: "sf", default: "", help: "speaker filter: on or off, whatever the condition" };
const WORD_FREQUENCY: Setting =
    Setting { name: "wf", default: "", help: "segmentation by word frequency: on or off, whatever the condition" };
const RULES: Setting =
    Setting { name: "rb", default: "", help: "segmentation by set phrases: on or off, whatever the condition" };

const ON_OR_OFF: [(&str, bool); 6] =
    [("on", true), ("off", false), ("true", true), ("false", false), ("1", true), ("0", false)];

#[derive(Clone, Copy)]
struct Switches {
    speaker_filter: bool,
    word_frequency: bool,
    rules: bool,
}

impl FromStr for Switches {
    type Err = &'static str;

    fn from_str(condition: &str) -> Result<Self, Self::Err> {
        let number: u8 = condition
            .trim_start_matches(['C', 'c'])
            .parse()
            .ok()
            .filter(|number| (1..=8).contains(number))
            .ok_or("no such condition")?;
        Ok(Self {
            speaker_filter: [2, 5, 7, 8].contains(&number),
            word_frequency: [3, 5, 6, 8].contains(&number),
            rules: [4, 6, 7, 8].contains(&number),
        })
    }
}

impl Switches {
    fn of(options: &Options) -> Result<Self, TaskError> {
        let condition: Self = options.settings.get(&CONDITION)?;
        let switch = |setting: &Setting, otherwise: bool| match options.settings.given(setting) {
            Some(_) => options.settings.choose(setting, &ON_OR_OFF),
            None => Ok(otherwise),
        };
        Ok(Self {
            speaker_filter: switch(&SPEAKER_FILTER, condition.speaker_filter)?,
            word_frequency: switch(&WORD_FREQUENCY, condition.word_frequency)?,
            rules: switch(&RULES, condition.rules)?,
        })
    }
}

pub(super) struct Ksu;

impl Method<Segment> for Ksu {
    fn about(&self) -> About {
        About {
            name: "ksu",
            summary: "TF-IDF retrieval of a speech, with a speaker filter and two kinds of segmentation",
            settings: &[CONDITION, SPEAKER_FILTER, WORD_FREQUENCY, RULES],
        }
    }

    fn predict(
        &self,
        inputs: &[&Input],
        minutes: &Minutes,
        _: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let switches = Switches::of(options)?;
        let minutes = &on_their_days(inputs, minutes)?;
        let dates = inputs.iter().map(|input| input.date()).unique().collect_vec();
        let days: HashMap<_, _> =
            dates.par_iter().map(|&date| (date, Day::new(minutes, minutes.held_on(date)))).collect();
        Ok(inputs.par_iter().map(|input| days[&input.date()].locate(input, switches)).collect())
    }
}

/// The speeches that pass the date filter, with their sentences indexed.
struct Day<'a> {
    minutes: &'a Minutes,
    speeches: Vec<Indexed<'a>>,
    index: Index,
}

struct Indexed<'a> {
    kind: SpeechKind,
    lines: &'a [LinePlace],
    words: Vec<Vec<Term>>,
    /// The position of its first sentence in the index.
    offset: usize,
}

fn content_words(text: &str) -> Vec<Term> {
    tokenize(&fold(text)).iter().filter(|token| token.is_content()).map(|token| Term::word(token.lemma())).collect()
}

impl<'a> Day<'a> {
    fn new(minutes: &'a Minutes, meetings: impl Iterator<Item = usize>) -> Self {
        let (mut speeches, mut offset) = (Vec::new(), 0);
        for meeting in meetings {
            for (speech, kind) in analyze(&minutes.meetings[meeting]).kinds.into_iter().enumerate() {
                let lines = minutes.of_speech(meeting, speech);
                speeches.extend((!lines.is_empty()).then_some(Indexed { kind, lines, words: Vec::new(), offset }));
                offset += lines.len();
            }
        }
        // An entry with no date has all the minutes for its day.
        speeches.par_iter_mut().for_each(|speech| {
            speech.words = speech.lines.iter().map(|line| content_words(minutes.text(line))).collect();
        });
        let index = Index::new(speeches.iter().flat_map(|speech| &speech.words), Weighting::Cosine);
        Self { minutes, speeches, index }
    }

    fn locate(&self, input: &Input, switches: Switches) -> Label {
        let query = |summary: &str| {
            content_words(&[&input.main_topic.replace("<br>", "。"), &input.sub_topic, summary].join("。"))
        };
        let (question, answer) = (query(&input.question_summary), query(&input.answer_summary));
        let all = || (0..self.speeches.len()).collect_vec();
        let filtered = |speeches: Vec<usize>, name: &str| {
            if switches.speaker_filter { self.spoken_by(speeches, name) } else { all() }
        };
        let questions = (0..self.speeches.len()).filter(|&at| self.speeches[at].kind == SpeechKind::Question);
        let asked = self.retrieve(&question, &filtered(questions.collect(), &input.question_speaker));
        let following = (asked.map_or(0, |at| at + 1)..self.speeches.len())
            .skip_while(|&at| self.speeches[at].kind != SpeechKind::Answer)
            .take_while(|&at| self.speeches[at].kind != SpeechKind::Question);
        let answered = self.retrieve(&answer, &filtered(following.collect(), &input.answer_speaker));
        [(asked, &input.question_summary), (answered, &input.answer_summary)].map(|(speech, summary)| {
            let queries =
                points(summary).into_iter().map(|(_, point)| content_words(&format!("{}。{point}", input.sub_topic)));
            speech.map(|at| self.segment(&self.speeches[at], queries, switches)).unwrap_or_default()
        })
    }

    /// Those of `speeches` whose speaker agrees best with `name`; all of them when none does.
    fn spoken_by(&self, speeches: Vec<usize>, name: &str) -> Vec<usize> {
        let person = Person::new(name);
        speeches.into_iter().max_set_by_key(|&at| {
            let LinePlace { meeting, speech, .. } = self.speeches[at].lines[0];
            person.likeness(&self.minutes.meetings[meeting].speeches[speech])
        })
    }

    /// The one of `speeches` that holds the sentence nearest to `query`.
    fn retrieve(&self, query: &[Term], speeches: &[usize]) -> Option<usize> {
        let scores = self.index.scores(query);
        let best = |&at: &usize| {
            let Indexed { lines, offset, .. } = self.speeches[at];
            scores[offset..offset + lines.len()].iter().copied().fold(0.0, f32::max)
        };
        top(&speeches.iter().map(best).collect_vec(), 1).first().map(|&at| speeches[at])
    }

    /// The stretch of `speech` that holds the segment nearest to each of `queries`.
    fn segment(&self, speech: &Indexed, queries: impl Iterator<Item = Vec<Term>>, switches: Switches) -> Lines {
        let mut starts = vec![0, speech.lines.len()];
        if switches.word_frequency {
            starts.extend(topics::starts(&speech.words));
        }
        if switches.rules {
            starts.extend(speech.lines.iter().positions(|line| opens_topic(self.minutes.text(line))));
        }
        let segments = starts.into_iter().sorted().dedup().tuple_windows().map(|(start, end)| start..end).collect_vec();
        let index = Index::new(segments.iter().map(|range| speech.words[range.clone()].concat()), Weighting::Cosine);
        let nearest = queries.flat_map(|query| top(&index.scores(&query), 1));
        let (first, last) = nearest.minmax().into_option().unwrap_or_default();
        Lines::of(&speech.lines[segments[first].start..segments[last].end])
    }
}

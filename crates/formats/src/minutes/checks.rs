//! Signs that a file was misread, whatever its format and whatever the cause.

use itertools::Itertools;
use memchr::memmem;
use shingi_core::text::{self, Script};
use shingi_core::{Meeting, SpeakerRole, Speech, phrases};

use super::draft::Draft;
use super::words::{compact, excerpt};
use super::{Label, MinutesNotice, glued, label, notes, title};

/// Text under no label is told of from this share of the whole, in percent.
const MOST_UNLABELLED: usize = 33;
/// Fewer spoken sentences may stand in a petition or a letter.
const FEWEST_LEFT_OUT: usize = 3;
/// A label ends within this many characters.
const LONGEST_LABEL: usize = 45;

/// Warnings about the meetings of one file.
pub(super) fn warnings(meetings: &[Meeting]) -> impl Iterator<Item = MinutesNotice> {
    let speeches = || meetings.iter().flat_map(|meeting| &meeting.speeches);
    let named = || speeches().filter(|speech| speech.speaker.is_some());
    let broken: usize = speeches()
        .flat_map(|speech| [speech.speaker.as_deref().unwrap_or_default(), &speech.text])
        .map(|text| memmem::find_iter(text.as_bytes(), "\u{fffd}").count())
        .sum();
    let mut labels = named().flat_map(|speech| stray_labels(&speech.text));
    let missed =
        labels.next().map(|first| MinutesNotice::MissedLabels { first: excerpt(first), count: labels.count() + 1 });
    let mut voices = named().filter(|_| missed.is_none()).filter_map(|speech| Some((speech, second_voice(speech)?)));
    let joined = voices.next().map(|(speech, words)| MinutesNotice::SecondVoice {
        speaker: speech.speaker.clone().unwrap_or_default(),
        first: excerpt(words),
        count: voices.count() + 1,
    });
    [unlabelled(speeches()), missed, joined, (broken > 0).then_some(MinutesNotice::Undecoded(broken))]
        .into_iter()
        .flatten()
}

/// Tells if sentences that only a speaker would say are in `lines` but in no turn, having been taken for front
/// matter or a printed paper.
pub(super) fn left_out(lines: &[&str], drafts: &[Draft]) -> Option<MinutesNotice> {
    let finders = ["でございます。", "と思います。", "伺います。"].map(memmem::Finder::new);
    let count = |text: &str| finders.iter().map(|finder| finder.find_iter(text.as_bytes()).count()).sum::<usize>();
    let turns = || drafts.iter().flat_map(|draft| &draft.turns);
    let kept: usize = turns().map(|turn| count(&turn.text)).sum();
    let lost = lines.iter().map(|line| count(line)).sum::<usize>().saturating_sub(kept);
    (lost >= FEWEST_LEFT_OUT).then_some(MinutesNotice::LeftOut(lost))
}

fn unlabelled<'a>(speeches: impl Iterator<Item = &'a Speech>) -> Option<MinutesNotice> {
    let (mut unnamed, mut all) = (0, 0);
    for speech in speeches {
        all += speech.text.len();
        unnamed += if speech.speaker.is_none() { speech.text.len() } else { 0 };
    }
    match unnamed * 100 / all.max(1) {
        100 => Some(MinutesNotice::NoLabels),
        percent => (percent >= MOST_UNLABELLED).then_some(MinutesNotice::Unlabelled { percent }),
    }
}

/// The places in a speech where something like a label stands.
fn stray_labels(speech: &str) -> impl Iterator<Item = &str> {
    // The chair's first words are often the name of the one called on, so the first line is not looked at.
    let lines = speech.lines().chain([""]).tuple_windows();
    let opening = lines.filter(|&(above, line, next)| is_like_label(above, line, next)).map(|(_, line, _)| line);
    opening.chain(speech.lines().flat_map(|line| glued::labels_inside(line).into_iter().map(move |at| &line[at..])))
}

/// Whether `line` opens as a label does, in any style, and a sentence follows in it or in `next`.
fn is_like_label(above: &str, line: &str, next: &str) -> bool {
    if label::after_unknown(line).is_some_and(notes::holds_sentence) {
        return true;
    }
    // Names are also read out in lists, one below the other.
    let may_open = notes::ends_sentence(above) && !label::goes_on(next) && !next.starts_with("以上");
    let start = text::head(line, LONGEST_LABEL);
    let start = &start[..start.find(['。', '、', '「']).unwrap_or(start.len())];
    let is_edge = |c: char| c.is_whitespace() || "：:）)】〕］]＞>》≫〉／/｜|→…".contains(c);
    let edges = start.char_indices().filter(|&(_, c)| is_edge(c)).map(|(at, c)| at + c.len_utf8());
    edges.chain((start.len() == line.len()).then_some(line.len())).any(|end| {
        let words = line[end..].trim_start();
        let is_said = if words.is_empty() {
            may_open && next.contains('。')
        } else {
            words.contains('。') && !label::goes_on(words)
        };
        is_said && names_speaker(&line[..end])
    })
}

/// Whether `written` is a post, or a name with a post or an honorific, in whatever marks and brackets.
fn names_speaker(written: &str) -> bool {
    let is_letter = |c: char| Script::of(c) != Script::Other;
    let letters: String = compact(written).chars().filter(|&c| is_letter(c)).collect();
    let is_post = |text: &str| {
        title::is_title(text) && !title::is_seat(text) && Label::parse(text).is_some_and(|label| label.title.is_some())
    };
    let before_bracket = written.split(['（', '(']).next().unwrap_or_default().trim_matches(|c| !is_letter(c));
    letters.ends_with('君')
        || is_post(&letters)
        || (written.ends_with(['）', ')']) && (is_post(before_bracket) || title::is_seat(before_bracket)))
}

/// Words in `speech` that belong to another part than the speaker's: an answer after a question, or the chair's rulings.
fn second_voice(speech: &Speech) -> Option<&str> {
    let text = &speech.text;
    let sentence_at = |at: usize| text[..at].rfind(['。', '\n']).map_or(0, |end| text.ceil_char_boundary(end + 1));
    let is_answer = |at: usize| {
        let (start, before) = (sentence_at(at), text[..sentence_at(at)].trim_end());
        let is_asked = phrases!("伺います。 お伺いいたします。 お伺いします。 お尋ねします。 お尋ねいたします。 でしょうか。 ですか。 ますか。 答弁を求めます。 お聞かせください。").ends(before);
        let is_called = speech.role == SpeakerRole::Chair && !before.is_empty();
        (speech.role != SpeakerRole::Official && at - start < 30 && (is_asked || is_called)).then_some(start)
    };
    let is_question = |at: usize| (speech.role == SpeakerRole::Chair).then(|| sentence_at(at));
    let is_ruling = |at: usize| {
        let start = sentence_at(at);
        (speech.role != SpeakerRole::Chair && start > 0 && !text[start..at].contains('「')).then_some(start)
    };
    const ANSWERS: usize = 5;
    const QUESTIONS: usize = ANSWERS + 2;
    let mut cues = phrases!(
        "お答えします。 お答えいたします。 お答え申し上げます。 答弁申し上げます。 答弁いたします。"
        "一般質問をいたします。 一般質問をさせていただきます。"
        "異議なしと認めます。 発言を許します。 質問を許します。 暫時休憩いたします。 暫時休憩します。"
    )
    .occurrences(text);
    let start = cues.find_map(|cue| match cue.index {
        ..ANSWERS => is_answer(cue.span.start),
        ANSWERS..QUESTIONS => is_question(cue.span.start),
        _ => is_ruling(cue.span.start),
    })?;
    Some(&text[start..])
}

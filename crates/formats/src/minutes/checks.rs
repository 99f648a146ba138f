//! Signs that a file was misread, whatever its format and whatever the cause.

use std::sync::LazyLock;

use itertools::Itertools;
use memchr::memmem;
use shingi_core::text::Script;
use shingi_core::{Meeting, SpeakerRole, Speech, phrases};

use super::draft::Draft;
use super::words::{compact, excerpt};
use super::{MinutesNotice, SpeakerLabel, body, glued, label, notes, title};

/// Text under no label is told of from this share of the whole, in percent.
const MOST_UNLABELLED: usize = 33;
/// Fewer spoken sentences may stand in a petition or a letter.
const FEWEST_LEFT_OUT: usize = 3;
/// A sentence of more bytes only quotes a set phrase.
const LONGEST_SET_PHRASE: usize = 120;
/// Having called on someone, the chair adds no more bytes.
const LONGEST_AFTER_CALL: usize = 300;
/// A label ends within this many characters.
const LONGEST_LABEL: usize = 45;

/// Warnings about the meetings of one file.
pub(super) fn warnings(meetings: &[Meeting]) -> impl Iterator<Item = MinutesNotice> {
    let speeches = || meetings.iter().flat_map(|meeting| &meeting.speeches);
    let named = || speeches().filter(|speech| speech.speaker.is_some());
    let replacement = memmem::Finder::new("\u{fffd}");
    let broken: usize = speeches()
        .flat_map(|speech| [speech.speaker.as_deref().unwrap_or_default(), &speech.text])
        .map(|text| replacement.find_iter(text.as_bytes()).count())
        .sum();
    let mut labels = named().flat_map(|speech| stray_labels(&speech.text));
    let missed =
        labels.next().map(|first| MinutesNotice::MissedLabels { first: excerpt(first), count: labels.count() + 1 });
    let mut voices = named().filter(|_| missed.is_none()).filter_map(|speech| Some((speech, other_speaker(speech)?)));
    let joined = voices.next().map(|(speech, words)| MinutesNotice::OtherSpeaker {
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
    let is_spoken = |line: &&str| phrases!("でございます。 と思います。 伺います。").ends(line);
    let turns = || drafts.iter().flat_map(|draft| &draft.turns);
    let kept: usize = turns().map(|turn| body::lines(&turn.text).into_iter().filter(is_spoken).count()).sum();
    let lost = lines.iter().copied().filter(is_spoken).count().saturating_sub(kept);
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
    let lines = body::lines(speech).into_iter().chain([""]).tuple_windows();
    let opening = lines.filter(|&(above, line, next)| is_like_label(above, line, next)).map(|(_, line, _)| line);
    opening.chain(glued::labels_inside(speech).into_iter().map(|at| &speech[at..]))
}

/// Whether `line` opens as a label does, in any style, and a sentence follows in it or in `next`.
fn is_like_label(above: &str, line: &str, next: &str) -> bool {
    if label::after_unknown(line).is_some_and(notes::holds_sentence) || SpeakerLabel::run_in(line).is_some() {
        return true;
    }
    // Names are also read out in lists, one below the other.
    let may_open = || {
        let is_marked = line.starts_with(|c| Script::of(c) == Script::Other);
        (is_marked || notes::ends_sentence(above)) && !label::goes_on(next) && !next.starts_with("以上")
    };
    let start = line.char_indices().take(LONGEST_LABEL).take_while(|&(_, c)| !matches!(c, '。' | '、' | '「'));
    let is_edge =
        |c: char| Script::of(c) == Script::Other && (c.is_whitespace() || "：:）)】〕］]＞>》≫〉／/｜|→…".contains(c));
    let ends = start.map(|(at, c)| (at + c.len_utf8(), c));
    ends.filter(|&(end, c)| is_edge(c) || end == line.len()).any(|(end, _)| {
        let words = line[end..].trim_start();
        let is_said = if words.is_empty() {
            may_open() && next.contains('。')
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
        title::is_title(text)
            && !title::is_seat(text)
            && SpeakerLabel::parse(text).is_some_and(|label| label.title.is_some())
    };
    let before_bracket = written.split(['（', '(']).next().unwrap_or_default().trim_matches(|c| !is_letter(c));
    letters.ends_with('君')
        || is_post(&letters)
        || (written.ends_with(['）', ')']) && (is_post(before_bracket) || title::is_seat(before_bracket)))
}

/// The words in `speech` that belong to another role than the speaker's, from the start of their sentence.
fn other_speaker(speech: &Speech) -> Option<&str> {
    static STOP: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("。"));
    let text = &speech.text;
    let mut start = 0;
    STOP.find_iter(text.as_bytes()).find_map(|stop| {
        let end = stop + '。'.len_utf8();
        let (before, rest) = text.split_at(std::mem::replace(&mut start, end));
        let sentence = &text[before.len()..end];
        (!before.is_empty() && is_out_of_role(speech.role, before, sentence, rest)).then(|| rest.trim_start())
    })
}

/// Whether someone in `role` would not say `sentence` after `before`. `rest` is the speech from that sentence on.
fn is_out_of_role(role: SpeakerRole, before: &str, sentence: &str, rest: &str) -> bool {
    let is_short = sentence.len() < LONGEST_SET_PHRASE;
    let answers = || {
        is_short
            && phrases!("お答えします。 お答えいたします。 お答えをいたします。 お答え申し上げます。 答弁申し上げます。 答弁いたします。")
                .ends(sentence)
    };
    let asks = |sentence| {
        phrases!("教えてください。 お聞かせください。 お伺いします。 質問します。 質問いたします。").ends(sentence)
    };
    let presides = || {
        is_short
            && phrases!(
                "異議なしと認めます。 異議ありませんか。 質疑なしと認めます。 質疑ありませんか。 質疑はありませんか。"
                "質疑はございますか。 質疑等がございましたら、ご発言願います。 説明が終わりました。 発言を許します。"
                "質問を許します。 ほかにございますでしょうか。 ほかにいかがでしょうか。 暫時休憩いたします。 暫時休憩します。"
            )
            .ends(sentence)
    };
    match role {
        SpeakerRole::Chair => answers() || rest.starts_with('\n') && rest.len() > LONGEST_AFTER_CALL && is_call(before),
        SpeakerRole::Official => asks(sentence) || presides(),
        SpeakerRole::Member | SpeakerRole::Unknown => {
            presides()
                || answers()
                    && (asks(before) || phrases!("か。 伺います。 お伺いいたします。 お尋ねします。").ends(before))
        }
    }
}

/// Whether the chair has said no more than the name or post of whoever is to speak.
fn is_call(text: &str) -> bool {
    text.len() < LONGEST_SET_PHRASE && !text.contains('\n') && phrases!("長。 議員。 委員。 君。 さん。").ends(text)
}

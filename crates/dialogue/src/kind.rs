//! Who plays which part, and what each speech does.

use rustc_hash::FxHashMap;
use shingi_core::text::{Phrases, STOP, head, tail};
use shingi_core::{Meeting, SpeakerRole, Speech, phrases};

use crate::SpeechKind;
use crate::cue::{Force, force};
use crate::phrase::read;

/// A speech up to this many bytes can be a mere call or interjection.
pub(crate) const INTERJECTION: usize = 90;

/// Each speech's role. Where the minutes do not say, the speaker's words over the meeting decide.
pub(crate) fn roles(meeting: &Meeting) -> Vec<SpeakerRole> {
    const ROLES: [SpeakerRole; 3] = [SpeakerRole::Chair, SpeakerRole::Member, SpeakerRole::Official];
    let mut votes: FxHashMap<_, [usize; 3]> = FxHashMap::default();
    for speech in &meeting.speeches {
        if speech.role == SpeakerRole::Unknown && is_labelled(speech) {
            let role = if presides(&speech.text) {
                0
            } else if says_it_answers(&speech.text) {
                2
            } else {
                let asks = read(&speech.text).iter().any(|sentence| force(sentence.words()) >= Some(Force::Direct));
                if asks { 1 } else { 2 }
            };
            // Members also close their turns without asking.
            votes.entry(person(speech)).or_default()[role] += if role == 1 { 3 } else { 2 };
        }
    }
    let role = |speech: &Speech| match (speech.role, votes.get(&person(speech))) {
        (SpeakerRole::Unknown, Some(votes)) => {
            (0..3).max_by_key(|&role| votes[role]).map_or(speech.role, |role| ROLES[role])
        }
        (SpeakerRole::Official, _) if presides(&speech.text) => SpeakerRole::Chair,
        // A member who moves a bill answers for it.
        (SpeakerRole::Member, _) if head(&speech.text, 50).split(STOP).take(2).any(ends_in_answering) => {
            SpeakerRole::Official
        }
        (role, _) => role,
    };
    meeting.speeches.iter().map(role).collect()
}

/// What tells one speaker from another.
pub(crate) fn person(speech: &Speech) -> Option<&str> {
    speech.speaker.as_deref().or(speech.title.as_deref())
}

fn is_labelled(speech: &Speech) -> bool {
    person(speech).is_some()
}

fn presides(text: &str) -> bool {
    let text = text.trim().trim_end_matches('。');
    let calls = phrases!("君 さん 議員 委員 長 管理者 知事 大臣").ends(text);
    calls && (text.len() < INTERJECTION || text.ends_with("議員"))
        || text.len() < 600
            && phrases!(
                "休憩いたします 休憩し、 休憩します 再開いたします 異議ありませんか 会議を開きます 議題といたします"
                "散会いたします"
            )
            .is_in(text)
}

fn ends_in_answering(sentence: &str) -> bool {
    phrases!("お答えします お答えいたします お答えをいたします お答え申し上げます").ends(sentence)
}

/// Whether a speech opens as replies do.
pub(crate) fn says_it_answers(text: &str) -> bool {
    phrases!("お答え お尋ねで お尋ねの ご質問 御質問 御質疑 御答弁 ご指摘 御指摘").is_in(head(text, 100))
}

/// Whether the chair, in `text`, leaves the questions for other business.
pub(crate) fn changes_business(text: &str) -> bool {
    const CHANGES: &Phrases =
        phrases!("議題 日程第 終結 終わりました 終了 報告を 説明を 聴取 討論 採決 紹介 挨拶 あいさつ 散会 訂正");
    text.len() > 30 && CHANGES.is_in(text) && !phrases!("答弁 お答え").is_in(tail(text, 40))
}

/// Whether a member's speech is a debate or a committee's report, whose questions await no answer.
pub(crate) fn is_address(text: &str) -> bool {
    let start = head(text, 200);
    tail(text, 60).contains("討論")
        || phrases!("討論 報告いたします 報告申し上げます 報告をいたします 提案理由 趣旨説明 意見開陳").is_in(start)
            && !phrases!("質問 質疑を行 質疑し 質疑いた 伺").is_in(start)
}

/// Whether a member asks for papers to be handed in.
pub(crate) fn asks_for_papers(text: &str) -> bool {
    phrases!("資料要求 資料を要求 資料をお願い 資料の要求 資料請求").is_in(head(text, 100))
}

/// The type of a speech that neither asks nor answers.
pub(crate) fn of_statement(role: SpeakerRole, text: &str) -> SpeechKind {
    let (start, end) = (head(text, 200), tail(text, 100));
    let debates = phrases!("討論 立場から 立場で 意見を 意見開陳").is_in(start) || end.contains("討論");
    let is_personal = phrases!("挨拶 あいさつ 就任 退任 哀悼 追悼 お祝い 紹介いたし 拝命 選任いただ").is_in(start);
    let reports =
        phrases!("報告いた 報告申し 報告をい 報告し 説明申し 説明いた 説明を申し 提案理由 趣旨説明").is_in(start);
    match role {
        SpeakerRole::Unknown => SpeechKind::Progress,
        _ if is_personal
            && !debates
            && !reports
            && (text.len() < 4500 || start.contains("追悼"))
            && (role != SpeakerRole::Chair || phrases!("お願い ありがとう").is_in(end)) =>
        {
            SpeechKind::Greeting
        }
        SpeakerRole::Chair => SpeechKind::Progress,
        SpeakerRole::Official => SpeechKind::Report,
        SpeakerRole::Member
            if asks_for_papers(text) || phrases!("動議 ことを望みます 議事進行").is_in(start) && !debates =>
        {
            SpeechKind::Request
        }
        SpeakerRole::Member if reports && !debates => SpeechKind::Report,
        SpeakerRole::Member if !debates && phrases!("要望 いただきたい 求めて ほしい").is_in(end) => {
            SpeechKind::Request
        }
        SpeakerRole::Member if text.len() < INTERJECTION && phrases!("ありがとう よろしく").is_in(text) => {
            SpeechKind::Greeting
        }
        SpeakerRole::Member => SpeechKind::Opinion,
    }
}

//! Who chairs, asks and answers in one meeting.

use rustc_hash::FxHashMap;
use shingi_core::{SpeakerRole, Speech, phrases};

use super::office::Office;
use super::turn::Turn;
use super::{SpeakerLabel, people};

/// The bytes within which the chair calls on a speaker.
const LONGEST_CALL: usize = 150;
/// A turn of more bytes is a speech, even if it mentions procedure.
const LONGEST_PROCEDURE: usize = 1200;

/// One speech for each turn.
pub(super) fn speeches(mut turns: Vec<Turn>, national: bool) -> Vec<Speech> {
    let mut labels: Vec<_> = turns.iter_mut().filter_map(|turn| turn.label.as_mut()).collect();
    // ◆ and ◎ tell nothing of a role where the 議長 and everyone else carry the same one.
    let has_speaker = labels.iter().any(|label| label.title.as_deref() == Some("議長"));
    if has_speaker && labels.windows(2).all(|pair| pair[0].mark == pair[1].mark) {
        labels.iter_mut().for_each(|label| label.mark = label.mark.and(Some('○')));
    }
    people::unify(&mut labels);
    let mut known: FxHashMap<&str, Office> = FxHashMap::default();
    let offices: Vec<Option<Office>> = turns
        .iter()
        .map(|turn| {
            let title = turn.label.as_ref()?.title.as_deref()?;
            Some(*known.entry(title).or_insert_with(|| Office::of(title, national)))
        })
        .collect();
    let presiding = presiding_title(&turns, &offices);
    let titles_officials = national || offices.contains(&Some(Office::Official));
    let speech = |(turn, office): (Turn, Option<Office>)| {
        let role = turn.role.unwrap_or_else(|| role(&turn, office, presiding.as_deref(), titles_officials));
        let SpeakerLabel { name, title, party, .. } = turn.label.unwrap_or_default();
        Speech { id: String::new(), speaker: name.or_else(|| title.clone()), title, party, role, text: turn.text }
    };
    turns.into_iter().zip(offices).map(speech).collect()
}

/// The title under which the meeting is chaired: of those that can be, the one that speaks most.
fn presiding_title(turns: &[Turn], offices: &[Option<Office>]) -> Option<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for (turn, office) in turns.iter().zip(offices) {
        if let (Some(SpeakerLabel { title: Some(title), .. }), Some(Office::Speaker | Office::CommitteeChair)) =
            (&turn.label, office)
        {
            *counts.entry(title).or_default() += 1;
        }
    }
    let is_bare = |title: &str| matches!(title, "議長" | "委員長" | "会長" | "主査" | "座長");
    let most = counts.into_iter().max_by_key(|&(title, count)| (count, title == "議長", is_bare(title), title));
    most.filter(|&(title, count)| is_bare(title) || count > 2).map(|(title, _)| title.to_owned())
}

fn role(turn: &Turn, office: Option<Office>, presiding: Option<&str>, titles_officials: bool) -> SpeakerRole {
    let Some(label) = &turn.label else { return SpeakerRole::Unknown };
    let title = label.title.as_deref().unwrap_or_default();
    match (office, label.mark) {
        (_, Some('◆')) => SpeakerRole::Member,
        (Some(Office::Official), _) | (None, Some('◎')) => SpeakerRole::Official,
        (Some(Office::Member), _) => SpeakerRole::Member,
        (Some(_), _) if presiding == Some(title) && label.mark != Some('◎') => SpeakerRole::Chair,
        (Some(Office::Speaker), _) if presiding.is_none_or(|title| title.ends_with("議長")) => SpeakerRole::Chair,
        (Some(_), _) if chairs(&turn.text) || is_stand_in(title) => SpeakerRole::Chair,
        (Some(_), _) => SpeakerRole::Member,
        (None, _) if label.name.as_deref().is_some_and(|name| phrases!("執行部 理事者 当局").has(name)) => {
            SpeakerRole::Official
        }
        // Where officials carry titles, a bare name is a member's.
        (None, mark) if titles_officials || mark.is_some() || label.party.is_some() => SpeakerRole::Member,
        (None, _) => SpeakerRole::Unknown,
    }
}

/// Titles that are printed only while their holder takes the chair.
fn is_stand_in(title: &str) -> bool {
    title.ends_with("代理")
        || title.starts_with("臨時")
        || title.starts_with('仮')
        || phrases!("座長 理事 年長委員").has(title)
}

/// Whether `text` is what someone says from the chair: procedure, or calling on a speaker.
fn chairs(text: &str) -> bool {
    let last = text.trim_end_matches(['。', '\n']);
    let calls = text.len() < LONGEST_CALL
        && phrases!("君 さん 委員 議員 長 、どうぞ 参考人 証人 大臣 知事 参事 主幹 理事").ends(last);
    let procedure = phrases!(
        "休憩いたし 休憩します 休憩前 再開いたし 再開します 開会いたし 開会します 閉会いたし 散会 会議を開き お諮り"
        "異議なしと 異議ないもの 議題と 発言を許 発言を願 発言願 質疑を終 質疑を続 答弁を求めます 説明を求めます 互選"
        "静粛 速記を"
    );
    calls
        || (text.len() < LONGEST_PROCEDURE
            && procedure.is_in(text)
            && !phrases!("報告いたします 報告申し上げ 伺い").is_in(text))
}

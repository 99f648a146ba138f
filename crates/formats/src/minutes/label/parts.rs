//! Parts the text of a label into name, title and party.

use shingi_core::phrases;
use shingi_core::text::{Phrases, Script};

use super::fields::{LONGEST, MARKS, SpeakerLabel};
use crate::minutes::memo::Memo;
use crate::minutes::title;
use crate::minutes::words::compact;

const HONORIFICS: &Phrases = phrases!("君 さん くん 氏 様 殿");

/// What stands before the bracket that ends `text`, and what stands in it.
pub(super) fn last_bracket(text: &str) -> Option<(&str, &str)> {
    let open = text.strip_suffix('）')?;
    let mut depth = 1;
    let at = open.rfind(|c| {
        depth += i32::from(c == '）') - i32::from(c == '（');
        depth == 0
    })?;
    Some((&open[..at], &open[at + '（'.len_utf8()..]))
}

pub(super) fn without_honorific(text: &str) -> Option<&str> {
    HONORIFICS.strip_suffix(text).filter(|name| !name.is_empty())
}

fn is_party(text: &str) -> bool {
    phrases!("党 クラブ 無所属 無会派 議団 議員団 ネット 連合 会派 フォーラム 維新 公明 自民 共産 立憲 民主")
        .is_in(text)
        || text.ends_with('会')
}

/// Whether `text` is a name even with no honorific or bracket to say so.
pub(super) fn is_plain_name(text: &str) -> bool {
    let count = text.chars().count();
    (2..=8).contains(&count)
        && title::is_name(text)
        && !title::is_title(text)
        && text.chars().any(|c| Script::of(c) == Script::Kanji)
        && !text.contains("の件")
        && !title::ends_in_common_word(text)
}

/// Reads the whole of `written` as a label.
pub(super) fn interpret(written: &str) -> Option<SpeakerLabel> {
    thread_local!(static READINGS: Memo<Option<SpeakerLabel>> = Memo::new());
    (written.len() <= LONGEST * 4).then(|| READINGS.with(|readings| readings.get(written, interpret_anew)))?
}

fn interpret_anew(written: &str) -> Option<SpeakerLabel> {
    let text = compact(written);
    match last_bracket(&text) {
        Some((head, inside)) => bracketed(head, inside),
        None => title_first(written).or_else(|| person(&text)),
    }
}

fn bracketed(head: &str, inside: &str) -> Option<SpeakerLabel> {
    if head.is_empty() {
        return title_first(inside).or_else(|| person(inside));
    }
    // A mark opens a label, so what stands before it is the end of other words.
    if head.contains(MARKS) && !title::is_seat(head) {
        return None;
    }
    let head = head.trim_start_matches(|c| Script::of(c) == Script::Other && !c.is_alphanumeric() && c != '（');
    if inside.split(['、', '・', '，']).all(|note| phrases!("続 続き 登壇 自席 拍手 質問席").has(note)) {
        return interpret(head);
    }
    // The bracket belongs to a title that goes on.
    if phrases!("併 併任 兼 兼務 兼任").has(inside) {
        return None;
    }
    if let Some(label) = phrases!("番外 議員 説明員 理事者").has(head).then(|| titled_name(inside)).flatten()
    {
        return Some(label);
    }
    if let Some(label) = with_party(head, inside) {
        return Some(label);
    }
    // `甲野総務部長（会計管理者兼務）`
    let is_second_post = title::is_title(inside) && !phrases!("議員 委員").ends(inside);
    if let Some(label) = is_second_post.then(|| interpret(head)).flatten().filter(SpeakerLabel::is_whole) {
        return Some(label);
    }
    let inside = inside.trim_end_matches("登壇");
    let post = last_bracket(head).map_or(head, |(post, _)| post);
    let honoured = without_honorific(inside).filter(|name| title::is_name(name));
    let is_post = title::is_title(post) || phrases!("課 部 局 室 所 係 担当 委員会 センター").ends(post);
    if (is_post || honoured.is_some()) && !phrases!("出席 欠席").is_in(head) {
        // The bracket may repeat the title: `議長（甲野一郎議員）`.
        let titled = person(inside).filter(|inner| inner.title.is_some());
        let name = match (honoured, titled) {
            (Some(name), _) => name.to_owned(),
            (None, Some(SpeakerLabel { name: Some(name), .. })) => name,
            // `甲野一郎議員（４番）`
            (None, Some(_)) => return person(head).filter(|outer| outer.name.is_some()),
            (None, None) if title::is_name(inside) && (title::is_title(post) || is_plain_name(inside)) => {
                inside.to_owned()
            }
            (None, None) => return None,
        };
        let names_party = !is_post && is_party(head);
        return Some(if names_party {
            SpeakerLabel { party: Some(head.to_owned()), ..SpeakerLabel::of(&name, "") }
        } else {
            SpeakerLabel::of(&name, head)
        });
    }
    let name = without_honorific(head).unwrap_or(head);
    (title::is_title(inside) && (name != head || is_plain_name(name)) && title::is_name(name))
        .then(|| SpeakerLabel::of(name, inside))
}

/// `甲野議員（みどりの会）`, `５番（甲野一郎君・みどり党）`.
fn with_party(head: &str, inside: &str) -> Option<SpeakerLabel> {
    let in_party = |party: &str, label| Some(SpeakerLabel { party: Some(party.to_owned()), ..label });
    if let Some((party, name)) = party_first(inside).filter(|_| title::is_seat(head)) {
        return in_party(party, bracketed(head, name)?);
    }
    if without_honorific(inside).is_some() || title::is_title(inside) {
        return None;
    }
    if let Some((name, party)) =
        inside.split_once(['・', '、', '／']).filter(|(name, party)| !is_party(name) && is_party(party))
    {
        return in_party(party, bracketed(head, name)?);
    }
    let label = interpret(head).filter(|label| label.name.is_some())?;
    let is_member =
        matches!(label.title.as_deref(), Some("議員" | "委員")) && !is_plain_name(inside) && inside.chars().count() > 2;
    (is_party(inside) || is_member).then(|| in_party(inside, label))?
}

/// Parts `みどりの会甲野一郎` into party and name.
fn party_first(text: &str) -> Option<(&str, &str)> {
    let ends = ["党", "の会", "クラブ", "議員団", "議団", "無所属"]
        .iter()
        .filter_map(|end| Some(text.rfind(end)? + end.len()));
    let (party, name) = text.split_at(ends.max()?);
    let name = name.trim_start_matches(['・', '、']);
    (party.chars().count() > 2 && name.chars().count() > 1).then_some((party, name))
}

/// `町長甲野一郎`, `４番甲野一郎君`, where a name is known to be there.
fn titled_name(text: &str) -> Option<SpeakerLabel> {
    let leading = || title::split_leading(without_honorific(text).unwrap_or(text));
    title_first(text).or_else(|| leading().map(|(post, name)| SpeakerLabel::of(name, post)))
}

/// `市長　甲野一郎君`,  `４番甲野一郎議員`.
pub(super) fn title_first(written: &str) -> Option<SpeakerLabel> {
    let after_seat = written.find('番').map(|at| at + '番'.len_utf8());
    let spaces = written.match_indices(char::is_whitespace).map(|(at, _)| at);
    after_seat.into_iter().chain(spaces).find_map(|at| {
        let (post, rest) = (compact(&written[..at]), compact(&written[at..]));
        let rest = rest.trim_start_matches(['・', '、']);
        title::split(&post).filter(|(name, _)| name.is_empty())?;
        let name = without_honorific(rest).or(rest.strip_suffix("議員").filter(|_| title::is_seat(&post)));
        let name = name.filter(|name| title::is_name(name)).or_else(|| is_plain_name(rest).then_some(rest))?;
        Some(SpeakerLabel::of(name, &post))
    })
}

/// `甲野一郎君`, `議長甲野一郎君`, `甲野一郎議長`, `議長`.
fn person(text: &str) -> Option<SpeakerLabel> {
    match without_honorific(text) {
        Some(name) => titled_name(text).or_else(|| title::is_name(name).then(|| SpeakerLabel::of(name, ""))),
        None => title::split(text)
            .filter(|_| !phrases!("出席 欠席 署名 を").is_in(text))
            .map(|(name, title)| SpeakerLabel { is_glued: true, ..SpeakerLabel::of(name, title) }),
    }
}

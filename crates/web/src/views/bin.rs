//! What was removed or replaced.

use itertools::Itertools;
use shingi_archive::{BinEntry, BinReason, Emptied, VersionId};
use shingi_report::Lang;

use crate::failure::Result;
use crate::page::{Button, Cell, Page, Table};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::Request;
use crate::urls;

fn restore_button(entry: &BinEntry, label: &'static str) -> Button {
    Button::new(format!("/bin/{}/restore", entry.id), label)
}

fn line(lang: Lang, entry: &BinEntry) -> askama::Result<[Cell; 4]> {
    let reason = match entry.reason {
        BinReason::Removed => lang.pick("削除", "Removed"),
        BinReason::Replaced => lang.pick("置き換え", "Replaced"),
        BinReason::Excerpt => lang.pick("抜粋", "An excerpt"),
    };
    let size = match entry.kind {
        "meeting" => lang.pick(format!("発言{}件", entry.size), format!("{} speeches", entry.size)),
        _ => lang.pick(format!("{}項目", entry.size), format!("{} rows", entry.size)),
    };
    let (restore, beside) = if entry.has_successor {
        let beside = restore_button(entry, lang.pick("両方を残す", "Keep both"));
        let beside = Cell::part(Button { fields: vec![("keep_both", "true".to_owned())], ..beside })?;
        (lang.pick("今の版と入れ替える", "Swap with the current one"), beside)
    } else {
        (lang.pick("元に戻す", "Restore"), Cell::default())
    };
    let since = entry.since.replace('T', " ").replace('Z', " UTC");
    Ok([
        Cell::text(&entry.title).note(Some(format!("{size}　{}…", entry.opening))).id(entry.id),
        Cell::text(reason).note(Some(since)).class("short"),
        Cell::part(restore_button(entry, restore))?,
        beside,
    ])
}

pub(crate) fn all(request: &Request) -> Result<Reply> {
    // What was taken out of an archive is not for those who may only read it.
    if request.is_read_only() {
        return Err(request.not_found());
    }
    let (lang, archive) = (request.lang, request.archive()?);
    let (entries, more) = request.fetch(Paging::LONG_ROWS, |wanted| archive.bin(wanted))?;
    request.reply(&entries, more, || {
        let removed: Option<VersionId> = request.parsed("removed", str::parse)?;
        let told = entries.iter().find(|entry| Some(entry.id) == removed).map(|BinEntry { title, .. }| {
            lang.pick(format!("「{title}」をごみ箱に移しました。"), format!("{title} has been moved to the bin."))
        });
        let empty = Button {
            warning: Some(lang.pick(
                "ごみ箱のものと、それへの修正、取り消した修正を、アーカイブのファイルから完全に消します。元には戻せません。",
                "All that is in the bin, corrections to it, and undone corrections leave the archive's file for good.",
            )),
            ..Button::new("/bin/empty", lang.pick("ごみ箱を空にする", "Empty the bin"))
        };
        let lines: Vec<_> = entries.iter().map(|entry| line(lang, entry)).try_collect()?;
        Page::new(lang.pick("ごみ箱", "Bin"))
            .done(told.or(emptied(request)?))
            .note(lang.pick(
                "削除したものと、改訂版に置き換えられた前の版が入ります。空にするまで、いつでも戻せます。",
                "What you removed, and what a revision replaced, can be restored until you empty the bin.",
            ))
            .with([Table::new(lang, [("会議・予算書", "Meeting or budget"), ("理由", "Why"), ("", ""), ("", "")], lines)])?
            .with([empty])
    })
}

/// What to say when the bin has just been emptied.
fn emptied(request: &Request) -> Result<Option<String>> {
    let (lang, count) = (request.lang, |name| request.parsed(name, str::parse::<usize>));
    let Some(versions) = count("emptied")? else { return Ok(None) };
    let mut told =
        lang.pick(format!("{versions}件を完全に消しました。"), format!("{versions} have been deleted for good."));
    told.extend(count("sources_lost")?.filter(|&count| count > 0).map(|count| {
        lang.pick(
            format!("同じファイルに入っていた会議{count}件は残っていますが、その元のファイルは消しました。"),
            format!(" {count} meetings from the same files remain, without those files."),
        )
    }));
    told.extend(count("quoting")?.filter(|&count| count > 0).map(|count| {
        lang.pick(
            format!("反映されていない修正{count}件には引用が残っています。消すには、修正を取り消してから、もう一度空にしてください。"),
            format!(" {count} corrections that no longer apply still quote their words; undo them and empty it again."),
        )
    }));
    Ok(Some(told))
}

pub(crate) fn restore(request: &Request) -> Result<Reply> {
    let keep_both = request.parsed("keep_both", str::parse)?.unwrap_or_default();
    let restored = request.archive()?.restore(request.id()?, keep_both)?;
    request.go_on(&urls::item(restored.item.id))
}

pub(crate) fn empty(request: &Request) -> Result<Reply> {
    let Emptied { versions, sources_lost, quoting, .. } = request.archive()?.empty_bin()?;
    request.go_on(&format!("/bin?emptied={versions}&sources_lost={sources_lost}&quoting={quoting}"))
}

//! `shingi archive remove`, `restore`, `replace` and `empty-bin`.

use std::path::Path;

use itertools::Itertools;
use shingi_archive::{Archive, ArchiveError, Emptied, ItemId, Restored, VersionId};

use super::tell_binned;
use crate::tell;

pub fn remove(archive: &Archive, targets: &[String]) -> anyhow::Result<()> {
    let ids: Vec<ItemId> = targets.iter().map(|target| named_by(archive, target)).flatten_ok().try_collect()?;
    archive.remove(&ids)?.iter().for_each(|entry| tell_binned("removed", entry));
    Ok(())
}

/// The meeting or budget with this id, or what this file holds. A name alone is never enough, since names are reused.
fn named_by(archive: &Archive, target: &str) -> anyhow::Result<Vec<ItemId>> {
    match target.parse().map(|id| archive.item(id)) {
        Ok(Err(ArchiveError::NotFound(_))) | Err(_) => {}
        Ok(item) => return Ok(vec![item?.id]),
    }
    let is_file = Path::new(target).is_file();
    if is_file {
        let held = archive.held_in(&shingi_formats::files::load(target.as_ref())?)?;
        if !held.is_empty() {
            return Ok(held.iter().map(|item| item.id).collect());
        }
    }
    let cause = match is_file {
        true => format!("the content of `{target}` matches nothing that is in use"),
        false => format!("the archive has no meeting or budget `{target}`, and there is no such file"),
    };
    let earlier = archive.added_from(target)?;
    anyhow::ensure!(!earlier.is_empty(), "{cause}; nothing was removed");
    anyhow::bail!(
        "{cause}; nothing was removed. To remove what was once added from that path, give its id:\n  {}",
        earlier.iter().join("\n  ")
    )
}

pub fn restore(archive: &Archive, targets: &[String], keep_both: bool) -> anyhow::Result<()> {
    let version = |target: &String| match (target.parse::<ItemId>(), target.parse::<VersionId>()) {
        (Ok(item), _) => Ok(archive.last_binned(item)?),
        (_, Ok(version)) => Ok(version),
        _ => anyhow::bail!("`{target}` is not an id; `shingi archive list --bin` gives them"),
    };
    for version in targets.iter().map(version).collect::<anyhow::Result<Vec<_>>>()?.into_iter().unique() {
        let Restored { item, replaced } = archive.restore(version, keep_both)?;
        tell(format_args!("restored {item}"));
        replaced.iter().for_each(|entry| tell_binned("replaced", entry));
    }
    Ok(())
}

pub fn replace(archive: &Archive, old: ItemId, new: ItemId) -> anyhow::Result<()> {
    let Restored { item, replaced } = archive.replace(old, new)?;
    tell(format_args!("{} {new} is now {item}", new.kind()));
    replaced.iter().for_each(|entry| tell_binned("replaced", entry));
    Ok(())
}

pub fn empty(archive: &Archive) -> anyhow::Result<()> {
    let Emptied { versions, corrections, sources_lost, quoting } = archive.empty_bin()?;
    tell(format_args!(
        "deleted {versions} meetings and budgets, and {corrections} of their or undone corrections, for good"
    ));
    if sources_lost > 0 {
        tell(format_args!(
            "notice: {sources_lost} meetings came in one file with what was deleted; they stay, but that file is no longer kept"
        ));
    }
    if quoting > 0 {
        tell(format_args!(
            "notice: {quoting} corrections that no longer apply still quote their words; undo them and empty the bin again to delete those too"
        ));
    }
    Ok(())
}

//! The archive, through its public interface.

mod bin;
mod budgets;
mod caching;
mod corrections;
mod following;
mod formats;
mod identity;
mod purged;
mod runs;
mod search;
mod sharing;

use std::path::Path;

use itertools::Itertools;
use shingi_archive::{Archive, EVERY, FileOutcome, Filter, Incoming, ItemId, ItemOutcome, MeetingId};
use shingi_findings::Record;
use shingi_formats::{budget, minutes};

const FIRST: MeetingId = MeetingId(1);

/// Minutes of March 2025 in which a member and the mayor speak by turns.
fn sitting(day: i8, texts: &[&str]) -> String {
    format!("みどり野町議会定例会会議録\n令和7年3月{day}日\n{}", turns(texts))
}

fn turns(texts: &[&str]) -> String {
    let labels = ["○3番（町民の会　丙田桜君）", "○町長（甲野一郎君）"];
    texts.iter().zip(labels.iter().cycle()).map(|(text, label)| format!("{label}　{text}\n")).collect()
}

/// One file of several days, with a speech for each day, speaker and text.
fn volume(speeches: &[(i8, &str, &str)]) -> String {
    let rows =
        speeches.iter().map(|(day, speaker, text)| format!("2025-03-0{day},みどり野町議会,{speaker},\"{text}\"\n"));
    format!("date,assembly,speaker,text\n{}", rows.format(""))
}

/// A budget of fiscal 2025. Each row is `heading,name,thousands of yen`.
fn budget(account: &str, rows: &[&str]) -> String {
    format!("令和7年度 みどり野町 {account}予算,,\n款,事業名,予算額（千円）\n{}\n", rows.join("\n"))
}

fn read(name: &str, text: &str, minutes: &minutes::Hints, budget: &budget::Hints) -> Incoming {
    Incoming::any(name, text.as_bytes(), minutes, budget).unwrap()
}

fn plain(name: &str, text: &str) -> Incoming {
    read(name, text, &Default::default(), &Default::default())
}

fn add_all(archive: &Archive, files: Vec<Incoming>) -> Vec<FileOutcome> {
    let is_chosen = files.len() == 1;
    let outcomes = archive.add(files, is_chosen).unwrap();
    archive.refresh().unwrap();
    outcomes
}

/// Adds a file of one meeting or budget.
fn add_read(archive: &Archive, file: Incoming) -> ItemOutcome {
    add_all(archive, vec![file]).remove(0).items.unwrap().into_iter().exactly_one().unwrap()
}

/// Every file has the same name, as downloads do.
fn add(archive: &Archive, text: &str) -> ItemOutcome {
    add_read(archive, plain("download.txt", text))
}

fn new_archive() -> (tempfile::TempDir, Archive) {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::create(folder.path()).unwrap();
    (folder, archive)
}

fn database(folder: impl AsRef<Path>) -> rusqlite::Connection {
    rusqlite::Connection::open(folder.as_ref().join("archive.sqlite")).unwrap()
}

fn found(archive: &Archive, query: &str, filter: &Filter) -> Vec<String> {
    archive.search(query, filter, EVERY).unwrap().into_iter().map(|hit| hit.speech.text).collect()
}

fn meetings(archive: &Archive) -> Vec<i64> {
    archive.meetings(&Filter::default()).unwrap().iter().map(|entry| entry.id.0).collect()
}

fn record(archive: &Archive, id: MeetingId) -> Record {
    archive.load(&[id]).unwrap().records.remove(0)
}

/// The name of the row of each amount.
fn links(archive: &Archive, id: MeetingId) -> Vec<String> {
    let loaded = archive.load(&[id]).unwrap();
    let name = |link: Option<shingi_money::Link>| link.map(|link| loaded.budget.items[link.item].name.clone());
    loaded.records[0].findings.mentions.iter().map(|mention| name(mention.link).unwrap_or_default()).collect()
}

/// That of each correction, oldest first.
fn statuses(archive: &Archive) -> Vec<&'static str> {
    archive.corrections(true, EVERY).unwrap().iter().rev().map(|correction| correction.row.status).collect()
}

fn id(text: &str) -> ItemId {
    text.parse().unwrap()
}

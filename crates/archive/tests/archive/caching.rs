//! What is computed is made again when it is stale.

use std::sync::{Arc, Mutex};

use shingi_archive::{ArchiveError, Event, OpenOptions, RowScope};
use shingi_findings::Models;

use crate::*;

const SAID: [&str; 2] = ["給食について伺います。", "学校給食費補助事業に3,600万円を計上しました。"];

const DAYS: [(i8, &str, &str); 2] = [(4, "甲野一郎", SAID[1]), (5, "丙田桜", "道路について伺います。")];

fn lunch_budget() -> String {
    budget("一般会計", &["教育費,学校給食費補助事業,36000", "教育費,図書購入事業,900"])
}

fn mentions(archive: &Archive) -> u32 {
    archive.rows("給食", RowScope::All, EVERY).unwrap()[0].mentions
}

#[test]
fn linking_that_was_stopped_is_finished_unasked_and_with_progress() {
    let (folder, archive) = new_archive();
    add(&archive, &sitting(4, &SAID));
    archive.add(vec![plain("b.csv", &lunch_budget())], true).unwrap();
    assert_eq!((archive.stale().unwrap(), links(&archive, FIRST)), (1, vec!["学校給食費補助事業".to_owned()]));
    let events = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&events);
    let options =
        OpenOptions { listener: Arc::new(move |event| heard.lock().unwrap().push(event)), ..OpenOptions::default() };
    Archive::connect(folder.path(), options).unwrap().refresh().unwrap();
    assert_eq!(*events.lock().unwrap(), [Event::Analysed(0, 1), Event::Analysed(1, 1)]);
    assert_eq!((archive.stale().unwrap(), mentions(&archive)), (0, 1));
}

#[test]
fn findings_of_another_release_are_never_read() {
    let (folder, archive) = new_archive();
    add_all(&archive, vec![plain("m.txt", &sitting(4, &SAID)), plain("b.csv", &lunch_budget())]);
    let before = record(&archive, FIRST);
    database(&folder)
        .execute_batch(
            "UPDATE meetings SET analysis = 'other'; UPDATE findings SET content = x'ff'; DELETE FROM amounts",
        )
        .unwrap();
    assert_eq!(record(&archive, FIRST), before);
    assert_eq!(mentions(&Archive::open(folder.path()).unwrap()), 1);
}

#[test]
fn a_better_reader_reaches_stored_files_but_brings_back_nothing_removed() {
    let (folder, archive) = new_archive();
    add_all(&archive, vec![plain("m.txt", &volume(&DAYS)), plain("b.csv", &lunch_budget())]);
    archive.remove(&[id("2")]).unwrap();
    let before = archive.load(&[FIRST]).unwrap();
    let misread = "UPDATE texts SET text = replace(text, '3,600', '600'); UPDATE budget_rows SET json = replace(json, '36000000', '36');
                   UPDATE files SET reader = 'older'";
    database(&folder).execute_batch(misread).unwrap();
    let after = Archive::open(folder.path()).unwrap().load(&[FIRST]).unwrap();
    assert_eq!((after.records, after.budget, meetings(&archive)), (before.records, before.budget, vec![1]));
}

#[test]
fn a_meeting_that_a_better_reader_parts_in_two_loses_no_words() {
    let (folder, archive) = new_archive();
    add(&archive, &volume(&DAYS[..1]));
    let packed = zstd::encode_all(volume(&DAYS).as_bytes(), 0).unwrap();
    database(&folder).execute("UPDATE sources SET content = ?", [packed]).unwrap();
    archive.outdate().unwrap();
    archive.refresh().unwrap();
    assert_eq!((meetings(&archive), found(&archive, "道路", &Filter::default()).len()), (vec![1, 2], 1));
}

#[test]
fn a_file_that_a_newer_reader_refuses_stays_as_it_was_read_with_a_warning() {
    let (folder, archive) = new_archive();
    add(&archive, &sitting(4, &SAID));
    let before = record(&archive, FIRST);
    database(&folder).execute("UPDATE sources SET content = ?", [zstd::encode_all(&b"{"[..], 0).unwrap()]).unwrap();
    archive.outdate().unwrap();
    let mut loaded = Archive::open(folder.path()).unwrap().load(&[FIRST]).unwrap();
    assert_eq!(loaded.records.remove(0), before);
    assert!(loaded.notices[0].to_string().contains("as an earlier one read it"));
}

#[test]
fn the_archive_keeps_its_model_and_refuses_it_when_outdated() {
    let (folder, archive) = new_archive();
    add(&archive, &sitting(4, &SAID));
    let trained = tempfile::tempdir().unwrap();
    shingi_money::MoneyModels::default().save(trained.path(), Default::default()).unwrap();
    archive.set_model(Some(&Models::checked_files(trained.path()).unwrap())).unwrap();
    drop(trained);
    add(&archive, &lunch_budget());
    // A model that has learnt nothing links nothing.
    assert_eq!(links(&archive, FIRST), [""]);

    database(&folder)
        .execute_batch("UPDATE models SET content = x'00'; UPDATE meetings SET analysis = 'older'")
        .unwrap();
    assert!(matches!(archive.refresh(), Err(ArchiveError::Model(_))));
    assert_eq!(found(&archive, "給食", &Filter::default()).len(), 2);
    archive.set_model(None).unwrap();
    assert_eq!(links(&archive, FIRST), ["学校給食費補助事業"]);
}

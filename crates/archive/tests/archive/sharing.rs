//! One archive, and several programs.

use std::sync::{Arc, mpsc};

use shingi_archive::{Event, OpenOptions};

use crate::*;

#[test]
fn writers_at_once_lose_nothing_while_a_reader_reads() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for writer in ["山手", "海辺"] {
            let folder = folder.path();
            scope.spawn(move || {
                let archive = Archive::create(folder).unwrap();
                for day in 1..=6 {
                    add(&archive, &sitting(day, &[&format!("{writer}の橋。"), &format!("{writer}の橋の答え。")]));
                    assert!(found(&Archive::open(folder).unwrap(), "橋", &Filter::default()).len().is_multiple_of(2));
                }
            });
        }
    });
    assert_eq!(found(&Archive::open(folder.path()).unwrap(), "橋", &Filter::default()).len(), 24);
}

#[test]
fn a_writer_says_that_it_waits_and_then_goes_on() {
    let (folder, (sender, events)) = (new_archive().0, mpsc::channel());
    let options =
        OpenOptions { listener: Arc::new(move |event| sender.send(event).unwrap()), ..OpenOptions::default() };
    let (archive, other) = (Archive::connect(folder.path(), options).unwrap(), database(&folder));
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let writer = std::thread::spawn(move || add(&archive, &sitting(1, &["伺います。"])));
    assert_eq!(events.recv(), Ok(Event::Waiting));
    other.execute_batch("COMMIT").unwrap();
    assert_eq!((events.recv(), writer.join().unwrap().item.id), (Ok(Event::Resumed), id("1")));
}

#[test]
fn a_slow_reader_of_hits_keeps_no_writer_waiting() {
    let (folder, archive) = new_archive();
    add(&archive, &sitting(1, &["橋について伺います。"]));
    let (other, mut could_write) = (database(&folder), false);
    other.busy_timeout(std::time::Duration::ZERO).unwrap();
    let write = |_| {
        could_write = other.execute_batch("BEGIN EXCLUSIVE; COMMIT").is_ok();
        true
    };
    archive.search_each("橋", &Filter::default(), write).unwrap();
    assert!(could_write);
}

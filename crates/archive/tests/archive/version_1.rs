//! An archive that the first release wrote: the example minutes and budget, with one correction of
//! each kind. Never make the file again. If this fails, users' archives would too.

use itertools::Itertools;
use serde_json::Value;
use shingi_archive::{Archive, Filter, MeetingId};
use shingi_findings::{Findings, Models};

use crate::{add, found, meeting};

fn copy() -> tempfile::TempDir {
    let packed = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.sqlite.zst")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("archive.sqlite"), zstd::decode_all(&packed[..]).unwrap()).unwrap();
    folder
}

fn assert_corrected(archive: &Archive) {
    let loaded = archive.load(&[MeetingId(1)]).unwrap();
    let findings = &loaded.records[0].findings;
    let kinds = findings.edits.iter().map(|edit| edit.change.name()).collect_vec();
    assert_eq!(kinds, ["role", "link", "pairing", "summary"]);
    assert_eq!(findings.discussions[0].question.summary.to_string(), "給食費を無料にすべきでは。");
    assert_eq!(findings.discussions[0].answers.len(), 2);
    let corrected =
        Filter {
            role: Some("claim".parse().unwrap()), budget_row: Some("除雪対策事業".into()), ..Filter::default()
        };
    assert!(found(archive, "月額４，８００円", &corrected).iter().exactly_one().unwrap().contains("4,800円"));
}

#[test]
fn it_opens_whole() {
    let folder = copy();
    let archive = Archive::open(folder.path()).unwrap();
    let entry = archive.meetings(&Filter::default()).unwrap().remove(0);
    assert_eq!((entry.date.unwrap().to_string(), entry.speeches, entry.amounts), ("2025-03-04".into(), 28, 34));
    assert_eq!(archive.budget().unwrap().budget.items.len(), 18);
    assert_eq!(archive.bills("", 0..9).unwrap().len(), 4);
    assert_eq!(archive.members("丙田", 0..9).unwrap()[0].activity.stances, 4);
    let speeches = archive.meeting(entry.id).unwrap().speeches;
    for word in ["給食", "の", "デマンド交通"] {
        let holders = speeches.iter().filter(|speech| speech.text.contains(word)).count();
        assert_eq!(found(&archive, word, &Filter::default()).len(), holders);
    }
    assert_corrected(&archive);
}

/// A renamed optional field would still parse, and silently lose its value.
#[test]
fn no_stored_field_is_dropped() {
    fn is_kept(stored: &Value, read: &Value) -> bool {
        match stored {
            Value::Object(fields) => fields.iter().all(|(name, value)| is_kept(value, &read[name])),
            Value::Array(items) => items.iter().enumerate().all(|(index, item)| is_kept(item, &read[index])),
            _ => stored == read,
        }
    }
    let folder = copy();
    let db = rusqlite::Connection::open(folder.path().join("archive.sqlite")).unwrap();
    let stored: String = db.query_row("SELECT json FROM findings", [], |row| row.get(0)).unwrap();
    let read = serde_json::to_string(&serde_json::from_str::<Findings>(&stored).unwrap()).unwrap();
    assert!(is_kept(&stored.parse().unwrap(), &read.parse().unwrap()));
}

#[test]
fn it_takes_new_meetings_and_a_new_analysis() {
    let folder = copy();
    let mut archive = Archive::open(folder.path()).unwrap();
    let stored = archive.meeting(MeetingId(1)).unwrap();
    let added = add(&mut archive, [stored, meeting("a", 5, &["図書館の開館時間を延ばします。"])]);
    assert_eq!((added.unchanged, added.new), (vec![MeetingId(1)], vec![MeetingId(2)]));
    assert_eq!(found(&archive, "開館時間", &Filter::default()).len(), 1);
    archive.outdate_findings().unwrap();
    assert_eq!(archive.refresh(&Models::builtin()).unwrap(), 2);
    assert_corrected(&archive);
}

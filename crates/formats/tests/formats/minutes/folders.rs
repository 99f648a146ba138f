//! What is passed over in a folder of minutes.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use shingi_formats::minutes::{self, Hints, Reading};

use super::refusals::refusal;

const MINUTES: &str = "<html>みどり野町議会 令和7年6月10日<p>○町長（甲野一郎）　520万円です。</html>";

fn read_folder(files: &[(&str, &[u8])]) -> Reading {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    minutes::read_paths(&[folder.path().to_owned()], &Hints::default()).unwrap()
}

fn noticed(reading: &Reading) -> Vec<&str> {
    assert!(reading.notices.iter().all(|notice| !notice.message.is_warning()));
    let files = reading.notices.iter().map(|notice| Path::new(notice.file.as_ref().unwrap()));
    files.map(|file| file.file_name().unwrap().to_str().unwrap()).collect()
}

#[test]
fn archives_and_the_folders_of_saved_pages_are_passed_over() {
    let reading = read_folder(&[
        ("day.htm", MINUTES.as_bytes()),
        ("day.files/filelist.xml", b"<xml/>"),
        ("archive.sqlite", b""),
        ("archive.sqlite-wal", b"\0"),
        ("create.lock", b""),
        ("old/archive.sqlite", b""),
        ("old/notes.txt", MINUTES.as_bytes()),
        ("other.files/day.txt", MINUTES.as_bytes()),
    ]);
    assert_eq!((reading.meetings.len(), noticed(&reading)), (2, vec!["archive.sqlite", "old"]));
}

fn record(kind: &str, speaker: &str, speech: &str) -> Value {
    json!({"imageKind": kind, "nameOfHouse": "参議院", "date": "2025-06-10", "speechRecord": [{"speaker": speaker, "speech": speech}]})
}

#[test]
fn diet_records_without_speeches_are_passed_over() {
    let sitting = record("会議録", "甲野一郎", "○甲野一郎君　伺います。");
    let papers = [
        record("附録", "会議録情報", "質問主意書"),
        record("索引", "甲野一郎", "除雪　３頁"),
        json!({"imageKind": "目次"}),
    ];
    let reply = |records: &[Value]| json!({"meetingRecord": records}).to_string().into_bytes();
    for paper in papers {
        let alone = reply(std::slice::from_ref(&paper));
        let reading = read_folder(&[("1", &alone), ("2", &reply(&[paper, sitting.clone()]))]);
        assert_eq!((reading.meetings.len(), noticed(&reading)), (1, vec!["1", "2"]));
        assert!(refusal(alone).contains("without speeches"));
    }
}

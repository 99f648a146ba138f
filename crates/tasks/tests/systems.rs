//! What every task does alike with its files.

use std::path::PathBuf;

use serde_json::{Value, json};
use shingi_tasks::{Options, TaskError, registry};
use tempfile::TempDir;

fn write(folder: &TempDir, name: &str, content: Value) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content.to_string()).unwrap();
    path
}

fn passage(id: u8, summary: &str) -> Value {
    json!([{"ID": id, "Source": "図書館の本を増やします。", "Summary": summary, "Length": "10字以内"}])
}

/// One row that `segment`, `qa` and fact verification all read.
fn entry() -> Value {
    json!([{
        "ID": "1", "Date": "24-6-12", "QuestionSpeaker": "丙田桜", "QuestionSummary": "橋を直せ。", "AnswerSpeaker": "町長",
        "AnswerSummary": "橋を直す。", "Speaker": "町長",
        "QuestionStartingLine": 1, "QuestionEndingLine": 1, "AnswerStartingLine": 2, "AnswerEndingLine": 2,
    }])
}

#[test]
fn a_folder_of_runs_is_scored_against_a_folder_of_gold() -> Result<(), TaskError> {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "gold/1.json", passage(1, "本を増やす。"));
    write(&folder, "gold/2.json", passage(2, "本を増やす。"));
    write(&folder, "runs/a.json", passage(2, "本を増やす。"));
    write(&folder, "runs/b.json", passage(1, "橋を直す。"));
    let (runs, gold) = (folder.path().join("runs"), folder.path().join("gold"));
    let score = registry().find("summarize", None)?.score(&runs, &[gold], &Options::default())?;
    assert_eq!((score.figures[0].value, score.figures[0].count), (0.5, 2));
    Ok(())
}

#[test]
fn a_test_file_is_neither_trained_on_nor_taken_as_gold() -> Result<(), TaskError> {
    let (folder, registry, options) = (tempfile::tempdir().unwrap(), registry(), Options::default());
    let blank = [write(&folder, "test.json", passage(1, ""))];
    let kitai = registry.find("summarize", Some("kitai"))?;
    let trained = kitai.train(&blank, folder.path(), &options).unwrap_err();
    for refusal in [trained, kitai.score(&blank[0], &blank, &options).unwrap_err()] {
        assert!(refusal.to_string().ends_with("test.json: no item has a label"), "{refusal}");
    }
    Ok(())
}

#[test]
fn a_method_that_learns_nothing_says_so() -> Result<(), TaskError> {
    let folder = tempfile::tempdir().unwrap();
    let gold = [write(&folder, "gold.json", entry())];
    assert_eq!(registry().find("segment", None)?.train(&gold, folder.path(), &Options::default())?, None);
    Ok(())
}

#[test]
fn minutes_of_other_days_are_refused() -> Result<(), TaskError> {
    let folder = tempfile::tempdir().unwrap();
    let line = json!([{"Line": 1, "Year": 24, "Month": 9, "Day": 3, "Speaker": "町長", "Utterance": "橋を直します。"}]);
    let options = Options { minutes: vec![write(&folder, "minutes.json", line)], ..Options::default() };
    for task in ["segment", "qa", "verify"] {
        let refusal =
            registry().find(task, None)?.run(&write(&folder, "in.json", entry()), None, &options).unwrap_err();
        assert!(refusal.to_string().contains("no meeting on any of the items' dates"), "{task}: {refusal}");
    }
    Ok(())
}

#[test]
fn a_faulty_item_is_named_with_its_file() -> Result<(), TaskError> {
    let folder = tempfile::tempdir().unwrap();
    let input = write(&folder, "in.json", json!([{"ID": "a", "Source": "", "Length": "短く"}]));
    let refusal = registry().find("summarize", None)?.run(&input, None, &Options::default()).unwrap_err();
    assert!(refusal.to_string().ends_with("in.json: item 1: `Length` is not like 50字以内"), "{refusal}");
    Ok(())
}

//! `shingi archive`, `shingi search`, and `--archive` in place of files.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{Sandbox, example};

fn with_example() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["archive", "add", &example("minutes.txt"), &example("budget.csv"), "--archive", "a"]);
    sandbox
}

fn field(rows: &[Value], name: &str) -> Vec<Value> {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn search_finds_the_speeches_that_read_lists() {
    let sandbox = with_example();
    let mut spoken = sandbox.rows(&["read", &example("minutes.txt")]);
    spoken.retain(|speech| ["給食", "万円"].iter().all(|word| speech["text"].as_str().unwrap().contains(word)));
    let hits = field(&sandbox.rows(&["search", "給食", "万円", "--archive", "a"]), "id");
    assert!(hits.len() == spoken.len() && spoken.iter().all(|speech| hits.contains(&speech["id"])));
    assert_eq!(sandbox.rows(&["search", "の", "--archive", "a", "--limit", "3"]).len(), 3);
    let about_snow =
        sandbox.rows(&["search", "--archive", "a", "--budget-row", "除雪対策事業", "--min-yen", "6000万円"]);
    assert_eq!(field(&about_snow, "speaker"), ["辛島学"]);
}

#[test]
fn commands_take_an_archive_in_place_of_files() {
    let (sandbox, minutes) = (with_example(), example("minutes.txt"));
    for command in
        [&["stance"][..], &["ask", "体育館の空調はいつから使えるか"], &["verify", "町税は17億3,500万円を見込んでいる"]]
    {
        let stored = sandbox.rows(&[command, &["--archive", "a"]].concat());
        assert!(!stored.is_empty());
        assert_eq!(stored, sandbox.rows(&[command, &[&minutes]].concat()));
    }
    assert_eq!(sandbox.rows(&["questions", "--archive", "a"]), sandbox.rows(&["questions", &minutes]));
    assert_eq!(
        sandbox.rows(&["money", "--archive", "a"]),
        sandbox.rows(&["money", &minutes, "--budget", &example("budget.csv")])
    );
    sandbox.ok(&["report", &minutes, "--budget", &example("budget.csv"), "--output", "files.csv"]);
    sandbox.ok(&["report", "--archive", "a", "--output", "stored.csv"]);
    sandbox.ok(&["archive", "export", "--archive", "a", "--output", "exported.csv"]);
    assert_eq!(sandbox.read("stored.csv"), sandbox.read("files.csv"));
    assert_eq!(sandbox.read("exported.csv"), sandbox.read("files.csv"));
    assert!(
        sandbox
            .fails(&["report", "--archive", "a", "--from", "2030-01-01", "--output", "x.html"])
            .contains("no such meeting")
    );
}

#[test]
fn a_bad_file_is_named_and_the_rest_are_added_and_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "");
    assert!(
        sandbox
            .fails(&["archive", "add", "empty.txt", &example("minutes.txt"), "--archive", "a"])
            .contains("empty.txt")
    );
    assert!(sandbox.fails(&["archive", "remove", "1", "7", "--archive", "a"]).contains("`7`"));
    assert_eq!(field(&sandbox.rows(&["archive", "list", "--archive", "a"]), "date"), ["2025-03-04"]);
    sandbox.ok(&["archive", "remove", &example("minutes.txt"), "--archive", "a"]);
    assert!(sandbox.rows(&["search", "給食", "--archive", "a"]).is_empty());
    assert!(sandbox.fails(&["search", "給食", "--archive", "nowhere"]).contains("nowhere: there is no archive"));
}

#[test]
fn a_kill_while_adding_loses_nothing_earlier() {
    let sandbox = with_example();
    let minutes = std::fs::read_to_string(example("minutes.txt")).unwrap();
    for day in 5..=25 {
        sandbox.write(&format!("more/{day}.txt"), minutes.replace("3月4日", &format!("3月{day}日")));
    }
    let hits = || sandbox.rows(&["search", "散会", "--archive", "a", "--limit", "0"]).len();
    for pause in [0, 5, 20, 50, 100, 200] {
        let mut adding =
            sandbox.command(&["archive", "add", "more", "--archive", "a"]).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(pause));
        adding.kill().unwrap();
        adding.wait().unwrap();
        let listed = sandbox.rows(&["archive", "list", "--archive", "a"]);
        assert_eq!((listed[0]["date"].as_str(), hits()), (Some("2025-03-04"), listed.len()));
    }
    sandbox.ok(&["archive", "add", "more", "--archive", "a"]);
    assert_eq!(hits(), 22);
}

#[test]
fn a_bad_budget_among_the_files_is_named_and_the_other_is_added() {
    let sandbox = Sandbox::new();
    sandbox.write("no-unit.csv", "事業名,予算額\n図書購入事業,900\n道路補修事業,5400\n除雪対策事業,6000\n");
    let message = sandbox.fails(&["archive", "add", "no-unit.csv", &example("budget.csv"), "--archive", "a"]);
    assert!(message.contains("no-unit.csv: no unit") && message.contains("1 of 2 files"), "{message}");
    let budgets = sandbox.rows(&["archive", "list", "--budgets", "--archive", "a"]);
    assert!(budgets.len() == 1 && budgets[0]["file"].as_str().unwrap().ends_with("budget.csv"));
}

#[test]
fn the_list_names_every_meeting_and_says_when_there_is_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("notes/undated.txt", "○町長（甲野一郎君）　開会します。\n");
    sandbox.ok(&["archive", "add", "notes", "--archive", "a"]);
    assert!(sandbox.ok(&["archive", "list", "--archive", "a"]).contains(" undated.txt "));
    let listed = sandbox.run(&["archive", "list", "--budgets", "--archive", "a"]);
    assert_eq!(String::from_utf8_lossy(&listed.stderr), "the archive has no budget\n");
}

#[test]
fn flags_that_can_choose_nothing_are_refused() {
    let sandbox = with_example();
    assert!(sandbox.fails(&["money", "--archive", "a", "--year", "2024"]).contains("cannot be used with"));
    let backwards =
        sandbox.fails(&["search", "給食", "--archive", "a", "--from", "2025-04-01", "--until", "2025-01-01"]);
    assert!(backwards.contains("2025-04-01, is after the last"), "{backwards}");
}

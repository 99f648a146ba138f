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

fn told(sandbox: &Sandbox, args: &[&str]) -> String {
    let output = sandbox.run(&[&["archive"], args, &["--archive", "a"]].concat());
    assert!(output.status.success(), "{args:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_id_that_a_list_prints_removes_that_very_thing_and_restores_it() {
    let sandbox = with_example();
    let list = |flags: &[&str]| field(&sandbox.rows(&[&["archive", "list", "--archive", "a"], flags].concat()), "id");
    assert_eq!(list(&["--budgets"]), ["b1"]);
    let message = told(&sandbox, &["remove", "b1"]);
    assert!(message.contains("removed budget b1, みどり野町 令和7年度 (budget.csv)"), "{message}");
    assert_eq!((list(&[]).len(), list(&["--budgets"]).len()), (1, 0));
    told(&sandbox, &["restore", list(&["--bin"])[0].as_str().unwrap()]);
    assert!(sandbox.rows(&["money", "--archive", "a"]).iter().any(|row| row["budget_name"] == "除雪対策事業"));
    told(&sandbox, &["source", "b1", "--output", "again.csv"]);
    assert_eq!(sandbox.read("again.csv"), std::fs::read_to_string(example("budget.csv")).unwrap());
}

#[test]
fn a_file_name_that_has_been_reused_removes_only_what_it_now_holds() {
    let sandbox = Sandbox::new();
    for words in ["午前は給食の話です。", "道路については午後にします。"] {
        sandbox.write("download.txt", format!("令和7年3月4日\n○町長（甲野一郎君）　{words}\n"));
        told(&sandbox, &["add", "download.txt"]);
    }
    let afternoon = sandbox.read("download.txt");
    sandbox.write("download.txt", "something else");
    let message = sandbox.fails(&["archive", "remove", "download.txt", "--archive", "a"]);
    assert!(message.contains("meeting 1, ") && message.contains("meeting 2, "), "{message}");
    sandbox.write("download.txt", afternoon);
    assert!(told(&sandbox, &["remove", "download.txt"]).contains("removed meeting 2"));
    assert_eq!(sandbox.rows(&["search", "給食", "--archive", "a"]).len(), 1);
}

#[test]
fn a_budget_is_not_filed_under_the_minutes_beside_it_and_facts_can_be_edited() {
    let sandbox = Sandbox::new();
    sandbox
        .write("other.csv", "事業名,予算額（千円）\n除雪対策事業,64000\n図書購入事業,900\n")
        .write("memo.txt", "傘を持参のこと。");
    let message =
        sandbox.fails(&["archive", "add", &example("minutes.txt"), "other.csv", "memo.txt", "--archive", "a"]);
    assert!(
        message.contains("other.csv: the budget names no government or year") && message.contains("--allow-unlabelled"),
        "{message}"
    );
    told(&sandbox, &["add", "other.csv", "--government", "あおば市", "--year", "2025"]);
    let links =
        || sandbox.rows(&["money", "--archive", "a"]).iter().filter(|row| row["budget_item"].is_string()).count();
    assert_eq!(links(), 0);
    told(&sandbox, &["edit", "1", "--assembly", "あおば市議会"]);
    assert!(links() > 0);
    assert!(
        sandbox.fails(&["archive", "edit", "1", "--year", "2024", "--archive", "a"]).contains("a meeting has a date")
    );
}

#[test]
fn a_name_alone_removes_nothing_and_a_copy_under_any_name_does() {
    let (sandbox, text) = (Sandbox::new(), "令和7年3月4日\n○町長（甲野一郎君）　給食の話です。\n");
    sandbox.write("download.txt", text);
    told(&sandbox, &["add", "download.txt"]);
    let refusal = || sandbox.fails(&["archive", "remove", "download.txt", "--archive", "a"]);
    sandbox.write("download.txt", text.replace("給食", "道路"));
    assert!(refusal().contains("matches nothing") && refusal().contains("meeting 1, "), "{}", refusal());
    std::fs::remove_file(sandbox.path("download.txt")).unwrap();
    assert!(refusal().contains("no such file") && refusal().contains("meeting 1, "), "{}", refusal());
    sandbox.write("copy.txt", text.replace('\n', "\r\n"));
    assert!(told(&sandbox, &["remove", "copy.txt"]).contains("removed meeting 1"));
}

#[test]
fn a_folder_with_only_the_older_file_does_not_undo_a_redaction() {
    let sandbox = Sandbox::new();
    let text = "令和7年3月4日\n○町長（甲野一郎君）　お答えします。前任者の横領です。調査を続けます。\n";
    sandbox.write("old/minutes.txt", text).write("new/minutes.txt", text.replace("前任者の横領です。", ""));
    for args in [&["add", "old"][..], &["add", "new"], &["empty-bin"]] {
        told(&sandbox, args);
    }
    assert!(told(&sandbox, &["add", "old"]).contains("deleted for good"));
    assert!(told(&sandbox, &["add", "new"]).contains("0 added, 0 replaced, 1 already there"));
    assert!(sandbox.rows(&["search", "横領", "--archive", "a"]).is_empty());
}

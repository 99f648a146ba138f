//! `shingi read`.

use std::fs::File;

use crate::support::{Sandbox, example};

const SPEECH: &str = "令和7年3月4日\n○町長（甲野一郎君）　総額は68億円です。\n";

#[test]
fn lists_the_speeches_of_the_example() {
    let rows = Sandbox::new().rows(&["read", &example("minutes.txt")]);
    let mayor = &rows[1];
    assert_eq!([&mayor["speaker"], &mayor["title"], &mayor["role"]], ["甲野一郎", "町長", "official"]);
    assert_eq!([&mayor["date"], &mayor["assembly"]], ["2025-03-04", "みどり野町議会"]);
    assert!(rows.iter().all(|row| !row["text"].as_str().unwrap().contains(['○', '〔'])));
}

#[test]
fn its_own_listings_read_back_with_the_same_ids() {
    let sandbox = Sandbox::new();
    let ids = |file: &str| sandbox.rows(&["read", file]).iter().map(|row| row["id"].to_string()).collect::<Vec<_>>();
    for format in ["jsonl", "csv"] {
        sandbox.write("saved", sandbox.ok(&["read", &example("minutes.txt"), "--format", format]));
        assert_eq!(ids("saved"), ids(&example("minutes.txt")), "{format}");
    }
}

#[test]
fn reads_standard_input_and_takes_a_date_from_a_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "○町長（甲野一郎君）　はい。");
    let mut command = sandbox.command(&["read", "-", "--date", "令和7年3月4日", "--assembly", "みどり野町議会"]);
    let output = command.stdin(File::open(sandbox.path("a.txt")).unwrap()).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("2025-03-04  甲野一郎"));
    assert!(output.stderr.is_empty());
}

#[test]
fn bad_files_in_a_folder_are_named_and_the_run_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.txt", SPEECH).write("all/b.bin", [0; 100]).write("all/c.txt", "").write("all/.hidden", [0]);
    let output = sandbox.run(&["read", "all", "missing.txt"]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("68億円"));
    for part in ["b.bin: not minutes", "c.txt: the file is empty", "missing.txt: ", "3 of 4 files"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("huge.txt")).unwrap().set_len(shingi_formats::files::MAX_FILE_BYTES + 1).unwrap();
    assert!(sandbox.fails(&["read", "huge.txt"]).contains("huge.txt: the file's size is past the limit of 512 MiB"));
}

#[test]
fn what_shingi_wrote_into_a_folder_of_minutes_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.txt", std::fs::read(example("minutes.txt")).unwrap());
    let amounts = sandbox.rows(&["money", "all"]);
    for name in ["ja.html", "ja.xlsx", "ja.json", "ja.csv", "en.html", "en.xlsx"] {
        sandbox.ok(&["report", "all", "--output", &format!("all/{name}"), "--lang", &name[..2]]);
    }
    for command in ["money", "questions", "stance"] {
        for format in ["table", "jsonl", "csv"] {
            sandbox.write(&format!("all/{command}-{format}"), sandbox.ok(&[command, "all", "--format", format]));
        }
    }
    for archive in ["all/kept", "all"] {
        sandbox.ok(&["archive", "add", "all", "--archive", archive]);
    }
    assert_eq!(sandbox.rows(&["money", "all"]), amounts);
    assert_eq!(sandbox.rows(&["money", "all/a.txt", "all/ja.html", "all/kept"]).len(), amounts.len());
    assert!(sandbox.fails(&["money", "all/ja.xlsx"]).contains("shingi wrote"));
}

#[test]
fn every_listing_beside_its_source_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("all/m.txt", std::fs::read(example("minutes.txt")).unwrap());
    let (speeches, budget) = (sandbox.rows(&["read", "all"]), example("budget.csv"));
    sandbox.ok(&["archive", "add", "all", "--budget", &budget, "--archive", "kept"]);
    let commands: [&[&str]; 10] = [
        &["read", "all/m.txt"],
        &["budget", &budget],
        &["questions", "all/m.txt", "--speech-types"],
        &["stance", "all/m.txt", "--topic", "給食費を無料にすべきである"],
        &["summarize", "all/m.txt", "--length", "80"],
        &["verify", "除雪費は6,400万円です。", "all/m.txt"],
        &["search", "除雪", "--archive", "kept"],
        &["archive", "list", "--archive", "kept"],
        &["archive", "list", "--budgets", "--archive", "kept"],
        &["task", "methods"],
    ];
    for (at, command) in commands.into_iter().enumerate() {
        for format in ["table", "jsonl", "csv"] {
            sandbox.write(&format!("all/{at}-{format}"), sandbox.ok(&[command, &["--format", format]].concat()));
        }
    }
    let redirected = File::create(sandbox.path("all/now.jsonl")).unwrap();
    let output = sandbox.command(&["read", "all", "--format", "jsonl"]).stdout(redirected).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(sandbox.rows(&["read", "all"]), speeches);
    assert_eq!(sandbox.rows(&["budget", "all/1-csv"]).len(), sandbox.rows(&["budget", &budget]).len());
}

#[test]
fn a_listing_of_speeches_gives_the_meetings_that_no_other_file_has() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.txt", SPEECH).write("b.txt", SPEECH.replace("4日", "5日"));
    for format in ["jsonl", "csv"] {
        sandbox.write(&format!("all/{format}"), sandbox.ok(&["read", "all/a.txt", "b.txt", "--format", format]));
    }
    let days = |paths: &[&str]| {
        let rows = sandbox.rows(&[&["money"], paths].concat());
        rows.iter().map(|row| row["date"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    for paths in [&["all"][..], &["all/csv"], &["all/csv", "all/jsonl"]] {
        assert_eq!(days(paths), ["2025-03-04", "2025-03-05"], "{paths:?}");
    }
}

//! `--output`, what it may not replace, and what may not reach a terminal.

use std::fs::File;

use crate::support::{Sandbox, example};

const MINUTES: &str = "若葉町議会\n令和7年6月10日\n○町長（甲野一郎君）　=SUM(A1)の橋の補修は450万円です。\n";

fn with_minutes() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in/m.txt", MINUTES);
    sandbox
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn every_listing_writes_to_a_file_what_it_prints() {
    let sandbox = Sandbox::new();
    for (name, copy) in [("minutes.txt", "m.txt"), ("budget.csv", "b.csv")] {
        std::fs::copy(example(name), sandbox.path(copy)).unwrap();
    }
    sandbox.ok(&words("archive add m.txt --archive a"));
    for command in [
        "read m.txt",
        "budget b.csv",
        "money m.txt",
        "money --archive a",
        "questions m.txt",
        "questions m.txt --speech-types",
        "ask 体育館の空調はいつから使えるか m.txt",
        "summarize m.txt --length 80",
        "verify 町税は17億円を見込んでいる m.txt",
        "stance m.txt",
        "search 給食 --archive a",
        "archive list --archive a",
        "task methods",
    ] {
        for (file, format) in [("out.CSV", " --format csv"), ("out.jsonl", " --format jsonl"), ("out.txt", "")] {
            assert_eq!(sandbox.ok(&words(&format!("{command} --output {file}"))), "", "{command}");
            let printed = sandbox.ok(&words(&format!("{command}{format}")));
            assert!(!printed.is_empty() && sandbox.read(file) == printed, "{command} {file}");
        }
    }
}

#[test]
fn the_format_flag_outranks_the_name_and_csv_keeps_text_as_text() {
    let sandbox = with_minutes();
    assert!(sandbox.fails(&words("read in --output out.xlsx")).contains("must end in .csv"));
    assert!(!sandbox.path("out.xlsx").exists());
    sandbox.ok(&words("read in --output out.txt --format csv"));
    let saved = sandbox.read("out.txt");
    assert!(saved.starts_with('\u{feff}') && saved.contains(",'=SUM(A1)"), "{saved}");
}

#[test]
fn a_failed_listing_keeps_the_old_file_and_an_empty_one_replaces_it() {
    let sandbox = with_minutes();
    sandbox.write("out.csv", "old").write("empty.txt", "");
    assert!(sandbox.fails(&words("money in empty.txt --output out.csv")).contains("out.csv was not written"));
    assert_eq!(sandbox.read("out.csv"), "old");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 3);
    sandbox.ok(&words("stance in --output out.csv"));
    assert_eq!(sandbox.read("out.csv"), "\u{feff}");
}

#[test]
fn no_command_overwrites_its_input() {
    let sandbox = with_minutes();
    sandbox.ok(&words("archive add in --archive a"));
    for name in ["b.csv", "claims.txt", "task.json", "vectors.txt", "models/roles.model", "bert/config.json"] {
        sandbox.write(name, "kept");
    }
    std::fs::hard_link(sandbox.path("in/m.txt"), sandbox.path("twin.txt")).unwrap();
    for command in [
        "read in/m.txt --output in/../in/./m.txt",
        "read in --output in/m.txt",
        "read in --output twin.txt",
        "summarize in/m.txt --length 50 --output in/m.txt",
        "budget b.csv --output b.csv",
        "money in --budget b.csv --output b.csv",
        "money in --model models --format csv --output models/roles.model",
        "verify claims.txt in --output claims.txt",
        "search 橋 --archive a --format csv --output a/archive.sqlite",
        "task run qa --input task.json --output task.json",
        "task run qa --input task.json --minutes in --output in/m.txt",
        "task run qa --input task.json --encoder bert --output bert/config.json",
        "task run qa --input task.json --set vectors=vectors.txt --output vectors.txt",
        "task score qa --input b.csv --gold task.json --output task.json",
        "task train bam --input models/roles.model --model models",
    ] {
        assert!(sandbox.fails(&words(command)).contains("also an input"), "{command}");
    }
    let mut piped = sandbox.command(&words("read - --output in/m.txt"));
    assert!(!piped.stdin(File::open(sandbox.path("in/m.txt")).unwrap()).output().unwrap().status.success());
    assert_eq!(sandbox.read("in/m.txt"), MINUTES);
    assert_eq!(sandbox.rows(&words("search 橋 --archive a")).len(), 1);
}

#[test]
fn a_listing_beside_an_archive_may_be_written_again() {
    let sandbox = with_minutes();
    sandbox.ok(&words("archive add in --archive ."));
    for _ in 0..2 {
        sandbox.ok(&words("search 橋 --archive . --output hits.csv"));
    }
    assert!(sandbox.read("hits.csv").contains("450万円"));
}

#[test]
fn results_among_the_minutes_may_be_written_again_unless_they_are_read() {
    let sandbox = with_minutes();
    for _ in 0..2 {
        for command in
            ["report in -o in/r.html", "report in -o in/r.xlsx", "money in -o in/a.csv", "stance in -o in/s.csv"]
        {
            sandbox.ok(&words(command));
        }
    }
    assert_eq!(sandbox.read("in/a.csv").lines().count(), 2);
    sandbox.ok(&words("verify 橋の補修は450万円 in -o verdicts.csv"));
    assert!(sandbox.fails(&words("verify verdicts.csv in -o verdicts.csv")).contains("also an input"));
}

#[cfg(unix)]
#[test]
fn links_lead_to_no_input() {
    let sandbox = with_minutes();
    sandbox.ok(&words("archive add in --archive a"));
    sandbox.write("other/note.txt", MINUTES);
    for (target, link) in [("in/m.txt", "link.csv"), ("../in", "other/more"), ("a/archive.sqlite", "db.csv")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    for command in [
        "report in --output link.csv",
        "read link.csv --output in/m.txt",
        "read other --output in/m.txt",
        "archive export --archive a --output db.csv",
    ] {
        assert!(sandbox.fails(&words(command)).contains("also an input"), "{command}");
    }
}

#[test]
fn control_characters_reach_neither_messages_nor_tables() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "○町長（甲野一郎君）　橋の\u{202e}補修\u{2066}に\u{9b}450万円を計上しました。\n");
    let name = "a\u{1b}[2J\u{202e}\nerror.txt";
    let message = sandbox.fails(&["read", name]);
    assert!(message.contains(r"a\u001b[2J\u202e\u000aerror.txt") && message.lines().count() == 1, "{message}");
    for shown in [
        sandbox.fails(&["read", "m.txt", "--date", "\u{202e}\u{9b}"]),
        sandbox.ok(&words("read m.txt")),
        sandbox.ok(&words("summarize m.txt --length 80")),
    ] {
        assert!(!shown.contains(['\u{202e}', '\u{2066}', '\u{9b}']), "{shown:?}");
    }
}

#[test]
fn a_long_topic_is_refused_wherever_one_is_taken() {
    let (sandbox, topic) = (with_minutes(), "橋を補修すべきである".repeat(21));
    for command in ["stance in", "ask 橋は in", "summarize in/m.txt --length 50"] {
        let message = sandbox.fails(&words(&format!("{command} --topic {topic}")));
        assert!(message.contains("limit of 200 characters") && !message.contains(&topic), "{message}");
    }
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded() {
    assert!(with_minutes().ok(&["money", r"in\*.TXT"]).contains("4,500,000"));
}

#[cfg(windows)]
#[test]
fn a_file_held_open_is_to_be_closed_in_excel() {
    use std::os::windows::fs::OpenOptionsExt;

    let sandbox = with_minutes();
    sandbox.write("held/out.csv", "old");
    let _held = File::options().write(true).share_mode(0).open(sandbox.path("held/out.csv")).unwrap();
    for command in ["budget held/out.csv", "money in --output held/out.csv", "report in --output held/out.csv"] {
        assert!(sandbox.fails(&words(command)).contains("close the file in Excel"), "{command}");
    }
    assert_eq!(std::fs::read_dir(sandbox.path("held")).unwrap().count(), 1);
}

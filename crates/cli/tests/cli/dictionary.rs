//! `--dictionary`.

use serde_json::Value;

use crate::support::Sandbox;

const MINUTES: &str = "令和7年第1回みどり野町議会定例会会議録
令和7年3月4日
○3番（丙田桜君）　みどり号について伺います。みどり号は拡充すべきです。土曜日にも走らせる考えはありますか。
○町長（甲野一郎君）　みどり号についてお答えいたします。みどり号には1,800万円を計上しました。10月から土曜日も運行します。
";
const BUDGET: &str = "事業名,予算額（千円）\nデマンド交通運行事業,20400\n道路補修事業,5400\n図書館改修事業,12000\n";
const WORDS: &str = "# 町の言葉\nデマンド交通,みどり号\n";
const QUESTION: &str = "デマンド交通について";
const CLAIM: &str = "デマンド交通に1800万円を計上した。";
const TOPIC: &str = "デマンド交通を拡充すべきである";

fn town() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("minutes.txt", MINUTES).write("budget.csv", BUDGET).write("words.txt", WORDS);
    sandbox
}

/// Whether `ask`, `verify`, `stance` and `money` each take みどり号 for デマンド交通.
fn matches(sandbox: &Sandbox, source: &[&str], budget: &[&str]) -> [bool; 4] {
    let has = |command: &[&str], field: &str, value: &str| {
        sandbox.rows(&[command, source].concat()).iter().any(|row: &Value| row[field] == value)
    };
    [
        has(&["ask", QUESTION], "asker", "丙田桜"),
        has(&["verify", CLAIM], "verdict", "supported"),
        has(&["stance", "--topic", TOPIC], "stance", "for"),
        has(&[&["money"], budget].concat(), "budget_name", "デマンド交通運行事業"),
    ]
}

#[test]
fn every_analysis_takes_the_names_on_a_line_for_one() {
    let (sandbox, budget) = (town(), ["--budget", "budget.csv"]);
    assert_eq!(matches(&sandbox, &["minutes.txt"], &budget), [false; 4]);
    assert_eq!(matches(&sandbox, &["minutes.txt", "--dictionary", "words.txt"], &budget), [true; 4]);
    let report = ["report", "minutes.txt", "--budget", "budget.csv", "--dictionary", "words.txt", "-o", "amounts.csv"];
    sandbox.ok(&report);
    assert!(sandbox.read("amounts.csv").contains("デマンド交通運行事業"));
}

#[test]
fn an_archive_keeps_its_dictionary_until_told_to_forget_it() {
    let (sandbox, archive) = (town(), ["--archive", "town"]);
    let change = |args: &[&str]| {
        sandbox.ok(&[&["archive"], args, &archive].concat());
        matches(&sandbox, &archive, &[])
    };
    let budget = ["--budget", "budget.csv", "--government", "みどり野町", "--year", "2025"];
    assert_eq!(change(&[&["add", "minutes.txt"], &budget[..]].concat()), [false; 4]);
    assert_eq!(change(&["add", "minutes.txt", "--dictionary", "words.txt"]), [true; 4]);
    std::fs::remove_file(sandbox.path("words.txt")).unwrap();
    assert_eq!(change(&["recompute", "--builtin-model"]), [true; 4]);
    assert_eq!(change(&["recompute", "--no-dictionary"]), [false; 4]);
    assert!(sandbox.fails(&["ask", QUESTION, "--archive", "town", "--dictionary", "words.txt"]).contains("--archive"));
}

#[test]
fn it_reads_as_a_spreadsheet_saves_it() {
    let sandbox = town();
    let shift_jis = encoding_rs::SHIFT_JIS.encode("デマンド交通,みどり号,\r\n,,\r\n").0.into_owned();
    let utf16 = "\u{feff}デマンド交通\tみどり号\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old_mac = "# 町の言葉\r道の駅,ふれあい館\rデマンド交通,みどり号\r".into();
    for saved in [shift_jis, utf16, old_mac, "\u{feff}\"ﾃﾞﾏﾝﾄﾞ交通\";\"みどり号\"".into()] {
        sandbox.write("words.txt", saved);
        assert_eq!(sandbox.rows(&["ask", QUESTION, "minutes.txt", "--dictionary", "words.txt"]).len(), 1);
    }
}

#[test]
fn a_fault_in_it_is_named_before_anything_is_stored() {
    let sandbox = town();
    sandbox.write("words.txt", "デマンド交通,みどり号\n町営バス,みどり号\n");
    let message = sandbox.fails(&["archive", "add", "minutes.txt", "--archive", "town", "--dictionary", "words.txt"]);
    assert!(message.contains("words.txt: line 2"), "{message}");
    assert!(!sandbox.path("town").exists());
}

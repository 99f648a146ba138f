//! `shingi report`.

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};

use crate::support::{Sandbox, example};

const HOSTILE: &str =
    "○町長（甲野一郎君）　=1+1<script>alert(1)</script>の費用は300万円です。\n○議長（乙川花子君）　散会します。\n";

fn example_report(sandbox: &Sandbox, output: &str) {
    sandbox.ok(&["report", &example("minutes.txt"), "--budget", &example("budget.csv"), "--output", output]);
}

fn values_after<'a>(page: &'a str, opening: &str) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn the_json_report_follows_the_money() {
    let sandbox = Sandbox::new();
    example_report(&sandbox, "report.json");
    let report: Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    let meeting = &report["meetings"][0];
    let amount =
        |text: &str| meeting["amounts"].as_array().unwrap().iter().find(|amount| amount["text"] == text).unwrap();
    assert_eq!(amount("8,640万円")["budget_name"], "子ども医療費助成事業");
    assert_eq!(amount("8,640万円")["agreement"], "equal");
    assert_eq!(amount("68億4,000万円")["budget_item"], Value::Null);
    assert_eq!(amount("1億6,700万円")["corrected_to"], "1億7,600万円");
    assert_eq!(meeting["questions"][0]["answerer"], "甲野一郎");
    assert_eq!(meeting["stances"].as_array().unwrap().len(), 8);
}

#[test]
fn an_unreadable_file_among_others_is_named_and_the_report_is_said_not_to_be_written() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "");
    let message = sandbox.fails(&["report", &example("minutes.txt"), "empty.txt", "--output", "report.html"]);
    assert!(message.contains("empty.txt") && message.contains("report.html was not written"), "{message}");
}

#[test]
fn every_link_of_the_page_has_its_target_and_nothing_is_loaded() {
    let sandbox = Sandbox::new();
    example_report(&sandbox, "report.html");
    let page = sandbox.read("report.html");
    let (ids, links) = (values_after(&page, " id=\""), values_after(&page, " href=\""));
    assert!(links.len() > 60);
    for link in links {
        assert!(ids.contains(&link.strip_prefix('#').unwrap()), "{link}");
    }
    assert!(!page.contains(" src=") && !page.contains(env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn output_does_not_depend_on_the_thread_count() {
    let sandbox = Sandbox::new();
    for name in ["report.html", "report.json", "report.xlsx"] {
        let [one, many] = ["1", "5"].map(|threads| {
            let args = ["report", &example("minutes.txt"), "--budget", &example("budget.csv"), "--output", name];
            assert!(sandbox.command(&args).env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
            std::fs::read(sandbox.path(name)).unwrap()
        });
        assert!(one == many, "{name}");
    }
}

#[test]
fn markup_and_formulas_in_a_speech_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("minutes.txt", HOSTILE);
    for output in ["out.html", "out.xlsx", "out.csv"] {
        sandbox.ok(&["report", "minutes.txt", "--output", output, "--lang", "en"]);
    }
    assert!(!sandbox.read("out.html").contains("<script>alert"));
    assert!(sandbox.read("out.html").contains("Every amount spoken"));
    assert!(sandbox.read("out.csv").starts_with('\u{feff}') && sandbox.read("out.csv").contains(",'=1+1<script>"));
    let mut workbook: Xlsx<_> = calamine::open_workbook(sandbox.path("out.xlsx")).unwrap();
    assert!(workbook.worksheet_formula("Amounts").unwrap().is_empty());
    let sheet = workbook.worksheet_range("Amounts").unwrap();
    let row = sheet.rows().nth(1).unwrap();
    assert!(row.contains(&Data::Float(3e6)));
    assert!(row.iter().any(|cell| cell.to_string().starts_with("=1+1")));
}

#[test]
fn a_bad_file_is_named_and_leaves_no_report() {
    let sandbox = Sandbox::new();
    sandbox
        .write("empty.txt", "")
        .write("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0");
    for bad in ["missing.txt", "empty.txt", "picture.png"] {
        assert!(sandbox.fails(&["report", &example("minutes.txt"), bad, "--output", "out.html"]).contains(bad));
        assert!(
            sandbox.fails(&["report", &example("minutes.txt"), "--budget", bad, "--output", "out.html"]).contains(bad)
        );
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    let budget = std::fs::read_to_string(example("budget.csv")).unwrap();
    sandbox.write("budget.csv", &budget);
    let message =
        sandbox.fails(&["report", &example("minutes.txt"), "--budget", "budget.csv", "--output", "./budget.csv"]);
    assert!(message.contains("also an input"));
    assert_eq!(sandbox.read("budget.csv"), budget);
}

#[test]
fn notices_in_the_page_name_files_without_their_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("private-folder/undated.txt", HOSTILE);
    sandbox.ok(&["report", "private-folder", "--output", "out.html"]);
    let page = sandbox.read("out.html");
    assert!(page.contains(">undated.txt：") && !page.contains("private-folder"));
}

#[test]
fn a_missing_output_folder_is_named_before_anything_is_read() {
    let message = Sandbox::new().fails(&["report", "missing.txt", "--output", "drafts/out.html"]);
    assert_eq!(message, "error: drafts/out.html: there is no folder drafts\n");
}

#[test]
fn a_page_on_several_assemblies_says_whose_member_asks_and_that_a_meeting_is_undated() {
    let sandbox = Sandbox::new();
    sandbox.write("undated.txt", HOSTILE);
    sandbox.ok(&["report", &example("minutes.txt"), "undated.txt", "--output", "out.html"]);
    let page = sandbox.read("out.html");
    assert!(page.contains("<summary>丙田桜 <small>みどり野町議会 "));
    assert!(page.contains("<p>2025年3月4日（ほかに日付のない会議）</p>"));
}

#[test]
fn the_workbook_names_each_meeting_and_no_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("private-folder/undated.txt", HOSTILE);
    let inputs = ["private-folder", &example("minutes.txt"), "--budget", &example("budget.csv")];
    sandbox.ok(&[&["report", "--output", "out.xlsx", "--lang", "en"], &inputs[..]].concat());
    let mut workbook: Xlsx<_> = calamine::open_workbook(sandbox.path("out.xlsx")).unwrap();
    for (name, sheet) in workbook.worksheets() {
        let has = |words: &str| sheet.cells().any(|(_, _, cell)| cell.to_string().contains(words));
        assert!(!has("private-folder") && !has("examples"), "{name}");
        assert!(has("みどり野町議会") || ["Budget rows", "Notices"].contains(&&*name), "{name}");
    }
}

#[test]
fn search_hits_are_one_sitting_in_the_page_and_numbered_parts_in_the_archive() {
    let hit = |order: u32, speaker: &str, speech: &str| {
        json!({"issueID": "1", "nameOfHouse": "衆議院", "nameOfMeeting": "雪国委員会", "date": "2025-03-04",
            "speechOrder": order, "speaker": speaker, "speech": speech})
    };
    let hits = [
        hit(3, "丙田桜", "○丙田委員　除雪の費用について伺います。除雪の費用は幾らですか。"),
        hit(9, "甲野一郎", "○甲野国務大臣　お答えします。除雪の費用は三億円です。"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("hits.json", json!({"speechRecord": hits}).to_string());
    sandbox.ok(&["report", "hits.json", "--output", "out.html"]);
    let page = sandbox.read("out.html");
    assert_eq!(page.matches("雪国委員会 <small>2発言").count(), 1);
    assert_eq!(page.matches("（中略）").count(), 1);
    assert!(!page.contains("<dt>会議</dt>"));
    assert!(sandbox.rows(&["questions", "hits.json"]).iter().all(|row| row["answer"] == Value::Null));
    sandbox.ok(&["archive", "add", "hits.json", "--archive", "a"]);
    let list = sandbox.ok(&["archive", "list", "--archive", "a"]);
    assert!(list.contains("雪国委員会 (1/2)") && list.contains("雪国委員会 (2/2)"), "{list}");
}

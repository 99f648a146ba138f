//! Corrections, from the form to exports and trained models.

use calamine::Reader;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Server, with_example};
use crate::support::example;

/// The place of the characters that the fields `{prefix}start` and `{prefix}end` of `row` name.
fn place(server: &Server, row: &Value, prefix: &str) -> String {
    let field = |name: &str| &row[format!("{prefix}{name}")];
    let speech = server.rows(&format!("/speeches/{}", field("speech").as_str().unwrap()), &[]).remove(0);
    let byte =
        |name| shingi_core::text::head(speech["text"].as_str().unwrap(), field(name).as_u64().unwrap() as usize).len();
    json!({"speech": speech["id"], "span": {"start": byte("start"), "end": byte("end")}}).to_string()
}

fn correct(server: &Server, at: &str, kind: &str, value: &str) {
    let response =
        server.post("/corrections", &[("at", at), ("kind", kind), ("value", value), ("next", "//other.example")]);
    assert!(response.head.contains("location: /corrections\r"), "{}", response.text());
}

fn amount(rows: Vec<Value>, text: &str) -> Value {
    rows.into_iter().find(|row| row["text"] == text).unwrap()
}

const SUMMARY: &str = "=給食費の<b>無償化</b>を。";

/// Corrects the role and row of 4,800円, and the first question's summary and answer.
fn correct_one_of_each(server: &Server) {
    let at = place(server, &amount(server.rows("/meetings/1/amounts", &[]), "4,800円"), "");
    let row = server.rows("/rows", &[("q", "除雪")]).remove(0);
    correct(server, &at, "role", "claim");
    correct(server, &at, "link", &row.to_string());
    let questions = server.rows("/meetings/1/questions", &[]);
    let at = place(server, &questions[0], "question_");
    correct(server, &at, "summary", SUMMARY);
    correct(server, &at, "pairing", &place(server, &questions[1], "answer_"));
}

#[test]
fn corrections_are_marked_in_every_export_until_undone() {
    let (sandbox, server) = with_example(&[]);
    let untouched = server.get("/meetings/1/export/report.json").json();
    correct_one_of_each(&server);
    sandbox.ok(&["archive", "recompute", "--archive", "a"]);
    for name in ["r.json", "r.csv", "r.html", "r.xlsx"] {
        sandbox.ok(&["archive", "export", "--archive", "a", "--output", name, "--lang", "en"]);
    }
    let meeting = serde_json::from_str::<Value>(&sandbox.read("r.json")).unwrap()["meetings"][0].take();
    let (money, questions) = (amount(meeting["amounts"].as_array().unwrap().clone(), "4,800円"), &meeting["questions"]);
    assert_eq!(
        json!([money["role"], money["budget_name"], money["edited"]]),
        json!(["claim", "除雪対策事業", ["role", "link"]])
    );
    assert_eq!(json!([questions[0]["question"], questions[0]["edited"]]), json!([SUMMARY, ["pairing", "question"]]));
    assert_eq!(questions[0]["answer_text"], questions[1]["answer_text"]);
    assert_eq!(sandbox.read("r.csv").matches(",role / link\r").count(), 1);
    let page = sandbox.read("r.html");
    assert!(
        ["role", "budget row", "pairing", "summary"].iter().all(|what| page.contains(&format!("User&#39;s {what}<")))
    );
    assert!(!page.contains("<b>無償化") && server.get("/meetings/1/questions?format=csv").text().contains(",'=給食費"));
    let mut workbook = calamine::open_workbook_auto(sandbox.path("r.xlsx")).unwrap();
    for (sheet, mark) in [("Amounts", "role / budget row"), ("Questions", "pairing / question's summary")] {
        assert_eq!(workbook.worksheet_range(sheet).unwrap().cells().filter(|(_, _, cell)| **cell == mark).count(), 1);
    }

    let listed = sandbox.rows(&["archive", "list", "--archive", "a", "--corrections"]);
    assert_eq!(listed.iter().map(|row| &row["kind"]).collect_vec(), ["pairing", "summary", "link", "role"]);
    assert_eq!(server.rows("/corrections", &[]), listed);
    for row in listed {
        assert_eq!(server.post("/corrections/undo", &[("id", row["id"].as_str().unwrap())]).status, 303);
    }
    assert_eq!(server.get("/meetings/1/export/report.json").json(), untouched);
}

#[test]
fn exported_corrections_train_models_that_commands_use() {
    let (sandbox, server) = with_example(&[]);
    let export = ["archive", "export", "--archive", "a", "--training", "t"];
    assert!(sandbox.fails(&export).contains("has been corrected"));
    correct_one_of_each(&server);
    // This town calls every figure that its mayor gives a claim.
    let mayors = server.rows("/meetings/1/amounts", &[("q", "甲野一郎")]);
    mayors.iter().for_each(|row| correct(&server, &place(&server, row, ""), "role", "claim"));
    // A link alone teaches no role, and still counts as a label.
    correct(&server, &place(&server, &amount(server.rows("/meetings/1/amounts", &[]), "300円"), ""), "link", "null");
    sandbox.ok(&export);
    for name in ["bam.json", "budget.json", "summarize.json"] {
        assert_eq!(server.get(&format!("/corrections/training/{name}")).text(), sandbox.read(&format!("t/{name}")));
    }
    let (minutes, budget) = (example("minutes.txt"), example("budget.csv"));
    let figures = |file: &str| {
        sandbox
            .rows(&["budget", file])
            .iter()
            .map(|row| json!([row["name"], row["path"], row["yen"], row["year"]]))
            .collect_vec()
    };
    assert_eq!(figures("t/budget.json"), figures(&budget));

    let bam = [
        "task",
        "train",
        "bam",
        "--input",
        "t/bam.json",
        "--budget",
        "t/budget.json",
        "--set",
        "start=builtin",
        "--model",
        "m",
    ];
    let told = String::from_utf8(sandbox.run(&bam).stderr).unwrap();
    assert!(told.contains(&format!("trained on {} items", mayors.len() + 2)), "{told}");
    let claims = |flags: &[&str]| {
        let rows = sandbox.rows(&[&["money", &minutes, "--budget", &budget], flags].concat());
        rows.iter().filter(|row| row["role"] == "claim" && row["speaker"] == "甲野一郎").count()
    };
    assert_eq!(claims(&[]), 0);
    assert!(claims(&["--model", "m"]) > mayors.len() / 2);

    sandbox.ok(&["task", "train", "summarize", "--input", "t/summarize.json", "--model", "m"]);
    sandbox.ok(&["archive", "recompute", "--archive", "a", "--model", "m"]);
    // The first question's answer is the user's choice.
    let answers = |rows: Vec<Value>| rows[1..].iter().map(|row| row["answer"].clone()).collect_vec();
    let [own, builtin] =
        [&["--model", "m"][..], &[]].map(|flags| answers(sandbox.rows(&[&["questions", &minutes], flags].concat())));
    assert_ne!(own, builtin);
    std::fs::remove_dir_all(sandbox.path("m")).unwrap();
    for (flags, expected) in [(&[][..], own), (&["--builtin-model"], builtin)] {
        sandbox.ok(&[&["archive", "recompute", "--archive", "a"], flags].concat());
        let questions = server.rows("/meetings/1/questions", &[]);
        assert_eq!(questions[0]["question"], SUMMARY);
        assert_eq!(answers(questions), expected);
    }
}

//! `summarize`, and the `summarize` and `qa` tasks.

use serde_json::{Value, json};

use crate::support::{Sandbox, example};

const ANSWER: &str =
    "次に、防災倉庫についてでございますが、倉庫は古くなっております。来年度、防災倉庫を十二か所に新設してまいります。";

fn task_file(summary: &str) -> String {
    let row = |day: usize| {
        json!({"ID": format!("Town-{day}"), "Date": format!("24-2-{day}"), "Speaker": "町長", "SubTopic": "防災倉庫",
               "Summary": summary, "Length": "30字以内", "Source": ANSWER.replace('。', "。\\n"), "Note": day})
    };
    Value::from_iter((1..4).map(row)).to_string()
}

#[test]
fn a_text_is_summarised_within_its_length_in_any_encoding() {
    let sandbox = Sandbox::new();
    sandbox.write("answer.txt", ANSWER).write("sjis.txt", encoding_rs::SHIFT_JIS.encode(ANSWER).0);
    let summary = sandbox.ok(&["summarize", "answer.txt", "--length", "22"]);
    assert!(summary.contains("防災倉庫を12か所に新設") && summary.trim().chars().count() <= 22, "{summary}");
    assert_eq!(sandbox.ok(&["summarize", "sjis.txt", "--length", "22"]), summary);
    let parts = sandbox.rows(&["summarize", "answer.txt", "--length", "22"]);
    assert_eq!(parts[0]["source"], "来年度、防災倉庫を十二か所に新設してまいります。");
    assert!(sandbox.fails(&["summarize", "answer.txt", "--length", "2"]).contains("--length"));
}

#[test]
fn a_run_keeps_the_other_fields_and_a_long_summary_scores_nothing() {
    let sandbox = Sandbox::new();
    let gold = "防災倉庫を12か所に新設。";
    sandbox.write("test.json", task_file("")).write("gold.json", task_file(gold));
    sandbox.write("long.json", task_file(&gold.repeat(3)));
    sandbox.ok(&["task", "run", "summarize", "--input", "test.json", "--output", "run.json"]);
    let run: Value = serde_json::from_str(&sandbox.read("run.json")).unwrap();
    assert_eq!(run[2]["Note"], 3);
    let score =
        |run: &str| sandbox.rows(&["task", "score", "summarize", "--input", run, "--gold", "gold.json"]).remove(0);
    assert_eq!(score("run.json")["figures"][1]["value"], 1.0);
    assert_eq!(score("long.json")["figures"][0]["value"], 0.0);
    assert!(score("run.json")["notes"][0].as_str().unwrap().contains("differ from the official"));
    let unidic = ["task", "score", "summarize", "--input", "run.json", "--gold", "gold.json", "--set", "unidic=."];
    assert!(sandbox.fails(&unidic).contains("sys.dic"));
}

#[test]
fn every_kitai_variant_trains_and_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("gold.json", task_file("防災倉庫を新設。"));
    for similarity in ["bow", "edit", "rouge", "word2vec", "doc2vec", "average"] {
        let setting = format!("similarity={similarity}");
        let shared = ["summarize", "--method", "kitai", "--input", "gold.json", "--model", "model", "--set", &setting];
        sandbox.ok(&[&["task", "train"], &shared[..]].concat());
        sandbox.ok(&[&["task", "run"], &shared[..], &["--output", "run.json", "--set", "compression=true"]].concat());
        let run: Value = serde_json::from_str(&sandbox.read("run.json")).unwrap();
        assert!((1..=30).contains(&run[0]["Summary"].as_str().unwrap().chars().count()));
    }
}

#[test]
fn qa_writes_the_passage_that_it_summarised() {
    let sandbox = Sandbox::new();
    let question =
        json!([{"ID": "1", "SubTopic": "体育館の空調", "QuestionSummary": "体育館の空調はいつから使えるのか。"}]);
    sandbox.write("questions.json", question.to_string());
    let run = ["task", "run", "qa", "--input", "questions.json", "--output", "run.json"];
    assert!(sandbox.fails(&run).contains("--minutes"));
    sandbox.ok(&[&run[..], &["--minutes", &example("minutes.txt")]].concat());
    let run: Value = serde_json::from_str(&sandbox.read("run.json")).unwrap();
    assert!(run[0]["AnswerOriginal"].as_str().unwrap().contains("体育館"));
    assert!(run[0]["AnswerSummary"].as_str().unwrap().contains("9月"), "{run}");
}

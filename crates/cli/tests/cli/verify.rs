//! `shingi verify` and `shingi task … verify`.

use serde_json::{Value, json};

use crate::support::{Sandbox, example};

const TRUE: &str = "町長は、認定こども園の整備に約4億1000万円を計上したと述べた。";
const FALSE: &str = "捕獲報奨金は4月から1頭8000円に引き上げられる。";

#[test]
fn a_verdict_points_at_its_quotation() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    let row = &sandbox.rows(&["verify", FALSE, &minutes])[0];
    assert_eq!((&row["verdict"], &row["difference"]), (&json!("contradicted"), &json!("amount")));
    let speech = sandbox.rows(&["read", &minutes]).into_iter().find(|speech| speech["id"] == row["speech"]).unwrap();
    let [start, end] = ["start", "end"].map(|field| row[field].as_u64().unwrap() as usize);
    let quoted: String = speech["text"].as_str().unwrap().chars().take(end).skip(start).collect();
    assert_eq!(row["quotation"], quoted);
}

#[test]
fn a_later_correction_is_shown() {
    let shown = Sandbox::new().ok(&["verify", "防災行政無線の更新に1億6700万円を計上した。", &example("minutes.txt")]);
    assert!(
        shown.contains("CONTRADICTED") && shown.contains("later corrected") && shown.contains("正しくは"),
        "{shown}"
    );
}

#[test]
fn a_file_of_claims_may_be_text_csv_or_json() {
    let sandbox = Sandbox::new();
    let sheet = format!("確認したい発言\r\n番号,主張\r\n1,{TRUE}\r\n,\r\n2,{FALSE}\r\n");
    sandbox
        .write("claims.txt", format!("\u{feff}{TRUE}\r\n\r\n{FALSE}"))
        .write("claims.CSV", encoding_rs::SHIFT_JIS.encode(&sheet).0)
        .write("claims.tsv", format!("id\tClaim\n1\t{TRUE}\n2\t{FALSE}\n"))
        .write("claims.jsonl", format!("{}\n{}\n", json!({"claim": TRUE}), json!({"claim": FALSE})))
        .write("claims.json", json!([TRUE, FALSE]).to_string());
    for file in ["claims.txt", "claims.CSV", "claims.tsv", "claims.jsonl", "claims.json"] {
        let rows = sandbox.rows(&["verify", file, &example("minutes.txt")]);
        assert_eq!(rows.iter().map(|row| &row["verdict"]).collect::<Vec<_>>(), ["supported", "contradicted"], "{file}");
    }
}

#[test]
fn a_missing_or_unclear_file_of_claims_is_refused() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    sandbox.write("wide.csv", "a,b\n1,2\n");
    assert!(sandbox.fails(&["verify", "clams.txt", &minutes]).contains("clams.txt"));
    assert!(sandbox.fails(&["verify", "wide.csv", &minutes]).contains("`claim`"));
    assert!(sandbox.fails(&["verify", "", &minutes]).contains("empty"));
}

fn run_task(sandbox: &Sandbox, input: &Value, flags: &[&str]) -> Value {
    sandbox.write("in.json", input.to_string());
    sandbox.ok(&[&["task", "run", "verify", "--input", "in.json", "--output", "out.json"], flags].concat());
    serde_json::from_str(&sandbox.read("out.json")).unwrap()
}

#[test]
fn answers_are_judged_trained_on_and_scored() {
    let item = |summary: &str, label: Option<bool>| {
        let passage = "除雪についてお答えいたします。通学路の除雪を優先し、除雪車を二台増やして、作業の状況を町の広報紙で周知してまいります。";
        json!({"ID": "1", "QuestionSummary": "通学路の除雪を急ぐべき。", "AnswerSummary": summary, "AnswerOriginal": passage, "PredictedClass": label})
    };
    let (fair, fake) = (
        "通学路の除雪を優先し、除雪車を2台増やして作業の状況を広報紙で周知する。",
        "高速道路の除雪を中止し、9台を売却します",
    );
    let sandbox = Sandbox::new();
    let gold = json!([item(fair, Some(true)), item(fake, Some(false))]);
    sandbox.write("gold.json", gold.to_string());
    assert_eq!(run_task(&sandbox, &json!([item(fair, None), item(fake, None)]), &[]), gold);
    assert!(sandbox.ok(&["task", "score", "verify", "--input", "out.json", "--gold", "gold.json"]).contains("1.0000"));
    sandbox.ok(&["task", "train", "verify", "--input", "gold.json", "--model", "model"]);
    assert_eq!(run_task(&sandbox, &gold, &["--model", "model"])[1]["PredictedClass"], false);
}

#[test]
fn a_fact_is_true_only_on_the_day_it_was_said() {
    let lines = [
        ("三番（丙田桜君）", "通学路の除雪について伺います。"),
        ("三番（丙田桜君）", "除雪車を増やすべきと考えますが、見解を伺います。"),
        ("知事（甲野一郎君）", "通学路の除雪についてお答えいたします。"),
        ("知事（甲野一郎君）", "除雪車を二台増やしてまいります。"),
    ];
    let line = |(number, (speaker, text)): (i32, (&str, &str))| {
        json!({"ID": format!("x_{number}"), "Line": number, "Prefecture": "みどり県", "Volume": "平成24年第1回定例会", "Number": "1",
            "Year": 24, "Month": 3, "Day": 1, "Title": "平成24年第1回定例会", "Speaker": speaker, "Utterance": text})
    };
    let fact = |date: &str| json!({"ID": date, "Date": date, "Speaker": "知事", "UtteranceSummary": "除雪車を2台増やす。", "UtteranceType": "answer", "ContextWord": "除雪"});
    let sandbox = Sandbox::new();
    sandbox.write("lines.json", Value::from_iter((1..).zip(lines).map(line)).to_string());
    let run = run_task(&sandbox, &json!([fact("24-3-1"), fact("24-3-2")]), &["--minutes", "lines.json"]);
    assert_eq!([&run[0]["DocumentEntailment"], &run[0]["EndingLine"]], [&json!(true), &json!(4)]);
    assert_eq!([&run[1]["DocumentEntailment"], &run[1]["EndingLine"]], [&json!(false), &json!(-1)]);
    assert!(
        sandbox.fails(&["task", "run", "verify", "--input", "in.json", "--output", "out.json"]).contains("--minutes")
    );
}

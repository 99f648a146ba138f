//! `questions`, `ask` and the `segment` task.

use serde_json::{Value, json};

use crate::support::{Sandbox, example};

const UNANSWERED: &str = "○議長（乙川花子君）　3番。\n\
    ○3番（丙田桜君）　初めに、図書館について伺います。開館時間を延ばす考えはあるか伺います。\n\
    次に、空き家対策について伺います。解体費を助成すべきと考えますが、いかがですか。\n\
    ○教育長（丁村正君）　図書館についてお答えします。金曜日の開館時間を2時間延ばします。\n";

fn text(row: &Value, field: &str) -> String {
    row[field].as_str().unwrap().to_owned()
}

#[test]
fn each_question_comes_with_its_answer_and_their_places() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    let rows = sandbox.rows(&["questions", &minutes, "--answer-length", "50"]);
    let pairs: Vec<_> =
        rows.iter().take(3).map(|row| text(row, "topic") + " " + &text(row, "answerer_title")).collect();
    assert_eq!(pairs, ["学校給食費 町長", "デマンド交通 企画課長", "小学校体育館の空調 教育長"]);
    let speeches = sandbox.rows(&["read", &minutes]);
    for (row, side) in rows.iter().flat_map(|row| [(row, "question"), (row, "answer")]) {
        let field = |name: &str| &row[format!("{side}_{name}")];
        let speech = speeches.iter().find(|speech| speech["id"] == *field("speech")).unwrap();
        let [start, end] = ["start", "end"].map(|name| field(name).as_u64().unwrap());
        let quoted: String = text(speech, "text").chars().take(end as usize).skip(start as usize).collect();
        assert_eq!(field("text"), &quoted);
        let source = &field("sources")[0];
        assert!(source["start"].as_u64() >= Some(start) && source["end"].as_u64() <= Some(end), "{row}");
        assert!((1..=50).contains(&text(row, "answer").chars().count()), "{row}");
    }
}

#[test]
fn a_question_without_an_answer_is_shown_as_such() {
    let sandbox = Sandbox::new();
    sandbox.write("day.txt", UNANSWERED);
    let rows = sandbox.rows(&["questions", "day.txt", "--unanswered"]);
    assert_eq!(rows.len(), 1);
    assert_eq!(
        (&rows[0]["topic"], &rows[0]["answered"], &rows[0]["answer"]),
        (&json!("空き家対策"), &json!(false), &Value::Null)
    );
    assert!(sandbox.ok(&["questions", "day.txt"]).contains("(no answer found)"));
    let types: Vec<_> =
        sandbox.rows(&["questions", "day.txt", "--speech-types"]).iter().map(|row| text(row, "type")).collect();
    assert_eq!(types, ["progress", "question", "answer"]);
}

#[test]
fn ask_finds_the_answer_or_says_there_is_none() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    let rows = sandbox.rows(&["ask", "体育館の空調はいつから使えますか", &minutes]);
    assert_eq!(rows.len(), 1);
    assert!(text(&rows[0], "answer_text").contains("令和7年9月から"));
    let output = sandbox.run(&["ask", "病院の医師は足りていますか", &minutes]);
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("no question like this"));
}

/// Writes minutes in the official line format, numbered from 101, and one item about the bridge.
fn segment_files(sandbox: &Sandbox) {
    let spoken = [
        ("議長（乙川花子君）", "三番丙田桜さん。"),
        ("三番（丙田桜君）", "初めに、図書館について伺います。"),
        ("三番（丙田桜君）", "開館時間を延ばすべきと考えますが、見解を伺います。"),
        ("三番（丙田桜君）", "次に、橋の補修について伺います。"),
        ("三番（丙田桜君）", "老朽化した橋が増えています。"),
        ("三番（丙田桜君）", "橋の補修を急ぐべきと考えますが、見解を伺います。"),
        ("", "〔建設局長戊井誠君登壇〕"),
        ("建設局長（戊井誠君）", "橋の補修についてでございますが、点検を終えました。"),
        ("建設局長（戊井誠君）", "来年度から補修に着手します。"),
        ("教育長（丁村正君）", "図書館についてでございますが、開館時間の延長を試行します。"),
    ];
    let line = |(number, (speaker, words)): (u32, (&str, &str))| json!({"Line": number, "Year": 24, "Month": 6, "Day": 12, "Title": "定例会", "Speaker": speaker, "Utterance": words});
    sandbox.write("minutes.json", Value::from_iter((101..).zip(spoken).map(line)).to_string());
    let item = json!([{
        "ID": "1", "Date": "24-6-12", "MainTopic": "", "SubTopic": "橋の補修", "QuestionSpeaker": "丙田桜（町民の会）",
        "QuestionSummary": "老朽化した橋の補修を急げ。", "AnswerSpeaker": "建設局長", "AnswerSummary": "来年度補修に着手。",
        "QuestionStartingLine": 104, "QuestionEndingLine": 106, "AnswerStartingLine": 108, "AnswerEndingLine": 109,
    }]);
    sandbox.write("gold.json", item.to_string());
}

#[test]
fn segment_methods_give_the_official_line_numbers() {
    let sandbox = Sandbox::new();
    segment_files(&sandbox);
    let run = ["task", "run", "segment", "--input", "gold.json", "--output", "run.json"];
    let lines = |flags: &[&str]| {
        sandbox.ok(&[&run, &["--minutes", "minutes.json"][..], flags].concat());
        let rows: Value = serde_json::from_str(&sandbox.read("run.json")).unwrap();
        ["QuestionStartingLine", "QuestionEndingLine", "AnswerStartingLine", "AnswerEndingLine"]
            .map(|field| rows[0][field].as_u64().unwrap())
    };
    assert_eq!(lines(&[]), [104, 106, 108, 109]);
    assert_eq!(lines(&["--method", "ksu"]), [104, 106, 108, 109]);
    assert_eq!(lines(&["--method", "ksu", "--set", "condition=C2"]), [102, 106, 108, 109]);
    // Five of the seven lines given are gold, and all five gold lines are given.
    assert!(sandbox.ok(&["task", "score", "segment", "--input", "run.json", "--gold", "gold.json"]).contains("0.8333"));
    assert!(sandbox.fails(&run).contains("--minutes"));
    assert!(sandbox.fails(&[&run[..], &["--minutes", &example("minutes.txt")]].concat()).contains("24-6-12"));
}

//! `shingi stance`, and the `stance` and `classify` tasks.

use serde_json::{Value, json};

use crate::support::{Sandbox, example};

const AGAINST: &str = "議案第3号に[STANCE]の立場で討論します。値上げは認められません。撤回を求めます。";
const FOR: &str = "議案第3号に[STANCE]の立場で討論します。堅実な編成を高く評価し、着実な執行を期待します。";

#[test]
fn each_party_has_a_stated_side_on_each_bill() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows(&["stance", &example("minutes.txt")]);
    let sides = |party: &str| -> Vec<&Value> {
        rows.iter().filter(|row| row["party"] == party).map(|row| &row["stance"]).collect()
    };
    assert_eq!(sides("町民の会"), ["against", "for", "for", "against"]);
    assert_eq!(sides("みどりクラブ"), ["for"; 4]);
    assert!(rows.iter().all(|row| row["basis"] == "stated"));

    let speeches = sandbox.rows(&["read", &example("minutes.txt")]);
    let speech = speeches.iter().find(|speech| speech["id"] == rows[0]["speech"]).unwrap();
    let [start, end] = ["start", "end"].map(|field| rows[0][field].as_u64().unwrap() as usize);
    assert_eq!(rows[0]["text"], speech["text"].as_str().unwrap().chars().take(end).skip(start).collect::<String>());
}

#[test]
fn a_topic_and_its_negation_get_opposite_sides() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "minutes.txt",
        "○3番（丙田桜君）　風力発電所の建設は大きな効果が期待でき、積極的に推進すべきと考えます。除雪について伺います。\n\
         ○7番（己島健太君）　風力発電所の建設は危険であり、断固反対し、撤回を求めます。\n",
    );
    let sides = |topic: &str| -> Vec<Value> {
        sandbox.rows(&["stance", "minutes.txt", "--topic", topic]).iter().map(|row| row["stance"].clone()).collect()
    };
    assert_eq!(sides("風力発電所を建設すべきである"), ["for", "against"]);
    assert_eq!(sides("風力発電所を建設すべきではない"), ["against", "for"]);
    assert!(sides("空港を誘致すべきである").is_empty());
    assert!(sandbox.fails(&["stance", "minutes.txt", "--topic", "すべきである"]).contains("names no subject"));
}

#[test]
fn a_sentence_without_a_side_is_exported_but_not_in_the_table() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "minutes.txt",
        "○3番（丙田桜君）　風力発電所の高さは何メートルですか。風力発電所の建設は中止すべきです。\n",
    );
    let command = ["stance", "minutes.txt", "--topic", "風力発電所を建設すべきである"];
    let stances: Vec<Value> = sandbox.rows(&command).iter().map(|row| row["stance"].clone()).collect();
    assert_eq!(stances, [Value::Null, "against".into()]);
    let table = sandbox.ok(&command);
    assert!(table.contains("中止") && !table.contains("高さ"), "{table}");
}

#[test]
fn masked_speeches_are_answered_in_both_layouts() {
    let sandbox = Sandbox::new();
    for header in [
        "id,prefecture,assembly,meeting,date,speaker,utterance,target",
        "id,pref,assembly,meeting,class,speaker,masked,target",
    ] {
        let sheet = |sides: [&str; 2]| {
            format!(
                "{header},stance\n1,県,町,定例会,,甲野,{AGAINST},議案第3号,{}\n2,県,町,定例会,,乙川,{FOR},議案第3号,{}\n",
                sides[0], sides[1]
            )
        };
        sandbox.write("input.csv", format!("見本\n{}", sheet(["", ""]))).write("gold.csv", sheet(["反対", "賛成"]));
        sandbox.ok(&["task", "run", "stance", "--input", "input.csv", "--output", "run.csv"]);
        assert_eq!(sandbox.read("run.csv"), sandbox.read("gold.csv"));
        assert!(
            sandbox.ok(&["task", "score", "stance", "--input", "run.csv", "--gold", "gold.csv"]).contains("1.0000")
        );
    }
    sandbox.write("bad.csv", "id,utterance\n1,討論します\n");
    assert!(
        sandbox.fails(&["task", "run", "stance", "--input", "bad.csv", "--output", "run.csv"]).contains("`target`")
    );
}

#[test]
fn one_masked_speech_has_a_side_for_each_list_of_bills() {
    let sandbox = Sandbox::new();
    let speech = "議案第1号及び議案第2号に[STANCE]、その他の議案に[STANCE]の立場で討論します。";
    sandbox.write("input.csv", format!("id,utterance,target\n1,{speech},議案第2号\n2,{speech},議案第5号\n"));
    sandbox.ok(&["task", "run", "stance", "--input", "input.csv", "--output", "run.csv"]);
    let run = sandbox.read("run.csv");
    assert!(run.contains("議案第2号,反対") && run.contains("議案第5号,賛成"), "{run}");
}

/// A task file of three sentences with these stances.
fn annotated(stances: [Value; 3]) -> String {
    let sentences = ["橋の建設を進めるべきです。", "橋の建設は中止すべきです。", "橋の長さを伺います。"];
    let row = |(id, stance): (usize, Value)| json!({"ID": id, "Topic": "橋を建設すべきである", "Utterance": sentences[id], "Relevance": 1, "Fact-checkability": 1, "Stance": stance, "Class": stance});
    Value::from_iter(stances.into_iter().enumerate().map(row)).to_string()
}

#[test]
fn each_annotator_counts_in_the_score() {
    let sandbox = Sandbox::new();
    for (name, stances) in [("a.json", [1, 2, 0]), ("b.json", [1, 0, 0]), ("c.json", [1, 0, 1])] {
        sandbox.write(name, annotated(stances.map(Value::from)));
    }
    let accuracy = |rule: &str| {
        let score = sandbox.rows(&[
            "task", "score", "classify", "--input", "a.json", "--gold", "a.json", "b.json", "c.json", "--set", rule,
        ]);
        score[0]["figures"].as_array().unwrap().iter().find(|figure| figure["name"] == "stance accuracy").unwrap()["value"].clone()
    };
    assert_eq!(["rule=all", "rule=N1", "rule=N2", "rule=N3"].map(accuracy), [6.0 / 9.0, 1.0, 2.0 / 3.0, 1.0]);
}

#[test]
fn trained_classifiers_fill_in_a_blank_file() {
    let sandbox = Sandbox::new();
    sandbox
        .write("gold.json", annotated([1, 2, 0].map(Value::from)))
        .write("blank.json", annotated([const { Value::Null }; 3]));
    for method in ["default", "ngram"] {
        sandbox.ok(&["task", "train", "classify", "--method", method, "--input", "gold.json", "--model", "model"]);
        sandbox.ok(&[
            "task",
            "run",
            "classify",
            "--method",
            method,
            "--input",
            "blank.json",
            "--output",
            "run.json",
            "--model",
            "model",
        ]);
        let rows: Vec<Value> = serde_json::from_str(&sandbox.read("run.json")).unwrap();
        assert!(
            rows.len() == 3
                && rows
                    .iter()
                    .all(|row| row["Relevance"] == 1 && row["Stance"].is_u64() && row["Class"] == row["Stance"])
        );
    }
}

//! The neural methods: listed in every build, and run on tiny weights where the build has tensors.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn every_build_lists_the_neural_methods() {
    let rows = Sandbox::new().rows(&["task", "methods"]);
    let neural = rows.iter().filter(|row| row["summary"].as_str().unwrap().starts_with("Neural"));
    let names: Vec<String> = neural.map(|row| format!("{} {}", row["task"], row["method"]).replace('"', "")).collect();
    let all = ["bam ibrk", "bam jrird", "classify ksu", "qa akbl", "stance akbl", "summarize ksu", "verify akbl"];
    assert_eq!(names, all);
}

fn summaries() -> String {
    let row = |id: u8, topic: &str, source: &str, summary: &str| json!({"ID": id.to_string(), "SubTopic": topic, "Source": source, "Summary": summary, "Length": "10字以内"});
    json!([
        row(1, "図書館", "図書館の本を増やします。", "本を増やす。"),
        row(2, "公園", "公園の木を減らします。", "木を減らす。")
    ])
    .to_string()
}

#[cfg(not(feature = "neural"))]
#[test]
fn a_default_build_says_how_to_get_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in", summaries());
    for (verb, target) in [("train", "--model"), ("run", "--output")] {
        let message = sandbox.fails(&["task", verb, "summarize", "--method", "ksu", "--input", "in", target, "out"]);
        assert!(message.contains("--features neural"), "{message}");
    }
}

#[cfg(feature = "neural")]
#[path = "../../../neural/tests/neural/checkpoints.rs"]
mod checkpoints;

#[cfg(feature = "neural")]
mod with_tensors {
    use std::io::{BufRead, BufReader, Write};

    use serde_json::Value;

    use super::*;

    const STANCES: &str = "id,assembly,utterance,target,stance\n\
        1,みどり野町,よい案なので[STANCE]します。,議案第1号,賛成\n2,みどり野町,無駄が多く[STANCE]します。,議案第2号,反対\n";

    /// A sandbox with the task file `in`, and a tiny BERT `bert` that knows its characters.
    fn prepared(input: impl ToString) -> Sandbox {
        let (sandbox, input) = (Sandbox::new(), input.to_string());
        checkpoints::bert(&sandbox.path("bert"), &format!("{input}【】"));
        sandbox.write("in", input);
        sandbox
    }

    fn words(line: &str) -> Vec<&str> {
        line.split_whitespace().collect()
    }

    /// Trains until the file is learnt by heart, runs on it, and returns the first figure of the score.
    fn learnt(sandbox: &Sandbox, system: &str, training: &str) -> f64 {
        let schedule = "--set epochs=60 --set rate=0.01 --set dropout=0";
        sandbox.ok(&words(&format!("task train {system} --input in --model model {schedule} {training}")));
        sandbox.ok(&words(&format!("task run {system} --input in --model model --output out")));
        let score = sandbox.rows(&words(&format!("task score {system} --input out --gold in")));
        score[0]["figures"][0]["value"].as_f64().unwrap()
    }

    #[test]
    fn both_budget_methods_learn_roles_and_links() {
        let speech = |text: &str, amount: &str, class: &str, id: &str| {
            let amounts = [json!({"moneyExpression": amount, "argumentClass": class, "relatedID": [id]})];
            json!({"speakerPosition": "町長", "speaker": "甲野一郎", "utterance": text, "moneyExpressions": amounts})
        };
        let speeches = [
            speech("図書館は、5万円を計上します。", "5万円", "Premise : 未来（現在以降）・見積", "B1"),
            speech("昨年、公園は8億円の負担でした。", "8億円", "Premise : 過去・決定事項", "B2"),
        ];
        let meeting = json!({"date": "2024-03-01", "localGovernmentName": "みどり野町", "proceeding": speeches});
        let sandbox = prepared(json!({"local": [meeting], "diet": []}));
        sandbox.write("budget.csv", "ID,事業名,予算額（円）\nB1,図書館,50000\nB2,公園,800000000\n");
        sandbox.write("vectors.txt", "2 3\n公園 1 0 0\n図書館 0 1 0\n");
        assert_eq!(
            learnt(
                &sandbox,
                "bam --method jrird --budget budget.csv",
                "--encoder bert --set epochs=200 --set rate=0.003"
            ),
            1.0
        );
        let ibrk = "bam --method ibrk --budget budget.csv";
        assert_eq!(
            learnt(&sandbox, ibrk, "--encoder bert --set width=16 --set epochs=150 --set vectors=vectors.txt"),
            1.0
        );
        assert_eq!(learnt(&sandbox, ibrk, "--encoder bert --set width=8 --set condition=1"), 1.0);
    }

    #[test]
    fn the_summariser_learns() {
        assert_eq!(learnt(&prepared(summaries()), "summarize --method ksu", "--set width=32"), 1.0);
    }

    #[test]
    fn the_classifiers_learn() {
        let row = |id: usize| {
            let (text, yes) = [("図書館を増やすことに賛成です。", 1), ("今日は晴れです。", 0)][id % 2];
            json!({"ID": id, "Topic": "図書館を増やすべきである", "Utterance": text,
                   "Relevance": yes, "Fact-checkability": yes, "Stance": yes, "Class": yes})
        };
        let sandbox = prepared((0..8).map(row).collect::<Value>());
        learnt(&sandbox, "classify --method ksu", "--set width=8 --set relevance=Re2 --set stance=St1");
        let read = |name| serde_json::from_str::<Value>(&sandbox.read(name)).unwrap();
        assert_eq!(read("out"), read("in"));
    }

    #[test]
    fn a_new_t5_learns_to_answer() {
        let question = json!([{"ID": "1", "Date": "2024-03-01", "SubTopic": "図書館", "QuestionSummary": "本を増やせ。",
                               "AnswerSummary": "本を増やす。", "AnswerOriginal": "図書館の本を増やします。"}]);
        let sandbox = prepared(question);
        sandbox.write("minutes.txt", "○1番（乙川花子）　図書館の本を増やすべきです。見解を伺います。\n○町長（甲野一郎）　図書館の本を増やします。\n");
        assert_eq!(learnt(&sandbox, "qa --method akbl --minutes minutes.txt", "--encoder scratch --set width=32"), 1.0);
    }

    #[test]
    fn verification_learns_with_round_trips_from_a_file_or_from_marian() {
        let row = |summary: &str, is_true: bool| json!({"ID": "1", "AnswerSummary": summary, "AnswerOriginal": "本を増やします。", "PredictedClass": is_true});
        let sandbox = prepared(json!([row("本を増やす。", true), row("木は切らない。", false)]));
        sandbox.write("trips.json", r#"{"本を増やす。": "本は増やします。"}"#).write("other.json", r#"{"木": "木"}"#);
        checkpoints::marian(&sandbox.path("marian"), "本を増やす。");
        for source in ["translations=trips.json", "translators=marian,marian", "augment=none"] {
            assert_eq!(learnt(&sandbox, "verify --method akbl", &format!("--encoder bert --set {source}")), 1.0);
        }
        let message =
            sandbox.fails(&words("task train verify --method akbl --input in --model m --set translations=other.json"));
        assert!(message.contains("other.json: none of its keys"), "{message}");
    }

    #[test]
    fn a_stance_model_needs_its_encoder_no_more() {
        let sandbox = prepared(STANCES);
        assert_eq!(learnt(&sandbox, "stance --method akbl", "--encoder bert"), 1.0);
        std::fs::remove_dir_all(sandbox.path("bert")).unwrap();
        sandbox.ok(&words("task run stance --method akbl --input in --model model --output again"));
        assert_eq!(sandbox.read("again"), sandbox.read("out"));
    }

    #[test]
    fn an_encoder_is_downloaded_by_name_once() {
        let sandbox = prepared(STANCES);
        let (hub, folder) = (std::net::TcpListener::bind("127.0.0.1:0").unwrap(), sandbox.path("bert"));
        let endpoint = format!("http://{}", hub.local_addr().unwrap());
        std::thread::spawn(move || {
            for mut stream in hub.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let file = words(&request[0])[1].strip_prefix("/town/bert/resolve/main/");
                let body = file.and_then(|file| std::fs::read(folder.join(file)).ok());
                let (status, body) = body.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
                let (length, tag, commit) = (body.len(), file.unwrap_or_default(), "1".repeat(40));
                let headers = format!("Content-Length: {length}\r\nETag: \"{tag}\"\r\nX-Repo-Commit: {commit}");
                write!(stream, "HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
                if request[0].starts_with("GET") {
                    stream.write_all(&body).unwrap();
                }
            }
        });
        let train = |name: &str| {
            let line = format!("task train stance --method akbl --input in --model model --encoder {name}");
            let mut command = sandbox.command(&words(&line));
            command.env("HF_ENDPOINT", &endpoint).env("NO_PROXY", "127.0.0.1");
            command.env("HF_HOME", sandbox.path("home")).env("HF_HUB_CACHE", sandbox.path("cache"));
            let output = command.env_remove("HF_TOKEN").output().unwrap();
            (output.status.success(), String::from_utf8(output.stderr).unwrap())
        };
        let (first, second, missing) = (train("town/bert"), train("town/bert"), train("town/none"));
        assert!(first.0 && first.1.contains("downloading town/bert/model.safetensors"), "{first:?}");
        assert!(second.0 && !second.1.contains("downloading"), "{second:?}");
        assert!(!missing.0 && missing.1.contains("`town/none`") && missing.1.contains("--encoder"), "{missing:?}");
    }

    #[test]
    fn wrong_settings_and_missing_models_are_named() {
        let sandbox = prepared(summaries());
        let cases = [
            ("train --model m --set variant=KSU-07", "it is one of KSU-01"),
            ("train --model m --set width=0", "from 1 to 2048"),
            ("train --model m --set batch=0", "must be above 0"),
            ("train --model m --set device=abacus", "no such device"),
            ("run --output out", "has no built-in model"),
            ("run --output out --model bert", "bert: this holds no finished `summarize-ksu` model"),
        ];
        for (rest, expected) in cases {
            let message = sandbox.fails(&words(&format!("task {rest} summarize --method ksu --input in")));
            assert!(message.contains(expected), "{rest}: {message}");
        }
    }
}

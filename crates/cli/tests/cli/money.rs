//! `money`, and the `bam` and `mblink` tasks.

use serde_json::{Value, json};

use crate::support::{Sandbox, example};

const PAST: &str = "Premise : 過去・決定事項";
const FUTURE: &str = "Premise : 未来（現在以降）・見積";

#[test]
fn the_example_links_projects_and_nothing_else() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    let rows = sandbox.rows(&["money", &minutes, "--budget", &example("budget.csv")]);
    let first = |text: &str| rows.iter().find(|row| row["text"] == text).unwrap_or_else(|| panic!("no {text}"));
    for (text, role, name, agreement) in [
        ("約4億1,000万円", "future", "認定こども園整備事業", "rounded"),
        ("8,640万円", "future", "子ども医療費助成事業", "equal"),
        ("1,800万円", "past", "学校給食費補助事業", "last_year"),
        ("660万円", "future", "デマンド交通運行事業", "change"),
        ("1億6,700万円", "future", "防災行政無線更新事業", "other_figure"),
        ("1万円", "opinion", "有害鳥獣対策事業", "other_figure"),
    ] {
        let row = first(text);
        assert_eq!([&row["role"], &row["budget_name"], &row["agreement"]], [role, name, agreement], "{text}");
    }
    for text in ["68億4,000万円", "17億3,500万円", "9,000万円", "2億1,000万円", "1,240万円", "400円", "約12億円"]
    {
        assert_eq!(first(text)["budget_item"], Value::Null, "{text}");
    }
    assert_eq!(first("9,000万円")["role"], "past");

    let speeches = sandbox.rows(&["read", &minutes]);
    for row in &rows {
        let speech = speeches.iter().find(|speech| speech["id"] == row["speech"]).unwrap()["text"].as_str().unwrap();
        let [start, end] = ["start", "end"].map(|field| row[field].as_u64().unwrap() as usize);
        assert_eq!(speech.chars().take(end).skip(start).collect::<String>(), row["text"]);
    }
}

#[test]
fn a_budget_of_another_year_is_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", "令和3年3月2日\n○町長（甲野一郎君）　道の駅の改修に1億3,500万円を計上しました。\n");
    let output = sandbox.run(&["money", "old.txt", "--budget", &example("budget.csv"), "--format", "jsonl"]);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["budget_item"], Value::Null);
    assert!(String::from_utf8_lossy(&output.stderr).contains("nothing was linked to this budget"));
}

/// A sandbox with a budget, a gold file of a town's and a Diet meeting, and the same without labels.
fn bam_files() -> Sandbox {
    let file = |labelled: bool| {
        let listed = |text: &str, class: &str, id: Option<&str>| {
            let (class, ids) = (labelled.then_some(class), id.filter(|_| labelled).map(|id| [id]));
            json!({"moneyExpression": text, "relatedID": ids, "argumentClass": class})
        };
        let town = json!({"date": "2020-02-20", "localGovernmentCode": "999901", "localGovernmentName": "みどり野町",
            "proceeding": [{"speakerPosition": "町長", "speaker": "甲野一郎",
                "utterance": "平成29年度の決算は300万円でした。新年度は街路灯の更新に300万円を計上しました。署名は2万筆です。",
                "moneyExpressions": [
                    listed("300万円", PAST, None), listed("300万円", FUTURE, Some("lamp")), listed("2万", "金額表現ではない", None)]}]});
        let diet = json!({"issueID": "x", "nameOfHouse": "衆議院", "nameOfMeeting": "予算委員会", "date": "2020-06-09",
            "speechRecord": [{"speechOrder": 1, "speaker": "乙川花子", "speakerPosition": "厚生労働大臣",
                "speech": "○乙川国務大臣　今回の補正予算では、検査キットの確保に百二十億円を計上しております。",
                "moneyExpressions": [listed("百二十億円", FUTURE, Some("kit"))]}]});
        json!({"local": [town], "diet": [diet]}).to_string()
    };
    let row = |id: &str, name: &str, figure: &str| json!({"budgetId": id, "budgetTitle": "令和2年度予算", "budgetItem": name, "budget": figure});
    let budget = json!({"local": {"999901": [row("park", "公園管理費", "900千円"), row("lamp", "街路灯更新事業", "3,000千円")]},
        "diet": [row("kit", "検査キットの確保", "１２０億円")]});
    let sandbox = Sandbox::new();
    sandbox.write("gold.json", file(true)).write("test.json", file(false)).write("budget.json", budget.to_string());
    sandbox
}

fn figures(sandbox: &Sandbox, task: &str, gold: &str) -> Vec<f64> {
    let score = sandbox.rows(&["task", "score", task, "--input", "run.json", "--gold", gold]).remove(0);
    score["figures"].as_array().unwrap().iter().map(|figure| figure["value"].as_f64().unwrap()).collect()
}

#[test]
fn bam_is_run_trained_and_scored_in_the_official_format() {
    let sandbox = bam_files();
    let run = ["task", "run", "bam", "--input", "test.json", "--output", "run.json", "--budget", "budget.json"];
    sandbox.ok(&run);
    assert_eq!(figures(&sandbox, "bam", "gold.json")[..3], [1.0; 3]);
    let written: Value = serde_json::from_str(&sandbox.read("run.json")).unwrap();
    let expected = json!({"moneyExpression": "百二十億円", "relatedID": ["kit"], "argumentClass": FUTURE});
    assert_eq!(written["diet"][0]["speechRecord"][0]["moneyExpressions"][0], expected);
    assert_eq!(written["diet"][0]["issueID"], "x");

    sandbox.ok(&["task", "train", "bam", "--input", "gold.json", "--budget", "budget.json", "--model", "model"]);
    sandbox.ok(&[&run[..], &["--model", "model"]].concat());
    assert_eq!(figures(&sandbox, "bam", "gold.json")[..3], [1.0; 3]);
    assert_eq!(sandbox.rows(&["money", "test.json", "--model", "model"]).len(), 3);
}

#[test]
fn bam_scores_a_wrong_role_and_refuses_what_it_cannot_score() {
    let sandbox = bam_files();
    sandbox.write("run.json", sandbox.read("gold.json").replacen(FUTURE, PAST, 1));
    assert_eq!(figures(&sandbox, "bam", "gold.json")[..4], [0.5, 0.75, 1.0, 1.0]);
    for (run, cause) in [
        (sandbox.read("test.json"), "has no answer"),
        (sandbox.read("gold.json").replace(r#""2万""#, r#""3万""#), "omits"),
        (sandbox.read("gold.json").replace(PAST, "昔"), "is not an argumentClass"),
        ("[]".to_owned(), "not this task's JSON"),
    ] {
        sandbox.write("run.json", run);
        assert!(sandbox.fails(&["task", "score", "bam", "--input", "run.json", "--gold", "gold.json"]).contains(cause));
    }
}

#[test]
fn mblink_returns_as_many_tables_as_a_paragraph_names() {
    let sandbox = Sandbox::new();
    let names = ["街路灯更新事業費", "町民プール改修事業費", "図書購入費", "林道補修事業費", "火葬場管理費"];
    let table = |(index, name)| {
        format!(r#"<table data-mblink-table-id="midori_r07-tab{index}"><tr><td>{name}<td>8,150</table>"#)
    };
    sandbox.write("tables.html", names.iter().enumerate().map(table).collect::<String>()).write(
        "speech.html",
        r#"<p>おはようございます。</p>
        <p data-mblink-sentence-id="midori_r07-01-sent2" data-mblink-table-ids="midori_r07-tab3">林道を補修します。</p>
        <p data-mblink-sentence-id="midori_r07-01-sent3" data-mblink-table-ids="midori_r07-tab0 midori_r07-tab1">
        次に、街路灯を更新し、町民プールを改修します。</p>"#,
    );
    let run = |flags: &[&str]| {
        sandbox.ok(&[&["task", "run", "mblink", "--budget", "tables.html", "--output", "run.json"], flags].concat());
        figures(&sandbox, "mblink", "speech.html")
    };
    assert_eq!(run(&["--input", "speech.html"]), [1.0; 3]);
    assert_eq!(run(&["--input", "speech.html", "--method", "akbl", "--set", "top=1"])[1..], [1.0, 0.75]);
    sandbox.write("ids.json", r#"[{"sentenceID": "midori_r07-01-sent2"}, {"sentenceID": "midori_r07-01-sent3"}]"#);
    sandbox.ok(&["task", "train", "mblink", "--input", "speech.html", "--budget", "tables.html", "--model", "model"]);
    assert_eq!(run(&["--input", "ids.json", "--minutes", "speech.html", "--model", "model"]), [1.0; 3]);
}

#[test]
fn the_table_shows_an_amount_whole_and_with_its_correction() {
    let sandbox = Sandbox::new();
    sandbox.write("wide.txt", "○町長（甲野一郎）　総額は１，２６８億４，０００万円です。");
    let table = sandbox.ok(&["money", "wide.txt", &example("minutes.txt")]);
    assert!(table.contains(" 1,268億4,000万円 ") && table.contains(" 1億6,700万円 (corrected"), "{table}");
}

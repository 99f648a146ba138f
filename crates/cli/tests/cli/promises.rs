use serde_json::json;

use crate::support::{Sandbox, example};

const LATER: &str = "令和7年第3回みどり野町議会定例会会議録\n令和7年9月9日\n\
    ○教育長（丁村正君）　小学校体育館の空調は、3校で工事を行い、今月から使用を開始いたしました。図書館は休館中です。\n";

#[test]
fn a_promise_has_who_what_and_by_when() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    let rows = sandbox.rows(&["promises", &minutes, "--due-by", "2025-09-30", "--words", "空調"]);
    let [row] = &rows[..] else { panic!("{rows:?}") };
    let fields = ["speaker", "kind", "due", "due_date", "later"].map(|name| &row[name]);
    assert_eq!(json!(fields), json!(["丁村正", "commit", "令和7年9月から", "2025-09-30", []]));
    assert!(sandbox.rows(&["promises", &minutes, "--due-by", "2025-09-29", "--words", "空調"]).is_empty());
    let considered = sandbox.rows(&["promises", &minutes, "--kind", "consider"]);
    assert!(considered[0]["text"].as_str().unwrap().ends_with("負担軽減を検討してまいります。"), "{considered:?}");
}

#[test]
fn an_archive_gives_what_was_said_later_in_the_same_assembly() {
    let sandbox = Sandbox::new();
    sandbox.write("later.txt", LATER).write("elsewhere.txt", LATER.replace("みどり野町", "あおば町"));
    sandbox.ok(&["archive", "add", &example("minutes.txt"), "later.txt", "elsewhere.txt", "--archive", "a"]);
    let rows = sandbox.rows(&["promises", "--archive", "a", "--words", "空調"]);
    let later: Vec<_> = rows[0]["later"].as_array().unwrap().iter().map(|it| [&it["date"], &it["text"]]).collect();
    assert_eq!(
        json!(later),
        json!([["2025-09-09", "小学校体育館の空調は、3校で工事を行い、今月から使用を開始いたしました。"]])
    );
}

#[test]
fn exchanges_are_chosen_by_the_kind_of_their_answer_and_its_time() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    let topics = |flags: &[&str]| {
        json!(
            sandbox.rows(&[&["questions", &minutes], flags].concat()).iter().map(|it| &it["topic"]).collect::<Vec<_>>()
        )
    };
    assert_eq!(topics(&["--kind", "consider"]), json!(["学校給食費"]));
    assert_eq!(topics(&["--due"]), json!(["デマンド交通", "小学校体育館の空調"]));
}

#[test]
fn the_report_opens_with_the_main_disputes() {
    let sandbox = Sandbox::new();
    for file in ["out.html", "out.json"] {
        sandbox.ok(&["report", &example("minutes.txt"), "--output", file]);
    }
    let page = sandbox.read("out.html");
    assert!(page.find("主な論点").unwrap() < page.find("class=\"exchange").or(page.find(" exchange")).unwrap());
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("out.json")).unwrap();
    let lunch =
        report["meetings"][0]["disputes"].as_array().unwrap().iter().find(|it| it["topic"] == "学校給食費").unwrap();
    assert_eq!((&lunch["askers"], &lunch["answer_kinds"][0]), (&json!(["丙田桜"]), &json!("consider")));
    assert!(lunch["figures"].as_array().unwrap().contains(&json!("7,200万円")), "{lunch}");
}

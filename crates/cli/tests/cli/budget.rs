//! `shingi budget`, and its flags on other commands.

use serde_json::json;

use crate::support::{Sandbox, example};

#[test]
fn lists_the_example_with_the_promised_fields() {
    let rows = Sandbox::new().rows(&["budget", &example("budget.csv")]);
    let first = &rows[0];
    assert_eq!(
        (&first["name"], &first["yen"], &first["year"]),
        (&json!("デマンド交通運行事業"), &json!(24_600_000), &json!(2025))
    );
    assert_eq!(first["path"], json!(["総務費", "総務管理費", "企画費"]));
    assert!(first["id"].is_string() && first["source"].as_str().unwrap().ends_with("budget.csv, row 3"));
}

#[test]
fn asks_for_the_column_and_the_unit_and_takes_the_answers() {
    let sandbox = Sandbox::new();
    sandbox
        .write("b.csv", "事業名,当初,決算\n除雪対策事業,30,33\n")
        .write("m.txt", "○町長（甲野一郎）　除雪対策事業に3万円を計上しました。\n");
    for command in [&["budget", "b.csv"][..], &["money", "m.txt", "--budget", "b.csv"]] {
        assert!(
            sandbox
                .fails(command)
                .contains("b.csv: several columns hold amounts: 当初, 決算; choose one with --column")
        );
        assert!(sandbox.fails(&[command, &["--column", "当初"]].concat()).contains("--unit"));
        assert_eq!(sandbox.rows(&[command, &["--column", "当初", "--unit", "千円"]].concat())[0]["yen"], 30_000);
    }
}

#[test]
fn never_lists_both_sides_and_warns_of_several_years() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", "年度,款,金額（円）\n2024,町税,5\n2024,総務費,5\n2025,総務費,7\n");
    let told = String::from_utf8(sandbox.run(&["budget", "b.csv"]).stderr).unwrap();
    assert!(
        told.contains("令和7年度 歳出: 7 yen")
            && told.contains("do not add them up")
            && told.contains("--side revenue"),
        "{told}"
    );
    let names = |flags: &[&str]| {
        sandbox.rows(&[&["budget", "b.csv"], flags].concat()).iter().map(|row| row["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&[]), ["総務費", "総務費"]);
    assert_eq!(names(&["--year", "R7"]), ["総務費"]);
    assert_eq!(names(&["--side", "歳入"]), ["町税"]);
}

#[test]
fn one_bad_file_of_several_is_named_and_nothing_is_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.csv", "事業名,金額（円）\n除雪,5\n").write("in/b.csv", "\n");
    assert!(sandbox.fails(&["budget", "in"]).contains("b.csv: the file is empty"));
    assert!(sandbox.run(&["budget", "in"]).stdout.is_empty());
}

#[test]
fn of_several_files_one_that_names_no_year_is_told() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.csv", "事業名,金額（円）\n除雪,5\n").write("in/b.csv", "年度,事業名,金額（円）\n2025,給食,3\n");
    let told = |args: &[&str]| String::from_utf8(sandbox.run(args).stderr).unwrap();
    assert!(told(&["budget", "in"]).contains("a.csv: it names no fiscal year"));
    assert!(!told(&["budget", "in", "--year", "R7"]).contains("no fiscal year"));
}

#[test]
fn a_sum_that_differs_from_the_stated_total_is_not_given_as_the_budget() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", "事業名,金額（円）\n除雪,5\n歳出合計,9\n");
    let told = String::from_utf8(sandbox.run(&["budget", "b.csv"]).stderr).unwrap();
    assert!(told.contains("歳出: the file states 9 yen (row 3)") && !told.contains("歳出: 5 yen"), "{told}");
}

#[test]
fn a_budget_of_no_government_must_be_told_whose_it_is_among_the_minutes_of_several() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", "事業名,金額（千円）\n街灯更新事業,8150\n");
    for (file, town) in [("in/a.txt", "緑ケ浜町"), ("in/b.txt", "みどり野町")] {
        let speech = "○町長（甲野一郎）　街灯更新事業に815万円を計上しました。";
        sandbox.write(file, format!("令和7年第1回{town}議会定例会会議録\n令和7年3月4日\n{speech}\n"));
    }
    let links = |args: &[&str]| {
        let rows = sandbox.rows(&[&["money", "--budget", "b.csv"], args].concat());
        rows.iter().map(|row| !row["budget_item"].is_null()).collect::<Vec<_>>()
    };
    assert_eq!(links(&["in/a.txt"]), [true]);
    assert_eq!(links(&["in", "--government", "緑ヶ浜町"]), [true, false]);
    for command in [&["money", "in", "--budget", "b.csv"][..], &["report", "in", "--budget", "b.csv", "-o", "r.html"]] {
        assert!(sandbox.fails(command).contains("b.csv: the budget names no government"));
        assert!(sandbox.run(command).stdout.is_empty());
    }
}

#[test]
fn an_assembly_with_its_prefecture_tells_which_town_of_a_name_the_minutes_are_of() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", "令和7年度 北海道 伊達市 予算\n事業名,金額（千円）\n街灯更新事業,8150\n").write(
        "m.txt",
        "令和7年第1回伊達市議会定例会会議録\n令和7年3月4日\n○市長（甲野一郎）　街灯更新事業に815万円を計上しました。\n",
    );
    for (assembly, is_linked) in [("北海道伊達市議会", true), ("福島県伊達市議会", false)] {
        let command = ["money", "m.txt", "--budget", "b.csv", "--assembly", assembly];
        assert_eq!(!sandbox.rows(&command)[0]["budget_item"].is_null(), is_linked);
        assert!(!String::from_utf8(sandbox.run(&command).stderr).unwrap().contains("is not used"));
    }
}

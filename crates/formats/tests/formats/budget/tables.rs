//! The shapes of a table, whatever file holds it.

use shingi_core::{FiscalYear, Government, Stage, Yen};
use shingi_formats::budget::Hints;

use super::{clean_leaves, in_thousands, leaves, linkable, read, read_with, totals};

#[test]
fn a_project_list_keeps_what_each_row_says() {
    let reading = read(
        "令和7年度 みどり野町 一般会計当初予算 主要事業\n\n\
         No.,区分,款,項,目,事業名,本年度予算額（千円）,前年度予算額（千円）,増減,増減率,担当課,事業概要\n\
         1,新規,総務費,総務管理費,企画費,3歳児バス事業,\"24,600\",\"25,000\",△400,-1.6,企画課,乗合バスを運行する\n",
    );
    assert_eq!(linkable(&reading), ["総務費/総務管理費/企画費/3歳児バス事業 24600"]);
    let item = &reading.budget.items[0];
    assert_eq!((item.last_year, item.change), (Some(Yen(25_000_000)), Some(Yen(-400_000))));
    assert_eq!((item.department.as_deref(), item.description.as_deref()), (Some("企画課"), Some("乗合バスを運行する")));
    assert_eq!((item.year, item.government.name.as_deref()), (Some(FiscalYear(2025)), Some("みどり野町")));
    assert_eq!(item.source.place, "row 4");
}

#[test]
fn headers_and_units_are_read_however_they_are_worded() {
    for file in [
        "name,amount (yen)\n除雪,1200000",
        "ID,Name,Amount_Yen,Description\nx1,除雪,1200000,町道",
        "Project\tBudget (thousand yen)\n除雪\t1,200",
        "name,amount,unit\n除雪,120,万円",
        "事業名;予算額\n除雪;120万円",
        "事業名,予算額,,担当\n除雪,120,万円,建設課",
        "| 事業名 | 予算額（千円） |\n|---|---:|\n| 除雪 | 1,200 |",
        "事業名,予算額\n除雪,\"¥1,200,000\"",
        "（単位：百万円）\n事　業　名,金　額\n除雪,1.2",
        "名称,予算額\n,千円\n除雪,１，２００",
        "事業名,予算額\n除雪,1200\n※単位は千円です。",
        ",令和7年度（千円）\n除雪,1200",
        "しごと,予算(千円)\r除雪,1200\r",
        "予算額(千円),事業名\n1200,除雪",
        "事業名,予算額(円)\n除雪\0,1.2E+06",
        "事業名,事業費（千円）,国庫支出金,一般財源,備考\n除雪,1200,200,1000,予算の範囲内",
    ] {
        assert_eq!(clean_leaves(file), ["除雪 1200"], "{file}");
    }
}

#[test]
fn every_way_to_write_a_tree_gives_the_same_leaves() {
    let shapes = [
        "款,項,金額\n総務費,徴税費,30\n総務費,選挙費,20\n土木費,河川費,70",
        "款,項,金額\n1 総務費,,50\n,1 徴税費,30\n,2 選挙費,20\n2 土木費,,70\n,1 河川費,70\n歳出合計,,120",
        "款,項,金額\n総務費,徴税費,30\n〃,選挙費,20\n,計,50\n土木費,河川費,70\n土木費計,,70\n合　計,,120",
        "款,項,金額\n総務費,徴税費,30\n同,選挙費,20\n総務費 集計,,50\n土木費,河川費,70\n土木費 集計,,70\n総計,,120",
        "款,項,金額\n第二款　総務費,一　徴税費,30\n,二　選挙費,20\n十一　土木費,一　河川費,70",
        "款,項,金額\n総額,,120\n総務費,小計,50\n総務費,徴税費,30\n総務費,選挙費,20\n土木費,河川費,70",
        "款コード,款名称,項コード,項名称,金額\n02,総務費,01,徴税費,30\n02,総務費,02,選挙費,20\n08,土木費,01,河川費,70",
        "款,,項,,金額\n2,総務費,1,徴税費,30\n,,2,選挙費,20\n8,土木費,1,河川費,70",
        "款,款予算額,項,項予算額\n総務費,50,徴税費,30\n総務費,50,選挙費,20\n土木費,70,河川費,70",
        "款,予算額,項,予算額\n総務費,50,徴税費,30\n,,選挙費,20\n土木費,70,河川費,70",
        "科目,,本年度,\n款,項,予算額,構成比\n総務費,徴税費,30,25.0\n,選挙費,20,16.7\n土木費,河川費,70,58.3",
        "区分,金額\n総務費,50\n　徴税費,30\n　選挙費,20\n土木費,70\n　河川費,70",
        "科目,金額\n第2款 総務費,50\n第1項 徴税費,30\n第2項 選挙費,20\n第8款 土木費,70\n第1項 河川費,70",
        "款・項,金額\n総務費,50\n徴税費,30\n選挙費,20\n土木費,70\n河川費,70\n合計,120",
        "（款）2 総務費\n項,金額\n徴税費,30\n選挙費,20\n（款）8 土木費\n項,金額\n河川費,70",
        "款,金額\n2 総務費,50\n8 土木費,70\n款,項,金額\n2 総務費,徴税費,30\n,選挙費,20\n8 士木費,河川費,70",
        "款,金額\n総務費,50\n土木費,70\n\n款,項,金額\n総務費,徴税費,30\n,選挙費,20\n土木費,河川費,70",
    ];
    for shape in shapes {
        let expected = ["総務費/徴税費 30", "総務費/選挙費 20", "土木費/河川費 70"];
        assert_eq!(clean_leaves(format!("単位：千円\n{shape}")), expected, "{shape}");
    }
}

#[test]
fn a_name_may_open_with_a_numeral_or_end_as_a_subtotal_does() {
    let file = "目,金額(千円)\n一　般　管　理　費,3\n一般管理事務費,2\n統計調査集計,1";
    assert_eq!(clean_leaves(file), ["一般管理費 3", "一般管理事務費 2", "統計調査集計 1"]);
}

#[test]
fn figures_that_add_up_by_chance_stay_a_list() {
    assert_eq!(clean_leaves("区分,金額(千円)\n福祉,50\n教育,30\n道路,20\n防災,9").len(), 4);
}

#[test]
fn amounts_link_to_projects_and_moku_but_leaves_are_setsu() {
    let reading = read_with(
        "款,項,目,事業名,節,金額\n総務費,総務管理費,企画費,移住事業,旅費,10\n総務費,総務管理費,企画費,移住事業,委託料,90\n\
         総務費,総務管理費,企画費,広報事業,旅費,10\n総務費,総務管理費,企画費,広報事業,旅費,10",
        &in_thousands(),
    );
    let moku = "総務費/総務管理費/企画費";
    assert_eq!(
        linkable(&reading),
        [format!("{moku} 120"), format!("{moku}/移住事業 100"), format!("{moku}/広報事業 20")]
    );
    assert_eq!(totals(&reading), ["歳出 120"]);
    let ids: std::collections::HashSet<_> = reading.budget.items.iter().map(|item| &item.id).collect();
    assert_eq!(ids.len(), 7);
}

#[test]
fn a_parent_figure_that_repeats_on_its_children_counts_once() {
    let long = "目,本年度予算額,節名,節金額,説明,説明金額\n企画費,100,旅費,10,移住事業,60\n企画費,100,委託料,90,,\n企画費,100,委託料,90,広報事業,40";
    let reading = read_with(long, &in_thousands());
    assert_eq!(leaves(&reading), ["企画費/旅費 10", "企画費/委託料 90"]);
    assert_eq!(linkable(&reading), ["企画費 100", "企画費/移住事業 60", "企画費/広報事業 40"]);
    let unpriced = "目,予算額,節\n企画費,100,旅費\n企画費,100,委託料\n広報費,40,旅費";
    assert_eq!(leaves(&read_with(unpriced, &in_thousands())), ["企画費 100", "広報費 40"]);
}

#[test]
fn a_stated_total_that_differs_is_reported() {
    let notices = |file: &str| {
        read_with(file, &in_thousands()).notices.iter().map(|notice| format!("{notice}\n")).collect::<String>()
    };
    let parent = notices("款,項,金額\n総務費,,60\n,徴税費,30\n,選挙費,20");
    assert!(parent.contains("row 2: 総務費 is stated as 60,000 yen, but its rows add up to 50,000"), "{parent}");
    let total = notices("事業名,金額\n除雪,30\n橋りょう設計,20\n合計,55");
    assert!(total.contains("row 4: the total is stated as 55,000 yen, but its rows add up to 50,000"), "{total}");
}

#[test]
fn money_that_is_listed_again_is_not_counted_again() {
    let reading = read("事業名,金額(千円)\n除雪,30\nうち歩道,5\n給食,20\n除雪（再掲）,30\n計,50");
    assert_eq!((leaves(&reading), reading.notices), (vec!["除雪 30".to_owned(), "給食 20".to_owned()], vec![]));
    let twice = read("単位：千円\n目的別\n区分,金額\n総務費,50\n土木費,70\n性質別\n区分,金額\n人件費,40\n物件費,80");
    assert_eq!(leaves(&twice), ["総務費 50", "土木費 70"]);
    assert_eq!(clean_leaves("区分,金額(千円)\n道路維持費,30\nふるさと納税,5\n総務課計,35\n給食,1\n総合計,36").len(), 3);
    assert_eq!(totals(&read("区分,金額(千円)\n道路維持費,30\nふるさと納税,5")), ["歳出 35"]);
}

#[test]
fn years_sides_stages_and_accounts_stay_apart() {
    let cases: [(&str, &[&str]); 6] = [
        ("年度,事業名,金額\nR6,除雪,30\n,給食,5\n2025,除雪,40", &["令和6年度 歳出 35", "令和7年度 歳出 40"]),
        ("区分,款,金額\n歳入,町税,50\n歳出,総務費,50", &["歳入 50", "歳出 50"]),
        ("款,金額\n町税,40\n地方消費税交付金,10\n議会費,45\n諸支出金,5", &["歳入 50", "歳出 50"]),
        ("歳入,,歳出,\n科目,金額,科目,金額\n会費,50,行事,30\n,,広報,20\n合計,50,合計,50", &["歳入 50", "歳出 50"]),
        (
            "予算区分,事業名,金額\n当初,除雪,30\n補正,除雪,5\n決算,除雪,33",
            &["歳出 30", "補正予算 歳出 5", "決算 歳出 33"],
        ),
        ("会計名,款,金額\n一般会計,総務費,30\n下水道特別会計,総務費,5", &["一般会計 歳出 30", "下水道特別会計 歳出 5"]),
    ];
    for (file, expected) in cases {
        let reading = read_with(file, &in_thousands());
        assert_eq!(
            (totals(&reading), reading.notices),
            (expected.iter().map(|&total| total.to_owned()).collect(), vec![]),
            "{file}"
        );
    }
}

#[test]
fn balances_are_kept_apart_from_flows() {
    let reading = read(
        "基金名,区分,金額（千円）\n減債基金,年度末残高,30\n減債基金,取崩額,-5\n庁舎基金,年度末残高,10\n庁舎基金,取崩額,▲1",
    );
    assert_eq!(totals(&reading), ["年度末残高 歳出 40", "取崩額 歳出 -6"]);
}

#[test]
fn the_title_tells_which_of_two_years_is_last_year() {
    let reading = read(
        "令和7年度当初予算（単位：千円）\n,令和7年度,,令和6年度,\n区分,予算額,構成比,予算額,構成比\n総務費,50,100,45,100",
    );
    let item = &reading.budget.items[0];
    assert_eq!((item.yen, item.last_year), (Some(Yen(50_000)), Some(Yen(45_000))));
}

#[test]
fn a_supplement_is_its_change_unless_another_column_is_asked_for() {
    let file = "単位：千円\n款,補正前の額,補正額,計\n総務費,50,△5,45";
    let reading = read(file);
    assert_eq!((leaves(&reading), reading.budget.items[0].stage), (vec!["総務費 -5".to_owned()], Stage::Supplementary));
    assert!(reading.notices[0].to_string().contains("--column"));
    assert_eq!(leaves(&read_with(file, &Hints { column: Some("計".into()), ..Hints::default() })), ["総務費 45"]);
}

#[test]
fn hints_supply_what_is_missing_and_select_from_what_is_stated() {
    let hints =
        Hints { year: Some(FiscalYear(2025)), government: Some(Government::named("小樽市")), ..in_thousands() };
    assert_eq!(totals(&read_with("事業名,金額\n除雪,30", &hints)), ["小樽市 令和7年度 歳出 30"]);
    let several = "団体コード,年度,事業名,金額\n12033,2024,除雪,20\n12033,2025,除雪,30\n401307,2025,除雪,1";
    assert_eq!(totals(&read_with(several, &hints)), ["小樽市 令和7年度 歳出 30"]);
    let stated = read_with("事業名,金額(円)\n除雪,30000", &hints);
    assert_eq!(leaves(&stated), ["除雪 30"]);
    assert!(stated.notices[0].to_string().contains("--unit 千円 is not used"));
    let mistyped = read_with("事業名,金額\n除雪,3", &Hints { column: Some("決算".into()), ..in_thousands() });
    assert!(mistyped.notices[0].to_string().contains("--column 決算 names no"));
}

#[test]
fn titles_name_a_government_only_when_they_do() {
    for (title, expected) in [
        ("令和7年度みどり野町一般会計予算", Some("みどり野町")),
        ("静岡県 富士市 令和7年度予算", Some("富士市")),
        ("令和7年度四日市市当初予算", Some("四日市市")),
        ("令和7年度 都市の整備の予算", None),
        ("令和7年度 市町村 予算一覧", None),
    ] {
        let reading = read(format!("{title}\n事業名,金額(円)\n除雪,1"));
        assert_eq!(reading.budget.items[0].government.name.as_deref(), expected, "{title}");
    }
}

#[test]
fn an_amount_that_is_no_figure_is_left_empty_and_told() {
    let reading = read("事業名,金額(千円)\n除雪,未定\n給食,\"1,5\"\n広報,3");
    assert_eq!(leaves(&reading), ["除雪", "給食", "広報 3"]);
    assert!(reading.notices[0].to_string().contains("row 2: 未定\n  row 3: 1,5"), "{:?}", reading.notices);
}

#[test]
fn a_point_that_may_be_a_separator_is_told() {
    assert!(read("事業名,金額(千円)\n除雪,1.200").notices[0].to_string().contains("row 2: 1.200"));
}

#[test]
fn ids_outlast_other_rows_and_stay_unique_across_files() {
    let mut reading = read("事業名,金額(円)\n除雪,1");
    reading.append(read("事業名\t金額(円)\n給食\t5\n除雪\t2"));
    let ids: Vec<&str> = reading.budget.items.iter().map(|item| &*item.id).collect();
    assert_eq!(ids[2], format!("{}-2", ids[0]));
    assert!(reading.notices[0].to_string().contains("also in an earlier file"));
}

//! Every row is counted or told of, and every sum is compared with the file's own total.

use shingi_core::{Government, Message, Yen};
use shingi_formats::budget::{BudgetNotice, BudgetProblem, Hints, MAX_ROWS, Stated, TotalCheck, Treatment};

use super::{clean_leaves, in_thousands, leaves, read, read_with, refusal, totals, treated};

#[test]
fn an_amount_that_looks_like_a_year_is_an_amount() {
    for rows in [
        ["街灯事業,2010", "政策推進費,30", "その他,5"],
        ["街灯事業,30", "政策推進費,2024", "その他,5"],
        ["街灯事業,30", "一般経費,5", "その他,1995"],
        ["街灯事業,30", "重点事業,2000", "その他,5"],
    ] {
        for header in ["事業名,予算額", "名称,金額"] {
            let reading = read(format!("令和7年度予算（単位：千円）\n{header}\n{}", rows.join("\n")));
            assert_eq!(leaves(&reading), rows.map(|row| row.replace(',', " ")));
            assert!(totals(&reading)[0].starts_with("令和7年度") && reading.notices.is_empty());
        }
    }
}

#[test]
fn years_still_head_columns() {
    assert_eq!(clean_leaves("しごと,予算(千円)\n街灯事業,2000\n給食,3"), ["街灯事業 2000", "給食 3"]);
    for header in ["事業名,2024,2025", "しごと,2024,2025", ",2024,2025", "区分,予算額,\n,2024,2025"] {
        assert_eq!(
            clean_leaves(format!("令和7年度予算（単位：千円）\n{header}\n街灯,2024,2025")),
            ["街灯 2025"],
            "{header}"
        );
    }
}

#[test]
fn a_row_without_a_figure_is_no_header() {
    let reading =
        read("事業名,予算額(千円)\n街灯事業,#DIV/0!\n給食,3\n防災事業,予算で対応\n広報事業,\n水路,,8\n図書,4");
    assert_eq!(leaves(&reading), ["街灯事業", "給食 3", "防災事業", "図書 4"]);
    assert_eq!(treated(&reading, Treatment::Unread), ["row 2", "row 4", "row 6"]);
    assert_eq!(treated(&reading, Treatment::Blank), ["row 5", "row 6"]);
}

#[test]
fn a_name_may_hold_the_words_of_a_caption() {
    assert_eq!(clean_leaves("事業名,予算額\n街灯,3万円\n単位制講座,2万円"), ["街灯 30", "単位制講座 20"]);
}

#[test]
fn a_title_beside_an_empty_column_is_no_tier_of_the_header() {
    let reading = read(",令和7年度 みどり野町予算\n,No.,事業名,予算額(千円)\n,1,街灯,30");
    assert_eq!((totals(&reading), reading.notices), (vec!["みどり野町 令和7年度 歳出 30".to_owned()], vec![]));
}

#[test]
fn uchi_opens_a_part_or_a_name_as_the_total_or_the_name_shows() {
    let file = |name: &str, total: &str| read(format!("事業名,予算額(千円)\n街灯,30\n{name},5\n{total}"));
    for (name, total, counts, told) in [
        ("うち水推進事業", "", true, Some(Treatment::NotRestated)),
        ("うち水推進事業", "合計,30", false, None),
        ("うち　水推進事業", "", false, Some(Treatment::Restated)),
        ("うち単独事業", "", false, Some(Treatment::Restated)),
        ("うちナビ", "合計,35", true, None),
        ("うちわ配布", "", true, None),
    ] {
        let reading = file(name, total);
        assert_eq!(leaves(&reading).len() == 2, counts, "{name} {total}");
        assert_eq!(reading.notices.len(), usize::from(told.is_some()), "{name} {total}");
        told.into_iter().for_each(|treatment| assert_eq!(treated(&reading, treatment), ["row 3"]));
    }
}

#[test]
fn a_number_that_counts_something_stays_in_the_name() {
    assert_eq!(clean_leaves("事業名,予算額(千円)\n１０ か月児相談,3"), ["１０か月児相談 3"]);
    assert_eq!(clean_leaves("事業名,予算額(千円)\n3 世代交流,3\n街灯,2\n給食,1")[0], "3世代交流 3");
    assert_eq!(clean_leaves("目,予算額(千円)\n4Hクラブ費,3\n企画費,2\n広報費,1")[0], "4Hクラブ費 3");
    assert_eq!(clean_leaves("事業名,予算額(千円)\n1 街灯,3\n2 5歳児健診,2"), ["街灯 3", "5歳児健診 2"]);
}

#[test]
fn rows_outside_the_tables_are_told() {
    let reading = read("年度,2025\n水路,12\n事業名,予算額(千円)\n街灯,30\n繰越明許費\n事業名,金額(千円)\n橋,7");
    assert_eq!(leaves(&reading), ["街灯 30"]);
    assert_eq!(treated(&reading, Treatment::OutsideTables), ["row 2"]);
    assert_eq!(treated(&reading, Treatment::InSchedule), ["row 7"]);
}

#[test]
fn a_sum_is_checked_against_each_total_that_is_stated_for_it() {
    let differs = |thousands: i64, place: &str| {
        TotalCheck::Disagrees(Stated { yen: Yen(thousands * 1000), place: place.to_owned() })
    };
    let table = "款,金額(千円)\n総務費,30\n土木費,20\n";
    let bill = |sum: u8| format!("第1条　歳入歳出予算の総額は、歳入歳出\nそれぞれ{sum}千円と定める。\n{table}");
    for (file, check) in [
        (table.to_owned(), TotalCheck::Unstated),
        (format!("{table}合計,50"), TotalCheck::Agrees),
        (format!("{table}合計,60"), differs(60, "row 4")),
        (bill(50), TotalCheck::Agrees),
        (bill(70) + "歳出合計,50", differs(70, "第1条")),
        (format!("{table}歳出合計,50\n款,本年度(千円)\n人件費,50\n歳出合計,50"), differs(50, "row 4")),
        ("款,項,金額(千円)\n総務費,,60\n,徴税費,50".to_owned(), differs(60, "row 2")),
    ] {
        let reading = read(&file);
        let mut notices = reading.notices.iter().filter_map(|notice| notice.kind::<BudgetNotice>());
        let is_warned =
            notices.any(|notice| matches!(notice, BudgetNotice::TotalDisagrees { .. }) && notice.is_warning());
        assert_eq!(
            (&reading.totals[0].check, is_warned),
            (&check, matches!(check, TotalCheck::Disagrees(_))),
            "{file}"
        );
    }
}

#[test]
fn a_supplement_is_checked_against_what_its_bill_takes_away_and_an_unread_account_is_told() {
    let reading = read(
        "令和7年度みどり野町一般会計補正予算\n第1条 歳入歳出予算の総額から歳入歳出それぞれ5千円を減額する。\n款,補正額(千円)\n総務費,△5\n\
         令和7年度みどり野町墓地管理会計予算\n第1条 歳入歳出予算の総額は歳入歳出それぞれ9千円と定める。",
    );
    assert_eq!(reading.totals[0].check, TotalCheck::Agrees);
    let [only] = &reading.notices[..] else { panic!("{:?}", reading.notices) };
    assert!(
        matches!(only.kind(), Some(BudgetNotice::TotalDisagrees { of, found: None, .. }) if of.contains("墓地管理会計"))
    );
}

#[test]
fn pages_are_told_in_japanese_and_without_flags() {
    let notices = read_with("事業名,金額(円)\n街灯,未定\n給食,3\n合計,4", &in_thousands()).notices;
    let japanese = notices.iter().map(|notice| notice.message.japanese()).collect::<String>();
    assert!(
        japanese.contains("2行目：未定") && japanese.contains("総額は4円と書かれていますが（4行目）"),
        "{japanese}"
    );
    assert!(notices.iter().all(|notice| !notice.message.english().contains("--")));
    let problem = refusal("事業名,金額\n街灯,3", &Hints::default());
    assert!(problem.japanese().contains("「金額」の列") && !problem.english().contains("--"));
}

#[test]
fn a_title_gives_the_prefecture_or_the_union() {
    for (title, expected) in [
        ("令和7年度 福島県 伊達市 一般会計予算", "福島県伊達市"),
        ("令和7年度青森県みどり野町一般会計予算", "青森県みどり野町"),
        ("令和7年度 小樽市・みどり野町病院組合 予算", "小樽市・みどり野町病院組合"),
        ("令和7年度北海道後期高齢者医療広域連合一般会計予算", "北海道後期高齢者医療広域連合"),
        ("福島県\n令和7年度 伊達市 予算", "福島県伊達市"),
        ("令和7年度 伊達市（北海道） 予算", "北海道伊達市"),
        ("北浦水道企業団\n令和7年度予算", "北浦水道企業団"),
        ("令和7年度 みどり野町 予算 消防組合負担金", "みどり野町"),
        ("令 和 7 年 度 み ど り 野 町 予 算", "みどり野町"),
    ] {
        let reading = read(format!("{title}\n事業名,金額(円)\n街灯,1"));
        assert_eq!(reading.totals[0].government, Government::named(expected), "{title}");
    }
    let columns = read("都道府県名,市区町村名,事業名,金額(千円)\n北海道,伊達市,街灯,1\n福島県,伊達市,街灯,2");
    assert_eq!(totals(&columns), ["北海道伊達市 歳出 1", "福島県伊達市 歳出 2"]);
    let told = Hints { government: Some(Government::named("福島県伊達市")), ..Hints::default() };
    assert_eq!(
        totals(&read_with("令和7年度伊達市予算\n事業名,金額(千円)\n街灯,1", &told)),
        ["福島県伊達市 令和7年度 歳出 1"]
    );
}

#[test]
fn rows_past_the_limit_are_refused_but_empty_ones_do_not_count() {
    for (head, row) in
        [("事業名,金額\n", "街灯,1\n"), ("事業名  金額\n", "街灯  1\n"), ("<table>", "<tr><td>"), ("{", "\"budgetId\"")]
    {
        let file = format!("{head}{}", row.repeat(MAX_ROWS + 1));
        assert!(matches!(refusal(file, &in_thousands()), BudgetProblem::TooManyRows), "{head}");
    }
    assert_eq!(clean_leaves(format!("事業名,金額(千円)\n街灯,1\n{}", ",\n".repeat(MAX_ROWS))), ["街灯 1"]);
}

#[test]
fn rows_that_are_rounded_one_by_one_agree_with_their_total() {
    let table = |unit: &str, total: &str| {
        format!("款,金額({unit})\n総務費,300\n民生費,410\n土木費,200\n教育費,90\n合計,{total}\n")
    };
    let tree = "款,項,金額(千円)\n総務費,,51\n,徴税費,30\n,選挙費,20\n土木費,,9\n,道路費,9\n合計,,60";
    let subtotals = "事業名,金額(千円)\n除雪,30\n街灯,20\n小計,51\n給食,4\n図書,5\n小計,8\n合計,60";
    let bill = |sum: &str| format!("第1条　歳入歳出予算の総額は、歳入歳出それぞれ{sum}千円と定める。\n");
    for file in [
        table("千円", "1001"),
        table("百万円", "998"),
        table("千円", "1003") + "※千円未満は切り捨て",
        bill("1000400") + &table("百万円", "1000"),
        "款,金額\n総務費,1.2億円\n土木費,3億円\n合計,4.3億円".to_owned(),
        tree.to_owned(),
        subtotals.to_owned(),
    ] {
        let reading = read(&file);
        assert!(matches!(reading.totals[0].check, TotalCheck::Rounded(_)), "{file}");
        assert_eq!(reading.notices, [], "{file}");
    }
    for file in [
        table("千円", "1003"),
        table("円", "1001"),
        bill("1001") + &table("千円", "1000"),
        "款,金額\n総務費,1.2億円\n土木費,3億円\n合計,5億円".to_owned(),
        "款,金額(千円)\n総務費,30\n合計,31".to_owned(),
    ] {
        assert!(matches!(read(&file).totals[0].check, TotalCheck::Disagrees(_)), "{file}");
    }
}

#[test]
fn indented_rows_are_parts_though_they_are_rounded() {
    assert_eq!(
        leaves(&read("事業名,予算額(千円)\n除雪,301\n　車道,200\n　歩道,100")),
        ["除雪/車道 200", "除雪/歩道 100"]
    );
}

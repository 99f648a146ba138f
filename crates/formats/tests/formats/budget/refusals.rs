//! What is refused, and that the refusal carries its cause.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shingi_core::{FiscalYear, Stage, Yen};
use shingi_formats::budget::{self, BudgetProblem, Hints};

use super::{in_thousands, read_with, refusal, totals};

#[test]
fn a_unit_is_never_guessed() {
    let problem = refusal("総額 1,000千円の予算\n事業名,予算額\n除雪,1200\n給食,30", &Hints::default());
    assert!(
        matches!(&problem, BudgetProblem::UnitUnstated { column, examples } if column == "予算額" && *examples == ["1200", "30"])
    );
    assert!(problem.to_string().contains("--unit"));
}

#[test]
fn an_amount_column_is_never_guessed() {
    let file = "事業名,当初予算額,補正予算額,決算額\n除雪,30,5,33";
    let BudgetProblem::AmountColumnUnclear { columns, unit_unstated: true } = refusal(file, &Hints::default()) else {
        panic!()
    };
    let answered = columns
        .into_iter()
        .flat_map(|column| totals(&read_with(file, &Hints { column: Some(column), ..in_thousands() })));
    assert_eq!(answered.collect::<Vec<_>>(), ["歳出 30", "補正予算 歳出 5", "決算 歳出 33"]);
    assert_eq!(totals(&read_with(file, &Hints { stage: Some(Stage::Settled), ..in_thousands() })), ["決算 歳出 33"]);
}

#[test]
fn a_year_chooses_among_columns_of_years() {
    let file = "款,R6,R7\n総務費,45,50";
    assert!(matches!(refusal(file, &in_thousands()), BudgetProblem::AmountColumnUnclear { unit_unstated: false, .. }));
    let reading = read_with(file, &Hints { year: Some(FiscalYear(2025)), ..in_thousands() });
    assert_eq!(
        (reading.budget.items[0].yen, reading.budget.items[0].last_year),
        (Some(Yen(50_000)), Some(Yen(45_000)))
    );
    let relabelled = Hints { year: Some(FiscalYear(2026)), column: Some("c".into()), ..in_thousands() };
    assert_eq!(totals(&read_with(file, &relabelled)), ["令和8年度 歳出 50"]);
}

#[test]
fn each_refusal_names_its_cause() {
    for (file, cause) in [
        ("○議長（甲野一郎）　開会します。", "no budget table"),
        ("<h1>主な事業</h1>", "no budget table"),
        ("n\0a\0m\0e\0", "UTF-16 with a byte-order mark"),
        ("事業名,予算額\n", "no row with a name and a figure"),
        ("事業名,予算額\n除雪,24,600", "row 2: it has more cells than the header"),
        ("事業名,予算額\n\"除雪,24\n給食,3\n", "row 2: a quotation mark is not closed"),
        ("事業名,予算額\n除雪,99999999999999999999", "row 2: the figure is too large"),
        ("令和5年度 決算状況\n実質収支,12\n財政力指数,0.4\n区分,決算額\n人件費,30", "settlement card"),
        ("{\"speeches\": []}", "PoliInfo"),
        ("年度,事業名,予算額\n2020,除雪,3", "the file has 令和2年度 歳出"),
    ] {
        let message = refusal(file, &Hints { year: Some(FiscalYear(2025)), ..in_thousands() }).to_string();
        assert!(message.contains(cause), "{file}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_table_is_refused_or_adds_up_to_its_totals(
        header in prop::collection::vec("款|項|目|節|区分|説明|事業名|年度|金額|節金額|前年度|R7|計|", 1..6),
        rows in prop::collection::vec(prop::collection::vec("|||1|20|△3|計|合計|総務費|　旅費|うち町税|歳入|2款 総務費 5|広報 4|款 項", 0..7), 0..8),
    ) {
        let file = std::iter::once(&header).chain(&rows).map(|row| row.join(",") + "\n").collect::<String>();
        if let Ok(reading) = budget::read("budget", file.as_bytes(), &in_thousands()) {
            let leaves: i64 = reading.budget.leaves().filter_map(|item| Some(item.yen?.0)).sum();
            prop_assert_eq!(leaves, reading.totals.iter().map(|total| total.yen.0).sum::<i64>());
        }
    }
}

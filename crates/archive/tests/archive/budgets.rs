//! Which files are one budget, and which meetings it applies to.

use shingi_archive::{ArchiveNotice, Facts, Refusal, State};
use shingi_core::{FiscalYear, Government, Yen};
use shingi_formats::budget::{Hints, TableUnit};

use crate::*;

const ROWS: [&str; 3] = ["教育費,学校給食費補助事業,36000", "教育費,図書購入事業,900", "土木費,道路補修事業,5400"];
const SAID: [&str; 2] = ["給食について伺います。", "学校給食費補助事業に3,600万円を計上しました。"];
const BARE: &str = "事業名,予算額\n学校給食費補助事業,36000\n図書購入事業,900\n道路補修事業,5400\n";

fn bare(unit: TableUnit, government: Option<&str>, year: Option<i16>) -> Incoming {
    let hints = Hints {
        unit: Some(unit),
        government: government.map(Government::named),
        year: year.map(FiscalYear),
        ..Hints::default()
    };
    Incoming::budget("yosan.csv", BARE.as_bytes(), &hints).unwrap()
}

#[test]
fn another_account_or_year_is_another_budget_even_with_the_same_rows() {
    let (_folder, archive) = new_archive();
    let general = budget("一般会計", &ROWS);
    for text in [
        &general,
        &budget("介護保険特別会計", &ROWS),
        &general.replace("7年度", "6年度"),
        &budget("一般会計", &["民生費,敬老事業,70"]),
    ] {
        assert_eq!(add(&archive, text).state, State::Added, "{text}");
    }
    assert_eq!(add(&archive, &general.replace('\n', "\r\n")).state, State::Duplicate);
    let first = archive.budgets().unwrap().remove(0);
    assert_eq!((first.rows, first.yen, first.units), (3, Some(Yen(42_300_000)), vec!["千円".to_owned()]));
}

#[test]
fn a_revision_replaces_a_budget_and_an_excerpt_does_not() {
    let (_folder, archive) = new_archive();
    add(&archive, &budget("一般会計", &ROWS));
    let outcome = add(&archive, &budget("一般会計", &ROWS).replace("900", "950"));
    assert_eq!((outcome.state, outcome.item.id, outcome.replaced.len()), (State::Revision, id("b1"), 1));
    assert_eq!(add(&archive, &budget("一般会計", &ROWS[..1])).state, State::Excerpt);
    assert_eq!(archive.budgets().unwrap().len(), 1);
}

#[test]
fn scope_is_never_guessed_and_can_be_put_right() {
    let (_folder, archive) = new_archive();
    let outcomes =
        add_all(&archive, vec![plain("m.txt", &sitting(4, &SAID)), bare(TableUnit::Thousand, None, Some(2025))]);
    assert_eq!(outcomes[1].items, Err(Refusal::NoGovernment));
    add_read(&archive, bare(TableUnit::Thousand, Some("あおば市"), Some(2025)));
    assert_eq!(links(&archive, FIRST), [""]);
    assert_eq!(add_read(&archive, bare(TableUnit::Thousand, Some("みどり野町"), Some(2025))).state, State::Revision);
    assert_eq!(add_read(&archive, bare(TableUnit::Thousand, None, None)).state, State::Duplicate);
    assert_eq!((links(&archive, FIRST), archive.budgets().unwrap().len()), (vec!["学校給食費補助事業".to_owned()], 1));
    archive.set_facts(id("b1"), &Facts { year: Some(FiscalYear(2020)), ..Facts::default() }).unwrap();
    assert_eq!(links(&archive, FIRST), [""]);
}

#[test]
fn a_wrong_unit_is_put_right_by_adding_the_file_again() {
    let (_folder, archive) = new_archive();
    for unit in [TableUnit::Yen, TableUnit::Thousand] {
        add_read(&archive, bare(unit, Some("みどり野町"), Some(2025)));
    }
    assert_eq!(archive.budgets().unwrap().iter().map(|budget| budget.yen).collect_vec(), [Some(Yen(42_300_000))]);
}

#[test]
fn minutes_that_do_not_say_whose_they_are_take_no_budget_and_say_so() {
    let (_folder, archive) = new_archive();
    add(&archive, &budget("一般会計", &ROWS));
    add(&archive, &turns(&SAID));
    let notices = archive.load(&[FIRST]).unwrap().notices;
    assert_eq!(
        (links(&archive, FIRST), notices[0].kind()),
        (vec![String::new()], Some(&ArchiveNotice::UnplacedMeeting(FIRST)))
    );
    let facts =
        Facts { date: "2025-03-04".parse().ok(), assembly: Some("みどり野町議会".into()), ..Facts::default() };
    archive.set_facts(id("1"), &facts).unwrap();
    assert_eq!(
        (links(&archive, FIRST), archive.load(&[FIRST]).unwrap().notices),
        (vec!["学校給食費補助事業".to_owned()], vec![])
    );
}

#[test]
fn short_budgets_with_other_titles_are_other_budgets() {
    let (_folder, archive) = new_archive();
    let titled = |title: &str, rows: &[&str]| budget("一般会計", rows).replace("予算,", &format!("{title},"));
    for text in [
        titled("補正予算（第1号）", &ROWS[..2]),
        titled("補正予算（第2号）", &ROWS[..2]).replace("900", "120"),
        titled("補正予算（第3号）", &ROWS[..1]),
        titled("予算（総務課）", &ROWS[..2]),
        titled("予算（建設課）", &ROWS[..2]),
    ] {
        assert_eq!(add(&archive, &text).state, State::Added, "{text}");
    }
}

#[test]
fn a_budget_that_is_cut_short_does_not_replace_the_whole() {
    let (_folder, archive) = new_archive();
    let rows = "桜松梅杉竹栗柿桃菊".chars().map(|tree| format!("土木費,{tree}通り整備事業,100")).collect_vec();
    let rows = rows.iter().map(String::as_str).collect_vec();
    add(&archive, &budget("一般会計", &rows));
    assert_eq!(add(&archive, &budget("一般会計", &rows[..7])).state, State::Excerpt);
}

#[test]
fn two_years_of_one_file_are_two_budgets_and_emptying_one_drops_the_file() {
    let (_folder, archive) = new_archive();
    let file = "団体名,年度,事業名,予算額（千円）\nみどり野町,2024,敬老事業,70\nみどり野町,2025,敬老事業,70\n";
    for year in [2024, 2025] {
        let hints = Hints { year: Some(FiscalYear(year)), ..Hints::default() };
        assert_eq!(
            add_read(&archive, Incoming::budget("years.csv", file.as_bytes(), &hints).unwrap()).state,
            State::Added
        );
    }
    archive.remove(&[id("b1")]).unwrap();
    assert_eq!((archive.empty_bin().unwrap().sources_lost, archive.has_source(id("b2")).unwrap()), (1, false));
}

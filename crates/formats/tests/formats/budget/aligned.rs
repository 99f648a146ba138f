//! Text whose columns are parted by spaces.

use shingi_core::Yen;

use super::{clean_leaves, in_thousands, read, refusal, totals};

const OUTLINE: &str = "\
令和7年度 みどり野町 一般会計当初予算 主要事業
歳出                    （単位：千円）
区　分              本年度      前年度
--------------------------------------
1 議　会　費        12,000      11,500
2 総務費            45,000      40,000
  徴税費            45,300
  選挙費             △ 300         900
合　　計            57,000      51,500
※ 人件費 9,000 千円 を含む
";

#[test]
fn indents_blanks_and_spread_words_keep_their_columns() {
    assert_eq!(clean_leaves(OUTLINE), ["議会費 12000", "総務費/徴税費 45300", "総務費/選挙費 -300"]);
    let reading = read(OUTLINE);
    assert_eq!(totals(&reading), ["みどり野町 令和7年度 歳出 57000"]);
    let last = reading.budget.items.last().unwrap();
    assert_eq!((&*last.source.place, last.last_year), ("row 8", Some(Yen(900_000))));
}

#[test]
fn a_staircase_is_placed_by_its_layout() {
    let file = "\
款        項        金額(千円)
総務費                      50
          徴税費            30
          選挙費            20
";
    assert_eq!(clean_leaves(file), ["総務費/徴税費 30", "総務費/選挙費 20"]);
}

#[test]
fn single_spaces_part_full_rows() {
    assert_eq!(clean_leaves("事業名　予算額 （千円）\r\n1 除雪 1,200\r\n2 給食　30\r\n"), ["除雪 1200", "給食 30"]);
}

#[test]
fn a_figure_that_could_be_in_either_column_is_refused() {
    let problem = refusal("事業名 本年度 前年度\n除雪 1,200 900\n学校給食センター 30\n", &in_thousands());
    assert!(problem.to_string().starts_with("row 3: spaces part it into 2 cells"), "{problem}");
}

#[test]
fn a_year_and_a_header_with_its_unit_are_cells_of_their_own() {
    assert_eq!(totals(&read("年度 区分 金額（千円）\n2025 除雪 12\n2025 給食 3\n")), ["令和7年度 歳出 15"]);
}

#[test]
fn the_roster_of_minutes_is_not_taken_for_a_table() {
    let minutes =
        "会議録\n出席議員　　２名\n丙田　桜　　３　　丁村　正　　４\n○議長（乙川花子）　開会します。\n散会します。";
    assert!(refusal(minutes, &in_thousands()).to_string().contains("no budget table"));
}

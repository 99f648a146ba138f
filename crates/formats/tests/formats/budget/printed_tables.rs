//! Tables as spreadsheets and browsers print them, and books with two pages to a sheet.

use shingi_formats::budget::{TotalCheck, Treatment};

use super::{clean_leaves, leaves, read, totals, treated};
use crate::pdf_writer::{Page, document};

const EDGES: [f32; 4] = [50.0, 200.0, 280.0, 360.0];

fn lines(page: Page, top: f32, rows: &[&str]) -> Page {
    rows.iter().zip(0..).fold(page, |page, (row, at)| page.row(&EDGES, top + 20.0 * at as f32, row))
}

#[test]
fn a_unit_that_wraps_in_a_header_is_whole() {
    let page = Page::default().down(90.0, 150.0, &EDGES[..3]).across(50.0, 280.0, &[90.0, 125.0, 150.0]);
    let page = page.row(&EDGES, 104.0, "事業名|予算額（千").row(&EDGES, 118.0, "|円）").row(&EDGES, 140.0, "街灯|30");
    assert_eq!(clean_leaves(document(&[page])), ["街灯 30"]);
}

#[test]
fn an_unruled_table_has_tiers_wrapped_names_a_second_page_and_a_note_of_its_unit() {
    let first = Page::default().text(245.0, 92.0, "予算額").row(&EDGES, 99.0, "事　業　名").row(
        &EDGES,
        106.0,
        "|本年度|前年度",
    );
    let first =
        first.row(&EDGES, 126.0, "街灯|30|9").row(&EDGES, 146.0, "通学路の見守り及び").row(&EDGES, 153.0, "|20|9");
    let first = first.row(&EDGES, 160.0, "点検").text(210.0, 800.0, "- 1 -");
    let second = lines(Page::default(), 100.0, &["給食|5|9", "※単位は千円です。"]);
    assert_eq!(clean_leaves(document(&[first, second])), ["街灯 30", "通学路の見守り及び点検 20", "給食 5"]);
}

#[test]
fn a_row_that_no_table_holds_is_told_unless_the_total_agrees() {
    let file = |total: &str| {
        let page = Page::default().down(90.0, 150.0, &EDGES[..3]).across(50.0, 280.0, &[90.0, 110.0, 130.0, 150.0]);
        read(document(&[lines(page, 104.0, &["項目|金額（千円）", "街灯事業|30", total, "", "水路事業|8"])]))
    };
    assert_eq!(treated(&file("給食事業|5"), Treatment::OutsideTables), ["page 1"]);
    assert_eq!(file("合計|30").notices, []);
}

#[test]
fn a_merged_name_holds_for_all_its_rows_wherever_it_stands() {
    for y in [124.0, 144.0, 164.0] {
        let page = Page::default().down(90.0, 170.0, &EDGES).across(50.0, 360.0, &[90.0, 110.0, 170.0]);
        let page = page.across(200.0, 360.0, &[130.0, 150.0]).row(&EDGES, y, "総務費");
        let page = lines(page, 104.0, &["款|項|金額（千円）", "|徴税費|3", "|選挙費|2", "|監査費|1"]);
        assert_eq!(clean_leaves(document(&[page])), ["総務費/徴税費 3", "総務費/選挙費 2", "総務費/監査費 1"], "{y}");
    }
}

const MERGED_ROWS: [&str; 6] = ["款|項|金額（千円）", "|徴税費|5", "|選挙費|4", "|監査費|3", "|農業費|2", "|林業費|1"];
const MERGED_LEAVES: [&str; 5] =
    ["総務費/徴税費 5", "総務費/選挙費 4", "総務費/監査費 3", "産業費/農業費 2", "産業費/林業費 1"];

#[test]
fn without_rules_a_merged_name_holds_for_the_rows_that_it_is_aligned_in() {
    for (upper, lower) in [(124.0, 184.0), (144.0, 194.0), (164.0, 204.0)] {
        let page =
            lines(Page::default(), 104.0, &MERGED_ROWS).row(&EDGES, upper, "総務費").row(&EDGES, lower, "産業費");
        assert_eq!(clean_leaves(document(&[page])), MERGED_LEAVES, "{upper}");
    }
}

#[test]
fn a_merged_name_on_the_next_page_holds_for_the_rows_before_it() {
    let first = lines(Page::default(), 104.0, &MERGED_ROWS[..5]).row(&EDGES, 164.0, "総務費");
    let second = lines(Page::default(), 104.0, &[MERGED_ROWS[0], "産業費|林業費|1"]);
    assert_eq!(clean_leaves(document(&[first, second])), MERGED_LEAVES);
}

#[test]
fn merged_names_that_fit_two_alignments_or_none_get_a_warning() {
    let is_warned = |rows: &[&str]| {
        let reading = read(document(&[lines(Page::default(), 104.0, &[&MERGED_ROWS[..1], rows].concat())]));
        reading.notices.iter().any(|notice| notice.to_string().contains("paths may be wrong"))
    };
    assert!(is_warned(&["総務費|徴税費|3", "|統計費|2", "産業費|林業費|1"]));
    assert!(is_warned(&["|徴税費|5", "|選挙費|4", "総務費|監査費|3", "|統計費|2"]));
    assert!(!is_warned(&["総務費|1 徴税費|3", "|2 統計費|2", "産業費|1 林業費|1"]));
}

#[test]
fn a_total_may_run_across_the_columns_of_names() {
    let edges = [50.0, 90.0, 280.0];
    let rows = ["総務費|総務管理費|5", "総務費|戸籍住民費|4", "総務費の合計||9"];
    let header = Page::default().text(60.0, 104.0, "款").text(125.0, 104.0, "項").text(280.0, 104.0, "金額（千円）");
    let page = rows.iter().zip([124.0, 144.0, 164.0]).fold(header, |page, (row, y)| page.row(&edges, y, row));
    assert_eq!(clean_leaves(document(&[page])), ["総務費/総務管理費 5", "総務費/戸籍住民費 4"]);
}

#[test]
fn cells_that_wrap_in_the_first_row_are_no_part_of_the_header() {
    let page = Page::default().row(&EDGES, 104.0, "事業名|金額（千円）|担当課").row(&EDGES, 122.0, "通学路||教育委員");
    let page = page.row(&EDGES, 129.0, "|30").row(&EDGES, 136.0, "点検||会").row(&EDGES, 156.0, "給食|5|総務課");
    assert_eq!(clean_leaves(document(&[page])), ["通学路点検 30", "給食 5"]);
}

#[test]
fn a_merged_name_may_wrap_beside_two_rows() {
    let page = Page::default().down(90.0, 150.0, &EDGES).across(50.0, 360.0, &[90.0, 110.0, 150.0]);
    let page = page.across(200.0, 360.0, &[130.0]).row(&EDGES, 127.0, "農林水産").row(&EDGES, 141.0, "業費");
    let page = lines(page, 104.0, &["款|項|金額（千円）", "|農業費|3", "|林業費|2"]);
    assert_eq!(clean_leaves(document(&[page])), ["農林水産業費/農業費 3", "農林水産業費/林業費 2"]);
}

/// 第1表 on the page that starts at `x`.
fn summary(page: Page, x: f32, side: &str, rows: [&str; 2]) -> Page {
    let edges = [x + 30.0, x + 130.0, x + 230.0, x + 330.0];
    let page = page.text(x + 30.0, 80.0, side).text(x + 230.0, 80.0, "（単位：千円）").down(90.0, 150.0, &edges);
    let page = page.across(edges[0], edges[3], &[90.0, 110.0, 130.0, 150.0]).row(&edges, 104.0, "款|項|金額");
    page.row(&edges, 124.0, rows[0]).row(&edges, 144.0, rows[1])
}

/// The 事項別明細書 across both pages, with its 款, 項 and 目 in boxes inside one another.
fn details(sum: u8) -> Page {
    let (left, right) = ([30.0, 42.0, 54.0, 200.0, 300.0], [450.0, 550.0, 620.0, 800.0]);
    let page =
        Page::default().text(30.0, 80.0, "歳出").down(90.0, 210.0, &[30.0, 200.0, 300.0]).down(90.0, 210.0, &right);
    let page = page.across(30.0, 300.0, &[90.0, 150.0, 210.0]).across(450.0, 800.0, &[90.0, 150.0, 210.0]);
    let page = page.down(110.0, 150.0, &[42.0]).down(170.0, 210.0, &[42.0]).down(130.0, 150.0, &[54.0]).down(
        190.0,
        210.0,
        &[54.0],
    );
    let page = page.across(42.0, 200.0, &[110.0, 170.0]).across(54.0, 200.0, &[130.0, 190.0]);
    let rows = ["款", "|項||本年度", "||目", "01 総務費|||#", "|01 管理費||#", "||01 企画費|#"];
    let rows = rows.iter().zip(0..).map(|(row, at)| (104.0 + 20.0 * at as f32, row.replace('#', &sum.to_string())));
    let page = rows.fold(page, |page, (y, row)| page.row(&left, y, &row));
    page.row(&right, 124.0, "区分|金額|説明").row(&right, 204.0, &format!("12 委託料|{sum}"))
}

#[test]
fn two_pages_on_a_sheet_are_read_apart_and_each_account_agrees_with_its_bill() {
    let account = |name: &str, sum: u8| {
        let bill = Page::default().text(450.0, 100.0, &format!("令和7年度みどり野町{name}予算"));
        let bill = bill.text(450.0, 120.0, &format!("第1条　歳入歳出予算の総額は、それぞれ{sum}千円と定める。"));
        let revenue =
            summary(Page::default(), 0.0, "歳入", [&format!("01 繰入金|01 繰入金|{sum}"), &format!("歳入合計||{sum}")]);
        [bill, summary(revenue, 421.0, "歳出", [&format!("01 総務費|01 管理費|{sum}"), &format!("歳出合計||{sum}")])]
    };
    let divider = |name: &str| Page::default().text(450.0, 100.0, name);
    let explained = [divider("一般会計"), details(50), divider("墓地管理会計"), details(7)];
    let pages = [&account("一般会計", 50)[..], &account("墓地管理会計", 7), &explained].concat();
    // The paper is made wide without moving what is on it.
    let file = String::from_utf8(document(&pages)).unwrap().replace("[0 0 842 842]", "[0 9 842 842]");
    let reading = read(file);
    assert_eq!(
        leaves(&reading),
        ["一般会計/総務費/管理費/企画費/委託料 50", "墓地管理会計/総務費/管理費/企画費/委託料 7"]
    );
    assert!(reading.totals.iter().all(|total| total.check == TotalCheck::Agrees), "{:?}", totals(&reading));
    assert_eq!(reading.notices, []);
}

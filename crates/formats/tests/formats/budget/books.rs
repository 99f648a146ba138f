//! The 歳出 tables of PDF budget books.

use shingi_core::{BudgetSide, Yen};
use shingi_formats::budget::{BudgetProblem, Hints};

use super::{clean_leaves, leaves, linkable, read, read_with, refusal, totals};
use crate::pdf_writer::{Page, document};

const MOKU: [f32; 5] = [20.0, 100.0, 160.0, 220.0, 280.0];
const LEAVES: [&str; 3] = [
    "総務費/総務管理費/企画費/旅費 100",
    "総務費/総務管理費/企画費/負担金補助及び交付金 1100",
    "総務費/総務管理費/交通安全対策推進費/委託料 300",
];

fn cover(title: &str) -> Page {
    Page::default().text(100.0, 100.0, title)
}

/// The 目 half of a 事項別明細書.
fn moku(page: Page, header: &str) -> Page {
    page.text(20.0, 60.0, "３　歳　出")
        .text(20.0, 80.0, "（款）2 総務費　（項）1 総務管理費")
        .text(270.0, 80.0, "（単位：千円）")
        .down(90.0, 260.0, &[&MOKU[..], &[340.0]].concat())
        .across(20.0, 340.0, &[90.0, 130.0, 200.0, 240.0, 260.0])
        .row(&MOKU, 114.0, header)
        .row(&MOKU, 144.0, "1 企画費|1,200|1,300|△100|1,200")
        .row(&MOKU, 214.0, "2 交通安全対策|300|0|300|300")
        .row(&MOKU, 228.0, "　推進費")
        .row(&MOKU, 254.0, "　　計|1,500|1,300|200|1,500")
}

/// The 節 and 説明 half, starting at `x`.
fn setsu(page: Page, x: f32) -> Page {
    let edges = [x, x + 80.0, x + 130.0, x + 330.0];
    page.down(90.0, 260.0, &[x, x + 130.0, x + 380.0])
        .down(110.0, 260.0, &[x + 80.0])
        .across(x, x + 380.0, &[90.0, 130.0, 200.0, 240.0, 260.0])
        .across(x, x + 130.0, &[110.0])
        .text(x + 60.0, 104.0, "節")
        .text(x + 200.0, 114.0, "説　　　明")
        .row(&edges, 124.0, "区　分|金　額")
        .row(&edges, 144.0, "8 旅費|100|○移住定住促進事業|900")
        .row(&edges, 158.0, "18 負担金補助|1,100|　　普通旅費|100")
        .row(&edges, 172.0, "　及び交付金||　　空き家の改修を助成する")
        .row(&edges, 186.0, "||○広報事業|300")
        .row(&edges, 214.0, "12 委託料|300|○通学路のカーブミラー及び")
        .row(&edges, 228.0, "||　防犯灯整備事業|300")
}

fn summary(side: &str, rows: [&str; 3]) -> Page {
    let edges = [20.0, 120.0, 220.0, 300.0];
    let page = Page::default().text(20.0, 80.0, side).text(220.0, 80.0, "（単位：千円）").down(90.0, 170.0, &edges);
    let page = page.across(20.0, 300.0, &[90.0, 110.0, 150.0, 170.0]).across(120.0, 300.0, &[130.0]).row(
        &edges,
        104.0,
        "款|項|金　額",
    );
    // The 款 is set in the middle of a cell as tall as its rows.
    let (kan, figure) = rows[0].split_once('|').unwrap();
    page.row(&edges, 134.0, kan).row(&edges[1..], 124.0, figure).row(&edges, 144.0, rows[1]).row(&edges, 164.0, rows[2])
}

const INITIAL: &str = "目|本年度|前年度|比　較|一般財源";

#[test]
fn one_page_and_facing_pages_give_the_same_tree() {
    let one_page = setsu(moku(Page::default(), INITIAL), 340.0);
    for pages in [
        vec![one_page.clone()],
        vec![one_page.sideways()],
        vec![moku(Page::default(), INITIAL), setsu(Page::default(), 30.0)],
        vec![moku(Page::default(), INITIAL), setsu(Page::default(), 30.0).down(130.0, 260.0, &[360.0])],
    ] {
        let file = document(&[vec![cover("令和7年度みどり野町一般会計予算")], pages].concat());
        assert_eq!(clean_leaves(&file), LEAVES);
        let reading = read(&file);
        assert_eq!(totals(&reading), ["みどり野町 令和7年度 歳出 1500"]);
        let linked = [
            "企画費 1200",
            "企画費/移住定住促進事業 900",
            "企画費/広報事業 300",
            "交通安全対策推進費 300",
            "交通安全対策推進費/通学路のカーブミラー及び防犯灯整備事業 300",
        ];
        assert_eq!(linkable(&reading), linked.map(|row| format!("総務費/総務管理費/{row}")));
        let named = |name: &str| reading.budget.items.iter().find(|item| item.name == name).unwrap();
        assert_eq!((named("企画費").last_year, named("企画費").change), (Some(Yen(1_300_000)), Some(Yen(-100_000))));
        assert_eq!(named("移住定住促進事業").description.as_deref(), Some("空き家の改修を助成する"));
    }
}

#[test]
fn summaries_revenue_and_schedules_are_not_counted_with_the_details() {
    let file = document(&[
        summary("歳　入", ["1 町税||1,500", "|1 町民税|1,500", "歳入合計||1,500"]),
        summary("歳　出", ["2 総務費||1,500", "|1 総務管理費|1,500", "歳出合計||1,500"]),
        summary("第２表　繰越明許費", ["8 土木費||70", "|1 河川費|70", "合計||70"]),
        summary("歳　出", ["2 総務費||1,500", "|1 総務管理費|1,500", "歳出合計||1,500"]),
        summary("継続費についての支出額、支出見込額、進行状況の調書", ["8 土木費||70", "|1 河川費|70", "合計||70"]),
        setsu(moku(Page::default(), INITIAL), 340.0),
    ]);
    assert_eq!(clean_leaves(&file), LEAVES);
    assert_eq!(
        leaves(&read_with(&file, &Hints { side: Some(BudgetSide::Revenue), ..Hints::default() })),
        ["町税/町民税 1500"]
    );
}

#[test]
fn a_supplementary_book_gives_the_changes() {
    let page = setsu(moku(Page::default(), "目|計|補正前の額|比　較|補正額"), 340.0);
    let reading = read(document(&[cover("令和7年度みどり野町一般会計補正予算（第2号）"), page]));
    assert_eq!(
        (leaves(&reading), totals(&reading)),
        (LEAVES.map(str::to_owned).to_vec(), vec!["みどり野町 令和7年度 補正予算 歳出 1500".to_owned()])
    );
}

#[test]
fn tables_ruled_with_characters_or_not_at_all_are_read() {
    let heading =
        || Page::default().text(20.0, 60.0, "第2款 総務費").text(20.0, 74.0, "第1項 総務管理費　（単位 千円）");
    let boxed = [
        "┌─────┬───┐",
        "│　　目　　│本年度│",
        "├─────┼───┤",
        "│１　企画費│１２０│",
        "│２　広報費│　３０│",
        "└─────┴───┘",
    ];
    let boxed =
        boxed.iter().zip(0..).fold(heading(), |page, (line, at)| page.text(20.0, 90.0 + 14.0 * at as f32, line));
    let bare = heading().row(&MOKU, 100.0, "目|本年度|前年度").row(&MOKU, 114.0, "1 企画費|120|9").row(
        &MOKU,
        128.0,
        "2 広報費|30|9",
    );
    for page in [boxed, bare] {
        assert_eq!(clean_leaves(document(&[page])), ["総務費/総務管理費/企画費 120", "総務費/総務管理費/広報費 30"]);
    }
}

#[test]
fn a_list_of_projects_is_read_where_there_is_no_book() {
    let edges = [20.0, 120.0, 200.0, 400.0];
    let page =
        cover("令和7年度予算 主な事業").down(110.0, 190.0, &edges).across(20.0, 400.0, &[110.0, 130.0, 170.0, 190.0]);
    let page = page.row(&edges, 124.0, "事業名|予算額（千円）|概要").row(&edges, 144.0, "||町道と歩道の").row(
        &edges,
        154.0,
        "除雪事業|1,200",
    );
    let reading = read(document(&[page.row(&edges, 164.0, "||雪を除く").row(&edges, 184.0, "給食事業|30|半額を補助")]));
    assert_eq!(leaves(&reading), ["除雪事業 1200", "給食事業 30"]);
    assert_eq!(reading.budget.items[0].description.as_deref(), Some("町道と歩道の雪を除く"));
}

#[test]
fn a_pdf_of_prose_is_not_a_budget() {
    assert!(matches!(
        refusal(document(&[cover("一般質問通告書")]), &Hints::default()),
        BudgetProblem::NoExpenditureTable
    ));
}

#[test]
fn levels_may_share_a_column_or_stand_as_headings_inside_the_table() {
    let edges = [20.0, 220.0, 300.0];
    let ruled = |upright: &[(f32, f32)]| {
        let page = Page::default().text(220.0, 80.0, "単位：千円").down(90.0, 210.0, &[20.0, 300.0]);
        let page = page.across(20.0, 300.0, &[90.0, 110.0, 130.0, 150.0, 170.0, 190.0, 210.0]);
        upright.iter().fold(page, |page, &(top, bottom)| page.down(top, bottom, &[220.0]))
    };
    let filled = |page: Page, rows: [&str; 6]| {
        rows.iter().zip(0..).fold(page, |page, (row, at)| page.row(&edges, 104.0 + 20.0 * at as f32, row))
    };
    let shared =
        ["款　項　目|本年度", "2 総務費|50", "　1 徴税費|30", "　　1 賦課費|30", "　2 選挙費|20", "　　1 啓発費|20"];
    let inside = [
        "（款）2 総務費　（項）1 徴税費",
        "目|本年度",
        "1 賦課費|30",
        "（款）2 総務費　（項）2 選挙費",
        "1 啓発費|20",
        "計|20",
    ];
    for page in [filled(ruled(&[(90.0, 210.0)]), shared), filled(ruled(&[(110.0, 150.0), (170.0, 210.0)]), inside)] {
        assert_eq!(clean_leaves(document(&[page])), ["総務費/徴税費/賦課費 30", "総務費/選挙費/啓発費 20"]);
    }
}

#[test]
fn a_number_in_the_middle_of_a_wrapped_name_belongs_to_it() {
    let edges = [20.0, 120.0, 220.0];
    let page = Page::default().down(90.0, 150.0, &edges).across(20.0, 220.0, &[90.0, 110.0, 150.0]).row(
        &edges,
        104.0,
        "款|金額（千円）",
    );
    let page = page.text(40.0, 126.0, "農林水産施設").row(&edges, 134.0, "11|70").text(40.0, 142.0, "災害復旧費");
    assert_eq!(clean_leaves(document(&[page])), ["農林水産施設災害復旧費 70"]);
}

#[test]
fn an_outline_of_the_budget_is_read_from_its_list_of_kan() {
    let edges = [50.0, 150.0, 250.0];
    let page = Page::default()
        .text(50.0, 70.0, "歳出（単位：千円）")
        .across(50.0, 250.0, &[80.0, 100.0, 140.0])
        .down(80.0, 140.0, &edges);
    let page = page.row(&edges, 95.0, "区分|予算額").row(&edges, 115.0, "議会費|10").row(&edges, 135.0, "総務費|50");
    assert_eq!(clean_leaves(document(&[page])), ["議会費 10", "総務費 50"]);
}

//! Following a member or a budget row across meetings.

use shingi_archive::{Activity, RowName};
use shingi_core::{Budget, BudgetItem, FiscalYear, Source, Yen};

use crate::{add, meeting, new_archive};

fn budget(year: i16, rows: &[(&str, &str, i64)]) -> Budget {
    let item = |(index, &(heading, name, yen)): (usize, &(&str, &str, i64))| BudgetItem {
        id: index.to_string(),
        name: name.into(),
        path: vec![heading.into()],
        yen: Some(Yen(yen)),
        year: Some(FiscalYear(year)),
        linkable: true,
        source: Source { file: format!("{year}.csv"), place: String::new() },
        ..BudgetItem::default()
    };
    Budget { items: rows.iter().enumerate().map(item).collect() }
}

#[test]
fn a_row_is_followed_under_a_new_heading_but_not_into_its_namesake() {
    let (_folder, mut archive) = new_archive();
    archive
        .add_budget(&budget(2025, &[("教育費", "管理費", 4), ("総務費", "管理費", 5), ("教育費", "図書事業", 6)]))
        .unwrap();
    archive
        .add_budget(&budget(2024, &[("総務費", "管理費", 1), ("教育費", "管理費", 2), ("総務費", "図書事業", 3)]))
        .unwrap();
    let figures = |name: &str, id: &str| {
        let row = RowName { id: id.into(), name: name.into(), government: None, year: Some(FiscalYear(2025)) };
        archive.row_history(&row).unwrap().items.iter().map(|item| item.yen.unwrap().0).collect::<Vec<_>>()
    };
    assert_eq!([figures("管理費", "0"), figures("管理費", "1"), figures("図書事業", "2")], [[2, 4], [1, 5], [3, 6]]);
}

#[test]
fn a_members_activity_follows_replacement_and_removal() {
    let (_folder, mut archive) = new_archive();
    let question = "学校給食費について伺います。補助を増やすべきではありませんか。";
    let first = add(
        &mut archive,
        [meeting("a", 1, &[question, "補助は続けます。"]), meeting("b", 2, &["賛成です。", "はい。"])],
    )
    .new[0];
    add(&mut archive, [meeting("a", 1, &[question, "学校給食費の補助には300万円を計上しました。"])]);
    let activity = archive.activity("甲野一郎", Some("みどり野町議会")).unwrap();
    assert_eq!(
        (activity[1].0.id, activity[1].1),
        (first, Activity { speeches: 1, exchanges: 1, amounts: 1, stances: 0 })
    );
    archive.remove(&[first]).unwrap();
    assert_eq!(archive.activity("甲野一郎", None).unwrap().len(), 1);
}

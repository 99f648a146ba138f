//! Following a member or a budget row across meetings.

use shingi_archive::{Activity, RowName, RowScope};

use crate::*;

#[test]
fn a_row_is_followed_under_a_new_heading_but_not_into_its_namesake() {
    let (_folder, archive) = new_archive();
    add(&archive, &budget("一般会計", &["教育費,管理費,4", "総務費,管理費,5", "教育費,図書事業,6"]));
    add(
        &archive,
        &budget("一般会計", &["総務費,管理費,1", "教育費,管理費,2", "総務費,図書事業,3"]).replace("7年度", "6年度"),
    );
    let rows = archive.rows("", RowScope::Budget("b1".parse().unwrap()), EVERY).unwrap();
    let figures = rows.iter().map(|row| {
        let history = archive.row_history(&RowName::of(&row.item)).unwrap();
        history.items.iter().map(|item| item.yen.unwrap().0 / 1000).collect_vec()
    });
    assert_eq!(figures.sorted().collect_vec(), [[1, 5], [2, 4], [3, 6]]);
}

#[test]
fn a_members_activity_follows_revision_and_removal() {
    let (_folder, archive) = new_archive();
    let question = "学校給食費について伺います。補助を増やすべきではありませんか。";
    add(&archive, &sitting(1, &[question, "補助は続けます。"]));
    add(&archive, &sitting(2, &["賛成です。", "はい。"]));
    add(&archive, &sitting(1, &[question, "補助は続けます。学校給食費の補助には300万円を計上しました。"]));
    let activity = archive.activity("甲野一郎", Some("みどり野町議会")).unwrap();
    assert_eq!(
        (activity[1].0.id, activity[1].1),
        (FIRST, Activity { speeches: 1, exchanges: 1, amounts: 1, stances: 0 })
    );
    archive.remove(&[id("1")]).unwrap();
    assert_eq!(archive.activity("甲野一郎", None).unwrap().len(), 1);
}

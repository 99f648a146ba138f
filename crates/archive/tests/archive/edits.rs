use shingi_archive::{Archive, Filter, MeetingId, Place, RowName};
use shingi_core::{Budget, BudgetItem, Source, Yen};
use shingi_dialogue::Passage;
use shingi_findings::{Change, Edit};
use shingi_money::{Agreement, Role};

use crate::{add, found, meeting, new_archive};

const DEBATE: [&str; 2] = [
    "学校給食費について伺います。補助を増やすべきではありませんか。",
    "学校給食費についてお答えします。補助に3,600万円を計上しました。今後も続けます。",
];

fn budget(rows: &[(&str, i64)]) -> Budget {
    let source = Source { file: "budget.csv".into(), place: String::new() };
    let item = |(index, &(name, yen)): (usize, &(&str, i64))| BudgetItem {
        id: index.to_string(),
        name: name.into(),
        yen: Some(Yen(yen)),
        linkable: true,
        source: source.clone(),
        ..BudgetItem::default()
    };
    Budget { items: rows.iter().enumerate().map(item).collect() }
}

fn assert_edited(archive: &Archive, id: MeetingId) {
    let loaded = archive.load(&[id]).unwrap();
    let findings = &loaded.records[0].findings;
    let mention = findings.mentions.last().unwrap();
    assert_eq!((mention.role, mention.link.unwrap().agreement), (Role::Claim, Agreement::OtherFigure));
    assert_eq!(loaded.budget.items[mention.link.unwrap().item].name, "図書購入事業");
    assert_eq!(findings.discussions[0].question.summary.to_string(), "補助の増額を。");
    assert!(findings.discussions[0].answers.is_empty());
    assert_eq!(findings.edits.len(), 4);
    let filter =
        Filter {
            role: Some("claim".parse().unwrap()), budget_row: Some("図書購入事業".into()), ..Filter::default()
        };
    assert_eq!(found(archive, "", &filter).len(), 1);
}

#[test]
fn edits_outlast_recomputing_removal_and_changed_files() {
    let (_folder, mut archive) = new_archive();
    let rows = budget(&[("学校給食費補助事業", 36_000_000), ("図書購入事業", 5)]);
    archive.add_budget(&rows).unwrap();
    let id = add(&mut archive, [meeting("a", 1, &DEBATE)]).new[0];
    let record = archive.load(&[id]).unwrap().records.remove(0);
    let amount = Place::of(&record.meeting, Passage { speech: 1, span: record.findings.mentions[0].amount.span });
    let question = Place::of(&record.meeting, record.findings.discussions[0].question.passage);
    for (at, change) in [
        (&amount, Change::Role(Role::Past)),
        (&amount, Change::Role(Role::Claim)),
        (&amount, Change::Link(Some(RowName::of(&rows.items[1])))),
        (&question, Change::Summary("補助の増額を。".into())),
        (&question, Change::Pairing(vec![])),
    ] {
        archive.edit(&Edit { at: at.clone(), change }).unwrap();
    }
    assert_edited(&archive, id);
    assert!(archive.edit(&Edit { at: question, change: Change::Role(Role::Past) }).is_err());

    archive.outdate_findings().unwrap();
    assert_eq!(add(&mut archive, []).recomputed, 1);
    assert_edited(&archive, id);

    archive.remove(&[id]).unwrap();
    let id = add(&mut archive, [meeting("a", 1, &DEBATE)]).new[0];
    assert_edited(&archive, id);

    archive.add_budget(&budget(&[("図書購入事業", 6), ("道路事業", 7)])).unwrap();
    add(
        &mut archive,
        [meeting("a", 1, &[&DEBATE[0].replace("増やす", "もっと増やす"), &format!("50円の話の後で、{}", DEBATE[1])])],
    );
    assert_edited(&archive, id);
    assert_eq!(archive.budgets().unwrap().len(), 1);

    for edit in archive.edit_rows(shingi_archive::EVERY).unwrap() {
        let (place, kind) = Place::from_key(&edit.id).unwrap();
        archive.undo(&place, kind).unwrap();
    }
    assert_eq!(archive.load(&[id]).unwrap().records[0].findings.discussions[0].answers.len(), 1);
}

#[test]
fn a_budget_added_later_links_earlier_meetings() {
    let (_folder, mut archive) = new_archive();
    add(&mut archive, [meeting("a", 1, &DEBATE)]);
    let rows = budget(&[("学校給食費補助事業", 36_000_000), ("図書購入事業", 5), ("道路事業", 7)]);
    assert_eq!([archive.add_budget(&rows).unwrap(), archive.add_budget(&rows).unwrap()], [1, 0]);
    assert_eq!(add(&mut archive, []).recomputed, 1);
    assert_eq!(archive.rows("給食", None, 0..5).unwrap()[0].mentions, 1);
    archive.remove_budget(archive.budgets().unwrap()[0].id).unwrap();
    assert!(archive.load(&[MeetingId(1)]).unwrap().records[0].findings.mentions[0].link.is_none());
}

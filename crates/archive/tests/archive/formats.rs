//! Archives as releases wrote them. Never make the files again. If this fails, users' archives would too.
//!
//! `version-1` holds the example with one correction of each kind. `version-1-corrected` holds it with more, and an
//! undated meeting, a text without speakers, a budget without scope, and a correction whose meeting was removed.
//! `version-2` is that one converted, with a revision, a removed budget and an undone correction besides.
//! `version-3` holds a meeting joined from two searches, and one whose earlier version was deleted for good.
//! `version-4` holds the example with a newsletter page that was edited.

use shingi_archive::{ArchiveError, ArchiveNotice, BudgetId, CorrectionId, State};
use shingi_findings::newsletter::{MemberPage, Placement, Room};
use shingi_money::Role;

use crate::*;

fn copy(name: &str) -> tempfile::TempDir {
    let packed = std::fs::read(format!("{}/tests/fixtures/{name}.sqlite.zst", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("archive.sqlite"), zstd::decode_all(&packed[..]).unwrap()).unwrap();
    folder
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn assert_corrected(archive: &Archive) {
    let findings = record(archive, FIRST).findings;
    let answers =
        |index: usize| findings.discussions[index].answers.iter().map(|it| it.summary.to_string()).collect_vec();
    assert_eq!(findings.discussions[0].question.summary.to_string(), "給食費を無料に。");
    assert_eq!([&answers(0)[1], &answers(1)[0]], ["10月から予約できる。"; 2]);
    assert!(answers(2).is_empty());
    let unlinked = findings.mentions.iter().find(|mention| mention.amount.yen.unwrap_or_default().0 == 93_500_000);
    assert_eq!(unlinked.unwrap().link, None);
    let corrected =
        Filter { role: "claim".parse().ok(), budget_row: Some("除雪対策事業".into()), ..Filter::default() };
    assert!(found(archive, "月額４，８００円", &corrected).iter().exactly_one().unwrap().contains("4,800円"));
    assert_eq!(links(archive, MeetingId(2)), ["街路灯更新事業"]);
}

#[test]
fn format_1_keeps_every_speech_and_row_and_is_searched_as_before() {
    for name in ["version-1", "version-1-corrected"] {
        let folder = copy(name);
        let dump = |sql: &str| {
            let db = database(&folder);
            let mut statement = db.prepare(sql).unwrap();
            statement.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap).collect_vec()
        };
        let kept = [
            "SELECT json_array(meeting, id, speaker, title, party, role, text) FROM speeches JOIN texts USING (number)",
            "SELECT json_array(id, file, head) FROM meetings",
            "SELECT json_array(budget, file, json) FROM budget_rows JOIN budgets ON budgets.id = budget",
        ];
        let (before, edits) = (kept.map(dump), dump("SELECT kind FROM edits ORDER BY rowid DESC"));
        let archive = Archive::open(folder.path()).unwrap();
        assert_eq!(kept.map(dump), before);
        assert_eq!(archive.corrections(false, EVERY).unwrap().iter().map(|it| it.row.kind).collect_vec(), edits);
        assert_eq!(
            statuses(&archive).iter().filter(|&&status| status != "applied").count(),
            usize::from(name != "version-1")
        );
        assert_eq!(
            [
                dump("PRAGMA journal_mode"),
                dump("PRAGMA integrity_check"),
                dump("SELECT \"table\" FROM pragma_foreign_key_check")
            ]
            .concat(),
            ["delete", "ok"]
        );
        assert_eq!(archive.budgets().unwrap()[0].yen.unwrap().0, 1_385_330_000);
        assert_eq!(archive.members("丙田", 0..9).unwrap()[0].activity.stances, 4);
        let holders =
            archive.meeting(FIRST).unwrap().speeches.iter().filter(|speech| speech.text.contains("給食")).count();
        assert_eq!(found(&archive, "給食", &Filter::default()).len(), holders);
    }
}

#[test]
fn older_formats_end_with_the_tables_of_a_new_archive() {
    let tables = |folder: &Path| {
        drop(Archive::create(folder).unwrap());
        let sql = "SELECT group_concat(name || sql, ';' ORDER BY name) FROM sqlite_schema";
        database(folder).query_row(sql, [], |row| row.get::<_, String>(0)).unwrap()
    };
    for name in ["version-1", "version-2", "version-3", "version-4"] {
        assert_eq!(tables(copy(name).path()), tables(tempfile::tempdir().unwrap().path()));
    }
}

#[test]
fn every_kind_of_correction_in_format_1_applies_and_then_follows_a_revision() {
    let folder = copy("version-1-corrected");
    let archive = Archive::open(folder.path()).unwrap();
    assert_corrected(&archive);
    assert_eq!(archive.notices(&[id("b2")]).unwrap()[0].kind(), Some(&ArchiveNotice::UnplacedBudget(BudgetId(2))));
    for name in ["minutes.txt", "budget.csv"] {
        assert_eq!(add(&archive, &example(name)).state, State::Duplicate);
    }
    assert!(archive.has_source(id("1")).unwrap() && !archive.has_source(id("2")).unwrap());
    assert_eq!(add(&archive, &example("minutes.txt").replace("引き続き健全な", "今後も健全な")).state, State::Revision);
    assert_corrected(&archive);

    let removed =
        "令和7年第2回みどり野町議会臨時会会議録\n令和7年4月8日\n○町長（甲野一郎君）　橋の補修に950万円を追加します。\n";
    assert_eq!(add(&archive, removed).item.id, id("5"));
    assert_eq!(record(&archive, MeetingId(5)).findings.mentions[0].role, Role::Opinion);
}

#[test]
fn changes_that_format_1_left_in_its_write_ahead_log_are_kept() {
    let folder = copy("version-1-corrected");
    let killed = database(&folder);
    killed.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    killed.execute_batch("UPDATE edits SET json = replace(json, '無料に', '無償に')").unwrap();
    drop(killed);
    assert!(folder.path().join("archive.sqlite-wal").metadata().unwrap().len() > 0);
    let findings = record(&Archive::open(folder.path()).unwrap(), FIRST).findings;
    assert_eq!(findings.discussions[0].question.summary.to_string(), "給食費を無償に。");
}

#[test]
fn format_2_opens_whole() {
    let folder = copy("version-2");
    let archive = Archive::open(folder.path()).unwrap();
    assert_corrected(&archive);
    for entry in archive.bin(EVERY).unwrap() {
        archive.restore(entry.id, false).unwrap();
    }
    archive.refresh().unwrap();
    assert_corrected(&archive);
    assert_eq!(archive.source(id("1")).unwrap().1, example("minutes.txt").as_bytes());
    assert_eq!(archive.item(id("b3")).unwrap().facts.words(), "みどり野町 令和6年度");
    archive.redo(CorrectionId(10)).unwrap();
    assert_eq!(record(&archive, FIRST).findings.mentions[0].role, Role::Example);
}

#[test]
fn format_2_is_read_where_it_cannot_be_converted() {
    let folder = copy("version-2");
    let file = folder.path().join("archive.sqlite");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();
    let archive = Archive::connect(folder.path(), Default::default()).unwrap();
    // An administrator may write all the same.
    assert!(matches!(archive.refresh(), Err(ArchiveError::ReadOnly) | Ok(_)));
    assert_corrected(&archive);
}

#[test]
fn format_3_still_knows_what_was_joined_and_what_was_deleted() {
    let folder = copy("version-3");
    let archive = Archive::open(folder.path()).unwrap();
    assert_eq!(archive.meeting(FIRST).unwrap().speeches.len(), 3);
    archive.add(vec![plain("old.txt", &sitting(1, &["伺います。前任者の横領です。お答えください。"]))], false).unwrap();
    assert_eq!((meetings(&archive).len(), found(&archive, "横領", &Filter::default())), (2, vec![]));
}

#[test]
fn format_4_keeps_the_newsletter_as_it_was_edited() {
    let folder = copy("version-4");
    let archive = Archive::open(folder.path()).unwrap();
    archive.refresh().unwrap();
    let record = record(&archive, FIRST);
    let page = MemberPage::all(&record, &[], Room::default()).remove(0);
    assert_eq!([&page.headline, &page.entries[0].subheading], ["子育ての負担を軽く", "学校の環境"]);
    let placements = page.entries.iter().take(3).map(|entry| entry.placement).collect_vec();
    assert_eq!(placements, [Placement::Printed, Placement::Dropped, Placement::Merged]);
}

#[test]
fn a_newer_foreign_or_missing_archive_is_refused_and_left_alone() {
    let (folder, _) = new_archive();
    database(&folder).pragma_update(None, "user_version", 5).unwrap();
    assert!(matches!(Archive::create(folder.path()), Err(ArchiveError::Newer(5))));
    assert!(matches!(Archive::open(&folder.path().join("none")), Err(ArchiveError::Missing)));
    std::fs::write(folder.path().join("archive.sqlite"), "a letter of some length, and no database").unwrap();
    assert!(matches!(Archive::create(folder.path()), Err(ArchiveError::Foreign)));
}

#[test]
fn what_format_1_misfiled_is_put_right_by_adding_it_again() {
    let folder = copy("version-1-corrected");
    let archive = Archive::open(folder.path()).unwrap();
    let hints = minutes::Hints { date: "2025-03-07".parse().ok(), ..Default::default() };
    let outcome =
        add_read(&archive, read("memo.txt", "議員控室の鍵は事務局で預かっています。\n", &hints, &Default::default()));
    assert_eq!((outcome.item.id, outcome.item.facts.words()), (id("3"), "2025-03-07 みどり野町議会".into()));
}

#[test]
fn a_file_is_known_by_its_words_where_format_1_kept_no_bytes() {
    let folder = copy("version-1");
    let archive = Archive::open(folder.path()).unwrap();
    let held = |text: &str| archive.held_in(text.as_bytes()).unwrap().iter().map(|item| item.id).collect_vec();
    assert_eq!([held(&example("minutes.txt")), held(&example("budget.csv"))], [[id("1")], [id("b1")]]);
    assert_eq!(held(&example("minutes.txt").replace("3月4日", "3月5日")), []);
}

//! What was deleted for good does not come back from a folder.

use shingi_archive::State;

use crate::*;

const ASKED: &str = "用地の取得について伺います。経緯をお答えください。";
const ANSWER: &str = "お答えします。前任者の横領がありました。調査を続けております。";

fn redacted(text: &str) -> String {
    text.replace("前任者の横領がありました。", "")
}

fn add_folder(archive: &Archive, texts: &[&str]) -> Vec<ItemOutcome> {
    let outcomes = archive.add(texts.iter().map(|text| plain("file", text)).collect(), false).unwrap();
    archive.refresh().unwrap();
    outcomes.into_iter().flat_map(|outcome| outcome.items.unwrap()).collect()
}

fn is_back(archive: &Archive) -> bool {
    !found(archive, "横領", &Filter::default()).is_empty()
}

#[test]
fn no_copy_or_excerpt_of_the_older_version_comes_back_unless_it_is_given_alone() {
    let ((folder, archive), old) = (new_archive(), sitting(1, &[ASKED, ANSWER]));
    add_folder(&archive, &[&old, &redacted(&old)]);
    archive.empty_bin().unwrap();
    archive.outdate().unwrap();
    let excerpt = volume(&[(1, "甲野一郎", ANSWER)]);
    for copy in [&old, &old.replace('\n', "\r\n"), &old.replace("伺います", "伺いたい"), &excerpt] {
        let outcome = add_folder(&archive, &[copy, &redacted(&old)]).remove(0);
        assert!(outcome.is_purged && outcome.item.id == id("1") && !is_back(&archive), "{copy}");
    }
    let file = std::fs::read(folder.path().join("archive.sqlite")).unwrap();
    assert!(memchr::memmem::find(&file, "横領".as_bytes()).is_none() && archive.bin(EVERY).unwrap().is_empty());
    let later = redacted(&old).replace("続けて", "なお続けて");
    assert_eq!(add_folder(&archive, &[&later])[0].state, State::Revision);
    assert_eq!(add_folder(&archive, &[&sitting(2, &[ASKED, ANSWER])])[0].state, State::Added);
    assert_eq!(add(&archive, &old).item.id, id("1"));
    assert_eq!(found(&archive, "横領", &Filter::default()).len(), 2);
}

#[test]
fn the_redaction_stands_in_whatever_order_versions_were_removed() {
    let old = sitting(1, &[ASKED, ANSWER]);
    let new = old.replace("前任者の横領がありました", "○○○○○○○○");
    for steps in [
        "old remove empty new",
        "old remove new empty",
        "old new empty remove",
        "old new remove empty",
        "old new empty remove empty",
    ] {
        for files in [[&*old, &new], [&new, &old]] {
            let (_folder, archive) = new_archive();
            for step in steps.split(' ') {
                match step {
                    "old" => drop(add(&archive, &old)),
                    "new" => drop(add(&archive, &new)),
                    "remove" => drop(archive.remove(&[id("1")]).unwrap()),
                    _ => drop(archive.empty_bin().unwrap()),
                }
            }
            add_folder(&archive, &files);
            assert!(!is_back(&archive) && meetings(&archive).len() == 1, "{steps}: {files:?}");
        }
    }
}

#[test]
fn a_file_of_several_days_is_not_kept_again_with_the_deleted_words() {
    let (_folder, archive) = new_archive();
    let old = volume(&[(1, "甲野一郎", ANSWER), (2, "丙田桜", "図書館について伺います。")]);
    add_folder(&archive, &[&old, &redacted(&old)]);
    archive.empty_bin().unwrap();
    add_folder(&archive, &[&old]);
    assert!(!is_back(&archive) && !archive.has_source(id("2")).unwrap());
    add_folder(&archive, &[&redacted(&old)]);
    assert_eq!(archive.source(id("2")).unwrap().1, redacted(&old).as_bytes());
}

#[test]
fn an_older_budget_does_not_come_back() {
    let (_folder, archive) = new_archive();
    let old = budget("一般会計", &["土木費,除雪対策事業,64000", "教育費,図書購入事業,900", "総務費,広報事業,1200"]);
    add_folder(&archive, &[&old, &old.replace("900", "950")]);
    archive.empty_bin().unwrap();
    assert!(add_folder(&archive, &[&old])[0].is_purged);
    assert_eq!(add_folder(&archive, &[&old.replace("一般会計", "水道事業特別会計")])[0].state, State::Added);
}

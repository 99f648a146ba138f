use shingi_archive::{ArchiveError, State};
use shingi_findings::Change;
use shingi_money::Role;

use crate::corrections::correct_amount;
use crate::*;

const SECRET: &str = "東山の鉱泉は枯れたそうで、調査に70万円かかります。";

#[test]
fn what_is_removed_comes_back_with_its_number_and_corrections() {
    let (_folder, archive) = new_archive();
    let text = sitting(1, &["伺います。", SECRET]);
    add(&archive, &text);
    correct_amount(&archive, 0, Change::Role(Role::Claim));
    assert!(matches!(archive.remove(&[id("1"), id("b1")]), Err(ArchiveError::NotFound(_))));
    let entry = archive.remove(&[id("1")]).unwrap().remove(0);
    assert!(entry.title.contains("2025-03-01 みどり野町議会"), "{entry:?}");
    assert_eq!((meetings(&archive), statuses(&archive)), (vec![], vec!["no_meeting"]));
    archive.restore(entry.id, false).unwrap();
    assert_eq!(record(&archive, FIRST).findings.mentions[0].role, Role::Claim);
    archive.remove(&[id("1")]).unwrap();
    let outcome = add(&archive, &text);
    assert_eq!((outcome.state, outcome.item.id, statuses(&archive)), (State::Added, id("1"), vec!["applied"]));
    assert_eq!(archive.bin(EVERY).unwrap(), []);
}

#[test]
fn two_sittings_taken_for_one_can_be_parted_again() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &["伺います。", SECRET]));
    correct_amount(&archive, 0, Change::Role(Role::Claim));
    let revised = sitting(1, &["伺います。", &SECRET.replace("70", "90")]);
    let earlier = add(&archive, &revised).replaced.remove(0);
    assert_eq!(archive.restore(earlier.id, true).unwrap().item.id, id("2"));
    assert_eq!(record(&archive, MeetingId(2)).findings.mentions[0].role, Role::Claim);
    assert_eq!((add(&archive, &revised).state, meetings(&archive)), (State::Duplicate, vec![1, 2]));
}

#[test]
fn emptying_the_bin_leaves_none_of_its_text_in_the_file() {
    let (folder, archive) = new_archive();
    add_all(
        &archive,
        vec![plain("volume.csv", &volume(&[(1, "己島健太", SECRET), (2, "丙田桜", "図書館について伺います。")]))],
    );
    correct_amount(&archive, 0, Change::Role(Role::Claim));
    archive.remove(&[id("1")]).unwrap();
    let emptied = archive.empty_bin().unwrap();
    assert_eq!((emptied.versions, emptied.corrections, emptied.sources_lost), (1, 1, 1));
    let file = std::fs::read(folder.path().join("archive.sqlite")).unwrap();
    // The last is how a compressed file or version starts.
    for trace in ["鉱泉".as_bytes(), "己島".as_bytes(), &[0x28, 0xb5, 0x2f, 0xfd]] {
        assert!(memchr::memmem::find(&file, trace).is_none(), "{}", String::from_utf8_lossy(trace));
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(found(&archive, "図書館", &Filter::default()).len(), 1);
}

#[test]
fn a_correction_that_no_longer_fits_keeps_no_struck_words_but_those_it_quotes() {
    let (folder, archive) = new_archive();
    add(&archive, &sitting(1, &["伺います。お答えください。", &format!("前任者の横領です。{SECRET}")]));
    correct_amount(&archive, 0, Change::Role(Role::Claim));
    assert_eq!(
        add(&archive, &sitting(1, &["伺います。お答えください。", &SECRET.replace("70", "90")])).state,
        State::Revision
    );
    assert_eq!(archive.empty_bin().unwrap().quoting, 1);
    let file = std::fs::read(folder.path().join("archive.sqlite")).unwrap();
    assert!(memchr::memmem::find(&file, "横領".as_bytes()).is_none());
}

use shingi_archive::{Archive, ArchiveError, Filter};

use crate::{add, found, meeting, new_archive};

const DEBATE: [&str; 3] = ["給食費について伺います。", "給食費の補助に3,600万円を計上しました。", "分かりました。"];

#[test]
fn a_meeting_comes_back_as_it_went_in_and_is_added_once() {
    let (_folder, mut archive) = new_archive();
    let ids = add(&mut archive, [meeting("a", 1, &DEBATE)]).new;
    assert_eq!(archive.load(&ids).unwrap().records[0].meeting, meeting("a", 1, &DEBATE));
    assert_eq!(add(&mut archive, [meeting("renamed", 1, &DEBATE)]).unchanged, ids);
    assert_eq!(add(&mut archive, [meeting("excerpt", 1, &DEBATE[..2])]).unchanged, ids);
}

#[test]
fn a_changed_file_replaces_its_meeting_under_the_same_number() {
    let (_folder, mut archive) = new_archive();
    let ids = add(&mut archive, [meeting("a", 1, &DEBATE)]).new;
    assert_eq!(add(&mut archive, [meeting("download (2)", 1, &[DEBATE[0], DEBATE[1], "再考を。"])]).replaced, ids);
    assert_eq!(add(&mut archive, [meeting("download (2)", 1, &["全く別の文。"])]).replaced, ids);
    assert_eq!(found(&archive, "", &Filter::default()), ["全く別の文。"]);
}

#[test]
fn a_whole_meeting_takes_the_place_of_its_excerpts() {
    let (_folder, mut archive) = new_archive();
    add(&mut archive, [meeting("hits", 1, &DEBATE[..1]), meeting("hits", 1, &DEBATE[2..])]);
    add(&mut archive, [meeting("whole", 1, &DEBATE)]);
    assert_eq!(found(&archive, "", &Filter::default()).len(), 3);
}

#[test]
fn a_reused_file_name_and_a_second_part_lose_nothing() {
    let (_folder, mut archive) = new_archive();
    add(&mut archive, [meeting("a", 1, &DEBATE)]);
    add(&mut archive, [meeting("a", 2, &DEBATE)]);
    add(&mut archive, [meeting("afternoon", 1, &["午後の質問です。"])]);
    add(&mut archive, [meeting("both", 3, &["一つ目の委員会。"]), meeting("both", 3, &["二つ目。"])]);
    assert_eq!(archive.meetings(&Filter::default()).unwrap().len(), 5);
    assert_eq!(archive.members("甲野", 0..10).unwrap()[0].meetings, 2);
}

#[test]
fn a_newer_or_missing_archive_is_refused() {
    let (folder, archive) = new_archive();
    drop(archive);
    rusqlite::Connection::open(folder.path().join("archive.sqlite"))
        .unwrap()
        .pragma_update(None, "user_version", 2)
        .unwrap();
    assert!(matches!(Archive::open(folder.path()), Err(ArchiveError::Newer(2))));
    assert!(matches!(Archive::create(folder.path()), Err(ArchiveError::Newer(2))));
    assert!(matches!(Archive::open(&folder.path().join("none")), Err(ArchiveError::Missing)));
}

#[test]
fn writers_at_once_lose_nothing_while_a_reader_reads() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for writer in ["a", "b"] {
            let folder = folder.path();
            scope.spawn(move || {
                let mut archive = Archive::create(folder).unwrap();
                for day in 1..=6 {
                    add(
                        &mut archive,
                        [meeting(
                            &format!("{writer}{day}"),
                            day,
                            &[&format!("橋{writer}。"), &format!("橋の答え{writer}。")],
                        )],
                    );
                    assert!(found(&Archive::open(folder).unwrap(), "橋", &Filter::default()).len().is_multiple_of(2));
                }
            });
        }
    });
    assert_eq!(found(&Archive::open(folder.path()).unwrap(), "橋", &Filter::default()).len(), 24);
}

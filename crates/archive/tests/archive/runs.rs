//! The hits of several searches in one sitting of the Diet.

use proptest::prelude::*;
use serde_json::json;
use shingi_archive::{Facts, Place, State};
use shingi_findings::{Change, Edit, place_of};
use shingi_money::Role;

use crate::*;

const SUBJECTS: [&str; 8] = ["灯台", "離島", "港湾", "林道", "漁礁", "堤防", "空港", "運河"];

/// All speeches open, name an amount and close in the same words.
fn speech(order: usize) -> String {
    format!("申し上げます。{}の整備を進めます。費用は三億円です。以上です。", SUBJECTS[order])
}

fn hits(orders: impl IntoIterator<Item = usize>) -> String {
    hits_saying(orders, speech)
}

fn hits_saying(orders: impl IntoIterator<Item = usize>, speech: fn(usize) -> String) -> String {
    let record = |order: usize| {
        let speaker = ["丙田桜", "甲野一郎"][order % 2];
        json!({"issueID": "1", "session": 300, "nameOfHouse": "衆議院", "nameOfMeeting": "架空委員会", "issue": "第1号",
               "date": "2025-03-04", "speechOrder": order + 1, "speaker": speaker,
               "speech": format!("○{speaker}君　{}", speech(order))})
    };
    json!({"speechRecord": orders.into_iter().map(record).collect_vec()}).to_string()
}

fn search(archive: &Archive, orders: impl IntoIterator<Item = usize>) -> Vec<ItemOutcome> {
    add_all(archive, vec![plain("hits.json", &hits(orders))]).remove(0).items.unwrap()
}

/// The speeches of each meeting, by their place in the sitting.
fn stored(archive: &Archive) -> Vec<Vec<usize>> {
    let order = |text: &str| (0..SUBJECTS.len()).find(|&order| speech(order) == text.trim()).unwrap();
    let orders = |id| archive.meeting(MeetingId(id)).unwrap().speeches.iter().map(|it| order(&it.text)).collect();
    meetings(archive).into_iter().map(orders).sorted().collect()
}

fn claims(archive: &Archive) -> Vec<String> {
    let claimed = found(archive, "", &Filter { role: "claim".parse().ok(), ..Filter::default() });
    claimed.iter().map(|text| text.trim().to_owned()).sorted().collect()
}

/// Corrects the first amount of the meeting, and gives its speech.
fn correct(archive: &Archive, id: MeetingId) -> String {
    let Record { meeting, findings } = record(archive, id);
    let at = place_of(&findings.mentions[0]);
    archive.correct(id, &[Edit { at: Place::of(&meeting, at), change: Change::Role(Role::Claim) }], &[]).unwrap();
    meeting.speeches[at.speech].text.trim().to_owned()
}

#[test]
fn a_run_joins_those_that_it_overlaps_and_keeps_their_corrections_and_files() {
    let (_folder, archive) = new_archive();
    search(&archive, [0, 1, 3, 5, 6]);
    let corrected = [1, 2, 3].map(|id| correct(&archive, MeetingId(id))).into_iter().sorted().collect_vec();
    assert!(search(&archive, 1..=5)[0].is_joined);
    assert_eq!(archive.empty_bin().unwrap().sources_lost, 0);
    archive.outdate().unwrap();
    archive.refresh().unwrap();
    assert_eq!((stored(&archive), claims(&archive)), (vec![(0..=6).collect()], corrected));
    assert_eq!(record(&archive, FIRST).findings.mentions.len(), 7);
    assert_eq!(search(&archive, 1..=5)[0].state, State::Duplicate);
    assert_eq!(archive.held_in(hits([0, 1, 3, 5, 6]).as_bytes()).unwrap()[0].id, id("1"));
}

#[test]
fn a_newer_reader_reaches_every_run_of_a_joined_meeting() {
    let (folder, archive) = new_archive();
    search(&archive, 0..=1);
    archive.set_facts(id("1"), &Facts { name: Some("架空の会".into()), ..Facts::default() }).unwrap();
    search(&archive, 1..=2);
    archive.empty_bin().unwrap();
    database(&folder).execute_batch("UPDATE texts SET text = text || '（拍手）'").unwrap();
    archive.outdate().unwrap();
    archive.refresh().unwrap();
    assert_eq!(stored(&archive), [[0, 1, 2]]);
}

#[test]
fn deleting_a_joined_meeting_deletes_all_its_files() {
    let (folder, archive) = new_archive();
    search(&archive, [0, 1, 7]);
    search(&archive, 1..=2);
    archive.empty_bin().unwrap();
    archive.remove(&[id("1")]).unwrap();
    archive.empty_bin().unwrap();
    let sources: u32 = database(&folder).query_row("SELECT count(*) FROM sources", [], |row| row.get(0)).unwrap();
    assert_eq!((stored(&archive), sources), (vec![vec![7]], 0));
}

#[test]
fn words_that_were_said_twice_stand_twice() {
    let saying =
        |order: usize| if order % 2 == 1 { "はい。".to_owned() } else { format!("はい。{}", speech(order)) };
    let searches = [&[1, 3, 5, 7][..], &[1, 2, 3, 5, 7], &[1, 3, 5, 6, 7], &[0]];
    for searches in searches.into_iter().permutations(4).step_by(5) {
        let (_folder, archive) = new_archive();
        for orders in &searches {
            add_all(&archive, vec![plain("hits.json", &hits_saying(orders.iter().copied(), saying))]);
        }
        assert_eq!(found(&archive, "はい", &Filter::default()).len(), 7, "{searches:?}");
    }
}

#[test]
fn runs_that_were_stored_apart_are_joined_when_one_is_added_again() {
    let (_folder, archive) = new_archive();
    search(&archive, 0..=1);
    let removed = archive.remove(&[id("1")]).unwrap().remove(0);
    search(&archive, 1..=2);
    archive.restore(removed.id, false).unwrap();
    search(&archive, 0..=1);
    assert_eq!(stored(&archive), [[0, 1, 2]]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_searches_each_speech_stands_once_with_its_correction(
        searches in prop::collection::vec((prop::collection::btree_set(0..SUBJECTS.len(), 1..7), any::<bool>()), 2..5),
    ) {
        let (_folder, archive) = new_archive();
        let (mut given, mut corrected) = (Vec::new(), Vec::new());
        for (orders, then_empty) in searches {
            search(&archive, orders.iter().copied());
            given.extend(orders);
            corrected.push(correct(&archive, MeetingId(*meetings(&archive).last().unwrap())));
            if then_empty {
                archive.empty_bin().unwrap();
                archive.outdate().unwrap();
                archive.refresh().unwrap();
            }
            prop_assert_eq!(stored(&archive).concat(), given.iter().copied().sorted().dedup().collect_vec());
            prop_assert_eq!(claims(&archive), corrected.iter().cloned().sorted().dedup().collect_vec());
        }
    }
}

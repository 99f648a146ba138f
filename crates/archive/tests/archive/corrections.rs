use serde_json::{Value, json};
use shingi_archive::{ArchiveError, CorrectionId, Place, RowChoice, RowScope, TrainingFile};
use shingi_dialogue::Passage;
use shingi_findings::{Change, Edit, place_of};
use shingi_money::Role;

use crate::*;

const DEBATE: [&str; 2] = [
    "学校給食費について伺います。補助を増やすべきではありませんか。次に、図書館について伺います。蔵書を増やすお考えはありますか。",
    "学校給食費についてお答えします。補助に3,600万円を計上しました。今後も続けます。次に、図書館についてお答えします。蔵書は毎年増やします。",
];
const ROWS: [&str; 4] = ["教育費,学校給食費補助事業,36000", "教育費,管理費,5", "総務費,管理費,7", "土木費,道路事業,9"];

pub fn correct_amount(archive: &Archive, index: usize, change: Change<Place, RowChoice>) {
    let Record { meeting, findings } = record(archive, FIRST);
    archive
        .correct(FIRST, &[Edit { at: Place::of(&meeting, place_of(&findings.mentions[index])), change }], &[])
        .unwrap();
}

/// Corrects turn `turn` of exchange `index`, in which 0 is the question.
fn correct_turn(archive: &Archive, index: usize, turn: usize, change: Change<Passage>) {
    let Record { meeting, findings } = record(archive, FIRST);
    let edit = Edit { at: findings.discussions[index].digests().nth(turn).unwrap().passage, change };
    archive.correct(FIRST, &[edit.rename(|&at| Some(Place::of(&meeting, at)), |_| None).unwrap()], &[]).unwrap();
}

fn summarise(archive: &Archive, index: usize, turn: usize, text: &str) {
    let question = Some(record(archive, FIRST).findings.discussions[index].question.passage);
    correct_turn(archive, index, turn, Change::Summary { question, text: text.into() });
}

fn link_to(archive: &Archive, heading: &str, name: &str) {
    let rows = archive.rows(name, RowScope::All, EVERY).unwrap();
    let number = rows.iter().find(|row| row.item.path == [heading]).unwrap().number;
    correct_amount(archive, 0, Change::Link(Some(RowChoice::Number(number))));
}

fn claims(archive: &Archive) -> Vec<usize> {
    let findings = record(archive, FIRST).findings;
    findings.mentions.iter().positions(|mention| findings.edited(place_of(mention)).contains(&"role")).collect()
}

#[test]
fn a_correction_never_moves_to_another_amount_that_reads_the_same() {
    let [first, second] = ["街路灯の更新には300万円を充てます。", "公園の遊具には300万円を充てます。"];
    let twins = ["第1工区には300万円を充てます。", "第2工区には300万円を充てます。"];
    for (old, new, expected) in [
        ([first, second].concat(), [first, &second.replace("300", "280")].concat(), vec![]),
        ([first, second].concat(), first.to_owned(), vec![]),
        ([first, second].concat(), [first, &second.replace("公園", "公園と学校")].concat(), vec![]),
        (twins.concat(), twins[0].to_owned(), vec![]),
        ([first, first].concat(), first.to_owned(), vec![]),
        ([first, second].concat(), [&first.replace("300", "280"), second].concat(), vec![1]),
        ([first, second].concat(), [second, first].concat(), vec![0]),
        ([first, second].concat(), ["ほかに300万円あります。", first, second].concat(), vec![2]),
    ] {
        let (_folder, archive) = new_archive();
        let [old, new] = [old, new].map(|answer| sitting(1, &["費用を伺います。内訳もお示しください。", &answer]));
        add(&archive, &old);
        correct_amount(&archive, 1, Change::Role(Role::Claim));
        assert_eq!(add(&archive, &new).item.id, id("1"), "{new}");
        let status = if expected.is_empty() { "words_changed" } else { "applied" };
        assert_eq!((claims(&archive), statuses(&archive)), (expected, vec![status]), "{new}");
        archive.restore(archive.last_binned(id("1")).unwrap(), false).unwrap();
        assert_eq!(claims(&archive), [1], "{new}");
    }
}

#[test]
fn a_correction_belongs_to_one_sitting_though_another_has_the_same_speech() {
    let (_folder, archive) = new_archive();
    for question in ["街路灯の費用は。", "公園の遊具はどうですか。"] {
        add(&archive, &sitting(1, &[question, "300万円です。"]));
    }
    correct_amount(&archive, 0, Change::Role(Role::Claim));
    assert_eq!([FIRST, MeetingId(2)].map(|id| record(&archive, id).findings.edits.len()), [1, 0]);
}

#[test]
fn a_link_follows_its_name_and_path_and_never_an_id() {
    let (_folder, archive) = new_archive();
    let numbered = |rows: &[&str]| {
        let rows = (1..).zip(rows).map(|(number, row)| format!("{number},{row}")).collect_vec();
        budget("一般会計", &rows.iter().map(String::as_str).collect_vec()).replace("款,", "id,款,")
    };
    add_all(&archive, vec![plain("m", &sitting(1, &DEBATE)), plain("b", &numbered(&ROWS))]);
    add(&archive, &budget("介護保険特別会計", &["総務費,管理費,3", "給付費,居宅事業,80"]));
    link_to(&archive, "総務費", "管理費");
    let linked = || {
        let loaded = archive.load(&[FIRST]).unwrap();
        loaded.records[0].findings.mentions[0].link.and_then(|link| loaded.budget.items[link.item].yen).map(|yen| yen.0)
    };
    add(&archive, &numbered(&[ROWS[3], ROWS[2], ROWS[1], ROWS[0]]));
    assert_eq!((linked(), statuses(&archive)), (Some(7_000), vec!["applied"]));
    add(&archive, &numbered(&[ROWS[3], ROWS[1], ROWS[0]]));
    assert_eq!((linked(), statuses(&archive)), (Some(36_000_000), vec!["no_row"]));
    archive.remove(&[id("b1")]).unwrap();
    assert_eq!(linked(), None);
    add(&archive, &numbered(&ROWS));
    assert_eq!((linked(), statuses(&archive)), (Some(7_000), vec!["applied"]));
}

#[test]
fn two_questions_that_share_an_answer_keep_their_own_summaries() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &DEBATE));
    let Record { meeting, findings } = record(&archive, FIRST);
    let shared = findings.discussions[0].answers[0].passage;
    correct_turn(&archive, 1, 0, Change::Pairing(vec![shared]));
    summarise(&archive, 0, 1, "補助は続ける。\n額は同じ。");
    summarise(&archive, 1, 1, "蔵書には触れず。");
    let answers =
        record(&archive, FIRST).findings.discussions.iter().map(|it| it.answers[0].summary.to_string()).collect_vec();
    assert_eq!(answers, ["補助は続ける。\n額は同じ。", "蔵書には触れず。"]);
    let unplaced =
        Edit { at: Place::of(&meeting, shared), change: Change::Summary { question: None, text: "両方。".into() } };
    assert!(matches!(archive.correct(FIRST, &[unplaced], &[]), Err(ArchiveError::SeveralQuestions)));
}

#[test]
fn a_pairing_outlasts_rewording_and_a_summary_of_changed_words_does_not() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &DEBATE));
    correct_turn(&archive, 1, 0, Change::Pairing(vec![]));
    summarise(&archive, 0, 1, "3,600万円を計上。");
    add(&archive, &sitting(1, &DEBATE).replace("蔵書を増やす", "蔵書をもっと増やす"));
    assert_eq!(
        (statuses(&archive), record(&archive, FIRST).findings.discussions[1].answers.len()),
        (vec!["applied"; 2], 0)
    );
    add(&archive, &sitting(1, &DEBATE).replace("3,600", "2,600").replace("蔵書を増やす", "蔵書をもっと増やす"));
    assert_eq!(statuses(&archive), ["applied", "words_changed"]);
    assert!(archive.load(&[FIRST]).unwrap().notices[0].to_string().contains("no longer fit"));
}

#[test]
fn undoing_twice_undoes_one_and_can_be_undone() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &DEBATE));
    let untouched = record(&archive, FIRST);
    summarise(&archive, 0, 0, "増額を。");
    [Role::Past, Role::Claim].into_iter().for_each(|role| correct_amount(&archive, 0, Change::Role(role)));
    [3, 3].into_iter().for_each(|id| archive.undo(CorrectionId(id)).unwrap());
    assert_eq!(statuses(&archive), ["applied", "undone", "undone"]);
    [3, 2].into_iter().for_each(|id| archive.redo(CorrectionId(id)).unwrap());
    assert_eq!(
        (statuses(&archive), record(&archive, FIRST).findings.mentions[0].role),
        (vec!["applied", "applied", "undone"], Role::Past)
    );
    [1, 2].into_iter().for_each(|id| archive.undo(CorrectionId(id)).unwrap());
    assert_eq!(record(&archive, FIRST), untouched);
}

#[test]
fn only_what_the_user_set_is_exported_as_a_label() {
    let (_folder, archive) = new_archive();
    add_all(&archive, vec![plain("m", &sitting(1, &DEBATE)), plain("b", &budget("一般会計", &ROWS))]);
    let labels = || {
        let file: Value =
            serde_json::from_slice(&archive.training_file(TrainingFile::Amounts).unwrap().unwrap()).unwrap();
        let amount = &file["local"][0]["proceeding"][1]["moneyExpressions"][0];
        json!([amount["argumentClass"].is_string(), amount["relatedID"].is_array(), amount["strictID"].is_array()])
    };
    link_to(&archive, "土木費", "道路事業");
    assert_eq!(labels(), json!([false, true, true]));
    archive.undo(CorrectionId(1)).unwrap();
    correct_amount(&archive, 0, Change::Role(Role::Claim));
    assert_eq!(labels(), json!([true, false, false]));
}

#[test]
fn a_correction_does_not_pass_to_a_like_sentence_whose_figure_became_the_same() {
    let (_folder, archive) = new_archive();
    let text = |first: u32, second: u32| {
        let [first, second] = [first, second].map(|yen| format!("補正額は{yen}万円です。"));
        sitting(
            1,
            &["橋について伺います。額はいくらですか。", &first, "次は学校です。こちらも額を示してください。", &second],
        )
    };
    add(&archive, &text(500, 300));
    correct_amount(&archive, 0, Change::Role(Role::Claim));
    assert_eq!(add(&archive, &text(480, 500)).item.id, id("1"));
    assert_eq!((claims(&archive), statuses(&archive)), (vec![], vec!["words_changed"]));
}

//! Which files are one meeting.

use itertools::Itertools;
use shingi_archive::{EVERY, Facts, Filter, Refusal, State};
use shingi_core::{Date, Message};
use shingi_formats::minutes::Hints;

use crate::*;

const DEBATE: [&str; 3] = ["給食費について伺います。", "給食費の補助に3,600万円を計上しました。", "分かりました。"];

fn formula(proposal: &str) -> String {
    let chair = "○議長（乙川花子君）";
    format!(
        "みどり野町議会臨時会会議録\n令和7年7月2日\n{chair}　これより会議を開きます。会期は本日限りとします。説明を求めます。\n\
         ○町長（甲野一郎君）　本日はお集まりいただき、ありがとうございます。{proposal}よろしく御審議をお願いします。\n\
         {chair}　質疑を終わります。討論を終わります。本案は原案のとおり決しました。これで閉会します。\n"
    )
}

/// Sixty sentences, all different.
fn long_debate() -> Vec<String> {
    let places = ["北", "南", "東", "西", "中", "本"].into_iter().cartesian_product("桜松梅杉竹栗柿桃菊萩".chars());
    places.map(|(side, tree)| format!("{side}{tree}地区の集会所は、屋根の傷みが進んでおります。")).collect()
}

fn told(date: Option<i8>, assembly: Option<&str>) -> Hints {
    Hints { date: date.map(|day| Date::new(2025, 3, day).unwrap()), assembly: assembly.map(Into::into), name: None }
}

#[test]
fn a_meeting_comes_back_as_it_was_read_with_its_file() {
    let ((_folder, archive), text) = (new_archive(), sitting(1, &DEBATE));
    add(&archive, &text);
    let read = minutes::read("download.txt", text.as_bytes(), &Hints::default()).unwrap().meetings.remove(0);
    assert_eq!(record(&archive, FIRST).meeting, shingi_core::Meeting { number: Some(1), ..read });
    assert_eq!(archive.source(id("1")).unwrap().1, text.as_bytes());
}

#[test]
fn a_copy_is_a_duplicate_whatever_its_name_encoding_or_line_ends() {
    let ((_folder, archive), text) = (new_archive(), sitting(1, &DEBATE).replace("補助に", "補助に、"));
    add(&archive, &text);
    for copy in [
        text.replace('、', "，"),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace("3,600", "３，６００"),
    ] {
        assert_eq!(add_read(&archive, plain("copy (2).txt", &copy)).state, State::Duplicate);
    }
    assert_eq!((meetings(&archive), archive.bin(EVERY).unwrap().len()), (vec![1], 0));
}

#[test]
fn other_sittings_of_the_day_are_kept_under_the_same_file_name() {
    let (_folder, archive) = new_archive();
    let template = |subject: &str, yen| {
        sitting(1, &[&format!("{subject}対策について伺います。費用はいくらですか。"), &format!("{yen}万円です。")])
    };
    let texts = [
        formula("給水車の購入に1,800万円を追加するものです。"),
        formula("台風被害の復旧に7,300万円を追加するものです。"),
        formula("給食車の更新に1,900万円を追加するものです。"),
        formula("議案第8号は、2,400万円を追加するものです。"),
        formula("議案第9号は、870万円を追加するものです。"),
        template("除雪", 640),
        template("防犯", 480),
        sitting(1, &DEBATE),
        sitting(2, &DEBATE),
    ];
    for text in &texts {
        assert_eq!(add(&archive, text).state, State::Added, "{text}");
    }
    assert!(texts.iter().all(|text| add(&archive, text).state == State::Duplicate));
    assert_eq!(meetings(&archive).len(), texts.len());
}

#[test]
fn a_revision_keeps_the_number_and_its_earlier_version_goes_to_the_bin() {
    let long = long_debate();
    let reworded = [&long[..58], &["道路のことも申し添えます。".to_owned()]].concat();
    for (old, new) in [
        (sitting(1, &DEBATE), sitting(1, &DEBATE).replace("3,600", "3,800")),
        (sitting(1, &DEBATE), sitting(1, &DEBATE).replace("補助に", "補助には、新たに")),
        (sitting(1, &DEBATE), sitting(1, &DEBATE).replace("丙田桜", "丙田梅")),
        (sitting(1, &DEBATE), sitting(1, &[DEBATE[0], DEBATE[1], DEBATE[2], "以上です。"])),
        (sitting(1, &[DEBATE[0], "計上しました。あなたは無知だ。"]), sitting(1, &[DEBATE[0], "計上しました。"])),
        (sitting(1, &[&long.concat(), "直します。"]), sitting(1, &[&reworded.concat(), "順に直します。"])),
        (
            sitting(1, &[DEBATE[0], "はい、70万円です。あなたは無知だ。以上です。"]),
            sitting(1, &[DEBATE[0], "はい、90万円です。以上です。"]),
        ),
        (
            sitting(1, &[DEBATE[0], "計上しました。あなたは無知だ。"]),
            sitting(1, &[DEBATE[0], "計上しました。○○○○○○。"]),
        ),
        (
            sitting(1, &[DEBATE[0], "計上しました。無知だ。以上です。"]),
            sitting(1, &[DEBATE[0], "計上しました。〔発言取消し〕以上です。"]),
        ),
        (sitting(1, &[DEBATE[0], DEBATE[1], "無知ですね。", "取り消しを。", DEBATE[2]]), sitting(1, &DEBATE)),
        (
            formula("")
                .replace("町長（甲野一郎君）", "議長（乙川花子君）")
                .replace("よろしく", &(long.concat() + "4月によろしく")),
            formula("")
                .replace("町長（甲野一郎君）", "議長（乙川花子君）")
                .replace("よろしく", &(long.concat() + "5月によろしく")),
        ),
        (turns(&[&long.concat()]), sitting(1, &[&reworded.concat()])),
    ] {
        let (_folder, archive) = new_archive();
        add(&archive, &old);
        let outcome = add_read(&archive, plain("another name.txt", &new));
        assert_eq!((outcome.state, outcome.item.id), (State::Revision, id("1")), "{new}");
        assert_eq!(outcome.replaced, archive.bin(EVERY).unwrap());
        archive.restore(outcome.replaced[0].id, false).unwrap();
        assert_eq!(archive.source(id("1")).unwrap().1, old.as_bytes());
    }
}

#[test]
fn a_folder_with_both_versions_can_be_added_again_and_again() {
    let (_folder, archive) = new_archive();
    let [old, new] = ["3,600", "3,800"].map(|yen| sitting(1, &DEBATE).replace("3,600", yen));
    add_all(&archive, vec![plain("old", &old), plain("new", &new)]);
    for files in [[&old, &new], [&new, &old], [&old, &old]] {
        add_all(&archive, files.map(|text| plain("file", text)).into());
        assert_eq!((found(&archive, "3,800", &Filter::default()).len(), archive.bin(EVERY).unwrap().len()), (1, 1));
    }
    assert_eq!(add(&archive, &old).state, State::Revision);
}

#[test]
fn excerpts_give_way_to_the_whole_and_are_not_stored_beside_it() {
    let (_folder, archive) = new_archive();
    let whole = sitting(1, &DEBATE);
    let parts = [sitting(1, &DEBATE[..1]), sitting(1, &DEBATE[2..])];
    parts.iter().for_each(|part| drop(add(&archive, part)));
    assert_eq!(add(&archive, &whole).replaced.len(), 2);
    for excerpt in [&parts[0], &parts[1], whole.split("を計上").next().unwrap()] {
        assert_eq!(add(&archive, excerpt).state, State::Excerpt, "{excerpt}");
    }
    assert_eq!(found(&archive, "", &Filter::default()).len(), 3);
}

#[test]
fn the_same_file_with_other_facts_is_put_right_and_a_blank_erases_nothing() {
    let ((_folder, archive), text) = (new_archive(), turns(&DEBATE));
    let add_told = |text: &str, hints: Hints| add_read(&archive, read("a.txt", text, &hints, &Default::default()));
    add_told(&text, told(Some(4), Some("あおば市議会")));
    let outcome = add_told(&text, told(Some(5), Some("みどり野町議会")));
    assert_eq!(outcome.earlier_facts.unwrap().words(), "2025-03-04 あおば市議会");
    assert_eq!(add_told(&text, told(None, None)).state, State::Duplicate);
    assert_eq!(add_told(&text.replace("3,600", "3,800"), told(None, None)).state, State::Revision);
    assert_eq!(
        (meetings(&archive), archive.item(id("1")).unwrap().facts.words()),
        (vec![1], "2025-03-05 みどり野町議会".into())
    );
    let as_read =
        minutes::read("a.txt", text.replace("3,600", "3,800").as_bytes(), &told(Some(5), Some("みどり野町議会")));
    assert_eq!(archive.meeting(FIRST).unwrap().speeches, as_read.unwrap().meetings[0].speeches);
}

#[test]
fn a_date_that_the_user_set_outlasts_the_file_that_says_otherwise() {
    let ((_folder, archive), text) = (new_archive(), sitting(1, &DEBATE));
    add(&archive, &text);
    let date = Date::new(2025, 3, 11).ok();
    archive.set_facts(id("1"), &Facts { date, ..Facts::default() }).unwrap();
    assert_eq!(add(&archive, &text).state, State::Duplicate);
    assert_eq!(add(&archive, &text.replace("3,600", "3,800")).state, State::Revision);
    archive.set_facts(id("1"), &Facts { name: Some("3月会議".into()), ..Facts::default() }).unwrap();
    assert_eq!(
        archive.restore(archive.last_binned(id("1")).unwrap(), false).unwrap().item.facts.name.unwrap(),
        "3月会議"
    );
    archive.outdate().unwrap();
    archive.refresh().unwrap();
    assert_eq!((meetings(&archive), archive.meeting(FIRST).unwrap().date), (vec![1], date));
}

#[test]
fn what_may_be_a_revision_is_kept_beside_and_named_until_the_user_says() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &DEBATE));
    let outcome = add(&archive, &sitting(1, &[DEBATE[0], DEBATE[1], "再考を求めます。"]));
    assert_eq!((outcome.state, outcome.resembles.unwrap().id), (State::Added, id("1")));
    assert_eq!(add(&archive, &sitting(2, &DEBATE)).resembles.unwrap().id, id("1"));
    archive.replace(id("1"), id("2")).unwrap();
    assert_eq!(
        (meetings(&archive), archive.meeting(FIRST).unwrap().speeches[2].text.trim()),
        (vec![1, 3], "再考を求めます。")
    );
}

#[test]
fn a_text_without_speakers_is_stored_only_when_confirmed() {
    let ((_folder, archive), list) = (new_archive(), "持ち物は、筆記用具と上履きです。\n");
    assert_eq!(add_all(&archive, vec![plain("memo.txt", list)]).remove(0).items, Err(Refusal::NoSpeakers));
    assert!(meetings(&archive).is_empty());
    assert_eq!(add_read(&archive, plain("memo.txt", list).confirmed(true)).state, State::Added);
    assert_eq!(add(&archive, list).state, State::Duplicate);
}

#[test]
fn two_overlapping_stretches_of_a_sitting_are_joined() {
    let ((_folder, archive), long) = (new_archive(), long_debate().concat());
    add(&archive, &volume(&[(1, "丙田桜", &long), (1, "甲野一郎", "来年度から順次、修繕に着手いたします。")]));
    let outcome = add(
        &archive,
        &volume(&[(1, "己島健太", "関連して、私からも現状をお尋ねしておきたい。"), (1, "丙田桜", &long)]),
    );
    assert!(outcome.is_joined);
    let speakers = archive.meeting(FIRST).unwrap().speeches.into_iter().filter_map(|it| it.speaker).collect_vec();
    assert_eq!((meetings(&archive), speakers.join(" ")), (vec![1], "己島健太 丙田桜 甲野一郎".into()));
}

#[test]
fn an_excerpt_that_may_be_meant_as_a_revision_waits_in_the_bin() {
    let (_folder, archive) = new_archive();
    add(&archive, &sitting(1, &DEBATE));
    let [first, again] = [(); 2].map(|()| add(&archive, &sitting(1, &DEBATE[..2])));
    assert_eq!((first.state, first.binned, archive.bin(EVERY).unwrap().len()), (State::Excerpt, again.binned, 1));
    archive.restore(first.binned.unwrap(), false).unwrap();
    assert_eq!((meetings(&archive), archive.meeting(FIRST).unwrap().speeches.len()), (vec![1], 2));
}

#[test]
fn a_refusal_names_flags_only_on_the_command_line() {
    for refusal in [Refusal::NoSpeakers, Refusal::NoGovernment, Refusal::NoYear, Refusal::NoScope] {
        assert!(refusal.to_string().starts_with(&refusal.english()) && refusal.to_string().contains("--"));
        assert!(!(refusal.english() + &refusal.japanese()).contains("--"));
    }
}

#[test]
fn a_file_need_not_be_read_again_while_all_of_it_is_in_use_as_it_was_read() {
    let ((_folder, archive), text) = (new_archive(), volume(&[(1, "丙田桜", DEBATE[0]), (2, "甲野一郎", DEBATE[1])]));
    let known =
        |hints: Hints| archive.stored_files(&hints).unwrap().outcome("b.csv", text.as_bytes()).map(|it| it.items);
    add_all(&archive, vec![plain("a.csv", &text)]);
    assert_eq!(known(Hints::default()), Some(add_all(&archive, vec![plain("b.csv", &text)]).remove(0).items));
    assert_eq!(known(told(Some(9), None)), None);
    archive.remove(&[id("2")]).unwrap();
    assert_eq!(known(Hints::default()), None);
}

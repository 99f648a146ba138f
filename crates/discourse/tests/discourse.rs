//! Acts, people and governments in a fictional town.

use shingi_core::SpeakerRole::{self, Chair, Member, Official, Unknown};
use shingi_core::{Government, Meeting, Speech};
use shingi_discourse::{
    Act, Marker, Opening, OwnGovernment, Parties, Person, acts_by, before_asking, is_person, is_speaker, roles,
    stage_notes,
};
use shingi_japanese::Document;

/// The acts of the first sentence, each with its subject.
fn read(role: SpeakerRole, text: &str) -> String {
    let document = Document::new(text);
    let name = |(_, act)| match act {
        Act::AnnouncesTopic(subject) => format!("topic:{}", subject.slice(text)),
        Act::RepeatsQuestion(asked) => format!("repeats:{}", asked.slice(text)),
        Act::Asks(force) => format!("{force:?}"),
        _ => format!("{act:?}"),
    };
    acts_by(document.sentence(0).unwrap(), role).into_iter().map(name).collect::<Vec<_>>().join(" ")
}

fn check(roles: &[SpeakerRole], cases: &[(&str, &str)]) {
    let wrong = |role: SpeakerRole| {
        let read = cases.iter().map(move |&(text, right)| (role, text, read(role, text), right));
        read.filter(|(_, _, found, right)| found != right)
    };
    let wrong: Vec<_> = roles.iter().copied().flat_map(wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn speech(name: &str, title: &str, role: SpeakerRole, text: &str) -> Speech {
    Speech { speaker: Some(name.into()), title: Some(title.into()), role, text: text.into(), ..Speech::default() }
}

#[test]
fn a_topic_or_a_repeated_question_is_no_assertion() {
    check(
        &[Official, Unknown],
        &[
            ("次に、渡し船の廃止についてお尋ねがありました。", "topic:渡し船の廃止"),
            ("2点目の温泉の改修についてですが、秋に始めます。", "topic:温泉の改修 States"),
            ("次に、温泉の改修でございますが、秋に始めます。", "topic:温泉の改修 States"),
            ("渡し船に関する御質問にお答えします。", "topic:渡し船"),
            ("渡し船を残すべきとの御質問ですが、その予定はありません。", "repeats:渡し船を残すべき States"),
            ("便を増やせないかというお尋ねにつきましては、検討します。", "repeats:便を増やせないか States"),
            ("運賃が高いとの御指摘をいただきました。", "repeats:運賃が高い"),
            ("運賃についてお尋ねを頂戴をいたしました。", "topic:運賃"),
            ("次に、渡し船の（発言する者あり）廃止につ\nいてであります。", "topic:渡し船の（発言する者あり）廃止"),
        ],
    );
}

#[test]
fn what_only_looks_like_a_set_phrase_states() {
    check(
        &[Official, Unknown],
        &[
            ("渡し船については、来年度に廃止します。", "States"),
            ("利用者から運賃が高いとの御指摘をいただきました。", "States"),
            ("御指摘のとおり、桟橋は傷んでおります。", "States"),
            ("大変危険ですが、通行は止めません。", "States"),
            ("利用者は50人ですが、運航を続けます。", "States"),
            ("計画は秋にお示しいたします。", "States"),
            ("住民の声を伺ってまいります。", "States"),
            ("厳しい財政状況ですが、橋は直します。", "States"),
            ("県が直すと伺っております。", "States"),
        ],
    );
    check(&[Official], &[("今後、利用者の意見を伺います。", "States"), ("残すべきと考えます。", "States")]);
}

#[test]
fn questions_have_a_force() {
    check(
        &[Member, Unknown],
        &[
            ("桟橋はいつ直すのか伺います。", "Formal"),
            ("費用をお示しください。", "Formal"),
            ("費用について御答弁ください。", "Formal"),
            ("費用を伺いたいのですが、よろしくお願いします。", "Formal Greets"),
            ("町長の見解を改めて求めます。", "Formal"),
            ("桟橋はいつ直すのですか。", "Direct"),
            ("桟橋はいつ直るのか、お願いします。", "Direct"),
            ("秋に直すということですか、町長。", "Direct"),
            ("秋に直すという理解でよろしいですね。", "Direct"),
            ("早期の改修を要望します。", "Wish"),
            ("危険ではないでしょうか。", "Rhetorical"),
            ("桟橋は傷んでいますが、いつ直すのですか。", "States Direct"),
            ("次に、渡し船について伺います。", "topic:渡し船 Formal"),
            ("橋は危険ですが、町長の考えを伺い、質問を終わります。", "States Formal"),
        ],
    );
    assert_eq!(before_asking("費用をお示しください"), Some("費用を"));
    assert_eq!(before_asking("記録を開示してください"), None);
}

#[test]
fn talk_about_the_talk_is_told_apart() {
    check(
        &[Unknown],
        &[
            ("御答弁ありがとうございました。", "Greets"),
            ("みどりの会の山田太郎です。", "Greets"),
            ("次に進みます。", "LeadsIn"),
            ("以上で質問を終わります。", "Greets"),
            ("通告に従い、3点質問します。橋が傷んでいます。", "LeadsIn"),
            ("乙川議員の御質問にお答えします。", "LeadsIn"),
            ("その他の御質問には、担当課長からお答えします。", "Defers"),
            ("〔町長　甲野一郎君登壇〕", "Note"),
        ],
    );
    let text = "直します（令和7年度）。（拍手）";
    assert_eq!(stage_notes(text).map(|note| note.slice(text)).collect::<Vec<_>>(), ["（拍手）"]);
    assert_eq!(
        Opening::of("それでは、2点目は、橋です"),
        Opening { marker: Marker::Next, is_numbered: true, rest: "橋です" }
    );
}

#[test]
fn parts_cover_any_sentence() {
    let pieces: Vec<&str> =
        "次に、|橋|について|ですが、|との御質問|伺います|（拍手）|\n|「|」|か|、|2点|の|。|は|ｶﾞ".split('|').collect();
    let count = pieces.len();
    for number in 0..count.pow(4) {
        let text: String = (0..4).map(|place| pieces[number / count.pow(place) % count]).collect();
        for sentence in Document::new(&text).sentences() {
            let parts = acts_by(sentence, Unknown);
            assert_eq!(parts.iter().map(|(span, _)| span.slice(&text)).collect::<String>(), sentence.text());
            let holds_subject =
                |(span, act): &(shingi_core::Span, Act)| act.subject().is_none_or(|it| span.contains(it));
            assert!(parts.iter().all(|part| !part.0.is_empty() && holds_subject(part)), "{text:?} {parts:?}");
        }
    }
}

#[test]
fn a_towns_prefecture_is_never_we() {
    let speeches = vec![speech("甲野一郎", "町長", Official, ""), speech("乙川花子", "3番", Member, "")];
    let unnamed = Meeting { speeches, ..Meeting::default() };
    let named = Meeting { government: Government::named("みどり野町"), ..unnamed.clone() };
    for meeting in [&unnamed, &named] {
        let is_we = |word: &str, speech: usize| OwnGovernment::of(meeting).is_we(word, &meeting.speeches[speech]);
        assert!(["町", "本町", "町教育委員会", "私ども"].iter().all(|word| is_we(word, 0)));
        assert!(!["県", "国", "政府", "市", "県教育委員会", "隣町", "本", ""].iter().any(|word| is_we(word, 0)));
        assert!(!is_we("町", 1) && is_we("私", 1));
    }
    assert!(OwnGovernment::of(&named).is_called("みどり野町"));

    let diet = Meeting { government: Government::national(), ..Meeting::default() };
    let minister = speech("丙田桜", "文部科学大臣", Official, "");
    let we = ["政府", "文科省", "財務省", "県", "県庁"].map(|word| OwnGovernment::of(&diet).is_we(word, &minister));
    assert_eq!(we, [true, true, false, false, false]);
}

#[test]
fn people_are_matched_as_newsletters_name_them() {
    let likeness =
        |written: &str, name: &str, title: &str| Person::new(written).likeness(&speech(name, title, Unknown, ""));
    assert!(likeness("髙野 一郎（みどりの会）", "高野一郎", "3番") > 0);
    assert!(likeness("スポ振局長", "乙川花子", "スポーツ振興局長") > 0);
    assert!(likeness("乙川副町長", "乙川花子", "副町長") > 0);
    assert_eq!(likeness("丙田副町長", "乙川花子", "副町長"), 0);
    assert_eq!(likeness("町長", "乙川花子", "副町長"), 0);

    let mayor = speech("甲野一郎", "町長", Official, "");
    let fits =
        ["甲野町長", "みどり野町長", "乙川町長", "副町長", "議員"].map(|it| is_speaker(it, &mayor, "みどり野町"));
    assert_eq!(fits, [true, true, false, false, false]);
    assert!(
        is_speaker("甲野みどり野町長", &mayor, "みどり野町") && !is_speaker("乙川みどり野町長", &mayor, "みどり野町")
    );
    assert!(is_person("教育長") && !is_person("期間延長"));
}

#[test]
fn words_tell_roles_and_parties_where_labels_do_not() {
    let speeches = vec![
        speech("丙田桜", "", Unknown, "乙川議員。"),
        speech("乙川花子", "", Unknown, "みどりの会の乙川です。橋はいつ直しますか。"),
        speech("甲野一郎", "", Unknown, "秋に直します。"),
        speech("乙川花子", "", Unknown, "分かりました。"),
    ];
    let meeting = Meeting { speeches, ..Meeting::default() };
    assert_eq!(roles(&(&meeting).into()), [Chair, Member, Official, Member]);
    let mut parties = Parties::new(&meeting);
    assert_eq!([2, 3].map(|at| parties.of(&meeting.speeches[at])), [None, Some("みどりの会".to_owned())]);
}

#[test]
fn an_officials_sentence_undertakes_considers_or_refuses() {
    use shingi_discourse::{Intent, IntentModel};
    for (said, intent) in [
        ("来年度から新たに助成を開始する予定でございます。", Intent::Commit),
        ("今後、導入について検討してまいります。", Intent::Consider),
        ("現時点で無償化する考えはございません。", Intent::Decline),
    ] {
        assert!(IntentModel::built_in().intents(said)[intent] > 0.5, "{said}");
    }
}

#[test]
fn a_due_time_is_still_to_come_and_ends_on_its_last_day() {
    let due = |said: &str, today: &str| {
        let document = shingi_japanese::Document::new(said);
        let due = shingi_discourse::Due::of(document.sentences().next()?, today.parse().ok())?;
        Some((due.span.slice(said).to_owned(), due.date.map(|date| date.to_string())))
    };
    let next_year = "来年度中に計画を策定いたします。";
    assert_eq!(due(next_year, "2025-03-04"), Some(("来年度中".into(), Some("2026-03-31".into()))));
    assert_eq!(due(next_year, "2025-06-04"), Some(("来年度中".into(), Some("2027-03-31".into()))));
    assert_eq!(due(next_year, ""), Some(("来年度中".into(), None)));
    assert_eq!(due("今年度に行った調査をもとに、計画を策定いたします。", "2025-03-04"), None);
}

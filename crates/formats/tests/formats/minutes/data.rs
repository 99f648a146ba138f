use serde_json::{Value, json};
use shingi_formats::minutes;

use super::{facts, meeting, reading, turns};

const DIET_TURNS: [&str; 4] = [
    "乙川花子/委員長/chairs: これより会議を開きます。",
    "丙田桜//asks: 伺います。\n以上です。",
    "甲野一郎/財務大臣/answers: 答えます。",
    "丁村正/みどり保護委員会委員長/answers: 補足します。",
];

fn diet_speeches() -> Vec<Value> {
    let records = [
        ("会議録情報", None, None, "令和七年三月四日（火曜日）\r\n　出席者は左のとおり。"),
        ("乙川花子", Some("みどり党"), None, "○委員長（乙川花子君）　これより会議を開きます。\r\n　　―――――"),
        ("丙田桜", Some("さくら党"), None, "○丙田桜君　伺います。\r\n　以上です。（拍手）"),
        ("甲野一郎", None, Some("財務大臣"), "○国務大臣（甲野一郎君）　答えます。"),
        ("丁村正", None, Some("みどり保護委員会委員長"), "○丁村政府特別補佐人　補足します。"),
    ];
    let record = |(order, (speaker, group, position, speech))| json!({"speechOrder": order, "speaker": speaker, "speakerGroup": group, "speakerPosition": position, "speakerRole": null, "speech": speech});
    records.into_iter().enumerate().map(record).collect()
}

/// `record` with the fields of its meeting.
fn in_meeting(mut record: Value) -> Value {
    let fields = json!({"issueID": "1X", "session": 217, "nameOfHouse": "参議院", "nameOfMeeting": "予算委員会", "issue": "第1号", "date": "2025-03-04"});
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    record
}

fn xml(name: &str, value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(|item| xml(name, item)).collect(),
        Value::Object(fields) => {
            format!("<{name}>{}</{name}>", fields.iter().map(|(name, value)| xml(name, value)).collect::<String>())
        }
        Value::Null => format!("<{name}></{name}>"),
        Value::String(text) => format!("<{name}>{text}</{name}>"),
        other => format!("<{name}>{other}</{name}>"),
    }
}

#[test]
fn the_four_forms_of_diet_reply_agree() {
    let whole = vec![in_meeting(json!({"speechRecord": diet_speeches()}))];
    let hits: Vec<Value> = diet_speeches().into_iter().rev().map(in_meeting).collect();
    for (key, records) in [("meetingRecord", whole), ("speechRecord", hits)] {
        let wrapped: Vec<Value> = records.iter().map(|record| json!({"recordData": {key: record}})).collect();
        let as_json = json!({"numberOfRecords": 9, "numberOfReturn": records.len(), key: records});
        let as_xml = xml(
            "data",
            &json!({"numberOfRecords": 9, "numberOfReturn": records.len(), "records": {"record": wrapped}}),
        );
        for reply in [as_json.to_string(), as_xml] {
            let reading = reading(reply);
            assert_eq!(turns(&reading.meetings[0]), DIET_TURNS);
            assert_eq!(facts(&reading.meetings[0]), "国 参議院 第217回国会 予算委員会 第1号 2025-03-04");
            assert_eq!(reading.meetings[0].speeches[1].party.as_deref(), Some("さくら党"));
            assert!(reading.notices.iter().any(|notice| notice.to_string().contains("of 9 records")));
        }
    }
}

#[test]
fn search_hits_are_parted_where_speeches_are_missing_and_keep_their_ids() {
    let hits = |orders: &[usize]| {
        let records: Vec<Value> = orders.iter().map(|&order| in_meeting(diet_speeches()[order].clone())).collect();
        reading(json!({"speechRecord": records}).to_string()).meetings
    };
    let (parted, whole) = (hits(&[4, 0, 2]), hits(&[1, 2, 3, 4]));
    assert_eq!(parted.iter().map(turns).collect::<Vec<_>>(), [[DIET_TURNS[1]], [DIET_TURNS[3]]]);
    assert_eq!(facts(&parted[1]), facts(&whole[0]));
    assert_eq!(parted[1].speeches[0].id, whole[0].speeches[3].id);
}

#[test]
fn budget_argument_minutes_keep_every_record_in_place() {
    let file = json!({
        "local": [{"date": "2025-03-04", "localGovernmentCode": "999999", "localGovernmentName": "みどり野町",
            "proceedingTitle": "：令和７年第１回定例会　本文", "url": "", "proceeding": [
            {"speakerPosition": null, "speaker": null, "utterance": "会議録"},
            {"speakerPosition": "議員", "speaker": "丙田　桜", "utterance": " 総額は 3億円。（拍手）次に。\n〔町長登壇〕"},
            {"speakerPosition": "その他", "speaker": "丁村 正", "utterance": ""},
            {"speakerPosition": null, "speaker": "戊井教育長", "utterance": "はい。"}]}],
        "diet": [in_meeting(json!({"speechRecord": diet_speeches()}))],
    })
    .to_string();
    let meetings = minutes::read_budget_argument("m", &file).unwrap();
    assert_eq!(
        turns(&meetings[0]),
        [
            "//: 会議録",
            "丙田桜/議員/asks:  総額は 3億円。（拍手）次に。",
            "丁村正//answers: ",
            "戊井/教育長/answers: はい。"
        ]
    );
    assert_eq!(facts(&meetings[0]), "みどり野町 みどり野町議会 令和７年第１回定例会 2025-03-04");
    assert_eq!(meetings[1].speeches.len(), 5);
    assert_eq!(turns(&meetings[1])[3], DIET_TURNS[2]);
    assert_eq!(reading(file).meetings, meetings);
}

#[test]
fn a_proceeding_file_loses_its_roster() {
    let file = json!([{"Date": "2025/3/4", "Prefecture": "みどり県", "ProceedingTitle": "総務委員会速記録第一号", "URL": "", "Proceeding": [
        {"Speaker": "null", "Utterance": "出席委員　二名"},
        {"Speaker": "乙川委員長", "Utterance": "開会します。\n"},
        {"Speaker": "甲野総務局総合防災部長", "Utterance": "説明します。\n　　午後三時休憩\n"}]}]);
    let meeting = meeting(file.to_string());
    assert_eq!(turns(&meeting), ["乙川/委員長/chairs: 開会します。", "甲野/総務局総合防災部長/answers: 説明します。"]);
    assert_eq!(facts(&meeting), "みどり県 みどり県議会 総務委員会速記録第一号 2025-03-04");
}

#[test]
fn sentences_of_a_line_format_join_into_speeches_and_keep_their_numbers() {
    let rows = [
        ("", "出席議員"),
        ("議長（乙川花子君）", "町長。"),
        ("議長（乙川花子君）", "〔登壇〕"),
        ("知事（甲野一郎君）", "答えます。"),
        ("知事（甲野一郎君）", "以上です。"),
    ];
    let row = |(at, (speaker, utterance))| json!({"ID": "x", "Line": at + 11, "Prefecture": "みどり県", "Volume": "平成23年_第３回", "Year": 23, "Month": 9, "Day": 28, "Title": "定例会", "Speaker": speaker, "Utterance": utterance});
    let file = Value::from_iter(rows.into_iter().enumerate().map(row)).to_string();
    let (meetings, lines) = minutes::read_lines("m", &file).unwrap();
    assert_eq!(facts(&meetings[0]), "みどり県 みどり県議会 定例会 2011-09-28");
    assert_eq!(turns(&meetings[0])[2], "甲野一郎/知事/answers: 答えます。\n以上です。");
    let placed: Vec<_> = lines
        .iter()
        .map(|line| (line.number, line.span.slice(&meetings[line.meeting].speeches[line.speech].text)))
        .collect();
    assert_eq!(placed, [(11, "出席議員"), (12, "町長。"), (14, "答えます。"), (15, "以上です。")]);
}

#[test]
fn tables_and_json_lines_agree_however_they_are_saved() {
    let files = [
        "date,speaker,title,text\n2025-03-04,丙田桜,3番,\"総額は1,200万円ですか。\"\n2025-03-04,甲野一郎,町長,\"はい。\nそうです。\"\n",
        "発言一覧\r\n\r\n開催日\t発言者\t発言内容\r\n令和7年3月4日\t3番（丙田桜君）\t総額は1,200万円ですか。\r\n\t\t\r\n\t町長（甲野 一郎）\t\"はい。\r\nそうです。\"",
        "No;\"Speaker Name\";TEXT;Date\n1;丙田桜;○3番（丙田桜君）　総額は1,200万円ですか。;2025/3/4 10:00\n2;甲野一郎町長;\"はい。\nそうです。\";2025/3/4 10:05",
        "{\"Speaker\":\"丙田桜\",\"title\":\"3番\",\"text\":\"総額は1,200万円ですか。\",\"date\":\"2025-03-04\"}\n\n{\"speaker\":\"甲野一郎\",\"title\":\"町長\",\"text\":\"はい。\\nそうです。\",\"tags\":[1]}",
    ];
    for file in files {
        let meeting = meeting(file);
        assert_eq!(
            turns(&meeting),
            ["丙田桜/3番/asks: 総額は1,200万円ですか。", "甲野一郎/町長/answers: はい。\nそうです。"],
            "{file}"
        );
        assert_eq!(facts(&meeting), "- - - 2025-03-04");
    }
}

#[test]
fn records_may_be_named_nested_or_headed_in_other_ways() {
    for file in [
        "議員名,肩書き,発言内容（全文）\n甲野一郎,町長,はい。",
        "No,\"発言\n者\",職名,\"発言の\n要旨\"\n1,甲野一郎,町長,はい。",
        "○町長（甲野一郎君）,\"はい。\"",
        r#"{"speaker_name": "甲野一郎", "speaker_role": "町長", "speech_text": "はい。"}"#,
        r#"{"speaker": {"name": "甲野一郎", "title": "町長"}, "text": "はい。"}"#,
    ] {
        assert_eq!(turns(&meeting(file)), ["甲野一郎/町長/answers: はい。"], "{file}");
    }
    let listed = meeting(
        r#"{"date": "2025-03-05", "assembly": "みどり野町議会", "speeches": [{"speaker": "町長", "text": "はい。"}]}"#,
    );
    assert_eq!((facts(&listed).as_str(), listed.speeches.len()), ("みどり野町 みどり野町議会 - 2025-03-05", 1));
}

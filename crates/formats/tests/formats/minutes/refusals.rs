use shingi_formats::minutes::{self, Hints};

pub fn refusal(content: impl AsRef<[u8]>) -> String {
    minutes::read("m", content.as_ref(), &Hints::default()).unwrap_err().to_string()
}

#[test]
fn each_refusal_names_the_file_and_the_true_cause() {
    let deep_xml = format!("<data><numberOfRecords>1</numberOfRecords>{}", "<speechRecord>".repeat(100_000));
    let deep_json = format!("{{\"meetingRecord\":[{}", "{\"speechRecord\":[".repeat(100_000));
    let cases = [
        (" \r\n　\n", "empty"),
        ("hello, world", "no Japanese text"),
        ("款,項,予算額（千円）\n議会費,議会費,12000\n総務費,総務管理費,345000\n", "looks like a budget"),
        (r#"{"local": {"999999": [{"budgetId": "1"}]}}"#, "looks like a budget"),
        ("事業名,事業費,内容\n除雪,5,ゆきをかたづけます", "looks like a budget"),
        ("一般質問通告書\n１　丙田桜議員\n給食費の無償化について伺う。", "notice of questions"),
        ("who,said\n甲野,はい。\n", "without a speaker and a text column"),
        ("speaker,text\n甲野,はい。\n乙川,総額は1,200万円です。\n", "line 3 has more cells"),
        ("speaker,text\n甲野,\"はい。\n乙川,いいえ。\n", "quote"),
        ("speaker,text\n", "no speeches"),
        ("{\"speaker\":\"甲野\",\"text\":\"はい。\"}\n{\"speaker\":\"乙川\"}", "record 2 has no text"),
        ("{\"speaker\":\"甲野\",\"text\":\"はい。\"}\n{\"speaker\":", "line 2"),
        (r#"{"numberOfRecords": 1, "meetingRecord": [{"speechRecord": [{"speaker": "甲野"}]}]}"#, "without the text"),
        (r#"{"numberOfRecords": 0, "nextRecordPosition": null}"#, "no hits"),
        (r#"{"message": "(19011)検索条件の誤り"}"#, "error reply from the Diet API: (19011)"),
        ("<data><diagnostics><diagnostic><message>(19001)混雑</message></diagnostic></diagnostics></data>", "(19001)"),
        ("<data><numberOfRecords>1</numberOfRecords><records><record>", "broken XML, which may be cut short"),
        (r#"{"numberOfRecords": 1, "meetingRecord": ["#, "broken JSON, which is cut short"),
        ("<?xml version=\"1.0\"?><feed>はい。</feed>", "not a reply of the Diet API"),
        (r#"{"name": "みどり野町"}"#, "no known layout"),
        ("# 見本\n{\"text\": \"はい。\"}", "JSON below 1 line"),
        ("[1, 2, 3]", "not minutes"),
        ("<html><title>会議録</title><frameset><frame src=a.html></frameset></html>", "frames or scripts"),
        (&deep_xml, "limit"),
        (&deep_json, "limit"),
    ];
    for (content, cause) in cases {
        let message = refusal(content);
        assert!(message.starts_with("m: ") && message.contains(cause), "{message} lacks {cause}");
    }
}

#[test]
fn binary_files_are_not_taken_for_text() {
    let mut random = fastrand::Rng::with_seed(2);
    for length in [64, 300, 5000] {
        assert!(refusal((0..length).map(|_| random.u8(..)).collect::<Vec<_>>()).contains("binary data"));
    }
    assert!(refusal(b"PK\x03\x04rest").contains("cut short"));
    assert!(refusal(b"%PDF-1.7 cut").contains("damaged"));
}

#[test]
fn a_page_that_stops_short_is_told() {
    let page = "<html><body><p>○町長（甲野一郎）　はい。";
    let is_told =
        |page: &str| super::reading(page).notices.iter().any(|notice| notice.to_string().contains("cut short"));
    assert!(is_told(page) && !is_told(&format!("{page}</body></html>")));
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(shingi_formats::files::MAX_FILE_BYTES + 1).unwrap();
    assert!(shingi_formats::files::load(file.path()).unwrap_err().to_string().contains("past the limit of 512 MiB"));
}

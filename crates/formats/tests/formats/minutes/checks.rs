//! Warnings of a misreading, whatever caused it.

use shingi_core::Message;
use shingi_formats::minutes::{self, Hints};

use super::{reading, warnings};

const QUESTION: &str = "○議長（乙川花子）　３番。\n○３番（丙田桜）　除雪の費用を伺います。\n";

#[test]
fn a_label_in_a_style_that_is_not_read_is_reported() {
    for line in [
        "※甲野町長…520万円です。",
        "○甲野町長予算は520万円です。",
        "町長／520万円です。",
        "→甲野町長\n520万円です。",
        "〔甲野町長〕　520万円です。",
        "費用が高いと聞き　　○町長（甲野一郎）　520万円です。",
    ] {
        let found = warnings(format!("{QUESTION}{line}"));
        assert!(found.len() == 1 && found[0].contains("were not understood"), "{line}: {found:?}");
    }
}

#[test]
fn labels_inside_one_cell_of_a_table_are_reported() {
    let found = warnings("発言者,発言内容\n丙田議員,\"伺います。\n○町長（甲野一郎）　520万円です。\"");
    assert!(found[0].contains("○町長"), "{found:?}");
}

#[test]
fn words_of_another_role_are_reported_where_the_label_is_gone() {
    for text in [
        format!("{QUESTION}お答えします。520万円です。"),
        "○議長（乙川花子）　町長。\n３番議員の御質問にお答えいたします。".to_owned(),
        format!("○議長（乙川花子）　町長。\n{}", "除雪の費用は520万円です。".repeat(10)),
        "○町長（甲野一郎）　520万円です。\n内訳を教えてください。".to_owned(),
        "○町長（甲野一郎）　520万円です。\n御異議なしと認めます。".to_owned(),
    ] {
        let found = warnings(&text);
        assert!(found.len() == 1 && found[0].contains("another person's words"), "{text}: {found:?}");
    }
}

#[test]
fn text_that_is_mostly_under_no_label_is_reported() {
    let found = warnings(format!("{}\n○議長（乙川花子）　散会します。", "除雪の費用を伺います。".repeat(9)));
    assert!(found[0].starts_with("94% of the text"), "{found:?}");
}

#[test]
fn speech_that_was_taken_for_a_printed_paper_is_reported() {
    let found =
        warnings(format!("○議長（乙川花子）　休憩します。\n午後２時散会\n{}", "520万円でございます。\n".repeat(3)));
    assert!(found[0].starts_with("at least 3 sentences"), "{found:?}");
}

#[test]
fn ordinary_speeches_get_no_warning() {
    let answer =
        "○町長（甲野一郎）　お答えします。\n総務課長　から説明させます。\n教育長（丁村正君）の答弁のとおりです。";
    let naming = "○議長（乙川花子）　署名議員を指名します。\n１番　丁村正君\n２番　戊井誠君\n御了承願います。";
    assert_eq!(warnings(format!("{QUESTION}{answer}\n{naming}")), [""; 0]);
}

#[test]
fn pages_get_their_own_wording_without_flags() {
    let told =
        reading(QUESTION).notices.into_iter().map(|notice| [notice.message.japanese(), notice.message.english()]);
    let refused =
        minutes::read("m", "事業名,予算額（千円）\n除雪,5200".as_bytes(), &Hints::default()).unwrap_err().problem;
    for [japanese, english] in told.chain([[refused.japanese(), refused.english()]]) {
        assert!(japanese.ends_with('。') && english.is_ascii() && !(japanese + &english).contains("--"));
    }
}

//! Only an assertion is evidence, and it is read with its sign, its bound and its negation.

use shingi_verify::{Checker, Verdict};

fn verdict(question: &str, answer: &str, claim: &str) -> Verdict {
    let record = [crate::meeting(&[("丙田桜", "3番", question), ("甲野一郎", "町長", answer)])];
    Checker::new(&record).check(claim).unwrap().verdict
}

/// Each case is the mayor's words, a claim that they support, and one that they do not.
fn assert_told_apart(cases: &[[&str; 3]]) {
    let is_supported = |answer, claim| verdict("よろしくお願いします。", answer, claim) == Verdict::Supported;
    let wrong = cases.iter().map(|&[said, right, wrong]| (said, is_supported(said, right), is_supported(said, wrong)));
    assert_eq!(wrong.filter(|&(_, right, wrong)| !right || wrong).collect::<Vec<_>>(), []);
}

#[test]
fn a_polite_refusal_affirms_nothing() {
    assert_told_apart(&[
        ["議事録の原本は公開いたしかねます。", "議事録の原本は公開しない。", "議事録の原本を公開する。"],
        ["花火大会の開催は断念せざるを得ませんでした。", "花火大会の開催を断念した。", "町は花火大会を開催した。"],
    ]);
}

#[test]
fn a_figure_keeps_its_sign_and_its_bound() {
    assert_told_apart(&[
        ["温泉館の損益は△85万円でした。", "温泉館の損益はマイナス85万円だった。", "温泉館の損益は85万円だった。"],
        ["宿泊の予約2,040件を受け付けました。", "宿泊の予約2,040件を受け付けた。", "宿泊の予約2,000件を受け付けた。"],
        ["75歳以上の町民に乗車券を配ります。", "75歳以上の町民に乗車券を配る。", "75歳の町民に乗車券を配る。"],
        ["橋の工事費は4億1,276万8,000円です。", "橋の工事費は4億1276万円だ。", "橋の工事費は4億1267万円だ。"],
    ]);
}

#[test]
fn what_hangs_on_a_condition_is_not_decided() {
    assert_told_apart(&[
        [
            "県の同意が得られれば、体育館を建て替えます。",
            "県の同意が得られれば、体育館を建て替える。",
            "体育館を建て替える。",
        ],
        [
            "町営バスを増便した場合には、運転手が2人必要となります。",
            "町営バスを増便した場合、運転手が2人必要となる。",
            "みどり野町、町営バスを増便",
        ],
    ]);
}

#[test]
fn a_topic_or_a_question_gives_no_verdict() {
    for (question, answer, claim) in [
        (
            "考えを伺います。",
            "次に、分校の統合についてお尋ねがありました。通学の距離は様々であります。",
            "町長は分校を統合すると述べた。",
        ),
        (
            "考えを伺います。",
            "入湯税を値上げすべきとの御質問ですが、予定はありません。",
            "町長は入湯税を値上げすべきだと述べた。",
        ),
        ("防災無線の更新はいつ完了するのですか。", "業者と相談します。", "防災無線の更新は完了した。"),
        ("健診を受ける際に自己負担はあるのでしょうか。", "お答えします。", "健診を受ける際に自己負担はない。"),
    ] {
        assert_eq!(verdict(question, answer, claim), Verdict::NotFound, "{claim}");
    }
}

#[test]
fn each_side_goes_with_its_own_bill_and_one_word_claims_nothing() {
    assert_told_apart(&[
        [
            "農協は、水道条例に反対し、下水道の予算に賛成しています。",
            "農協は水道条例に反対している。",
            "農協は水道条例に賛成している。",
        ],
        ["除雪の経費が増えています。", "除雪の経費が増えている。", "除雪"],
    ]);
}

#[test]
fn a_dateline_must_give_the_day_of_the_sitting() {
    assert_told_apart(&[[
        "今年度の猪の捕獲数は31頭であります。",
        "みどり野町は4日の町議会で、今年度のイノシシの捕獲数が31頭に上ることを明らかにした。",
        "みどり野町は9日の町議会で、今年度のイノシシの捕獲数が31頭に上ることを明らかにした。",
    ]]);
}

use shingi_core::{Meeting, Passage, Span};
use shingi_verify::{Check, Checker, ClaimError, Difference, Verdict};

fn record() -> [Meeting; 1] {
    [crate::meeting(&[
        (
            "甲野一郎",
            "町長",
            "図書館の改修には二億三千四百万円を計上しました。来年度は、移動図書館を三台に増やします。\
            町の人口は減少しております。温泉施設の廃止は考えておりません。県から町に職員が派遣されています。\
            入館料は、大人は六百円、学生は四百円でございます。長野の事例を参考に、木橋の架け替えを検討してまいります。\
            駅前広場は令和五年十月に完成しました。給食の地場産野菜は三割を占めております。",
        ),
        ("のはら桜", "3番", "通学路の街灯が足りないのではないでしょうか。通学路に防犯カメラを設置すべきです。"),
    ])]
}

fn check(claim: &str) -> Check {
    Checker::new(&record()).check(claim).unwrap()
}

#[test]
fn paraphrases_and_quotations_are_supported() {
    for claim in [
        "町長は、図書館の改修に2億3400万円を計上したと述べた。",
        "甲野町長によると、図書館の改修費は約2.3億円だ。",
        "みどり野町は令和7年度に移動図書館を3台に増やす。",
        "町の人口は減っている。",
        "町長は温泉施設を廃止しない考えを示した。",
        "学生の入館料は400円だ。",
        "駅前広場は2023年10月に完成した。",
        "給食の地場産野菜は30%を占める。",
        "のはら議員は、通学路に防犯カメラを設けるよう町に求めた。",
        "のはら桜議員は、通学路の街灯が足りないと指摘した。",
        "木橋の架け替えを検討してまいります",
    ] {
        let check = check(claim);
        assert_eq!((check.verdict, check.reasons), (Verdict::Supported, vec![]), "{claim}");
    }
}

#[test]
fn each_kind_of_difference_is_named() {
    for (claim, kind) in [
        ("図書館の改修に2億4300万円を計上した。", Difference::Amount),
        ("図書館の改修に約3億円を計上した。", Difference::Amount),
        ("図書館の改修に2億3000万円を計上した。", Difference::Amount),
        ("大人の入館料は400円だ。", Difference::Amount),
        ("駅前広場は令和5年11月に完成した。", Difference::Date),
        ("駅前広場は2022年10月に完成した。", Difference::Date),
        ("来年度は移動図書館を4台に増やす。", Difference::Count),
        ("町長は温泉施設の廃止を考えていると述べた。", Difference::Negation),
        ("町の人口は減少していない。", Difference::Negation),
        ("町の人口は増えている。", Difference::Opposite),
        ("町から県に職員が派遣されている。", Difference::Swapped),
        ("秋田の事例を参考に、木橋の架け替えを検討する。", Difference::Name),
        ("町長は、通学路に防犯カメラを設置すべきだと述べた。", Difference::Speaker),
        ("副町長は、町の人口は減少していると述べた。", Difference::Speaker),
        ("町は通学路に防犯カメラを設置した。", Difference::PlanAsDone),
        ("町は移動図書館を3台に増やした。", Difference::PlanAsDone),
    ] {
        let check = check(claim);
        let found = (check.verdict, check.reasons.first().map(|reason| reason.kind));
        assert_eq!(found, (Verdict::Contradicted, Some(kind)), "{claim}: {:?}", check.reasons);
    }
}

#[test]
fn the_evidence_is_the_sentence_that_says_it() {
    let evidence = check("駅前広場は2023年に完成した。").evidence.unwrap();
    assert_eq!(
        evidence.span.slice(&record()[0].speeches[evidence.speech].text),
        "駅前広場は令和五年十月に完成しました。"
    );
}

#[test]
fn what_the_record_does_not_say_is_not_found() {
    let added = check("来年度は移動図書館を3台に増やし、運転手を公募する。");
    assert_eq!((added.verdict, added.reasons[0].kind), (Verdict::NotFound, Difference::Added));
    for claim in ["空港の滑走路を延長する。", "です。", "町"] {
        assert_eq!(check(claim).verdict, Verdict::NotFound, "{claim}");
    }
}

#[test]
fn words_are_not_attributed_where_the_minutes_name_nobody() {
    let record = [crate::meeting(&[("", "", "町の人口は減少しております。")])];
    let check = Checker::new(&record).check("町長は、人口が減少していると述べた。").unwrap();
    assert_eq!((check.verdict, check.reasons[0].kind), (Verdict::NotFound, Difference::SpeakerUnknown));
}

#[test]
fn empty_and_overlong_claims_are_refused() {
    assert_eq!(Checker::new(&record()).check(" \n"), Err(ClaimError::Empty));
    assert_eq!(Checker::new(&record()).check(&"町".repeat(1001)), Err(ClaimError::TooLong));
}

#[test]
fn no_shuffle_of_the_record_panics_and_evidence_is_always_a_slice() {
    let mut rng = fastrand::Rng::with_seed(1);
    let [record] = record();
    let mut pool: Vec<char> = record.speeches.iter().flat_map(|speech| speech.text.chars()).collect();
    pool.extend("「」（）\n　ｶﾞ㍻①1,2.%と申し上げましたが正しくは訂正の誤り〔3〕".chars());
    let mut scramble = |pieces: usize| -> String {
        (0..pieces).flat_map(|_| pool[rng.usize(..pool.len())..].iter().take(rng.usize(1..12))).collect()
    };
    for _ in 0..300 {
        let (text, claim) = (scramble(30), scramble(5));
        let meetings = [crate::meeting(&[("甲野一郎", "町長", &text)])];
        if let Ok(Check { evidence: Some(evidence), .. }) = Checker::new(&meetings).check(&claim) {
            assert!(!evidence.span.slice(&text).is_empty());
        }
        shingi_verify::check_summary(&claim, &meetings[0], Passage { speech: 0, span: Span::new(0, text.len()) });
    }
}

#[test]
fn a_date_is_no_count_and_a_heading_or_a_step_is_no_act() {
    let text = "六月十二日の視察で、七の橋に傷みが見つかりました。次に、景観条例の制定についてです。\
        住民に日程を通知した上で、工事を始めることとしています。町有林の隣地を森林組合から取得します。";
    let record = [crate::meeting(&[("甲野一郎", "町長", text)])];
    for claim in [
        "視察で12の橋に傷みが見つかった。",
        "景観条例を制定した。",
        "住民に日程を通知した。",
        "森林組合が町から隣地を取得する。",
    ] {
        assert_ne!(Checker::new(&record).check(claim).unwrap().verdict, Verdict::Supported, "{claim}");
    }
}

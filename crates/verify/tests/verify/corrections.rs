use shingi_core::{Meeting, Yen};
use shingi_verify::{Checker, Difference, Verdict, corrections};

fn corrected_by(correction: &str) -> Meeting {
    crate::meeting(&[
        ("甲野一郎", "町長", "水道管の更新に１，２００万円を充てます。公園の整備には３，４００万円を計上しました。"),
        ("丙田桜", "3番", "給食の補助は３，４００万円で足りますか。"),
        ("甲野一郎", "町長", correction),
    ])
}

#[test]
fn each_way_of_correcting_leads_to_the_figure_as_first_spoken() {
    for correction in [
        "先ほど公園の整備を３，４００万円と申し上げましたが、正しくは４，３００万円です。",
        "「３，４００万円」と読み上げましたが「４，３００万円」の誤りです。",
        "公園の費用を3400万円と答弁しました。正しくは4300万円でございます。",
        "４，３００万円と申し上げるべきところ、３，４００万円と申し上げました。",
        "公園の整備費、３，４００万円を４，３００万円に訂正いたします。",
    ] {
        let meeting = corrected_by(correction);
        let [found] = &corrections(&meeting)[..] else { panic!("{correction}") };
        assert_eq!((found.wrong.yen, found.right.yen), (Some(Yen(34_000_000)), Some(Yen(43_000_000))), "{correction}");
        let original = found.original.unwrap();
        assert_eq!((original.speech, original.span.slice(&meeting.speeches[0].text)), (0, "３，４００万円"));
    }
}

#[test]
fn a_figure_repaired_on_the_spot_is_its_own_original() {
    let found = corrections(&corrected_by("利用者は25人、失礼しました、52人です。"));
    assert_eq!(
        (found[0].wrong.value, found[0].right.value, found[0].original),
        (25.0, 52.0, Some(found[0].wrong.place))
    );
}

#[test]
fn talk_of_corrections_corrects_nothing() {
    for text in [
        "資料の３，４００万円は訂正すべきではありませんか。",
        "設計の誤りで２００万円が３００万円になりました。",
        "補助は1万円ではなく2万円にすべきです。",
    ] {
        assert_eq!(corrections(&corrected_by(text)), [], "{text}");
    }
}

#[test]
fn a_claim_is_judged_by_the_corrected_figure() {
    let record = [corrected_by("先ほど３，４００万円と申し上げましたが、正しくは４，３００万円です。")];
    let checker = Checker::new(&record);
    let stale = checker.check("公園の整備に3400万円を計上した。").unwrap();
    assert_eq!((stale.verdict, stale.reasons[0].kind), (Verdict::Contradicted, Difference::Corrected));
    let fresh = checker.check("公園の整備に4300万円を計上した。").unwrap();
    assert_eq!((fresh.verdict, fresh.corrections.len()), (Verdict::Supported, 1));
}

#[test]
fn the_correction_is_shown_also_when_another_speaker_had_the_figure_right() {
    let mut meeting = corrected_by("先ほど３，４００万円と申し上げましたが、正しくは４，３００万円です。");
    meeting.speeches[1].text = "遊具の交換には４，３００万円かかります。".to_owned();
    let check = Checker::new(&[meeting]).check("遊具の交換に3400万円かかる。").unwrap();
    assert_eq!((check.reasons[0].kind, check.corrections.len()), (Difference::Corrected, 1));
}

#[test]
fn a_withdrawn_figure_leads_to_its_own_passage() {
    let record = [crate::meeting(&[
        (
            "甲野一郎",
            "町長",
            "その結果、新年度の当初予算案は、一般会計では過去最大の四十八億円を計上し、前年度と比べて一億五千万円、率にして五％の増となっております。",
        ),
        ("甲野一郎", "町長", "先ほど「前年度と比べて、一億五千万円」と申し上げましたが、「二億五千万円」の誤りです。"),
        ("乙川花子", "3番", "一般会計では四十八億円を計上し、前年度と比べ五％の増であります。"),
    ])];
    let check = Checker::new(&record).check("一般会計は前年度と比べて1億5,000万円の増").unwrap();
    assert_eq!((check.evidence.unwrap().speech, check.reasons[0].kind), (0, Difference::Corrected));
}

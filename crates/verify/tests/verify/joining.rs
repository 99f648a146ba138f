//! Claims that have the record's words, joined rightly and wrongly.

use shingi_verify::{Checker, Verdict};

/// Each case is a passage, a claim that it supports, and one that it does not.
fn assert_told_apart(cases: &[[&str; 3]]) {
    let mut wrong = Vec::new();
    for &[passage, right, rejoined] in cases {
        let record = [crate::meeting(&[("甲野一郎", "町長", passage)])];
        for (claim, is_true) in [(right, true), (rejoined, false)] {
            let check = Checker::new(&record).check(claim).unwrap();
            if (check.verdict == Verdict::Supported) != is_true || check.evidence.is_none() {
                wrong.push((claim, check.reasons));
            }
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_figure_belongs_to_one_thing() {
    assert_told_apart(&[
        ["転倒が八五％、積雪による故障、破損が七％です。", "転倒は85%だ。", "積雪による故障は85%だ。"],
        ["予算の総額は二百五十七億六千万円です。", "予算の総額は257億円だ。", "予算の総額は256億円だ。"],
        ["朝市は五月三日から六月九日まで開きます。", "朝市は6月9日まで開く。", "朝市は6月3日まで開く。"],
        [
            "町制五十周年に向けた取組として、開館二十周年を機に、郷土資料室を開設しました。",
            "20周年を機に郷土資料室を開設した。",
            "50周年を機に郷土資料室を開設した。",
        ],
        [
            "平成二十年三月に発足した審議会で検討を重ねました。本年七月に、審議会から答申書を受け取りました。",
            "7月に審議会から答申書を受け取った。",
            "3月に審議会から答申書を受け取った。",
        ],
    ]);
}

#[test]
fn a_change_a_total_and_a_whole_are_not_the_figure_itself() {
    assert_told_apart(&[
        [
            "基金の残高は、前年より三億円増加し、十二億円となります。",
            "基金の残高は12億円になる。",
            "基金の残高は3億円になる。",
        ],
        ["消防団の団員は八十人から五十人に減りました。", "消防団の団員は50人に減った。", "消防団の団員は50人減った。"],
        [
            "窓口では、苦情三件、相談五件の計八件を受け付けました。",
            "窓口で相談5件を受け付けた。",
            "窓口で受け付けた相談は8件だ。",
        ],
        [
            "その九億円の中で、二億円ですが、除雪に充当しています。",
            "除雪に2億円を充当している。",
            "除雪に9億円を充当している。",
        ],
    ]);
}

#[test]
fn an_act_goes_from_one_party_to_another() {
    let asking = "町は、県に対し、堤防の補強を要望しております。";
    let right = "町は県に堤防の補強を要望している。";
    assert_told_apart(&[
        [asking, right, "県は町に堤防の補強を要望している。"],
        [asking, "県は町から堤防の補強を要望されている。", "町は県から堤防の補強を要望されている。"],
        [asking, right, "国は県に堤防の補強を要望している。"],
        [asking, right, "町は国に堤防の補強を要望している。"],
    ]);
}

#[test]
fn a_finished_act_needs_a_passage_that_reports_it() {
    assert_told_apart(&[
        ["農協が直売所を開設すると伺っています。", "農協が直売所を開設する。", "農協が直売所を開設した。"],
        ["学童保育所の増設の経費を計上しました。", "学童保育所の増設の経費を計上した。", "学童保育所を増設した。"],
        ["木橋の撤去を検討してまいります。", "木橋の撤去を検討する。", "木橋の撤去を検討した。"],
        ["通学路に街灯を設置すべきです。", "通学路に街灯を設置するよう求めた。", "通学路に街灯を設置する。"],
    ]);
}

#[test]
fn two_things_keep_their_relation() {
    assert_told_apart(&[
        [
            "林業の所得の伸びは、漁業の所得の伸びを上回っています。",
            "林業の所得の伸びが漁業の所得の伸びを上回っている。",
            "漁業の所得の伸びが林業の所得の伸びを上回っている。",
        ],
        [
            "バスとタクシーでは、タクシーの方が運賃が高いのです。",
            "タクシーの運賃はバスより高い。",
            "バスの運賃はタクシーより高い。",
        ],
        [
            "また、森林組合に、倒木の撤去を依頼しました。観光協会とも話しています。",
            "森林組合に倒木の撤去を依頼した。",
            "森林組合は観光協会に倒木の撤去を依頼した。",
        ],
        [
            "児童を対象とした水泳教室と、高齢者を対象とした体操教室を開きます。",
            "水泳教室は児童を、体操教室は高齢者を対象とする。",
            "水泳教室は高齢者を、体操教室は児童を対象とする。",
        ],
    ]);
}

#[test]
fn an_act_is_done_only_where_the_record_says_so() {
    assert_told_apart(&[
        [
            "入湯税の廃止も、時期が県から示されず、温泉街の改修は延期しました。",
            "温泉街の改修を延期した。",
            "入湯税が廃止された。",
        ],
        [
            "避難所の手引を作成しますとともに、各区長に通知いたしました。",
            "避難所の手引を作成した。",
            "避難所の手引を廃止した。",
        ],
        [
            "基金の使途を限定した上で、適切な予算計上に努めました。",
            "基金の使途を限定した。",
            "基金の使途を限定しなかった。",
        ],
    ]);
}

#[test]
fn the_verb_that_ends_a_list_is_said_of_each_figure() {
    assert_told_apart(&[[
        "小学校の教材費は一三％、約百六十万円、中学校の教材費は約一一％、約七十万円も減少しています。",
        "小学校の教材費は約160万円減った。",
        "小学校の教材費は約70万円減った。",
    ]]);
}

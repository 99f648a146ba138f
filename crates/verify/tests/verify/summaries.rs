use shingi_core::{Passage, Span};
use shingi_verify::{Difference, SummaryCheck, Verdict};

fn check_summary(summary: &str, source: &str) -> SummaryCheck {
    let passage = Passage { speech: 0, span: Span::new(0, source.len()) };
    shingi_verify::check_summary(summary, &crate::meeting(&[("甲野一郎", "町長", source)]), passage)
}

const SOURCE: &str = "移動図書館についてお答えいたします。来年度は、山間部の集落を回る車両を三台に増やし、巡回の日程を町の広報紙で周知してまいります。\
    貸出しの有料化は考えておりません。電子書籍の導入を検討してまいります。";

#[test]
fn a_summary_may_leave_words_out_and_respell_figures() {
    for summary in
        ["車両を三台に増やし、日程を周知。", "〔1〕令和7年度に車両を3台に増やす。〔2〕有料化は考えていない。"]
    {
        assert_eq!(check_summary(summary, SOURCE).verdict, Verdict::Supported, "{summary}");
    }
}

#[test]
fn a_summary_may_not_leave_out_or_change_what_matters() {
    for (summary, kind) in [
        ("車両を四台に増やす。", Difference::Count),
        ("貸出しの有料化を考える。", Difference::Negation),
        ("貸出しを有料化。", Difference::Negation),
        ("電子書籍を導入する。", Difference::PlanAsDone),
        ("巡回の日程を周知した。", Difference::PlanAsDone),
        ("車両に冷蔵庫を搭載する。", Difference::Added),
    ] {
        let reasons = check_summary(summary, SOURCE).reasons;
        assert_eq!(reasons.first().map(|reason| reason.kind), Some(kind), "{summary}");
    }
}

#[test]
fn a_summary_that_only_names_its_subject_or_asks_denies_nothing() {
    for summary in ["貸出しの有料化について答弁。", "移動図書館について。伺う。"] {
        assert_eq!(check_summary(summary, SOURCE).verdict, Verdict::Supported, "{summary}");
    }
    assert_eq!(check_summary("温泉施設について答弁。", SOURCE).verdict, Verdict::NotFound);
}

#[test]
fn a_clause_is_done_only_if_its_sentence_reports_a_deed() {
    let verdict = |source| check_summary("様々な遊具を設置した。", source).verdict;
    assert_eq!(verdict("さまざまな遊具を設置し、広場を開放しました。"), Verdict::Supported);
    assert_eq!(verdict("さまざまな遊具を設置し、広場を開放してまいります。"), Verdict::Contradicted);
    assert_eq!(verdict("さまざまな遊具を設置し、広場を開放したいと考えております。"), Verdict::Contradicted);
}

#[test]
fn a_cut_may_not_drop_a_condition_a_sign_or_whose_words_they_are() {
    for (source, summary) in [
        ("県の同意が得られれば、体育館を建て替えます。", "体育館を建て替える。"),
        ("宿の収支はマイナス40万円でした。", "宿の収支は40万円。"),
        ("入湯税を値上げすべきとの御質問ですが、予定はありません。", "入湯税を値上げする。"),
    ] {
        assert_ne!(check_summary(summary, source).verdict, Verdict::Supported, "{summary}");
    }
}

#[test]
fn a_true_fragment_is_true() {
    assert_eq!(check_summary("を町の広報紙で周知してまいります。", SOURCE).verdict, Verdict::Supported);
}

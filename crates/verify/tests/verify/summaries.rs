use shingi_core::Date;
use shingi_verify::{Answer, AnswerJudge, Difference, Verdict, check_summary};

const SOURCE: &str = "移動図書館についてお答えいたします。来年度は、山間部の集落を回る車両を三台に増やし、巡回の日程を町の広報紙で周知してまいります。\
    貸出しの有料化は考えておりません。電子書籍の導入を検討してまいります。";

#[test]
fn a_summary_may_leave_words_out_and_respell_figures() {
    for summary in
        ["車両を三台に増やし、日程を周知。", "〔1〕令和7年度に車両を3台に増やす。〔2〕有料化は考えていない。"]
    {
        assert_eq!(check_summary(summary, SOURCE, Date::new(2025, 3, 4).ok()).verdict, Verdict::Supported, "{summary}");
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
        let reasons = check_summary(summary, SOURCE, None).reasons;
        assert_eq!(reasons.first().map(|reason| reason.kind), Some(kind), "{summary}");
    }
}

#[test]
fn a_summary_that_only_names_its_subject_or_asks_denies_nothing() {
    for summary in ["貸出しの有料化について答弁。", "移動図書館について。伺う。"] {
        assert_eq!(check_summary(summary, SOURCE, None).verdict, Verdict::Supported, "{summary}");
    }
    assert_eq!(check_summary("温泉施設について答弁。", SOURCE, None).verdict, Verdict::NotFound);
}

#[test]
fn a_clause_is_done_only_if_its_sentence_reports_a_deed() {
    let verdict = |source| check_summary("様々な遊具を設置した。", source, None).verdict;
    assert_eq!(verdict("さまざまな遊具を設置し、広場を開放しました。"), Verdict::Supported);
    assert_eq!(verdict("さまざまな遊具を設置し、広場を開放してまいります。"), Verdict::Contradicted);
    assert_eq!(verdict("さまざまな遊具を設置し、広場を開放したいと考えております。"), Verdict::Contradicted);
}

#[test]
fn the_judge_of_answers_also_rejects_a_true_fragment() {
    let chance = |summary| {
        let question = "山間部を回る移動図書館の車両を増やすべき。";
        AnswerJudge::builtin().probability(&Answer { question, summary, passage: SOURCE, said_on: None })
    };
    let fragment = "を町の広報紙で周知してまいります。";
    assert!(chance("山間部の集落を回る車両を3台に増やし、巡回の日程を広報紙で周知する。") > 0.5);
    assert!(chance("海沿いの学校を回る船を7隻に減らし、運賃を徴収する。") < 0.5);
    assert!(chance(fragment) < 0.5);
    assert_eq!(check_summary(fragment, SOURCE, None).verdict, Verdict::Supported);
}

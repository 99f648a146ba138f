use shingi_core::{Passage, Span};
use shingi_discourse::Transcript;
use shingi_verify::Difference::{self, LostBound, LostCondition, LostFigure, LostRefusal, LostSubject};
use shingi_verify::{Essentials, losses};

fn lost(summary: &str, said: &str, essentials: fn(Span) -> Essentials) -> Vec<Difference> {
    let (meeting, span) = (crate::meeting(&[("甲野一郎", "町長", said)]), Span::new(0, said.len()));
    let found = losses(summary, &Transcript::from(&meeting), Passage { speech: 0, span }, &[span], &essentials(span));
    found.iter().map(|reason| reason.kind).collect()
}

#[test]
fn a_lost_subject_condition_or_bound_is_named() {
    for (said, whole, cut, kind) in [
        ("県が来年度に堤防を補修いたします。", "県が堤防を補修する。", "堤防を補修する。", LostSubject),
        (
            "補助が得られれば、歩道橋を補修いたします。",
            "補助が得られれば歩道橋を補修する。",
            "歩道橋を補修する。",
            LostCondition,
        ),
        ("図書館は月に3回以上、夜間に開館いたします。", "月に3回以上開館する。", "月に3回開館する。", LostBound),
    ] {
        assert_eq!([whole, cut].map(|it| lost(it, said, |_| Essentials::default())), [vec![], vec![kind]], "{said}");
    }
    assert_eq!(
        lost("堤防を補修する。", "町が来年度に堤防を補修いたします。", |_| {
            Essentials::default()
        }),
        []
    );
}

#[test]
fn a_refusal_and_the_figure_asked_for_have_to_be_kept() {
    let refusing = |span| Essentials { refusals: vec![span], figure: None };
    let said = "負担の軽減は検討しますが、給食の無償化は考えておりません。";
    assert_eq!(lost("負担の軽減は検討する。", said, refusing), [LostRefusal]);
    assert_eq!(lost("給食の無償化は考えていない。", said, refusing), []);
    let counting = |span| Essentials { refusals: Vec::new(), figure: Some(span) };
    let said = "利用者は増えており、昨年度は三百人でした。";
    assert_eq!(lost("利用者は増えている。", said, counting), [LostFigure]);
    assert_eq!(lost("利用者は昨年度300人だった。", said, counting), []);
}

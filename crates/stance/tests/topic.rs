//! Sides on a topic, in the minutes of a fictional town.

use shingi_core::{Meeting, SpeakerRole, Speech};
use shingi_stance::Side::{self, Against, For};
use shingi_stance::topic::{Topic, TopicModel, opinions};

fn assert_sides(topic: &str, cases: &[(&str, Option<Side>)]) {
    let topic = Topic::new(topic).unwrap();
    let side = |text: &str| {
        let speech = Speech {
            speaker: Some("丙田桜".into()),
            role: SpeakerRole::Member,
            text: text.into(),
            ..Speech::default()
        };
        let meeting = Meeting { speeches: vec![speech], ..Meeting::default() };
        opinions(&meeting, &topic, TopicModel::builtin()).last().and_then(|opinion| opinion.judgement.side)
    };
    let wrong: Vec<_> = cases.iter().filter(|&&(text, expected)| side(text) != expected).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_view_put_outright_gives_its_side() {
    assert_sides(
        "給食費を無償化すべきである",
        &[
            ("給食費を無料にすべきではないでしょうか。", Some(For)),
            ("給食費の無償化の撤回には反対です。", Some(For)),
            ("給食費の無償化は、財源がなく、見送るべきと考えます。", Some(Against)),
            ("給食費についてお答えします。現時点で無償化は考えておりません。", Some(Against)),
        ],
    );
}

#[test]
fn who_would_stop_a_thing_is_for_its_abolition() {
    assert_sides(
        "町営バスを廃止すべきである",
        &[
            ("町営バスの運行計画について伺います。", None),
            ("町営バスはやめるべきです。", Some(For)),
            ("町営バスの廃止は撤回すべきです。", Some(Against)),
            ("町営バスの存続を強く求めます。", Some(Against)),
        ],
    );
}

#[test]
fn praise_of_a_saving_is_not_praise_of_the_cost() {
    assert_sides(
        "光熱費を削減すべきである",
        &[("光熱費の縮減は重要です。", Some(For)), ("今後とも、光熱費の精査にしっかり取り組んでまいります。", None)],
    );
}

#[test]
fn another_subject_is_no_stance_on_the_topic() {
    assert_sides(
        "給食費を無償化すべきである",
        &[
            ("給食の地場産野菜を積極的に増やすべきです。", None),
            ("給食費は据え置きでよいでしょう。保育料の無償化を進めるべきです。", None),
        ],
    );
    assert_sides(
        "町営バスを廃止すべきである",
        &[("観光バスは廃止すべきです。", None), ("町営バスは黒字です。観光バスは廃止すべきです。", None)],
    );
}

#[test]
fn a_part_of_the_subject_or_a_passing_mention_is_no_stance() {
    assert_sides(
        "暑さ対策を拡充すべきである",
        &[("鳥獣対策を拡充すべきです。", None), ("暑さ対策を求めます。", Some(For))],
    );
    assert_sides("外環道を建設すべきである", &[("水道の整備を着実に進めるべきです。", None)]);
    assert_sides(
        "朝市を再整備すべきである",
        &[("朝市の整備計画は重要です。", None), ("朝市を再整備すべきです。", Some(For))],
    );
    assert_sides("保育所を増やすべきである", &[("保育所の防災訓練や備蓄も、しっかりと支援してまいります。", None)]);
}

#[test]
fn questions_reports_and_the_views_of_others_are_no_stance() {
    assert_sides(
        "給食費を無償化すべきである",
        &[
            ("給食費を無償化すべきかどうか、町長に伺います。", None),
            ("給食費を無償化すべきだとの意見があります。", None),
            ("保護者は「給食費を無償化すべきです」と訴えています。", None),
            ("この請願は、給食費の無償化を求めるものです。", None),
            ("隣の町は給食費の無償化を実施しました。", None),
        ],
    );
}

#[test]
fn a_view_reaches_its_subject_through_the_parse() {
    assert_sides(
        "風車を建設すべきである",
        &[
            ("風車については、県に対して建設撤回を求めてまいります。", Some(Against)),
            ("風車を建設してはなりません。", Some(Against)),
            ("大型の風車ではなく、小さな水車の話です。", None),
            ("県は風車の建設を進めようとしています。", None),
            ("風車の建設中止を県に求めることについては考えておりません。", None),
        ],
    );
}

#[test]
fn the_subject_is_found_under_another_name() {
    assert_sides("特別養護老人ホームを整備すべきである", &[("特養の整備を進めるべきです。", Some(For))]);
}

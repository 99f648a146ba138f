//! The built-in models on short invented debates.

use shingi_core::{Budget, BudgetItem, Date, FiscalYear, Government, Meeting, SpeakerRole, Speech, Stage, Yen};
use shingi_learn::model_file::Model;
use shingi_money::steps::Respeller;
use shingi_money::{Agreement, Analyzer, MoneyModels, Role};

fn row(name: &str, thousands: i64) -> BudgetItem {
    let yen = Some(Yen(thousands * 1000));
    BudgetItem { id: name.into(), name: name.into(), yen, leaf: true, linkable: true, ..BudgetItem::default() }
}

fn budget() -> Budget {
    let rows = [
        ("学童農園整備事業", 12_340),
        ("町民プール改修事業", 56_700),
        ("放課後児童クラブ運営費", 30_000),
        ("街路灯更新事業", 8_150),
    ];
    Budget { items: rows.map(|(name, thousands)| row(name, thousands)).into() }
}

fn meeting(turns: &[(SpeakerRole, &str)]) -> Meeting {
    let speeches = turns.iter().map(|&(role, text)| Speech { role, text: text.into(), ..Speech::default() }).collect();
    Meeting { date: Date::new(2025, 3, 4).ok(), speeches, ..Meeting::default() }
}

fn said(text: &str) -> Meeting {
    meeting(&[(SpeakerRole::Official, text)])
}

fn links<'a>(budget: &'a Budget, meeting: &Meeting) -> Vec<Option<(&'a str, Agreement)>> {
    let mentions = Analyzer::new(budget, &MoneyModels::builtin()).analyze(meeting);
    mentions
        .iter()
        .map(|mention| mention.link.map(|link| (&budget.items[link.item].name[..], link.agreement)))
        .collect()
}

#[test]
fn each_amount_of_a_list_links_to_its_own_row() {
    let meeting = said("町民プールの改修に約5,700万円、街路灯の更新に851万円、学童保育に3,000万円を計上しました。");
    let expected = [
        Some(("町民プール改修事業", Agreement::Rounded)),
        Some(("街路灯更新事業", Agreement::OtherFigure)),
        Some(("放課後児童クラブ運営費", Agreement::Equal)),
    ];
    assert_eq!(links(&budget(), &meeting), expected);
}

#[test]
fn totals_taxes_statistics_and_other_projects_have_no_link() {
    for text in [
        "町民プールの改修などにより、一般会計の総額は52億円となりました。",
        "法人町民税は3,000万円を見込んでおります。",
        "町民プールについてです。全国のプールの市場規模は900億円と言われています。",
        "火の見やぐらの撤去に420万円を計上しました。",
    ] {
        assert_eq!(links(&budget(), &said(text)), [None], "{text}");
    }
}

#[test]
fn a_short_answer_takes_its_topic_from_the_question() {
    let answer = (SpeakerRole::Official, "815万円でございます。");
    let asked = meeting(&[(SpeakerRole::Member, "街路灯の更新には幾らかかりますか。"), answer]);
    assert_eq!(links(&budget(), &asked), [Some(("街路灯更新事業", Agreement::Equal))]);
}

#[test]
fn a_row_is_found_among_very_many() {
    let mut budget = budget();
    budget.items.extend((0..20_000).map(|index| row(&format!("第{index}地区道路改修事業"), 100 + index)));
    let expected = [Some(("町民プール改修事業", Agreement::Equal))];
    assert_eq!(links(&budget, &said("町民プールの改修に5,670万円を計上しました。")), expected);
}

#[test]
fn links_never_cross_a_government_or_a_fiscal_year() {
    let meeting = Meeting {
        government: Government::named("みどり野町"),
        ..said("街路灯の更新に815万円を計上しました。")
    };
    let models = MoneyModels::builtin();
    for (government, year, stage, applies) in [
        ("みどり野町", 2025, Stage::Initial, true),
        ("みどり野町", 2024, Stage::Supplementary, true),
        ("みどり野町", 2024, Stage::Initial, false),
        ("あおば沢町", 2025, Stage::Initial, false),
    ] {
        let (government, year) = (Government::named(government), Some(FiscalYear(year)));
        let budget =
            Budget { items: vec![BudgetItem { government, year, stage, ..row("街路灯更新事業", 8_150) }] };
        let analyzer = Analyzer::new(&budget, &models);
        assert_eq!(analyzer.analyze(&meeting)[0].link.is_some(), applies, "{year:?} {stage:?}");
        assert_eq!(analyzer.unused_budgets().is_empty(), applies);
    }
}

#[test]
fn minutes_without_their_prefecture_take_neither_of_two_towns_of_their_name() {
    let of = |name: &str| BudgetItem { government: Government::named(name), ..row("街路灯更新事業", 8_150) };
    let budget = Budget { items: vec![of("北海道伊達市"), of("福島県伊達市")] };
    let models = MoneyModels::builtin();
    for (government, item) in [("伊達市", None), ("福島県伊達市", Some(1))] {
        let meeting = Meeting {
            government: Government::named(government),
            ..said("街路灯の更新に815万円を計上しました。")
        };
        assert_eq!(Analyzer::new(&budget, &models).analyze(&meeting)[0].link.map(|link| link.item), item);
    }
}

#[test]
fn last_years_figure_may_come_from_last_years_budget() {
    let of_year =
        |year, thousands| BudgetItem { year: Some(FiscalYear(year)), ..row("街路灯更新事業", thousands) };
    let budget = Budget { items: vec![of_year(2024, 6_420), of_year(2025, 8_150)] };
    let mentions = Analyzer::new(&budget, &MoneyModels::builtin())
        .analyze(&said("街路灯の更新は、前年度の642万円から増やしました。"));
    assert_eq!(mentions[0].link.map(|link| (link.item, link.agreement)), Some((1, Agreement::LastYear)));
}

#[test]
fn roles_follow_the_year_and_the_clause() {
    let (budget, models) = (Budget::default(), MoneyModels::builtin());
    for (speaker, text, role) in [
        (SpeakerRole::Official, "令和7年度は、体育館の修繕に2,300万円を計上しております。", Role::Future),
        (SpeakerRole::Official, "令和4年度には、体育館の修繕に2,300万円を支出しました。", Role::Past),
        (SpeakerRole::Member, "例えば年収300万円の世帯の場合、負担は重くなります。", Role::Example),
        (SpeakerRole::Member, "補助の上限を30万円に引き上げるべきではありませんか。", Role::Opinion),
    ] {
        assert_eq!(Analyzer::new(&budget, &models).analyze(&meeting(&[(speaker, text)]))[0].role, role, "{text}");
    }
}

#[test]
fn an_amount_says_what_it_measures_and_whether_it_is_a_change() {
    let text = "街路灯の電気料は、40万円増の310万円です。入館料は無料です。";
    let mentions = Analyzer::new(&Budget::default(), &MoneyModels::builtin()).analyze(&said(text));
    let found: Vec<_> = mentions.iter().map(|it| (it.measures.map(|noun| noun.slice(text)), it.is_change)).collect();
    assert_eq!(found, [(Some("電気料"), true), (Some("電気料"), false), (Some("入館料"), false)]);
}

#[test]
fn a_member_of_the_diet_who_disputes_an_amount_makes_a_claim() {
    let (budget, models) = (Budget::default(), MoneyModels::builtin());
    let role = |speaker, text| {
        let meeting = Meeting { government: Government::named("国"), ..meeting(&[(speaker, text)]) };
        Analyzer::new(&budget, &models).analyze(&meeting)[0].role
    };
    assert_eq!(role(SpeakerRole::Member, "灯台の塗装に九百億円も使うのは、おかしいと思います。"), Role::Opinion);
    assert_eq!(role(SpeakerRole::Official, "灯台の塗装に九百億円を計上しております。"), Role::Future);
}

#[test]
fn the_parts_of_a_project_link_to_it_until_the_subject_changes() {
    let text = "町民プールの改修についてお答えします。次に、予算の内訳につきましては、工事費が4,900万円です。\
                次に、火の見やぐらにつきましては、工事費が420万円です。";
    assert_eq!(links(&budget(), &said(text)), [Some(("町民プール改修事業", Agreement::OtherFigure)), None]);
}

#[test]
fn a_generic_name_needs_its_figure_or_its_heading() {
    let mut budget = budget();
    let under = |heading: &str, row| BudgetItem { path: vec![heading.into()], ..row };
    budget.items.extend([under("公債費", row("利子", 21_870)), under("交通安全対策費", row("普及啓発事業費", 1_460))]);
    for (text, is_linked) in [
        ("商店への融資の利子として、900万円を計上しました。", false),
        ("献血の普及啓発事業に90万円を計上しました。", false),
        ("利子は2,187万円を計上しました。", true),
        ("交通安全の普及啓発事業に90万円を計上しました。", true),
    ] {
        assert_eq!(links(&budget, &said(text))[0].is_some(), is_linked, "{text}");
    }
}

#[test]
fn a_figure_is_compared_as_it_was_spoken() {
    let row = BudgetItem { last_year: Some(Yen(438_000_000)), ..row("庁舎改修事業", 412_530) };
    let cases = [
        ("4億1,253万円", Agreement::Equal),
        ("約4億1,000万円", Agreement::Rounded),
        ("4億円余り", Agreement::Rounded),
        ("4億1,300万円", Agreement::Rounded),
        ("4億3,800万円", Agreement::LastYear),
        ("約4億4,000万円", Agreement::LastYear),
        ("2,547万円", Agreement::Change),
        ("△2,547万円", Agreement::Change),
        ("約2,500万円", Agreement::Change),
        ("4億円弱", Agreement::OtherFigure),
        ("4億1,235万円", Agreement::OtherFigure),
        ("5億円", Agreement::OtherFigure),
        ("△4億1,253万円", Agreement::OtherFigure),
        ("0円", Agreement::OtherFigure),
        ("無料", Agreement::OtherFigure),
    ];
    for (spoken, expected) in cases {
        assert_eq!(Agreement::of(shingi_core::amount::amounts(spoken)[0], &row), expected, "{spoken}");
    }
}

#[test]
fn other_names_for_one_thing_have_the_same_terms() {
    let pairs = [
        ("こどもの医療費", "子供医療費"),
        ("国保", "国民健康保険"),
        ("ごみ 収集", "ゴミ収集"),
        ("ＡＬＴ", "外国語指導助手"),
    ];
    for (spoken, written) in pairs {
        assert_eq!(Respeller::default().terms(spoken), Respeller::default().terms(written));
    }
}

#[test]
fn the_built_in_models_fit_these_features() {
    let models = MoneyModels::load("models".as_ref()).unwrap();
    assert!([models.roles.probe(), models.links.probe()].iter().all(|scores| scores.iter().any(|&score| score != 0.0)));
}

//! A fictional sitting on which a saved model is tried, to see that its features still mean what they did.
//!
//! Changing it outdates every model that has features.

use shingi_core::{Budget, BudgetItem, Date, FiscalYear, Government, Meeting, SpeakerRole, Speech, Yen};

/// What the member asks.
pub const QUESTION: &str = "次に、学校給食費について伺います。昨年度は月額4,800円でしたが、物価高で家庭の負担は増える一方です。\
    例えば隣の市は約2億円をかけて無料にしたと聞いております。あと3,600万円を上乗せして、無償化すべきではないでしょうか。\
    また、除雪の予算が600万円も減ったのはなぜか、いつまでに見直すのか、町長の見解を伺います。";

/// What the mayor answers.
pub const ANSWER: &str = "学校給食費についてお答えいたします。令和7年度は、前年度より1,800万円増の3,600万円を計上しました。\
    全額を補助する場合には毎年7,200万円程度が必要になると見込んでおり、現時点で無償化は考えておりません。\
    しかしながら、国の動向を注視しつつ、第3子以降の負担軽減を検討してまいりたいと考えております。\
    次に、除雪対策事業の6,400万円は、令和5年度の決算額5,900万円を踏まえたもので、不足すれば9月に補正いたします。";

/// What the member says in debate.
pub const DEBATE: &str = "議案第3号一般会計予算に反対の立場から討論します。医療費の助成を広げることは評価しますが、\
    道の駅に1億3,500万円を投じる一方で給食費の無償化を見送ることは、到底認められません。";

/// The three speeches as a meeting.
pub fn meeting() -> Meeting {
    let (member, mayor) = (("丙田桜", "3番", SpeakerRole::Member), ("甲野一郎", "町長", SpeakerRole::Official));
    let speeches = [(member, QUESTION), (mayor, ANSWER), (member, DEBATE)].map(|((name, title, role), text)| Speech {
        speaker: Some(name.to_owned()),
        title: Some(title.to_owned()),
        role,
        text: text.to_owned(),
        ..Speech::default()
    });
    Meeting { government: town(), date: Date::new(2025, 3, 4).ok(), speeches: speeches.into(), ..Meeting::default() }
}

/// The rows that they speak of.
pub fn budget() -> Budget {
    let rows = [
        ("教育費", "学校給食費補助事業", "小中学校の給食費の半額を補助する", 36, 18),
        ("土木費", "除雪対策事業", "町道と通学路の除雪を委託する", 64, 70),
        ("商工費", "道の駅改修事業", "直売所を増築する", 135, 0),
        ("教育費", "学校給食センター運営費", "給食の調理と配送", 90, 88),
    ];
    let items = rows.map(|(heading, name, description, millions, last_year)| BudgetItem {
        id: name.to_owned(),
        name: name.to_owned(),
        path: vec![heading.to_owned()],
        description: Some(description.to_owned()),
        yen: Some(Yen(millions * 1_000_000)),
        last_year: Some(Yen(last_year * 1_000_000)),
        year: Some(FiscalYear(2025)),
        government: town(),
        leaf: true,
        linkable: true,
        ..BudgetItem::default()
    });
    Budget { items: items.into() }
}

fn town() -> Government {
    Government::named("みどり野町")
}

//! Quantities, on sentences about a fictional town.

use shingi_core::Date;
use shingi_japanese::Direction::{Down, Unstated, Up};
use shingi_japanese::Qualifier::{About, AtLeast, AtMost, JustOver};
use shingi_japanese::{Document, Quantity, Unit};

fn read(text: &str) -> Vec<Quantity> {
    Document::new(text).sentences().flat_map(|sentence| sentence.quantities().to_vec()).collect()
}

#[test]
fn sign_unit_and_bound_are_read_for_every_unit() {
    for (text, written, value, unit, bound) in [
        ("損益はマイナス450万円でした。", "マイナス450万円", -4.5e6, Unit::Yen, None),
        ("伸びは△２．５％でした。", "△２．５％", -2.5, Unit::Percent, None),
        ("清掃の契約830万円を結びます。", "830万円", 8.3e6, Unit::Yen, None),
        ("予約120人を受けました。", "120人", 120.0, Unit::Measure("人"), None),
        ("来場者は約三千二百名です。", "約三千二百名", 3200.0, Unit::Measure("人"), Some(About)),
        ("所得300万円以下の方です。", "300万円以下", 3e6, Unit::Yen, Some(AtMost)),
        ("林道は４キロ余りです。", "４キロ余り", 4000.0, Unit::Measure("m"), Some(JustOver)),
        ("相談は80件を超えました。", "80件", 80.0, Unit::Things, Some(AtLeast)),
        ("町が四分の一を負担します。", "四分の一", 25.0, Unit::Percent, None),
        ("三割が空き家です。", "三割", 30.0, Unit::Percent, None),
        ("はい。令和６年度に始めます。", "令和６年度", 2024.0, Unit::Year, None),
        ("議案第12号です。", "12号", 12.0, Unit::Label, None),
    ] {
        let found: Vec<_> = read(text).iter().map(|it| (it.span.slice(text), it.value, it.unit, it.bound)).collect();
        assert_eq!(found, [(written, Some(value), unit, bound)]);
    }
}

#[test]
fn numerals_inside_words_count_nothing() {
    assert_eq!(read("一人一人に十分な説明をし、万一に備えて一般の方と千葉へ一緒に行きます。"), []);
}

#[test]
fn a_relative_year_is_dated_by_the_day_it_was_said() {
    let text = "来年度と31年度を比べます。";
    let years = |day| read(text).iter().map(|it| it.dated(text, day).value).collect::<Vec<_>>();
    assert_eq!(years(None), [None, None]);
    assert_eq!(years(Some(Date::constant(2021, 2, 1))), [Some(2021.0), Some(2019.0)]);
}

#[test]
fn a_change_is_told_from_a_level() {
    for (text, expected) in [
        ("衛生費は、前年度より400万円増の9,100万円です。", &[Some(Up), None][..]),
        ("予備費は、50万円を減額し、250万円とします。", &[Some(Down), None]),
        ("入館料を300円から400円に引き上げます。", &[None, None]),
        ("入館料300円を400円に引き上げます。", &[None, None]),
        ("児童は12人減りました。", &[Some(Down)]),
        ("児童は12人に減りました。", &[None]),
        ("寄附は目標を70万円上回りました。", &[Some(Up)]),
        ("寄附は70万円を上回りました。", &[None]),
        ("運賃は20円から30円値上がりします。", &[Some(Up), Some(Up)]),
        ("旅費8万円及び印刷費5万円を追加します。", &[Some(Up), Some(Up)]),
        ("差額は900円です。", &[Some(Unstated)]),
        ("税収は前年度比マイナス3%です。", &[Some(Down)]),
        ("収支はマイナス80万円です。", &[None]),
    ] {
        assert_eq!(read(text).iter().map(|it| it.change).collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn a_quantity_is_tied_to_what_it_measures() {
    for (text, expected) in [
        ("衛生費は、前年度より400万円増の9,100万円です。", &["衛生費", "衛生費"][..]),
        ("設計費200万円と、3,000万円の工事費を計上しました。", &["設計費", "工事費"]),
        ("橋の補修に、東山町は700万円、西川村は500万円を充てます。", &["補修", "補修"]),
        ("給食費の総額が4,100万円になります。", &["給食費の総額"]),
        ("利用者は320人で、稼働率は64%です。", &["利用者", "稼働率"]),
        ("5,000万円を超える寄附金が届きました。", &["寄附金"]),
        ("町は9万円を旅費として払いました。", &["旅費"]),
        ("20件ほど相談がありました。", &["相談"]),
        ("職員の2割が使います。", &["職員"]),
        ("教材費は1人当たり800円です。", &["", "教材費"]),
        ("それが約2億円です。", &[""]),
    ] {
        let found: Vec<_> = read(text).iter().map(|it| it.measures.map_or("", |noun| noun.slice(text))).collect();
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn a_restatement_keeps_sign_and_bound_and_rounds_honestly() {
    for (ours, original, expected) in [
        ("約2,300万円", "2,314万円", true),
        ("2,300万円", "2,314万円", false),
        ("2億4,718万円", "2億4,718万2,000円", true),
        ("2,000人余", "2,090名", true),
        ("2,000人弱", "2,090名", false),
        ("70万円", "△70万円", false),
        ("3%の減", "前年比マイナス3%", true),
        ("200万円", "200万円未満", false),
        ("200万円以上", "200万円以下", false),
        ("40件", "40人", false),
    ] {
        assert_eq!(read(ours)[0].restates(&read(original)[0]), expected, "{ours} for {original}");
    }
}

#[test]
fn any_run_of_numerals_and_marks_gives_ordered_spans() {
    let parts: Vec<_> =
        "1 ２ 三 十 万 億 円 年 度 分の 約 △ - 、 。 （ 」 の を 増 費 以上 余 ％ 第 ㎡ \n 　 令和 無料"
            .split(' ')
            .collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let text: String = (0..random.usize(..14)).map(|_| parts[random.usize(..parts.len())]).collect();
        let mut end = 0;
        for it in read(&text) {
            assert!(it.span.start >= end && it.span.contains(it.number), "{text}");
            assert!(it.measures.is_none_or(|noun| !noun.slice(&text).is_empty()), "{text}");
            end = it.span.end;
        }
    }
}

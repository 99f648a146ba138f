use proptest::prelude::*;
use shingi_core::amount::{Kind, Qualifier, amounts};
use shingi_core::{CharSpan, Yen};

fn read(text: &str) -> Vec<(&str, Option<i64>)> {
    amounts(text).iter().map(|amount| (amount.span.slice(text), amount.yen.map(|yen| yen.0))).collect()
}

#[test]
fn spellings_have_exact_values() {
    for (text, yen) in [
        ("一億三千五百万円", 135_000_000),
        ("2.5億円", 250_000_000),
        ("二・五億円", 250_000_000),
        ("1.234.567円", 1_234_567),
        ("二点五億円", 250_000_000),
        ("十・五兆円", 10_500_000_000_000),
        ("〇・六兆円", 600_000_000_000),
        ("○・六兆円", 600_000_000_000),
        ("四百四十四・九億円", 44_490_000_000),
        ("二百五三万円", 2_530_000),
        ("二〇五〇万円", 20_500_000),
        ("二○五○万円", 20_500_000),
        ("一二、三四五円", 12_345),
        ("６億３,８５５万３千円", 638_553_000),
        ("１，４６３億３，１９６万１，０００円", 146_331_961_000),
        ("70,034千円", 70_034_000),
        ("1,200百万円", 1_200_000_000),
        ("2億34百万円", 234_000_000),
        ("98億7654万3211円", 9_876_543_211),
        ("３億 5,280万円", 352_800_000),
        ("157 億 4,000 万 円", 15_740_000_000),
        ("3,\n200万円", 32_000_000),
        ("1\n2億\n円", 1_200_000_000),
        ("三千\n五百万円", 35_000_000),
        ("九十五億圓", 9_500_000_000),
        ("壱萬円", 10_000),
        ("参拾万円", 300_000),
        ("千円", 1_000),
        ("△1,200万円", -12_000_000),
        ("▲ 5億円", -500_000_000),
        ("マイナス約3億円", -300_000_000),
        ("￥1,500", 1_500),
        ("ゼロ円", 0),
        ("3億2,145万円6,000円", 321_456_000),
        ("0円", 0),
        ("九億九千万余円", 990_000_000),
        ("二億九千九百余万円", 299_000_000),
        ("396.1万円", 3_961_000),
        ("1、200円", 1_200),
    ] {
        assert_eq!(read(text), [(text, Some(yen))]);
    }
}

#[test]
fn neighbouring_numbers_and_words_stay_out() {
    for (text, written, yen) in [
        ("平成30年度 450万円", "450万円", 4_500_000),
        ("議案第5 450万円", "450万円", 4_500_000),
        ("三分の二、一千万円を", "一千万円", 10_000_000),
        ("均一五百円", "五百円", 500),
        ("万一100万円", "100万円", 1_000_000),
        ("件数五百円", "五百円", 500),
        ("○五百万円の件", "五百万円", 5_000_000),
        ("契約100万円", "100万円", 1_000_000),
        ("1億円余計にかかる", "1億円", 100_000_000),
        ("1億円強化する", "1億円", 100_000_000),
        ("1億円余計上した", "1億円余", 100_000_000),
        ("一円でも安く", "一円", 1),
        ("単価一円で", "一円", 1),
        ("1. 500万円", "500万円", 5_000_000),
        ("- 500万円", "500万円", 5_000_000),
        ("差は-500万円", "-500万円", -5_000_000),
        ("予算は三百億です", "三百億", 30_000_000_000),
    ] {
        assert_eq!(read(text), [(written, Some(yen))], "{text}");
    }
}

#[test]
fn qualifiers_are_kept() {
    for (text, qualifier) in [
        ("56億円余", Qualifier::JustOver),
        ("約7,000万円", Qualifier::About),
        ("3,000万円以上", Qualifier::AtLeast),
        ("九千万余円", Qualifier::JustOver),
    ] {
        let [amount] = amounts(text)[..] else { panic!("{text}") };
        assert_eq!((amount.span.slice(text), amount.qualifier, amount.kind), (text, Some(qualifier), Kind::Yen));
    }
}

#[test]
fn ranges_and_lists_give_each_member() {
    assert_eq!(read("30万円から50万円"), [("30万円", Some(300_000)), ("50万円", Some(500_000))]);
    assert_eq!(read("30万から50万円"), [("30万", Some(300_000)), ("50万円", Some(500_000))]);
    assert_eq!(read("100～200円"), [("100", Some(100)), ("200円", Some(200))]);
    assert_eq!(read("十九億、二十三億円"), [("十九億", Some(1_900_000_000)), ("二十三億円", Some(2_300_000_000))]);
    assert_eq!(read("30万円-50万円"), [("30万円", Some(300_000)), ("50万円", Some(500_000))]);
}

#[test]
fn mentions_without_a_whole_value_say_why() {
    for (text, kind) in [
        ("二、三万円", Kind::Vague),
        ("2，3万円", Kind::Vague),
        ("十二、三万円", Kind::Vague),
        ("二十、三十万円", Kind::Vague),
        ("二百数十万円", Kind::Vague),
        ("数億円", Kind::Vague),
        ("何十万円", Kind::Vague),
        ("30～50万円", Kind::Vague),
        ("二三百円", Kind::Vague),
        ("四十五十万円", Kind::Malformed),
        ("3千4500円", Kind::Malformed),
        ("1,23円", Kind::Malformed),
        ("3万5万円", Kind::Malformed),
        ("99999999999999999999円", Kind::Malformed),
        ("無料", Kind::Free),
        ("74銭", Kind::Fractional),
        ("一円五十銭", Kind::Fractional),
        ("1.5円", Kind::Fractional),
        ("5万ドル", Kind::Foreign),
        ("3億ユーロ", Kind::Foreign),
    ] {
        let [amount] = amounts(text)[..] else { panic!("{text}: {:?}", read(text)) };
        assert_eq!((amount.span.slice(text), amount.yen, amount.kind), (text, None, kind));
    }
}

#[test]
fn other_words_are_not_amounts() {
    for text in [
        "万全を期し億単位で",
        "千歳市で十分かつ円滑に",
        "県内一円",
        "関東一円に",
        "山本五十六議員",
        "20万5,587人",
        "第一円滑化",
        "○○円",
        "（単位：千円）",
        "億円単位",
        "一億総活躍の予算",
        "予算は一億二千万の国民のため",
        "三銭湯",
        "ハンドル",
        "1フランス",
    ] {
        assert_eq!(read(text), [], "{text}");
    }
}

#[test]
fn positions_count_characters() {
    let text = "総額は三十五万円です";
    assert_eq!(amounts(text)[0].span.chars(text), CharSpan { start: 3, end: 8 });
}

fn kanji_digits(text: &str) -> String {
    text.chars()
        .map(|c| c.to_digit(10).map_or(c, |d| "〇一二三四五六七八九".chars().nth(d as usize).unwrap()))
        .collect()
}

fn kanji_section(value: i64) -> String {
    let term = |(size, unit): (i64, &str)| match value / size % 10 {
        0 => String::new(),
        1 if size > 1 => unit.to_owned(),
        digit => kanji_digits(&digit.to_string()) + unit,
    };
    [(1000, "千"), (100, "百"), (10, "十"), (1, "")].map(term).concat()
}

fn in_sections(value: i64, gap: &str, section: impl Fn(i64) -> String) -> String {
    let units = [(1_000_000_000_000, "兆"), (100_000_000, "億"), (10_000, "万"), (1, "")];
    let parts = units
        .iter()
        .filter(|(size, _)| value / size % 10_000 > 0)
        .map(|(size, unit)| section(value / size % 10_000) + unit);
    parts.collect::<Vec<_>>().join(gap) + "円"
}

fn spellings(value: i64) -> Vec<String> {
    let wide = |text: String| {
        text.chars().map(|c| if c.is_ascii() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c }).collect()
    };
    let mut all = vec![
        format!("{value}円"),
        Yen(value).grouped() + "円",
        Yen(value).to_string(),
        wide(Yen(value).to_string()),
        in_sections(value, " ", |n| Yen(n).grouped()),
        in_sections(value, "", kanji_section),
        in_sections(value, "", |n| kanji_digits(&n.to_string())),
        format!("{}.{:08}億円", value / 100_000_000, value % 100_000_000),
    ];
    all.extend((value % 1000 == 0).then(|| Yen(value / 1000).grouped() + "千円"));
    all.extend((value % 1_000_000 == 0).then(|| Yen(value / 1_000_000).grouped() + "百万円"));
    all
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_value_in_any_style_parses_back(digits in 1..99_999_999_i64, zeros in 0..8_u32, wrap in any::<prop::sample::Index>()) {
        let value = digits * 10_i64.pow(zeros);
        for written in spellings(value) {
            let cuts: Vec<usize> = written.char_indices().skip(1).map(|(at, _)| at).collect();
            let (left, right) = written.split_at(*wrap.get(&cuts));
            for written in [written.clone(), format!("{left}\n{right}")] {
                let text = format!("総額は{written}です。");
                prop_assert_eq!(read(&text), [(written.as_str(), Some(value))]);
            }
        }
    }

    #[test]
    fn spans_slice_any_text_in_order(text in "([0-9０一二三十百千万億兆数余○、，,.・点 \n円銭約△￥～の予算-]|から|ドル|無料|以上){0,40}") {
        let mut end = 0;
        for amount in amounts(&text) {
            prop_assert!(amount.span.start >= end && !amount.span.slice(&text).is_empty());
            end = amount.span.end;
        }
    }
}

#[test]
fn a_numbered_version_does_not_open_a_range() {
    assert_eq!(read("計画Ｖ２から四十億円増えた"), [("四十億円", Some(4_000_000_000))]);
}

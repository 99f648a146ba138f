use shingi_core::date::{parse_date, parse_heisei_date, years};
use shingi_core::{Date, FiscalYear};

#[test]
fn dates_are_read_in_every_spelling() {
    for text in [
        "令和6年九月三日",
        "令和 ６年 ９月 ３日（火）",
        "2024-09-03",
        "2024/9/3 10:00",
        "2024-09-03T10:00:00",
        "20240903",
        "r6.9.3",
        "二〇二四年九月三日",
        "令和6年（2024年）9月3日",
    ] {
        assert_eq!(parse_date(text), Date::new(2024, 9, 3).ok(), "{text}");
    }
    assert_eq!(parse_date("令和元年5月1日"), Date::new(2019, 5, 1).ok());
    assert_eq!(parse_date("令和5年度2月20日"), Date::new(2024, 2, 20).ok());
    assert_eq!(parse_heisei_date("23-9-28"), Date::new(2011, 9, 28).ok());
    for unclear in ["01/02/2024", "23-9-28", "令和6年2月30日"] {
        assert_eq!(parse_date(unclear), None);
    }
}

#[test]
fn fiscal_years_are_read_and_written() {
    for text in ["平成33年度", "令和３年度", "R3", "r03", "FY2021", "2021"] {
        assert_eq!(FiscalYear::parse(text), Some(FiscalYear(2021)), "{text}");
    }
    assert_eq!(FiscalYear(2019).to_string(), "令和元年度");
}

#[test]
fn relative_years_count_from_the_day_of_the_meeting() {
    let found = years("今年度と新年度、昨年度、30年度、2年度、来年、10年間", Date::new(2020, 2, 20).ok());
    assert_eq!(found.iter().map(|year| year.year).collect::<Vec<_>>(), [2019, 2020, 2018, 2018, 2020, 2021]);
}

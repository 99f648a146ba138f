//! Figures in brackets, and numbers and indents that show a level.

use super::{clean_leaves, leaves, read};

#[test]
fn brackets_are_a_minus_only_in_a_supplement_or_where_the_total_says_so() {
    let rows = "除雪,30\n給食,(5)\n広報,2-\n";
    for file in [format!("事業名,補正額(千円)\n{rows}"), format!("事業名,予算額(千円)\n{rows}合計,23")]
    {
        let reading = read(file);
        assert_eq!(leaves(&reading), ["除雪 30", "給食 -5", "広報 -2"]);
        assert!(matches!(&reading.notices[..], [only] if only.to_string().contains("read as a minus (2)")));
    }
    let unsure = read(format!("事業名,予算額(千円)\n{rows}合計,30"));
    assert_eq!(leaves(&unsure), ["除雪 30", "給食", "広報"]);
    assert!(unsure.notices[0].to_string().contains("write it with △"));
}

#[test]
fn a_figure_for_comparison_and_the_dash_of_a_receipt_are_passed_over() {
    let file = "事業名,予算額(千円)\n除雪,30（28）\n給食,\"(4)\n5\"\n広報,¥2000-";
    assert_eq!(clean_leaves(file), ["除雪 30", "給食 5", "広報 2"]);
    assert_eq!(clean_leaves("事業名,予算額\n除雪,30（千円）"), ["除雪 30"]);
}

#[test]
fn indented_projects_are_parts_if_they_add_up() {
    let file = |whole: u8| format!("事業名,予算額(千円)\n除雪,{whole}\n　車道,20\n　歩道,10");
    assert_eq!(clean_leaves(file(30)), ["除雪/車道 20", "除雪/歩道 10"]);
    assert_eq!(clean_leaves(file(7)), ["除雪 7", "車道 20", "歩道 10"]);
}

#[test]
fn a_column_of_numbers_is_not_taken_for_names() {
    for file in ["款,,金額(千円)\n2,総務費,5\n合計,,5", "款,款名,金額(千円)\n2.00E+00,総務費,5"] {
        assert_eq!(clean_leaves(file), ["総務費 5"]);
    }
}

#[test]
fn a_column_may_name_the_level_of_each_row() {
    let file = "階層,科目名,予算額(千円)\n款,総務費,30\n項,徴税費,30\n目,賦課費,20\n目,徴収費,10 ※1";
    assert_eq!(clean_leaves(file), ["総務費/徴税費/賦課費 20", "総務費/徴税費/徴収費 10"]);
}

#[test]
fn a_stray_space_is_not_an_indent() {
    assert_eq!(clean_leaves("区分,金額(千円)\n福祉,50\n 教育,30\n道路,9"), ["福祉 50", "教育 30", "道路 9"]);
    assert_eq!(clean_leaves("区分,金額(千円)\n福祉,50\n 保育,50\n道路,9"), ["福祉/保育 50", "道路 9"]);
}

#[test]
fn european_separators_are_read_where_one_figure_shows_them() {
    let file = "コード;事業名;予算額(千円)\n1.001.002;除雪;1.234.567\n2;給食;64.000\n3;広報;△1.200,5\n4;街灯;7,5\n;合計;1.297.374";
    assert_eq!(clean_leaves(file), ["除雪 1234567", "給食 64000", "広報 -1200.5", "街灯 7.5"]);
    for unclear in [
        "事業名;予算額(千円)\n除雪;1.234.567\n広報;1,200\n給食;64.000",
        "コード;事業名;予算額(千円)\n1.001.002;給食;64.000",
    ] {
        let reading = read(unclear);
        assert_eq!(leaves(&reading).last().unwrap(), "給食 64");
        assert!(reading.notices[0].to_string().contains("not a thousands separator"));
    }
}

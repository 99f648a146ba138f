//! Spelling variants, synonyms and opposites.

use shingi_japanese::Document;
use shingi_japanese::spelling::{are_opposites, are_synonyms, opposites, respell, reword, synonyms, usual, variants};

fn spellings(text: &str) -> Vec<String> {
    Document::new(text).sentence(0).unwrap().tokens().iter().map(|token| token.spelling().to_owned()).collect()
}

#[test]
fn spellings_of_one_word_are_alike() {
    assert_eq!(
        spellings("子どもがクマを見たので、見回りをふやした。"),
        spellings("子供が熊を見たので、見回りを増やした。")
    );
    assert_eq!(variants("こども")[0], "子供");
    assert!(variants("子供").contains(&"子ども") && variants("図書館").is_empty());
}

#[test]
fn words_that_only_sound_or_mean_alike_stay_apart() {
    for (a, b) in
        [("無料", "無償"), ("使える", "使う"), ("はし", "橋"), ("保証", "保障"), ("私立", "市立"), ("上る", "上がる")]
    {
        assert_ne!(usual(a), usual(b));
    }
}

#[test]
fn a_plain_text_is_respelt_without_breaking_other_words() {
    assert_eq!(respell("障がいのあるこどもへの取り組み"), respell("障害のある子どもへの取組み"));
    assert_eq!(respell("クマの出没とマークマン"), "熊の出没とマークマン");
    assert_eq!(respell("特養は無料"), "特養は無料");
    assert_eq!(reword("特養は無料、HPとPHP"), "特別養護老人ホームは無償、ホームページとPHP");
    assert_eq!(reword("特別養護老人ホーム"), "特別養護老人ホーム");
}

#[test]
fn meanings_hold_for_every_spelling() {
    assert!(
        are_synonyms("ごみ", "廃棄物") && are_synonyms("国保", "国民健康保険") && !are_synonyms("図書館", "体育館")
    );
    assert!(are_opposites("ふやす", "減らす") && !are_opposites("増える", "上昇"));
    assert_eq!(opposites("増額").next(), Some("減額"));
    assert!(synonyms("無料").contains(&"無償") && !synonyms("予算").contains(&"お金"));
}

#[test]
fn no_derived_synonyms_are_opposites() {
    for line in include_str!("../words/sudachi/synonyms.txt").lines().filter(|line| !line.starts_with('#')) {
        assert!(line.split(' ').all(|a| line.split(' ').all(|b| !are_opposites(a, b))), "{line}");
    }
}

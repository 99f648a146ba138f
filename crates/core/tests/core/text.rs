use proptest::prelude::*;
use shingi_core::Span;
use shingi_core::text::{Normalized, Phrases, Pos, fold, fold_name, head, sentences, tail, tokenize};

fn split(text: &str) -> Vec<&str> {
    sentences(text).iter().map(|span| span.slice(text)).collect()
}

#[test]
fn sentences_end_outside_quotations() {
    assert_eq!(split("市長は「検討する。急がない」と答えた。").len(), 1);
    assert_eq!(split("財源はあるのか？伺います。"), ["財源はあるのか？", "伺います。"]);
    assert_eq!(split("「閉じ忘れ。次の文。"), ["「閉じ忘れ。", "次の文。"]);
    assert_eq!(split("総額は3,\n200万円です。\n　見出し\n　本文。"), ["総額は3,\n200万円です。", "見出し", "本文。"]);
}

#[test]
fn folding_keeps_the_way_back() {
    let source = "ＩＣＴ　の ｶﾞｲﾄﾞを二○二○\n年に";
    let normalized = Normalized::new(source);
    assert_eq!(normalized.text(), "ICTのガイドを二〇二〇年に");
    for (folded, original) in [("ガイド", "ｶﾞｲﾄﾞ"), ("ICT", "ＩＣＴ"), ("の", "の"), ("二〇年", "二○\n年")]
    {
        let start = normalized.text().find(folded).unwrap();
        assert_eq!(normalized.source_span(Span::new(start, start + folded.len())).slice(source), original);
    }
}

#[test]
fn forms_of_one_name_fold_alike() {
    assert_eq!(fold_name("髙野　惠ヶ"), "高野恵ケ");
    assert_eq!(fold_name("渡邉\u{e0100}"), fold_name("渡邊"));
}

#[test]
fn tokens_have_lemmas() {
    let text = "町は、道路、橋を直し、学校を建てるため、予算を組んだ。";
    let tokens = tokenize(text);
    let verbs: Vec<_> = tokens.iter().filter(|token| token.pos == Pos::Verb).map(|token| token.lemma()).collect();
    assert_eq!(verbs, ["直す", "建てる", "組む"]);
}

#[test]
fn text_without_a_stop_is_cut_into_sentences_at_its_commas() {
    let text = "橋を直し、道を広げて".repeat(1500);
    let pieces = split(&text);
    assert_eq!((pieces.len(), pieces.concat()), (3, text.clone()));
    assert!(pieces[..2].iter().all(|piece| piece.ends_with('、')));
    assert_eq!(split(&"橋".repeat(6001)).iter().map(|piece| piece.chars().count()).collect::<Vec<_>>(), [6000, 1]);
}

#[test]
fn a_very_long_line_is_tokenised_whole() {
    let text = "予算を組む".repeat(12_000);
    assert_eq!(tokenize(&text).iter().map(|token| token.surface).collect::<String>(), text);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_folded_character_maps_to_its_source(source in "[あかｶﾞ\u{3099}Ａa1１㍿ 　\n。「」漢]{0,20}") {
        let normalized = Normalized::new(&source);
        for (at, c) in normalized.text().char_indices().filter(|&(_, c)| c != ' ') {
            let original = normalized.source_span(Span::new(at, at + c.len_utf8())).slice(&source);
            prop_assert!(fold(original).contains(c), "{c} from {original:?}");
        }
    }

    #[test]
    fn heads_and_tails_count_characters(text in "[aéあ漢𠮷]{0,60}", count in 0..70_usize) {
        let chars: Vec<char> = text.chars().collect();
        prop_assert_eq!(head(&text, count), chars.iter().take(count).collect::<String>());
        prop_assert_eq!(tail(&text, count), chars[chars.len().saturating_sub(count)..].iter().collect::<String>());
    }

    #[test]
    fn phrases_are_found_as_by_trying_each(
        list in prop::collection::vec("[aéあもい漢𠮷]{1,4}", 1..150),
        text in "[aéあもい漢𠮷]{0,8}",
    ) {
        let list: &[&str] = list.into_iter().map(|phrase| &*phrase.leak()).collect::<Vec<_>>().leak();
        let phrases = Phrases::new(list);
        prop_assert_eq!(phrases.has(&text), list.contains(&text.as_str()));
        prop_assert_eq!(phrases.strip_prefix(&text), list.iter().find_map(|phrase| text.strip_prefix(phrase)));
        prop_assert_eq!(phrases.strip_suffix(&text), list.iter().find_map(|phrase| text.strip_suffix(phrase)));
        let longest = |at: usize| list.iter().filter(|it| text[at..].starts_with(**it)).map(|it| it.len()).max();
        let expected: Vec<_> = text.char_indices().filter_map(|(at, _)| Some(Span::new(at, at + longest(at)?))).collect();
        prop_assert_eq!(phrases.occurrences(&text).map(|found| found.span).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn tokens_hold_all_but_the_spaces(text in "[aA1あのア一漢ー、 \n𠮷é]{0,70}") {
        let joined: String = tokenize(&text).iter().map(|token| token.surface).collect();
        prop_assert_eq!(joined, text.replace([' ', '\n'], ""));
    }

    #[test]
    fn sentences_lose_nothing(text in "[あ。？「」（）、．\n　]{0,30}") {
        prop_assert_eq!(fold(&split(&text).concat()), fold(&text));
    }
}

#[test]
fn folding_drops_variation_selectors_and_gives_kanji_for_radicals() {
    let source = "葛\u{e0100}西の⻑⼾です";
    let folded = shingi_core::text::Normalized::new(source);
    assert_eq!(folded.text(), "葛西の長戸です");
    assert_eq!(folded.source_span(shingi_core::Span::new(0, "葛西".len())).slice(source), "葛\u{e0100}西");
}

#[test]
fn the_mark_in_a_name_ends_no_sentence() {
    assert_eq!(split("はばたけ！留学事業は必要です！増額します。"), ["はばたけ！留学事業は必要です！", "増額します。"]);
}

use shingi_core::numeral::numbers;
use shingi_summary::{Corpus, Pair, Request, Side, Summarizer};

use crate::summary;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "次に、", "公園", "について", "でございますが、", "を", "は", "の", "、", "。", "整備", "し", "てまいります", "べき", "と考えますが、", "見解",
    "伺います", "三百", "万円", "「", "」", "（", "）", "ない", "とともに、", "など", "\n", " ", "か", "！", "𠮷", "です", "ました", "こと",
];

#[test]
fn any_text_keeps_the_limit_and_gains_no_number() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let text: String = (0..random.usize(..30)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        let (length, side) = (random.usize(..70), [Side::Question, Side::Answer][random.usize(..2)]);
        let summary = summary(side, &text, length);
        assert!(summary.chars().count() <= length, "{text}");
        let spoken = numbers(&shingi_core::text::fold(&text));
        for number in numbers(&summary).iter().filter(|number| !summary[..number.span.start].ends_with('〔')) {
            assert!(spoken.iter().any(|it| it.value == number.value), "{text}: {summary}");
        }
    }
}

#[test]
fn the_subject_is_named_when_no_sentence_fits() {
    let said = "次に、学校給食についてですが、地元産の野菜だけを使った献立を毎日提供することは考えておりません。";
    assert_eq!(summary(Side::Answer, said, 15), "学校給食について答弁。");
}

#[test]
fn a_trained_model_is_saved_and_keeps_what_the_clerk_kept() {
    let sources = ["山道を点検いたします。桜並木を保全いたします。"];
    let request = Request::new(&sources, 9);
    for kept in ["山道を点検。", "桜並木を保全。"] {
        let pairs = ["1", "2", "3", "4"].repeat(50).into_iter().map(|meeting| Pair { request, summary: kept, meeting });
        let folder = tempfile::tempdir().unwrap();
        Corpus { pairs: pairs.collect(), summaries: Vec::new() }.train_into(folder.path(), 1).unwrap();
        assert_eq!(Summarizer::load(folder.path()).unwrap().summarize(&request).to_string(), kept);
    }
}

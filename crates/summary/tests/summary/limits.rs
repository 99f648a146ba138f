use shingi_core::numeral::numbers;
use shingi_japanese::Document;
use shingi_learn::model_file::Model;
use shingi_summary::{Corpus, Pair, Request, Summarizer, Turn};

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
        let (length, turn) = (random.usize(..70), [Turn::Question, Turn::Answer][random.usize(..2)]);
        let summary = summary(turn, &text, length);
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
    assert_eq!(summary(Turn::Answer, said, 15), "学校給食について答弁。");
}

#[test]
fn a_trained_model_is_saved_and_keeps_what_the_clerk_kept() {
    let said = Document::new("山道を点検いたします。桜並木を保全いたします。");
    let sources = [(&said).into()];
    let request = Request::new(&sources, 9);
    for kept in ["山道を点検。", "桜並木を保全。"] {
        let pairs = ["1", "2", "3", "4"].repeat(50).into_iter().map(|meeting| Pair { request, summary: kept, meeting });
        let folder = tempfile::tempdir().unwrap();
        Corpus { pairs: pairs.collect(), summaries: Vec::new() }.train_into(folder.path(), 1).unwrap();
        assert_eq!(Summarizer::load(folder.path()).unwrap().summarize(&request).to_string(), kept);
    }
}

#[test]
fn the_built_in_model_fits_these_features() {
    assert!(Summarizer::load("models".as_ref()).unwrap().probe().iter().any(|&score| score != 0.0));
}

use shingi_japanese::Document;
use shingi_summary::Turn::{Answer, Question};
use shingi_summary::{Request, Summarizer};

use crate::{summary, written_by};

#[test]
fn polite_speech_becomes_the_terse_style() {
    for (turn, said, written) in [
        (Answer, "次に、図書館についてでございますが、移動図書館を運行してまいります。", "移動図書館を運行。"),
        (Answer, "通学路の点検に取り組んでまいりたいと考えております。", "通学路の点検に取り組みたい。"),
        (Answer, "体育館の改修を予定してございます。", "体育館の改修を予定している。"),
        (Answer, "給食費の値上げは考えておりません。", "給食費の値上げは考えていない。"),
        (Answer, "橋の点検を進めると、そのような考えでおります。", "橋の点検を進めると、そのような考えでいる。"),
        (Answer, "橋の点検を進めたいと、そういうふうに考えております。", "橋の点検を進めたい。"),
        (Answer, "橋の点検を進めたい、そのように考えております。", "橋の点検を進めたい。"),
        (Answer, "住民説明会を経て、橋を補修いたします。", "住民説明会を経て、橋を補修。"),
        (Answer, "駅前には係員がおりまして、案内を続けております。", "駅前には係員がおり、案内を続けている。"),
        (Answer, "苦情はございませんで、工事は順調に進みました。", "苦情はなく、工事は順調に進んだ。"),
        (Answer, "対応は難しいというのが正直なところであります。", "対応は難しいというのが正直なところ。"),
        (Answer, "橋を架け替えるべきとの御質問ですが、架け替えの予定はございません。", "架け替えの予定はない。"),
        (Answer, "役場には保健師が三名おります。", "役場には保健師が3名いる。"),
        (Answer, "県の許可がおりました。", "県の許可がおりた。"),
        (Answer, "道路，橋，公園，学校を整備いたしてまいります。", "道路、橋、公園、学校を整備。"),
        (Question, "橋の改修の工程表を再度示していただけますか。", "橋の改修の工程表は。"),
        (Answer, "Midorino Art Weekを開催いたします。", "Midorino Art Weekを開催。"),
        (Question, "町営バスを増便すべきと考えますが、町長の見解を伺います。", "町営バスを増便すべき。見解は。"),
        (Question, "空き家対策をどのように進めていくのか伺います。", "空き家対策をどう進めるのか。"),
        (Question, "入札の記録を開示してください。", "入札の記録を開示してください。"),
        (Question, "町長は橋の補修をどう考えてはりますか。", "町長は橋の補修をどう考えてはるか。"),
        (Question, "学童保育の利用状況をお伺いし、私の質問を終わります。", "学童保育の利用状況は。"),
    ] {
        assert_eq!(written_by(Summarizer::terse(), turn, said, 100), written);
    }
}

#[test]
fn the_plain_style_ends_each_sentence_in_a_predicate() {
    assert_eq!(summary(Answer, "移動図書館を運行してまいります。", 100), "移動図書館を運行する。");
    assert_eq!(
        summary(Question, "町営バスを増便すべきと考えますが、見解を伺います。", 100),
        "町営バスを増便すべきだ。見解は。"
    );
}

#[test]
fn the_summary_of_a_question_asks() {
    for (said, asked) in [
        ("町民プールの利用料は、隣町と比べて高過ぎます。値下げが必要ではないですか。", "値下げが必要ではないか。"),
        (
            "町の基金は毎年の不用額を積み立てていないため、このままでは三年後に残高が足りなくなると財政課も認めておりませんが、\
             今後の財源不足をどう補うのかお示しください。",
            "財源不足をどう補うのか。",
        ),
    ] {
        let summary = summary(Question, said, 45);
        assert!(summary.ends_with(asked), "{summary}");
    }
}

#[test]
fn numerals_turn_arabic_and_words_do_not() {
    for (said, written) in [
        ("補助金は一万六千円です。", "1万6000円"),
        ("利用者は二・五倍に増えました。", "2.5倍"),
        ("回収率は七〇％に達しました。", "70%"),
        ("東京一極集中が続いております。", "東京一極集中"),
        ("二〇三〇年十月に新庁舎を開きます。", "2030年10月"),
        ("一般会計の残高は十分です。", "一般会計の残高は十分"),
        ("九州の五十嵐氏が一人一人を訪ねます。", "九州の五十嵐氏が一人一人"),
        ("工事は７年度～８年度に行います。", "7年度～8年度"),
        ("窓口は同一施設内に置きます。", "同一施設"),
        ("費用は二、三万円です。", "二、三万円"),
        ("利用者は数十万人です。", "数十万人"),
    ] {
        let summary = summary(Answer, said, 100);
        assert!(summary.contains(written), "{summary}");
    }
}

#[test]
fn points_are_numbered_and_each_part_has_its_source() {
    let said = ["御質問にお答えいたします。防災倉庫を新設いたします。", "給食センターを改修いたします。"];
    let documents = said.map(Document::new);
    let sources = documents.each_ref().map(Into::into);
    let summary = Summarizer::builtin().summarize(&Request::new(&sources, 100));
    assert_eq!(summary.to_string(), "〔1〕防災倉庫を新設する。〔2〕給食センターを改修する。");
    let evidence: Vec<_> = summary.parts.iter().map(|part| part.span.slice(said[part.source])).collect();
    assert_eq!(evidence, ["防災倉庫を新設いたします。", said[1]]);
}

#[test]
fn the_topic_chooses_between_points() {
    let said = Document::new("防災倉庫を三か所に新設いたします。次に、給食センターの調理設備を改修いたします。");
    let sources = [(&said).into()];
    for topic in ["防災倉庫", "給食センター"] {
        let summary = Summarizer::builtin().summarize(&Request { topic, ..Request::new(&sources, 20) }).to_string();
        assert!(summary.contains(topic), "{summary}");
    }
}

#[test]
fn every_kind_of_verb_conjugates() {
    for (stem, written) in [
        ("取り組み", "取り組む 取り組まない 取り組んだ"),
        ("行い", "行う 行わない 行った"),
        ("行き", "行く 行かない 行った"),
        ("防ぎ", "防ぐ 防がない 防いだ"),
        ("示し", "示す 示さない 示した"),
        ("図り", "図る 図らない 図った"),
        ("進め", "進める 進めない 進めた"),
        ("講じ", "講じる 講じない 講じた"),
        ("来", "来る 来ない 来た"),
    ] {
        for (ending, written) in ["ます", "ません", "ました"].into_iter().zip(written.split(' ')) {
            assert_eq!(summary(Answer, &format!("消防団が{stem}{ending}。"), 30), format!("消防団が{written}。"));
        }
    }
}

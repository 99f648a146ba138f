use shingi_core::{Government, Meeting, Passage, Span, Speech};
use shingi_discourse::Transcript;
use shingi_japanese::Document;
use shingi_summary::Turn::Answer;
use shingi_summary::{Request, Source, Summarizer};

use crate::summary;

/// At every length, a summary that has the first words also has the second.
#[test]
fn nothing_is_said_without_what_qualifies_it() {
    for (said, claim, qualifier) in [
        ("町営プールを一律に廃止することは考えておりません。", "廃止", "一律に廃止することは考えていない"),
        ("町営バスを増便し、運賃を引き下げることを検討いたします。", "増便", "検討"),
        ("県の補助が得られれば、来年度に歩道橋を補修いたします。", "補修", "得られれば"),
        ("河川が氾濫した場合には、町民体育館を避難所として開放いたします。", "開放", "場合"),
        ("県は、昨年度に河川計画を改定し、堤防工事を始めております。", "堤防工事", "県は"),
        ("補助金を返還したことはないものの、申請書類の点検を続けております。", "返還", "ない"),
        ("子育て世帯に切れ目のない支援を行ってまいります。", "切れ目", "切れ目のない"),
        ("橋の補修ではおよそ五百万円、点検では百万円を見込んでおります。", "500万円", "およそ"),
        (
            "橋の調査については五百万円、駅前広場ですとか通学路の点検、こういったものでは三百万円、水質検査では百万円等を見込んでおります。",
            "100万円",
            "水質検査",
        ),
        ("もう一度申し上げますと、町営バスを増便いたします。", "もう一度", "申し上げ"),
        ("古い水道管の更新を計画的かつ効率的に進めてまいります。", "かつ", "効率的"),
        ("価格の決定に関する業者間の相談は法律で禁じられております。", "相談", "価格の決定に関する"),
        ("予算の内訳は、工事費が九百万円、設計を委託するための費用が五十万円となっております。", "内訳", "900万円"),
        ("水道料金を値上げすると、そういった世帯が困窮します。", "値上げ", "すると、"),
        ("子供を三人同時に扶養している世帯を支援いたします。", "扶養", "同時に"),
        ("歩道橋の補修を急ぎ、国道の拡幅を県に求めてもらいたいと考えます。", "補修", "ほしい"),
        ("手すりが未設置の階段は、来年度に改修いたします。", "階段", "手すりが未設置の"),
        ("令和五年度の町民負担分は、基金で補填いたします。", "負担分", "5年度"),
        (
            "県では、橋の補助を増額することが予定されておりますことから、町道の舗装を進めてまいります。",
            "県では",
            "増額",
        ),
        ("改正後も、これまでどおりの基準で職員を配置いたします。", "どおり", "これまでどおり"),
        ("夏祭りの機会を捉えて、防災用品の普及を図ってまいります。", "機会", "普及"),
        ("町民の皆様から要望の多い図書館は、月に三回以上、夜間に開館いたします。", "3回", "3回以上"),
        ("橋の基本計画策定及び実施設計の委託費は九百万円でございます。", "900万円", "基本計画策定及び"),
        ("町内のひとり親家庭に、入学の準備金を支給いたします。", "親家庭", "ひとり親"),
        ("隣町はバスを増便し、運賃を引き下げたと聞いております。", "増便", "聞いて"),
        (
            "町では、給食条例を改正し、給食費を町の負担の対象とすることなどにつきまして検討を行っております。",
            "改正",
            "検討",
        ),
        ("町民農園を拡張し、直売所を設けたいと考えております。", "拡張", "たい"),
    ] {
        for length in 5..60 {
            // A quotation keeps the polite form.
            let summary = summary(Answer, said, length).replace("おりません」", "いない」");
            assert!(!summary.contains(claim) || summary.contains(qualifier), "{summary}");
        }
        assert!(!summary(Answer, said, 60).is_empty(), "{said}");
    }
}

#[test]
fn a_clause_that_fits_stays_whole() {
    let said = "隣町との境にある古い木造の歩道橋を補修いたします。";
    assert_eq!(summary(Answer, said, 40), "隣町との境にある古い木造の歩道橋を補修する。");
}

#[test]
fn the_date_that_was_asked_for_is_kept() {
    let said =
        Document::new("小学校体育館の空調は、夏休みに工事を行い、令和七年九月から使用を開始する予定でございます。");
    let sources = [(&said).into()];
    let request =
        Request { question: "体育館の空調はいつから使えるのか。", ..Request::new(&sources, 45) };
    let summary = Summarizer::builtin().summarize(&request).to_string();
    assert!(summary.contains("7年9月から"), "{summary}");
}

#[test]
fn only_the_speakers_own_government_goes_without_saying() {
    for (government, written) in [("みどり野町", "県は堤防を補修する。"), ("みどり県", "堤防を補修する。")]
    {
        let speeches = vec![Speech {
            text: "前置きです。県は堤防を補修いたします。".to_owned(), ..Speech::default()
        }];
        let meeting = Meeting { government: Government::named(government), speeches, ..Meeting::default() };
        let span = Span::new("前置きです。".len(), meeting.speeches[0].text.len());
        let transcript = Transcript::from(&meeting);
        let sources = [Source::passage(&transcript, Passage { speech: 0, span })];
        let summary = Summarizer::builtin().summarize(&Request::new(&sources, 30));
        assert_eq!((summary.to_string().as_str(), summary.parts[0].span), (written, span));
    }
}

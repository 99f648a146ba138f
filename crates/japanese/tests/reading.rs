//! What the built-in models and the rules make of fictional sentences.

use shingi_japanese::training::{Data, Labelled};
use shingi_japanese::{
    Case, Document, Modality, Polarity, Predicate, Sentence, Span, SyntaxModels, Tense, UserDictionary,
};

/// A sentence's predicate, with the text of each bunsetsu.
struct Reading {
    texts: Vec<String>,
    predicate: Predicate,
}

fn texts(document: &Document, sentence: Sentence) -> Vec<String> {
    sentence.bunsetsu().iter().map(|bunsetsu| bunsetsu.span.slice(document.text()).to_owned()).collect()
}

/// The predicate whose bunsetsu starts with `word`.
fn read(text: &str, word: &str) -> Reading {
    let document = Document::new(text);
    let sentence = document.sentence(0).unwrap();
    let texts = texts(&document, sentence);
    let predicate = sentence.predicates().iter().find(|it| texts[it.bunsetsu].starts_with(word));
    Reading { predicate: predicate.unwrap_or_else(|| panic!("no predicate {word} in {texts:?}")).clone(), texts }
}

#[test]
fn the_built_in_models_fit_the_features() {
    SyntaxModels::load(concat!(env!("CARGO_MANIFEST_DIR"), "/models").as_ref()).unwrap();
}

#[test]
fn a_sentence_is_cut_and_parsed_in_the_spelling_of_its_source() {
    let document = Document::new("はい。\n　町は、ﾊﾞｽの運行について３，６００万円を計上しました。");
    let sentence = document.sentence_at(document.text().find('町').unwrap()).unwrap();
    assert_eq!(
        texts(&document, sentence),
        ["町は、", "ﾊﾞｽの", "運行に", "ついて", "３，６００万円を", "計上しました。"]
    );
    assert_eq!(sentence.heads(), [5, 2, 3, 5, 5]);
    let bus = &sentence.tokens()[sentence.bunsetsu()[1].word];
    assert_eq!((bus.surface(), bus.span.slice(document.text())), ("バス", "ﾊﾞｽ"));
    assert!(document.sentence_at("はい。".len()).is_none());
}

#[test]
fn polarity_goes_by_meaning() {
    let denied = [
        "実施しません",
        "実施いたしかねます",
        "実施しておりませんでした",
        "実施する予定はございません",
        "実施することは考えておりません",
        "実施することはできません",
        "実施するわけにはいきません",
        "実施すべきではありません",
        "実施しないのではないでしょうか",
        "実施しないと聞いております",
    ];
    let affirmed = [
        "実施します",
        "実施しなければなりません",
        "実施せざるを得ませんでした",
        "実施すべきではないでしょうか",
        "実施するかもしれません",
        "実施していただけませんか",
        "実施しかねません",
        "実施するとは聞いておりません",
        "実施しますので、心配はありません",
    ];
    for (endings, polarity) in [(&denied[..], Polarity::Negative), (&affirmed[..], Polarity::Positive)] {
        for ending in endings {
            assert_eq!(read(&format!("橋の点検を{ending}。"), "実施").predicate.polarity, polarity, "{ending}");
        }
    }
}

#[test]
fn each_modality_is_told() {
    for (text, word, modality) in [
        ("昨年、図書館を改修しました。", "改修", Modality::Done),
        ("今後も歩道の整備を進めてまいります。", "進め", Modality::Will),
        ("料金の値下げはいたしかねます。", "いたし", Modality::Will),
        ("街灯を増やしていただきたいと思います。", "増やし", Modality::Wish),
        ("バスの増便を検討してまいります。", "検討", Modality::Consider),
        ("工事はいつ終わるのでしょうか。", "終わる", Modality::Ask),
        ("雪が多ければ、予算を補正します。", "多けれ", Modality::Hypothetical),
        ("隣の町では利用者が増えたと聞いております。", "増えた", Modality::Hearsay),
        ("冬は利用者が少ないと思います。", "少ない", Modality::Guess),
    ] {
        assert_eq!(read(text, word).predicate.modality, modality, "{text}");
    }
}

#[test]
fn a_coordinated_clause_takes_the_tense_and_modality_of_the_next() {
    let of = |text| read(text, "広げ").predicate;
    let (done, wished) = (of("歩道を広げ、街灯を増やしました。"), of("歩道を広げ、街灯を増やすべきです。"));
    assert_eq!((done.tense, done.modality), (Tense::Past, Modality::Done));
    assert_eq!((wished.tense, wished.modality), (Tense::NonPast, Modality::Wish));
}

#[test]
fn the_past_is_read_through_voicing_and_frames_but_not_through_a_quotation() {
    for (text, word, tense) in [
        ("工事が進んだ。", "進ん", Tense::Past),
        ("橋を直すことができました。", "直す", Tense::Past),
        ("橋を直しますとともに、道も広げました。", "直し", Tense::Past),
        ("橋を直すと聞きました。", "直す", Tense::NonPast),
        ("橋を直したら、お知らせします。", "直し", Tense::NonPast),
        ("橋は安全だ。", "安全", Tense::NonPast),
    ] {
        assert_eq!(read(text, word).predicate.tense, tense, "{text}");
    }
}

#[test]
fn arguments_come_by_case_from_the_predicate_and_its_frames() {
    let arguments = |text, word| {
        let Reading { texts, predicate } = read(text, word);
        predicate.arguments.iter().map(|it| (texts[it.bunsetsu].clone(), it.case)).collect::<Vec<_>>()
    };
    let expected =
        |pairs: &[(&str, Case)]| pairs.iter().map(|&(text, case)| (text.to_owned(), case)).collect::<Vec<_>>();
    assert_eq!(
        arguments("県が町に補助金を積極的に交付しました。", "交付"),
        expected(&[("県が", Case::Nominative), ("町に", Case::Dative), ("補助金を", Case::Accusative)])
    );
    assert_eq!(
        arguments("町は、除雪については業者にも依頼したいと考えております。", "依頼"),
        expected(&[("町は、", Case::Topic), ("除雪に", Case::About), ("業者にも", Case::Dative)])
    );
}

#[test]
fn a_condition_is_tied_to_what_follows_from_it() {
    let conditions = |text| {
        let Reading { texts, predicate } = read(text, "建て");
        predicate.conditions.iter().map(|&at| texts[at].clone()).collect::<Vec<_>>()
    };
    assert_eq!(conditions("県の同意が得られれば、体育館を建てます。"), ["得られれば、"]);
    assert_eq!(conditions("寄附が集まった場合は、体育館を建てます。"), ["集まった"]);
    assert!(conditions("寄附が集まったので、体育館を建てます。").is_empty());
    assert!(conditions("道を直すとともに、体育館を建てます。").is_empty());
}

#[test]
fn a_quotation_names_the_word_that_quotes_it() {
    let quoting = |text, word| {
        let Reading { texts, predicate } = read(text, word);
        predicate.quoted_by.map(|at| texts[at].clone())
    };
    assert_eq!(quoting("料金を下げるべきとの御質問ですが、予定はありません。", "下げる").unwrap(), "御質問ですが、");
    assert_eq!(quoting("橋を直すという答弁がありました。", "直す").unwrap(), "答弁が");
    assert_eq!(quoting("県が橋を直すと聞いております。", "直す").unwrap(), "聞いております。");
    assert_eq!(quoting("橋を直すことは考えておりません。", "直す"), None);
    assert_eq!(quoting("橋が古いですので、早く直したいと思います。", "古い"), None);
    assert_eq!(quoting("橋を直すということです。", "直す"), None);
    assert_eq!(quoting("橋を直すとともに、道を広げます。", "直す"), None);
}

#[test]
fn threads_share_one_analysis() {
    let document = Document::new("町は橋を直します。");
    let address = || document.sentence(0).unwrap().predicates().as_ptr().addr();
    let [first, second] =
        std::thread::scope(|scope| [scope.spawn(address), scope.spawn(address)].map(|it| it.join().unwrap()));
    assert_eq!(first, second);
}

#[test]
fn training_learns_its_labels_and_gives_the_same_files_each_time() {
    // These bunsetsu are not the usual ones, and one starts inside a token.
    let sentence = Labelled {
        text: "橋を道路で直す。".to_owned(),
        bunsetsu: vec![Span::new(0, 3), Span::new(3, 9), Span::new(9, 24)],
        heads: vec![2, 2],
        predicates: vec![(2, Polarity::Positive, Modality::Hearsay)],
    };
    let broken = Labelled { heads: vec![0, 9], ..sentence.clone() };
    let data = Data { speech: &[sentence.clone(), sentence.clone(), broken], treebank: &[], heads_only: &[] };
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    folders.iter().for_each(|folder| data.save(&data.train(), folder.path()).unwrap());
    for name in ["parser.model", "predicates.model"] {
        assert!(
            std::fs::read(folders[0].path().join(name)).unwrap()
                == std::fs::read(folders[1].path().join(name)).unwrap()
        );
    }
    let models = SyntaxModels::load(folders[0].path()).unwrap();
    assert_eq!(sentence.heads_by(&models).unwrap(), sentence.heads);
    assert_eq!(sentence.with_places_given(&models).predicates[0].2, Modality::Hearsay);
}

fn assert_well_formed(text: &str) {
    let document = Document::new(text);
    for sentence in document.sentences() {
        let (tokens, bunsetsu, heads) = (sentence.tokens(), sentence.bunsetsu(), sentence.heads());
        assert_eq!(sentence.span().slice(text), sentence.text());
        assert!(
            tokens.iter().all(|it| sentence.span().contains(it.span) && !it.span.slice(text).is_empty()),
            "{text:?}"
        );
        assert!(tokens.is_sorted_by(|a, b| a.span.start <= b.span.start && a.span.end <= b.span.end), "{text:?}");
        assert!(bunsetsu.iter().flat_map(|it| it.tokens.clone()).eq(0..tokens.len()), "{text:?}");
        assert!(bunsetsu.iter().all(|it| it.tokens.contains(&it.word) && it.span.contains(tokens[it.last].span)));
        assert_eq!(heads.len(), bunsetsu.len().saturating_sub(1));
        let mut open = Vec::new();
        for (at, &head) in heads.iter().enumerate() {
            while open.pop_if(|end| *end == at).is_some() {}
            assert!(at < head && head < bunsetsu.len() && open.last().is_none_or(|&end| head <= end), "{text:?}");
            open.push(head);
        }
        assert!(sentence.predicates().is_sorted_by(|a, b| a.bunsetsu < b.bunsetsu));
        for it in sentence.predicates() {
            let mut earlier = it.arguments.iter().map(|argument| &argument.bunsetsu).chain(&it.conditions);
            let mut later = it.frames.iter().chain(&it.quoted_by);
            assert!(earlier.all(|&at| at < it.bunsetsu), "{text:?}");
            assert!(later.all(|&at| it.bunsetsu < at && at < bunsetsu.len()), "{text:?}");
            assert!((0.0..=1.0).contains(&it.confidence));
        }
    }
}

#[test]
fn any_text_gives_well_formed_trees() {
    let pieces = "町|橋|を|は|が|に|の|と|では|について|という|とともに|こと|場合|直す|直し|て|れば|ませ|ん|ない|思う|た|です|か|\
        、|。|「|」|（|)|・|３|万円|㈱|㍿|ｶﾞ|ﾞ|\u{3099}|\u{fe00}|\u{200b}|𠮷|😀|\0|A|%|…| |　|\n";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let mut text = String::new();
        for _ in 0..random.usize(..40) {
            match random.u8(..20) {
                0 => text.push(random.char(..'\u{10000}')),
                _ => text.push_str(pieces[random.usize(..pieces.len())]),
            }
        }
        assert_well_formed(&text);
    }
}

#[test]
fn a_sentence_that_never_ends_is_read() {
    for piece in ["橋を直し、", "町の", "ないと思うと", "「", "ア"] {
        assert_well_formed(&piece.repeat(3000));
    }
}

#[test]
fn a_users_word_is_one_noun_in_any_spelling() {
    let dictionary =
        UserDictionary::parse("# 町の事業\n\nはなまるっこ広場\t花丸っ子ひろば\r\n\"バス\",ＢＵＳ,\n").unwrap();
    let text = "はなまるっこ広場と花丸っ子ひろばでは、バスケットと BUS を使いません。";
    let document = Document::new(text).with_dictionary(&dictionary);
    let sentence = document.sentence(0).unwrap();
    let nouns = sentence.tokens().iter().filter(|token| token.is_content());
    let nouns: Vec<_> = nouns.map(|token| (token.span.slice(text), token.spelling())).collect();
    let place = "はなまるっこ広場";
    assert_eq!(nouns[..4], [(place, place), ("花丸っ子ひろば", place), ("バスケット", "バスケット"), ("BUS", "バス")]);
    assert_eq!(texts(&document, sentence)[..2], ["はなまるっこ広場と", "花丸っ子ひろばでは、"]);
    assert!(Document::new(text).sentence(0).unwrap().tokens()[0].span.len() < place.len());
}

#[test]
fn a_faulty_line_of_a_user_dictionary_is_named() {
    let fault = |text| UserDictionary::parse(text).unwrap_err().to_string();
    assert!(fault("町民会館,会館\n文化会館,会館").starts_with("line 2: 会館 is already a spelling of 町民会館"));
    assert!(fault("町民会館\n\nの").starts_with("line 3: a word needs"));
}

#[test]
fn the_rules_read_a_verb_that_is_no_predicate() {
    let document = Document::new("補助が得られれば、使われていない校舎を壊すと聞いています。");
    let tree = document.sentence(0).unwrap().tree();
    let grammar = shingi_japanese::Grammar::new(&tree);
    let find = |text: &str| (0..tree.len()).find(|&at| tree.text(at).starts_with(text)).unwrap();
    assert!(grammar.ends_condition(find("得られ")) && !grammar.ends_condition(find("壊す")));
    assert_eq!(grammar.polarity(find("使われ")), Polarity::Negative);
    assert_eq!(grammar.argument(find("校舎")).map(|it| it.case), Some(Case::Accusative));
    assert!(grammar.is_framed(find("壊す")) && grammar.quoted_by(find("壊す")) == Some(find("聞い")));
}

#[test]
fn the_rules_give_case_tense_and_aspect_inside_a_noun_phrase() {
    let document = Document::new("昨年まとめた県への要望について、町が調べております。");
    let tree = document.sentence(0).unwrap().tree();
    let grammar = shingi_japanese::Grammar::new(&tree);
    let find = |text: &str| (0..tree.len()).find(|&at| tree.text(at).contains(text)).unwrap();
    let cases = ["県", "要望", "町", "調べ"].map(|text| grammar.case(find(text)));
    assert_eq!(cases, [Some(Case::Dative), Some(Case::About), Some(Case::Nominative), None]);
    assert_eq!(grammar.tense(find("まとめ")), Tense::Past);
    assert!(tree.is_continuous(find("調べ")) && !tree.is_continuous(find("まとめ")));
}

#[test]
fn what_is_hard_to_do_is_denied() {
    let document = Document::new("この案には賛成しがたいものです。");
    assert_eq!(document.sentence(0).unwrap().predicates()[0].polarity, Polarity::Negative);
}

#[test]
fn quotation_marks_are_told_from_the_rest() {
    let text = "」「橋を直す」と書きます。";
    let document = Document::new(text);
    let inside = ["橋", "書"].map(|word| document.sentence(0).unwrap().is_in_quotation_marks(text.find(word).unwrap()));
    assert_eq!(inside, [true, false]);
}

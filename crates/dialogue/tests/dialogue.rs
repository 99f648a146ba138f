//! Pairing and look-up on small fictional meetings.

use shingi_core::text::head;
use shingi_core::{Meeting, SpeakerRole, Speech};
use shingi_dialogue::{Lookup, Query, SpeechKind, analyze};

/// A meeting of `(title, text)`. 議長 presides, a seat number asks, and anyone else answers.
fn meeting(speeches: &[(&str, &str)]) -> Meeting {
    let speech = |&(title, text): &(&str, &str)| Speech {
        speaker: Some(format!("甲野{title}")),
        title: Some(title.to_owned()),
        role: match title {
            "議長" => SpeakerRole::Chair,
            _ if title.ends_with('番') => SpeakerRole::Member,
            _ => SpeakerRole::Official,
        },
        text: text.to_owned(),
        ..Speech::default()
    };
    Meeting { speeches: speeches.iter().map(speech).collect(), ..Meeting::default() }
}

/// Each exchange as `round topic: speeches that answer`.
fn outline(meeting: &Meeting) -> Vec<String> {
    let line = |exchange: &shingi_dialogue::Exchange| {
        let answers: Vec<usize> = exchange.answers.iter().map(|answer| answer.passage.speech).collect();
        format!("{} {}: {answers:?}", exchange.round, exchange.topic)
    };
    analyze(meeting).exchanges.iter().map(line).collect()
}

const BUNDLED: &[(&str, &str)] = &[
    ("議長", "一般質問を行います。3番。"),
    (
        "3番",
        "通告に従い、4点質問いたします。明快な答弁をよろしくお願いします。\n\
         初めに、図書館の開館時間について伺います。仕事帰りには閉まっています。夜8時まで延ばすべきです。いかがですか。\n\
         次に、ごみの収集についてです。山間部の収集は週1回です。不便ではないでしょうか。回数を増やす考えはあるのか伺います。\n\
         次に、障がい者の就労支援について伺います。作業所の工賃は低いままです。工賃をどう引き上げるのか、見解を伺います。\n\
         最後に、空き家対策について伺います。倒れそうな空き家があります。解体費を助成する考えはあるか伺い、質問を終わります。",
    ),
    ("議長", "町長。"),
    (
        "町長",
        "4点の御質問にお答えします。\nまず、ごみの収集についてであります。山間部の収集は4月から週2回にします。\n\
         次に、障がい者の就労支援についてでありますが、作業所への発注を増やし、工賃の向上を図ります。\n\
         図書館については、教育長からお答えいたします。",
    ),
    ("議長", "静粛に願います。教育長。"),
    ("教育長", "図書館の開館時間についてお答えします。金曜日に限り、夜8時までの開館を試行します。"),
    ("3番", "再質問します。図書館の試行はいつから始めるのですか。"),
    ("教育長", "図書館の試行は7月から始めます。"),
];

#[test]
fn bundled_questions_find_answers_given_out_of_order() {
    assert_eq!(
        outline(&meeting(BUNDLED)),
        [
            "1 図書館の開館時間: [5]",
            "1 ごみの収集: [3]",
            "1 障がい者の就労支援: [3]",
            "1 空き家対策: []",
            "2 図書館: [7]"
        ]
    );
}

#[test]
fn passages_leave_out_courtesies_and_referrals() {
    let meeting = meeting(BUNDLED);
    let exchanges = analyze(&meeting).exchanges;
    assert!(exchanges[0].question.text(&meeting).starts_with("初めに、図書館"));
    let asks: Vec<&str> = exchanges[0].asks.iter().map(|ask| ask.slice(BUNDLED[1].1)).collect();
    assert_eq!(asks, ["夜8時まで延ばすべきです。", "いかがですか。"]);
    assert!(exchanges[1].answers[0].passage.text(&meeting).starts_with("まず、ごみ"));
    assert!(exchanges[2].answers[0].passage.text(&meeting).ends_with("向上を図ります。"));
}

#[test]
fn roles_are_inferred_when_the_minutes_give_none() {
    let mut unlabelled = meeting(BUNDLED);
    unlabelled.speeches.iter_mut().for_each(|speech| speech.role = SpeakerRole::Unknown);
    assert_eq!(outline(&unlabelled), outline(&meeting(BUNDLED)));
}

#[test]
fn one_by_one_exchanges_count_rounds_by_subject() {
    let meeting = meeting(&[
        ("1番", "橋の点検について伺います。点検の済んだ橋は幾つありますか。"),
        ("課長", "42の橋で点検を終えました。"),
        ("1番", "ありがとうございます。残りはいつ終わりますか。"),
        ("議長", "課長。"),
        ("課長", "来年度に終わります。"),
        ("1番", "ぜひ急いでください。\n次に、学校給食について伺います。地元の野菜の割合を教えてください。"),
        ("教育長", "およそ3割です。"),
        ("1番", "割合を高めるよう要望して、質問を終わります。"),
    ]);
    assert_eq!(outline(&meeting), ["1 橋の点検: [1]", "2 橋の点検: [4]", "1 学校給食: [6]"]);
    assert!(analyze(&meeting).exchanges[2].question.text(&meeting).starts_with("次に、学校給食"));
}

#[test]
fn every_type_of_speech_is_told_apart() {
    use SpeechKind::*;
    let meeting = meeting(&[
        ("議長", "これより本日の会議を開きます。"),
        ("副町長", "就任に当たり、一言御挨拶を申し上げます。どうぞよろしくお願いいたします。"),
        ("町長", "議案第1号の提案理由を御説明申し上げます。"),
        ("2番", "財源は何ですか。"),
        ("町長", "基金を充てます。"),
        ("議長", "これで質疑を終結し、討論を行います。"),
        ("4番", "議案第1号に反対の立場から討論します。これで町民の理解が得られるのでしょうか。"),
        ("5番", "休憩の動議を提出します。"),
    ]);
    let dialogue = analyze(&meeting);
    assert_eq!(dialogue.kinds, [Progress, Greeting, Report, Question, Answer, Progress, Opinion, Request]);
    assert_eq!(dialogue.exchanges.len(), 1);
}

#[test]
fn an_answer_after_a_recess_is_still_an_answer() {
    let meeting = meeting(&[
        ("2番", "町営住宅について伺います。建て替えの時期をお示しください。"),
        ("議長", "休憩前に引き続き会議を開きます。日程第1、一般質問を続行いたします。"),
        ("町長", "町営住宅の建て替えは、来年度に始めます。"),
    ]);
    assert_eq!(analyze(&meeting).exchanges[0].answers[0].passage.speech, 2);
}

#[test]
fn a_report_on_the_next_item_is_no_answer() {
    let meeting = meeting(&[
        ("2番", "町営住宅について伺います。建て替えの時期をお示しください。"),
        ("議長", "次に、日程第4、議案第2号を議題とします。提案理由の説明を求めます。"),
        ("町長", "議案第2号は、水道料金を改めるものであります。"),
    ]);
    assert_eq!(outline(&meeting), ["1 町営住宅: []"]);
}

#[test]
fn a_question_never_reaches_into_another_speech() {
    let meeting = meeting(&[
        ("3番", "図書館の開館時間について町長の見解を伺います。"),
        ("議長", "静粛に。"),
        (
            "3番",
            "山間部の橋の補修はいつ始まるのですか。その工事にかかる費用をどの基金から出す予定なのか、財政への影響も含めて伺います。",
        ),
        (
            "町長",
            "図書館の開館時間についてお答えします。来月から延長します。次に、橋の補修の費用についてお答えします。工事の費用は公共施設基金から出します。",
        ),
    ]);
    let exchanges = analyze(&meeting).exchanges;
    let openings: Vec<_> = exchanges.iter().map(|it| head(it.question.text(&meeting), 4)).collect();
    assert_eq!(openings, ["図書館の", "山間部の"]);
}

#[test]
fn a_search_finds_the_exchange_or_nothing() {
    let meetings = [meeting(BUNDLED)];
    let lookup = Lookup::new(&meetings);
    let search = |query: Query| lookup.search(&query, 1).first().and_then(|found| found.exchange);
    assert_eq!(search(Query { text: "ごみの回収は増えますか", ..Query::default() }), Some(1));
    assert_eq!(search(Query { text: "空き家の解体に補助は出るのか", ..Query::default() }), Some(3));
    assert_eq!(search(Query { text: "病院の医師不足への対策は", ..Query::default() }), None);
    assert_eq!(search(Query { text: "図書館の開館時間", answerer: Some("町長"), ..Query::default() }), None);
}

#[test]
fn a_search_finds_a_subject_in_another_spelling() {
    let meetings = [meeting(BUNDLED)];
    let lookup = Lookup::new(&meetings);
    let search = |text: &str| lookup.search(&Query { text, ..Query::default() }, 1).first().and_then(|it| it.exchange);
    assert_eq!(["ゴミはどうなるか", "障害者への対応は"].map(search), [Some(1), Some(2)]);
}

#[test]
fn introductions_are_no_exchange() {
    let meeting = meeting(&[("1番", "みどりの会の山田太郎です。"), ("課長", "建設課の担当は4名おります。")]);
    assert_eq!(outline(&meeting), [""; 0]);
}

#[test]
fn a_word_said_once_in_passing_is_not_the_subject() {
    let meetings = [meeting(BUNDLED)];
    let lookup = Lookup::new(&meetings);
    let finds = |text: &str| !lookup.search(&Query { text, ..Query::default() }, 1).is_empty();
    assert!(finds("工賃はどうなるか"));
    assert!(!finds("仕事はどうなるか"));
}

#[test]
fn shuffled_sentences_give_ordered_passages_inside_their_speeches() {
    let mut parts: Vec<&str> = BUNDLED.iter().flat_map(|(_, text)| text.split_inclusive(['。', '、'])).collect();
    parts.extend(["について", "それから、", "2点目、", "要望します。", "「", "（拍手）", "\n", "", "ｶﾞ㍻"]);
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..400 {
        let mut speech = || {
            let text: String = (0..random.usize(..14)).map(|_| parts[random.usize(..parts.len())]).collect();
            (["議長", "1番", "1番", "2番", "町長", "町長", "課長"][random.usize(..7)], text)
        };
        let speeches: Vec<(&str, String)> = (0..6).map(|_| speech()).collect();
        let meeting = meeting(&speeches.iter().map(|(title, text)| (*title, text.as_str())).collect::<Vec<_>>());
        let exchanges = analyze(&meeting).exchanges;
        assert!(exchanges.is_sorted_by_key(|exchange| exchange.question), "{speeches:?}");
        for exchange in exchanges {
            assert!(
                !exchange.asks.is_empty() && exchange.asks.iter().all(|&ask| exchange.question.span.contains(ask)),
                "{speeches:?}"
            );
            assert!(exchange.passages().all(|passage| !passage.text(&meeting).is_empty()), "{speeches:?}");
            assert!(
                exchange
                    .answers
                    .iter()
                    .all(|it| it.passage > exchange.question && (0.0..=1.0).contains(&it.confidence))
            );
        }
    }
}

#[test]
fn a_member_answers_for_a_bill_and_a_call_for_papers_is_no_question() {
    let meeting = meeting(&[
        ("1番", "条例の罰則について伺います。過料の額の根拠は何か、提出者に伺います。"),
        ("2番", "近隣の町の条例に合わせました。"),
        ("3番", "資料要求をいたします。過去5年の苦情の件数をお示しください。"),
    ]);
    assert_eq!(outline(&meeting), ["1 条例の罰則: [1]"]);
    assert_eq!(analyze(&meeting).kinds[2], SpeechKind::Request);
}

#[test]
fn words_about_the_questioning_itself_are_no_topic() {
    for lead_in in ["質問通告八番についてです。", "三つについて伺います。", "大変恐縮ですが、"]
    {
        let question = format!("{lead_in}除雪車は足りていますか。");
        let meeting = meeting(&[("1番", &question), ("町長", "除雪車は足りています。")]);
        assert_eq!(outline(&meeting), ["1 除雪車: [1]"], "{lead_in}");
    }
}

use shingi_core::Date;
use shingi_formats::minutes::{self, Hints};

use super::{facts, meeting, reading, turns};

const PLENARY: &str = "\
開催日：令和 7年 3月 4日
会議名：令和 7年第1回定例会（第1日）

○議事日程
　日程第１　議案第１号　令和７年度みどり野町一般会計予算
○出席議員（２名）
　１番　丙　田　　桜　議員　　２番　乙　川　花　子　議員
○説明員
　町長（甲野一郎）
本日の会議に付した事件は次のとおりである。
　　　午前10時00分　開議
○議長（乙川花子君）　会議を開きます。
　　　〔「異議なし」と呼ぶ者あり〕
━━━━━━━━━━
　　◎委員長報告
○総務委員長（丙田　桜君）　委員会は原案を可決しました。（拍手）
○議長（乙川花子君）　町長。
　　　〔町長　甲野一郎君
　　　　登壇〕
○町長（甲野一郎君）
　総額は68億円です。（「高い」と呼ぶ者あり）御審議ください。
　（仮称）みどり館も建てます。
○議長（乙川花子君）　本日はこれで散会します。
　　　午後３時５分　散会
　地方自治法の規定により署名する。
　議長　乙川花子
";

const PLENARY_TURNS: [&str; 5] = [
    "乙川花子/議長/chairs: 会議を開きます。",
    "丙田桜/総務委員長/asks: 委員会は原案を可決しました。",
    "乙川花子/議長/chairs: 町長。",
    "甲野一郎/町長/answers: 総額は68億円です。御審議ください。\n（仮称）みどり館も建てます。",
    "乙川花子/議長/chairs: 本日はこれで散会します。",
];

#[test]
fn only_what_was_said_is_kept() {
    let meeting = meeting(PLENARY);
    assert_eq!(turns(&meeting), PLENARY_TURNS);
    assert_eq!(facts(&meeting), "みどり野町 みどり野町議会 令和7年第1回定例会（第1日） 2025-03-04");
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let utf16: Vec<u8> = format!("\u{feff}{PLENARY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [shift_jis, euc, jis] = [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP, encoding_rs::ISO_2022_JP]
        .map(|encoding| encoding.encode(PLENARY).0.into_owned());
    let line_ends = ["\r\n", "\r\r\n", "\r", "\n\n", " \n"].map(|end| PLENARY.replace('\n', end).into_bytes());
    let decomposed = PLENARY.replace('で', "て\u{3099}").into_bytes();
    let pasted = PLENARY.replace('○', "\u{feff}○").replace('野', "野\u{200b}").into_bytes();
    for saved in [utf16, shift_jis, euc, jis, decomposed, pasted].into_iter().chain(line_ends) {
        assert_eq!(meeting(saved), meeting(PLENARY));
    }
}

#[test]
fn accents_are_composed_and_the_kanji_of_names_are_kept() {
    for words in ["Caféです。", "Cafe\u{301}です。", "Cafe\u{301}て\u{3099}す。"] {
        let found = turns(&meeting(format!("○町長（\u{fa19}野一郎）　{words}")));
        assert_eq!(found, ["\u{fa19}野一郎/町長/answers: Caféです。"]);
    }
}

#[test]
fn hard_wraps_are_joined_and_paragraphs_are_not() {
    let wrapped = "\
町長（ 甲野一郎 君 ） 新年度の予算に
ついて申し上げます。道の駅の改修には1,
200万円を計上しており、前年度と比べて
○・五％の増となっております。
　次に、防災行政無線の更新について申し
－ 2 －
上げます。
議長（ 乙川花子 君 ） 説明が終わりました。
";
    assert_eq!(
        turns(&meeting(wrapped))[0],
        "甲野一郎/町長/answers: 新年度の予算について申し上げます。道の駅の改修には1,200万円を計上しており、前年度と比べて○・五％の増となっております。\n次に、防災行政無線の更新について申し上げます。"
    );
}

#[test]
fn agenda_items_stay_only_when_read_aloud() {
    let text = "\
○議長（乙川花子）　日程に入ります。
　日程第１　議案第１号　一般会計予算
　日程第２　議案第２号　水道事業会計予算
　以上２件を一括して議題とします。
──────────
　議案の送付について
　別紙のとおり送付します。
○議長（乙川花子）　可決されました。
　日程第３　一般質問
";
    let speeches = meeting(text).speeches;
    assert_eq!(
        speeches[0].text,
        "日程に入ります。\n日程第１　議案第１号　一般会計予算\n日程第２　議案第２号　水道事業会計予算\n以上２件を一括して議題とします。"
    );
    assert_eq!(speeches[1].text, "可決されました。");
}

#[test]
fn in_a_committee_the_deputy_both_asks_and_chairs() {
    let text = "\
○乙川委員長　ただいまから総務委員会を開会します。
○丙田副委員長　給食費について伺います。
○丁村教育委員会委員長　検討します。
○戊井主査　補足します。
○己島参考人　意見を述べます。
○庚山議長　一言、御挨拶を申し上げます。
○乙川委員長　交代します。
○丙田副委員長　休憩前に引き続き会議を開きます。
○丙田副委員長　乙川委員。
○乙川委員　私からも伺います。
";
    let meeting = meeting(text);
    let roles: Vec<String> =
        turns(&meeting).iter().map(|turn| turn.split(['/', ':']).nth(2).unwrap().to_owned()).collect();
    assert_eq!(roles.join(" "), "chairs asks answers answers answers asks chairs chairs chairs asks");
    assert_eq!(meeting.name.as_deref(), Some("総務委員会"));
}

#[test]
fn spellings_of_one_person_merge_and_two_people_do_not() {
    let text = "\
○町長（髙野　一郎君）　はい。
○町長（高野一郎）　はい。
○町長　はい。
○３番（丙田桜君）（みどりの会）　はい。
○丙田議員　はい。
○小野寺委員　はい。
○小野委員　はい。
○丙田総務課長　はい。
";
    let speeches = meeting(text).speeches;
    let names: Vec<&str> = speeches.iter().map(|speech| speech.speaker.as_deref().unwrap()).collect();
    assert_eq!(names, ["髙野一郎", "髙野一郎", "髙野一郎", "丙田桜", "丙田桜", "小野寺", "小野", "丙田"]);
    assert_eq!(speeches[4].party.as_deref(), Some("みどりの会"));
}

#[test]
fn a_volume_of_several_days_gives_a_meeting_for_each() {
    let day = |date: &str| {
        format!(
            "令和７年第１回みどり野町議会定例会\n令和７年２月２０日告示\n{date}\n○議長（乙川花子）　散会します。\n午後５時散会\n"
        )
    };
    let days = reading(day("令和７年３月４日（火曜日）") + &day("令和７年３月５日（水）")).meetings;
    let expected =
        ["04", "05"].map(|day| format!("みどり野町 みどり野町議会 令和７年第１回みどり野町議会定例会 2025-03-{day}"));
    assert_eq!(days.iter().map(facts).collect::<Vec<_>>(), expected);
}

#[test]
fn text_without_labels_is_one_unnamed_speech() {
    let long = "二○一八年の予算は二○％増えました。".repeat(4000);
    for text in [
        &long,
        "70,034千円",
        "予算の総額は100億円です\n歳出は30万円から50万円\n二、三万円です。",
        "一億三千五百万円\n平成30年度 450万円\n△1,200万円",
        "総額は三十五万円です",
    ] {
        let reading = reading(text);
        assert_eq!(turns(&reading.meetings[0]), [format!("//: {text}")]);
        assert!(reading.notices[0].to_string().starts_with("m: no speaker labels"));
    }
}

#[test]
fn a_line_shaped_like_a_turn_but_naming_nobody_is_reported() {
    let reading = reading("○町長（甲野一郎）　柱は一つです。\n○子育て支援　保育料を下げます。");
    assert!(reading.meetings[0].speeches[0].text.ends_with("○子育て支援　保育料を下げます。"));
    assert!(
        reading.notices[0].to_string().contains("were not understood")
            && reading.notices[0].to_string().contains("○子育て支援")
    );
}

#[test]
fn a_label_may_be_wrapped_or_repeated_as_a_caption() {
    let text = "\
議長（乙川花子）
P.1　○議長（乙川花子）　部長。
○健康福祉部長兼福祉事務所長（甲野一
郎君）　答えます。
○産業振興部次長兼農業委員会事務局長
（丁村正君）　補足します。
議長（乙川花子）
○議長（乙川花子）　休憩します。
";
    let expected = [
        "乙川花子/議長/chairs: 部長。",
        "甲野一郎/健康福祉部長兼福祉事務所長/answers: 答えます。",
        "丁村正/産業振興部次長兼農業委員会事務局長/answers: 補足します。",
        "乙川花子/議長/chairs: 休憩します。",
    ];
    assert_eq!(turns(&meeting(text)), expected);
}

#[test]
fn the_assembly_is_found_in_a_title_however_it_is_worded() {
    let cases = [
        ("令和７年第１回京都市会定例会", Some("京都市会")),
        ("緊急議会みどり野町議会会議録", Some("みどり野町議会")),
        ("予算特別委員会横浜市会記録", Some("横浜市会")),
        ("第２１７回国会　参議院　予算委員会", Some("参議院")),
        ("環境都市会議の報告", None),
        ("本市議会の記録", None),
    ];
    for (title, assembly) in cases {
        assert_eq!(meeting(format!("{title}\n○議長（乙川花子）　はい。")).assembly.as_deref(), assembly, "{title}");
    }
}

#[test]
fn a_village_record_without_marks_is_read() {
    let text = "\
招集年月日　令和６年３月１日（金）
開　議　令和６年３月８日（金）午前10時
議　長　　乙川花子君　　会議を開きます。（午前10時01分）
３番（丙田桜）質問します。
総務課長　　お答えします。
議　長　　ほかにありませんか。
";
    let meeting = meeting(text);
    let expected = [
        "乙川花子/議長/chairs: 会議を開きます。",
        "丙田桜/３番/asks: 質問します。",
        "総務課長/総務課長/answers: お答えします。",
        "乙川花子/議長/chairs: ほかにありませんか。",
    ];
    assert_eq!(turns(&meeting), expected);
    assert_eq!(facts(&meeting), "- - - 2024-03-08");
}

#[test]
fn words_before_the_first_label_are_not_lost() {
    let meeting = meeting("会議録\n総額は3,\n200\n万円となります。\n○町長（甲野一郎）\n総額は三十五万円です");
    assert_eq!(turns(&meeting), ["//: 総額は3,200万円となります。", "甲野一郎/町長/answers: 総額は三十五万円です"]);
}

#[test]
fn hints_fill_gaps_and_never_overrule_in_silence() {
    let hints = Hints {
        assembly: Some("みどり野町議会".into()),
        name: Some("臨時会".into()),
        date: Date::new(2024, 1, 9).ok(),
    };
    let bare = minutes::read("m", "○町長（甲野一郎）　はい。".as_bytes(), &hints).unwrap();
    assert_eq!(facts(&bare.meetings[0]), "みどり野町 みどり野町議会 臨時会 2024-01-09");
    assert!(bare.notices.is_empty());
    let dated = minutes::read("m", PLENARY.as_bytes(), &hints).unwrap();
    assert!(
        dated
            .notices
            .iter()
            .any(|notice| notice.to_string() == "m: --date 2024-01-09 is not used, since the file says 2025-03-04")
    );
}

#[test]
fn no_cut_or_shuffle_of_a_file_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let sources = [PLENARY, super::pages::DB_SEARCH].map(|source| source.chars().collect::<Vec<_>>());
    for round in 0..600 {
        let source = &sources[round % 2];
        let pieces = (0..12).flat_map(|_| source[random.usize(..source.len())..].iter().take(random.usize(1..60)));
        let text: String = source[..round % 20].iter().chain(pieces).collect();
        if let Ok(reading) = minutes::read("m", text.as_bytes(), &Hints::default()) {
            assert!(reading.meetings.iter().all(|meeting| !meeting.speeches.is_empty()));
        }
    }
}

#[test]
fn a_label_may_stand_on_lines_above_its_words() {
    for (chair, member, expected) in [
        ("議　長\n（乙川花子君）", "３　番\n（丙田桜君）", ["乙川花子/議長", "丙田桜/３番"]),
        ("議長　乙川花子", "３番　丙田桜", ["乙川花子/議長", "丙田桜/３番"]),
        ("◆議長（乙川花子）", "◆３番（丙田桜）", ["乙川花子/議長", "丙田桜/３番"]),
        ("（議長）", "・丙田委員", ["議長/議長", "丙田/委員"]),
        ("議　長", "丙田委員", ["議長/議長", "丙田/委員"]),
        ("乙川花子議長", "Q　丙田桜　議員", ["乙川花子/議長", "丙田桜/議員"]),
    ] {
        let expected = [format!("{}/chairs: どうぞ。", expected[0]), format!("{}/asks: 伺います。", expected[1])];
        let found = turns(&meeting(format!("{chair}\nどうぞ。\n{member}\n伺います。\n").repeat(2)));
        assert_eq!(found, [expected.clone(), expected].concat());
    }
}

#[test]
fn an_unstated_assembly_is_the_one_that_speeches_name_most() {
    let assembly = |words: &str| {
        let reading = super::reading(format!("○市長（甲野一郎）　本市の話です。{}", words.repeat(5)));
        assert!(reading.notices.iter().any(|notice| notice.to_string().contains("--assembly")));
        reading.meetings[0].assembly.clone()
    };
    assert_eq!(assembly("北海道の小樽市です。").as_deref(), Some("小樽市議会"));
    assert_eq!(assembly("小樽市と札幌市です。"), None);
    assert_eq!(assembly("北海道です。"), None);
}

#[test]
fn a_department_may_answer_in_its_own_name() {
    let found = turns(&meeting("【町長】はい。\n【建設課】補足します。"));
    assert_eq!(found, ["町長/町長/answers: はい。", "建設課/建設課/answers: 補足します。"]);
}

#[test]
fn signatures_stay_out_where_the_chair_has_the_mark_of_an_answer() {
    let found = turns(&meeting("◎議長（乙川花子）　散会します。\n午後２時散会\n規定により署名する。"));
    assert_eq!(found, ["乙川花子/議長/chairs: 散会します。"]);
}

#[test]
fn a_towns_form_gives_the_day_of_the_sitting_and_loses_its_clock_times() {
    let text = "\
招集年月日　令和７年３月３日
開会（開議）　令和７年３月５日　午前１０時
○議長（乙川花子）　休憩します。
　　休憩　１０：４５
　　11時00分　再開
────　◇　丙田　桜　議員　────
○執行部　答えます。
○議長（乙川花子）　散会します。
CLOSE
相違ないことを証するため署名する。";
    let expected =
        ["乙川花子/議長/chairs: 休憩します。", "執行部//answers: 答えます。", "乙川花子/議長/chairs: 散会します。"];
    for close in ["散会　１５：０２", "（午後３時　散会）"] {
        let meeting = meeting(text.replace("CLOSE", close));
        assert_eq!(turns(&meeting), expected, "{close}");
        assert_eq!(facts(&meeting), "- - - 2025-03-05");
    }
}

#[test]
fn a_summary_record_marks_questions_and_answers_with_kanji() {
    let found =
        turns(&meeting("問（丙田桜議員）　除雪費はいくらか。\n答（町長）　百万円である。\n答　申は来月である。"));
    assert_eq!(
        found,
        ["丙田桜/議員/asks: 除雪費はいくらか。", "町長/町長/answers: 百万円である。\n答　申は来月である。"]
    );
}

#[test]
fn a_script_is_read_without_its_brackets() {
    let script = meeting(
        "みどり野町議会 令和7年3月4日\n\
         丙田議員「除雪について伺います。\n計画「ゆきみち」の費用は幾らですか。」\n\
         町長は資料を示して「後ほど」と述べた。\n\
         甲野町長：「1,200万円です」。\n\
         さくら「分かりました」",
    );
    let expected = [
        "丙田/議員/asks: 除雪について伺います。\n計画「ゆきみち」の費用は幾らですか。",
        "//: 町長は資料を示して「後ほど」と述べた。",
        "甲野/町長/answers: 1,200万円です",
        "さくら//asks: 分かりました",
    ];
    assert_eq!(turns(&script), expected);
    assert_eq!(script.date, Date::new(2025, 3, 4).ok());
}

#[test]
fn titles_quoted_in_a_speech_are_not_speakers() {
    let speech = "○町長（甲野一郎）　今年度に始める二つの事業について、順に説明いたします。\n除雪「ゆきみち」\n給食「もぐもぐ」\n以上です。";
    assert_eq!(meeting(speech).speeches.len(), 1);
}

#[test]
fn text_that_lost_its_line_breaks_is_parted_at_its_labels() {
    let lines = [
        "令和7年第2回みどり野町議会定例会会議録",
        "令和7年6月10日",
        "○議長（乙川花子君）　町長。",
        "〔町長登壇〕",
        "○町長（甲野一郎君）　資料の○印は二○％増の3億 520万円です。",
        "○丙田委員　分かりました。",
        "総務課長（丁村正君）　補足します。",
    ];
    let whole = meeting(lines.join("\n"));
    assert_eq!(whole.speeches.len(), 4);
    for between in [" ", "　", "\t", "\u{2028}", ""] {
        assert_eq!(meeting(lines.join(between)), whole, "{between:?}");
    }
}

#[test]
fn a_roster_or_a_mention_inside_a_line_is_not_a_label() {
    let text =
        "出席委員　◎乙川花子委員長　○丙田桜副委員長\n○町長（甲野一郎）　前回の○議長（乙川花子）　という記載です。";
    assert_eq!(turns(&meeting(text)), ["甲野一郎/町長/answers: 前回の○議長（乙川花子）　という記載です。"]);
}

#[test]
fn radicals_are_read_as_the_kanji_that_they_look_like() {
    let text = "令和7年6⽉10⽇\n○町⻑（⼾⽥⼀郎）　住⺠の⻝費に⼆⼗万円です。";
    assert_eq!(meeting(text), meeting("令和7年6月10日\n○町長（戸田一郎）　住民の食費に二十万円です。"));
    let escaped = r#"{"speaker": "町\u2ed1", "text": "\u2f06万円です。"}"#;
    assert_eq!(turns(&meeting(escaped)), ["町長/町長/answers: 二万円です。"]);
}

#[test]
fn a_short_speech_that_is_mostly_figures_is_not_a_budget() {
    for label in ["○町長（甲野一郎）　", ""] {
        for figure in ["12億\n5,\n300万円", "12億5,3\n00万円", "12億\n5,300\n万円"] {
            assert_eq!(meeting(format!("{label}予算は{figure}です。")).speeches[0].text, "予算は12億5,300万円です。");
        }
    }
}

#[test]
fn a_label_that_lost_its_space_or_its_mark_still_opens_a_turn() {
    let text = "○乙川委員長　どうぞ。\n○丙田委員　伺います。\n○甲野財政課長　520万円です。\n○丙田委員　内訳です。";
    let expected = turns(&meeting(text));
    for damaged in
        [text.replace('　', ""), text.replace("　内訳", "内訳"), text.replace("○丙田委員　内訳", "丙田委員　内訳")]
    {
        assert_eq!(turns(&meeting(&damaged)), expected, "{damaged}");
    }
}

#[test]
fn a_few_lines_cut_at_one_width_show_that_a_short_text_is_wrapped() {
    let words =
        "除雪に必要となる費用は12,345万円で、給食の費用は前年度と同じ67,890万円、道路の費用は合わせて520万円です。";
    let line: Vec<char> = format!("○町長（甲野一郎）　{words}").chars().collect();
    for width in 18..24 {
        let wrapped: Vec<String> = line.chunks(width).map(String::from_iter).collect();
        assert_eq!(meeting(wrapped.join("\n")).speeches[0].text, words, "{width}");
    }
}

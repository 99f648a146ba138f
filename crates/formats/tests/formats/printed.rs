//! Minutes in a PDF: which lines make a paragraph, and which are running heads.

use shingi_formats::minutes::{self, Hints};

use crate::pdf_writer::{Page, document};

/// Each speech as `speaker/title: text`.
fn speeches(pages: &[Page]) -> Vec<String> {
    let reading = minutes::read("m", &document(pages), &Hints::default()).unwrap();
    let speeches = reading.meetings.into_iter().flat_map(|meeting| meeting.speeches);
    speeches.map(|speech| format!("{}/{}: {}", speech.speaker.unwrap(), speech.title.unwrap(), speech.text)).collect()
}

fn column(page: Page, x: f32, top: f32, lines: &[&str]) -> Page {
    lines.iter().zip(0_u8..).fold(page, |page, (line, at)| page.text(x, top + 15.0 * f32::from(at), line))
}

#[test]
fn an_amount_is_joined_across_lines_and_columns() {
    let left = [
        "○議長（春野花子君）　町長。",
        "○町長（夏川一郎君）　橋には",
        "七千二百万円を、道路には三",
        "〇〇万円を、堤防には九千八",
    ];
    let right = ["百万円を充てます。", "○議長（春野花子君）　以上。"];
    assert_eq!(
        speeches(&[column(column(Page::default(), 50.0, 300.0, &left), 210.0, 300.0, &right)])[1],
        "夏川一郎/町長: 橋には七千二百万円を、道路には三〇〇万円を、堤防には九千八百万円を充てます。"
    );
}

#[test]
fn a_label_may_fill_its_line_or_run_over_it() {
    let lines = [
        "○まちづくり推進課長　秋山",
        "正君　財源の内訳は国の交付",
        "金です。",
        "○企画財政課長　冬木由美子君",
        "町債も充てます。",
        "○子育て支援担当課長（夏川",
        "一郎君）　補足します。",
    ];
    assert_eq!(
        speeches(&[column(Page::default(), 50.0, 300.0, &lines)]),
        [
            "秋山正/まちづくり推進課長: 財源の内訳は国の交付金です。",
            "冬木由美子/企画財政課長: 町債も充てます。",
            "夏川一郎/子育て支援担当課長: 補足します。"
        ]
    );
}

#[test]
fn a_label_may_take_two_lines_in_the_middle_of_its_cell() {
    let page = column(Page::default(), 50.0, 315.0, &["○建設課長", "（秋山正君）"]);
    let words = ["お答えします。橋の点検には", "二百万円を、補修には七百万", "円を計上しております。", "以上です。"];
    assert_eq!(
        speeches(&[column(page, 130.0, 300.0, &words)]),
        ["秋山正/建設課長: お答えします。橋の点検には二百万円を、補修には七百万円を計上しております。\n以上です。"]
    );
}

#[test]
fn heads_that_differ_and_footers_that_are_sentences_are_left_out() {
    let page = |head: &str, lines: &[&str]| {
        column(Page::default().text(50.0, 40.0, head), 50.0, 120.0, lines).text(50.0, 800.0, "これは速報版です。")
    };
    let first = page("一般質問", &["○議長（春野花子君）　町長。", "○町長（夏川一郎君）　額は七"]);
    let second = page("議案審議", &["千万円です。点検を進め、補修", "も急ぎます。"]);
    assert_eq!(speeches(&[first, second])[1], "夏川一郎/町長: 額は七千万円です。点検を進め、補修も急ぎます。");
}

#[test]
fn a_last_page_with_less_text_than_its_head_is_turned_like_the_others() {
    let page = || Page::default().text(300.0, 40.0, "令和七年第一回若葉台町議会定例会会議録");
    let first =
        page().vertical(700.0, 100.0, "○議長（春野花子君）　これより本日の会議を開きます。町長、お願いします。");
    let first = first.vertical(685.0, 100.0, "○町長（夏川一郎君）　お答えいたします。橋の点検にかかる費用の総額は七");
    assert_eq!(
        speeches(&[first, page().vertical(700.0, 100.0, "千万円です。")])[1],
        "夏川一郎/町長: お答えいたします。橋の点検にかかる費用の総額は七千万円です。"
    );
}

#[test]
fn line_numbers_stay_out_of_amounts() {
    let lines = ["○町長（夏川一郎君）　総額は3,", "200万円です。点検と補修を急ぎ", "ます。"];
    let numbered = |page, at: usize| {
        let y = 300.0 + 15.0 * at as f32;
        Page::text(page, 30.0, y, &(at + 9).to_string()).text(50.0, y, lines[at])
    };
    let drawn_last = column(column(Page::default(), 50.0, 300.0, &lines), 30.0, 315.0, &["5"]);
    for page in [(0..3).fold(Page::default(), numbered), drawn_last] {
        assert_eq!(speeches(&[page]), ["夏川一郎/町長: 総額は3,200万円です。点検と補修を急ぎます。"]);
    }
}

#[test]
fn a_rule_parts_a_label_from_words_that_stand_close() {
    let row = Page::default().text(50.0, 300.0, "秋山議員").text(92.0, 300.0, "伺います。");
    assert_eq!(speeches(&[row.down(280.0, 320.0, &[91.0])]), ["秋山/議員: 伺います。"]);
}

#[test]
fn a_page_may_end_in_the_middle_of_a_label_in_its_cell() {
    let row =
        |label, words| Page::default().text(50.0, 300.0, label).text(120.0, 300.0, words).down(280.0, 320.0, &[115.0]);
    let pages = [row("○建設課長", "お答えします。点検の費用は七"), row("（秋山正君）", "千万円です。")];
    assert_eq!(speeches(&pages), ["秋山正/建設課長: お答えします。点検の費用は七千万円です。"]);
}

#[test]
fn text_that_was_cut_at_a_number_of_characters_is_joined() {
    let lines = [
        "○町長（夏川一郎君）　橋の点検を急ぎ",
        "ます。1,200万円、4,500万円と1",
        "億3,000万円の工事を、年度のうちに",
        "終えます。",
    ];
    assert_eq!(
        speeches(&[column(Page::default(), 50.0, 300.0, &lines)]),
        ["夏川一郎/町長: 橋の点検を急ぎます。1,200万円、4,500万円と1億3,000万円の工事を、年度のうちに終えます。"]
    );
}

#[test]
fn the_space_after_a_label_is_no_gutter() {
    let lines =
        ["○町長　お答えします。", "点検を急いでおります。", "○議長（春野花子君）　次に、", "三番、秋山正さん。"];
    assert_eq!(speeches(&[column(Page::default(), 50.0, 300.0, &lines)])[1], "春野花子/議長: 次に、三番、秋山正さん。");
}

#[test]
fn labels_of_one_length_are_no_column() {
    let row = |page: Page, at: u8| {
        let y = 315.0 + 15.0 * f32::from(at);
        page.text(50.0, y, ["○議長（春野花子君）", "○町長（夏川一郎君）"][usize::from(at % 2)]).text(200.0, y, "はい。")
    };
    let page = Page::default().text(50.0, 300.0, "会議の経過は、次に記すとおりで、録音から起こした");
    let expected = ["春野花子/議長: はい。", "夏川一郎/町長: はい。"].repeat(4);
    assert_eq!(speeches(&[(0..8).fold(page, row)]), expected);
}

#[test]
fn a_label_may_touch_its_words() {
    let speaker_of = |last: &str| {
        let turns =
            ["○議長　乙川花子君　開会します。", "○３番　丙田桜君　伺います。"].repeat(2).into_iter().chain([last]);
        let page =
            turns.zip(0..).fold(Page::default(), |page, (turn, at)| page.text(50.0, 300.0 + 15.0 * at as f32, turn));
        let file = document(&[page]);
        let reading = shingi_formats::minutes::read("m", &file, &Default::default()).unwrap();
        reading.meetings[0].speeches[4].speaker.clone().unwrap()
    };
    assert_eq!(speaker_of("○総務課長　甲野一郎君除雪費は二百万円です。"), "甲野一郎");
    assert_eq!(speaker_of("○総務課長　丙田桜君の御質問にお答えします。"), "総務課長");
}

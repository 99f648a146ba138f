use super::{facts, meeting, turns};
use crate::pdf_writer::{Page, document};

pub const DB_SEARCH: &str = r##"<!DOCTYPE html><html><head><title>発言内容 | みどり野町議会会議録</title>
<script>document.write("<p>○町長（偽）　偽物です。</p>")</script></head>
<body><div class="with-sidebar"><header><h1>令和７年第１回定例会（第２号） 本文 2025-03-05</h1></header>
<ul class="side-menu"><li><a href="#1">◯議長（乙川花子君） これより…</a><li><a href="#2">◯４番（丙田桜君） 給食費…</a></ul>
<div class="voice"><span class="voice__title">◯議長（乙川花子君）</span><button>選択</button>
<p><span class="page-text__number">1</span>
   　　午前10時開議<br />
◯議長（乙川花子君）　これより会議を開きます。<br />
　４番。<br /></p></div>
<div class="voice"><p><span>2</span>
◯４番（丙田桜君）　<b>給食費</b>の&lt;無償化&gt;と
   <ruby>学校<rt>がっこう</rt></ruby>について伺います。<br /></p></div>
</div><a href="#top">先頭へ</a><div class="page-footer">無断転載を禁じます。</div></body></html>"##;

#[test]
fn a_db_search_page_loses_its_furniture() {
    let meeting = meeting(DB_SEARCH);
    assert_eq!(
        turns(&meeting),
        [
            "乙川花子/議長/chairs: これより会議を開きます。\n４番。",
            "丙田桜/４番/asks: 給食費の<無償化>と学校について伺います。"
        ]
    );
    assert_eq!(facts(&meeting), "みどり野町 みどり野町議会 令和７年第１回定例会（第２号） 2025-03-05");
}

#[test]
fn a_voices_page_is_read_whatever_charset_it_declares() {
    let page = r#"<HTML><HEAD><META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=Shift_JIS"><TITLE> 委員長(乙川) P.2</TITLE></HEAD>
<BODY><A NAME="HUID1"></A>○乙川　委員長　　おはようございます。<BR>　始めます。<BR>　──────<BR><P><FORM></FORM></BODY></HTML>"#;
    for bytes in [page.as_bytes(), &encoding_rs::SHIFT_JIS.encode(page).0] {
        assert_eq!(turns(&meeting(bytes)), ["乙川/委員長/chairs: おはようございます。\n始めます。"]);
    }
}

#[test]
fn labels_may_stand_in_cells_headings_or_preformatted_text() {
    let layouts = [
        "<table><tr><td>1</td><td>議長（乙川花子君）</td><td>町長。</td></tr><tr><td>2</td><td>町長（甲野一郎君）</td><td>答えます。</td></tr></table>",
        "<body><h3>乙川花子議長</h3><p>町長。</p><h2>答弁</h2><h3>甲野一郎町長</h3><p>答えます。</p>",
        "<pre>○議長（乙川花子）　町長。\n○町長（甲野一郎）　答えます。</pre>",
        "<div style='white-space:pre-wrap'>○議長（乙川花子）　町長。\n○町長（甲野一郎）&nbsp;答えます。</div>",
    ];
    for layout in layouts {
        assert_eq!(
            turns(&meeting(layout)),
            ["乙川花子/議長/chairs: 町長。", "甲野一郎/町長/answers: 答えます。"],
            "{layout}"
        );
    }
}

#[test]
fn nesting_of_any_depth_is_read() {
    let page = format!("<html>{}○町長（甲野一郎）　答えます。", "<div class=menu>".repeat(50_000));
    assert_eq!(meeting(page).speeches.len(), 1);
}

#[test]
fn discussnet_marks_say_who_asks_and_answers() {
    let reply = serde_json::json!({"tenant_minutes": [
        {"title": "（名簿）", "minute_type": "名簿", "body": "<pre>令和　７年　３月　定例会－03月04日－01号\nみどり野町議会会議録\n○出席議員（２名）</pre>"},
        {"title": "議長（乙川花子）", "minute_type": "○議長", "body": "<pre>○議長（乙川花子）　質問を許します。\n－－－－－\n</pre>"},
        {"title": "一般質問", "minute_type": "△議題", "body": "<pre>△一般質問\n　通告は別紙のとおり。</pre>"},
        {"title": "（丙田桜君）", "minute_type": "◆質問", "body": "<pre>◆（丙田桜君）　<span class=\"hit\">予算</span>を伺います。</pre>"},
        {"title": "（甲野一郎君）", "minute_type": "◎答弁", "body": "<pre>◎（甲野一郎君）　答えます。</pre>"},
        {"title": "課長（丁村正）", "minute_type": "◎答弁", "body": "<pre>補足します。</pre>"},
    ]});
    let meeting = meeting(reply.to_string());
    let expected = [
        "乙川花子/議長/chairs: 質問を許します。",
        "丙田桜//asks: 予算を伺います。",
        "甲野一郎//answers: 答えます。",
        "丁村正/課長/answers: 補足します。",
    ];
    assert_eq!(turns(&meeting), expected);
    assert_eq!(facts(&meeting), "みどり野町 みどり野町議会 令和７年３月定例会－03月04日－01号 2025-03-04");
}

/// A PDF whose pages hold these lines, each given with its distance from the top.
fn pdf(pages: &[&[(u16, &str)]]) -> Vec<u8> {
    let page = |lines: &&[(u16, &str)]| {
        lines.iter().fold(Page::default(), |page, &(top, text)| page.text(60.0, top.into(), text))
    };
    document(&pages.iter().map(page).collect::<Vec<_>>())
}

#[test]
fn a_pdf_loses_its_running_heads_and_an_amount_crosses_the_page() {
    let head = (40, "みどり野町議会総務委員会　令和７年３月４日（火）");
    let first = [
        head,
        (200, "○委員長（乙川花子）"),
        (215, "町長。"),
        (230, "◎町長（甲野一郎）"),
        (245, "道の駅の改修に必要となる経費は総額で１，"),
        (810, "－１－"),
    ];
    let second = [head, (200, "２００万円です。"), (810, "－２－")];
    let meeting = meeting(pdf(&[&first, &second]));
    assert_eq!(
        turns(&meeting),
        [
            "乙川花子/委員長/chairs: 町長。",
            "甲野一郎/町長/answers: 道の駅の改修に必要となる経費は総額で１，２００万円です。"
        ]
    );
    assert_eq!(meeting.date.unwrap().to_string(), "2025-03-04");
    assert!(super::refusals::refusal(pdf(&[&[]])).contains("no text layer"));
}

#[test]
fn a_footer_numbered_on_many_pages_does_not_hide_the_title() {
    let footers: Vec<String> = (1..=40).map(|page| format!("会議録表示　{page}/40")).collect();
    let mut pages: Vec<_> =
        footers.iter().map(|footer| vec![(230, "○町長（甲野一郎）　お答えします。"), (810, footer.as_str())]).collect();
    pages[0].insert(0, (215, "令和７年３月総務委員会（第３回）"));
    let meeting = meeting(pdf(&pages.iter().map(Vec::as_slice).collect::<Vec<_>>()));
    assert_eq!(meeting.name.as_deref(), Some("令和７年３月総務委員会（第３回）"));
}

#[test]
fn a_vertical_pdf_loses_heads_that_change_sides_and_are_numbered_in_kanji() {
    let page = |margin: f32, number: &str, words: &str| {
        Page::default().vertical(margin, 100.0, &format!("総務委員会記録　{number}")).vertical(600.0, 100.0, words)
    };
    let file = document(&[
        page(40.0, "九", "○町長（甲野一郎）　答えます。"),
        page(802.0, "一〇", "除雪を進めます。"),
        page(40.0, "一一", "給食を改めます。"),
    ]);
    assert_eq!(turns(&meeting(file)), ["甲野一郎/町長/answers: 答えます。\n除雪を進めます。\n給食を改めます。"]);
}

const TWO_TURNS: [&str; 2] = ["丙田桜/３番/asks: 伺います。", "吉野一郎/町長/answers: 除雪は520万円です。"];

#[test]
fn the_number_of_a_speech_is_not_part_of_the_one_before() {
    for number in ["@:", "No.@", "[@]", "発言番号 @", "@．", "@/2", "発言No.00@", "10:0@:15"] {
        let turn = |count, words| format!("<li><div>{}</div><p>{words}</p></li>", number.replace('@', count));
        let page = [turn("1", "◯３番（丙田桜）<br>伺います。"), turn("2", "◯町長（吉野一郎）<br>除雪は520万円です。")];
        assert_eq!(turns(&meeting(format!("<html>{}", page.concat()))), TWO_TURNS, "{number}");
    }
}

#[test]
fn a_page_gives_the_text_that_it_shows() {
    for answer in [
        "○町長（<img src=a.gif alt=吉>野一郎）　除雪は520万円です。<img src=top.gif alt=先頭へ>",
        "○町長（<img src=a.gif alt='外字：吉（つちよし）'>野一郎）　除雪は520万円です。",
        "<img src=mark.gif alt=○>町&#x2ed1;（吉野&#x2f00;郎）　除雪は520万円です。",
        "○町長（吉野一郎）　<ruby>除<rt>じょ<rb>雪<rp>(<rt>せつ<rp>)</ruby>は520万円です。",
        "○町長（吉野一郎）　除雪は<del>480万円</del><s>490万円</s><ins>5<wbr>20万円</ins>です。",
        "○町長（吉野一郎）　除雪は<span style='display: none'>999万円</span>520万円です。<div hidden>旧版は1円。</div>",
        "○町長（吉野一郎）　除雪は<sup>※2</sup>520万円です。<br><a href='#top'>▲先頭へ</a>",
        "<div>002　吉野一郎</div>○町長（吉野一郎）　<a href='#2'>除雪</a>は520万円です。",
        "【2】○町長（吉野一郎）<div>2:</div>除雪は520万円です。",
        "<details><summary>2. 町長（吉野一郎君）</summary>除雪は520万円です。</details>",
        "<p>○町長（吉野一郎）　除雪は520万円です。</p><p hidden>○町長（吉野一郎）　除雪は520万円です。</p>",
        "○町長（吉野一郎）<div style='display:none'>除雪は520万円です。</div>",
    ] {
        let page = format!("<html><p>○３番（丙田桜）　伺います。</p><div>{answer}</div></html>");
        assert_eq!(turns(&meeting(page)), TWO_TURNS, "{answer}");
    }
}

#[test]
fn an_image_that_names_no_character_leaves_a_mark_in_the_name() {
    let found = turns(&meeting("<html>○町長（<img src=1.gif>野一郎）　はい。</html>"));
    assert_eq!(found, ["〓野一郎/町長/answers: はい。"]);
}

#[test]
fn a_row_may_part_the_label_into_cells() {
    for [member, mayor] in [
        ["1<td>３番<td>丙田 桜", "2<td>町長<td>吉野 一郎"],
        ["丙田桜<td>３番", "吉野一郎<td>町長"],
        ["10:05<td>３番<br>（丙田桜君）", "10:07<td>町長<br>（吉野一郎君）"],
    ] {
        let page = format!("<table><tr><td>{member}<td>伺います。<tr><td>{mayor}<td>除雪は520万円です。</table>");
        assert_eq!(turns(&meeting(page)), TWO_TURNS, "{member}");
    }
}

#[test]
fn one_cut_character_does_not_spoil_the_page() {
    for encoding in [encoding_rs::UTF_8, encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP] {
        let head = encoding.encode("<html><meta name=description content=\"会議の記録").0;
        let body =
            encoding.encode("...\"><p>○３番（丙田桜）　伺います。<p>○町長（吉野一郎）　除雪は520万円です。</html>").0;
        assert_eq!(turns(&meeting([&head[..head.len() - 1], &body].concat())), TWO_TURNS, "{encoding:?}");
    }
}

#[test]
fn a_text_in_euc_jp_is_read_wherever_it_is_cut() {
    let bytes =
        encoding_rs::EUC_JP.encode("○３番（丙田桜）　伺います。\n○町長（吉野一郎）　除雪は520万円です。以上です。").0;
    let line_end = bytes.iter().position(|&byte| byte == b'\n').unwrap();
    for cut in [bytes[..bytes.len() - 1].to_vec(), [&bytes[..line_end - 1], &bytes[line_end..]].concat()] {
        assert!(turns(&meeting(&cut))[1].starts_with("吉野一郎/町長/answers: 除雪は520万円です。"));
        assert!(super::warnings(&cut).iter().any(|warning| warning.contains("could not be decoded")));
    }
}

#[test]
fn what_a_style_sheet_hides_is_left_out() {
    for (style, answer) in [
        (".old { display: none }", "除雪は<span class='x old'>999万円</span>520万円です。"),
        ("<!-- p, i { color: red } #a, #b{DISPLAY:none} -->", "除雪は520万円です。<p id=b>旧版は1円です。<p>"),
        ("div > b { visibility: hidden } p b { display: inline }", "除雪は<b>999万円</b>520万円です。"),
        (".old { text-decoration: line-through red }", "除雪は<a href=#1 class=old>999万円</a>520万円です。"),
        ("b.now { display: inline } b { display: none }", "除雪は<b>999万円</b><b class=now>520万円</b>です。"),
        ("b { display: none }", "除雪は<b>999万円</b><b style='display:inline'>520万円</b>です。"),
        ("b { display: none !important }", "除雪は<b style='display:inline'>999万円</b>520万円です。"),
        (
            "@media screen { i { display: none } } @media print { b { display: none } }",
            "除雪は<i>9円</i><b>520万円</b>です。",
        ),
        (
            "i { display: none } @media (max-width: 767px) { i { display: inline } b { display: none } }",
            "除雪は<i>520万円</i><b>520万円</b>です。",
        ),
        ("b::after, i:hover, .b { display: none } /* b { display: none } */", "除雪は<b><i>520万円</i></b>です。"),
        (".old { display: none }", "除雪は520万円です。<p class=old>○町長（吉野一郎）　旧版は1円です。</p>"),
    ] {
        let page = format!(
            "<html><style>{style}</style><p>○３番（丙田桜）　伺います。</p><div>○町長（吉野一郎）　{answer}</div></html>"
        );
        assert_eq!(turns(&meeting(page)), TWO_TURNS, "{style}");
    }
}

#[test]
fn speeches_that_a_style_sheet_folds_away_are_kept() {
    let [question, answer] = ["○３番（丙田桜）　伺います。", "○町長（吉野一郎）　除雪は520万円です。"];
    for body in [
        format!("<p>{question}</p><button onclick='unfold()'>答弁</button><p class=folded>{answer}</p>"),
        format!("<p class=folded>{question}</p><p class=folded>{answer}</p>"),
    ] {
        assert_eq!(
            turns(&meeting(format!("<html><style>.folded {{ display: none }}</style>{body}</html>"))),
            TWO_TURNS
        );
    }
}

#[test]
fn a_page_too_deep_for_its_style_sheet_gets_a_warning() {
    let page =
        format!("<html><style>b {{ display: none }}</style>{}○町長（吉野一郎）　はい。</html>", "<div>".repeat(10_001));
    assert!(super::warnings(page)[0].contains("style sheet"));
}

use itertools::Itertools;

use crate::support::{Sandbox, example};

fn draft(sandbox: &Sandbox, flags: &[&str]) -> String {
    sandbox.ok(&[&["newsletter", &example("minutes.txt"), "--output", "page.txt"], flags].concat());
    sandbox.read("page.txt")
}

fn subheadings(draft: &str) -> Vec<&str> {
    draft.lines().filter_map(|line| line.strip_prefix('【')?.strip_suffix('】')).collect()
}

#[test]
fn each_member_has_a_headline_and_the_main_exchanges() {
    let page = draft(&Sandbox::new(), &[]);
    assert_eq!(page.lines().filter(|line| line.starts_with("■ ")).count(), 2);
    assert_eq!(subheadings(&page)[..3], ["学校給食費", "デマンド交通", "小学校体育館の空調"]);
    assert!(page.contains("問　体育館の空調はいつから使えるようになるのか。"), "{page}");
    assert!(page.lines().any(|line| line.starts_with("答（町長）") && line.contains("無償化は考えていない")), "{page}");
}

#[test]
fn a_page_keeps_within_its_length() {
    for length in [150, 250, 400] {
        let page = draft(&Sandbox::new(), &["--asker", "丙田", "--length", &length.to_string()]);
        let printed = page.lines().filter_map(|line| match line.chars().next()? {
            '■' => line.strip_prefix("■ "),
            '【' => Some(line.trim_matches(['【', '】'])),
            '問' | '答' => Some(line.split_once('　')?.1),
            _ => None,
        });
        let count = printed.collect::<String>().chars().count();
        assert!((length / 3..=length).contains(&count) && !page.contains("己島"), "{page}");
    }
}

#[test]
fn a_notice_gives_the_headings_and_their_order_in_any_layout() {
    let table = "一般質問通告\n\n氏名,件名,要旨\n己島 健太,冬の除雪について,通学路\n丙田 桜,体育館への空調設置について,\n,給食費の無償化について,\n";
    let typed = "1番 己島　健太\n１　冬の除雪について\n（１）通学路\n\n2番 丙田　桜\n１　体育館への空調設置について\n２　給食費の無償化について\n";
    let json = r#"[{"name": "己島健太", "items": [{"title": "冬の除雪について", "details": ["通学路"]}]},
        {"name": "丙田桜", "items": [{"title": "体育館への空調設置について"}, {"title": "給食費の無償化について"}]}]"#;
    for notice in [table, &format!("{table}以上\n"), &table.replace(',', "\t"), typed, json] {
        let sandbox = Sandbox::new();
        sandbox.write("notice.txt", encoding_rs::SHIFT_JIS.encode(notice).0);
        let page = draft(&sandbox, &["--notices", "notice.txt"]);
        let titles = ["冬の除雪", "体育館への空調設置", "給食費の無償化"];
        assert_eq!(subheadings(&page).into_iter().filter(|it| titles.contains(it)).collect_vec(), titles, "{notice}");
    }
}

#[test]
fn a_notice_of_other_members_is_refused_and_no_input_is_overwritten() {
    let (sandbox, minutes) = (Sandbox::new(), example("minutes.txt"));
    sandbox.write("other.txt", "1番 壬生 太郎\n1 港の整備について\n");
    let refusal = sandbox.fails(&["newsletter", &minutes, "--notices", "other.txt", "--output", "page.txt"]);
    assert!(refusal.contains("other.txt") && !sandbox.path("page.txt").exists(), "{refusal}");
    let notice = "丙田 桜\n1 給食費について\n";
    sandbox.write("notice.txt", notice).fails(&["newsletter", &minutes, "--notices", "notice.txt", "-o", "notice.txt"]);
    assert_eq!(sandbox.read("notice.txt"), notice);
}

#[test]
fn words_stay_text_in_word_files_and_workbooks() {
    let sandbox = Sandbox::new();
    sandbox.write("notice.txt", "丙田 桜\n1 =給食費<b>&無償化について\n");
    for file in ["page.docx", "page.xlsx"] {
        sandbox.ok(&["newsletter", &example("minutes.txt"), "--notices", "notice.txt", "--output", file]);
    }
    let part = |file: &str, name: &str| {
        let mut package = zip::ZipArchive::new(std::fs::File::open(sandbox.path(file)).unwrap()).unwrap();
        std::io::read_to_string(package.by_name(name).unwrap()).unwrap()
    };
    let document = part("page.docx", "word/document.xml");
    assert!(document.contains("=給食費&#60;b&#62;&#38;無償化"), "{document}");
    assert!(part("page.xlsx", "xl/sharedStrings.xml").contains("=給食費&lt;b&gt;&amp;無償化"));
}

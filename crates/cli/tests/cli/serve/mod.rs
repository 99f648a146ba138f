//! `shingi serve`.

mod corrections;
mod server;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;
use server::{Response, Server, encoded};

use crate::support::{Sandbox, example};

fn with_example(flags: &[&str]) -> (Sandbox, Server) {
    let sandbox = Sandbox::new();
    for name in ["minutes.txt", "budget.csv"] {
        sandbox.write(&format!("private-folder/{name}"), std::fs::read(example(name)).unwrap());
    }
    sandbox.ok(&["archive", "add", sandbox.path("private-folder").to_str().unwrap(), "--archive", "a"]);
    let server = Server::start(&sandbox, flags);
    (sandbox, server)
}

/// Follows every link from the home page, but only a few to pages of one sort.
fn crawl(server: &Server) -> BTreeMap<String, Response> {
    let sort = |url: &str| {
        let path = url
            .split('?')
            .next()
            .unwrap()
            .split('/')
            .map(|part| if part.len() > 12 || part.contains('%') { "*" } else { part });
        (path.collect::<String>(), url.contains("=csv"), url.contains("=json"))
    };
    let (mut seen, mut waiting) = (BTreeMap::<String, Response>::new(), vec!["/".to_owned()]);
    while let Some(url) = waiting.pop() {
        if !seen.contains_key(&url) && seen.keys().filter(|other| sort(other) == sort(&url)).count() < 3 {
            let response = server.get(&url);
            assert_eq!(response.status, 200, "{url}: {}", response.text());
            let page = response.text().replace("&#38;", "&");
            let links =
                page.split("href=\"/").skip(1).map(|rest| format!("/{}", rest.split(['"', '#']).next().unwrap()));
            waiting.extend(links);
            seen.insert(url, response);
        }
    }
    seen
}

#[test]
fn every_link_leads_to_a_page_whose_csv_and_json_agree() {
    let (_sandbox, server) = with_example(&[]);
    let pages = crawl(&server);
    for part in
        ["/years", "/bills/", "/correct?", "/stances?", "/transcript", "/budgets/1", "/bin", "/source", "report.xlsx"]
    {
        assert!(pages.keys().any(|url| url.contains(part)), "{part}");
    }
    for (url, response) in pages.iter().filter(|(url, _)| url.ends_with("format=json")) {
        let rows = response.json()["rows"].as_array().unwrap().clone();
        let file = server.get(&url.replace("=json", "=csv"));
        let mut reader = csv::Reader::from_reader(file.body.as_slice());
        assert!(reader.headers().unwrap().iter().eq(rows[0].as_object().unwrap().keys()), "{url}");
        assert_eq!(reader.records().count(), rows.len(), "{url}");
    }
    assert!(pages.values().all(|response| response.head.contains("content-security-policy: default-src 'none'")));
}

#[test]
fn views_give_the_rows_of_the_commands() {
    let (sandbox, server) = with_example(&[]);
    let without_source = |mut rows: Vec<Value>| {
        rows.iter_mut().for_each(|row| row["source"] = Value::Null);
        rows
    };
    for (command, text) in
        [("search", "給食 万円"), ("ask", "体育館の空調はいつから使えるか"), ("verify", "町税は18億円を見込んでいる")]
    {
        let printed = without_source(sandbox.rows(&[command, text, "--archive", "a"]));
        assert!(!printed.is_empty());
        assert_eq!(without_source(server.rows(&format!("/{command}"), &[("q", text)]))[..printed.len()], printed);
    }
    let filtered = server
        .rows("/search", &[("budget_row", "除雪対策事業"), ("min_yen", "６，０００万円"), ("from", "令和7年1月1日")]);
    assert_eq!(filtered.iter().map(|row| &row["speaker"]).collect_vec(), ["辛島学"]);
    assert!(server.get("/search?min_yen=6000000000").text().contains("総額は<mark>68億4,000万円</mark>"));
}

#[test]
fn pages_divide_a_list_and_the_csv_holds_all_of_it() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let minutes =
        (1..=45).map(|n| format!("○町長（甲野一郎君）　費用は{n}万円です。\n○議長（乙川花子君）　次。\n")).join("");
    assert_eq!(
        server.upload(&[("minutes", "m.txt", &minutes)], &[("date", "2025-03-04"), ("assembly", "")]).status,
        200
    );
    let first = format!("/search?format=json&{}", encoded(&[("q", "費用")]));
    let pages =
        std::iter::successors(Some(server.get(&first).json()), |page| Some(server.get(page["next"].as_str()?).json()));
    let ids =
        pages.flat_map(|page| page["rows"].as_array().unwrap().clone()).map(|row| row["id"].to_string()).collect_vec();
    assert_eq!((ids.len(), ids.iter().all_unique()), (45, true));
    assert_eq!(server.get(&first.replace("=json", "=csv&page=2")).text().lines().count(), 46);
}

#[test]
fn an_upload_asks_what_its_files_leave_unsaid_and_stores_nothing_until_told() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let files = [
        ("minutes", "../../m.txt", "○町長（甲野一郎君）　学校給食費補助事業に3,600万円を計上しました。\n"),
        ("budget", "b.csv", "事業名,要求額,査定額\n学校給食費補助事業,40000,36000\n図書購入事業,900,800\n"),
        ("minutes", "empty.txt", ""),
    ];
    let asked = |outcome: &Value| {
        outcome["questions"].as_array().unwrap().iter().map(|it| it["field"].as_str().unwrap()).join(" ")
    };
    let mut answers = vec![("date.0", "令和7年3月4日"), ("assembly.0", "みどり野町議会")];
    assert!(asked(&server.upload(&files, &[]).json()).starts_with("date.0 assembly.0 "));
    answers.push(("column.1", "査定額"));
    assert_eq!(asked(&server.upload(&files, &answers).json()), "unit.1");
    assert!(server.rows("/meetings", &[]).is_empty() && server.rows("/budgets", &[]).is_empty());

    answers.extend([("unit.1", "千円"), ("year.1", "")]);
    assert_eq!(asked(&server.upload(&files, &answers).json()), "year.1 government.1");
    answers.splice(4.., [("year.1", "令和7年度"), ("government.1", "みどり野町")]);
    let outcome = server.upload(&files, &answers).json();
    assert_eq!(outcome["errors"][0]["error"], "empty.txt: the file is empty");
    assert_eq!(outcome["meetings"][0]["state"], "added");
    let amount = &server.rows("/meetings/1/amounts", &[])[0];
    assert_eq!([&amount["source"], &amount["date"], &amount["agreement"]], ["m.txt", "2025-03-04", "equal"]);
    assert_eq!(server.upload(&files, &answers).json()["meetings"][0]["state"], "unchanged");
    assert_eq!(sandbox.rows(&["archive", "list", "--archive", "a"])[0]["file"], "upload://m.txt");

    assert_eq!([server.post("/budgets/1/remove", &[]).status, server.post("/meetings/1/remove", &[]).status], [303; 2]);
    assert!(server.rows("/meetings", &[]).is_empty() && server.rows("/rows", &[]).is_empty());
}

#[test]
fn other_sites_other_names_and_large_uploads_are_refused() {
    let (_sandbox, server) = with_example(&["--max-upload", "1", "--lang", "en"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let status = |request: &str, header: (&str, &str)| server.send(request, &[header], b"").status;
    for host in ["rebound.example", "localhost.example", "127.0.0.1.example:80", "192.0.2.1", ""] {
        assert_eq!(status("GET /", ("host", host)), 403, "{host}");
    }
    assert_eq!([status("GET /", ("host", "LocalHost:1")), status("GET /", ("host", "[::1]:1"))], [200; 2]);
    for header in [
        ("origin", "http://other.example"),
        ("origin", "null"),
        ("origin", "http://127.0.0.1:1"),
        ("sec-fetch-site", "same-site"),
    ] {
        assert_eq!(status("POST /meetings/1/remove", header), 403, "{header:?}");
    }
    // No body follows, so the refusal cannot have waited for one.
    let headers = [("content-length", "1000001"), ("content-type", "multipart/form-data; boundary=part")];
    let refusal = server.send("POST /upload", &headers, b"");
    assert!(refusal.status == 413 && refusal.text().contains("limited to 1 MB"));
    assert_eq!(status("POST /meetings/1/remove", ("origin", &format!("http://{}", server.address))), 303);
}

#[test]
fn bad_requests_are_explained() {
    let (_sandbox, server) = with_example(&["--lang", "en"]);
    let speech = server.rows("/meetings/1/transcript", &[])[1]["id"].as_str().unwrap().to_owned();
    for (url, status, words) in [
        ("/meetings/9", 404, "no meeting 9"),
        ("/meetings/x/amounts", 404, "nothing at this address"),
        ("/nowhere", 404, "nothing at this address"),
        ("/search?from=soon", 400, "write the date as"),
        ("/search?page=0", 400, "page=0"),
        ("/search?format=%3Cb%3E", 400, "format=&#60;b&#62;"),
        (&format!("/verify?q={}", "a".repeat(1001)), 400, "1000 characters"),
        (&format!("/speeches/{speech}?start=5&end=99999"), 400, "not within the speech"),
        (&format!("/speeches/{speech}/correct?start=5&end=1"), 400, "not within the speech"),
        ("/meetings/1/transcript?page=4000000000", 200, "Previous"),
    ] {
        let response = server.get(url);
        assert!(response.status == status && response.text().contains(words), "{url}: {}", response.text());
    }
}

#[test]
fn what_others_can_reach_is_read_only_and_names_no_folder() {
    let (_sandbox, server) = with_example(&["--allow-host", "minutes.example"]);
    let named = |host: &str| server.send("GET /", &[("host", host)], b"").status;
    assert_eq!(["minutes.example", "192.0.2.1:8765", "rebound.example"].map(named), [200, 200, 403]);
    for path in
        ["/upload", "/corrections", "/corrections/undo", "/meetings/1/remove", "/budgets/1/remove", "/bin/empty"]
    {
        assert_eq!(server.post(path, &[]).status, 403, "{path}");
    }
    assert_eq!(["/bin", "/meetings/1/source"].map(|url| server.get(url).status), [404; 2]);
    let mut pages = crawl(&server);
    let query = encoded(&[("q", "体育館の空調整備"), ("format", "json")]);
    let unlinked = ["/meetings/1/export/report.json".to_owned(), format!("/ask?{query}"), format!("/verify?{query}")];
    pages.extend(unlinked.map(|url| (url.clone(), server.get(&url))));
    for (url, response) in pages {
        assert!(
            ["private-folder", "method=\"post\"", "/correct?"].iter().all(|words| !response.text().contains(words)),
            "{url}"
        );
    }
}

#[test]
fn a_japanese_page_says_in_japanese_what_went_wrong() {
    let (_sandbox, server) = with_example(&[]);
    let page = server.get("/meetings/9").text();
    assert!(page.contains("削除されたか") && !page.contains("the archive has no"), "{page}");
    assert!(server.get("/search?from=2025-04-01&until=2025-01-01").text().contains("後の日付"));
    let body = "--part\r\ncontent-disposition: form-data; name=\"minutes\"; filename=\"cut.json\"\r\n\r\n\
                [{\"speaker\": \"甲野一郎\", \"text\": \"開会\r\n--part--\r\n";
    let headers = [("content-type", "multipart/form-data; boundary=part")];
    let page = server.send("POST /upload", &headers, body.as_bytes()).text();
    assert!(page.contains("cut.json") && page.contains("追加しませんでした") && page.contains("途中で切れ"), "{page}");
}

#[test]
fn a_bill_is_found_by_its_number_in_full_width() {
    let (_sandbox, server) = with_example(&[]);
    assert_eq!(server.rows("/bills", &[("q", "第３号")]).iter().map(|row| &row["bill"]).collect_vec(), ["議案第3号"]);
}

#[test]
fn an_upload_says_what_each_file_became() {
    let (_sandbox, server) = with_example(&[]);
    let minutes = std::fs::read_to_string(example("minutes.txt")).unwrap();
    let (revised, other_day) = (minutes.replace("9,350万円", "9,530万円"), minutes.replace("3月4日", "3月5日"));
    let texts = [
        &*minutes,
        &revised,
        revised.split("○議長（乙川花子君）　教育長").next().unwrap(),
        &other_day,
        "傘と長靴を持参のこと。",
        "",
    ];
    let files = texts.map(|text| ("minutes", "download.txt", text));
    assert_eq!(server.upload(&files, &[]).json()["questions"][0]["field"], "unlabelled.4");
    let outcome = server.upload(&files, &[("unlabelled.4", "no")]).json();
    let states = outcome["files"].as_array().unwrap().iter().map(|file| file["state"].as_str().unwrap());
    assert_eq!(states.collect_vec(), ["refused", "duplicate", "revision", "excerpt", "added", "refused"]);
    let binned = server.rows("/bin", &[]).remove(0);
    assert_eq!(server.post(&format!("/bin/{}/restore", binned["id"].as_str().unwrap()), &[]).status, 303);
    assert_eq!(server.get("/meetings/1/source").text(), minutes);
}

#[test]
fn what_another_program_left_unfinished_is_finished_before_data_is_given() {
    let (sandbox, server) = with_example(&[]);
    let mentions = || server.rows("/rows", &[]).iter().map(|row| row["mentions"].as_u64().unwrap()).sum::<u64>();
    let (before, database) = (mentions(), rusqlite::Connection::open(sandbox.path("a/archive.sqlite")).unwrap());
    database.execute_batch("DELETE FROM amounts; UPDATE meetings SET analysis = ''").unwrap();
    assert!(before > 0 && mentions() == before);
}

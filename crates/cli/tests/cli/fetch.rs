//! `shingi fetch diet`, against a mock of the API on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::Sandbox;

struct Mock {
    url: String,
    /// The target of each request, and when it came.
    requests: Arc<Mutex<Vec<(String, Instant)>>>,
}

impl Mock {
    /// `answer` is given the count of earlier requests and the `startRecord`. A string is sent as it is.
    fn new(answer: impl Fn(usize, usize) -> (u16, Value) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { url: format!("http://{}/api", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = mock.requests.clone();
        std::thread::spawn(move || {
            for (count, mut stream) in listener.incoming().map(Result::unwrap).enumerate() {
                let head: Vec<String> =
                    BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
                let target = head[0].split(' ').nth(1).unwrap();
                requests.lock().unwrap().push((target.to_owned(), Instant::now()));
                let (status, body) = answer(count, start_record(target));
                let body = body.as_str().map_or_else(|| body.to_string(), str::to_owned);
                // The client may have been killed.
                let _ = write!(
                    stream,
                    "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
                    body.len()
                );
            }
        });
        mock
    }

    fn args<'a>(&'a self, conditions: &[&'a str]) -> Vec<&'a str> {
        [&["fetch", "diet", "--base-url", &self.url, "--pause", "0.02", "--output", "diet"], conditions].concat()
    }

    fn starts(&self) -> Vec<usize> {
        self.requests.lock().unwrap().iter().map(|(target, _)| start_record(target)).collect()
    }
}

fn start_record(target: &str) -> usize {
    target.split('&').find_map(|pair| pair.strip_prefix("startRecord=")).unwrap().parse().unwrap()
}

/// A page of the meetings numbered `total` down to 1.
fn page(total: usize, start: usize) -> (u16, Value) {
    let meeting = |number| {
        let speech = json!({"speaker": "甲野一郎", "speech": format!("○甲野委員　{number}回目です。")});
        json!({"issueID": format!("X{number}"), "date": "2025-03-04", "nameOfHouse": "衆議院", "speechRecord": [speech]})
    };
    let records: Vec<Value> = (1..=total).rev().skip(start - 1).take(10).map(meeting).collect();
    let next = Some(start + 10).filter(|&next| next <= total);
    (200, json!({"numberOfRecords": total, "nextRecordPosition": next, "meetingRecord": records}))
}

fn busy() -> (u16, Value) {
    (400, json!({"message": "(19001)混み合っています。"}))
}

const DAY: [&str; 2] = ["--date", "2025-03-04"];

#[test]
fn pages_with_pauses_retries_when_busy_and_saves_what_read_reads() {
    let mock = Mock::new(|count, start| match count {
        1 => busy(),
        2 => (503, Value::Null),
        _ => page(23, start),
    });
    let sandbox = Sandbox::new();
    let args = mock.args(&["--from", "令和7年3月1日", "--house", "衆議院", "--words", "a&b　c", "--session", "217"]);
    let progress = String::from_utf8(sandbox.run(&args).stderr).unwrap();
    assert!(progress.contains("20 of 23") && progress.contains("trying again") && progress.contains("国立国会図書館"));
    assert_eq!(mock.starts(), [1, 11, 11, 11, 21]);
    assert_eq!(sandbox.rows(&["read", "diet"]).len(), 23);
    let requests = mock.requests.lock().unwrap().clone();
    assert_eq!(
        requests[0].0,
        "/api/meeting?from=2025-03-01&nameOfHouse=%E8%A1%86%E8%AD%B0%E9%99%A2&any=a%26b+c&sessionFrom=217&sessionTo=217\
         &startRecord=1&maximumRecords=10&recordPacking=json"
    );
    assert!(requests.windows(2).all(|pair| pair[1].1 - pair[0].1 >= Duration::from_millis(20)));
}

#[test]
fn repeating_a_finished_search_refreshes_every_page() {
    let mock = Mock::new(|count, start| {
        let (status, mut body) = page(23, start);
        if count >= 3 && start == 21 {
            body["meetingRecord"][2]["speechRecord"][0]["speech"] = json!("○甲野委員　訂正後の発言です。");
        }
        (status, body)
    });
    let sandbox = Sandbox::new();
    sandbox.ok(&mock.args(&DAY));
    let progress = String::from_utf8(sandbox.run(&mock.args(&DAY)).stderr).unwrap();
    assert_eq!(mock.starts(), [1, 11, 21, 1, 11, 21]);
    assert!(progress.contains("2025-03-04_X1.json has been revised") && progress.matches("revised").count() == 1);
    let speeches = sandbox.rows(&["read", "diet"]);
    assert!(speeches.len() == 23 && speeches.iter().any(|speech| speech["text"] == "訂正後の発言です。"));
}

#[test]
fn both_houses_is_no_condition_and_joint_meetings_are_one() {
    let mock = Mock::new(|_, start| page(1, start));
    for house in ["both", "joint"] {
        Sandbox::new().ok(&mock.args(&["--date", "2025-03-04", "--house", house]));
    }
    let requests = mock.requests.lock().unwrap();
    assert!(!requests[0].0.contains("nameOfHouse"));
    assert!(requests[1].0.contains("nameOfHouse=%E4%B8%A1%E9%99%A2&"));
}

#[test]
fn loopback_is_never_asked_through_a_proxy() {
    let (mock, proxy) = (Mock::new(|_, start| page(1, start)), TcpListener::bind("127.0.0.1:0").unwrap());
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&mock.args(&DAY));
    command.env("ALL_PROXY", format!("http://{}", proxy.local_addr().unwrap())).env("NO_PROXY", "");
    // A proxy that hangs up at once.
    std::thread::spawn(move || proxy.incoming().for_each(drop));
    assert!(command.output().unwrap().status.success());
    assert_eq!(mock.starts(), [1]);
}

#[test]
fn goes_on_after_a_kill_and_picks_up_meetings_published_meanwhile() {
    let ((reached, on_second_page), (killed, after_kill)) = (mpsc::channel(), mpsc::channel());
    let mock = Mock::new(move |count, start| {
        if count == 1 {
            reached.send(()).unwrap();
            after_kill.recv().unwrap()
        }
        page(if count < 2 { 23 } else { 25 }, start)
    });
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&mock.args(&DAY)).stderr(Stdio::null()).spawn().unwrap();
    on_second_page.recv_timeout(Duration::from_secs(60)).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    killed.send(()).unwrap();
    assert!(sandbox.fails(&["read", "diet"]).contains("download into this folder is unfinished"));
    assert!(sandbox.fails(&mock.args(&["--words", "予算"])).contains("another search"));
    sandbox.ok(&mock.args(&DAY));
    assert_eq!(mock.starts(), [1, 11, 11, 21, 1]);
    assert_eq!(sandbox.rows(&["read", "diet"]).len(), 25);
}

#[test]
fn no_hits_saves_nothing() {
    let mock = Mock::new(|_, _| (200, json!({"numberOfRecords": 0, "numberOfReturn": 0, "nextRecordPosition": null})));
    let sandbox = Sandbox::new();
    let output = sandbox.run(&mock.args(&DAY));
    assert!(output.status.success() && String::from_utf8(output.stderr).unwrap().contains("no meeting matches"));
    assert!(!sandbox.path("diet").exists());
}

#[test]
fn failures_are_told_and_only_a_busy_server_is_asked_again() {
    let fault = (400, json!({"message": "(19011)条件の誤り。", "details": ["from"]}));
    let bad_id = (200, json!({"numberOfRecords": 1, "meetingRecord": [{"issueID": "../x", "date": "2025-03-04"}]}));
    let short = (200, json!({"numberOfRecords": 5, "nextRecordPosition": 1}));
    let web_page = |status| (status, json!("\n<!DOCTYPE html><title>メンテナンス中</title>"));
    let cases = [
        (web_page(200), "Open this address in a browser", 1),
        (web_page(403), "a web page (HTTP 403)", 1),
        (web_page(503), "under maintenance", 6),
        (fault, "(19011)条件の誤り。 from", 1),
        (busy(), "busy", 6),
        ((404, Value::Null), "HTTP 404", 1),
        ((200, json!("maintenance")), "not one of the Diet API", 1),
        (bad_id, "not a meeting's id", 1),
        (short, "counts 5 meetings but sent 0", 2),
    ];
    for (reply, cause, requests) in cases {
        let mock = Mock::new(move |_, _| reply.clone());
        let message = Sandbox::new().fails(&mock.args(&DAY));
        assert!(message.contains(cause), "{message}");
        assert_eq!(mock.starts().len(), requests, "{cause}");
    }
}

#[test]
fn a_wrong_search_is_never_sent() {
    let mock = Mock::new(|_, start| page(1, start));
    let long = "予算".repeat(200);
    let cases: [(&[&str], &str); 5] = [
        (&[], "at least one condition"),
        (&["--words", " "], "at least one condition"),
        (&["--house", "衆院"], "衆議院"),
        (&["--from", "2025-03-05", "--until", "2025-03-04"], "after the last"),
        (&["--words", &long], "limit of 2000"),
    ];
    for (conditions, cause) in cases {
        assert!(Sandbox::new().fails(&mock.args(conditions)).contains(cause), "{cause}");
    }
    assert!(mock.starts().is_empty());
}

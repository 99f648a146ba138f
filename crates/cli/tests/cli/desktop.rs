//! `shingi serve` as a double-click starts it. Windows has no variable that moves the data folder, so these are for Unix.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, ChildStderr, Stdio};

use crate::support::Sandbox;

/// A `shingi serve` whose home is the sandbox, and whose browser only says what it was given.
struct Launch {
    process: Child,
    url: String,
    messages: BufReader<ChildStderr>,
}

fn home() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("browser", "#!/bin/sh\necho \"browser opens $1\" >&2\n");
    std::fs::set_permissions(sandbox.path("browser"), std::fs::Permissions::from_mode(0o755)).unwrap();
    sandbox
}

impl Launch {
    fn new(home: &Sandbox, flags: &[&str]) -> Self {
        let mut command = home.command(&[&["serve"], flags].concat());
        command.env("HOME", home.path("")).env_remove("XDG_DATA_HOME").env("BROWSER", home.path("browser"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        Self { url: url.trim().to_owned(), messages: BufReader::new(process.stderr.take().unwrap()), process }
    }

    /// What is said up to the browser's line, which must come.
    fn until_browser(&mut self) -> String {
        let mut said = String::new();
        while !said.contains(&format!("browser opens {}", self.url)) {
            assert!(self.messages.read_line(&mut said).unwrap() > 0, "{said}");
        }
        said
    }

    fn assert_answers(&self) {
        let address = self.url.trim_start_matches("http://").trim_end_matches('/');
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET / HTTP/1.0\r\nhost: {address}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.0 200"), "{reply}");
    }
}

impl Drop for Launch {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_double_click_opens_the_users_archive_and_a_second_finds_the_first() {
    // If this fails, the port is taken anyway.
    let _other_program = TcpListener::bind("127.0.0.1:8765");
    let home = home();
    let mut first = Launch::new(&home, &[]);
    assert!(first.until_browser().contains("port 8765 is taken"));
    first.assert_answers();
    let data = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    home.ok(&["archive", "list", "--archive", &format!("{data}/shingi/archive")]);

    let mut second = Launch::new(&home, &[]);
    assert!(second.until_browser().contains("already running"));
    assert!(second.process.wait().unwrap().success());
    assert_eq!(second.url, first.url);

    drop(first);
    let mut after_a_kill = Launch::new(&home, &[]);
    assert!(after_a_kill.until_browser().contains("serving"));
    after_a_kill.assert_answers();
}

#[test]
fn a_named_archive_opens_no_browser() {
    let home = home();
    let mut launch = Launch::new(&home, &["--archive", "a", "--port", "0"]);
    launch.assert_answers();
    launch.process.kill().unwrap();
    let mut said = String::new();
    launch.messages.read_to_string(&mut said).unwrap();
    assert!(said.contains("serving a") && !said.contains("browser opens"), "{said}");
}

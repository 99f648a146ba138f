//! The binary as a process: pipes, full disks, and its own manual.

use std::process::Stdio;

use crate::support::{Sandbox, example};

#[test]
fn a_closed_pipe_ends_a_listing_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new()
        .command(&["money", &example("minutes.txt")])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = Sandbox::new().command(&["read", &example("minutes.txt")]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_does_not_fit_the_disk_gives_one_message() {
    let sandbox = Sandbox::new();
    for name in ["out.html", "out.xlsx", "out.json"] {
        std::os::unix::fs::symlink("/dev/full", sandbox.path(name)).unwrap();
        let message = sandbox.fails(&["report", &example("minutes.txt"), "--output", name]);
        assert_eq!(message, format!("error: {name}: No space left on device (os error 28)\n"));
    }
}

#[test]
fn completions_and_man_pages_name_the_flags() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok(&["completions", "bash"]).contains("--budget"));
    sandbox.ok(&["man", "pages"]);
    assert!(sandbox.read("pages/shingi-report.1").contains("budget"));
}

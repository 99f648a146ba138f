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

#[test]
fn completions_and_man_pages_name_the_flags() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok(&["completions", "bash"]).contains("--budget"));
    sandbox.ok(&["man", "pages"]);
    assert!(sandbox.read("pages/shingi-report.1").contains("budget"));
}

//! Drives the real binary, as users do.

mod archive;
mod archive_property;
mod budget;
#[cfg(unix)]
mod desktop;
mod dialogue;
mod dictionary;
mod fetch;
mod money;
mod neural;
mod newsletter;
mod output;
mod process;
mod promises;
mod read;
mod report;
mod serve;
mod stance;
mod summary;
mod support;
mod verify;

//! A polite, resumable client for the minutes API of the National Diet Library (国会会議録検索システム).

mod client;
mod download;
mod error;
mod event;
mod query;

pub use client::{Client, OFFICIAL_URL, TERMS_PAUSE};
pub use download::download;
pub use error::FetchError;
pub use event::DownloadEvent;
pub use query::{DietQuery, House};

//! The local web app of shingi.
//!
//! A view is a function from a `Visit` to a page, or to the same rows as JSON or CSV. It opens the
//! archive afresh, and draws findings with the report's own parts.

mod failure;
mod guard;
mod page;
mod upkeep;
mod upload;
mod urls;
mod views;
mod visit;

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use shingi_archive::Event;
use shingi_report::Lang;
use tokio::sync::Semaphore;
use views::{ask, bill, bin, budget, correct, corrections, home, item, meeting, member, row, search, speech};
use visit::{action, view};

/// How the app runs.
pub struct Settings {
    /// The folder of an archive that exists.
    pub archive: PathBuf,
    /// The language of headings and labels.
    pub lang: Lang,
    /// Told what the archive is doing.
    pub listener: Arc<dyn Fn(Event) + Send + Sync>,
    /// Whether to refuse every change. That is so in any case wherever others can reach the app.
    pub read_only: bool,
    /// Names under which others reach the app, besides its address.
    pub host_names: Vec<String>,
    /// The most megabytes in one upload.
    pub upload_megabytes: u32,
}

impl Settings {
    /// Whether the app will refuse changes when it listens on `listener`.
    pub fn is_read_only_on(&self, listener: &TcpListener) -> io::Result<bool> {
        Ok(self.is_read_only_at(listener.local_addr()?.ip()))
    }

    fn is_read_only_at(&self, address: std::net::IpAddr) -> bool {
        self.read_only || !self.host_names.is_empty() || !address.is_loopback()
    }

    fn upload_bytes(&self) -> usize {
        self.upload_megabytes as usize * 1_000_000
    }
}

struct App {
    settings: Settings,
    /// Held while files are analysed, so that memory holds one upload's findings at a time.
    adding: Mutex<()>,
    /// Large downloads take turns, so that a processor and threads are left for pages.
    downloading: Semaphore,
    upkeep: upkeep::Upkeep,
}

/// Answers requests on `listener` until the process ends.
pub fn serve(listener: TcpListener, settings: Settings) -> io::Result<()> {
    let settings = Settings { read_only: settings.is_read_only_on(&listener)?, ..settings };
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(16).enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router(settings)).await })
}

fn router(settings: Settings) -> Router {
    let upload_limit = DefaultBodyLimit::max(settings.upload_bytes());
    let app = Arc::new(App {
        settings,
        adding: Mutex::default(),
        downloading: Semaphore::new(1),
        upkeep: Default::default(),
    });
    let asset =
        |kind: &'static str, content: &'static str| get(move || async move { ([(CONTENT_TYPE, kind)], content) });
    Router::new()
        .route("/", view(home::meetings))
        .route("/search", view(search::search))
        .route("/ask", view(ask::question))
        .route("/verify", view(ask::claim))
        .route("/meetings", view(home::meetings))
        .route("/meetings/{id}", view(meeting::overview))
        .route("/meetings/{id}/amounts", view(meeting::amounts))
        .route("/meetings/{id}/questions", view(meeting::questions))
        .route("/meetings/{id}/stances", view(meeting::stances))
        .route("/meetings/{id}/transcript", view(meeting::transcript))
        .route("/meetings/{id}/export/{file}", view(meeting::export))
        .route("/meetings/{id}/bills/{label}", view(bill::one))
        .route("/meetings/{id}/source", view(item::source))
        .route("/meetings/{id}/edit", action(item::edit))
        .route("/meetings/{id}/replace", action(item::replace))
        .route("/meetings/{id}/remove", action(item::remove))
        .route("/speeches/{speech}", view(speech::evidence))
        .route("/speeches/{speech}/correct", view(correct::form))
        .route("/members", view(member::all))
        .route("/members/{name}", view(member::meetings))
        .route("/members/{name}/questions", view(member::questions))
        .route("/members/{name}/amounts", view(member::amounts))
        .route("/members/{name}/stances", view(member::stances))
        .route("/bills", view(bill::all))
        .route("/rows", view(row::all))
        .route("/rows/{name}", view(row::debate))
        .route("/rows/{name}/years", view(row::years))
        .route("/budgets", view(budget::all))
        .route("/budgets/{id}", view(budget::one))
        .route("/budgets/{id}/source", view(item::source))
        .route("/budgets/{id}/edit", action(item::edit))
        .route("/budgets/{id}/replace", action(item::replace))
        .route("/budgets/{id}/remove", action(item::remove))
        .route("/bin", view(bin::all))
        .route("/bin/{id}/restore", action(bin::restore))
        .route("/bin/empty", action(bin::empty))
        .route("/corrections", view(corrections::all).merge(action(correct::save)))
        .route("/corrections/{id}", view(corrections::one))
        .route("/corrections/redo", action(corrections::redo))
        .route("/corrections/undo", action(corrections::undo))
        .route("/corrections/training/{file}", view(corrections::training))
        .route("/upload", post(upload::receive).layer(upload_limit))
        .route("/status", get(status))
        .route("/assets/report.css", asset("text/css; charset=utf-8", shingi_report::html::CSS))
        .route("/assets/web.css", asset("text/css; charset=utf-8", include_str!("../assets/web.css")))
        .route("/assets/web.js", asset("text/javascript; charset=utf-8", include_str!("../assets/web.js")))
        .route("/assets/icon.svg", asset("image/svg+xml", include_str!("../assets/icon.svg")))
        .fallback(view(|visit| Err(visit.not_found())))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard::check))
        .with_state(app)
}

/// Asks nothing of the archive, so that it answers while other requests wait for that.
async fn status(State(app): State<Arc<App>>) -> Json<serde_json::Value> {
    Json(serde_json::json!({ "waiting": app.upkeep.is_waiting() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_route_is_documented() {
        let routes = include_str!("lib.rs").split(".route(\"").skip(1).filter_map(|rest| rest.split('"').next());
        for route in routes.filter(|route| !route.starts_with("/assets/")) {
            assert!(include_str!("../../../docs/web.md").contains(&format!("`{route}`")), "{route}");
        }
    }

    #[test]
    fn only_loopback_is_writable() {
        let settings = Settings {
            archive: PathBuf::new(),
            lang: Lang::English,
            listener: Arc::new(drop),
            read_only: false,
            host_names: Vec::new(),
            upload_megabytes: 1,
        };
        let is_read_only = |address: &str| settings.is_read_only_at(address.parse().unwrap());
        assert_eq!(
            ["127.0.0.1", "::1", "0.0.0.0", "::", "192.0.2.1"].map(is_read_only),
            [false, false, true, true, true]
        );
    }
}

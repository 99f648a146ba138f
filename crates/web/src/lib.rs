//! The local web app of shingi.
//!
//! A view is a function from a `Request` to a page, or to the same rows as JSON or CSV. It opens the
//! archive afresh, and draws findings with the report's own parts.

mod app;
mod failure;
mod guard;
mod links;
mod page;
mod paging;
mod reply;
mod request;
mod settings;
mod urls;
mod views;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use app::App;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use reply::{action, view};
pub use settings::ServerSettings;
use views::{
    ask, bill, bin, budget, correct, corrections, home, item, meeting, member, newsletter, promises, row, search,
    speech, upload,
};

/// Answers requests on `listener` until the process ends.
pub fn serve(listener: TcpListener, settings: ServerSettings) -> io::Result<()> {
    let settings = ServerSettings { read_only: settings.is_read_only_on(&listener)?, ..settings };
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(16).enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router(settings)).await })
}

fn router(settings: ServerSettings) -> Router {
    let upload_limit = DefaultBodyLimit::max(settings.upload_bytes());
    let app = Arc::new(App::new(settings));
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
        .route("/meetings/{id}/newsletter", view(newsletter::view))
        .route("/meetings/{id}/newsletter/{file}", view(newsletter::export))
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
        .route("/promises", view(promises::all))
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
        .fallback(view(|request| Err(request.not_found())))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard::check))
        .with_state(app)
}

/// Asks nothing of the archive, so that it answers while other requests wait for that.
async fn status(State(app): State<Arc<App>>) -> Json<serde_json::Value> {
    Json(serde_json::json!({ "waiting": app.is_waiting() }))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_route_is_documented() {
        let routes = include_str!("lib.rs").split(".route(\"").skip(1).filter_map(|rest| rest.split('"').next());
        for route in routes.filter(|route| !route.starts_with("/assets/")) {
            assert!(include_str!("../../../docs/web.md").contains(&format!("`{route}`")), "{route}");
        }
    }
}

//! What every request must pass, and the headers that every reply carries.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::App;
use crate::settings::ServerSettings;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    // Under `no-referrer` a browser would hide the origin of our own forms.
    ("referrer-policy", "same-origin"),
    // Back would otherwise show a page from before a correction.
    ("cache-control", "no-store"),
];

pub(crate) async fn check(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&app.settings, &request) {
        Some(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(settings: &ServerSettings, request: &Request) -> Option<&'static str> {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    let is_ours = |origin: &str| origin.split_once("://").is_some_and(|(_, from)| from.eq_ignore_ascii_case(host));
    let changes = !request.method().is_safe();
    if !is_own_name(settings, host) {
        Some("shingi does not answer to this host name; use its address, or start it with --allow-host NAME\n")
    } else if !header("origin").is_none_or(is_ours)
        || (changes && header("sec-fetch-site").is_some_and(|site| site != "same-origin"))
    {
        Some("shingi does not answer requests from other sites\n")
    } else {
        (changes && settings.read_only).then_some("this archive is served read-only\n")
    }
}

/// Another site can point its own name at this machine, but cannot make its name an address.
fn is_own_name(settings: &ServerSettings, host: &str) -> bool {
    let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
    let name = authority.host();
    match name.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || settings.read_only,
        Err(_) => settings
            .host_names
            .iter()
            .map(String::as_str)
            .chain(["localhost"])
            .any(|own| own.eq_ignore_ascii_case(name)),
    }
}

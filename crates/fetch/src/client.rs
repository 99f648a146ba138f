//! One request at a time, with a pause after each reply.

use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use crate::{DownloadEvent, FetchError};

/// The base URL of the National Diet Library's API.
pub const OFFICIAL_URL: &str = "https://kokkai.ndl.go.jp/api";
/// The pause after each reply that meets the library's terms.
pub const TERMS_PAUSE: Duration = Duration::from_secs(3);

/// The API's limit on a request's address.
const MAX_URL_BYTES: usize = 2000;
/// The most that the API sends at once.
const MEETINGS_PER_PAGE: usize = 10;
const RETRIES: u32 = 5;
const BUSY_CODE: &str = "19001";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// Neither a reply nor the wait before a retry takes longer.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const MAX_REPLY_BYTES: u64 = 256 << 20;

/// A connection to the API.
#[derive(Debug)]
pub struct Client {
    agent: ureq::Agent,
    base_url: String,
    pause: Duration,
    /// The wait owed before the next request.
    owed: Duration,
}

/// One page of meetings.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page {
    pub number_of_records: usize,
    pub next_record_position: Option<usize>,
    #[serde(default)]
    pub meeting_record: Vec<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Complaint {
    message: String,
    details: Option<Vec<String>>,
}

/// How one request ended.
enum Attempt {
    Page(Page),
    /// It is worth repeating.
    Busy {
        cause: String,
        /// The wait that the server names.
        asked: Option<Duration>,
        /// What to say if it keeps failing, where more is known than the cause.
        failure: Option<FetchError>,
    },
}

impl Attempt {
    fn busy(cause: String, asked: Option<Duration>) -> Self {
        Self::Busy { cause, asked, failure: None }
    }
}

impl Client {
    /// A client that waits `pause` after each reply. A `base_url` with no path has `/api` added.
    pub fn new(base_url: &str, pause: Duration) -> Result<Self, FetchError> {
        let is_web = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none();
        let uri = base_url.parse::<Uri>().ok().filter(is_web);
        let uri = uri
            .ok_or_else(|| FetchError::Invalid(format!("the base URL {base_url} is not of the form {OFFICIAL_URL}")))?;
        let host = uri.host().unwrap_or_default().to_lowercase();
        if host.trim_end_matches('.').ends_with("ndl.go.jp") && pause < TERMS_PAUSE {
            return Err(FetchError::Invalid(format!(
                "the library's terms ask for a pause of {} seconds or more",
                TERMS_PAUSE.as_secs()
            )));
        }
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds without CMake, and minutes are public"
        )]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        // The environment's, or else that of Windows' settings.
        let proxy = ureq::Proxy::try_from_env().filter(|proxy| !is_loopback(&host) && !proxy.is_no_proxy(&uri));
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .proxy(proxy)
            .user_agent(concat!("shingi/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            // A redirect would be a second request with no pause, and to a host that nobody chose.
            .max_redirects(0)
            .max_idle_connections(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(LONGEST_WAIT));
        let base_url = base_url.trim_end_matches('/').to_owned() + if uri.path() == "/" { "/api" } else { "" };
        Ok(Self { agent: config.build().into(), base_url, pause, owed: Duration::ZERO })
    }

    /// The address of the page of meetings that starts at `start`, counted from 1.
    pub(crate) fn url(&self, conditions: &str, start: usize) -> Result<String, FetchError> {
        let url = format!(
            "{}/meeting?{conditions}&startRecord={start}&maximumRecords={MEETINGS_PER_PAGE}&recordPacking=json",
            self.base_url
        );
        if url.len() > MAX_URL_BYTES {
            return Err(FetchError::Invalid(format!(
                "the search is {} bytes long, past the API's limit of {MAX_URL_BYTES}",
                url.len()
            )));
        }
        Ok(url)
    }

    /// Gets a page, trying again with longer and longer waits while the API is busy.
    pub(crate) fn page(&mut self, url: &str, tell: &mut impl FnMut(DownloadEvent)) -> Result<Page, FetchError> {
        let mut failures = 0;
        loop {
            std::thread::sleep(std::mem::replace(&mut self.owed, self.pause));
            match self.attempt(url)? {
                Attempt::Page(page) => return Ok(page),
                Attempt::Busy { cause, failure, .. } if failures == RETRIES => {
                    return Err(failure.unwrap_or(FetchError::Busy(cause)));
                }
                Attempt::Busy { cause, asked, .. } => {
                    let backoff = self.pause.saturating_mul(1 << failures);
                    self.owed = backoff.max(asked.unwrap_or_default()).min(LONGEST_WAIT).max(self.pause);
                    failures += 1;
                    tell(DownloadEvent::Retrying { cause, wait: self.owed });
                }
            }
        }
    }

    fn attempt(&self, url: &str) -> Result<Attempt, FetchError> {
        let mut response = match self.agent.get(url).call() {
            Ok(response) => response,
            Err(cause) if is_transient(&cause) => return Ok(Attempt::busy(cause.to_string(), None)),
            Err(cause) => {
                let proxy = self.agent.config().proxy().map(|proxy| format!("{}:{}", proxy.host(), proxy.port()));
                return Err(FetchError::Unreachable { url: self.base_url.clone(), proxy, cause });
            }
        };
        let status = response.status();
        let asked = response
            .headers()
            .get("retry-after")
            .and_then(|value| value.to_str().ok()?.parse().ok())
            .map(Duration::from_secs);
        let mut body = Vec::new();
        if let Err(cause) = response.body_mut().as_reader().take(MAX_REPLY_BYTES + 1).read_to_end(&mut body) {
            return Ok(Attempt::busy(format!("the reply was cut short: {cause}"), None));
        }
        if body.len() as u64 > MAX_REPLY_BYTES {
            return Err(FetchError::Malformed(format!("it is past the limit of {} MiB", MAX_REPLY_BYTES >> 20)));
        }
        let page = serde_json::from_slice(&body);
        let complaint = page.is_err().then(|| serde_json::from_slice::<Complaint>(&body).ok()).flatten();
        let is_html = response.body().mime_type().is_some_and(|kind| kind.contains("html")) || starts_as_html(&body);
        let web_page = is_html.then(|| FetchError::WebPage { url: url.to_owned(), status: status.as_u16() });
        match (page, complaint) {
            (Ok(page), _) if status.is_success() => Ok(Attempt::Page(page)),
            (_, Some(Complaint { message, .. })) if message.contains(BUSY_CODE) => Ok(Attempt::busy(message, asked)),
            _ if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                Ok(Attempt::Busy { cause: format!("HTTP {status}"), asked, failure: web_page })
            }
            (_, Some(Complaint { message, details })) => {
                Err(FetchError::Refused([vec![message], details.unwrap_or_default()].concat().join(" ")))
            }
            (Err(cause), None) if status.is_success() => {
                Err(web_page.unwrap_or(FetchError::Malformed(cause.to_string())))
            }
            _ => {
                Err(web_page.unwrap_or(FetchError::Malformed(format!("HTTP {status} from {}/meeting", self.base_url))))
            }
        }
    }
}

/// Whether a failure is of a server that is there but overloaded.
fn is_transient(cause: &ureq::Error) -> bool {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof};
    match cause {
        ureq::Error::Timeout(_) => true,
        ureq::Error::Io(cause) => {
            matches!(cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | TimedOut | UnexpectedEof)
        }
        _ => false,
    }
}

fn starts_as_html(body: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&body[..body.len().min(1024)]).to_ascii_lowercase();
    ["<!doctype html", "<html"].iter().any(|tag| start.contains(tag))
}

/// Whether `host` is this machine, which a proxy would take for its own.
fn is_loopback(host: &str) -> bool {
    let name = host.trim_end_matches('.');
    name.rsplit('.').next() == Some("localhost")
        || name.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_this_machine_is_loopback() {
        for host in
            ["localhost", "localhost.", "api.localhost", "127.0.0.1", "127.0.1.1", "[::1]", "[::ffff:127.0.0.1]"]
        {
            assert!(is_loopback(host), "{host}");
        }
        assert!(!is_loopback("localhost.example") && !is_loopback("192.0.2.1"));
    }
}

//! One request at a time, with a pause after each reply.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use crate::{Event, FetchError};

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
    /// It is worth repeating, after the wait that the server names if any.
    Busy(String, Option<Duration>),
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
        let is_loopback = matches!(host.as_str(), "localhost" | "127.0.0.1" | "[::1]");
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_loopback))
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
    pub(crate) fn page(&mut self, url: &str, tell: &mut impl FnMut(Event)) -> Result<Page, FetchError> {
        let mut failures = 0;
        loop {
            std::thread::sleep(std::mem::replace(&mut self.owed, self.pause));
            match self.attempt(url)? {
                Attempt::Page(page) => return Ok(page),
                Attempt::Busy(cause, _) if failures == RETRIES => return Err(FetchError::Busy(cause)),
                Attempt::Busy(cause, asked) => {
                    let backoff = self.pause.saturating_mul(1 << failures);
                    self.owed = backoff.max(asked.unwrap_or_default()).min(LONGEST_WAIT).max(self.pause);
                    failures += 1;
                    tell(Event::Retrying { cause, wait: self.owed });
                }
            }
        }
    }

    fn attempt(&self, url: &str) -> Result<Attempt, FetchError> {
        let mut response = match self.agent.get(url).call() {
            Ok(response) => response,
            Err(cause) if is_transient(&cause) => return Ok(Attempt::Busy(cause.to_string(), None)),
            Err(cause) => return Err(FetchError::Unreachable { url: self.base_url.clone(), cause }),
        };
        let status = response.status();
        let asked = response
            .headers()
            .get("retry-after")
            .and_then(|value| value.to_str().ok()?.parse().ok())
            .map(Duration::from_secs);
        let mut body = Vec::new();
        if let Err(cause) = response.body_mut().as_reader().take(MAX_REPLY_BYTES + 1).read_to_end(&mut body) {
            return Ok(Attempt::Busy(format!("the reply was cut short: {cause}"), None));
        }
        if body.len() as u64 > MAX_REPLY_BYTES {
            return Err(FetchError::Malformed(format!("it is past the limit of {} MiB", MAX_REPLY_BYTES >> 20)));
        }
        let page = serde_json::from_slice(&body);
        let complaint = page.is_err().then(|| serde_json::from_slice::<Complaint>(&body).ok()).flatten();
        match (page, complaint) {
            (Ok(page), _) if status.is_success() => Ok(Attempt::Page(page)),
            (_, Some(Complaint { message, .. })) if message.contains(BUSY_CODE) => {
                Ok(Attempt::Busy(printable(&message), asked))
            }
            _ if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                Ok(Attempt::Busy(format!("HTTP {status}"), asked))
            }
            (_, Some(Complaint { message, details })) => {
                Err(FetchError::Refused(printable(&[vec![message], details.unwrap_or_default()].concat().join(" "))))
            }
            (Err(cause), None) if status.is_success() => Err(FetchError::Malformed(cause.to_string())),
            _ => Err(FetchError::Malformed(format!("HTTP {status} from {}/meeting", self.base_url))),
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

fn printable(message: &str) -> String {
    message.replace(char::is_control, " ")
}

//! Why a download stops.

use std::path::PathBuf;

/// Why a download stops.
#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    /// The search or a setting is wrong, and nothing was sent.
    #[error("{0}")]
    Invalid(String),
    /// The API found fault with the request.
    #[error("the API refused the request: {0}")]
    Refused(String),
    /// The API was busy or failing at every attempt.
    #[error("the API is busy or failing ({0}); run the same command later to go on")]
    Busy(String),
    /// No connection was made.
    #[error("cannot reach {url}: {cause}; {}", route_advice(proxy.as_deref()))]
    Unreachable {
        /// The address.
        url: String,
        /// The host and port of the proxy that was used.
        proxy: Option<String>,
        /// What went wrong.
        cause: ureq::Error,
    },
    /// A page for people came in place of data.
    #[error(
        "a web page (HTTP {status}) came in place of the API's data. The service may be under maintenance, a proxy or \
         filter may block it or want you to sign in, or --base-url may be wrong. Open this address in a browser to \
         read the page, then run the same command again to go on: {url}"
    )]
    WebPage {
        /// The address that was asked for.
        url: String,
        /// The reply's status.
        status: u16,
    },
    /// The reply is not what the API documents.
    #[error("the reply is not one of the Diet API: {0}")]
    Malformed(String),
    /// The pages ran out before every meeting was seen.
    #[error("the API counts {total} meetings but sent {saved}; run the same command again")]
    Short {
        /// The meetings saved.
        saved: usize,
        /// The meetings that match.
        total: usize,
    },
    /// The folder is half way through another search.
    #[error("{} records an unfinished download of another search; finish that, delete the file, or use another folder", .0.display())]
    OtherSearch(PathBuf),
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What went wrong.
        cause: std::io::Error,
    },
}

fn route_advice(proxy: Option<&str>) -> String {
    let tried = proxy.map_or("no proxy was used".to_owned(), |proxy| format!("the proxy {proxy} was used"));
    format!("{tried}; to choose one, set HTTPS_PROXY to http://HOST:PORT")
}

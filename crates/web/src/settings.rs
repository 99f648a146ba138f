//! How the app runs.

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;

use shingi_archive::Event;
use shingi_report::Lang;

/// How the app runs.
pub struct ServerSettings {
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

impl ServerSettings {
    /// Whether the app will refuse changes when it listens on `listener`.
    pub fn is_read_only_on(&self, listener: &TcpListener) -> io::Result<bool> {
        Ok(self.is_read_only_at(listener.local_addr()?.ip()))
    }

    fn is_read_only_at(&self, address: std::net::IpAddr) -> bool {
        self.read_only || !self.host_names.is_empty() || !address.is_loopback()
    }

    pub(crate) fn upload_bytes(&self) -> usize {
        self.upload_megabytes as usize * 1_000_000
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_is_writable() {
        let settings = ServerSettings {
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

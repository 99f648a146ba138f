//! The files of a checkpoint: in a folder, or downloaded once from the Hugging Face hub.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use crate::error::InFile;
use crate::{NeuralError, Result, progress, tell};

const HUB: &str = "https://huggingface.co";
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) struct Source {
    folder: PathBuf,
    /// The name on the hub, when `folder` is its cache.
    remote: Option<String>,
}

impl Source {
    pub fn new(name: &str) -> Result<Self> {
        if Path::new(name).is_dir() {
            return Ok(Self { folder: name.into(), remote: None });
        }
        let is_part = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        if !name.splitn(2, '/').all(is_part) {
            return Err(NeuralError::file(Path::new(name), "neither a folder nor a Hugging Face name"));
        }
        let home =
            env::var_os("HF_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache/huggingface")));
        let home = home.ok_or_else(|| NeuralError::Usage("set HF_HOME to a folder for downloaded models".into()))?;
        Ok(Self { folder: home.join("shingi").join(name.replace('/', "--")), remote: Some(name.to_owned()) })
    }

    /// The first of `files` that the checkpoint has.
    pub fn require(&self, files: &[&str]) -> Result<PathBuf> {
        for file in files {
            if let Some(path) = self.find(file)? {
                return Ok(path);
            }
        }
        let cause = format!("it has no {}", files.join(" or "));
        Err(match &self.remote {
            Some(name) => NeuralError::Download { name: name.clone(), cause },
            None => NeuralError::file(&self.folder, cause),
        })
    }

    pub fn find(&self, file: &str) -> Result<Option<PathBuf>> {
        let path = self.folder.join(file);
        // What the hub lacks is noted too, so that a second run needs no network.
        let absent = path.with_added_extension("absent");
        if let Some(name) = &self.remote
            && !path.exists()
            && !absent.exists()
        {
            match self.download(name, file) {
                Ok(()) => {}
                Err(ureq::Error::StatusCode(404)) if self.folder.exists() => {
                    std::fs::write(&absent, "").in_file(&absent)?
                }
                Err(cause) => {
                    return Err(NeuralError::Download { name: name.clone(), cause: format!("{file}: {cause}") });
                }
            }
        }
        Ok(path.exists().then_some(path))
    }

    fn download(&self, name: &str, file: &str) -> std::result::Result<(), ureq::Error> {
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = ureq::Agent::config_builder().tls_config(tls.build());
        let agent = config.timeout_connect(Some(PATIENCE)).timeout_recv_response(Some(PATIENCE)).build().new_agent();
        let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| HUB.to_owned());
        let mut request = agent.get(format!("{}/{name}/resolve/main/{file}", hub.trim_end_matches('/')));
        if let Ok(token) = env::var("HF_TOKEN") {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let body = request.call()?.into_body();
        tell(format_args!("downloading {name}/{file} into {}", self.folder.display()));
        let mut reader = progress::bar(file, body.content_length().unwrap_or(0) as usize).wrap_read(body.into_reader());
        std::fs::create_dir_all(&self.folder)?;
        Ok(shingi_core::atomic::write(&self.folder.join(file), |out| std::io::copy(&mut reader, out).map(drop))?)
    }
}

/// Reads a JSON file of a checkpoint.
pub(super) fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&std::fs::read(path).in_file(path)?).in_file(path)
}

//! The files of a checkpoint: in a folder, or downloaded once from the Hugging Face hub.

use std::path::{Path, PathBuf};

use hf_hub::progress::{DownloadEvent, ProgressEvent, ProgressHandler};
use hf_hub::{HFClientSync, HFError, HFRepositorySync, RepoTypeModel};
use indicatif::ProgressBar;

use crate::error::InFile;
use crate::{NeuralError, Result, progress, tell};

pub(super) enum Source {
    Folder(PathBuf),
    Hub(HFRepositorySync<RepoTypeModel>),
}

impl Source {
    pub fn new(name: &str) -> Result<Self> {
        if Path::new(name).is_dir() {
            return Ok(Self::Folder(name.into()));
        }
        let is_part = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        if !name.splitn(2, '/').all(is_part) {
            return Err(NeuralError::file(Path::new(name), "neither a folder nor a Hugging Face name"));
        }
        let hub = HFClientSync::new().map_err(|cause| NeuralError::download(name, cause))?;
        let (owner, model) = hf_hub::split_id(name);
        Ok(Self::Hub(hub.model(owner, model)))
    }

    /// The first of `files` that the checkpoint has.
    pub fn require(&self, files: &[&str]) -> Result<PathBuf> {
        for file in files {
            if let Some(path) = self.find(file)? {
                return Ok(path);
            }
        }
        let cause = format!("it has no {}", files.join(" or "));
        Err(match self {
            Self::Folder(folder) => NeuralError::file(folder, cause),
            Self::Hub(model) => NeuralError::download(&model.repo_path(), cause),
        })
    }

    pub fn find(&self, file: &str) -> Result<Option<PathBuf>> {
        let model = match self {
            Self::Folder(folder) => return Ok(Some(folder.join(file)).filter(|path| path.exists())),
            Self::Hub(model) => model,
        };
        // The cache is asked first, so that a second run has the same revision and needs no network.
        let found = match model.download_file().filename(file).local_files_only(true).send() {
            Err(HFError::LocalEntryNotFound { .. }) => {
                let bar = DownloadBar(progress::bar(format!("{}/{file}", model.repo_path()), 0));
                model.download_file().filename(file).progress(bar).send()
            }
            cached => cached,
        };
        match found {
            Ok(path) => Ok(Some(path)),
            Err(HFError::EntryNotFound { .. }) => Ok(None),
            Err(cause) => Err(NeuralError::download(&model.repo_path(), cause)),
        }
    }
}

struct DownloadBar(ProgressBar);

impl ProgressHandler for DownloadBar {
    fn on_progress(&self, event: &ProgressEvent) {
        let (Self(bar), ProgressEvent::Download(event)) = (self, event) else { return };
        match event {
            DownloadEvent::Start { total_bytes, .. } => {
                tell(format_args!("downloading {}", bar.message()));
                bar.set_length(*total_bytes);
            }
            DownloadEvent::Progress { files } => files.iter().for_each(|file| bar.set_position(file.bytes_completed)),
            DownloadEvent::AggregateProgress { bytes_completed, .. } => bar.set_position(*bytes_completed),
            DownloadEvent::Complete => bar.finish_and_clear(),
        }
    }
}

/// Reads a JSON file of a checkpoint.
pub(super) fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&std::fs::read(path).in_file(path)?).in_file(path)
}

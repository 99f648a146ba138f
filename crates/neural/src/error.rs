//! Why a network cannot be loaded, trained or run.

use std::path::Path;

/// The result of anything in this crate.
pub type Result<T> = std::result::Result<T, NeuralError>;

/// Why a network cannot be loaded, trained or run.
#[derive(Debug, thiserror::Error)]
pub enum NeuralError {
    /// A file is missing or is not what it should be.
    #[error("{file}: {cause}")]
    File {
        /// The file or folder.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A pretrained model cannot be fetched.
    #[error("`{name}` is no folder, and cannot be downloaded ({cause})")]
    Download {
        /// The model.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// A trained model cannot be read or written.
    #[error(transparent)]
    Model(#[from] shingi_learn::model_file::ModelError),
    /// The settings or the data cannot be trained on.
    #[error("{0}")]
    Usage(String),
    /// Training would have left a tensor as it was.
    #[error("`{0}` gets no gradient: an operation after it has no backward pass")]
    NoGradient(String),
    /// A tensor operation failed.
    #[error(transparent)]
    Tensor(#[from] candle_core::Error),
    /// The tokeniser failed.
    #[error(transparent)]
    Tokenizer(#[from] tokenizers::Error),
}

impl NeuralError {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { file: path.display().to_string(), cause: cause.to_string() }
    }

    pub(crate) fn download(name: &str, cause: impl ToString) -> Self {
        Self::Download { name: name.to_owned(), cause: cause.to_string() }
    }
}

/// Names the file in another library's error.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: ToString> InFile<T> for std::result::Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|cause| NeuralError::file(path, cause))
    }
}

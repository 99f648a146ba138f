//! What a user is told about their input.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// Something to tell a user. `Display` words it for the command line, and may name flags; pages never do.
pub trait Message: fmt::Display + fmt::Debug + Any + Send + Sync {
    /// The wording for a Japanese page.
    fn japanese(&self) -> String;

    /// The wording for an English page.
    fn english(&self) -> String {
        self.to_string()
    }

    /// Whether it says that data is missing or may be wrong. Pages never fold such a message away.
    fn is_warning(&self) -> bool;
}

/// A [`Message`] about one file, or about the input as a whole.
#[derive(Clone, Debug)]
pub struct Notice {
    /// The file that it concerns.
    pub file: Option<String>,
    /// What it says.
    pub message: Arc<dyn Message>,
}

impl Notice {
    /// A notice about `file`.
    pub fn about(file: &str, message: impl Message) -> Self {
        Self { file: Some(file.to_owned()), message: Arc::new(message) }
    }

    /// A notice about no one file.
    pub fn general(message: impl Message) -> Self {
        Self { file: None, message: Arc::new(message) }
    }

    /// The message, if it is a `T`.
    pub fn kind<T: Message>(&self) -> Option<&T> {
        (&*self.message as &dyn Any).downcast_ref()
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(out, "{file}: "))?;
        write!(out, "{}", self.message)
    }
}

/// Notices are equal when they say the same of the same file.
impl PartialEq for Notice {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

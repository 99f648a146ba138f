//! What shingi's build scripts do.

mod lists;
mod stamp;

pub use lists::word_lists;
pub use stamp::stamp;

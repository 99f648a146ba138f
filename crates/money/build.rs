//! Compiles the word lists, and stamps the crate with a hash of its sources.

fn main() -> std::io::Result<()> {
    shingi_build::word_lists()?;
    shingi_build::stamp()
}

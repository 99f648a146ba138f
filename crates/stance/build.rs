//! Stamps the crate with a hash of its sources, and compiles its word lists.

fn main() -> std::io::Result<()> {
    shingi_build::word_lists()?;
    shingi_build::stamp()
}

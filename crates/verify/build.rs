//! Stamps the crate with a hash of its sources.

fn main() -> std::io::Result<()> {
    shingi_build::stamp()
}

//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::disk::{InUse, explain};

/// Replaces the file at `path`, or the one it links to, with what `fill` writes. On any failure it
/// is left as it was. On Linux the draft has no name, so even a kill leaves nothing behind.
pub fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), E>,
) -> Result<(), E> {
    // A device or pipe, such as /dev/stdout, is written to and never replaced.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return filled(File::create(path)?, fill).map(drop);
    }
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = filled(AtomicWriteFile::open(&target)?, fill)?;
    ensure_closed(&target)?;
    Ok(draft.commit().map_err(explain)?)
}

/// Fails if another program holds the file at `path` open. Replacing it would only be "denied", and leave the draft.
pub fn ensure_closed(path: &Path) -> io::Result<()> {
    match path.is_file().then(|| File::options().write(true).open(path)) {
        Some(Err(cause)) if InUse::is_cause_of(&cause) => Err(explain(cause)),
        _ => Ok(()),
    }
}

fn filled<W: Write + Send, E: From<io::Error>>(
    file: W,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), E>,
) -> Result<W, E> {
    let mut buffered = BufWriter::with_capacity(1 << 16, file);
    fill(&mut buffered)?;
    Ok(buffered.into_inner().map_err(io::IntoInnerError::into_error)?)
}

/// Replaces `path` with `bytes`, as [`write()`] does.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, |out| out.write_all(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        write_bytes(&path, b"old").unwrap();
        let failed = write(&path, |out| out.write_all(b"half").and(Err(io::Error::other("disk full"))));
        assert!(failed.is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        write_bytes(&real, b"old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write_bytes(&link, b"new").unwrap();
        assert!(link.is_symlink() && std::fs::read(&real).unwrap() == b"new");
    }
}

//! Files as Windows users meet them: held open by Excel, and named as Explorer names them.

use std::io;
use std::path::Path;

use crate::Message;

/// Windows' `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
const IN_USE_CODES: [i32; 2] = [32, 33];

/// Another program holds a file open, and lets nobody else read or replace it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("another program has it open; close the file in Excel (or Word, or a viewer) and try again")]
pub struct InUse;

impl InUse {
    /// Whether `error` means this. A Windows share that is mounted elsewhere says "busy".
    pub fn is_cause_of(error: &io::Error) -> bool {
        error.kind() == io::ErrorKind::ResourceBusy
            || cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE_CODES.contains(&code))
    }
}

impl Message for InUse {
    fn japanese(&self) -> String {
        "このファイルは、ほかのプログラムで開かれています。Excel や Word で閉じてから、もう一度お試しください。".into()
    }

    fn is_warning(&self) -> bool {
        true
    }
}

/// `error`, worded as [`InUse`] if that is its cause.
pub fn explain(error: io::Error) -> io::Error {
    if InUse::is_cause_of(&error) { io::Error::new(io::ErrorKind::ResourceBusy, InUse) } else { error }
}

/// The absolute name of a file that exists, with links followed and without Windows' `\\?\`.
pub fn full_name(path: &Path) -> io::Result<String> {
    Ok(plain_name(&path.canonicalize()?))
}

/// `path` without Windows' `\\?\`.
pub fn plain_name(path: &Path) -> String {
    let name = dunce::simplified(path).display().to_string();
    // dunce leaves the prefix on network shares, where offices keep their files.
    name.strip_prefix(r"\\?\UNC\").map(|share| format!(r"\\{share}")).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_in_use_is_blamed_on_excel() {
        assert!(explain(io::ErrorKind::ResourceBusy.into()).to_string().contains("close the file in Excel"));
        assert!(!explain(io::ErrorKind::PermissionDenied.into()).to_string().contains("Excel"));
        assert_eq!(InUse::is_cause_of(&io::Error::from_raw_os_error(32)), cfg!(windows));
    }

    #[test]
    fn a_full_name_is_absolute_and_plain() {
        let name = full_name(Path::new("Cargo.toml")).unwrap();
        assert!(Path::new(&name).is_absolute() && !name.starts_with(r"\\?\"), "{name}");
    }
}

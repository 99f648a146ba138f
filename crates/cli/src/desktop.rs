//! What a double-click needs: a folder for the user's archive, one server for it, and the browser.

use std::ffi::OsStr;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Context;

/// shingi's part of the user's data folder. On Windows it is the local one, since the roaming one may be a share.
pub fn data_folder() -> anyhow::Result<PathBuf> {
    Ok(dirs::data_local_dir().context("this user has no data folder; give --archive DIR")?.join("shingi"))
}

/// Opens `url` with the program that `BROWSER` names, or else as the system does.
pub fn open_browser(url: &str) {
    let start = |program: &OsStr| Command::new(program).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).spawn();
    let opened = match std::env::var_os("BROWSER").filter(|program| !program.is_empty()) {
        Some(program) => start(&program).map(drop),
        #[cfg(target_os = "linux")]
        None => start("xdg-open".as_ref()).map(drop),
        #[cfg(not(target_os = "linux"))]
        None => open::that_detached(url),
    };
    if let Err(cause) = opened {
        crate::tell(format_args!("no browser could be started ({cause}); open {url} in one"));
    }
}

/// Whether this process is the first to serve the user's archive.
pub enum Instance {
    First(Claim),
    /// Another does, at this URL.
    Later(String),
}

/// The right to serve the user's archive. The system takes it back however the process ends.
pub struct Claim {
    _running: File,
    /// Locked until the URL is written, so that a quick second click waits for it.
    url: File,
}

impl Instance {
    /// Goes by locks in `folder`, since whatever holds the port may be another program, or another user's shingi.
    pub fn find(folder: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let open = |name| File::options().read(true).write(true).create(true).truncate(false).open(folder.join(name));
        let (mut url, running) = (open("serve.url")?, open("serve.lock")?);
        url.lock()?;
        match running.try_lock() {
            Ok(()) => Ok(Self::First(Claim { _running: running, url })),
            Err(TryLockError::Error(cause)) => Err(cause),
            Err(TryLockError::WouldBlock) => {
                let mut text = String::new();
                url.read_to_string(&mut text)?;
                Ok(Self::Later(text))
            }
        }
    }
}

impl Claim {
    /// Tells later instances where this one listens.
    pub fn publish(&mut self, url: &str) -> io::Result<()> {
        self.url.set_len(0)?;
        self.url.write_all(url.as_bytes())?;
        self.url.unlock()
    }
}

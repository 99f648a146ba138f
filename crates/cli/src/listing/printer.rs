//! Where a listing goes: standard output, or a file that appears whole or not at all.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Context;

use super::Rendered;
use crate::terminal;

/// Prints batches of rows under one header.
pub struct Printer<'a> {
    out: &'a mut (dyn Write + Send),
    is_terminal: bool,
    pub(super) started: bool,
}

impl Printer<'_> {
    /// Runs `fill` with a printer to `file`, or else to standard output. Says whether there was a row.
    pub fn run(file: Option<&Path>, fill: impl FnOnce(&mut Printer) -> anyhow::Result<()>) -> anyhow::Result<bool> {
        let mut started = false;
        let print_to = |out: &mut (dyn Write + Send)| {
            let mut printer = Printer { out, is_terminal: file.is_none() && io::stdout().is_terminal(), started };
            fill(&mut printer).map(|()| started = printer.started)
        };
        if let Some(file) = file {
            shingi_core::atomic::write(file, print_to)
                .with_context(|| format!("{} was not written", file.display()))?;
            crate::tell(format_args!("wrote {}", file.display()));
        } else {
            print_to(&mut io::stdout())?;
        }
        Ok(started)
    }

    pub fn print(&mut self, rendered: Rendered) -> anyhow::Result<()> {
        if !rendered.rows.is_empty() && !std::mem::replace(&mut self.started, true) {
            self.write(&rendered.header)?;
        }
        self.write(&rendered.rows)
    }

    /// Prints whole lines. Pipes and files get them as they are.
    pub fn write(&mut self, lines: &[u8]) -> anyhow::Result<()> {
        if self.is_terminal {
            self.out.write_all(terminal::escaped_lines(&String::from_utf8_lossy(lines)).as_bytes())?;
        } else {
            self.out.write_all(lines)?;
        }
        Ok(self.out.flush()?)
    }
}

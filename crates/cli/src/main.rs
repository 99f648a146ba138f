//! The `shingi` command.

mod commands;
mod desktop;
mod inputs;
mod listing;
mod notices;
mod outputs;
mod terminal;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use commands::Cli;
use terminal::tell;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Windows' shells leave wildcards to the program.
    let matches = match Cli::command().try_get_matches_from(wild::args_os()) {
        Ok(matches) => matches,
        // The message quotes an argument, which may be a file's name.
        Err(error) if error.use_stderr() => {
            let _ = std::io::stderr().write_all(terminal::escaped_lines(&error.to_string()).as_bytes());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match run(&matches) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all it wants.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    outputs::check(matches)?;
    Cli::from_arg_matches(matches)?.run()
}

//! `shingi completions` and `shingi man`, made from the same table as `--help`.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use clap::CommandFactory;

use super::Cli;

pub fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "shingi", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

pub fn man(folder: Option<&Path>) -> anyhow::Result<()> {
    let Some(folder) = folder else { return Ok(clap_mangen::Man::new(Cli::command()).render(&mut std::io::stdout())?) };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .with_context(|| folder.display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_documented(command: &clap::Command) {
        assert!(command.get_about().is_some(), "{}", command.get_name());
        for argument in command.get_arguments() {
            assert!(argument.get_help().is_some(), "{} {}", command.get_name(), argument.get_id());
        }
        command.get_subcommands().for_each(assert_documented);
    }

    #[test]
    fn every_command_and_flag_is_sound_and_documented() {
        Cli::command().debug_assert();
        assert_documented(&Cli::command());
    }
}

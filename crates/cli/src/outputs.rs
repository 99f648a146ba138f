//! What is checked of the files that a command will write, before it reads anything.
//!
//! It goes by the parsed arguments, so it holds for a new command or flag too: every path is an input, but for those
//! that name what is written.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::ArgMatches;
use same_file::Handle;
use shingi_core::{atomic, disk};
use shingi_formats::OwnOutput;
use walkdir::WalkDir;

/// The flags whose folders hold only files of shingi's own making, none of them named like a report or a listing.
const STORES: [&str; 2] = ["archive", "model"];
const RESULT_EXTENSIONS: [&str; 8] = ["csv", "docx", "htm", "html", "json", "jsonl", "txt", "xlsx"];
/// The arguments whose readers pass over shingi's own reports and listings.
const DOCUMENTS: [&str; 3] = ["minutes", "budget", "files"];
/// The files that `task train` may replace in its folder.
const MODEL_EXTENSIONS: [&str; 3] = ["model", "safetensors", "checkpoint"];
/// The arguments that are text, but may name a file.
const TEXT_OR_PATH: [&str; 2] = ["claim", "encoder"];

/// Refuses a command that could not write its output, or would write over its input.
pub fn check(matches: &ArgMatches) -> anyhow::Result<()> {
    let Some((command, args)) = std::iter::successors(matches.subcommand(), |(_, args)| args.subcommand()).last()
    else {
        return Ok(());
    };
    let (folder_flag, extensions) = match command {
        // `fetch diet` and `man` fill a folder and read no file.
        "diet" | "man" => return Ok(()),
        "train" => ("model", &MODEL_EXTENSIONS[..]),
        _ => ("training", &RESULT_EXTENSIONS[..]),
    };
    let mut outputs = paths(args, "output");
    outputs.iter().try_for_each(|output| ensure_writable(output).with_context(|| output.display().to_string()))?;
    let in_folder = paths(args, folder_flag).into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    outputs.extend(in_folder.map(|entry| entry.path()).filter(|path| has_extension(path, extensions)));
    let input_flags = args.ids().map(clap::Id::as_str).filter(|&flag| flag != "output" && flag != folder_flag);
    for flag in input_flags {
        for output in outputs.iter().filter(|output| !is_unread_by(flag, output)) {
            ensure_not_among(output, paths(args, flag))?;
        }
    }
    Ok(())
}

/// The paths that the argument `flag` gives or may give.
fn paths(args: &ArgMatches, flag: &str) -> Vec<PathBuf> {
    if let Ok(Some(paths)) = args.try_get_many::<PathBuf>(flag) {
        paths.cloned().collect()
    } else if let Ok(Some(settings)) = args.try_get_many::<(String, String)>(flag) {
        settings.map(|(_, value)| value.into()).collect()
    } else if TEXT_OR_PATH.contains(&flag) {
        args.get_raw(flag).into_iter().flatten().map(PathBuf::from).collect()
    } else {
        Vec::new()
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Whether `file` is an earlier result, which lies among what `flag` names without being read.
fn is_unread_by(flag: &str, file: &Path) -> bool {
    if STORES.contains(&flag) {
        disk::full_name(file).is_ok_and(|name| has_extension(name.as_ref(), &RESULT_EXTENSIONS))
    } else {
        DOCUMENTS.contains(&flag) && OwnOutput::of_path(file) == Some(OwnOutput::Report)
    }
}

fn ensure_writable(output: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!output.is_dir(), "this is a folder; give the name of a file");
    if let Some(folder) = output.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        anyhow::ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    }
    Ok(atomic::ensure_closed(output)?)
}

/// Refuses an `output` that is one of `inputs` or a file in one of them, by whatever name or link.
pub fn ensure_not_among(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> anyhow::Result<()> {
    // Only plain files are opened, since opening a pipe waits for its other end.
    let size = |path: &Path| path.metadata().ok().filter(Metadata::is_file).map(|file| file.len());
    let Some(existing) = size(output).and_then(|_| Handle::from_path(output).ok()) else { return Ok(()) };
    let is_output = |file: &Path| size(file) == size(output) && Handle::from_path(file).is_ok_and(|it| it == existing);
    let name = output.display();
    for input in inputs {
        let input = input.as_ref();
        if input.is_dir() {
            let mut files = WalkDir::new(input).follow_links(true).into_iter().flatten();
            anyhow::ensure!(
                !files.any(|file| is_output(file.path())),
                "{name}: this file is also an input, as it is in {}; choose another name for the output",
                input.display()
            );
        } else {
            let is_piped_in = input == Path::new("-") && Handle::stdin().is_ok_and(|it| it == existing);
            anyhow::ensure!(
                !is_piped_in && !is_output(input),
                "{name}: this file is also an input; choose another name for the output"
            );
        }
    }
    Ok(())
}

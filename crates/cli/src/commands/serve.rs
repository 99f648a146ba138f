//! `shingi serve`.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::Context;
use shingi_archive::Archive;
use shingi_findings::Models;
use shingi_report::Lang;
use shingi_web::Settings;

use crate::inputs::ArchiveArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    archive: ArchiveArgs,
    /// The port; 0 for any that is free
    #[arg(long, default_value_t = 8765)]
    port: u16,
    /// The address to listen on; on any but loopback the archive is read-only
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// A host name under which others reach the app, which makes it read-only; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Refuse uploads and corrections, even on loopback
    #[arg(long)]
    read_only: bool,
    /// The most megabytes in one upload
    #[arg(long, value_name = "MB", default_value_t = 100)]
    max_upload: u32,
    /// The language of headings and labels: ja or en
    #[arg(long, default_value = "ja")]
    lang: Lang,
    /// A folder written by `task train`, whose models analyse uploads
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = Settings {
        archive: args.archive.archive.clone(),
        lang: args.lang,
        models: Models::load(args.model.as_deref())?,
        read_only: args.read_only,
        host_names: args.allow_host,
        upload_megabytes: args.max_upload,
    };
    let listener = TcpListener::bind((args.host.as_str(), args.port)).with_context(|| {
        format!("cannot listen on {} port {}; choose another --host or --port", args.host, args.port)
    })?;
    let is_read_only = settings.is_read_only_on(&listener)?;
    // While one connection stays open, SQLite need not recover its journal for each request.
    let _kept = if is_read_only { Archive::open(&settings.archive) } else { Archive::create(&settings.archive) }
        .with_context(|| args.archive.name())?;
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    writeln!(std::io::stdout(), "http://{address}/")?;
    let mode = if is_read_only { ", read-only" } else { "" };
    crate::tell(format_args!(
        "serving {}{mode}; open the address in a browser, and press Ctrl-C to stop",
        args.archive.name()
    ));
    Ok(shingi_web::serve(listener, settings)?)
}

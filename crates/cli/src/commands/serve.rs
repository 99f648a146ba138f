//! `shingi serve`.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::Context;
use shingi_findings::Models;
use shingi_report::Lang;
use shingi_web::ServerSettings;

use crate::desktop::{self, Instance};
use crate::inputs::ArchiveArgs;

const USUAL_PORT: u16 = 8765;

#[derive(clap::Args)]
pub struct Args {
    /// The archive's folder; without it, your own archive in your data folder opens in the browser
    #[arg(long, value_name = "DIR")]
    archive: Option<PathBuf>,
    /// The port, 8765 unless given; 0 for any that is free
    #[arg(long)]
    port: Option<u16>,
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
    /// A folder written by `task train`, whose models the archive keeps and analyses with from now on
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
}

impl Args {
    /// Whether the user has left both the archive and the port to shingi, as a double-click does.
    fn is_automatic(&self) -> bool {
        self.archive.is_none() && self.port.is_none()
    }

    fn listen(&self) -> anyhow::Result<TcpListener> {
        let port = self.port.unwrap_or(USUAL_PORT);
        let bind = |port| TcpListener::bind((self.host.as_str(), port));
        let bound = match bind(port) {
            Err(_) if self.is_automatic() => {
                bind(0).inspect(|_| crate::tell(format_args!("port {port} is taken, so another is used")))
            }
            bound => bound,
        };
        bound.with_context(|| format!("cannot listen on {} port {port}; choose another --host or --port", self.host))
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let open_browser = |url: &str| {
        desktop::open_browser(url);
        crate::tell(args.lang.pick(
            "shingi はブラウザで使います。使っている間は、この画面を閉じないでください。閉じると終了します。",
            "shingi is used in the browser. Keep this window open meanwhile; closing it stops shingi.",
        ));
    };
    if let Some(archive) = &args.archive {
        return serve(&args, archive.clone(), |_| Ok(()));
    }
    let folder = desktop::data_folder()?;
    let instance = args.is_automatic().then(|| Instance::find(&folder)).transpose();
    let mut claim = match instance.with_context(|| folder.display().to_string())? {
        Some(Instance::Later(url)) => {
            writeln!(std::io::stdout(), "{url}")?;
            crate::tell("shingi is already running there, with the flags that it was started with");
            desktop::open_browser(&url);
            return Ok(());
        }
        Some(Instance::First(claim)) => Some(claim),
        None => None,
    };
    serve(&args, folder.join("archive"), |url| {
        claim.as_mut().map_or(Ok(()), |claim| claim.publish(url))?;
        open_browser(url);
        Ok(())
    })
}

/// Serves the archive in `folder`, calling `when_ready` with the URL just before.
fn serve(args: &Args, folder: PathBuf, when_ready: impl FnOnce(&str) -> std::io::Result<()>) -> anyhow::Result<()> {
    let archive = ArchiveArgs { archive: folder };
    let settings = ServerSettings {
        archive: archive.archive.clone(),
        lang: args.lang,
        listener: archive.listener(),
        read_only: args.read_only,
        host_names: args.allow_host.clone(),
        upload_megabytes: args.max_upload,
    };
    let model = args.model.as_deref().map(Models::checked_files).transpose()?;
    let listener = args.listen()?;
    let is_read_only = settings.is_read_only_on(&listener)?;
    let opened = archive.connect(!is_read_only)?;
    if is_read_only && model.is_some() {
        crate::tell("notice: --model is not used, since the archive is served read-only");
    } else {
        super::archive::set_model(&opened, model.as_ref()).with_context(|| archive.name())?;
    }
    archive.refresh_if_possible(&opened)?;
    drop(opened);
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let url = format!("http://{address}/");
    writeln!(std::io::stdout(), "{url}")?;
    let mode = if is_read_only { ", read-only" } else { "" };
    crate::tell(format_args!(
        "serving {}{mode}; open the address in a browser, and press Ctrl-C to stop",
        archive.name()
    ));
    when_ready(&url)?;
    Ok(shingi_web::serve(listener, settings)?)
}

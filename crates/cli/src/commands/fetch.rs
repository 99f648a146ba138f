//! `shingi fetch`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use shingi_core::Date;
use shingi_fetch::{Client, DietQuery, DownloadEvent, House, OFFICIAL_URL, TERMS_PAUSE};

use crate::inputs::parse_date;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    source: Source,
}

#[derive(clap::Subcommand)]
enum Source {
    /// Download whole meetings of the National Diet; run it again to go on after a stop
    Diet(DietArgs),
}

#[derive(clap::Args)]
struct DietArgs {
    /// The folder to save into, a file for each meeting
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The first day
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// The last day
    #[arg(long, visible_alias = "to", value_name = "DATE", value_parser = parse_date)]
    until: Option<Date>,
    /// One day
    #[arg(long, value_parser = parse_date, conflicts_with_all = ["from", "until"])]
    date: Option<Date>,
    /// representatives (衆議院), councillors (参議院), both (衆参), joint (両院: joint meetings only) or conference (両院協議会)
    #[arg(long)]
    house: Option<House>,
    /// Part of the meeting's name, such as 予算委員会; repeat it for any of several
    #[arg(long, value_name = "NAME")]
    meeting: Vec<String>,
    /// Words that must all be spoken
    #[arg(long, visible_alias = "any")]
    words: Vec<String>,
    /// Someone who speaks; repeat it for any of several
    #[arg(long, value_name = "NAME")]
    speaker: Vec<String>,
    /// A session of the Diet, such as 217, or a range, such as 210-217
    #[arg(long, value_name = "NUMBER", value_parser = parse_sessions)]
    session: Option<RangeInclusive<u32>>,
    /// Where the API is
    #[arg(long, value_name = "URL", env = "SHINGI_DIET_URL", default_value = OFFICIAL_URL)]
    base_url: String,
    /// The wait after each reply; the official API needs 3 or more
    #[arg(long, value_name = "SECONDS", default_value_t = TERMS_PAUSE.as_secs_f64())]
    pause: f64,
}

fn parse_sessions(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let bounds = first.trim().parse().ok().zip(last.trim().parse().ok());
    bounds.map(|(first, last)| first..=last).filter(|range| !range.is_empty()).ok_or("write it as 217 or 210-217")
}

pub fn run(Args { source: Source::Diet(args) }: Args) -> anyhow::Result<()> {
    let pause =
        Duration::try_from_secs_f64(args.pause).map_err(|_| anyhow::anyhow!("--pause must be a number of seconds"))?;
    let query = DietQuery {
        from: args.from.or(args.date),
        until: args.until.or(args.date),
        house: args.house.unwrap_or_default(),
        meetings: args.meeting,
        words: args.words,
        speakers: args.speaker,
        sessions: args.session,
    };
    let tell = |event| match event {
        DownloadEvent::Resuming(saved) => {
            crate::tell(format_args!("going on after the {saved} meetings already saved"))
        }
        DownloadEvent::Saved { saved, total } => crate::tell(format_args!("{saved} of {total} meetings")),
        DownloadEvent::Revised(file) => crate::tell(format_args!("{file} has been revised, and was replaced")),
        DownloadEvent::Retrying { cause, wait } => {
            crate::tell(format_args!("{cause}; trying again in {:.0} s", wait.as_secs_f64()))
        }
    };
    match shingi_fetch::download(&mut Client::new(&args.base_url, pause)?, &query, &args.output, tell)? {
        0 => crate::tell("no meeting matches, so nothing was saved"),
        count => crate::tell(format_args!(
            "{count} meetings are in {}; credit them to 国立国会図書館「国会会議録検索システム」",
            args.output.display()
        )),
    }
    Ok(())
}

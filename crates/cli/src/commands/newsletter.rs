//! `shingi newsletter`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;
use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::{Budget, Meeting, QuestionNotice};
use shingi_discourse::{Person, speaker_key};
use shingi_findings::newsletter::{MemberPage, Room};
use shingi_findings::{Engine, Models, Record};
use shingi_formats::{files, question_notices};
use shingi_report::NewsletterFormat;

use crate::inputs::{DictionaryArgs, MinutesArgs, SummaryArgs};

#[derive(clap::Args)]
#[command(mut_arg("dictionary", |dictionary| dictionary.conflicts_with("archive")))]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    /// The file to write: .docx, .txt or .xlsx
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The 質問通告, as a PDF, Word file, text or table, for the headings and their order; may be repeated
    #[arg(long, value_name = "FILE")]
    notices: Vec<PathBuf>,
    /// The most characters for each member
    #[arg(long, value_name = "N", default_value_t = Room::default().length)]
    length: usize,
    /// The most exchanges for each member
    #[arg(long, value_name = "N", default_value = "3")]
    exchanges: NonZeroUsize,
    /// Only the page of this member
    #[arg(long, value_name = "NAME")]
    asker: Option<String>,
    #[command(flatten)]
    summaries: SummaryArgs,
    #[command(flatten)]
    dictionary: DictionaryArgs,
}

impl Args {
    fn records(&self, room: Room) -> anyhow::Result<Vec<Record>> {
        if let Some((archive, ids)) = self.minutes.stored()? {
            let loaded = archive.load(&ids)?;
            loaded.notices.into_iter().for_each(crate::notices::give);
            return Ok(loaded.records);
        }
        let (models, dictionary) = (Models::load(self.summaries.model.as_deref())?, self.dictionary.read()?);
        let (budget, lengths) = (Budget::default(), room.fit(self.summaries.lengths()));
        let engine = Engine::new(&budget, &models).with_dictionary(&dictionary).with_lengths(lengths);
        Ok(self.minutes.read_files()?.into_par_iter().map(|meeting: Meeting| engine.analyze(meeting)).collect())
    }

    fn notices(&self, records: &[Record]) -> anyhow::Result<Vec<QuestionNotice>> {
        let asked = records.iter().flat_map(|Record { meeting, findings }| {
            findings.discussions.iter().filter_map(|it| speaker_key(&meeting.speeches[it.question.passage.speech]))
        });
        let members = asked.unique().collect_vec();
        let read = |path: &PathBuf| question_notices::read(&path.display().to_string(), &files::load(path)?, &members);
        Ok(self.notices.iter().map(read).flatten_ok().try_collect()?)
    }

    fn wants(&self, page: &MemberPage) -> bool {
        let speeches =
            page.entries.iter().map(|it| &page.record.meeting.speeches[it.discussion.question.passage.speech]);
        self.asker.as_deref().is_none_or(|name| speeches.take(1).any(|speech| Person::new(name).likeness(speech) > 0))
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let output = args.output.display();
    let format = NewsletterFormat::of(&args.output)
        .with_context(|| format!("{output}: the name must end in .docx, .txt or .xlsx"))?;
    let room = Room { length: args.length, exchanges: args.exchanges.get() };
    let mut records = args.records(room).with_context(|| format!("{output} was not written"))?;
    // The files that an archive was made from are not among the arguments.
    crate::outputs::ensure_not_among(&args.output, records.iter().map(|record| &record.meeting.source).dedup())?;
    records.sort_by_key(|record| record.meeting.date);
    let notices = args.notices(&records)?;
    let pages = records.iter().flat_map(|record| MemberPage::all(record, &notices, room));
    let (pages, empty): (Vec<_>, Vec<_>) = pages.filter(|it| args.wants(it)).partition(|it| !it.articles().is_empty());
    let names = |pages: &mut dyn Iterator<Item = &MemberPage>| pages.map(|page| page.member).unique().join(", ");
    let unnoticed = names(&mut pages.iter().filter(|page| !notices.iter().any(|notice| notice.member == page.member)));
    if !args.notices.is_empty() && !unnoticed.is_empty() {
        crate::tell(format_args!(
            "warning: the notices list nothing for {unnoticed}; their headings come from the minutes"
        ));
    }
    let long = names(&mut pages.iter().filter(|page| page.length() > room.length));
    if !long.is_empty() {
        crate::tell(format_args!("warning: what was chosen by hand for {long} passes {} characters", room.length));
    }
    if !empty.is_empty() {
        let left_out = names(&mut empty.iter());
        crate::tell(format_args!("warning: no page for {left_out}: no surely answered question fits in --length"));
    }
    anyhow::ensure!(!pages.is_empty(), "{output} was not written: no such member's question was found with its answer");
    shingi_core::atomic::write(&args.output, |out| format.write(&pages, out)).with_context(|| output.to_string())?;
    let exchanges: usize = pages.iter().map(|page| page.articles().len()).sum();
    crate::tell(format_args!("wrote {output}: {} pages, {exchanges} exchanges", pages.len()));
    Ok(())
}

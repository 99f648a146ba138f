//! `shingi stance`.

use std::path::PathBuf;

use serde::Serialize;
use shingi_discourse::Transcript;
use shingi_findings::rows::{Quotation, Quoter, StanceRow};
use shingi_japanese::UserDictionary;
use shingi_learn::model_file;
use shingi_stance::Side;
use shingi_stance::masked::WordingModel;
use shingi_stance::topic::{self, Opinion, Topic, TopicModel};

use crate::inputs::{DictionaryArgs, MinutesArgs};
use crate::listing::{Column, ListingArgs, Rendered, Row};

#[derive(clap::Args)]
#[command(mut_arg("dictionary", |dictionary| dictionary.conflicts_with("archive")))]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    /// Judge the sentences on this topic of at most 200 characters, in place of bills; the table shows those that take a side: 給食費を無償化すべきである
    #[arg(long)]
    topic: Option<String>,
    /// A folder written by `task train stance`, or for a topic by `task train classify`
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    #[command(flatten)]
    dictionary: DictionaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

impl Row for StanceRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Wrap("bill", 26),
        Column::Cut("title", 26),
        Column::Cut("stance", 7),
        Column::Cut("basis", 8),
        Column::Cut("speaker", 12),
        Column::Cut("party", 18),
        Column::Cut("text", 40),
    ];
}

#[derive(Clone, Serialize)]
struct OpinionRow<'a> {
    relevant: bool,
    fact_checkable: bool,
    stance: Option<Side>,
    class: Option<Side>,
    confidence: Option<f32>,
    speaker: Option<&'a str>,
    party: Option<&'a str>,
    #[serde(flatten)]
    sentence: Quotation<'a>,
}

impl<'a> OpinionRow<'a> {
    fn new(quoter: &mut Quoter<'a>, opinion: &'a Opinion) -> Self {
        let judgement = opinion.judgement;
        Self {
            relevant: judgement.relevant,
            fact_checkable: judgement.checkable,
            stance: judgement.side,
            class: judgement.class(),
            confidence: opinion.confidence,
            speaker: quoter.meeting.speeches[opinion.speech].speaker.as_deref(),
            party: opinion.party.as_deref(),
            sentence: quoter.quote(opinion.speech, opinion.sentence),
        }
    }
}

impl Row for OpinionRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Cut("speaker", 12),
        Column::Cut("party", 18),
        Column::Cut("stance", 7),
        Column::Number("confidence", 10),
        Column::Wrap("text", 60),
    ];
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (folder, dictionary) = (args.model.as_deref(), &args.minutes.dictionary(&args.dictionary)?);
    if let Some(topic) = &args.topic.as_deref().map(|topic| Topic::with_dictionary(topic, dictionary)).transpose()? {
        let trained: Option<TopicModel> = folder.map(model_file::load).transpose()?;
        let model = trained.as_ref().unwrap_or_else(|| TopicModel::builtin());
        return args.list(dictionary, "nobody takes a side on this topic", |transcript| {
            let opinions = topic::opinions(transcript, topic, model);
            let mut quoter = Quoter::new(transcript.meeting());
            let rows: Vec<_> = opinions.iter().map(|opinion| OpinionRow::new(&mut quoter, opinion)).collect();
            args.listing.render_as(&rows, || rows.iter().filter(|row| row.stance.is_some()).cloned().collect())
        });
    }
    let trained: Option<WordingModel> = folder.map(model_file::load).transpose()?;
    args.list(dictionary, "no speech takes a side on a bill; --topic judges ordinary speeches", |transcript| {
        let positions = shingi_stance::bills_with(transcript, trained.as_ref());
        args.listing.render(&StanceRow::all(transcript.meeting(), &positions))
    })
}

impl Args {
    /// Prints the `rows` of each meeting, or says that there are none.
    fn list<'a>(
        &self,
        dictionary: &UserDictionary,
        if_none: &str,
        rows: impl Fn(&Transcript) -> Rendered<'a> + Sync,
    ) -> anyhow::Result<()> {
        let rows = |meeting| rows(&Transcript::new(&meeting, dictionary));
        self.listing.print_or(if_none, |printer| self.minutes.for_each(rows, |rows| printer.print(rows)))
    }
}

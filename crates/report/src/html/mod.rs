//! The report for people: one page that needs no other file. The web app sets the same parts on
//! many pages, by giving them other [`Links`].

mod brief;
mod escape;
mod links;
mod notices;
mod overview;
mod parts;
mod series;
mod stances;
mod transcript;
mod view;

use std::io::{self, Write};

use askama::Template;
pub use brief::Brief;
use brief::PromiseRows;
pub(crate) use escape::Escaper;
use itertools::Itertools;
use links::InPage;
pub use links::Links;
pub use notices::Notices;
pub use overview::{Overview, RoleBar, count_roles};
use parts::Member;
pub use parts::{AmountRows, AmountTable, ExchangeCard, RowSection};
use rayon::prelude::*;
use series::Series;
use shingi_core::Yen;
use shingi_findings::AnswerKind;
use shingi_money::{Agreement, Role};
pub use stances::StanceTable;
pub use transcript::Speeches;
use transcript::Transcript;
pub use view::{Style, View};

use crate::{Lang, Report, is_same_sitting};

/// The styles of every page.
pub const CSS: &str = include_str!("../../assets/report.css");
/// Filters, and jumps to evidence.
const SCRIPT: &str = include_str!("../../assets/report.js");

/// The title names no more than this many.
const NAMED_ASSEMBLIES: usize = 4;
const AGREEMENTS: [Agreement; 5] =
    [Agreement::Equal, Agreement::Rounded, Agreement::LastYear, Agreement::Change, Agreement::OtherFigure];
/// The least sums that the table of amounts can be narrowed to.
const THRESHOLDS: [Yen; 5] =
    [Yen(10_000), Yen(1_000_000), Yen(100_000_000), Yen(10_000_000_000), Yen(1_000_000_000_000)];

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report<'a>,
    lang: Lang,
    brief: Brief<'a>,
    overview: Overview<'a>,
    row_sections: Vec<RowSection<'a>>,
    amounts: AmountTable<'a>,
    members: Vec<Member<'a>>,
    promises: Vec<PromiseRows<'a>>,
    stance_tables: Vec<StanceTable<'a>>,
    transcripts: Vec<Transcript<'a>>,
}

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (lang, records) = (report.lang, report.records);
    let dated = records.chunk_by(is_same_sitting).count() > 1;
    let style = Style { lang, budget: report.budget, dated, links: &InPage };
    let views = records.iter().map(|record| View { record, style }).collect_vec();
    let rows = report.discussed_rows();
    let (members, overview) = rayon::join(|| Member::all(&views), || Overview::new(records, &rows, style));
    let amounts = views.iter().map(|&view| AmountRows { view, mentions: &view.record.findings.mentions });
    let promises = views.iter().map(|&view| PromiseRows { view, promises: &view.record.findings.promises });
    let page = Page {
        report,
        lang,
        brief: Brief::new(records, style),
        overview,
        row_sections: rows.par_iter().map(|row| RowSection::new(row, style)).collect(),
        amounts: AmountTable { lang, has_links: !rows.is_empty(), rows: amounts.collect() },
        members,
        promises: promises.filter(|rows| !rows.promises.is_empty()).collect(),
        stance_tables: views.par_iter().copied().filter_map(StanceTable::new).collect(),
        transcripts: views
            .chunk_by(|one, next| is_same_sitting(one.record, next.record))
            .map(|parts| Transcript { parts })
            .collect(),
    };
    page.write_into(out)
}

impl Page<'_> {
    /// The assemblies, and the meeting's name if there is just one.
    fn title(&self) -> String {
        let meetings = || self.report.records.iter().map(|record| &record.meeting);
        let assemblies = meetings().filter_map(|meeting| meeting.assembly.as_deref()).unique().collect_vec();
        let mut title = assemblies.iter().take(NAMED_ASSEMBLIES).join(self.lang.pick("・", ", "));
        if assemblies.len() > NAMED_ASSEMBLIES {
            title += self.lang.pick("ほか", " and others");
        }
        if let Ok(Some(name)) = meetings().map(|meeting| meeting.name.as_deref()).all_equal_value() {
            title = if name.contains(&title) { name.to_owned() } else { format!("{title} {name}") };
        }
        if title.is_empty() { self.lang.pick("会議録", "Minutes").to_owned() } else { title }
    }

    fn period(&self) -> String {
        let dates = || self.report.records.iter().map(|record| record.meeting.date);
        let Some((first, last)) = dates().flatten().minmax().into_option() else { return String::new() };
        let mut days = [first, last].into_iter().dedup().map(|day| self.lang.date(day));
        let others = if dates().contains(&None) {
            self.lang.pick("（ほかに日付のない会議）", ", and undated")
        } else {
            ""
        };
        days.join(self.lang.pick("〜", " to ")) + others
    }

    fn roles(&self) -> impl Iterator<Item = Role> {
        self.overview.roles.iter().map(|&(role, _)| role)
    }
}

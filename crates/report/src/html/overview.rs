//! The counts and charts that open the page. They count mentions and never add up yen: the same
//! sum is said many times, and many sums are not spending.

use std::cmp::Reverse;

use askama::Template;
use itertools::Itertools;
use shingi_findings::Record;
use shingi_money::Role;

use super::view::{Style, name_of};
use crate::{DiscussedRow, Lang, is_same_sitting};

/// The most bars in a chart.
const BARS: usize = 10;

/// Counts of what was found, and charts of who and what the amounts concern.
#[derive(Template)]
#[template(path = "overview.html")]
pub struct Overview<'a> {
    lang: Lang,
    counts: Vec<(&'static str, usize)>,
    rows: Vec<Bar<'a>>,
    /// Everyone who spoke an amount, the most first.
    pub(super) speakers: Vec<Bar<'a>>,
    pub(super) roles: Vec<(Role, usize)>,
}

pub(super) struct Bar<'a> {
    pub label: &'a str,
    href: Option<String>,
    parts: Vec<(Role, usize)>,
    count: usize,
}

/// One bar of mentions, coloured by role. It is drawn without inline styles, which the web app forbids.
#[derive(Template)]
#[template(path = "role_bar.html")]
pub struct RoleBar<'a> {
    /// The language of its tooltips.
    pub lang: Lang,
    /// The count for each role.
    pub parts: &'a [(Role, usize)],
    /// The count that fills the width.
    pub scale: usize,
}

impl RoleBar<'_> {
    /// Each part with where it starts.
    fn stacked(&self) -> impl Iterator<Item = (usize, Role, usize)> {
        self.parts.iter().scan(0, |end, &(role, count)| Some((std::mem::replace(end, *end + count), role, count)))
    }
}

/// How often each role occurs, as a [`RoleBar`] takes it.
pub fn count_roles(roles: impl IntoIterator<Item = Role>) -> Vec<(Role, usize)> {
    roles.into_iter().sorted().dedup_with_count().map(|(count, role)| (role, count)).collect()
}

impl<'a> Bar<'a> {
    fn new(label: &'a str, href: Option<String>, roles: Vec<Role>) -> Self {
        Self { label, href, count: roles.len(), parts: count_roles(roles) }
    }
}

impl<'a> Overview<'a> {
    /// The overview of `records`, in which `rows` were discussed.
    pub fn new(records: &'a [Record], rows: &[DiscussedRow<'a>], style: Style<'a>) -> Self {
        let lang = style.lang;
        let spoken = records.iter().flat_map(|record| {
            record
                .findings
                .mentions
                .iter()
                .map(move |mention| (name_of(&record.meeting.speeches[mention.speech], lang), mention.role))
        });
        let total = |count: fn(&Record) -> usize| records.iter().map(count).sum();
        let linked = rows.iter().map(|row| row.mentions.len()).sum();
        let sittings = records.chunk_by(is_same_sitting).count();
        let counts = [
            (sittings != 1).then_some((lang.pick("会議", "Meetings"), sittings)),
            Some((lang.pick("発言", "Speeches"), total(|record| record.meeting.speeches.len()))),
            Some((lang.pick("金額への言及", "Amounts spoken"), total(|record| record.findings.mentions.len()))),
            (!style.budget.items.is_empty())
                .then_some((lang.pick("うち予算項目に対応", "Linked to the budget"), linked)),
            Some((lang.pick("質問", "Questions"), total(|record| record.findings.discussions.len()))),
        ];
        let row_bar = |row: &DiscussedRow<'a>| {
            Bar::new(
                &row.item.name,
                Some(style.links.row(row.index, row.item)),
                row.mentions.iter().map(|(_, mention)| mention.role).collect(),
            )
        };
        let speakers = spoken.clone().into_group_map().into_iter().map(|(name, roles)| {
            Bar::new(
                name,
                records.iter().exactly_one().ok().and_then(|only| style.links.member(&only.meeting, name)),
                roles,
            )
        });
        Self {
            lang,
            counts: counts.into_iter().flatten().collect(),
            rows: rows.iter().take(BARS).map(row_bar).collect(),
            speakers: speakers.sorted_by_key(|bar| (Reverse(bar.count), bar.label)).collect(),
            roles: count_roles(spoken.map(|(_, role)| role)),
        }
    }

    fn charts(&self) -> impl Iterator<Item = (&'static str, &[Bar<'a>])> {
        let charts = [
            (self.lang.pick("よく取り上げられた予算項目", "Most-discussed budget rows"), &self.rows[..]),
            (
                self.lang.pick("金額に多く触れた発言者", "Amounts by speaker"),
                &self.speakers[..BARS.min(self.speakers.len())],
            ),
        ];
        charts.into_iter().filter(|(_, bars)| !bars.is_empty())
    }

    fn bar<'b>(&self, bar: &'b Bar, chart: &[Bar]) -> RoleBar<'b> {
        RoleBar { lang: self.lang, parts: &bar.parts, scale: chart[0].count }
    }

    fn role_bar(&self, index: usize) -> RoleBar<'_> {
        let scale = self.roles.iter().map(|&(_, count)| count).fold(1, usize::max);
        RoleBar { lang: self.lang, parts: &self.roles[index..=index], scale }
    }
}

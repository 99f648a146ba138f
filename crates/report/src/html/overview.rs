//! The counts and charts that open the page. They count mentions and never add up yen: the same
//! sum is said many times, and many sums are not spending.

use std::cmp::Reverse;

use askama::Template;
use itertools::Itertools;
use shingi_money::Role;

use super::view::name_of;
use crate::{DiscussedRow, Lang, Report};

const BARS: usize = 10;

#[derive(Template)]
#[template(path = "overview.html")]
pub(super) struct Overview<'a> {
    lang: Lang,
    counts: Vec<(&'static str, usize)>,
    rows: Vec<Bar<'a>>,
    /// Everyone who spoke an amount, the most first.
    pub speakers: Vec<Bar<'a>>,
    pub roles: Vec<RoleBar>,
}

pub(super) struct Bar<'a> {
    pub label: &'a str,
    row: Option<usize>,
    parts: Vec<RoleBar>,
    count: usize,
}

pub(super) struct RoleBar {
    pub role: Role,
    count: usize,
}

fn by_role(roles: impl IntoIterator<Item = Role>) -> Vec<RoleBar> {
    roles.into_iter().sorted().dedup_with_count().map(|(count, role)| RoleBar { role, count }).collect()
}

impl<'a> Bar<'a> {
    fn new(label: &'a str, row: Option<usize>, roles: Vec<Role>) -> Self {
        Self { label, row, count: roles.len(), parts: by_role(roles) }
    }
}

impl<'a> Overview<'a> {
    pub fn new(report: &Report<'a>, rows: &[DiscussedRow<'a>]) -> Self {
        let lang = report.lang;
        let spoken = report.records.iter().flat_map(|record| {
            record
                .findings
                .mentions
                .iter()
                .map(move |mention| (name_of(&record.meeting.speeches[mention.speech], lang), mention.role))
        });
        let total = |count: fn(&shingi_findings::Record) -> usize| report.records.iter().map(count).sum();
        let mut counts = vec![
            (lang.pick("会議", "Meetings"), report.records.len()),
            (lang.pick("発言", "Speeches"), total(|record| record.meeting.speeches.len())),
            (lang.pick("金額への言及", "Amounts spoken"), total(|record| record.findings.mentions.len())),
            (lang.pick("質問", "Questions"), total(|record| record.findings.discussions.len())),
        ];
        if !report.budget.items.is_empty() {
            counts.insert(
                3,
                (
                    lang.pick("うち予算項目に対応", "Linked to the budget"),
                    rows.iter().map(|row| row.mentions.len()).sum(),
                ),
            );
        }
        let row_bar = |row: &DiscussedRow<'a>| {
            Bar::new(&row.item.name, Some(row.index), row.mentions.iter().map(|(_, mention)| mention.role).collect())
        };
        let speakers = spoken.clone().into_group_map().into_iter().map(|(name, roles)| Bar::new(name, None, roles));
        Self {
            lang,
            counts,
            rows: rows.iter().take(BARS).map(row_bar).collect(),
            speakers: speakers.sorted_by_key(|bar| (Reverse(bar.count), bar.label)).collect(),
            roles: by_role(spoken.map(|(_, role)| role)),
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

    fn largest_role(&self) -> usize {
        self.roles.iter().map(|bar| bar.count).max().unwrap_or(1)
    }
}

//! The boxes for an amount's role and budget row.

use itertools::Itertools;
use shingi_archive::RowScope;
use shingi_core::BudgetItem;
use shingi_findings::Change;
use shingi_findings::rows::AmountRow;
use shingi_money::{Mention, Role};
use shingi_report::file_name;
use shingi_report::html::{AmountRows, AmountTable};

use super::editor::{Choice, Editor, Input, value};
use crate::failure::Result;
use crate::reply::Reply;
use crate::views::meeting::Opened;
use crate::views::{name_part, row};

/// How many budget rows are offered at a time.
const OFFERED_ROWS: usize = 12;

impl Editor<'_> {
    pub(super) fn amount(&self, mention: &Mention) -> Result<Reply> {
        let (request, Opened { record, budget, .. }, mentions) =
            (self.request, self.opened, std::slice::from_ref(mention));
        let lang = request.lang;
        request.reply(&AmountRow::marked(record, mentions, budget), false, || {
            let linked = mention.link.map(|link| self.opened.row_numbers[link.item]);
            let (role, link) = (mention.role.name().to_owned(), value(&linked));
            let boxes = vec![
                self.form_box("role", self.passage, lang.pick("役割", "Role"), role, self.roles(mention)),
                self.form_box("link", self.passage, lang.pick("予算項目", "Budget row"), link, self.rows(linked)?),
            ];
            let rows = vec![AmountRows { view: self.opened.view(), mentions }];
            self.page(lang.pick("金額の判定を修正", "Correct an amount"))
                .with([AmountTable { lang, has_links: true, rows }])?
                .with([self.form(boxes)])
        })
    }

    /// A search for a row sends the form's fields, so that what was chosen stays chosen.
    fn roles(&self, mention: &Mention) -> Input<'static> {
        let chosen = match self.attaching("role").map(|correction| &correction.edit.change) {
            Some(Change::Role(role)) => *role,
            _ => mention.role,
        };
        let chosen = self.request.text("value.role").and_then(Role::parse).unwrap_or(chosen);
        let choice = |role: Role| Choice {
            value: role.name().to_owned(),
            label: self.request.lang.role(role).to_owned(),
            note: String::new(),
            is_chosen: role == chosen,
        };
        Input::Role(Role::ALL.map(choice).into())
    }

    fn rows(&self, linked: Option<i64>) -> Result<Input<'static>> {
        let (request, lang, archive) = (self.request, self.request.lang, self.request.archive()?);
        let (mut words, mut chosen) = (name_part(request), Some(linked));
        if let Some(correction) = self.attaching("link") {
            match correction.edit.change {
                Change::Link(None) => chosen = Some(None),
                Change::Link(Some(Some(number))) => chosen = Some(Some(number)),
                // Its row is gone, so the user must choose.
                _ => chosen = None,
            }
            if request.values("q").next().is_none() && chosen.is_none() {
                words.clone_from(&correction.row.value);
            }
        }
        let chosen = request.parsed("value.link", |json| serde_json::from_str(json))?.or(chosen);
        let choice = |number: i64, item: &BudgetItem| {
            let figure = item.yen.map(|yen| lang.yen(yen)).unwrap_or_default();
            let note =
                [&figure, &row::edition(lang, item), &item.path.join(" › "), file_name(&item.source.file)].join("　");
            Choice { value: value(&number), label: item.name.clone(), note, is_chosen: chosen == Some(Some(number)) }
        };
        let label = lang.pick("どの項目でもない", "No row").to_owned();
        let mut choices =
            vec![Choice { value: "null".to_owned(), label, note: String::new(), is_chosen: chosen == Some(None) }];
        for number in linked.into_iter().chain(chosen.flatten()) {
            choices.extend(archive.row(number)?.map(|item| choice(number, &item)));
        }
        let found = archive.rows(&words, RowScope::Meeting(&self.opened.record.meeting), 0..OFFERED_ROWS)?;
        choices.extend(found.iter().map(|entry| choice(entry.number, &entry.item)));
        Ok(Input::Row(choices.into_iter().unique_by(|choice| choice.value.clone()).collect(), words))
    }
}

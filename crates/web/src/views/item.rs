//! What the pages of a meeting and of a budget share: its facts, its source, and removing or replacing it.

use askama::Template;
use shingi_archive::{ArchiveError, Facts, Item, ItemId};
use shingi_core::Government;
use shingi_report::Lang;

use crate::failure::Result;
use crate::page::{Button, Page};
use crate::reply::{Reply, download};
use crate::request::Request;
use crate::urls;

pub(crate) fn heading(lang: Lang, Item { id, facts, file }: &Item) -> String {
    match id {
        ItemId::Meeting(_) => lang.meeting(facts.date, facts.assembly.as_deref(), facts.name.as_deref(), file),
        ItemId::Budget(_) => format!("{} {file}", facts.words()).trim().to_owned(),
    }
}

/// The meeting or budget that the path names.
pub(super) fn id(request: &Request) -> Result<ItemId> {
    match request.path().starts_with("/budgets/") {
        true => request.id().map(ItemId::Budget),
        false => request.id().map(|number| ItemId::Meeting(shingi_archive::MeetingId(number))),
    }
}

#[derive(Template)]
#[template(path = "facts.html")]
struct FactsForm {
    lang: Lang,
    action: String,
    /// Each with its name, label, value and an example.
    fields: Vec<[String; 4]>,
}

impl FactsForm {
    fn new(lang: Lang, Item { id, facts, .. }: &Item) -> Self {
        let field = |name: &str, label: &str, value: Option<String>, example: &str| {
            [name.to_owned(), label.to_owned(), value.unwrap_or_default(), example.to_owned()]
        };
        let fields = match id {
            ItemId::Meeting(_) => vec![
                field("date", lang.pick("開催日", "Date"), facts.date.map(|date| date.to_string()), "2025-03-04"),
                field("assembly", lang.pick("議会", "Assembly"), facts.assembly.clone(), "○○市議会"),
                field("name", lang.pick("会議名", "Name"), facts.name.clone(), "第1回定例会"),
            ],
            ItemId::Budget(_) => vec![
                field(
                    "government",
                    lang.pick("自治体", "Government"),
                    facts.government.as_ref().map(Government::to_string),
                    "○○市",
                ),
                field("year", lang.pick("年度", "Fiscal year"), facts.year.map(|year| year.to_string()), "令和7年度"),
            ],
        };
        Self { lang, action: urls::item(*id) + "/edit", fields }
    }
}

/// Adds the offer to make `id` a revision of the one that the field `replaces` names.
pub(super) fn offer_replacing(request: &Request, page: Page, id: ItemId) -> Result<Page> {
    let Some(old) = request.parsed("replaces", str::parse::<ItemId>)?.filter(|_| !request.is_read_only()) else {
        return Ok(page);
    };
    let (lang, title) = (request.lang, request.archive()?.item(old)?.title());
    let text = lang.pick(
        format!("これが「{title}」の改訂版なら、置き換えられます。修正は引き継がれ、前の版はごみ箱に入ります。"),
        format!("If this is a revision of {title}, it can take its place. Corrections carry over, and that one goes to the bin."),
    );
    let button = Button::new(urls::item(id) + "/replace", lang.pick("改訂版として置き換える", "Replace it"));
    page.note(&text).with([Button { fields: vec![("old", old.to_string())], ..button }])
}

/// Adds the forms that change `id`.
pub(super) fn forms(request: &Request, page: Page, id: ItemId) -> Result<Page> {
    if request.is_read_only() {
        return Ok(page);
    }
    let (lang, archive) = (request.lang, request.archive()?);
    let label = match id {
        ItemId::Meeting(_) => lang.pick("この会議を削除", "Remove this meeting"),
        ItemId::Budget(_) => lang.pick("この予算書を削除", "Remove this budget"),
    };
    let warning = lang.pick(
        "ごみ箱に移します。修正も含めて、元に戻せます。",
        "It goes to the bin, from which it can be restored with its corrections.",
    );
    let page = match archive.has_source(id)? {
        true => page.link(lang.pick("元のファイル", "The source file"), urls::item(id) + "/source"),
        false => page,
    };
    page.with([FactsForm::new(lang, &archive.item(id)?)])?
        .with([Button { warning: Some(warning), ..Button::new(urls::item(id) + "/remove", label) }])
}

pub(crate) fn edit(request: &Request) -> Result<Reply> {
    let (id, archive) = (id(request)?, request.archive()?);
    let (text, was) = (|name: &str| request.text(name).map(str::to_owned), archive.item(id)?.facts);
    let facts = Facts {
        date: super::date(request, "date")?,
        assembly: text("assembly"),
        name: text("name"),
        government: request.text("government").map(Government::named),
        year: super::year(request, "year")?,
    };
    // The form sends every field. Only what was changed becomes the user's word against the file's.
    archive.set_facts(id, &facts.differing_from(&was))?;
    request.go_on(&urls::item(id))
}

pub(crate) fn remove(request: &Request) -> Result<Reply> {
    let (id, archive) = (id(request)?, request.archive()?);
    let version = match archive.remove(&[id]) {
        // A second click finds it in the bin already.
        Err(ArchiveError::NotFound(_)) => archive.last_binned(id)?,
        removed => removed?[0].id,
    };
    request.go_on(&format!("/bin?removed={version}"))
}

pub(crate) fn replace(request: &Request) -> Result<Reply> {
    let old = request.required("old", str::parse)?;
    request.archive()?.replace(old, id(request)?)?;
    request.go_on(&urls::item(old))
}

pub(crate) fn source(request: &Request) -> Result<Reply> {
    // A file may hold more than its pages show, such as a Word file's deleted text.
    if request.is_read_only() {
        return Err(request.not_found());
    }
    let (name, content) = request.archive()?.source(id(request)?)?;
    Ok(Reply::Whole(download(shingi_report::file_name(&name), "application/octet-stream", content)))
}

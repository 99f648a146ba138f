//! Searching speeches.

use askama::Template;
use itertools::Itertools;
use shingi_archive::{Filter, Hit};
use shingi_core::Span;
use shingi_core::text::{head, tail};
use shingi_money::Role;
use shingi_report::Lang;

use super::{filter, heading, meeting_fields};
use crate::failure::Result;
use crate::page::{Field, Filters, Page};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::Request;
use crate::urls;

#[derive(Template)]
#[template(path = "hits.html")]
struct Hits<'a> {
    lang: Lang,
    /// Each with the amount that the filter chose, if it is about amounts.
    hits: Vec<(&'a Hit, Option<Span>)>,
}

/// The words before, of and after an amount.
fn around(hit: &Hit, amount: Span) -> [&str; 3] {
    let text = &hit.speech.text;
    let [before, after] = [text.get(..amount.start), text.get(amount.end..)].map(Option::unwrap_or_default);
    [tail(before, 50), text.get(amount.start..amount.end).unwrap_or_default(), head(after, 30)]
}

pub(super) fn form(request: &Request) -> Filters<'_> {
    let lang = request.lang;
    let speakers = [
        ("", lang.pick("すべて", "Any")),
        ("member", lang.pick("議員の発言", "Members")),
        ("official", lang.pick("執行部・政府の発言", "Officials")),
        ("chair", lang.pick("議長・委員長の発言", "The chair")),
    ];
    let amounts =
        Role::ALL.map(|role| (role.name(), format!("{}{}", lang.pick("金額：", "Amount: "), lang.role(role))));
    let roles = speakers.map(|(name, label)| (name, label.to_owned())).into_iter().chain(amounts);
    let mut further = meeting_fields(lang);
    further.extend([
        Field::text("speaker", lang.pick("発言者", "Speaker")),
        Field::text("party", lang.pick("会派", "Party")),
        Field::menu("role", lang.pick("役割", "Role"), roles),
        Field::text("budget_row", lang.pick("予算項目の名前", "Budget row")),
        Field { example: "500万円", ..Field::text("min_yen", lang.pick("金額の下限", "At least")) },
        Field { example: "1億円", ..Field::text("max_yen", lang.pick("金額の上限", "At most")) },
    ]);
    let words = Field::words(
        lang.pick("発言を検索（すべての語を含むもの）", "Search speeches for all these words"),
        "例：給食　無償化",
    );
    Filters { action: "/search", button: lang.pick("検索", "Search"), further, ..Filters::new(request, vec![words]) }
}

pub(crate) fn search(request: &Request) -> Result<Reply> {
    let (lang, words, filter) = (request.lang, request.text("q").unwrap_or_default(), filter(request)?);
    let (archive, is_asked) = (request.archive()?, !words.is_empty() || filter != Filter::default());
    let (hits, more) = if is_asked {
        request.fetch(Paging::LONG_ROWS, |wanted| archive.search(words, &filter, wanted))?
    } else {
        (Vec::new(), false)
    };
    request.reply(&hits.iter().map(Hit::row).collect_vec(), more, || {
        let none = lang.pick(
            "該当する発言はありません。語を減らすか、別の表記を試してください。",
            "No speech matches. Try fewer words, or another spelling.",
        );
        let amounts = hits.iter().map(|hit| archive.amount_in(hit, &filter).map(|amount| (hit, amount)));
        Page::new(lang.pick("検索", "Search"))
            .with([form(request)])?
            .note_if(is_asked && hits.is_empty(), none)
            .with([Hits { lang, hits: amounts.try_collect()? }])
    })
}

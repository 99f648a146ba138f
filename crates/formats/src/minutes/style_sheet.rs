//! What a page's own style sheets hide or strike through, on a desktop screen.

use std::borrow::Cow;

use cssparser::{Delimiter, ParseError, Parser, Token};
use html5ever::{QualName, local_name, ns};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use scraper::selector::Simple;
use scraper::{ElementRef, Html, Node};
use selectors::matching::{
    self, MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
};
use selectors::parser::{Component, ParseRelative, Selector, SelectorList};
use shingi_core::phrases;

use super::MinutesNotice;
use crate::nesting::nests_past_limit;

/// Each property that can take text out of the record, with the value that does.
const HIDING: [(&str, &str); 3] = [("display", "none"), ("visibility", "hidden"), ("text-decoration", "line-through")];
/// The width, in pixels, for which media queries are answered.
const SCREEN_WIDTH: f32 = 1280.0;
const PIXELS_PER_EM: f32 = 16.0;
/// `@media` rules are followed no deeper.
const DEEPEST_MEDIA: usize = 8;

/// What a block says of one property.
#[derive(Clone, Copy)]
struct Declaration {
    /// Its index in [`HIDING`].
    property: usize,
    hides: bool,
    is_important: bool,
}

type Rule = (Selector<Simple>, Declaration);

/// `html` with what its style sheets hide said in the `style` of each such element.
pub(super) fn inlined(html: &str) -> Result<Cow<'_, str>, MinutesNotice> {
    if !may_hide(html) {
        return Ok(html.into());
    }
    if nests_past_limit(html) {
        return Err(MinutesNotice::StyleSheetUnread);
    }
    let mut page = Html::parse_document(html);
    let mut rules = Vec::new();
    for sheet in page.root_element().descendent_elements().filter(|element| element.value().name() == "style") {
        if sheet.attr("media").is_none_or(applies_on_screen) {
            read_rules(&mut Parser::new(&sheet.text().join("")), 0, &mut rules);
        }
    }
    let by_name = (0..rules.len()).into_group_map_by(|&at| required_name(&rules[at].0));
    let by_name: FxHashMap<_, _> = by_name.into_iter().collect();
    let mut caches = Default::default();
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        &mut caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    let hidden = page.root_element().descendent_elements().filter_map(|element| {
        let names = element.value().classes().chain(element.value().id()).chain([element.value().name(), ""]);
        let candidates = names.filter_map(|name| by_name.get(name)).flatten().sorted().map(|&at| &rules[at]);
        let matched =
            candidates.filter(|(selector, _)| matching::matches_selector(selector, 0, None, &element, &mut context));
        Some((element.id(), hiding_style(element, matched)?))
    });
    let hidden = hidden.collect_vec();
    if hidden.is_empty() {
        return Ok(html.into());
    }
    for (id, style) in hidden {
        if let Some(Node::Element(element)) = page.tree.get_mut(id).as_mut().map(|node| node.value()) {
            element.attrs.retain(|(name, _)| &*name.local != "style");
            element.attrs.push((QualName::new(None, ns!(), local_name!("style")), style.into()));
        }
    }
    Ok(page.html().into())
}

/// Most pages hide nothing, and are spared the tree.
fn may_hide(html: &str) -> bool {
    let sheets = ["<style", "<STYLE", "<Style"].into_iter().flat_map(|tag| html.split(tag).skip(1));
    sheets.map(|rest| rest.split("</").next().unwrap_or(rest)).any(|sheet| {
        let sheet = sheet.to_ascii_lowercase().replace(char::is_whitespace, "");
        phrases!("display:none visibility:hidden line-through").is_in(&sheet)
    })
}

/// The declarations that win the cascade and hide `element`, if any do. `matched` are in the order of the sheets.
fn hiding_style<'a>(element: ElementRef<'_>, matched: impl Iterator<Item = &'a Rule>) -> Option<String> {
    let own = element.attr("style").map(|style| declarations(&mut Parser::new(style))).unwrap_or_default();
    let ranked = matched
        .map(|(selector, declaration)| (selector.specificity(), *declaration))
        .chain(own.into_iter().map(|declaration| (u32::MAX, declaration)))
        .collect_vec();
    let hiding = HIDING.iter().enumerate().filter(|&(property, _)| {
        let rivals = ranked.iter().filter(|(_, declaration)| declaration.property == property);
        let winner = rivals.max_by_key(|(specificity, declaration)| (declaration.is_important, specificity));
        winner.is_some_and(|(_, declaration)| declaration.hides)
    });
    Some(hiding.map(|(_, (name, value))| format!("{name}:{value}")).join(";")).filter(|style| !style.is_empty())
}

/// A class, id or tag that every element which matches has; empty if there is none.
fn required_name(selector: &Selector<Simple>) -> &str {
    let names = selector.iter().filter_map(|component| match component {
        Component::Class(name) | Component::ID(name) => Some(&*name.0),
        Component::LocalName(name) => Some(&*name.lower_name.0),
        _ => None,
    });
    names.last().unwrap_or_default()
}

fn read_rules(sheet: &mut Parser<'_>, depth: usize, rules: &mut Vec<Rule>) {
    let mut start = sheet.position();
    loop {
        let prelude = sheet.slice_from(start).trim();
        match sheet.next() {
            Err(_) => return,
            Ok(Token::CurlyBracketBlock) => {
                let _ = sheet.parse_nested_block(|block| {
                    read_block(prelude, block, depth, rules);
                    Ok::<_, ParseError<()>>(())
                });
            }
            Ok(Token::Semicolon | Token::CDO | Token::CDC) => {}
            Ok(Token::ParenthesisBlock | Token::SquareBracketBlock | Token::Function(_)) => {
                // Entering a bracket moves the position to its end.
                let _ = sheet.parse_nested_block(|_| Ok::<_, ParseError<()>>(()));
                continue;
            }
            Ok(_) => continue,
        }
        sheet.skip_whitespace();
        start = sheet.position();
    }
}

fn read_block(prelude: &str, block: &mut Parser<'_>, depth: usize, rules: &mut Vec<Rule>) {
    let mut selectors = Parser::new(prelude);
    let is_media = |parser: &mut Parser<'_>| match parser.next() {
        Ok(Token::AtKeyword(name)) if name.eq_ignore_ascii_case("media") => Ok(()),
        _ => Err(()),
    };
    if selectors.try_parse(is_media).is_ok() {
        if depth < DEEPEST_MEDIA && applies_on_screen(&prelude[selectors.position().byte_index()..]) {
            read_rules(block, depth + 1, rules);
        }
        return;
    }
    let declarations = declarations(block);
    // The library knows no `:hover` or `::after`, which must not spoil the selectors beside them.
    let lists = selectors.parse_comma_separated_ignoring_errors(|selector| {
        SelectorList::parse(&scraper::selector::Parser, selector, ParseRelative::No)
    });
    rules.extend(lists.iter().flat_map(SelectorList::slice).cloned().cartesian_product(declarations));
}

fn declarations(block: &mut Parser<'_>) -> Vec<Declaration> {
    let mut found = Vec::new();
    while !block.is_exhausted() {
        let declaration = block.parse_until_after(Delimiter::Semicolon, |tokens| {
            let mut words = Vec::new();
            while let Ok(token) = tokens.next() {
                if let Token::Ident(word) = token {
                    words.push(word.to_ascii_lowercase());
                }
            }
            Ok::<_, ParseError<()>>(words)
        });
        let Some((name, values)) = declaration.as_deref().ok().and_then(<[_]>::split_first) else { continue };
        let has = |value: &str| values.iter().any(|word| word == value);
        let property = HIDING.iter().position(|&(known, _)| known == name.trim_end_matches("-line"));
        found.extend(property.map(|property| Declaration {
            property,
            hides: has(HIDING[property].1),
            is_important: has("important"),
        }));
    }
    found
}

/// Whether a list of media queries holds. Of the features, only the width is known.
fn applies_on_screen(queries: &str) -> bool {
    let holds = |term: &str| {
        let term = term.replace([' ', '\t', '\r', '\n', '(', ')'], "");
        let pixels = |length: &str| match length.strip_suffix("px") {
            Some(pixels) => pixels.parse::<f32>().ok(),
            None => Some(length.trim_end_matches(['r', 'e', 'm']).parse::<f32>().ok()? * PIXELS_PER_EM),
        };
        match term.trim_start_matches("only").split_once(':') {
            Some(("min-width", length)) => pixels(length).is_some_and(|least| least <= SCREEN_WIDTH),
            Some(("max-width", length)) => pixels(length).is_some_and(|most| most >= SCREEN_WIDTH),
            _ => matches!(term.trim_start_matches("only"), "" | "all" | "screen" | "notprint"),
        }
    };
    queries.to_ascii_lowercase().split(',').any(|query| query.split("and").all(holds))
}

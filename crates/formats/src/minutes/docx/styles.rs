//! Formatting that takes text out of the record: hidden, or struck through.

use quick_xml::events::BytesStart;
use rustc_hash::FxHashMap;

use super::xml::{Xml, attribute, each_tag};

/// No style is followed through more bases, so that a loop ends.
const LONGEST_CHAIN: usize = 16;

/// For each way of taking text out, whether it is switched on, off, or left to the style.
#[derive(Clone, Copy, Default)]
pub(super) struct Hiding([Option<bool>; 3]);

impl Hiding {
    /// Notes `tag` if it is such a property.
    pub(super) fn note(&mut self, tag: &BytesStart) {
        if let Some(way) = ["vanish", "strike", "dstrike"].iter().position(|&way| tag.local_name().as_ref() == way) {
            self.0[way] = Some(!matches!(attribute(tag, "val").as_deref(), Some("0" | "false" | "off")));
        }
    }

    /// With what it leaves open taken from `base`.
    pub(super) fn or(self, base: Self) -> Self {
        Self(std::array::from_fn(|way| self.0[way].or(base.0[way])))
    }

    pub(super) fn is_on(self) -> bool {
        self.0.contains(&Some(true))
    }
}

/// The formatting of each style, by its id.
pub(super) type Styles = FxHashMap<String, Hiding>;

pub(super) fn unseen(xml: Xml) -> quick_xml::Result<Styles> {
    let mut styles: FxHashMap<String, (Hiding, Option<String>)> = FxHashMap::default();
    let mut id = String::new();
    each_tag(xml, |tag| match tag.local_name().as_ref() {
        "style" => id = attribute(tag, "styleId").unwrap_or_default(),
        "basedOn" => styles.entry(id.clone()).or_default().1 = attribute(tag, "val"),
        _ => styles.entry(id.clone()).or_default().0.note(tag),
    })?;
    let inherited = |id: &String| {
        let chain = std::iter::successors(styles.get(id), |(_, base)| styles.get(base.as_ref()?));
        (id.clone(), chain.take(LONGEST_CHAIN).fold(Hiding::default(), |own, &(base, _)| own.or(base)))
    };
    Ok(styles.keys().map(inherited).collect())
}

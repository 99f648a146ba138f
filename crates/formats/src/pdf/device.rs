//! Records what a page draws, in place of drawing it.

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::hayro_syntax::page;
use hayro_interpret::kurbo::{BezPath, PathEl, PathSeg, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret,
};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::counting;
use super::limits::{MAX_PAGE_GLYPHS, MAX_RULES};
use super::{Area, Glyph, Orientation, Page};
use crate::decoding;

/// Glyphs are measured in these parts of the font size.
const EM: f64 = 1000.0;
/// How far a Japanese glyph's square reaches below the baseline.
const DESCENT: f64 = 120.0;
/// No ruled line is thicker, in points.
const THICKEST_RULE: f32 = 2.5;
/// A scanned page may still carry a page number or a stamp of this many characters.
const STAMP_LENGTH: usize = 24;
/// Text that stands in for more glyphs describes them, and does not say which is where.
const LONGEST_REPLACED: usize = 4;

/// What `source` draws. Recording stops just past the counting, so that the caller sees them passed.
pub(super) fn record<'a>(source: &page::Page<'a>, number: usize, cache: &InterpreterCache<'a>) -> Page {
    let (width, height) = source.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let transform = source.initial_transform(true).to_kurbo();
    let mut context = Context::new(transform, bounds, cache, source.xref(), InterpreterSettings::default());
    let page = Page { number, width, height, ..Page::default() };
    let mut recorder = Recorder { page, clips: vec![bounds], ..Recorder::default() };
    // `interpret_page` would keep the instructions of every page until the file is closed.
    let streams = counting::contents(source);
    let instructions = streams.iter().filter_map(|stream| stream.decoded_data().ok()).collect_vec().join(&b' ');
    interpret(TypedIter::new(&instructions), source.resources(), &mut context, &mut recorder);
    let Recorder { mut page, pictured, .. } = recorder;
    page.is_scanned = pictured > bounds.area() / 2.0 && page.glyphs.len() <= STAMP_LENGTH;
    page.glyphs.shrink_to_fit();
    page
}

#[derive(Default)]
struct Recorder {
    page: Page,
    /// The area that images cover.
    pictured: f64,
    drew_space: bool,
    /// What can be drawn on, innermost last.
    clips: Vec<Rect>,
    /// For each open marked sequence, its first glyph and the text that it is said to show.
    marked: Vec<(usize, Option<String>)>,
}

impl Recorder {
    /// Shares the area of one glyph among its characters.
    fn write(&mut self, characters: impl ExactSizeIterator<Item = char>, glyph: Glyph) {
        let share = glyph.area.width() / characters.len() as f32;
        for (index, character) in characters.enumerate() {
            let left = glyph.area.left + share * index as f32;
            let is_space = character.is_whitespace() || character.is_control();
            let follows_space = std::mem::replace(&mut self.drew_space, is_space);
            if !is_space && self.page.glyphs.len() <= MAX_PAGE_GLYPHS {
                let area = Area { left, right: left + share, ..glyph.area };
                self.page.glyphs.push(Glyph { character: plain(character), area, follows_space, ..glyph });
            }
        }
    }

    fn write_text(&mut self, text: String, glyph: Glyph) {
        self.write(decoding::composed(text.into()).chars().collect_vec().into_iter(), glyph);
    }
}

/// The `ActualText` of a marked sequence. Browsers give it for glyphs that their fonts cannot name.
fn actual_text(properties: &Dict<'_>) -> Option<String> {
    let text = properties.get::<object::String<'_>>(b"ActualText")?;
    Some(encoding_rs::WINDOWS_1252.decode(text.as_bytes()).0.into_owned())
}

/// Fonts name some kanji by the radical that looks the same, and punctuation by its vertical form.
fn plain(character: char) -> char {
    const RADICALS: &str = "⺟⺠⻁⻄⻑⻘⻝⻤⻨⻩⻫⻭⻯⻲";
    const KANJI: &str = "母民虎西長青食鬼麦黄斉歯竜亀";
    match character {
        '⼾' => '戸',
        '⿊' => '黒',
        '\u{2e80}'..='\u{2eff}' => {
            RADICALS.chars().zip(KANJI.chars()).find(|pair| pair.0 == character).map_or(character, |pair| pair.1)
        }
        '\u{2f00}'..='\u{2fdf}' | '\u{fe10}'..='\u{fe48}' => [character].into_iter().nfkc().next().unwrap_or(character),
        _ => character,
    }
}

fn area(rect: Rect) -> Area {
    Area { left: rect.x0 as f32, top: rect.y0 as f32, right: rect.x1 as f32, bottom: rect.y1 as f32 }
}

impl<'a> Device<'a> for Recorder {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let advance = match &**glyph {
                font::Glyph::Outline(outline) => outline.advance_width(),
                font::Glyph::Type3(drawn) => drawn.advance_width(),
            };
            // A vertical font has no advance across.
            let square =
                Rect::new(0.0, -DESCENT, advance.filter(|&advance| advance > 0.0).map_or(EM, f64::from), EM - DESCENT);
            let transform = props.transform * glyph.transform();
            let placed = transform.transform_rect_bbox(square);
            if !placed.is_finite() {
                continue;
            }
            let [run, rise, ..] = transform.as_coeffs().map(f64::abs);
            let orientation = match rise / run {
                ..0.2 => Orientation::Along,
                5.0.. => Orientation::Across,
                _ => Orientation::Slanted,
            };
            let drawn = Glyph {
                character: char::REPLACEMENT_CHARACTER,
                area: area(placed),
                follows_space: false,
                size: (EM * transform.determinant().abs() / run.hypot(rise)) as f32,
                orientation,
                is_clipped: self.clips.last().is_some_and(|clip| clip.intersect(placed).area() < placed.area() / 2.0),
            };
            match glyph.as_unicode().unwrap_or(BfString::Char(drawn.character)) {
                BfString::Char('\0') => self.write([drawn.character].into_iter(), drawn),
                BfString::Char(character) => self.write([character].into_iter(), drawn),
                BfString::String(string) => self.write_text(string, drawn),
            }
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.marked.push((self.page.glyphs.len(), properties.and_then(actual_text)));
    }

    fn end_marked_content(&mut self) {
        let Some((start, Some(text))) = self.marked.pop() else { return };
        let drawn = self.page.glyphs.get_mut(start..).unwrap_or_default();
        if drawn.len() == text.chars().count() && !text.contains(char::is_whitespace) {
            drawn.iter_mut().zip(text.chars()).for_each(|(glyph, character)| glyph.character = plain(character));
        } else if (1..=LONGEST_REPLACED).contains(&drawn.len()) && text.chars().count() <= LONGEST_REPLACED {
            let glyph = Glyph { area: Area::around(&*drawn), ..drawn[0] };
            self.page.glyphs.truncate(start);
            self.drew_space = glyph.follows_space;
            self.write_text(text, glyph);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if self.page.rules.len() > MAX_RULES {
            return;
        }
        let is_rule = |area: &Area| area.width().min(area.height()) <= THICKEST_RULE;
        let placed = |bounds: Rect| area(props.transform.transform_rect_bbox(bounds));
        if let DrawMode::Fill(_) = mode {
            // A filled shape is a rule only if it is a thin box. Others are shading, or letters drawn as outlines.
            let shapes = || path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
            if shapes().all(|shape| shape.len() <= 6) {
                self.page.rules.extend(shapes().map(|shape| placed(shape.bounding_box())).filter(is_rule));
            }
        } else {
            let edges = path.segments().filter(|edge| matches!(edge, PathSeg::Line(_)));
            self.page.rules.extend(edges.map(|edge| placed(edge.bounding_box())).filter(is_rule));
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.pictured += props.transform.determinant().abs() * f64::from(image.width()) * f64::from(image.height());
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let bounds = clip.path.bounding_box();
        self.clips.push(self.clips.last().map_or(bounds, |outer| outer.intersect(bounds)));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}

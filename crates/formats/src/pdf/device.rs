//! Records what a page draws, in place of drawing it.

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page;
use hayro_interpret::kurbo::{BezPath, PathEl, PathSeg, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Area, Glyph, Page};
use crate::decoding;

/// Glyphs are measured in these parts of the font size.
const EM: f64 = 1000.0;
/// How far a Japanese glyph's square reaches below the baseline.
const DESCENT: f64 = 120.0;
/// No ruled line is thicker, in points.
const THICKEST_RULE: f32 = 2.5;
/// A scanned page may still carry a page number or a stamp of this many characters.
const STAMP_LENGTH: usize = 24;

pub(super) fn record<'a>(source: &page::Page<'a>, number: usize, cache: &InterpreterCache<'a>) -> Page {
    let (width, height) = source.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let settings = InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let mut context = Context::new(source.initial_transform(true).to_kurbo(), bounds, cache, source.xref(), settings);
    let mut recorder =
        Recorder { page: Page { number, width, height, ..Page::default() }, pictured: 0.0, drew_space: false };
    interpret_page(source, &mut context, &mut recorder);
    let Recorder { mut page, pictured, .. } = recorder;
    page.is_scanned = pictured > bounds.area() / 2.0 && page.glyphs.len() <= STAMP_LENGTH;
    for _ in 0..turns_to_upright(&page.glyphs) {
        turn_anticlockwise(&mut page);
    }
    page
}

/// The quarter turns after which most characters stand to the right of the one before.
fn turns_to_upright(glyphs: &[Glyph]) -> usize {
    let mut steps = [0_usize; 4];
    for (from, to) in glyphs.iter().map(|glyph| glyph.area).tuple_windows() {
        let (across, down) = (to.centre() - from.centre(), to.middle() - from.middle());
        let size = from.width().max(from.height());
        for (turns, (along, aside)) in
            [(across, down), (down, across), (-across, down), (-down, across)].iter().enumerate()
        {
            steps[turns] += usize::from((0.3..1.4).contains(&(along / size)) && aside.abs() < 0.2 * size);
        }
    }
    (0..4).rev().max_by_key(|&turns| steps[turns]).unwrap_or(0)
}

fn turn_anticlockwise(page: &mut Page) {
    let width = page.width;
    for area in page.glyphs.iter_mut().map(|glyph| &mut glyph.area).chain(&mut page.rules) {
        *area = Area { left: area.top, right: area.bottom, top: width - area.right, bottom: width - area.left };
    }
    (page.width, page.height, page.is_turned) = (page.height, width, true);
}

struct Recorder {
    page: Page,
    /// The area that images cover.
    pictured: f64,
    drew_space: bool,
}

impl Recorder {
    /// Shares `area` among the characters of one glyph.
    fn write(&mut self, characters: impl ExactSizeIterator<Item = char>, area: Area) {
        let share = area.width() / characters.len() as f32;
        for (index, character) in characters.enumerate() {
            let left = area.left + share * index as f32;
            let is_space = character.is_whitespace() || character.is_control();
            let follows_space = std::mem::replace(&mut self.drew_space, is_space);
            let area = Area { left, right: left + share, ..area };
            self.page.glyphs.extend((!is_space).then(|| Glyph { character: plain(character), area, follows_space }));
        }
    }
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
            let placed = (props.transform * glyph.transform()).transform_rect_bbox(square);
            if !placed.is_finite() {
                continue;
            }
            match glyph.as_unicode().unwrap_or(BfString::Char(char::REPLACEMENT_CHARACTER)) {
                BfString::Char(character) => self.write([character].into_iter(), area(placed)),
                BfString::String(string) => {
                    self.write(decoding::composed(string.into()).chars().collect_vec().into_iter(), area(placed))
                }
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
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

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}

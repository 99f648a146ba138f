//! Holds a PDF to its limits. A small file can describe far more than fits in memory, by compression, by pages that
//! share a stream or by forms that draw forms, so its instructions are counted before any is carried out.

use std::rc::Rc;

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::content::UntypedIter;
use hayro_interpret::hayro_syntax::object::dict::keys::{CONTENTS, FORM, RESOURCES, SUBTYPE, WIDTH};
use hayro_interpret::hayro_syntax::object::{Array, Name, Object, ObjectIdentifier, Stream};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use rustc_hash::FxHashMap;

use super::PdfProblem;
use super::filters::unpacks_past;
use super::limits::{FILE_LIMIT, MAX_PAGES, MAX_STREAM_BYTES, PAGE_LIMIT, Work};

/// Drawing a form, or keeping one more graphics state, costs as much as this many operators.
const COSTLY_OPERATOR: usize = 50;
/// The interpreter follows forms no deeper.
const DEEPEST_FORM: usize = 50;

pub(super) fn check(pdf: &Pdf) -> Result<(), PdfProblem> {
    if pdf.pages().len() > MAX_PAGES {
        return Err(PdfProblem::TooManyPages);
    }
    let mut counter = Counter::default();
    let mut whole = Work::default();
    for (page, number) in pdf.pages().iter().zip(1..) {
        counter.page = Work::default();
        for stream in contents(page) {
            counter.count(&stream, page.resources(), 1, 0);
            counter.page.check(PAGE_LIMIT, Some(number))?;
        }
        whole.add(counter.page, 1);
        whole.check(FILE_LIMIT, None)?;
    }
    let is_too_large = |object| match object {
        Object::Stream(stream) => !stream.dict().contains_key(WIDTH) && unpacks_past(&stream, MAX_STREAM_BYTES),
        _ => false,
    };
    if pdf.objects().into_iter().any(is_too_large) { Err(PdfProblem::TooLarge) } else { Ok(()) }
}

/// The streams that hold the instructions of `page`.
pub(super) fn contents<'a>(page: &Page<'a>) -> Vec<Stream<'a>> {
    match page.raw().get::<Array<'_>>(CONTENTS) {
        Some(streams) => streams.filter_iter().collect(),
        None => Vec::from_iter(page.raw().get::<Stream<'_>>(CONTENTS)),
    }
}

impl Work {
    fn add(&mut self, more: Self, times: usize) {
        let sum = |now: usize, more: usize| now.saturating_add(more.saturating_mul(times));
        *self = Self {
            bytes: sum(self.bytes, more.bytes),
            operators: sum(self.operators, more.operators),
            text: sum(self.text, more.text),
        };
    }

    fn check(self, limit: Self, page: Option<usize>) -> Result<(), PdfProblem> {
        if self.text > limit.text {
            Err(PdfProblem::TooMuchText { page })
        } else if self.bytes > limit.bytes || self.operators > limit.operators {
            Err(PdfProblem::TooMuchDrawing { page })
        } else {
            Ok(())
        }
    }
}

/// What one stream does by itself, and how often it draws each named object.
#[derive(Default)]
struct Content {
    work: Work,
    drawn: FxHashMap<Vec<u8>, usize>,
}

impl Content {
    fn of(stream: &Stream<'_>) -> Self {
        let mut content = Self::default();
        if unpacks_past(stream, PAGE_LIMIT.bytes as u64) {
            content.work.bytes = usize::MAX;
            return content;
        }
        let data = stream.decoded_data().unwrap_or_default();
        content.work.bytes = data.len();
        let (mut instructions, mut depth, mut deepest) = (UntypedIter::new(&data), 0_usize, 0);
        while content.work.check(PAGE_LIMIT, None).is_ok()
            && let Some(instruction) = instructions.next()
        {
            content.work.operators += 1;
            match (&**instruction.operator, instruction.operands().last()) {
                (b"Tj" | b"'" | b"\"", Some(Object::String(text))) => content.work.text += text.as_bytes().len(),
                (b"TJ", Some(Object::Array(parts))) => content.work.text += parts.iter().map(length).sum::<usize>(),
                (b"Do", Some(Object::Name(name))) => *content.drawn.entry(name.to_vec()).or_default() += 1,
                (b"q", _) => depth += 1,
                (b"Q", _) => depth = depth.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(depth);
        }
        content.work.operators += (1 + deepest) * COSTLY_OPERATOR;
        content
    }
}

fn length(part: Object<'_>) -> usize {
    if let Object::String(text) = part { text.as_bytes().len() } else { 0 }
}

#[derive(Default)]
struct Counter {
    page: Work,
    known: FxHashMap<ObjectIdentifier, Rc<Content>>,
}

impl Counter {
    /// Adds the work of drawing `stream` so many `times`, and says whether the page is still within its limit.
    fn count(&mut self, stream: &Stream<'_>, resources: &Resources<'_>, times: usize, depth: usize) -> bool {
        let content = Rc::clone(self.known.entry(stream.obj_id()).or_insert_with(|| Content::of(stream).into()));
        self.page.add(content.work, times);
        self.page.check(PAGE_LIMIT, None).is_ok()
            && content.drawn.iter().filter(|_| depth < DEEPEST_FORM).all(|(name, &count)| {
                let is_form = |object: &Stream<'_>| object.dict().get::<Name<'_>>(SUBTYPE).as_deref() == Some(FORM);
                resources.get_x_object(&Name::new_unescaped(name)).filter(is_form).is_none_or(|form| {
                    let own = form.dict().get(RESOURCES).map(Resources::new);
                    self.count(&form, own.as_ref().unwrap_or(resources), times.saturating_mul(count), depth + 1)
                })
            })
    }
}

//! Morphemes, from the embedded IPADIC.

use std::cell::RefCell;
use std::sync::LazyLock;

use shingi_dictionary::{Lattice, Word};

use super::is_alphanumeric;
use crate::Span;

/// By context.
static TAGS: LazyLock<Vec<Tags>> = LazyLock::new(|| {
    let tags = |&[pos, detail, subdetail, name_part, conjugation, form]: &[&'static str; 6]| Tags {
        pos: Pos::named(pos),
        detail,
        subdetail,
        is_given_name: name_part == "名",
        conjugation,
        form,
    };
    shingi_dictionary::tags().iter().map(tags).collect()
});

thread_local! {
    static LATTICE: RefCell<Lattice> = RefCell::default();
}

/// IPADIC's top-level part of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pos {
    /// 名詞.
    Noun,
    /// 動詞.
    Verb,
    /// 形容詞.
    Adjective,
    /// 副詞.
    Adverb,
    /// 助詞.
    Particle,
    /// 助動詞.
    Auxiliary,
    /// 接続詞.
    Conjunction,
    /// 接頭詞.
    Prefix,
    /// 連体詞.
    Adnominal,
    /// 記号.
    Symbol,
    /// 感動詞, フィラー and その他.
    Other,
}

impl Pos {
    fn named(name: &str) -> Self {
        match name {
            "名詞" => Self::Noun,
            "動詞" => Self::Verb,
            "形容詞" => Self::Adjective,
            "副詞" => Self::Adverb,
            "助詞" => Self::Particle,
            "助動詞" => Self::Auxiliary,
            "接続詞" => Self::Conjunction,
            "接頭詞" => Self::Prefix,
            "連体詞" => Self::Adnominal,
            "記号" => Self::Symbol,
            _ => Self::Other,
        }
    }
}

#[derive(Debug)]
struct Tags {
    pos: Pos,
    detail: &'static str,
    subdetail: &'static str,
    is_given_name: bool,
    conjugation: &'static str,
    form: &'static str,
}

/// One morpheme.
#[derive(Clone, Copy, Debug)]
pub struct Morpheme<'a> {
    /// As written.
    pub surface: &'a str,
    /// Its place in the tokenised text.
    pub span: Span,
    /// Its part of speech.
    pub pos: Pos,
    tags: &'static Tags,
    word: Word,
}

impl<'a> Morpheme<'a> {
    /// The second level of the part of speech: `サ変接続`, `格助詞`, `非自立`, `数`, or `*`.
    #[inline]
    pub fn detail(&self) -> &'static str {
        self.tags.detail
    }

    /// The third level of the part of speech: `人名`, `助数詞`, or `*`.
    #[inline]
    pub fn subdetail(&self) -> &'static str {
        self.tags.subdetail
    }

    /// Whether it is a person's given name, and not a surname.
    pub fn is_given_name(&self) -> bool {
        self.tags.is_given_name
    }

    /// The conjugation type: `五段・ラ行`, `一段`, or `*`.
    #[inline]
    pub fn conjugation(&self) -> &'static str {
        self.tags.conjugation
    }

    /// The conjugated form: `連用形`, `基本形`, or `*`.
    #[inline]
    pub fn form(&self) -> &'static str {
        self.tags.form
    }

    /// The dictionary form; the surface for an unknown word.
    #[inline]
    pub fn lemma(&self) -> &'a str {
        self.word.lemma().unwrap_or(self.surface)
    }

    /// Whether it is a noun, verb or adjective that carries meaning of its own.
    pub fn is_content(&self) -> bool {
        match self.pos {
            Pos::Noun => !matches!(self.detail(), "非自立" | "代名詞") && self.surface.contains(is_alphanumeric),
            Pos::Verb | Pos::Adjective => {
                self.detail() == "自立" && !matches!(self.lemma(), "する" | "ある" | "なる" | "いる" | "いたす")
            }
            _ => false,
        }
    }
}

/// The morphemes of `text`, without ASCII white space. This is the dearest step of any analysis:
/// tokenise only the sentences that need it, and only once.
pub fn tokenize(text: &str) -> Vec<Morpheme<'_>> {
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let by_context = &TAGS[..];
    LATTICE.with_borrow_mut(|lattice| {
        let mut offset = 0;
        while offset < text.len() {
            let (piece, first) = (first_piece(&text[offset..]), tokens.len());
            tokens.extend(lattice.words_backwards(piece).map(|morpheme| {
                let span = Span::new(morpheme.bytes.start, morpheme.bytes.end).shifted(offset);
                let tags = &by_context[morpheme.context];
                Morpheme { surface: span.slice(text), span, pos: tags.pos, tags, word: morpheme.word }
            }));
            tokens[first..].reverse();
            offset += piece.len();
        }
    });
    tokens
}

/// As much of `text` as a lattice takes, cut after a sentence where it has one.
fn first_piece(text: &str) -> &str {
    if text.len() <= Lattice::LONGEST_TEXT {
        return text;
    }
    let piece = &text[..text.floor_char_boundary(Lattice::LONGEST_TEXT)];
    piece.rfind('。').map_or(piece, |stop| &piece[..stop + '。'.len_utf8()])
}

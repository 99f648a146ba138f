//! Morphemes, from the embedded IPADIC.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use vibrato_rkyv::tokenizer::worker::Worker;
use vibrato_rkyv::{Dictionary, Tokenizer};

use crate::Span;

/// Longer text is cut into pieces, to bound the lattice.
const LONGEST_PIECE: usize = 1 << 13;
/// MeCab's limit on the length of an unknown word.
const LONGEST_UNKNOWN_WORD: usize = 24;

static DICTIONARY: LazyLock<Arc<Dictionary>> = LazyLock::new(|| Arc::new(shingi_dictionary::load()));

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::new(
        Tokenizer::from_shared_dictionary(DICTIONARY.clone())
            .ignore_space(true)
            .expect("IPADIC defines the SPACE category")
            .max_grouping_len(LONGEST_UNKNOWN_WORD)
            .new_worker(),
    );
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
    fn of(features: &str) -> Self {
        match features.as_bytes() {
            bytes if bytes.starts_with("名".as_bytes()) => Self::Noun,
            bytes if bytes.starts_with("助詞".as_bytes()) => Self::Particle,
            bytes if bytes.starts_with("記".as_bytes()) => Self::Symbol,
            bytes if bytes.starts_with("動".as_bytes()) => Self::Verb,
            bytes if bytes.starts_with("助".as_bytes()) => Self::Auxiliary,
            bytes if bytes.starts_with("形".as_bytes()) => Self::Adjective,
            bytes if bytes.starts_with("副".as_bytes()) => Self::Adverb,
            bytes if bytes.starts_with("接続".as_bytes()) => Self::Conjunction,
            bytes if bytes.starts_with("接頭".as_bytes()) => Self::Prefix,
            bytes if bytes.starts_with("連".as_bytes()) => Self::Adnominal,
            _ => Self::Other,
        }
    }
}

/// One morpheme.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// As written.
    pub surface: &'a str,
    /// Its place in the tokenised text.
    pub span: Span,
    /// Its part of speech.
    pub pos: Pos,
    features: &'static str,
}

impl<'a> Token<'a> {
    /// The second level of the part of speech: `サ変接続`, `格助詞`, `非自立`, `数`, or `*`.
    pub fn detail(&self) -> &'static str {
        self.feature(1)
    }

    /// The third level of the part of speech: `人名`, `助数詞`, or `*`.
    pub fn subdetail(&self) -> &'static str {
        self.feature(2)
    }

    /// The conjugation type: `五段・ラ行`, `一段`, or `*`.
    pub fn conjugation(&self) -> &'static str {
        self.feature(4)
    }

    /// The conjugated form: `連用形`, `基本形`, or `*`.
    pub fn form(&self) -> &'static str {
        self.feature(5)
    }

    /// The dictionary form; the surface for an unknown word.
    pub fn lemma(&self) -> &'a str {
        match self.features.rsplit(',').next() {
            Some("*") | None => self.surface,
            Some(lemma) => lemma,
        }
    }

    /// Whether it is a noun, verb or adjective that carries meaning of its own.
    pub fn is_content(&self) -> bool {
        match self.pos {
            Pos::Noun => !matches!(self.detail(), "非自立" | "代名詞") && self.surface.contains(char::is_alphanumeric),
            Pos::Verb | Pos::Adjective => {
                self.detail() == "自立" && !matches!(self.lemma(), "する" | "ある" | "なる" | "いる" | "いたす")
            }
            _ => false,
        }
    }

    fn feature(&self, index: usize) -> &'static str {
        self.features.split(',').nth(index).unwrap_or("*")
    }
}

/// The morphemes of `text`, without ASCII white space. This is the dearest step of any analysis:
/// tokenise only the sentences that need it, and only once.
pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let dictionary: &'static Dictionary = &DICTIONARY;
    let mut tokens = Vec::with_capacity(text.len() / 4);
    WORKER.with_borrow_mut(|worker| {
        let mut offset = 0;
        while offset < text.len() {
            let piece = first_piece(&text[offset..]);
            worker.reset_sentence(piece);
            worker.tokenize();
            tokens.extend(worker.token_iter().map(|token| {
                let bytes = token.range_byte();
                let span = Span::new(bytes.start, bytes.end).shifted(offset);
                let features = word_feature(dictionary, token.word_idx());
                Token { surface: span.slice(text), span, pos: Pos::of(features), features }
            }));
            offset += piece.len();
        }
    });
    tokens
}

fn word_feature(dictionary: &'static Dictionary, word: vibrato_rkyv::dictionary::WordIdx) -> &'static str {
    match dictionary {
        Dictionary::Archived(archived) => archived.word_feature(word),
        Dictionary::Owned { dict, .. } => dict.word_feature(word),
    }
}

fn first_piece(text: &str) -> &str {
    if text.len() <= LONGEST_PIECE {
        return text;
    }
    let piece = &text[..text.floor_char_boundary(LONGEST_PIECE)];
    piece.rfind('。').map_or(piece, |stop| &piece[..stop + '。'.len_utf8()])
}

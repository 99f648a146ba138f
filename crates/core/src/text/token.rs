//! Morphemes, from the embedded IPADIC.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, OnceLock};

use vibrato_rkyv::dictionary::WordIdx;
use vibrato_rkyv::tokenizer::worker::Worker;
use vibrato_rkyv::{Dictionary, Tokenizer};

use crate::Span;

/// Longer text is cut into pieces, to bound the lattice.
const LONGEST_PIECE: usize = 1 << 13;
/// MeCab's limit on the length of an unknown word.
const LONGEST_UNKNOWN_WORD: usize = 24;
/// The size of IPADIC's connection matrix.
const CONTEXTS: usize = 1316;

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

/// The columns of an entry's features that come before its lemma.
#[derive(Debug)]
struct Tags {
    pos: Pos,
    columns: [&'static str; 6],
    /// Their bytes, with the commas.
    length: usize,
}

impl Tags {
    /// In IPADIC, entries with one context id have the same tags, so each id is parsed once.
    fn of(context: u16, word: WordIdx) -> &'static Self {
        static BY_CONTEXT: [OnceLock<Tags>; CONTEXTS] = [const { OnceLock::new() }; CONTEXTS];
        BY_CONTEXT[usize::from(context)].get_or_init(|| {
            let mut parts = features(word).split(',');
            let columns: [&str; 6] = std::array::from_fn(|_| parts.next().unwrap_or("*"));
            Self { pos: Pos::named(columns[0]), columns, length: columns.iter().map(|column| column.len() + 1).sum() }
        })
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
    tags: &'static Tags,
    word: WordIdx,
}

impl<'a> Token<'a> {
    /// The second level of the part of speech: `サ変接続`, `格助詞`, `非自立`, `数`, or `*`.
    #[inline]
    pub fn detail(&self) -> &'static str {
        self.tags.columns[1]
    }

    /// The third level of the part of speech: `人名`, `助数詞`, or `*`.
    #[inline]
    pub fn subdetail(&self) -> &'static str {
        self.tags.columns[2]
    }

    /// The conjugation type: `五段・ラ行`, `一段`, or `*`.
    #[inline]
    pub fn conjugation(&self) -> &'static str {
        self.tags.columns[4]
    }

    /// The conjugated form: `連用形`, `基本形`, or `*`.
    #[inline]
    pub fn form(&self) -> &'static str {
        self.tags.columns[5]
    }

    /// The dictionary form; the surface for an unknown word.
    pub fn lemma(&self) -> &'a str {
        match features(self.word).get(self.tags.length..) {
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
}

/// The morphemes of `text`, without ASCII white space. This is the dearest step of any analysis:
/// tokenise only the sentences that need it, and only once.
pub fn tokenize(text: &str) -> Vec<Token<'_>> {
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
                let word = token.word_idx();
                let tags = Tags::of(token.left_id(), word);
                Token { surface: span.slice(text), span, pos: tags.pos, tags, word }
            }));
            offset += piece.len();
        }
    });
    tokens
}

fn features(word: WordIdx) -> &'static str {
    match &**DICTIONARY {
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

//! Tokens that own their text, so that a sentence can keep them.

use std::borrow::Cow;

use compact_str::CompactString;
use shingi_core::Span;
use shingi_core::text::{Normalized, Pos, tokenize};

use crate::spelling;
use crate::user_dictionary::UserDictionary;
use crate::weights::{combine, hash};

/// One morpheme, with IPADIC's tags.
#[derive(Clone, Debug)]
pub struct Token {
    /// Its place in the document.
    pub span: Span,
    /// Its part of speech.
    pub pos: Pos,
    /// The second level of the part of speech: `サ変接続`, `格助詞`, `非自立`, `数`, or `*`.
    pub detail: &'static str,
    /// The third level of the part of speech: `人名`, `助数詞`, or `*`.
    pub subdetail: &'static str,
    /// The conjugation type: `五段・ラ行`, `一段`, or `*`.
    pub conjugation: &'static str,
    /// The conjugated form: `連用形`, `基本形`, or `*`.
    pub form: &'static str,
    surface: CompactString,
    lemma: CompactString,
    is_content: bool,
    pub(crate) hashes: Hashes,
}

/// What the models see of a token.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hashes {
    /// The surface. All numbers are one word.
    pub word: u32,
    pub lemma: u32,
    /// The three levels of the part of speech.
    pub class: u32,
    /// `class` and the conjugated form.
    pub tag: u32,
}

impl Token {
    fn new(token: &shingi_core::text::Morpheme, span: Span) -> Self {
        let inflects = matches!(token.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary);
        let lemma = if inflects { token.lemma() } else { token.surface };
        // IPADIC lacks the ASCII marks that folding makes, and guesses that they are nouns.
        let is_mark = token.surface.bytes().all(|byte| byte.is_ascii_punctuation() && byte != b'%');
        let (pos, detail) = match token.surface {
            "(" | "[" => (Pos::Symbol, "括弧開"),
            ")" | "]" => (Pos::Symbol, "括弧閉"),
            "," => (Pos::Symbol, "読点"),
            "%" => (Pos::Noun, "接尾"),
            _ if is_mark => (Pos::Symbol, "一般"),
            _ => (token.pos, token.detail()),
        };
        let (subdetail, form) = (token.subdetail(), token.form());
        let word = if detail == "数" { 0 } else { hash(token.surface) };
        let class = class(pos, detail, subdetail);
        let hashes = match inflects {
            true => Hashes { word, lemma: hash(lemma), class, tag: combine([class, hash(form)]) },
            false => Hashes { word, lemma: word, class, tag: class },
        };
        let (surface, lemma, conjugation) = (token.surface.into(), lemma.into(), token.conjugation());
        Self { span, pos, detail, subdetail, conjugation, form, surface, lemma, is_content: token.is_content(), hashes }
    }

    /// A word of the user's dictionary, as a common noun.
    fn of_user(surface: &str, usual: &str, span: Span) -> Self {
        let (pos, detail, word) = (Pos::Noun, "一般", hash(usual));
        let class = class(pos, detail, "*");
        let (surface, lemma, hashes) = (surface.into(), usual.into(), Hashes { word, lemma: word, class, tag: class });
        Self {
            span,
            pos,
            detail,
            subdetail: "*",
            conjugation: "*",
            form: "*",
            surface,
            lemma,
            is_content: true,
            hashes,
        }
    }

    /// As written, but folded.
    #[inline]
    pub fn surface(&self) -> &str {
        &self.surface
    }

    /// The dictionary form. That of the second part of a compound particle is the whole: について for ついて.
    #[inline]
    pub fn lemma(&self) -> &str {
        &self.lemma
    }

    /// The dictionary form in its usual spelling, by which words are compared: 子供 for こども. Function words and
    /// names keep theirs. Compare it with another token's, or with [`spelling::usual`] of a listed word.
    pub fn spelling(&self) -> &str {
        let is_kept =
            matches!(self.pos, Pos::Particle | Pos::Auxiliary) || matches!(self.detail, "非自立" | "固有名詞");
        if is_kept { &self.lemma } else { spelling::usual(&self.lemma) }
    }

    /// Whether it is a noun, verb or adjective that carries meaning of its own.
    pub fn is_content(&self) -> bool {
        self.is_content
    }

    /// Whether it is a verb, an adjective or an auxiliary.
    pub fn inflects(&self) -> bool {
        matches!(self.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary)
    }

    /// Whether it is a comma of any width.
    pub fn is_comma(&self) -> bool {
        self.pos == Pos::Symbol && self.detail == "読点"
    }

    /// 1 for an opening bracket, -1 for a closing one.
    pub fn bracket(&self) -> i32 {
        if self.pos == Pos::Symbol {
            i32::from(self.detail == "括弧開") - i32::from(self.detail == "括弧閉")
        } else {
            0
        }
    }

    /// The bytes of the case particle that a compound particle starts with: the に of について.
    fn leading_particle(&self) -> Option<usize> {
        if self.pos != Pos::Particle || self.subdetail != "連語" {
            return None;
        }
        let particle =
            ["とか", "って", "に", "と", "を"].into_iter().find(|particle| self.surface.starts_with(particle))?;
        (self.surface[particle.len()..].chars().count() > 1).then_some(particle.len())
    }

    /// Keeps only `part` of the surface.
    fn part(&self, part: Span, span: Span) -> Self {
        let surface = part.slice(&self.surface);
        let mut token = Self { span, surface: surface.into(), ..self.clone() };
        token.hashes.word = hash(surface);
        if part.start == 0 {
            (token.lemma, token.hashes.lemma) = (surface.into(), token.hashes.word);
        }
        token
    }
}

fn class(pos: Pos, detail: &str, subdetail: &str) -> u32 {
    combine([pos as u32, hash(detail), hash(subdetail)])
}

/// The tokens of `text`, which starts at `offset` in its document. A compound particle is two, since a bunsetsu
/// ends inside it.
pub(crate) fn tokens(text: &str, offset: usize, dictionary: &UserDictionary) -> Vec<Token> {
    let folded = Normalized::new(text);
    let place = |span: Span| folded.source_span(span).shifted(offset);
    let users_words: Vec<_> = dictionary.find(folded.text()).collect();
    let masked = masked(folded.text(), users_words.iter().map(|&(span, _)| span));
    let mut users_words = users_words.into_iter().peekable();
    let (mut tokens, mut taken) = (Vec::with_capacity(text.len() / 4), 0);
    for found in &tokenize(&masked) {
        while let Some((span, usual)) = users_words.next_if(|(span, _)| span.start < found.span.end) {
            tokens.push(Token::of_user(span.slice(folded.text()), usual, place(span)));
            taken = span.end;
        }
        if found.span.start < taken {
            continue;
        }
        let token = Token::new(found, place(found.span));
        match token.leading_particle() {
            Some(cut) => tokens.extend(
                [Span::new(0, cut), Span::new(cut, found.span.len())]
                    .map(|part| token.part(part, place(part.shifted(found.span.start)))),
            ),
            None => tokens.push(token),
        }
    }
    tokens
}

/// `text` with each of `words` as a Latin letter between spaces, in as many bytes. The tokeniser takes that for a
/// noun, and so reads the particles after it rightly.
fn masked(text: &str, words: impl Iterator<Item = Span>) -> Cow<'_, str> {
    words.fold(Cow::from(text), |mut text, word| {
        text.to_mut().replace_range(word.start..word.end, &format!("{:^1$}", "X", word.len()));
        text
    })
}

//! A checkpoint's tokeniser, from whichever files it ships.

use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokenizers::models::wordpiece::WordPiece;
use tokenizers::normalizers::{BertNormalizer, utils::Lowercase};
use tokenizers::pre_tokenizers::{bert::BertPreTokenizer, whitespace::WhitespaceSplit};
use tokenizers::processors::template::TemplateProcessing;
use tokenizers::{AddedToken, NormalizedString, TruncationParams};

use super::Family;
use super::sentencepiece::SentencePiece;
use super::source::{Source, read_json};
use crate::error::InFile;
use crate::{NeuralError, Result, tell};

/// In a [`Text`], stands for the checkpoint's own mask token.
pub const MASK: &str = "[MASK]";
/// Room for the special tokens and something of each text.
const FEWEST_TOKENS: usize = 8;
/// In characters. Text cut by it still fills an input.
const LONGEST_TOKEN: usize = 16;

/// One text, or a pair.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Text(pub String, pub Option<String>);

impl Text {
    /// One text.
    pub fn single(text: impl Into<String>) -> Self {
        Self(text.into(), None)
    }

    /// Two texts; the longer is cut first.
    pub fn pair(first: impl Into<String>, second: impl Into<String>) -> Self {
        Self(first.into(), Some(second.into()))
    }
}

/// How Japanese BERT cuts text before WordPiece sees it.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Split {
    Morphemes,
    Characters,
}

/// A tokeniser as a trained model stores it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TokenizerFile {
    json: String,
    split: Option<Split>,
}

impl TokenizerFile {
    pub(super) fn read(source: &Source, family: Family) -> Result<Self> {
        let settings: Value =
            source.find("tokenizer_config.json")?.map(|path| read_json::<Value>(&path)).transpose()?.into();
        let lowercase = settings["do_lower_case"].as_bool();
        if let Some(split) = japanese_split(&settings)? {
            let mut tokenizer = word_pieces(&source.require(&["vocab.txt"])?)?;
            tokenizer.with_normalizer(lowercase.unwrap_or(false).then_some(Lowercase))?;
            tokenizer.with_pre_tokenizer(Some(WhitespaceSplit));
            return Self::framed(tokenizer, family, Some(split));
        }
        let path = source.require(match family {
            Family::Bert => &["tokenizer.json", "vocab.txt", "spiece.model"],
            Family::Roberta | Family::T5 => &["tokenizer.json", "spiece.model"],
            Family::Marian => &["source.spm"],
        })?;
        let tokenizer = if path.ends_with("tokenizer.json") {
            return Ok(Self { json: std::fs::read_to_string(&path).in_file(&path)?, split: None });
        } else if path.ends_with("vocab.txt") {
            let mut tokenizer = word_pieces(&path)?;
            let apart = settings["tokenize_chinese_chars"] != false;
            let accents = settings["strip_accents"].as_bool();
            tokenizer.with_normalizer(Some(BertNormalizer::new(true, apart, accents, lowercase.unwrap_or(true))))?;
            tokenizer.with_pre_tokenizer(Some(BertPreTokenizer));
            tokenizer
        } else {
            let mut pieces = SentencePiece::read(&path)?;
            if family == Family::Marian {
                pieces.renumber(read_json(&source.require(&["vocab.json"])?)?);
            }
            pieces.tokenizer(lowercase.unwrap_or(false))?
        };
        Self::framed(tokenizer, family, None)
    }

    /// A T5 tokeniser of `scored` subwords, which are numbered from 3.
    pub fn of_subwords(scored: &[(String, f32)]) -> Result<Self> {
        Self::framed(SentencePiece::of(scored).tokenizer(false)?, Family::T5, None)
    }

    /// Adds the special tokens that `family` sets around its input.
    fn framed(mut tokenizer: tokenizers::Tokenizer, family: Family, split: Option<Split>) -> Result<Self> {
        let (single, pair) = match family {
            Family::T5 | Family::Marian => ("$A </s>", "$A </s> $B </s>"),
            _ if tokenizer.token_to_id("[CLS]").is_none() => ("<s> $A </s>", "<s> $A </s> </s> $B </s>"),
            Family::Bert => ("[CLS] $A [SEP]", "[CLS] $A [SEP] $B:1 [SEP]:1"),
            Family::Roberta => ("[CLS] $A [SEP]", "[CLS] $A [SEP] $B [SEP]"),
        };
        let special = ["<s>", "</s>", "[CLS]", "[SEP]", MASK].into_iter();
        let special = special.filter_map(|token| Some((token, tokenizer.token_to_id(token)?))).collect_vec();
        let mut template = TemplateProcessing::builder();
        template.try_single(single).and_then(|it| it.try_pair(pair)).map_err(tokenizers::Error::from)?;
        let template = template.special_tokens(special.clone()).build().map_err(tokenizers::Error::from)?;
        tokenizer.with_post_processor(Some(template));
        tokenizer.add_special_tokens(special.into_iter().map(|(token, _)| AddedToken::from(token, true)))?;
        Ok(Self { json: tokenizer.to_string(false)?, split })
    }

    /// The tokeniser, cutting each input to `longest` tokens.
    pub fn open(&self, longest: usize) -> Result<Tokenizer> {
        if longest < FEWEST_TOKENS {
            return Err(NeuralError::Usage(format!("an input needs room for at least {FEWEST_TOKENS} tokens")));
        }
        let mut inner = tokenizers::Tokenizer::from_str(&self.json)
            .map_err(|cause| NeuralError::Usage(format!("the model's tokenizer.json cannot be read: {cause}")))?;
        inner
            .with_padding(None)
            .with_truncation(Some(TruncationParams { max_length: longest, ..Default::default() }))?;
        let mask = if inner.token_to_id("<mask>").is_some() { "<mask>" } else { MASK };
        Ok(Tokenizer { inner, split: self.split, mask, longest })
    }
}

fn word_pieces(path: &Path) -> Result<tokenizers::Tokenizer> {
    Ok(tokenizers::Tokenizer::new(WordPiece::from_file(&path.to_string_lossy()).build().in_file(path)?))
}

fn japanese_split(settings: &Value) -> Result<Option<Split>> {
    if settings["subword_tokenizer_type"] == "character" {
        return Ok(Some(Split::Characters));
    }
    match settings["word_tokenizer_type"].as_str() {
        None | Some("basic") => Ok(None),
        Some("mecab") => {
            if let Some(other) = settings["mecab_kwargs"]["mecab_dic"].as_str().filter(|&name| name != "ipadic") {
                tell(format_args!("warning: this model was pretrained on {other}'s words, and is given IPADIC's"));
            }
            Ok(Some(Split::Morphemes))
        }
        Some(other) => Err(NeuralError::Usage(format!("this model splits words with {other}; only MeCab is built in"))),
    }
}

/// The ids of a [`Text`], and which of its two texts each belongs to.
pub(crate) struct Tokens {
    pub ids: Vec<u32>,
    pub types: Vec<u32>,
}

pub(crate) struct Tokenizer {
    inner: tokenizers::Tokenizer,
    split: Option<Split>,
    mask: &'static str,
    longest: usize,
}

impl Tokenizer {
    pub fn encode(&self, Text(first, second): &Text) -> Result<Tokens> {
        let encoding = match second {
            None => self.inner.encode_fast(self.prepare(first), true)?,
            Some(second) => self.inner.encode_fast((self.prepare(first), self.prepare(second)), true)?,
        };
        Ok(Tokens { ids: encoding.get_ids().to_vec(), types: encoding.get_type_ids().to_vec() })
    }

    pub fn decode(&self, ids: &[u32]) -> Result<String> {
        Ok(self.inner.decode(ids, true)?)
    }

    fn prepare(&self, text: &str) -> String {
        // Truncation pairs every overflowing piece of one text with every piece of the other, so cut first.
        let text = shingi_core::text::head(text.trim(), self.longest.saturating_mul(LONGEST_TOKEN));
        let Some(split) = self.split else { return text.replace(MASK, self.mask) };
        let words = |part: &str| {
            let mut part = NormalizedString::from(part);
            match split {
                Split::Morphemes => {
                    shingi_core::text::tokenize(part.nfkc().get()).iter().map(|it| it.surface).join(" ")
                }
                Split::Characters => part.nfkc().get().chars().join(" "),
            }
        };
        text.split(MASK).map(words).join(&format!(" {} ", self.mask))
    }
}

//! SentencePiece unigram models, which many Japanese checkpoints ship in place of a `tokenizer.json`.

use std::collections::HashMap;
use std::path::Path;

use prost::Message;
use tokenizers::decoders::{byte_fallback::ByteFallback, sequence::Sequence as Decoders};
use tokenizers::models::unigram::Unigram;
use tokenizers::normalizers::replace::{Replace, ReplacePattern};
use tokenizers::normalizers::{NFKC, Precompiled, Sequence, Strip, utils::Lowercase};
use tokenizers::pre_tokenizers::metaspace::{Metaspace, PrependScheme};
use tokenizers::{AddedToken, NormalizerWrapper, Tokenizer};

use crate::error::InFile;
use crate::{NeuralError, Result};

const UNIGRAM: i32 = 1;
// The kinds of piece.
const NORMAL: i32 = 1;
const UNKNOWN: i32 = 2;
const CONTROL: i32 = 3;
const BYTE: i32 = 6;
/// The score of a piece that is there only to be decoded.
const NEVER: f32 = -1e4;

#[derive(Clone, PartialEq, Message)]
pub(super) struct SentencePiece {
    #[prost(message, repeated, tag = "1")]
    pieces: Vec<Piece>,
    #[prost(message, required, tag = "2")]
    trainer: TrainerSpec,
    #[prost(message, required, tag = "3")]
    normalizer: NormalizerSpec,
}

#[derive(Clone, PartialEq, Message)]
struct Piece {
    #[prost(string, tag = "1")]
    text: String,
    #[prost(float, tag = "2")]
    score: f32,
    #[prost(int32, tag = "3")]
    kind: i32,
}

#[derive(Clone, PartialEq, Message)]
struct TrainerSpec {
    #[prost(int32, optional, tag = "3")]
    model_type: Option<i32>,
}

#[derive(Clone, PartialEq, Message)]
struct NormalizerSpec {
    #[prost(bytes = "vec", tag = "2")]
    character_map: Vec<u8>,
    #[prost(bool, optional, tag = "3")]
    add_dummy_prefix: Option<bool>,
}

impl SentencePiece {
    pub fn read(path: &Path) -> Result<Self> {
        let model = Self::decode(&std::fs::read(path).in_file(path)?[..]).in_file(path)?;
        if model.trainer.model_type.is_some_and(|kind| kind != UNIGRAM) {
            return Err(NeuralError::file(path, "only unigram SentencePiece models are read; supply a tokenizer.json"));
        }
        Ok(model)
    }

    /// A model of `scored` pieces, after T5's padding, end and unknown tokens.
    pub fn of(scored: &[(String, f32)]) -> Self {
        let special = [("<pad>", CONTROL), ("</s>", CONTROL), ("<unk>", UNKNOWN)];
        let special = special.map(|(text, kind)| Piece { text: text.to_owned(), score: 0.0, kind });
        let pieces = scored.iter().map(|(text, score)| Piece { text: text.clone(), score: *score, kind: NORMAL });
        let normalizer = NormalizerSpec { add_dummy_prefix: Some(false), ..Default::default() };
        Self { pieces: special.into_iter().chain(pieces).collect(), normalizer, ..Default::default() }
    }

    /// Numbers the pieces by Marian's `vocab.json`, which holds those of the target language too.
    pub fn renumber(&mut self, ids: HashMap<String, usize>) {
        let mut known: HashMap<String, Piece> =
            self.pieces.drain(..).map(|piece| (piece.text.clone(), piece)).collect();
        let mut ids: Vec<_> = ids.into_iter().collect();
        ids.sort_by_key(|&(_, id)| id);
        let piece = |(text, _)| known.remove(&text).unwrap_or(Piece { text, score: NEVER, kind: NORMAL });
        self.pieces = ids.into_iter().map(piece).collect();
    }

    pub fn tokenizer(&self, lowercase: bool) -> Result<Tokenizer> {
        let scored = self.pieces.iter().map(|piece| (piece.text.clone(), piece.score.into())).collect();
        let position = |kind| self.pieces.iter().position(|piece| piece.kind == kind);
        let mut tokenizer = Tokenizer::new(Unigram::from(scored, position(UNKNOWN), position(BYTE).is_some())?);
        let mut steps: Vec<NormalizerWrapper> = vec![
            match &self.normalizer.character_map[..] {
                [] => NFKC.into(),
                map => Precompiled::from(map).map_err(tokenizers::Error::from)?.into(),
            },
            Strip::new(true, true).into(),
            Replace::new(ReplacePattern::Regex(r"\s+".into()), " ")?.into(),
        ];
        steps.extend(lowercase.then_some(Lowercase.into()));
        let prefixed = self.normalizer.add_dummy_prefix != Some(false);
        let spaces = Metaspace::new('▁', if prefixed { PrependScheme::Always } else { PrependScheme::Never }, true);
        tokenizer.with_normalizer(Some(Sequence::new(steps)))?;
        tokenizer.with_pre_tokenizer(Some(spaces.clone()));
        tokenizer.with_decoder(Some(Decoders::new(vec![ByteFallback::new().into(), spaces.into()])));
        let special = self.pieces.iter().filter(|piece| matches!(piece.kind, UNKNOWN | CONTROL));
        tokenizer.add_special_tokens(special.map(|piece| AddedToken::from(&piece.text, true)))?;
        Ok(tokenizer)
    }
}

//! A trained model on disk, with all that is needed to know what it is.
//!
//! The layout is [`MAGIC`], a checksum of the rest, then the [`Card`] and the weights in postcard.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// The first bytes of every model file.
pub const MAGIC: &[u8; 12] = b"shingi-model";

/// A model that can be saved.
pub trait Model: Serialize + DeserializeOwned {
    /// Names the model and its file: `roles`.
    const KIND: &'static str;
    /// Raised whenever the stored fields or the features change.
    const VERSION: u32;
}

/// How a model was made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The classes, in the order of the weights.
    pub labels: Vec<String>,
    /// The training settings.
    pub settings: String,
    /// The seed of any random choice.
    pub seed: u64,
    /// The [`fingerprint`] of the training data.
    pub data: u64,
}

/// What a model file says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// [`Model::KIND`].
    pub kind: String,
    /// [`Model::VERSION`].
    pub version: u32,
    /// The hash of the dictionary it was trained with.
    pub dictionary: u64,
    /// How it was made.
    pub provenance: Provenance,
}

/// Why a model cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ModelError {
    /// The file.
    pub file: String,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a model file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The system refused.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// It is some other file.
    #[error("not a shingi model file")]
    NotAModel,
    /// It was cut short or changed.
    #[error("the model file is damaged")]
    Damaged,
    /// It is for another job.
    #[error("this is a `{0}` model, where a `{1}` model is needed")]
    Kind(String, &'static str),
    /// It is from another release.
    #[error("the model has format version {0}, and this release reads version {1}")]
    Version(u32, u32),
    /// Its tokens differ from ours.
    #[error("the model was trained with another dictionary")]
    Dictionary,
}

/// A hash of training data.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    let mut hasher = Xxh3::new();
    parts.into_iter().for_each(|part| hasher.update(part.as_ref()));
    hasher.digest()
}

/// For `#[serde(serialize_with)]`: writes a map in order of key, so that one model is always the same bytes.
pub fn in_order<K: Ord + Serialize, V: Serialize, S: Serializer>(
    map: &FxHashMap<K, V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    map.iter().collect::<BTreeMap<_, _>>().serialize(serializer)
}

/// Writes `model` into `folder`, which is made if need be, as `KIND.model`.
pub fn save<M: Model>(folder: &Path, model: &M, provenance: Provenance) -> Result<(), ModelError> {
    let path = folder.join(M::KIND).with_extension("model");
    let card = Card {
        kind: M::KIND.to_owned(),
        version: M::VERSION,
        dictionary: shingi_core::dictionary_fingerprint(),
        provenance,
    };
    let write = || {
        let body = postcard::to_stdvec(&(card, model)).map_err(std::io::Error::other)?;
        std::fs::create_dir_all(folder)?;
        shingi_core::atomic::write_bytes(&path, &[&MAGIC[..], &xxh3_64(&body).to_le_bytes(), &body].concat())
    };
    write().map_err(|cause| ModelError { file: path.display().to_string(), cause: cause.into() })
}

/// Whether `folder` has a model of this kind.
pub fn is_in<M: Model>(folder: &Path) -> bool {
    folder.join(M::KIND).with_extension("model").exists()
}

/// Reads the model that [`save`] wrote into `folder`.
pub fn load<M: Model>(folder: &Path) -> Result<M, ModelError> {
    let path = folder.join(M::KIND).with_extension("model");
    let model = std::fs::read(&path).map_err(Cause::from).and_then(|bytes| decode(&bytes));
    model.map_err(|cause| ModelError { file: path.display().to_string(), cause })
}

/// Reads a model from the bytes of its file, as for one that is embedded.
pub fn decode<M: Model>(bytes: &[u8]) -> Result<M, Cause> {
    let (checksum, body) =
        bytes.strip_prefix(MAGIC).ok_or(Cause::NotAModel)?.split_first_chunk().ok_or(Cause::Damaged)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(Cause::Damaged);
    }
    let (card, weights) = postcard::take_from_bytes::<Card>(body).map_err(|_| Cause::Damaged)?;
    if card.kind != M::KIND {
        Err(Cause::Kind(card.kind, M::KIND))
    } else if card.version != M::VERSION {
        Err(Cause::Version(card.version, M::VERSION))
    } else if card.dictionary != shingi_core::dictionary_fingerprint() {
        Err(Cause::Dictionary)
    } else {
        postcard::from_bytes(weights).map_err(|_| Cause::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Toy<const VERSION: u32>(Vec<f32>);

    impl<const VERSION: u32> Model for Toy<VERSION> {
        const KIND: &'static str = "toy";
        const VERSION: u32 = VERSION;
    }

    #[test]
    fn a_model_comes_back_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path(), &Toy::<2>(vec![0.5]), Provenance::default()).unwrap();
        assert_eq!(load::<Toy<2>>(folder.path()).unwrap(), Toy(vec![0.5]));
        assert!(matches!(load::<Toy<1>>(folder.path()).unwrap_err().cause, Cause::Version(2, 1)));
        let bytes = std::fs::read(folder.path().join("toy.model")).unwrap();
        assert!((0..bytes.len()).all(|length| decode::<Toy<2>>(&bytes[..length]).is_err()));
    }
}

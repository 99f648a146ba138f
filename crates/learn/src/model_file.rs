//! A trained model on disk, with all that is needed to know what it is.
//!
//! The layout is [`MAGIC`], a checksum of the rest, then in postcard the [`Card`], the weights and any
//! [`Model::probe`].

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// The first bytes of every model file.
pub const MAGIC: &[u8; 12] = b"shingi-model";
/// The version of the layout.
const VERSION: u32 = 1;
/// How far a score may drift between processors.
const TOLERANCE: f32 = 1e-3;

/// A model that can be saved.
pub trait Model: Serialize + DeserializeOwned {
    /// Names the model and its file: `roles`.
    const KIND: &'static str;
    /// The arguments of `shingi task train` that make it.
    const TRAINED_BY: &'static str = "TASK --method METHOD";

    /// Its raw scores on the [probe](crate::probe). They are saved with it, and a release in which it scores
    /// otherwise computes other features, so it is refused there. A model that takes no features has none.
    fn probe(&self) -> Vec<f32> {
        Vec::new()
    }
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
    /// The version of the layout.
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
    /// This release computes other features or tokens than the model learnt from.
    #[error(
        "the model is outdated: this release computes other features than it learnt from; train it again with \
         `shingi task train {0} --input FILE… --model DIR`"
    )]
    Outdated(&'static str),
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
        version: VERSION,
        dictionary: shingi_core::dictionary_fingerprint(),
        provenance,
    };
    let write = || {
        let mut body = postcard::to_stdvec(&(card, model)).map_err(std::io::Error::other)?;
        body.extend(model.probe().into_iter().flat_map(f32::to_le_bytes));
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
    ModelFiles::read(folder, &[M::KIND])?.model()
}

/// Reads a model that is in the binary. A test, and not every start, tries it on the probe.
pub fn embedded<M: Model>(bytes: &[u8]) -> Result<M, Cause> {
    Ok(parse(bytes)?.0)
}

/// Some of the files of a model folder, in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelFiles {
    /// The folder that they came from.
    pub folder: String,
    /// The content of each, by [`Model::KIND`].
    pub files: BTreeMap<String, Vec<u8>>,
}

impl ModelFiles {
    /// Reads those of `kinds` that `folder` has.
    pub fn read(folder: &Path, kinds: &[&str]) -> Result<Self, ModelError> {
        let mut found = Self { folder: folder.display().to_string(), files: BTreeMap::new() };
        for &kind in kinds {
            match std::fs::read(folder.join(kind).with_extension("model")) {
                Ok(content) => drop(found.files.insert(kind.to_owned(), content)),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => return Err(found.error(kind, cause.into())),
            }
        }
        Ok(found)
    }

    /// The model of its kind.
    pub fn model<M: Model>(&self) -> Result<M, ModelError> {
        let absent = || std::io::Error::new(ErrorKind::NotFound, "there is no such file").into();
        let content = self.files.get(M::KIND).ok_or_else(absent);
        content.and_then(|content| decode(content)).map_err(|cause| self.error(M::KIND, cause))
    }

    fn error(&self, kind: &str, cause: Cause) -> ModelError {
        ModelError { file: Path::new(&self.folder).join(kind).with_extension("model").display().to_string(), cause }
    }
}

fn decode<M: Model>(bytes: &[u8]) -> Result<M, Cause> {
    let (model, saved) = parse::<M>(bytes)?;
    let (saved, scores) = (saved.as_chunks().0, model.probe());
    let is_near = |(&then, now): (&[u8; 4], &f32)| (f32::from_le_bytes(then) - now).abs() <= TOLERANCE;
    let is_current = saved.len() == scores.len() && saved.iter().zip(&scores).all(is_near);
    if is_current { Ok(model) } else { Err(Cause::Outdated(M::TRAINED_BY)) }
}

/// The model, and the bytes of its saved scores.
fn parse<M: Model>(bytes: &[u8]) -> Result<(M, &[u8]), Cause> {
    let (checksum, body) =
        bytes.strip_prefix(MAGIC).ok_or(Cause::NotAModel)?.split_first_chunk().ok_or(Cause::Damaged)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(Cause::Damaged);
    }
    let (card, weights) = postcard::take_from_bytes::<Card>(body).map_err(|_| Cause::Damaged)?;
    if card.kind != M::KIND {
        Err(Cause::Kind(card.kind, M::KIND))
    } else if card.version != VERSION || card.dictionary != shingi_core::dictionary_fingerprint() {
        Err(Cause::Outdated(M::TRAINED_BY))
    } else {
        // The checksum is true, so weights that do not parse have the fields of another release.
        postcard::take_from_bytes(weights).map_err(|_| Cause::Outdated(M::TRAINED_BY))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its one feature is worth `FEATURE`.
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Toy<const FEATURE: u8>(f32);

    impl<const FEATURE: u8> Model for Toy<FEATURE> {
        const KIND: &'static str = "toy";
        const TRAINED_BY: &'static str = "toys";

        fn probe(&self) -> Vec<f32> {
            vec![self.0 * f32::from(FEATURE)]
        }
    }

    #[test]
    fn a_model_comes_back_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path(), &Toy::<2>(0.5), Provenance::default()).unwrap();
        assert_eq!(load::<Toy<2>>(folder.path()).unwrap(), Toy(0.5));
        let bytes = std::fs::read(folder.path().join("toy.model")).unwrap();
        assert!((0..bytes.len()).all(|length| decode::<Toy<2>>(&bytes[..length]).is_err()));
    }

    #[test]
    fn a_model_without_features_opens_as_the_first_release_wrote_it() {
        #[derive(Serialize, Deserialize)]
        struct Design(u8);
        impl Model for Design {
            const KIND: &'static str = "net";
        }
        let dictionary = postcard::to_stdvec(&shingi_core::dictionary_fingerprint()).unwrap();
        // The kind, version 1, the dictionary, an empty provenance, and the design.
        let body = [b"\x03net\x01", &dictionary[..], &[0, 0, 0, 0, 7]].concat();
        assert_eq!(decode::<Design>(&[&MAGIC[..], &xxh3_64(&body).to_le_bytes(), &body].concat()).unwrap().0, 7);
    }

    #[test]
    fn a_changed_feature_outdates_a_model_and_the_refusal_says_how_to_train_it() {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path(), &Toy::<2>(0.5), Provenance::default()).unwrap();
        let refusal = load::<Toy<3>>(folder.path()).unwrap_err().to_string();
        assert!(refusal.contains("toy.model") && refusal.contains("`shingi task train toys --input"), "{refusal}");
    }
}

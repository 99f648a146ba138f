//! A checkpoint's tensors, under the names that the networks here ask for.

use std::collections::HashMap;
use std::path::Path;

use candle_core::pickle::{self, Object, Stack};
use candle_core::{Device, Tensor, bail};

use crate::error::InFile;
use crate::{Result, store};

/// The pickled number that opens a PyTorch file from before version 1.6.
const UNZIPPED_MAGIC: &[u8] = b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.";

pub(super) fn read(path: &Path) -> Result<HashMap<String, Tensor>> {
    let tensors = if path.extension().is_some_and(|extension| extension == "bin") {
        match std::fs::read(path).in_file(path)?.strip_prefix(UNZIPPED_MAGIC) {
            Some(bytes) => read_unzipped(bytes).in_file(path)?,
            None => pickle::read_all(path).in_file(path)?,
        }
    } else {
        store::read_tensors(path)?.into_iter().collect()
    };
    Ok(tensors.into_iter().map(|(name, tensor)| (plain_name(&name), tensor)).collect())
}

/// `name` without the prefix of a model with a head, and in today's spelling.
fn plain_name(name: &str) -> String {
    let name = ["bert.", "roberta.", "model."].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    name.replace(".gamma", ".weight").replace(".beta", ".bias").replace("encoder.embed_tokens", "shared")
}

/// The older format, in which the first Japanese BERT and most Marian models were published: pickles of
/// version, platform, tensors and storage keys, then each storage after its count of elements.
/// Pickles are parsed, never executed.
fn read_unzipped(mut bytes: &[u8]) -> candle_core::Result<Vec<(String, Tensor)>> {
    let mut next = || {
        let mut stack = Stack::empty();
        stack.read_loop(&mut bytes)?;
        stack.finalize()
    };
    let (_, _, Object::Dict(entries), Object::List(keys)) = (next()?, next()?, next()?, next()?) else {
        bail!("not a dictionary of tensors")
    };
    let infos = entries.into_iter().filter_map(|(name, value)| value.into_tensor_info(name, Path::new("")).transpose());
    let infos = infos.collect::<candle_core::Result<Vec<_>>>()?;
    let mut tensors = Vec::new();
    for key in keys {
        let key = format!("/{}", key.unicode()?);
        let views: Vec<_> = infos.iter().filter(|info| info.path == key).collect();
        let Some(first) = views.first() else { bail!("a storage belongs to no tensor") };
        let element = first.dtype.size_in_bytes();
        let split = bytes.get(8..).and_then(|rest| rest.split_at_checked(first.storage_size.checked_mul(element)?));
        let Some((storage, rest)) = split else { bail!("the file is cut short") };
        bytes = rest;
        let storage = Tensor::from_raw_buffer(storage, first.dtype, &[first.storage_size], &Device::Cpu)?;
        for view in views {
            let values = storage.narrow(0, view.layout.start_offset() / element, view.layout.shape().elem_count())?;
            let tensor = match *view.layout.dims() {
                _ if view.layout.is_contiguous() => values.reshape(view.layout.shape())?,
                [rows, columns] if view.layout.is_fortran_contiguous() => values.reshape((columns, rows))?.t()?,
                _ => bail!("`{}` is not stored contiguously", view.name),
            };
            tensors.push((view.name.clone(), tensor));
        }
    }
    Ok(tensors)
}

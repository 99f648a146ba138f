//! IPADIC, compiled and embedded for shingi.

use vibrato_rkyv::Dictionary;

/// Identifies the dictionary in model files: a model's features depend on its tokens.
pub const HASH: u64 = include!(concat!(env!("OUT_DIR"), "/hash.rs"));

/// The archive is read in place, which needs this alignment.
#[repr(C, align(16))]
struct Aligned<Bytes: ?Sized>(Bytes);

static IPADIC: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/ipadic.dic")));

/// The embedded dictionary. Nothing is copied, so this takes no time.
#[allow(unsafe_code)]
pub fn load() -> Dictionary {
    // SAFETY: the bytes are static, and the test below validates them. Validating at every start
    // would cost more than a small report does.
    unsafe { Dictionary::from_bytes_unchecked(&IPADIC.0) }.expect("the embedded dictionary has a valid header")
}

#[cfg(test)]
mod tests {
    #[test]
    fn embedded_bytes_are_a_valid_archive() {
        assert!(vibrato_rkyv::Dictionary::from_static_bytes(&super::IPADIC.0).is_ok());
    }
}

//! The size of a packed stream. The interpreter undoes all its filters at once and without a limit, which is what
//! must not happen before the size is known.

use std::borrow::Cow;
use std::io::{self, Write};

use hayro_interpret::hayro_syntax::Filter;
use hayro_interpret::hayro_syntax::object::dict::keys::{DECODE_PARMS, DP, EARLY_CHANGE};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Object, Stream};
use weezl::BitOrder;
use weezl::decode::Decoder;

/// Whether `stream` is larger than `limit` bytes after any of its filters.
pub(super) fn unpacks_past(stream: &Stream<'_>, limit: u64) -> bool {
    let (filters, mut data) = (stream.filters(), stream.raw_data());
    if filters.iter().fold(data.len() as u64, |size, &filter| size.saturating_mul(most_growth(filter))) <= limit {
        return false;
    }
    for (at, filter) in filters.iter().enumerate() {
        let mut out = Bounded { kept: (at + 1 < filters.len()).then(Vec::new), size: 0, limit };
        // The interpreter uses as much of a damaged stream as unpacks, so that much counts.
        let _ = match filter {
            Filter::FlateDecode => io::copy(&mut flate2::read::ZlibDecoder::new(&*data), &mut out).map(drop),
            Filter::LzwDecode => lzw_decoder(stream, at).into_stream(&mut out).decode_all(&*data).status,
            Filter::RunLengthDecode => undo_run_length(&data, &mut out),
            Filter::Ascii85Decode => out.write_all(&from_ascii85(&data)),
            Filter::AsciiHexDecode => out.write_all(&from_hex(&data)),
            _ => return false,
        };
        if out.size > limit {
            return true;
        }
        data = Cow::Owned(out.kept.unwrap_or_default());
    }
    false
}

/// The most that `filter` multiplies the size by.
fn most_growth(filter: Filter) -> u64 {
    match filter {
        Filter::LzwDecode => 4096,
        Filter::FlateDecode => 1032,
        Filter::RunLengthDecode => 64,
        Filter::Ascii85Decode => 4,
        _ => 1,
    }
}

/// Counts what is written, and fails past the limit.
struct Bounded {
    /// The bytes, if another filter follows.
    kept: Option<Vec<u8>>,
    size: u64,
    limit: u64,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.size += bytes.len() as u64;
        if self.size > self.limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.kept.as_mut().map_or(Ok(bytes.len()), |kept| kept.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The decoder for the filter at index `at`.
fn lzw_decoder(stream: &Stream<'_>, at: usize) -> Decoder {
    let parameters = [DP, DECODE_PARMS].into_iter().find_map(|key| {
        let listed = || stream.dict().get::<Array<'_>>(key)?.iter::<Object<'_>>().nth(at)?.into_dict();
        stream.dict().get::<Dict<'_>>(key).or_else(listed)
    });
    match parameters.and_then(|parameters| parameters.get::<u8>(EARLY_CHANGE)) {
        Some(0) => Decoder::new(BitOrder::Msb, 8),
        _ => Decoder::with_tiff_size_switch(BitOrder::Msb, 8),
    }
}

fn undo_run_length(mut packed: &[u8], out: &mut impl Write) -> io::Result<()> {
    loop {
        packed = match *packed {
            [length @ 0..=127, ref rest @ ..] => {
                let (copied, rest) = rest.split_at(rest.len().min(usize::from(length) + 1));
                out.write_all(copied)?;
                rest
            }
            [length @ 129..=255, byte, ref rest @ ..] => {
                out.write_all(&[byte; 128][..257 - usize::from(length)])?;
                rest
            }
            _ => return Ok(()),
        };
    }
}

fn from_hex(text: &[u8]) -> Vec<u8> {
    let letters = text.iter().take_while(|&&byte| byte != b'>');
    let digits: Vec<u8> = letters.filter_map(|&byte| Some(char::from(byte).to_digit(16)? as u8)).collect();
    digits.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect()
}

fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let letters = text.iter().take_while(|&&byte| byte != b'~').filter(|byte| byte.is_ascii_graphic());
    let digits: Vec<u8> =
        letters.flat_map(|byte| if *byte == b'z' { b"!!!!!" } else { std::slice::from_ref(byte) }).copied().collect();
    let word = |group: &[u8]| {
        let padded = group.iter().chain(b"uuuu").take(5);
        let value = padded.fold(0_u32, |sum, digit| sum.wrapping_mul(85).wrapping_add((digit - b'!').into()));
        value.to_be_bytes().into_iter().take(group.len() - 1)
    };
    digits.chunks(5).flat_map(word).collect()
}

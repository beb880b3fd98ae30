//! Decompression that stops at the size which the file declared.

use std::io::Read;

use crate::error::{Error, Result};

/// Exactly `size` bytes, unpacked by `method`: `zlib`, `gzip` or `zstd`.
pub fn unpack(method: &str, packed: &[u8], size: usize) -> Result<Vec<u8>> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::invalid(format_args!("the {method} data is damaged: {cause}"))
    };
    let decoder: Box<dyn Read> = match method {
        // Tiled tells these two apart by their first bytes, whichever the file names.
        "zlib" | "gzip" if packed.starts_with(&[0x1f, 0x8b]) => {
            Box::new(flate2::bufread::GzDecoder::new(packed))
        }
        "zlib" | "gzip" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?,
        ),
        _ => return Err(Error::invalid(format_args!("the compression {method:?} is unknown"))),
    };
    let mut bytes = Vec::new();
    decoder.take(size as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    match bytes.len() {
        found if found == size => Ok(bytes),
        found if found > size => Err(damaged(&format_args!("it holds more than {size} bytes"))),
        found => Err(damaged(&format_args!("it holds {found} bytes instead of {size}"))),
    }
}

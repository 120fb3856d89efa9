//! Compressing output piece by piece. Both formats allow independent pieces to be joined.

use std::io::{self, Write};

/// A compression format for output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// gzip, as several members.
    Gzip,
    /// Zstandard, as several frames.
    Zstd,
}

impl Compression {
    /// Uses low levels: higher ones gain little on digits, and would be slower than solving.
    pub(crate) fn compress(self, text: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Compression::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(2));
                encoder.write_all(text)?;
                encoder.finish()
            }
            Compression::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(1)?;
                compressor.include_checksum(true)?;
                compressor.compress(text)
            }
        }
    }
}

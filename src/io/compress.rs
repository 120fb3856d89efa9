//! Compressing output piece by piece. Both formats allow independent pieces to be joined.

use std::io;

use libdeflater::CompressionLvl;

/// The library's `fastest` is level 0, which only stores.
const GZIP_LEVEL: CompressionLvl = match CompressionLvl::new(1) {
    Ok(level) => level,
    Err(_) => unreachable!(),
};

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
                let mut compressor = libdeflater::Compressor::new(GZIP_LEVEL);
                let mut member = vec![0; compressor.gzip_compress_bound(text.len())];
                let len = compressor.gzip_compress(text, &mut member).map_err(io::Error::other)?;
                member.truncate(len);
                Ok(member)
            }
            Compression::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(1)?;
                compressor.include_checksum(true)?;
                compressor.compress(text)
            }
        }
    }
}

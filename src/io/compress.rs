//! Compressing output piece by piece. Both formats allow independent pieces to be joined.

use std::cell::RefCell;
use std::io;

use libdeflater::CompressionLvl;

/// The library's `fastest` is level 0, which only stores.
const GZIP_LEVEL: CompressionLvl = match CompressionLvl::new(1) {
    Ok(level) => level,
    Err(_) => unreachable!(),
};

thread_local! {
    /// libdeflate writes into initialised memory, and zeroing that afresh for each piece would empty the cache.
    static MEMBER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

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
    pub(crate) fn ending(self) -> &'static str {
        match self {
            Compression::Gzip => ".gz",
            Compression::Zstd => ".zst",
        }
    }

    /// Replaces some text with its compressed form. Uses low levels: higher ones gain little on digits, and
    /// would be slower than solving.
    pub(crate) fn compress(self, text: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Compression::Gzip => MEMBER.with_borrow_mut(|member| {
                let mut compressor = libdeflater::Compressor::new(GZIP_LEVEL);
                member.resize(compressor.gzip_compress_bound(text.len()), 0);
                let len = compressor.gzip_compress(text, member).map_err(io::Error::other)?;
                member[..len].clone_into(text);
                Ok(())
            }),
            Compression::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(1)?;
                compressor.include_checksum(true)?;
                compressor.compress(text)?.clone_into(text);
                Ok(())
            }
        }
    }

    /// Writes some text as a piece of its own.
    pub(crate) fn write(self, text: &[u8], output: &mut dyn io::Write) -> io::Result<()> {
        let mut piece = text.to_vec();
        self.compress(&mut piece)?;
        output.write_all(&piece)
    }
}

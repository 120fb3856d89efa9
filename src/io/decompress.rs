//! Decompressors, each known by the first bytes of its input.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

/// The largest window that `zstd --long` writes.
const ZSTD_WINDOW_LOG: u32 = 31;

/// Inflating slows down by a fifth when it gets its input in small parts.
const DEFLATE_INPUT: usize = 1 << 18;

pub(crate) type Reader<'a> = Box<dyn Read + Send + 'a>;

type Unwrap = for<'a> fn(Reader<'a>) -> io::Result<Reader<'a>>;

/// How to take the outer wrapping off bytes that start like this, if they have one.
pub(super) fn unwrapper(start: &[u8]) -> Option<Unwrap> {
    Some(match start {
        [0x1F, 0x8B, ..] => |inner| Ok(explained("gzip", GzipMembers::new(inner))),
        _ if is_zstd(start) => |inner| Ok(explained("zstd", zstd_stream(inner)?)),
        [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => {
            |inner| Ok(explained("xz", liblzma::read::XzDecoder::new_multi_decoder(inner)))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            |inner| Ok(explained("bzip2", bzip2::read::MultiBzDecoder::new(inner)))
        }
        _ => return None,
    })
}

pub(super) fn is_zstd(start: &[u8]) -> bool {
    matches!(start, [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
}

pub(super) fn zstd_stream(inner: Reader<'_>) -> io::Result<Reader<'_>> {
    let mut decoder = zstd::Decoder::new(inner)?;
    decoder.window_log_max(ZSTD_WINDOW_LOG)?;
    Ok(Box::new(decoder))
}

/// Inflates and checks a bare deflate stream, by giving it gzip's header and trailer (RFC 1952).
pub(super) fn inflated<'a>(
    deflated: impl Read + Send + 'a,
    checksum: u32,
    len: u64,
) -> impl Read + Send + 'a {
    let header: &[u8] = &[0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0];
    let trailer = [checksum.to_le_bytes(), (len as u32).to_le_bytes()].concat();
    GzipMembers::new(Box::new(header.chain(deflated).chain(io::Cursor::new(trailer))))
}

/// Joined gzip members. Tapes and some archivers pad them with zeros, which `gzip` itself accepts.
struct GzipMembers<'a> {
    member: Option<GzDecoder<BufReader<Reader<'a>>>>,
}

impl<'a> GzipMembers<'a> {
    fn new(inner: Reader<'a>) -> GzipMembers<'a> {
        GzipMembers { member: Some(GzDecoder::new(BufReader::with_capacity(DEFLATE_INPUT, inner))) }
    }
}

impl Read for GzipMembers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.member.as_mut().filter(|_| !buffer.is_empty()) {
            let count = member.read(buffer)?;
            if count > 0 {
                return Ok(count);
            }
            let rest = member.get_mut().fill_buf()?;
            match rest.iter().take_while(|&&byte| byte == 0).count() {
                0 if rest.is_empty() => self.member = None,
                0 => self.member = self.member.take().map(|member| GzDecoder::new(member.into_inner())),
                zeros => member.get_mut().consume(zeros),
            }
        }
        Ok(0)
    }
}

/// Says which format a decompressor's terse error is about.
pub(super) fn explained<'a>(format: &'static str, inner: impl Read + Send + 'a) -> Reader<'a> {
    Box::new(Explained { format, inner })
}

struct Explained<R> {
    format: &'static str,
    inner: R,
}

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).map_err(|error| {
            if error.raw_os_error().is_some() || error.kind() == io::ErrorKind::WouldBlock {
                return error;
            }
            io::Error::new(error.kind(), format!("the {} data is truncated or corrupt: {error}", self.format))
        })
    }
}

//! Opening an input, and unwrapping its compression and encoding, both known by their first bytes.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{Origin, unzip};

pub(super) type Reader<'a> = Box<dyn Read + Send + 'a>;

/// Files that hold no text to read, by the bytes that they start with.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"version https://git-lfs", "this is a Git LFS pointer, not the data; run `git lfs pull` to fetch it"),
    (
        b"PAR1",
        "this is a Parquet file; solve it with the Python package (see docs/python.md), or export it as CSV",
    ),
    (
        b"ARROW1",
        "this is an Arrow file; solve it with the Python package (see docs/python.md), or export it as CSV",
    ),
    (b"\x93NUMPY", "this is a NumPy array; solve it with the Python package (see docs/python.md)"),
    (b"\xD0\xCF\x11\xE0", "this is a spreadsheet workbook (xls); save it as CSV, with the puzzles as text"),
    (b"\xFD7zXZ\0", "this is compressed with xz; pipe it through `xz -dc`"),
    (b"7z\xBC\xAF", "this is a 7z archive; unpack it first"),
    (b"Rar!\x1A", "this is a RAR archive; unpack it first"),
    (b"%PDF-", "this is a PDF document, a binary file"),
    (b"\x89PNG", "this is a PNG image, a binary file"),
    (b"\xFF\xFE\0\0", "this is UTF-32 text; convert it to UTF-8"),
    (b"\0\0\xFE\xFF", "this is UTF-32 text; convert it to UTF-8"),
];

/// The most wrappings that are taken off, such as UTF-16 in a gzip file in a zip archive.
const MOST_LAYERS: usize = 4;

/// An input's text.
pub(super) struct Stream<'a> {
    pub text: Reader<'a>,
    /// The file and its size, if the text is a regular file's own bytes.
    pub plain_file: Option<(Arc<File>, u64)>,
    /// A pipe or terminal that the text comes straight from.
    pipe: Option<Arc<File>>,
    /// The bytes read so far, before decompression.
    pub raw_bytes: Arc<AtomicU64>,
}

/// Marks an error as a verdict on the input, rather than a failure to read it.
pub(super) fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, cause.into())
}

impl<'a> Stream<'a> {
    pub fn open(origin: Origin<'a>, member: Option<&str>) -> io::Result<Stream<'a>> {
        let mut stream = match origin {
            Origin::Path(path) if path.is_dir() => {
                return Err(refusal("this is a directory; name the files in it"));
            }
            Origin::Path(path) => Stream::of_file(File::open(path)?)?,
            #[cfg(unix)]
            Origin::Stdin => {
                Stream::of_file(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into())?
            }
            #[cfg(not(unix))]
            Origin::Stdin => Stream::of_reader(Box::new(io::stdin())),
            Origin::Reader(reader) => Stream::of_reader(reader),
        };
        for _ in 0..MOST_LAYERS {
            let start = stream.peek()?;
            if let Some((_, cause)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
                return Err(refusal(*cause));
            }
            let inner = std::mem::replace(&mut stream.text, Box::new(io::empty()));
            stream.text = match start[..] {
                [0x1F, 0x8B, ..] => Explained::boxed("gzip", flate2::read::MultiGzDecoder::new(inner)),
                [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                    Explained::boxed("zstd", zstd::Decoder::new(inner)?)
                }
                [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                    Explained::boxed("zip", stream.unzip(inner, member)?)
                }
                [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                    Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(inner))
                }
                [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
                    return Err(refusal("this is compressed with bzip2; pipe it through `bzip2 -dc`"));
                }
                _ if start.get(257..262) == Some(b"ustar") => {
                    return Err(refusal("this is a tar archive; unpack it first"));
                }
                _ => return Ok(Stream { text: inner, ..stream }),
            };
            (stream.plain_file, stream.pipe) = (None, None);
        }
        Err(refusal("this is wrapped in too many archives; unpack it first"))
    }

    pub fn of_reader(reader: Reader<'a>) -> Stream<'a> {
        let raw_bytes = Arc::default();
        Stream { text: Counted::boxed(reader, &raw_bytes), plain_file: None, pipe: None, raw_bytes }
    }

    fn of_file(mut file: File) -> io::Result<Stream<'a>> {
        let metadata = file.metadata()?;
        let is_whole = metadata.is_file() && metadata.len() > 0 && file.stream_position()? == 0;
        let file = Arc::new(file);
        Ok(Stream {
            plain_file: is_whole.then(|| (Arc::clone(&file), metadata.len())),
            pipe: (!metadata.is_file()).then(|| Arc::clone(&file)),
            ..Stream::of_reader(Box::new(file))
        })
    }

    /// The first bytes, which stay in the stream. It does not wait for more than a first line.
    fn peek(&mut self) -> io::Result<Vec<u8>> {
        let mut start = vec![0; 512];
        let mut filled = 0;
        let mut count = 1;
        while count > 0 && filled < 32 && (filled < 4 || !start[..filled].contains(&b'\n')) {
            count = self.read(&mut start[filled..])?;
            filled += count;
        }
        start.truncate(filled);
        // A terminal reports its end only once.
        let rest = std::mem::replace(&mut self.text, Box::new(io::empty())).take(if count == 0 {
            0
        } else {
            u64::MAX
        });
        self.text = Box::new(Cursor::new(start.clone()).chain(rest));
        Ok(start)
    }

    /// A zip archive's index is at its end, so one that is not in a file is first copied to one.
    fn unzip(&self, mut archive: Reader<'a>, member: Option<&str>) -> io::Result<Reader<'a>> {
        let file = match &self.plain_file {
            Some((file, _)) => file.try_clone()?,
            None => {
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut archive, &mut copy)?;
                copy
            }
        };
        self.raw_bytes.store(0, Ordering::Relaxed);
        unzip::open_member(file, member, |raw| Counted::boxed(raw, &self.raw_bytes))
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.text.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    /// Whether the text comes from a pipe or terminal that has nothing more within the time given.
    pub fn is_paused(&self, patience: Duration) -> bool {
        self.pipe.as_ref().is_some_and(|pipe| !is_readable(pipe, patience))
    }
}

#[cfg(unix)]
fn is_readable(pipe: &File, patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    poll(&mut [PollFd::new(pipe, PollFlags::IN)], patience.try_into().ok().as_ref()) != Ok(0)
}

#[cfg(not(unix))]
fn is_readable(_: &File, _: Duration) -> bool {
    true
}

struct Counted<'a> {
    inner: Reader<'a>,
    bytes: Arc<AtomicU64>,
}

impl<'a> Counted<'a> {
    fn boxed(inner: Reader<'a>, bytes: &Arc<AtomicU64>) -> Reader<'a> {
        Box::new(Counted { inner, bytes: Arc::clone(bytes) })
    }
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.bytes.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// Says which format a decompressor's terse error is about.
struct Explained<R> {
    format: &'static str,
    inner: R,
}

impl<R: Read + Send> Explained<R> {
    fn boxed<'a>(format: &'static str, inner: R) -> Reader<'a>
    where
        R: 'a,
    {
        Box::new(Explained { format, inner })
    }
}

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(
                error.kind(),
                format!("the {} data is truncated or corrupt: {error}", self.format),
            ),
        })
    }
}

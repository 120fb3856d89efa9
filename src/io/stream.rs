//! Opening an input, and unwrapping its compression and encoding.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::counted::Counted;
use super::decompress::{Reader, explained, is_zstd, unwrapper};
use super::file_range::FileRange;
use super::frames::Frames;
use super::input::{Input, Member, Origin};
use super::pipe::Pipe;
use super::unzip::{Archive, IsData};
use crate::error::Refusal;
use crate::record::{Encoding, Request};

/// Files that hold no text to read, by the bytes that they start with.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"version https://git-lfs", "a Git LFS pointer, not the data; run `git lfs pull` to fetch it"),
    (b"FEA1", "a file in the first version of Feather; save it again with a current one"),
    #[cfg(not(feature = "parquet"))]
    (b"ARROW1", "an Arrow file, and this build has no support for those"),
    #[cfg(not(feature = "parquet"))]
    (b"PAR1", "a Parquet file, and this build has no Parquet support"),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet workbook (xls); save it as CSV, with the puzzles as text"),
    (b"7z\xBC\xAF", "a 7z archive; unpack it first"),
    (b"Rar!\x1A", "a RAR archive; unpack it first"),
    (b"%PDF-", "a PDF document, a binary file"),
    (b"\x89PNG", "a PNG image, a binary file"),
    (b"\xFF\xFE\0\0", "UTF-32 text; convert it to UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32 text; convert it to UTF-8"),
];

/// The most wrappings that are taken off, such as a gzip file in a zip archive.
const MOST_LAYERS: usize = 4;

/// An input's unwrapped bytes. Reading it waits through a pipe's pauses; `read_now` does not.
pub(crate) struct Stream<'a> {
    bytes: Reader<'a>,
    /// The stream's bytes as a part of a file, if they are a regular file's own.
    pub file: Option<FileRange>,
    pub is_wrapped: bool,
    pipe: Option<Pipe>,
    /// The bytes read so far, before decompression.
    pub raw_bytes: Arc<AtomicU64>,
    /// The file inside a zip archive that the bytes come from.
    pub member: Option<String>,
    /// The bytes are the records of a JSON document, each on a line.
    pub is_transcoded: bool,
    /// In place of bytes: an archive whose members are all NumPy arrays, or are to be listed.
    pub archive: Option<Archive>,
}

impl<'a> Stream<'a> {
    pub fn open(input: Input<'a>, request: &Request, is_data: IsData) -> io::Result<Stream<'a>> {
        let mut stream = match input.origin {
            Origin::Path(path) if path.is_dir() => {
                return Err(Refusal::OtherKind("a folder; list its files first").into());
            }
            Origin::Path(path) => Stream::of_file(File::open(path)?)?,
            #[cfg(unix)]
            Origin::Stdin => {
                Stream::of_file(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into())?
            }
            #[cfg(not(unix))]
            Origin::Stdin => Stream::of_reader(io::stdin()),
            Origin::Memory(_) => {
                return Err(Refusal::OtherKind("a table in memory, which cannot be read as bytes").into());
            }
            Origin::Reader(reader) => Stream::of_reader(reader),
            Origin::Copy(file) => Stream::of_range(file),
            Origin::Member(Member { name, open, is_transcoded }) => {
                Stream { member: Some(name), is_transcoded, ..Stream::of_reader(open()?) }
            }
        };
        for _ in 0..MOST_LAYERS {
            let start = stream.peek()?;
            if let Some(&(_, kind)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
                return Err(Refusal::OtherKind(kind).into());
            }
            if start.get(257..262) == Some(b"ustar") {
                return Err(Refusal::OtherKind("a tar archive; unpack it first").into());
            }
            if is_zstd(&start) && stream.file.is_some() && request.threads.count() > 1 {
                stream.wrap(|inner| explained("zstd", Frames::new(inner, request.threads.clone())));
            } else if let Some(unwrap) = unwrapper(&start) {
                stream.bytes = unwrap(stream.take_bytes())?;
            } else if matches!(start[..], [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..]) {
                stream.unzip(request, is_data)?;
            } else {
                return Ok(stream);
            }
            stream.file = None;
            stream.is_wrapped = true;
        }
        Err(Refusal::OtherKind("wrapped in too many archives; unpack it first").into())
    }

    /// Turns text into UTF-8, if it has a named encoding or the byte-order mark of UTF-16.
    pub fn decode_text(&mut self, encoding: Option<Encoding>) -> io::Result<()> {
        if encoding.is_some() || matches!(self.peek()?[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
            decoder.encoding(encoding.map(|named| named.0)).bom_override(true).strip_bom(true);
            self.wrap(|inner| Box::new(decoder.build(inner)));
            self.file = None;
        }
        Ok(())
    }

    pub fn of_reader(reader: impl Read + Send + 'a) -> Stream<'a> {
        let raw_bytes = Arc::default();
        let bytes = Box::new(Counted { inner: reader, bytes: Arc::clone(&raw_bytes) });
        Stream {
            bytes,
            file: None,
            is_wrapped: false,
            pipe: None,
            raw_bytes,
            member: None,
            is_transcoded: false,
            archive: None,
        }
    }

    pub fn of_range(range: FileRange) -> Stream<'a> {
        Stream { file: Some(range.clone()), ..Stream::of_reader(range) }
    }

    fn of_file(mut file: File) -> io::Result<Stream<'a>> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            let pipe = Pipe(Arc::new(file));
            return Ok(Stream { pipe: Some(pipe.clone()), ..Stream::of_reader(pipe) });
        }
        if metadata.len() > 0 && file.stream_position()? == 0 {
            return Ok(Stream::of_range(FileRange::whole(file, metadata.len())));
        }
        Ok(Stream::of_reader(file))
    }

    fn take_bytes(&mut self) -> Reader<'a> {
        std::mem::replace(&mut self.bytes, Box::new(io::empty()))
    }

    /// A stream with no bytes yet, for the text that a format makes of this one.
    pub fn for_transcoding(&self) -> Stream<'a> {
        let raw_bytes = Arc::clone(&self.raw_bytes);
        let member = self.member.clone();
        Stream {
            raw_bytes,
            member,
            is_wrapped: self.is_wrapped,
            is_transcoded: true,
            ..Stream::of_reader(io::empty())
        }
    }

    /// Reads through another reader from here on.
    pub fn wrap(&mut self, wrapper: impl FnOnce(Reader<'a>) -> Reader<'a>) {
        self.bytes = wrapper(self.take_bytes());
    }

    /// The first bytes, which stay in the stream. It does not wait for more than a first line.
    pub fn peek(&mut self) -> io::Result<Vec<u8>> {
        let mut start = vec![0; 512];
        let mut filled = 0;
        let mut has_ended = false;
        while !has_ended && filled < 32 && (filled < 4 || !start[..filled].contains(&b'\n')) {
            let count = self.read(&mut start[filled..])?;
            filled += count;
            has_ended = count == 0;
        }
        start.truncate(filled);
        self.put_back(start.clone(), has_ended);
        Ok(start)
    }

    /// Makes bytes the next to be read. A terminal reports its end only once, so that is kept too.
    pub fn put_back(&mut self, bytes: Vec<u8>, has_ended: bool) {
        let rest = if has_ended { Box::new(io::empty()) } else { self.take_bytes() };
        self.bytes = Box::new(Cursor::new(bytes).chain(rest));
    }

    /// The whole stream as a file, which is a temporary copy unless it is one already.
    pub fn as_file(&mut self) -> io::Result<FileRange> {
        self.file.clone().map_or_else(|| FileRange::spooled(self), Ok)
    }

    fn unzip(&mut self, request: &Request, is_data: IsData) -> io::Result<()> {
        let file = self.as_file()?;
        self.raw_bytes.store(0, Ordering::Relaxed);
        let archive = Archive::new(Counted { inner: file, bytes: Arc::clone(&self.raw_bytes) }, is_data)?;
        let is_array = |name: &String| name.ends_with(".npy");
        let are_arrays = !archive.files.is_empty() && archive.files.iter().all(is_array);
        if request.lists_members || are_arrays && request.options.member.is_none() {
            self.bytes = Box::new(io::empty());
            self.archive = Some(archive);
            return Ok(());
        }
        let member = archive.choose_member(request)?;
        self.bytes = archive.extract(&member)?;
        self.member = Some(member);
        self.pipe = None;
        Ok(())
    }

    /// Reads what there is, or gives `None` if a pipe has paused.
    pub fn read_now(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        loop {
            match self.bytes.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && self.pipe.is_some() => {
                    return Ok(None);
                }
                result => return result.map(Some),
            }
        }
    }

    /// Waits for a pause to end, and says whether it has.
    pub fn wait(&self, patience: Duration) -> bool {
        self.pipe.as_ref().is_none_or(|pipe| pipe.wait(patience))
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(count) = self.read_now(buffer)? {
                return Ok(count);
            }
            self.wait(Duration::from_secs(1));
        }
    }
}

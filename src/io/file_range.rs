//! Reading part of a plain file without moving its cursor, so that many threads can at once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use super::lines::{MAX_RECORD, count_lines, line_end, next_line};

#[derive(Clone)]
pub(crate) struct FileRange {
    file: Arc<File>,
    pub range: Range<u64>,
}

impl FileRange {
    pub(super) fn whole(file: File, size: u64) -> FileRange {
        FileRange { file: Arc::new(file), range: 0..size }
    }

    /// A copy of a stream in a temporary file, for a format that has its index at its end.
    pub fn spooled(stream: &mut impl Read) -> io::Result<FileRange> {
        let mut copy = tempfile::tempfile()?;
        let size = io::copy(stream, &mut copy)?;
        Ok(FileRange::whole(copy, size))
    }

    pub fn len(&self) -> u64 {
        self.range.end.saturating_sub(self.range.start)
    }

    pub fn part(&self, range: Range<u64>) -> FileRange {
        FileRange { file: Arc::clone(&self.file), range }
    }

    /// Reads `len` bytes at an offset in the file. A length that the range cannot have takes no memory.
    pub fn bytes_at(&self, offset: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut rest = self.part(offset..self.range.end);
        if len > rest.len() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut bytes = vec![0; len as usize];
        rest.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// The first offset from `offset` on at which a line starts. Inside a line that is too long to
    /// be a record, it is one far enough in for the parser to refuse that line.
    pub fn line_start_from(&self, offset: u64) -> io::Result<u64> {
        if offset <= self.range.start {
            return Ok(self.range.start);
        }
        let mut window = [0; 512];
        let mut start = offset - 1;
        while start + 1 < self.range.end && start <= offset + MAX_RECORD as u64 {
            let window = &mut window[..(self.range.end - start).min(512) as usize];
            self.part(start..self.range.end).read_exact(window)?;
            // The last byte is looked at again, since it may be the first half of a CRLF.
            let end = line_end(window, 0);
            let last = window.len() - 1;
            if end < last {
                return Ok(start + next_line(window, end) as u64);
            }
            start += last as u64;
        }
        Ok((start + 1).min(self.range.end))
    }

    /// The offset in the file at which some bytes first occur in this range.
    pub fn find(&self, needle: &[u8]) -> io::Result<Option<u64>> {
        const BLOCK: u64 = 1 << 12;
        for start in self.range.clone().step_by(BLOCK as usize) {
            // The blocks overlap, since the bytes may lie across the end of one.
            let end = self.range.end.min(start + BLOCK + needle.len() as u64);
            let block = self.bytes_at(start, end - start)?;
            if let Some(at) = memchr::memmem::find(&block, needle) {
                return Ok(Some(start + at as u64));
            }
        }
        Ok(None)
    }

    /// Whether a file that starts and ends with `magic`, as Parquet and Arrow files do, is several such files joined.
    ///
    /// Then its index is that of the last one, and leaves as many bytes unexplained as the earlier ones have. So only
    /// that many, `unindexed`, are searched for the place where two of them meet.
    #[cfg(feature = "parquet")]
    pub fn is_joined(&self, magic: &[u8], unindexed: u64) -> io::Result<bool> {
        let end = self.range.end.min(unindexed.saturating_add(magic.len() as u64));
        Ok(self.part(0..end).find(&magic.repeat(2))?.is_some())
    }

    pub fn count_lines(mut self) -> io::Result<u64> {
        let mut block = vec![0; 1 << 18];
        let mut lines = 0;
        let mut after_cr = false;
        while let count @ 1.. = self.read(&mut block)? {
            lines += count_lines(&block[..count]) - u64::from(after_cr && block[0] == b'\n');
            after_cr = block[count - 1] == b'\r';
        }
        Ok(lines)
    }
}

impl Read for FileRange {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.len().min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        #[cfg(unix)]
        let count =
            std::os::unix::fs::FileExt::read_at(&*self.file, &mut buffer[..wanted], self.range.start)?;
        #[cfg(windows)]
        let count =
            std::os::windows::fs::FileExt::seek_read(&*self.file, &mut buffer[..wanted], self.range.start)?;
        if count == 0 {
            return Err(io::Error::other("the file shrank while it was being read"));
        }
        self.range.start += count as u64;
        Ok(count)
    }
}

/// Positions count from the start of the file, and the range's end is the file's.
impl Seek for FileRange {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.range.start.checked_add_signed(step),
            SeekFrom::End(step) => self.range.end.checked_add_signed(step),
        };
        self.range.start = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.range.start)
    }
}

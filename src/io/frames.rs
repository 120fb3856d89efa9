//! Decompressing a zstd file of many small frames, such as gridmill writes, on several threads.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};

use zstd::zstd_safe::{find_frame_compressed_size, get_frame_content_size};

use super::decompress::{Reader, zstd_stream};
use crate::threads::Threads;

/// A frame with more text than this is left to a stream, and so is all that follows it.
const LARGEST_FRAME: u64 = 4 << 20;

/// The text that is decompressed at a time for each thread, and the most bytes that are read for it.
const TEXT_FOR_A_THREAD: usize = 1 << 20;

pub(super) struct Frames<'a> {
    inner: Option<Reader<'a>>,
    threads: Threads,
    /// Bytes that have been read, from the start of a frame on.
    packed: Vec<u8>,
    unpacked: VecDeque<Reader<'a>>,
}

impl<'a> Frames<'a> {
    pub fn new(inner: Reader<'a>, threads: Threads) -> Frames<'a> {
        Frames { inner: Some(inner), threads, packed: Vec::new(), unpacked: VecDeque::new() }
    }

    fn unpack_more(&mut self, mut inner: Reader<'a>) -> io::Result<()> {
        let wanted = self.threads.count() * TEXT_FOR_A_THREAD;
        inner.by_ref().take((wanted - self.packed.len()) as u64).read_to_end(&mut self.packed)?;
        let mut frames = Vec::new();
        let mut rest = &self.packed[..];
        let mut text = 0;
        while text < wanted
            && let Ok(Some(text_len @ ..=LARGEST_FRAME)) = get_frame_content_size(rest)
            && let Ok(len) = find_frame_compressed_size(rest)
        {
            frames.push((rest[..len].to_vec(), text_len as usize));
            rest = &rest[len..];
            text += text_len as usize;
        }
        self.packed = rest.to_vec();
        if !frames.is_empty() {
            for text in self.threads.share(frames, |(frame, len)| zstd::bulk::decompress(&frame, len)) {
                self.unpacked.push_back(Box::new(Cursor::new(text?)));
            }
            self.inner = Some(inner);
        } else if !self.packed.is_empty() {
            self.unpacked.push_back(zstd_stream(Box::new(
                Cursor::new(std::mem::take(&mut self.packed)).chain(inner),
            ))?);
        }
        Ok(())
    }
}

impl Read for Frames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(text) = self.unpacked.front_mut() {
                let count = text.read(buffer)?;
                if count > 0 || buffer.is_empty() {
                    return Ok(count);
                }
                self.unpacked.pop_front();
            } else if let Some(inner) = self.inner.take() {
                self.unpack_more(inner)?;
            } else {
                return Ok(0);
            }
        }
    }
}

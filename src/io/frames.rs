//! Finding the frames of a zstd file without decompressing them, so that many threads can at once.
//!
//! This suits files of many small frames that state their sizes, as gridmill's own are. The layout is
//! that of RFC 8878, section 3.1.1.

use std::io::{self, Read};

use super::decompress::corrupt;
use super::file_range::FileRange;

/// A frame with more text than this is left to the stream.
const LARGEST_FRAME: u64 = 4 << 20;

const LONGEST_HEADER: u64 = 18;
const MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

/// The frames that have yet to be handed out.
#[derive(Clone)]
pub(crate) struct Frames {
    rest: FileRange,
    /// Where their text starts.
    text_start: u64,
}

/// Some frames in a row.
#[derive(Clone)]
pub(crate) struct FrameRun {
    pub bytes: FileRange,
    /// Their text starts with this much that is not wanted, and then has `len` bytes that are.
    unwanted: usize,
    pub len: usize,
    pub ends_file: bool,
}

impl Frames {
    /// The frames of a file, if its first one suits.
    pub fn of(file: FileRange) -> Option<Frames> {
        let frames = Frames { rest: file, text_start: 0 };
        frames.clone().pass_frame().map(|()| frames)
    }

    /// The frames that hold about `size` bytes of text from an offset on, or `None` if they do not suit.
    pub fn run_from(&mut self, offset: u64, size: usize) -> Option<FrameRun> {
        let (mut start, mut text_start) = (self.rest.range.start, self.text_start);
        while self.rest.len() > 0 && self.text_start < offset + size as u64 {
            self.pass_frame()?;
            if self.text_start <= offset {
                (start, text_start) = (self.rest.range.start, self.text_start);
            }
        }
        Some(FrameRun {
            bytes: self.rest.part(start..self.rest.range.start),
            unwanted: offset.checked_sub(text_start)? as usize,
            len: self.text_start.checked_sub(offset)? as usize,
            ends_file: self.rest.len() == 0,
        })
    }

    fn pass_frame(&mut self) -> Option<()> {
        let mut header = Vec::new();
        self.rest.clone().take(LONGEST_HEADER).read_to_end(&mut header).ok()?;
        let descriptor = *header.strip_prefix(&MAGIC)?.first()?;
        let text_len =
            zstd::zstd_safe::get_frame_content_size(&header).ok()?.filter(|&len| len <= LARGEST_FRAME)?;
        let (is_one_segment, has_checksum) = (descriptor & 0x20 != 0, descriptor & 4 != 0);
        let size_field = [u64::from(is_one_segment), 2, 4, 8][usize::from(descriptor >> 6)];
        let dictionary_field = [0, 1, 2, 4][usize::from(descriptor & 3)];
        let start = self.rest.range.start;
        let mut end = start + 5 + u64::from(!is_one_segment) + dictionary_field + size_field;
        let mut is_last_block = false;
        while !is_last_block {
            let mut block = [0; 4];
            self.rest.part(end..self.rest.range.end).read_exact(&mut block[..3]).ok()?;
            let block = u64::from(u32::from_le_bytes(block));
            let repeats_one_byte = block >> 1 & 3 == 1;
            end += 3 + if repeats_one_byte { 1 } else { block >> 3 };
            is_last_block = block & 1 == 1;
        }
        end += if has_checksum { 4 } else { 0 };
        if end > self.rest.range.end || end - start > 2 * LARGEST_FRAME {
            return None;
        }
        (self.rest.range.start, self.text_start) = (end, self.text_start + text_len);
        Some(())
    }
}

impl FrameRun {
    /// Puts the wanted text at the start of a buffer.
    pub fn decompress(&self, buffer: &mut Vec<u8>) -> io::Result<()> {
        let (whole, packed) = (self.unwanted + self.len, self.bytes.len() as usize);
        buffer.resize(buffer.len().max(whole + packed), 0);
        let (text, frames) = buffer[..whole + packed].split_at_mut(whole);
        self.bytes.clone().read_exact(frames)?;
        zstd::bulk::decompress_to_buffer(frames, text).map_err(|error| corrupt("zstd", error))?;
        if self.unwanted > 0 {
            text.copy_within(self.unwanted.., 0);
        }
        Ok(())
    }
}

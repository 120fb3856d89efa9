//! An input that is open, and whose schema is known.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use gridmill_core::variant::Names;

use crate::formats::chunk::Splitter;
use crate::formats::decode::Decoder;
use crate::formats::text::json::array::{ArraySplitter, JsonArray};
use crate::formats::text::reading::Reading;
use crate::formats::text::split::TextSplitter;
use crate::formats::text::streamed::Head;
use crate::io::{Stream, count_lines};
use crate::record::Style;

/// An input's decoder and splitter, with what was learnt about the input as it was opened.
pub(crate) struct Source<'a> {
    pub decoder: Arc<dyn Decoder>,
    /// The splitter starts at the first record.
    pub splitter: Box<dyn Splitter + 'a>,
    pub top: Top,
    /// The file inside a zip archive.
    pub member: Option<String>,
    /// The file has more in it than these records, as a JSON document may.
    pub is_part: bool,
    /// The group of every record, if counts are kept by a column that the input's path gives.
    pub group: Option<String>,
    /// The rules that the input's path gives to every record, as a folder named `rules=diagonal` does.
    pub path_rules: Names,
    /// Counts the bytes read before decompression, where those are not the chunks' own.
    pub raw_bytes: Option<Arc<AtomicU64>>,
    /// The bytes of the file that each byte of a chunk stands for. Parquet's rows are smaller in the file.
    pub file_bytes_per_byte: f64,
}

/// What comes before the first record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Top {
    pub bytes: u64,
    pub lines: u64,
    pub titles: u64,
    pub comments: u64,
    /// The number of puzzles that a line at the top announces.
    pub announced: Option<u64>,
    /// The top is the whole input, which has neither a record nor a header.
    pub is_all: bool,
}

impl<'a> Source<'a> {
    pub(crate) fn new(decoder: Arc<dyn Decoder>, splitter: Box<dyn Splitter + 'a>) -> Source<'a> {
        Source {
            decoder,
            splitter,
            top: Top::default(),
            member: None,
            is_part: false,
            group: None,
            path_rules: Names::NONE,
            raw_bytes: None,
            file_bytes_per_byte: 1.0,
        }
    }

    /// An input of text. `head` is what has been read of the stream so far. If the stream's lines are made of
    /// a JSON array in a plain file, `array` lets the workers make them instead.
    pub(crate) fn of_text(
        stream: Stream<'a>,
        reading: Reading,
        mut head: Head,
        array: Option<JsonArray>,
    ) -> Source<'a> {
        let body = head.start() + reading.preamble.len;
        let decoder = Arc::clone(&reading.decoder);
        let has_header = matches!(decoder.schema().style, Style::Csv { header: Some(_), .. });
        let top = Top {
            bytes: body as u64,
            lines: count_lines(&head.text[..body]),
            titles: reading.preamble.titles,
            comments: reading.preamble.comments,
            announced: reading.preamble.announced,
            is_all: head.has_ended && body == head.text.len() && !has_header,
        };
        head.text.drain(..body);
        let member = stream.member.clone();
        let raw_bytes = if stream.file.is_none() { Some(Arc::clone(&stream.raw_bytes)) } else { None };
        let is_in_memory = head.has_ended;
        let lines = TextSplitter::new(stream, head, top.bytes, reading);
        let splitter: Box<dyn Splitter> = match array {
            Some(array) if !is_in_memory => Box::new(ArraySplitter::new(array, lines)),
            _ => Box::new(lines),
        };
        Source { top, member, raw_bytes, ..Source::new(decoder, splitter) }
    }

    /// Makes progress count in the bytes of the file, if its length and the size of all its chunks are known.
    #[cfg(feature = "parquet")]
    pub fn stored_in(mut self, file_len: Option<u64>) -> Source<'a> {
        if let (Some(file_len), Some(chunk_bytes)) = (file_len, self.splitter.remaining()) {
            self.file_bytes_per_byte = file_len as f64 / chunk_bytes.max(1) as f64;
        }
        self
    }

    /// Another part of the same input.
    pub fn with_splitter(&self, splitter: Box<dyn Splitter>) -> Source<'static> {
        Source { top: self.top, ..Source::new(Arc::clone(&self.decoder), splitter) }
    }
}

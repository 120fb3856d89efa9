//! An input that is open, and whose schema is known.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::chunk::Splitter;
use super::decode::Decoder;
use super::sampling::{Head, sample};
use super::sniff::{Reading, Sniffer};
use super::split::TextSplitter;
use crate::io::{Stream, count_lines};
use crate::record::{Layout, Request};

pub(crate) struct Source<'a> {
    pub decoder: Arc<dyn Decoder>,
    /// The grids that the input can also be read as, if it is JSON that has a row on each line.
    pub(super) imitated: Option<Arc<dyn Decoder>>,
    /// It starts at the first record.
    pub splitter: Box<dyn Splitter + 'a>,
    pub top: Top,
    /// The file inside a zip archive.
    pub member: Option<String>,
    /// Counts the bytes read before decompression, where those are not the chunks' own.
    pub raw_bytes: Option<Arc<AtomicU64>>,
}

/// What a format that is known by its first bytes makes of a stream.
pub(super) enum Opened<'a> {
    Source(Source<'a>),
    /// The stream is of another format, and is as it was.
    Other(Stream<'a>),
}

/// What comes before the first record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Top {
    pub bytes: u64,
    pub lines: u64,
    pub titles: u64,
    /// The number of puzzles that it announces.
    pub announced: Option<u64>,
    /// There is neither a record nor a header.
    pub is_all: bool,
}

impl<'a> Source<'a> {
    pub(super) fn of_text(
        mut stream: Stream<'a>,
        request: &Request,
        formats: &'static [(Layout, Sniffer)],
    ) -> io::Result<Source<'a>> {
        let (reading, head) = sample(&mut stream, request, formats)?;
        Ok(Source::of_reading(stream, reading, head))
    }

    /// `head` is what has been read of the stream.
    pub(super) fn of_reading(stream: Stream<'a>, reading: Reading, mut head: Head) -> Source<'a> {
        let body = head.start() + reading.preamble.len;
        let top = Top {
            bytes: body as u64,
            lines: count_lines(&head.text[..body]),
            titles: reading.preamble.titles,
            announced: reading.preamble.announced,
            is_all: head.has_ended && body == head.text.len() && !reading.has_header,
        };
        head.text.drain(..body);
        Source {
            imitated: None,
            decoder: Arc::clone(&reading.decoder),
            top,
            member: stream.member.clone(),
            raw_bytes: stream.file.is_none().then(|| Arc::clone(&stream.raw_bytes)),
            splitter: Box::new(TextSplitter::new(stream, head, top.bytes, reading)),
        }
    }

    /// Another part of the same input.
    pub fn with_splitter(&self, splitter: Box<dyn Splitter>) -> Source<'static> {
        Source {
            decoder: Arc::clone(&self.decoder),
            splitter,
            top: self.top,
            member: None,
            raw_bytes: None,
            imitated: None,
        }
    }

    /// A message for each option that this input gives no way to obey.
    pub fn unused_options(&self, request: &Request, writes_tokens: bool) -> Vec<String> {
        let (options, schema) = (&request.options, self.decoder.schema());
        let layout = schema.layout.as_str();
        let mut unused = Vec::new();
        let is_own = request.hints.is_none();
        if !schema.has_columns() {
            let flags = request
                .column_flags()
                .into_iter()
                .chain((options.extract && is_own && schema.layout != Layout::Memory).then_some("--extract"));
            unused.extend(
                flags.map(|flag| format!("{flag} is not used, since the layout {layout} has no columns")),
            );
        } else if options.answer.is_some() && !request.needs.answers && !request.needs.rearranging {
            unused.push("--answer is not used, since this job reads no answers".into());
        }
        if options.delimiter.is_some() && schema.layout != Layout::Csv {
            unused.push(format!("--delimiter is not used, since the layout is {layout}"));
        }
        if options.token_offset > 0
            && is_own
            && !writes_tokens
            && !matches!(schema.layout, Layout::Npy | Layout::Npz | Layout::Parquet | Layout::Memory)
        {
            unused.push(format!("--token-offset is not used, since the layout {layout} is text"));
        }
        if options.member.is_some() && self.member.is_none() {
            unused.push("--member is not used, since this is not a zip archive".into());
        }
        unused
    }
}

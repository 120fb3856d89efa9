//! An input that is open, and whose schema is known.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use gridmill_core::variant::Names;

use crate::formats::chunk::Splitter;
use crate::formats::decode::Decoder;
use crate::formats::text::reading::Reading;
use crate::formats::text::split::TextSplitter;
use crate::formats::text::streamed::Head;
use crate::error::Setting;
use crate::io::{Stream, count_lines};
use crate::record::{Layout, Request, Style};

pub(crate) struct Source<'a> {
    pub decoder: Arc<dyn Decoder>,
    /// It starts at the first record.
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
}

/// What comes before the first record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Top {
    pub bytes: u64,
    pub lines: u64,
    pub titles: u64,
    pub comments: u64,
    /// The number of puzzles that it announces.
    pub announced: Option<u64>,
    /// There is neither a record nor a header.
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
        }
    }

    /// `head` is what has been read of the stream.
    pub(crate) fn of_text(stream: Stream<'a>, reading: Reading, mut head: Head) -> Source<'a> {
        let (body, decoder) = (head.start() + reading.preamble.len, Arc::clone(&reading.decoder));
        let has_header = matches!(decoder.schema().style, Style::Table { header: Some(_), .. });
        let top = Top {
            bytes: body as u64,
            lines: count_lines(&head.text[..body]),
            titles: reading.preamble.titles,
            comments: reading.preamble.comments,
            announced: reading.preamble.announced,
            is_all: head.has_ended && body == head.text.len() && !has_header,
        };
        head.text.drain(..body);
        let (member, raw_bytes) =
            (stream.member.clone(), stream.file.is_none().then(|| Arc::clone(&stream.raw_bytes)));
        let splitter = Box::new(TextSplitter::new(stream, head, top.bytes, reading));
        Source { top, member, raw_bytes, ..Source::new(decoder, splitter) }
    }

    /// Another part of the same input.
    pub fn with_splitter(&self, splitter: Box<dyn Splitter>) -> Source<'static> {
        Source { top: self.top, ..Source::new(Arc::clone(&self.decoder), splitter) }
    }

    /// The options that this input gives no way to obey.
    pub fn unused_settings(&self, request: &Request, writes_tokens: bool) -> Vec<Setting> {
        let (options, needs, schema) = (&request.options, request.needs, self.decoder.schema());
        let (is_own, has_columns) = (request.hints.is_none(), schema.has_columns());
        let has_numbers = matches!(
            schema.layout,
            Layout::Npy | Layout::Npz | Layout::Parquet | Layout::Arrow | Layout::Memory
        );
        let reads_answers = has_columns
            && (needs.keeps_answers() || needs.wants_labels() || needs.rearranges() || needs.reads_replies());
        let are_unused = [
            (Setting::Column, options.column.is_some() && !has_columns),
            (Setting::Answer, options.answer.is_some() && !reads_answers),
            (Setting::GroupBy, options.group_by.is_some() && !has_columns && self.group.is_none()),
            (Setting::Regions, options.regions.is_some() && is_own && !has_columns),
            (Setting::Key, options.key.is_some() && !has_columns),
            (Setting::Extract, options.extract && is_own && !has_columns && !needs.scores()),
            (Setting::Delimiter, options.delimiter.is_some() && schema.layout != Layout::Csv),
            (Setting::TokenOffset, options.token_offset > 0 && is_own && !writes_tokens && !has_numbers),
            (Setting::Member, options.member.is_some() && self.member.is_none()),
        ];
        let unused = are_unused.into_iter().filter(|&(_, is_unused)| is_unused);
        unused.map(|(setting, _)| if is_own { setting } else { setting.for_against() }).collect()
    }
}

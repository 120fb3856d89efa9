//! An input whose layout is known.

use std::io;
use std::time::{Duration, Instant};

use super::chunks::Chunker;
use super::detect::{Detection, Shape, detect, is_title};
use super::open::Stream;
use super::text::{BYTE_ORDER_MARK, count_lines, has_letters, is_blank_or_comment, lines, whole_lines};
use super::{Fatal, Input, MAX_RECORD, ReadOptions};
use crate::Error;

/// The text that detection first looks at. It takes more while that holds no puzzle.
const SAMPLE: usize = 1 << 16;

/// How long a slow pipe may keep its first answers waiting for a full sample.
const SAMPLE_WAIT: Duration = Duration::from_millis(50);

pub(crate) struct Source {
    pub name: String,
    pub shape: Shape,
    /// The bytes and lines before the first record.
    pub preamble_bytes: u64,
    pub preamble_lines: u64,
    /// How many of those lines are titles.
    pub titles: usize,
    /// The number of puzzles that the first line announces.
    pub announced: Option<u64>,
    /// There is neither a record nor a header.
    pub is_empty: bool,
}

impl Source {
    /// Opens an input and detects its layout. The chunker starts at the first record.
    pub fn open<'a>(input: Input<'a>, options: &ReadOptions) -> Result<(Source, Chunker<'a>), Error> {
        let name = input.name;
        let mut stream = Stream::open(input.origin, options.member.as_deref())
            .map_err(|cause| read_error(&name, cause))?;
        let mut head = Head::default();
        let mut wanted = SAMPLE;
        let (detection, mark) = loop {
            head.fill(&mut stream, wanted).map_err(|cause| read_error(&name, cause))?;
            let mark = if head.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            let text = &head.text[mark..];
            let sample = if head.at_end { text } else { &text[..whole_lines(text)] };
            let is_last_try = head.at_end || text.len() > 2 * MAX_RECORD;
            let refuse = |line, cause| Err(Error::Refused { file: name.clone(), line, cause });
            if text.len() - whole_lines(text) > MAX_RECORD + 1 && !text.contains(&0) {
                return refuse(Some(count_lines(text) + 1), Fatal::TooLong.to_string());
            }
            match detect(if is_last_try && sample.is_empty() { text } else { sample }, options) {
                Ok(detection) if detection.has_puzzle || is_last_try => break (detection, mark),
                Err((line, cause)) if is_last_try || sample.len() >= SAMPLE / 2 => {
                    return refuse(line, cause);
                }
                _ if head.text.len() >= wanted => wanted *= 2,
                _ => {}
            }
        };
        let Detection { shape, body, announced, .. } = detection;
        let preamble = &head.text[mark..mark + body];
        let has_header = matches!(&shape, Shape::Table(table) if table.header.is_some());
        let is_text = |line: &[u8]| !is_blank_or_comment(line) && has_letters(line) && is_title(line);
        let texts = lines(preamble).filter(|(_, line)| is_text(line)).count();
        let source = Source {
            name,
            preamble_bytes: (mark + body) as u64,
            preamble_lines: count_lines(preamble),
            titles: if matches!(shape, Shape::Grids(_)) {
                0
            } else {
                texts.saturating_sub(has_header.into())
            },
            announced,
            is_empty: head.at_end && mark + body == head.text.len() && !has_header,
            shape,
        };
        head.text.drain(..mark + body);
        let chunker = Chunker::new(stream, head.text, head.at_end, &source);
        Ok((source, chunker))
    }

    pub fn refusal(&self, line: Option<u64>, cause: impl ToString) -> Error {
        Error::Refused { file: self.name.clone(), line, cause: cause.to_string() }
    }

    pub fn read_error(&self, cause: io::Error) -> Error {
        read_error(&self.name, cause)
    }
}

fn read_error(name: &str, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::Unsupported => {
            Error::Refused { file: name.into(), line: None, cause: cause.to_string() }
        }
        _ => Error::Read { file: name.into(), cause },
    }
}

#[derive(Default)]
struct Head {
    text: Vec<u8>,
    at_end: bool,
}

impl Head {
    /// Reads until there are `wanted` bytes, the input ends, or a pipe has been slow for a while.
    fn fill(&mut self, stream: &mut Stream<'_>, wanted: usize) -> io::Result<()> {
        let mut block = [0; 1 << 14];
        let mut deadline = None;
        while self.text.len() < wanted && !self.at_end {
            let count = stream.read(&mut block[..(wanted - self.text.len()).min(1 << 14)])?;
            self.text.extend_from_slice(&block[..count]);
            self.at_end = count == 0;
            let patience = deadline
                .get_or_insert(Instant::now() + SAMPLE_WAIT)
                .saturating_duration_since(Instant::now());
            if !self.at_end && stream.is_paused(patience) {
                break;
            }
        }
        Ok(())
    }
}

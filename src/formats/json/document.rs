//! Telling a JSON document from other text that starts with a bracket, and opening it.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use super::collections::{Collection, Holds, explore};
use super::scanner::{Position, Scanner, may_continue};
use super::sniff::sniff_document;
use super::split::{ArraySplitter, Joint};
use super::transcode::{TopLevel, Transcoder, Zipped};
use super::values::parser;
use crate::formats::grids;
use crate::formats::sampling::{Head, sample};
use crate::formats::source::{Opened, Source};
use crate::io::{FileRange, MAX_RECORD, Reader, Stream, count_lines, refusal, whole_lines};
use crate::record::{Layout, Refusal, Request};

/// How a document's records are reached.
#[derive(PartialEq)]
enum Access {
    /// They are its values, or its array's members.
    InTurn,
    /// They are somewhere inside an object, which must be searched first.
    BySearch,
}

pub(in crate::formats) fn open<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Opened<'a>> {
    let wanted = request.options.layout;
    if wanted.is_some_and(|layout| layout != Layout::Json) {
        return Ok(Opened::Other(stream));
    }
    let mut head = Head::default();
    let access = access(&mut stream, &mut head)?;
    let text = &head.text[head.start()..];
    let whole = if head.has_ended { text } else { &text[..whole_lines(text)] };
    let drawn = access.as_ref().and_then(|_| grids::drawn_puzzles(whole));
    // A list of grids with a row on each line has nothing that the grid format would miss.
    let access = access.filter(|_| drawn.is_none() || text.contains(&b':'));
    stream.put_back(head.text, head.has_ended);
    let Some(access) = access.or(wanted.map(|_| Access::InTurn)) else { return Ok(Opened::Other(stream)) };

    let key =
        request.options.member.as_deref().filter(|_| stream.member.is_none() && access == Access::BySearch);
    let (mut lines, file) = (stream.for_transcoding(), stream.file.clone());
    let transcoded = match access {
        Access::InTurn => in_turn(Box::new(stream)),
        Access::BySearch => search(&stream.as_file()?, key)?,
    };
    lines.wrap(|_| transcoded);
    lines.member = lines.member.or(key.map(String::from));
    let (reading, head) = sample(&mut lines, request, &[(Layout::Json, sniff_document)])?;
    let (file, raw_bytes) = (file.filter(|_| !head.has_ended), Arc::clone(&lines.raw_bytes));
    let mut source = Source { imitated: drawn, ..Source::of_reading(lines, reading.clone(), head) };
    if let Some(file) = file {
        let (joint, stream) = (Joint::of(&file), source.splitter);
        source.splitter = Box::new(ArraySplitter { file, joint, offset: 0, stream, reading, raw_bytes });
    }
    Ok(Opened::Source(source))
}

fn in_turn(text: Reader<'_>) -> Reader<'_> {
    TopLevel::new(Scanner::new(text, Position::default()), None).into_reader()
}

/// Reads a text's first value, or enough of it, and says how to go on if the text is a document.
fn access(stream: &mut Stream<'_>, head: &mut Head) -> io::Result<Option<Access>> {
    let Some(start @ (b'[' | b'{')) = next_byte(stream, head, 0)? else { return Ok(None) };
    let by_start = if start == b'[' { Access::InTurn } else { Access::BySearch };
    let len = loop {
        let text = &head.text[head.start()..head.text.len().min(MAX_RECORD)];
        let mut parser = parser(text);
        match parser.next_skip() {
            Ok(()) => break parser.current_index(),
            Err(error) if !may_continue(&error, text) || head.has_ended && head.text.len() <= MAX_RECORD => {
                return Ok(is_meant_as_document(text).then_some(by_start));
            }
            Err(_) if head.text.len() >= MAX_RECORD => return Ok(Some(by_start)),
            Err(_) => read_more(stream, head)?,
        }
    };
    let value = head.text[head.start()..][..len].trim_ascii_start();
    let is_one_line = count_lines(value) == 0;
    let mut scanner = Scanner::new(Box::new(Cursor::new(value.to_vec())), Position::default());
    Ok(match explore(&mut scanner, &mut Vec::new(), &mut Vec::new())? {
        Holds::Nothing | Holds::Grid | Holds::Record if is_one_line => None,
        Holds::Nothing if start == b'[' && !value.contains(&b'"') => None,
        Holds::Nothing | Holds::Grid | Holds::Record => Some(Access::InTurn),
        _ if is_one_line && next_byte(stream, head, len)?.is_some() => None,
        _ => Some(by_start),
    })
}

/// Whether invalid JSON starts as only a document does, so that its error is the one to report.
fn is_meant_as_document(text: &[u8]) -> bool {
    let start: Vec<u8> = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    start == b"[{\""
        || start.starts_with(b"{\"") && matches!(text.trim_ascii_start(), [b'{', b'\n' | b'\r', ..])
}

/// The first byte that is not white space, from some way into the text.
fn next_byte(stream: &mut Stream<'_>, head: &mut Head, from: usize) -> io::Result<Option<u8>> {
    loop {
        let byte = head.text[head.start()..][from..].trim_ascii_start().first().copied();
        if byte.is_some() || head.has_ended || head.text.len() > from + MAX_RECORD {
            return Ok(byte);
        }
        read_more(stream, head)?;
    }
}

fn read_more(stream: &mut Stream<'_>, head: &mut Head) -> io::Result<()> {
    let filled = head.text.len();
    head.text.resize(filled + filled.max(512), 0);
    let count = stream.read(&mut head.text[filled..])?;
    head.text.truncate(filled + count);
    head.has_ended = count == 0;
    Ok(())
}

/// Finds the records in an object, under the key that was asked for if there is one.
fn search(file: &FileRange, key: Option<&str>) -> io::Result<Reader<'static>> {
    let mut scanner = Scanner::new(Box::new(file.clone()), Position::default());
    let mut found = Vec::new();
    let holds = explore(&mut scanner, &mut Vec::new(), &mut found)?;
    if matches!(holds, Holds::Nothing | Holds::Record) {
        return Ok(in_turn(Box::new(file.clone())));
    }
    if scanner.peek()?.is_some() {
        let cause = "more text follows the JSON document; give each document its own file";
        return Err(Refusal::at(scanner.position.lines_before + 1, cause).into());
    }
    let all = || found.iter().filter(|collection| matches!(collection.holds, Holds::Grids | Holds::Records));
    let is_wanted =
        |collection: &&Collection| key.is_none_or(|key| key == collection.path() || key == collection.parent);
    let chosen: Vec<&Collection> = all().filter(is_wanted).collect();
    let is_beside =
        |a: &Collection, b: &Collection| a.parent == b.parent && a.len == b.len && !b.key.is_empty();
    let zipped = match chosen[..] {
        [only] if only.holds == Holds::Records || only.key.is_empty() => Zipped::new(file, &chosen, false)?,
        [first, ..] if chosen.iter().all(|other| other.holds == Holds::Grids && is_beside(first, other)) => {
            let is_column = |other: &&Collection| {
                is_beside(first, other) && (is_wanted(other) || other.holds == Holds::Nothing)
            };
            Zipped::new(file, &found.iter().filter(is_column).collect::<Vec<_>>(), true)?
        }
        _ => {
            let keys: Vec<String> = all().take(30).map(Collection::path).collect();
            return Err(refusal(format!(
                "pick a key in the JSON document with --member from: {}",
                keys.join(", ")
            )));
        }
    };
    Ok(zipped.into_reader())
}

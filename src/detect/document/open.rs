//! Telling a JSON document from other text that starts with a bracket, and opening it.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use gridmill_core::variant::spelling::is_fpuzzles_object;

use super::collections::{Holds, explore};
use super::sets::Sets;
use crate::cells::any_grid;
use crate::formats::text::json::scanner::{Position, Scanner, may_be_padding, may_continue, padding};
use crate::formats::text::json::transcode::{TopLevel, Transcoder};
use crate::formats::text::streamed::Head;
use crate::io::{FileRange, MAX_RECORD, Member, Reader, Stream, count_lines};
use crate::record::json::parser;
use crate::record::{Column, Layout, ReadOptions};

/// How a document's records are reached.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    /// They are its values, or its array's members.
    InTurn,
    /// They are somewhere inside an object, which must be searched first.
    BySearch,
}

/// Gives nothing unless the text is a document. What it reads stays in the stream.
pub(crate) fn document_access(stream: &mut Stream<'_>, named: Option<Layout>) -> io::Result<Option<Access>> {
    if named.is_some_and(|layout| layout != Layout::Json) {
        return Ok(None);
    }
    let mut head = Head::default();
    let access = access(stream, &mut head)?;
    stream.put_back(head.text, head.has_ended);
    Ok(access.or(named.map(|_| Access::InTurn)))
}

/// A document's records, each on a line, and whether they are only a part of it.
pub(crate) fn as_lines<'a>(
    mut stream: Stream<'a>,
    access: Access,
    options: &ReadOptions,
) -> io::Result<(Stream<'a>, bool)> {
    let key = options.member.as_deref().filter(|_| stream.member.is_none() && access == Access::BySearch);
    let mut lines = stream.for_transcoding();
    let transcoded = match access {
        Access::InTurn => in_turn(Box::new(stream)),
        Access::BySearch => search(&stream.as_file()?, key, options.column.as_ref())?,
    };
    lines.wrap(|_| transcoded);
    lines.member = lines.member.or(key.map(String::from));
    Ok((lines, access == Access::BySearch))
}

fn in_turn(text: Reader<'_>) -> Reader<'_> {
    TopLevel::new(Scanner::new(text, Position::default())).into_reader()
}

/// Reads a text's first value, or enough of it, and says how to go on if the text is a document.
fn access(stream: &mut Stream<'_>, head: &mut Head) -> io::Result<Option<Access>> {
    let offset = after_padding(stream, head, 0)?;
    let Some(&start @ (b'[' | b'{')) = head.text.get(offset) else { return Ok(None) };
    let by_start = if start == b'[' { Access::InTurn } else { Access::BySearch };
    let len = loop {
        let text = &head.text[offset..head.text.len().min(offset + MAX_RECORD)];
        let mut parser = parser(text);
        match parser.next_skip() {
            Ok(()) => break parser.current_index(),
            Err(error) if !may_continue(&error, text) || head.has_ended && text.len() < MAX_RECORD => {
                return Ok(is_meant_as_document(text).then_some(by_start));
            }
            Err(_) if text.len() == MAX_RECORD => return Ok(Some(by_start)),
            Err(_) => read_more(stream, head)?,
        }
    };
    let value = &head.text[offset..][..len];
    let is_one_line = count_lines(value) == 0;
    if is_fpuzzles_object(value) {
        return Ok((!is_one_line).then_some(Access::InTurn));
    }
    let mut scanner = Scanner::new(Box::new(Cursor::new(value.to_vec())), Position::default());
    Ok(match explore(&mut scanner, &mut Vec::new(), &mut Vec::new())? {
        Holds::Nothing | Holds::Grid | Holds::Record if is_one_line => None,
        Holds::Nothing if start == b'[' && !value.contains(&b'"') => None,
        Holds::Grid if is_drawn(value) => None,
        Holds::Nothing | Holds::Grid | Holds::Record => Some(Access::InTurn),
        _ if is_one_line && after_padding(stream, head, offset + len)? < head.text.len() => None,
        _ => Some(by_start),
    })
}

/// Whether a grid has a line for each row, and nothing that the layout of such grids would miss.
fn is_drawn(grid: &[u8]) -> bool {
    let is_plain = !grid.contains(&b':') && memchr::memmem::find(grid, b"\"\"").is_none();
    is_plain
        && any_grid(grid).is_some_and(|puzzle| count_lines(grid).abs_diff(puzzle.shape().side() as u64) == 1)
}

/// Whether invalid JSON starts as only a document does, so that its error is the one to report.
fn is_meant_as_document(text: &[u8]) -> bool {
    let start: Vec<u8> = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    start == b"[{\"" || start.starts_with(b"{\"") && matches!(text, [b'{', b'\n' | b'\r', ..])
}

/// Where the padding from some offset on ends.
fn after_padding(stream: &mut Stream<'_>, head: &mut Head, from: usize) -> io::Result<usize> {
    loop {
        let end = from + padding(&head.text[from..]);
        if !may_be_padding(&head.text[end..]) || head.has_ended || end > from + MAX_RECORD {
            return Ok(end);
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
fn search(file: &FileRange, key: Option<&str>, column: Option<&Column>) -> io::Result<Reader<'static>> {
    match Sets::in_document(file, column)? {
        Some(sets) => sets.open(key),
        None => Ok(in_turn(Box::new(file.clone()))),
    }
}

/// Each set of records in a document, if it is an object that has such sets under keys.
pub(crate) fn members_of(mut stream: Stream<'_>, options: &ReadOptions) -> io::Result<Vec<Member>> {
    if document_access(&mut stream, options.layout)? != Some(Access::BySearch) {
        return Ok(Vec::new());
    }
    let Some(sets) = Sets::in_document(&stream.as_file()?, options.column.as_ref())? else {
        return Ok(Vec::new());
    };
    let (names, sets) = (sets.names(), Arc::new(sets));
    let member = |name: String| {
        let (sets, key) = (Arc::clone(&sets), name.clone());
        Member { name, open: Arc::new(move || sets.open(Some(&key))), is_transcoded: true }
    };
    Ok(names.into_iter().map(member).collect())
}

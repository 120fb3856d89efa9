//! Telling a JSON document from other text that starts with a bracket, and opening it.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use gridmill_core::variant::spelling::is_fpuzzles_object;

use super::collections::Explorer;
use super::holds::Holds;
use super::sets::Sets;
use crate::cells::any_grid;
use crate::formats::text::json::scanner::{Position, Scanner, may_be_padding, may_continue, padding};
use crate::formats::text::json::transcode::{TopLevel, Transcoder};
use crate::formats::text::streamed::Head;
use crate::io::{FileRange, MAX_RECORD, Member, Reader, Stream, count_lines};
use crate::record::json::parser;
use crate::record::{Column, Layout, ReadOptions};

/// The bytes that are read first. Most texts show in their first byte that they are no document.
const FIRST_READ: usize = 512;

/// How a document's records are reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::detect) enum Access {
    /// They are its values, or its array's members.
    InTurn,
    /// They are somewhere inside an object, which must be searched first.
    BySearch,
}

/// What parsing the first value of a text shows.
enum FirstValue {
    /// It is valid, and has this many bytes.
    Valid(usize),
    /// It stops being valid at this offset in it.
    Invalid(usize),
    /// It is longer than any record may be.
    Huge,
}

/// Gives nothing unless the text is a document. What it reads stays in the stream.
pub(in crate::detect) fn document_access(
    stream: &mut Stream<'_>,
    named: Option<Layout>,
) -> io::Result<Option<Access>> {
    if named.is_some_and(|layout| layout != Layout::Json) {
        return Ok(None);
    }
    let mut head = Head::default();
    let access = access(stream, &mut head)?;
    stream.put_back(head.text, head.has_ended);
    if access.is_none() && named.is_some() {
        return Ok(Some(Access::InTurn));
    }
    Ok(access)
}

/// A document's records, each on a line, and whether they are only a part of it.
pub(in crate::detect) fn as_lines<'a>(
    mut stream: Stream<'a>,
    access: Access,
    options: &ReadOptions,
) -> io::Result<(Stream<'a>, bool)> {
    let is_part = access == Access::BySearch;
    // The name of a member is a key, unless it has already chosen this file from an archive.
    let key = if is_part && stream.member.is_none() { options.member.as_deref() } else { None };
    let mut lines = stream.for_transcoding();
    let transcoded = match access {
        Access::InTurn => in_turn(Box::new(stream)),
        Access::BySearch => search(&stream.as_file()?, key, options.column.as_ref())?,
    };
    lines.wrap(|_| transcoded);
    lines.member = lines.member.or(key.map(String::from));
    Ok((lines, is_part))
}

/// Each set of records in a document, if it is an object that has such sets under keys.
pub(in crate::detect) fn members_of(
    mut stream: Stream<'_>,
    options: &ReadOptions,
) -> io::Result<Vec<Member>> {
    if document_access(&mut stream, options.layout)? != Some(Access::BySearch) {
        return Ok(Vec::new());
    }
    let Some(sets) = Sets::in_document(&stream.as_file()?, options.column.as_ref())? else {
        return Ok(Vec::new());
    };
    let sets = Arc::new(sets);
    let member = |name: String| {
        let sets = Arc::clone(&sets);
        let key = name.clone();
        Member { name, open: Arc::new(move || sets.open(Some(&key))), is_transcoded: true }
    };
    Ok(sets.names().into_iter().map(member).collect())
}

fn in_turn(text: Reader<'_>) -> Reader<'_> {
    TopLevel::new(Scanner::new(text, Position::default())).into_reader()
}

/// Finds the records in an object, under the key that was asked for if there is one.
fn search(file: &FileRange, key: Option<&str>, column: Option<&Column>) -> io::Result<Reader<'static>> {
    match Sets::in_document(file, column)? {
        Some(sets) => sets.open(key),
        None => Ok(in_turn(Box::new(file.clone()))),
    }
}

/// Reads a text's first value, or enough of it, and says how to go on if the text is a document.
fn access(stream: &mut Stream<'_>, head: &mut Head) -> io::Result<Option<Access>> {
    let offset = after_padding(stream, head, 0)?;
    let by_bracket = match head.text.get(offset) {
        Some(b'[') => Access::InTurn,
        Some(b'{') => Access::BySearch,
        _ => return Ok(None),
    };
    let len = match first_value(stream, head, offset)? {
        FirstValue::Valid(len) => len,
        FirstValue::Invalid(at) => {
            return Ok(is_meant_as_document(window(head, offset), at).then_some(by_bracket));
        }
        FirstValue::Huge => return Ok(Some(by_bracket)),
    };
    let value = &head.text[offset..][..len];
    let is_one_line = count_lines(value) == 0;
    let holds = what_it_holds(value)?;
    if matches!(holds, Holds::Nothing | Holds::Grid | Holds::Record) {
        let suits_other_layout = is_one_line || is_for_grid_layout(value, holds);
        return Ok(if suits_other_layout { None } else { Some(Access::InTurn) });
    }
    // A line with several grids is one record of many, if more lines follow it.
    if is_one_line && after_padding(stream, head, offset + len)? < head.text.len() {
        return Ok(None);
    }
    Ok(Some(by_bracket))
}

fn first_value(stream: &mut Stream<'_>, head: &mut Head, offset: usize) -> io::Result<FirstValue> {
    loop {
        let text = window(head, offset);
        let mut parser = parser(text);
        let Err(error) = parser.next_skip() else { return Ok(FirstValue::Valid(parser.current_index())) };
        if !may_continue(&error, text) {
            return Ok(FirstValue::Invalid(error.index));
        }
        if text.len() == MAX_RECORD {
            return Ok(FirstValue::Huge);
        }
        if head.has_ended {
            return Ok(FirstValue::Invalid(error.index));
        }
        read_more(stream, head)?;
    }
}

/// The text from an offset on, up to the length of a record.
fn window(head: &Head, offset: usize) -> &[u8] {
    &head.text[offset..head.text.len().min(offset + MAX_RECORD)]
}

/// An f-puzzles object is one record, whatever lists it has inside.
fn what_it_holds(value: &[u8]) -> io::Result<Holds> {
    if is_fpuzzles_object(value) {
        return Ok(Holds::Record);
    }
    let mut scanner = Scanner::new(Box::new(Cursor::new(value.to_vec())), Position::default());
    Explorer::default().explore(&mut scanner)
}

/// Whether a value of several lines is better read as a drawn grid, which may be damaged.
fn is_for_grid_layout(value: &[u8], holds: Holds) -> bool {
    match holds {
        Holds::Nothing => value.starts_with(b"[") && !value.contains(&b'"'),
        Holds::Grid => is_drawn(value),
        _ => false,
    }
}

/// Whether a grid has a line for each row, and nothing that the layout of such grids would miss.
fn is_drawn(grid: &[u8]) -> bool {
    let is_plain = !grid.contains(&b':') && memchr::memmem::find(grid, b"\"\"").is_none();
    // The outer brackets either share the lines of the first and last rows, or have lines of their own.
    let has_line_for_each_row = |side: usize| count_lines(grid).abs_diff(side as u64) == 1;
    is_plain && any_grid(grid).is_some_and(|puzzle| has_line_for_each_row(puzzle.shape().side()))
}

/// Whether invalid JSON starts as only a document does, so that its error is the one to report. `error` is where
/// that is.
fn is_meant_as_document(text: &[u8], error: usize) -> bool {
    let start: Vec<u8> = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    let is_array_of_objects = start == b"[{\"";
    let is_indented_object = start.starts_with(b"{\"") && matches!(text, [b'{', b'\n' | b'\r', ..]);
    // A list from a program's source may have a last comma or comments, and is read as lines.
    let is_source_code = matches!(text.get(error), Some(b']' | b'/' | b'#'));
    is_array_of_objects || is_indented_object || (starts_array_of_grids(text) && !is_source_code)
}

fn starts_array_of_grids(text: &[u8]) -> bool {
    let Some(members) = text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) else { return false };
    let mut parser = parser(members);
    parser.next_skip().is_ok() && any_grid(&members[..parser.current_index()]).is_some()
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

/// Reads up to as much again as the head has.
fn read_more(stream: &mut Stream<'_>, head: &mut Head) -> io::Result<()> {
    let filled = head.text.len();
    head.text.resize(filled + filled.max(FIRST_READ), 0);
    let count = stream.read(&mut head.text[filled..])?;
    head.text.truncate(filled + count);
    head.has_ended = count == 0;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::text;

    fn access_of(template: &str) -> Option<Access> {
        document_access(&mut Stream::of_reader(Cursor::new(text(template))), None).unwrap()
    }

    #[test]
    fn an_array_is_read_in_turn_and_an_object_is_searched() {
        assert_eq!(access_of(r#"["<P>", "<O>"]"#), Some(Access::InTurn));
        assert_eq!(access_of(r#"{"easy": ["<P>", "<O>"]}"#), Some(Access::BySearch));
    }

    #[test]
    fn one_record_is_a_document_only_if_it_has_several_lines() {
        assert_eq!(access_of("{\"puzzle\": \"<P>\"}"), None);
        assert_eq!(access_of("{\n\"puzzle\": \"<P>\"\n}"), Some(Access::InTurn));
    }

    #[test]
    fn a_line_of_grids_among_others_is_no_document() {
        assert_eq!(access_of(&"[\"<P>\", \"<S>\"]\n".repeat(2)), None);
    }

    #[test]
    fn a_grid_with_a_line_for_each_row_is_no_document() {
        let grid = |between: &str| format!("[{}\n]", ["[1,0,0,0,0,0,0,0,0]"; 9].join(between));
        assert_eq!(access_of(&grid(",\n").replace("\n]", "]")), None);
        assert_eq!(access_of(&grid(",")), Some(Access::InTurn));
    }

    #[test]
    fn invalid_json_is_a_document_only_if_it_starts_like_one() {
        assert_eq!(access_of("[{\"puzzle\" 1"), Some(Access::InTurn));
        assert_eq!(access_of("[Puzzle]\n<G>"), None);
    }

    #[test]
    fn an_array_of_grids_that_is_cut_off_is_a_document() {
        assert_eq!(access_of("[\"<P>\",\n\"<O>\",\n"), Some(Access::InTurn));
        assert_eq!(access_of("[\"<P>\",\n\"<O>\",\n]"), None);
    }
}

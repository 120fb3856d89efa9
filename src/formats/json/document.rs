//! Telling a JSON document from other text that starts with a bracket, and opening it.

use std::io::{self, Cursor, Read};

use super::collections::{Collection, Holds, explore};
use super::scanner::{Position, Scanner, may_be_padding, may_continue, padding};
use super::transcode::{Members, TopLevel, Transcoder, Zipped};
use crate::error::Refusal;
use crate::formats::paths::any_grid;
use crate::formats::streamed::Head;
use crate::io::{FileRange, MAX_RECORD, Reader, Stream, count_lines};
use crate::puzzle::relations::is_other_puzzle;
use crate::record::json::parser;
use crate::record::{Column, Layout, Name, ReadOptions};

/// The most keys that a message lists.
const MOST_LISTED: usize = 30;

/// How a document's records are reached.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum Access {
    /// They are its values, or its array's members.
    InTurn,
    /// They are somewhere inside an object, which must be searched first.
    BySearch,
}

/// Gives nothing unless the text is a document. What it reads stays in the stream.
pub(in crate::formats) fn document_access(
    stream: &mut Stream<'_>,
    named: Option<Layout>,
) -> io::Result<Option<Access>> {
    if named.is_some_and(|layout| layout != Layout::Json) {
        return Ok(None);
    }
    let mut head = Head::default();
    let access = access(stream, &mut head)?;
    stream.put_back(head.text, head.has_ended);
    Ok(access.or(named.map(|_| Access::InTurn)))
}

/// A document's records, each on a line, and whether they are only a part of it.
pub(in crate::formats) fn as_lines<'a>(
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
    let (mut scanner, mut found) = (Scanner::new(Box::new(file.clone()), Position::default()), Vec::new());
    let holds = explore(&mut scanner, &mut Vec::new(), &mut found)?;
    let names_an_item = found.iter().any(|list| column.is_some_and(|column| is_item_of(column, list)));
    if matches!(holds, Holds::Nothing | Holds::Record) || names_an_item {
        return Ok(in_turn(Box::new(file.clone())));
    }
    if scanner.peek()?.is_some() {
        return Err(Refusal::TextAfterDocument.at(scanner.position.lines_before + 1));
    }
    let all = || found.iter().filter(|collection| matches!(collection.holds, Holds::Grids | Holds::Records));
    let is_wanted =
        |collection: &&Collection| key.is_none_or(|key| key == collection.path() || key == collection.parent);
    let chosen: Vec<&Collection> = all().filter(is_wanted).collect();
    let is_beside =
        |a: &Collection, b: &Collection| a.parent == b.parent && a.len == b.len && !b.key.is_empty();
    let are_columns = |first: &Collection| {
        chosen.iter().all(|other| other.holds == Holds::Grids && is_beside(first, other))
            && (column.is_some() || !are_sets(&chosen))
    };
    let named = |collection: &Collection| Members::Values(collection.key.clone());
    let columns: Vec<(&Collection, Members)> = match chosen[..] {
        [only] if only.holds == Holds::Grids && only.key.is_empty() => {
            vec![(only, Members::Values("puzzle".into()))]
        }
        [only] if only.holds == Holds::Records => match split_frame(file, only, &found) {
            Some((index, names)) => vec![(index, Members::Ids), (only, Members::Rows(names))],
            None => vec![(only, Members::Records)],
        },
        [first, ..] if are_columns(first) => {
            let is_column = |other: &&Collection| {
                is_beside(first, other) && (is_wanted(other) || other.holds == Holds::Nothing)
            };
            found.iter().filter(is_column).map(|column| (column, named(column))).collect()
        }
        _ => {
            return Err(
                Refusal::AmbiguousMember(all().take(MOST_LISTED).map(Collection::path).collect()).into()
            );
        }
    };
    Ok(Zipped::new(file, columns)?.into_reader())
}

/// Whether a path such as `messages.0.content` picks from a list, which then belongs to one record.
fn is_item_of(column: &Column, list: &Collection) -> bool {
    let Column::Name(path) = column else { return false };
    let inside = path.strip_prefix(&format!("{}.", list.path())).and_then(|inside| inside.split('.').next());
    inside.is_some_and(|step| step.parse::<isize>().is_ok())
}

/// Whether some lists of one length have different puzzles, as `easy` and `hard` do.
fn are_sets(lists: &[&Collection]) -> bool {
    let may_be_set = |list: &&&Collection| !list.is_object && !Name::of(&list.key).may_be_answer();
    let grids: Vec<_> = lists.iter().filter(may_be_set).map(|list| list.first_grid).collect();
    let puzzles: Vec<_> = grids.iter().flatten().filter(|grid| !grid.is_full()).collect();
    let are_all_prose = grids.len() > 1 && grids.iter().all(Option::is_none);
    are_all_prose && lists.iter().all(|list| !Name::of(&list.key).is_grid())
        || puzzles.iter().any(|other| is_other_puzzle(other.cells(), puzzles[0].cells()))
}

/// The ids and the names of a frame that pandas has split into `columns`, `index` and `data`.
fn split_frame<'a>(
    file: &FileRange,
    data: &Collection,
    found: &'a [Collection],
) -> Option<(&'a Collection, Vec<String>)> {
    let beside = |key: &str| found.iter().find(|other| other.parent == data.parent && other.key == key);
    let (index, columns) =
        (beside("index").filter(|index| index.len == data.len && data.key == "data")?, beside("columns")?);
    let mut scanner = Scanner::new(Box::new(file.part(columns.start.offset..file.range.end)), columns.start);
    Some((index, serde_json::from_slice(scanner.value().ok()?).ok()?))
}

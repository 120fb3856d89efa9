//! Putting each of a document's records on a line of its own, after the number of its line there.

use std::io::{self, Read};

use super::collections::Collection;
use super::scanner::{Container, Scanner};
use super::sniff::is_any_grid;
use crate::io::{FileRange, Reader};
use crate::record::Refusal;

/// The lines that are made at a time.
const LINES_AT_ONCE: usize = 256;

pub(super) trait Transcoder: Send {
    /// Adds some whole lines, and says whether there may be more.
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool>;

    fn into_reader<'a>(self) -> Reader<'a>
    where
        Self: Sized + 'a,
    {
        Box::new(Transcoded { transcoder: self, lines: Vec::new(), used: 0, has_more: true })
    }
}

struct Transcoded<T> {
    transcoder: T,
    lines: Vec<u8>,
    used: usize,
    has_more: bool,
}

impl<T: Transcoder> Read for Transcoded<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.used == self.lines.len() && self.has_more {
            self.lines.clear();
            self.used = 0;
            self.has_more = self.transcoder.more(&mut self.lines)?;
        }
        let count = (&self.lines[self.used..]).read(buffer)?;
        self.used += count;
        Ok(count)
    }
}

fn start_line(lines_before: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(lines_before).as_bytes());
    out.push(b' ');
}

/// Copies the next value without its line breaks, and the indentation that follows them.
fn copy_value(scanner: &mut Scanner<'_>, out: &mut Vec<u8>) -> io::Result<()> {
    let value = scanner.value()?;
    if memchr::memchr2(b'\n', b'\r', value).is_none() {
        out.extend_from_slice(value);
    } else {
        value.split(|byte| b"\r\n".contains(byte)).for_each(|part| out.extend_from_slice(part.trim_ascii()));
    }
    Ok(())
}

/// Puts the next value on a line. Its number leaves out the lines that have been `counted` already.
pub(super) fn copy_record(scanner: &mut Scanner<'_>, counted: u64, out: &mut Vec<u8>) -> io::Result<()> {
    start_line(scanner.position.lines_before - counted, out);
    copy_value(scanner, out)?;
    out.push(b'\n');
    Ok(())
}

/// Goes into the next value if it is an array that is no grid, and so stands for its members.
pub(super) fn enter_list(scanner: &mut Scanner<'_>) -> io::Result<Option<Container>> {
    let is_list = scanner.peek()? == Some(b'[') && !scanner.short_value(1 << 13)?.is_some_and(is_any_grid);
    is_list.then(|| scanner.enter()).transpose()
}

/// A text's values in turn.
pub(super) struct TopLevel<'a> {
    scanner: Scanner<'a>,
    array: Option<Container>,
    counted_lines: u64,
}

impl<'a> TopLevel<'a> {
    /// Lines are numbered from where the scanner stands, which may be inside an array.
    pub fn new(scanner: Scanner<'a>, array: Option<Container>) -> TopLevel<'a> {
        TopLevel { counted_lines: scanner.position.lines_before, scanner, array }
    }
}

impl Transcoder for TopLevel<'_> {
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let scanner = &mut self.scanner;
        for _ in 0..LINES_AT_ONCE {
            if let Some(array) = &mut self.array {
                if !scanner.next_member(array)? {
                    self.array = None;
                    continue;
                }
            } else if scanner.peek()?.is_none() {
                return Ok(false);
            } else if let Some(array) = enter_list(scanner)? {
                self.array = Some(array);
                continue;
            }
            copy_record(scanner, self.counted_lines, out)?;
        }
        Ok(true)
    }
}

/// Collections in a file, read side by side.
pub(super) struct Zipped {
    columns: Vec<ZippedColumn>,
    /// The members are the values of columns, and not whole records.
    makes_objects: bool,
}

struct ZippedColumn {
    /// What stands before its value in an object.
    key: String,
    scanner: Scanner<'static>,
    container: Container,
}

impl Zipped {
    pub fn new(file: &FileRange, collections: &[&Collection], makes_objects: bool) -> io::Result<Zipped> {
        let column = |(index, collection): (usize, &&Collection)| {
            let rest = file.part(collection.start.offset..file.range.end);
            let mut scanner = Scanner::new(Box::new(rest), collection.start);
            let key = format!(
                "{}{}:",
                if index == 0 { '{' } else { ',' },
                serde_json::Value::from(&*collection.key)
            );
            Ok(ZippedColumn { key, container: scanner.enter()?, scanner })
        };
        Ok(Zipped {
            columns: collections.iter().enumerate().map(column).collect::<io::Result<_>>()?,
            makes_objects,
        })
    }
}

impl Transcoder for Zipped {
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        for _ in 0..LINES_AT_ONCE {
            for column in &mut self.columns {
                if !column.scanner.next_member(&mut column.container)? {
                    return Ok(false);
                }
            }
            let first = &self.columns[0];
            let is_astray = |column: &&ZippedColumn| column.container.key != first.container.key;
            if let Some(column) = self.columns.iter().find(is_astray) {
                let cause = "the columns do not list their rows in the same order";
                return Err(Refusal::at(column.scanner.position.lines_before + 1, cause).into());
            }
            start_line(first.scanner.position.lines_before, out);
            for column in &mut self.columns {
                out.extend_from_slice(if self.makes_objects { column.key.as_bytes() } else { b"" });
                copy_value(&mut column.scanner, out)?;
            }
            out.extend_from_slice(if self.makes_objects { b"}\n" } else { b"\n" });
        }
        Ok(true)
    }
}

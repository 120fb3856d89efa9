//! Putting each of a document's records on a line of its own, after the number of its line there.

use std::io;

use super::collections::Collection;
use super::scanner::{Container, Scanner};
use super::sniff::is_any_grid;
use crate::formats::transcode::Transcoder;
use crate::io::FileRange;
use crate::record::Refusal;

/// The lines that are made at a time.
const LINES_AT_ONCE: usize = 256;

fn start_line(scanner: &Scanner<'_>, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(scanner.position.lines_before).as_bytes());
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

/// A text's values in turn. An array that is no grid stands for its members.
pub(super) struct TopLevel<'a> {
    pub scanner: Scanner<'a>,
    pub array: Option<Container>,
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
            } else if scanner.peek()? == Some(b'[') && !scanner.short_value(1 << 13)?.is_some_and(is_any_grid)
            {
                self.array = Some(scanner.enter()?);
                continue;
            }
            start_line(scanner, out);
            copy_value(scanner, out)?;
            out.push(b'\n');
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
            start_line(&first.scanner, out);
            for column in &mut self.columns {
                out.extend_from_slice(if self.makes_objects { column.key.as_bytes() } else { b"" });
                copy_value(&mut column.scanner, out)?;
            }
            out.extend_from_slice(if self.makes_objects { b"}\n" } else { b"\n" });
        }
        Ok(true)
    }
}

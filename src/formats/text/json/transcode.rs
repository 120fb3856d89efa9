//! Putting each of a document's records on a line of its own, after the number of its line there.

use std::borrow::Cow;
use std::io::{self, Read};

use super::scanner::{Container, Scanner};
use crate::cells::{LONGEST_GRID, is_any_grid};
use crate::detect::document::collections::Collection;
use crate::error::Refusal;
use crate::io::{FileRange, Reader};
use crate::record::json::{member, members, members_by_key, validate};

/// The key under which a record has the id that a map or a frame gave it.
const ROW_ID: &str = "row_id";

/// The lines that are made at a time.
const LINES_AT_ONCE: usize = 256;

pub(crate) trait Transcoder: Send {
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

/// Copies a value without its line breaks, and the indentation that follows them.
fn copy_value(value: &[u8], out: &mut Vec<u8>) {
    if memchr::memchr2(b'\n', b'\r', value).is_none() {
        return out.extend_from_slice(value);
    }
    for part in value.split(|byte| b"\r\n".contains(byte)) {
        out.extend_from_slice(part.trim_ascii());
    }
}

/// Adds a member to an object, and a comma after it.
fn add_member(key: &str, value: &[u8], out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = serde_json::to_writer(&mut *out, key);
    out.push(b':');
    copy_value(value, out);
    out.push(b',');
}

/// The name of a record's own field beside an id. A `row_id` makes way for the id, and an `input_row_id` for that.
fn beside_id(name: &str) -> Cow<'_, str> {
    if name.trim_start_matches("input_") == ROW_ID { format!("input_{name}").into() } else { name.into() }
}

/// Adds all the members of an object that is to get an id, and a comma after them.
fn add_members(object: &[u8], out: &mut Vec<u8>) {
    let inside = &object[1..object.len() - 1];
    if memchr::memmem::find(inside, ROW_ID.as_bytes()).is_some() && validate(object).is_ok() {
        members_by_key(object, |key, value| {
            add_member(&beside_id(&String::from_utf8_lossy(key)), value, out)
        });
    } else if !inside.trim_ascii().is_empty() {
        copy_value(inside, out);
        out.push(b',');
    }
}

/// A text's values in turn. An array that is no grid stands for its members.
pub(crate) struct TopLevel<'a> {
    scanner: Scanner<'a>,
    array: Option<Container>,
}

impl<'a> TopLevel<'a> {
    pub fn new(scanner: Scanner<'a>) -> TopLevel<'a> {
        TopLevel { scanner, array: None }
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
            } else if scanner.peek()? == Some(b'[')
                && !scanner.short_value(LONGEST_GRID)?.is_some_and(is_any_grid)
            {
                self.array = Some(scanner.enter()?);
                continue;
            }
            start_line(scanner.position.lines_before, out);
            copy_value(scanner.value()?, out);
            out.push(b'\n');
        }
        Ok(true)
    }
}

/// What the members of a collection are.
pub(crate) enum Members {
    Records,
    /// The values of a column with this name.
    Values(String),
    Ids,
    /// Lists with a value for each of these names.
    Rows(Vec<String>),
}

/// Collections in a file, read side by side.
pub(crate) struct Zipped {
    columns: Vec<(Scanner<'static>, Container, Members)>,
    /// The keys and values that the document states once for all its records.
    shared: Vec<(String, Vec<u8>)>,
}

impl Zipped {
    pub fn new(
        file: &FileRange,
        collections: Vec<(&Collection, Members)>,
        shared: Vec<(String, Vec<u8>)>,
    ) -> io::Result<Zipped> {
        let mut columns = Vec::new();
        for (collection, members) in collections {
            let mut scanner =
                Scanner::new(Box::new(file.part(collection.start.offset..file.range.end)), collection.start);
            let container = scanner.enter()?;
            columns.push((scanner, container, members));
        }
        Ok(Zipped { columns, shared })
    }

    /// Adds the shared members to the record that starts at `start`, unless it has its own under the same keys.
    fn add_shared(&self, start: usize, out: &mut Vec<u8>) -> Result<(), Refusal> {
        for (key, value) in &self.shared {
            let record = &out[start..];
            if !record.starts_with(b"{") {
                return Err(Refusal::RulesOfDocument);
            }
            if member(record, key).is_empty() {
                let is_empty = record[1..].trim_ascii() == b"}";
                out.pop();
                out.extend((!is_empty).then_some(b','));
                add_member(key, value, out);
                out.pop();
                out.push(b'}');
            }
        }
        Ok(())
    }

    /// Writes the record at which the collections stand.
    fn write_record(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        let (first, container, kind) = &mut self.columns[0];
        if matches!(kind, Members::Records) && (!container.is_object || first.peek()? != Some(b'{')) {
            copy_value(first.value()?, out);
            return Ok(());
        }
        out.push(b'{');
        let id = container.is_object.then(|| serde_json::Value::from(container.key.as_str()).to_string());
        let has_id = id.is_some() || self.columns.iter().any(|(_, _, kind)| matches!(kind, Members::Ids));
        let add_own = |name: &str, value: &[u8], out: &mut Vec<u8>| {
            add_member(&if has_id { beside_id(name) } else { name.into() }, value, out)
        };
        for (scanner, _, kind) in &mut self.columns {
            let (line, value) = (scanner.position.lines_before + 1, scanner.value()?);
            match kind {
                Members::Values(name) => add_own(name, value, out),
                Members::Ids => add_member(ROW_ID, value, out),
                Members::Records => add_members(value, out),
                Members::Rows(names) => {
                    let mut values = Vec::new();
                    if members(value, |_, value| values.push(value)).is_err() || values.len() != names.len() {
                        return Err(Refusal::UnevenColumns.at(line));
                    }
                    names.iter().zip(values).for_each(|(name, value)| add_own(name, value, out));
                }
            }
        }
        if let Some(id) = id {
            add_member(ROW_ID, id.as_bytes(), out);
        }
        out.pop();
        out.push(b'}');
        Ok(())
    }
}

impl Transcoder for Zipped {
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        for _ in 0..LINES_AT_ONCE {
            for (scanner, container, _) in &mut self.columns {
                if !scanner.next_member(container)? {
                    return Ok(false);
                }
            }
            if let Some((astray, ..)) =
                self.columns.iter().find(|(_, container, _)| container.key != self.columns[0].1.key)
            {
                return Err(Refusal::UnevenColumns.at(astray.position.lines_before + 1));
            }
            let lines_before = self.columns[0].0.position.lines_before;
            start_line(lines_before, out);
            let start = out.len();
            self.write_record(out)?;
            self.add_shared(start, out).map_err(|refusal| refusal.at(lines_before + 1))?;
            out.push(b'\n');
        }
        Ok(true)
    }
}

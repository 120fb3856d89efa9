//! Making records from the arrays or objects of a document, which are read side by side.
//!
//! For example, `{"puzzles": [a, b], "solutions": [c, d]}` gives `{"puzzles":a,"solutions":c}` and then the like.

use std::borrow::Cow;
use std::io;

use super::scanner::{Container, Position, Scanner};
use super::transcode::{LINES_AT_ONCE, Transcoder, copy_value, start_line};
use crate::error::Refusal;
use crate::io::FileRange;
use crate::record::json::{member, members, members_by_key, validate};

/// The key under which a record has the id that a map or a data frame gave it.
const ROW_ID: &str = "row_id";

/// An array or object that has a member for each record.
pub(crate) struct Part {
    pub start: Position,
    pub members: Members,
}

/// What the members of a part are.
pub(crate) enum Members {
    Records,
    /// The values of a column with this name.
    Values(String),
    Ids,
    /// Lists with a value for each of these names.
    Rows(Vec<String>),
}

/// A member that a document states once for all its records.
#[derive(Clone)]
pub(crate) struct SharedMember {
    pub key: String,
    pub json: Vec<u8>,
}

/// A part that is being read.
struct OpenPart {
    scanner: Scanner<'static>,
    container: Container,
    members: Members,
}

pub(crate) struct Zipped {
    parts: Vec<OpenPart>,
    shared: Vec<SharedMember>,
}

impl Zipped {
    pub fn new(file: &FileRange, parts: Vec<Part>, shared: Vec<SharedMember>) -> io::Result<Zipped> {
        let mut open_parts = Vec::new();
        for Part { start, members } in parts {
            let mut scanner = Scanner::in_file(file, start);
            let container = scanner.enter()?;
            open_parts.push(OpenPart { scanner, container, members });
        }
        Ok(Zipped { parts: open_parts, shared })
    }

    /// Moves each part to its next member, and says whether all have one.
    fn next_record(&mut self) -> io::Result<bool> {
        for part in &mut self.parts {
            if !part.scanner.next_member(&mut part.container)? {
                return Ok(false);
            }
        }
        let key = &self.parts[0].container.key;
        match self.parts.iter().find(|part| part.container.key != *key) {
            Some(astray) => Err(Refusal::UnevenColumns.at(astray.scanner.position.lines_before + 1)),
            None => Ok(true),
        }
    }

    /// Writes the record at which the parts stand.
    fn write_record(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        let first = &mut self.parts[0];
        let is_keyed = first.container.is_object;
        // A whole record is copied as it is, unless it has a key and is an object that can take that as its id.
        if matches!(first.members, Members::Records) && (!is_keyed || first.scanner.peek()? != Some(b'{')) {
            copy_value(first.scanner.value()?, out);
            return Ok(());
        }
        let has_id = is_keyed || self.parts.iter().any(|part| matches!(part.members, Members::Ids));
        out.push(b'{');
        for part in &mut self.parts {
            part.add_value(has_id, out)?;
        }
        if is_keyed {
            let id = serde_json::Value::from(self.parts[0].container.key.as_str()).to_string();
            add_member(ROW_ID, id.as_bytes(), out);
        }
        close_object(out);
        Ok(())
    }

    /// Adds the shared members to the record that starts at `start`, unless it has its own under the same keys.
    fn add_shared(&self, start: usize, out: &mut Vec<u8>) -> Result<(), Refusal> {
        for SharedMember { key, json } in &self.shared {
            let record = &out[start..];
            if !record.starts_with(b"{") {
                return Err(Refusal::RulesOfDocument);
            }
            if member(record, key).is_empty() {
                let has_members = record[1..].trim_ascii() != b"}";
                out.pop();
                if has_members {
                    out.push(b',');
                }
                add_member(key, json, out);
                close_object(out);
            }
        }
        Ok(())
    }
}

impl Transcoder for Zipped {
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        for _ in 0..LINES_AT_ONCE {
            if !self.next_record()? {
                return Ok(false);
            }
            let lines_before = self.parts[0].scanner.position.lines_before;
            start_line(lines_before, out);
            let start = out.len();
            self.write_record(out)?;
            self.add_shared(start, out).map_err(|refusal| refusal.at(lines_before + 1))?;
            out.push(b'\n');
        }
        Ok(true)
    }
}

impl OpenPart {
    /// Adds this part's next value to the record that is being written.
    fn add_value(&mut self, has_id: bool, out: &mut Vec<u8>) -> io::Result<()> {
        let add_own = |name: &str, value: &[u8], out: &mut Vec<u8>| {
            let name = if has_id { name_beside_id(name) } else { name.into() };
            add_member(&name, value, out);
        };
        let line = self.scanner.position.lines_before + 1;
        let value = self.scanner.value()?;
        match &self.members {
            Members::Values(name) => add_own(name, value, out),
            Members::Ids => add_member(ROW_ID, value, out),
            Members::Records => add_members(value, out),
            Members::Rows(names) => {
                let mut values = Vec::new();
                let parsed = members(value, |_, value| values.push(value));
                if parsed.is_err() || values.len() != names.len() {
                    return Err(Refusal::UnevenColumns.at(line));
                }
                for (name, value) in names.iter().zip(values) {
                    add_own(name, value, out);
                }
            }
        }
        Ok(())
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

/// Adds all the members of an object that is to get an id, and a comma after them.
fn add_members(object: &[u8], out: &mut Vec<u8>) {
    let inside = &object[1..object.len() - 1];
    if memchr::memmem::find(inside, ROW_ID.as_bytes()).is_some() && validate(object).is_ok() {
        members_by_key(object, |key, value| {
            add_member(&name_beside_id(&String::from_utf8_lossy(key)), value, out)
        });
    } else if !inside.trim_ascii().is_empty() {
        copy_value(inside, out);
        out.push(b',');
    }
}

/// Replaces the comma after an object's last member with the closing brace.
fn close_object(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'}');
}

/// The name that a record's own field has beside an id. `row_id` becomes `input_row_id`, which becomes
/// `input_input_row_id`.
fn name_beside_id(name: &str) -> Cow<'_, str> {
    if name.trim_start_matches("input_") == ROW_ID { format!("input_{name}").into() } else { name.into() }
}

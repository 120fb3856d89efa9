//! Naming an input.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow_array::RecordBatch;

use super::decompress::Reader;
use super::file_range::FileRange;

/// Somewhere to read puzzles from. Its layout, compression and encoding are detected.
pub struct Input<'a> {
    pub(crate) name: String,
    pub(crate) origin: Origin<'a>,
    /// The columns that its path gives, as `level=easy` does.
    pub(crate) partitions: Vec<(String, Option<String>)>,
}

pub(crate) enum Origin<'a> {
    Path(PathBuf),
    Stdin,
    Reader(Reader<'a>),
    Memory(Vec<RecordBatch>),
    /// A stream that has been kept in a temporary file.
    Copy(FileRange),
    Member(Member),
}

/// One of several things in an archive or a document.
#[derive(Clone)]
pub(crate) struct Member {
    pub name: String,
    pub open: Arc<dyn Fn() -> io::Result<Reader<'static>> + Send + Sync>,
    /// Its bytes are the records of a JSON document, each on a line.
    pub is_transcoded: bool,
}

impl<'a> Input<'a> {
    fn new(name: impl Into<String>, origin: Origin<'a>) -> Input<'a> {
        Input { name: name.into(), origin, partitions: Vec::new() }
    }

    /// A file, which is opened when its turn comes. For a folder or a pattern, see [`Listing`](crate::Listing).
    pub fn file(path: impl Into<PathBuf>) -> Input<'a> {
        let path = path.into();
        Input::new(path.display().to_string(), Origin::Path(path))
    }

    /// Standard input. When a pipe or terminal pauses, the records so far are answered at once.
    pub fn stdin() -> Input<'a> {
        Input::new("<stdin>", Origin::Stdin)
    }

    /// Any reader, with a name for messages. It is read in large blocks.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'a) -> Input<'a> {
        Input::new(name, Origin::Reader(Box::new(reader)))
    }

    /// Arrow batches that have one schema. They are read in place, as those of a Parquet file are. Messages
    /// give a row's number in place of a line.
    pub fn arrow(name: impl Into<String>, batches: Vec<RecordBatch>) -> Input<'a> {
        Input::new(name, Origin::Memory(batches))
    }

    /// Its path, if it is a file.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::Path(path) = &self.origin { Some(path) } else { None }
    }

    pub(crate) fn in_memory(&self) -> Option<&[RecordBatch]> {
        if let Origin::Memory(batches) = &self.origin { Some(batches) } else { None }
    }

    /// A second way to open this input, unless reading uses it up.
    pub(crate) fn again(&self) -> Option<Input<'static>> {
        let origin = match &self.origin {
            Origin::Path(path) if path.is_file() => Origin::Path(path.clone()),
            Origin::Memory(batches) => Origin::Memory(batches.clone()),
            Origin::Copy(file) => Origin::Copy(file.clone()),
            Origin::Member(member) => Origin::Member(member.clone()),
            _ => return None,
        };
        Some(Input { name: self.name.clone(), origin, partitions: self.partitions.clone() })
    }

    /// Two ways to open this input. A stream is first copied to a temporary file.
    pub(crate) fn twice(mut self) -> io::Result<[Input<'a>; 2]> {
        if let Some(again) = self.again() {
            return Ok([self, again]);
        }
        self.origin = Origin::Copy(match &mut self.origin {
            Origin::Path(path) => FileRange::spooled(&mut File::open(path)?)?,
            Origin::Reader(reader) => FileRange::spooled(reader)?,
            _ => FileRange::spooled(&mut io::stdin())?,
        });
        self.twice()
    }

    pub(crate) fn member(&self, member: Member) -> Input<'static> {
        let name = format!("{}/{}", self.name, member.name);
        Input { name, origin: Origin::Member(member), partitions: self.partitions.clone() }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

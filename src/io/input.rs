//! Naming an input.

use std::fmt;
use std::io::Read;
use std::path::PathBuf;

use arrow_array::RecordBatch;

/// Somewhere to read puzzles from. Its layout, compression and encoding are detected.
pub struct Input<'a> {
    pub(crate) name: String,
    pub(super) origin: Origin<'a>,
}

pub(super) enum Origin<'a> {
    Path(PathBuf),
    Stdin,
    Reader(Box<dyn Read + Send + 'a>),
    Memory(Vec<RecordBatch>),
}

impl<'a> Input<'a> {
    /// A file, which is opened when its turn comes.
    pub fn file(path: impl Into<PathBuf>) -> Input<'a> {
        let path = path.into();
        Input { name: path.display().to_string(), origin: Origin::Path(path) }
    }

    /// Standard input. When a pipe or terminal pauses, the records so far are answered at once.
    pub fn stdin() -> Input<'a> {
        Input { name: "<stdin>".into(), origin: Origin::Stdin }
    }

    /// Any reader, with a name for messages. It is read in large blocks.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'a) -> Input<'a> {
        Input { name: name.into(), origin: Origin::Reader(Box::new(reader)) }
    }

    /// Arrow batches that have one schema. They are read in place, as those of a Parquet file are. Messages
    /// give a row's number in place of a line.
    pub fn arrow(name: impl Into<String>, batches: Vec<RecordBatch>) -> Input<'a> {
        Input { name: name.into(), origin: Origin::Memory(batches) }
    }

    pub(crate) fn in_memory(&self) -> Option<&[RecordBatch]> {
        match &self.origin {
            Origin::Memory(batches) => Some(batches),
            _ => None,
        }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

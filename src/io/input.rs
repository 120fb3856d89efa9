//! Naming an input, and what goes wrong with it.

use std::fmt;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::columns::{GridColumn, GridColumns};
use crate::error::Error;
use crate::record::Refusal;

/// Somewhere to read puzzles from. Its layout, compression and encoding are detected.
pub struct Input<'a> {
    pub(crate) name: String,
    pub(super) origin: Origin<'a>,
}

pub(super) enum Origin<'a> {
    Path(PathBuf),
    Stdin,
    Reader(Box<dyn Read + Send + 'a>),
    Memory(GridColumns),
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

    /// Puzzles in memory, and perhaps an answer to each. Messages give a row's number in place of a line.
    pub fn memory(
        name: impl Into<String>,
        puzzles: Arc<dyn GridColumn>,
        answers: Option<Arc<dyn GridColumn>>,
    ) -> Input<'a> {
        Input { name: name.into(), origin: Origin::Memory(GridColumns { puzzles, answers }) }
    }

    pub(crate) fn in_memory(&self) -> Option<&GridColumns> {
        match &self.origin {
            Origin::Memory(columns) => Some(columns),
            _ => None,
        }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// Marks an error as a verdict on the input, rather than a failure to read it.
pub(crate) fn refusal(cause: impl ToString) -> io::Error {
    Refusal::new(cause).into()
}

pub(crate) fn read_error(file: &str, cause: io::Error) -> Error {
    match cause.downcast::<Refusal>() {
        Ok(refusal) => refusal.of_file(file),
        Err(cause) => Error::Read { file: file.into(), cause },
    }
}

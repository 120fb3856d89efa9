//! Why a run stops early. A malformed record is not among the reasons: it keeps its place.

use std::{fmt, io};

/// Why a run could not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be opened, read or decompressed.
    #[error("{}: {cause}", Printable(file))]
    #[non_exhaustive]
    Read {
        /// The input's name.
        file: String,
        /// What the system or the decompressor said.
        cause: io::Error,
    },
    /// An input is not one that can be read safely, as a whole or from some line on.
    #[error("{}{}: {}", Printable(file), line.map_or(String::new(), |line| format!(":{line}")), Printable(cause))]
    #[non_exhaustive]
    Refused {
        /// The input's name.
        file: String,
        /// The line, counted from 1, if one is to blame.
        line: Option<u64>,
        /// What is wrong, and what to do about it.
        cause: String,
    },
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    /// The options ask for something impossible or out of reach.
    #[error("{0}")]
    Options(String),
    /// The system would not start the threads.
    #[error("cannot start threads: {0}")]
    Threads(String),
    /// The engine's [`Cancel`](crate::Cancel) was set.
    #[error("cancelled")]
    Cancelled,
}

/// Shows text from an input with its control characters escaped, so that it is safe on a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c.is_control() {
            true => write!(f, "{}", c.escape_default()),
            false => write!(f, "{c}"),
        })
    }
}

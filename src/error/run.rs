//! Why a run stops early. A malformed record is not among the reasons: it keeps its place.

use std::{fmt, io};

use gridmill_core::GenerateError;
use gridmill_core::control::Cancelled;

use super::advice::Advice;
use super::refusal::{LocatedError, Refusal};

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
    #[error("{}{}", place(file, *line), Printable(&cause.to_string()))]
    #[non_exhaustive]
    Refused {
        /// The input's name.
        file: String,
        /// The line, counted from 1, if the error has one.
        line: Option<u64>,
        /// What is wrong.
        cause: Refusal,
        /// Whether the input is one that is only compared with.
        against: bool,
    },
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    /// The options ask for something impossible or out of reach.
    #[error("{0}")]
    Options(String),
    /// The system would not start the threads.
    #[error("cannot start the worker threads: {0}")]
    Threads(String),
    /// The engine's [`Cancel`](crate::Cancel) was set.
    #[error("cancelled")]
    Cancelled,
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Error {
        match error {
            GenerateError::Options(cause) => Error::Options(cause),
            GenerateError::Cancelled => Error::Cancelled,
        }
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Error {
        Error::Cancelled
    }
}

impl Error {
    /// The option with which the run might succeed.
    pub fn advice(&self) -> Option<Advice> {
        let Error::Refused { cause, against, .. } = self else { return None };
        let mut advice = cause.advice()?;
        if *against {
            advice.setting = advice.setting.for_against();
        }
        Some(advice)
    }

    pub(crate) fn refused(file: &str, line: Option<u64>, cause: Refusal) -> Error {
        Error::Refused { file: file.into(), line, cause, against: false }
    }

    /// Tells a verdict on an input from a failure to read it.
    pub(crate) fn reading(file: &str, cause: io::Error) -> Error {
        match cause.downcast::<LocatedError>() {
            Ok(LocatedError { line, cause }) => Error::refused(file, line, cause),
            Err(cause) => Error::Read { file: file.into(), cause },
        }
    }

    /// The error for a failure to write the output.
    pub(crate) fn writing(cause: io::Error) -> Error {
        cause
            .downcast::<LocatedError>()
            .map_or_else(Error::Write, |located| Error::refused("", None, located.cause))
    }

    /// Marks this error as one in an input that is only compared with.
    pub(crate) fn in_against(mut self) -> Error {
        if let Error::Refused { against, .. } = &mut self {
            *against = true;
        }
        self
    }
}

/// Rows in memory may have no name.
fn place(file: &str, line: Option<u64>) -> String {
    match line {
        _ if file.is_empty() => String::new(),
        Some(line) => format!("{}:{line}: ", Printable(file)),
        None => format!("{}: ", Printable(file)),
    }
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

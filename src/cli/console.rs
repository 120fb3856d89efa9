//! Short texts on standard output and standard error.

use std::io::{self, Write};

use gridmill::{Error, Printable};

pub fn print(text: &[u8]) -> Result<(), Error> {
    let mut stdout = io::stdout();
    stdout.write_all(text).and_then(|()| stdout.flush()).map_err(Error::Write)
}

/// Writes a line to standard error, with control characters escaped. If that fails, the run goes on.
pub fn say(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{}\n", Printable(&message.to_string())).as_bytes());
}

/// Whether the reader of the output has left, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Write(cause)) if cause.kind() == io::ErrorKind::BrokenPipe)
}

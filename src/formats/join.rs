//! What every output format does on the thread that writes.

use std::io::{self, Write};

use super::output::encoded::Encoded;

/// Puts the workers' pieces together as one file.
pub(crate) trait Joiner {
    /// Writes what comes before the first piece.
    fn begin(&mut self, _output: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Takes the next piece. A format may hold it back until `finish`.
    fn join(&mut self, piece: &mut Encoded, output: &mut dyn Write) -> io::Result<()>;

    /// Writes the rest of the file.
    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()>;
}

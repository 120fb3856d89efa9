//! The writer's end of a run: bytes, running counts, and events for the caller.

use std::time::Instant;

use gridmill_core::{Effort, Kernel};

use super::event::Event;
use super::piece::Piece;
use super::recycler::Recycler;
use super::sink::{FileKind, Files, Sink};
use crate::error::{Error, Refusal};
use crate::jobs::Stats;

/// A column with more values than this is an id, and not a way to group records.
const MOST_GROUPS: usize = 100_000;

pub(crate) struct Writer<'a, 'sink> {
    pub observe: &'a mut dyn FnMut(Event<'_>),
    /// Until the output has begun, pieces are counted and not written.
    files: Option<Files<'sink>>,
    /// The rows so far in each of the output's sets.
    pub(super) rows: Vec<u64>,
    pub stats: Stats,
    /// The bytes of the inputs that are finished.
    pub(super) input_bytes: u64,
}

impl<'a, 'sink> Writer<'a, 'sink> {
    pub fn new(observe: &'a mut dyn FnMut(Event<'_>)) -> Writer<'a, 'sink> {
        Writer { observe, files: None, rows: vec![0], stats: Stats::empty(), input_bytes: 0 }
    }

    /// Starts the output, with its header.
    pub fn begin(&mut self, sink: Sink<'sink>, kind: FileKind) -> Result<(), Error> {
        self.rows = vec![0; kind.sets.len().max(1)];
        self.files = Some(Files::begin(sink, kind).map_err(Error::Write)?);
        Ok(())
    }

    /// Writes a piece, and reports progress: `read` bytes of the current input are done.
    pub fn write(
        &mut self,
        file: &str,
        piece: &mut Piece,
        read: u64,
        buffers: &Recycler<Vec<u8>>,
    ) -> Result<(), Error> {
        for (part, mut encoded) in piece.parts.drain(..) {
            for table in &encoded.tables {
                (self.observe)(Event::Table { file, table });
            }
            self.rows[part.set] += encoded.rows;
            if encoded.size() > 0 {
                self.with_files(|files| files.join(part, &mut encoded))?;
            }
            encoded.bytes.clear();
            buffers.return_to(piece.owner, encoded.bytes);
        }
        self.stats.add(std::mem::take(&mut piece.totals));
        self.stats.busy += &piece.busy;
        if self.stats.groups.len() > MOST_GROUPS {
            return Err(Error::refused(file, None, Refusal::TooManyGroups(MOST_GROUPS)));
        }
        (self.observe)(Event::Progress { counts: &self.stats.counts, input_bytes: self.input_bytes + read });
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.with_files(Files::finish)
    }

    pub fn into_stats(self, threads: usize, kernel: Kernel, effort: Effort, started: Instant) -> Stats {
        Stats { elapsed: started.elapsed(), threads, kernel, effort, ..self.stats }
    }

    fn with_files(
        &mut self,
        step: impl FnOnce(&mut Files<'sink>) -> std::io::Result<()>,
    ) -> Result<(), Error> {
        let Some(files) = &mut self.files else { return Ok(()) };
        let started = Instant::now();
        step(files).map_err(Error::writing)?;
        self.stats.busy.writing += started.elapsed();
        Ok(())
    }
}

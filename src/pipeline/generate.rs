//! Streaming generated puzzles: a run with numbers in place of an input.

use std::io::Write;
use std::ops::Range;
use std::time::Instant;

use super::ordered::{self, Spares};
use super::outlet::{Outlet, Piece, Stop, Writing};
use super::pace::Pace;
use super::sink::Sink;
use crate::input::Shape;
use crate::output::{Encoder, Record, Value};
use crate::{Engine, Error, Event, GenerateOptions, Stats, StreamOptions};

/// Enough chains to keep the lanes full to the end.
const LARGEST_CHUNK: u64 = 1024;

impl Engine {
    /// Writes the first `count` puzzles of a seed, or a shard of them. The formats with named columns
    /// also give each solution. Of the stream's options, those for reading are ignored.
    pub fn stream_generated(
        &self,
        count: u64,
        puzzles: &GenerateOptions,
        mut output: impl Write,
        options: &StreamOptions,
        mut observe: impl FnMut(Event<'_>),
    ) -> Result<Stats, Error> {
        puzzles.validate()?;
        let shape = Shape::Lines(Default::default());
        let encoder = Encoder::new(&options.write, &shape, &["solution"]);
        let (compression, spares) = (options.write.compression, Spares::default());
        let writing = Writing { encoder: &encoder, compression, spares: &spares };
        let mut sink = Sink::new(&mut output, &mut observe, compression);
        sink.begin(&encoder, options.shard)?;

        let pace =
            compression.map_or(Pace::new(1, LARGEST_CHUNK, self.threads()), |_| Pace::fixed(LARGEST_CHUNK));
        let cancel = self.cancel().child();
        let solver = self.solver_with(&cancel);
        let mut left = options.shard.map_or(0..count, |shard| shard.share(count));
        let pool = if left.end - left.start > 1 { self.pool()? } else { None };
        let next = || {
            let (start, remaining) = (left.start, left.end - left.start);
            left.start += pace.size(Some(remaining)).min(remaining);
            (remaining > 0).then_some(start..left.start)
        };
        let work = |numbers: Range<u64>, send: &mut dyn FnMut(Piece)| {
            let (started, mut out) = (Instant::now(), Outlet::new(&writing, send));
            let made = solver.generate(puzzles, numbers.clone());
            pace.record(numbers.end - numbers.start, started.elapsed());
            for (puzzle, solution) in made.iter().flatten() {
                out.counts().puzzles += 1;
                out.counts().unique += 1;
                let record = Record { shape: &shape, text: b"", line: 0, fields: 0, puzzle: Ok(puzzle) };
                out.write(&record, &[Value::Grid(solution)], &[Value::Grid(puzzle)]);
            }
            out.finish(0, made.err().map(Stop::Failed))
        };
        ordered::run(pool, &cancel, next, work, |mut piece| match piece.stop.take() {
            Some(Stop::Failed(error)) => Err(error),
            _ => self.ensure_not_cancelled().and_then(|()| sink.write(&mut piece, 0, &spares)),
        })?;
        sink.finish(self)
    }
}

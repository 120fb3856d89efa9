//! Streaming generated puzzles: a run with numbers in place of an input.

use std::io::Write;
use std::ops::Range;
use std::time::Instant;

use super::{Engine, StreamOptions};
use crate::error::Error;
use crate::formats::{self, Records};
use crate::ops::GenerateOptions;
use crate::pipeline::{Encoding, Event, Pace, Piece, PieceBuilder, Recycler, Stats, Stop, Writer, ordered};
use crate::puzzle::Grid;
use crate::record::{Brief, Kind, ResultColumn, ResultSchema, Results, Row, Values};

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
        puzzles.clue_counts()?;
        let started = Instant::now();
        let solution = ResultColumn { brief: Brief::Hidden, ..ResultColumn::new("solution", Kind::Grid) };
        let results = ResultSchema { columns: vec![solution], repeats_record: true };
        let encoder = formats::encoder(&options.write, &formats::no_input(), &results)?;
        let (compression, buffers) = (options.write.compression, Recycler::default());
        let encoding = Encoding { encoder: &*encoder, compression, buffers: &buffers };
        let mut writer = Writer::new(&mut output, &mut observe);
        writer.begin(&*encoder, compression, options.shard)?;

        let pace = match (encoder.chunk_size(), compression) {
            (Some(_), _) => Pace::fixed(LARGEST_CHUNK, 32 * LARGEST_CHUNK),
            (None, Some(_)) => Pace::fixed(LARGEST_CHUNK / 8, LARGEST_CHUNK),
            (None, None) => Pace::timed(1, LARGEST_CHUNK, self.threads()),
        };
        let cancel = self.cancel().child();
        let solver = self.solver_with(&cancel);
        let mut left = options.shard.map_or(0..count, |shard| shard.share(count));
        let pool = if left.end - left.start > 1 { self.threads.pool()? } else { None };
        let next = || {
            let (start, remaining) = (left.start, left.end - left.start);
            left.start += pace.size(Some(remaining)).min(remaining);
            (remaining > 0).then_some(start..left.start)
        };
        let work = |numbers: Range<u64>, send: &mut dyn FnMut(Piece)| {
            let mut out = PieceBuilder::new(&encoding, send);
            let made = solver.generate(puzzles, numbers.clone());
            write_generated(made.as_deref().unwrap_or_default(), &mut out);
            let piece = out.finish(0, made.err().map(Stop::Failed));
            pace.record(numbers.end - numbers.start, piece.busy.working);
            piece
        };
        ordered::run(pool, &cancel, next, work, |mut piece| match piece.stop.take() {
            Some(Stop::Failed(error)) => Err(error),
            _ => self.cancel.check().and_then(|()| writer.write(&mut piece, 0, &buffers)),
        })?;
        self.cancel.check()?;
        writer.finish()?;
        Ok(self.stats(writer, started))
    }
}

fn write_generated(made: &[(Grid, Grid)], out: &mut PieceBuilder<'_>) {
    let mut source = Records::default();
    for &(puzzle, _) in made {
        source.batch.push(Row::default(), Ok(puzzle));
    }
    let records: Vec<usize> = (0..made.len()).collect();
    let solutions: Vec<Option<&Grid>> = made.iter().map(|(_, solution)| Some(solution)).collect();
    out.piece.counts.puzzles += made.len() as u64;
    out.piece.counts.unique += made.len() as u64;
    let columns = [Values::Grids(&solutions)];
    out.write(&formats::no_input(), &source, Results::new(&records, &columns), &mut Records::default());
}

//! Streaming generated puzzles: a run with numbers in place of an input.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use gridmill_core::grid::Form;
use gridmill_core::text::Notation;
use gridmill_core::{Alphabet, GenerateOptions, Puzzles};

use super::encoders::{encoder, no_input};
use super::generated::Generated;
use super::options::StreamOptions;
use super::parallel::Engine;
use super::walks::{News, Walks};
use crate::error::Error;
use crate::formats::{Decoder, Extras};
use crate::io::Compression;
use crate::jobs::Stats;
use crate::pipeline::{
    Encoders, Event, FileKind, Pace, Piece, PieceBuilder, Recycler, Sink, Stop, Writer, ordered,
};

/// The most puzzles in a chunk. So many keep the solver's lanes full nearly to its end.
const LARGEST_CHUNK: u64 = 1024;

impl Engine {
    /// Writes the first `count` puzzles of a seed, or a shard of them. The formats with named columns
    /// also give each solution. Of the stream's options, those for reading are ignored.
    pub fn stream_generated<'sink>(
        &self,
        count: u64,
        puzzles: &GenerateOptions,
        output: impl Into<Sink<'sink>>,
        options: &StreamOptions,
        mut observe: impl FnMut(Event<'_>),
    ) -> Result<Stats, Error> {
        self.run_generating(count, puzzles, output.into(), options, &mut observe)
    }

    fn run_generating(
        &self,
        count: u64,
        puzzles: &GenerateOptions,
        sink: Sink<'_>,
        options: &StreamOptions,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Stats, Error> {
        if options.write.with_filename {
            return Err(Error::Options(
                "generated puzzles come from no file, so there is no file name to add".into(),
            ));
        }
        self.refuse_if_out_of_reach(puzzles)?;
        let input = no_input(notation_for(puzzles)?);
        let started = Instant::now();
        let mut left = options.shard.map_or(0..count, |shard| shard.share(count));
        let cancel = self.cancel().child();
        let solver = self.solver_with(&cancel);
        let generated =
            Generated { input: &input, options: puzzles, solver: &solver, first_number: left.start };
        let results = generated.results();
        let format = options.write.format_for(input.schema(), &results);
        let extras = Extras::of(&[input.schema()], generated.names_beside(), format, &results, false);
        let encoder = encoder(&options.write, input.schema(), input.schema(), &results, &extras)?;
        let compression = options.write.compression;
        let buffers = Recycler::default();
        let encoders = Encoders {
            encoder: &*encoder,
            compression,
            rows_per_file: sink.rows_per_file,
            buffers: &buffers,
        };
        let kind = FileKind {
            encoder: Arc::clone(&encoder),
            compression,
            ending: format.ending(),
            sets: Vec::new(),
            continues: sink.follows_earlier_shard(options.shard),
        };
        let mut writer = Writer::new(observe);
        writer.begin(sink, kind)?;

        let pace = self.pace_of_generating(puzzles, encoder.chunk_sizes().is_some(), compression);
        let pool = if left.end - left.start > 1 { self.threads.pool()? } else { None };
        let next = || {
            let start = left.start;
            let remaining = left.end - start;
            left.start += pace.size(Some(remaining)).min(remaining);
            (remaining > 0).then_some(start..left.start)
        };
        let write = |writer: &mut Writer<'_, '_>, piece| self.write_generated(piece, writer, &buffers);
        if puzzles.is_directed() {
            let walks = Walks { solver: &solver, options: puzzles, first_number: generated.first_number };
            walks.run(pool, &cancel, next, |news| match news {
                News::Nearer(best) => {
                    (writer.observe)(Event::Nearer { best });
                    Ok(())
                }
                News::Made { first, made, working } => {
                    let pieces = generated.pieces_of(&made, first, working, &encoders);
                    pieces.into_iter().try_for_each(|piece| write(&mut writer, piece))
                }
            })?;
        } else {
            let work = |numbers: Range<u64>, send: &mut dyn FnMut(Piece)| {
                let mut out = PieceBuilder::new(&encoders, send);
                let piece = match Puzzles::generate(&solver, puzzles, numbers.clone()) {
                    Ok((made, solutions)) => {
                        generated.write(made, solutions, numbers.start, &mut out);
                        out.finish(0, None)
                    }
                    Err(error) => out.finish(0, Some(Stop::Failed(error.into()))),
                };
                pace.record(numbers.end - numbers.start, piece.busy.working, piece.output_bytes);
                piece
            };
            ordered::run(pool, &cancel, next, work, |piece| write(&mut writer, piece))?;
        }
        self.cancel.check()?;
        writer.finish()?;
        Ok(writer.into_stats(self.threads(), self.kernel, self.effort, started))
    }

    fn write_generated(
        &self,
        mut piece: Piece,
        writer: &mut Writer<'_, '_>,
        buffers: &Recycler<Vec<u8>>,
    ) -> Result<(), Error> {
        match piece.stop.take() {
            Some(Stop::Failed(error)) => Err(error),
            Some(Stop::Refused { cause, .. }) => Err(Error::refused("", None, cause)),
            None | Some(Stop::CutInRecord(_)) => {
                self.cancel.check()?;
                writer.write("", &mut piece, 0, buffers)
            }
        }
    }

    fn pace_of_generating(
        &self,
        puzzles: &GenerateOptions,
        has_row_groups: bool,
        compression: Option<Compression>,
    ) -> Pace {
        let is_slow = Form::plain(puzzles.shape).is_large()
            || puzzles.has_rules()
            || puzzles.is_rated()
            || puzzles.is_directed();
        let smallest = |usual: u64| if is_slow { 1 } else { usual };
        if has_row_groups {
            Pace::fixed(smallest(LARGEST_CHUNK), 32 * LARGEST_CHUNK)
        } else if compression.is_some() {
            Pace::fixed(smallest(LARGEST_CHUNK / 8), LARGEST_CHUNK)
        } else if puzzles.is_directed() {
            // Walks differ so much in length that timing one says nothing about the next.
            Pace::fixed(1, 1)
        } else {
            Pace::timed(1, LARGEST_CHUNK, self.threads())
        }
    }
}

/// The notation in which generated puzzles are written.
fn notation_for(options: &GenerateOptions) -> Result<Notation, Error> {
    let alphabet = options.alphabet.unwrap_or(Alphabet::usual_for(options.shape.side()));
    alphabet.check_side(options.shape.side()).map_err(Error::Options)?;
    Ok(Notation::new(vec![Form::plain(options.shape)], alphabet))
}

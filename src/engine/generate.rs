//! Streaming generated puzzles: a run with numbers in place of an input.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::options::StreamOptions;
use super::slices::Engine;
use super::walks::{News, Walks};
use crate::error::Error;
use crate::formats::{self, Decoder, Records};
use crate::jobs::{RATING_COLUMNS, RatingValues};
use crate::ops::{GenerateOptions, totals_of_cages};
use crate::pipeline::{
    Encoders, Event, FileKind, Pace, Piece, PieceBuilder, Recycler, Sink, Stats, Stop, Writer, ordered,
};
use crate::puzzle::{Grid, Puzzle, Puzzles};
use crate::rating::{Difficulty, Unrated};
use crate::record::{Kind, ResultColumn, ResultSchema, Results, Row, Values};
use crate::solver::Solver;
use crate::variant::spelling::label_text;
use crate::variant::{Rules, Variant};

/// Enough chains to keep the lanes full to the end.
const LARGEST_CHUNK: u64 = 1024;

/// A range of ratings that none of this many puzzles is in is taken to be out of reach.
const PILOT_PUZZLES: u64 = 10_000;

impl Engine {
    /// Refuses options that are hopeless, or that ask for a rating which a trial run does not meet.
    pub(super) fn refuse_if_out_of_reach(&self, options: &GenerateOptions) -> Result<(), Error> {
        options.clue_counts()?;
        let Some(range) = options.rating.as_ref().filter(|_| !options.is_directed()) else { return Ok(()) };
        let (any_rating, is_met) =
            (GenerateOptions { rating: None, ..options.clone() }, AtomicBool::new(false));
        let try_from = |solver: &Solver, first: u64| {
            let made = if is_met.load(Ordering::Relaxed) {
                Vec::new()
            } else {
                solver.generate(&any_rating, first..first + 20)?
            };
            is_met.fetch_or(
                made.iter().any(|(puzzle, _)| solver.has_wanted_rating(puzzle, options)),
                Ordering::Relaxed,
            );
            Ok(())
        };
        // One batch alone comes first, so that a fault of the other options is not met on every thread.
        try_from(&self.solver_with(self.cancel()), 0)?;
        let trials: Vec<Result<(), Error>> = self.map((20..PILOT_PUZZLES).step_by(20).collect(), try_from)?;
        if is_met.into_inner() {
            return Ok(());
        }
        trials.into_iter().collect::<Result<(), Error>>()?;
        Err(Error::Options(format!(
            "out of reach: none of {PILOT_PUZZLES} such puzzles is rated {}-{}; widen the range, or ask for fewer clues",
            range.start(),
            range.end()
        )))
    }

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
            return Err(Error::Options("generated puzzles come from no file".into()));
        }
        self.refuse_if_out_of_reach(puzzles)?;
        let (input, started) = (formats::no_input(puzzles.notation()?), Instant::now());
        let mut columns = vec![ResultColumn::hidden("solution", Kind::Grid)];
        let layouts = layout_columns(puzzles);
        columns.extend(layouts.iter().map(|&(name, _)| ResultColumn::hidden(name, Kind::Name)));
        columns.extend(RATING_COLUMNS.into_iter().filter(|_| puzzles.is_rated()));
        let results = ResultSchema { columns, repeats_record: true, ..ResultSchema::default() };
        let encoder = formats::encoder(&options.write, input.schema(), input.schema(), &results)?;
        let (compression, buffers) = (options.write.compression, Recycler::default());
        let encoders = Encoders {
            encoder: &*encoder,
            compression,
            rows_per_file: sink.rows_per_file,
            buffers: &buffers,
        };
        let kind = FileKind {
            encoder: Arc::clone(&encoder),
            compression,
            ending: options.write.format_for(input.schema(), &results).ending(),
            sets: Vec::new(),
            continues: !sink.has_parts && options.shard.is_some_and(|shard| !shard.is_first()),
        };
        let mut writer = Writer::new(observe);
        writer.begin(sink, kind)?;

        let is_slow = input.schema().notation.form().is_large()
            || !puzzles.rules.is_empty()
            || puzzles.is_rated()
            || puzzles.is_directed();
        let smallest = |usual: u64| if is_slow { 1 } else { usual };
        let pace = match (encoder.chunk_size(), compression) {
            (Some(_), _) => Pace::fixed(smallest(LARGEST_CHUNK), 32 * LARGEST_CHUNK),
            (None, Some(_)) => Pace::fixed(smallest(LARGEST_CHUNK / 8), LARGEST_CHUNK),
            // Walks differ too much in length for one to tell of the next.
            (None, None) if puzzles.is_directed() => Pace::fixed(1, 1),
            (None, None) => Pace::timed(1, LARGEST_CHUNK, self.threads()),
        };
        let cancel = self.cancel().child();
        let solver = self.solver_with(&cancel);
        let mut left = options.shard.map_or(0..count, |shard| shard.share(count));
        let first_number = left.start;
        let pool = if left.end - left.start > 1 { self.threads.pool()? } else { None };
        let next = || {
            let (start, remaining) = (left.start, left.end - left.start);
            left.start += pace.size(Some(remaining)).min(remaining);
            (remaining > 0).then_some(start..left.start)
        };
        let rater = Some(&solver).filter(|_| puzzles.is_rated());
        let encode = |made: &Records, first: u64, out: &mut PieceBuilder<'_>| {
            write_generated(&input, made, first - first_number, &layouts, rater, out)
        };
        let write = |writer: &mut Writer<'_, '_>, mut piece: Piece| match piece.stop.take() {
            Some(Stop::Failed(error)) => Err(error),
            _ => self.cancel.check().and_then(|()| writer.write("", &mut piece, 0, &buffers)),
        };
        if puzzles.is_directed() {
            let walks = Walks { solver: &solver, options: puzzles, first_number };
            walks.run(pool, &cancel, next, |news| match news {
                News::Nearer(best) => {
                    (writer.observe)(Event::Nearer { best });
                    Ok(())
                }
                News::Made { first, made, working } => {
                    let mut pieces = Vec::new();
                    let mut send = |piece| pieces.push(piece);
                    let mut out = PieceBuilder::new(&encoders, &mut send);
                    let each =
                        |part: fn(&(Grid, Grid)) -> Grid| made.iter().map(part).map(Puzzle::from).collect();
                    encode(&records_of((each(|own| own.0), each(|own| own.1))), first, &mut out);
                    let mut last = out.finish(0, None);
                    last.busy.working += working;
                    pieces.into_iter().chain([last]).try_for_each(|piece| write(&mut writer, piece))
                }
            })?;
        } else {
            let work = |numbers: Range<u64>, send: &mut dyn FnMut(Piece)| {
                let mut out = PieceBuilder::new(&encoders, send);
                let made = Puzzles::generate(&solver, puzzles, numbers.clone()).map(records_of);
                let failure = made.map(|made| encode(&made, numbers.start, &mut out)).err();
                let piece = out.finish(0, failure.map(Stop::Failed));
                pace.record(numbers.end - numbers.start, piece.busy.working, piece.output_bytes);
                piece
            };
            ordered::run(pool, &cancel, next, work, |piece| write(&mut writer, piece))?;
        }
        self.cancel.check()?;
        writer.finish()?;
        Ok(writer.into_stats(self.threads(), self.kernel, started))
    }
}

/// Spells a part of a puzzle's rules, given its solution.
type Spell = fn(&Rules, &[u8]) -> String;
type LayoutColumn = (&'static str, Spell);

fn layout_columns(options: &GenerateOptions) -> Vec<LayoutColumn> {
    let sums: Spell = |rules, solution| {
        Vec::from_iter(
            totals_of_cages(&rules.labels_of(Variant::Killer), solution).iter().map(i32::to_string),
        )
        .join(",")
    };
    let all: [(Variant, LayoutColumn); 3] = [
        (Variant::Jigsaw, ("regions", |rules, _| label_text(&rules.labels_of(Variant::Jigsaw), '1'))),
        (Variant::Killer, ("cages", |rules, _| label_text(&rules.labels_of(Variant::Killer), 'A'))),
        (Variant::Killer, ("sums", sums)),
    ];
    all.into_iter().filter(|(variant, _)| options.rules.contains(variant)).map(|(_, column)| column).collect()
}

/// The puzzles as records, with their solutions as the answers.
fn records_of(puzzles_and_solutions: (Puzzles, Puzzles)) -> Records {
    let mut made = Records::default();
    (made.batch.puzzles, made.batch.answers) = puzzles_and_solutions;
    made.batch.rows.resize(made.batch.puzzles.len(), Row::default());
    made
}

/// `rater` is there if the puzzles are to be written with their ratings.
fn write_generated(
    input: &dyn Decoder,
    made: &Records,
    rows_before: u64,
    layouts: &[LayoutColumn],
    rater: Option<&Solver>,
    out: &mut PieceBuilder<'_>,
) {
    let records: Vec<usize> = (0..made.batch.len()).collect();
    let solutions: Vec<Option<&[u8]>> = records.iter().map(|&record| made.batch.answer(record)).collect();
    out.piece.counts.puzzles += records.len() as u64;
    out.piece.counts.unique += records.len() as u64;
    let mut rated: Vec<Result<Difficulty, Unrated>> = Vec::new();
    if let Some(solver) = rater {
        rated.extend(
            made.batch
                .puzzles
                .classic()
                .iter()
                .map(|puzzle| solver.follow_path(puzzle, None, false).difficulty),
        );
    }
    for difficulty in rated.iter().flatten() {
        *out.piece.ratings.entry(difficulty.er).or_default() += 1;
    }
    let (values, remarks) = (
        RatingValues::new(rated.iter().copied().map(Some)),
        Vec::from_iter(rated.iter().flatten().map(Difficulty::to_string)),
    );
    let mut columns = vec![Values::Grids(&solutions)];
    let text = |spell: Spell, record: usize| {
        made.batch.puzzles.rules(record).map(|rules| spell(rules, made.batch.answers.bytes(record)))
    };
    let texts: Vec<Vec<Option<String>>> = layouts
        .iter()
        .map(|&(_, spell)| records.iter().map(|&record| text(spell, record)).collect())
        .collect();
    let texts: Vec<Vec<Option<&str>>> =
        texts.iter().map(|column| column.iter().map(Option::as_deref).collect()).collect();
    columns.extend(texts.iter().map(|column| Values::Names(column)));
    columns.extend(values.columns().filter(|_| rater.is_some()));
    out.write(
        input,
        made,
        Results { remarks: &remarks, ..Results::new(&records, &columns) },
        rows_before,
        &mut Records::default(),
    );
}

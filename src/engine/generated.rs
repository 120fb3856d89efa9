//! Generated puzzles as rows: with their solutions, any regions and cages, and any ratings.

use gridmill_core::variant::Rules;
use gridmill_core::variant::spelling::{label_text, totals_of_cages};
use gridmill_core::{Difficulty, GenerateOptions, Grid, Puzzle, Puzzles, Solver, Unrated, Variant};

use crate::formats::{Decoder, Records};
use crate::jobs::{RATING_COLUMNS, RatingValues};
use crate::pipeline::PieceBuilder;
use crate::record::{Batch, Kind, ResultColumn, ResultSchema, Results, Row, Values};

/// Spells a part of a puzzle's rules, given its solution.
type Spell = fn(&Rules, &[u8]) -> String;

const LAYOUT_COLUMNS: [(Variant, &str, Spell); 3] = [
    (Variant::Jigsaw, "regions", |rules, _| label_text(&rules.labels_of(Variant::Jigsaw), '1')),
    (Variant::Killer, "cages", |rules, _| label_text(&rules.labels_of(Variant::Killer), 'A')),
    (Variant::Killer, "sums", |rules, solution| {
        let totals = totals_of_cages(&rules.labels_of(Variant::Killer), solution);
        Vec::from_iter(totals.iter().map(i32::to_string)).join(",")
    }),
];

pub(super) struct Generated<'a> {
    pub input: &'a dyn Decoder,
    pub options: &'a GenerateOptions,
    pub solver: &'a Solver,
    /// That of the run's first puzzle.
    pub first_number: u64,
}

impl Generated<'_> {
    fn layout_columns(&self) -> impl Iterator<Item = (Variant, &'static str, Spell)> {
        LAYOUT_COLUMNS.into_iter().filter(|(variant, ..)| self.options.rules.contains(variant))
    }

    pub fn results(&self) -> ResultSchema {
        let mut columns = vec![ResultColumn::hidden("solution", Kind::Grid)];
        columns.extend(self.layout_columns().map(|(_, name, _)| ResultColumn::hidden(name, Kind::Name)));
        columns.extend(RATING_COLUMNS.into_iter().filter(|_| self.options.is_rated()));
        ResultSchema { columns, repeats_record: true, ..ResultSchema::default() }
    }

    /// Writes the puzzles from the number `first` on.
    pub fn write(&self, (puzzles, answers): (Puzzles, Puzzles), first: u64, out: &mut PieceBuilder<'_>) {
        let (rows, records) = (vec![Row::default(); puzzles.len()], Vec::from_iter(0..puzzles.len()));
        let made =
            Records { batch: Batch { rows, puzzles, answers, ..Batch::default() }, ..Records::default() };
        let Batch { puzzles, answers, .. } = &made.batch;
        out.piece.counts.puzzles += records.len() as u64;
        out.piece.counts.unique += records.len() as u64;

        let solutions: Vec<Option<&[u8]>> = records.iter().map(|&record| made.batch.answer(record)).collect();
        let spell_each = |(.., spell): (_, _, Spell)| {
            Vec::from_iter(
                records.iter().map(|&record| Some(spell(puzzles.rules(record)?, answers.bytes(record)))),
            )
        };
        let layouts: Vec<Vec<Option<String>>> = self.layout_columns().map(spell_each).collect();
        let layouts =
            Vec::from_iter(layouts.iter().map(|texts| Vec::from_iter(texts.iter().map(Option::as_deref))));
        let rated = if self.options.is_rated() { self.rate(puzzles, out) } else { Vec::new() };
        let ratings = RatingValues::new(rated.iter().copied().map(Some));
        let remarks = Vec::from_iter(rated.iter().flatten().map(Difficulty::to_string));

        let mut columns = vec![Values::Grids(&solutions)];
        columns.extend(layouts.iter().map(|texts| Values::Names(texts)));
        columns.extend(ratings.columns().filter(|_| self.options.is_rated()));
        let results = Results { remarks: &remarks, ..Results::new(&records, &columns) };
        out.write(self.input, &made, results, first - self.first_number, &mut Records::default());
    }

    fn rate(&self, puzzles: &Puzzles, out: &mut PieceBuilder<'_>) -> Vec<Result<Difficulty, Unrated>> {
        let rate = |puzzle| self.solver.follow_path(puzzle, None, false).difficulty;
        let grids = puzzles.classic();
        let rated: Vec<_> = grids.iter().map(rate).collect();
        for difficulty in rated.iter().flatten() {
            *out.piece.ratings.entry(difficulty.er).or_default() += 1;
        }
        rated
    }
}

/// The puzzles, and their solutions.
pub(super) fn apart(pairs: &[(Grid, Grid)]) -> (Puzzles, Puzzles) {
    let puzzles = pairs.iter().map(|&(puzzle, _)| Puzzle::from(puzzle)).collect();
    (puzzles, pairs.iter().map(|&(_, solution)| Puzzle::from(solution)).collect())
}

//! Generated puzzles as rows: with their solutions, their rules, and any ratings.
//!
//! Regions and cages get columns of their own. A puzzle with lines, marks or outside clues is a constraint string that
//! holds all its rules, and a column lists their names.

use std::time::Duration;

use gridmill_core::variant::spelling::{label_text, totals_of_cages};
use gridmill_core::variant::{Names, Rules};
use gridmill_core::{Difficulty, GenerateOptions, Grid, Puzzle, Puzzles, Shape, Solver, Unrated, Variant};

use crate::formats::{Decoder, Records};
use crate::jobs::{RATING_COLUMNS, RatingValues};
use crate::pipeline::{Encoders, Piece, PieceBuilder};
use crate::record::{Batch, Kind, ResultColumn, ResultSchema, Results, Row, Values};

/// A column that holds a part of each puzzle's own rules.
struct RuleColumn {
    variant: Variant,
    name: &'static str,
    text: fn(rules: &Rules, solution: &[u8]) -> String,
}

const RULE_COLUMNS: [RuleColumn; 3] = [
    RuleColumn { variant: Variant::Jigsaw, name: "regions", text: regions_text },
    RuleColumn { variant: Variant::Killer, name: "cages", text: cages_text },
    RuleColumn { variant: Variant::Killer, name: "sums", text: sums_text },
];

fn regions_text(rules: &Rules, _: &[u8]) -> String {
    label_text(&rules.labels_of(Variant::Jigsaw), '1')
}

fn cages_text(rules: &Rules, _: &[u8]) -> String {
    label_text(&rules.labels_of(Variant::Killer), 'A')
}

fn sums_text(rules: &Rules, solution: &[u8]) -> String {
    let totals = totals_of_cages(&rules.labels_of(Variant::Killer), solution);
    Vec::from_iter(totals.iter().map(i32::to_string)).join(",")
}

impl RuleColumn {
    fn texts(&self, batch: &Batch) -> Vec<Option<String>> {
        let text = |record| Some((self.text)(batch.puzzles.rules(record)?, batch.answers.bytes(record)));
        (0..batch.len()).map(text).collect()
    }
}

/// Returns a puzzle that is written as one constraint string, as if it had been read from one.
fn as_one_text(puzzle: Puzzle) -> Puzzle {
    let mut rules = puzzle.rules_to_change();
    rules.source = Some(rules.spell(puzzle.cells()).into_bytes().into());
    rules.named = Names::NONE;
    puzzle.with_all(rules)
}

pub(super) struct Generated<'a> {
    pub input: &'a dyn Decoder,
    pub options: &'a GenerateOptions,
    pub solver: &'a Solver,
    /// The number of the run's first puzzle.
    pub first_number: u64,
}

impl Generated<'_> {
    fn rule_columns(&self) -> impl Iterator<Item = RuleColumn> {
        RULE_COLUMNS.into_iter().filter(|column| self.names_beside().contains(&column.variant))
    }

    /// The variants whose rules stand beside a puzzle's cells, and not in one text with them.
    pub fn names_beside(&self) -> &[Variant] {
        if self.options.has_drawn_clues() { &[] } else { &self.options.rules }
    }

    /// The names that stand beside a constraint string. With upright boxes two are left out, since they would be read
    /// as the rules for the usual boxes.
    fn names_in_column(&self) -> Names {
        let shape = self.options.shape;
        let names = Names::of(&self.options.rules).without(Variant::Classic);
        if Shape::of_side(shape.side()) == Ok(shape) {
            names
        } else {
            names.without(Names::of(&[Variant::Windoku, Variant::Disjoint]))
        }
    }

    pub fn results(&self) -> ResultSchema {
        let mut columns = vec![ResultColumn::hidden("solution", Kind::Grid)];
        columns.extend(self.rule_columns().map(|column| ResultColumn::hidden(column.name, Kind::Name)));
        if self.options.has_drawn_clues() {
            columns.push(ResultColumn::hidden("rules", Kind::Extra));
        }
        if self.options.is_rated() {
            columns.extend(RATING_COLUMNS);
        }
        ResultSchema { columns, repeats_record: true, ..ResultSchema::default() }
    }

    /// Writes the puzzles from the number `first` on.
    pub fn write(&self, mut puzzles: Puzzles, answers: Puzzles, first: u64, out: &mut PieceBuilder<'_>) {
        let mut names = Vec::new();
        if self.options.has_drawn_clues() {
            puzzles = puzzles.iter().map(as_one_text).collect();
            names = vec![self.names_in_column().to_string().into_bytes(); puzzles.len()];
        }
        let records = Vec::from_iter(0..puzzles.len());
        let rows = vec![Row::default(); puzzles.len()];
        let made =
            Records { batch: Batch { rows, puzzles, answers, ..Batch::default() }, ..Records::default() };
        out.piece.totals.counts.puzzles += records.len() as u64;
        out.piece.totals.counts.unique += records.len() as u64;

        let solutions: Vec<Option<&[u8]>> = records.iter().map(|&record| made.batch.answer(record)).collect();
        let rule_texts = Vec::from_iter(self.rule_columns().map(|column| column.texts(&made.batch)));
        let rule_values =
            Vec::from_iter(rule_texts.iter().map(|texts| Vec::from_iter(texts.iter().map(Option::as_deref))));
        let rated = if self.options.is_rated() { self.rate(&made.batch.puzzles, out) } else { Vec::new() };
        let ratings = RatingValues::new(rated.iter().copied().map(Some));
        let remarks = Vec::from_iter(rated.iter().flatten().map(Difficulty::to_string));

        let mut columns = vec![Values::Grids(&solutions)];
        columns.extend(rule_values.iter().map(|texts| Values::Names(texts)));
        if self.options.has_drawn_clues() {
            columns.push(Values::Extras(&names));
        }
        if self.options.is_rated() {
            columns.extend(ratings.columns());
        }
        let results = Results { remarks: &remarks, ..Results::new(&records, &columns) };
        out.write(self.input, &made, results, first - self.first_number, &mut Records::default());
    }

    /// Encodes the puzzles that walks have made in the time `working`, from the number `first` on.
    pub fn pieces_of(
        &self,
        made: &[(Grid, Grid)],
        first: u64,
        working: Duration,
        encoders: &Encoders<'_>,
    ) -> Vec<Piece> {
        let puzzles = made.iter().map(|&(puzzle, _)| Puzzle::from(puzzle)).collect();
        let solutions = made.iter().map(|&(_, solution)| Puzzle::from(solution)).collect();
        let mut pieces = Vec::new();
        let mut send = |piece| pieces.push(piece);
        let mut out = PieceBuilder::new(encoders, &mut send);
        self.write(puzzles, solutions, first, &mut out);
        let mut last = out.finish(0, None);
        last.busy.working += working;
        pieces.push(last);
        pieces
    }

    fn rate(&self, puzzles: &Puzzles, out: &mut PieceBuilder<'_>) -> Vec<Result<Difficulty, Unrated>> {
        let rate = |puzzle| self.solver.follow_path(puzzle, None, false).difficulty;
        let grids = puzzles.classic();
        let rated: Vec<_> = grids.iter().map(rate).collect();
        for difficulty in rated.iter().flatten() {
            out.piece.totals.count_rating(difficulty.er);
        }
        rated
    }
}

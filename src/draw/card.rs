//! What is drawn for one record.

use gridmill_core::{Mode, Puzzle, Puzzles, Solver, Status};

use super::grid::{Filling, Picture, draw};
use super::pen::shortened;
use super::steps::draw_steps;
use crate::formats::output::rows::{OutputRow, Rows};
use crate::formats::output::written::write_value;
use crate::record::{Brief, Kind, ResultColumn, Value};

/// A longer field is cut short in a caption.
const LONGEST_FIELD: usize = 200;

#[derive(Default)]
pub(crate) struct Card {
    /// The puzzle, with any answer that is being judged. A malformed record has none.
    pub puzzle: Option<Picture>,
    pub solution: Option<Picture>,
    pub caption: Vec<String>,
    pub steps: Vec<(Picture, Vec<String>)>,
}

impl Card {
    pub fn of(rows: &Rows<'_>, row: OutputRow<'_>, columns: &[ResultColumn]) -> Card {
        let (batch, notation) = (&rows.source.batch, rows.notation());
        let mut card = Card { caption: other_fields(rows, row), ..Card::default() };
        if let Err(fault) = row.puzzle {
            card.caption.push(format!("malformed: {fault}"));
            return card;
        }
        let (mut puzzle, mut filled) = (batch.puzzles.get(row.record), batch.answer(row.record));
        for (value, column) in row.values().zip(columns) {
            match (column.name, value) {
                ("solution" | "extracted", Value::Grid(cells)) => filled = Some(cells),
                ("solution" | "extracted", _) => filled = None,
                (_, Value::Grid(cells) | Value::Variant(cells, _)) => {
                    puzzle = Puzzle::of_cells(puzzle.shape(), cells).under(puzzle.rules().cloned());
                    filled = None;
                }
                ("steps", Value::Json(steps)) => {
                    card.steps.extend(
                        batch
                            .puzzles
                            .grid(row.record)
                            .into_iter()
                            .flat_map(|grid| draw_steps(grid, steps, notation)),
                    );
                }
                ("version" | "regions" | "cages" | "sums", _)
                | (_, Value::Null | Value::Status(Status::Unique)) => {}
                (name, value) => {
                    let mut text = Vec::new();
                    write_value(value, notation, &mut text);
                    card.caption.extend(caption_line(name, &text));
                }
            }
        }
        let digits = filled.unwrap_or_default();
        if columns.iter().any(|column| column.kind == Kind::Reasons) {
            let right_digits = &right_digits(&puzzle, digits);
            card.puzzle =
                Some(draw(&puzzle, Filling { digits, right_digits, ..Filling::default() }, notation));
        } else {
            card.puzzle = Some(draw(&puzzle, Filling::default(), notation));
            card.solution =
                filled.map(|digits| draw(&puzzle, Filling { digits, ..Filling::default() }, notation));
        }
        card
    }
}

/// Whether a job is run for its solutions, so that those are what a single picture shows.
pub(crate) fn solves(columns: &[ResultColumn]) -> bool {
    columns.iter().any(|column| column.name == "solution" && !matches!(column.brief, Brief::Hidden))
}

/// As in scoring, an answer that is not valid is compared with the smallest solution. The result is empty if
/// nothing is to be marked.
fn right_digits(puzzle: &Puzzle, answer: &[u8]) -> Vec<u8> {
    if let Some(label) = puzzle.rules().and_then(|rules| rules.unread()?.label.as_deref()) {
        return if answer.is_empty() { Vec::new() } else { label.into() };
    }
    if Puzzle::from_cells(puzzle.shape(), answer).is_some_and(|answer| answer.solves(puzzle))
        || answer.is_empty()
    {
        return Vec::new();
    }
    let one = Puzzles::from_iter([puzzle.clone()]);
    let solved = one.solve(&Solver::new(), Mode::Smallest);
    solved.iter().next().and_then(|outcome| outcome.solution).unwrap_or_default().to_vec()
}

fn other_fields(rows: &Rows<'_>, row: OutputRow<'_>) -> Vec<String> {
    let (schema, mut lines) = (rows.input.schema(), Vec::new());
    let is_drawn = |column: usize| {
        let mut grids = schema.puzzle().into_iter().chain(schema.answer());
        row.puzzle.is_ok()
            && (grids.any(|grid| grid.columns().contains(&column)) || schema.rule_columns().contain(column))
    };
    rows.input.fields(rows.source, row.record, &mut |field| {
        if !field.is_nested && !field.column.is_some_and(is_drawn) {
            lines.extend(caption_line(field.name, &field.value.as_text()));
        }
    });
    lines
}

fn caption_line(name: &str, value: &[u8]) -> Option<String> {
    let value = Some(String::from_utf8_lossy(value)).filter(|value| !value.is_empty())?;
    let line = if name.is_empty() { value.into() } else { format!("{name}: {value}") };
    // XML has no way to write these.
    let is_unwritable = |symbol: char| symbol.is_control() || matches!(symbol, '\u{FFFE}' | '\u{FFFF}');
    Some(shortened(&line, LONGEST_FIELD).replace(is_unwritable, " "))
}

//! Drawing the card for one record: its puzzle, its solution, its steps and its caption.

use gridmill_core::{Mode, Puzzle, Puzzles, Solver, Status};

use super::grid::{Filling, draw};
use super::key::key_of;
use super::pen::shortened;
use super::steps::draw_steps;
use crate::formats::output::card::Card;
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::Rows;
use crate::formats::output::written::write_value;
use crate::record::{Kind, ResultColumn, Value};

/// A longer field is cut short in a caption.
const LONGEST_FIELD: usize = 200;

pub(super) fn draw_card(rows: &Rows<'_>, row: OutputRow<'_>, columns: &[ResultColumn]) -> Card {
    let batch = &rows.source.batch;
    let notation = rows.notation();
    let mut card = Card { caption: undrawn_fields(rows, row), ..Card::default() };
    if let Err(fault) = row.puzzle {
        card.caption.push(format!("malformed: {fault}"));
        return card;
    }

    // The job's values may replace the input's puzzle and its answer.
    let mut puzzle = batch.puzzles.get(row.record);
    let mut answer = batch.answer(row.record);
    for (value, column) in row.values().zip(columns) {
        match (column.name, value) {
            ("solution" | "extracted", Value::Grid(cells)) => answer = Some(cells),
            ("solution" | "extracted", _) => answer = None,
            (_, Value::Grid(cells) | Value::Variant(cells, _)) => {
                puzzle = Puzzle::of_cells(puzzle.shape(), cells).under(puzzle.rules().cloned());
                answer = None;
            }
            (_, Value::Steps(steps)) => {
                if let Some(grid) = batch.puzzles.grid(row.record) {
                    card.steps = draw_steps(grid, steps, notation);
                }
            }
            // These values are drawn as rules, or they would tell a reader nothing.
            ("version" | "regions" | "cages" | "sums", _)
            | (_, Value::Null | Value::Status(Status::Unique)) => {}
            (name, value) => {
                let mut text = Vec::new();
                write_value(value, notation, &mut text);
                card.caption.extend(caption_line(name, &text));
            }
        }
    }

    card.key = puzzle.rules().map(|rules| key_of(rules)).unwrap_or_default();
    let judges_answers = columns.iter().any(|column| column.kind == Kind::Reasons);
    if judges_answers {
        let digits = answer.unwrap_or_default();
        let right_digits = &right_digits(&puzzle, digits);
        card.puzzle = Some(draw(&puzzle, Filling { digits, right_digits, ..Filling::default() }, notation));
    } else {
        card.puzzle = Some(draw(&puzzle, Filling::default(), notation));
        card.solution =
            answer.map(|digits| draw(&puzzle, Filling { digits, ..Filling::default() }, notation));
    }
    card
}

/// The digits that an answer is compared with, to mark its mistakes. The list is empty if nothing is to be marked.
/// As in scoring, an answer that is not valid is compared with the smallest solution.
fn right_digits(puzzle: &Puzzle, answer: &[u8]) -> Vec<u8> {
    if answer.is_empty() {
        return Vec::new();
    }
    // A puzzle with rules that gridmill cannot read can only be judged by its label.
    if let Some(label) = puzzle.rules().and_then(|rules| rules.unread()?.label.as_deref()) {
        return label.into();
    }
    if Puzzle::from_cells(puzzle.shape(), answer).is_some_and(|answer| answer.solves(puzzle)) {
        return Vec::new();
    }
    let one = Puzzles::from_iter([puzzle.clone()]);
    let solved = one.solve(&Solver::new(), Mode::Smallest);
    solved.iter().next().and_then(|outcome| outcome.solution).unwrap_or_default().to_vec()
}

/// A line of the caption for each of a record's fields that the picture does not show.
fn undrawn_fields(rows: &Rows<'_>, row: OutputRow<'_>) -> Vec<String> {
    let schema = rows.input.schema();
    let is_drawn = |column: usize| {
        let mut grids = schema.puzzle().into_iter().chain(schema.answer());
        let is_grid = grids.any(|grid| grid.columns().contains(&column));
        row.puzzle.is_ok() && (is_grid || schema.rule_columns().contain(column))
    };
    let mut lines = Vec::new();
    rows.input.fields(rows.source, row.record, &mut |field| {
        if !field.is_nested && !field.column.is_some_and(is_drawn) {
            lines.extend(caption_line(field.name, &field.value.as_text()));
        }
    });
    lines
}

fn caption_line(name: &str, value: &[u8]) -> Option<String> {
    if value.is_empty() {
        return None;
    }
    let value = String::from_utf8_lossy(value);
    let line = if name.is_empty() { value.into() } else { format!("{name}: {value}") };
    // XML has no way to write these characters.
    let is_unwritable = |symbol: char| symbol.is_control() || matches!(symbol, '\u{FFFE}' | '\u{FFFF}');
    Some(shortened(&line, LONGEST_FIELD).replace(is_unwritable, " "))
}

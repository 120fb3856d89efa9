//! A picture for each of a puzzle's steps, with the candidates as they are before it.

use gridmill_core::grid::{CELLS, digit_bit};
use gridmill_core::text::Notation;
use gridmill_core::{Grid, Puzzle};
use serde::Deserialize;

use super::grid::{Filling, Picture, draw};

#[derive(Deserialize)]
struct Step {
    technique: String,
    rating: f64,
    placements: Vec<Candidate>,
    removals: Vec<Candidate>,
    text: String,
}

#[derive(Deserialize)]
struct Candidate {
    row: u8,
    column: u8,
    digit: u8,
}

/// Each comes with its title and its sentence. `steps` is the JSON that `explain` writes.
pub(crate) fn draw_steps(mut grid: Grid, steps: &str, notation: &Notation) -> Vec<(Picture, Vec<String>)> {
    let (puzzle, mut allowed, mut figures) = (Puzzle::from(grid), [u16::MAX; CELLS], Vec::new());
    let in_cells = |all: &[Candidate]| {
        Vec::from_iter(all.iter().map(|own| ((own.row - 1) * 9 + own.column - 1, own.digit)))
    };
    for (step, number) in serde_json::from_str::<Vec<Step>>(steps).unwrap_or_default().into_iter().zip(1..) {
        let (placed, removed) = (&in_cells(&step.placements), &in_cells(&step.removals));
        let mut candidates = [0; CELLS];
        grid.blanks().for_each(|cell| candidates[cell] = grid.options(cell) & allowed[cell]);
        let filling =
            Filling { digits: grid.cells(), candidates: &candidates, placed, removed, ..Filling::default() };
        let title = format!("Step {number}: {} ({:.1})", step.technique.replace('_', " "), step.rating);
        figures.push((draw(&puzzle, filling, notation), vec![title, step.text]));
        for &(cell, digit) in removed {
            allowed[usize::from(cell)] &= !digit_bit(digit);
        }
        for &(cell, digit) in placed {
            grid = grid.with(cell.into(), digit);
        }
    }
    figures
}

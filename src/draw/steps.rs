//! A picture for each of a puzzle's steps, with the candidates as they are before the step.

use gridmill_core::grid::{CELLS, digit_bit};
use gridmill_core::text::Notation;
use gridmill_core::{Grid, Puzzle, Step};

use super::grid::{Filling, draw};
use crate::formats::output::card::StepPicture;

pub(super) fn draw_steps(mut grid: Grid, steps: &[Step], notation: &Notation) -> Vec<StepPicture> {
    let puzzle = Puzzle::from(grid);
    // For each cell, the digits that no step has removed so far.
    let mut allowed = [u16::MAX; CELLS];
    let mut pictures = Vec::new();
    for (step, number) in steps.iter().zip(1..) {
        let mut candidates = [0; CELLS];
        for cell in grid.blanks() {
            candidates[cell] = grid.options(cell) & allowed[cell];
        }
        let filling = Filling {
            digits: grid.cells(),
            candidates: &candidates,
            placed: step.placement.as_slice(),
            removed: &step.removals,
            ..Filling::default()
        };
        let technique = step.technique.as_str().replace('_', " ");
        pictures.push(StepPicture {
            picture: draw(&puzzle, filling, notation),
            title: format!("Step {number}: {technique} ({})", step.rating),
            sentence: step.text.clone(),
        });

        for removal in &step.removals {
            allowed[removal.cell()] &= !digit_bit(removal.digit());
        }
        if let Some(placement) = step.placement {
            grid = grid.with(placement.cell(), placement.digit());
        }
    }
    pictures
}

//! Proposing the totals that stand outside the grid.

use super::canvas::{Canvas, Clue};
use crate::random::Random;
use crate::variant::kinds::{LITTLE_KILLER, SANDWICH};

/// A little killer's next diagonal is the most telling of so many. Random ones make puzzles that take minutes to prove.
const DIAGONALS_COMPARED: usize = 5;

pub(super) fn sandwich(canvas: &mut Canvas<'_>, random: &mut Random) -> Option<Clue> {
    let grid = canvas.grid;
    let side = grid.side() as i32;
    let mut lines: Vec<Vec<u8>> = (0..side).flat_map(|line| [grid.row(line), grid.column(line)]).collect();
    lines.retain(|cells| canvas.is_free(canvas.before(cells)));
    let cells = lines.get(random.below(lines.len()))?.clone();
    canvas.take(canvas.before(&cells));
    let is_crust = |&cell: &u8| [1, side].contains(&canvas.solution.at(cell));
    let total = canvas.solution.total(cells.split(is_crust).nth(1)?);
    Some(Clue { kind: &SANDWICH, number: Some(total), cells })
}

pub(super) fn little_killer(canvas: &mut Canvas<'_>, random: &mut Random) -> Option<Clue> {
    let grid = canvas.grid;
    let last = grid.side() as i32 - 1;
    // Each diagonal of two cells or more runs from the end at which a constraint string starts it.
    let mut diagonals = Vec::new();
    for line in 0..last {
        diagonals.push(grid.ray((line, 0), (1, 1)));
        diagonals.push(grid.ray((0, last - line), (1, -1)));
        if line > 0 {
            diagonals.push(grid.ray((last - line, last), (-1, -1)));
            diagonals.push(grid.ray((last, line), (-1, 1)));
        }
    }
    diagonals.retain(|cells| canvas.is_free(canvas.before(cells)));
    random.shuffle(&mut diagonals);
    // A total says the more, the nearer it is to the lowest or the highest that its cells could have.
    let slack = |cells: &Vec<u8>| {
        let total = canvas.solution.total(cells);
        let len = cells.len() as i32;
        (total - len).min(len * (last + 1) - total)
    };
    let cells = diagonals.into_iter().take(DIAGONALS_COMPARED).min_by_key(slack)?;
    canvas.take(canvas.before(&cells));
    Some(Clue { kind: &LITTLE_KILLER, number: Some(canvas.solution.total(&cells)), cells })
}

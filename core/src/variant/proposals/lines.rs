//! Proposing lines, which run from cell to cell as a king moves.

use std::ops::RangeInclusive;

use super::canvas::{Canvas, Clue};
use crate::random::Random;
use crate::variant::geometry::Geometry;
use crate::variant::kinds::{ARROW, RENBAN, THERMO, WHISPER};
use crate::variant::rule::Kind;

/// How the lines of one kind are drawn.
pub(super) struct Lines {
    kind: &'static Kind,
    /// The numbers of cells that a line may have.
    lengths: RangeInclusive<usize>,
    number: fn(Geometry) -> Option<i32>,
    /// Whether a line's first digits may be followed by the last of them.
    fits: fn(Start<'_>) -> bool,
}

/// The first digits of a line. There are at least two, and all but the last are known to fit.
#[derive(Clone, Copy)]
struct Start<'a> {
    digits: &'a [i32],
    /// The number of cells that the whole line is to have.
    length: usize,
    grid: Geometry,
}

impl Start<'_> {
    fn last_step(self) -> i32 {
        self.digits[self.digits.len() - 1] - self.digits[self.digits.len() - 2]
    }
}

pub(super) static THERMOMETERS: Lines =
    Lines { kind: &THERMO, lengths: 3..=7, number: |_| None, fits: |start| start.last_step() > 0 };

pub(super) static WHISPERS: Lines = Lines {
    kind: &WHISPER,
    lengths: 3..=8,
    number: |grid| Some(whisper_gap(grid)),
    fits: |start| start.last_step().abs() >= whisper_gap(start.grid),
};

pub(super) static ARROWS: Lines = Lines { kind: &ARROW, lengths: 3..=5, number: |_| None, fits: may_add_up };

pub(super) static RENBANS: Lines =
    Lines { kind: &RENBAN, lengths: 3..=6, number: |_| None, fits: may_be_run };

fn whisper_gap(grid: Geometry) -> i32 {
    grid.side().div_ceil(2) as i32
}

fn may_add_up(Start { digits, length, .. }: Start<'_>) -> bool {
    let total: i32 = digits[1..].iter().sum();
    if digits.len() == length { total == digits[0] } else { total < digits[0] }
}

fn may_be_run(Start { digits, length, .. }: Start<'_>) -> bool {
    let last = digits[digits.len() - 1];
    digits[..digits.len() - 1].iter().all(|&digit| digit != last && digit.abs_diff(last) < length as u32)
}

const STRAIGHT_STEPS: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const DIAGONAL_STEPS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

impl Lines {
    /// Draws a line of a random length, or else the longest shorter one that there is room for.
    pub(super) fn propose(&self, canvas: &mut Canvas<'_>, random: &mut Random) -> Option<Clue> {
        let shortest = *self.lengths.start();
        let longest = shortest + random.below(self.lengths.clone().count());
        let mut firsts: Vec<u8> = (0..canvas.grid.cells()).map(|cell| cell as u8).collect();
        firsts.retain(|&cell| canvas.is_free(canvas.middle_of(cell)));
        random.shuffle(&mut firsts);
        for length in (shortest..=longest).rev() {
            for &first in &firsts {
                let digits = vec![canvas.solution.at(first)];
                let mut line = Line { cells: vec![first], digits, length };
                canvas.take(canvas.middle_of(first));
                if self.finish(&mut line, canvas, random) {
                    return Some(Clue {
                        kind: self.kind,
                        number: (self.number)(canvas.grid),
                        cells: line.cells,
                    });
                }
                canvas.release(canvas.middle_of(first));
            }
        }
        None
    }

    /// Goes on with a line until it has its length. If it cannot, the line and the canvas are left as they were.
    fn finish(&self, line: &mut Line, canvas: &mut Canvas<'_>, random: &mut Random) -> bool {
        if line.cells.len() == line.length {
            return true;
        }
        let last = line.cells[line.cells.len() - 1];
        for next in line.next_cells(canvas.grid, random) {
            let spots = [canvas.middle_of(next), canvas.between(last, next)];
            line.cells.push(next);
            line.digits.push(canvas.solution.at(next));
            let start = Start { digits: &line.digits, length: line.length, grid: canvas.grid };
            if spots.iter().all(|&spot| canvas.is_free(spot)) && (self.fits)(start) {
                spots.iter().for_each(|&spot| canvas.take(spot));
                if self.finish(line, canvas, random) {
                    return true;
                }
                spots.iter().for_each(|&spot| canvas.release(spot));
            }
            line.cells.pop();
            line.digits.pop();
        }
        false
    }
}

/// A line that is being drawn.
struct Line {
    cells: Vec<u8>,
    digits: Vec<i32>,
    length: usize,
}

impl Line {
    /// The cells that may come next. Setters prefer straight steps, and avoid turns that are sharper than a right angle.
    fn next_cells(&self, grid: Geometry, random: &mut Random) -> Vec<u8> {
        let (row, column) = grid.place(self.cells[self.cells.len() - 1]);
        let mut next_cells = Vec::new();
        for mut steps in [STRAIGHT_STEPS, DIAGONAL_STEPS] {
            random.shuffle(&mut steps);
            next_cells.extend(steps.iter().filter_map(|(down, right)| grid.cell(row + down, column + right)));
        }
        if let [.., before_last, _] = self.cells[..] {
            next_cells.retain(|&next| !grid.are_neighbours(before_last, next));
        }
        next_cells
    }
}

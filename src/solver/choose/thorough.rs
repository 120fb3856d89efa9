//! The thorough search's guess: the best of all 81 cells.

use fearless_simd::Simd;

use super::{Places, SLOT_BITS, Split};
use crate::solver::board::{Board, BoxCells, Triads, box_and_place};
use crate::solver::lanes::Lanes;

/// Room for the number of candidates in each cell. It outlives `choose`, which would otherwise clear it.
pub(in crate::solver) type Sizes<S> = [BoxCells<S>; 9];

const PIVOT_WEIGHT: u16 = 20;
const SIZE_WEIGHT: u16 = 8;

/// Scores a cell by its pivots and the candidates in its row, column and box. Its own candidates and
/// those in its two triads count against it. The weights were fitted to minimise guesses on shuffled
/// puzzles of several kinds.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: &Board<S>, sizes: &mut Sizes<S>) -> Split<S> {
    let none = Lanes::splat(simd, 0);
    let mut largest_cell = none;
    let (mut rows, mut columns) = ([[none; 3]; 3], [[none; 3]; 3]);
    for index in 0..9 {
        for place in 0..9 {
            sizes[index][place] = board.boxes[index][place].len();
            largest_cell = largest_cell.max(sizes[index][place]);
        }
        let sums = triad_sums(&sizes[index]);
        for line in 0..3 {
            rows[index / 3][line] = rows[index / 3][line] + sums.rows[line];
            columns[index % 3][line] = columns[index % 3][line] + sums.columns[line];
        }
    }

    let (mut best, mut pivots) = (none, [none; 9]);
    for index in 0..9 {
        let (cells, sizes) = (&board.boxes[index], &sizes[index]);
        pivots[index] = Places::of(cells).pivots;
        let mut shared = triad_sums(sizes);
        let in_box = shared.rows[0] + shared.rows[1] + shared.rows[2];
        // The offset keeps every score above zero. None reaches 2^9.
        let box_score = in_box + (in_box >> 1) + none.constant(160);
        // The terms of a cell's row and column also add up to its slot, below the score.
        for line in 0..3 {
            let row = box_score + rows[index / 3][line] - shared.rows[line] * 3;
            shared.rows[line] = (row << SLOT_BITS) + none.constant((index * 9 + line * 3) as u16);
            let column = columns[index % 3][line] - shared.columns[line] * 3;
            shared.columns[line] = (column << SLOT_BITS) + none.constant(line as u16);
        }
        for place in 0..9 {
            let own = (cells[place] & pivots[index]).len() * (PIVOT_WEIGHT << SLOT_BITS)
                - sizes[place] * (SIZE_WEIGHT << SLOT_BITS);
            let ranked = shared.rows[place / 3] + shared.columns[place % 3] + own;

            best = best.max(ranked.when(sizes[place].exceeds(none.constant(1))));
        }
    }

    let slot = best & none.constant((1 << SLOT_BITS) - 1);
    let (candidates, box_pivots) = gather(slot, board, &pivots);
    Split { is_paired: largest_cell.equals(none.constant(2)), ..Split::at(slot, candidates, box_pivots) }
}

/// The candidates in each lane's slot, and the pivots of its box.
#[inline(always)]
fn gather<S: Simd>(slot: Lanes<S>, board: &Board<S>, pivots: &[Lanes<S>; 9]) -> (Lanes<S>, Lanes<S>) {
    let (box_index, slot_place) = box_and_place(slot);
    let (mut cells, mut box_pivots) = (board.boxes[0], pivots[0]);
    for index in 1..9 {
        let is_here = box_index.equals(slot.constant(index as u16));
        box_pivots = is_here.select(pivots[index], box_pivots);
        for place in 0..9 {
            cells[place] = is_here.select(board.boxes[index][place], cells[place]);
        }
    }
    let mut candidates = cells[0];
    for place in 1..9 {
        let is_here = slot_place.equals(slot.constant(place as u16));
        candidates = is_here.select(cells[place], candidates);
    }
    (candidates, box_pivots)
}

#[inline(always)]
fn triad_sums<S: Simd>(c: &BoxCells<S>) -> Triads<S> {
    Triads {
        rows: [c[0] + c[1] + c[2], c[3] + c[4] + c[5], c[6] + c[7] + c[8]],
        columns: [c[0] + c[3] + c[6], c[1] + c[4] + c[7], c[2] + c[5] + c[8]],
    }
}

//! The thorough search's guess: the best of all 81 cells.

use fearless_simd::Simd;

use super::split::{Places, SLOT_BITS, Split};
use crate::solver::lanes::board::{Board, BoxCells, Triads, box_and_place};
use crate::solver::lanes::vector::Lanes;

/// Room for a score for each cell. It outlives `choose`, which would otherwise clear it.
pub(in crate::solver::lanes) type Scores<S> = [BoxCells<S>; 9];

/// A number for each line of each band, or of each stack.
type Lines<S> = [[Lanes<S>; 3]; 3];

const POINT: u16 = 1 << SLOT_BITS;
const PIVOT_WEIGHT: u16 = 20 * POINT;
const SIZE_WEIGHT: u16 = 8 * POINT;
const TRIAD_WEIGHT: u16 = 3 * POINT;

/// Points that lift every undecided cell above the decided ones, which score only for their lines. No cell
/// reaches 2^9 points.
const OFFSET: u16 = 260;

/// Scores a cell by its pivots and the candidates in its row, column and box. Its own candidates and
/// those in its two triads count against it. The weights were fitted to minimise guesses on shuffled
/// puzzles of several kinds.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: &Board<S>, scores: &mut Scores<S>) -> Split<S> {
    let none = Lanes::splat(simd, 0);
    let (mut largest_cell, mut pivots) = (none, [none; 9]);
    let (mut rows, mut columns) = ([[none; 3]; 3], [[none; 3]; 3]);
    for index in 0..9 {
        let cells = &board.boxes[index];
        pivots[index] = Places::of(cells).pivots;
        let mut sizes = [none; 9];
        for place in 0..9 {
            sizes[place] = cells[place].len();
            largest_cell = largest_cell.max(sizes[place]);
        }
        let sums = triad_sums(&sizes);
        let in_box = sums.rows[0] + sums.rows[1] + sums.rows[2];
        let box_score = (in_box + (in_box >> 1) + none.constant(OFFSET)) * POINT;
        let (mut row_scores, mut column_costs) = ([none; 3], [none; 3]);
        for line in 0..3 {
            rows[index / 3][line] = rows[index / 3][line] + sums.rows[line];
            columns[index % 3][line] = columns[index % 3][line] + sums.columns[line];
            row_scores[line] = box_score - sums.rows[line] * TRIAD_WEIGHT;
            column_costs[line] = sums.columns[line] * TRIAD_WEIGHT;
        }
        for place in 0..9 {
            let pivot_score = (cells[place] & pivots[index]).len() * PIVOT_WEIGHT;
            let score = row_scores[place / 3] - column_costs[place % 3] + pivot_score;
            // For a decided cell this wraps around, and takes the whole score.
            let size_cost = (sizes[place] - none.constant(2)) * SIZE_WEIGHT;
            scores[index][place] = score.saturating_sub(size_cost);
        }
    }

    let slot = best_slot(scores, &rows, &columns);
    let (candidates, box_pivots) = gather(slot, board, &pivots);
    Split { is_paired: largest_cell.equals(none.constant(2)), ..Split::at(slot, candidates, box_pivots) }
}

/// The slot with the highest score, once its row's and its column's are added.
#[inline(always)]
fn best_slot<S: Simd>(scores: &Scores<S>, rows: &Lines<S>, columns: &Lines<S>) -> Lanes<S> {
    let none = rows[0][0].constant(0);
    // The terms of a cell's row and column also add up to its slot, below the score.
    let mut column_terms = [none; 9];
    for column in 0..9 {
        let (stack, line) = (column / 3, column % 3);
        column_terms[column] = columns[stack][line] * POINT + none.constant((stack * 9 + line) as u16);
    }
    let mut best = none;
    for band in 0..3 {
        for line in 0..3 {
            let mut best_in_row = none;
            for column in 0..9 {
                let score = scores[band * 3 + column / 3][line * 3 + column % 3];
                best_in_row = best_in_row.max(score + column_terms[column]);
            }
            let row_term = rows[band][line] * POINT + none.constant((band * 27 + line * 3) as u16);
            best = best.max(best_in_row + row_term);
        }
    }
    best & none.constant(POINT - 1)
}

/// The candidates in each lane's slot, and the pivots of its box.
#[inline(always)]
fn gather<S: Simd>(slot: Lanes<S>, board: &Board<S>, pivots: &[Lanes<S>; 9]) -> (Lanes<S>, Lanes<S>) {
    let (box_index, _) = box_and_place(slot);
    let (mut candidates, mut box_pivots) = (slot, pivots[0]);
    for lane in 0..Lanes::<S>::COUNT {
        candidates.set(lane, board.slots()[usize::from(slot.get(lane))].get(lane));
    }
    for index in 1..9 {
        box_pivots = box_index.equals(slot.constant(index as u16)).select(pivots[index], box_pivots);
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

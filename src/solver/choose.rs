//! Where to guess, decided for every lane at once.
//!
//! A good guess sets off many deductions whether it is right or wrong. The best predictor of that is
//! a *pivot*: a digit with just two places in a box, in different rows and different columns.
//! Either side of such a guess places the digit, and clears it from a row and a column.

use fearless_simd::Simd;

use super::board::{Board, BoxCells, Triads, box_and_place, in_several};
use super::lanes::Lanes;

/// A way to split each lane's board in two.
#[derive(Clone, Copy)]
pub(super) struct Split<S: Simd> {
    pub slot: Lanes<S>,
    /// The digit to try first.
    pub digit: Lanes<S>,
    /// The slot's other candidates. Empty if the lane has no undecided cell.
    pub others: Lanes<S>,
    /// The most candidates that any cell has.
    pub largest_cell: Lanes<S>,
    /// The candidates of all cells together, or far more if an open cell has a digit's only place. At a
    /// fixed point that means two digits need the same cell. Only a light search works this out.
    pub candidates: Lanes<S>,
}

impl<S: Simd> Split<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let none = Lanes::splat(simd, 0);
        Split { slot: none, digit: none, others: none, largest_cell: none, candidates: none }
    }
}

/// Room for the number of candidates in each cell. It outlives `choose`, which would otherwise clear it.
pub(super) type Sizes<S> = [BoxCells<S>; 9];

const PIVOT_WEIGHT: u16 = 20;
const SIZE_WEIGHT: u16 = 8;

/// A score sits above its slot, so that one maximum finds both.
const SLOT_BITS: u32 = 7;

/// The best cell of each lane.
struct Ranking<S: Simd> {
    /// Its score, above its slot.
    best: Lanes<S>,
    largest_cell: Lanes<S>,
    candidates: Lanes<S>,
}

/// Picks the undecided cell with the highest score, and a pivot of it if it has one. It reads no stored
/// triads, which lanes that have just arrived lack.
#[inline(always)]
pub(super) fn choose<S: Simd, const THOROUGH: bool>(
    simd: S,
    board: &Board<S>,
    favours_small: bool,
    sizes: &mut Sizes<S>,
) -> Split<S> {
    let none = Lanes::splat(simd, 0);
    let mut pivots = [none; 9];
    let ranking = match THOROUGH {
        true => rank_thoroughly(none, board, &mut pivots, sizes),
        false => rank_lightly(none, board, favours_small, &mut pivots),
    };
    let slot = ranking.best & none.constant((1 << SLOT_BITS) - 1);
    let (candidates, box_pivots) = gather(slot, board, &pivots);
    let preferred = candidates & (box_pivots | (candidates & box_pivots).is_empty().spread());
    let digit = preferred ^ preferred.drop_one();
    Split {
        slot,
        digit,
        others: candidates ^ digit,
        largest_cell: ranking.largest_cell,
        candidates: ranking.candidates,
    }
}

/// Scores a cell by having a pivot, by its size and by the candidates in its box. Small cells make a whole
/// search short, and large ones make its first branch short. Taking the fullest box first leaves the lone
/// pairs for the end, where they are mirrored.
#[inline(always)]
fn rank_lightly<S: Simd>(
    none: Lanes<S>,
    board: &Board<S>,
    favours_small: bool,
    pivots: &mut [Lanes<S>; 9],
) -> Ranking<S> {
    let (mut best, mut largest_cell, mut candidates, mut cornered) = (none, none, none, none);
    let size_weight = (if favours_small { -8i16 } else { 4 } << SLOT_BITS) as u16;
    // The slot, under an offset that keeps every score above zero.
    let mut base = none.constant(80 << SLOT_BITS);
    for index in 0..9 {
        let cells = &board.boxes[index];
        let triads = Triads::of(cells);
        pivots[index] = pivots_of(cells, &triads);
        let (mut open_digits, mut best_in_box, mut in_box) = (none, none, none);
        for place in 0..9 {
            let size = cells[place].len();
            let is_open = size.exceeds(none.constant(1));
            open_digits |= cells[place].when(is_open);
            (largest_cell, in_box) = (largest_cell.max(size), in_box + size);
            let pivot_score =
                none.constant(PIVOT_WEIGHT << SLOT_BITS).unless((cells[place] & pivots[index]).is_empty());
            let ranked = base + pivot_score + size * size_weight;
            best_in_box = best_in_box.max(ranked.when(is_open));
            base = base + none.constant(1);
        }
        // A box with no open cell has nine candidates at most, so any open cell outranks it.
        best = best.max(best_in_box + (in_box << SLOT_BITS));
        candidates = candidates + in_box;
        cornered |= open_digits & !(in_several(triads.rows) | in_several(triads.columns));
    }
    Ranking { best, largest_cell, candidates: candidates + none.constant(1000).unless(cornered.is_empty()) }
}

/// Scores a cell by its pivots and the candidates in its row, column and box. Its own candidates and
/// those in its two triads count against it. The weights were fitted to minimise guesses on shuffled
/// puzzles of several kinds.
#[inline(always)]
fn rank_thoroughly<S: Simd>(
    none: Lanes<S>,
    board: &Board<S>,
    pivots: &mut [Lanes<S>; 9],
    sizes: &mut Sizes<S>,
) -> Ranking<S> {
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

    let mut best = none;
    for index in 0..9 {
        let (cells, sizes) = (&board.boxes[index], &sizes[index]);
        pivots[index] = pivots_of(cells, &Triads::of(cells));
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

    Ranking { best, largest_cell, candidates: none }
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

#[inline(always)]
fn pivots_of<S: Simd>(c: &BoxCells<S>, triads: &Triads<S>) -> Lanes<S> {
    let [top, middle, bottom] = triads.rows;
    let repeated_in_a_row =
        in_several([c[0], c[1], c[2]]) | in_several([c[3], c[4], c[5]]) | in_several([c[6], c[7], c[8]]);
    in_several(triads.columns) & !repeated_in_a_row & !(top & middle & bottom)
}

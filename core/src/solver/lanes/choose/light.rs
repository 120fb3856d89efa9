//! The light search's guess: the best box, and then the best of its nine cells.

use fearless_simd::Simd;

use super::split::{Places, SLOT_BITS, Split};
use crate::solver::lanes::board::{Board, BoxCells};
use crate::solver::lanes::vector::Lanes;

/// What a pivot adds to the score of its box and of its cell.
const PIVOT_WEIGHT: u16 = 20;

/// Takes the most open box that has a pivot. That leaves the lone pairs for the end, where they are mirrored.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: &Board<S>, favours_small: bool) -> Split<S> {
    let none = Lanes::splat(simd, 0);
    let (mut open_digits, mut in_three_places) = (none, none);
    let (mut best, mut cells, mut pivots) = (none, [none; 9], none);
    for index in 0..9 {
        let places = Places::of(&board.boxes[index]);
        let open = places.two_or_more.len();
        open_digits = open_digits + open;
        in_three_places |= places.three_or_more;
        let pivot_score = none.constant(PIVOT_WEIGHT).unless(places.pivots.is_empty());
        let score = pivot_score + open + (places.three_or_more.len() << 1);
        let ranked = (score << SLOT_BITS) + none.constant(index as u16 * 9);
        let is_better = ranked.exceeds(best);
        best = best.max(ranked);
        pivots = is_better.select(places.pivots, pivots);
        for place in 0..9 {
            cells[place] = is_better.select(board.boxes[index][place], cells[place]);
        }
    }
    let (ranked_place, candidates) = best_cell(&cells, pivots, favours_small);
    let slot = (best + ranked_place) & none.constant((1 << SLOT_BITS) - 1);
    // With as many open digits as open cells, two places for each digit means two digits for each cell.
    Split { is_paired: in_three_places.is_empty(), open_digits, ..Split::at(slot, candidates, pivots) }
}

/// The score of a box's best cell above its place, and its candidates. Small cells make a whole search
/// short, and large ones make its first branch short.
#[inline(always)]
fn best_cell<S: Simd>(cells: &BoxCells<S>, pivots: Lanes<S>, favours_small: bool) -> (Lanes<S>, Lanes<S>) {
    let none = pivots.constant(0);
    let size_weight = (if favours_small { -8i16 } else { 4 } << SLOT_BITS) as u16;
    let (mut best, mut candidates) = (none, none);
    for place in 0..9 {
        let size = cells[place].len();
        let pivot_score = none.constant(PIVOT_WEIGHT << SLOT_BITS).unless((cells[place] & pivots).is_empty());
        // The offset keeps every score above zero.
        let ranked = none.constant((80 << SLOT_BITS) + place as u16) + pivot_score + size * size_weight;
        let ranked = ranked.when(size.exceeds(none.constant(1)));
        candidates = ranked.exceeds(best).select(cells[place], candidates);
        best = best.max(ranked);
    }
    (best, candidates)
}

//! Propagation: the rules of Sudoku, applied to one box after another in every lane at once.

use fearless_simd::Simd;

use super::board::{Board, BoxCells, Triads, in_several};
use super::extra::{Effect, Extra};
use super::native::narrowed;
use super::vector::{Flags, Lanes, stage};
use crate::grid::ALL_DIGITS;

/// Cheap sweeps in a round, before the one that judges the lanes.
const CHEAP_SWEEPS: u32 = 2;

/// Neighbours in this order share no band or stack, so the CPU overlaps their work.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// For each box in sweep order: itself, the other two of its band, and the other two of its stack.
const VISITS: [[usize; 5]; 9] = {
    let mut visits = [[0; 5]; 9];
    let mut step = 0;
    while step < 9 {
        let here = BOX_ORDER[step];
        let band = here / 3 * 3;
        visits[step] = [here, band + (here + 1) % 3, band + (here + 2) % 3, (here + 3) % 9, (here + 6) % 9];
        step += 1;
    }
    visits
};

/// Where each lane stands after a sweep.
pub(super) struct Verdict<S: Simd> {
    pub dead: Flags<S>,
    /// Every cell is decided. That is a solution unless the lane is dead.
    pub filled: Flags<S>,
    pub boxes_changed: Lanes<S>,
}

/// Propagates for one round, and judges the lanes. Only a thorough round counts the digits of triads.
#[inline(always)]
pub(super) fn propagate<S: Simd, const THOROUGH: bool>(
    simd: S,
    board: &mut Board<S>,
    extra: Option<&Extra>,
) -> Verdict<S> {
    let apply = |extra: &Extra, board: &mut Board<S>| stage!(simd, extra.apply(simd, board));
    for _ in 0..CHEAP_SWEEPS {
        stage!(simd, sweep(board));
        if let Some(extra) = extra {
            apply(extra, board);
        }
    }
    let mut verdict = stage!(simd, sweep_and_judge::<S, THOROUGH>(simd, board));
    if let Some(extra) = extra {
        let Effect { dead, changed } = apply(extra, board);
        verdict.dead = verdict.dead | dead;
        verdict.boxes_changed = verdict.boxes_changed - changed.spread();
    }
    verdict
}

/// Applies the cheap rules to every box.
#[inline(always)]
fn sweep<S: Simd>(board: &mut Board<S>) {
    for visit in &VISITS {
        let mut cells = locked_candidates(board, visit);
        let triads = Triads::of(&cells);
        // Either order gives the same cells, and in this one the CPU overlaps the two.
        naked_singles(&mut cells);
        hidden_singles(&mut cells, &triads);
        board.set_box(visit[0], &cells);
    }
}

/// Applies every rule to every box, and judges the lanes.
#[inline(always)]
fn sweep_and_judge<S: Simd, const THOROUGH: bool>(simd: S, board: &mut Board<S>) -> Verdict<S> {
    let (none, all) = (Lanes::splat(simd, 0), Lanes::splat(simd, ALL_DIGITS));
    let (mut contradictions, mut smallest, mut placed, mut boxes_unchanged) = (none, all, all, none);
    for visit in &VISITS {
        let mut cells = locked_candidates(board, visit);
        let triads = Triads::of(&cells);
        if THOROUGH {
            contradictions |= full_triads(&mut cells, &confined_digits(&triads));
        }
        hidden_singles(&mut cells, &triads);
        let placed_here = naked_singles(&mut cells);
        placed &= placed_here;

        let (old, new) = (board.triads[visit[0]], Triads::of(&cells));
        let mut lost = none;
        for line in 0..3 {
            lost |= (old.rows[line] ^ new.rows[line]) | (old.columns[line] ^ new.columns[line]);
            if THOROUGH {
                // A triad needs three digits, as a cell needs one.
                smallest = smallest.min(new.rows[line].beyond(2));
                smallest = smallest.min(new.columns[line].beyond(2));
            }
        }
        for place in 0..9 {
            smallest = smallest.min(cells[place]);
        }
        if THOROUGH {
            contradictions |= all ^ (new.rows[0] | new.rows[1] | new.rows[2]);
        } else {
            // By now a digit that had at most one place is placed, and a placed one has no other.
            contradictions |= (all ^ (placed_here | triads.shared())) | (placed_here & new.shared());
        }
        boxes_unchanged = boxes_unchanged - lost.is_empty().spread();
        board.set_box(visit[0], &cells);
    }
    Verdict {
        dead: !contradictions.is_empty() | smallest.is_empty(),
        filled: placed.equals(all),
        boxes_changed: Lanes::splat(simd, 9) - boxes_unchanged,
    }
}

/// A digit takes a different row in each box of a band, and a different column in each box of a
/// stack. Returns the box's cells less the digits that the other boxes leave no room for.
#[inline(always)]
fn locked_candidates<S: Simd>(board: &Board<S>, visit: &[usize; 5]) -> BoxCells<S> {
    let [here, left, right, above, below] = *visit;
    let rows = lines_left_open(&board.triads[left].rows, &board.triads[right].rows);
    let columns = lines_left_open(&board.triads[above].columns, &board.triads[below].columns);
    let mut cells = [rows[0]; 9];
    for place in 0..9 {
        cells[place] = board.boxes[here][place] & rows[place / 3] & columns[place % 3];
    }
    cells
}

/// A line is open to a digit if boxes `a` and `b` can put it in the other two lines.
#[inline(always)]
fn lines_left_open<S: Simd>(a: &[Lanes<S>; 3], b: &[Lanes<S>; 3]) -> [Lanes<S>; 3] {
    [(a[1] & b[2]) | (a[2] & b[1]), (a[0] & b[2]) | (a[2] & b[0]), (a[0] & b[1]) | (a[1] & b[0])]
}

/// The digits that must go in each triad, because the box has no other place for them.
#[inline(always)]
fn confined_digits<S: Simd>(triads: &Triads<S>) -> Triads<S> {
    #[inline(always)]
    fn in_one_only<S: Simd>([a, b, c]: [Lanes<S>; 3]) -> [Lanes<S>; 3] {
        let shared = in_several([a, b, c]);
        [a & !shared, b & !shared, c & !shared]
    }
    Triads { rows: in_one_only(triads.rows), columns: in_one_only(triads.columns) }
}

/// Three confined digits fill a triad, so its cells keep nothing else. A fourth is a
/// contradiction: the result is not empty in the lanes that have one.
#[inline(always)]
fn full_triads<S: Simd>(cells: &mut BoxCells<S>, confined: &Triads<S>) -> Lanes<S> {
    let mut surplus = cells[0].constant(0);
    let mut allowed = [confined.rows, confined.columns];
    for digits in allowed.as_flattened_mut() {
        surplus |= digits.beyond(3);
        *digits |= digits.beyond(2).is_empty().spread();
    }
    for place in 0..9 {
        cells[place] &= allowed[0][place / 3] & allowed[1][place % 3];
    }
    surplus
}

/// A digit that only one row triad and one column triad hold is the digit of the cell where they meet. After
/// `locked_candidates` this finds the hidden singles of rows and columns too.
#[inline(always)]
fn hidden_singles<S: Simd>(cells: &mut BoxCells<S>, triads: &Triads<S>) {
    let shared = triads.shared();
    for place in 0..9 {
        cells[place] = narrowed(cells[place], shared);
    }
}

/// Removes decided cells' digits from the box's other cells, and returns those digits.
#[inline(always)]
fn naked_singles<S: Simd>(cells: &mut BoxCells<S>) -> Lanes<S> {
    let mut placed = cells[0].constant(0);
    let mut singles = [placed; 9];
    for place in 0..9 {
        singles[place] = cells[place].if_single();
        placed |= singles[place];
    }
    for place in 0..9 {
        cells[place] = singles[place] | (cells[place] & !placed);
    }
    placed
}

//! The choices that produce the first rows of a form, and adding a row to them.
//!
//! While a row is being placed, each of its positions is one byte, so that sorting a stack's bytes
//! puts its tied columns in the order of their labels:
//!
//! ```text
//!   bits 7-6: the tie group    bits 5-2: the label    bits 1-0: the source column, within its stack
//! ```

use fearless_simd::{mask8x16, prelude::*};

use super::lines::{Line, ORDERS, pick};
use crate::grid::bits;

const GROUP: u8 = 0b1100_0000;
const LABEL: u8 = 0b0011_1100;
const COLUMN: u8 = 0b0000_0011;
const LABEL_SHIFT: u32 = 2;

/// The label of a digit that has yet to appear. It sorts last.
const UNSEEN: u8 = LABEL;

/// For each position: itself, the one before it in its stack, and the next two going round its stack.
const SAME: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const BEFORE: [u8; 16] = [0, 0, 1, 3, 3, 4, 6, 6, 7, 9, 10, 11, 12, 13, 14, 15];
const NEXT: [u8; 16] = [1, 2, 0, 4, 5, 3, 7, 8, 6, 9, 10, 11, 12, 13, 14, 15];
const AFTER_NEXT: [u8; 16] = [2, 0, 1, 5, 3, 4, 8, 6, 7, 9, 10, 11, 12, 13, 14, 15];

/// Each position's place in its stack, as a tie group.
const OWN_GROUPS: [u8; 16] = [0, 64, 128, 0, 64, 128, 0, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const OWN_COLUMNS: [u8; 16] = [0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0];

/// Indexed by whether a stack's second and third positions may trade with the one before: the set of
/// `ORDERS` that then keep to those trades.
const ORDERS_WITHIN: [u8; 4] = [0b1, 0b11, 0b101, 0b11_1111];

#[derive(Clone, Copy)]
pub(super) struct Arrangement<S: Simd> {
    /// The first source column of each position's stack.
    stacks: Line<S>,
    /// Each position's tie group and column.
    places: Line<S>,
    /// Each source digit's label, in its place among a position's bits.
    labels: Line<S>,
    labelled_digits: u16,
    labels_used: u8,
    /// The source lines that are used, or that run the wrong way.
    closed_lines: u32,
}

impl<S: Simd> Arrangement<S> {
    /// Stacks in an order, with all their columns tied, for a form that starts with a source line.
    #[inline(always)]
    pub fn of_stacks(simd: S, order: [u8; 3], line: usize) -> Self {
        let stacks =
            order.iter().rev().fold(0, |firsts, &stack| firsts << 24 | (u128::from(stack) * 0x03_03_03));
        // The unused positions show the zeros that follow a line's cells.
        let padding = u128::from_le_bytes([0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, 9, 9]);
        let mut labels = [UNSEEN; 16];
        labels[0] = 0;
        Arrangement {
            stacks: Line::simd_from(simd, (stacks | padding).to_le_bytes()),
            places: Line::simd_from(simd, OWN_COLUMNS),
            labels: Line::simd_from(simd, labels),
            labelled_digits: 0,
            labels_used: 0,
            closed_lines: if line < 9 { 0o777_000 } else { 0o000_777 },
        }
    }

    /// The rest of an unfinished band, or else every unused line.
    #[inline(always)]
    pub fn next_lines(&self) -> u32 {
        let (closed, firsts) = (self.closed_lines, 0o111_111);
        let started = (closed | closed >> 1 | closed >> 2) & firsts;
        let unfinished = (started * 0o7) & !closed;
        if unfinished != 0 { unfinished } else { 0o777_777 & !closed }
    }

    #[inline(always)]
    fn digits(&self, row: Line<S>, places: Line<S>) -> Line<S> {
        row.swizzle_dyn_within_blocks(self.stacks + (places & COLUMN))
    }

    /// The positions of a row, with tied columns in the order of their labels.
    #[inline(always)]
    pub fn sorted(&self, row: Line<S>) -> Line<S> {
        let own = self.places | self.labels.swizzle_dyn_within_blocks(self.digits(row, self.places));
        let (next, after_next) = (pick(own, NEXT), pick(own, AFTER_NEXT));
        let (least, most) = (own.min(next).min(after_next), own.max(next).max(after_next));
        let middle = own ^ next ^ after_next ^ least ^ most;
        let place = Line::simd_from(row.token(), OWN_COLUMNS);
        place.simd_eq(0).select(least, place.simd_eq(1).select(middle, most))
    }

    /// The labels of sorted positions, with all unseen digits alike. Unless a row repeats a digit, these
    /// compare as the finished rows will.
    #[inline(always)]
    pub fn outline(sorted: Line<S>) -> Line<S> {
        sorted & LABEL
    }

    /// For each stack, the set of `ORDERS` worth trying: tied columns with unseen digits may come in any.
    #[inline(always)]
    pub fn open_orders(sorted: Line<S>) -> [u8; 3] {
        let is_unseen = (sorted & LABEL).simd_eq(UNSEEN);
        let trades = (is_unseen & is_like_previous(sorted & !COLUMN)).to_bitmask() as usize;
        [ORDERS_WITHIN[trades >> 1 & 3], ORDERS_WITHIN[trades >> 4 & 3], ORDERS_WITHIN[trades >> 7 & 3]]
    }

    /// Sorted positions, with each stack's put in one of the `ORDERS`.
    #[inline(always)]
    pub fn reordered(sorted: Line<S>, orders: [usize; 3]) -> Line<S> {
        let mut sources = u128::from_le_bytes(SAME) - u128::from_le_bytes(OWN_COLUMNS);
        for stack in 0..3 {
            let [first, second, third] = ORDERS[orders[stack]];
            sources += u128::from(u32::from_le_bytes([first, second, third, 0])) << (24 * stack);
        }
        pick(sorted, sources.to_le_bytes())
    }

    /// Adds a source line with its positions in the order given, and returns its labels too. Gives nothing
    /// if the order only swaps tied columns that hold the same digit.
    #[inline(always)]
    pub fn with_row(mut self, line: usize, row: Line<S>, positions: Line<S>) -> Option<(Self, Line<S>)> {
        let simd = row.token();
        let (digits, columns) = (self.digits(row, positions), positions & COLUMN);
        let stays_tied = is_like_previous((positions & GROUP) | digits);
        if (stays_tied & columns.simd_lt(pick(columns, BEFORE))).any_true() {
            return None;
        }
        let own_groups = Line::simd_from(simd, OWN_GROUPS);
        let groups = stays_tied.select(pick(own_groups, BEFORE), own_groups);
        self.places = stays_tied.select(pick(groups, BEFORE), own_groups) | columns;
        self.closed_lines |= 1 << line;

        for position in bits((positions & LABEL).simd_eq(UNSEEN).to_bitmask()) {
            let digit = digits[position % 16];
            if self.labelled_digits >> digit & 1 == 0 {
                self.labelled_digits |= 1 << digit;
                self.labels_used += 1;
                let label = Line::splat(simd, self.labels_used << LABEL_SHIFT);
                self.labels = Line::simd_from(simd, SAME).simd_eq(digit).select(label, self.labels);
            }
        }
        Some((self, self.labels.swizzle_dyn_within_blocks(digits)))
    }
}

/// The digit of the form that a label stands for.
#[inline(always)]
pub(super) fn digit_of_label(label: u8) -> u8 {
    label >> LABEL_SHIFT
}

/// Whether each position has the value of the one before it in its stack. A stack's first has its own.
#[inline(always)]
fn is_like_previous<S: Simd>(values: Line<S>) -> mask8x16<S> {
    values.simd_eq(pick(values, BEFORE))
}

//! Propagation on one puzzle of any shape, with a row in each vector.
//!
//! Combining rows is cheap, so a pass applies the rules to columns and boxes alone. Transposing the
//! board between passes brings the rows' turn. A *segment* is the cells that a column shares with a box.

use fearless_simd::prelude::*;

use crate::grid::Shape;
use crate::solver::candidates::VECTOR_SIDE;

/// The most boxes that stand side by side, or above one another.
const MOST_BOXES: usize = VECTOR_SIDE / 2;

/// A vector of candidates with at least as many lanes as the grid has columns. The others are empty.
pub(super) trait Row<S: Simd>: SimdInt<S, Element = u16> {
    #[inline(always)]
    fn constant(self, value: u16) -> Self {
        Self::splat(self.token(), value)
    }

    /// The set if it has one digit, and else the empty set.
    #[inline(always)]
    fn if_single(self) -> Self {
        let less_one = self - self.constant(1);
        (self ^ less_one).saturating_sub(less_one)
    }

    #[inline(always)]
    fn is_empty(self) -> Self::Mask {
        self.simd_eq(self.constant(0))
    }
}

impl<S: Simd, V: SimdInt<S, Element = u16>> Row<S> for V {}

pub(super) type Board<V> = [V; VECTOR_SIDE];

/// The board's geometry, one way up.
struct View<V> {
    shape: Shape,
    has_boxes: bool,
    /// Every digit, in the lanes that are columns.
    all: V,
    /// The bytes that bring each column the one that many further round its box.
    turns: [V; MOST_BOXES],
}

pub(super) struct Rules<V>([View<V>; 2]);

pub(super) struct Contradiction;

impl<V> Rules<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, shape: Shape, has_boxes: bool) -> Self
    where
        V: Row<S>,
    {
        Rules([View::new(simd, shape, has_boxes), View::new(simd, shape.transposed(), has_boxes)])
    }

    /// Applies the rules until they change nothing.
    #[inline(always)]
    pub fn propagate<S: Simd>(&self, board: &mut Board<V>) -> Result<(), Contradiction>
    where
        V: Row<S>,
    {
        let (mut way, mut quiet_passes) = (0, 0);
        let outcome = loop {
            match self.0[way].pass(board) {
                Ok(has_changed) => quiet_passes = if has_changed { 0 } else { quiet_passes + 1 },
                Err(contradiction) => break Err(contradiction),
            }
            if quiet_passes == 2 {
                break Ok(());
            }
            transpose(board);
            way ^= 1;
        };
        if way == 1 {
            transpose(board);
        }
        outcome
    }

    /// Makes one pass each way, and says whether any candidate was removed.
    #[inline(always)]
    pub fn pass_both_ways<S: Simd>(&self, board: &mut Board<V>) -> Result<bool, Contradiction>
    where
        V: Row<S>,
    {
        let (mut has_changed, mut is_broken) = (false, false);
        for view in &self.0 {
            match if view.has_boxes { view.pass(board) } else { view.pass_without_boxes(board) } {
                Ok(has_removed) => has_changed |= has_removed,
                Err(Contradiction) => is_broken = true,
            }
            transpose(board);
        }
        if is_broken { Err(Contradiction) } else { Ok(has_changed) }
    }
}

impl<V> View<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, shape: Shape, has_boxes: bool) -> Self
    where
        V: Row<S>,
    {
        let (none, width) = (V::splat(simd, 0), if has_boxes { shape.box_columns() } else { 0 });
        let mut view = View { shape, has_boxes, all: none, turns: [none; MOST_BOXES] };
        view.all.as_mut_slice()[..shape.side()].fill(shape.geometry().all_digits());
        for steps in 1..width {
            for (lane, bytes) in view.turns[steps].as_mut_slice().iter_mut().enumerate() {
                let source =
                    if lane < shape.side() { lane / width * width + (lane + steps) % width } else { lane }
                        as u8;
                *bytes = u16::from_ne_bytes([2 * source, 2 * source + 1]);
            }
        }
        view
    }

    /// For each segment of a band, the digits of the other segments in its box.
    #[inline(always)]
    fn beside<S: Simd>(&self, segments: V) -> V
    where
        V: Row<S>,
    {
        let mut others = segments.constant(0);
        for steps in 1..self.shape.box_columns() {
            others |= segments.swizzle_dyn(self.turns[steps % MOST_BOXES].to_bytes());
        }
        others
    }

    /// Applies the singles to the columns, and says whether any candidate was removed.
    #[inline(always)]
    fn pass_without_boxes<S: Simd>(&self, board: &mut Board<V>) -> Result<bool, Contradiction>
    where
        V: Row<S>,
    {
        let (rows, none) = (&mut board[..self.shape.side()], self.all.constant(0));
        let (mut any, mut again, mut placed, mut contradictions) = (none, none, none, none);
        for &cells in rows.iter() {
            again |= any & cells;
            any |= cells;
            contradictions |= placed & cells.if_single();
            placed |= cells.if_single();
        }
        let (mut removed, mut smallest) = (none, none.constant(1));
        for cells in rows {
            let (open, only_here) = (*cells & (!placed | cells.if_single()), *cells & !again);
            let after = only_here.is_empty().select(open, only_here.if_single());
            removed |= *cells ^ after;
            smallest = smallest.min(after);
            *cells = after;
        }
        contradictions |= (self.all ^ any) | smallest.is_empty().select(self.all, none);
        if contradictions.is_empty().all_true() {
            Ok(removed.is_empty().any_false())
        } else {
            Err(Contradiction)
        }
    }

    /// Applies the rules to the columns, to the boxes, and to what those share.
    #[inline(always)]
    fn pass<S: Simd>(&self, board: &mut Board<V>) -> Result<bool, Contradiction>
    where
        V: Row<S>,
    {
        let (height, bands) = (self.shape.box_rows(), self.shape.box_columns().min(MOST_BOXES));
        let none = self.all.constant(0);

        // The digits that each segment has at all, more than once, and decided.
        let [mut held, mut repeated, mut placed, mut needed] = [[none; MOST_BOXES]; 4];
        let (mut in_column, mut in_several_bands) = (none, none);
        for band in 0..bands {
            let (mut any, mut again, mut decided) = (none, none, none);
            for row in band * height..(band + 1) * height {
                let cells = board[row % VECTOR_SIDE];
                (again, any, decided) = (again | (any & cells), any | cells, decided | cells.if_single());
            }
            (held[band], repeated[band], placed[band]) = (any, again, decided);
            in_several_bands |= in_column & any;
            in_column |= any;
        }

        // A segment needs the digits that its column or its box has no other place for.
        let (mut contradictions, mut needed_in_column) = (self.all ^ in_column, none);
        for band in 0..bands {
            let in_rest_of_box = self.beside(held[band]);
            needed[band] = placed[band] | (held[band] & !(in_several_bands & in_rest_of_box));
            contradictions |= (self.all ^ (held[band] | in_rest_of_box)) | (needed_in_column & needed[band]);
            needed_in_column |= needed[band];
        }

        let (mut removed, mut smallest) = (none, none.constant(1));
        for band in 0..bands {
            let (count, room) = (needed[band].count_ones(), none.constant(height as u16));
            let needed_elsewhere = (needed_in_column ^ needed[band]) | self.beside(needed[band]);
            let allowed = count.simd_eq(room).select(needed[band], self.all) & !needed_elsewhere;
            contradictions |= count.saturating_sub(room);
            let hidden = needed[band] & !repeated[band];
            for row in band * height..(band + 1) * height {
                let before = board[row % VECTOR_SIDE];
                let only_here = before & hidden;
                let open = before & (!placed[band] | before.if_single());
                let after = only_here.is_empty().select(open, only_here.if_single()) & allowed;
                (removed, smallest) = (removed | (before ^ after), smallest.min(after));
                board[row % VECTOR_SIDE] = after;
            }
        }
        contradictions |= smallest.is_empty().select(self.all, none);
        if contradictions.is_empty().all_true() {
            Ok(removed.is_empty().any_false())
        } else {
            Err(Contradiction)
        }
    }
}

/// By as many perfect shuffles as the lanes' number has bits.
#[inline(always)]
fn transpose<S: Simd, V: Row<S>>(board: &mut Board<V>) {
    for _ in 0..V::LEN.ilog2() {
        let before = *board;
        for row in 0..V::LEN / 2 {
            (board[2 * row], board[2 * row + 1]) = before[row].interleave(before[row + V::LEN / 2]);
        }
    }
}

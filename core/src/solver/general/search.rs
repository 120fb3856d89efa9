//! A depth-first search that learns where a puzzle is hard.
//!
//! A cell's *activity* counts the failed branches in which it was decided. The search guesses where
//! that is highest for the cell's size, and so stays near a contradiction until it is resolved.

use std::ops::ControlFlow;

use fearless_simd::{dispatch, prelude::*, u8x16, u16x8, u16x16};

use super::laws::enforce;
use super::rules::{Board, Row, Rules};
use crate::grid::{Puzzle, Shape};
use crate::solver::candidates::VECTOR_SIDE;
use crate::solver::candidates::{Candidates, Rows};
use crate::solver::found::{Found, Limits};
use crate::solver::lanes::stage;
use crate::variant::Model;
use crate::variant::model::Area;

const FIRST_ACTIVITY: u16 = 10;

/// What each cell of a variant's law gains when that is broken.
const BROKEN_LAW_ACTIVITY: u16 = 4;

/// A killer that takes more guesses is searched again, with every sum that can be derived.
const GUESSES_WITH_SHORT_SUMS: u32 = 16;

/// All activities are halved when one reaches this, which keeps scores within 16 bits.
const MOST_ACTIVITY: u16 = 1024;

/// What a cell's activity is multiplied by, for each number of candidates beyond the first.
const SIZE_FACTORS: [u8; 16] = [0, 60, 30, 20, 15, 12, 10, 9, 8, 7, 6, 5, 5, 5, 4, 4];

/// Failing this deep shows an early guess that was wrong, so after some such dead ends the search starts
/// again with what it has learnt. Each start allows half as many again.
const DEEP: u32 = 24;
const FIRST_PATIENCE: u32 = 48;

/// The branches that end between two calls of the watcher.
const WATCH_EVERY: u8 = 128;

/// Another search, which gets a turn whenever this one has met so many more dead ends without finding a solution.
pub(in crate::solver) struct Rival<'a> {
    pub every: u64,
    /// It is given what the rules leave of the puzzle, and breaks once it has finished.
    pub take_turn: &'a mut dyn FnMut(Candidates) -> ControlFlow<()>,
}

/// Searches for up to `limits.solutions` solutions. `rows` are the puzzle's. The result is the same on every kernel.
pub(in crate::solver) fn search(
    puzzle: &Candidates,
    rows: &Rows,
    limits: &Limits<'_>,
    rival: &mut Rival<'_>,
) -> Found {
    let may_get_sums = |model: &&Model| model.may_derive_more && limits.guesses > GUESSES_WITH_SHORT_SUMS;
    let Some(model) = puzzle.model.as_deref().filter(may_get_sums) else {
        return search_as_it_is(puzzle, rows, limits, rival);
    };
    let mut no_rival = Rival { every: u64::MAX, take_turn: &mut |_| ControlFlow::Continue(()) };
    let found =
        search_as_it_is(puzzle, rows, &Limits { guesses: GUESSES_WITH_SHORT_SUMS, ..*limits }, &mut no_rival);
    if found.guesses <= GUESSES_WITH_SHORT_SUMS {
        return found;
    }
    let mut thorough = found.settled;
    thorough.model = Some(model.with_all_sums().into());
    let again = search_as_it_is(&thorough, thorough.rows().unwrap_or(rows), limits, rival);
    Found { guesses: again.guesses.saturating_add(found.guesses), ..again }
}

fn search_as_it_is(puzzle: &Candidates, rows: &Rows, limits: &Limits<'_>, rival: &mut Rival<'_>) -> Found {
    dispatch!(limits.level, simd => match puzzle.shape.side() {
        ..=8 => Search::<_, u16x8<_>>::run(simd, puzzle, rows, limits, rival),
        _ => Search::<_, u16x16<_>>::run(simd, puzzle, rows, limits, rival),
    })
}

struct Search<'a, S, V> {
    simd: S,
    shape: Shape,
    rules: Rules<V>,
    model: Option<&'a Model>,
    activity: Board<V>,
    limits: &'a Limits<'a>,
    puzzle: &'a Candidates,
    rival: Rival<'a>,
    /// The dead ends since the last solution or the rival's last turn.
    fruitless_dead_ends: u64,
    /// The deep dead ends that are left before the next start.
    patience: u32,
    until_watched: u8,
    is_stopped: bool,
    solutions: u64,
    first: Option<Puzzle>,
    guesses: u32,
    settled: Rows,
}

impl<S: Simd, V: Row<S>> Search<'_, S, V> {
    #[inline(always)]
    fn run(simd: S, puzzle: &Candidates, rows: &Rows, limits: &Limits<'_>, rival: &mut Rival<'_>) -> Found {
        let mut search = Search::<S, V> {
            simd,
            shape: puzzle.shape,
            rules: Rules::new(
                simd,
                puzzle.shape,
                puzzle.model.as_ref().is_none_or(|model| model.has_boxes()),
            ),
            model: puzzle.model.as_deref(),
            activity: [V::splat(simd, FIRST_ACTIVITY); VECTOR_SIDE],
            limits,
            puzzle,
            rival: Rival { every: rival.every, take_turn: rival.take_turn },
            fruitless_dead_ends: 0,
            patience: 0,
            until_watched: WATCH_EVERY,
            is_stopped: puzzle.model.as_ref().is_some_and(|model| model.is_impossible),
            solutions: 0,
            first: None,
            guesses: 0,
            settled: *rows,
        };
        let mut patience = FIRST_PATIENCE;
        while search.patience == 0 && limits.solutions > 0 && !search.is_stopped {
            let mut board = [V::splat(simd, 0); VECTOR_SIDE];
            for row in 0..V::LEN {
                board[row] = V::from_slice(simd, &rows[row][..V::LEN]);
            }
            search.patience = patience;
            search.solutions = 0;
            search.explore(&mut board, &[V::splat(simd, 0); VECTOR_SIDE], 0);
            patience = patience.saturating_add(patience / 2);
        }
        Found {
            gave_up: false,
            solutions: search.solutions,
            first: search.first,
            guesses: search.guesses,
            settled: puzzle.with_rows(search.settled),
        }
    }

    #[cold]
    fn let_rival_search(&mut self) {
        self.fruitless_dead_ends = 0;
        self.is_stopped |= (self.rival.take_turn)(self.puzzle.with_rows(self.settled)).is_break();
    }

    fn is_over(&mut self) -> bool {
        self.until_watched -= 1;
        if self.until_watched == 0 {
            self.until_watched = WATCH_EVERY;
            self.is_stopped |= (self.limits.watch)(self.solutions).is_break();
        }
        let is_spent = self.patience == 0 || self.guesses > self.limits.guesses;
        is_spent || self.solutions >= self.limits.solutions || self.is_stopped
    }

    /// `settled` is the last board on which the rules changed nothing.
    fn explore(&mut self, board: &mut Board<V>, settled: &Board<V>, depth: u32) {
        let mut enforced = self.model.map(|_| *settled);
        self.simd.vectorize(
            #[inline(always)]
            || loop {
                let before = *board;
                if let Err(broken_law) = self.propagate(board, &mut enforced) {
                    self.learn(&before, board, broken_law);
                    self.fruitless_dead_ends += 1;
                    if self.fruitless_dead_ends == self.rival.every {
                        self.let_rival_search();
                    }
                    // Starting again counts afresh, which only a search that has found little can afford.
                    self.patience -= u32::from(depth >= DEEP && self.solutions < 2);
                    return;
                }
                if self.guesses == 0 {
                    (0..V::LEN)
                        .for_each(|row| self.settled[row][..V::LEN].copy_from_slice(board[row].as_slice()));
                }
                let Some((row, column)) = self.choose(board) else { return self.count_solution(board) };
                self.guesses = self.guesses.saturating_add(1);
                if self.guesses > self.limits.guesses {
                    return;
                }
                let digits = board[row][column];
                let (digit, mut trial) = (digits & digits.wrapping_neg(), *board);
                trial[row][column] = digit;
                self.explore(&mut trial, board, depth + 1);
                if self.is_over() {
                    return;
                }
                board[row][column] = digits ^ digit;
            },
        );
    }

    /// `enforced` is the board that a variant's laws saw last. The error is the slots of any that is broken.
    #[inline(always)]
    fn propagate(&self, board: &mut Board<V>, enforced: &mut Option<Board<V>>) -> Result<(), Area> {
        let (Some(model), Some(enforced)) = (self.model, enforced.as_mut()) else {
            return self.rules.propagate(board).map_err(|_| Area::default());
        };
        loop {
            let has_changed = self.rules.pass_both_ways(board).map_err(|_| Area::default())?;
            let (mut slots, mut changed) = ([0; 256], Area::default());
            for row in 0..self.shape.side().min(V::LEN) {
                board[row].store_slice(&mut slots[row * VECTOR_SIDE..][..V::LEN]);
                changed.0[row / 4] |=
                    (!board[row].simd_eq(enforced[row])).to_bitmask() << (row % 4 * VECTOR_SIDE);
            }
            *enforced = *board;
            let simd = self.simd;
            stage!(simd, enforce(simd, model, changed, &mut slots))?;
            let mut removed = board[0].constant(0);
            for row in 0..self.shape.side().min(V::LEN) {
                board[row] = V::from_slice(simd, &slots[row * VECTOR_SIDE..][..V::LEN]);
                removed |= board[row] ^ enforced[row];
            }
            if !has_changed && removed.is_empty().all_true() {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn count_solution(&mut self, board: &Board<V>) {
        self.solutions += 1;
        // A new start finds its first solution again, which is no progress.
        if self.first.is_none() || self.solutions > 1 {
            self.fruitless_dead_ends = 0;
        }
        if self.first.is_none() {
            let grid = self.first.insert(Puzzle::empty(self.shape));
            for (cells, row) in grid.cells_mut().chunks_mut(self.shape.side()).zip(board) {
                cells
                    .iter_mut()
                    .zip(row.as_slice())
                    .for_each(|(cell, set)| *cell = set.trailing_zeros() as u8 + 1);
            }
        }
    }

    #[inline(always)]
    fn learn(&mut self, before: &Board<V>, failed: &Board<V>, broken_law: Area) {
        broken_law.for_each(|slot| {
            self.activity[usize::from(slot) / VECTOR_SIDE][usize::from(slot) % V::LEN] += BROKEN_LAW_ACTIVITY
        });
        let (one, mut most) = (before[0].constant(1), before[0].constant(0));
        for row in 0..V::LEN {
            let is_decided = |cells: V| (cells & (cells - one)).is_empty();
            let was_decided_here = is_decided(failed[row]) & !is_decided(before[row]);
            self.activity[row] = was_decided_here.select(self.activity[row] + one, self.activity[row]);
            most = most.max(self.activity[row]);
        }
        if most.simd_ge(one.constant(MOST_ACTIVITY)).any_true() {
            for row in 0..V::LEN {
                self.activity[row] = (self.activity[row] + one) >> 1;
            }
        }
    }

    /// The first of the open cells with the highest score.
    #[inline(always)]
    fn choose(&self, board: &Board<V>) -> Option<(usize, usize)> {
        let none = board[0].constant(0);
        let factors = V::block_splat(V::Block::from_slice(
            self.simd,
            u8x16::simd_from(self.simd, SIZE_FACTORS).bitcast::<u16x8<S>>().as_slice(),
        ));
        let (mut best, mut best_rows) = (none, none);
        for row in 0..V::LEN {
            let beyond_first = board[row].count_ones().saturating_sub(none.constant(1));
            let scores = self.activity[row] * factors.swizzle_dyn_within_blocks(beyond_first.to_bytes());
            best_rows = scores.simd_gt(best).select(none.constant(row as u16), best_rows);
            best = best.max(scores);
        }
        let highest = best.reduce_max();
        let column = best.simd_eq(none.constant(highest)).to_bitmask().trailing_zeros() as usize;
        (highest > 0).then(|| (usize::from(best_rows[column]) % VECTOR_SIDE, column))
    }
}

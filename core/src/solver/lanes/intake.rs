//! The lanes that take in puzzles, and apply the rules until they are settled or stall.
//!
//! Choosing guesses and keeping a trail cost nearly as much as the sweeps, for all lanes if any needs
//! them. So lanes that never guess have a board of their own, and pass on only the puzzles that stall.

use fearless_simd::Simd;

use super::feed::{Feed, Workspace};
use super::sweep::propagate;
use super::vector::{Flags, Lanes, stage};
use crate::grid::bits;

/// A light search passes a lane on once no more than this many boxes still change. A thorough one waits
/// for a fixed point, so that zero guesses means that the rules alone solve the puzzle.
const STALLED_BOXES: u16 = 2;

/// Lanes that have been filled, and those of them that are at a fixed point.
#[derive(Default)]
pub(super) struct Arrivals {
    pub lanes: u64,
    pub settled: u64,
}

pub(super) struct Intake<S: Simd> {
    simd: S,
    workspace: Workspace<S>,
    /// The lanes that wait to be passed on.
    stalled: u64,
    /// The lanes that are at a fixed point.
    settled: u64,
}

impl<S: Simd> Intake<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Intake { simd, workspace: Workspace::new(simd), stalled: 0, settled: 0 }
    }

    /// Answers puzzles until enough have stalled to fill a workspace's idle lanes.
    #[inline(always)]
    pub fn fill<const THOROUGH: bool>(
        &mut self,
        workspace: &mut Workspace<S>,
        feed: &mut Feed<'_, '_, S>,
    ) -> Arrivals {
        let mut arrivals = Arrivals::default();
        while workspace.idle() != 0 {
            if self.stalled != 0 {
                self.pass_on(workspace, &mut arrivals);
                continue;
            }
            feed.start_puzzles(&mut self.workspace);
            if self.workspace.busy == 0 {
                break;
            }
            self.round::<THOROUGH>(feed);
        }
        arrivals
    }

    #[inline(always)]
    fn pass_on(&mut self, workspace: &mut Workspace<S>, arrivals: &mut Arrivals) {
        let (mut sources, mut filled) = (Lanes::splat(self.simd, 0), 0);
        for (lane, source) in bits(workspace.idle()).zip(bits(self.stalled)) {
            sources = Flags::from_bits(self.simd, 1 << lane).select(sources.constant(source as u16), sources);
            workspace.puzzle_of[lane] = self.workspace.puzzle_of[source];
            filled |= 1 << lane;
            arrivals.settled |= (self.settled >> source & 1) << lane;
            self.stalled &= !(1 << source);
            self.workspace.busy &= !(1 << source);
        }
        workspace.busy |= filled;
        arrivals.lanes |= filled;
        stage!(
            self.simd,
            workspace.board.copy_lanes(Flags::from_bits(self.simd, filled), &self.workspace.board, sources)
        );
    }

    #[inline(always)]
    fn round<const THOROUGH: bool>(&mut self, feed: &mut Feed<'_, '_, S>) {
        let workspace = &mut self.workspace;
        let verdict = propagate::<S, THOROUGH>(self.simd, &mut workspace.board, feed.goal.extra);
        workspace.busy &= !verdict.dead.bits();
        let solved = verdict.filled.bits() & workspace.busy;
        workspace.busy &= !solved;
        self.settled = verdict.boxes_changed.is_empty().bits();
        let tolerated = Lanes::splat(self.simd, if THOROUGH { 0 } else { STALLED_BOXES });
        self.stalled = !verdict.boxes_changed.exceeds(tolerated).bits() & workspace.busy;
        feed.keep_solutions(workspace, solved, solved);
        for lane in bits(solved) {
            feed.answers[workspace.puzzle_of[lane]].solutions = feed.goal.limit.min(1);
        }
    }
}

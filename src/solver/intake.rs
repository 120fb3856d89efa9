//! The lanes that take in puzzles, and apply the rules until they are settled or stall.
//!
//! Choosing guesses and keeping a trail cost nearly as much as the sweeps, for all lanes if any needs
//! them. So lanes that never guess have a board of their own, and pass on only the puzzles that stall.

use fearless_simd::Simd;

use super::feed::{Crew, Feed};
use super::lanes::{Flags, Lanes, stage};
use super::sweep::propagate;
use crate::puzzle::bits;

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
    crew: Crew<S>,
    /// The lanes that wait to be passed on.
    stalled: u64,
    /// The lanes that are at a fixed point.
    settled: u64,
}

impl<S: Simd> Intake<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Intake { simd, crew: Crew::new(simd), stalled: 0, settled: 0 }
    }

    /// Answers puzzles until enough have stalled to fill a crew's idle lanes.
    #[inline(always)]
    pub fn fill<const THOROUGH: bool>(&mut self, crew: &mut Crew<S>, feed: &mut Feed<'_, '_, S>) -> Arrivals {
        let mut arrivals = Arrivals::default();
        while crew.idle() != 0 {
            if self.stalled != 0 {
                self.pass_on(crew, &mut arrivals);
                continue;
            }
            feed.start_puzzles(&mut self.crew);
            if self.crew.busy == 0 {
                break;
            }
            self.round::<THOROUGH>(feed);
        }
        arrivals
    }

    #[inline(always)]
    fn pass_on(&mut self, crew: &mut Crew<S>, arrivals: &mut Arrivals) {
        let (mut sources, mut filled) = (Lanes::splat(self.simd, 0), 0);
        for (lane, source) in bits(crew.idle()).zip(bits(self.stalled)) {
            sources = Flags::from_bits(self.simd, 1 << lane).select(sources.constant(source as u16), sources);
            crew.puzzle_of[lane] = self.crew.puzzle_of[source];
            filled |= 1 << lane;
            arrivals.settled |= (self.settled >> source & 1) << lane;
            self.stalled &= !(1 << source);
            self.crew.busy &= !(1 << source);
        }
        crew.busy |= filled;
        arrivals.lanes |= filled;
        stage!(
            self.simd,
            crew.board.copy_lanes(Flags::from_bits(self.simd, filled), &self.crew.board, sources)
        );
    }

    #[inline(always)]
    fn round<const THOROUGH: bool>(&mut self, feed: &mut Feed<'_, '_, S>) {
        let crew = &mut self.crew;
        let verdict = propagate::<S, THOROUGH>(self.simd, &mut crew.board);
        crew.busy &= !verdict.dead.bits();
        let solved = verdict.filled.bits() & crew.busy;
        crew.busy &= !solved;
        self.settled = verdict.boxes_changed.is_empty().bits();
        let tolerated = Lanes::splat(self.simd, if THOROUGH { 0 } else { STALLED_BOXES });
        self.stalled = !verdict.boxes_changed.exceeds(tolerated).bits() & crew.busy;
        feed.keep_solutions(crew, solved, solved);
        for lane in bits(solved) {
            feed.answers[crew.puzzle_of[lane]].solutions = feed.goal.limit.min(1);
        }
    }
}

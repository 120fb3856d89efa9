//! The lanes that take in puzzles, and apply the rules until they are settled or stall.
//!
//! Choosing guesses and keeping a trail cost nearly as much as the sweeps, for all lanes if any needs
//! them. So lanes that never guess have a board of their own, and pass on only the puzzles that stall.

use fearless_simd::Simd;

use super::feed::{Crew, Feed};
use super::lanes::{Flags, Lanes, stage};
use super::sweep::propagate;
use crate::puzzle::bits;

pub(super) struct Intake<S: Simd> {
    simd: S,
    crew: Crew<S>,
    /// The lanes that wait to be passed on.
    stalled: u64,
}

impl<S: Simd> Intake<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Intake { simd, crew: Crew::new(simd), stalled: 0 }
    }

    /// Answers puzzles until enough have stalled to fill a crew's idle lanes. Returns the lanes filled.
    #[inline(always)]
    pub fn fill<const THOROUGH: bool>(&mut self, crew: &mut Crew<S>, feed: &mut Feed<'_, '_, S>) -> u64 {
        let were_busy = crew.busy;
        while crew.idle() != 0 {
            if self.stalled != 0 {
                self.pass_on(crew);
                continue;
            }
            feed.start_puzzles(&mut self.crew);
            if self.crew.busy == 0 {
                break;
            }
            self.round::<THOROUGH>(feed);
        }
        crew.busy & !were_busy
    }

    #[inline(always)]
    fn pass_on(&mut self, crew: &mut Crew<S>) {
        let (mut sources, mut filled) = (Lanes::splat(self.simd, 0), 0);
        for (lane, source) in bits(crew.idle()).zip(bits(self.stalled)) {
            sources = Flags::from_bits(self.simd, 1 << lane).select(sources.constant(source as u16), sources);
            crew.puzzle_of[lane] = self.crew.puzzle_of[source];
            filled |= 1 << lane;
            self.stalled &= !(1 << source);
            self.crew.busy &= !(1 << source);
        }
        crew.busy |= filled;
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
        self.stalled = verdict.boxes_changed.is_empty().bits() & crew.busy;
        feed.keep_solutions(crew, solved, solved);
        for lane in bits(solved) {
            feed.answers[crew.puzzle_of[lane]].solutions = feed.goal.limit.min(1);
        }
    }
}

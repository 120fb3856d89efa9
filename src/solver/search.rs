//! The depth-first search that each lane runs on its own puzzle.
//!
//! A round is a fixed number of sweeps, after which every lane goes on, guesses, backtracks or
//! takes a new puzzle. What a lane does depends on its own puzzle alone, so results are the same
//! on every kernel and in any company.

use fearless_simd::Simd;

use super::Answer;
use super::board::Board;
use super::choose::{Sizes, Split, choose};
use super::lanes::{Flags, Lanes, MAX_LANES, stage};
use super::sweep::{sweep, sweep_and_judge};
use super::trail::{Moves, Trail};
use super::transfer::Dock;
use crate::cancel::Cancel;
use crate::puzzle::{Grid, bits};

/// Cheap sweeps in a round, before the one that judges the lanes.
const CHEAP_SWEEPS: u32 = 2;

/// A lane that has guessed before guesses again once no more than this many boxes still change.
/// Waiting for a fixed point costs more than it saves. The first guess does wait, so that zero
/// guesses means that the rules alone solve the puzzle.
const STALLED_BOXES: u16 = 2;

/// A lane gives up when its setbacks pass this. Each dead end is one setback, and a deep one is
/// many: proper puzzles seldom go deep, while traps do at once.
const PATIENCE: u16 = 1024;
const DEEP: u16 = 11;
const DEEP_SETBACK: u16 = 16;

/// Which solutions a search writes down.
pub(super) enum Keep<'a> {
    None,
    First,
    All(&'a mut Vec<Grid>),
}

/// What a search is asked to do with each puzzle.
pub(super) struct Goal<'a> {
    /// Stop at this many solutions.
    pub limit: u64,
    pub keep: Keep<'a>,
    /// Let idle lanes take over guesses. Counts stay exact, but the order of solutions and the
    /// number of guesses then depend on the kernel.
    pub share_lanes: bool,
    pub cancel: &'a Cancel,
}

impl Goal<'_> {
    pub fn up_to(limit: u64, cancel: &Cancel) -> Goal<'_> {
        Goal { limit, keep: Keep::None, share_lanes: false, cancel }
    }
}

struct Search<'a, 'goal, S: Simd> {
    simd: S,
    board: Board<S>,
    trail: Trail<S>,
    dock: Dock<S>,
    sizes: Sizes<S>,
    /// The lanes that are searching, and the puzzle that each is on.
    busy: u64,
    puzzle_of: [usize; MAX_LANES],
    /// The lanes that have found a solution to their puzzle.
    have_solved: u64,
    guesses: Lanes<S>,
    /// Dead ends since the lane's last solution, weighted by their depth.
    setbacks: Lanes<S>,
    /// Guesses whose two sides have equally many solutions, so that only one side is searched.
    mirrors: Lanes<S>,
    puzzles: &'a [Grid],
    started: usize,
    answers: &'a mut [Answer],
    goal: Goal<'goal>,
}

/// Searches every puzzle and fills in its answer. Returns the number of lanes.
#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, puzzles: &[Grid], answers: &mut [Answer], goal: Goal<'_>) -> usize {
    let mut search = Search {
        simd,
        board: Board::new(simd),
        trail: Trail::new(simd),
        dock: Dock::new(simd),
        sizes: [[Lanes::splat(simd, 0); 9]; 9],
        busy: 0,
        puzzle_of: [0; MAX_LANES],
        have_solved: 0,
        guesses: Lanes::splat(simd, 0),
        setbacks: Lanes::splat(simd, 0),
        mirrors: Lanes::splat(simd, 0),
        puzzles,
        started: 0,
        answers,
        goal,
    };
    loop {
        search.start_puzzles();
        if search.busy == 0 || search.goal.cancel.is_cancelled() {
            return Lanes::<S>::COUNT;
        }
        search.round();
    }
}

impl<S: Simd> Search<'_, '_, S> {
    #[inline(always)]
    fn idle(&self) -> u64 {
        !self.busy & ((1 << Lanes::<S>::COUNT) - 1)
    }

    #[inline(always)]
    fn flags(&self, lanes: u64) -> Flags<S> {
        Flags::from_bits(self.simd, lanes)
    }

    #[inline(always)]
    fn start_puzzles(&mut self) {
        let mut starting = 0;
        for (lane, puzzle) in bits(self.idle()).zip(&self.puzzles[self.started..]) {
            self.dock.put(lane, puzzle);
            self.puzzle_of[lane] = self.started;
            let answer = &mut self.answers[self.started];
            (answer.gave_up, answer.guesses, answer.solutions) = (false, 0, 0);
            self.started += 1;
            starting |= 1 << lane;
        }
        if starting != 0 {
            stage!(self.simd, self.dock.load(self.simd, &mut self.board, starting));
            self.busy |= starting;
        }
    }

    #[inline(always)]
    fn round(&mut self) {
        let simd = self.simd;
        for _ in 0..CHEAP_SWEEPS {
            stage!(simd, sweep(&mut self.board));
        }
        let verdict = stage!(simd, sweep_and_judge(simd, &mut self.board));
        let at_root = self.trail.depth.is_empty();
        let tolerated = Lanes::splat(simd, STALLED_BOXES).unless(at_root | !self.mirrors.is_empty());
        let dead = verdict.dead.bits() & self.busy;
        let solved = verdict.filled.bits() & self.busy & !dead;
        let stalled = !verdict.boxes_changed.exceeds(tolerated).bits() & self.busy & !dead & !solved;

        let flailing = self.count_setbacks(dead, solved);
        let mut ended = (dead | solved) & at_root.bits();
        if solved != 0 {
            ended |= self.record_solutions(solved);
        }
        for lane in bits(flailing) {
            self.answers[self.puzzle_of[lane]].gave_up = true;
            ended |= self.lanes_on(self.puzzle_of[lane]);
        }
        if ended != 0 {
            self.end(ended);
        }
        self.mirrors = self.mirrors.unless(self.flags(dead | solved | ended));
        self.branch(
            stalled & self.busy,
            verdict.boxes_changed.is_empty().bits(),
            (dead | solved) & self.busy,
            ended & !at_root.bits(),
        );
    }

    /// Returns the lanes that are out of patience.
    #[inline(always)]
    fn count_setbacks(&mut self, dead: u64, solved: u64) -> u64 {
        let depth = self.trail.depth;
        let weight =
            depth.exceeds(depth.constant(DEEP)).select(depth.constant(DEEP_SETBACK), depth.constant(1));
        self.setbacks = (self.setbacks + weight.when(self.flags(dead))).unless(self.flags(solved));
        self.setbacks.exceeds(Lanes::splat(self.simd, PATIENCE)).bits()
    }

    /// Returns the lanes whose puzzles have reached the limit.
    #[inline(always)]
    fn record_solutions(&mut self, solved: u64) -> u64 {
        let kept = match self.goal.keep {
            Keep::None => 0,
            Keep::First => solved & !self.have_solved,
            Keep::All(_) => solved,
        };
        self.have_solved |= solved;
        if kept != 0 {
            stage!(self.simd, self.dock.store(self.simd, &self.board, kept));
        }
        let mut satisfied = 0;
        for lane in bits(solved) {
            let answer = &mut self.answers[self.puzzle_of[lane]];
            if kept >> lane & 1 != 0 {
                self.dock.get(lane, &mut answer.first_solution);
            }
            if let Keep::All(solutions) = &mut self.goal.keep {
                solutions.push(answer.first_solution);
            }
            answer.solutions =
                self.goal.limit.min(answer.solutions.saturating_add(1 << self.mirrors.get(lane)));
            satisfied |= u64::from(answer.solutions == self.goal.limit) << lane;
        }
        if self.goal.share_lanes {
            return bits(satisfied).fold(0, |lanes, lane| lanes | self.lanes_on(self.puzzle_of[lane]));
        }
        satisfied
    }

    fn lanes_on(&self, puzzle: usize) -> u64 {
        bits(self.busy).filter(|&lane| self.puzzle_of[lane] == puzzle).map(|lane| 1 << lane).sum()
    }

    #[inline(always)]
    fn end(&mut self, lanes: u64) {
        self.report_guesses(lanes);
        self.setbacks = self.setbacks.unless(self.flags(lanes));
        self.busy &= !lanes;
        self.have_solved &= !lanes;
    }

    #[inline(always)]
    fn report_guesses(&mut self, lanes: u64) {
        for lane in bits(lanes & !self.guesses.is_empty().bits()) {
            let total = &mut self.answers[self.puzzle_of[lane]].guesses;
            *total = total.saturating_add(self.guesses.get(lane).into());
        }
        self.guesses = self.guesses.unless(self.flags(lanes));
    }

    #[inline(always)]
    fn branch(&mut self, mut guessing: u64, settled: u64, returning: u64, ending: u64) {
        if guessing | returning | ending == 0 {
            return;
        }
        let simd = self.simd;
        let mut split = Split::none(simd);
        if guessing != 0 {
            split = stage!(simd, choose(simd, &self.board, &mut self.sizes));
            // A sweep can decide the last cells too late to judge them. The next one will.
            guessing &= !split.others.is_empty().bits();
            self.guesses = self.guesses - self.flags(guessing).spread();
            // The counters have only 16 bits.
            self.report_guesses(self.guesses.equals(Lanes::splat(simd, u16::MAX)).bits());
        }
        let mirrored = self.mirrored(guessing & settled, &split);
        self.mirrors = self.mirrors - self.flags(mirrored).spread();
        if self.goal.share_lanes && self.started == self.puzzles.len() {
            for (lane, helper) in bits(guessing & !mirrored).zip(bits(self.idle())) {
                self.hand_over(lane, helper, &split);
                guessing &= !(1 << lane);
            }
        }
        let moves = Moves {
            guessing: self.flags(guessing),
            pushing: self.flags(guessing & !mirrored),
            returning: self.flags(returning),
            ending: self.flags(ending),
        };
        self.trail.step(simd, &mut self.board, &split, moves);
    }

    /// Of some lanes at a fixed point, those in which no cell has over two candidates.
    ///
    /// With no hidden single left, each open digit then has exactly two places in each unit. Taking
    /// the other candidate in every open cell turns one solution into another, so the two sides of
    /// any guess have equally many. That stays true of every later fixed point below this one.
    #[inline(always)]
    fn mirrored(&self, settled: u64, split: &Split<S>) -> u64 {
        match self.goal.keep {
            Keep::All(_) => 0,
            _ => settled & split.largest_cell.equals(Lanes::splat(self.simd, 2)).bits(),
        }
    }

    /// Splits a lane's board, and gives one side to an idle lane.
    #[inline(always)]
    fn hand_over(&mut self, lane: usize, helper: usize, split: &Split<S>) {
        for cell in self.board.slots_mut() {
            cell.set(helper, cell.get(lane));
        }
        let cell = &mut self.board.slots_mut()[usize::from(split.slot.get(lane))];
        cell.set(lane, split.digit.get(lane));
        cell.set(helper, split.others.get(lane));
        self.setbacks.set(helper, self.setbacks.get(lane));
        self.puzzle_of[helper] = self.puzzle_of[lane];
        self.busy |= 1 << helper;
    }
}

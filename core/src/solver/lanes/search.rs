//! The depth-first search that each lane runs on its own puzzle.
//!
//! A round is a fixed number of sweeps, after which every lane goes on, guesses, backtracks or
//! takes a new puzzle. What a lane does depends on its own puzzle alone, so results are the same
//! on every kernel and in any company.

use fearless_simd::Simd;

use super::choose::{Scores, Split, choose};
use super::feed::{Feed, Workspace};
use super::goal::{Goal, Keep, Report, Strength};
use super::intake::Intake;
use super::sweep::propagate;
use super::trail::{Moves, Trail};
use super::vector::{Flags, Lanes, stage};
use crate::grid::{Grid, bits};
use crate::solver::answer::{Answer, Progress};

/// The rounds between two calls of the goal's watcher.
const WATCH_EVERY: u32 = 256;

/// In a thorough search, a lane guesses again once no more than this many boxes still change.
/// Waiting for a fixed point costs more than it saves. In a light one, it guesses in every round.
const STALLED_BOXES: u16 = 2;

/// A mirrored board with at most this many open cells has exactly two solutions. Each open digit's
/// places form a loop of four or six, so the cells are one loop of two digits, or two lines of three.
const SURE_MIRROR: u16 = 6;

/// A lane gives up when its setbacks pass this. Each dead end is one setback, and a deep one is
/// many: proper puzzles seldom go deep, while traps do at once.
const PATIENCE: u16 = 1024;
const DEEP: u16 = 11;
const DEEP_SETBACK: u16 = 16;

struct Search<'a, 'goal, S: Simd, const THOROUGH: bool> {
    simd: S,
    feed: Feed<'a, 'goal, S>,
    workspace: Workspace<S>,
    trail: Trail<S>,
    scores: Scores<S>,
    /// The lanes that have found a solution to their puzzle.
    have_solved: u64,
    guesses: Lanes<S>,
    /// Dead ends since the lane's last solution, weighted by their depth.
    setbacks: Lanes<S>,
    /// Guesses whose two sides have equally many solutions, so that only one side is searched.
    mirrors: Lanes<S>,
}

/// Searches the goal's puzzles and fills in their answers.
#[inline(always)]
pub(in crate::solver) fn search<S: Simd>(
    simd: S,
    puzzles: &[Grid],
    answers: &mut [Answer],
    goal: Goal<'_>,
) -> Report {
    match goal.strength {
        Strength::Thorough => stage!(simd, Search::<S, true>::run(simd, puzzles, answers, goal)),
        Strength::Light => stage!(simd, Search::<S, false>::run(simd, puzzles, answers, goal)),
    }
}

/// What a round leaves for lanes to do.
#[derive(Default)]
struct Outcome {
    guessing: u64,
    /// The lanes that are at a fixed point.
    settled: u64,
    returning: u64,
    /// The lanes whose search ended with guesses still open.
    ending: u64,
}

impl<S: Simd, const THOROUGH: bool> Search<'_, '_, S, THOROUGH> {
    #[inline(always)]
    fn run(simd: S, puzzles: &[Grid], answers: &mut [Answer], goal: Goal<'_>) -> Report {
        let none = Lanes::splat(simd, 0);
        let mut search = Search::<S, THOROUGH> {
            simd,
            feed: Feed::new(simd, puzzles, answers, goal),
            workspace: Workspace::new(simd),
            trail: Trail::new(simd),
            scores: [[none; 9]; 9],
            have_solved: 0,
            guesses: none,
            setbacks: none,
            mirrors: none,
        };
        let mut intake = Intake::new(simd);
        let (mut outcome, mut rounds) = (Outcome::default(), 0u32);
        loop {
            let arrived = intake.fill::<THOROUGH>(&mut search.workspace, &mut search.feed);
            outcome.guessing |= arrived.lanes;
            outcome.settled = outcome.settled & !arrived.lanes | arrived.settled;
            rounds = rounds.wrapping_add(1);
            let is_watched = rounds.is_multiple_of(WATCH_EVERY);
            if search.workspace.busy == 0
                || is_watched && (search.feed.goal.watch)(search.feed.answers).is_break()
            {
                return search.feed.report;
            }
            search.branch(outcome);
            outcome = search.round();
        }
    }

    #[inline(always)]
    fn flags(&self, lanes: u64) -> Flags<S> {
        Flags::from_bits(self.simd, lanes)
    }

    #[inline(always)]
    fn round(&mut self) -> Outcome {
        let simd = self.simd;
        let verdict = propagate::<S, THOROUGH>(simd, &mut self.workspace.board, self.feed.goal.extra);
        let tolerated = match THOROUGH {
            true => Lanes::splat(simd, STALLED_BOXES).unless(self.trail.depth.is_empty()),
            false => Lanes::splat(simd, 9),
        };
        let tolerated = tolerated.when(self.mirrors.is_empty());
        let dead = verdict.dead.bits() & self.workspace.busy;
        let solved = verdict.filled.bits() & self.workspace.busy & !dead;
        let mut outcome = Outcome {
            guessing: !verdict.boxes_changed.exceeds(tolerated).bits(),
            settled: verdict.boxes_changed.is_empty().bits(),
            returning: 0,
            ending: 0,
        };
        self.close_branches(dead, solved, &mut outcome);
        outcome
    }

    /// Counts the solutions of the lanes at the end of a branch, and has each go back or end.
    #[inline(always)]
    fn close_branches(&mut self, dead: u64, solved: u64, outcome: &mut Outcome) {
        let at_root = self.trail.depth.is_empty().bits() | outcome.ending;
        let flailing = self.count_setbacks(dead, solved);
        let mut ended = (dead | solved) & at_root;
        if solved != 0 {
            ended |= self.record_solutions(solved);
        }
        for lane in bits(flailing) {
            self.feed.report.has_given_up = true;
            self.feed.answers[self.workspace.puzzle_of[lane]].progress = Progress::GaveUp;
            ended |= self.lanes_on(self.workspace.puzzle_of[lane]);
        }
        if ended != 0 {
            self.end(ended);
        }
        self.mirrors = self.mirrors.unless(self.flags(dead | solved | ended));
        outcome.guessing &= self.workspace.busy & !dead & !solved;
        outcome.returning = (outcome.returning | dead | solved) & self.workspace.busy;
        outcome.ending |= ended & !at_root;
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
        self.feed.keep_solutions(&self.workspace, solved, solved & !self.have_solved);
        self.have_solved |= solved;
        let mut satisfied = 0;
        for lane in bits(solved) {
            let (puzzle, limit) = (self.workspace.puzzle_of[lane], self.feed.goal.limit);
            let found = self.feed.answers[puzzle].solutions.saturating_add(1 << self.mirrors.get(lane));
            let has_twin = !THOROUGH && (found, limit) == (1, 2) && self.feed.kept_solution_has_twin(puzzle);
            self.feed.answers[puzzle].solutions = limit.min(found + u64::from(has_twin));
            satisfied |= u64::from(has_twin || found >= limit) << lane;
        }
        if self.feed.goal.share_lanes {
            return bits(satisfied)
                .fold(0, |lanes, lane| lanes | self.lanes_on(self.workspace.puzzle_of[lane]));
        }
        satisfied
    }

    fn lanes_on(&self, puzzle: usize) -> u64 {
        bits(self.workspace.busy)
            .filter(|&lane| self.workspace.puzzle_of[lane] == puzzle)
            .map(|lane| 1 << lane)
            .sum()
    }

    #[inline(always)]
    fn end(&mut self, lanes: u64) {
        self.report_guesses(lanes);
        self.setbacks = self.setbacks.unless(self.flags(lanes));
        self.workspace.busy &= !lanes;
        self.have_solved &= !lanes;
    }

    #[inline(always)]
    fn report_guesses(&mut self, lanes: u64) {
        for lane in bits(lanes & !self.guesses.is_empty().bits()) {
            let total = &mut self.feed.answers[self.workspace.puzzle_of[lane]].guesses;
            *total = total.saturating_add(self.guesses.get(lane).into());
        }
        self.guesses = self.guesses.unless(self.flags(lanes));
    }

    #[inline(always)]
    fn branch(&mut self, mut outcome: Outcome) {
        if outcome.guessing | outcome.returning | outcome.ending == 0 {
            return;
        }
        let simd = self.simd;
        let mut split = Split::none(simd);
        if outcome.guessing != 0 {
            let favours_small = self.feed.goal.limit > 2;
            split = stage!(
                simd,
                choose::<S, THOROUGH>(simd, &self.workspace.board, favours_small, &mut self.scores)
            );
            // A sweep can decide the last cells too late to judge them. The next one will.
            outcome.guessing &= !split.others.is_empty().bits();
            if !THOROUGH {
                // One more round will show that these are mirrored, which halves what is left.
                outcome.guessing &= !self.mirrored(!outcome.settled, &split);
            }
            self.guesses = self.guesses - self.flags(outcome.guessing).spread();
            // The counters have only 16 bits.
            self.report_guesses(self.guesses.equals(Lanes::splat(simd, u16::MAX)).bits());
        }
        let mirrored = self.mirrored(outcome.guessing & outcome.settled, &split);
        self.mirrors = self.mirrors - self.flags(mirrored).spread();
        if !THOROUGH && matches!(self.feed.goal.keep, Keep::None) {
            let is_large = split.open_digits.exceeds(Lanes::splat(simd, SURE_MIRROR));
            self.close_branches(0, mirrored & !is_large.bits(), &mut outcome);
        }
        if self.feed.goal.share_lanes && self.feed.is_empty() {
            for (lane, helper) in bits(outcome.guessing & !mirrored).zip(bits(self.workspace.idle())) {
                self.hand_over(lane, helper, &split);
                outcome.guessing &= !(1 << lane);
            }
        }
        let moves = Moves {
            guessing: self.flags(outcome.guessing),
            pushing: self.flags(outcome.guessing & !mirrored),
            returning: self.flags(outcome.returning),
            ending: self.flags(outcome.ending),
        };
        self.trail.step(simd, &mut self.workspace.board, &split, moves);
    }

    /// Of some lanes at a fixed point, those in which no cell has over two candidates.
    ///
    /// With no hidden single left, each open digit then has exactly two places in each unit. Taking
    /// the other candidate in every open cell turns one solution into another, so the two sides of
    /// any guess have equally many. That stays true of every later fixed point below this one.
    #[inline(always)]
    fn mirrored(&self, settled: u64, split: &Split<S>) -> u64 {
        match self.feed.goal.keep {
            _ if self.feed.goal.extra.is_some() => 0,
            Keep::All(_) => 0,
            _ => settled & split.is_paired.bits(),
        }
    }

    /// Splits a lane's board, and gives one side to an idle lane.
    #[inline(always)]
    fn hand_over(&mut self, lane: usize, helper: usize, split: &Split<S>) {
        for cell in self.workspace.board.slots_mut() {
            cell.set(helper, cell.get(lane));
        }
        let cell = &mut self.workspace.board.slots_mut()[usize::from(split.slot.get(lane))];
        cell.set(lane, split.digit.get(lane));
        cell.set(helper, split.others.get(lane));
        self.setbacks.set(helper, self.setbacks.get(lane));
        self.workspace.puzzle_of[helper] = self.workspace.puzzle_of[lane];
        self.workspace.busy |= 1 << helper;
    }
}

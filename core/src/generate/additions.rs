//! The clues that would leave a puzzle with one solution: those that just one of its solutions has.
//!
//! So any two solutions rule out all that they share. A puzzle with few has them listed. For any other, the clues
//! that are still in doubt are tried a few at a time, and each solution that turns up rules out more.

use crate::grid::{ALL_DIGITS, CELLS, Grid, UNITS_OF, bits, digit_bit};
use crate::solver::{Answer, Mode, Solver, Status};

const MOST_LISTED: u64 = 64;
const TRIED_TOGETHER: usize = 16;

/// A set of digits for each cell.
pub(super) type Digits = [u16; CELLS];

struct Doubts<'a> {
    puzzle: &'a Grid,
    untried: Digits,
    solutions: Vec<Grid>,
    /// The digits of at least one of those, and of several.
    once: Digits,
    twice: Digits,
    found: Digits,
}

impl Doubts<'_> {
    fn add_solution(&mut self, solution: &Grid) {
        for cell in 0..CELLS {
            let digit = digit_bit(solution.0[cell]);
            self.twice[cell] |= self.once[cell] & digit;
            self.once[cell] |= digit;
        }
    }

    /// Takes out some clues that are in doubt, each with its cell.
    fn next_trials(&mut self, most: usize) -> Vec<(usize, u8)> {
        let mut trials = Vec::new();
        for cell in 0..CELLS {
            self.untried[cell] &= !self.twice[cell];
            // No solution has two digits of one cell, so these all give different ones.
            for digit in bits(self.untried[cell]).take(most - trials.len()) {
                self.untried[cell] ^= 1 << digit;
                trials.push((cell, digit as u8 + 1));
            }
        }
        trials
    }
}

impl Solver {
    /// For each puzzle, those of some clues that would leave it with one solution.
    pub(super) fn additions(&self, puzzles: &[Grid], wanted: impl Fn(usize) -> Digits) -> Vec<Digits> {
        let (mut all, none) = (Vec::with_capacity(puzzles.len()), [0; CELLS]);
        for (puzzle, (solutions, are_all)) in puzzles.iter().zip(self.some_solutions(puzzles, MOST_LISTED)) {
            let untried = wanted(all.len());
            let mut doubts =
                Doubts { puzzle, untried, solutions: Vec::new(), once: none, twice: none, found: none };
            solutions.iter().for_each(|solution| doubts.add_solution(solution));
            doubts.solutions = solutions;
            if are_all {
                doubts.found =
                    std::array::from_fn(|cell| untried[cell] & doubts.once[cell] & !doubts.twice[cell]);
                doubts.untried = none;
            }
            all.push(doubts);
        }
        while self.try_some_clues(&mut all) {}
        all.into_iter().map(|doubts| doubts.found).collect()
    }

    /// Says whether any were left to try.
    fn try_some_clues(&self, all: &mut [Doubts<'_>]) -> bool {
        let (mut owners, mut trials) = (Vec::new(), Vec::new());
        for (owner, doubts) in all.iter_mut().enumerate() {
            for (cell, digit) in doubts.next_trials(TRIED_TOGETHER) {
                owners.push((owner, cell));
                trials.push(doubts.puzzle.with(cell, digit));
            }
        }
        let mut answers = vec![Answer::default(); trials.len()];
        self.solve_batch(&trials, Mode::Prove, &mut answers);
        for ((owner, cell), answer) in owners.into_iter().zip(&answers) {
            let (doubts, Some(solution)) = (&mut all[owner], answer.solution()) else { continue };
            let digit = digit_bit(solution.0[cell]);
            if answer.status() == Status::Unique {
                doubts.found[cell] |= digit;
            }
            if doubts.once[cell] & digit == 0 || !doubts.solutions.contains(solution) {
                doubts.add_solution(solution);
                doubts.solutions.push(*solution);
            }
        }
        !trials.is_empty() && !self.is_cancelled()
    }
}

/// The digits that fit each blank, but for the clues of an original.
pub(super) fn new_clues(puzzle: &Grid, original: &Grid) -> Digits {
    let mut used = [0; 27];
    for (units, &digit) in UNITS_OF.iter().zip(&puzzle.0) {
        units.iter().for_each(|&unit| used[usize::from(unit)] |= digit_bit(digit));
    }
    std::array::from_fn(|cell| {
        let units = UNITS_OF[cell].iter();
        let taken = units.fold(digit_bit(original.0[cell]), |taken, &unit| taken | used[usize::from(unit)]);
        if puzzle.0[cell] == 0 { ALL_DIGITS & !taken } else { 0 }
    })
}

/// The puzzle with each of some clues in turn.
pub(super) fn with_each(puzzle: Grid, clues: Digits) -> impl Iterator<Item = (usize, Grid)> {
    (0..CELLS)
        .flat_map(move |cell| bits(clues[cell]).map(move |bit| (cell, puzzle.with(cell, bit as u8 + 1))))
}

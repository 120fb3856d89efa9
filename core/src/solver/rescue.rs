//! A second search, for the rare grid on which the lanes flail.
//!
//! Any fixed way to choose guesses has traps: sparse grids where a contradiction hides in one corner
//! while the search keeps guessing in another. This search is scalar and slow for each guess, but
//! it learns. It counts how often each constraint fails, and branches on those that fail most.

use super::answer::Answer;
use crate::grid::{ALL_DIGITS, CELLS, CELLS_OF, Grid, UNITS_OF, bits, digit_bit};

/// "This cell holds a digit" for 81 cells, then "this unit holds this digit" for 27 units by 9.
type Constraint = usize;
const CONSTRAINTS: usize = CELLS + 27 * 9;

/// The dead ends allowed before the first restart. Each restart allows half as many again.
const FIRST_RESTART: u32 = 32;

#[derive(Clone, Copy)]
struct Position {
    candidates: [u16; CELLS],
    /// The cells whose digit has been removed from their peers.
    placed: u128,
}

struct Rescue {
    failures: [u32; CONSTRAINTS],
    dead_ends_left: u32,
    limit: u64,
    answer: Answer,
}

/// Searches for up to `limit` solutions. Meant for small limits, since a restart counts afresh.
pub(super) fn search(puzzle: &Grid, limit: u64) -> Answer {
    let candidates = puzzle.0.map(|digit| if digit == 0 { ALL_DIGITS } else { digit_bit(digit) });
    let mut rescue =
        Rescue { failures: [1; CONSTRAINTS], dead_ends_left: 0, limit, answer: Answer::default() };
    let mut allowance = FIRST_RESTART;
    while rescue.dead_ends_left == 0 {
        rescue.dead_ends_left = allowance;
        rescue.answer.solutions = 0;
        rescue.explore(Position { candidates, placed: 0 });
        allowance = allowance.saturating_add(allowance / 2);
    }
    rescue.answer
}

impl Rescue {
    fn explore(&mut self, mut position: Position) {
        while self.dead_ends_left > 0 && self.answer.solutions < self.limit {
            if let Err(failed) = position.propagate() {
                self.failures[failed] += 1;
                self.dead_ends_left -= 1;
                return;
            }
            let Some((cell, digit)) = self.choose(&position) else {
                if self.answer.solutions == 0 {
                    self.answer.first_solution =
                        Grid(position.candidates.map(|set| set.trailing_zeros() as u8 + 1));
                }
                self.answer.solutions += 1;
                return;
            };
            self.answer.guesses = self.answer.guesses.saturating_add(1);
            let mut trial = position;
            trial.candidates[cell] = digit;
            self.explore(trial);
            position.candidates[cell] ^= digit;
        }
    }

    /// A cell and digit that satisfy the open constraint with the most failures for its options.
    fn choose(&self, position: &Position) -> Option<(usize, u16)> {
        let mut options = [0u32; CONSTRAINTS];
        let mut example = [(0, 0); CONSTRAINTS];
        for cell in (0..CELLS).filter(|&cell| position.placed >> cell & 1 == 0) {
            for digit in bits(position.candidates[cell]) {
                let [row, column, square] = UNITS_OF[cell].map(|unit| place_constraint(unit.into(), digit));
                for constraint in [cell, row, column, square] {
                    options[constraint] += 1;
                    example[constraint] = (cell as u8, digit as u8);
                }
            }
        }
        let ratio = |a: Constraint, b: Constraint| u64::from(options[a]) * u64::from(self.failures[b]);
        let best = (0..CONSTRAINTS)
            .filter(|&open| options[open] > 0)
            .min_by(|&a, &b| ratio(a, b).cmp(&ratio(b, a)))?;
        Some((example[best].0.into(), 1 << example[best].1))
    }
}

impl Position {
    /// Places naked and hidden singles until none is left, or names a constraint that fails.
    fn propagate(&mut self) -> Result<(), Constraint> {
        loop {
            let before = self.placed;
            for cell in 0..CELLS {
                if self.candidates[cell].is_power_of_two() && self.placed >> cell & 1 == 0 {
                    self.place(cell, self.candidates[cell])?;
                }
            }
            for unit in 0..27 {
                self.hidden_singles(unit)?;
            }
            if self.placed == before {
                return Ok(());
            }
        }
    }

    fn hidden_singles(&mut self, unit: usize) -> Result<(), Constraint> {
        let cells = CELLS_OF[unit].map(usize::from);
        let (mut once, mut twice) = (0, 0);
        for cell in cells {
            twice |= once & self.candidates[cell];
            once |= self.candidates[cell];
        }
        if let Some(missing) = bits(ALL_DIGITS & !once).next() {
            return Err(place_constraint(unit, missing));
        }
        for cell in cells {
            let hidden = self.candidates[cell] & !twice;
            if hidden != 0 && self.placed >> cell & 1 == 0 {
                if !hidden.is_power_of_two() {
                    return Err(cell);
                }
                self.place(cell, hidden)?;
            }
        }
        Ok(())
    }

    fn place(&mut self, cell: usize, digit: u16) -> Result<(), Constraint> {
        self.candidates[cell] = digit;
        self.placed |= 1 << cell;
        let peers = UNITS_OF[cell].iter().flat_map(|&unit| CELLS_OF[usize::from(unit)]);
        for peer in peers.map(usize::from).filter(|&peer| peer != cell) {
            self.candidates[peer] &= !digit;
            if self.candidates[peer] == 0 {
                return Err(peer);
            }
        }
        Ok(())
    }
}

fn place_constraint(unit: usize, digit_index: usize) -> Constraint {
    CELLS + unit * 9 + digit_index
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, Random};
    use crate::solver::Solver;

    #[test]
    fn agrees_with_the_lanes_on_random_grids() {
        let mut seen = [0; 3];
        for seed in 0..600 {
            let mut random = Random::new(seed, Purpose::Generate, [0, 0]);
            let mut puzzle = Grid::EMPTY;
            for _ in 0..15 + seed % 15 {
                let (cell, digit) = (random.below(CELLS), random.below(9) as u8 + 1);
                if puzzle.options(cell) & digit_bit(digit) != 0 || seed % 50 == 0 {
                    puzzle.0[cell] = digit;
                }
            }
            if seed % 10 == 0 {
                puzzle = crate::generate::full_grid(&mut random).with(3, 0).with(40, 0);
            }
            let (rescued, expected) = (search(&puzzle, 2), Solver::new().solve(&puzzle));
            assert_eq!(rescued.solutions, expected.solutions, "{puzzle}");
            assert!(rescued.solution().is_none_or(|solution| solution.solves(&puzzle)), "{puzzle}");
            seen[rescued.solutions as usize] += 1;
        }
        assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
    }
}

//! The way to the learning search for the rare 9x9 grid on which the lanes flail.

use super::answer::Answer;
use super::batch::Solver;
use super::candidates::Candidates;
use super::found::Limits;
use super::learning::Learner;
use crate::grid::Grid;

impl Solver {
    /// Searches for up to `limit` solutions. No classic grid takes long, so the solver's effort does not bound this.
    pub(super) fn rescue(&self, puzzle: &Grid, limit: u64) -> Answer {
        let watch = |_| self.go_on();
        let limits = Limits { dead_ends: u64::MAX, ..self.limits(limit, &watch) };
        let found = Learner::new(&Candidates::of(&(*puzzle).into()), &limits).finish();
        Answer {
            first_solution: found.first.and_then(|solution| solution.to_grid()).unwrap_or_default(),
            guesses: found.guesses,
            solutions: found.solutions,
            ..Answer::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{CELLS, digit_bit};
    use crate::random::{Purpose, Random};

    #[test]
    fn agrees_with_the_lanes_on_random_grids() {
        let solver = Solver::new();
        let mut seen = [0; 3];
        for seed in 0..600 {
            let mut random = Random::new(seed, Purpose::Generate, [0, 0]);
            let mut puzzle = Grid::EMPTY;
            for _ in 0..15 + seed % 25 {
                let cell = random.below(CELLS);
                let digit = random.below(9) as u8 + 1;
                if puzzle.options(cell) & digit_bit(digit) != 0 || seed % 50 == 0 {
                    puzzle.0[cell] = digit;
                }
            }
            if seed % 10 == 0 {
                puzzle = crate::generate::full_grid(&mut random).with(3, 0).with(40, 0);
            }
            let rescued = solver.rescue(&puzzle, 3000);
            assert_eq!([rescued.solutions], *solver.count(&[puzzle], 3000), "{puzzle}");
            assert!(rescued.solution().is_none_or(|solution| solution.solves(&puzzle)), "{puzzle}");
            seen[rescued.solutions.min(2) as usize] += 1;
        }
        assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
    }
}

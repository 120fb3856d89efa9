//! Making puzzles: fill a grid at random, remove clues, and try again if the result is not wanted.
//!
//! Puzzle number `n` is the first success among the attempts `(seed, n, 0)`, `(seed, n, 1)` and so
//! on. It depends on no other puzzle, so threads and shards need not agree on anything.

use std::collections::HashSet;
use std::ops::Range;

use super::error::GenerateError;
use super::fill::full_grid;
use super::minimize::Chain;
use super::reach::{MOST_ATTEMPTS, Reach};
use super::request::{GenerateOptions, in_turn};
use crate::grid::{Grid, Shape};
use crate::random::{Purpose, Random};
use crate::solver::{Answer, Mode, Solver};

/// The attempts made together.
const WAVE: usize = 1024;

/// One puzzle that is wanted.
struct Order {
    number: u64,
    clues: Option<usize>,
    /// The attempts that have been started.
    attempts: u64,
    reach: Reach,
    found: Option<(Grid, Grid)>,
}

impl Solver {
    /// Generates the puzzles with the given numbers in a seed's sequence, each with its solution.
    pub fn generate(
        &self,
        options: &GenerateOptions,
        numbers: Range<u64>,
    ) -> Result<Vec<(Grid, Grid)>, GenerateError> {
        if options.shape != Shape::CLASSIC || options.has_rules() {
            return Err(GenerateError::Options(
                "a Grid is a classic 9x9 one; use Puzzles::generate for others".into(),
            ));
        }
        let counts = options.clue_counts()?;
        if options.is_directed() {
            let walk = |number| self.walk(options, number, 0, &mut |_| {});
            let mut made = numbers.clone().map(walk).collect::<Result<Vec<_>, GenerateError>>()?;
            return self
                .replace_repeats(options, numbers.start, &mut made, &mut HashSet::new())
                .map(|()| made);
        }
        let order = |number| Order {
            number,
            clues: in_turn(&counts, number),
            attempts: 0,
            reach: Reach::estimating_every(1 << 16),
            found: None,
        };
        let mut orders: Vec<Order> = numbers.map(order).collect();
        while let Some(first_open) = orders.iter().position(|order| order.found.is_none()) {
            if self.is_cancelled() {
                return Err(GenerateError::Cancelled);
            }
            orders[first_open].reach.check(options)?;
            self.attempt_wave(options, &mut orders[first_open..]);
        }
        Ok(orders.into_iter().filter_map(|order| order.found).collect())
    }

    fn attempt_wave(&self, options: &GenerateOptions, orders: &mut [Order]) {
        let (mut owners, mut chains) = (Vec::new(), Vec::new());
        for (owner, order) in orders.iter_mut().enumerate().filter(|(_, order)| order.found.is_none()) {
            // A puzzle's share doubles each time, so that a few rare ones still fill the lanes.
            let share =
                order.attempts.max(1).min((WAVE - chains.len()) as u64).min(MOST_ATTEMPTS - order.attempts);
            for attempt in order.attempts..order.attempts + share {
                let mut random = Random::new(options.seed, Purpose::Generate, [order.number, attempt]);
                let solution = full_grid(&mut random);
                chains.push(Chain::new(&solution, &solution, order.clues.unwrap_or(0), &mut random));
                owners.push(owner);
            }
            order.attempts += share;
        }
        self.remove_clues(&mut chains, &options.symmetry.orbits());

        let puzzles: Vec<Grid> = chains.iter().map(|chain| *chain.puzzle()).collect();
        let mut answers = vec![Answer::default(); puzzles.len()];
        if options.min_guesses > 0 {
            self.solve_batch(&puzzles, Mode::Prove, &mut answers);
        }
        for ((owner, chain), guesses) in
            owners.into_iter().zip(&chains).zip(answers.iter().map(Answer::guesses))
        {
            let order = &mut orders[owner];
            let spare_clues = order.clues.map_or(0, |clues| chain.puzzle().clues() - clues);
            let shortfall = (u64::from(options.min_guesses) + 1).div_ceil(u64::from(guesses) + 1);
            let doublings = shortfall.next_power_of_two().ilog2() as usize;
            let distance = spare_clues.div_ceil(options.symmetry.usual_orbit()).max(doublings);
            if distance > 0 {
                order.reach.add_miss(distance);
            } else if order.found.is_some() || order.reach.is_hopeless() {
                continue;
            } else if self.has_wanted_rating(chain.puzzle(), options) {
                order.found = Some((*chain.puzzle(), chain.solution));
            } else {
                // Ratings do not show how near a miss is.
                order.reach.add_miss(1);
            }
        }
    }

    /// Whether a puzzle with one solution has a rating in the range that the options ask for, if they ask for one.
    pub fn has_wanted_rating(&self, puzzle: &Grid, options: &GenerateOptions) -> bool {
        options.rating.as_ref().is_none_or(|range| {
            self.follow_path(puzzle, Some(*range.end()), false)
                .difficulty
                .is_ok_and(|rated| range.contains(&rated.er))
        })
    }
}

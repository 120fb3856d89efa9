//! Making puzzles: fill a grid at random, remove clues, and try again if the result is not wanted.
//!
//! Puzzle number `n` is the first success among the attempts `(seed, n, 0)`, `(seed, n, 1)` and so
//! on. It depends on no other puzzle, so threads and shards need not agree on anything.

use std::ops::Range;

use super::Symmetry;
use super::minimize::Chain;
use super::random::{Purpose, Random};
use crate::error::Error;
use crate::puzzle::{ALL_DIGITS, CELLS, Grid, UNITS_OF, bits};
use crate::solver::{Answer, Mode, Solver};

/// One attempt in about 20,000 ends at 20 clues, and each clue fewer is hundreds of times rarer.
const FEWEST_PRACTICAL_CLUES: usize = 20;

/// The attempts at one puzzle after which a request is called out of reach.
const MOST_ATTEMPTS: u64 = 1_000_000;

/// The attempts made together.
const WAVE: usize = 1024;

/// Which puzzles to generate. Every one has exactly one solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The same seed and options give the same puzzles.
    pub seed: u64,
    /// Exactly this many clues. By default, clues are removed until none can be.
    pub clues: Option<usize>,
    /// The symmetry of the pattern of clues. Clues are removed in symmetric groups.
    pub symmetry: Symmetry,
    /// Only puzzles that cost this version's solver at least this many guesses.
    pub min_guesses: u32,
}

impl GenerateOptions {
    /// Refuses the requests that are known to be hopeless.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let Some(clues) = self.clues else { return Ok(()) };
        Err(Error::Options(if clues > CELLS {
            format!("a puzzle with {clues} clues is impossible: a grid has 81 cells")
        } else if clues < 17 {
            format!("a puzzle with {clues} clues is impossible: one solution takes at least 17")
        } else if clues < FEWEST_PRACTICAL_CLUES {
            format!(
                "puzzles with {clues} clues are too rare to find at random: ask for at least {FEWEST_PRACTICAL_CLUES}"
            )
        } else if !self.symmetry.allows(clues) {
            format!("a puzzle with {clues} clues is impossible with {} symmetry", self.symmetry)
        } else {
            return Ok(());
        }))
    }
}

impl Solver {
    /// Generates the puzzles with the given numbers in a seed's sequence, each with its solution.
    pub fn generate(
        &self,
        options: &GenerateOptions,
        numbers: Range<u64>,
    ) -> Result<Vec<(Grid, Grid)>, Error> {
        options.validate()?;
        let mut found: Vec<Option<(Grid, Grid)>> = numbers.clone().map(|_| None).collect();
        let mut attempts = vec![0; found.len()];
        while let Some(first_open) = found.iter().position(Option::is_none) {
            if self.is_cancelled() {
                return Err(Error::Cancelled);
            }
            if attempts[first_open] >= MOST_ATTEMPTS {
                let advice = "ask for more clues, fewer guesses or less symmetry";
                return Err(Error::Options(format!(
                    "out of reach: no such puzzle in {MOST_ATTEMPTS} attempts; {advice}"
                )));
            }
            // A puzzle's share doubles each time, so that a few rare ones still fill the lanes.
            let mut wave = Vec::new();
            for index in (first_open..found.len()).filter(|&index| found[index].is_none()) {
                let made = attempts[index];
                let share = made.max(1).min((WAVE - wave.len()) as u64).min(MOST_ATTEMPTS - made);
                wave.extend((made..made + share).map(|attempt| [numbers.start + index as u64, attempt]));
                attempts[index] += share;
            }
            for (place, result) in wave.iter().zip(self.attempt(options, &wave)) {
                let slot = &mut found[(place[0] - numbers.start) as usize];
                *slot = slot.or(result);
            }
        }
        Ok(found.into_iter().flatten().collect())
    }

    fn attempt(&self, options: &GenerateOptions, places: &[[u64; 2]]) -> Vec<Option<(Grid, Grid)>> {
        let start = |&place| {
            let mut random = Random::new(options.seed, Purpose::Generate, place);
            let solution = full_grid(&mut random);
            (solution, Chain::new(solution, &mut random))
        };
        let (solutions, mut chains): (Vec<Grid>, Vec<Chain>) = places.iter().map(start).unzip();
        self.remove_clues(&mut chains, options.symmetry, options.clues.unwrap_or(0));

        let puzzles: Vec<Grid> = chains.iter().map(|chain| chain.puzzle).collect();
        let mut answers = vec![Answer::default(); puzzles.len()];
        if options.min_guesses > 0 {
            self.solve_batch(&puzzles, Mode::Prove, &mut answers);
        }
        let judge = |index: usize| {
            let fits = options.clues.is_none_or(|clues| clues == puzzles[index].clues());
            (fits && answers[index].guesses() >= options.min_guesses)
                .then(|| (puzzles[index], solutions[index]))
        };
        (0..puzzles.len()).map(judge).collect()
    }
}

/// Fills a grid by backtracking in reading order. It does not use the solver, whose order of
/// search is free to change while a seed's puzzles are not.
pub(crate) fn full_grid(random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut used = [0u16; 27];
    let mut untried = [ALL_DIGITS; CELLS + 1];
    let mut cell = 0;
    while cell < CELLS {
        let pick = bits(untried[cell]).nth(random.below(untried[cell].count_ones() as usize));
        if let Some(bit) = pick {
            untried[cell] ^= 1 << bit;
            grid.0[cell] = bit as u8 + 1;
        } else {
            cell -= 1;
        }
        // Places the new digit, or takes back the one that led nowhere.
        for unit in UNITS_OF[cell] {
            used[usize::from(unit)] ^= 1 << (grid.0[cell] - 1);
        }
        if pick.is_some() {
            cell += 1;
            let units = UNITS_OF.get(cell).into_iter().flatten();
            untried[cell] = units.fold(ALL_DIGITS, |left, &unit| left & !used[usize::from(unit)]);
        }
    }
    grid
}

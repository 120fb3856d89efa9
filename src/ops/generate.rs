//! Making puzzles: fill a grid at random, remove clues, and try again if the result is not wanted.
//!
//! Puzzle number `n` is the first success among the attempts `(seed, n, 0)`, `(seed, n, 1)` and so
//! on. It depends on no other puzzle, so threads and shards need not agree on anything.

use std::ops::{Range, RangeInclusive};

use super::fill::full_grid;
use super::minimize::Chain;
use super::random::{Purpose, Random};
use super::reach::{MOST_ATTEMPTS, Reach};
use super::symmetry::Symmetry;
use crate::error::Error;
use crate::puzzle::{Alphabet, Form, Grid, Notation, Shape};
use crate::rating::Rating;
use crate::solver::{Answer, Mode, Solver};
use crate::variant::Variant;

/// One attempt in about 20,000 ends at 20 clues, and each clue fewer is hundreds of times rarer.
const FEWEST_PRACTICAL_CLUES: usize = 20;

/// About one random minimal puzzle in 7,000 is rated so, and higher ones are far rarer.
const HIGHEST_PRACTICAL_RATING: Rating = Rating(91);

/// The attempts made together.
const WAVE: usize = 1024;

/// Which puzzles to generate. Every one has exactly one solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The same seed and options give the same puzzles.
    pub seed: u64,
    /// This many clues. Puzzles take each count of the range in turn that the symmetry allows. By default,
    /// clues are removed until none can be.
    pub clues: Option<RangeInclusive<usize>>,
    /// The symmetry of the pattern of clues. Clues are removed in symmetric groups.
    pub symmetry: Symmetry,
    /// Only puzzles that cost this version's solver at least this many guesses.
    pub min_guesses: u32,
    /// The size. Any but 9x9 is for streams and [`Puzzles::generate`](crate::Puzzles::generate), and has no `min_guesses`.
    pub shape: Shape,
    /// The symbols that a stream writes. The default is `1-9A-G`.
    pub alphabet: Option<Alphabet>,
    /// Only puzzles whose rating lies in this range. They must be 9x9.
    pub rating: Option<RangeInclusive<Rating>>,
    /// Variant rules, in any mix, for streams and [`Puzzles::generate`](crate::Puzzles::generate). A killer has no givens,
    /// unless `clues` or `symmetry` asks for some.
    pub rules: Vec<Variant>,
}

impl GenerateOptions {
    pub(crate) fn notation(&self) -> Result<Notation, Error> {
        let alphabet = self.alphabet.unwrap_or(Alphabet::FROM_ONE);
        alphabet.check_side(self.shape.side()).map_err(Error::Options)?;
        Ok(Notation::new(vec![Form::plain(self.shape)], alphabet))
    }

    /// The numbers of clues that puzzles take in turn, if any. Refuses what is known to be hopeless.
    pub(crate) fn clue_counts(&self) -> Result<Vec<usize>, Error> {
        let (side, cells) = (self.shape.side(), self.shape.cells());
        let is_variant = !self.rules.is_empty();
        if is_variant && (self.min_guesses > 0 || self.rating.is_some()) {
            return Err(Error::Options("variants cannot be picked by their guesses or their ratings".into()));
        }
        if side != 9 && self.min_guesses > 0 {
            return Err(Error::Options("only 9x9 puzzles can be picked by their guesses".into()));
        }
        match &self.rating {
            Some(_) if side != 9 => return Err(Error::Options("only 9x9 puzzles are rated".into())),
            Some(range) => refuse_empty_range(range)?,
            None => {}
        }
        // The first three are proved. Otherwise, two digits without a clue could be swapped.
        let fewest_possible = match side {
            _ if is_variant => 0,
            4 => 4,
            6 => 8,
            9 => 17,
            _ => side - 1,
        };
        let Some((fewest, most)) = self.clues.clone().map(RangeInclusive::into_inner) else {
            return Ok(Vec::new());
        };
        let counts: Vec<usize> =
            (fewest..=most.min(cells)).filter(|&clues| self.symmetry.allows(side, clues)).collect();
        Err(Error::Options(if most < fewest {
            format!("the range of clues {fewest}-{most} runs backwards")
        } else if most > cells {
            format!("a puzzle with {most} clues is impossible: a grid has {cells} cells")
        } else if fewest < fewest_possible {
            format!(
                "a puzzle with {fewest} clues is impossible: one solution takes at least {fewest_possible}"
            )
        } else if side == 9 && !is_variant && fewest < FEWEST_PRACTICAL_CLUES {
            format!(
                "puzzles with {fewest} clues are too rare to find at random: ask for at least {FEWEST_PRACTICAL_CLUES}"
            )
        } else if counts.is_empty() {
            format!("a puzzle with {fewest} clues is impossible with {} symmetry", self.symmetry)
        } else {
            return Ok(counts);
        }))
    }
}

fn refuse_empty_range(range: &RangeInclusive<Rating>) -> Result<(), Error> {
    let (lowest, highest) = (range.start(), range.end());
    let cause = match (lowest.tenths()..=highest.tenths()).map(Rating).find(|rating| rating.is_on_scale()) {
        _ if lowest > highest => "runs backwards",
        None => "holds no value of the scale",
        Some(first) if first > HIGHEST_PRACTICAL_RATING => {
            "is too rare to find at random: start it at 9.1 or less"
        }
        Some(_) => return Ok(()),
    };
    Err(Error::Options(format!("the range of ratings {lowest}-{highest} {cause}")))
}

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
    ) -> Result<Vec<(Grid, Grid)>, Error> {
        if options.shape != Shape::CLASSIC || !options.rules.is_empty() {
            return Err(Error::Options(
                "a Grid is a classic 9x9 one; use Puzzles::generate for others".into(),
            ));
        }
        let counts = options.clue_counts()?;
        let clues = |number: u64| number.checked_rem(counts.len() as u64).map(|turn| counts[turn as usize]);
        let order = |number| Order {
            number,
            clues: clues(number),
            attempts: 0,
            reach: Reach::estimating_every(1 << 16),
            found: None,
        };
        let mut orders: Vec<Order> = numbers.map(order).collect();
        while let Some(first_open) = orders.iter().position(|order| order.found.is_none()) {
            if self.is_cancelled() {
                return Err(Error::Cancelled);
            }
            orders[first_open].reach.check()?;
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
        self.remove_clues(&mut chains, options.symmetry);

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
            } else if order.found.is_some() || order.reach.check().is_err() {
                continue;
            } else if self.has_wanted_rating(chain.puzzle(), options) {
                order.found = Some((*chain.puzzle(), chain.solution));
            } else {
                // Ratings do not show how near a miss is.
                order.reach.add_miss(1);
            }
        }
    }

    pub(crate) fn has_wanted_rating(&self, puzzle: &Grid, options: &GenerateOptions) -> bool {
        options.rating.as_ref().is_none_or(|range| {
            self.follow_path(puzzle, Some(*range.end()), false)
                .difficulty
                .is_ok_and(|rated| range.contains(&rated.er))
        })
    }
}

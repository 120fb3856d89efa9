//! A trial run, which shows early that a range of ratings is out of reach.

use std::sync::atomic::{AtomicBool, Ordering};

use gridmill_core::{GenerateOptions, Solver};

use super::parallel::Engine;
use crate::error::Error;

/// A range of ratings that none of this many puzzles is in is taken to be out of reach.
const PILOT_PUZZLES: u64 = 10_000;

/// The puzzles that a thread makes before it looks whether another has met the range.
const PILOT_BATCH: u64 = 20;

impl Engine {
    /// Refuses options that are hopeless, or that ask for a rating which a trial run does not meet.
    pub(super) fn refuse_if_out_of_reach(&self, options: &GenerateOptions) -> Result<(), Error> {
        options.clue_counts()?;
        let Some(range) = &options.rating else { return Ok(()) };
        // A directed search reaches ratings that random puzzles do not.
        if options.is_directed() {
            return Ok(());
        }
        let mut any_rating = options.clone();
        any_rating.rating = None;
        let is_met = AtomicBool::new(false);
        let try_from = |solver: &Solver, first: u64| {
            if is_met.load(Ordering::Relaxed) {
                return Ok(());
            }
            let made = solver.generate(&any_rating, first..first + PILOT_BATCH)?;
            if made.iter().any(|(puzzle, _)| solver.has_wanted_rating(puzzle, options)) {
                is_met.store(true, Ordering::Relaxed);
            }
            Ok(())
        };
        // One batch alone comes first, so that a fault of the other options is not met on every thread.
        try_from(&self.solver_with(self.cancel()), 0)?;
        let firsts = (PILOT_BATCH..PILOT_PUZZLES).step_by(PILOT_BATCH as usize).collect();
        let trials: Vec<Result<(), Error>> = self.map(firsts, try_from)?;
        if is_met.into_inner() {
            return Ok(());
        }
        trials.into_iter().collect::<Result<(), Error>>()?;
        Err(Error::Options(format!(
            "the request is out of reach: none of {PILOT_PUZZLES} trial puzzles is rated {}-{}; widen the \
             range of ratings, or ask for fewer clues",
            range.start(),
            range.end()
        )))
    }
}

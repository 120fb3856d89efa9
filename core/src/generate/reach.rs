//! Telling early that a request for a puzzle is out of reach, from how near its attempts come.
//!
//! An attempt's distance is the orbits of clues that it has too many, or how often its guesses would
//! have to double. Each step nearer is rarer than the step before, so the last two steps give a
//! generous estimate of the chance of a hit.

use super::error::GenerateError;
use super::request::GenerateOptions;
use super::symmetry::Symmetry;

/// The attempts at one puzzle after which any request is given up.
pub(super) const MOST_ATTEMPTS: u64 = 1_000_000;

/// A request is given this many estimates' worth of attempts.
const ESTIMATES: u64 = 16;

/// A request is given up after so many attempts that make no puzzle at all. Most requests have one or two.
const MOST_FAILURES: u64 = 1000;

pub(super) struct Reach {
    /// The attempts between two estimates.
    interval: u64,
    misses: u64,
    one_off: u64,
    two_off: u64,
    failures: u64,
    is_hopeless: bool,
}

impl Reach {
    pub fn estimating_every(interval: u64) -> Reach {
        Reach { interval, misses: 0, one_off: 0, two_off: 0, failures: 0, is_hopeless: false }
    }

    /// Counts an attempt whose regions or clues make no puzzle, so that it has no distance.
    pub fn add_failure(&mut self) {
        self.failures += 1;
        self.is_hopeless |= self.failures == MOST_FAILURES;
    }

    pub fn add_miss(&mut self, distance: usize) {
        if self.is_hopeless {
            return;
        }
        self.misses += 1;
        self.one_off += u64::from(distance == 1);
        self.two_off += u64::from(distance == 2);
        let most = MOST_ATTEMPTS.min(ESTIMATES * self.interval);
        if self.misses.is_multiple_of(self.interval) {
            let chance = self.one_off.pow(2) as f64 / (self.two_off + 1) as f64 / self.misses as f64;
            self.is_hopeless = chance * (most as f64) < 1.0;
        }
        self.is_hopeless |= self.misses == most;
    }

    pub fn is_hopeless(&self) -> bool {
        self.is_hopeless
    }

    /// Fails if no more attempts are worth making.
    pub fn check(&self, options: &GenerateOptions) -> Result<(), GenerateError> {
        if !self.is_hopeless {
            return Ok(());
        }
        Err(GenerateError::Options(format!(
            "the request is out of reach: no such puzzle was found in {} attempts; ask for {}",
            self.misses + self.failures,
            easier_requests(options).join(", or ")
        )))
    }
}

/// The ways to ask for less. Only the options that were set are named.
fn easier_requests(options: &GenerateOptions) -> Vec<&'static str> {
    let ways = [
        (options.clues.is_some(), "more clues"),
        (options.min_guesses > 0, "fewer guesses"),
        (options.rating.is_some(), "a wider range of ratings"),
        (options.symmetry != Symmetry::None, "less symmetry"),
        (options.has_rules(), "other rules"),
    ];
    ways.into_iter().filter(|&(is_set, _)| is_set).map(|(_, way)| way).collect()
}

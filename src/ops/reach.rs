//! Telling early that a request for a puzzle is out of reach, from how near its attempts come.
//!
//! An attempt's distance is the orbits of clues that it has too many, or how often its guesses would
//! have to double. Each step nearer is rarer than the step before, so the last two steps give a
//! generous estimate of the chance of a hit.

/// The attempts at one puzzle after which any request is given up.
pub(super) const MOST_ATTEMPTS: u64 = 1_000_000;

/// The attempts between two estimates.
const ESTIMATE_EVERY: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Reach {
    misses: u64,
    one_off: u64,
    two_off: u64,
    is_hopeless: bool,
}

impl Reach {
    pub fn add_miss(&mut self, distance: usize) {
        if self.is_hopeless {
            return;
        }
        self.misses += 1;
        self.one_off += u64::from(distance == 1);
        self.two_off += u64::from(distance == 2);
        if self.misses.is_multiple_of(ESTIMATE_EVERY) {
            let chance = self.one_off.pow(2) as f64 / (self.two_off + 1) as f64 / self.misses as f64;
            self.is_hopeless = chance * (MOST_ATTEMPTS as f64) < 1.0;
        }
        self.is_hopeless |= self.misses == MOST_ATTEMPTS;
    }

    /// The attempts that were made, if no more are worth making.
    pub fn given_up_after(&self) -> Option<u64> {
        self.is_hopeless.then_some(self.misses)
    }
}

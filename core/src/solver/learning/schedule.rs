//! When to restart, and when to drop clauses.

/// The steps of the shortest stretch between two restarts. A step is a dead end or a solution.
const RESTART_UNIT: u64 = 256;

/// The restarts after which the longest trail so far stops guiding the guesses.
const RESTARTS_FOR_A_BEST_TRAIL: u64 = 4;

/// The clauses at the first clean-up, how many more each later one waits for, and the most that there ever are.
const FIRST_CLEAN_UP: usize = 2000;
const CLEAN_UP_STEP: usize = 100;
const MOST_CLAUSES: usize = 40_000;

pub(super) struct Schedule {
    restarts: u64,
    steps_to_restart: u64,
    clean_up_at: usize,
}

impl Schedule {
    pub fn new() -> Schedule {
        Schedule { restarts: 0, steps_to_restart: RESTART_UNIT, clean_up_at: FIRST_CLEAN_UP }
    }

    /// Counts a step, and says whether it is time to restart.
    pub fn take_restart(&mut self) -> bool {
        self.steps_to_restart -= 1;
        if self.steps_to_restart > 0 {
            return false;
        }
        self.restarts += 1;
        self.steps_to_restart = RESTART_UNIT * luby(self.restarts + 1);
        true
    }

    /// Whether the restart that has just been taken is one that lets go of the longest trail.
    pub fn ends_best_trail(&self) -> bool {
        self.restarts.is_multiple_of(RESTARTS_FOR_A_BEST_TRAIL)
    }

    /// Says whether there are enough clauses for a clean-up, and if so moves the next one further off.
    pub fn take_clean_up(&mut self, clauses: usize) -> bool {
        let is_due = clauses >= self.clean_up_at;
        if is_due {
            self.clean_up_at = MOST_CLAUSES.min(self.clean_up_at + CLEAN_UP_STEP);
        }
        is_due
    }
}

/// The Luby sequence, counted from 1: 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8 and so on. It spends equal time on
/// stretches of each length, which is the best plan when nothing is known about the length that is needed.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_luby_sequence_starts_as_published() {
        assert_eq!(Vec::from_iter((1..=15).map(super::luby)), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}

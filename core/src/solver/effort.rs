//! The bound on the work that one puzzle may take.

use std::fmt;
use std::str::FromStr;

/// The dead ends that the learning search may meet in one puzzle since its last solution. A puzzle that needs more is
/// [`Status::Unknown`](crate::Status::Unknown).
///
/// Dead ends are counted and not timed, so a result is the same on every machine. A classic 9x9 puzzle has no bound,
/// because none takes more than a few milliseconds.
///
/// ```
/// use gridmill_core::Effort;
///
/// assert_eq!("1000".parse(), Ok(Effort::dead_ends(1000)));
/// assert_eq!("unlimited".parse(), Ok(Effort::UNLIMITED));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub(super) u64);

/// Text that is not an [`Effort`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number of dead ends, or `unlimited`")]
#[non_exhaustive]
pub struct InvalidEffort;

/// A puzzle needs more than the solver's [`Effort`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfEffort;

impl Effort {
    /// Every puzzle is searched to its end, however long that takes.
    pub const UNLIMITED: Effort = Effort(u64::MAX);

    /// The bound of so many dead ends.
    pub const fn dead_ends(count: u64) -> Effort {
        Effort(count)
    }

    /// The bound, or `None` if there is none.
    pub fn most_dead_ends(self) -> Option<u64> {
        (self != Effort::UNLIMITED).then_some(self.0)
    }
}

/// The default is about a minute of one core.
impl Default for Effort {
    fn default() -> Effort {
        Effort(1_000_000)
    }
}

impl FromStr for Effort {
    type Err = InvalidEffort;

    fn from_str(text: &str) -> Result<Effort, InvalidEffort> {
        if text.eq_ignore_ascii_case("unlimited") {
            return Ok(Effort::UNLIMITED);
        }
        text.parse().map(Effort).map_err(|_| InvalidEffort)
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Effort::UNLIMITED { f.pad("unlimited") } else { self.0.fmt(f) }
    }
}

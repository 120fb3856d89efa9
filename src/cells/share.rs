//! Thresholds such as "at least four in five", compared in whole numbers.

/// The part of a total that a count has to reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    numerator: usize,
    denominator: usize,
    /// Exactly that part is not enough.
    is_strict: bool,
}

impl Share {
    /// Half or more.
    pub const HALF: Share = Share::at_least(1, 2);
    /// More than half.
    pub const MOST: Share = Share::more_than(1, 2);

    pub const fn at_least(numerator: usize, denominator: usize) -> Share {
        Share { numerator, denominator, is_strict: false }
    }

    pub const fn more_than(numerator: usize, denominator: usize) -> Share {
        Share { numerator, denominator, is_strict: true }
    }

    /// Whether `count` is this share of `total`.
    #[inline]
    pub fn is_reached(self, count: usize, total: usize) -> bool {
        count * self.denominator >= total * self.numerator + usize::from(self.is_strict)
    }
}

/// Whether `count` is at least half of `total`. A count of 0 never is, so an empty sample proves nothing.
pub(crate) fn is_half_or_more(count: usize, total: usize) -> bool {
    count > 0 && Share::HALF.is_reached(count, total)
}

/// Whether `count` is more than half of `total`.
pub(crate) fn is_most(count: usize, total: usize) -> bool {
    Share::MOST.is_reached(count, total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_half_but_not_most() {
        assert!(Share::HALF.is_reached(2, 4));
        assert!(!Share::HALF.is_reached(2, 5));
        assert!(!Share::MOST.is_reached(2, 4));
        assert!(Share::MOST.is_reached(3, 5));
    }

    #[test]
    fn an_empty_sample_proves_nothing() {
        assert!(!is_half_or_more(0, 0));
        assert!(!is_most(0, 0));
    }
}

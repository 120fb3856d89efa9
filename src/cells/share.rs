//! Comparing a count with a share of a total, in whole numbers.

/// A fraction of some total, such as three quarters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    numerator: usize,
    denominator: usize,
}

impl Share {
    pub const HALF: Share = Share::new(1, 2);

    pub const fn new(numerator: usize, denominator: usize) -> Share {
        Share { numerator, denominator }
    }

    /// Whether `count` is at least this share of `total`.
    #[inline]
    pub fn is_reached(self, count: usize, total: usize) -> bool {
        count * self.denominator >= total * self.numerator
    }
}

/// Whether `count` is at least half of `total`. A count of 0 never is, so an empty sample proves nothing.
pub(crate) fn is_half_or_more(count: usize, total: usize) -> bool {
    count > 0 && Share::HALF.is_reached(count, total)
}

/// Whether `count` is more than half of `total`.
pub(crate) fn is_most(count: usize, total: usize) -> bool {
    count > total / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_half_is_not_most() {
        assert!(is_half_or_more(2, 4));
        assert!(!is_half_or_more(2, 5));
        assert!(!is_most(2, 4));
        assert!(is_most(3, 5));
    }

    #[test]
    fn an_empty_sample_proves_nothing() {
        assert!(!is_half_or_more(0, 0));
        assert!(!is_most(0, 0));
    }
}

//! Thresholds such as "at least four in five", compared in whole numbers.

/// The part of a total that a count has to reach.
#[derive(Clone, Copy)]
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
}

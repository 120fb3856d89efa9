//! Names for ranges of ratings.

use std::ops::RangeInclusive;

use crate::rating::Rating;

/// How hard a classic 9x9 puzzle is for a person. Each level is a range of ratings, and they cover the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Ratings up to 1.5. Hidden singles solve the puzzle.
    Easy,
    /// Ratings from 1.7 to 2.5. The puzzle can be solved without writing down candidates.
    Medium,
    /// Ratings from 2.6 to 5.4. The puzzle needs patterns among candidates, such as pairs, fish and wings.
    Hard,
    /// Ratings from 5.6 up. Nearly all such puzzles need chains.
    Expert,
}

impl Level {
    /// Every level, from the easiest.
    pub const ALL: &[Level] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The name that `--level` takes.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// The level's ratings, for [`GenerateOptions::rating`](crate::GenerateOptions::rating).
    pub fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating(10)..=Rating(15),
            Self::Medium => Rating(17)..=Rating(25),
            Self::Hard => Rating(26)..=Rating(54),
            Self::Expert => Rating(56)..=Rating(119),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_known_rating_has_one_level() {
        for rating in (10..=119).map(Rating).filter(|rating| rating.is_on_scale()) {
            let levels = Level::ALL.iter().filter(|level| level.ratings().contains(&rating));
            assert_eq!(levels.count(), 1, "{rating}");
        }
    }
}

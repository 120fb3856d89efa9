//! How far a puzzle is from a request.

use std::cmp::Ordering;

use super::hardness::hardness;
use crate::generate::request::{GenerateOptions, HIGHEST_RATING_BY_CHANCE};
use crate::grid::Grid;
use crate::rating::{Difficulty, Rating, Technique};
use crate::solver::Solver;

/// A chain is looked for with up to so many tenths for its length.
const LONGEST_CHAIN: u8 = 6;

/// Further than any puzzle that has the wanted technique among its steps.
const LACKS_TECHNIQUE: u32 = 100;

/// The nearest that a search has come to the puzzle that it is making.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// Its clues, which may be more than were asked for.
    pub clues: usize,
    /// Its rating, if that matters and is known.
    pub rating: Option<Rating>,
}

/// The right clues come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub spare_clues: u8,
    miss: u32,
}

impl Distance {
    pub const FARTHEST: Distance = Distance { spare_clues: u8::MAX, miss: u32::MAX };
    pub const NONE: Distance = Distance { spare_clues: 0, miss: 0 };
}

pub(super) struct Aim<'a> {
    pub solver: &'a Solver,
    pub options: &'a GenerateOptions,
    pub clues: Option<usize>,
}

impl Aim<'_> {
    fn lowest_rating(&self) -> Rating {
        let of_range = self.options.rating.as_ref().map(|range| *range.start());
        of_range.max(self.options.technique.map(Technique::lowest_rating)).unwrap_or_default()
    }

    fn highest_rating(&self) -> Rating {
        self.options.rating.as_ref().map_or(Rating::HIGHEST, |range| *range.end())
    }

    /// Rating such puzzles is slow, so they are ranked by their hardness, and only the best are rated.
    pub fn is_hard(&self) -> bool {
        self.lowest_rating() > HIGHEST_RATING_BY_CHANCE
            || self
                .options
                .technique
                .is_some_and(|own| own.lowest_rating() >= Technique::DynamicChainPlus.lowest_rating())
    }

    pub fn distance(&self, puzzle: &Grid, solution: &Grid) -> Distance {
        let spare_clues = self.clues.map_or(0, |clues| puzzle.clues() - clues) as u8;
        let miss = if self.is_hard() {
            u32::MAX - 1 - hardness(self.solver.level(), puzzle, solution)
        } else if spare_clues == 0 && self.options.is_rated() {
            self.miss_by_steps(puzzle)
        } else {
            0
        };
        Distance { spare_clues, miss }
    }

    /// A puzzle that has the technique is the nearer, the later it needs a harder one.
    fn miss_by_steps(&self, puzzle: &Grid) -> u32 {
        let (technique, lowest) = (self.options.technique, self.lowest_rating());
        let of_technique = technique.map(|own| Rating(lowest.0 + LONGEST_CHAIN).min(*own.ratings().end()));
        let max = of_technique.unwrap_or(Rating::HIGHEST).min(self.highest_rating());
        let outline = self.solver.outline_of_path(puzzle, max, technique);
        match outline.difficulty {
            Ok(difficulty) if self.compare(difficulty).is_eq() => 0,
            _ if outline.uses_technique => 1 + outline.open_at_hardest,
            Ok(difficulty) => LACKS_TECHNIQUE + u32::from(difficulty.er.0.abs_diff(lowest.0)),
            Err(_) => LACKS_TECHNIQUE + 1,
        }
    }

    /// Whether a puzzle is easier than those that are wanted, one of them, or harder.
    fn compare(&self, difficulty: Difficulty) -> Ordering {
        let place =
            |technique: Option<Technique>| Technique::ALL.iter().position(|&own| Some(own) == technique);
        if difficulty.er < self.lowest_rating() {
            Ordering::Less
        } else if self.options.technique.is_some() {
            place(difficulty.technique).cmp(&place(self.options.technique))
        } else {
            Ordering::Equal
        }
    }

    /// Compares a hard puzzle with those that are wanted, and gives its rating unless that is too high.
    pub fn judge(&self, puzzle: &Grid) -> (Ordering, Option<Rating>) {
        let difficulty = self.solver.follow_path(puzzle, Some(self.highest_rating()), false).difficulty;
        difficulty.map_or((Ordering::Greater, None), |own| (self.compare(own), Some(own.er)))
    }
}

//! Rating and explaining puzzles on the scale of Sudoku Explainer 1.2.1. `docs/rating.md` is the guide.

mod chains;
mod geometry;
mod path;
mod patterns;
mod position;
mod scale;
mod step;
mod subsets;
mod words;

use std::fmt;

pub use geometry::Candidate;
use path::Path;
pub use scale::{InvalidRating, Rating, Technique};
pub use step::Step;

use crate::puzzle::Grid;
use crate::solver::{Solver, Status};

/// From here on, a step can take seconds.
const FIRST_SLOW_STAGE: Rating = Technique::DynamicChainPlus.lowest_rating();

/// How far to go with a puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RateOptions {
    /// Give up on a puzzle once it needs a step that is rated higher.
    pub max: Option<Rating>,
}

/// A puzzle's ratings. They display as the forums write them: `ED=7.2/1.2/1.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The highest rating of any step.
    pub er: Rating,
    /// The highest rating up to the first step that places a digit.
    pub ep: Rating,
    /// The rating of the first step.
    pub ed: Rating,
    /// The technique of the first step that is rated `er`. A full grid has none.
    pub technique: Option<Technique>,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ED={}/{}/{}", self.er, self.ep, self.ed)
    }
}

/// Why a puzzle has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// It does not have exactly one solution.
    #[error("the puzzle is {0}")]
    NotUnique(Status),
    /// It needs a step above [`RateOptions::max`].
    #[error("the puzzle needs a step above the limit")]
    AboveMax,
}

/// A puzzle's way to its solution, or as much of it as is within [`RateOptions::max`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The ratings of the whole way.
    pub difficulty: Result<Difficulty, Unrated>,
    /// Its steps.
    pub steps: Vec<Step>,
}

impl Solver {
    /// Rates a puzzle on the scale of Sudoku Explainer 1.2.1.
    ///
    /// ```
    /// use gridmill::{RateOptions, Solver};
    ///
    /// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let difficulty = Solver::new().rate(&puzzle, &RateOptions::default()).unwrap();
    /// assert_eq!(difficulty.to_string(), "ED=1.2/1.2/1.2");
    /// # Ok::<(), gridmill::ParseGridError>(())
    /// ```
    pub fn rate(&self, puzzle: &Grid, options: &RateOptions) -> Result<Difficulty, Unrated> {
        self.refuse_unless_unique(puzzle)
            .and_then(|()| self.follow_path(puzzle, options.max, false).difficulty)
    }

    /// Gives each step that [`Solver::rate`] takes.
    pub fn explain(&self, puzzle: &Grid, options: &RateOptions) -> Explanation {
        match self.refuse_unless_unique(puzzle) {
            Ok(()) => self.follow_path(puzzle, options.max, true),
            Err(unrated) => Explanation { difficulty: Err(unrated), steps: Vec::new() },
        }
    }

    fn refuse_unless_unique(&self, puzzle: &Grid) -> Result<(), Unrated> {
        match self.solve(puzzle).status() {
            Status::Unique => Ok(()),
            status => Err(Unrated::NotUnique(status)),
        }
    }

    /// Rates puzzles that are known to have one solution. Idle threads help with the slowest.
    pub(crate) fn follow_paths<'a>(
        &self,
        puzzles: impl Iterator<Item = &'a Grid>,
        options: &RateOptions,
        explains: bool,
    ) -> Vec<Explanation> {
        let (max, solver) = (options.max.unwrap_or(Rating::HIGHEST), self.without_helpers());
        let (mut paths, mut slow) = (Vec::new(), Vec::new());
        for (index, puzzle) in puzzles.enumerate() {
            let mut path = Path::new(puzzle, explains);
            if !path.advance(self, max, FIRST_SLOW_STAGE) {
                slow.push((index, path.clone()));
            }
            paths.push(path.finish(max));
        }
        let finish = move |(index, mut path): (usize, Path)| {
            path.advance(&solver, max, Rating::HIGHEST);
            (index, path.finish(max))
        };
        self.share(slow, finish).into_iter().for_each(|(index, path)| paths[index] = path);
        paths
    }

    pub(crate) fn follow_path(&self, puzzle: &Grid, max: Option<Rating>, explains: bool) -> Explanation {
        let (mut path, max) = (Path::new(puzzle, explains), max.unwrap_or(Rating::HIGHEST));
        path.advance(self, max, Rating::HIGHEST);
        path.finish(max)
    }
}
